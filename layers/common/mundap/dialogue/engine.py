"""One turn of a conversation: read the message as commands, apply them, and say where the form stands."""

from collections.abc import Sequence
from datetime import date

from mundap.dialogue import repair, wording
from mundap.dialogue.commands import (
    AskWhy,
    Cancel,
    Clarify,
    Clear,
    Command,
    Inform,
    Recap,
    Set,
    Skip,
    StartOver,
    Switch,
    WriteDocument,
)
from mundap.dialogue.reading import read_message
from mundap.dialogue.skill import Claim, Document, Reading, Resumable, Review, Skill
from mundap.dialogue.state import DialogueState, Form, Question
from mundap.korean.text import Text
from mundap_shared.frozen import Frozen, replace
from mundap_shared.records import Json
from mundap_shared.wire.citation import Citation
from mundap_shared.wire.topics import Metadata, Option

OUT_OF_SCOPE = "out_of_scope"


class Reply(Frozen):
    text: str
    metadata: Metadata
    state: DialogueState
    reading: Reading
    document: Document | None = None
    watch: bool | None = None
    """What the user asked of the scheduled jobs, if anything."""


class Engine:
    """Pure: the same state, message and day always give the same reply."""

    def __init__(self, skills: Sequence[Skill]) -> None:
        self._skills = {skill.name: skill for skill in skills}
        self.skill_names = tuple(self._skills)

    def respond(self, state: DialogueState, message: str, today: date, forced: str | None = None) -> Reply:
        """`forced` is one of `skill_names`."""
        if state.active not in self._skills:
            state = state.model_copy(update={"active": None})
        text = Text.of(message)
        watch, says_more = repair.wish_to_watch(text) or (None, True)
        reading = read_message(self._skills, state, text, today, forced) if says_more else Reading()
        if watch is not None:
            reading = reading if reading.claim else Reading(Claim.ASIDE, intent=state.active or "general_info")
            reading = replace(reading, commands=[Inform(wording.watching(watch)), *reading.commands])
        return replace(self.apply(state, reading, today), watch=watch)

    def skill(self, name: str) -> Skill:
        return self._skills[name]

    def apply(self, state: DialogueState, reading: Reading, today: date) -> Reply:
        active = next((c.skill for c in reading.commands if isinstance(c, Switch)), state.active)
        if active is None:
            return self._without_form(state, reading)

        skill = self._skills[active]
        if Cancel() in reading.commands:
            cancelled = Reading(Claim.ASIDE, [Inform(wording.cancelled(skill))], reading.intent or active)
            return self._without_form(state.without_form(active), cancelled)
        return _FormTurn(skill, state, reading, today).reply()

    def resume(self, state: DialogueState, context: Json, today: date) -> DialogueState:
        """Fill in what a client remembers of a conversation that was not held here."""
        for name, skill in self._skills.items():
            if isinstance(skill, Resumable) and (form := skill.resumed(context, state.form(name), today)):
                state = state.with_form(name, form)
        return state

    def _without_form(self, state: DialogueState, reading: Reading) -> Reply:
        skills = list(self._skills.values())
        asides = [command for command in reading.commands if isinstance(command, Inform)]
        opening = wording.NOTHING_OPEN if reading.commands else wording.NOT_MY_SUBJECT
        paragraphs = [aside.text for aside in asides] or [opening]
        metadata = Metadata(
            intent=reading.intent or OUT_OF_SCOPE,
            options=[Option(label=skill.example, text=skill.example) for skill in skills],
            citations=_distinct([citation for aside in asides for citation in aside.citations]),
        ).model_copy(update=reading.metadata)
        return Reply(wording.join([*paragraphs, wording.invitation(skills)]), metadata, state, reading)


class _FormTurn:
    """Applies one message's commands to the active skill's form."""

    def __init__(self, skill: Skill, state: DialogueState, reading: Reading, today: date) -> None:
        self._skill = skill
        self._state = state
        self._reading = reading
        self._commands = reading.commands
        self._today = today
        self._before = Form() if StartOver() in self._commands else state.form(skill.name)
        self._said: list[str] = []
        self._cited: list[Citation] = []

    def reply(self) -> Reply:
        form = self._before.model_copy(update={"values": self._new_values()})
        changed = form.values != self._before.values
        for command in self._commands:
            form = self._apply(command, form, changed)

        review = self._skill.review(form, self._today)
        doubt = self._open_doubt(form)
        was_in_doubt = bool(self._before.asked and self._before.asked.clarifies)
        if doubt and (changed or was_in_doubt):
            review = replace(review, text="", headline={}, calculation=None, assumptions=[], citations=[])
        question = doubt or review.question
        document = self._document(form, doubt)

        understood = self._reading.claim or any(not isinstance(c, Switch) for c in self._commands)
        if not understood and self._before.asked:
            self._said.append(wording.not_understood(self._skill))
        earlier = self._skill.review(self._before, self._today) if changed and self._before.values else None
        unblocked = was_in_doubt or (form.skipped != self._before.skipped and self._withheld_a_result())
        shows_result = not doubt and (changed or unblocked or Recap() in self._commands)
        text = wording.join(
            [
                *self._said,
                wording.changes(earlier, review) if earlier else "",
                wording.understanding(review.understood),
                review.text if shows_result else "",
                wording.ask(question) if question else wording.what_next(self._skill, review),
            ]
        )
        state = self._state.with_form(self._skill.name, form.model_copy(update={"asked": question}))
        intent = self._reading.intent or (self._skill.name if understood or not self._before.asked else OUT_OF_SCOPE)
        metadata = self._metadata(review, question, intent, offers_document=document is None)
        return Reply(text, metadata, state, self._reading, document)

    def _new_values(self) -> Json:
        """All of the changes if the skill accepts them together; else those that it accepts one by one."""
        edits = [command for command in self._commands if isinstance(command, Set | Clear)]
        values = self._before.values
        if not edits or self._skill.objection(together := edited(values, edits), self._today) is None:
            return together if edits else values
        objections = []
        for edit in edits:
            if objection := self._skill.objection(tried := edited(values, [edit]), self._today):
                objections.append(objection)
            else:
                values = tried
        self._said += dict.fromkeys(objections)
        return values

    def _apply(self, command: Command, form: Form, changed: bool) -> Form:
        asked = form.asked
        match command:
            case StartOver():
                self._said.append(wording.STARTED_OVER)
            case Inform(text, citations):
                self._said.append(text)
                self._cited += citations
            case AskWhy() if asked:
                self._said.append(wording.why(asked))
            # Beside a value, "모르겠어요" is about something other than the open question.
            case Skip() if asked and not changed and not self._has(Inform, Clarify):
                if asked.if_unknown and not asked.clarifies:
                    self._said.append(asked.if_unknown)
                    return form
                self._said.append(wording.SKIPPED)
                skipped = form.skipped if asked.clarifies else (*form.skipped, asked.slot)
                return form.model_copy(update={"asked": None, "skipped": skipped})
        return form

    def _open_doubt(self, form: Form) -> Question | None:
        """A clarifying question outlasts small talk and asides, until something is set, compared or skipped."""
        for command in self._commands:
            if isinstance(command, Clarify):
                return command.question.model_copy(update={"clarifies": True})
        moves_on = self._has(Set, Clear) or "scenarios" in self._reading.metadata
        return form.asked if form.asked and form.asked.clarifies and not moves_on else None

    def _withheld_a_result(self) -> bool:
        return self._skill.review(self._before, self._today).calculation is None

    def _document(self, form: Form, doubt: Question | None) -> Document | None:
        if WriteDocument() not in self._commands:
            return None
        document = None if doubt else self._skill.document(form, self._today)
        self._said.append(wording.saved(document) if document else wording.TOO_EARLY_FOR_DOCUMENT)
        return document

    def _metadata(self, review: Review, question: Question | None, intent: str, offers_document: bool) -> Metadata:
        options = [Option(label=choice.label, text=choice.text) for choice in question.choices] if question else []
        if review.calculation and offers_document and not (question and question.clarifies):
            options.append(wording.document_option(self._skill))
        return Metadata(
            skill=self._skill.name,
            intent=intent,
            collected_parameters=review.collected,
            missing_parameters=review.missing,
            options=options,
            calculation=review.calculation,
            assumptions=review.assumptions,
            citations=_distinct(self._cited + review.citations),
        ).model_copy(update=review.metadata | self._reading.metadata)

    def _has(self, *kinds: type) -> bool:
        return any(isinstance(command, kinds) for command in self._commands)


def edited(values: Json, edits: Sequence[Set | Clear]) -> Json:
    merged = values | {edit.slot: edit.value if isinstance(edit, Set) else None for edit in edits}
    return {slot: value for slot, value in merged.items() if value is not None}


def _distinct(citations: list[Citation]) -> list[Citation]:
    return list(dict.fromkeys(citations))
