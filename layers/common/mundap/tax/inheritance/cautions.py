# ruff: noqa: E501
"""Warnings: what was capped or left out, the conditions of a deduction, and what is not modelled."""

from collections.abc import Iterator
from datetime import date

from mundap.korean.writing import long_date, won_in_words
from mundap.tax.deadline import months_after
from mundap.tax.inheritance.assessment import Assessment
from mundap.tax.inheritance.estate import Estate, window_start
from mundap.tax.instalments import annual_payments_notice
from mundap.tax.law import Support, checked_through, law_on
from mundap_shared.wire.gift_tax import Relationship
from mundap_shared.wire.inheritance_tax import LifetimeGift, Recipient

_VALUATION = "재산은 입력한 금액 그대로 계산했고 평가는 하지 않았습니다. 사망일의 시가가 기준이며, 사망보험금과 퇴직금, 사망 전 2년 안에 인출·처분하고 쓴 곳을 밝히지 못한 큰 금액도 상속재산에 들어갑니다."
_NOT_MODELLED = "가업상속공제, 영농상속공제, 재해손실공제, 외국납부·단기재상속 세액공제와 상속포기의 효과는 반영하지 않았습니다. 세액은 상속인 전체의 합계입니다."


def cautions(result: Assessment, deadline: date) -> Iterator[str]:
    estate = result.estate
    if estate.told.death_date > checked_through():
        yield f"{long_date(checked_through())}까지 확인한 세법으로 계산했습니다. 상속이 개시되기 전에 법이 바뀌면 세액이 달라질 수 있습니다."
    yield from _about_deductions(result, deadline) if estate.resident else _about_a_non_resident(estate)
    yield from _about_the_estate(estate)
    yield from _about_gifts(result)
    annual = estate.law.estate_annual_instalments
    if not estate.told.filed_on_time:
        yield "신고하지 않은 경우의 세액이며, 무신고가산세와 납부지연가산세는 따로 붙습니다."
    elif result.payable_tax > annual.threshold:
        yield annual_payments_notice(annual.threshold, annual.years)
    yield _VALUATION
    yield _NOT_MODELLED


def _about_a_non_resident(estate: Estate) -> Iterator[str]:
    yield "고인이 비거주자이면 국내 재산에만 과세하고 기초공제만 받습니다. 장례비용은 빼지 못하고, 공과금과 채무는 그 재산에 딸린 것만 뺄 수 있습니다."
    if not estate.told.address_abroad:
        yield f"고인이나 상속인의 주소가 외국에 있으면 신고기한은 {estate.law.estate_deadline.months_abroad}개월입니다."


def _about_deductions(result: Assessment, deadline: date) -> Iterator[str]:
    estate, deductions = result.estate, result.deductions
    told, spouse, house = estate.told, estate.law.spouse_deduction, estate.law.shared_house
    if deductions.spouse > spouse.floor:
        divided_by = long_date(months_after(deadline, spouse.division_months))
        yield f"배우자 상속공제를 {won_in_words(spouse.floor)} 넘게 받으려면 {divided_by}까지 배우자 몫을 나누고 등기·명의개서까지 마쳐야 합니다."
    if result.tax and 0 < deductions.spouse < deductions.spouse_limit:
        yield f"배우자가 더 받으면 배우자 상속공제는 {won_in_words(deductions.spouse_limit)}까지 늘어납니다."
    if estate.spouse_inherits_alone:
        yield "자녀와 부모가 없어 배우자가 혼자 상속받는 것으로 보았습니다. 다른 상속인이 있으면 일괄공제를 받을 수 있습니다."
    if deductions.house:
        yield f"동거주택 상속공제는 성인이 된 뒤 {house.years}년 이상 1세대 1주택으로 함께 산 무주택 자녀 등이 그 집을 상속받을 때만 적용됩니다. 배우자는 받을 수 없습니다."
        if house.support is not Support.STATUTE:
            yield "당시의 동거주택 공제율과 한도는 옛 조문과 대조하지 못한 값입니다."
    if deductions.financial:
        yield "최대주주의 주식, 신고하지 않은 차명 금융재산, 집에 둔 현금은 금융재산 상속공제 대상이 아닙니다."
    if told.funeral_cost > estate.law.funeral.cap or told.enshrinement_cost > estate.law.funeral.enshrinement_cap:
        yield f"장례비용은 한도에 따라 {won_in_words(estate.funeral)}만 반영했습니다."


def _about_the_estate(estate: Estate) -> Iterator[str]:
    told = estate.told
    if estate.after_debts < 0:
        yield "채무가 상속재산보다 많습니다. 상속이 개시된 것을 안 날부터 3개월 안에 한정승인이나 상속포기를 검토해 보세요."
    if told.appraisal_fee > estate.law.appraisal_fee_cap:
        yield f"감정평가 수수료는 한도인 {won_in_words(estate.law.appraisal_fee_cap)}까지만 반영했습니다."
    if estate.bequests > told.bequests_to_non_heirs:
        yield "손자녀가 받는 재산은 상속인이 아닌 사람에게 유증한 것으로 보아 공제 한도에서 뺐습니다."
    if told.grandchild_shares:
        yield "먼저 사망한 부모를 대신해 받는 대습상속에는 할증이 붙지 않습니다. 할증 비율은 채무를 빼기 전의 재산으로 따졌습니다."


def _about_gifts(result: Assessment) -> Iterator[str]:
    estate = result.estate
    if too_old := len(estate.told.prior_gifts) - len(estate.added_gifts):
        yield f"합산 기간이 지난 증여 {too_old}건은 더하지 않았습니다."
    if any(gift.gift_date == window_start(estate.told.death_date, gift.recipient) for gift in estate.added_gifts):
        yield "합산 기간의 첫날에 한 증여도 기간 안으로 보았습니다. 해석이 갈릴 수 있으니 신고 전에 세무서에 확인해 주세요."
    if any(map(_lacks_its_figures, estate.added_gifts)):
        yield "과세표준이나 산출세액을 적지 않은 사전증여는 그 값을 0원으로 보았습니다. 증여세가 나온 증여라면 두 값을 적어야 세액이 맞습니다."
    if result.gift_tax_credit and estate.given_to_heirs:
        yield "증여세액공제의 상속인별 한도는 반영하지 않았습니다. 상속인이 미리 받은 증여가 크면 실제 공제액이 이보다 적을 수 있습니다."
    if estate.is_small and estate.added_tax:
        yield f"과세가액이 {won_in_words(estate.law.lifetime_gifts.small_estate)} 이하이면 이미 낸 증여세를 공제하지 않습니다."


def _lacks_its_figures(gift: LifetimeGift) -> bool:
    law = law_on(gift.gift_date)
    if gift.taxable_base:
        return gift.taxable_base >= law.minimum_base and not gift.calculated_tax
    donor = Relationship.SPOUSE if gift.recipient is Recipient.SPOUSE else Relationship.ASCENDANT
    return gift.value > law.allowance(donor, minor=False)
