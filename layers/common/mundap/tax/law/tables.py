"""The shape of tables.toml, and its loader."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cache

import msgspec

from mundap_shared.frozen import Frozen
from mundap_shared.packaged import toml_table
from mundap_shared.records import Json


class Support(StrEnum):
    """How a table's figures are known."""

    STATUTE = "statute"
    SECOND_HAND = "second-hand"
    UNCHECKED = "unchecked"


class Row(Frozen, forbid_unknown_fields=True):
    """A misspelt key would silently drop a figure, so unknown keys are refused."""


class Period(Row):
    """One complete table, in force from `since` until the next one."""

    since: date
    article: str
    support: Support

    def as_json(self) -> Json:
        return msgspec.json.decode(msgspec.json.encode(self), type=Json)


class Bracket(Row, kw_only=True):
    up_to: int | None = None
    percent: int
    offset: int


class Rates(Period):
    brackets: tuple[Bracket, ...]


class Allowances(Period):
    spouse: int
    ascendant: int
    ascendant_to_minor: int
    descendant: int
    relative: int


class RelativeDegrees(Period):
    blood: int
    in_law: int


class Adulthood(Period):
    age: int


class MarriageChildbirth(Period):
    cap: int
    years: int


class Aggregation(Period):
    years: int
    threshold: int


class Base(Period):
    minimum: int
    appraisal_fee_cap: int


class Surtax(Period):
    percent: int
    minor_percent: int
    minor_threshold: int


class Percentage(Period):
    percent: int


class Deadline(Period):
    months: int


class TwoPayments(Period):
    threshold: int
    months: int


class AnnualPayments(Period):
    threshold: int
    years: int


class AssessmentLimit(Period):
    years_without_return: int


class Reduction(Row):
    months: int
    percent: int


class LateReturn(Period):
    reductions: tuple[Reduction, ...]


class LatePayment(Period):
    daily_percent: Decimal
    counts_payment_day: bool


class CheapLoan(Period):
    interest_percent: Decimal
    threshold: int


class CheapSale(Period):
    margin_percent: int
    margin_cap: int


class Funeral(Period):
    floor: int
    cap: int
    enshrinement_cap: int


class LifetimeGifts(Period):
    heir_years: int
    non_heir_years: int
    small_estate: int


class PersonalDeductions(Period):
    basic: int
    child: int
    minor_per_year: int
    senior: int
    senior_age: int
    disabled_per_year: int
    lump_sum: int
    late_return_may_itemise: bool


class SpouseDeduction(Period):
    floor: int
    cap: int
    weight: Decimal
    division_months: int


class FinancialDeduction(Period):
    percent: int
    floor: int
    cap: int


class SharedHouse(Period):
    percent: int
    cap: int
    years: int


class EstateDeadline(Deadline):
    months_abroad: int


class Tables(Row):
    checked_through: date
    first_supported_day: date
    first_derivable_day: date
    extra_holidays: frozenset[date]
    rates: tuple[Rates, ...]
    allowances: tuple[Allowances, ...]
    relative_degrees: tuple[RelativeDegrees, ...]
    adulthood: tuple[Adulthood, ...]
    marriage_childbirth: tuple[MarriageChildbirth, ...]
    aggregation: tuple[Aggregation, ...]
    base: tuple[Base, ...]
    surtax: tuple[Surtax, ...]
    filing_credit: tuple[Percentage, ...]
    deadline: tuple[Deadline, ...]
    instalments: tuple[TwoPayments, ...]
    annual_instalments: tuple[AnnualPayments, ...]
    no_return: tuple[Percentage, ...]
    assessment_limit: tuple[AssessmentLimit, ...]
    late_return: tuple[LateReturn, ...]
    late_payment: tuple[LatePayment, ...]
    cheap_loan: tuple[CheapLoan, ...]
    cheap_sale: tuple[CheapSale, ...]
    funeral: tuple[Funeral, ...]
    lifetime_gifts: tuple[LifetimeGifts, ...]
    personal_deductions: tuple[PersonalDeductions, ...]
    spouse_deduction: tuple[SpouseDeduction, ...]
    financial_deduction: tuple[FinancialDeduction, ...]
    shared_house: tuple[SharedHouse, ...]
    estate_surtax: tuple[Surtax, ...]
    estate_deadline: tuple[EstateDeadline, ...]
    estate_annual_instalments: tuple[AnnualPayments, ...]


@cache
def load_tables() -> Tables:
    return msgspec.convert(toml_table("mundap.tax.law", "tables"), Tables)
