"""What is said after a complete case: corrections are taken, asides change nothing, and the rest is asked about."""

from collections import Counter

import pytest

from benchmarks.corrections import converse, judge, rows
from tests.support import Conversation

EOK = 10**8
TOTAL = "아버지가 9월 2일에 돌아가셨어요. 엄마랑 자녀 둘이에요. 재산은 20억이에요"
LISTED = "아버지가 9월 2일에 돌아가셨어요. 엄마랑 자녀 둘이에요. 아파트 15억, 예금 5억, 대출 1억 있어요"
WIDOWED = "어머니가 9월 2일에 돌아가셨어요. 아버지는 안 계시고 자녀 3명, 재산은 아파트 12억이에요"
FOUR = ("death_date", "estate_value", "has_spouse", "children_count")


def changed_by(opening: str, message: str) -> dict[str, object]:
    chat = Conversation(opening)
    before = chat.collected
    chat.say(message)
    assert chat.tax is not None
    assert chat.collected.get("spouse_actual_inheritance") is None
    return {slot: chat.collected[slot] for slot in FOUR if chat.collected[slot] != before[slot]}


@pytest.mark.parametrize(
    ("opening", "message", "tenths"),
    [
        (TOTAL, "죄송합니다. 중복된 게 있어서 최종 19억입니다", 190),
        (TOTAL, "재산은 18억이에요. 죄송해요 20억은 제가 잘못 안 거예요", 180),
        (TOTAL, "20억이라고 했는데 알고 보니 17억이더라고요", 170),
        (TOTAL, "20억은 대충 말한 거고 정확히는 18억 5천이에요", 185),
        (TOTAL, "형이 다시 알아봤는데 22억이라고 하네요", 220),
        (TOTAL, "15억으로 다시 계산해줘", 150),
        (TOTAL, "0을 하나 더 붙였네요 2억이에요", 20),
        (TOTAL, "퇴직금까지 넣으면 21억이에요", 210),
        (TOTAL, "말씀드린 것보다 2억 적네요", 180),
        (TOTAL, "총액이 그것보다 5천만원 더 많습니다", 205),
        (TOTAL, "제가 2억을 더 많이 불렀네요", 180),
        (TOTAL, "제 명의 예금 3억까지 잘못 합쳤네요. 그만큼 빼 주세요", 170),
        (TOTAL, "그 중에 3억은 어머니 재산이었어요. 빼고 계산해 주세요", 170),
        (TOTAL, "주식이 5천만원 있어요. 합쳐주세요", 205),
        (TOTAL, "20억보다 1억 많은 21억입니다", 210),
        (TOTAL, "형님이 뽑아온 목록으로는 21억 6천입니다", 216),
        (LISTED, "예금은 3억밖에 안 돼요", 180),
        (WIDOWED, "예금을 말 안 했네요 1억 3천 있어요", 133),
        (WIDOWED, "제가 착각했네요. 11억입니다", 110),
        (WIDOWED, "아파트 말고도 오피스텔이 2억짜리 있어요", 140),
        (WIDOWED, "유품 정리하다 금괴 4천만원어치를 찾았어요", 124),
        (LISTED, "죄송해요 예금이 1억 더 있어요", 210),
        (LISTED, "아파트 시세를 잘못 알았어요 16억이에요", 210),
        (LISTED, "아파트가 아까보다 1억 5천 낮게 평가됐어요", 185),
        (LISTED, "아파트가 엄마랑 공동명의라 아버지 지분은 7억 5천이에요", 125),
        (LISTED, "아파트가 하나 더 있는데 9억이에요", 290),
        (LISTED, "다른 아파트는 9억이에요", 290),
        (LISTED, "예금은 어머니 명의였네요. 그건 빼주세요", 150),
        (LISTED, "예금 5억은 없는 걸로 해주세요", 150),
    ],
)
def test_a_corrected_sum_is_taken(opening, message, tenths):
    assert changed_by(opening, message) == {"estate_value": tenths * EOK // 10}


@pytest.mark.parametrize(
    ("opening", "message", "change"),
    [
        (TOTAL, "자녀는 3명이에요. 저를 빼고 셌네요", {"children_count": 3}),
        (TOTAL, "자녀 3명이에요 죄송해요 제가 정신이 없네요", {"children_count": 3}),
        (TOTAL, "자녀가 둘이라고 했는데 셋이에요", {"children_count": 3}),
        (TOTAL, "아 저까지 하면 3명이네요", {"children_count": 3}),
        (TOTAL, "동생이 하나 더 있어요", {"children_count": 3}),
        (TOTAL, "딸이 하나 더 있어서 총 세 명입니다", {"children_count": 3}),
        (TOTAL, "막내 여동생을 빠뜨렸네요", {"children_count": 3}),
        (TOTAL, "남동생도 있는데 빠뜨렸어요", {"children_count": 3}),
        (TOTAL, "11월 2일인데 9월이라고 썼네요", {"death_date": "2026-11-02"}),
        (WIDOWED, "자녀가 하나 적습니다", {"children_count": 2}),
        (WIDOWED, "자녀를 한 명 적게 말했네요", {"children_count": 4}),
        (TOTAL, "배우자 있다고 잘못 썼어요. 어머니는 2019년에 먼저 돌아가셨어요", {"has_spouse": False}),
        (TOTAL, "알고 보니 두 분이 혼인신고를 안 하셨대요", {"has_spouse": False}),
        (TOTAL, "엄마는 안 계세요. 재작년에 돌아가셨는데 제가 잘못 썼어요", {"has_spouse": False}),
        (WIDOWED, "재혼하신 새아버지가 계세요. 혼인신고도 돼 있고요", {"has_spouse": True}),
        (WIDOWED, "배우자 없다고 했는데 있어요", {"has_spouse": True}),
        (TOTAL, "달을 착각했습니다. 10월 2일입니다", {"death_date": "2026-10-02"}),
        (TOTAL, "9월이 아니라 8월이에요", {"death_date": "2026-08-02"}),
        (TOTAL, "2일은 입원하신 날이고 사망일은 9월 20일입니다", {"death_date": "2026-09-20"}),
        (TOTAL, "사망진단서 보니 자정 넘어서라 3일로 돼 있네요", {"death_date": "2026-09-03"}),
        (TOTAL, "사망일을 하루 뒤로 해주세요", {"death_date": "2026-09-03"}),
    ],
)
def test_a_corrected_heir_or_day_is_taken(opening, message, change):
    assert changed_by(opening, message) == change


@pytest.mark.parametrize(
    "aside",
    [
        "세무사가 수수료 800만원을 부르던데 보통 그 정도 하나요?",
        "비행기표만 300만원 들었네요",
        "친구네는 25억 상속받고 2억 냈대요",
        "제 통장에 3억 있어요",
        "제 명의로 된 7억짜리 집이 있는데 그건 상관없죠?",
        "형은 2억이었어요",
        "조의금은 1800만원 들어왔어요",
        "동생이랑 6억 5천씩 나누기로 했어요",
        "생각보다 적네요 2억은 나올 줄 알았어요",
        "공제가 총 10억이네요",
        "아파트 공제는 빼주세요",
        "아파트 팔아서 세금 내야겠어요",
        "아파트는 공동명의로 하려고요",
        "죄송한데 1월 5일에 다시 여쭤볼게요",
        "돌아가신 뒤 9월 10일에 통장을 정리했어요",
        "추석이 9월 25일이었어요",
        "저도 애가 셋이라 빠듯해요",
        "아버지는 칠남매셨어요",
        "명의는 언제까지 바꿔야 하나요?",
        "동생은 작년에 이혼했어요",
        "저는 배우자가 없어요",
        "엄마는 지금 집에 안 계세요",
    ],
)
@pytest.mark.parametrize("opening", [TOTAL, LISTED])
def test_an_aside_changes_nothing(opening, aside):
    chat = Conversation(opening)
    before = chat.collected, chat.tax
    assert (chat.say(aside).collected, chat.tax) == before


def test_a_sum_that_is_left_out_is_said_to_be():
    assert "계산에 넣지 않았어요" in Conversation(TOTAL, "제 통장에 3억 있어요").text


@pytest.mark.parametrize(
    ("opening", "message"),
    [
        (TOTAL, "자녀 수를 잘못 말했어요"),
        (TOTAL, "제 통장에 2억 있는데 사실 아버지 돈이에요"),
        (TOTAL, "아 맞다 저희 셋이에요"),
        (TOTAL, "그 1억도 재산이라면서요"),
        (TOTAL, "예금 2억도 있어요"),
        (TOTAL, "어머니도 지난달에 돌아가셨어요"),
        (LISTED, "아파트가 2억 올랐어요"),
        (LISTED, "아파트 양도차익이 9억이에요"),
    ],
)
def test_what_is_unclear_holds_the_figure_back(opening, message):
    assert Conversation(opening, message).tax is None


@pytest.mark.parametrize(
    ("opening", "message", "slot", "value"),
    [
        (TOTAL, "10억이요", "spouse_actual_inheritance", 10 * EOK),
        (TOTAL, "엄마한테 여쭤보니 8억 받으신대요", "spouse_actual_inheritance", 8 * EOK),
        (WIDOWED, "알아보니 2억 있대요", "debts", 2 * EOK),
        (LISTED, "죄송해요 대출 1억을 안 빼신 것 같아요. 빼주세요", "debts", EOK),
    ],
)
def test_an_answer_or_a_deduction_is_no_correction(opening, message, slot, value):
    chat = Conversation(opening)
    estate = chat.collected["estate_value"]
    assert (chat.say(message).collected[slot], chat.collected["estate_value"]) == (value, estate)


def test_a_sum_that_was_looked_up_and_could_be_of_several_is_asked_about():
    chat = Conversation(LISTED, "확인해 보니 21억이래요")
    assert chat.asked == "which_sum"
    assert chat.say("상속재산 21억원").collected["estate_value"] == 21 * EOK


def test_an_earlier_gift_is_corrected_by_its_taker():
    chat = Conversation(LISTED, "2022년에 형한테 1억, 저한테 5천 주셨어요", "형은 2억이었어요")
    assert [gift["value"] for gift in chat.collected["prior_gifts"]] == [2 * EOK, EOK // 2]


@pytest.mark.parametrize(("answer", "estate"), [("같은 돈이에요", 12 * EOK), ("별도예요", 14 * EOK)])
def test_deposits_after_cash_may_be_the_same_money(answer, estate):
    chat = Conversation("아버지가 9월 2일에 돌아가셨어요. 엄마랑 자녀 둘이에요. 아파트 10억 현금 2억", "예금 2억이에요")
    assert chat.asked == "same_money"
    assert chat.say(answer).collected["estate_value"] == estate


def test_the_tuning_conversations_end_on_no_wrong_figure():
    verdicts = Counter(judge(row, converse(row)) for row in rows("tuning") if row["skill"] == "inheritance_tax")
    assert (verdicts["wrong"], verdicts["missed"]) == (0, 0)
    assert verdicts["right"] >= 142
