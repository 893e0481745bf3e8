"""Questions about wages, surcharges and what a figure covers. They change nothing."""

from collections.abc import Sequence
from datetime import date

from mundap.dialogue.commands import Command, Inform, Recap
from mundap.dialogue.wording import as_text
from mundap.korean.writing import long_date, won
from mundap.labor.chat import notices
from mundap.labor.chat.conditions import Condition, Subject
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate
from mundap.labor.chat.phrases import phrase, says
from mundap.labor.surcharges import rule_named

_TRADES_SUGGESTED = 5
_TABLES_LISTED = 4
_UNPRICED = "여기서 계산하는 금액은 직접노무비예요. 재료비, 기계경비, 간접노무비, 보험료, 일반관리비, 이윤, 부가가치세는 들어 있지 않고 계산해 드릴 수도 없어요."
_SURCHARGES = "야간, 고소, 층수, 작업시간 제한, 협소한 현장 같은 할증을 더할 수 있어요. ‘야간 할증 넣어줘’, ‘고소 15m’, ‘12층 할증’처럼 말씀해 주세요."


def answers(text: str, conditions: Sequence[Condition], estimate: Estimate, desk: Desk) -> list[Command]:
    """For a message that names no item and no quantity."""
    if says("followups.unpriced", text) and not conditions:
        return [Inform(_UNPRICED)]
    if are_bare_trades(conditions):
        day = estimate.as_of or desk.today
        wages = [_wage(trade, day, desk) for condition in conditions for trade in condition.names]
        return [*wages, Recap()] if says("followups.working", text) else [*wages]
    if conditions and says("followups.asking", text):
        return [*dict.fromkeys(map(_surcharge, conditions)), Recap()]
    if [(c.subject, c.verdict, c.percent) for c in conditions] == [(Subject.EVERY_SURCHARGE, None, None)]:
        return [Inform(_SURCHARGES)]
    return [Recap()] if says("followups.working", text) and estimate.lines and not conditions else []


def are_bare_trades(conditions: Sequence[Condition]) -> bool:
    """Named, and neither dropped nor put back."""
    return bool(conditions) and all(c.subject is Subject.TRADE and c.verdict is None for c in conditions)


def unlisted_wage(text: str, desk: Desk) -> Inform | None:
    """For a question about a trade that the survey does not know. No other trade's wage stands in for it."""
    asked = phrase("wages.unlisted").search(text) if says("cues.wage", text) or "노임" in text else None
    if asked is None:
        return None
    alike = sorted(trade for trade in desk.book.trades if asked["trade"][:2] in trade)[:_TRADES_SUGGESTED]
    hint = f" 이름이 비슷한 직종: {as_text(', '.join(alike))}" if alike else ""
    return Inform(f"‘{asked['trade']}’ 노임은 노임표에서 찾지 못했어요. 노임표의 직종 이름으로 물어봐 주세요.{hint}")


def wages_by_date(trades: Sequence[Condition], desk: Desk) -> list[Command]:
    """For a period such as 작년, which has two wage tables or none."""
    days = sorted({table.effective_from for table in desk.book.wage_tables})
    wages = (_wage(trade, day, desk) for c in trades for trade in c.names for day in days[-_TABLES_LISTED:])
    return [Inform(notices.wage_dates(days[0])), *dict.fromkeys(wages)]


def _wage(trade: str, day: date, desk: Desk) -> Inform:
    wages = desk.book.wages_on(day)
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
