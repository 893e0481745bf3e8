"""A sum that is a difference, a part or a share never becomes the gift's value unasked."""

import pytest

from tests.support import Conversation

M = 1_000_000
OPEN = ("어제 아버지께 1억 받았어요",)
GIFT = (*OPEN, "없어요")
EARLIER = (*OPEN, "2021년 3월 2일에 아버지께 3천 받았어요")
HOUSE = ("어제 아버지께 시가 5억 아파트 받았어요",)
LET = (*HOUSE, "전세 2억은 제가 떠안았어요")
UNVALUED = ("어제 할머니께 아파트 받았어요",)


def figures(chat):
    """The value, the debt and the other gifts, in millions."""
    values = chat.state.form("gift_tax").values
    others = [gift.get("value") for gift in values.get("other_gifts") or ()]
    return tuple(won and won / M for won in (values.get("value"), values.get("debt") or 0, *others))


@pytest.mark.parametrize(
    ("opening", "order", "expected"),
    [
        (GIFT, "2천 올려줘", (120, 0)),
        (OPEN, "2천 올려줘", (120, 0)),
        (OPEN, "2천 올려줄래요?", (120, 0)),
        (OPEN, "10% 올려줘", (110, 0)),
        (OPEN, "20% 깎아줘", (80, 0)),
        (OPEN, "두 배로 해줘", (200, 0)),
        (GIFT, "5천 더해줘", (150, 0)),
        (GIFT, "2천만원 내려주세요", (80, 0)),
        (GIFT, "천만원 깎아줘", (90, 0)),
        (GIFT, "거기서 3천 빼줘", (70, 0)),
        (GIFT, "1억에서 2천 빼주세요", (80, 0)),
        (GIFT, "1억 5천으로 올려줘", (150, 0)),
        (GIFT, "8천으로 내려줘", (80, 0)),
        (LET, "전세 5천 올려줘", (500, 250)),
        (LET, "전세 3억으로 올려줘", (500, 300)),
        (HOUSE, "전세 2억 승계해요 이자는 제가 월 50 갚아요", (500, 200)),
        (LET, "그리고 주담대 5천", (500, 250)),
        (EARLIER, "이전 거 천만원 올려줘", (100, 0, 40)),
        (EARLIER, "이번 거 천만원 올려줘", (110, 0, 30)),
        (GIFT, "2천 올리지 마세요", (100, 0)),
        (GIFT, "2억 내려줘", (100, 0)),
        (GIFT, "세금 100만원 깎아줘", (100, 0)),
        (GIFT, "공제 5천 빼줘", (100, 0)),
    ],
)
def test_an_order_moves_the_one_figure_that_it_can_mean(opening, order, expected):
    assert figures(Conversation(*opening, order)) == expected


@pytest.mark.parametrize(
    ("opening", "message", "label", "expected"),
    [
        (GIFT, "아빠가 2천 올려주셨어요", "모두", (120, 0)),
        (GIFT, "2천 줄었어요", "모두", (80, 0)),
        (GIFT, "2천 추가요", "별도로", (20, 0, 100)),
        (GIFT, "+2천", "모두", (120, 0)),
        (GIFT, "아 거기다 500 보태주셨어요", "모두", (105, 0)),
        (HOUSE, "현금 5천도 같이 받았어요", "모두", (550, 0)),
        (LET, "전세가 3천 올랐어요", "채무", (500, 230)),
        (EARLIER, "천만원 올려줘", "다른 증여", (100, 0, 40)),
        (GIFT, "그중 2천은 현금으로 받았어요", "그대로", (100, 0)),
        (GIFT, "그중 3천은 할머니 돈이에요", "할머니", (70, 0, 30)),
        (GIFT, "1억 중에 5천은 엄마가 준 거예요", "그대로", (100, 0)),
        (GIFT, "동생이랑 반씩 나눴어요", "5,000만원", (50, 0)),
        (GIFT, "아 절반만 받았어요", "5,000만원", (50, 0)),
        (GIFT, "아직 5천밖에 안 받았어요", "5,000만원", (50, 0)),
        (GIFT, "485만원", "그대로", (100, 0)),
        (GIFT, "집값은 6억이에요", "그대로", (100, 0)),
        (GIFT, "그럼 5천만원이 과세표준이네요", "그대로", (100, 0)),
        (GIFT, "사실 2019년에 5천 받았어요", "별도로", (100, 0, 50)),
        (GIFT, "죄송해요 있었어요 2022년에 3천", "별도로", (100, 0, 30)),
        (EARLIER, "합쳐서 1억 3천이네요", "그대로", (100, 0, 30)),
        (EARLIER, "그거 포함해서 1억이에요", "7,000만원", (70, 0, 30)),
        (EARLIER, "그 3천은 빌린 거였어요", "뺄게요", (100, 0)),
    ],
)
def test_anything_else_changes_nothing_until_a_result_is_picked(opening, message, label, expected):
    chat = Conversation(*opening)
    before = figures(chat)
    assert figures(chat.say(message)) == before
    assert figures(chat.pick(label)) == expected


@pytest.mark.parametrize(("answer", "value"), [("네", 10), ("아니요", 100)])
def test_a_bare_sum_that_may_be_the_tax_is_settled_by_yes_or_no(answer, value):
    assert figures(Conversation(*GIFT, "천만원이요", answer)) == (value, 0)


@pytest.mark.parametrize(
    ("turns", "first"),
    [
        ((*UNVALUED, "할머니 아파트 5억이고 저희 남매가 반씩이요"), "2억 5,000만원"),
        ((*UNVALUED, "시세 6억이고 삼형제가 똑같이 받았어요"), "2억원"),
        ((*UNVALUED, "시가 9억, 1/3만 받았어요"), "3억원"),
        ((*UNVALUED, "6억인데 셋이서 나눴어요"), "2억원"),
        (("어제 아버지께 시가 8억 아파트 반을 받았어요",), "4억원"),
        (("어제 아버지께 시가 6억 아파트 1/2 지분 받았어요",), "3억원"),
        (("어제 아버지께 시가 6억 아파트 받았는데 제 몫은 3분의 1이에요",), "2억원"),
        (("어제 아버지께 1억의 절반을 받았어요",), "5,000만원"),
        (("어제 아버지가 저희 삼남매한테 3억 주셨어요",), "1억원"),
        (("어제 아버지가 우리 둘한테 1억 주셨어요",), "5,000만원"),
        (("어제 어머니께 시가 4억 빌라 받았고 누나랑 6대4예요",), "4억원"),
        (("어제 두 아들에게 2억 증여했어요",), "2억원"),
        (("어제 아버지께 증여받았어요", "3천만원 세 번"), "9,000만원"),
        (("어제 아버지께 증여받았어요", "현금 5천이랑 주식 3천이요"), "8,000만원"),
    ],
)
def test_a_sum_that_is_shared_or_repeated_is_asked_about(turns, first):
    chat = Conversation(*turns)
    assert (figures(chat)[0], chat.labels[0]) == (None, first)


@pytest.mark.parametrize(
    "message",
    [
        "어제 엄마랑 아빠가 반반씩 해서 1억 주셨어요",
        "어제 아버지께 1억 받았는데 절반은 저축했어요",
        "어제 아버지께 1억 받았고 남편이랑 같이 집 사려고요",
        "어제 우리 둘째한테 1억 줬어요",
        "1/2에 아버지께 1억 받았어요",
    ],
)
def test_words_of_sharing_that_are_about_something_else_leave_the_value(message):
    assert figures(Conversation(message))[0] == 100


@pytest.mark.parametrize(
    ("opening", "message"),
    [
        (HOUSE, "대출 2억인데 절반만 제가 떠안아요"),
        (HOUSE, "대출 3억인데 1억은 갚았고 나머지는 제가 승계해요"),
        (HOUSE, "근저당 1억 2천 잡혀있고 실제 잔액은 1억인데 제가 승계해요"),
        (LET, "보증금 중 5천은 아버지가 갚았어요"),
        (LET, "대출은 없어요"),
    ],
)
def test_a_part_of_a_debt_is_asked_for(opening, message):
    chat = Conversation(*opening, message)
    assert (figures(chat), chat.asked) == ((500, 0), "secured_debt")
    assert figures(chat.say("1억이요")) == (500, 100)


@pytest.mark.parametrize(
    ("opening", "message", "others"),
    [
        (OPEN, "아 2020년에 2천 받았어요", (20,)),
        (OPEN, "이사할 때 2천 주셨어요 2021년이요", (20,)),
        (OPEN, "2022년에 주식 2천만원어치 받았는데 지금은 5천이에요", (20,)),
        (GIFT, "아 맞다 2020년에 2천 받은 거 있었네요", (20,)),
        (GIFT, "생각해보니 작년에도 천만원 받았어요", (10,)),
        (EARLIER, "그리고 2023년에도 천만원", (30, 10)),
        (OPEN, "2022년에 2천만원을 두 번 받았어요", (None,)),
        (OPEN, "3년 전에 천만원씩 두 번 받았어요", (None,)),
        (OPEN, "2022년에 엄마 아빠한테 각각 2천 받았어요", (None,)),
        (OPEN, "2022년에 전세 1억 낀 3억짜리 빌라 받았어요", (None,)),
        ((*OPEN, "네", "2022년"), "6천인데 동생이랑 반씩", (None,)),
    ],
)
def test_an_earlier_gift_leaves_the_present_one_and_its_own_sum_is_asked_for_if_unclear(opening, message, others):
    chat = Conversation(*opening, message)
    assert (figures(chat), chat.collected["gift_date"]) == ((100, 0, *others), "2026-12-24")


@pytest.mark.parametrize(
    ("opening", "message", "tax"),
    [
        (GIFT, "2천 줄면?", 2_910_000),
        (GIFT, "2천 더 줄이면?", 2_910_000),
        (GIFT, "2천 늘면?", 6_790_000),
        (GIFT, "1억 2천으로 늘면?", 6_790_000),
        (HOUSE, "집값이 1억 떨어지면?", 58_200_000),
        (HOUSE, "내년에 1억 오르면?", 101_850_000),
        (HOUSE, "시세가 10% 오르면?", 87_300_000),
        (HOUSE, "지분 1/2만 받으면?", 29_100_000),
        (LET, "전세를 5천 올리면?", 29_100_000),
        (LET, "대출 1억도 떠안으면?", 19_400_000),
        (LET, "전세가 3억이면?", 19_400_000),
        (EARLIER, "예전에 2천 더 받았으면?", 9_700_000),
    ],
)
def test_a_what_if_moves_its_figure_by_a_difference(opening, message, tax):
    rows = Conversation(*opening, message).metadata.scenarios
    assert [row["payable_tax"] for row in rows[1:]] == [tax]


def test_a_sum_that_is_chipped_in_is_compared_on_top_of_the_gift():
    chat = Conversation(*OPEN).say("2천 보태주시면?")
    assert figures(chat) == (100, 0)
    assert "6,790,000원" in chat.text
