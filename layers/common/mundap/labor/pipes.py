"""Nominal pipe sizes from inches and from outside diameters."""

from decimal import Decimal
from fractions import Fraction

from mundap.labor.figures import half_up
from mundap.labor.tables import table

# Below this, a rounded outside diameter is another pipe's nominal size.
_SMALLEST_ROUNDED_MM = 20


def from_inches(inches: Fraction) -> Decimal | None:
    return next((Decimal(size) for size, (b, _) in table("pipes").items() if Fraction(b) == inches), None)


def from_outside_diameter(mm: Decimal, *, rounded: bool) -> Decimal | None:
    """On site the decimals are dropped or rounded: 216.3 mm is 216파이, and 48.6 mm 48파이 or 49파이."""
    for size, (_, outside) in table("pipes").items():
        spoken = (int(outside), half_up(outside, 0)) if rounded and outside > _SMALLEST_ROUNDED_MM else ()
        if mm == outside or mm in spoken:
            return Decimal(size)
    return None
