"""A message as commands for the labor form."""

from typing import TYPE_CHECKING

from mundap.dialogue import repair
from mundap.dialogue.commands import Clarify, Command, Inform, Recap, WriteDocument, assignments
from mundap.dialogue.skill import Claim, Reading
from mundap.dialogue.state import Question
from mundap.korean.text import Text
from mundap.labor.chat import followups, items, notices, questions, targets
from mundap.labor.chat.adjusting import adjusted
from mundap.labor.chat.analysis import Effect
from mundap.labor.chat.conditions import Condition, Subject, Verdict, take_conditions
from mundap.labor.chat.cues import Cue
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.editing import Editor
from mundap.labor.chat.estimate import Estimate
from mundap.labor.chat.period import take_period
from mundap.labor.chat.phrases import phrase, rows, says, without
from mundap.labor.chat.quantities import amounts_in
from mundap.labor.chat.readings import reading, unread
from mundap.labor.chat.requests import Mark, Request, requests_in
from mundap.labor.chat.shapes import in_one_notation
from mundap.labor.chat.spoken import by_number, in_digits
from mundap.labor.chat.stops import RefusedError, WhichLineError, WhichSizeError
from mundap_shared import limits
from mundap_shared.frozen import replace
from mundap_shared.wire.labor_chat import Intent, IntentAnalysis, ModifyType

if TYPE_CHECKING:
    from mundap.labor.chat.chatter.gist import Gist

_MOST_REQUESTS = 3 * limits.CHAT_ESTIMATE_ITEMS
_LONGEST_REQUEST = 400


class Reader:
    def __init__(
        self, message: Text, estimate: Estimate, asked: Question | None, desk: Desk, gist: "Gist | None" = None
    ) -> None:
        """With a gist, that is read in place of the message."""
        self._gist = gist
        self._message = message
        self._before = estimate
        self._asked = asked
        self._desk = desk
        self._text = gist.rest if gist else self._as_an_answer(spelled_out(message, estimate))
        self._period, rest = take_period(self._text, desk, estimate.as_of)
        conditions, rest = take_conditions(rest, desk.book)
        self._small_job = [c for c in conditions if c.subject is Subject.SMALL_JOB]
        self._conditions = [c for c in conditions if c.subject is not Subject.SMALL_JOB]
        if followups.are_bare_trades(conditions):
            rest = without("wages.asked", rest)
        self._requests = requests_in(self._text, rest, self._conditions)

    def read(self, cue: Cue) -> Reading:
        if len(self._requests) > _MOST_REQUESTS or any(len(r.text) > _LONGEST_REQUEST for r in self._requests):
            found = reading([Inform(notices.TOO_MUCH)], IntentAnalysis(intent=Intent.CLARIFY_NEEDED))
            return replace(found, claim=Claim.OWNS if cue is Cue.TRADE else Claim.NONE)
        if not self._conditions and (unlisted := followups.unlisted_wage(self._text, self._desk)):
            return reading([unlisted], IntentAnalysis(intent=Intent.FOLLOWUP), Claim.OWNS)
        if self._gist and self._gist.edits:
            found = self._edit()
        else:
            found = self._about_the_conversation() or self._followup() or self._only_asked() or self._edit()
        if WriteDocument() in repair.read_moves(self._message):
            said = IntentAnalysis.model_validate(found.metadata.get("analysis") or {"intent": Intent.SEARCH})
            found = reading(found.commands, said.model_copy(update={"intent": Intent.REPORT_REQUEST}), found.claim)
        if cue is Cue.TRADE or (cue is Cue.WORK and self._is_about_work()) or self._continues(found):
            return replace(found, claim=Claim.OWNS)
        return found

    @property
    def spells_a_row(self) -> bool:
        """Whether it gives words or sizes of the book, and no word that would have to be passed over."""
        queries = [self._desk.search(request.text).query for request in self._requests]
        is_all_read = not any(query.leftovers or query.verbs for query in queries)
        return is_all_read and any(query.terms or len(query.measures) > 1 for query in queries)

    def _continues(self, found: Reading) -> bool:
        """In the middle of an estimate, 할증 and 되돌려줘 are about that."""
        is_clear = found.intent not in (Intent.CLARIFY_NEEDED, Intent.GREETING) or bool(self._conditions)
        is_clear = is_clear or any(Mark.KEEP in request.marks for request in self._requests)
        return bool(self._before.lines and ((found.claim and is_clear) or self._is_measured()))

    def _is_measured(self) -> bool:
        """150m is no sum of money. An area or a count may be that of a gift."""
        return says("cues.length", self._text) or says("cues.measured", self._text)

    def _is_about_work(self) -> bool:
        """An everyday word such as 설치 needs a work or a trade of the book beside it, and little else."""
        asks_a_wage = followups.are_bare_trades(self._conditions) and says("cues.wage", self._text)
        queries = (self._desk.search(request.text).query for request in self._requests)
        if asks_a_wage and not any(query.leftovers or query.measures for query in queries):
            return True
        for request in self._requests[: limits.CHAT_ESTIMATE_ITEMS]:
            match = self._desk.search(request.text)
            query = match.query
            is_named = targets.names_an_item(match) or len(match.work_words) > 1
            if is_named and (query.measures or match.names_work or not query.leftovers):
                return True
            if Mark.EARLIER in request.marks and any(measure.unit for measure in query.measures):
                return True
        return False

    def _as_an_answer(self, text: str) -> str:
        """After "스케줄을 골라 주세요", 40 is SCH 40."""
        template = rows("answers").get(self._asked.slot) if self._asked else None
        if not (template and (bare := phrase("words.bare_answer").fullmatch(text))):
            return text
        measures = self._desk.search(text).query.measures
        unit = measures[0].written_in if measures else None
        is_a_size = bare["unit"] in ("a", "파이", "인치")
        if is_a_size or (unit and unit.dimension != "length"):
            return text
        return template.format(bare["number"] + (bare["unit"] if template.endswith("}") else ""))

    def _about_the_conversation(self) -> Reading | None:
        before, text = self._before, self._text
        if self._asked and self._asked.choices and says("asks.more_options", text):
            return self._changed(before.but(page=before.page + 1), Intent.CLARIFY_NEEDED)
        if says("asks.undo", text):
            if before.previous is None:
                return reading([Inform(notices.NOTHING_TO_UNDO)], IntentAnalysis(intent=Intent.MODIFY_REQUEST))
            return self._changed(before.previous, Intent.MODIFY_REQUEST, Inform(notices.UNDONE))
        if before.lines and says("asks.undo_more", text) and not self._puts_back():
            return reading([Inform(notices.UNDO_BY_ITSELF)], IntentAnalysis(intent=Intent.MODIFY_REQUEST))
        if before.replaced and says("asks.keep_both", text) and (both := _with_replaced_line(before)):
            return self._changed(self._settled(both), Intent.MODIFY_REQUEST, modify_type=ModifyType.WORK_CHANGE)
        if before.current and before.current.unread and says("asks.agree", text):
            return self._changed(self._settled(before.with_line(before.current.but(unread=()))), Intent.COST_CALCULATE)
        return self._picked()

    def _puts_back(self) -> bool:
        """ "잡부 원래대로" and "300헤베로 되돌려" say what is to come back."""
        if any(amounts_in(self._desk.search(request.text)) for request in self._requests):
            return True
        present = {surcharge.kind for line in self._before.lines for surcharge in line.surcharges}
        return any(c.verdict is Verdict.ON and c.names[0] not in present for c in self._conditions)

    def _picked(self) -> Reading | None:
        """An option is the book's own words, so nothing in it is taken for a command or a quantity."""
        line = self._before.current
        choice = self._desk.search(*line.said).choice if line and not line.entity_id else None
        option = next((o for o in choice.options if Text.of(o.text) == self._message), None) if choice else None
        if not (line and option):
            return None
        # The question named the words that fitted no item, so an answer to it lets them go.
        shown = self._desk.search(*line.said).unmatched if not line.section else ()
        picked = items.refined(line, option.text, self._desk).but(
            unread=tuple(w for w in line.unread if w not in shown)
        )
        notes: list[str] = []
        after = self._settled(self._before.with_line(adjusted(picked, (), self._desk.norm(picked), notes)))
        return self._outcome(after, [Request(option.text, option.text)], [], notes)

    def _followup(self) -> Reading | None:
        names_an_item = any(self._desk.search(request.text).names_work for request in self._requests)
        if self._before.lines and says("followups.duration", self._text) and not names_an_item:
            return reading([Inform(notices.NO_DURATION), Recap()], IntentAnalysis(intent=Intent.FOLLOWUP))
        for match in (self._desk.search(request.text) for request in self._requests):
            query = match.query
            if query.measures or query.sections or match.names_work:
                return None
            if query.terms and not says("followups.asking", self._text):
                return None
        if any(request.marks - {Mark.EARLIER, Mark.EVERY} for request in self._requests):
            return None
        if self._period and self._period.is_unclear and followups.are_bare_trades(self._conditions):
            return reading(
                followups.wages_by_date(self._conditions, self._desk), IntentAnalysis(intent=Intent.FOLLOWUP)
            )
        dated = self._before.but(as_of=self._period.day) if self._period else self._before
        answers = followups.answers(self._text, self._conditions, dated, self._desk)
        if not answers or (self._period and (self._period.is_unclear or Recap() in answers)):
            return None
        return reading(answers, IntentAnalysis(intent=Intent.FOLLOWUP))

    def _only_asked(self) -> Reading | None:
        """ "잡부 빼도 되나요?" and "복잡은 뭐예요?" hold the words of a change, and ask for none."""
        if not self._before.lines or says("asks.cost", self._text):
            return None
        matches = [self._desk.search(request.text) for request in self._requests]
        would_edit = self._conditions or any(Mark.REMOVE in request.marks for request in self._requests)
        is_of_a_row = any(m.query.terms for m in matches) and not any(map(targets.names_an_item, matches))
        asks = (would_edit and says("asks.advice", self._text)) or (is_of_a_row and says("asks.meaning", self._text))
        if not asks or any(match.query.measures for match in matches):
            return None
        return reading([Inform(notices.ONLY_ASKED)], IntentAnalysis(intent=Intent.FOLLOWUP))

    def _edit(self) -> Reading:
        editor = Editor(self._before, self._desk, self._asked.slot if self._asked else None)
        if self._gist:
            editor.notes += self._gist.notes
            editor.take(self._gist.recounted, self._gist.removed)
        try:
            editor.carry_out(self._requests)
        except RefusedError as refusal:
            return self._refused(str(refusal))
        except WhichLineError as doubt:
            typed = self._text if len(self._requests) == 1 else doubt.request.typed
            return self._in_doubt(questions.which_line(typed, doubt.lines, self._desk), "항목 미정")
        except WhichSizeError as doubt:
            return self._in_doubt(questions.which_size(doubt.readings), "규격 미정")
        after = _with_small_job(editor.estimate, self._small_job)
        is_dated = self._period and (editor.touched or says("wages.named", self._text))
        if self._period and is_dated and not self._period.is_unclear:
            after = after.but(as_of=self._period.day)
        if not (editor.touched or is_dated or self._small_job or self._conditions):
            return self._nothing_to_edit()
        notes = [*editor.notes, *_remarks(self._before, after, editor.began, self._conditions, self._desk)]
        if after.as_of != self._before.as_of and 0 < len(set(editor.touched)) < len(after.lines):
            notes.append(notices.ONE_WAGE_TABLE)
        taken = [Request("", "", frozenset({Mark.CHANGE}))] if self._gist and self._gist.edits else []
        found = self._outcome(self._settled(after, editor.touched), [*self._requests, *taken], editor.began, notes)
        if self._period and self._period.is_unclear:
            return replace(found, commands=[*found.commands, Clarify(questions.which_wages(self._desk))])
        return found

    def _in_doubt(self, question: Question, reason: str) -> Reading:
        rest = [Inform(notices.SAY_THE_REST_AGAIN)] if len(self._requests) > 1 else []
        analysis = IntentAnalysis(intent=Intent.CLARIFY_NEEDED, ambiguity_reason=reason)
        return reading([*rest, Clarify(question)], analysis)

    def _refused(self, reason: str) -> Reading:
        queries = [self._desk.search(request.text).query for request in self._requests]
        if self._conditions or says("cues.trade", self._text) or any(q.terms or q.measures for q in queries):
            return reading([Inform(reason)], IntentAnalysis(intent=Intent.CLARIFY_NEEDED, ambiguity_reason=reason))
        if any(request.marks or request.number for request in self._requests):
            return reading([Inform(reason)], IntentAnalysis(intent=Intent.MODIFY_REQUEST))
        return unread(self._message)

    def _nothing_to_edit(self) -> Reading:
        effect = Effect(self._text, self._requests, self._before, self._before, [], self._desk)
        if any(request.marks - {Mark.EARLIER, Mark.EVERY} for request in self._requests):
            return reading([Inform(notices.WHAT_TO_CHANGE)], effect.analysis())
        if says("asks.cost", self._text) or says("cues.trade", self._text):
            return reading([Recap()], effect.analysis())
        return unread(self._message)

    def _settled(self, estimate: Estimate, touched: list[int] | None = None) -> Estimate:
        """Turn to the first line that needs an answer, and remember how to take the change back."""
        waiting = [line.number for line in estimate.lines if not self._desk.is_ready(line, estimate)]
        first = [number for number in touched or [estimate.focus] if number in waiting] or waiting
        estimate = estimate.but(focus=first[0] if first else estimate.focus, page=0)
        if estimate == self._before.but(page=0) or any(line.unread for line in self._before.lines):
            return estimate
        return estimate.but(previous=self._before.but(previous=None, page=0))

    def _outcome(self, after: Estimate, requests: list[Request], began: list[int], notes: list[str]) -> Reading:
        effect = Effect(self._text, requests, self._before, after, began, self._desk)
        commands = [*map(Inform, dict.fromkeys(notes)), *assignments(after.values()), Recap()]
        found = reading(commands, effect.analysis())
        return replace(found, intent=Intent.CLARIFY_NEEDED.value) if effect.ambiguity() else found

    def _changed(
        self, after: Estimate, intent: Intent, *said: Command, modify_type: ModifyType | None = None
    ) -> Reading:
        return reading([*said, *assignments(after.values())], IntentAnalysis(intent=intent, modify_type=modify_type))


def spelled_out(message: Text, estimate: Estimate) -> str:
    """With numbers in digits, and lines called by their numbers."""
    text = in_one_notation(in_digits(message.spaced))
    numbers = [line.number for line in estimate.lines]
    return by_number(text, numbers) if len(numbers) > 1 else text


def _with_small_job(estimate: Estimate, said: list[Condition]) -> Estimate:
    return estimate.but(small_job_minimum=said[-1].verdict is not Verdict.OFF) if said else estimate


def _with_replaced_line(estimate: Estimate) -> Estimate | None:
    if estimate.replaced is None or len(estimate.lines) >= limits.CHAT_ESTIMATE_ITEMS:
        return None
    lines = (line.but(number=number) for number, line in enumerate((estimate.replaced, *estimate.lines), 1))
    return estimate.but(lines=tuple(lines), focus=len(estimate.lines) + 1, replaced=None)


def _remarks(before: Estimate, after: Estimate, began: list[int], said: list[Condition], desk: Desk) -> list[str]:
    if not after.lines:
        return [notices.LINES_MUST_COME_FIRST] if said and not before.lines else []
    new = [line for line in after.lines if line.number in began]
    if not new or len(after.lines) == 1:
        return []
    is_uneven = len({frozenset(surcharge.kind for surcharge in line.surcharges) for line in after.lines}) > 1
    return [notices.added(new, desk), *([notices.UNEVEN_SURCHARGES] if is_uneven else [])]
