"""Word tables: TOML files of nouns, verbs and adverbs, each filed under a kind.

Words are separated by spaces and written without any of their own. `{a,b}` stands for each of its
parts in turn, and `<name>` for each word of that name under `[forms]`. A verb is listed by its stems.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from enum import Enum
from importlib.resources import files
from typing import Any, TypeVar

from mundap_shared.frozen import Frozen

T = TypeVar("T")

_CHOICE = re.compile(r"\{(.*?)\}|<(.*?)>")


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
            table: dict[str, Any] = tomllib.loads(files(package).joinpath("words.toml").read_text("utf-8"))
            forms |= table.get("forms", {})
            for word_class in WordClass:
                for kind, words in table.get(word_class.value, {}).items():
                    self._entries |= dict.fromkeys(_spell_out(words, forms), Entry(kind, word_class))
            for paths, words in table.get("people", {}).items():
                entry = Entry("person", WordClass.NOUN, () if paths == "?" else tuple(paths.split("|")))
                self._entries |= dict.fromkeys(_spell_out(words, forms), entry)
        self._prefixes = {word[:length] for word in self._entries for length in range(1, len(word) + 1)}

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
        if choice := _CHOICE.search(word):
            parts = forms[choice[2]].split() if choice[2] else choice[1].split(",")
            spellings = (word[: choice.start()] + part + word[choice.end() :] for part in parts)
            yield from _spell_out(" ".join(spellings), forms)
        else:
            yield word
