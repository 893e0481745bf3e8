"""A question about a trade's daily wage is answered from the wage table, and changes nothing."""

import pytest

from tests.support import Conversation

WELD = "강관용접 200A SCH 40 10개소"


@pytest.mark.parametrize("opening", [(), (WELD,)])
@pytest.mark.parametrize(
    ("question", "wage"),
    [
        ("도장공 일당 얼마예요?", "도장공 노임은 하루 268,225원"),
        ("도장공일당", "도장공 노임은 하루 268,225원"),
        ("철근공 노임단가", "철근공 노임은 하루 268,932원"),
        ("철근공 시중노임 알려줘", "철근공 노임은 하루 268,932원"),
        ("미장공 하루 품값", "미장공 노임은 하루 279,102원"),
        ("요즘 목수 하루 얼마예요?", "형틀목공 노임은 하루 275,379원"),
        ("도장공이랑 미장공 일당 알려줘", "미장공 노임은 하루 279,102원"),
        ("S/W시험사 일당은?", "S/W시험사 노임은 하루 446,560원"),
        ("2025년 상반기 철근공 일당이 얼마였어요", "264,104원이에요(2025년 1월 1일 적용)"),
        ("작년 철근공 일당", "264,104원이에요(2025년 1월 1일 적용)"),
        ("전기공 일당 얼마예요?", "‘전기공’ 노임은 노임표에서 찾지 못했어요"),
    ],
)
def test_a_wage_is_told(opening, question, wage):
    chat = Conversation(*opening, question)
    assert wage in chat.text
    assert (chat.metadata.intent, chat.labor) == ("followup", 831_560 if opening else None)


@pytest.mark.parametrize("message", ["알바 일당 얼마예요", "목수 아저씨 일당 떼먹으면 어떻게 돼요", "계란 단가"])
def test_other_talk_of_pay_opens_no_estimate(message):
    assert Conversation(message).metadata.intent == "out_of_scope"


def test_a_trade_is_dropped_by_its_wage():
    assert Conversation(WELD, "TIG로", "특별인부 일당 빼줘").collected["excluded_trades"] == ["특별인부"]
