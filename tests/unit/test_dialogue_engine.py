"""The engine on two toy skills, to show that nothing in it is particular to tax."""

import re

from mundap.dialogue.commands import Clear, Set
from mundap.dialogue.engine import Engine
from mundap.dialogue.skill import Claim, Reading, Review
from mundap.dialogue.state import DialogueState, Question
from tests.support import TODAY, Conversation


class Order:
    def __init__(self, name, word):
        self.name, self.subject, self.example = name, f"{word} 주문", f"{word} 2개"
        self.document_name = f"{word}주문서"
        self._word = word

    def read(self, message, form, today):
        count = re.search(r"\d+", message.chars)
        commands = [Set("count", int(count[0]))] if count else [Clear("count")] if "지워" in message.chars else []
        return Reading(
            Claim.OPENS if self._word in message.chars else Claim.IF_ACTIVE if commands else Claim.NONE,
            commands,
        )

    def objection(self, values, today):
        return "너무 많아요." if values.get("count", 0) > 9 else None

    def review(self, form, today):
        if "count" not in form.values:
            return Review(
                {},
                Question(slot="count", text="몇 개요?", reason="세어야 해요.", if_unknown="세어 보세요."),
                {},
                ["count"],
            )
        return Review({"수량": f"{form.values['count']}개"}, None, form.values, [], calculation=form.values)

    def document(self, form, today):
        return None


ENGINE = Engine([Order("tea", "녹차"), Order("cake", "케이크")])


def talk(*texts):
    return Conversation(*texts, engine=ENGINE)


def test_each_skill_keeps_its_own_form():
    chat = talk("녹차 2개", "케이크 주세요", "3개")
    assert (chat.metadata.skill, chat.collected) == ("cake", {"count": 3})
    assert (chat.say("녹차는요?").metadata.skill, chat.collected) == ("tea", {"count": 2})


def test_a_bare_value_opens_no_form():
    assert talk("3개").metadata.skill is None


def test_a_forced_skill_gets_the_message():
    metadata = ENGINE.respond(DialogueState(), "녹차 3개", TODAY, forced="cake").metadata
    assert (metadata.skill, metadata.collected_parameters) == ("cake", {"count": 3})


def test_a_correction_shows_old_and_new_and_a_refused_one_keeps_the_old():
    chat = talk("녹차 2개", "4개")
    assert "2개 → 4개" in chat.text
    assert (chat.say("40개").collected, "너무 많아요." in chat.text) == ({"count": 4}, True)


def test_a_cleared_slot_is_asked_for_again():
    assert talk("녹차 2개", "지워").asked == "count"


def test_cancelling_drops_only_the_active_form():
    chat = talk("녹차 2개", "케이크 3개", "취소")
    assert (chat.metadata.skill, list(chat.state.forms)) == (None, ["tea"])
