"""The steps of a gift-tax result: one sum down to 과세표준, and a second from 산출세액."""

from mundap.korean.writing import long_date, won, won_in_words
from mundap.tax.gift.assessment import Assessment
from mundap.tax.gift.deductions import Ledger
from mundap.tax.gift.gifts import in_window, value_of
from mundap.tax.rates import rate_working
from mundap.tax.steps import Working
from mundap_shared.wire.gift_tax import Relationship, Step


def steps_of(result: Assessment, ledger: Ledger) -> list[Step]:
    working = Working()
    _write_value(working, result, ledger)
    _write_base(working, result, ledger)
    _write_tax(working, result)
    return working.steps


def _write_value(working: Working, result: Assessment, ledger: Ledger) -> None:
    gift = result.gift
    working.line("gift_value", "증여재산가액", gift.value, f"{long_date(gift.day)} 기준", "valuation")
    working.line_unless_zero("secured_debt", "인수한 채무", -gift.debt, "증여재산에 담보된 채무", "debt")
    if same_day := value_of(ledger.same_day):
        detail = f"같은 증여자에게서 받은 {len(ledger.same_day)}건"
        working.line("same_day_gifts", "같은 날 받은 증여재산", same_day, detail, "aggregation")
    if added := value_of(result.added):
        detail = f"{result.law.aggregation_years}년 안에 같은 증여자에게서 받은 {len(result.added)}건"
        working.line("added_prior_gifts", "이전 증여재산 가산", added, detail, "aggregation")
    if len(working.steps) > 1:
        working.total("taxable_value", "증여세 과세가액", result.taxable_value, "공제하기 전의 금액", "aggregation")


def _write_base(working: Working, result: Assessment, ledger: Ledger) -> None:
    law = result.law
    detail = _allowance_detail(result, ledger)
    working.line("relationship_deduction", "증여재산공제", -result.deduction, detail, "allowance")
    if marriage := result.marriage_deduction:
        detail = f"혼인과 출산을 합해 평생 {won_in_words(law.marriage_childbirth_cap)} 한도"
        working.line("marriage_childbirth_deduction", "혼인·출산 공제", -marriage, detail, "marriage_childbirth")
    if result.appraisal_fee:
        detail = f"{won_in_words(law.appraisal_fee_cap)} 한도"
        working.line("appraisal_fee", "감정평가 수수료", -result.appraisal_fee, detail, "appraisal_fee")
    working.total("taxable_base", "과세표준", result.base, "세율을 적용하는 금액", "base")


def _write_tax(working: Working, result: Assessment) -> None:
    working.line("calculated_tax", "산출세액", result.tax, rate_working(result.base, result.law), "rates")
    if result.surtax:
        working.line("surtax", "세대생략 할증", result.surtax, _surtax_detail(result), "surtax")
    if result.prior_credit:
        detail = f"이전 증여의 산출세액 {won(result.charged.tax)} (한도 {won(result.credit_limit)})"
        working.line("prior_tax_credit", "납부세액공제", -result.prior_credit, detail, "prior_credit")
    if result.surtax or result.prior_credit:
        working.total("final_tax", "신고세액공제 전 세액", result.final_tax, "기한을 넘겼을 때의 본세", "filing_credit")
    working.line(
        "filing_credit",
        "신고세액공제",
        -result.filing_credit,
        f"{won(result.final_tax)} × {result.law.filing_credit_percent}%",
        "filing_credit",
    )
    working.total("payable_tax", "납부할 세액", result.payable_tax, "기한 안에 신고할 때", "payment")


def _allowance_detail(result: Assessment, ledger: Ledger) -> str:
    gift, law = result.gift, result.law
    if not gift.resident:
        return "거주자일 때 받은 이전 증여의 공제" if result.deduction else "비거주자는 공제받지 못합니다"
    if gift.relationship is Relationship.OTHER:
        return "공제 대상 친족이 아닙니다"
    donor = str(gift.relationship)
    if gift.relationship is Relationship.RELATIVE:
        donor += f"({law.relative_degrees.blood}촌 이내 혈족, {law.relative_degrees.in_law}촌 이내 인척)"
    if gift.relationship is Relationship.ASCENDANT and gift.minor:
        donor += "(미성년 수증자)"
    allowance = won_in_words(law.allowance(gift.relationship, gift.minor))
    detail = f"{donor} {law.aggregation_years}년간 {allowance} 한도"
    used = sum(other.deduction for other in in_window(gift, ledger.others)) + gift.deduction
    elsewhere = used - result.deduction
    return f"{detail}, 다른 증여에서 {won_in_words(elsewhere)} 사용" if elsewhere else detail


def _surtax_detail(result: Assessment) -> str:
    percents = sorted(set(result.surtax_percents))
    detail = f"{won(result.tax)} × {'·'.join(f'{percent}%' for percent in percents)}"
    if len(percents) > 1:
        detail += "(증여재산가액 비율로 안분)"
    return f"{detail} − 이전 할증세액 {won(result.charged.surtax)}" if result.charged.surtax else detail
