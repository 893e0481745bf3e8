"""Word tables: TOML files of nouns, verbs and adverbs, each filed under a kind.

Words are separated by spaces and written without any of their own. `{a,b}` stands for each of its
parts in turn, and `<name>` for each word of that name under `[forms]`. A verb is listed by its stems.
"""

import re
from collections.abc import Iterator, Mapping
from enum import Enum
from itertools import accumulate, chain, product
from typing import TypeVar

from mundap_shared.frozen import Frozen
from mundap_shared.packaged import toml_table

T = TypeVar("T")

_CHOICE = re.compile(r"(\{.*?\}|<.*?>)")


class WordClass(Enum):
    NOUN = "nouns"
    VERB = "verbs"
    ADVERB = "adverbs"


class Entry(Frozen):
    kind: str
    word_class: WordClass
    paths: tuple[str, ...] = ()


class Lexicon:
    def __init__(self, *packages: str) -> None:
        """The common words, then the words.toml of each package. A later entry replaces an earlier one."""
        self._entries: dict[str, Entry] = {}
        forms: dict[str, str] = {}
        for package in ("mundap.korean", *packages):
            table = toml_table(package, "words")
            forms |= table.get("forms", {})
            for word_class in WordClass:
                for kind, words in table.get(word_class.value, {}).items():
                    self._entries |= dict.fromkeys(_spell_out(words, forms), Entry(kind, word_class))
            for paths, words in table.get("people", {}).items():
                entry = Entry("person", WordClass.NOUN, () if paths == "?" else tuple(paths.split("|")))
                self._entries |= dict.fromkeys(_spell_out(words, forms), entry)
        self._prefixes = set(chain.from_iterable(map(accumulate, self._entries)))

    def words_at(self, chars: str, start: int) -> list[tuple[Entry, int]]:
        """The entries that begin here, with their ends, the longest first."""
        found = []
        end = start + 1
        while end <= len(chars) and chars[start:end] in self._prefixes:
            if entry := self._entries.get(chars[start:end]):
                found.append((entry, end))
            end += 1
        return found[::-1]


def by_word(table: Mapping[T, str]) -> dict[str, T]:
    """Turn a small table of values and the words for each into a lookup by word."""
    return {word: value for value, words in table.items() for word in words.split()}


def _spell_out(words: str, forms: Mapping[str, str]) -> Iterator[str]:
    for word in words.split():
        if "{" in word or "<" in word:
            yield from map("".join, product(*(_spellings(piece, forms) for piece in _CHOICE.split(word))))
        else:
            yield word


def _spellings(piece: str, forms: Mapping[str, str]) -> list[str]:
    if piece.startswith("<"):
        return list(_spell_out(forms[piece[1:-1]], forms))
    if piece.startswith("{"):
        return [word for part in piece[1:-1].split(",") for word in (_spell_out(part, forms) if part else [""])]
    return [piece]
