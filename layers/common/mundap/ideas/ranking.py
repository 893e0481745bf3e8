"""Ordering the relevant repositories. Among young projects, activity counts for more than stars."""

import math
import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from operator import call
from typing import NamedTuple

from mundap.ideas.attempts import each
from mundap.ideas.ecosystem import Ecosystem
from mundap.ideas.licences import terms_of
from mundap.ideas.queries import Keywords
from mundap.ideas.relevance import Match, match
from mundap_shared.analysis_events import Signal
from mundap_shared.deadline import Deadline
from mundap_shared.frozen import Frozen, replace
from mundap_shared.search import CodeHost, Repo

SHORTLIST = 8
KEPT = 5
COMMIT_WINDOW = timedelta(days=90)
SECONDS = 6
"""The details only refine the order, so they are not worth a long wait."""

_UNKNOWN = 0.5
_HALF_LIFE_DAYS = 180
_MANY_STARS = 10_000
_MANY_COMMITS = 100
_FULL_README_CHARS = 2_000
_HOW_TO_START = re.compile(r"install|getting started|quick ?start|usage|설치|실행|사용 ?방?법", re.IGNORECASE)


class Factors(NamedTuple):
    match: float
    recency: float
    stars: float
    readme: float
    topics: float
    licence: float
    commits: float


WEIGHTS = Factors(0.30, 0.20, 0.15, 0.15, 0.10, 0.10, 0)
EMERGING_WEIGHTS = Factors(0.20, 0.30, 0.10, 0.10, 0.10, 0.05, 0.15)


class Project(Frozen):
    repo: Repo
    match: Match
    readme: str | None = None
    commits: int | None = None
    """In the last 90 days. Like `readme`, None when it was not fetched."""

    def factors(self, today: date) -> Factors:
        return Factors(
            match=self.match.words,
            recency=0.5 ** (max(0, (today - self.repo.pushed).days) / _HALF_LIFE_DAYS),
            stars=_on_a_log_scale(self.repo.stars, _MANY_STARS),
            readme=_UNKNOWN if self.readme is None else _helpfulness(self.readme),
            topics=self.match.topics,
            licence=terms_of(self.repo.licence).freedom,
            commits=_UNKNOWN if self.commits is None else _on_a_log_scale(self.commits, _MANY_COMMITS),
        )


def rank(github: CodeHost, ecosystem: Ecosystem, keywords: Keywords, today: date, deadline: Deadline) -> list[Project]:
    """Rank all on what the search gave, fetch the details of the best, and rank those again."""
    weights = EMERGING_WEIGHTS if ecosystem.signal is Signal.EMERGING else WEIGHTS

    def order(project: Project) -> tuple[float, str]:
        score = sum(weight * factor for weight, factor in zip(weights, project.factors(today), strict=True))
        return -score, project.repo.name

    shortlist = sorted((Project(repo, match(repo, keywords)) for repo in ecosystem.repos), key=order)[:SHORTLIST]
    deadline, names = deadline.within(SECONDS), [project.repo.name for project in shortlist]
    fetches: list[Callable[[], str | int]] = [partial(github.readme, name, deadline) for name in names]
    if weights.commits:
        fetches += [partial(github.commits, name, today - COMMIT_WINDOW, deadline) for name in names]
    details: list[object] = list(each(call, fetches))
    for index, detail in enumerate(details):
        place = index % len(shortlist)
        if isinstance(detail, str):
            shortlist[place] = replace(shortlist[place], readme=detail)
        elif isinstance(detail, int):
            shortlist[place] = replace(shortlist[place], commits=detail)
    return sorted(shortlist, key=order)[:KEPT]


def _on_a_log_scale(count: int, many: int) -> float:
    return min(1, math.log1p(max(0, count)) / math.log1p(many))


def _helpfulness(readme: str) -> float:
    return 0.6 * min(1, len(readme) / _FULL_README_CHARS) + 0.4 * bool(_HOW_TO_START.search(readme))
