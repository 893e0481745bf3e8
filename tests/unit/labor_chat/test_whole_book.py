"""Every item of the book, through the engine."""

import pytest

from mundap.labor.book import built_in_book
from mundap.labor.chat.questions import MOST_OPTIONS
from tests.support import Conversation

SHARDS = 4
MORE = "다른 선택지 보기"


def item_of(chat):
    return getattr(chat.metadata, "session_context", {}).get("last_entity_id")


@pytest.mark.parametrize("shard", range(SHARDS))
def test_every_item_is_reached_by_its_name_method_and_spec(shard):
    norms = built_in_book().norms[shard::SHARDS]
    assert [norm.label for norm in norms if item_of(Conversation(norm.label)) != norm.entity_id] == []


@pytest.mark.parametrize("shard", range(SHARDS))
def test_every_item_is_priced_with_a_quantity_in_the_same_message(shard):
    def is_priced(norm):
        result = Conversation(f"{norm.label} 37{norm.unit} 노무비").metadata.calculation
        return result and [(item["entity_id"], item["quantity"]) for item in result["items"]] == [(norm.entity_id, 37)]

    assert [norm.label for norm in built_in_book().norms[shard::SHARDS] if not is_priced(norm)] == []


def reached_by_options(chat):
    if item_of(chat):
        return {item_of(chat)}
    reached, seen = set(), set()
    while True:
        options, state = chat.metadata.options, chat.state
        assert 1 < len(options) <= MOST_OPTIONS
        fresh = [option.text for option in options if option.text not in {MORE, *seen}]
        for text in fresh:
            branch = Conversation()
            branch.state = state
            reached |= reached_by_options(branch.say(text))
        seen.update(fresh)
        if not fresh or MORE not in chat.labels:
            return reached
        chat.say(MORE)


@pytest.mark.parametrize(
    ("words", "name"),
    [("TIG용접", "강관용접 TIG"), ("아시바", "비계 설치"), ("타일", "타일 압착"), ("철근", "철근 현장")],
)
def test_options_alone_lead_to_every_row(words, name):
    rows = {norm.entity_id for norm in built_in_book().norms if name in norm.label}
    assert rows <= reached_by_options(Conversation(f"{words} 품셈"))
