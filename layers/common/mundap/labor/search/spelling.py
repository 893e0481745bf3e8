"""One spelling for what people type and for what the book prints."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache

from mundap.korean.text import Text
from mundap.labor.tables import table

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_TYPE = re.compile(r"(?:type|타입) ?-? ?(iv|vi|v|i{1,3}|(?<! )[1-6]|[1-6](?= |-|$))(?:-([1-9]))?(?![a-z\d.])")
_BETWEEN = r"([\d.]+[a-z]*) ?≤ ?([가-힣]+)(?: ?< ?([\d.]+[a-z]*))?"
_COUNTED = re.compile(
    r"(?<![\d.,])(?=[\d.]+[만천백])(?:(\d{1,5}(?:\.\d)?)만)?(?: ?(\d(?:\.\d)?)천(?![장정연]))?"
    r"(?: ?(\d)백(?![관강]))?(?<=[만천백])(?: ?(\d{1,4})(?![\d,]))?(?![만천백억])"
)
_WORD = re.compile(r"[a-z]+|(?:(?!및)[가-힣])+|[一-鿿]+|[ⅰ-ⅵ][①-⑨]?")


def spelled(text: str) -> str:
    """Lower case and NFKC, with the typed spaces, and with the book's odd notations made regular."""
    spaced = " ".join(Text.of(text).spaced.split())
    if "⁄" in spaced:
        # NFKC runs 1½ together as 11⁄2.
        spaced = re.sub(r"(?<=\d)(?=\d⁄)", "-", spaced).replace("⁄", "/")
    if "≤" in spaced:
        spaced = re.sub(_BETWEEN, lambda m: f"{m[2]} {m[1]} 이상" + (f"~{m[3]} 미만" if m[3] else ""), spaced)
    spaced = _COUNTED.sub(_in_digits, spaced)
    pattern, respellings = _respellings()
    return pattern.sub(lambda word: f" {respellings[word[0].replace(' ', '')]}", _TYPE.sub(_type, spaced))


def words_in(text: str) -> list[str]:
    return _WORD.findall(text)


def any_of(words: Iterable[str]) -> str:
    """A pattern that takes the longest."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def inverted(groups: dict[str, str]) -> dict[str, str]:
    """From {meaning: "its words"} to {word: meaning}."""
    return {word: meaning for meaning, words in groups.items() for word in words.split()}


def _in_digits(match: re.Match[str]) -> str:
    """1만 5천 → 15000"""
    parts = zip(match.groups(), (10_000, 1000, 100, 1), strict=True)
    return str(int(sum(Decimal(count) * size for count, size in parts if count))) if match[0] else ""


def _type(match: re.Match[str]) -> str:
    """Type-Ⅱ-1 is a name, so its digits become signs that are not read as numbers."""
    number = _ROMAN.index(match[1]) if match[1] in _ROMAN else int(match[1]) - 1
    return f" type {chr(ord('ⅰ') + number)}{chr(ord('①') + int(match[2]) - 1) if match[2] else ''} "


@cache
def _respellings() -> tuple[re.Pattern[str], dict[str, str]]:
    respellings = inverted(table("words")["respellings"])
    spaced_anyhow = (" ?".join(word) for word in sorted(respellings, key=len, reverse=True))
    # 반장 is also the middle of 운반장비.
    return re.compile(f"(?:{'|'.join(spaced_anyhow)})(?!비|치|소)"), respellings
