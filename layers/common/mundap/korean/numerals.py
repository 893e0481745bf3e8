"""Numbers in digits, in Sino-Korean words, in native words, or in a mix such as 1억 2천5백."""

import re
from fractions import Fraction

from mundap.korean.lexicon import by_word
from mundap_shared.frozen import Frozen

Exact = int | Fraction
"""A fraction only after a decimal point, since its arithmetic is slow."""

MAN = 10**4
EOK = 10**8
DIGITS = {char: value for value, char in enumerate("일이삼사오육칠팔구", 1)} | {"륙": 6}
_SMALL_UNITS = {"십": 10, "백": 100, "천": 1000}
_BIG_UNITS = {"만": MAN, "억": EOK, "조": 10**12}
_PIECE = re.compile(
    r"(?:\d{1,3}(?:,\d{3}){1,7}(?!\d)|\d{1,24})(?:\.\d{1,8})?|[일이삼사오육륙칠팔구십백천만억조]", re.ASCII
)

_TENS = ("열", "스물 스무", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_ONES = ("하나 한", "둘 두", "셋 세 석", "넷 네", "다섯", "여섯", "일곱", "여덟", "아홉")
_NATIVE_TENS = by_word(dict(zip(range(10, 100, 10), _TENS, strict=True)))
_NATIVE_ONES = by_word(dict(enumerate(_ONES, 1)))
_NATIVE = re.compile(f"({'|'.join(_NATIVE_TENS)}|[이삼사오육칠팔구]십)?({'|'.join(_NATIVE_ONES)})?")


class Numeral(Frozen):
    """A number read up to `end`, with the part after its last big unit kept apart."""

    end: int
    whole: Exact
    rest: Exact
    last_unit: int | None
    """The last of 만, 억 and 조."""
    last_piece: str

    @property
    def value(self) -> Exact:
        return self.whole + self.rest

    @property
    def ends_in_a_unit(self) -> bool:
        return self.last_piece in _SMALL_UNITS or self.last_piece in _BIG_UNITS


def numerals_at(chars: str, start: int) -> list[Numeral]:
    """Every well-formed number that begins here, the longest first."""
    found: list[Numeral] = []
    whole: Exact = 0
    group: Exact = 0
    digits: Exact | None = None
    small, big = MAN, None
    position = start
    while match := _PIECE.match(chars, position):
        piece, position = match[0], match.end()
        if unit := _SMALL_UNITS.get(piece):
            if unit >= small or (digits or 1) * unit >= (small if group or big else EOK):
                break
            group, digits, small = group + (1 if digits is None else digits) * unit, None, unit
        elif unit := _BIG_UNITS.get(piece):
            count = group + (digits or 0) if group or digits is not None else 1
            if big and (count * unit >= big or not (group or digits)):
                break
            whole, group, digits, small, big = whole + count * unit, 0, None, MAN, unit
        else:
            value = DIGITS.get(piece) or (Fraction if "." in piece else int)(piece.replace(",", ""))
            if digits is not None or (group and value >= small) or (big and value >= big):
                break
            digits = value
        found.append(Numeral(position, whole, group + (digits or 0), big, piece))
    return found[::-1]


def whole_number(text: str) -> int | None:
    """일백육 → 106"""
    numerals = numerals_at(text, 0)
    return int(numerals[0].value) if numerals and numerals[0].end == len(text) else None


def native_at(chars: str, start: int) -> tuple[int, int] | None:
    """The value and end of a number such as 스물여섯, or the mixed 칠십여덟."""
    match = _NATIVE.match(chars, start)
    if not match or not (match[2] or match[1] in _NATIVE_TENS):
        return None
    tens = _NATIVE_TENS.get(match[1]) or whole_number(match[1] or "0") or 0
    return tens + _NATIVE_ONES.get(match[2], 0), match.end()
