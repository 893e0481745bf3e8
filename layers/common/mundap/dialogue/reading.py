"""From a message to commands: which skill it is for, and what it asks of that skill's form."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from mundap.dialogue import repair
from mundap.dialogue.commands import (
    Cancel,
    Clarify,
    Clear,
    Command,
    Inform,
    Set,
    StartOver,
    Switch,
    assignments,
)
from mundap.dialogue.skill import Claim, Reading, Skill
from mundap.dialogue.state import DialogueState, Form
from mundap.korean.text import Text


def read_message(
    skills: Mapping[str, Skill], state: DialogueState, message: Text, today: date, forced: str | None
) -> Reading:
    """A skill that is not active gets the message only by a stronger claim, and then a Switch comes first."""
    active = forced or state.active
    asked = state.form(active).asked if active else None
    switch: list[Command] = [Switch(forced)] if forced else []

    if asked and (choice := repair.picked_choice(message, asked)):
        if choice.values:
            return Reading(Claim.IF_ACTIVE, switch + assignments(choice.values))
        message = Text.of(choice.text)

    moves = repair.read_moves(message)
    if Cancel() in moves:
        return Reading(Claim.IF_ACTIVE, [*switch, Cancel()])

    readings = {
        name: skills[name].read(message, Form() if StartOver() in moves else state.form(name), today)
        for name in ([forced] if forced else skills)
    }
    eligible = [name for name, reading in readings.items() if name == active or reading.claim >= Claim.ASIDE]
    winner = max(eligible, key=lambda name: (readings[name].claim, name == active), default=None)
    reading = readings[winner] if winner else Reading()
    if winner and reading.claim is Claim.OPENS:
        switch = [Switch(winner)]

    commands = reading.commands
    if asked and _only_informs(commands) and (choice := repair.leading_choice(message, asked)):
        return Reading(Claim.IF_ACTIVE, switch + assignments(choice.values) + commands)
    if not (moves or reading.claim) and (pleasantry := repair.small_talk(message)):
        return Reading(Claim.ASIDE, [*switch, pleasantry], "out_of_scope")
    return replace(reading, commands=switch + moves + commands)


def _only_informs(commands: list[Command]) -> bool:
    """Before a new value, 네 and 아니요 may be about that value and not about the open question."""
    kinds = {type(command) for command in commands}
    return Inform in kinds and not kinds & {Set, Clear, Clarify}
