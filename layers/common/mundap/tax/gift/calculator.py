"""Gift tax from a request, with its working, deadline and warnings."""

from collections.abc import Callable, Iterator
from datetime import date

from mundap.tax.deadline import filing_deadline
from mundap.tax.gift.assessment import Assessment, assess
from mundap.tax.gift.assumptions import assumptions
from mundap.tax.gift.cautions import cautions
from mundap.tax.gift.deductions import History, Ledger, history_on, settle
from mundap.tax.gift.gifts import Gift, value_of
from mundap.tax.gift.intake import earlier_gifts, marriage_claim, present_gift
from mundap.tax.gift.working import steps_of
from mundap.tax.instalments import split_payment
from mundap.tax.law import checked_through
from mundap.tax.penalties import late_filing, late_filing_warnings
from mundap.tax.rates import in_cash
from mundap.tax.steps import citations_of
from mundap_shared.frozen import replace
from mundap_shared.wire.gift_tax import GiftTaxInput, GiftTaxResult


def calculate(gift: GiftTaxInput, today: date) -> GiftTaxResult:
    """Raises a `MundapError` naming the field for an unsupported date or a contradiction."""
    ledger = ledger_of(gift)
    present, result = ledger.present, assess(ledger)
    deadline = filing_deadline(present.day, result.law.deadline_months)
    late = late_filing(result.final_tax, deadline, gift.as_of or today)
    steps = steps_of(result, ledger)
    late_steps = late.steps if late and late.total_due else []
    return GiftTaxResult(
        gift_value=present.value,
        added_prior_gifts=value_of([*result.added, *ledger.same_day]),
        taxable_value=result.taxable_value,
        relationship_deduction=result.deduction,
        marriage_childbirth_deduction=result.marriage_deduction,
        total_deduction=result.deduction + result.marriage_deduction,
        taxable_base=result.base,
        calculated_tax=result.tax,
        surtax=result.surtax,
        prior_tax_credit=result.prior_credit,
        final_tax=result.final_tax,
        filing_credit=result.filing_credit,
        payable_tax=result.payable_tax,
        cash_payment=in_cash(result.payable_tax),
        filing_deadline=deadline,
        instalments=split_payment(result.payable_tax, deadline, result.law),
        late_filing=late,
        steps=steps,
        warnings=[
            *cautions(gift, result, ledger),
            *assumptions(result, ledger),
            *late_filing_warnings(late, deadline),
        ],
        citations=citations_of([*steps, *late_steps], _further_articles(result, ledger)),
        law_checked_through=checked_through(),
    )


def payable_tax(gift: GiftTaxInput) -> int:
    """The figure alone, for a variant whose working nobody will read."""
    return assess(ledger_of(gift)).payable_tax


def tax_by_value(gift: GiftTaxInput) -> Callable[[int], int]:
    """`payable_tax` for any value of the present gift. The earlier ones are settled once, since a search tries many."""
    present = present_gift(gift)
    history, claim = _history(gift, present), marriage_claim(gift)

    def tax_on(value: int) -> int:
        worth = replace(present, value=value, debt=min(gift.secured_debt, value))
        return assess(settle(worth, history, claim)).payable_tax

    return tax_on


def ledger_of(gift: GiftTaxInput) -> Ledger:
    present = present_gift(gift)
    return settle(present, _history(gift, present), marriage_claim(gift))


def _history(gift: GiftTaxInput, present: Gift) -> History:
    return history_on(present.day, earlier_gifts(gift, present)) if gift.prior_gifts else History([], [])


def _further_articles(result: Assessment, ledger: Ledger) -> Iterator[str]:
    """What the answer rests on besides its steps."""
    yield "deadline"
    if result.tax:
        yield "rate_table"
    if ledger.simultaneous:
        yield "shared_allowance"
    if not ledger.present.resident:
        yield "taxpayer"
    if result.payable_tax > result.law.annual_instalment_threshold:
        yield "annual_instalments"
