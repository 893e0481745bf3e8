# ruff: noqa: E501
"""Where a gift-tax form stands: whether its values can hold, its result, and its document."""

from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import TYPE_CHECKING

from pydantic import ValidationError

from mundap.dialogue.skill import Document, Review
from mundap.dialogue.state import Form
from mundap.dialogue.wording import join
from mundap.korean.writing import long_date
from mundap.tax.gift_chat import answer, inputs, not_gifts, questions
from mundap.tax.gift_chat.case import Case, Dealing
from mundap.tax.gift_plans.goals import GOAL
from mundap.tax.gift_plans.open_plans import with_plans
from mundap.tax.law import first_supported_day
from mundap.tax.statement import DISCLAIMER
from mundap_shared import limits
from mundap_shared.errors import MundapError
from mundap_shared.records import Json

if TYPE_CHECKING:
    from mundap.tax.gift_chat.result import Result


def objection_to(values: Json, today: date) -> str | None:
    case = Case.model_validate(values)
    if case.gift_date and case.gift_date < first_supported_day():
        return f"{long_date(first_supported_day())}보다 앞선 증여는 세법이 달라 계산할 수 없어서, 그 날짜는 반영하지 않았어요."
    if case.value == 0:
        return "증여 금액은 0원보다 커야 해서 반영하지 않았어요."
    if case.value and case.debt and case.debt > case.value:
        return "넘겨받는 채무가 증여 금액보다 클 수는 없어서 반영하지 않았어요."
    if len(case.other_gifts or ()) > limits.PRIOR_GIFTS:
        return f"이전 증여는 {limits.PRIOR_GIFTS}건까지 반영할 수 있어요."
    try:
        review = _review_of_the_gift(case, (), today)
        if GOAL in values:  # Its answer is calculated too.
            with_plans(review, Form(values=values), today)
    except MundapError as error:
        return f"말씀하신 내용은 계산할 수 없어 반영하지 않았어요. {answer.reasons(error)}"
    except ValidationError:
        return "계산할 수 있는 범위를 벗어난 값이라 반영하지 않았어요."
    return None


def review_of(form: Form, today: date) -> Review:
    return with_plans(_review_of_the_gift(Case.model_validate(form.values), form.skipped, today), form, today)


def document_of(form: Form, today: date) -> Document | None:
    case = Case.model_validate(form.values)
    result = None if questions.required_question(case, form.skipped) else _result_of(case, today)
    return Document("증여세 계산서", "gift-tax.md", result.as_document()) if result else None


@lru_cache(maxsize=32)
def _review_of_the_gift(case: Case, skipped: tuple[str, ...], today: date) -> Review:
    """Cached, since a turn checks the case, reviews it, and compares it with the case of the turn before."""
    question = questions.required_question(case, skipped)
    understood, collected = answer.understood(case, today), inputs.collected(case, today)
    missing = questions.missing(case)
    if case.dealing:
        return _about_a_dealing(Review(understood, question, collected, missing), case.dealing, today)
    if question or not (result := _result_of(case, today)):
        return Review(understood, question, collected, missing or ["prior_gifts"])
    return Review(
        understood,
        result.question(skipped),
        collected,
        missing,
        text=result.for_chat(),
        headline=result.headline(),
        calculation=result.figures.model_dump(mode="json"),
        assumptions=result.assumptions,
        citations=result.figures.citations,
    )


@lru_cache(maxsize=32)
def _result_of(case: Case, today: date) -> "Result | None":
    """The calculator is imported here, since a case that still lacks something has no use for it."""
    if not (case.gift_date and case.link and case.value is not None) or case.dealing:
        return None
    from mundap.tax.gift_chat.result import Result

    return Result(case, case.link, case.gift_date, today)


def _about_a_dealing(review: Review, dealing: Dealing, today: date) -> Review:
    rule = not_gifts.explanation(dealing, today)
    conclusion = not_gifts.conclusion(dealing, today) if dealing.not_a_gift else ""
    text = join([conclusion or rule.text, f"_{DISCLAIMER}_"])
    return replace(review, question=not_gifts.question(dealing, today), text=text, citations=list(rule.citations))
