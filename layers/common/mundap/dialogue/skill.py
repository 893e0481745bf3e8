"""What a skill gives the engine. A skill reads and renders; it keeps no state."""

from datetime import date
from enum import IntEnum
from typing import Protocol, runtime_checkable

from mundap.dialogue.commands import Command
from mundap.dialogue.state import Form, Question
from mundap.korean.text import Text
from mundap_shared.frozen import Frozen, field
from mundap_shared.records import Json
from mundap_shared.wire.citation import Citation


class Claim(IntEnum):
    """How surely a message is meant for a skill."""

    NONE = 0
    IF_ACTIVE = 1
    """A bare value, or a word that only makes sense in the skill's own conversation."""
    ASIDE = 2
    """A question that the skill answers without opening its form."""
    OPENS = 3
    OWNS = 4
    """It is in the words of one trade, whatever another skill makes of its numbers."""


class Reading(Frozen):
    claim: Claim = Claim.NONE
    commands: list[Command] = field(default_factory=list)
    intent: str | None = None
    """When it is not the skill's own name."""
    metadata: Json = field(default_factory=dict)
    """Keys of the skill's own, about this message."""


class Review(Frozen):
    """Where a form stands."""

    understood: dict[str, str]
    """Label and value of what the user said, to repeat back."""
    question: Question | None
    collected: Json
    missing: list[str]
    text: str = ""
    """The result, or what must be explained before there can be one."""
    headline: dict[str, str] = field(default_factory=dict)
    """The figures whose old and new values a correction shows."""
    calculation: Json | None = None
    assumptions: list[str] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    tracked: dict[str, str] | None = None
    """The facts whose old and new values a correction shows, when there are more than are repeated back."""
    metadata: Json = field(default_factory=dict)
    """Keys of the skill's own, about the form."""

    @property
    def facts(self) -> dict[str, str]:
        return self.understood if self.tracked is None else self.tracked


class Document(Frozen):
    title: str
    filename: str
    markdown: str
    data: Json | None = None
    """What the text was written from, to be kept with it."""


class Skill(Protocol):
    name: str
    subject: str
    """In Korean: 증여세 계산"""
    example: str
    """An opening message to suggest."""
    document_name: str
    """What users call its document: 계산서"""

    def read(self, message: Text, form: Form, today: date) -> Reading: ...

    def objection(self, values: Json, today: date) -> str | None:
        """Why these values cannot stand together, in Korean."""

    def review(self, form: Form, today: date) -> Review: ...

    def document(self, form: Form, today: date) -> Document | None:
        """None until the form has a result."""


@runtime_checkable
class Resumable(Protocol):
    """A skill whose form a client can fill in from what it remembers."""

    def resumed(self, context: Json, form: Form, today: date) -> Form | None:
        """None when the context says nothing to this skill."""
