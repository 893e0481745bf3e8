"""What the use cases need from the outside: a table, files, the time, the model, searches and a bus."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mundap_shared.model import LanguageModel
from mundap_shared.records import Json

if TYPE_CHECKING:
    from mundap_shared.search import Sources

KOREA = timezone(timedelta(hours=9), "KST")
COMMIT_KEYS = 100
"""The most keys that one commit may name: DynamoDB's limit."""


class Key(NamedTuple):
    partition: str
    sort: str


@dataclass(frozen=True)
class Item:
    key: Key
    body: str
    revision: str
    """Random for each write, so a key that was deleted and written again never passes for unchanged."""
    listed_at: Key | None = None
    """Where `Table.listing` shows the item, if anywhere."""
    expires_at: int | None = None
    """Epoch seconds. The table drops the item some time after; until then reads still return it."""


class ConflictError(Exception):
    """A commit lost a race and wrote nothing."""


class Table(Protocol):
    """An ordered key-value table. Every call may raise STORE.UNAVAILABLE."""

    def get(self, keys: Sequence[Key]) -> dict[Key, Item]:
        """The current items under those of the keys that exist."""

    def query(self, partition: str, prefix: str, after: str | None, limit: int) -> tuple[list[Item], bool]:
        """Current items in key order, and whether more follow. A page ends early at about 1 MB."""

    def listing(self, partition: str, before: str | None, limit: int) -> list[tuple[str, Key]]:
        """The position and key of items listed in a partition, last first. It may lag a commit by a moment."""

    def commit(self, puts: Sequence[Item], deletes: Sequence[Key], expecting: Mapping[Key, str | None]) -> None:
        """Write all or nothing, provided that each key in `expecting` has that revision (None: is absent)."""


class BlobVersion(NamedTuple):
    key: str
    version: str
    written_at: datetime


class Blobs(Protocol):
    """Versioned files. Every call may raise STORE.UNAVAILABLE."""

    def put(self, key: str, content: bytes) -> str:
        """Store a new version, durably, and return its id."""

    def get(self, key: str, version: str) -> bytes | None: ...

    def link(self, key: str, version: str, content_type: str, disposition: str) -> str | None:
        """A URL that downloads the file with these headers for a few minutes, if the store can serve one."""

    def delete_all(self, prefix: str) -> None:
        """Remove every version of every key under a prefix that ends in a slash."""

    def versions(self, prefix: str, after: str | None, limit: int) -> list[BlobVersion]:
        """A page of the versions under a prefix, in key order from past a key. It never splits a key's versions."""

    def delete(self, key: str, version: str) -> None:
        """Remove one version, if it is there."""


class Bus(Protocol):
    """Where events for the operator go."""

    def publish(self, kind: str, detail: Json) -> None:
        """Raises STORE.UNAVAILABLE unless the event was accepted."""


@dataclass(frozen=True)
class Clock:
    pinned_day: date | None = None
    """Stands in for today in calculations. Timestamps stay real."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    def today(self) -> date:
        return self.pinned_day or self.now().astimezone(KOREA).date()


@dataclass(frozen=True)
class Services:
    table: Table
    blobs: Blobs
    clock: Clock
    model: LanguageModel
    sources: Callable[[], "Sources"]
    """Made on first use, since only an analysis searches."""
