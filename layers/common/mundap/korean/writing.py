"""Amounts, dates and particles as a Korean reader expects them."""

from datetime import date

from mundap.korean.text import final_consonant

_UNITS = (("조", 10**12), ("억", 10**8), ("만", 10**4), ("", 1))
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


def attach(word: str, particles: str) -> str:
    """Add the form of a particle that fits the word: attach("금액", "은/는") → 금액은"""
    after_consonant, after_vowel = particles.split("/")
    last = word[-1]
    final = final_consonant(last)
    if after_consonant == "으로" and (final == "ㄹ" or last in "178"):
        return word + after_vowel
    return word + (after_consonant if final or last in _DIGITS_ENDING_IN_A_CONSONANT else after_vowel)
