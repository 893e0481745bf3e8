"""Whole conversations (dialogues.jsonl is model-labelled), and what each kind of message is taken for."""

import json
from pathlib import Path

import pytest

from tests.support import Conversation

DIALOGUES = [json.loads(line) for line in Path(__file__).with_name("dialogues.jsonl").read_text("utf-8").splitlines()]
INTENTS = [
    ("TIG용접 품셈", "clarify_needed", "TIG용접", None, None),
    ("강관용접 200mm SCH 40", "search", "강관용접", "200 SCH 40", None),
    ("아까 건 50m 치면 얼마야", "modify_request", None, None, "quantity"),
    ("노무비 계산해줘", "cost_calculate", None, None, None),
    ("산출서 만들어줘", "report_request", None, None, None),
    ("8인치 배관 용접", "clarify_needed", "강관용접", "200", None),
    ("200파이 SCH 40", "search", "강관용접", "200 SCH 40", None),
    ("그거 말고 TIG로 해줘", "modify_request", "TIG용접", None, "work_change"),
    ("특별인부 빼면 얼마야", "modify_request", None, None, "exclude_labor"),
    ("20개소로 바꿔줘", "modify_request", None, None, "quantity"),
]


@pytest.mark.parametrize("dialogue", DIALOGUES, ids=lambda dialogue: dialogue["id"])
def test_a_dialogue(dialogue):
    chat = Conversation()
    for turn in dialogue["turns"]:
        expected = {name: value for name, value in turn["expected"].items() if name not in ("note", "no_total_because")}
        chat.say(turn["text"])
        assert chat.metadata.intent == chat.metadata.analysis["intent"] == expected.pop("intent"), turn["text"]
        if "total_labor_cost" in expected or "no_total_because" in turn["expected"]:
            assert chat.labor == expected.pop("total_labor_cost", None), turn["text"]
        assert expected.items() <= chat.collected.items(), turn["text"]
        assert chat.collected.get("excluded_trades") == expected.get("excluded_trades")
    assert chat.metadata.calculation["wages_effective_from"] == dialogue["wages_effective_from"]


def analysed(chat):
    return tuple(chat.metadata.analysis[name] for name in ("intent", "work_name", "spec", "modify_type"))


@pytest.mark.parametrize("before", [(), ("강관용접 200A SCH 40 10개소 노무비",)], ids=["first", "later"])
@pytest.mark.parametrize("row", INTENTS, ids=lambda row: row[0])
def test_the_analysis_is_of_the_message_alone(before, row):
    assert analysed(Conversation(*before, row[0])) == row[1:]


def test_the_analyses_hold_in_one_conversation():
    chat = Conversation()
    assert [analysed(chat.say(row[0])) for row in INTENTS] == [row[1:] for row in INTENTS]
