"""Korea's public holidays. The `holidays` library is slow to import, so the usual years are copied to a file."""

from datetime import date
from functools import cache

from mundap_shared.packaged import packaged


@cache
def public_holidays(year: int) -> frozenset[date]:
    for line in packaged("mundap.tax", "public_holidays.txt").decode().splitlines():
        if line.startswith(f"{year} "):
            return frozenset(date.fromisoformat(f"{year}-{day}") for day in line.split()[1:])
    return from_the_library(year)


def from_the_library(year: int) -> frozenset[date]:
    import holidays

    return frozenset(holidays.country_holidays("KR", years=year))
