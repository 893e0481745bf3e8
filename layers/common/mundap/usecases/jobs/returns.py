"""The tax returns that a topic's cases call for, and when each is due."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta

from msgspec import convert

from mundap.dialogue.skill import Review
from mundap.dialogue.state import DialogueState, Form
from mundap.korean.when import When
from mundap.tax.deadline import filing_deadline
from mundap.tax.gift_chat.skill import GiftTaxSkill
from mundap.tax.inheritance_chat.skill import InheritanceTaxSkill
from mundap.tax.law import law_on
from mundap_shared.frozen import Frozen
from mundap_shared.records import TopicRecord
from mundap_shared.wire.topics import Metadata

_LONG_PAST = timedelta(days=365)
"""No return is still to come after this, and the law tables may not reach back to it."""


class Return(Frozen):
    tax: str
    deadline: date
    metadata: Metadata
    """It has a calculation only if the amount can be given."""
    of_the_case: bool = True
    earlier_gifts: tuple[date, ...] = ()
    """Mentioned beside the case, and due on this day."""


def returns_of(topic: TopicRecord, today: date) -> Iterator[Return]:
    """One for each tax and deadline. They are worked out anew, so a correction or a newly declared holiday counts."""
    forms = DialogueState.model_validate(topic.dialogue).forms
    if form := forms.get(GiftTaxSkill.name):
        yield from _of_gifts(form, today)
    if form := forms.get(InheritanceTaxSkill.name):
        yield from _of_an_estate(form, today)


def _of_gifts(form: Form, today: date) -> Iterator[Return]:
    review = GiftTaxSkill().review(form, today)
    earlier = _earlier_gifts(review, today)
    # What is explained in place of a result, such as a loan, has no return.
    if (day := _day(review, "gift_date") or _month(form, today)) and (review.calculation or not review.text):
        deadline = _gift_deadline(day)
        metadata = _metadata(GiftTaxSkill.name, form, review)
        yield Return("증여세", deadline, metadata, earlier_gifts=earlier.pop(deadline, ()))
    for deadline, days in earlier.items():
        yield Return("증여세", deadline, Metadata(skill=GiftTaxSkill.name), of_the_case=False, earlier_gifts=days)


def _earlier_gifts(review: Review, today: date) -> dict[date, tuple[date, ...]]:
    """Their days, by deadline. A user who tells of a second gift must not lose the reminders of the first."""
    told = review.collected.get("prior_gifts")
    dated = (gift.get("gift_date") for gift in told if isinstance(gift, dict)) if isinstance(told, list) else ()
    due: dict[date, tuple[date, ...]] = defaultdict(tuple)
    for day in sorted({date.fromisoformat(str(day)) for day in dated if day}):
        if today - day < _LONG_PAST:
            due[_gift_deadline(day)] += (day,)
    return due


def _gift_deadline(day: date) -> date:
    return filing_deadline(day, law_on(day).deadline_months)


def _of_an_estate(form: Form, today: date) -> Iterator[Return]:
    review = InheritanceTaxSkill().review(form, today)
    if review.calculation:
        deadline = date.fromisoformat(str(review.calculation["filing_deadline"]))
    elif (day := _day(review, "death_date") or _month(form, today)) and day <= today:
        period = law_on(day).estate_deadline
        abroad = review.collected.get("address_abroad")
        deadline = filing_deadline(day, period.months_abroad if abroad else period.months)
    else:
        return
    yield Return("상속세", deadline, _metadata(InheritanceTaxSkill.name, form, review))


def _day(review: Review, slot: str) -> date | None:
    told = review.collected.get(slot)
    return date.fromisoformat(str(told)) if told else None


def _month(form: Form, today: date) -> date | None:
    """The first day of a month that was given with its year and no day. A deadline counts from the month's end."""
    when = convert(form.values.get("date_so_far", {}), When)
    day = None if when.slack else When(when.year, when.month, 1).date()
    return day if day and today - day < _LONG_PAST else None


def _metadata(skill: str, form: Form, review: Review) -> Metadata:
    metadata = Metadata(skill=skill, collected_parameters=review.collected)
    # As in chat, no amount is given while a doubt about the case is open.
    if form.asked and form.asked.clarifies:
        return metadata
    figures = {name: getattr(review, name) for name in ("calculation", "assumptions", "citations")}
    return metadata.model_copy(update=figures)
