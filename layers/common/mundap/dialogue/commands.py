"""What a message can ask for. Readers propose these; only the engine changes a form."""

from dataclasses import dataclass

from pydantic import JsonValue

from mundap.dialogue.state import Question
from mundap_shared.records import Json
from mundap_shared.wire.citation import Citation


@dataclass(frozen=True)
class Set:
    """Fill a slot, or correct it when it already has a value."""

    slot: str
    value: JsonValue


@dataclass(frozen=True)
class Clear:
    slot: str


@dataclass(frozen=True)
class Clarify:
    """Ask this before anything else."""

    question: Question


@dataclass(frozen=True)
class Inform:
    """Say something beside the form, which stays as it is."""

    text: str
    citations: tuple[Citation, ...] = ()


@dataclass(frozen=True)
class Switch:
    skill: str


@dataclass(frozen=True)
class AskWhy: ...


@dataclass(frozen=True)
class Skip: ...


@dataclass(frozen=True)
class Cancel: ...


@dataclass(frozen=True)
class StartOver: ...


@dataclass(frozen=True)
class Recap:
    """Show the result again."""


@dataclass(frozen=True)
class WriteDocument: ...


Command = Set | Clear | Clarify | Inform | Switch | AskWhy | Skip | Cancel | StartOver | Recap | WriteDocument


def assignments(values: Json) -> list[Command]:
    return [Clear(slot) if value is None else Set(slot, value) for slot, value in values.items()]
