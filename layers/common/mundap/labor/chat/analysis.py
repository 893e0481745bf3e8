"""What a message was for, and what it said by itself."""

from collections.abc import Sequence

from mundap.labor.chat import items
from mundap.labor.chat.conditions import Subject
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.chat.phrases import says
from mundap.labor.chat.quantities import amounts_in, in_unit
from mundap.labor.chat.requests import Mark, Request
from mundap.labor.search.matching import Match
from mundap_shared.frozen import Frozen
from mundap_shared.wire.labor import Outcome
from mundap_shared.wire.labor_chat import Intent, IntentAnalysis, ModifyType


class Effect(Frozen):
    """A message, with the estimate on either side of it."""

    text: str
    requests: Sequence[Request]
    before: Estimate
    after: Estimate
    began: Sequence[int]
    desk: Desk

    def analysis(self) -> IntentAnalysis:
        matches = [self.desk.search(request.text) for request in self.requests] or [self.desk.search("")]
        alone = next((match for match in matches if match.outcome is not Outcome.NONE), matches[0])
        line, doubt = self.after.current, self.ambiguity()
        amounts = [amount for match in matches for amount in amounts_in(match)]
        intent = self._intent(
            has_numbers=any(match.query.measures and not alone.work for match in matches) or bool(amounts)
        )
        return IntentAnalysis(
            intent=intent,
            work_name=_work_name(alone),
            spec=self._spec(alone),
            keywords=tuple(dict.fromkeys(term.text for match in matches for term in match.query.terms)),
            ambiguity_reason=doubt,
            modify_type=self._modify_type(bool(amounts)) if intent is Intent.MODIFY_REQUEST else None,
            quantity=line.amount.quantity if line and line.amount and self._moved("amount", amounts) else None,
        )

    def ambiguity(self) -> str | None:
        """Why the message does not settle which item is meant."""
        line = self.after.current
        if line is None or (self.after.lines == self.before.lines and self.after.page == self.before.page):
            return None
        if line.unread:
            return f"읽지 못한 말: {', '.join(line.unread)}"
        if line.entity_id:
            return None
        match = self.desk.search(*line.said)
        is_open = match.outcome in (Outcome.AMBIGUOUS, Outcome.PARTIAL)
        return f"{match.choice.title} 미정" if is_open and match.choice else None

    def _intent(self, has_numbers: bool) -> Intent:
        marks = {mark for request in self.requests for mark in request.marks}
        if marks & {Mark.CHANGE, Mark.SUBTRACT, Mark.REMOVE} or (Mark.EARLIER in marks and has_numbers):
            return Intent.MODIFY_REQUEST
        if self.ambiguity():
            return Intent.CLARIFY_NEEDED
        if self._corrects():
            return Intent.MODIFY_REQUEST
        if says("asks.cost", self.text):
            return Intent.COST_CALCULATE
        if self.began or self._moved("said"):
            line = self.after.current
            return Intent.COST_CALCULATE if line and line.amount and self._moved("amount") else Intent.SEARCH
        return Intent.QUANTITY_INPUT if has_numbers or self._is_offered() else Intent.SEARCH

    def _is_offered(self) -> bool:
        return bool(self.after.current and self.after.current.offered) and self._moved("offered")

    def _corrects(self) -> bool:
        """Whether something that was settled is now otherwise."""
        if self.began:
            return bool(self.before.lines) and len(self.after.lines) > len(self.before.lines) and self.began[0] > 1
        if any(request.conditions for request in self.requests):
            return True
        settings = [(estimate.as_of, estimate.small_job_minimum) for estimate in (self.before, self.after)]
        return (bool(self.before.lines) and settings[0] != settings[1]) or any(
            self._overrides(old, new) for old, new in self._pairs()
        )

    def _overrides(self, old: Line, new: Line) -> bool:
        was_chosen = old.entity_id or self.desk.search(*old.said).outcome is Outcome.MISSING_SIZE
        norm = self.desk.norm(old)
        counted = norm and in_unit(old, norm.unit)
        recounted = norm and counted and in_unit(new, norm.unit) != counted
        return bool(recounted or (was_chosen and (old.entity_id != new.entity_id)))

    def _pairs(self) -> list[tuple[Line, Line]]:
        return [(old, new) for old in self.before.lines if (new := self.after.line(old.number)) and new != old]

    def _moved(self, field: str, said: Sequence[object] = ()) -> bool:
        """Whether the message set this field of the current line, or said it again."""
        old, new = self.before.line(self.after.focus), self.after.current
        value = getattr(new, field, None)
        return value != getattr(old, field, None) or value in said

    def _modify_type(self, has_amount: bool) -> ModifyType | None:
        if any(
            c.subject in (Subject.TRADE, Subject.EVERY_TRADE) for request in self.requests for c in request.conditions
        ):
            return ModifyType.EXCLUDE_LABOR
        named = any(self.desk.search(request.text).query.terms for request in self.requests)
        another_item = any(old.said != new.said for old, new in self._pairs())
        if another_item or (len(self.before.lines) != len(self.after.lines) and (named or self.before.lines)):
            return ModifyType.WORK_CHANGE
        asks_for_it = has_amount or self._moved("amount") or says("words.quantity", self.text)
        return ModifyType.QUANTITY if asks_for_it else None

    def _spec(self, alone: Match) -> str | None:
        line = self.after.current
        joint = self.desk.search(*line.said, *(r.text for r in self.requests[:1])) if line else alone
        if len(joint.spare) < len(joint.query.measures) and alone.query.pipe_spec:
            return alone.query.pipe_spec
        norm = self.desk.norm(line) if line else None
        old = self.before.line(self.after.focus)
        was = self.desk.norm(old) if old else None
        is_new = norm and (was is None or was.spec != norm.spec)
        return norm.spec or None if norm and is_new and items.chooses(joint) else None


def _work_name(alone: Match) -> str | None:
    """A message that names only a method, such as TIG용접, goes by that."""
    if alone.work is None or alone.outcome is Outcome.PARTIAL:
        return " ".join(alone.work_words) if alone.names_subject else None
    methods = {norm.method for norm in alone.items}
    if alone.variant_words and not alone.names_work and len(methods) == 1 and all(methods):
        return methods.pop()
    return alone.work.work_name if alone.work_words or not alone.variant_words else None
