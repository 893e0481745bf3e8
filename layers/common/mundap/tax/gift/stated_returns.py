"""Completes an earlier return from whichever of its figures were given, and refuses impossible ones."""

from collections.abc import Sequence

from mundap.korean.writing import won
from mundap.tax.gift.gifts import Gift, added_to, allowance_left, base_of, marriage_cap_left
from mundap.tax.rates import base_taxed_at, percent_of, tax_on
from mundap_shared.errors import MundapError, invalid
from mundap_shared.frozen import replace

# A figure copied from a payment slip has lost its last digit.
_ROUNDING = 10


def reconcile(gift: Gift, earlier: Sequence[Gift]) -> Gift:
    """The gift with its deductions, and with its stated tax filled in if the base was stated."""
    stated, law = gift.stated, gift.law
    allowance = allowance_left(gift, earlier)
    if (stated.deduction or 0) > allowance:
        raise _refusal(
            gift,
            "deduction_used",
            f"그날 남아 있던 공제 한도는 {won(allowance)}입니다. 앞선 증여에서 쓴 공제는 빼고 적어 주세요.",
        )
    before_deduction = base_of(added_to(gift, earlier)) + gift.base
    most = min(allowance, gift.base)
    deduction = (most if gift.resident else 0) if stated.deduction is None else stated.deduction
    base = _base(gift, expected=before_deduction - deduction)
    if stated.deduction is None:
        deduction = min(max(0, before_deduction - base), most)
    gift = replace(gift, deduction=deduction)

    shortfall = before_deduction - deduction - base
    if (
        shortfall > law.appraisal_fee_cap
        and stated.marriage_deduction is None
        and (stated.base is not None or stated.tax == 0)
    ):
        gift = replace(gift, marriage_deduction=min(shortfall, gift.base, marriage_cap_left(gift, earlier)))
        shortfall -= gift.marriage_deduction
    # That return may have had an appraisal fee, or set spare allowance against the gifts it added.
    spare = allowance - deduction if deduction == most else 0
    if shortfall > law.appraisal_fee_cap + spare:
        raise _refusal(
            gift,
            "calculated_tax" if stated.base is None else "taxable_base",
            "증여 금액에 비해 너무 작습니다. 앞선 증여를 합산한 신고서의 금액인지 확인하고, "
            "그때 넘겨받은 채무(secured_debt)나 혼인·출산 공제가 있었다면 함께 적어 주세요.",
        )

    tax = tax_on(base, law)
    if (stated.surtax or 0) > percent_of(tax, law.surtax.minor_percent) + _ROUNDING and gift.same_donor:
        raise _refusal(gift, "surtax", f"산출세액 {won(tax)}에 붙을 수 있는 할증세액보다 큽니다.")
    if stated.tax is None and stated.base is not None:
        stated = replace(stated, tax=tax)
    return replace(gift, stated=stated, unexplained_base=-shortfall)


def _base(gift: Gift, expected: int) -> int:
    """The base of the return: as stated, else as the stated tax implies, else as expected."""
    stated, law = gift.stated, gift.law
    base = expected if stated.base is None else stated.base
    if stated.tax is None:
        return base
    candidates = [base] if stated.base is not None else [base, base_taxed_at(stated.tax, law)]
    for candidate in candidates:
        if abs(stated.tax - tax_on(candidate, law)) < _ROUNDING:
            return candidate
    raise _refusal(
        gift,
        "calculated_tax",
        f"과세표준 {won(base)}의 산출세액은 {won(tax_on(base, law))}입니다. "
        "할증과 세액공제를 반영하기 전의 금액을 적어 주세요.",
    )


def _refusal(gift: Gift, field: str, message: str) -> MundapError:
    return invalid({f"{gift.stated.path}.{field}": message})
