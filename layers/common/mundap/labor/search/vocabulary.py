"""The words that a text can be cut into: the book's, their parts, their synonyms, trades and talk."""

import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from mundap.labor.norms import DIVISIONS, plain
from mundap.labor.search.spelling import inverted, spelled, words_in
from mundap.labor.tables import table
from mundap_shared.frozen import Frozen

_SHORTEST_TYPO = 3
_SHORTEST_LATIN_TYPO = 5


class Role(StrEnum):
    WORD = "word"
    FRAGMENT = "fragment"
    """Part of one of the book's words: 밸브 of 일반밸브."""
    TRADE = "trade"
    TALK = "talk"
    VERB = "verb"
    """Not listed, and taken for talk by its ending."""


class Term(Frozen):
    text: str
    meanings: tuple[tuple[str, ...], ...]
    """Each a set of words that must all be there."""


class Vocabulary:
    def __init__(self, book_words: Iterable[str], trades: Iterable[str]) -> None:
        tables = table("words")
        self.installing = frozenset(tables["installing"].split())
        self._synonyms: dict[str, tuple[tuple[str, ...], ...]] = {}
        for alternatives, words in tables["synonyms"].items():
            meanings = tuple(tuple(words_in(spelled(meaning))) for meaning in alternatives.split("|"))
            self._synonyms |= {"".join(words_in(word)): meanings for word in words.split()}
        self._replacements = inverted(tables["replacements"])
        meant = {word for meanings in self._synonyms.values() for meaning in meanings for word in meaning}
        self._words = {*book_words, *meant, *DIVISIONS, *self.installing}
        self._trades = {"".join(words_in(plain(trade))): trade for trade in trades} | inverted(tables["trades"])
        self.roles = (
            dict.fromkeys((part for word in self._words for part in _fragments(word)), Role.FRAGMENT)
            | dict.fromkeys([*self._words, *self._synonyms, *self._replacements], Role.WORD)
            | dict.fromkeys(self._trades, Role.TRADE)
            | dict.fromkeys(set(tables["talk"].split()) - self._words, Role.TALK)
        )
        self.longest = max(map(len, self.roles))

    def terms(self, word: str) -> list[Term]:
        """A compound is taken apart, so that 강관용접 and 강관 용접 are the same."""
        if word in self._replacements:
            parts = (part.split("|") for part in self._replacements[word].split())
            return [Term(words[0], tuple((each,) for each in words)) for words in parts]
        if word in self._synonyms:
            return [Term(word, ((word,), *self._synonyms[word]))]
        for cut in range(2, len(word) - 1):
            if word[:cut] in self._words and word[cut:] in self._words:
                return [*self.terms(word[:cut]), *self.terms(word[cut:])]
        return [Term(word, ((word,),))]

    def trades(self, word: str) -> tuple[str, ...]:
        return tuple(self._trades[word].split("|"))

    def corrected(self, typed: str) -> str | None:
        """The only word that is one keystroke away. Short words are too alike to be guessed at."""
        if len(typed) < (_SHORTEST_LATIN_TYPO if typed.isascii() else _SHORTEST_TYPO):
            return None
        # Imported here, so that a message with no unknown word never pays for it.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        near = process.extract(_jamo(typed), self._in_jamo, scorer=OSA.distance, score_cutoff=1, limit=4)
        words = [word for _, _, word in near]
        meanings = {self.terms(word)[-1].meanings[-1] for word in words}
        return words[0] if len(meanings) == 1 else None

    @cached_property
    def _in_jamo(self) -> dict[str, str]:
        return {word: _jamo(word) for word in sorted({*self._words, *self._synonyms})}


def _fragments(word: str) -> list[str]:
    if word.isascii():
        return []
    return [word[start:end] for start in range(len(word)) for end in range(start + 2, len(word) + 1)]


def _jamo(word: str) -> str:
    return unicodedata.normalize("NFD", word)
