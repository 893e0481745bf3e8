"""Questions about wages, surcharges and what a figure covers. They change nothing."""

from collections.abc import Sequence

from mundap.dialogue.commands import Command, Inform, Recap
from mundap.dialogue.wording import as_text
from mundap.korean.writing import long_date, won
from mundap.labor.chat.conditions import Condition, Subject
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate
from mundap.labor.chat.phrases import says
from mundap.labor.surcharges import rule_named

_UNPRICED = "여기서 계산하는 금액은 직접노무비예요. 재료비, 기계경비, 간접노무비, 보험료, 일반관리비, 이윤, 부가가치세는 들어 있지 않고 계산해 드릴 수도 없어요."
_SURCHARGES = "야간, 고소, 층수, 작업시간 제한, 협소한 현장 같은 할증을 더할 수 있어요. ‘야간 할증 넣어줘’, ‘고소 15m’, ‘12층 할증’처럼 말씀해 주세요."


def answers(text: str, conditions: Sequence[Condition], estimate: Estimate, desk: Desk) -> list[Command]:
    """For a message that names no item and no quantity."""
    if says("followups.unpriced", text) and not conditions:
        return [Inform(_UNPRICED)]
    trades = [c for c in conditions if c.subject is Subject.TRADE and c.verdict is None]
    if trades and len(trades) == len(conditions):
        wages = [_wage(trade, estimate, desk) for condition in trades for trade in condition.names]
        return [*wages, Recap()] if says("followups.working", text) else [*wages]
    if conditions and says("followups.asking", text):
        return [*dict.fromkeys(map(_surcharge, conditions)), Recap()]
    if [(c.subject, c.verdict, c.percent) for c in conditions] == [(Subject.EVERY_SURCHARGE, None, None)]:
        return [Inform(_SURCHARGES)]
    return [Recap()] if says("followups.working", text) and estimate.lines and not conditions else []


def _wage(trade: str, estimate: Estimate, desk: Desk) -> Inform:
    wages = desk.book.wages_on(estimate.as_of or desk.today)
    wage = wages.of(trade) if wages else None
    if wage is None:
        return Inform(f"{as_text(trade)} 노임은 그 시점의 노임표에 없어요.")
    text = f"{as_text(trade)} 노임은 하루 {won(wage.daily)}이에요({long_date(wage.table.effective_from)} 적용)."
    return Inform(text, (wage.table.citation(),))


def _surcharge(condition: Condition) -> Inform:
    if condition.subject is Subject.TRADE:
        return Inform("계산에 들어간 직종은 아래와 같아요.")
    if condition.subject is not Subject.SURCHARGE:
        return Inform(_SURCHARGES)
    rule = rule_named(condition.names[0])
    rate = f"{rule['percent']:+}%까지예요" if "percent" in rule else f"{rule.get('value', '조건')}에 따라 달라요"
    return Inform(f"{rule['label']} 할증은 {rate}. 넣거나 빼려면 그렇게 말씀해 주세요.")
