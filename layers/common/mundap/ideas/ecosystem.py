"""The two passes over GitHub, and what they say about how much already exists."""

from datetime import date, timedelta
from functools import partial

from mundap.ideas.attempts import Attempt, each, trouble
from mundap.ideas.queries import Keywords
from mundap.ideas.relevance import match
from mundap_shared.analysis_events import Signal
from mundap_shared.deadline import Deadline
from mundap_shared.frozen import Frozen
from mundap_shared.search import CodeHost, Failure, Repo, RepoQuery

ESTABLISHED_REPOS = 3


class Bar(Frozen):
    stars: int
    age: timedelta
    label: str

    def query(self, words: str, today: date, *, is_topic: bool = False) -> RepoQuery:
        return RepoQuery(words=words, is_topic=is_topic, min_stars=self.stars, pushed_since=today - self.age)

    def cleared_by(self, repo: Repo, today: date) -> bool:
        return repo.stars >= self.stars and repo.pushed >= today - self.age


HIGH_BAR = Bar(10, timedelta(days=243), "별 10개 이상, 8개월 이내")
LOW_BAR = Bar(1, timedelta(days=730), "별 1개 이상, 2년 이내")


class Ecosystem(Frozen):
    signal: Signal
    repos: tuple[Repo, ...]
    """The relevant ones, each once."""
    attempts: tuple[Attempt, ...]


def survey(github: CodeHost, keywords: Keywords, today: date, deadline: Deadline) -> Ecosystem:
    """At most six searches, and three more when those find too little."""
    found: dict[str, Repo] = {}
    attempts: list[Attempt] = []

    def search(bar: Bar, queries: list[RepoQuery]) -> None:
        for query, result in zip(queries, each(partial(github.search, deadline=deadline), queries), strict=True):
            shown = f"topic:{query.words}" if query.is_topic else query.words
            if isinstance(result, Failure):
                attempts.append(Attempt(shown, bar.label, failure=result))
                continue
            hits = [repo for repo in result.items if LOW_BAR.cleared_by(repo, today) and match(repo, keywords).relevant]
            found.update((repo.name.lower(), repo) for repo in hits)
            attempts.append(Attempt(shown, bar.label, len(hits), None if result.complete else Failure.INCOMPLETE))

    def established() -> bool:
        return sum(HIGH_BAR.cleared_by(repo, today) for repo in found.values()) >= ESTABLISHED_REPOS

    by_topic = [HIGH_BAR.query(topic, today, is_topic=True) for topic in keywords.topics[:1]]
    search(HIGH_BAR, [HIGH_BAR.query(phrase, today) for phrase in keywords.phrases] + by_topic)
    answering = any(attempt.failure in (None, Failure.INCOMPLETE) for attempt in attempts)
    if answering and not established():
        phrases = dict.fromkeys((*keywords.english[:2], *keywords.korean, *keywords.english))
        wider = [LOW_BAR.query(phrase, today) for phrase in phrases]
        search(LOW_BAR, (wider + [LOW_BAR.query(topic, today, is_topic=True) for topic in keywords.topics[:1]])[:3])

    if found:
        signal = Signal.ESTABLISHED if established() else Signal.EMERGING
    else:
        signal = Signal.UNKNOWN if trouble(attempts) else Signal.NOVEL
    return Ecosystem(signal, tuple(found.values()), tuple(attempts))
