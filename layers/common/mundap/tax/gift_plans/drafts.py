"""A gift that can be calculated and varied without touching the stored case."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from functools import cached_property

from mundap.korean.periods import add_years
from mundap.tax.gift.assessment import assess
from mundap.tax.gift.calculator import calculate, ledger_of, tax_by_value
from mundap.tax.gift.deductions import Ledger
from mundap.tax.gift.gifts import Gift
from mundap.tax.gift_chat import inputs
from mundap.tax.gift_chat.case import Case, OtherGift
from mundap.tax.gift_chat.relation import Link
from mundap.tax.law import law_on
from mundap_shared.frozen import Frozen, replace
from mundap_shared.wire.gift_tax import GiftTaxInput, GiftTaxResult, PriorGift

A_DAY = timedelta(1)
_OF_THE_RECIPIENT = (
    *("born", "is_minor", "is_non_resident", "abroad_mentioned", "other_gifts", "no_more_gifts"),
    *("marriage", "childbirth", "no_life_event", "life_events_used"),
)
_OF_THE_ASSET = ("asset", "basis", "official_value", "appraisal_fee", "debt", "debt_mentioned", "deemed")


class Draft(Frozen, dict=True):
    facts: Case
    """Everything but the three fields below, which a case may lack and a draft may not."""
    link: Link
    day: date
    value: int
    today: date
    beside: tuple[PriorGift, ...] = ()
    """The other gifts of the same plan."""

    @classmethod
    def of(cls, case: Case, today: date) -> "Draft | None":
        if case.link is None or case.dealing:
            return None
        return cls(case, case.link, case.gift_date or today, case.value or 0, today)

    @cached_property
    def case(self) -> Case:
        return self.facts.changed(link=self.link, gift_date=self.day, value=self.value)

    @cached_property
    def request(self) -> GiftTaxInput:
        request = inputs.request_for(self.case, self.link, self.day)
        return (
            request.model_copy(update={"prior_gifts": [*request.prior_gifts, *self.beside]}) if self.beside else request
        )

    @cached_property
    def result(self) -> GiftTaxResult:
        return calculate(self.request, self.today)

    @cached_property
    def tax(self) -> int:
        """The result's `payable_tax` without its wording."""
        return assess(self._ledger).payable_tax

    @property
    def tax_by_value(self) -> Callable[[int], int]:
        return tax_by_value(self.request)

    @property
    def settled(self) -> Gift:
        """With its own deductions. The result's include those of the gifts that were added to it."""
        return self._ledger.present

    @cached_property
    def _ledger(self) -> Ledger:
        return ledger_of(self.request)

    @property
    def is_made(self) -> bool:
        """Money cannot be taken back (§4④), so the terms of a gift that was made are fixed."""
        planned = self.facts.planned
        return self.day < self.today or (self.day == self.today and planned is False)

    @property
    def others(self) -> tuple[OtherGift, ...]:
        return self.facts.other_gifts or ()

    def given(self, **changes: object) -> "Draft":
        return replace(self, facts=self.facts.changed(**changes))

    def worth(self, value: int) -> "Draft":
        return replace(self, value=value)

    def in_cash(self) -> "Draft":
        return self.given(**dict.fromkeys(_OF_THE_ASSET))

    def between(self, link: Link) -> "Draft":
        """Earlier gifts stay with the donor who made them, and all else that was told stays with its recipient."""
        if link == self.link:
            return self
        side = False if not link.taker_path else True if link.giver == "본인" else None
        moved = replace(self, link=link).given(speaker_gives=side)
        if not same_recipient(self.link, link):
            # A minor's sibling or child is likelier a minor too, and that is the reading which costs more.
            is_young = self.request.is_minor_recipient and link.taker_path.startswith(self.link.taker_path or "B")
            return moved.given(**dict.fromkeys(_OF_THE_RECIPIENT), parent_died=None).given(is_minor=is_young or None)
        theirs = tuple(gift.model_copy(update={"link": gift.link or self.link}) for gift in self.others)
        died = self.facts.parent_died if link.same_donor(self.link) else None
        return moved.given(other_gifts=theirs or self.facts.other_gifts, parent_died=died)

    def on(self, day: date) -> "Draft":
        """What the new day leaves open is taken the way that costs more: still a minor, still inside the ten years."""
        if day == self.day:
            return self
        moved = replace(self, day=day).given(date_so_far=None, year_assumed=None, planned=day > self.today or None)
        if self.request.is_minor_recipient and inputs.is_minor_on(moved.case, day) is None:
            moved = moved.given(is_minor=True)
        others = tuple(
            gift.model_copy(update={"period": (last := min(gift.period[1], self.day), last)})
            if gift.period and inputs.is_settled(gift, self.day) and not inputs.is_settled(gift, day)
            else gift
            for gift in self.others
        )
        return moved.given(other_gifts=others or self.facts.other_gifts)

    def aged(self, *, minor: bool) -> "Draft":
        """Whoever is a minor today was one at every earlier gift, and growing up does not change that."""
        was_minor = minor or self.request.is_minor_recipient
        others = tuple(gift.model_copy(update={"to_a_minor": True}) if was_minor else gift for gift in self.others)
        return self.given(is_minor=minor, born=None, other_gifts=others or self.facts.other_gifts)

    def after(self, earlier: "Draft") -> "Draft":
        """This gift, with another of the same plan counted before or beside it."""
        used = earlier.settled.marriage_deduction
        # Gifts of one day share the allowance by value, so there the deduction only lowers what is left to claim.
        prior = _as_prior(earlier, self.link, used if earlier.day < self.day else 0)
        counted = replace(self, beside=(*self.beside, prior))
        return counted.given(life_events_used=(self.facts.life_events_used or 0) + used) if used else counted

    @property
    def adult_from(self) -> date | None:
        """The first day on which a minor is surely an adult."""
        born = self.facts.born
        return add_years(born[1], law_on(self.day).adult_age) if born and self.request.is_minor_recipient else None

    def days_gifts_lapse(self) -> list[date]:
        """The first day on which each other gift is surely outside the ten years."""
        last_days = [gift.period[1] for gift in self.others if gift.period and gift.value]
        lapses = map(first_day_without, [*last_days, *(prior.gift_date for prior in self.beside)])
        return sorted(set(lapses))

    def turning_days(self) -> list[date]:
        """Each day on which the same gift could be taxed otherwise than the day before."""
        return sorted({*self.days_gifts_lapse(), *filter(None, [self.adult_from]), *self._life_event_days()})

    def _life_event_days(self) -> Iterator[date]:
        years = law_on(self.day).marriage_childbirth_years
        for event, years_ahead in ((self.facts.marriage, years), (self.facts.childbirth, 0)):
            if event and event.period:
                yield add_years(event.period[1], -years_ahead)
                yield add_years(event.period[0], years) + A_DAY


def same_recipient(first: Link, second: Link) -> bool:
    return first.taker_path == second.taker_path and (not first.taker_path or first.taker == second.taker)


def first_day_without(gift_day: date) -> date:
    """The first day whose ten years no longer reach a gift. Around 29 February that takes a second step."""
    day = add_years(gift_day, law_on(gift_day).aggregation_years) + A_DAY
    return day if inputs.aggregation_window(day)[0] > gift_day else day + A_DAY


def as_returns(drafts: Iterable[Draft]) -> list[Draft]:
    """Several gifts as the returns that they need, in order, each counting the others to its recipient."""
    merged: list[Draft] = []
    for draft in sorted(drafts, key=lambda draft: draft.day):
        twin = next((i for i, other in enumerate(merged) if _one_return(other, draft)), None)
        if twin is None:
            merged.append(draft)
        else:
            merged[twin] = merged[twin].worth(merged[twin].value + draft.value)

    returns: list[Draft] = []
    for index, draft in enumerate(merged):
        filed = draft
        for earlier in returns:
            filed = filed.after(earlier) if same_recipient(earlier.link, draft.link) else filed
        later = (d for d in merged[index + 1 :] if d.day == draft.day and same_recipient(d.link, draft.link))
        returns.append(replace(filed, beside=(*filed.beside, *(_as_prior(d, draft.link, 0) for d in later))))
    return returns


def _one_return(first: Draft, second: Draft) -> bool:
    return first.day == second.day and same_recipient(first.link, second.link) and first.link.same_donor(second.link)


def _as_prior(draft: Draft, present: Link, marriage_deduction: int) -> PriorGift:
    request = draft.request
    return PriorGift(
        gift_date=draft.day,
        value=draft.value,
        secured_debt=min(request.secured_debt, draft.value),
        same_donor=draft.link.same_donor(present),
        donor_relationship=request.donor_relationship,
        is_generation_skipping=request.is_generation_skipping,
        is_minor_recipient=request.is_minor_recipient or None,
        marriage_childbirth_deduction_used=marriage_deduction or None,
    )
