"""A quantity may be given as a multiple of the one there is. Nothing else is ever multiplied."""

import pytest

from tests.support import Conversation

WELD = "강관용접 200A SCH 40 10개소"
TWO = f"유로폼 보통 500헤베, {WELD}"


def quantities(chat):
    calculation = chat.metadata.calculation
    return calculation and [item["quantity"] for item in calculation["items"]]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ([WELD, "두 배로"], [20]),
        ([WELD, "2배로 늘려줘"], [20]),
        ([WELD, "그거 열두 배로 해줘"], [120]),
        ([WELD, "1.5배로 하면 얼마예요?"], [15]),
        ([WELD, "수량을 절반으로 줄여 주세요"], [5]),
        ([WELD, "반으로"], [5]),
        ([WELD, "절반 늘려줘"], [15]),
        ([WELD, "5분의 2로"], [4]),
        ([WELD, "야간 10%", "수량 두 배로"], [20]),
        ([WELD, "야간 10%, 수량은 두 배로"], [20]),
        ([WELD, "두 배로", "되돌려줘"], [10]),
        ([TWO, "유로폼 두 배로"], [1000, 10]),
        ([TWO, "2번 절반으로"], [500, 5]),
        ([TWO, "전부 두 배로"], [1000, 20]),
        ([TWO, "유로폼은 두 배로, 강관용접은 절반으로"], [1000, 5]),
    ],
)
def test_a_quantity_is_multiplied(turns, expected):
    assert quantities(Conversation(*turns)) == expected


@pytest.mark.parametrize(
    ("turns", "labels"),
    [
        ([WELD, "두 배 늘려줘"], ["20개소", "30개소", "10개소"]),
        ([WELD, "3분의 1로"], ["3개소", "4개소", "10개소"]),
        (["유로폼 보통 500헤베", "3분의 1로"], ["166.67㎡", "500㎡"]),
        ([WELD, "야간 10%", "두 배로"], ["20개소", "10개소"]),
        (["유로폼 보통 20m", "높이 3m", "두 배로"], ["40m", "20m"]),
    ],
)
def test_a_product_in_doubt_is_offered(turns, labels):
    chat = Conversation(*turns)
    assert (chat.labor, chat.labels) == (None, labels)


def test_of_several_items_the_user_says_which():
    chat = Conversation(TWO, "두 배로")
    assert chat.asked == "line"
    assert quantities(chat.pick("유로폼")) == [1000, 10]


@pytest.mark.parametrize(
    "message",
    [
        *(
            "노임 두 배로",
            "1번 품 2배로",
            "2번 구경 두 배로",
            "금액 절반으로",
            "야간은 1.5배로",
            "유로폼 해체 절반으로",
        ),
        *("1번 두 배로 하지 마", "1번 두 배로 줄여", "1번 두세 배로", "1번 2~3배로", "1번 -2배로", "1번 한 배 반으로"),
        *("유로폼이랑 강관용접 두 배로", "1번 빼고 전부 두 배로", "노임이랑 1번 수량 두 배로", "1번 0배로"),
    ],
)
def test_anything_else_gives_no_new_total(message):
    assert quantities(Conversation(TWO, message)) in (None, [500, 10])


def test_there_must_be_a_quantity_to_multiply():
    chat = Conversation("강관용접 200A SCH 40", "두 배로")
    assert "아직 수량이 없어서" in chat.text
    assert chat.asked == "quantity"
