"""A message about an estimate of several items reaches those that it names, and no other."""

import pytest

from tests.support import Conversation

THREE = "유로폼 보통 300헤베, 카페트 100헤베, 코너비드 40m"
TWO = "유로폼 보통 300헤베, 카페트 100헤베"
PIPES = "강관용접 sch40 100A 10개소 150A 6개소"


def column(chat, name):
    return [item[name] for item in chat.metadata.calculation["items"]]


@pytest.mark.parametrize(
    ("turns", "quantities"),
    [
        ((THREE, "1번이랑 2번 빼줘"), [40]),
        ((THREE, "1, 2번 삭제"), [40]),
        ((THREE, "1번 3번 빼"), [100]),
        ((THREE, "카페트하고 코너비드는 빼주세요"), [300]),
        ((THREE, "카페트는 필요 없어요"), [300, 40]),
        ((THREE, "1번은 그대로, 2번 빼줘"), [300, 40]),
        ((THREE, "1번 말고 2번 빼줘"), [300, 40]),
        ((THREE, "다 지우고 텍스 50헤베"), [50]),
        ((TWO, "둘 다 200헤베로"), [200, 200]),
        ((TWO, "각각 50헤베씩 추가"), [350, 150]),
        ((TWO, "유로폼 20헤베 추가 카페트 10헤베 추가"), [320, 110]),
        ((TWO, "유로폼 20헤베 늘리고 카페트 10헤베 줄여줘"), [320, 90]),
        ((TWO, "유로폼 말고 카페트를 150헤베로"), [300, 150]),
        ((TWO, "유로폼은 복잡 250헤베예요"), [250, 100]),
        ((TWO, "유로폼 다 합쳐서 420헤베"), [420, 100]),
        ((TWO, "텍스 추가해서 80헤베"), [300, 100, 80]),
        ((TWO, "2번 빼줘", "텍스 40헤베"), [300, 40]),
        ((TWO, "1번 350헤베로", "아까 거 취소해줘"), [300, 100]),
        (("프라이머랑 도막 바닥 각각 200헤베 노무비",), [200, 200]),
        (("와이어메쉬 300헤베 코너비드 120m 노무비",), [300, 120]),
        (("백관 나사배관 25A 60m 32A 40m 50A 18m",), [60, 40, 18]),
        (("수성페인트 로라 벽 300헤베 천장 120헤베",), [300, 120]),
    ],
)
def test_each_item_gets_its_own_quantity(turns, quantities):
    assert column(Conversation(*turns), "quantity") == quantities


@pytest.mark.parametrize(
    ("turns", "at_night"),
    [
        ((THREE, "유로폼이랑 카페트 야간으로"), [True, True, False]),
        ((THREE, "1번, 2번만 야간"), [True, True, False]),
        ((THREE, "카페트 빼고 나머지 야간"), [True, False, True]),
        ((THREE, "야간", "카페트만 야간이에요"), [False, True, False]),
        ((THREE, "유로폼은 됐어요, 카페트는 야간"), [False, True, False]),
        ((f"{TWO} 전부 야간",), [True, True]),
    ],
)
def test_a_surcharge_goes_to_the_items_named(turns, at_night):
    assert [bool(own) for own in column(Conversation(*turns), "surcharges")] == at_night


def test_a_trade_after_a_quantity_is_that_items():
    chat = Conversation("카페트 100헤베 잡부 빼고 텍스 50헤베 노무비")
    assert column(chat, "excluded_trades") == [["보통인부"], []]


def test_the_old_value_says_which_line_changes():
    assert column(Conversation(PIPES, "100A를 125A로"), "spec") == ["125 SCH 40", "150 SCH 40"]
    assert column(Conversation(PIPES, "100A만 알곤으로"), "method") == ["TIG용접", "전기아크용접"]
    assert column(Conversation(TWO, "유로폼을 알폼 일반층으로 바꿔줘"), "section_id") == ["6-3-7", "5-1-2"]


@pytest.mark.parametrize(
    ("first", "message"),
    [
        (TWO, "알폼 일반층으로 바꿔줘"),
        (TWO, "합판거푸집 보통으로 해줘"),
        (TWO, "유로폼 야간 카페트 빼"),
        (TWO, "1번이랑 2번 200헤베"),
        ("텍스 철거 120헤베, 텍스 설치 120헤베", "텍스 130헤베로"),
    ],
)
def test_nothing_changes_when_the_item_is_unclear(first, message):
    chat = Conversation(first, message)
    assert "아무것도 바꾸지 않았어요" in chat.text
    assert chat.state.form("labor").values == Conversation(first).state.form("labor").values


@pytest.mark.parametrize(("verb", "meant"), [("추가", "320㎡"), ("빼줘", "280㎡")])
def test_a_last_verb_may_be_about_the_whole_list(verb, meant):
    chat = Conversation(TWO, f"유로폼 20헤베, 카페트 10헤베 {verb}")
    assert chat.labor is None
    assert {"20㎡", meant} <= set(chat.labels)
