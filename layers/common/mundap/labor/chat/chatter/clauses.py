"""A message cut into clauses at its predicates, and each word sorted by what it could be to the estimate."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum, auto

from mundap.korean.numerals import native_at, whole_number
from mundap.labor.chat import items, targets
from mundap.labor.chat.chatter.patterns import has, has_any, pattern
from mundap.labor.chat.conditions import Condition, take_conditions
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Amount, Estimate, Line
from mundap.labor.chat.spoken import in_digits
from mundap.labor.tables import listed
from mundap.labor.units import is_counted, units_by_spelling
from mundap_shared.frozen import Frozen, replace

_SIGNS = ".,!?~;:^()'\"…"
_VERBS = ("after.more", "after.less", "after.step", "after.entered", "clauses.changes", "clauses.imperative")


class Kind(Enum):
    AMOUNT = auto()
    """In a unit of work, or bare."""
    FIGURE = auto()
    """Any other number: heads, days, won."""
    BOOK = auto()
    """A word or a size of the book."""
    CONDITION = auto()
    PLACE = auto()
    NOUN = auto()
    TALK = auto()


class Word(Frozen):
    typed: str
    stem: str
    suffix: str
    kind: Kind
    amount: Amount | None = None
    lines: frozenset[int] = frozenset()
    """Those that it is true of."""


class Clause(Frozen):
    words: tuple[Word, ...]
    text: str
    conditions: tuple[Condition, ...]

    def has(self, *rows: str) -> bool:
        """Any of these rows of [clauses]."""
        return any(has(f"clauses.{row}", self.text) for row in rows)

    def of_kind(self, *kinds: Kind) -> list[Word]:
        return of_kind(self.words, *kinds)

    @property
    def only_asks(self) -> bool:
        return self.has("question") and not self.has("request")

    @property
    def is_an_order(self) -> bool:
        return self.has("imperative") and not (self.only_asks or self.has("negated"))


def written(words: Sequence[Word | Clause]) -> str:
    return " ".join(each.text if isinstance(each, Clause) else each.typed for each in words)


def stems(words: Sequence[Word]) -> str:
    return " ".join(word.stem for word in words)


def of_kind(words: Sequence[Word], *kinds: Kind) -> list[Word]:
    return [word for word in words if word.kind in kinds]


def objects_in(words: Sequence[Word]) -> list[Word]:
    """The nouns that a verb could act on. The estimate and its quantity are understood."""
    nouns = of_kind(words, Kind.BOOK, Kind.NOUN, Kind.PLACE)
    return [word for word in nouns if has("words.object", word.suffix) and not has("words.understood", word.stem)]


def lines_of(words: Sequence[Word], estimate: Estimate) -> list[Line]:
    """Those that all the book's words are true of, and of several, those that go by the very words."""
    named = of_kind(words, Kind.BOOK)
    lines = [line for line in estimate.lines if named and all(line.number in word.lines for word in named)]
    return [line for line in lines if all(word.stem in line.said[0].lower() for word in named)] or lines


def changes_a_row(text: str, line: Line, desk: Desk) -> bool:
    return items.chooses_another(desk.search(*line.said, text), line) and targets.is_about(line, text, desk)


def clauses_in(text: str, estimate: Estimate, desk: Desk) -> Iterator[Clause]:
    text = pattern("clauses.in_words").sub(lambda word: f"{whole_number(word[0]) or word[0]}", text)
    text = pattern("clauses.in_native_words").sub(lambda word: f"{(native_at(word[0], 0) or word)[0]}", text)
    text = in_digits(pattern("clauses.run_on").sub(" ", text))
    spans = [(c, c.start, c.start + len(c.words.rstrip())) for c in take_conditions(text, desk.book)[0]]
    found = list(pattern("words.word").finditer(text))
    words: list[Word] = []
    own: list[Condition] = []
    for match, following in zip(found, [*(match[0] for match in found[1:]), ""], strict=False):
        here = [(c, end) for c, start, end in spans if start < match.end() and match.start() < end]
        word = _word(match[0], estimate, desk)
        words += [] if match[0] == "\n" else [replace(word, kind=Kind.CONDITION) if here else word]
        own += [condition for condition, _ in here if condition not in own]
        goes_on = any(match.end() < end for _, end in here)
        if words and (not following or (_closes(word, following) and not goes_on)):
            yield Clause(tuple(_without_counts(words, estimate, desk)), written(words), tuple(own))
            words, own = [], []


def _without_counts(words: list[Word], estimate: Estimate, desk: Desk) -> list[Word]:
    """ "방 3개" is no quantity, unless a work is named or one of the estimate's is counted."""
    norms = (desk.norm(line) for line in estimate.lines)
    if of_kind(words, Kind.BOOK) or any(norm and is_counted(norm.unit) for norm in norms):
        return words
    return [replace(w, kind=Kind.FIGURE) if w.amount and is_counted(w.amount.unit or "m") else w for w in words]


def _closes(word: Word, following: str) -> bool:
    typed = word.typed
    if typed[-1] in ".,!?~;\n":
        return True
    if has("words.begs", following):
        return False
    is_listed = word.kind in (Kind.BOOK, Kind.PLACE) and word.suffix in ("하고", "")
    is_open = has("words.stays_open", typed) or (typed[-1] in "고서" and has("words.auxiliary", following))
    return has("words.closes", typed) and not (is_open or is_listed)


def _word(typed: str, estimate: Estimate, desk: Desk) -> Word:
    bare = typed.strip(_SIGNS)
    if numbered := pattern("words.line_number").match(bare):
        suffix = bare[numbered.end("name") :]
        return Word(typed, numbered["name"], suffix, Kind.BOOK, lines=frozenset({int(numbered["number"])}))
    bare = pattern("words.so_big").sub("a", bare) if any(map(_is_a_pipe, estimate.lines)) else bare
    is_a_size = has("words.spec", bare)
    if (number := pattern("words.number").match(bare)) and not is_a_size:
        return _number(typed, Decimal(number["value"].replace(",", "")), bare[number.end() :])
    cuts = [at for at in range(1, len(bare) + 1) if pattern("words.suffix").match(bare, at)]
    cuts = [at for at in cuts if at > 1 or len(bare) == 1 or has("words.particle", bare[1:]) or bare[0] in "거것건걸"]
    # The longest stem goes first, since 복도 and 레미콘 타설도 end alike.
    for stem, suffix in ((bare[:at], bare[at:]) for at in (cuts[:1] if is_a_size else reversed(cuts))):
        if kind := Kind.BOOK if is_a_size else _listed_kind(stem, estimate, desk):
            lines = (line.number for line in estimate.lines if kind is Kind.BOOK and _is_true_of(line, stem, desk))
            return Word(typed, stem, suffix, kind, lines=frozenset(lines))
    at = cuts[0] if cuts else 0
    is_a_verb = has("words.conjugated", bare) or (has("words.closes", bare) and not has("words.copula", bare))
    is_talk = is_a_verb or not any(map(str.isalpha, bare)) or has_any(_VERBS, bare)
    return Word(typed, bare[:at], bare[at:], Kind.TALK if is_talk else Kind.NOUN)


def _listed_kind(stem: str, estimate: Estimate, desk: Desk) -> Kind | None:
    if has("words.adverb", stem):
        return Kind.TALK
    match = desk.search(stem)
    query = match.query
    is_of_the_book = query.terms and not (query.leftovers or query.verbs or has("words.everyday", stem))
    # The search finds a work through its particle, which is no part of the stem.
    shorter = pattern("words.suffix").sub("", stem, count=1)
    names_work = match.names_work and (shorter == stem or not desk.search(shorter).names_work)
    is_whole = names_work or (sum(len(term.text) for term in query.terms) >= len(stem) and not query.corrections)
    if has("words.place", stem):
        chooses = query.terms and any(stem in desk.search(*line.said, stem).variant_words for line in estimate.lines)
        return Kind.BOOK if chooses or (is_of_the_book and match.names_work) else Kind.PLACE
    return Kind.BOOK if is_of_the_book and is_whole else None


def _number(typed: str, value: Decimal, rest: str) -> Word:
    units = units_by_spelling()
    spelling = max((each for each in units if rest.startswith(each)), key=len, default="")
    suffix = rest[len(spelling) :]
    is_other = not spelling and has("words.counter", suffix)
    if not is_other and (pattern("words.suffix").match(suffix) or len(spelling) > 1):
        amount = Amount(quantity=value, unit=units[spelling].name if spelling else None)
        return Word(typed, typed.strip(_SIGNS).removesuffix(suffix), suffix, Kind.AMOUNT, amount)
    name = rest[:1] + pattern("words.suffix").sub("", rest[1:], count=1)
    return Word(typed, typed, rest[len(name) :], Kind.PLACE if has("words.place", name) else Kind.FIGURE)


def _is_a_pipe(line: Line) -> bool:
    return " SCH " in line.said[0]


def _is_true_of(line: Line, stem: str, desk: Desk) -> bool:
    if has("words.piping", stem) and _is_a_pipe(line):
        return True
    if not targets.describes(line, stem, desk):
        return False
    joint = desk.search(*line.said, stem)
    return bool(joint.work_words or items.chooses(joint) or stem in listed("words", "installing"))
