"""The answer to a planning question, and where a form stands while one is open."""

from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import assert_never

from mundap.dialogue.skill import Review
from mundap.dialogue.state import Form, Question, ShortAnswer
from mundap.dialogue.wording import join
from mundap.tax.gift_chat import questions
from mundap.tax.gift_chat.case import Case
from mundap.tax.gift_chat.defaults import Defaults, most_pressing
from mundap.tax.gift_plans.advice import Advice
from mundap.tax.gift_plans.after_tax import donor_pays, leaving
from mundap.tax.gift_plans.drafts import Draft
from mundap.tax.gift_plans.explanation import explain
from mundap.tax.gift_plans.goals import GOAL, Goal
from mundap.tax.gift_plans.offers import closing
from mundap.tax.gift_plans.room import Room, tax_free_room, within_budget
from mundap.tax.gift_plans.savings import ways_to_save
from mundap.tax.statement import DISCLAIMER
from mundap.tax.what_if import Ask, as_metadata

_WORTH_ASKING = ("prior_gifts", "is_minor_recipient", "parent_died", "marriage_date", "childbirth_date")
_WITH_THIS_SUM = Question(
    slot="scenario",
    text="이 금액으로 계산 과정과 신고 기한까지 볼까요?",
    reason="증여일을 정하면 계산서도 만들 수 있어요.",
    if_unknown="정해지면 말씀해 주세요.",
)


def answer_to(goal: Goal, base: Draft, asked: Draft) -> Advice:
    """`asked` is the base with whatever the question itself supposed: 할머니한테는 얼마까지?"""
    match goal.ask:
        case Ask.ROOM | Ask.RENEWAL:
            return tax_free_room(base, asked)
        case Ask.BUDGET:
            return within_budget(base, asked, goal.amount)
        case Ask.NET:
            return leaving(base, asked, goal.amount)
        case Ask.DONOR_PAYS:
            return donor_pays(base, asked)
        case Ask.SAVINGS:
            return ways_to_save(asked)
        case Ask.EXPLANATION:
            return explain(asked)
    assert_never(goal.ask)


def towards(goal: Goal, review: Review, form: Form, today: date) -> Review:
    case = Case.model_validate(form.values)
    draft = Draft.of(case, today)
    solves = goal.finds_the_value and case.value is None and not case.dealing
    if draft is None or not (solves or draft.value):
        return (
            replace(review, question=questions.who(case.speaker_gives), missing=["donor_relationship"])
            if solves
            else review
        )

    advice = _answer(goal, draft)
    if solves:
        question = _to_refine(goal, draft, form.skipped)
        for offer in advice.offers:
            agreed = offer if question else offer.model_copy(update={"picked_by": (ShortAnswer.YES,)})
            question = question or _WITH_THIS_SUM
            question = question.model_copy(update={"choices": (*question.choices, closing(agreed, GOAL))})
        review = replace(review, question=question, missing=[])
    return replace(
        review,
        text=join([advice.text, review.text or f"_{DISCLAIMER}_"]),
        citations=[*advice.citations, *review.citations],
        metadata=review.metadata | {"planning": goal.ask.value} | as_metadata(advice.rows),
    )


@lru_cache(maxsize=8)
def _answer(goal: Goal, draft: Draft) -> Advice:
    """Cached, since one turn checks, reviews and compares the same form."""
    return answer_to(goal, draft, draft)


@lru_cache(maxsize=8)
def _to_refine(goal: Goal, draft: Draft, skipped: tuple[str, ...]) -> Question | None:
    """The default that could move the answer most, judged on a gift of about the answer's size."""
    if unsettled := questions.about_other_gifts(draft.facts, draft.day, skipped):
        return unsettled
    room = Room.of(draft).gift.value
    sample = draft.worth(goal.amount if goal.ask is Ask.NET else max(1, room + goal.amount))
    defaults = Defaults(sample.case, sample.link, sample.request, sample.tax).all()
    return most_pressing(
        [d for d in defaults if d.question and (d.urgent or d.question.slot in _WORTH_ASKING)], skipped
    )
