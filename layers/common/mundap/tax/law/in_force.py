"""The law in force on a day."""

from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import TypeVar

from mundap.tax.law.tables import (
    Allowances,
    AnnualPayments,
    Bracket,
    CheapLoan,
    CheapSale,
    EstateDeadline,
    FinancialDeduction,
    Funeral,
    LatePayment,
    LateReturn,
    LifetimeGifts,
    Period,
    PersonalDeductions,
    Reduction,
    RelativeDegrees,
    SharedHouse,
    SpouseDeduction,
    Surtax,
    load_tables,
)
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import Frozen
from mundap_shared.wire.gift_tax import Relationship

_P = TypeVar("_P", bound=Period)


class MissingLawError(MundapError):
    def __init__(self, parameter: str, day: date) -> None:
        super().__init__(
            Code.TAX_DATE_UNSUPPORTED,
            f"{day}에 적용되는 세법 자료({parameter})가 없어 계산할 수 없습니다.",
            {"parameter": parameter, "date": day.isoformat()},
        )


class Law(Frozen, dict=True):
    """Tables begin on different days, so each is looked up, and may be missing, only when it is read."""

    day: date

    def _in_force(self, parameter: str, periods: tuple[_P, ...]) -> _P:
        for period in reversed(periods):
            if period.since <= self.day:
                return period
        raise MissingLawError(parameter, self.day)

    def allowance(self, relationship: Relationship, minor: bool) -> int:
        table = self.allowances
        return {
            Relationship.SPOUSE: table.spouse,
            Relationship.ASCENDANT: table.ascendant_to_minor if minor else table.ascendant,
            Relationship.DESCENDANT: table.descendant,
            Relationship.RELATIVE: table.relative,
            Relationship.OTHER: 0,
        }[relationship]

    @cached_property
    def allowances(self) -> Allowances:
        return self._in_force("allowances", load_tables().allowances)

    @cached_property
    def brackets(self) -> tuple[Bracket, ...]:
        return self._in_force("rates", load_tables().rates).brackets

    @cached_property
    def relative_degrees(self) -> RelativeDegrees:
        return self._in_force("relative_degrees", load_tables().relative_degrees)

    @cached_property
    def adult_age(self) -> int:
        return self._in_force("adulthood", load_tables().adulthood).age

    @cached_property
    def marriage_childbirth_cap(self) -> int:
        return self._in_force("marriage_childbirth", load_tables().marriage_childbirth).cap

    @cached_property
    def marriage_childbirth_years(self) -> int:
        return self._in_force("marriage_childbirth", load_tables().marriage_childbirth).years

    @cached_property
    def aggregation_years(self) -> int:
        return self._in_force("aggregation", load_tables().aggregation).years

    @cached_property
    def aggregation_threshold(self) -> int:
        return self._in_force("aggregation", load_tables().aggregation).threshold

    @cached_property
    def minimum_base(self) -> int:
        return self._in_force("base", load_tables().base).minimum

    @cached_property
    def appraisal_fee_cap(self) -> int:
        return self._in_force("base", load_tables().base).appraisal_fee_cap

    @cached_property
    def surtax(self) -> Surtax:
        return self._in_force("surtax", load_tables().surtax)

    @cached_property
    def filing_credit_percent(self) -> int:
        return self._in_force("filing_credit", load_tables().filing_credit).percent

    @cached_property
    def deadline_months(self) -> int:
        return self._in_force("deadline", load_tables().deadline).months

    @cached_property
    def instalment_threshold(self) -> int:
        return self._in_force("instalments", load_tables().instalments).threshold

    @cached_property
    def instalment_months(self) -> int:
        return self._in_force("instalments", load_tables().instalments).months

    @cached_property
    def annual_instalment_threshold(self) -> int:
        return self._in_force("annual_instalments", load_tables().annual_instalments).threshold

    @cached_property
    def annual_instalment_years(self) -> int:
        return self._in_force("annual_instalments", load_tables().annual_instalments).years

    @cached_property
    def no_return_percent(self) -> int:
        return self._in_force("no_return", load_tables().no_return).percent

    @cached_property
    def assessment_years_without_return(self) -> int:
        return self._in_force("assessment_limit", load_tables().assessment_limit).years_without_return

    @cached_property
    def late_return(self) -> LateReturn:
        return self._in_force("late_return", load_tables().late_return)

    @cached_property
    def late_return_reductions(self) -> tuple[Reduction, ...]:
        return self.late_return.reductions

    @cached_property
    def late_payment(self) -> LatePayment:
        return self._in_force("late_payment", load_tables().late_payment)

    @cached_property
    def daily_interest_percent(self) -> Decimal:
        return self.late_payment.daily_percent

    @cached_property
    def cheap_loan(self) -> CheapLoan:
        return self._in_force("cheap_loan", load_tables().cheap_loan)

    @cached_property
    def loan_interest_percent(self) -> Decimal:
        return self.cheap_loan.interest_percent

    @cached_property
    def cheap_sale(self) -> CheapSale:
        return self._in_force("cheap_sale", load_tables().cheap_sale)

    @cached_property
    def funeral(self) -> Funeral:
        return self._in_force("funeral", load_tables().funeral)

    @cached_property
    def lifetime_gifts(self) -> LifetimeGifts:
        return self._in_force("lifetime_gifts", load_tables().lifetime_gifts)

    @cached_property
    def personal_deductions(self) -> PersonalDeductions:
        return self._in_force("personal_deductions", load_tables().personal_deductions)

    @cached_property
    def spouse_deduction(self) -> SpouseDeduction:
        return self._in_force("spouse_deduction", load_tables().spouse_deduction)

    @cached_property
    def financial_deduction(self) -> FinancialDeduction:
        return self._in_force("financial_deduction", load_tables().financial_deduction)

    @cached_property
    def shared_house(self) -> SharedHouse:
        return self._in_force("shared_house", load_tables().shared_house)

    @cached_property
    def estate_surtax(self) -> Surtax:
        return self._in_force("estate_surtax", load_tables().estate_surtax)

    @cached_property
    def estate_deadline(self) -> EstateDeadline:
        return self._in_force("estate_deadline", load_tables().estate_deadline)

    @cached_property
    def estate_annual_instalments(self) -> AnnualPayments:
        return self._in_force("estate_annual_instalments", load_tables().estate_annual_instalments)


@lru_cache(maxsize=256)
def law_on(day: date) -> Law:
    return Law(day)


def first_supported_day() -> date:
    return load_tables().first_supported_day


def first_derivable_day() -> date:
    """The oldest earlier gift whose return can be worked out."""
    return load_tables().first_derivable_day


def checked_through() -> date:
    return load_tables().checked_through


def extra_holidays() -> frozenset[date]:
    return load_tables().extra_holidays


def interest_periods() -> tuple[LatePayment, ...]:
    return load_tables().late_payment
