"""Optimistic transactions: read, decide, and commit only if nothing that was read has changed."""

import random
import secrets
import time
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from pydantic_core import from_json

from mundap.store.addresses import Address, TopicSpace
from mundap.store.marks import AT_ONCE, WATCH_LISTINGS, Mark, mark_address, mark_position
from mundap_shared import limits
from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import ConflictError, Item, Key, Services
from mundap_shared.records import FORMAT, Record, TopicRecord

R = TypeVar("R", bound=Record)
T = TypeVar("T")

# Each round of a race has a winner, so this many attempts serve as many simultaneous writers.
ATTEMPTS = 32
LONGEST_PAUSE_SECONDS = 0.25


def decode(item: Item, record: type[R]) -> R:
    fields = from_json(item.body)
    if fields["format"] > FORMAT:
        raise MundapError(Code.FORMAT_TOO_NEW)
    return record.model_validate(fields)


class Transaction:
    def __init__(self, services: Services) -> None:
        self.now = services.clock.now()
        self._table = services.table
        self._read: dict[Key, Item | None] = {}
        self._unguarded: set[Key] = set()
        self._puts: dict[Key, Item] = {}
        self._deletes: list[Key] = []

    def prefetch(self, *addresses: Address[Record] | None, unguarded: Address[Record] | None = None) -> None:
        """Read several records in one request.

        The commit does not depend on `unguarded`: checking a record that all users read would make them conflict.
        """
        self._unguarded |= {unguarded.key} if unguarded else set()
        keys = list({address.key for address in (*addresses, unguarded) if address} - self._read.keys())
        if keys:
            found = self._table.get(keys)
            self._read |= {key: found.get(key) for key in keys}

    def get(self, address: Address[R]) -> R | None:
        if address.key not in self._read:
            self.prefetch(address)
        item = self._read[address.key]
        if item is None or (item.expires_at is not None and item.expires_at <= self.now.timestamp()):
            return None
        return decode(item, address.record)

    def get_again(self, address: Address[R]) -> R | None:
        self._read.pop(address.key, None)
        return self.get(address)

    def get_named(self, address: Address[R]) -> R:
        """A record that another names. Only a deletion in progress can have removed it."""
        record = self.get(address)
        if record is None:
            raise ConflictError
        return record

    def put(
        self,
        address: Address[R],
        record: R,
        *,
        listed_at: Key | None = None,
        lifetime: timedelta | None = None,
    ) -> None:
        body = record.model_dump_json()
        if len(body.encode()) > limits.STORED_BYTES:
            raise MundapError(Code.TOO_LARGE, f"저장할 내용이 한도({limits.STORED_BYTES // 1024}KB)를 넘습니다.")
        expires_at = int((self.now + lifetime).timestamp()) if lifetime else None
        self._puts[address.key] = Item(address.key, body, secrets.token_hex(8), listed_at, expires_at)

    def put_topic(self, space: TopicSpace, topic: TopicRecord, **changes: object) -> TopicRecord:
        topic = topic.model_copy(update={"updated_at": self.now, **changes})
        self.put(space.head, topic, listed_at=space.listed_at(topic))
        if topic.watch and not topic.deleting:
            # Any write may change what is watched. Working that out is left to the jobs, so a turn reads no more.
            for listing in WATCH_LISTINGS:
                self.put_mark(space, listing, AT_ONCE)
        return topic

    def put_mark(self, space: TopicSpace, listing: str, due: str) -> None:
        mark = Mark(owner=space.owner.name, topic_id=space.id)
        self.put(mark_address(space, listing), mark, listed_at=mark_position(space, listing, due))

    def delete(self, key: Key) -> None:
        self._puts.pop(key, None)
        self._deletes.append(key)

    def commit(self) -> None:
        if self._puts or self._deletes:
            guarded = {key: item for key, item in self._read.items() if key not in self._unguarded}
            expecting = {key: item.revision if item else None for key, item in guarded.items()}
            try:
                self._table.commit(list(self._puts.values()), self._deletes, expecting)
            except MundapError:
                if not self._took_effect():
                    raise

    def _took_effect(self) -> bool:
        """A commit whose reply was lost may have been made. No other write has its revisions."""
        stored = self._table.get(list(self._puts)) if self._puts else {}
        return any(item.revision == self._puts[key].revision for key, item in stored.items())


def transact(services: Services, work: Callable[[Transaction], T]) -> T:
    """Run `work` and commit what it wrote, starting again whenever another writer got there first."""
    for attempt in range(ATTEMPTS):
        transaction = Transaction(services)
        try:
            result = work(transaction)
            transaction.commit()
        except ConflictError:
            time.sleep(random.uniform(0, min(LONGEST_PAUSE_SECONDS, 0.005 * 2**attempt)))
        else:
            return result
    raise MundapError(Code.TOPIC_BUSY)
