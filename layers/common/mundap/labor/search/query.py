"""A message, sorted into section numbers, measures, the book's words, trades and what is left."""

import re
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from mundap.labor.figures import written
from mundap.labor.search.measures import GAP, Measure, take_measures
from mundap.labor.search.spelling import any_of, spelled
from mundap.labor.search.vocabulary import Role, Term, Vocabulary
from mundap.labor.tables import table
from mundap_shared.frozen import Frozen

_DATE = re.compile(r"(?<!\d)20\d\d[-./]\d\d?[-./]\d\d?")
_SECTION = re.compile(r"(?<![\d.-])1?\d-1?\d(?:-\d\d?(?![\d/.])|(?= |$))(?:절|항)?")
_TYPED_WORD = re.compile(rf"{GAP}?[a-z가-힣一-鿿ⅰ-ⅵ①-⑨]+|{GAP}")
_COSTS = {Role.WORD: 10, Role.TRADE: 10, Role.TALK: 10, Role.FRAGMENT: 13}
_UNKNOWN_LETTER_COST = 20
_SPACE_COST = 4
_LONGEST_TYPO = 10
_TYPOS_TRIED = 8


class Query(Frozen):
    terms: tuple[Term, ...]
    measures: tuple[Measure, ...]
    sections: tuple[str, ...]
    trades: tuple[tuple[str, ...], ...]
    """For each mention, the trades that it could mean."""
    leftovers: tuple[str, ...]
    """Words that are neither the book's nor ordinary talk."""
    corrections: tuple[tuple[str, str], ...]
    verbs: tuple[str, ...]
    """Unlisted words that were passed over for their endings."""

    @property
    def pipe_spec(self) -> str | None:
        """The size and schedule as the book would print them, whether or not it has the row."""
        spec = [measure for measure in self.measures if not measure.unit]
        size = next(filter(None, (measure.as_a("pipe") for measure in spec)), None)
        schedule = next(filter(None, (measure.as_a("schedule") for measure in spec)), None)
        parts = (written(size) if size else "", f"SCH {written(schedule)}" if schedule else "")
        return " ".join(parts).strip() or None


_Step = tuple[int, int, Role | None]
"""A piece that could come next: its cost, its end and its role."""


class Piece(NamedTuple):
    start: int
    end: int
    role: Role | None


def read(text: str, vocabulary: Vocabulary) -> Query:
    rest = _DATE.sub(f" {GAP}", spelled(text))
    sections = [section.rstrip("절항") for section in _SECTION.findall(rest)]
    measures, rest = take_measures(_SECTION.sub(f" {GAP}", rest))
    words = _TYPED_WORD.findall(rest.replace("및", " "))
    cutting = _Cutting(words, vocabulary)
    typos = {word: fix for word in cutting.unknown_words()[:_TYPOS_TRIED] if (fix := _typo(word, vocabulary))}
    if typos:
        cutting = _Cutting([w.replace(*typos[w]) if w in typos else w for w in words], vocabulary)
    return Query(
        terms=tuple(t for word in cutting.said(Role.WORD, Role.FRAGMENT) for t in vocabulary.terms(word)),
        measures=tuple(measures),
        sections=tuple(sections),
        trades=tuple(map(vocabulary.trades, cutting.said(Role.TRADE))),
        leftovers=tuple(word.lstrip(GAP) for word in cutting.unknown_words()),
        corrections=tuple(typos.values()),
        verbs=tuple(cutting.said(Role.VERB)),
    )


class _Cutting:
    """The cheapest way to cut the letters into known words. Typed spaces are only a hint."""

    def __init__(self, words: list[str], vocabulary: Vocabulary) -> None:
        self._letters = "".join(words)
        self._breaks = [0, *accumulate(map(len, words))]
        self._is_break = frozenset(self._breaks)
        self._word_at = [word for word in words for _ in word]
        self._vocabulary = vocabulary
        self._pieces = self._cut()

    def said(self, *roles: Role) -> list[str]:
        return [self._letters[start:end] for start, end, role in self._pieces if role in roles]

    def unknown_words(self) -> list[str]:
        words = (self._word_at[piece.start] for piece in self._pieces if piece.role is None)
        return [word for word in dict.fromkeys(words) if word != GAP]

    def _cut(self) -> list[Piece]:
        size = len(self._letters)
        # From each letter on: the least that the rest costs, and the first step of that cut.
        costs, steps = [0] * (size + 1), dict[int, _Step]()
        word_end = size
        for start in reversed(range(size)):
            word_end = start + 1 if start + 1 in self._is_break else word_end
            for cost, end, role in self._steps(start, word_end):
                if start not in steps or cost + costs[end] < costs[start]:
                    costs[start], steps[start] = cost + costs[end], (cost, end, role)
        pieces, start = [], 0
        while start < size:
            _, end, role = steps[start]
            pieces.append(Piece(start, end, role))
            start = end
        return pieces

    def _steps(self, start: int, word_end: int) -> list[_Step]:
        letters, roles = self._letters, self._vocabulary.roles
        if letters[start] == GAP:
            return [(0, start + 1, Role.TALK)]
        steps: list[_Step] = [(_UNKNOWN_LETTER_COST, start + 1, None)]
        particles, verb = _grammar()
        if word_end - start <= _LONGEST_TYPO:
            if start not in self._is_break and particles.fullmatch(letters, start, word_end):
                steps.append((_COSTS[Role.TALK] - 1, word_end, Role.TALK))
            elif verb.fullmatch(letters, start, word_end):
                # Dearer than any known word in it, and cheaper than unknown letters.
                steps.append((_COSTS[Role.TALK] + 9 * (word_end - start), word_end, Role.VERB))
        spaces = 0
        for end in range(start + 1, min(len(letters), start + self._vocabulary.longest) + 1):
            role = roles.get(letters[start:end])
            if role and self._may_stand(start, end, role, spaces):
                steps.append((_COSTS[role] + _SPACE_COST * spaces, end, role))
            spaces += end in self._is_break
        return steps

    def _may_stand(self, start: int, end: int, role: Role, spaces: int) -> bool:
        if spaces:
            return start in self._is_break and (role is not Role.FRAGMENT or end in self._is_break)
        # Any word can be spelled with words of one syllable, so as talk they must begin or end one.
        return end - start > 1 or role is not Role.TALK or bool({start, end} & self._is_break)


def _typo(word: str, vocabulary: Vocabulary) -> tuple[str, str] | None:
    """The longest stretch whose correction leaves nothing of the word unknown."""
    if len(word) > 3 * _LONGEST_TYPO:
        return None
    for length in range(min(len(word), _LONGEST_TYPO), 2, -1):
        for start in range(len(word) - length + 1):
            typed = word[start : start + length]
            fix = None if typed in vocabulary.roles or GAP in typed else vocabulary.corrected(typed)
            if fix and not _Cutting([word.replace(typed, fix)], vocabulary).unknown_words():
                return typed, fix
    return None


@cache
def _grammar() -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = table("words")
    particles = re.compile(f"(?:{any_of(words['particles'].split())}){{1,2}}")
    return particles, re.compile(f"[가-힣]{{0,3}}(?:{any_of(words['endings'].split())})")
