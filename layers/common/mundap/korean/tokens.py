"""A typed span of a message."""

from dataclasses import dataclass
from enum import Enum, auto

from mundap.korean.amounts import Amount
from mundap.korean.counts import Count
from mundap.korean.kinship import Person
from mundap.korean.text import final_consonant
from mundap.korean.when import When

AMOUNT = "amount"
DATE = "date"
PERSON = "person"
COUNT = "count"
STOP = "stop"
UNKNOWN = "unknown"


class Particle(Enum):
    """The role that its particle gives a noun."""

    NONE = auto()
    SUBJECT = auto()
    TOPIC = auto()
    OBJECT = auto()
    TO = auto()
    """에게, 한테 and 께, which mean "from" beside a verb of receiving."""
    INTO = auto()
    """A person followed by 통장으로 or 앞으로: the receiver, whatever the verb."""
    FROM = auto()
    OF = auto()
    AND = auto()
    OR = auto()
    AT = auto()
    BY = auto()
    BOUND = auto()
    """까지, 부터, 보다, 밖에: a limit, and not the value itself."""


class Ending(Enum):
    """How a predicate joins what follows."""

    CLOSES = auto()
    MODIFIES = auto()
    """받은 돈"""
    PURPOSE = auto()
    """집 사라고, 고생했다고: the reason for the next predicate."""


@dataclass(frozen=True, eq=False)
class Token:
    kind: str
    """One of the constants above, or a kind from a word table."""
    text: str
    start: int
    tail: str = ""
    """The particles or endings."""
    particle: Particle = Particle.NONE
    ending: Ending | None = None
    """Set on predicates: verbs, and nouns with a copula."""
    is_verb: bool = False
    negated: bool = False
    in_brackets: bool = False
    amount: Amount | None = None
    when: When | None = None
    person: Person | None = None
    count: Count | None = None

    @property
    def written(self) -> str:
        return self.text + self.tail

    @property
    def end(self) -> int:
        return self.start + len(self.text + self.tail)

    @property
    def value(self) -> object:
        return self.amount or self.when or self.person or self.count

    @property
    def is_past(self) -> bool:
        return any(final_consonant(syllable) == "ㅆ" and syllable not in "겠있" for syllable in self.written)

    @property
    def is_honorific(self) -> bool:
        ending = self.written[1:].replace("신고", "") if self.is_verb else self.tail
        return any(syllable in "시셨신실심십셔" for syllable in ending) or "으세" in ending or "주세" in self.written

    @property
    def is_wondered(self) -> bool:
        """거주자인지, 갚을지: put as an open question, and not stated."""
        stem, found, _ = self.written.rpartition("지")
        return bool((self.ending or self.is_verb) and found and stem) and final_consonant(stem[-1]) in ("ㄴ", "ㄹ")
