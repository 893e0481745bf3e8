"""Defaults, what they could change, and the questions that settle them."""

import pytest

from tests.support import Conversation

DONE = "2026년 10월 15일에 부모님께 1억 받았어요"
FLAT = "2026년 10월 15일에 아버지께 5억짜리 아파트를 증여받았어요"


def test_each_default_is_listed_with_its_effect_and_is_not_collected():
    chat = Conversation(DONE)
    assert len(chat.collected) == 3
    effects = {
        word: next(text for text in chat.metadata.assumptions if word in text)
        for word in ("다른 증여", "성인", "거주자", "혼인")
    }
    assert "4,850,000원 늘어요" in effects["다른 증여"]
    assert "2,910,000원 늘어요" in effects["성인"]
    assert "4,850,000원 늘어요" in effects["거주자"]
    assert "4,850,000원 줄어요" in effects["혼인"]


def test_one_question_follows_each_answer_until_none_matters():
    chat, asked = Conversation(DONE), []
    for reply in ("없어요", "아니요", "해당 없어요", "네"):
        asked.append(chat.asked)
        chat.say(reply)
    assert asked == ["prior_gifts", "is_minor_recipient", "life_event", "is_non_resident"]
    assert (chat.asked, chat.tax, chat.labels) == (None, 4_850_000, ["계산서 만들기"])


def test_a_skipped_question_is_not_asked_again():
    chat = Conversation(DONE, "모르겠어요")
    assert (chat.asked, "prior_gifts" in chat.collected, chat.tax) == ("is_minor_recipient", False, 4_850_000)


def test_marriage_and_age_are_raised_only_for_an_ascendants_gift():
    assumptions = " ".join(Conversation("2026년 10월 15일에 장인어른께 1억 받았어요").metadata.assumptions)
    assert ("혼인" in assumptions, "성인" in assumptions) == (False, False)


@pytest.mark.parametrize(
    "turns",
    [
        ("네, 2020년 3월 2일에 5천만원 받았어요",),
        ("2020년 3월 2일에 엄마한테 5천만원 받은 적 있어요",),
        ("있어요", "2020년 3월 2일에 5천만원이요"),
        ("네", "5천만원이요", "2020년 3월 2일"),
        ("5년 전에 5천만원 받았어요",),
        ("5천만원이요", "예전에 받은 증여예요", "2020년"),
        ("10년 전에 5천 받았어요", "2016년 10월 15일이요"),
        ("2020년 3월 2일에 3천 받았어요", "3천이 아니라 5천이에요"),
    ],
)
def test_an_earlier_gift_is_collected_in_conversation(turns):
    chat = Conversation(DONE, *turns)
    assert (chat.collected["gift_date"], chat.collected["gift_property_value"], chat.tax) == (
        "2026-10-15",
        100_000_000,
        9_700_000,
    )


def test_there_is_no_figure_while_an_earlier_gift_is_half_known():
    chat = Conversation(DONE, "있어요")
    assert (chat.tax, chat.metadata.missing_parameters) == (None, ["prior_gifts"])
    assert (chat.say("기억이 안 나요").tax, "빼고 계산했어요" in chat.text) == (4_850_000, True)


def test_a_gift_over_ten_years_old_is_left_out_and_said_to_be():
    chat = Conversation(DONE, "2016년 10월 14일에 5천만원 받았어요")
    assert (chat.tax, "합산하지 않았어요" in chat.text) == (4_850_000, True)


def test_a_grandfathers_earlier_gift_uses_the_allowance_but_is_not_added():
    calculation = Conversation(DONE, "2020년 3월 2일에 할아버지께 5천만원 받은 적 있어요").metadata.calculation
    assert (calculation["added_prior_gifts"], calculation["total_deduction"]) == (0, 0)


@pytest.mark.parametrize(
    ("reply", "surtax"),
    [("살아 계세요", 1_500_000), ("아니요", 1_500_000), ("네", 0), ("아버지가 돌아가셨어요", 0)],
)
def test_a_grandparents_gift_assumes_the_surtax_and_asks_about_the_parent(reply, surtax):
    chat = Conversation("2026년 10월 15일에 할머니가 1억 주셨어요")
    assert (chat.asked, chat.tax, "is_generation_skipping" in chat.collected) == (
        "parent_died",
        6_305_000,
        False,
    )
    assert "할증했어요" in chat.text
    assert (chat.say(reply).metadata.calculation["surtax"], chat.collected["is_generation_skipping"]) == (
        surtax,
        surtax > 0,
    )


def test_the_other_parents_death_does_not_lift_the_surtax():
    assert Conversation("아버지가 돌아가셔서 외할머니가 오늘 1억 주셨어요").metadata.calculation["surtax"] == 1_500_000


@pytest.mark.parametrize(
    ("said", "tax"),
    [
        ("2024년 10월 15일에 혼인신고했어요", 0),
        ("2024년 10월 14일에 혼인신고했어요", 4_850_000),
        ("내년 5월에 혼인신고할 거예요", 0),
        ("작년 3월에 아이를 낳았어요", 0),
        ("2026년 11월 1일에 출산했어요", 4_850_000),
    ],
)
def test_marriage_and_birth_are_checked_against_the_window(said, tax):
    chat = Conversation(DONE, said)
    assert (chat.tax, chat.collected["gift_date"]) == (tax, "2026-10-15")


def test_a_wedding_is_not_a_registration():
    chat = Conversation(DONE, "작년 5월 3일에 결혼했어요")
    assert (chat.asked, chat.tax) == ("marriage_date", 4_850_000)
    assert (chat.say("2025년 6월 1일이요").tax, chat.collected["gift_date"]) == (0, "2026-10-15")


def test_age_is_taken_on_the_gift_date():
    assert Conversation("저는 만 20세고 2022년 3월 2일에 아빠한테 1억 받았어요").collected["is_minor_recipient"] is True
    assert (
        Conversation("2007년 10월 15일생이고 2026년 10월 15일에 아빠한테 1억 받았어요").collected["is_minor_recipient"]
        is False
    )
    assert Conversation("스무 살인데 오늘 아빠한테 1억 받았어요").asked == "is_minor_recipient"


def test_living_abroad_is_asked_about_and_not_assumed():
    chat = Conversation("미국 사는 딸에게 오늘 1억 줬어요")
    assert (chat.asked, "is_non_resident" in chat.collected) == ("is_non_resident", False)


def test_property_is_asked_where_its_value_came_from_and_then_about_debt():
    chat = Conversation(FLAT)
    assert chat.asked == "basis"
    assert all(word in chat.text for word in ("취득세", "양도소득세", "시가"))
    assert chat.pick("실거래가").asked == "secured_debt"
    chat.say("있어요", "2억이요")
    assert (chat.collected["gift_property_value"], chat.collected["secured_debt"], chat.tax) == (
        500_000_000,
        200_000_000,
        38_800_000,
    )


def test_an_official_price_is_used_only_when_the_user_has_no_market_value():
    opening = "2026년 10월 15일에 아버지께 공시가격 3억인 아파트를 증여받았어요"
    assert Conversation(opening).tax is None
    assert Conversation(opening, "5억이요").tax == 77_600_000
    assert Conversation(opening).pick("알 수 없어요").tax == 38_800_000


def test_two_gifts_on_one_day_share_the_allowance():
    chat = Conversation("오늘 아빠한테 5천만원, 할아버지한테 5천만원 받았어요")
    assert (chat.tax, "gift_property_value" in chat.collected) == (None, False)
    assert chat.pick("아빠").tax == 2_425_000
    assert "5,577,500원" in chat.text


def test_both_parents_are_one_donor():
    chat = Conversation("아빠 5천 엄마 5천 받았어요").pick("아빠").say("오늘").pick("같은 날")
    assert chat.tax == 4_850_000


def test_a_second_gift_comes_on_top_of_the_first():
    chat = Conversation(DONE, "2026년 12월 1일에 엄마한테 5천만원 더 받았어요")
    assert (chat.collected["gift_property_value"], chat.tax, "9,700,000원" in chat.text) == (
        50_000_000,
        4_850_000,
        True,
    )


def test_a_different_gift_after_a_finished_one_is_asked_about():
    chat = Conversation(DONE, "삼촌한테 3천만원 받았어요")
    assert (chat.collected["gift_property_value"], len(chat.labels)) == (100_000_000, 3)
    assert chat.pick("새 계산").collected == {
        "donor_relationship": "기타친족",
        "gift_property_value": 30_000_000,
    }


def test_a_gift_to_someone_else_is_never_added():
    for opening, other in [
        ("오늘 아들한테 1억 줬어요", "딸한테도 오늘 5천 줬어요"),
        ("오늘 아빠한테 1억 받았어요", "동생도 5천 받았어요"),
    ]:
        chat = Conversation(opening, other)
        assert (chat.tax, len(chat.labels)) == (4_850_000, 2)
    assert Conversation(DONE, "형은 2020년에 5천 받았는데 저는 없어요").collected["prior_gifts"] == []


@pytest.mark.parametrize(
    "turns",
    [
        ("2020년 3월 2일에 3천 받았어요", "그리고 2022년 4월 1일에도 2천 받았어요"),
        ("있어요", "2020년 3월 2일에 3천, 2022년 5월 1일에 2천"),
        ("있어요", "2020년이랑 2022년에 각각 2500씩이요"),
    ],
)
def test_several_earlier_gifts_are_all_counted(turns):
    chat = Conversation(DONE, *turns)
    assert (chat.collected["gift_date"], len(chat.collected["prior_gifts"]), chat.tax) == ("2026-10-15", 2, 9_700_000)


@pytest.mark.parametrize("words", ["없어요", "아니요", "아 생각해보니 없어요"])
def test_saying_that_there_was_one_can_be_taken_back(words):
    assert Conversation(DONE, "있어요", words).collected["prior_gifts"] == []


def test_a_parent_who_died_after_the_gift_lifts_no_surtax():
    assert Conversation("2022년 3월 2일에 할아버지께 2억 받았어요", "작년에 돌아가셨어요").tax == 25_220_000


def test_the_question_about_the_parent_returns_when_the_grandparent_changes():
    chat = Conversation("오늘 할아버지께 2억 받았어요", "아버지는 돌아가셨어요", "아 외할아버지예요")
    assert (chat.asked, chat.tax) == ("parent_died", 25_220_000)


def test_the_document_is_in_the_formal_style():
    chat = Conversation(
        "10월 15일에 새할머니 말고 할머니가 6억짜리 아파트 주셨고 5년 전에 3천 받은 적 있어요", "계산서 만들어줘"
    )
    assert "요." not in chat.reply.document.markdown


def test_the_same_sum_from_each_of_two_people_is_two_gifts():
    assert Conversation("어제 아버지와 어머니께 각각 5천만원씩 받았어요").pick("아버지").tax == 4_850_000
    assert Conversation("어제 부모님께 각각 5천만원씩 받았어요").labels == ["1억원", "5,000만원"]
    assert "5,577,500원" in Conversation("어제 아버지랑 할아버지한테 각각 5천만원 받았어요").pick("할아버지").text


def test_a_clause_about_the_property_does_not_hide_the_date_and_the_donor():
    chat = Conversation("어제 아버지한테 전세 2억 낀 5억 아파트를 받았어요")
    assert (chat.collected["gift_date"], chat.tax) == ("2026-12-24", 77_600_000)
    assert chat.pick("실거래가").say("2억").tax == 38_800_000


def test_denying_both_marriage_and_birth_closes_the_question():
    assert "혼인" not in " ".join(Conversation(DONE, "혼인이나 출산은 해당 없어요").metadata.assumptions)
