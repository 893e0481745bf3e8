"""A value is taken only when the words around it are accounted for. Otherwise it is the first quick reply."""

import pytest

from tests.support import Conversation

EOK = 10**8
DIED = "아버지가 9월 2일에 돌아가셨어요. "
FAMILY = DIED + "엄마랑 자녀 둘이에요. "
ESTATE = DIED + "재산은 20억이에요. "
SETTLED = FAMILY + "아파트 15억에 예금 5억이에요"
UNDATED = "재산 20억, 엄마랑 자녀 둘이에요. "


@pytest.mark.parametrize(
    ("turns", "slot", "likely"),
    [
        ([UNDATED + "아버지 사망일이 서류엔 10월 31일, 증명서엔 11월 1일로 달라요"], "death_date", "2026-10-31"),
        ([UNDATED + "아버지 돌아가신 걸 9월 5일에 알았어요"], "death_date", "2026-09-05"),
        ([ESTATE + "자녀는 둘이고 엄마랑은 졸혼하셨어요"], "has_spouse", None),
        ([ESTATE + "자녀는 둘이고 엄마랑 이혼하려고 하셨어요"], "has_spouse", False),
        ([ESTATE + "자녀는 둘이고 어머니도 지난달에 돌아가셨어요"], "has_spouse", True),
        ([ESTATE + "상속인은 저랑 동생이에요"], "has_spouse", False),
        (["남편이 9월 2일 죽었어요. 이혼 소송 중이었어요. 재산 10억, 자녀 둘"], "has_spouse", False),
        ([SETTLED, "엄마는 재혼하신 새엄마예요"], "has_spouse", True),
        ([ESTATE + "엄마랑 저랑 누나. 그리고 배다른 동생도 있어요"], "children_count", 3),
        ([ESTATE + "엄마 계시고 자녀는 둘 아니면 셋이에요"], "children_count", 2),
        ([ESTATE + "엄마 계시고 저는 아들이 둘이에요"], "children_count", 2),
        ([ESTATE + "엄마 계세요", "저 말고 둘"], "children_count", 2),
        (["형이 9월 2일 죽었어요. 재산 10억. 형수 있고 저희는 삼형제예요"], "children_count", 3),
        ([SETTLED, "상속인 중에 70세인 분이 있어요"], "seniors_count", 1),
        ([FAMILY + "유산이 7억인지 모르겠어요"], "estate_value", 7 * EOK),
        ([FAMILY + "토지가 500평이고 평당 300만원이에요"], "estate_value", 15 * EOK),
        ([FAMILY + "24억짜리 건물의 3분의 1 지분이에요"], "estate_value", 8 * EOK),
        ([FAMILY + "아파트 10억인데 고모랑 같이 갖고 계셨어요"], "estate_value", 5 * EOK),
        ([FAMILY + "예금 3억은 병원비로 다 썼어요"], "estate_value", 3 * EOK),
        ([FAMILY + "주식 3억인데 지금은 반토막이에요"], "estate_value", 3 * EOK),
        ([FAMILY + "보험금 제외하고 재산 10억이에요"], "estate_value", 10 * EOK),
        ([SETTLED, "아파트는 공동명의예요"], "estate_value", 1_250_000_000),
        ([SETTLED, "부산 아파트 5억도 있어요"], "estate_value", 25 * EOK),
    ],
)
def test_a_doubtful_value_gives_no_figure_until_its_likely_reading_is_picked(turns, slot, likely):
    chat = Conversation(*turns)
    assert (chat.collected.get(slot), chat.tax) == (None, None)
    if likely is not None:
        assert chat.say("1번").collected[slot] == likely


@pytest.mark.parametrize(
    "turns",
    [
        [FAMILY + "아파트 10억이고 배도 한 척 있어요"],
        [FAMILY + "예금만 3억이고 집은 모르겠어요"],
        [FAMILY + "아파트 10억, 상가 월세 300"],
        [SETTLED, "땅도 있어요"],
        [SETTLED, "동생은 대출 1억 있어요"],
        [SETTLED, "예금은 2억 줄었어요"],
    ],
)
def test_what_is_left_over_holds_the_figure_back(turns):
    assert Conversation(*turns).tax is None


@pytest.mark.parametrize(
    "remark", ["엄마가 많이 힘들어하세요", "형이 물어보래요", "엄마가 72세예요", "10월 5일에 신고하려고요"]
)
def test_a_remark_reopens_nothing(remark):
    chat = Conversation(SETTLED)
    before = chat.collected, chat.tax
    assert (chat.say(remark).collected, chat.tax) == before


def test_an_answer_is_not_overruled_by_the_speakers_own_tie():
    chat = Conversation("사실혼 남편이 9월 2일 죽었어요. 재산 10억", "배우자는 없어요", "자녀는 둘이에요")
    assert chat.collected["has_spouse"] is False


def test_no_denies_a_likely_count_without_meaning_none():
    chat = Conversation(ESTATE + "엄마 계시고 자녀는 둘 아니면 셋이에요", "아니요")
    assert (chat.asked, chat.collected.get("children_count")) == ("children_count", None)


def test_the_estate_is_of_whoever_owns_it():
    told = Conversation("어머니 재산은 14억이고 아버지는 10년 전에 돌아가셨어요. 자녀는 둘이에요").collected
    assert told == {"estate_value": 14 * EOK, "has_spouse": False, "children_count": 2}


@pytest.mark.parametrize("text", ["65세 이상 동거가족이 1명 있어요", "아버지가 부양하던 할머니가 88세예요"])
def test_a_dependant_over_65_is_counted(text):
    assert Conversation(SETTLED, text).collected["seniors_count"] == 1


@pytest.mark.parametrize(
    ("text", "skill"),
    [
        ("아버지가 숨을 거두셨는데 집이 있어요", "inheritance_tax"),
        ("할머니가 돌아가시면서 땅을 주셨어요", "inheritance_tax"),
        ("아버지 건물 33억이고 어머니 계시고 저는 외동이에요", "inheritance_tax"),
        ("아버지 돌아가시고 할머니가 1억 주셨어요", "gift_tax"),
        ("상속받은 아파트를 아들에게 증여하려고요", "gift_tax"),
    ],
)
def test_a_death_with_property_or_a_fortune_with_a_family_is_an_estate(text, skill):
    assert Conversation(text).metadata.skill == skill
