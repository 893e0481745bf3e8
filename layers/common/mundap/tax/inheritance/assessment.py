"""The figures of one return, from the taxable estate to the tax payable."""

from mundap.tax.inheritance.deductions import deductions_of
from mundap.tax.inheritance.estate import Estate
from mundap.tax.rates import percent_of, tax_on
from mundap_shared.wire.inheritance_tax import GrandchildShare


class Assessment:
    def __init__(self, estate: Estate, *, itemises: bool) -> None:
        told, law = estate.told, estate.law
        self.estate = estate
        self.deductions = deductions_of(estate, itemises=itemises)

        after_deductions = estate.taxable - self.deductions.total
        self.appraisal_fee = min(told.appraisal_fee, law.appraisal_fee_cap, after_deductions)
        self.base = after_deductions - self.appraisal_fee
        self.tax = tax_on(self.base, law)
        self.surtax = self._surtax() if told.grandchild_shares else 0
        self.credit_limit = self._credit_limit()
        self.gift_tax_credit = min(estate.added_tax, self.credit_limit)
        self.final_tax = self.tax + self.surtax - self.gift_tax_credit
        self.filing_credit = percent_of(self.final_tax, law.filing_credit_percent) if told.filed_on_time else 0
        self.payable_tax = self.final_tax - self.filing_credit

    @property
    def surtax_whole(self) -> int:
        """The estate, with the added gifts of heirs and legatees, of which a grandchild's part is taken (§27)."""
        return self.estate.told.estate_value + self.estate.given_to_heirs + self.estate.given_to_grandchildren

    def surtax_percent(self, share: GrandchildShare) -> int:
        rule = self.estate.law.estate_surtax
        is_large = share.value + share.added_gifts > rule.minor_threshold
        return rule.minor_percent if share.is_minor and is_large else rule.percent

    def _surtax(self) -> int:
        shares = self.estate.told.grandchild_shares
        weighted = sum((share.value + share.added_gifts) * self.surtax_percent(share) for share in shares)
        return self.tax * weighted // (100 * self.surtax_whole) if weighted else 0

    def _credit_limit(self) -> int:
        """The added gifts' part of the tax (§28②). Each heir has a further limit, which needs the division."""
        if self.estate.is_small or not self.tax:
            return 0
        return min(self.tax, self.tax * self.estate.added_base // self.base)


def assess(estate: Estate) -> Assessment:
    return Assessment(estate, itemises=estate.told.filed_on_time)


def tax_on_a_late_return(estate: Estate) -> int:
    return Assessment(estate, itemises=estate.law.personal_deductions.late_return_may_itemise).final_tax
