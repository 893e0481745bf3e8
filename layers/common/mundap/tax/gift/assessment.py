"""The tax on one return, given gifts whose deductions are settled."""

from collections.abc import Sequence

from mundap.tax.gift.deductions import Ledger, occasions
from mundap.tax.gift.gifts import Gift, added_to, base_of, value_of
from mundap.tax.rates import percent_of, tax_on
from mundap_shared.frozen import Frozen


class Charged(Frozen):
    """The 산출세액 and the surtax that the added gifts have already borne."""

    tax: int = 0
    surtax: int = 0


class Assessment:
    """`declared` are the gifts of the day, and the last of them is the one that the return is for."""

    def __init__(self, declared: Sequence[Gift], added: Sequence[Gift], charged: Charged) -> None:
        self.added = added
        self.charged = charged
        self.gift = declared[-1]
        self.gifts = [*added, *declared]
        self.law = self.gift.law

        after_deductions = base_of(self.gifts)
        self.appraisal_fee = min(self.gift.appraisal_fee, after_deductions)
        self.base = after_deductions - self.appraisal_fee
        self.tax = tax_on(self.base, self.law)
        self.surtax = self._surtax() if self.tax and any(gift.skipping for gift in declared) else 0
        self.credit_limit = self.tax * min(base_of(added), self.base) // self.base if added and self.base else 0  # §58②
        self.prior_credit = min(charged.tax, self.credit_limit)
        self.final_tax = self.tax + self.surtax - self.prior_credit

    @property
    def filing_credit(self) -> int:
        """Not worked out with the rest, since the tables lack it for the oldest returns, which never need it."""
        return percent_of(self.final_tax, self.law.filing_credit_percent)

    @property
    def payable_tax(self) -> int:
        return self.final_tax - self.filing_credit

    @property
    def taxable_value(self) -> int:
        return value_of(self.gifts) - self.gift.debt

    @property
    def deduction(self) -> int:
        """An added gift brings back the deductions that it used."""
        return sum(gift.deduction for gift in self.gifts)

    @property
    def marriage_deduction(self) -> int:
        return sum(gift.marriage_deduction for gift in self.gifts)

    @property
    def is_large_gift_to_minor(self) -> bool:
        """§57①, 영 §46-3①. The value is read as the one before assumed debt."""
        return self.gift.minor and value_of(self.gifts) > self.law.surtax.minor_threshold

    @property
    def surtax_percents(self) -> list[int]:
        """The rate on each gift's part of the tax. An added gift keeps the rates of its own day."""
        large = self.is_large_gift_to_minor
        return [
            (gift.law.surtax.minor_percent if large else gift.law.surtax.percent) if gift.skipping else 0
            for gift in self.gifts
        ]

    def _surtax(self) -> int:
        """영 §46-3②."""
        weighted = sum(g.value * percent for g, percent in zip(self.gifts, self.surtax_percents, strict=True))
        return max(0, self.tax * weighted // (100 * value_of(self.gifts)) - self.charged.surtax)


def assess(ledger: Ledger) -> Assessment:
    if not ledger.earlier or value_of(ledger.declared) == ledger.present.debt:
        return Assessment(ledger.declared, [], Charged())
    return assess_adding(added_to(ledger.present, ledger.earlier), ledger)


def assess_adding(added: Sequence[Gift], ledger: Ledger) -> Assessment:
    use_stated = not any(reaches_past_window(gift, ledger) for gift in added)
    return Assessment(ledger.declared, added, _charged_on(added, use_stated))


def reaches_past_window(gift: Gift, ledger: Ledger) -> bool:
    """Whether this gift's return included gifts that the present return does not."""
    start = ledger.present.window_start
    before = added_to(gift, (other for other in ledger.earlier if other.day < gift.day))
    return gift.unexplained_base > 0 or any(other.day < start for other in before)


def _charged_on(gifts: Sequence[Gift], use_stated: bool) -> Charged:
    """Replay the returns of these gifts as if there had been no others (§58①)."""
    charged = Charged()
    before: list[Gift] = []
    for declared in occasions(gifts):
        added = added_to(declared[-1], before)
        then = Assessment(declared, added, charged if added else Charged())
        stated = then.gift.stated
        tax = stated.tax if use_stated and stated.tax is not None else then.tax
        surtax = stated.surtax if use_stated and stated.surtax is not None else then.surtax
        # A return's 산출세액 covers the gifts that it added, while its surtax is net of theirs.
        charged = Charged(tax if added else charged.tax + tax, charged.surtax + surtax)
        before += declared
    return charged
