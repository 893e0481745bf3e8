"""From a case to the calculator's inputs: what was said, what follows from it, and the defaults."""

from datetime import date
from functools import lru_cache

from pydantic import JsonValue

from mundap.korean.periods import add_years
from mundap.korean.when import Period
from mundap.tax.gift.gifts import window_start
from mundap.tax.gift_chat.case import Case, LifeEvent, OtherGift
from mundap.tax.gift_chat.relation import Link
from mundap.tax.law import checked_through, first_supported_day, law_on
from mundap_shared.records import Json
from mundap_shared.wire.gift_tax import GiftTaxInput, PriorGift


def is_within(period: Period, window: Period) -> bool | None:
    """None when it depends on the exact day."""
    if window[0] <= period[0] and period[1] <= window[1]:
        return True
    return False if period[1] < window[0] or window[1] < period[0] else None


@lru_cache(maxsize=64)
def marriage_window(day: date) -> Period:
    years = law_on(day).marriage_childbirth_years
    return add_years(day, -years), add_years(day, years)


def childbirth_window(day: date) -> Period:
    return marriage_window(day)[0], day


def aggregation_window(day: date) -> Period:
    return window_start(day), day


def is_minor_on(case: Case, day: date) -> bool | None:
    if case.born is None:
        # What was said holds for the gift date. A minor then was one before; an adult may not have been.
        return case.is_minor if case.is_minor or day >= (case.gift_date or day) else None
    adult_age = law_on(max(day, first_supported_day())).adult_age
    oldest, youngest = (add_years(birthday, adult_age) > day for birthday in case.born)
    return oldest if oldest == youngest else case.is_minor


def life_events_cap() -> int:
    return law_on(checked_through()).marriage_childbirth_cap


def may_deduct_life_events(case: Case) -> bool:
    if not (case.gift_date and case.link and case.link.is_ascendant):
        return False
    return law_on(case.gift_date).marriage_childbirth_cap > 0 and not (case.deemed or case.is_non_resident)


def life_event_deduction(case: Case, event: LifeEvent | None, *, marriage: bool) -> int | None:
    """None while it is open. A claim that the donor or the date rules out goes on, for the calculator to refuse."""
    if event is None or case.deemed:
        return None
    if event.amount == 0:
        return 0
    if event.period and case.gift_date and may_deduct_life_events(case):
        window = marriage_window(case.gift_date) if marriage else childbirth_window(case.gift_date)
        inside = is_within(event.period, window)
        if inside is False:
            return 0
        event = event.model_copy(update={"claimed": event.claimed or inside})
    if not event.claimed:
        return None
    left = max(0, life_events_cap() - (case.life_events_used or 0))
    if not marriage and case.life_events_used:
        left -= life_event_deduction(case, case.marriage, marriage=True) or 0
    return min(event.amount or left, left) if case.life_events_used else event.amount or left


def is_settled(gift: OtherGift, present: date) -> bool:
    """Whether enough is known of another gift to count it, or to leave it out."""
    if gift.period is None or gift.value is None:
        return gift.period is not None and gift.period[1] < aggregation_window(present)[0]
    return gift.day is not None or (
        not gift.also_due and is_within(gift.period, aggregation_window(present)) is not None
    )


def collected(case: Case, today: date) -> Json:
    """What the user has told us, under the calculator's names."""
    day = case.gift_date or today
    told: Json = {
        "gift_date": case.gift_date.isoformat() if case.gift_date else None,
        "donor_relationship": case.link.relationship(day).value if case.link else None,
        "gift_property_value": case.value,
        "is_generation_skipping": _skipping(case, case.link) if case.link and case.parent_died is not None else None,
        "is_minor_recipient": is_minor_on(case, day),
        "is_non_resident": case.is_non_resident,
        "marriage_deduction_amount": life_event_deduction(case, case.marriage, marriage=True),
        "childbirth_deduction_amount": life_event_deduction(case, case.childbirth, marriage=False),
        "secured_debt": case.debt,
        "appraisal_fee": case.appraisal_fee,
        "prior_gifts": _told_prior_gifts(case, day),
    }
    return {name: value for name, value in told.items() if value is not None}


def calculator_input(case: Case) -> GiftTaxInput | None:
    if not (case.gift_date and case.link and case.value is not None) or case.dealing:
        return None
    return request_for(case, case.link, case.gift_date)


def request_for(case: Case, link: Link, day: date) -> GiftTaxInput:
    """For a case that is known to be complete, with this link and this day."""
    prior_gifts = [
        prior
        for gift in case.other_gifts or ()
        if (prior := _prior_gift(case, link, gift)) and is_settled(gift, day)
        if prior.gift_date <= day
    ]
    return GiftTaxInput(
        gift_date=day,
        donor_relationship=link.relationship(day),
        gift_property_value=case.value or 0,
        is_generation_skipping=_skipping(case, link),
        is_minor_recipient=bool(is_minor_on(case, day)),
        is_non_resident=bool(case.is_non_resident),
        marriage_deduction_amount=life_event_deduction(case, case.marriage, marriage=True) or 0,
        childbirth_deduction_amount=life_event_deduction(case, case.childbirth, marriage=False) or 0,
        secured_debt=case.debt or 0,
        appraisal_fee=case.appraisal_fee or 0,
        prior_gifts=prior_gifts,
    )


def _skipping(case: Case, link: Link) -> bool:
    return link.skips_a_generation and not case.parent_died


def _prior_gift(case: Case, present: Link, gift: OtherGift) -> PriorGift | None:
    """A gift whose day is unknown stands in the middle of its period. The answer says so."""
    if gift.period is None or gift.value is None:
        return None
    day = gift.period[0] + (gift.period[1] - gift.period[0]) / 2
    link = gift.link or present
    same_donor = link.same_donor(present)
    return PriorGift(
        gift_date=day,
        value=gift.value,
        same_donor=same_donor,
        donor_relationship=link.relationship(day),
        is_generation_skipping=_skipping(case, link) if same_donor else link.skips_a_generation,
        is_minor_recipient=is_minor_on(case, day) if gift.to_a_minor is None else gift.to_a_minor,
    )


def _told_prior_gifts(case: Case, day: date) -> JsonValue:
    if case.other_gifts is None:
        return None
    told: list[JsonValue] = []
    for gift in case.other_gifts:
        if gift.value is not None and not (gift.day and case.gift_date and gift.day > case.gift_date):
            entry: Json = {"gift_date": gift.day.isoformat()} if gift.day else {}
            if gift.link:
                entry["donor_relationship"] = gift.link.relationship(gift.day or day).value
            if gift.link and case.link:
                entry["same_donor"] = gift.link.same_donor(case.link)
            told.append(entry | {"value": gift.value})
    return told if told or not case.other_gifts else None
