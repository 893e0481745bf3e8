"""What is said about a message, beside the estimate itself."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from mundap.dialogue.wording import as_text
from mundap.korean.writing import attach, long_date
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Amount, Line
from mundap.labor.chat.phrases import rows
from mundap.labor.norms import Norm
from mundap.labor.search.matching import capitals
from mundap.labor.search.measures import Measure
from mundap.labor.search.spelling import any_of
from mundap.labor.surcharges import rule_named
from mundap_shared import limits

_WORDS_QUOTED = 6
_LONGEST_QUOTE = 40

BAD_QUANTITY = "수량은 0보다 크고 10억보다 작아야 해서(소수 여섯째 자리까지) 말씀하신 수량은 반영하지 않았어요."
THICKNESS_NEEDS_A_UNIT = "두께는 ‘15cm’나 ‘150mm’처럼 단위와 함께 말씀해 주세요."
NOTHING_TO_SCALE = "아직 수량이 없어서 늘리거나 줄일 수 없어요."
NO_TRADE_LEFT = "직종을 모두 빼면 계산할 노무비가 없어서 빼지 않았어요."
NOTHING_TO_REMOVE = "무엇을 뺄지 알 수 없어 아무것도 바꾸지 않았어요. 항목이나 직종, 할증은 뺄 수 있지만 한 품의 일부만 뺄 수는 없어요. ‘2번 빼줘’, ‘특별인부 빼줘’처럼 말씀해 주세요."
ONE_AT_A_TIME = "여러 항목을 어떻게 바꿀지 분명하지 않아 아무것도 바꾸지 않았어요. ‘1번 200헤베, 2번 150헤베’처럼 항목마다 말씀해 주세요."
ONLY_MENTIONED = "새 항목을 넣으라는 말씀으로 보이지 않아 아무것도 바꾸지 않았어요. 금액에는 지금까지 넣은 항목만 들어 있어요. 더 넣으려면 ‘강관비계 100헤베 추가’처럼 말씀해 주세요."
ONLY_ASKED = "질문으로 보고 아무것도 바꾸지 않았어요. 어느 조건이 맞는지는 현장과 품셈 원문으로 확인해 주세요. 바꾸려면 ‘야간 할증 넣어줘’, ‘복잡으로 바꿔줘’처럼 말씀해 주세요."
NO_DURATION = "공사 기간은 계산해 드리지 않아요. 직종별 품(인)에 수량을 곱하고 하루 투입 인원으로 나누면 작업 일수를 어림할 수 있어요."
TOO_MANY_ITEMS = f"대화에서는 항목을 {limits.CHAT_ESTIMATE_ITEMS}개까지 계산할 수 있어서 이번 말씀은 반영하지 않았어요. 견적을 나누어 주세요."
TOO_LARGE = "합계가 계산 한도인 1,000조원을 넘어서 반영하지 않았어요."
SAY_THE_REST_AGAIN = "함께 말씀하신 다른 내용은 항목을 고른 뒤에 다시 말씀해 주세요."
TOO_MUCH = "한 번에 읽기에는 내용이 너무 많아 반영하지 않았어요. 한 줄에 한 항목씩 나누어 말씀해 주세요."
NOTHING_TO_UNDO = "되돌릴 내용이 없어요."
UNDO_BY_ITSELF = "되돌리기는 바로 앞의 변경 하나만 통째로 할 수 있어서 아무것도 바꾸지 않았어요. ‘되돌려줘’라고만 하시거나, ‘1번 300헤베로’처럼 바꿀 값을 말씀해 주세요."
SAY_THE_NEW_FIGURE = "할증은 바뀐 뒤의 값으로 말씀해 주세요. 아직 아무것도 바꾸지 않았어요. 예: 야간 15%, 고소 25m"
ONE_WAGE_TABLE = "노임은 항목마다 다르게 정할 수 없어서 모든 항목에 같은 노임을 적용했어요."
HEIGHT_NEEDS_A_UNIT = "높이나 폭은 ‘2.4m’나 ‘2400mm’처럼 단위와 함께 말씀해 주세요."
ASIDE = "수량이나 조건을 바꾸라는 말씀으로 보이지 않아 견적은 그대로 두었어요."
CEILING_MERGED = "말씀대로 천장 물량도 한 항목으로 합쳤어요. 천장에 할증이 붙는 품이면 ‘천장 60헤베 추가’처럼 따로 넣어야 할증이 계산돼요."
UNDONE = "바로 앞의 상태로 되돌렸어요."
WHAT_TO_CHANGE = "무엇을 어떻게 바꿀지 말씀해 주세요. 예: 20개소로 바꿔줘, TIG로 해줘, 야간 할증 넣어줘"
UNEVEN_SURCHARGES = (
    "할증은 표에 적힌 항목에만 붙였어요. 모든 항목에 붙이려면 ‘야간 할증 넣어줘’처럼 할증만 따로 말씀해 주세요."
)
LINES_MUST_COME_FIRST = "할증이나 직종은 공종을 정한 뒤에 다시 말씀해 주세요."


@lru_cache(maxsize=256)
def spoken(sentences: str) -> str:
    """The calculator's or the search's sentences, in 해요체 and safe in Markdown."""
    endings = rows("endings")
    return as_text(re.sub(f"(?:{any_of(endings)})(?=[.:])", lambda ending: endings[ending[0]], sentences))


def quoted(words: Sequence[str]) -> str:
    shown = ", ".join(f"‘{as_text(capitals(word[:_LONGEST_QUOTE]))}’" for word in words[:_WORDS_QUOTED])
    return f"{shown} 등" if len(words) > _WORDS_QUOTED else shown


def name_of(line: Line, desk: Desk) -> str:
    if norm := desk.norm(line):
        return as_text(norm.label)
    work = desk.work(line) if line.section else None
    return as_text(work.work_name) if work else _as_first_called(line, desk)


def _as_first_called(line: Line, desk: Desk) -> str:
    match = desk.search(*line.said[:1])
    words = line.said[:1] if match.unmatched or not match.work_words else [" ".join(match.work_words)]
    return quoted(words) or "공종 미정"


def not_understood(words: Sequence[str]) -> str:
    return f"죄송해요, {quoted(words)} 부분을 이해하지 못해 아무것도 바꾸지 않았어요."


def not_in_the_book(words: Sequence[str]) -> str:
    return f"{quoted(words)} 품은 수록된 품셈에서 찾지 못했어요. 표준품셈의 일부만 수록되어 있으니, 다른 이름이나 절 번호로도 찾아보세요."


def wage_dates(first: date) -> str:
    return f"노임은 1월 1일과 9월 1일에 바뀌고, 노임표는 {long_date(first)} 적용분부터 있어요."


def not_by_size(number: str) -> str:
    return f"{number}에 해당하는 규격을 이 품에서 찾지 못해 아무것도 바꾸지 않았어요. ‘300각’, ‘두께 50mm’, ‘100개소’처럼 단위를 붙여 말씀해 주세요."


def multiplied(shape: Measure, amount: Amount) -> str:
    unit = shape.written_in.name if shape.written_in else ""
    sides = " × ".join(side + unit for side in re.findall(r"\d[\d,.]*", shape.text))
    return f"치수를 곱했어요: {sides} = {amount.written()}"


def whose_condition(words: str) -> str:
    return f"{quoted([words])} 부분이 어느 항목에 대한 것인지 분명하지 않아 아무것도 바꾸지 않았어요. ‘카페트 100헤베 야간’처럼 해당하는 항목과 같은 줄에 적어 주세요."


def not_a_quantity(words: Sequence[str]) -> str:
    shown = [word.replace("m2", "㎡").replace("m3", "㎥") for word in words]
    return f"{quoted(shown)} 부분은 이번 견적의 수량으로 보지 않았어요."


def no_such_line(number: int) -> str:
    return f"{number}번 항목이 없어서 아무것도 바꾸지 않았어요."


def added(lines: Sequence[Line], desk: Desk) -> str:
    if len(lines) > 1:
        return f"항목 {len(lines)}개를 넣었어요."
    return f"{lines[0].number}번 항목을 추가했어요: {name_of(lines[0], desk)}"


def removed(line: Line, desk: Desk) -> str:
    return f"{line.number}번 항목을 뺐어요: {name_of(line, desk)}"


def replaced(line: Line, desk: Desk) -> str:
    return f"앞의 항목({name_of(line, desk)})은 빼고 새로 계산해요. 함께 계산하려면 ‘둘 다’라고 말씀해 주세요."


def like_another(number: int) -> str:
    return f"따로 말씀하지 않은 공법과 규격은 {number}번 항목과 같게 보았어요."


def cannot_move(old: str, by: str) -> str:
    return f"지금 수량 {as_text(old)}에서 {as_text(by)}만큼 더하거나 뺄 수 없어서 수량은 그대로 두었어요."


def not_in_the_crew(norm: Norm, trade: str, crew: Sequence[str]) -> str:
    return as_text(
        f"{norm.label} 품에는 {attach(trade, '이/가')} 없어서 금액은 그대로예요. 이 품의 직종: {', '.join(crew)}"
    )


def not_a_footnote(norm: Norm, kind: str) -> str:
    return f"{norm.label} 품에는 {rule_named(kind)['label']} 규정이 없습니다."


def surcharge_refused(reason: str) -> str:
    return f"{spoken(reason)} 그래서 이 할증은 반영하지 않았어요."
