"""Searches made side by side, each of which may fail alone."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from mundap_shared.frozen import Frozen
from mundap_shared.search import Failure, SearchError

Q = TypeVar("Q")
T = TypeVar("T")


class Attempt(Frozen):
    """One search, as the report accounts for it."""

    query: str
    scope: str
    hits: int = 0
    failure: Failure | None = None


def each(call: Callable[[Q], T], queries: Sequence[Q]) -> list[T | Failure]:
    def outcome(query: Q) -> T | Failure:
        try:
            return call(query)
        except SearchError as error:
            return error.failure

    with ThreadPoolExecutor(len(queries) or 1) as pool:
        return list(pool.map(outcome, queries))


def trouble(attempts: Sequence[Attempt]) -> str | None:
    """What went wrong with a source, in Korean, if anything did."""
    failures = [attempt.failure for attempt in attempts if attempt.failure] if attempts else [Failure.NO_QUERY]
    if not failures:
        return None
    extent = f"{len(attempts)}건 중 {len(failures)}건을 마치지 못했습니다. " if len(failures) < len(attempts) else ""
    return f"{extent}{failures[0].value}."
