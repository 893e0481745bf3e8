"""Single messages: what is read, and what is asked instead."""

import unicodedata
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.reading import UTTERANCES, judge, rows
from tests.support import Conversation

TUNING = sorted(UTTERANCES.glob("tuning-*.jsonl"))
STILL_WRONG = {"tuning-d-long": 2, "tuning-d-short": 1, "tuning-g-long": 1, "tuning-h-long": 1, "tuning-h-short": 1}
"""Values that are filled although their label says to ask. These counts may only fall."""


def test_the_tuning_messages_are_read_no_worse():
    verdicts = {"short": Counter(), "long": Counter()}
    wrong = Counter()
    for path in TUNING:
        found = Counter(finding.verdict for row in rows(path) for finding in judge(row))
        verdicts[path.stem.rpartition("-")[2]] += found
        wrong[path.stem] = found["wrong"]
    assert +wrong == STILL_WRONG
    for length, floor in (("short", 0.93), ("long", 0.78)):
        assert verdicts[length]["read"] / (verdicts[length]["read"] + verdicts[length]["missed"]) >= floor


@pytest.mark.parametrize(
    ("text", "relationship"),
    [
        ("아들에게 1억 주려고요", "직계존속"),
        ("어머니께 1억 드렸어요", "직계비속"),
        ("새엄마한테 1억 받았어요", "직계존속"),
        ("장모님이 제 아내에게 1억 주셨어요", "직계존속"),
        ("어머니가 제 남편에게 1억 주셨어요", "기타친족"),
        ("아빠가 엄마한테 1억 줬어요", "배우자"),
        ("형이 엄마한테 1억 드렸어요", "직계비속"),
        ("아는 형한테 1억 받았어요", "기타"),
        ("2025년 3월 13일에 당숙께 1억 받았어요", "기타친족"),
        ("2025년 3월 14일에 당숙께 1억 받았어요", "기타"),
        ("2025년 3월 13일에 사촌형의 아내가 1억 줬어요", "기타친족"),
        ("2025년 3월 13일에 7촌 친척한테 1억 받았어요", "기타"),
    ],
)
def test_the_relationship_is_what_the_donor_is_to_the_recipient_on_that_date(text, relationship):
    assert Conversation(text).collected["donor_relationship"] == relationship


def test_the_relationship_follows_a_date_given_later():
    assert Conversation("당숙께 1억 받았어요", "2024년 5월 1일").collected["donor_relationship"] == "기타친족"


@pytest.mark.parametrize(
    ("text", "slot", "candidates"),
    [
        ("오늘 아버님께 1억 받았어요", "donor_relationship", {"직계존속", "기타친족"}),
        ("오늘 남편이 아버지한테 1억 받았어요", "donor_relationship", {"직계존속", "기타친족"}),
        ("아들이 결혼해서 오늘 1억 줬어요", "donor_relationship", {"직계존속", "직계비속"}),
        ("오늘 엄마한테 1억이나 2억 받을 것 같아요", "gift_property_value", {100_000_000, 200_000_000}),
        ("오늘형이천만원줬어요", "gift_property_value", {10_000_000, 20_000_000}),
        ("오늘 엄마가 1억 투척함", "gift_property_value", {100_000_000}),
        ("10월 5일 아니면 10월 6일에 엄마한테 1억 받았어요", "gift_date", {"2026-10-05", "2026-10-06"}),
    ],
)
def test_two_readings_fill_nothing_and_come_back_as_quick_replies(text, slot, candidates):
    chat = Conversation(text)
    assert (slot in chat.collected, chat.tax) == (False, None)
    assert {Conversation(text, option.text).collected[slot] for option in chat.metadata.options} == candidates


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace(" ", ""),
        lambda text: text.replace(" ", " \u3000"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        "2025년 10월 15일에 부모님께 1억 받았어요",
        "7살 딸한테 어제 3천만원 증여했어요",
        "아빠 말고 삼촌이 지난달 말일에 5천만원 주셨어요",
        "아빠한테 2억 빌렸어요",
        "빌린 거 아니고 엄마한테 1억 받았고 전에 받은 적 없어요",
    ],
)
def test_spacing_and_encoding_do_not_change_a_reading(text, retype):
    assert Conversation(retype(text)).text == Conversation(text).text


WORDS = sorted({word for path in TUNING for row in rows(path) for word in row["text"].split()})
MESSAGES = (
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join)
    | st.text("0123456789.,~()년월일억천만원세살 \n전후반", min_size=1, max_size=30)
    | st.text(min_size=1, max_size=20)
)


@settings(max_examples=300)
@given(st.lists(MESSAGES, min_size=1, max_size=3), st.booleans())
def test_any_conversation_gets_an_answer(messages, after_a_result):
    opening = ["2025년 10월 15일에 할머니께 5억짜리 아파트 받았어요"] * after_a_result
    assert Conversation(*opening, *messages).text


@pytest.mark.parametrize(
    ("text", "is_an_estate"),
    [("아버지가 5억 남기고 돌아가셨어요", True), ("엄마가 집을 남기고 가셨어요", True), ("하나만 남기고 빼", False)],
)
def test_leaving_something_is_an_inheritance_only_with_a_death(text, is_an_estate):
    assert (Conversation(text).metadata.intent == "inheritance_tax") is is_an_estate
