"""Numbers in words, written again in digits: 열두 개소, 오백 헤베, 두 번째."""

import re
from collections.abc import Sequence
from functools import cache

from mundap.korean.numerals import native_at, whole_number
from mundap.labor.chat.phrases import expanded, phrase, phrase_for, says
from mundap.labor.search.spelling import any_of
from mundap.labor.units import units_by_spelling

# 한장 is a wall's thickness, and the others end too many words.
_NOT_AFTER_WORDS = {"장", "전", "매", "주", "포기"}


def in_digits(text: str) -> str:
    text = text if says("shapes.sign", text) else phrase_for("words.one_more", text).sub("1개", text)
    return _before_a_unit().sub(_rewritten, text)


def by_number(text: str, numbers: Sequence[int]) -> str:
    """The second line is not 2번 once the first has been removed."""

    def rewritten(match: re.Match[str]) -> str:
        native = native_at(match["word"], 0)
        place = native[0] if native else 1
        return f"{numbers[place - 1]}번" if place <= len(numbers) else match[0]

    text = phrase("words.ordinal").sub(rewritten, text)
    return phrase("lists.numbers").sub(lambda listed: "번, ".join(re.findall(r"\d+", listed[0])) + "번", text)


@cache
def _before_a_unit() -> re.Pattern[str]:
    units = any_of(units_by_spelling().keys() - _NOT_AFTER_WORDS)
    return re.compile(
        expanded(r"(?<![\w.])(?P<word>{syllable}{1,8}?)(?P<gap> )") + f"(?P<unit>{units})(?={expanded('{end}')})"
    )


def _rewritten(match: re.Match[str]) -> str:
    word, unit = match["word"], match["unit"]
    native = native_at(word, 0)
    number = native[0] if native and native[1] == len(word) else whole_number(word)
    # 세대 and 구조 are words, and 이 is "this".
    is_a_word = word == "이" or (len(word) == 1 and unit in "대조본" and not match["gap"])
    return match[0] if number is None or is_a_word else f"{number}{unit}"
