"""What a message can ask for. Readers propose these; only the engine changes a form."""

from pydantic import JsonValue

from mundap.dialogue.state import Question
from mundap_shared.frozen import Frozen
from mundap_shared.records import Json
from mundap_shared.wire.citation import Citation


class Set(Frozen):
    """Fill a slot, or correct it when it already has a value."""

    slot: str
    value: JsonValue


class Clear(Frozen):
    slot: str


class Clarify(Frozen):
    """Ask this before anything else."""

    question: Question


class Inform(Frozen):
    """Say something beside the form, which stays as it is."""

    text: str
    citations: tuple[Citation, ...] = ()


class Switch(Frozen):
    skill: str


class AskWhy(Frozen): ...


class Skip(Frozen): ...


class Cancel(Frozen): ...


class StartOver(Frozen): ...


class Recap(Frozen):
    """Show the result again."""


class WriteDocument(Frozen): ...


Command = Set | Clear | Clarify | Inform | Switch | AskWhy | Skip | Cancel | StartOver | Recap | WriteDocument


def assignments(values: Json) -> list[Command]:
    return [Clear(slot) if value is None else Set(slot, value) for slot, value in values.items()]
