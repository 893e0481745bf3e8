"""What the user has said about a gift. These are the form's stored values, so a field never changes meaning."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any, Literal

from mundap.korean.when import Period, When
from mundap.korean.writing import attach, rough_date, won_in_words
from mundap.tax.gift_chat.relation import Link
from mundap_shared.records import Json
from mundap_shared.wire.base import Model

Changes = dict[str, Any]
"""New values for fields of a Case. None clears one."""


class Kind(StrEnum):
    """Ways in which money changes hands without, on the face of it, being a gift."""

    LOAN = "loan"
    RETURNED = "returned"
    HELD = "held"
    SALE = "sale"
    WEDDING = "wedding"
    SUPPORT = "support"
    EARNED = "earned"
    MONTHLY = "monthly"
    DEBT_PAID = "debt_paid"


class Dealing(Model):
    kind: Kind
    amount: int | None = None
    """The principal of a loan, the price of a sale, or the sum that moved."""
    market_value: int | None = None
    interest_percent: Decimal | None = None
    interest_a_year: int | None = None
    not_a_gift: bool = False
    """The user has confirmed it."""
    declined: bool = False
    """The user does not want the tax on its gain calculated."""


class OtherGift(Model):
    """Another gift to the same recipient."""

    link: Link | None = None
    """None when the user did not say, which is taken as the same donor."""
    value: int | None = None
    period: Period | None = None
    also_due: bool = False
    """It was asked about together with the present gift, so its own tax is shown too."""
    to_a_minor: bool | None = None

    def updated_by(self, told: "OtherGift") -> "OtherGift":
        return self.model_copy(update={name: value for name, value in told if value})

    def __str__(self) -> str:
        when = rough_date(self.period) if self.period else ""
        value = won_in_words(self.value) if self.value else "금액 미확인"
        return " ".join(filter(None, [when, f"{attach(self.link.giver, '이/가')} 준" if self.link else "", value]))

    @property
    def day(self) -> date | None:
        return self.period[0] if self.period and self.period[0] == self.period[1] else None


class LifeEvent(Model):
    """A marriage registration, or a birth or adoption. With no field set, it was only mentioned."""

    period: Period | None = None
    claimed: bool = False
    amount: int | None = None


class Case(Model):
    gift_date: date | None = None
    date_so_far: When | None = None
    """The part of the date that is known: 올해 3월."""
    year_assumed: bool | None = None
    planned: bool | None = None
    link: Link | None = None
    speaker_gives: bool | None = None
    value: int | None = None
    deemed: Dealing | None = None
    """The loan, sale or paid debt whose gain the value is."""
    dealing: Dealing | None = None

    asset: Literal["property", "shares", "goods"] | None = None
    basis: Literal["market", "official", "guess"] | None = None
    official_value: int | None = None
    appraisal_fee: int | None = None
    debt: int | None = None
    debt_mentioned: bool | None = None
    debt_parts: tuple[int, int] | None = None
    """The deposit and the loan. They hold only while they add up to the debt."""

    born: Period | None = None
    is_minor: bool | None = None
    is_non_resident: bool | None = None
    abroad_mentioned: bool | None = None
    parent_died: bool | None = None
    marriage: LifeEvent | None = None
    childbirth: LifeEvent | None = None
    no_life_event: bool | None = None
    life_events_used: int | None = None
    """How much of the marriage and childbirth deduction was taken before."""
    other_gifts: tuple[OtherGift, ...] | None = None
    no_more_gifts: bool | None = None

    def as_other_gift(self) -> OtherGift:
        """This gift as it counts towards another's tax: net of the debt that came with it."""
        value = None if self.value is None else self.value - (self.debt or 0)
        span = (self.gift_date, self.gift_date) if self.gift_date else None
        return OtherGift(link=self.link, value=value, period=span, also_due=True)

    def changed(self, **changes: object) -> "Case":
        return self.model_copy(update=changes) if changes else self


ABOUT_ONE_GIFT = (
    *("gift_date", "date_so_far", "year_assumed", "planned", "value", "deemed"),
    *("asset", "basis", "official_value", "appraisal_fee", "debt", "debt_mentioned", "debt_parts"),
)
"""The fields that do not carry over to another gift to the same recipient."""


def as_values(changes: Changes) -> Json:
    """Changes in the form's stored shape."""
    if not changes:
        return {}
    stored = Case(**changes).model_dump(mode="json", exclude_defaults=True)
    return {slot: stored.get(slot) for slot in changes}
