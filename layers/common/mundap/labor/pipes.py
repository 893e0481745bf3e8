"""Nominal pipe sizes from inches and from outside diameters."""

from decimal import Decimal
from fractions import Fraction
from functools import cache

from mundap.labor.figures import cut, half_up
from mundap.labor.tables import table

# Below this, a rounded outside diameter is another pipe's nominal size.
_SMALLEST_ROUNDED_MM = 20


def from_inches(inches: Fraction) -> Decimal | None:
    return _by_inches().get(inches)


def from_outside_diameter(mm: Decimal, *, rounded: bool) -> Decimal | None:
    return _by_outside_diameter(rounded).get(mm)


@cache
def _by_inches() -> dict[Fraction, Decimal]:
    return {Fraction(inches): Decimal(size) for size, (inches, _) in table("pipes").items()}


@cache
def _by_outside_diameter(rounded: bool) -> dict[Decimal, Decimal]:
    """On site the decimals are dropped or rounded: 216.3 mm is 216파이, and 48.6 mm 48파이 or 49파이."""
    sizes: dict[Decimal, Decimal] = {}
    for size, (_, outside) in table("pipes").items():
        spoken = (cut(outside, 0), half_up(outside, 0)) if rounded and outside > _SMALLEST_ROUNDED_MM else ()
        sizes |= dict.fromkeys((outside, *spoken), Decimal(size))
    return sizes
