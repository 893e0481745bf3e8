"""The ways of writing a date: in figures, in words, by name, or counted from today."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache

from mundap.korean.lexicon import by_word
from mundap.korean.numerals import native_at, whole_number
from mundap.korean.periods import add_months
from mundap.korean.when import ABOUT_A_DAY, LAST_DAY, When
from mundap_shared.frozen import replace

Match = re.Match[str]

_YEARS_AWAY = by_word({-3: "재재작년", -2: "재작년 지지난해", -1: "작년 지난해 전년", 1: "내년", 2: "내후년"})
_YEARS_AWAY |= by_word({0: "올해 금년 이번해 이번년"})
_STEPS_AWAY = by_word({-2: "지지난 저저번", -1: "지난 저번", 0: "이번 요번", 2: "다다음", 1: "다음 담"})
_MONTHS_AWAY = {f"{word}달": steps for word, steps in _STEPS_AWAY.items()}
_MONTHS_AWAY |= by_word({-1: "전달 전월", 0: "이달 금월", 1: "내달"})
_DAYS_AWAY = by_word({-3: "그끄저께 그끄제", -2: "그저께 그제", -1: "어제 어저께 어젯밤 작일"})
_DAYS_AWAY |= by_word({0: "오늘 금일 방금 아까", 2: "내일모레 낼모레 모레", 1: "내일 명일", 3: "글피"})
_DAY_COUNTS = by_word({1: "하루", 2: "이틀", 3: "사흘", 4: "나흘", 5: "닷새", 6: "엿새", 7: "이레 일주일"})
_DAY_COUNTS |= by_word({8: "여드레", 9: "아흐레", 10: "열흘", 15: "보름", 20: "스무날"})
_NAMED_DAYS = by_word(
    {
        (1, 1): "새해첫날 신정",
        (3, 1): "삼일절",
        (5, 5): "어린이날",
        (5, 8): "어버이날",
        (6, 6): "현충일",
        (8, 15): "광복절",
        (10, 3): "개천절",
        (10, 9): "한글날",
        (12, 24): "크리스마스이브",
        (12, 25): "크리스마스 성탄절",
        (None, None): "추석 설날 구정 명절 봄 여름 가을 겨울 상반기 하반기 연초 연말",
    }
)
_WEEKDAYS = "월화수목금토일"
_LENGTHS = by_word({(12, 0, 366): "년", (1, 0, 31): "달 개월", (0, 7, 7): "주 주일", (0, 1, 0): "일"})
"""Months, days, and the slack of a date counted in that unit."""

_NUMBER = r"\d{1,2}|[이삼]?십[일이삼사오육칠팔구]?|[일이삼사오육칠팔구]"
_YEAR = (
    r"(?:(?P<year>\d{4}|'?\d\d|이천[이삼]?십[일이삼사오육칠팔구]?)년도?"
    rf"|(?P<years_away>{'|'.join(_YEARS_AWAY)}|올(?=[봄여가겨\d]))도?)"
)
_MONTH = rf"(?:(?P<month>{_NUMBER}|시|유)월달?|(?P<months_away>{'|'.join(_MONTHS_AWAY)}))"
_DAY = (
    rf"(?:(?P<day>{_NUMBER})일|(?P<last>말일|마지막날)|(?P<native>첫날|초하루|{'|'.join(_DAY_COUNTS)})"
    r"|초순?|중순|하순|말(?![고씀])|중(?=에))"
)
_NO_MORE_DIGITS = r"(?![\d,]*\d|[.]\d|[십백천만억원%])"
_AROUND = re.compile(r"날?(?:(?P<shift>전날|다음날)|쯤|경(?![우기남북비])|무렵|즈음|전후|정도|근처|언저리)")
_NOT_A_DATE = re.compile(r"선물|기념|동안|째|차(?!용)|간(?![병단])|만에|이내|안에|넘(?![겨겼기긴길김깁어])")


def dates_at(chars: str, start: int, today: date) -> Iterator[tuple[When, int]]:
    """Each way to read a date that begins here, with its end."""
    for pattern, read in _forms():
        match = pattern.match(chars, start)
        if match and match[0] and not _NOT_A_DATE.match(chars, match.end()) and (when := read(match, today)):
            around = _AROUND.match(chars, match.end())
            yield (_adjusted(when, around, today), around.end()) if around else (when, match.end())


def _adjusted(when: When, around: Match, today: date) -> When:
    if not around["shift"]:
        return replace(when, slack=when.slack or (ABOUT_A_DAY if when.day else 31 if when.month else 366))
    day = replace(when, year=when.year or today.year).date()
    if day is None or not when.exists:
        return when
    shifted = When.on(day + timedelta(-1 if around["shift"] == "전날" else 1), when.slack)
    return shifted if when.year else replace(shifted, year=None)


def _year(match: Match, today: date) -> int | None:
    parts = match.groupdict()
    if written := parts.get("year"):
        year = whole_number(written.lstrip("'")) or 0
        return year if len(written) > 3 else year + (2000 if 2000 + year <= today.year + 15 else 1900)
    return today.year + _YEARS_AWAY.get(parts["years_away"], 0) if parts.get("years_away") else None


def _in_figures(match: Match, today: date) -> When:
    day = match.groupdict().get("day")
    return When(_year(match, today), int(match["month"]), int(day) if day else None)


def _in_figures_if_real(match: Match, today: date) -> When | None:
    """Without a clear separator, only the calendar tells a date from a number."""
    when = _in_figures(match, today)
    return when if when.exists and (when.year or today.year) <= today.year + 5 else None


def _in_words(match: Match, today: date) -> When | None:
    year, month, day = _year(match, today), None, None
    if match["months_away"]:
        target = add_months(today, _MONTHS_AWAY[match["months_away"]])
        year, month = target.year, target.month
    elif match["month"]:
        month = {"시": 10, "유": 6}.get(match["month"]) or whole_number(match["month"])
    if match["day"]:
        day = whole_number(match["day"])
    elif match["last"] or match["native"]:
        day = LAST_DAY if match["last"] else _DAY_COUNTS.get(match["native"], 1)
    if match["lunar"]:
        return When(year, month, slack=60)
    return When(year, month, day) if month is not None else _without_a_month(match, year, day)


def _without_a_month(match: Match, year: int | None, day: int | None) -> When | None:
    """10년 and 사흘 by themselves are lengths of time."""
    if year is None:
        return When(day=day) if match["last"] or (match["day"] or "").isdigit() else None
    if len(match["year"] or "") == 2 and not match.string.startswith(tuple("에생도초말"), match.end("year") + 1):
        return None
    return When(year, 12, day) if day == LAST_DAY else When(year)


def _by_name(match: Match, today: date) -> When:
    return When(_year(match, today), *_NAMED_DAYS[match["name"]])


def _near_today(match: Match, today: date) -> When:
    return When.on(today + timedelta(_DAYS_AWAY[match[0]]))


def _same_day_another_year(match: Match, today: date) -> When:
    return When(_year(match, today), today.month, today.day)


def _counted(match: Match, today: date) -> When | None:
    """3일 전 names a day. 3년 전 only names a time, unless 오늘 follows."""
    native = native_at(match["count"] or "", 0)
    count = native[0] if native else whole_number(match["count"] or "") or _DAY_COUNTS.get(match["days"])
    if not count or (match["unit"] == "년" and count > 99):
        return None
    count *= -1 if match["way"] == "전" else 1
    months, days, slack = _LENGTHS[match["unit"] or "일"]
    roughly = 3 if match["about"] or match["days"] == "보름" else 0
    return When.on(
        add_months(today, months * count) + timedelta(days * count), 0 if match["today"] else slack or roughly
    )


def _in_a_week(match: Match, today: date) -> When | None:
    """Weeks begin on Monday."""
    monday = today - timedelta(today.weekday()) + timedelta(weeks=_STEPS_AWAY.get(match["step"], 0))
    if not match["weekday"]:
        return When.on(monday + timedelta(3), slack=3) if match["week"] else None
    weekday = _WEEKDAYS.index(match["weekday"])
    if match["week"] and match["step"]:
        return When.on(monday + timedelta(weekday))
    latest = today - timedelta((today.weekday() - weekday) % 7 or 7)
    return When.on(latest, slack=0 if _STEPS_AWAY.get(match["step"]) == -1 else 7)


@cache
def _forms() -> list[tuple[re.Pattern[str], Callable[[Match, date], When | None]]]:
    forms = (
        (r"'?(?P<year>\d{4}|\d\d)(?:[./-] ?|년)(?P<month>\d\d?)[./-] ?(?P<day>\d\d?)(?!\d)일?", _in_figures),
        (rf"(?P<year>20\d\d) (?P<month>\d\d?) (?P<day>\d\d?){_NO_MORE_DIGITS}", _in_figures_if_real),
        (rf"(?P<year>(?:19|20)\d\d|[12]\d)(?P<month>\d\d)(?P<day>\d\d){_NO_MORE_DIGITS}", _in_figures_if_real),
        (rf"(?P<year>20\d\d)[./-](?P<month>\d\d?){_NO_MORE_DIGITS}", _in_figures_if_real),
        (rf"(?P<month>\d\d?)[./](?P<day>\d\d?){_NO_MORE_DIGITS}(?!/)일?", _in_figures_if_real),
        (rf"(?P<lunar>음력)?{_YEAR}?{_MONTH}?{_DAY}?", _in_words),
        (rf"(?:{_YEAR}|지난|이번)?(?P<name>{'|'.join(_NAMED_DAYS)})", _by_name),
        ("|".join(_DAYS_AWAY), _near_today),
        (f"{_YEAR}오늘", _same_day_another_year),
        (
            rf"(?:(?P<days>{'|'.join(_DAY_COUNTS)})"
            rf"|(?P<count>\d{{1,3}}|{_NUMBER}|한|두|세|석|네|다섯|여섯)(?P<unit>년|달|개월|주일?|일))"
            r"(?P<about>쯤|정도)?(?P<way>전(?![세부액달])|후|뒤)(?P<today>오늘)?",
            _counted,
        ),
        (
            rf"(?:(?P<step>{'|'.join(_STEPS_AWAY)})(?P<week>주)?)?(?:(?P<weekday>[{_WEEKDAYS}])(?:요일|욜))?",
            _in_a_week,
        ),
    )
    return [(re.compile(pattern, re.ASCII), read) for pattern, read in forms]
