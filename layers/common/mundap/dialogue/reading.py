"""From a message to commands: which skill it is for, and what it asks of that skill's form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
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
    WriteDocument,
    assignments,
)
from mundap.dialogue.skill import Claim, Reading, Skill
from mundap.dialogue.state import DialogueState, Form
from mundap.korean.text import Text


def read_message(
    skills: Mapping[str, Skill], state: DialogueState, message: Text, today: date, forced: str | None
) -> Reading:
    """When the message goes to another form than the active one, a Switch comes first."""
    active = forced or _named_by_document(skills, state, message) or state.active
    asked = state.form(active).asked if active else None
    switch: list[Command] = [Switch(active)] if active and active != state.active else []

    if asked and (choice := repair.picked_choice(message, asked)):
        if choice.values:
            return Reading(Claim.IF_ACTIVE, switch + assignments(choice.values))
        message = Text.of(choice.text)

    moves = repair.read_moves(message)
    if Cancel() in moves:
        intent = skills[active].read(message, Form(), today).intent if active else None
        return Reading(Claim.IF_ACTIVE, [*switch, Cancel()], intent)

    rivals = _Rivals({forced: skills[forced]} if forced else skills, message, today)
    forms = {} if StartOver() in moves else state.forms
    winner, reading = rivals.strongest(active, forms)
    if not (moves or reading.claim or repair.is_short_answer(message)) and (waiting := rivals.waiting(active, forms)):
        winner, reading = waiting
    if winner and winner != active and reading.claim not in (Claim.NONE, Claim.ASIDE):
        switch = [Switch(winner)]

    commands = reading.commands
    if asked and _only_informs(commands) and (choice := repair.leading_choice(message, asked)) and choice.values:
        return Reading(Claim.IF_ACTIVE, switch + assignments(choice.values) + commands)
    if not (moves or reading.claim) and (pleasantry := repair.small_talk(message)):
        return Reading(Claim.ASIDE, [*switch, pleasantry], "out_of_scope")
    return replace(reading, commands=switch + moves + commands)


@dataclass(frozen=True)
class _Rivals:
    """The skills that could take one message."""

    skills: Mapping[str, Skill]
    message: Text
    today: date

    def strongest(self, active: str | None, forms: Mapping[str, Form]) -> tuple[str | None, Reading]:
        """A skill that is not active must claim the message by its words alone, without the help of its form."""
        readings = dict.fromkeys(self.skills, Reading()) | dict(self._until_owned(active, forms))
        eligible = [name for name, reading in readings.items() if name == active or reading.claim >= Claim.ASIDE]
        winner = max(eligible, key=lambda name: (readings[name].claim, name == active), default=None)
        if winner is None:
            return None, Reading()
        return winner, self._read(winner, forms) if winner != active and winner in forms else readings[winner]

    def waiting(self, active: str | None, forms: Mapping[str, Form]) -> tuple[str, Reading] | None:
        """What the active form has no use for goes to one that was left open, or to a skill that offers a Switch."""
        for name in self.skills:
            reading = self._read(name, forms) if name != active else Reading()
            takes_a_value = name in forms and reading.claim and not _leaves_the_form(reading.commands)
            if takes_a_value or Switch(name) in reading.commands:
                return name, reading
        return None

    def _until_owned(self, active: str | None, forms: Mapping[str, Form]) -> Iterator[tuple[str, Reading]]:
        """Nothing beats owning a message. The first skill has the costliest reader, so it waits unless active."""
        first, *others = self.skills
        is_held = False
        for name in sorted([*others, first], key=lambda name: name != active):
            if is_held and name == first:
                return  # Without its form it owns nothing, and a tie goes to the active skill.
            reading = self._read(name, forms if name == active else {})
            yield name, reading
            if reading.claim is Claim.OWNS:
                return
            is_held = is_held or (name == active and reading.claim is Claim.OPENS)

    def _read(self, name: str, forms: Mapping[str, Form]) -> Reading:
        return self.skills[name].read(self.message, forms.get(name) or Form(), self.today)


def _named_by_document(skills: Mapping[str, Skill], state: DialogueState, message: Text) -> str | None:
    """The document's name tells which form is meant. If two share it: the subject, the active form, the later one."""
    named = [name for name, skill in skills.items() if skill.document_name in message.chars]
    if not named or WriteDocument() not in repair.read_moves(message):
        return None
    by_subject = [name for name in named if len(named) > 1 and skills[name].subject.split()[0] in message.chars]
    opened = [name for name in (state.active, *reversed(state.forms)) if name in named]
    return next(iter(by_subject + opened), None if state.active else named[0])


def _leaves_the_form(commands: list[Command]) -> bool:
    return not any(isinstance(command, Set | Clear | Clarify) for command in commands)


def _only_informs(commands: list[Command]) -> bool:
    """Before a new value, 네 and 아니요 may be about that value and not about the open question."""
    return any(isinstance(command, Inform) for command in commands) and _leaves_the_form(commands)
