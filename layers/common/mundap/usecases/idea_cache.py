"""Remembering pre-screens and searches, so that an idea keeps its verdict and GitHub's 30 searches a minute suffice.

The records are outside every topic and expire by themselves. Nothing here can fail an analysis: a record that cannot
be read is a miss, and one that cannot be written is dropped.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from typing import TypeVar

from pydantic import JsonValue, TypeAdapter

from mundap.ideas.screening import Screening, identity
from mundap.prompts import instructions
from mundap.store.addresses import Address, Owner, digest
from mundap.store.transaction import Transaction, transact
from mundap_shared.deadline import Deadline
from mundap_shared.errors import MundapError
from mundap_shared.ports import ConflictError, Key, Services
from mundap_shared.records import Record
from mundap_shared.search import CodeHost, RepoQuery, Repos, Sources, Web, WebPage, WebQuery

T = TypeVar("T")

SCREENING_LIFETIME = timedelta(days=1)
FRESH = timedelta(hours=1)

_FAULTS = (MundapError, ConflictError, ValueError, KeyError)
_REPOS, _TEXT, _COUNT, _PAGES = TypeAdapter(Repos), TypeAdapter(str), TypeAdapter(int), TypeAdapter(tuple[WebPage, ...])


class Screened(Record):
    at: datetime
    screening: Screening


class Searched(Record):
    at: datetime
    result: JsonValue


def screened(services: Services, owner: Owner, idea: str, screen: Callable[[], Screening]) -> Screened:
    """The user's pre-screen of this idea. Of two that race, both use the one that was stored first."""
    name = digest(f"{instructions('idea_screen')}\n{identity(idea)}")
    address = Address(Key(f"{owner.partition}#idea#{name}", "screening"), Screened)
    with suppress(*_FAULTS):
        if known := Transaction(services).get(address):
            return known
    made = Screened(at=services.clock.now(), screening=screen())

    def keep(tx: Transaction) -> Screened:
        with suppress(ValueError, KeyError):
            if first := tx.get(address):
                return first
        tx.put(address, made, lifetime=SCREENING_LIFETIME)
        return made

    with suppress(*_FAULTS):
        return transact(services, keep)
    return made


class SearchCache:
    """One analysis's view of the results that all users share. They are public, and stored without their queries."""

    def __init__(self, services: Services, screened_at: datetime) -> None:
        self._services = services
        self._unsaved = Transaction(services)
        now = self._unsaved.now
        # For an hour, an idea sees whatever was fresh when it was first analysed, even if someone else fetched it.
        self._oldest = (screened_at if now - screened_at <= FRESH else now) - FRESH
        live = services.sources()
        self.sources = Sources(_GitHub(self, live.github), _Web(self, live.web))

    def through(
        self,
        question: str,
        kind: TypeAdapter[T],
        fetch: Callable[[], T],
        worth_keeping: Callable[[T], bool] = lambda _: True,
    ) -> T:
        address = Address(Key(f"search#{digest(question)}", "result"), Searched)
        with suppress(*_FAULTS):
            known = Transaction(self._services).get(address)
            if known and known.at >= self._oldest:
                return kind.validate_python(known.result)
        result = fetch()
        if worth_keeping(result):
            with suppress(*_FAULTS):
                record = Searched(at=self._services.clock.now(), result=kind.dump_python(result, mode="json"))
                self._unsaved.put(address, record, lifetime=2 * FRESH)
        return result

    def save(self) -> None:
        """Write what was fetched, in one request."""
        with suppress(*_FAULTS):
            self._unsaved.commit()


@dataclass(frozen=True)
class _GitHub:
    """Dates are left out of the keys, so midnight does not empty the cache."""

    cache: SearchCache
    github: CodeHost

    def search(self, query: RepoQuery, deadline: Deadline) -> Repos:
        question = f"repos {query.model_dump_json(exclude={'pushed_since'})}"
        fetch = partial(self.github.search, query, deadline)
        return self.cache.through(question, _REPOS, fetch, lambda repos: repos.complete)

    def readme(self, repo: str, deadline: Deadline) -> str:
        return self.cache.through(f"readme {repo}", _TEXT, partial(self.github.readme, repo, deadline))

    def commits(self, repo: str, since: date, deadline: Deadline) -> int:
        return self.cache.through(f"commits {repo}", _COUNT, partial(self.github.commits, repo, since, deadline))


@dataclass(frozen=True)
class _Web:
    cache: SearchCache
    web: Web

    def search(self, query: WebQuery, deadline: Deadline) -> tuple[WebPage, ...]:
        fetch = partial(self.web.search, query, deadline)
        return self.cache.through(f"web {query.model_dump_json()}", _PAGES, fetch)
