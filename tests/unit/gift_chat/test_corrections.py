"""A follow-up changes the value that it is about, and no other."""

import pytest

from tests.support import Conversation

GIFT = "오늘 아버지께 2억 받았어요"
WITH_EARLIER = (GIFT, "2020년 3월 2일에 3천만원 받았어요")
WITH_DEBT = ("오늘 아버지께 아파트 5억 받았어요", "실거래가요", "네", "2억")


def core(chat):
    return [chat.collected.get(slot) for slot in ("gift_date", "donor_relationship", "gift_property_value")]


@pytest.mark.parametrize(
    ("opening", "correction", "tax"),
    [
        (WITH_EARLIER, "이전 증여 금액을 5천만원으로 고쳐주세요", 29_100_000),
        (WITH_EARLIER, "이전 증여 날짜는 2015년 3월 2일이에요", 19_400_000),
        (WITH_EARLIER, "그때는 미성년자였어요", 24_250_000),
        (WITH_EARLIER, "이전 증여는 없던 걸로 해주세요", 19_400_000),
        (WITH_DEBT, "전세는 3억이에요", 19_400_000),
        (WITH_DEBT, "대출도 1억 있어요", 19_400_000),
        (WITH_DEBT, "감정평가 수수료 100만원 들었어요", 38_606_000),
        ((GIFT,), "없어요 용돈만 받았어요", 19_400_000),
        (WITH_EARLIER, "이전 증여는 없어요", 19_400_000),
        (WITH_EARLIER, "다른 증여는 더 없어요", 25_220_000),
        (WITH_EARLIER, "이전 증여는 삼촌이 주신 거예요", 19_400_000),
        ((GIFT,), "2020년 3월 2일에 3천 받았는데 그때는 미성년자였어요", 24_250_000),
        ((GIFT,), "대학생 때 3천만원 받았어요", None),
        ((GIFT,), "네 할머니한테 받았어요", None),
        ((GIFT,), "용돈 정도만 받았어요", 19_400_000),
        ((GIFT, "올해 5월 1일에 혼인신고 했어요"), "혼인공제는 이미 1억 다 썼어요", 19_400_000),
        ((GIFT,), "예전에 빌린 적은 있어요", 19_400_000),
    ],
)
def test_a_named_value_changes_and_the_gift_stays(opening, correction, tax):
    chat = Conversation(*opening)
    before = core(chat)
    assert (core(chat.say(correction)), chat.tax) == (before, tax)


@pytest.mark.parametrize(
    ("opening", "correction", "label", "tax"),
    [
        (WITH_EARLIER, "아 5천이었어요", "다른 증여", 29_100_000),
        (WITH_EARLIER, "아 2015년 3월 2일이었어요", "다른 증여", 19_400_000),
        (WITH_EARLIER, "그건 할머니였어요", "다른 증여", 25_220_000),
        (WITH_DEBT, "아 3억이에요", "채무", 19_400_000),
        ((GIFT, "2021년 5월 1일에 혼인신고했어요"), "아 2025년 5월 1일이에요", "혼인신고일", 4_850_000),
        (("오늘 아들한테 2억 줬어요",), "2020년 3월 2일이요", "생년월일", 25_220_000),
        (WITH_EARLIER, "그건 삼촌이 준 거예요", "다른 증여", 19_400_000),
        ((GIFT,), "3천만원 받았어요", "예전에", None),
        ((GIFT,), "빌린 거예요", "그대로", 19_400_000),
    ],
)
def test_a_value_that_could_go_in_two_places_is_asked_about(opening, correction, label, tax):
    chat = Conversation(*opening)
    before = core(chat), chat.tax
    assert (core(chat.say(correction)), chat.tax) == before
    assert (core(chat.pick(label)), chat.tax) == (before[0], tax)


def test_a_date_correction_is_not_a_birthday():
    chat = Conversation("오늘 아들한테 1억 줬어요", "증여일은 2026년 11월 3일이에요")
    assert (chat.collected["gift_date"], chat.tax) == ("2026-11-03", 4_850_000)


def test_the_other_of_two_gifts_is_corrected_by_its_donor():
    chat = Conversation("오늘 아빠한테 1억 엄마한테 1억 받았어요", "엄마는 5천이에요")
    assert chat.tax is None
    assert (chat.pick("아빠").say("엄마는 5천이에요").collected["gift_property_value"], chat.tax) == (
        100_000_000,
        9_700_000,
    )


@pytest.mark.parametrize(
    ("opening", "correction", "relationship"),
    [("오늘 남편한테 2억 받았어요", "사실혼이에요", "기타"), (GIFT, "제가 받은 게 아니라 준 거예요", "직계비속")],
)
def test_the_relationship_is_corrected_without_naming_anyone(opening, correction, relationship):
    assert Conversation(opening, correction).collected["donor_relationship"] == relationship


@pytest.mark.parametrize(
    ("words", "slot"),
    [
        ("금액이 틀렸어요", "gift_property_value"),
        ("날짜 바꿀게요", "gift_date"),
        ("관계를 잘못 말했어요", "donor_relationship"),
    ],
)
def test_an_announced_correction_asks_for_the_value_again(words, slot):
    assert Conversation(GIFT, words).metadata.missing_parameters == [slot]


def test_a_share_of_the_property_is_offered():
    assert Conversation(WITH_DEBT[0], "지분 절반만 받았어요").labels == ["2억 5,000만원", "5억원"]


def test_a_bare_number_takes_the_unit_of_the_question():
    assert Conversation("증여세 계산해줘", "작년", "10월", "15").collected["gift_date"] == "2025-10-15"
    assert Conversation("오늘 아들한테 1억 줬어요", "17").collected["is_minor_recipient"] is True


@pytest.mark.parametrize(
    ("message", "tax"),
    [
        *((remark, 19_400_000) for remark in ("누나한테 물어볼게요", "고마워요 언니", "동생이랑요", "남편 거예요")),
        ("삼촌이요", 27_160_000),
        ("아 할머니예요", 25_220_000),
    ],
)
def test_a_name_changes_a_party_only_when_it_is_offered_as_one(message, tax):
    assert Conversation(GIFT, "없어요", message).tax == tax


def test_the_recipient_can_be_denied_and_named_anew():
    assert Conversation(GIFT, "없어요", "제가 받은 게 아니라 제 딸이 받았어요").pick("조부모").tax == 25_220_000


def test_a_denied_year_corrects_the_gift_that_has_it():
    chat = Conversation(*WITH_EARLIER, "2020년이 아니라 2010년이에요")
    assert (chat.collected["gift_date"], chat.tax) == ("2026-12-25", 19_400_000)


def test_calculating_anew_with_a_figure_corrects_the_case_and_without_one_starts_over():
    chat = Conversation("2026년 3월 2일에 아빠한테 1억 받았어요", "2억으로 새로 계산해줘")
    assert (chat.collected["gift_date"], chat.tax) == ("2026-03-02", 19_400_000)
    assert chat.say("새로 계산해줘").collected == {}


@pytest.mark.parametrize(("ending", "debt"), [("넘겨받았어요", 100_000_000), ("넘겨받지 않았어요", 0)])
def test_a_loan_that_came_over_with_the_gift_is_not_asked_for_again(ending, debt):
    chat = Conversation(f"2026년 3월 2일에 아버지께 시가 5억 아파트를 받았고 대출 1억은 {ending}")
    assert (chat.collected["gift_property_value"], chat.collected["secured_debt"]) == (500_000_000, debt)
