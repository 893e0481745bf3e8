"""The next thing to ask about a line."""

import re
from collections.abc import Sequence
from decimal import Decimal

from mundap.dialogue.state import Choice, Question, ShortAnswer
from mundap.dialogue.wording import as_text
from mundap.korean.writing import attach, long_date
from mundap.labor.chat import notices
from mundap.labor.chat.adjusting import lacks_a_figure
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Amount, Estimate, Line
from mundap.labor.chat.phrases import rows
from mundap.labor.chat.quantities import fits
from mundap.labor.norms import Norm
from mundap.labor.search.choices import Option
from mundap.labor.search.matching import Match, capitals
from mundap.labor.surcharges import rules_for
from mundap.labor.units import UnitError

MOST_OPTIONS = 8
_FROM_THE_DRAWINGS = "도면이나 물량 산출서에서 확인해 주세요. 짐작으로는 계산하지 않아요."

WHICH_WORK = Question(
    slot="work",
    text="어떤 공종의 노무비를 계산할까요?",
    reason="공종과 규격에 따라 품이 달라요.",
    example="강관용접 200A SCH 40 10개소, 유로폼 500헤베",
    if_unknown="현장에서 부르는 이름이나 품셈의 절 번호로 말씀하셔도 돼요.",
)


def question_about(line: Line, estimate: Estimate, desk: Desk) -> Question | None:
    question = _next(line, estimate, desk)
    if question is None or len(estimate.lines) == 1:
        return question
    return question.model_copy(update={"text": f"{line.number}번 {notices.name_of(line, desk)}: {question.text}"})


def _next(line: Line, estimate: Estimate, desk: Desk) -> Question | None:
    norm = desk.norm(line)
    if line.unread and line.section:
        return _about_unread(line)
    if norm is None:
        return _which_item(line, desk.search(*line.said), estimate.page)
    if line.offered or line.amount is None:
        return _how_much(line, norm)
    if surcharge := next((s for s in line.surcharges if lacks_a_figure(s, norm)), None):
        return _surcharge_figure(surcharge.kind, norm)
    refusal = desk.refusal(line, estimate)
    if isinstance(refusal, UnitError):
        return _conversion(refusal, norm)
    return _dead_end(line, notices.spoken(refusal.message)) if refusal else None


def _choice(text: str, *answers: ShortAnswer) -> Choice:
    return Choice(label=text, text=text, picked_by=answers)


def _about_unread(line: Line) -> Question:
    places = [word for word in line.unread if re.fullmatch(r"높이 ?[\d.]+ ?(m|미터|메다)|(지하|지상)? ?\d+ ?층", word)]
    return Question(
        slot="confirmation",
        text=f"{notices.quoted(line.unread)} 부분은 계산에 반영하지 못했어요. 이 부분 없이 위 내용대로 계산할까요?",
        reason="금액이 달라지는 조건일 수 있어서 먼저 확인해요.",
        choices=(
            *(_choice(f"{place} 할증 적용") for place in places[:2]),
            _choice("네, 그대로 계산", ShortAnswer.YES),
            _choice("아니요, 되돌리기", ShortAnswer.NO),
        ),
        if_unknown="확실하지 않으면 되돌린 뒤 다른 말로 다시 말씀해 주세요.",
    )


def _which_item(line: Line, match: Match, page: int) -> Question:
    if match.choice is None:
        return _dead_end(line, notices.not_in_the_book(match.query.leftovers)) if match.query.leftovers else WHICH_WORK
    options = sorted(match.choice.options, key=lambda option: not _takes(option, line.amount))
    methods = dict.fromkeys(norm.method for norm in match.elsewhere if norm.method)
    choices = [*map(_choice, methods), *(Choice(label=option.label, text=option.text) for option in options)]
    shown, place = _paged(choices, page)
    return Question(
        slot=match.choice.attribute,
        text=f"{attach(match.choice.title, '을/를')} 골라 주세요.",
        reason=f"{match.choice.title}에 따라 품이 달라요.{place}",
        choices=shown,
        if_unknown="도면이나 시방서에서 확인해 주세요. 비슷한 항목으로 대신 계산하지 않아요.",
    )


def _takes(option: Option, amount: Amount | None) -> bool:
    return amount is None or fits(amount, option.items[0].unit)


def _paged(choices: Sequence[Choice], page: int) -> tuple[tuple[Choice, ...], str]:
    """The options to show, and where in the list they are. The last page leads back to the first."""
    if len(choices) <= MOST_OPTIONS:
        return tuple(choices), ""
    size = MOST_OPTIONS - 1
    starts = range(0, len(choices), size)
    start = starts[page % len(starts)]
    shown = choices[start : start + size]
    place = f" 모두 {len(choices)}가지 중 {start + 1}~{start + len(shown)}번째이고, 직접 입력하셔도 돼요."
    return (*shown, _choice("다른 선택지 보기")), place


def _how_much(line: Line, norm: Norm) -> Question:
    amounts = dict.fromkeys(amount.written(norm.unit) for amount in (*line.offered, line.amount) if amount)
    reason = f"이 품은 {as_text(norm.unit)}당 기준이에요."
    if line.offered:
        reason = "수량을 하나로 정할 수 없어서 여쭤요. 여러 개라면 합한 수량을, 규격이라면 ‘100A’처럼 단위를 붙여 말씀해 주세요."
    agreeing = (ShortAnswer.YES,) if len(amounts) == 1 else ()
    return Question(
        slot="quantity",
        text=f"수량이 몇 {as_text(norm.unit)}인가요?",
        reason=reason,
        example=None if amounts else as_text(f"10{norm.unit}"),
        choices=tuple(_choice(amount, *agreeing) for amount in amounts)[:MOST_OPTIONS],
        if_unknown=_FROM_THE_DRAWINGS,
    )


def _conversion(error: UnitError, norm: Norm) -> Question:
    text, example = {
        "thickness_mm": ("두께가 얼마인가요?", "15cm"),
        "height_m": ("높이나 폭이 몇 m인가요?", "3m"),
    }.get(error.field, (f"수량이 몇 {norm.unit}인가요?", f"10{norm.unit}"))
    reason = notices.spoken(error.message)
    return Question(
        slot=error.field, text=as_text(text), reason=reason, example=as_text(example), if_unknown=_FROM_THE_DRAWINGS
    )


def _surcharge_figure(kind: str, norm: Norm) -> Question:
    rule, slot = rules_for(norm)[kind], f"surcharge_{kind}"
    answer = rows("answers")[slot]
    return Question(
        slot=slot,
        text=f"{rule['label']} 할증에 쓸 {rule.get('value', '할증률(%)')} 값을 알려 주세요.",
        reason=f"할증률은 {rule['rate_in']}에 있어요." if "rate_in" in rule else "이 값에 따라 할증률이 정해져요.",
        example=answer.format(Decimal(15 if "height" in kind else 4)),
        choices=(Choice(label="이 할증 빼기", text=f"{answer.format(1)} 빼줘"),),
        if_unknown="확인하기 어려우면 이 할증을 빼고 계산할 수 있어요.",
    )


def _dead_end(line: Line, reason: str) -> Question:
    return Question(
        slot="work",
        text="다른 공종으로 바꾸거나 이 항목을 빼 주시겠어요?",
        reason=reason,
        choices=(Choice(label="이 항목 빼기", text=f"{line.number}번 빼줘"),),
        if_unknown="계산할 수 없는 항목을 0원으로 넣지는 않아요.",
    )


def which_line(typed: str, lines: Sequence[Line], desk: Desk) -> Question:
    choices = (
        Choice(label=f"{line.number}번 {notices.name_of(line, desk)}", text=f"{line.number}번 {typed}")
        for line in lines[-MOST_OPTIONS:]
    )
    return Question(
        slot="line",
        text="어느 항목을 말씀하시나요?",
        reason="해당하는 항목이 여러 개라서 아직 아무것도 바꾸지 않았어요. 표의 번호로 말씀하셔도 돼요.",
        example=as_text(f"{lines[0].number}번 {typed}"),
        choices=tuple(choices),
    )


def which_size(readings: dict[str, str]) -> Question:
    return Question(
        slot="spec",
        text="어느 규격을 말씀하시나요?",
        reason="이 품의 표에는 그 숫자가 여러 곳에 있어서 아직 아무것도 바꾸지 않았어요.",
        choices=tuple(Choice(label=capitals(size), text=capitals(typed)) for size, typed in readings.items()),
    )


def which_wages(desk: Desk) -> Question:
    days = sorted({table.effective_from for table in desk.book.wage_tables}, reverse=True)
    return Question(
        slot="as_of",
        text="어느 시점의 노임으로 계산할까요?",
        reason=notices.wage_dates(days[-1]),
        choices=tuple(_choice(f"{long_date(day)} 노임") for day in days[:MOST_OPTIONS]),
    )
