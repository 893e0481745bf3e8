"""The web searches: competitors, trends, how it is built, and Korean blogs and communities."""

from functools import partial

from mundap.ideas.attempts import Attempt, each
from mundap.ideas.queries import Category
from mundap_shared.deadline import Deadline
from mundap_shared.frozen import Frozen
from mundap_shared.search import Failure, Web, WebPage, WebQuery

KEPT = 3


class Market(Frozen):
    pages: tuple[tuple[Category, WebPage], ...]
    attempts: tuple[Attempt, ...]


def research(web: Web, queries: dict[Category, WebQuery], deadline: Deadline) -> Market:
    """Each category keeps its own best pages, since scores do not compare across searches. No page is kept twice."""
    results = each(partial(web.search, deadline=deadline), list(queries.values()))
    kept: dict[str, tuple[Category, WebPage]] = {}
    attempts = []
    for (category, query), result in zip(queries.items(), results, strict=True):
        if isinstance(result, Failure):
            attempts.append(Attempt(query.text, category.value, failure=result))
            continue
        attempts.append(Attempt(query.text, category.value, len(result)))
        room = len(kept) + KEPT
        for page in sorted(result, key=lambda page: -page.score):
            if len(kept) < room:
                kept.setdefault(page.url.partition("#")[0].rstrip("/"), (category, page))
    return Market(tuple(kept.values()), tuple(attempts))
