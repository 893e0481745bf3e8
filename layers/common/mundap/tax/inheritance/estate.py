"""An estate under the law of the day of death, down to its taxable value (§13, §14)."""

from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from mundap.korean.periods import add_years
from mundap.tax.law import law_on
from mundap_shared.wire.inheritance_tax import InheritanceTaxInput, Recipient


def window_start(death: date, recipient: Recipient) -> date:
    """The first day on which a gift to this recipient is added to the estate (§13①)."""
    rule = law_on(death).lifetime_gifts
    return add_years(death, -(rule.non_heir_years if recipient is Recipient.NON_HEIR else rule.heir_years))


class Estate:
    def __init__(self, told: InheritanceTaxInput) -> None:
        self.told = told
        self.law = law_on(told.death_date)
        self.resident = not told.is_non_resident_decedent
        self.co_heirs = told.children_count or told.parents_count
        """Those who inherit beside a spouse: the children, or failing them the parents (민법 §1003)."""
        self.spouse_inherits_alone = told.has_spouse and not self.co_heirs

        self.left_to_grandchildren = self.given_to_grandchildren = 0
        for share in told.grandchild_shares:
            self.left_to_grandchildren += share.value
            self.given_to_grandchildren += share.added_gifts
        self.bequests = max(told.bequests_to_non_heirs, self.left_to_grandchildren)
        """A grandchild who does not stand in a parent's place is no first-ranking heir (§24 1호)."""

        self.added_gifts = [g for g in told.prior_gifts if g.gift_date >= window_start(told.death_date, g.recipient)]
        self.added_value = self.added_base = self.added_tax = self.given_to_heirs = 0
        for gift in self.added_gifts:
            self.added_value += gift.value
            self.added_base += gift.taxable_base
            self.added_tax += gift.calculated_tax
            self.given_to_heirs += 0 if gift.recipient is Recipient.NON_HEIR else gift.value

        self.after_debts = told.estate_value - told.public_charges - told.debts
        """Negative for an insolvent estate."""
        self.funeral = self._funeral() if self.resident else 0
        self.taxable = max(0, self.after_debts - self.funeral) + self.added_value
        """Debts beyond the estate do not come off the added gifts."""
        self.is_small = self.taxable <= self.law.lifetime_gifts.small_estate

    @property
    def spouse_legal_share(self) -> Fraction:
        return _legal_share(self.law.spouse_deduction.weight, self.co_heirs)

    def _funeral(self) -> int:
        """The floor needs no receipts (영 §9②). A non-resident's funeral is not deducted (§14②)."""
        rule, told = self.law.funeral, self.told
        return min(max(told.funeral_cost, rule.floor), rule.cap) + min(told.enshrinement_cost, rule.enshrinement_cap)


@lru_cache(maxsize=64)
def _legal_share(weight: Decimal, co_heirs: int) -> Fraction:
    return Fraction(weight) / (Fraction(weight) + co_heirs)
