"""Hands out the allowance: the earliest gift first, simultaneous ones in proportion (영 §46①)."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import accumulate, groupby, pairwise

from mundap.korean.writing import won
from mundap.tax.gift.gifts import Gift, allowance_left, base_of, marriage_cap_left
from mundap.tax.gift.stated_returns import reconcile
from mundap_shared.errors import invalid
from mundap_shared.frozen import Frozen, replace


class Ledger(Frozen):
    """Every gift with its deductions settled."""

    present: Gift
    same_day: list[Gift]
    """From the same donor, and on the same return."""
    simultaneous: list[Gift]
    """From other donors, sharing the allowance."""
    earlier: list[Gift]
    """Oldest first."""
    marriage_claim: int
    """As much of the claim as the recipient is entitled to, whether or not the gift is that large."""

    @property
    def declared(self) -> list[Gift]:
        return [*self.same_day, self.present]

    @property
    def others(self) -> list[Gift]:
        return [*self.earlier, *self.same_day, *self.simultaneous]


class History(Frozen):
    """The other gifts, as far as they can be settled without knowing what the present one is worth."""

    earlier: list[Gift]
    alongside: list[Gift]
    """Of the present gift's day, and waiting for their share of the allowance."""


def history_on(day: date, priors: Iterable[Gift]) -> History:
    ordered = sorted(priors, key=_order)
    _check_marriage_deductions(ordered)
    alongside = [gift for gift in ordered if gift.day == day and not gift.has_own_return]
    return History(_settle_earlier(ordered[: len(ordered) - len(alongside)]), alongside)


def settle(present: Gift, history: History, marriage_claim: int) -> Ledger:
    present, *alongside = _share([present, *history.alongside], history.earlier)
    same_day = [gift for gift in alongside if gift.same_donor]
    simultaneous = [gift for gift in alongside if not gift.same_donor]
    claim = 0
    if marriage_claim and present.resident:
        claim = min(marriage_claim, marriage_cap_left(present, [*history.earlier, *alongside]))
        present = replace(present, marriage_deduction=min(claim, base_of([present, *same_day])))
    return Ledger(present, same_day, simultaneous, history.earlier, claim)


def _order(gift: Gift) -> tuple[object, ...]:
    """By day; within one, stated returns as their cumulative figures grow, then the present donor's gifts.

    The remaining keys keep the order of the input from deciding anything.
    """
    figures = [-1 if figure is None else figure for figure in gift.stated.figures]
    ties = gift.value, gift.marriage_deduction, gift.skipping, gift.stated.marriage_deduction is None
    return gift.day, not gift.has_own_return, figures, not gift.same_donor, gift.relationship, ties


def _check_marriage_deductions(gifts: Sequence[Gift]) -> None:
    for index, gift in enumerate(gifts):
        if gift.marriage_deduction and gift.marriage_deduction > (left := marriage_cap_left(gift, gifts[:index])):
            message = f"그날 받을 수 있던 혼인·출산 공제는 {won(left)}까지입니다."
            raise invalid({f"{gift.stated.path}.marriage_childbirth_deduction_used": message})


def _settle_earlier(gifts: Iterable[Gift]) -> list[Gift]:
    settled: list[Gift] = []
    for group in occasions(gifts):
        settled += [reconcile(group[0], settled)] if group[0].has_own_return else _share(group, settled)
    return settled


def occasions(gifts: Iterable[Gift]) -> Iterator[list[Gift]]:
    """Gifts of one day go together, except that one with a stated return stands alone."""
    for _, group in groupby(
        gifts, lambda gift: (gift.day, gift.relationship, gift.has_own_return and gift.stated.path)
    ):
        yield list(group)


def _share(gifts: Sequence[Gift], earlier: Sequence[Gift]) -> list[Gift]:
    """Shares are rounded as running totals, so that no won of the allowance is lost."""
    total = base_of(gifts)
    if not total or not gifts[0].resident:
        return list(gifts)
    allowance = min(allowance_left(gifts[0], earlier), total)
    if len(gifts) == 1:
        return [replace(gifts[0], deduction=allowance)]
    marks = [allowance * running // total for running in accumulate((gift.base for gift in gifts), initial=0)]
    return [replace(gift, deduction=end - start) for gift, (start, end) in zip(gifts, pairwise(marks), strict=True)]
