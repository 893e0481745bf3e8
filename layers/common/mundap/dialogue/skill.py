"""What a skill gives the engine. A skill reads and renders; it keeps no state."""

from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from typing import Protocol

from mundap.dialogue.commands import Command
from mundap.dialogue.state import Form, Question
from mundap.korean.text import Text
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


@dataclass(frozen=True)
class Reading:
    claim: Claim = Claim.NONE
    commands: list[Command] = field(default_factory=list)
    intent: str | None = None
    """When it is not the skill's own name."""


@dataclass(frozen=True)
class Review:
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


@dataclass(frozen=True)
class Document:
    title: str
    filename: str
    markdown: str


class Skill(Protocol):
    name: str
    subject: str
    """In Korean: 증여세 계산"""
    example: str
    """An opening message to suggest."""

    def read(self, message: Text, form: Form, today: date) -> Reading: ...

    def objection(self, values: Json, today: date) -> str | None:
        """Why these values cannot stand together, in Korean."""

    def review(self, form: Form, today: date) -> Review: ...

    def document(self, form: Form, today: date) -> Document | None:
        """None until the form has a result."""
