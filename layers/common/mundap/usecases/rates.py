"""Imported norms and wages. Stored once for all users: one file, and a small record that names it."""

import hashlib
from datetime import date

from mundap.labor.book import Book, built_in_book
from mundap.labor.rates import Rates, decode, encode
from mundap.store.addresses import RATES_INDEX
from mundap.store.files import read_checked
from mundap.store.transaction import Transaction, transact
from mundap_shared.errors import Code
from mundap_shared.frozen import Frozen
from mundap_shared.ports import Blobs, Services
from mundap_shared.records import RatesIndex

_warm: dict[str, Book] = {}
"""The book last read, under the digest of its imports."""


class Imported(Frozen):
    changed: bool
    revision: int
    norms: int
    wages: dict[date, int]
    """How many trades the file gave for each date."""
    unfamiliar_trades: list[str]
    """Those that the built-in wage tables lack: new to the survey, or misspelt."""


def import_rates(services: Services, rates: Rates) -> Imported:
    def work(tx: Transaction) -> tuple[bool, int]:
        index = tx.get(RATES_INDEX)
        revision = index.revision if index else 0
        stored = _stored(services.blobs, index) if index else Rates()
        merged = stored.updated(rates)
        if merged == stored:
            return False, revision
        content = encode(merged)
        sha256 = hashlib.sha256(content).hexdigest()
        key = f"rates/{sha256[:16]}.json"
        version = services.blobs.put(key, content)
        tx.put(
            RATES_INDEX,
            RatesIndex(revision=revision + 1, blob_key=key, blob_version=version, sha256=sha256, imported_at=tx.now),
        )
        return True, revision + 1

    changed, revision = transact(services, work)
    wages = {table.effective_from: len(table.daily) for table in rates.wage_tables}
    trades = {trade for table in rates.wage_tables for trade in table.daily}
    trades |= {trade for norm in rates.norms for trade in norm.crew}
    return Imported(changed, revision, len(rates.norms), wages, sorted(trades - built_in_book().trades))


def current_book(services: Services) -> Book:
    return book_of(services.blobs, Transaction(services).get(RATES_INDEX))


def book_of(blobs: Blobs, index: RatesIndex | None) -> Book:
    """For a caller that has read `RATES_INDEX` along with its own records."""
    if index is None:
        return built_in_book()
    book = _warm.get(index.sha256)
    if book is None:
        book = built_in_book().overlaid(_stored(blobs, index))
        _warm.clear()
        _warm[index.sha256] = book
    return book


def _stored(blobs: Blobs, index: RatesIndex) -> Rates:
    # Falling back on the built-in book would price with figures that someone had corrected.
    return decode(read_checked(blobs, index, Code.RATES_CORRUPT))
