"""A parsed message together with the conversation that it was said in."""

from dataclasses import dataclass
from datetime import date
from functools import cache

from mundap.korean.clauses import Clause, parse
from mundap.korean.lexicon import Lexicon
from mundap.korean.text import Text
from mundap.korean.tokens import UNKNOWN, Particle, Token
from mundap.tax.gift_chat.case import Case

ASSETS = ("property", "shares", "goods")
SUBJECTS = (Particle.SUBJECT, Particle.TOPIC)


@cache
def _lexicon() -> Lexicon:
    return Lexicon("mundap.tax.gift_chat.reading")


@dataclass(frozen=True)
class Scene:
    text: Text
    clauses: list[Clause]
    case: Case
    asked: str | None
    today: date

    @classmethod
    def of(cls, text: Text, case: Case, asked: str | None, today: date) -> "Scene":
        return cls(text, parse(text, _lexicon(), today), case, asked, today)

    def find(self, *kinds: str) -> list[tuple[Clause, Token]]:
        return [(clause, token) for clause in self.clauses for token in clause.find(*kinds)]

    def has(self, *kinds: str) -> bool:
        return any(clause.find(*kinds) for clause in self.clauses)

    def denies(self, *kinds: str) -> bool:
        return any(clause.denies(*kinds) for clause in self.clauses)

    def earlier_than(self, clause: Clause) -> list[Clause]:
        """Nearest first."""
        return self.clauses[: self.clauses.index(clause)][::-1]

    def later_than(self, clause: Clause) -> list[Clause]:
        return self.clauses[self.clauses.index(clause) + 1 :]

    @property
    def corrects(self) -> bool:
        """Whether the message says that it changes something said before."""
        opens_with_oh = self.text.chars.startswith("아") and self.text.is_boundary(1)
        return opens_with_oh or self.has("oops", "instead", "change", "actually")

    @property
    def asks(self) -> bool:
        return any(clause.is_question for clause in self.clauses)


def is_bare(clause: Clause) -> bool:
    """A clause that only names values: "3억이요", "날짜는 어제예요", "2억으로 바꿔줘"."""
    verb = clause.verb
    if verb and (verb.negated or verb.kind not in ("change", "exchange")):
        return False
    return not clause.find(UNKNOWN, "filing", "other_day", "other_tax", "birthday")
