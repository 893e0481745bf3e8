"""Gains that count as gifts although nothing was given outright."""

from datetime import date
from fractions import Fraction
from math import ceil, floor

from mundap.korean.writing import long_date, won, won_in_words
from mundap.tax.law import Support, checked_through, cite, law_on
from mundap.tax.rates import percent_of
from mundap_shared.frozen import Frozen
from mundap_shared.wire.citation import Citation

_NO_MARRIAGE_DEDUCTION = "이 이익에는 혼인·출산 공제를 적용할 수 없습니다."


class Benefit(Frozen):
    gift_value: int
    working: str
    notes: list[str]
    citations: list[Citation]


def cheap_loan(principal: int, interest_paid: int, on: date) -> Benefit:
    """One year of a loan at little or no interest (§41-4). From the threshold up, all of the gain counts."""
    rule = law_on(on).cheap_loan
    gain = max(0, floor(principal * Fraction(rule.interest_percent) / 100) - interest_paid)
    gift_value = gain if gain >= rule.threshold else 0
    working = f"{won(principal)} × {rule.interest_percent}%"
    if interest_paid:
        working += f" − 지급한 이자 {won(interest_paid)}"
    threshold = won_in_words(rule.threshold)
    notes = [
        f"이익이 연 {threshold} 이상이어서 전액을 증여로 보며, 해마다 새로 계산합니다."
        if gift_value
        else f"이익이 연 {threshold} 미만이면 증여로 보지 않습니다. 1년 안의 다른 대출은 합해서 따집니다.",
        "차용증과 실제 상환 기록이 없으면 원금 전체를 증여로 볼 수 있습니다.",
        f"적정 이자율 {rule.interest_percent}%는 시행규칙 원문과 대조하지 못한 값입니다.",
        *_common_notes(gift_value, on),
    ]
    citations = [cite("cheap_loan"), cite(rule.article)]
    return Benefit(gift_value, f"{working} {_equals(gain)}", notes, citations)


def interest_free_limit(on: date) -> int:
    """The largest principal whose interest-free loan is not a gift."""
    rule = law_on(on).cheap_loan
    return ceil(rule.threshold * 100 / Fraction(rule.interest_percent)) - 1


def cheap_sale(market_value: int, price: int, on: date) -> Benefit:
    """A purchase below market value from a related person (§35①). Only the gain past the margin counts."""
    rule = law_on(on).cheap_sale
    gain = max(0, market_value - price)
    margin = min(percent_of(market_value, rule.margin_percent), rule.margin_cap)
    gift_value = max(0, gain - margin)
    working = f"시가 {won(market_value)} − 대가 {won(price)} − 기준금액 {won(margin)} {_equals(gift_value)}"
    notes = [
        f"기준금액은 시가의 {rule.margin_percent}%와 {won_in_words(rule.margin_cap)} 중 적은 금액입니다.",
        "배우자나 직계존비속 사이의 매매는 대금 지급을 입증하지 못하면 전부 증여로 추정합니다.",
        "양도소득세와 취득세는 기준이 따로 있으며, 여기서는 계산하지 않았습니다.",
    ]
    if rule.support is not Support.STATUTE:
        notes.append(f"{long_date(rule.since)}에 개정된 조문은 확인하지 못해 개정 전 기준으로 계산했습니다.")
    citations = [cite("cheap_sale"), cite(rule.article), cite("sale_to_family")]
    return Benefit(gift_value, working, [*notes, *_common_notes(gift_value, on)], citations)


def _equals(amount: int) -> str:
    """A difference below zero counts as zero, which an equals sign would misstate."""
    return f"= {won(amount)}" if amount else "→ 0원"


def _common_notes(gift_value: int, on: date) -> list[str]:
    notes = []
    if gift_value and law_on(on).marriage_childbirth_cap:
        notes.append(_NO_MARRIAGE_DEDUCTION)
    if on > checked_through():
        notes.append(f"{long_date(checked_through())}까지 확인한 세법으로 계산했습니다.")
    return notes
