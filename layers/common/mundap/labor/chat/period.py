"""Which wages a message asks for."""

from datetime import date

from mundap.korean.dates import dates_at
from mundap.korean.when import When
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.phrases import blanked, phrase
from mundap_shared.frozen import Frozen

_HALVES = {"상": 1, "하": 9}
"""The month in which each half-year's wages take effect."""
_LONGEST_DATE = 20
_MOST_PERIODS = 4


class Period(Frozen):
    day: date | None = None
    """None for today."""
    is_unclear: bool = False
    """It spans two wage tables, or has none."""


def take_period(text: str, desk: Desk, in_use: date | None) -> tuple[Period | None, str]:
    """The period that is asked for, as in "상반기 말고 하반기", and the text without any."""
    found: list[tuple[Period | None, bool]] = []
    while len(found) < _MOST_PERIODS and (spotted := _first(text, desk, in_use)):
        start, end, period = spotted
        end = tail.end() if (tail := phrase("wages.tail").match(text, end)) else end
        denial = phrase("wages.denied").match(text, end)
        found.append((None if denial else period, text[start:end].rstrip().endswith("로")))
        text = blanked(text, start, denial.end() if denial else end)
    # In "상반기를 하반기로" the particle tells which. Without one, two periods are a question.
    periods = {each for each, is_the_goal in found if each and is_the_goal} or {each for each, _ in found if each}
    return (periods.pop() if len(periods) == 1 else Period(is_unclear=True)) if found else None, text


def _first(text: str, desk: Desk, in_use: date | None) -> tuple[int, int, Period] | None:
    if half := phrase("wages.half").search(text):
        year = _year(half["year"], desk.today) if half["year"] else (in_use or desk.today).year
        return *half.span(), _period(When(year, _HALVES[half["half"]], 1), desk)
    if current := phrase("wages.current").search(text):
        return *current.span(), Period()
    for begun in phrase("wages.day").finditer(text):
        places = [i for i in range(begun.start(), len(text))[:_LONGEST_DATE] if text[i] != " "]
        readings = dates_at("".join(text[i] for i in places), 0, desk.today)
        if longest := max(readings, key=lambda reading: reading[1], default=None):
            return begun.start(), places[longest[1] - 1] + 1, _period(longest[0], desk)
    return None


def _year(words: str, today: date) -> int:
    if digits := "".join(filter(str.isdecimal, words)):
        return 2000 + int(digits) % 100
    return next((when.year for when, _ in dates_at(words, 0, today) if when.year), today.year)


def _period(when: When, desk: Desk) -> Period:
    days = when.period(desk.today) or ()
    tables = {wages and wages.current.effective_from for wages in map(desk.book.wages_on, days)}
    return Period(days[0]) if days and len(tables) == 1 and None not in tables else Period(is_unclear=True)
