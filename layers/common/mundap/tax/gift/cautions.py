"""Warnings about the present gift: what was left out or capped, and what the recipient must know."""

from collections.abc import Iterator

from mundap.korean.writing import long_date, won_in_words
from mundap.tax.gift.assessment import Assessment
from mundap.tax.gift.deductions import Ledger
from mundap.tax.gift.intake import marriage_claim
from mundap.tax.instalments import annual_payments_notice
from mundap.tax.law import checked_through
from mundap_shared.wire.gift_tax import GiftTaxInput, Relationship

_PRESUMED_NOT_TO_ASSUME_DEBT = (Relationship.SPOUSE, Relationship.ASCENDANT, Relationship.DESCENDANT)


def cautions(request: GiftTaxInput, result: Assessment, ledger: Ledger) -> Iterator[str]:
    gift, law = result.gift, result.law
    if gift.day > checked_through():
        yield (
            f"{long_date(checked_through())}까지 확인한 세법으로 계산했습니다. "
            "증여일까지 법이 바뀌면 세액이 달라질 수 있습니다."
        )
    if request.is_generation_skipping and not gift.skipping:
        yield "세대생략 할증은 조부모 등 직계존속의 증여에만 붙으므로 적용하지 않았습니다."
    if not gift.resident:
        yield "비거주자는 증여재산공제를 받지 못하며, 증여자도 증여세를 연대하여 납부할 의무가 있습니다."
        yield "국내 재산을 받은 것으로 보고 계산했습니다. 국외 재산에는 다른 규정이 적용됩니다."
    yield from _about_marriage(request, ledger)
    yield from _about_debt(request)
    if request.appraisal_fee > gift.appraisal_fee:
        yield f"감정평가 수수료는 한도인 {won_in_words(gift.appraisal_fee)}까지만 반영했습니다."
    if result.payable_tax > law.annual_instalment_threshold:
        yield annual_payments_notice(law.annual_instalment_threshold, law.annual_instalment_years)


def _about_marriage(request: GiftTaxInput, ledger: Ledger) -> Iterator[str]:
    gift, law = ledger.present, ledger.present.law
    asked = marriage_claim(request)
    if not asked:
        return
    if not law.marriage_childbirth_cap:
        yield "혼인·출산 공제가 시행되기 전의 증여여서 이 공제는 적용하지 않았습니다."
    elif gift.relationship is not Relationship.ASCENDANT:
        yield "혼인·출산 공제는 부모·조부모 등 직계존속의 증여에만 해당하므로 적용하지 않았습니다."
    elif not gift.resident:
        yield "혼인·출산 공제는 거주자만 받을 수 있어 적용하지 않았습니다."
    elif asked > ledger.marriage_claim:
        cap = won_in_words(law.marriage_childbirth_cap)
        yield f"혼인·출산 공제는 이미 받은 것까지 합해 평생 {cap}이 한도여서, 초과분은 공제하지 않았습니다."
    years = law.marriage_childbirth_years
    if gift.marriage_deduction and request.marriage_deduction_amount:
        yield (
            f"혼인 공제는 혼인신고일 전후 {years}년 안의 증여에만 적용됩니다. "
            f"미리 공제받고 {years}년 안에 혼인하지 않으면 세금과 이자를 내야 합니다."
        )
    if gift.marriage_deduction and request.childbirth_deduction_amount:
        yield f"출산 공제는 자녀의 출생일이나 입양신고일부터 {years}년 안의 증여에만 적용됩니다."


def _about_debt(request: GiftTaxInput) -> Iterator[str]:
    if not request.secured_debt:
        return
    if request.secured_debt > request.gift_property_value:
        yield "인수한 채무가 재산가액보다 커서 이번 증여의 과세가액을 0원으로 보았습니다."
    if request.donor_relationship in _PRESUMED_NOT_TO_ASSUME_DEBT:
        yield "배우자나 직계존비속 사이에서는 채무를 실제로 인수했음을 서류로 입증해야 뺄 수 있습니다."
    yield "넘긴 채무만큼은 양도로 보아 증여자에게 양도소득세가 나올 수 있습니다."
