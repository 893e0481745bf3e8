"""Correcting an estimate, and asking rather than misreading."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mundap.labor.chat.notices import spoken
from mundap.labor.tables import table
from tests.support import Conversation

ARC = "강관용접 200A SCH 40 10개소 노무비"
TIG = "강관용접 TIG 200A SCH 40 10개소 노무비"
FORMS = "유로폼 보통 500헤베 노무비"
TWO = "유로폼 보통 500헤베, 강관용접 200A SCH 40 10개소"


def priced(chat):
    return [(item["spec"], item["quantity"]) for item in chat.metadata.calculation["items"]]


@pytest.mark.parametrize(
    ("turns", "total"),
    [
        ((ARC, "스무 개소로 해줘"), 1_663_120),
        ((ARC, "10개소 더"), 1_663_120),
        ((ARC, "20개소로 늘려줘"), 1_663_120),
        ((ARC, "5개소 빼줘"), 415_780),
        ((ARC, "10개소 말고 20"), 1_663_120),
        ((ARC, "SCH 40 말고 20"), 821_760),
        ((ARC, "알곤으로하면얼마야"), 1_245_240),
        ((ARC, "20개소", "되돌려줘"), 831_560),
        ((TIG, "데모도 없이"), 851_850),
        ((TIG, "플랜트용접공만"), 851_850),
        ((TIG, "특별인부 빼줘", "특별인부 다시 넣어줘"), 1_245_240),
        ((TIG, "특별인부 빼줘", "뺀 거 다시 넣어줘"), 1_245_240),
        ((TIG, "특별인부 빼줘", "플랜트용접공도 빼줘"), 851_850),
        ((ARC, "야간 할증 넣어줘"), 1_039_460),
        ((ARC, "고소작업이야", "15"), 873_140),
        ((ARC, "야간, 고소 15m", "야간이랑 고소 할증 빼줘"), 831_560),
        ((ARC, "야간 할증", "야간 40%로"), 1_039_460),
        ((ARC, "야간 할증", "야간 할증은 필요 없어요"), 831_560),
        ((ARC, "20개소, TIG로"), 2_490_480),
        (("강관용접, 200A, SCH 40, TIG, 10개소",), 1_245_240),
        ((ARC, "야간 할증 몇 프로야?"), 831_560),
        ((f"{ARC} 야간 아님",), 831_560),
        ((f"야간 할증 없이 {ARC}",), 831_560),
        ((f"{ARC}, 야간은 적용하지 말아줘",), 831_560),
        (("강관용접 200A SCH 20 10개소", "상반기 노임으로"), 810_870),
        (("강관용접 200A SCH 20 10개소", "2026년 3월 기준", "최신 노임으로"), 821_760),
        (("강관용접 200A 10개소", "40"), 831_560),
        (("강관용접 200A SCH 40", "10"), 831_560),
        (("레미콘 인력운반 무근 300헤베", "15cm"), 2_626_515),
    ],
)
def test_a_change_gives_the_right_figure(turns, total):
    assert Conversation(*turns).labor == total


def test_a_change_shows_old_and_new():
    text = Conversation(ARC, "20개소로 바꿔줘").text
    assert "10개소 → 20개소" in text
    assert "831,560원 → **1,663,120원**" in text


@pytest.mark.parametrize(
    "quantity",
    [
        *("-10개소", "마이너스 10개소", "0개소", "약 10~20개소", "10개소에서 20개소", "10개소 이상", "10여 개소", "10"),
        *("10개소 20개소", "10개소, 20개소", "10개소 또는 20개소", "10개소씩 3라인", "10개소 x 2", "10+5개소", "50m"),
        *(
            "10개소 두 배로",
            "10개소 반값이야",
            "10개소 10% 할인해줘",
            "10개소 주말 작업",
            "10개소 할증 20%",
            "10개소 12층",
        ),
        *(
            "10개소 높이 25m",
            "10개소 고소작업",
            "10개소 아크 말고",
            "99999999999개소",
            "10개소 2025년 노임",
            "10개소 용접공",
        ),
    ],
)
def test_what_could_change_the_figure_is_asked_about(quantity):
    chat = Conversation(f"강관용접 200A SCH 40 {quantity}")
    assert (chat.labor, bool(chat.asked)) == (None, True)


def test_words_that_were_not_read_are_let_go_or_taken_back():
    assert Conversation(ARC, "주말에 20개소", "네").labor == 1_663_120
    assert Conversation(ARC, "주말에 20개소", "아니요").labor == 831_560
    assert Conversation(ARC, "주말에 20개소", "산출서 만들어줘").reply.document is None


@pytest.mark.parametrize(
    "turns",
    [
        ("강관용접 아크, TIG 200A SCH 40 10개소",),
        ("유로폼 보통이랑 복잡 500헤베",),
        (ARC, "100A랑 150A"),
        (ARC, "3개소는 야간"),
        ("강관비계 높이 15m 800헤베", "35m"),
    ],
)
def test_a_second_value_never_just_overwrites_the_first(turns):
    assert Conversation(*turns).labor is None


def test_half_of_an_item_is_not_priced_as_the_whole():
    assert Conversation("유로폼 보통 500헤베 해체만").labor is None
    assert Conversation(FORMS, "유로폼 해체는 빼줘").labor == 18_200_500


def test_a_trade_that_is_not_in_the_crew_is_said_to_be_absent():
    assert "특별인부가 없어서" in Conversation(ARC, "특별인부 빼면 얼마야").text


def test_the_default_method_is_stated_until_one_is_named():
    chat = Conversation(ARC, "100A로 바꿔줘")
    assert any("전기아크용접" in assumption for assumption in chat.metadata.assumptions)
    assert not any("전기아크용접" in assumption for assumption in chat.say("아크로 해줘").metadata.assumptions)


def test_several_items_are_clarified_one_at_a_time():
    chat = Conversation("콘크리트 100루베, 거푸집 500헤베, 철근 10톤 노무비")
    for label in ("레디믹스트", "장비사용", "철근구조물", "유로폼", "보통", "현장조립", "Type-Ⅲ"):
        assert (chat.labor, chat.metadata.intent, len(chat.labels) <= 8) == (None, "clarify_needed", True)
        chat.pick(label)
    assert priced(chat) == [("철근구조물", 100), ("보통", 500), ("Type-Ⅲ", 10)]


@pytest.mark.parametrize(
    ("turns", "items"),
    [
        ((TWO, "600헤베로 바꿔줘"), [("보통", 600), ("200 SCH 40", 10)]),
        ((TWO, "유로폼은 복잡으로"), [("복잡", 500), ("200 SCH 40", 10)]),
        ((TWO, "유로폼 빼줘"), [("200 SCH 40", 10)]),
        ((TWO, "2번 삭제"), [("보통", 500)]),
        ((FORMS, "강관용접 200A SCH 40 10개소 추가"), [("보통", 500), ("200 SCH 40", 10)]),
        ((FORMS, ARC), [("200 SCH 40", 10)]),
        ((FORMS, ARC, "둘 다"), [("보통", 500), ("200 SCH 40", 10)]),
        (("강관용접 200A SCH 40 10개소 100A 5개소",), [("200 SCH 40", 10), ("100 SCH 40", 5)]),
        ((ARC, "100A 5개소 추가", "200A는 7개소로"), [("200 SCH 40", 7), ("100 SCH 40", 5)]),
        ((ARC, "100A 5개소 추가", "200A 빼줘"), [("100 SCH 40", 5)]),
        ((ARC, "100A 5개소 추가", "전부 SCH 80으로"), [("200 SCH 80", 10), ("100 SCH 80", 5)]),
        ((ARC, "100A 5개소 추가", "7개소로 바꿔줘", "1번"), [("200 SCH 40", 7), ("100 SCH 40", 5)]),
        ((f"{FORMS}\n태양광 인버터 3대", "2번 빼줘"), [("보통", 500)]),
    ],
)
def test_items_are_added_changed_and_removed(turns, items):
    assert priced(Conversation(*turns)) == items


def test_an_item_that_the_book_lacks_holds_back_the_total():
    assert Conversation(f"{FORMS}, 보일러 3대").labor is None


def test_a_users_words_stay_text():
    text = Conversation("유로폼 보통 500헤베, <b>zzz</b> [q](x) *3대* | 3대").text
    assert not re.search(r"(?<!\\)[<\[|]", text)


def test_every_caution_reads_in_the_register_of_chat():
    assert [caution["text"] for caution in table("cautions")["caution"] if "니다" in spoken(caution["text"])] == []


PIECES = (
    "강관용접 유로폼 벽돌쌓기 레미콘 보일러 보통 TIG 200A sch40 10개소 50m 3톤 500헤베 0 -3 1.1234567 두께 15cm 높이 25m "
    "99999999999999999999999 말고 빼줘 추가 , 2번 야간 고소 합금강 30% 할증 특별인부 만 상반기 2019년 13월 되돌려줘 전부 네 산출서"
)
MESSAGES = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=6).map(" ".join)


@settings(max_examples=150)
@given(st.sampled_from([ARC, TWO, "노무비"]), st.lists(MESSAGES, min_size=1, max_size=4))
def test_any_run_of_messages_is_answered(opening, messages):
    chat = Conversation(opening)
    for message in messages:
        assert chat.say(message).text
        assert len(chat.labels) <= 8


@pytest.mark.parametrize("message", ["보통인부 하루치만큼 빼줘", "보통인부 다 빼줘", "유로폼 0.6x1.2m 빼줘"])
def test_taking_off_a_part_never_removes_the_item(message):
    chat = Conversation("유로폼 보통 500헤베", message)
    assert chat.collected["quantity"] == 500


@pytest.mark.parametrize("message", ["보통인부 좀 빼줘", "보통인부는 그냥 빼주세요", "보통인부 일단 제외"])
def test_a_filler_may_stand_between_a_trade_and_its_verb(message):
    assert Conversation("유로폼 보통 500헤베", message).collected["excluded_trades"] == ["보통인부"]
