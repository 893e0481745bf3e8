"""Rounding and writing the decimal figures of an estimate."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

QUANTITY_PLACES = 6


def half_up(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def cut(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), ROUND_DOWN)


def written(value: Decimal) -> str:
    """1200.50 → 1,200.5"""
    return f"{value.normalize():,f}"
