"""Amounts, dates and particles as a Korean reader expects them."""

import re
from datetime import date

from mundap.korean.text import final_consonant

_UNITS = (("조", 10**12), ("억", 10**8), ("만", 10**4), ("", 1))
_FORMAL = {
    "이에요": "입니다",
    "예요": "입니다",
    "늘어요": "늘어납니다",
    "줄어요": "줄어듭니다",
    "어요": "습니다",
    "같아요": "같습니다",
    "않아요": "않습니다",
    "져요": "집니다",
    "돼요": "됩니다",
    "해요": "합니다",
    "써요": "씁니다",
    "쉬워요": "쉽습니다",
}
_DIGITS_ENDING_IN_A_CONSONANT = "013678"


def won(amount: int) -> str:
    """5000000 → 5,000,000원"""
    return f"{amount:,}원"


def won_in_words(amount: int) -> str:
    """150000000 → 1억 5,000만원"""
    groups = []
    for name, size in _UNITS:
        count, amount = divmod(amount, size)
        if count:
            groups.append(f"{count:,}{name}")
    return f"{' '.join(groups) or 0}원"


def long_date(day: date) -> str:
    return f"{day.year}년 {day.month}월 {day.day}일"


def rough_date(period: tuple[date, date]) -> str:
    """As exactly as the period allows: a day, a month, or about a year."""
    first, last = period
    if first == last:
        return long_date(first)
    if first.year != last.year:
        return f"{(first + (last - first) / 2).year}년 무렵"
    return f"{first.year}년 {first.month}월" if first.month == last.month else f"{first.year}년"


def formal(text: str) -> str:
    """Chat's 해요체 as the 합니다체 of a document, for the endings that our own sentences use."""
    return re.sub(f"(?:{'|'.join(_FORMAL)})(?=[.(])", lambda ending: _FORMAL[ending[0]], text)


def attach(word: str, particles: str) -> str:
    """Add the form of a particle that fits the word: attach("금액", "은/는") → 금액은"""
    after_consonant, after_vowel = particles.split("/")
    last = word.rstrip(")")[-1]
    final = final_consonant(last)
    if after_consonant == "으로" and (final == "ㄹ" or last in "178"):
        return word + after_vowel
    return word + (after_consonant if final or last in _DIGITS_ENDING_IN_A_CONSONANT else after_vowel)
