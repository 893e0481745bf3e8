"""The rate book: the built-in norms and wages, under whatever has been imported."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cache, cached_property, lru_cache

from mundap.labor.norms import Norm, Place
from mundap.labor.rates import Rates, Sheet, decode_lazily
from mundap.labor.wages import WagesInForce, WageTable
from mundap_shared.frozen import replace
from mundap_shared.packaged import packaged


class Book:
    """An estimate needs a few sections of hundreds, so each is opened when it is first asked for."""

    def __init__(
        self, sheets: Iterable[Sheet], wage_tables: Iterable[WageTable], imported: Iterable[Norm] = ()
    ) -> None:
        self._sheets = tuple(sheets)
        self.imported = tuple(imported)
        self.wage_tables = tuple(wage_tables)
        self.trades = frozenset(trade for table in self.wage_tables for trade in table.daily)
        self.wages_on = lru_cache(maxsize=8)(self._wages_on)
        self._sections: dict[str, list[Norm]] = {}
        self._by_id: dict[str, Norm] = {}
        self._by_place: dict[Place, list[Norm]] = {}

    @cached_property
    def norms(self) -> tuple[Norm, ...]:
        """All of them, which opens the whole book."""
        return tuple(_corrected(self._sheets, self.imported).values())

    def get(self, entity_id: str) -> Norm | None:
        if entity_id not in self._by_id and entity_id in self._section_ids:
            self.section(self._section_ids[entity_id])
        return self._by_id.get(entity_id)

    def section(self, section_id: str) -> list[Norm]:
        """Of every division and edition."""
        if section_id not in self._sections and section_id in self._sources:
            self._open(section_id)
        return self._sections.get(section_id, [])

    def at(self, place: Place, year: int) -> Norm | None:
        """From the latest edition that had come out by that year, or else the first."""
        editions = self._by_place.get(place, []) if self.section(place[1]) else []
        return min(editions, key=lambda n: (n.edition > year, abs(n.edition - year)), default=None)

    def in_force(self, year: int, section_id: str | None = None) -> list[Norm]:
        norms = self.section(section_id) if section_id else self.norms
        return [norm for norm in norms if self.at(norm.place, year) is norm]

    def overlaid(self, imported: Rates) -> "Book":
        norms = (*self.imported, *map(self._completed, imported.norms))
        return Book(self._sheets, (*self.wage_tables, *imported.wage_tables), norms)

    def _wages_on(self, day: date) -> WagesInForce | None:
        return WagesInForce.on(day, self.wage_tables)

    @cached_property
    def _sources(self) -> dict[str, tuple[list[Sheet], list[Norm]]]:
        """What each section is made from."""
        sources: dict[str, tuple[list[Sheet], list[Norm]]] = defaultdict(lambda: ([], []))
        for sheet in self._sheets:
            sources[sheet.section_id][0].append(sheet)
        for norm in self.imported:
            sources[norm.section_id][1].append(norm)
        return dict(sources)

    @cached_property
    def _section_ids(self) -> dict[str, str]:
        built_in = {entity_id: sheet.section_id for sheet in self._sheets for entity_id in sheet.entity_ids()}
        return built_in | {norm.entity_id: norm.section_id for norm in self.imported}

    def _open(self, section_id: str) -> None:
        by_id, by_place = _corrected(*self._sources[section_id]), defaultdict(list)
        for norm in by_id.values():
            by_place[norm.place].append(norm)
        self._by_id.update(by_id)
        self._by_place.update(by_place)
        # Last, so that another thread never takes a half-opened section for an open one.
        self._sections[section_id] = list(by_id.values())

    def _completed(self, norm: Norm) -> Norm:
        """A correction of an item's crew need not repeat its page, equipment and tool rate."""
        known = self.get(norm.entity_id)
        optional = ("page", "has_equipment", "tool_percent")
        unsaid = {field: getattr(known, field) for field in optional if known and getattr(norm, field) is None}
        return replace(norm, **unsaid)


def _corrected(sheets: Iterable[Sheet], imported: Iterable[Norm]) -> dict[str, Norm]:
    """By id. An imported item takes the place of the one that it corrects."""
    return {norm.entity_id: norm for norms in (*(sheet.norms for sheet in sheets), imported) for norm in norms}


@cache
def built_in_book() -> Book:
    return Book(*decode_lazily(packaged("mundap.labor", "book.json")))
