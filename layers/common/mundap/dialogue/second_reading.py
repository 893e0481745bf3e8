"""A turn of the rules, and the same turn again with what a model proposes and code accepts."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cached_property

from mundap.dialogue import repair, wording
from mundap.dialogue.commands import AskWhy, Clarify, Clear, Command, Inform, Recap, Set, Skip, Switch, assignments
from mundap.dialogue.engine import Engine, Reply, edited
from mundap.dialogue.proposals import Checker, Fact, Plan, Planner, Proposal, Statement
from mundap.dialogue.skill import Claim, Reading, Skill
from mundap.dialogue.state import Choice, DialogueState, Form, Question, ShortAnswer
from mundap.korean.text import Text
from mundap_shared.frozen import Frozen, replace
from mundap_shared.records import Json
from mundap_shared.wire.scenarios import Scenario

_REASON = "말씀을 제 나름대로 풀어 읽은 것이라, 확인을 받은 뒤에 반영하려고 해요."
_GENERAL = "general_info"
_NO = Choice(label="아니요", text="넘어갈게요", picked_by=(ShortAnswer.NO,))


class SecondReading(Frozen, dict=True):
    engine: Engine
    checkers: Mapping[str, Checker]
    before: DialogueState
    message: str
    reply: Reply
    """What the rules answer."""
    today: date
    forced: str | None = None

    @cached_property
    def unread(self) -> list[str]:
        """What the rules could not account for. A doubt of their own is not among it: they ask about that."""
        reading, skill = self.reply.reading, self.reply.metadata.skill or ""
        if (
            self.explains
            or self._is_a_quick_reply
            or reading.metadata.keys() & {"planning", "scenarios"}
            or any(isinstance(command, Clarify) for command in reading.commands)
        ):
            return []
        if not self._understood:
            return [] if repair.is_short_answer(self._text) or not self._text.chars.strip("?.!") else [self.message]
        if self._supposes_in_vain:
            return [self.message]
        fills = any(isinstance(command, Set) for command in reading.commands)
        opens = reading.claim >= Claim.OPENS and not self.before.form(skill).values
        if skill not in self.checkers or not (fills or opens):
            return []
        return self.checkers[skill].unread(self._text, self.reply.state.form(skill), self.reply.metadata, self.today)

    @cached_property
    def explains(self) -> bool:
        """Whether the message only asks why the result is what it is."""
        reading = self.reply.reading
        if "scenarios" in reading.metadata or reading.intent == _GENERAL or AskWhy() in reading.commands:
            return False
        asks = reading.metadata.get("explains") or repair.asks_for_reasons(self._text)
        return bool(asks) and not any(isinstance(c, Clarify) for c in reading.commands) and self.only_asks

    @cached_property
    def only_asks(self) -> bool:
        """Whether there is a result, and the message left it as it was."""
        active, after = self.before.active, self.reply.metadata
        if not after.calculation or active is None or active != after.skill or self.reply.document:
            return False
        before = self.engine.skill(active).review(self.before.form(active), self.today)
        return (before.collected, before.calculation) == (after.collected_parameters, after.calculation)

    @property
    def asked(self) -> Question | None:
        return self.before.form(self.before.active).asked if self.before.active else None

    def with_proposal(self, proposal: Proposal) -> Reply:
        """The rules' reply stands unless something in the proposal passes every check."""
        if self.asked and proposal.choice and not self._understood and 0 < proposal.choice <= len(self.asked.choices):
            guess = _guessing(self.asked, self.asked.choices[proposal.choice - 1])
            return self.engine.apply(self.before, Reading(Claim.IF_ACTIVE, [Clarify(guess)]), self.today)
        name = proposal.skill
        settled = self.forced or (self.reply.metadata.skill if self._understood else None)
        if name not in self.checkers or settled not in (None, name):
            return self.reply

        quoted = [fact for fact in proposal.facts if (quote := Text.of(fact.quote).chars) and quote in self._text.chars]
        if proposal.plan:
            # What was supposed is never stored, even when it cannot be compared.
            return (quoted == proposal.facts and self._planned(name, proposal.plan, quoted)) or self.reply
        if self._supposes_in_vain:
            return self.reply
        statements = list(self.checkers[name].statements(quoted, self._text, self.today))
        commands = self._commands(self.engine.skill(name), statements)
        if not commands:
            return self.reply
        rules = self.reply.reading if self._understood else Reading(Claim.IF_ACTIVE)
        reading = replace(rules, commands=[Switch(name), *rules.commands, *commands])
        return self.engine.apply(self.before, reading, self.today)

    def recapped(self) -> Reply:
        """The rules' own explanation."""
        if self._understood:
            return self.reply
        return self.engine.apply(self.before, Reading(Claim.IF_ACTIVE, [Recap()]), self.today)

    def with_explanation(self, explanation: str) -> Reply:
        rules = self.reply.reading if self._understood else Reading()
        reading = Reading(
            Claim.IF_ACTIVE, [Inform(explanation)], rules.intent, rules.metadata | {"explained_by_model": True}
        )
        return self.engine.apply(self.reply.state, reading, self.today)

    def _planned(self, name: str, plan: Plan, facts: list[Fact]) -> Reply | None:
        """The rules' own answer to the question in plain words, which are repeated back."""
        planner, skill, form = self.checkers[name], self.engine.skill(name), self.before.form(name)
        if not isinstance(planner, Planner) or name != self.before.active or not self.only_asks:
            return None
        if not (query := planner.query(plan, facts, self._text, self.today)):
            return None
        reading = skill.read(Text.of(query.text), form, self.today)
        commands = [Inform(wording.taken_as(query.text)), *reading.commands]
        answer = self.engine.apply(self.before, replace(reading, commands=commands), self.today)
        variants = [Scenario.model_validate(row) for row in (answer.metadata.model_extra or {}).get("scenarios", ())]
        compares = any(query.holds(inputs | row.changes) for row in variants for inputs in row.calculations)
        keeps_the_case = answer.metadata.calculation == self.reply.metadata.calculation
        if not keeps_the_case or (facts and not compares):
            return None
        if query.sure:
            return answer
        yes = Choice(label="네, 맞아요", text=query.text, picked_by=(ShortAnswer.YES,))
        return self.engine.apply(self.before, Reading(Claim.IF_ACTIVE, [Clarify(_is_it(query.text, yes))]), self.today)

    def _commands(self, skill: Skill, statements: list[Statement]) -> list[Command]:
        earlier, read = self.before.form(skill.name).values, self.reply.state.form(skill.name).values
        known, now = (skill.review(Form(values=values), self.today) for values in (earlier, read))
        # What the rules read in this very message is not the model's to overrule.
        statements = [
            s for s in statements if s.slot is None or now.collected.get(s.slot) == known.collected.get(s.slot)
        ]
        # A correction or an optional value would move a figure that the user has no reason to look at again.
        sure = [s for s in statements if s.sure and s.slot in now.missing]
        taken = self._told(skill, read, sure)
        doubtful = [s for s in statements if s not in sure]
        start = earlier if any(s.slot is None for s in doubtful) else taken
        offered = self._told(skill, start, doubtful)
        commands = assignments(_difference(read, taken))
        if offered not in (start, taken) and (question := self._confirmation(skill, taken, offered)):
            commands.append(Clarify(question))
        return commands

    def _told(self, skill: Skill, values: Json, statements: list[Statement]) -> Json:
        """The values after those statements that the rules read without a doubt, and as they were meant."""
        for statement in statements:
            commands = skill.read(Text.of(statement.text), Form(values=values), self.today).commands
            tried = edited(values, [command for command in commands if isinstance(command, Set | Clear)])
            is_clear = not any(isinstance(command, Clarify) for command in commands)
            fits = is_clear and skill.objection(tried, self.today) is None
            if fits and statement.holds(skill.review(Form(values=tried), self.today)):
                values = tried
        return values

    def _confirmation(self, skill: Skill, values: Json, offered: Json) -> Question | None:
        """It shows what the form would hold, not what the model said."""
        old, new = (skill.review(Form(values=v), self.today).understood for v in (values, offered))
        facts = " · ".join(f"{label} {value}" for label, value in new.items() if old.get(label) != value)
        if not facts:
            return None
        yes = Choice(
            label="네, 맞아요", text="네, 맞아요", values=_difference(values, offered), picked_by=(ShortAnswer.YES,)
        )
        return _is_it(facts, yes)

    @cached_property
    def _text(self) -> Text:
        return Text.of(self.message)

    @cached_property
    def _is_a_quick_reply(self) -> bool:
        return bool(self.asked and repair.picked_choice(self._text, self.asked))

    @property
    def _supposes_in_vain(self) -> bool:
        """The rules took it for a what-if, and found nothing to compare."""
        reading, planner = self.reply.reading, self.checkers.get(self.before.active or "")
        only_remarks = reading.intent is None and all(isinstance(command, Inform) for command in reading.commands)
        if not only_remarks or not isinstance(planner, Planner) or self.reply.watch is not None:
            return False
        return planner.supposes(self._text) and self.only_asks

    @property
    def _understood(self) -> bool:
        reading = self.reply.reading
        # A skill skips its own question to say how to answer it, when a reply is in words that it does not know.
        if reading.commands == [Skip()] and not self._is_a_quick_reply and Skip() not in repair.read_moves(self._text):
            return False
        # Thanks or worry beside a figure is more than small talk.
        if re.search(r"\d", self._text.chars) and reading.commands[-1:] == [repair.small_talk(self._text)]:
            return False
        return bool(reading.claim) or any(not isinstance(c, Switch | Inform) for c in reading.commands)


def _is_it(meant: str, yes: Choice) -> Question:
    return Question(slot="confirmation", text=wording.is_this_meant(meant), reason=_REASON, choices=(yes, _NO))


def _difference(old: Json, new: Json) -> Json:
    return {slot: new.get(slot) for slot in {**old, **new} if old.get(slot) != new.get(slot)}


def _guessing(question: Question, guess: Choice) -> Question:
    """The same question, with one option put forward for a yes."""
    others = (choice.model_copy(update={"picked_by": ()}) for choice in question.choices if choice != guess)
    choices = (guess.model_copy(update={"picked_by": (ShortAnswer.YES,)}), *others)
    return question.model_copy(update={"text": wording.is_this_meant(guess.text), "choices": choices})
