"""Inheritance tax from a request, with its working, deadline and warnings."""

from collections.abc import Iterator
from datetime import date

from mundap.korean.writing import won
from mundap.tax.deadline import filing_deadline
from mundap.tax.inheritance.assessment import Assessment, assess, tax_on_a_late_return
from mundap.tax.inheritance.cautions import cautions
from mundap.tax.inheritance.estate import Estate
from mundap.tax.inheritance.intake import checked_estate
from mundap.tax.inheritance.working import steps_of
from mundap.tax.instalments import split_payment
from mundap.tax.law import checked_through
from mundap.tax.penalties import late_filing, late_filing_warnings
from mundap.tax.rates import in_cash
from mundap.tax.steps import citations_of
from mundap_shared.wire.inheritance_tax import InheritanceTaxInput, InheritanceTaxResult


def calculate(request: InheritanceTaxInput, today: date) -> InheritanceTaxResult:
    """Raises a `MundapError` naming the field for an unsupported date or a contradiction."""
    return written_out(assess(checked_estate(request)), today)


def written_out(result: Assessment, today: date) -> InheritanceTaxResult:
    estate, request = result.estate, result.estate.told
    deadline = deadline_of(estate)
    as_of = request.as_of or today
    late = late_filing(tax_on_a_late_return(estate), deadline, as_of) if as_of > deadline else None
    steps = steps_of(result)
    warnings = [*cautions(result, deadline), *late_filing_warnings(late, deadline)]
    if late and late.unpaid_tax != result.final_tax:
        warnings.append(f"기한 후 신고에서는 받을 수 있는 인적공제가 달라 본세가 {won(late.unpaid_tax)}입니다.")
    return InheritanceTaxResult(
        estate_value=request.estate_value,
        added_prior_gifts=estate.added_value,
        taxable_estate=estate.taxable,
        spouse_deduction=result.deductions.spouse,
        spouse_deduction_limit=result.deductions.spouse_limit,
        total_deduction=result.deductions.total,
        taxable_base=result.base,
        calculated_tax=result.tax,
        surtax=result.surtax,
        gift_tax_credit=result.gift_tax_credit,
        final_tax=result.final_tax,
        filing_credit=result.filing_credit,
        payable_tax=result.payable_tax,
        cash_payment=in_cash(result.payable_tax),
        filing_deadline=deadline,
        instalments=split_payment(result.payable_tax, deadline, estate.law) if request.filed_on_time else None,
        late_filing=late,
        steps=steps,
        warnings=warnings,
        citations=citations_of([*steps, *(late.steps if late and late.total_due else [])], _further_articles(result)),
        law_checked_through=checked_through(),
    )


def deadline_of(estate: Estate) -> date:
    told, period = estate.told, estate.law.estate_deadline
    return filing_deadline(told.death_date, period.months_abroad if told.address_abroad else period.months)


def _further_articles(result: Assessment) -> Iterator[str]:
    """What the answer rests on besides its steps."""
    yield "estate_deadline"
    if result.deductions.spouse:
        yield "legal_share"
    if result.payable_tax > result.estate.law.estate_annual_instalments.threshold:
        yield "annual_instalments"
