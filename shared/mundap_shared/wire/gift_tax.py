"""POST /api/calculate/gift-tax."""

from datetime import date
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from mundap_shared import limits
from mundap_shared.wire.base import Composed, Day, Flag, Input, Model, Won
from mundap_shared.wire.citation import Citation


class Relationship(StrEnum):
    """What the donor is to the recipient."""

    SPOUSE = "배우자"
    ASCENDANT = "직계존속"
    DESCENDANT = "직계비속"
    RELATIVE = "기타친족"
    OTHER = "기타"


class PriorGift(Input):
    """An earlier gift to the same recipient. The figures of its return are derived when left out."""

    gift_date: Day
    value: Won = Field(description="When it was given, before any debt.")
    secured_debt: Won = Field(0, description="Debt that the recipient took over with it.")
    same_donor: Flag | None = Field(None, description="For an ascendant, includes that person's spouse.")
    donor_relationship: Annotated[Relationship, Composed] | None = None
    is_generation_skipping: Flag | None = None
    is_minor_recipient: Flag | None = None
    deduction_used: Won | None = Field(None, description="This gift's own relationship deduction.")
    marriage_childbirth_deduction_used: Won | None = None
    taxable_base: Won | None = Field(None, description="As on that return, so cumulative.")
    calculated_tax: Won | None = Field(None, description="As on that return, so cumulative.")
    surtax: Won | None = None


class GiftTaxInput(Input):
    gift_date: Day
    donor_relationship: Annotated[Relationship, Composed]
    gift_property_value: Won
    is_generation_skipping: Flag = Field(False, description="True when the surtax applies.")
    is_minor_recipient: Flag = False
    is_non_resident: Flag = False
    marriage_deduction_amount: Won = 0
    childbirth_deduction_amount: Won = 0
    secured_debt: Won = 0
    appraisal_fee: Won = 0
    prior_gifts: list[PriorGift] = Field(default_factory=list, max_length=limits.PRIOR_GIFTS)
    as_of: Day | None = Field(None, description="The day of filing and payment for `late_filing`; default today.")


class Step(Model):
    step: int
    key: str = Field(description="A stable name for this line.")
    description: str
    value: int = Field(description="Negative for what is taken off.")
    detail: str
    is_total: bool = Field(description="A subtotal or total, rather than a line that leads to one.")
    citation: Citation


class LateFiling(Model):
    """What a recipient who has not filed owes on filing and paying on `as_of`."""

    as_of: date
    unpaid_tax: int
    filing_penalty: int
    filing_penalty_reduction_percent: int
    interest_days: int
    late_payment_penalty: int
    total_due: int
    steps: list[Step]


class Instalments(Model):
    """분납: paying in two parts."""

    first_payment: int
    second_payment: int
    second_deadline: date


class GiftTaxResult(Model):
    gift_value: int
    added_prior_gifts: int
    taxable_value: int
    relationship_deduction: int
    marriage_childbirth_deduction: int
    total_deduction: int
    taxable_base: int
    calculated_tax: int
    surtax: int
    prior_tax_credit: int
    final_tax: int
    filing_credit: int
    payable_tax: int = Field(description="If filed on time, whatever today's date is.")
    cash_payment: int = Field(description="`payable_tax` with amounts under 10 won dropped.")
    filing_deadline: date
    instalments: Instalments | None
    late_filing: LateFiling | None = Field(description="Null until the deadline has passed.")
    steps: list[Step]
    warnings: list[str]
    citations: list[Citation]
    law_checked_through: date
