"""A name or a value of the book, as something that a query's terms can cover."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from mundap.labor.search.vocabulary import Term


def _key(word: str) -> str:
    """Hangul matches within a word; Latin only whole, since PE is not in HDPE or in Type."""
    return f"<{word}>" if word.isascii() else word


@lru_cache(maxsize=1024)
def _keys(meanings: tuple[tuple[str, ...], ...]) -> list[list[str]]:
    return [list(map(_key, meaning)) for meaning in meanings]


class Phrase:
    def __init__(self, words: Iterable[str]) -> None:
        self._letters = "".join(map(_key, words))

    def has(self, term: Term) -> bool:
        return bool(self._meaning(term))

    def touches(self, term: Term) -> bool:
        return any(_key(word) in self._letters for meaning in term.meanings for word in meaning)

    def beyond(self, terms: Sequence[Term]) -> list[Term]:
        """The terms that it lacks, or that were said more often than it has them."""
        meanings = [self._meaning(term) for term in terms]
        return [
            term
            for term, keys in zip(terms, meanings, strict=True)
            if not keys or meanings.count(keys) > min(map(self._letters.count, keys))
        ]

    def is_covered_by(self, terms: Iterable[Term]) -> bool:
        covered: set[int] = set()
        for key in {key for term in terms for key in self._meaning(term)}:
            start = -1
            while (start := self._letters.find(key, start + 1)) >= 0:
                covered.update(range(start, start + len(key)))
        return 0 < len(covered) == len(self._letters)

    def _meaning(self, term: Term) -> list[str]:
        for keys in _keys(term.meanings):
            if all(map(self._letters.__contains__, keys)):
                return keys
        return []
