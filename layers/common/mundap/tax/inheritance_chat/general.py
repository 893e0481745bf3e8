"""Answers to general questions about inheritance tax, with every figure taken from the law tables."""

import re
from collections.abc import Callable
from datetime import date

from mundap.dialogue.commands import Inform
from mundap.korean.text import Text
from mundap.korean.writing import won_in_words as words
from mundap.tax.gift_chat.general import instalment_rules, penalty_rules, rate_table, with_sources
from mundap.tax.inheritance_chat.refinements import house_conditions
from mundap.tax.law import Law, first_supported_day, law_on

SHOWN_BY_A_RESULT = ("allowance", "rates", "overview", "deadline", "zero_tax")


def _allowance(law: Law) -> str:
    people, spouse, financial, house = (
        law.personal_deductions,
        law.spouse_deduction,
        law.financial_deduction,
        law.shared_house,
    )
    return (
        f"상속공제는 상속인마다가 아니라 상속재산 전체에서 한 번 빼요. 배우자와 자녀가 있으면 적어도 {words(people.lump_sum + spouse.floor)}, "
        f"자녀만 있으면 {words(people.lump_sum)}, 배우자만 있으면 {words(people.basic + spouse.floor)}까지 세금이 없어요. 생전에 증여한 재산이 있으면 이보다 적을 수 있어요.\n\n"
        "| 공제 | 금액 |\n|---|---|\n"
        f"| 일괄공제 | {words(people.lump_sum)}. 기초공제 {words(people.basic)}과 인적공제의 합이 더 크면 그 금액 |\n"
        f"| 배우자 상속공제 | {words(spouse.floor)}부터 {words(spouse.cap)}까지 |\n"
        f"| 금융재산 상속공제 | 순금융재산의 {financial.percent}%, {words(financial.cap)}까지 |\n"
        f"| 동거주택 상속공제 | 주택가액의 {house.percent}%, {words(house.cap)}까지 |"
    )


def _spouse(law: Law) -> str:
    rule = law.spouse_deduction
    return (
        f"배우자가 실제 상속받은 금액을 법정상속분과 {words(rule.cap)} 안에서 공제하고, 받지 않아도 {words(rule.floor)}은 공제해요. "
        f"그보다 많이 공제받으려면 신고 기한 후 {rule.division_months}개월 안에 배우자 몫을 나누고 등기까지 마쳐야 해요. 사실혼 배우자는 해당하지 않아요."
    )


def _personal(law: Law) -> str:
    rule = law.personal_deductions
    return (
        f"인적공제는 자녀 1명에 {words(rule.child)}, 미성년자는 만 {law.adult_age}세까지 1년에 {words(rule.minor_per_year)}, {rule.senior_age}세 이상은 {words(rule.senior)}, "
        f"장애인은 기대여명 1년에 {words(rule.disabled_per_year)}이에요. 여기에 기초공제 {words(rule.basic)}을 더한 금액과 일괄공제 {words(rule.lump_sum)} 중 큰 쪽을 공제해요. "
        "배우자가 혼자 상속받으면 일괄공제는 받지 못해요."
    )


def _financial(law: Law) -> str:
    rule = law.financial_deduction
    return (
        f"예금, 보험금, 주식에서 금융회사 채무를 뺀 순금융재산이 {words(rule.floor)} 이하면 전액을, 넘으면 그 {rule.percent}%와 {words(rule.floor)} 중 큰 금액을 "
        f"{words(rule.cap)}까지 공제해요. 최대주주의 주식과 집에 둔 현금은 해당하지 않아요."
    )


def _house(law: Law) -> str:
    rule = law.shared_house
    return f"동거주택 상속공제는 담보된 채무를 뺀 집값의 {rule.percent}%를 {words(rule.cap)}까지 공제해요. {house_conditions(law)}"


def _gifts(law: Law) -> str:
    rule = law.lifetime_gifts
    return (
        f"사망 전 {rule.heir_years}년 안에 상속인에게, {rule.non_heir_years}년 안에 손주나 며느리처럼 상속인이 아닌 사람에게 증여한 재산은 증여 당시의 가액으로 상속재산에 더해요. "
        "그때의 증여세 산출세액은 한도 안에서 빼 줘요."
    )


def _costs(law: Law) -> str:
    rule = law.funeral
    return (
        f"고인의 채무와 공과금은 증빙이 있으면 상속재산에서 빼요. 장례비는 증빙이 없어도 {words(rule.floor)}, 있으면 {words(rule.cap)}까지 빼고, "
        f"봉안시설이나 자연장 비용은 {words(rule.enshrinement_cap)}까지 따로 빼요."
    )


def _rates(law: Law) -> str:
    return f"상속세율은 상속재산 전체에서 채무와 공제를 뺀 과세표준에 매겨요. 산출세액은 과세표준 × 세율 − 누진공제예요.\n\n{rate_table(law)}"


def _deadline(law: Law) -> str:
    rule = law.estate_deadline
    return (
        f"상속세는 사망일이 속하는 달의 말일부터 {rule.months}개월 안에 신고하고 납부해요. 고인이나 상속인이 외국에 주소를 두었다면 {rule.months_abroad}개월이에요. "
        f"그날이 토요일이나 공휴일이면 다음 평일까지이고, 기한 안에 신고하면 세액의 {law.filing_credit_percent}%를 공제받아요."
    )


def _instalments(law: Law) -> str:
    return instalment_rules(law, law.estate_annual_instalments.threshold, law.estate_annual_instalments.years)


def _surtax(law: Law) -> str:
    rule = law.estate_surtax
    return (
        f"자녀를 건너뛰고 손주가 받으면 그 몫의 산출세액에 {rule.percent}%를 더해요. 미성년자가 {words(rule.minor_threshold)}을 넘게 받으면 {rule.minor_percent}%예요. "
        "먼저 사망한 부모를 대신해 받는 대습상속은 할증하지 않아요."
    )


def _heirs(law: Law) -> str:
    return (
        "자녀 등 직계비속, 부모 등 직계존속, 형제자매, 4촌 이내 방계혈족의 순서로 상속인이 돼요. 배우자는 자녀나 부모와 함께 상속받고, 둘 다 없으면 혼자 받아요. "
        f"법정상속분은 배우자 {law.spouse_deduction.weight}, 나머지 상속인은 각 1의 비율이에요."
    )


def _renouncing(_: Law) -> str:
    return "상속포기와 한정승인은 상속이 개시된 것을 안 날부터 3개월 안에 가정법원에 신고해요. 포기로 다음 순위가 상속받으면 공제 한도가 줄어드는데, 이 계산에는 들어 있지 않아요."


def _business(_: Law) -> str:
    return "가업상속공제와 영농상속공제는 요건과 사후관리가 까다로워 여기서는 계산하지 않아요. 해당한다면 세액이 크게 줄 수 있으니 세무 전문가와 상담해 보세요."


def _valuation(_: Law) -> str:
    return (
        "상속재산은 사망일의 시가로 평가해요. 부동산은 사망일 전후 6개월 안의 매매가나 감정가(비슷한 집의 실거래가 포함)를 쓰고, 공시가격은 시가를 알기 어려울 때만 써요. "
        "상장주식은 전후 2개월씩의 종가 평균이에요. 고인이 보험료를 낸 사망보험금과 퇴직금도 상속재산에 들어가요."
    )


def _taxpayer(_: Law) -> str:
    return "상속세는 재산 전체에 매긴 뒤 상속인과 유증받은 사람이 받은 비율대로 나눠 내요. 각자 받은 재산의 한도에서 서로 연대하여 낼 의무가 있어요."


def _zero_tax(_: Law) -> str:
    return "상속받으면 신고하는 것이 원칙이에요. 낼 세금이 0원이면 신고하지 않아도 가산세는 없지만, 시가로 신고해 두면 나중에 팔 때 취득가액을 밝히기 쉬워요."


def _filing(law: Law) -> str:
    return f"상속인이 홈택스나 고인의 주소지 관할 세무서에서 신고해요. 가족관계증명서, 재산과 채무의 증빙, 분할협의서를 함께 내요. {_deadline(law)}"


def _overview(_: Law) -> str:
    return "상속세는 고인이 남긴 재산 전체에서 채무와 공제를 뺀 금액에 누진세율을 매기는 세금이에요. 증여세는 살아 있을 때 준 재산에 받은 사람마다 따로 매기고, 세율은 같지만 공제가 달라요."


_ANSWERS: dict[str, tuple[str, Callable[[Law], str], tuple[str, ...]]] = {
    "business": ("가업|영농", _business, ("basic_deduction",)),
    "renouncing": ("상속을?포기|한정승인", _renouncing, ("deduction_limit",)),
    "penalties": ("가산세|불이익|벌금|신고.{0,2}(안하면|못하면|늦)|기한.{0,2}(지나|지났|넘기|넘겼|놓)", penalty_rules, ("no_return", "penalty_reduction", "late_payment")),
    "instalments": ("분납|분할납부|연부연납|할부|나눠서?(내|낼)", _instalments, ("instalments", "annual_instalments")),
    "deadline": ("기한|언제까지|신고기간|몇(개월|달)(안|이?내)|언제.{0,4}(신고|납부|내)|신고.{0,3}언제", _deadline, ("estate_deadline", "filing_credit")),
    "zero_tax": ("신고.{0,2}(안해도|해야|꼭|필요|의무)", _zero_tax, ("estate_deadline", "no_return")),
    "spouse": ("배우자.{0,4}공제", _spouse, ("spouse_deduction",)),
    "house": ("동거주택", _house, ("shared_house",)),
    "financial": ("(금융|예금).{0,6}공제", _financial, ("financial_deduction",)),
    "personal": ("(일괄|기초|인적|자녀|미성년자?|장애인|연로자)(상속)?공제", _personal, ("personal_deductions", "lump_sum")),
    "costs": ("(장례|채무|빚|대출|공과금).{0,10}(공제|빼|인정|차감)", _costs, ("estate_charges", "funeral")),
    "gifts": ("사전증여|증여.{0,14}(합산|포함|합[치쳐]|더[하해])", _gifts, ("taxable_estate", "gift_tax_credit")),
    "surtax": ("할증|세대생략|대습", _surtax, ("estate_surtax",)),
    "rates": ("세율|몇(퍼|프로|%)|누진", _rates, ("rate_table",)),
    "allowance": ("공제|면제|면세|비과세|한도|얼마(까지|부터)", _allowance, ("lump_sum", "spouse_deduction", "financial_deduction", "shared_house")),
    "heirs": ("순위|법정(상속|지분|비율)|누가상속|상속인[은이]?누", _heirs, ("order_of_heirs", "legal_share")),
    "valuation": ("평가|공시|시가.{0,6}기준|(보험금|퇴직금).{0,12}(포함|들어가|붙|상속재산)", _valuation, ("valuation", "share_valuation")),
    "taxpayer": ("누가.{0,4}(내|납부|부담|하나)|(각자|따로).{0,4}(내|낼)|연대", _taxpayer, ("estate_taxpayer",)),
    "filing": ("어떻게신고|신고.{0,3}(어떻게|어디|방법|절차)|어디.{0,3}신고|서류|홈택스", _filing, ("estate_deadline",)),
    "overview": ("상속세(가|는|란|라는게)?(뭐|뭔|무엇)|증여.{0,8}(차이|다른|달라)|상속세.{0,2}(설명|에대해)", _overview, ("taxable_estate", "rate_table")),
}  # fmt: skip
"""The words that ask, the answer and its articles, the most specific first."""


def subjects_in(message: Text) -> list[str]:
    found = [subject for subject, (pattern, _, _) in _ANSWERS.items() if re.search(pattern, message.chars)]
    names_one_deduction = {"spouse", "house", "financial", "personal", "costs", "business"} & {*found}
    return [subject for subject in found if subject != "allowance" or not names_one_deduction]


def answer(subject: str, today: date) -> Inform:
    _, write, articles = _ANSWERS[subject]
    return with_sources(write(law_on(max(today, first_supported_day()))), articles)
