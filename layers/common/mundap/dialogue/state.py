"""What a conversation remembers between turns. It is stored with the topic, so it must stay readable."""

from enum import StrEnum
from typing import Self

from pydantic import ConfigDict, Field

from mundap_shared.records import Json
from mundap_shared.wire.base import Model


class ShortAnswer(StrEnum):
    YES = "yes"
    NO = "no"
    SOME = "some"
    NONE = "none"


class Choice(Model):
    """A quick reply. Picking it sets `values`; one without any is read like a typed message."""

    label: str
    text: str
    values: Json = Field(default_factory=dict)
    picked_by: tuple[ShortAnswer, ...] = ()


class Question(Model):
    slot: str
    text: str
    reason: str
    example: str | None = None
    choices: tuple[Choice, ...] = ()
    if_unknown: str | None = None
    """How to find the answer. A question that has this cannot be skipped."""
    clarifies: bool = False
    """It settles a doubt about a message, so no figure is given while it is open."""


class Form(Model):
    model_config = ConfigDict(extra="allow")

    values: Json = Field(default_factory=dict)
    skipped: tuple[str, ...] = ()
    asked: Question | None = None


class DialogueState(Model):
    """Fields and forms of a later release are kept, so that a rollback loses nothing."""

    model_config = ConfigDict(extra="allow")

    active: str | None = None
    forms: dict[str, Form] = Field(default_factory=dict)

    def form(self, skill: str) -> Form:
        return self.forms.get(skill) or Form()

    def with_form(self, skill: str, form: Form) -> Self:
        return self.model_copy(update={"active": skill, "forms": self.forms | {skill: form}})

    def without_form(self, skill: str) -> Self:
        forms = {name: form for name, form in self.forms.items() if name != skill}
        return self.model_copy(update={"active": None, "forms": forms})

    def stored(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)
