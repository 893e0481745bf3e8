"""Numbers that count something other than won: 34평, 스물여섯 살, 500주, 3만 달러."""

import re
from collections.abc import Iterator
from fractions import Fraction

from mundap.korean.numerals import MAN, native_at, numerals_at
from mundap.korean.text import Text, is_hangul
from mundap_shared.frozen import Frozen

AGE = "살"
CURRENCY = "currency"
PERCENT = "%"

_CURRENCIES = ("달러", "불", "엔", "유로", "위안", "파운드", "usd")
_SAME_UNIT = {
    "세": AGE,
    "퍼센트": PERCENT,
    "프로": PERCENT,
    "퍼": PERCENT,
    **dict.fromkeys(_CURRENCIES, CURRENCY),
}
_BEFORE_AN_AGE = re.compile(r"(?<!\d)(만|나이는?)$")
_COUNTER = re.compile(
    "|".join(_SAME_UNIT)
    + r"|살|개월|학년|촌|%|평형?|제곱미터|제곱|m2|타입|주일|주택|년|달|시간|분의\d+"
    + "|마지기|마리|kg|g|[일시분명번회채개대층호돈건배장차등]"
    # 5500주심 and 3천 주는 are giving, not shares.
    + "|주(?![셨시신실심십셔세었려면고기겠어]|는[거게데건])"
)

_SLASHED = r"([1-9])/([2-9]|10)(?!\d)(지분|[만씩을를])?"


class Count(Frozen):
    number: Fraction
    unit: str


def fraction_at(chars: str, start: int) -> tuple[Count, int] | None:
    """지분 1/2 and 1/3만, which are otherwise days of January."""
    if chars[start + 1 : start + 2] != "/" or not (found := re.compile(_SLASHED).match(chars, start)):
        return None
    is_a_share = (found[3] or "지분" in chars[max(0, start - 3) : start]) and int(found[1]) < int(found[2])
    return (Count(Fraction(found[2]), f"분의{found[1]}"), found.end(2)) if is_a_share else None


def counts_at(text: Text, start: int) -> Iterator[tuple[Count, int]]:
    chars = text.chars
    if native := native_at(chars, start):
        number, end = Fraction(native[0]), native[1]
    elif numerals := numerals_at(chars, start):
        number, end = Fraction(numerals[0].value), numerals[0].end
    else:
        return
    # 스물여섯이에요 and 만 25 are ages without saying so.
    if number > 10 if native else number < 100 and _BEFORE_AN_AGE.search(chars, max(0, start - 4), start):
        yield Count(number, AGE), end
    if counter := _COUNTER.match(chars, end):
        unit = _SAME_UNIT.get(counter[0], counter[0])
        is_a_word = not native and end - start == 1 and is_hangul(chars[start]) and unit != "촌"  # 이번, 사장, 구분
        if unit == CURRENCY or not (is_a_word or _is_a_sum_and_a_word(text, number, start, end)):
            yield Count(number, unit), counter.end()


def _is_a_sum_and_a_word(text: Text, number: Fraction, start: int, end: int) -> bool:
    """3천 세금 and 2억대출 count no years and no cars. 주를 can only be shares."""
    if text.chars.startswith("주를", end):
        return False
    return number >= 100 if text.is_spaced(start, end + 1) else number >= MAN and not text.chars[end - 1].isdigit()
