"""The table port on SQLite."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import ConflictError, Item, Key

PAGE_BYTES = 1024 * 1024
_BUSY_SECONDS = 10
_COLUMNS = "pk, sk, body, rev, list_pk, list_sk, expires_at"
_SETUP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS items (
    pk TEXT NOT NULL, sk TEXT NOT NULL, body TEXT NOT NULL, rev TEXT NOT NULL,
    list_pk TEXT, list_sk TEXT, expires_at INTEGER,
    PRIMARY KEY (pk, sk)
);
CREATE INDEX IF NOT EXISTS listing ON items (list_pk, list_sk) WHERE list_pk IS NOT NULL;
CREATE INDEX IF NOT EXISTS expiry ON items (expires_at) WHERE expires_at IS NOT NULL;
"""


class SqliteTable:
    """Threads share one connection in turn; other processes are kept in order by SQLite's own lock."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        self._connection = sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        self._connection.executescript(_SETUP)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def get(self, keys: Sequence[Key]) -> dict[Key, Item]:
        with self._database() as db:
            return {key: item for key in keys if (item := _find(db, key))}

    def query(self, partition: str, prefix: str, after: str | None, limit: int) -> tuple[list[Item], bool]:
        sql = f"SELECT {_COLUMNS} FROM items WHERE pk = ? AND sk >= ? AND sk < ? AND sk != ? ORDER BY sk"
        bounds = (partition, max(prefix, after or ""), f"{prefix}\U0010ffff", after or "")
        items: list[Item] = []
        size = 0
        with self._database() as db, closing(db.execute(sql, bounds)) as rows:
            for row in rows:
                if len(items) == limit or size >= PAGE_BYTES:
                    return items, True
                items.append(_item(row))
                size += len(items[-1].body.encode())
        return items, False

    def listing(self, partition: str, before: str | None, limit: int) -> list[tuple[str, Key]]:
        sql = "SELECT list_sk, pk, sk FROM items WHERE list_pk = ? AND list_sk < ? ORDER BY list_sk DESC LIMIT ?"
        with self._database() as db:
            rows = db.execute(sql, (partition, before or "\U0010ffff", limit)).fetchall()
        return [(position, Key(*key)) for position, *key in rows]

    def commit(self, puts: Sequence[Item], deletes: Sequence[Key], expecting: Mapping[Key, str | None]) -> None:
        self._write(puts, deletes, expecting)
        if deletes:
            # Until a checkpoint, the log still holds the text that was deleted.
            with self._database() as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _write(self, puts: Sequence[Item], deletes: Sequence[Key], expecting: Mapping[Key, str | None]) -> None:
        with self._database() as db, db:
            db.execute("BEGIN IMMEDIATE")
            for key, revision in expecting.items():
                current = _find(db, key)
                if (current.revision if current else None) != revision:
                    raise ConflictError
            db.execute("DELETE FROM items WHERE expires_at < ?", (time.time(),))
            db.executemany("DELETE FROM items WHERE pk = ? AND sk = ?", deletes)
            db.executemany(f"INSERT OR REPLACE INTO items ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", map(_row, puts))

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                yield self._connection
            except sqlite3.DatabaseError as error:
                raise MundapError(Code.STORE_UNAVAILABLE) from error


def _find(db: sqlite3.Connection, key: Key) -> Item | None:
    row = db.execute(f"SELECT {_COLUMNS} FROM items WHERE pk = ? AND sk = ?", key).fetchone()
    return _item(row) if row else None


def _row(item: Item) -> tuple[object, ...]:
    return (*item.key, item.body, item.revision, *(item.listed_at or (None, None)), item.expires_at)


def _item(row: Sequence[Any]) -> Item:
    pk, sk, body, revision, list_pk, list_sk, expires_at = row
    return Item(Key(pk, sk), body, revision, Key(list_pk, list_sk) if list_pk else None, expires_at)
