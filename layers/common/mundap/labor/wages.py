"""Daily wages by trade, and which of them apply on a day."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from mundap_shared.wire.citation import Citation


class WageTable(NamedTuple):
    effective_from: date
    daily: Mapping[str, int]
    source: str

    @property
    def successor_due(self) -> date:
        """Tables take effect on 1 January and 1 September."""
        september = date(self.effective_from.year, 9, 1)
        return september if self.effective_from < september else date(september.year + 1, 1, 1)

    def citation(self) -> Citation:
        return Citation(source=self.source, article=f"{self.effective_from} 적용", title="직종별 노임단가")


class Wage(NamedTuple):
    daily: int
    table: WageTable


class WagesInForce(NamedTuple):
    tables: tuple[WageTable, ...]
    """Those that had taken effect, the latest first."""

    @classmethod
    def on(cls, day: date, tables: Iterable[WageTable]) -> "WagesInForce | None":
        """Of two tables with one date, the later in `tables` wins."""
        begun = sorted((t for t in tables if t.effective_from <= day), key=lambda t: t.effective_from)
        return cls(tuple(reversed(begun))) if begun else None

    @property
    def current(self) -> WageTable:
        return self.tables[0]

    def of(self, trade: str) -> Wage | None:
        """A trade that the current survey left out keeps its latest earlier wage."""
        return next((Wage(t.daily[trade], t) for t in self.tables if trade in t.daily), None)
