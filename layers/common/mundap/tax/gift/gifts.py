"""A gift as the calculation sees it, and which earlier gifts count towards it."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache

from mundap.korean.periods import add_years
from mundap.tax.law import Law, law_on
from mundap_shared.frozen import Frozen
from mundap_shared.wire.gift_tax import Relationship


class Stated(Frozen):
    """The figures that the caller gave from an earlier return. `path` names the gift in errors."""

    path: str = ""
    deduction: int | None = None
    marriage_deduction: int | None = None
    base: int | None = None
    tax: int | None = None
    surtax: int | None = None

    @property
    def figures(self) -> tuple[int | None, ...]:
        return self.base, self.tax, self.deduction, self.surtax


class Gift(Frozen):
    """The present gift, or an earlier one from the same donor or one of the same relationship.

    "Marriage deduction" is short for the marriage and childbirth deduction of §53-2.
    """

    day: date
    value: int
    relationship: Relationship
    skipping: bool
    minor: bool
    resident: bool
    same_donor: bool = True
    donor_assumed: bool = False
    age_assumed: bool = False
    debt: int = 0
    appraisal_fee: int = 0
    deduction: int = 0
    marriage_deduction: int = 0
    stated: Stated = Stated()
    unexplained_base: int = 0
    """By how much the stated base exceeds what the listed gifts add up to; negative if it falls short."""

    @property
    def law(self) -> Law:
        return law_on(self.day)

    @property
    def window_start(self) -> date:
        return window_start(self.day)

    @property
    def has_own_return(self) -> bool:
        return self.stated.figures != (None, None, None, None)

    @property
    def base(self) -> int:
        """What this gift contributes to the base of a return."""
        return self.value - self.debt - self.deduction - self.marriage_deduction


@lru_cache(maxsize=256)
def window_start(day: date) -> date:
    """A gift made exactly ten years earlier is read as inside the window."""
    return add_years(day, -law_on(day).aggregation_years)


def value_of(gifts: Iterable[Gift]) -> int:
    return sum(gift.value for gift in gifts)


def base_of(gifts: Iterable[Gift]) -> int:
    return sum(gift.base for gift in gifts)


def in_window(gift: Gift, earlier: Iterable[Gift]) -> list[Gift]:
    start = gift.window_start
    return [other for other in earlier if other.day >= start]


def from_same_donor(gift: Gift, earlier: Iterable[Gift]) -> list[Gift]:
    """Other donors cannot be told apart, so only the present donor's gifts are ever linked."""
    return [other for other in in_window(gift, earlier) if gift.same_donor and other.same_donor]


def added_to(gift: Gift, earlier: Iterable[Gift]) -> list[Gift]:
    """§47②. The threshold is read as counting the earlier gifts only."""
    candidates = from_same_donor(gift, earlier)
    return candidates if candidates and value_of(candidates) >= gift.law.aggregation_threshold else []


def allowance_left(gift: Gift, earlier: Iterable[Gift]) -> int:
    """§53: all donors of one relationship draw on one allowance."""
    used = sum(other.deduction for other in in_window(gift, earlier) if other.relationship is gift.relationship)
    return max(0, gift.law.allowance(gift.relationship, gift.minor) - used)


def marriage_cap_left(gift: Gift, earlier: Sequence[Gift]) -> int:
    """§53-2③: one cap for both events, which never resets."""
    if gift.relationship is not Relationship.ASCENDANT:
        return 0
    return max(0, gift.law.marriage_childbirth_cap - sum(other.marriage_deduction for other in earlier))
