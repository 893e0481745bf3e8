# ruff: noqa: E501
"""Where an estate's form stands, and what it cannot hold.

What it borrows from gift tax is imported where it is needed, since it brings the gift calculator along.
"""

from datetime import date
from functools import lru_cache

from pydantic import ValidationError

from mundap.dialogue.skill import Document, Review
from mundap.dialogue.state import Form
from mundap.korean.writing import long_date
from mundap.tax.inheritance_chat import answer, inputs, questions
from mundap.tax.inheritance_chat.case import Case, Role
from mundap.tax.inheritance_chat.defaults import Defaults, most_pressing
from mundap.tax.inheritance_chat.figures import Figures, figures_of
from mundap.tax.law import first_supported_day
from mundap.tax.what_if import OFFERS
from mundap_shared import limits
from mundap_shared.errors import MundapError
from mundap_shared.records import Json
from mundap_shared.wire.inheritance_tax import MOST_PEOPLE

_MOST_ITEMS = 100


def settled_figures(case: Case, today: date) -> Figures | None:
    return None if questions.required_question(case, today) else figures_of(case, today)


def review_of(form: Form, today: date) -> Review:
    review = _review(Case.model_validate(form.values), form.skipped, today)
    if OFFERS not in form.values or not review.calculation:
        return review
    from mundap.tax.gift_plans.open_plans import with_plans

    return with_plans(review, form, today)


@lru_cache(maxsize=32)
def _review(case: Case, skipped: tuple[str, ...], today: date) -> Review:
    """Cached, since a turn also reviews the form as the turn before left it."""
    understood, collected = answer.understood(case), inputs.collected(case)
    if question := questions.required_question(case, today):
        return Review(understood, question, collected, questions.missing(case, today) or [question.slot])
    if not (figures := figures_of(case, today)):
        return Review(understood, None, collected, [])
    defaults = Defaults(figures).all()
    assumptions = [default.text.strip() for default in defaults]
    return Review(
        understood,
        most_pressing(figures, defaults, skipped),
        collected,
        missing=[],
        text=answer.for_chat(figures, assumptions),
        headline=answer.headline(figures),
        calculation=figures.result.model_dump(mode="json"),
        assumptions=assumptions,
        citations=figures.result.citations,
    )


def document_of(form: Form, today: date) -> Document | None:
    case = Case.model_validate(form.values)
    if not (figures := settled_figures(case, today)):
        return None
    assumptions = _review(case, form.skipped, today).assumptions
    return Document(answer.TITLE, "inheritance-tax.md", answer.as_document(figures, assumptions))


def objection_to(values: Json, today: date) -> str | None:
    case = Case.model_validate(values)
    day, estate = inputs.day_of_death(case, today), case.estate_value
    if day and day < first_supported_day():
        return f"{long_date(first_supported_day())}보다 앞선 상속은 세법이 달라 계산할 수 없어서, 그 날짜는 반영하지 않았어요."
    if case.sum_of(Role.TOTAL) == 0:
        return "상속재산은 0원보다 커야 해서 반영하지 않았어요."
    if estate and (case.sum_of(Role.SPOUSE) or 0) > estate:
        return "배우자가 받는 금액이 상속재산보다 클 수는 없어서 반영하지 않았어요."
    if max(case.children_count or 0, case.parents_count or 0) > MOST_PEOPLE:
        return f"상속인은 {MOST_PEOPLE}명까지 반영할 수 있어요."
    if len(case.items) > _MOST_ITEMS or len(case.gifts or ()) > limits.PRIOR_GIFTS:
        return "항목이 너무 많아 반영하지 않았어요. 비슷한 것끼리 합쳐서 말씀해 주세요."
    try:
        # What is still to be asked is filled in, so that a contradiction is not blamed on a later answer.
        figures_of(_completed(case, day or today), today)
    except MundapError as error:
        from mundap.tax.gift_chat.answer import reasons

        return f"말씀하신 내용은 계산할 수 없어 반영하지 않았어요. {reasons(error)}"
    except ValidationError:
        return "계산할 수 있는 범위를 벗어난 값이라 반영하지 않았어요."
    return None


def _completed(case: Case, day: date) -> Case:
    return case.changed(
        death_date=day, has_spouse=case.has_spouse is not False, children_count=case.children_count or 0
    )
