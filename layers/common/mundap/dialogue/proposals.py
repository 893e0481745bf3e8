"""What a model may propose for a message that the rules could not account for, and how a skill checks it."""

from collections.abc import Callable, Iterator
from datetime import date
from enum import StrEnum
from typing import Literal, Protocol, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from mundap.dialogue.skill import Review
from mundap.dialogue.state import Form
from mundap.korean.text import Text
from mundap_shared.frozen import Frozen
from mundap_shared.records import Json
from mundap_shared.wire.topics import Metadata


class Plan(StrEnum):
    WHAT_IF = "what_if"
    ROOM = "room"
    NET = "net"
    DONOR_PAYS = "donor_pays"
    SAVINGS = "savings"


class Fact(BaseModel):
    model_config = ConfigDict(defer_build=True)

    slot: str = Field(description="One of the skill's slots.")
    value: str = Field(max_length=200)
    quote: str = Field(description="The words of the message that say so, copied exactly.")
    sure: bool = Field(description="False if the words could mean something else.")


class Proposal(BaseModel):
    model_config = ConfigDict(defer_build=True)

    skill: Literal["gift_tax", "inheritance_tax", "labor", "none"]
    facts: list[Fact] = Field(max_length=12)
    choice: int | None = Field(description="The number of the open question's option that the message means.")
    asks_about_result: bool = Field(description="The message only asks about the result that was given.")
    plan: Plan | None = Field(None, description="The planning question that the message asks, if any.")


class Statement(Frozen):
    """A proposed fact in words that the rules read, so that it becomes the commands that a user's would."""

    text: str
    sure: bool
    """Code has found the value in the user's words. Anything else is confirmed by a question."""
    holds: Callable[[Review], bool]
    """Whether the form then shows what was meant."""
    slot: str | None = None
    """The collected parameter that it fills. Without one it stands for the whole message."""


class Query(Frozen):
    """A proposed planning question in words that the rules read."""

    text: str
    sure: bool
    holds: Callable[[Json], bool]
    """Whether a compared variant, given as the calculator's inputs, is the one that was meant."""


class Checker(Protocol):
    """A skill's side of the second reading."""

    def unread(self, message: Text, form: Form, metadata: Metadata, today: date) -> list[str]:
        """The words of a message that seem to matter and left no trace in the form."""

    def glossary(self, today: date) -> str:
        """The slots, for the model."""

    def statements(self, facts: list[Fact], message: Text, today: date) -> Iterator[Statement]:
        """Each fact's quote is in the message. One whose value contradicts it is left out."""

    def abridged(self, calculation: Json) -> Json:
        """As much of a calculation as an explanation needs."""

    def law(self, collected: Json, today: date) -> Json:
        """The rules in force, whose figures an explanation may quote."""


@runtime_checkable
class Planner(Protocol):
    """The checker of a skill that compares a result with other cases."""

    def supposes(self, message: Text) -> bool: ...

    def query(self, plan: Plan, facts: list[Fact], message: Text, today: date) -> Query | None:
        """None unless every fact passes: without one, it would be another question."""


def leaves(value: JsonValue) -> Iterator[JsonValue]:
    """The scalars of a JSON value."""
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from leaves(child)
    else:
        yield value
