"""Each sum is counted once, as what it is, and a later message changes only the one that it means."""

import pytest

from tests.support import Conversation

MAN = 10**4
EOK = 10**8
FAMILY = "아버지가 9월 2일에 돌아가셨어요. 엄마랑 자녀 둘이에요. "
LISTED = FAMILY + "아파트 15억, 예금 5억, 대출 1억 있어요"
WHOLE = FAMILY + "재산은 20억이에요"
PARTLY_LISTED = FAMILY + "재산 20억이고 그중 아파트 15억"
ESTATE, DEBTS, SHARE = "estate_value", "debts", "spouse_actual_inheritance"


@pytest.mark.parametrize(
    ("text", "estate", "debts"),
    [
        ("아파트 13억, 예금은 총 3억이고 그중 적금이 1억이에요", 16, 0),
        ("아파트 12억, 예금 3억(적금 1억), 주식 1억", 16, 0),
        ("아파트 12억, 예금 3억(주식 1억 별도)", 16, 0),
        ("아파트 12억, 예금 3억, 보험금(사망보험금 1억)", 16, 0),
        ("아파트 12억, 땅 5억(논 3억, 밭 2억)", 17, 0),
        ("아파트 12억, 대출 3억(국민은행 2억, 농협 1억)", 12, 3),
        ("아파트 12억 예금 3억이에요. 예금 3억은 국민은행에 있어요", 15, 0),
        ("예금 1억은 국민은행에 있고 적금 1억은 농협에 있고 집 12억", 14, 0),
        ("부동산 15억 금융자산 5억 합해서 20억입니다", 20, 0),
        ("재산 20억에서 빚 3억 빼면 17억이에요", 20, 3),
        ("아파트 두 채인데 하나는 12억, 하나는 6억이에요", 18, 0),
        ("집은 10년 전에 5억에 샀고 지금은 14억 해요", 14, 0),
        ("상계동 아파트 9억, 양평에 있는 땅 3억", 12, 0),
        ("아파트 12억 있고 보험금 3억은 제가 받았어요", 15, 0),
        ("아파트 12억은 엄마가 받고 상가 8억은 형이 받고 예금 3억은 제가 받아요", 23, 0),
        ("아파트 14억, 아버지가 삼촌한테 빌려준 돈 1억이 있어요", 15, 0),
        ("아파트 14억, 형이 아버지한테 빌린 돈 1억이 있어요", 15, 0),
        ("아파트 14억, 제가 아버지께 빌려드린 돈 1억이 있어요", 14, 1),
        ("아파트 10억, 아파트 담보로 2억 대출 받으셨어요", 10, 2),
        ("재산 45억이며 금융기관 채무 6억, 임대보증금 4억이 있습니다", 45, 10),
    ],
)
def test_one_message_counts_each_sum_once(text, estate, debts):
    told = Conversation(FAMILY + text).collected
    assert (told[ESTATE], told.get(DEBTS, 0)) == (estate * EOK, debts * EOK)


@pytest.mark.parametrize(
    ("turns", "changes"),
    [
        ([LISTED, "아파트 2억 올려줘"], {ESTATE: 22 * EOK}),
        ([LISTED, "집값 1억 낮춰주세요"], {ESTATE: 19 * EOK}),
        ([LISTED, "아파트 17억으로 올려줘"], {ESTATE: 22 * EOK}),
        ([LISTED, "아파트 15억에서 16억으로 바꿔줘"], {ESTATE: 21 * EOK}),
        ([LISTED, "아파트 1억 올려줄래요?"], {ESTATE: 21 * EOK}),
        ([LISTED, "예금 1억은 빼주세요"], {ESTATE: 19 * EOK}),
        ([LISTED, "아파트 2억 올리고 대출 5천 내려줘"], {ESTATE: 22 * EOK, DEBTS: 5000 * MAN}),
        ([WHOLE, "2억 올려줘"], {ESTATE: 22 * EOK}),
        ([WHOLE, "재산이 2억 더 있어요"], {ESTATE: 22 * EOK}),
        ([PARTLY_LISTED, "아파트 2억 올려줘"], {ESTATE: 22 * EOK}),
        ([WHOLE, "빚 2억 빼주세요"], {DEBTS: 2 * EOK}),
        ([LISTED, "7억", "1억 더 올려줘"], {SHARE: 8 * EOK}),
        ([LISTED, "장례비 1000만원", "장례비 300만원 더 들었어요"], {"funeral_cost": 1300 * MAN}),
        ([LISTED, "신용대출 3천도 있어요"], {DEBTS: 13_000 * MAN}),
        ([LISTED, "카드값 300만원 남았어요"], {DEBTS: 10_300 * MAN}),
        ([LISTED, "예금 5억이 아니라 주식 5억이에요"], {}),
        ([LISTED, "예금이 더 있어서 총 7억이에요"], {ESTATE: 22 * EOK}),
        ([LISTED, "주식 1억 더 있고 예금은 6억이에요"], {ESTATE: 22 * EOK}),
        ([LISTED, "예금은 빼고 계산해줘"], {ESTATE: 15 * EOK}),
        ([LISTED, "대출 빼고 계산해줘"], {}),
        ([FAMILY + "땅 10억 예금 2억", "토지는 12억이에요"], {ESTATE: 14 * EOK}),
        ([LISTED, "엄마가 보험금 2억 받으셨어요"], {ESTATE: 22 * EOK}),
        ([LISTED, "엄마가 현금 3억 받아요"], {SHARE: 3 * EOK}),
        ([LISTED, "엄마가 집 갖고 저희가 예금 가져요"], {SHARE: 15 * EOK}),
        ([LISTED, "엄마가 아파트 받고 예금도 받아요"], {SHARE: 20 * EOK}),
        ([LISTED, "엄마가 3분의 1 받아요"], {SHARE: 19 * EOK // 3}),
        ([WHOLE, "어머니 50%, 자녀 각 25%로 나눠요"], {SHARE: 10 * EOK}),
        ([WHOLE, "세금 1억 줄이려면 어떻게 해요?"], {}),
    ],
)
def test_a_later_message_changes_only_what_it_means(turns, changes):
    chat = Conversation(*turns[:-1])
    before = chat.collected | {"net_financial_assets": None}
    assert chat.say(turns[-1]).collected | {"net_financial_assets": None} == before | changes
    assert chat.tax is not None


@pytest.mark.parametrize(
    ("turns", "slot", "likely"),
    [
        ([LISTED, "아파트가 2억 올랐어요"], ESTATE, 22 * EOK),
        ([LISTED, "마이너스통장 2천 있어요"], DEBTS, 12_000 * MAN),
        ([FAMILY + "집 10억 예금 2억", "시골집 1억 있어요"], ESTATE, 13 * EOK),
        ([PARTLY_LISTED, "아파트는 17억이에요"], ESTATE, 22 * EOK),
        ([FAMILY + "사전증여 2억 포함해서 재산 17억이에요"], ESTATE, 15 * EOK),
        ([LISTED, "엄마가 아파트랑 예금 1억 받아요"], SHARE, 16 * EOK),
        ([LISTED, "엄마가 아파트랑 대출 다 가져가요"], SHARE, 14 * EOK),
    ],
)
def test_a_sum_that_could_be_meant_two_ways_is_offered(turns, slot, likely):
    chat = Conversation(*turns)
    assert chat.tax is None
    assert chat.say("1번").collected[slot] == likely


@pytest.mark.parametrize(
    "text",
    [
        "대출은 다 갚으셨대요",
        "교회에 1억 기부하라고 유언하셨어요",
        "예금 중 2억은 보험금이에요",
        "엄마는 아파트 빼고 다 받아요",
    ],
)
def test_the_open_question_does_not_make_anything_the_spouses_share(text):
    chat = Conversation(LISTED, text)
    assert (chat.collected.get(SHARE), chat.tax) == (None, None)


@pytest.mark.parametrize(
    ("correction", "answer", "slot", "value"),
    [
        ("아니 16억이요", "아파트요", ESTATE, 21 * EOK),
        ("아니 16억이요", "집", ESTATE, 21 * EOK),
        ("2억으로 바꿔줘", "1번", DEBTS, 2 * EOK),
        ("2억 올려줘", "예금이요", ESTATE, 22 * EOK),
        ("아 7억이요", "엄마 몫이요", SHARE, 7 * EOK),
    ],
)
def test_a_correction_that_names_nothing_asks_which_sum(correction, answer, slot, value):
    chat = Conversation(LISTED)
    before = chat.collected
    assert (chat.say(correction).asked, chat.collected) == ("which_sum", before)
    assert chat.say(answer).collected[slot] == value


@pytest.mark.parametrize(
    ("later", "values"), [("동생도 2억 받았어요", [1, 2]), ("증여 1억 올려줘", [2]), ("동생도 2억 받아요", [1])]
)
def test_a_message_after_an_earlier_gift(later, values):
    chat = Conversation(LISTED, "2020년에 저한테 1억 증여하셨어요", later)
    assert [gift["value"] for gift in chat.collected["prior_gifts"]] == [value * EOK for value in values]


@pytest.mark.parametrize(
    ("turns", "changes"),
    [
        ([LISTED, "집값이 2억 오르면?"], {ESTATE: 22 * EOK}),
        ([LISTED, "아파트가 20% 떨어지고 엄마가 10억 받으면?"], {ESTATE: 17 * EOK, SHARE: 10 * EOK}),
        ([WHOLE, "재산이 5억 줄면?"], {ESTATE: 15 * EOK}),
        ([WHOLE, "재산이 2배면?"], {ESTATE: 40 * EOK}),
        ([PARTLY_LISTED, "아파트가 18억이면?"], {ESTATE: 23 * EOK}),
        ([LISTED, "엄마가 10억 받아요", "엄마가 2억 덜 받으면?"], {SHARE: 8 * EOK}),
        ([LISTED, "엄마가 10억 받아요", "2억 더 받으면?"], {SHARE: 12 * EOK}),
    ],
)
def test_a_supposed_rise_or_fall_is_from_the_sum_that_is_held(turns, changes):
    metadata = Conversation(*turns).metadata
    assert (metadata.planning, metadata.scenarios[-1]["changes"]) == ("what_if", changes)


@pytest.mark.parametrize("question", ["예금 1억 쓰면?", "집값이 2억 뛰면?", "엄마가 2억 더 받으면?"])
def test_a_difference_is_never_compared_as_the_value(question):
    assert "비교하지 못했어요" in Conversation(LISTED, question).text


@pytest.mark.parametrize(("question", "kind"), [("세금 없이 얼마까지?", "room"), ("더 줄일 방법은?", "savings")])
def test_a_planning_answer_names_its_kind(question, kind):
    assert Conversation(LISTED, question).metadata.planning == kind
