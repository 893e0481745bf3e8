"""When a return is due."""

from datetime import date, timedelta
from functools import lru_cache

from mundap.korean.periods import add_months, month_end
from mundap.tax.law import extra_holidays
from mundap.tax.public_holidays import public_holidays

_SATURDAY = 5


@lru_cache(maxsize=256)
def filing_deadline(event: date, months: int) -> date:
    """So many months from the end of the event's month (§67, §68)."""
    return first_working_day(months_after(month_end(event), months))


@lru_cache(maxsize=256)
def months_after(day: date, months: int) -> date:
    """The end of a period that starts the next day: a month after 04-30 ends on 05-31 (민법 §160)."""
    end = add_months(day, months)
    return month_end(end) if day == month_end(day) else end


@lru_cache(maxsize=256)
def first_working_day(day: date) -> date:
    """A deadline moves past weekends, public holidays and 1 May (국세기본법 §5①)."""
    while day.weekday() >= _SATURDAY or _is_a_holiday(day):
        day += timedelta(days=1)
    return day


def _is_a_holiday(day: date) -> bool:
    return day == date(day.year, 5, 1) or day in public_holidays(day.year) or day in extra_holidays()
