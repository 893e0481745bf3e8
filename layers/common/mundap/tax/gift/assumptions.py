"""Warnings about what the answer takes for granted: facts not given, and unsettled points of law."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from mundap.korean.writing import long_date, won_in_words
from mundap.tax.gift.assessment import Assessment, assess_adding, reaches_past_window
from mundap.tax.gift.deductions import Ledger
from mundap.tax.gift.gifts import Gift, allowance_left, base_of, from_same_donor, in_window, value_of
from mundap.tax.law import Support
from mundap_shared.wire.gift_tax import Relationship

_UNSETTLED = "해석이 갈릴 수 있으니 신고 전에 세무서에 확인해 주세요."


def assumptions(result: Assessment, ledger: Ledger) -> Iterator[str]:
    if ledger.others:
        yield from _about_donors(ledger)
        yield from _about_derived_returns(result, ledger)
        yield from _about_stated_returns(ledger)
    for reading in _readings_relied_on(result, ledger):
        yield f"{reading} {_UNSETTLED}"
    if ledger.present.deduction and ledger.present.marriage_deduction < ledger.marriage_claim:
        yield (
            "증여재산공제를 먼저 쓰고 나머지에 혼인·출산 공제를 적용했습니다. "
            "순서를 바꾸어도 이번 세액은 같고, 다음 증여에 남는 한도만 달라집니다."
        )


def _about_donors(ledger: Ledger) -> Iterator[str]:
    present = ledger.present
    if any(gift.donor_assumed for gift in from_same_donor(present, ledger.others)):
        couple = "(그 배우자 포함)" if present.relationship is Relationship.ASCENDANT else ""
        yield (
            f"관계가 같은 이전 증여는 같은 증여자{couple}에게서 받은 것으로 보았습니다. "
            "다른 분이라면 세액이 달라질 수 있습니다."
        )
    if ledger.same_day:
        yield "같은 날 같은 증여자에게서 받은 재산을 모두 합한 세액입니다."
    if any(gift.deduction for gift in ledger.simultaneous):
        yield (
            "같은 날 다른 증여자에게서 받은 재산과 공제 한도를 금액 비율로 나누었습니다. "
            "그 증여의 세금은 따로 신고해야 합니다."
        )


def _about_derived_returns(result: Assessment, ledger: Ledger) -> Iterator[str]:
    present = ledger.present
    derived = [gift for gift in in_window(present, ledger.earlier) if not _deduction_is_known(gift)]
    if result.prior_credit and result.added[-1].stated.tax is None:
        yield (
            "이전 증여의 세액은 당시 세법으로 계산해 공제했습니다. "
            "그때 신고하지 않았다면 그 세금과 가산세는 따로 내야 합니다."
        )
    if derived and not present.resident:
        yield "이전 증여 때에도 비거주자였던 것으로 보았습니다."
    if result.base and _more_than_a_minor_gets([gift for gift in derived if gift.age_assumed]):
        yield "이전 증여 때 성년이었던 것으로 보았습니다. 미성년자였다면 세액이 달라질 수 있습니다."
    if any(gift.deduction and gift.law.allowances.support is not Support.STATUTE for gift in derived):
        yield "오래된 증여에는 당시의 공제 한도를 적용했으며, 이 한도는 옛 조문과 대조하지 못했습니다."


def _about_stated_returns(ledger: Ledger) -> Iterator[str]:
    for gift in from_same_donor(ledger.present, ledger.earlier):
        if gift.marriage_deduction and gift.stated.marriage_deduction is None:
            yield (
                f"{long_date(gift.day)} 증여의 신고 내용으로 보아 혼인·출산 공제 "
                f"{won_in_words(gift.marriage_deduction)}을 받은 것으로 계산했습니다. "
                "공제가 아니라 넘겨받은 채무였다면 그 채무를 입력해 주세요."
            )
        if gift.unexplained_base:
            yield (
                f"{long_date(gift.day)} 증여의 신고 내용이 입력한 증여 내역과 맞지 않습니다"
                f"(과세표준 {won_in_words(abs(gift.unexplained_base))} 차이). "
                "빠진 증여가 없는지, 산출세액 대신 납부액을 적지 않았는지 확인해 주세요."
            )
    if ledger.present.deduction and any(
        _left_allowance_unused(gift, ledger) for gift in in_window(ledger.present, ledger.earlier)
    ):
        yield (
            "이전 신고에서 쓰지 않은 공제 한도를 이번에 적용했습니다. "
            "그 한도를 다른 증여에서 이미 썼다면 그 증여도 입력해 주세요."
        )


def _readings_relied_on(result: Assessment, ledger: Ledger) -> Iterator[str]:
    present, law = ledger.present, result.law
    years = law.aggregation_years
    if result.base and _rests_on_the_boundary_day(result, ledger):
        yield f"정확히 {years}년 전 같은 날의 증여도 {years}년 이내로 보았습니다."
    if _rests_on_the_threshold(result, ledger):
        threshold = won_in_words(law.aggregation_threshold)
        yield f"이전 증여가 이번 증여를 빼면 {threshold} 미만이어서 합산하지 않았습니다."
    if present.resident and base_of(result.added) and allowance_left(present, [*ledger.others, present]):
        yield "남은 공제 한도는 이번 증여에만 적용하고, 합산한 이전 증여에는 적용하지 않았습니다."
    if result.surtax and result.is_large_gift_to_minor and result.taxable_value <= law.surtax.minor_threshold:
        threshold = won_in_words(law.surtax.minor_threshold)
        yield f"할증률 {law.surtax.minor_percent}%의 기준인 {threshold}은 채무를 빼기 전 금액으로 따졌습니다."
    if result.credit_limit and any(reaches_past_window(gift, ledger) for gift in result.added):
        yield (
            f"이전 신고에 이번에는 합산하지 않는 증여가 들어 있어, {years}년 안의 증여만으로 "
            "납부세액공제를 다시 계산했습니다."
        )


def _rests_on_the_boundary_day(result: Assessment, ledger: Ledger) -> bool:
    if any(gift.day == ledger.present.window_start for gift in result.added):
        return True
    deducted_on = {gift.day for gift in ledger.earlier if gift.deduction}
    return any(gift.base and gift.window_start in deducted_on for gift in result.gifts)


def _rests_on_the_threshold(result: Assessment, ledger: Ledger) -> bool:
    """Whether counting the present gift towards the threshold would change the tax."""
    candidates = from_same_donor(ledger.present, ledger.earlier)
    threshold = result.law.aggregation_threshold
    return (
        0 < value_of(candidates) < threshold <= value_of(candidates) + result.taxable_value
        and assess_adding(candidates, ledger).final_tax != result.final_tax
    )


def _deduction_is_known(gift: Gift) -> bool:
    return gift.stated.deduction is not None or gift.stated.base is not None


def _more_than_a_minor_gets(gifts: Sequence[Gift]) -> bool:
    totals = accumulate(gift.deduction for gift in gifts)
    return any(
        gift.relationship is Relationship.ASCENDANT and total > gift.law.allowance(gift.relationship, minor=True)
        for gift, total in zip(gifts, totals, strict=True)
    )


def _left_allowance_unused(gift: Gift, ledger: Ledger) -> bool:
    """A gift taxed with allowance to spare suggests that another gift is missing from the list."""
    if not (gift.has_own_return and gift.base):
        return False
    used = sum(other.deduction for other in in_window(gift, ledger.others) if other.day <= gift.day)
    full = gift.law.allowance(gift.relationship, gift.minor)
    was_a_minor = gift.age_assumed and used == gift.law.allowance(gift.relationship, minor=True)
    return used < full and not was_a_minor
