"""A parsed message together with the conversation that it was said in."""

import re
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from functools import cache

from mundap.dialogue.state import Question
from mundap.korean.clauses import Clause, parse
from mundap.korean.lexicon import Lexicon
from mundap.korean.text import Text
from mundap.korean.tokens import UNKNOWN, Particle, Token
from mundap.tax.gift_chat.case import Case, Changes
from mundap.tax.gift_chat.reading.sums import sums_in

_UNIT_ASKED_FOR = {"gift_date": "일", "is_minor_recipient": "살"}
SUBJECTS = (Particle.SUBJECT, Particle.TOPIC)
_ByKind = dict[str, list[tuple[Clause, Token]]]


@cache
def _lexicon() -> Lexicon:
    return Lexicon("mundap.tax.gift_chat.reading")


class Scene:
    """Never changed once made. Its tokens are indexed by kind, since most of a reader's rules only look and pass."""

    def __init__(self, text: Text, clauses: list[Clause], case: Case, asked: str | None, today: date) -> None:
        self.text = text
        self.clauses = clauses
        self.case = case
        self.asked = asked
        self.today = today
        self.asks = any(clause.is_question for clause in clauses)
        self.sums = [found for clause in clauses for found in sums_in(clause)]
        self._stated: _ByKind = {}
        self._denied: _ByKind = {}
        for clause in clauses:
            for token in clause.tokens:
                (self._denied if token.negated else self._stated).setdefault(token.kind, []).append((clause, token))

    @classmethod
    def of(cls, text: Text, case: Case, asked: str | None, today: date) -> "Scene":
        if asked in _UNIT_ASKED_FOR and (number := re.fullmatch(r"(만?\d{1,2})(이?요|입니다)?\W*", text.chars)):
            text = Text.of(number[1] + _UNIT_ASKED_FOR[asked])
        return cls(text, parse(text, _lexicon(), today), case, asked, today)

    def after(self, changes: Changes) -> "Scene":
        if not changes:
            return self
        changed = copy(self)
        changed.case = self.case.changed(**changes)
        return changed

    def with_only(self, clauses: list[Clause], text: Text | None = None) -> "Scene":
        return Scene(text or self.text, clauses, self.case, self.asked, self.today)

    def find(self, *kinds: str, denied: bool = False) -> list[tuple[Clause, Token]]:
        index = self._denied if denied else self._stated
        if index.keys().isdisjoint(kinds):
            return []
        found = [pair for kind in kinds if kind in index for pair in index[kind]]
        return sorted(found, key=lambda pair: pair[1].start) if len(found) > 1 else found

    def has(self, *kinds: str) -> bool:
        return not self._stated.keys().isdisjoint(kinds)

    def denies(self, *kinds: str) -> bool:
        return not self._denied.keys().isdisjoint(kinds)

    def mentions(self, *kinds: str) -> bool:
        return self.has(*kinds) or self.denies(*kinds)

    def earlier_than(self, clause: Clause) -> list[Clause]:
        """Nearest first."""
        return self.clauses[: self.clauses.index(clause)][::-1]

    def earlier_in_sentence(self, clause: Clause) -> list[Clause]:
        return [other for other in self.earlier_than(clause) if other.sentence == clause.sentence]

    def later_than(self, clause: Clause) -> list[Clause]:
        return self.clauses[self.clauses.index(clause) + 1 :]

    @property
    def corrects(self) -> bool:
        """Whether the message says that it changes something said before."""
        opens_with_oh = self.text.chars.startswith("아") and self.text.is_boundary(1)
        return opens_with_oh or self.has("oops", "instead", "change", "actually")

    @property
    def affirms(self) -> bool:
        return self.text.chars.startswith(("네", "넵", "응", "있")) or (
            self.text.chars[:1] == "예" and self.text.is_boundary(1)
        )


@dataclass
class Findings:
    """What a message yields: values, questions about the values that it left in doubt, and remarks."""

    changes: Changes = field(default_factory=dict)
    doubts: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.changes or self.doubts or self.notes)

    def __add__(self, other: "Findings") -> "Findings":
        return Findings(self.changes | other.changes, self.doubts + other.doubts, self.notes + other.notes)

    def without(self, *slots: str) -> "Findings":
        changes = {slot: value for slot, value in self.changes.items() if slot not in slots}
        return Findings(changes, [doubt for doubt in self.doubts if doubt.slot not in slots], self.notes)


def is_bare(clause: Clause) -> bool:
    """A clause that only states values: "3억이요", "날짜는 어제예요", "2억으로 바꿔줘"."""
    verb = clause.verb
    if (verb and (verb.negated or verb.kind != "change")) or clause.tokens[-1].is_wondered:
        return False
    return not clause.find(UNKNOWN, "filing", "other_day", "other_tax", "birthday")
