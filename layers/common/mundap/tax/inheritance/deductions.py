"""What comes off the taxable estate (§18 to §24). A non-resident's estate has only the basic deduction."""

from mundap.tax.inheritance.estate import Estate
from mundap.tax.rates import percent_of
from mundap_shared.frozen import Frozen
from mundap_shared.wire.inheritance_tax import Recipient


class Deductions(Frozen):
    limit: int
    lump_sum: int = 0
    """Takes the place of `basic` and `personal`."""
    basic: int = 0
    personal: int = 0
    spouse: int = 0
    spouse_limit: int = 0
    """The most that any share for the spouse could deduct."""
    financial: int = 0
    house: int = 0

    @property
    def claimed(self) -> int:
        return self.lump_sum + self.basic + self.personal + self.spouse + self.financial + self.house

    @property
    def total(self) -> int:
        return min(self.claimed, self.limit)


def deductions_of(estate: Estate, *, itemises: bool) -> Deductions:
    """`itemises` is false without a return, which leaves only the lump sum (§21①)."""
    rule = estate.law.personal_deductions
    if not estate.resident:
        return Deductions(_overall_limit(estate), basic=rule.basic)
    personal, spouse_limit = _personal(estate), _spouse_limit(estate)
    itemised = estate.spouse_inherits_alone or (itemises and rule.basic + personal > rule.lump_sum)
    return Deductions(
        _overall_limit(estate),
        lump_sum=0 if itemised else rule.lump_sum,
        basic=rule.basic if itemised else 0,
        personal=personal if itemised else 0,
        spouse=min(max(estate.told.spouse_actual_inheritance, estate.law.spouse_deduction.floor), spouse_limit),
        spouse_limit=spouse_limit,
        financial=_financial(estate),
        house=_house(estate),
    )


def _spouse_limit(estate: Estate) -> int:
    """The spouse's legal share (§19①), from which the funeral is not subtracted (영 §17①)."""
    if not estate.told.has_spouse:
        return 0
    rule, share = estate.law.spouse_deduction, estate.spouse_legal_share
    shared = estate.after_debts - estate.bequests + estate.given_to_heirs
    received = sum(gift.taxable_base for gift in estate.added_gifts if gift.recipient is Recipient.SPOUSE)
    return max(rule.floor, min(shared * share.numerator // share.denominator - received, rule.cap))


def _personal(estate: Estate) -> int:
    told, rule = estate.told, estate.law.personal_deductions
    return (
        told.children_count * rule.child
        + sum(estate.law.adult_age - age for age in told.minor_ages) * rule.minor_per_year
        + told.seniors_count * rule.senior
        + told.disabled_life_expectancy_years * rule.disabled_per_year
    )


def _financial(estate: Estate) -> int:
    assets, rule = estate.told.net_financial_assets, estate.law.financial_deduction
    return min(assets, max(percent_of(assets, rule.percent), rule.floor), rule.cap)


def _house(estate: Estate) -> int:
    told, rule = estate.told, estate.law.shared_house
    return min(percent_of(max(0, told.cohabiting_house_value - told.cohabiting_house_debt), rule.percent), rule.cap)


def _overall_limit(estate: Estate) -> int:
    return max(0, estate.taxable - estate.bequests - (0 if estate.is_small else estate.added_base))
