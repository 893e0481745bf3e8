"""The rate book: the built-in norms and wages, under whatever has been imported."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import cache
from importlib.resources import files

from mundap.labor.norms import Norm
from mundap.labor.rates import Rates, decode
from mundap.labor.wages import WagesInForce, WageTable


class Book:
    def __init__(self, norms: Iterable[Norm], wage_tables: Iterable[WageTable]) -> None:
        self._by_id = {norm.entity_id: norm for norm in norms}
        self.norms = tuple(self._by_id.values())
        self.wage_tables = tuple(wage_tables)
        self.trades = frozenset(trade for table in self.wage_tables for trade in table.daily)
        self._by_section: dict[str, list[Norm]] = defaultdict(list)
        self._by_row: dict[tuple[str, ...], list[Norm]] = defaultdict(list)
        for norm in self.norms:
            self._by_section[norm.section_id].append(norm)
            self._by_row[norm.row].append(norm)

    def get(self, entity_id: str) -> Norm | None:
        return self._by_id.get(entity_id)

    def section(self, section_id: str) -> list[Norm]:
        """Of every division and edition."""
        return self._by_section.get(section_id, [])

    def at(self, row: tuple[str, ...], year: int) -> Norm | None:
        """From the latest edition that had come out by that year, or else the first."""
        editions = self._by_row.get(row, [])
        return min(editions, key=lambda n: (n.edition > year, abs(n.edition - year)), default=None)

    def in_force(self, year: int) -> list[Norm]:
        return [norm for norm in self.norms if self.at(norm.row, year) is norm]

    def wages_on(self, day: date) -> WagesInForce | None:
        return WagesInForce.on(day, self.wage_tables)

    def overlaid(self, imported: Rates) -> "Book":
        norms = (*self.norms, *map(self._completed, imported.norms))
        return Book(norms, (*self.wage_tables, *imported.wage_tables))

    def _completed(self, norm: Norm) -> Norm:
        """A correction of an item's crew need not repeat its page, equipment and tool rate."""
        known = self.get(norm.entity_id)
        optional = ("page", "has_equipment", "tool_percent")
        unsaid = {field: getattr(known, field) for field in optional if known and getattr(norm, field) is None}
        return replace(norm, **unsaid)


@cache
def built_in_book() -> Book:
    rates = decode(files("mundap.labor").joinpath("book.json").read_bytes())
    return Book(rates.norms, rates.wage_tables)
