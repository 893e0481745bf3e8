"""Dates as people give them: whole, in part, or from today. A part that was not said is never filled in."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from mundap.korean.numerals import native_at, whole_number
from mundap.korean.periods import add_months, month_end

LAST_DAY = -1
YEARS = range(1900, 2100)

_YEARS_AWAY = {"재재작년": -3, "재작년": -2, "지지난해": -2, "작년": -1, "지난해": -1, "전년": -1, "올해": 0, "금년": 0, "이번해": 0, "이번년": 0, "내년": 1, "내후년": 2}  # fmt: skip
_STEPS_AWAY = {"지지난": -2, "저저번": -2, "지난": -1, "저번": -1, "이번": 0, "요번": 0, "다다음": 2, "다음": 1, "담": 1}  # fmt: skip
_MONTHS_AWAY = {f"{word}달": n for word, n in _STEPS_AWAY.items()} | {"전달": -1, "전월": -1, "이달": 0, "금월": 0, "내달": 1}  # fmt: skip
_DAYS_AWAY = {"그끄저께": -3, "그끄제": -3, "그저께": -2, "그제": -2, "어제": -1, "어저께": -1, "어젯밤": -1, "작일": -1, "오늘": 0, "금일": 0, "방금": 0, "아까": 0, "내일모레": 2, "낼모레": 2, "내일": 1, "명일": 1, "모레": 2, "글피": 3}  # fmt: skip
_DAY_COUNTS = {"하루": 1, "이틀": 2, "사흘": 3, "나흘": 4, "닷새": 5, "엿새": 6, "이레": 7, "일주일": 7, "여드레": 8, "아흐레": 9, "열흘": 10, "보름": 15, "스무날": 20}  # fmt: skip
_NAMED_DAYS = {"새해첫날": (1, 1), "신정": (1, 1), "삼일절": (3, 1), "어린이날": (5, 5), "어버이날": (5, 8), "현충일": (6, 6), "광복절": (8, 15), "개천절": (10, 3), "한글날": (10, 9), "크리스마스이브": (12, 24), "크리스마스": (12, 25), "성탄절": (12, 25)}  # fmt: skip
_SEASONS = "추석|설날|구정|명절|봄|여름|가을|겨울|상반기|하반기|연초|연말"
_WEEKDAYS = "월화수목금토일"

_NUMBER = r"\d{1,2}|[이삼]?십[일이삼사오육칠팔구]?|[일이삼사오육칠팔구]"
_YEAR = rf"(?:(?P<year>\d{{4}}|'?\d\d|이천[이삼]?십[일이삼사오육칠팔구]?)년도?|(?P<years_away>{'|'.join(_YEARS_AWAY)})도?|(?P<this_year>올)(?=[봄여가겨\d]))"
_MONTH = rf"(?:(?P<month>{_NUMBER}|시|유)월달?|(?P<months_away>{'|'.join(_MONTHS_AWAY)}))"
_DAY = rf"(?:(?P<day>{_NUMBER})일|(?P<last>말일|마지막날)|(?P<first>첫날|초하루)|(?P<native>{'|'.join(_DAY_COUNTS)}))"
_PART_OF = r"(?:초순?(?!하루)|중순|하순|말(?![고씀])|중(?=에))"
_AROUND = re.compile(
    r"날?(?:(?P<shift>전날|다음날)|(?P<vague>쯤|경(?![우기남북비])|무렵|즈음|전후|정도|근처|언저리))"
)
_NOT_A_DAY = re.compile(r"선물|기념|동안|째|차(?!용)|간(?![병단])|만에|이내|안에|넘")


@dataclass(frozen=True)
class When:
    year: int | None = None
    month: int | None = None
    day: int | None = None
    slack: int = 0
    """Days either side, when the speaker only meant about then."""

    @classmethod
    def on(cls, day: date, slack: int = 0) -> "When":
        return cls(day.year, day.month, day.day, slack)

    @property
    def exists(self) -> bool:
        """False for 2월 30일."""
        if (self.year or 2000) not in YEARS or 0 in (self.month, self.day):
            return False
        return (
            replace(self, year=self.year or 2000, month=self.month or 1, day=self.day or 1).date() is not None
        )

    def date(self) -> "date | None":
        """The day that the parts name, if they name one."""
        if self.year and self.month and self.day:
            with suppress(ValueError):
                first = date(self.year, self.month, 1)
                return month_end(first) if self.day == LAST_DAY else first.replace(day=self.day)
        return None

    def within(self, wider: "When") -> "When":
        """Take the missing year and month from something said before: 올해 3월, then 15일."""
        if self.year or wider.slack:
            return self
        return replace(self, year=wider.year, month=self.month or wider.month)


Period = tuple[date, date]


def period(when: When, today: date) -> Period | None:
    """The first and last day that could be meant. A month with no year is taken as the latest one."""
    if not when.exists or not (when.year or when.month):
        return None
    year = when.year or today.year - ((when.month or 0, when.day or 0) > (today.month, today.day))
    first = When(year, when.month or 1, when.day or 1).date()
    last = When(year, when.month or 12, when.day or LAST_DAY).date()
    return (first - timedelta(when.slack), last + timedelta(when.slack)) if first and last else None


def dates_at(chars: str, start: int, today: date) -> Iterator[tuple[When, int]]:
    """Each way to read a date that begins here, with its end."""
    for pattern, read in _FORMS:
        match = pattern.match(chars, start)
        if match and match[0] and not _NOT_A_DAY.match(chars, match.end()) and (when := read(match, today)):
            around = _AROUND.match(chars, match.end())
            yield (_adjusted(when, around, today), around.end()) if around else (when, match.end())


def _adjusted(when: When, around: re.Match[str], today: date) -> When:
    if around["vague"]:
        return replace(when, slack=when.slack or (7 if when.day else 31 if when.month else 366))
    day = replace(when, year=when.year or today.year).date()
    if day is None or not when.exists:
        return when
    shifted = When.on(day + timedelta(-1 if around["shift"] == "전날" else 1), when.slack)
    return shifted if when.year else replace(shifted, year=None)


def _full_year(text: str, today: date) -> int:
    year = whole_number(text.lstrip("'")) or 0
    return year if year > 99 else year + (2000 if 2000 + year <= today.year + 15 else 1900)


def _year(match: re.Match[str], today: date) -> int | None:
    if match["year"]:
        return _full_year(match["year"], today)
    return (
        today.year + _YEARS_AWAY.get(match["years_away"], 0)
        if match["years_away"] or match["this_year"]
        else None
    )


def _in_figures(match: re.Match[str], today: date) -> When:
    parts = match.groupdict()
    year = _full_year(parts["year"], today) if parts.get("year") else None
    return When(year, int(parts["month"]), int(parts["day"]) if parts.get("day") else None)


def _in_figures_if_real(match: re.Match[str], today: date) -> When | None:
    """Without a clear separator, only the calendar tells a date from a number."""
    when = _in_figures(match, today)
    return when if when.exists and (when.year or today.year) <= today.year + 5 else None


def _in_words(match: re.Match[str], today: date) -> When | None:
    year, month, day = _year(match, today), None, None
    if match["months_away"]:
        target = add_months(today, _MONTHS_AWAY[match["months_away"]])
        year, month = target.year, target.month
    elif match["month"]:
        month = {"시": 10, "유": 6}.get(match["month"]) or whole_number(match["month"])
    if match["day"]:
        day = whole_number(match["day"])
    elif match["last"] or match["first"] or match["native"]:
        day = LAST_DAY if match["last"] else _DAY_COUNTS.get(match["native"], 1)
    if month is None:
        if (
            match["year"]
            and len(match["year"]) == 2
            and not re.match("[에생도초말]", match.string[match.end("year") + 1 :])
        ):
            return None  # 10년 is a length of time.
        if day is not None and not match["last"] and not (match["day"] or "").isdigit():
            return None
        if year and day:
            return When(year, 12 if day == LAST_DAY else None, day if day == LAST_DAY else None)
    if match["lunar"]:
        return When(year, month, None, slack=60)
    return When(year, month, day) if (year, month, day) != (None, None, None) else None


def _named(match: re.Match[str], today: date) -> When:
    return When(_year(match, today), *_NAMED_DAYS.get(match["name"], (None, None)))


def _near_today(match: re.Match[str], today: date) -> When:
    return When.on(today + timedelta(_DAYS_AWAY[match[1]]))


def _same_day_another_year(match: re.Match[str], today: date) -> When:
    return When(_year(match, today), today.month, today.day)


def _counted(match: re.Match[str], today: date) -> When | None:
    """3일 전 names a day. 3년 전 only names a time, unless 오늘 follows."""
    native = native_at(match["count"] or "", 0)
    count = native[0] if native else whole_number(match["count"] or "") or _DAY_COUNTS.get(match["days"])
    if not count or (match["unit"] == "년" and count > 99):
        return None
    count *= -1 if match["way"] == "전" else 1
    months, days, slack = {"년": (12, 0, 366), "달": (1, 0, 31), "개월": (1, 0, 31), "주": (0, 7, 7), "주일": (0, 7, 7)}.get(match["unit"], (0, 1, 0))  # fmt: skip
    day = add_months(today, months * count) + timedelta(days * count)
    return When.on(
        day, 0 if match["today"] else slack or (3 if match["about"] or match["days"] == "보름" else 0)
    )


def _in_a_week(match: re.Match[str], today: date) -> When | None:
    if not (match["week"] or match["weekday"]):
        return None
    monday = today - timedelta(today.weekday()) + timedelta(weeks=_STEPS_AWAY.get(match["step"], 0))
    if not match["weekday"]:
        return When.on(monday + timedelta(3), slack=3)
    weekday = _WEEKDAYS.index(match["weekday"])
    if match["week"] and match["step"]:
        return When.on(monday + timedelta(weekday))
    latest = today - timedelta((today.weekday() - weekday) % 7 or 7)
    return When.on(latest, slack=0 if _STEPS_AWAY.get(match["step"]) == -1 else 7)


_Form = tuple[re.Pattern[str], Callable[[re.Match[str], date], When | None]]
_END = r"(?![\d,]*\d|[.]\d|[십백천만억원%])"
_FORMS: list[_Form] = [
    (re.compile(pattern, re.ASCII), read)
    for pattern, read in (
        (r"'?(?P<year>\d{4}|\d\d)(?:[./-] ?|년)(?P<month>\d\d?)[./-] ?(?P<day>\d\d?)(?!\d)일?", _in_figures),
        (rf"(?P<year>20\d\d) (?P<month>\d\d?) (?P<day>\d\d?){_END}", _in_figures_if_real),
        (rf"(?P<year>(?:19|20)\d\d|[12]\d)(?P<month>\d\d)(?P<day>\d\d){_END}", _in_figures_if_real),
        (rf"(?P<year>20\d\d)[./-](?P<month>\d\d?){_END}", _in_figures_if_real),
        (rf"(?P<month>\d\d?)[./](?P<day>\d\d?){_END}(?!/)일?", _in_figures_if_real),
        (rf"(?P<lunar>음력)?(?:지난|오는)??{_YEAR}?{_MONTH}?(?:{_DAY}|{_PART_OF})?(?<=[^난는력])", _in_words),
        (rf"(?:{_YEAR}|지난|이번)?(?P<name>{'|'.join(_NAMED_DAYS)}|{_SEASONS})", _named),
        (f"({'|'.join(_DAYS_AWAY)})", _near_today),
        (f"{_YEAR}오늘", _same_day_another_year),
        (
            rf"(?:(?P<days>{'|'.join(_DAY_COUNTS)})|(?P<count>\d{{1,3}}|{_NUMBER}|한|두|세|석|네|다섯|여섯)(?P<unit>년|달|개월|주일?|일))"
            r"(?P<about>쯤|정도)?(?P<way>전(?![세부액달])|후|뒤)(?P<today>오늘)?",
            _counted,
        ),
        (
            rf"(?P<step>{'|'.join(_STEPS_AWAY)})?(?P<week>(?<=[난번음담])주)?(?:(?P<weekday>[{_WEEKDAYS}])(?:요일|욜))?",
            _in_a_week,
        ),
    )
]
