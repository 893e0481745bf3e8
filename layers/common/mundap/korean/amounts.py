"""Sums of money, with the units that speakers leave out: 3천 is 3천만원, and so is 3000."""

import re
from collections.abc import Iterator
from fractions import Fraction

from mundap.korean.numerals import EOK, MAN, Exact, Numeral, numerals_at
from mundap.korean.text import Text
from mundap_shared.frozen import Frozen

_VAGUE = re.compile(
    r"(?:몇|수|여러|[일이삼사오육칠팔][이삼사오육륙칠팔구](?<!이사)(?=[백천억])"
    r"|두세|서너|\d[,.]? ?\d(?<![\d.]\d)(?=[천억]))"
    r"[십백천만억]{1,3}원?|[천억]만?원?(?:대|단위)"
)
_RANGE = re.compile(r"(?:\d{1,4}(?:\.\d)?[~-](?=\d))+")
_OPEN_ENDED = re.compile(
    r"(?:몇[십백천]만?|여만?)원?|원?(?:대(?![출금가신학략여주줘줬준줄])|초반|중반|후반|남짓|넘게|이상|이하|미만|가까이|안팎|좀넘)"
)
_COMMA_IN_DIGITS = re.compile(r"\d,\d")
_HALF = re.compile(r"반(?![환반납대드려])")
_WON = re.compile(r"원(?![래금룸])정?(?<!정(?=도))")


class Amount(Frozen):
    readings: tuple[int, ...]
    """In won, the likeliest first. Empty for 몇천."""
    sure: bool = True

    @property
    def won(self) -> int | None:
        return self.readings[0] if self.sure else None


def amounts_at(text: Text, start: int) -> Iterator[tuple[Amount, int]]:
    """Each way to read a sum that begins here, with its end, the longest first."""
    chars = text.chars
    if vague := _VAGUE.match(chars, start):
        yield Amount((), sure=False), vague.end()
    elif low := _RANGE.match(chars, start):
        for amount, end in amounts_at(text, low.end()):
            yield Amount(amount.readings, sure=False), end
    in_won = chars[start] in "₩\\"
    for numeral in numerals_at(chars, start + in_won):
        if _could_be_money(chars[start + in_won : numeral.end], numeral, chars):
            yield _with_suffix(text, start, numeral, in_won)


def _could_be_money(written: str, numeral: Numeral, chars: str) -> bool:
    """Numeral syllables are also ordinary words: 이, 사, 만, 구조, 백."""
    if chars.startswith("원", numeral.end):
        return written[0].isdigit() or bool(set(written) & set("백천만억"))
    if not numeral.ends_in_a_unit:
        return numeral.last_piece[0].isdigit()
    return written[0].isdigit() or (
        len(written) > 1 and written[0] not in "만조억" and bool(set(written) & set("백천억"))
    )


def _with_suffix(text: Text, start: int, numeral: Numeral, in_won: bool) -> tuple[Amount, int]:
    chars, end = text.chars, numeral.end
    if numeral.last_piece == "억" and (half := _HALF.match(chars, end)):
        # 1억 반만 may be half of 1억.
        return Amount((int(numeral.value) + EOK // 2,), sure=not chars.startswith(("만", "씩"), half.end())), half.end()
    open_ended = _OPEN_ENDED.match(chars, end)
    if open_ended and open_ended[0][-2:-1] == "이" and open_ended.end() - 1 in text.word_starts:
        open_ended = None  # 3억이 하나 and 3억이 상가 hold no 이하 or 이상.
    won = _WON.match(chars, end)
    readings, sure = _readings(numeral, in_won or bool(won))
    if start not in text.word_starts and chars[start - 1 : start] == "이" and chars[start] in "십백천":
        # 형이천만원: the 이 is a particle or a two.
        doubled, _ = _readings(numerals_at(chars, start - 1)[0], bool(won))
        readings, sure = readings + doubled, False
    negative = chars[start - 1 : start] == "-" and start not in text.word_starts
    misgrouped = any(_COMMA_IN_DIGITS.fullmatch(chars, comma - 1, comma + 2) for comma in (start - 1, end) if comma > 0)
    whole_won = all(reading.denominator == 1 for reading in readings)
    amount = Amount(tuple(map(int, readings)), sure and whole_won and not (negative or misgrouped or open_ended))
    suffix = open_ended or won
    return amount, suffix.end() if suffix else end


def _readings(numeral: Numeral, in_won: bool) -> tuple[tuple[Exact, ...], bool]:
    literal, rest = numeral.value, numeral.rest
    in_man = numeral.whole + rest * MAN
    if not rest or numeral.last_unit == MAN or rest >= 10 * MAN:
        # 5천만 3 is two numbers run together, unless 원 says that it is one.
        return (literal,), in_won or not rest or numeral.ends_in_a_unit or numeral.last_unit is None
    if numeral.last_unit is None:
        if in_won:
            return (literal,), True
        clipped = not numeral.ends_in_a_unit and rest > 1000 and 0 < rest % 1000 < 10  # 3천5
        if clipped:
            return ((rest - rest % 1000 + rest % 1000 * 100) * MAN, in_man), False
        return ((in_man,), True) if 100 <= rest < MAN else ((in_man, literal), False)
    if rest < 10:  # 1억 5
        return (numeral.whole + Fraction(rest * numeral.last_unit, 10),), False
    if in_won or numeral.last_unit != EOK:  # 1억 5천원
        return (numeral.whole + Fraction(rest * numeral.last_unit, MAN), literal), False
    return (in_man,), 100 <= rest < MAN
