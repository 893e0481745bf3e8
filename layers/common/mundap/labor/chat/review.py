"""Where an estimate stands: what is known, the figure if there is one, and what to ask."""

from functools import cached_property

from mundap.dialogue.skill import Review
from mundap.dialogue.state import Question
from mundap.dialogue.wording import join
from mundap.korean.writing import long_date, won
from mundap.labor.calculator import calculate
from mundap.labor.chat import answer, notices, questions, tabular
from mundap.labor.chat.context import collected, session_context
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap_shared.frozen import replace
from mundap_shared.wire.labor import LaborCostResult
from mundap_shared.wire.labor_chat import SessionContext

_MISSING = {"work": "work_name", "unit": "quantity"}
_ASKED_BY_NAME = ("method", "quantity", "thickness_mm", "height_m", "confirmation")


class Appraisal:
    """What follows from one estimate. Later turns share it, so nothing that it gives may be changed."""

    def __init__(self, estimate: Estimate, desk: Desk) -> None:
        self.estimate = estimate
        self._desk = desk

    @cached_property
    def result(self) -> LaborCostResult | None:
        """None until every line is settled: a total that lacks one would be bid on."""
        estimate, desk = self.estimate, self._desk
        if estimate.lines and all(desk.is_ready(line, estimate) for line in estimate.lines):
            return calculate(estimate.request(), desk.book, desk.today)
        return None

    @cached_property
    def review(self) -> Review:
        line = self.estimate.current
        return _review(self.estimate, line, self.result, self._desk) if line else _empty_review()


def assumptions_of(estimate: Estimate) -> list[str]:
    several = len(estimate.lines) > 1
    return [
        f"{line.number}번: {assumption}" if several else assumption
        for line in estimate.lines
        for assumption in line.assumptions
    ]


def _empty_review() -> Review:
    context = SessionContext().model_dump(mode="json")
    return Review({}, questions.WHICH_WORK, {}, ["work_name", "quantity"], metadata={"session_context": context})


def _review(estimate: Estimate, line: Line, result: LaborCostResult | None, desk: Desk) -> Review:
    question = None if result else questions.question_about(line, estimate, desk)
    assumptions = [notices.spoken(assumption) for assumption in assumptions_of(estimate)]
    facts = {each.number: answer.facts(each, desk) for each in estimate.lines}
    told = collected(line, desk)
    review = Review(
        understood=_understood(estimate, line, facts[line.number]),
        question=question,
        collected=told | ({"as_of": str(estimate.as_of)} if estimate.as_of else {}),
        missing=_missing(line, question),
        assumptions=assumptions,
        tracked=_tracked(estimate, facts, desk),
        metadata={"session_context": session_context(line, told).model_dump(mode="json")},
    )
    if result:
        dated = [] if estimate.as_of else [f"노임은 오늘({long_date(desk.today)}) 기준으로 적용했어요."]
        return replace(
            review,
            text=answer.priced(estimate, result, assumptions),
            headline={"직접노무비": won(result.total_labor_cost)},
            calculation=result.model_dump(mode="json"),
            assumptions=assumptions + dated,
            citations=result.citations,
        )
    norm = None if line.unread else desk.norm(line)
    return replace(review, text=_so_far(estimate, line, desk, assumptions), citations=[norm.citation()] if norm else [])


def _so_far(estimate: Estimate, line: Line, desk: Desk, assumptions: list[str]) -> str:
    notes = desk.search(*line.said).notes if line.entity_id is None and desk.search(*line.said).choice else ()
    found = " ".join(map(notices.spoken, notes))
    if len(estimate.lines) > 1:
        return join([answer.unfinished(estimate, desk), found])
    if line.entity_id and not (line.amount or line.unread or line.offered or desk.refusal(line, estimate)):
        one_unit = estimate.but(small_job_minimum=False).request()
        return answer.per_unit(calculate(one_unit, desk.book, desk.today), assumptions)
    return found or tabular.bullets(assumptions)


def _understood(estimate: Estimate, line: Line, of_the_line: dict[str, str]) -> dict[str, str]:
    facts = {label: value for label, value in of_the_line.items() if value != answer.NOTHING}
    if len(estimate.lines) > 1:
        facts = {
            f"{line.number}번 {label}" if i == 0 else label: value for i, (label, value) in enumerate(facts.items())
        }
    return facts | ({"노임 기준일": long_date(estimate.as_of)} if estimate.as_of else {})


def _tracked(estimate: Estimate, by_line: dict[int, dict[str, str]], desk: Desk) -> dict[str, str]:
    several = len(estimate.lines) > 1
    facts = {
        f"{number}번 {label}" if several else label: value
        for number, of_the_line in by_line.items()
        for label, value in of_the_line.items()
    }
    wages = desk.book.wages_on(estimate.as_of or desk.today)
    facts["노임"] = f"{long_date(wages.current.effective_from)} 적용분" if wages else answer.NOTHING
    return facts | {"소규모 기준": "적용" if estimate.small_job_minimum else "적용 안 함"}


def _missing(line: Line, question: Question | None) -> list[str]:
    if question is None:
        return []
    slot = "surcharges" if question.slot.startswith("surcharge") else question.slot
    first = slot if slot in (*_ASKED_BY_NAME, "surcharges") else _MISSING.get(slot, "spec")
    return list(dict.fromkeys([first, *([] if line.amount else ["quantity"])]))
