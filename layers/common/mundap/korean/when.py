"""A date as far as it was said. A part that was not said is never filled in."""

from contextlib import suppress
from datetime import date as Date  # noqa: N812
from datetime import timedelta
from functools import partial

from msgspec import convert, to_builtins
from pydantic_core import CoreSchema, core_schema

from mundap.korean.periods import month_end
from mundap_shared.frozen import Frozen, replace

LAST_DAY = -1
ABOUT_A_DAY = 2
_YEARS = range(1900, 2100)
_A_LEAP_YEAR = 2000

Period = tuple[Date, Date]


class When(Frozen, omit_defaults=True):
    """A gift form stores one that still lacks a part, so it is also a field of a pydantic model."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    slack: int = 0
    """Days either side, when the speaker only meant about then."""

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        as_json = core_schema.plain_serializer_function_ser_schema(to_builtins)
        return core_schema.no_info_plain_validator_function(partial(convert, type=cls), serialization=as_json)

    @classmethod
    def on(cls, day: Date, slack: int = 0) -> "When":
        return cls(day.year, day.month, day.day, slack)

    @property
    def exists(self) -> bool:
        """False for 2월 30일."""
        if 0 in (self.year, self.month, self.day) or (self.year or _A_LEAP_YEAR) not in _YEARS:
            return False
        return When(self.year or _A_LEAP_YEAR, self.month or 1, self.day or 1).date() is not None

    @property
    def names_a_day(self) -> bool:
        """10월 15일쯤 does, though loosely. 지난주 and 3년 전 do not."""
        return self.day is not None and self.slack <= ABOUT_A_DAY

    def date(self) -> Date | None:
        """The day that the parts name, if they name one."""
        if self.year and self.month and self.day:
            with suppress(ValueError):
                first = Date(self.year, self.month, 1)
                return month_end(first) if self.day == LAST_DAY else first.replace(day=self.day)
        return None

    def period(self, today: Date) -> Period | None:
        """The first and last day that could be meant. A month with no year is taken as the latest one."""
        if not self.exists or not (self.year or self.month):
            return None
        year = self.year or today.year - ((self.month or 0, self.day or 0) > (today.month, today.day))
        first = When(year, self.month or 1, self.day or 1).date()
        last = When(year, self.month or 12, self.day or LAST_DAY).date()
        return (first - timedelta(self.slack), last + timedelta(self.slack)) if first and last else None

    def within(self, wider: "When") -> "When":
        """Take the missing year and month from something said before: 올해 3월, then 15일."""
        if self.year or wider.slack:
            return self
        return replace(self, year=wider.year, month=self.month or wider.month)
