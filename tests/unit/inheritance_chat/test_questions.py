"""Values inside questions, beside a result."""

import pytest

from tests.support import Conversation

EOK = 10**8
ESTATE = "아버지가 9월 2일 돌아가셨고 재산 20억, 엄마랑 저희 남매예요"


@pytest.mark.parametrize(
    ("question", "supposed"),
    [
        ("엄마가 10억 받아도 되나요?", {"spouse_actual_inheritance": 10 * EOK}),
        ("엄마가 7억 받을까요", {"spouse_actual_inheritance": 7 * EOK}),
        ("엄마가 전부 받을 수 있나요?", {"spouse_actual_inheritance": 20 * EOK}),
        ("재산이 30억인가요?", {"estate_value": 30 * EOK}),
        ("빚 3억도 빼주나요?", {"debts": 3 * EOK}),
        ("장례비 1500만원까지 되나요?", {"funeral_cost": 15_000_000}),
        ("사망일이 9월 3일인가요?", {"death_date": "2026-09-03"}),
    ],
)
def test_a_value_in_a_question_is_compared_and_stored_only_when_adopted(question, supposed):
    chat = Conversation(ESTATE)
    before = chat.collected
    assert chat.say(question).collected == before
    assert [row["changes"] for row in chat.metadata.scenarios] == [{}, supposed]
    assert chat.say("그걸로 할게요").collected == before | supposed


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("7억쯤?", {"spouse_actual_inheritance": 7 * EOK}),
        ("엄마가 7억 받아요. 세금 얼마예요?", {"spouse_actual_inheritance": 7 * EOK}),
        ("재산 30억으로 바꿔 줄래요?", {"estate_value": 30 * EOK}),
        ("자녀 셋으로 해 줄래요?", {"children_count": 3}),
        ("대출 2억 있는데 빼주나요?", {"debts": 2 * EOK}),
        ("대출 2억 있어요. 엄마가 10억 받아도 되나요?", {"debts": 2 * EOK}),
    ],
)
def test_an_answer_a_request_and_a_fact_before_a_question_are_stored(text, told):
    chat = Conversation(ESTATE)
    before = chat.collected
    assert chat.say(text).collected == before | told


def test_the_rule_that_was_asked_about_comes_before_the_comparison():
    text = Conversation(ESTATE, "빚 3억도 빼주나요?").text
    assert text.index("증빙이 있으면") < text.index("| 경우 |")
