"""Bringing a quantity into an item's unit, or saying why that cannot be done."""

from decimal import Decimal
from functools import cache
from typing import NamedTuple

from mundap.korean.writing import attach
from mundap.labor.figures import QUANTITY_PLACES, half_up, written
from mundap.labor.norms import plain
from mundap.labor.refusal import ItemError
from mundap.labor.tables import table
from mundap_shared.errors import Code

_EXTENTS = ("length", "area", "volume")
# People count anything in 개. A 조 is left out: a set of flanges is two of them.
_COUNTED_IN_PIECES = frozenset({"pieces", "places", "machines", "plants", "posts", "sheets"})


class Unit(NamedTuple):
    name: str
    dimension: str
    size: Decimal = Decimal(1)


class Converted(NamedTuple):
    quantity: Decimal
    working: str | None = None


class UnitError(ItemError):
    """`field` is the input that would settle it: `thickness_mm`, `height_m`, or else `unit`."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message, Code.UNIT_MISMATCH)


@cache
def units_by_spelling() -> dict[str, Unit]:
    return {
        spelling: Unit(name, entry["dimension"], Decimal(entry.get("size", 1)))
        for name, entry in table("units").items()
        for spelling in entry["spelled"].split()
    }


def unit_named(spelling: str) -> Unit:
    """A unit that the table lacks, as an imported item may have, fits only itself."""
    return units_by_spelling().get(plain(spelling)) or Unit(spelling, plain(spelling))


def is_counted(spelling: str) -> bool:
    """Whether it comes only in whole numbers."""
    return unit_named(spelling).dimension in {*_COUNTED_IN_PIECES, "sets"}


def convert(
    quantity: Decimal,
    unit: str | None,
    into: str,
    *,
    thickness_mm: Decimal | None = None,
    height_m: Decimal | None = None,
) -> Converted:
    given, wanted = unit_named(unit or into), unit_named(into)
    if (given.dimension, given.size) == (wanted.dimension, wanted.size):
        return Converted(quantity)
    amount, working = quantity * given.size, f"{written(quantity)}{given.name}"
    if given.dimension in _EXTENTS and wanted.dimension in _EXTENTS:
        start, end = _EXTENTS.index(given.dimension), _EXTENTS.index(wanted.dimension)
        sides = [
            ("height_m", "높이(폭)", height_m),
            ("thickness_mm", "두께", thickness_mm and thickness_mm / 1000),
        ]
        for field, name, metres in sides[min(start, end) : max(start, end)]:
            if metres is None:
                needed = f"{given.name} 수량을 환산하려면 {attach(name, '이/가')} 필요합니다."
                raise UnitError(field, f"이 품은 {into}당 기준입니다. {needed}")
            amount = amount * metres if start < end else amount / metres
            working += f" {'×' if start < end else '÷'} {name} {written(metres)}m"
    elif given.dimension != wanted.dimension and not _both_count(given, wanted):
        raise UnitError(
            "unit",
            f"이 품은 {into}당 기준이어서 {working} 수량은 쓸 수 없습니다. {into} 수량을 알려 주세요.",
        )
    result = half_up(amount / wanted.size, QUANTITY_PLACES)
    if not 0 < result < 10**9:
        raise UnitError("unit", f"{into} 단위로 환산한 수량이 너무 작거나 큽니다.")
    return Converted(result, f"{working} = {written(result)}{into}")


def _both_count(*units: Unit) -> bool:
    dimensions = {unit.dimension for unit in units}
    return "pieces" in dimensions and dimensions <= _COUNTED_IN_PIECES
