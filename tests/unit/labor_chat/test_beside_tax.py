"""Two skills in one conversation."""

import json
from datetime import date
from pathlib import Path

import pytest

from mundap.dialogue.state import DialogueState
from mundap.usecases.skills import dialogue_engine
from tests.support import TODAY, Conversation

WELDS = "강관용접 200A SCH 40 10개소 노무비"
GIFT = "2025년 10월 15일에 부모님께 1억 받았어요"
TUNING = sorted((Path(__file__).parents[3] / "benchmarks/utterances").glob("tuning-*.jsonl"))


@pytest.mark.parametrize("path", TUNING, ids=lambda path: path.stem)
def test_no_tax_message_is_taken_for_labor(path):
    def is_taken(row):
        reply = dialogue_engine().respond(DialogueState(), row["text"], date.fromisoformat(row["today"]))
        return reply.metadata.skill == "labor" or "labor" in reply.state.forms

    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    assert [row["text"] for row in rows if is_taken(row)] == []


@pytest.mark.parametrize(
    "words",
    [
        GIFT,
        "증여세율이 어떻게 돼요?",
        "신고 기한이 언제예요?",
        "친구한테 3천 받았어요",
        "아버지가 타일 공사 인건비 3천만원을 주셨어요",
    ],
)
def test_a_tax_message_changes_no_labor_slot(words):
    chat = Conversation(WELDS)
    before = chat.state.form("labor").values
    assert chat.say(words).state.form("labor").values == before
    assert chat.say("20개소로 바꿔줘").labor == 1_663_120


@pytest.mark.parametrize(
    "words", ["강관용접 200A 10개소", "Flange 취부 50A 1000조", "벽돌 쌓기 30평", "야간 할증 몇 프로야?"]
)
def test_a_labor_message_changes_no_tax_slot(words):
    chat = Conversation("오늘 부모님께 받았어요")
    before = chat.state.form("gift_tax")
    assert (chat.say(words).metadata.skill, chat.state.form("gift_tax")) == ("labor", before)
    assert chat.say("1억").tax == 4_850_000


def test_a_short_answer_goes_to_the_question_just_asked():
    assert Conversation(GIFT, "주말에 유로폼 보통 500헤베", "네").labor == 18_200_500
    chat = Conversation("주말에 유로폼 보통 500헤베", GIFT, "네")
    assert (chat.metadata.skill, chat.say("노무비는?").labor) == ("gift_tax", None)


@pytest.mark.parametrize(
    ("turns", "filename"),
    [
        ((WELDS, GIFT, "산출서 만들어줘"), "estimate.md"),
        ((GIFT, WELDS, "계산서 만들어줘"), "gift-tax.md"),
        ((GIFT, WELDS, "증여세 산출서 만들어줘"), "gift-tax.md"),
        ((WELDS, GIFT, "노무비 계산서 만들어줘"), "estimate.md"),
        ((WELDS, "계산서 만들어줘"), "estimate.md"),
        ((GIFT, "산출서 만들어줘"), "gift-tax.md"),
    ],
)
def test_a_document_is_of_the_form_that_it_names(turns, filename):
    assert Conversation(*turns).reply.document.filename == filename


@pytest.mark.parametrize("turns", [("안녕하세요",), (WELDS, "안녕하세요"), (WELDS, "고마워요")])
def test_a_greeting_is_one(turns):
    metadata = Conversation(*turns).metadata
    assert metadata.intent == metadata.analysis["intent"] == "greeting"


def test_a_tax_turn_beside_an_open_estimate_needs_no_book():
    engine, state = dialogue_engine(lambda: pytest.fail("loaded")), Conversation(WELDS).state
    for words in ("부모님께 1억 받았어요", "어제요", "없어요", "계산서 만들어줘"):
        state = engine.respond(state, words, TODAY).state


@pytest.mark.parametrize("words", ["150m 잘못 넣었어", "사장님한테 150m 받았어", "1번 되돌려"])
def test_a_length_or_an_undo_stays_with_the_estimate(words):
    chat = Conversation("수밀코킹 600m 노무비", words)
    assert (chat.metadata.skill, list(chat.state.forms)) == ("labor", ["labor"])


def test_the_area_of_a_gift_leaves_the_estimate():
    assert Conversation(WELDS, "아버지께 땅 150m2 받았어요").metadata.skill == "gift_tax"
