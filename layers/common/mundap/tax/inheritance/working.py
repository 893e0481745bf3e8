"""The steps of an inheritance-tax result: one sum down to 과세표준, and a second from 산출세액."""

from mundap.korean.writing import long_date, won, won_in_words
from mundap.tax.inheritance.assessment import Assessment
from mundap.tax.inheritance.deductions import Deductions
from mundap.tax.inheritance.estate import Estate
from mundap.tax.rates import rate_working
from mundap.tax.steps import Working
from mundap_shared.wire.gift_tax import Step


def steps_of(result: Assessment) -> list[Step]:
    working = Working()
    _write_estate(working, result.estate)
    _write_deductions(working, result.estate, result.deductions)
    fee_cap = f"{won_in_words(result.estate.law.appraisal_fee_cap)} 한도"
    working.line_unless_zero("appraisal_fee", "감정평가 수수료", -result.appraisal_fee, fee_cap, "estate_appraisal_fee")
    working.total("taxable_base", "과세표준", result.base, "세율을 적용하는 금액", "estate_base")
    _write_tax(working, result)
    return working.steps


def _write_estate(working: Working, estate: Estate) -> None:
    told, funeral, gifts = estate.told, estate.law.funeral, estate.law.lifetime_gifts
    line = working.line_unless_zero
    working.line("estate_value", "상속재산가액", told.estate_value, f"{long_date(told.death_date)} 기준", "valuation")
    line("public_charges", "공과금", -told.public_charges, "고인이 내야 했던 세금과 공공요금", "estate_charges")
    line("debts", "채무", -told.debts, "상속인이 떠안는 고인의 채무", "estate_charges")
    limits = f"최소 {won_in_words(funeral.floor)}, 최대 {won_in_words(funeral.cap)}"
    if told.enshrinement_cost:
        limits += f". 봉안·자연장 비용은 {won_in_words(funeral.enshrinement_cap)}까지 따로"
    line("funeral_cost", "장례비용", -estate.funeral, limits, "funeral")
    excess = max(0, estate.funeral - estate.after_debts)
    line("excess_charges", "상속재산을 넘는 채무 등", excess, "넘는 부분은 없는 것으로 봅니다", "taxable_estate")
    windows = f"상속인에게 {gifts.heir_years}년, 그 밖의 사람에게 {gifts.non_heir_years}년 안에 증여한"
    added = f"{windows} {len(estate.added_gifts)}건"
    line("added_prior_gifts", "사전증여재산 가산", estate.added_value, added, "taxable_estate")
    working.total("taxable_estate", "상속세 과세가액", estate.taxable, "공제하기 전의 금액", "taxable_estate")


def _write_deductions(working: Working, estate: Estate, deductions: Deductions) -> None:
    told, financial, house = estate.told, estate.law.financial_deduction, estate.law.shared_house
    line = working.line_unless_zero
    lump_sum = "기초공제와 인적공제의 합계 대신" if told.filed_on_time else "신고하지 않으면 일괄공제만 받습니다"
    line("lump_sum_deduction", "일괄공제", -deductions.lump_sum, lump_sum, "lump_sum")
    line("basic_deduction", "기초공제", -deductions.basic, _why_no_lump_sum(estate), "basic_deduction")
    line("personal_deduction", "그 밖의 인적공제", -deductions.personal, _people(estate), "personal_deductions")
    line("spouse_deduction", "배우자 상속공제", -deductions.spouse, _spouse(estate, deductions), "spouse_deduction")
    line(
        "financial_deduction",
        "금융재산 상속공제",
        -deductions.financial,
        f"순금융재산 {won_in_words(told.net_financial_assets)}의 {financial.percent}%"
        f"({won_in_words(financial.floor)}까지는 전액, {won_in_words(financial.cap)} 한도)",
        "financial_deduction",
    )
    house_rule = f"담보된 채무를 뺀 주택가액의 {house.percent}%({won_in_words(house.cap)} 한도)"
    line("cohabiting_house_deduction", "동거주택 상속공제", -deductions.house, house_rule, "shared_house")
    limit = f"공제는 모두 합해 {won(deductions.limit)}까지"
    line("deduction_limit", "공제 한도 초과분", deductions.claimed - deductions.total, limit, "deduction_limit")


def _write_tax(working: Working, result: Assessment) -> None:
    estate = result.estate
    line = working.line_unless_zero
    working.line("calculated_tax", "산출세액", result.tax, rate_working(result.base, estate.law), "rate_table")
    parts = " + ".join(
        f"{won(share.value + share.added_gifts)} × {result.surtax_percent(share)}%"
        for share in estate.told.grandchild_shares
    )
    surtax = f"{won(result.tax)} × ({parts}) ÷ {won(result.surtax_whole)}"
    line("surtax", "세대생략 할증", result.surtax, surtax, "estate_surtax")
    credit = f"사전증여의 산출세액 {won(estate.added_tax)} (한도 {won(result.credit_limit)})"
    line("gift_tax_credit", "증여세액공제", -result.gift_tax_credit, credit, "gift_tax_credit")
    if result.surtax or result.gift_tax_credit:
        working.total("final_tax", "신고세액공제 전 세액", result.final_tax, "할증·공제 후의 세액", "filing_credit")
    if estate.told.filed_on_time:
        rate, when = f"{won(result.final_tax)} × {estate.law.filing_credit_percent}%", "기한 안에 신고할 때"
    else:
        rate, when = "신고하지 않으면 받지 못합니다", "신고하지 않았을 때(가산세 별도)"
    working.line("filing_credit", "신고세액공제", -result.filing_credit, rate, "filing_credit")
    working.total("payable_tax", "납부할 세액", result.payable_tax, when, "payment")


def _why_no_lump_sum(estate: Estate) -> str:
    if not estate.resident:
        return "고인이 비거주자이면 기초공제만 받습니다"
    if estate.spouse_inherits_alone:
        return "배우자가 혼자 상속받으면 일괄공제를 받지 못합니다"
    return "인적공제와 합하면 일괄공제보다 큽니다"


def _people(estate: Estate) -> str:
    told = estate.told
    counted = {
        "자녀 {}명": told.children_count,
        "미성년자 {}명": len(told.minor_ages),
        f"{estate.law.personal_deductions.senior_age}세 이상 {{}}명": told.seniors_count,
        "장애인의 기대여명 {}년": told.disabled_life_expectancy_years,
    }
    return ", ".join(label.format(count) for label, count in counted.items() if count)


def _spouse(estate: Estate, deductions: Deductions) -> str:
    rule = estate.law.spouse_deduction
    if deductions.spouse == rule.floor:
        return "배우자가 받는 금액이 적어도 공제하는 최소 금액"
    if deductions.spouse < deductions.spouse_limit:
        return f"배우자가 실제 받는 금액(한도 {won(deductions.spouse_limit)})"
    if deductions.spouse == rule.cap:
        return f"최대 {won_in_words(rule.cap)}"
    return f"배우자의 법정상속분({estate.spouse_legal_share})에 따른 한도"
