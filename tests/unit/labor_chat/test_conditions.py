"""Surcharges, trades, sides and wages: what each is said of, and taking them back."""

import pytest

from tests.support import Conversation

FORMS = "유로폼 보통 300헤베"
CARPET = "카페트 100헤베"
SLAB = "레미콘 장비사용 무근 200헤베 두께 15cm"
WALL = "유로폼 보통 길이 50m 높이 2m"


def items(*turns):
    return Conversation(*turns).metadata.calculation["items"]


def conditions(*turns):
    return [" ".join([*(s["kind"] for s in item["surcharges"]), *item["excluded_trades"]]) for item in items(*turns)]


def lines(chat):
    return chat.state.form("labor").values.get("lines")


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (f"야간작업으로 {FORMS}, {CARPET}", ["night", "night"]),
        (f"잡부 빼고 {FORMS}, {CARPET}", ["보통인부", "보통인부"]),
        (f"야간으로 {FORMS}, 주간에 {CARPET}, 텍스 20헤베", ["night", "", ""]),
        (f"야간 {FORMS}, {CARPET}", ["night", ""]),
        (f"[야간]\n{FORMS}\n[주간]\n{CARPET}", ["night", ""]),
        (f"주간\n{FORMS}\n야간\n{CARPET}", ["", "night"]),
        (f"{FORMS} / 야간\n{CARPET} / 주간", ["night", ""]),
        (f"{FORMS}, 잡부 제외\n{CARPET}", ["보통인부", ""]),
        (f"{FORMS}, 야간, {CARPET}", ["night", ""]),
        (f"{FORMS}, {CARPET}, 야간", ["night", "night"]),
        (f"{FORMS}\n{CARPET}\n야간, 협소", ["night cramped", "night cramped"]),
    ],
)
def test_a_condition_in_a_list_goes_to_the_items_that_it_is_said_of(message, expected):
    assert conditions(message) == expected


@pytest.mark.parametrize("message", [f"{FORMS}\n야간\n{CARPET}", f"야간\n{FORMS}\n협소\n{CARPET}"])
def test_a_condition_that_may_belong_above_or_below_is_asked_about(message):
    chat = Conversation(message)
    assert (lines(chat), "어느 항목에 대한 것인지" in chat.text) == (None, True)


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (("야간", "야간 대신 협소"), ["cramped"]),
        (("야간", "야간을 협소로 바꿔"), ["cramped"]),
        (("주간을 야간으로",), ["night"]),
        (("야간 협소", "야간만 적용"), ["night"]),
        (("야간 협소", "야간만"), ["night"]),
        (("야간 협소", "야간만 가능해요"), ["cramped night"]),
        (("야간 협소", "야간만 빼"), ["cramped"]),
        (("협소", "야간만 넣어줘"), ["cramped night"]),
        (("야간", "야간 빼면 안 돼"), ["night"]),
        (("야간 할증 빼먹었네",), ["night"]),
        (("야간", "주간 100헤베 추가"), ["night", ""]),
        (("야간", "야간 빼고 100헤베 추가"), [""]),
        (("목수 말고 잡부 빼줘",), ["보통인부"]),
        (("목수만 적용",), ["보통인부"]),
        (("잡부 빼", "잡부 원래대로"), [""]),
    ],
)
def test_conditions_are_swapped_and_kept(turns, expected):
    assert conditions(FORMS, *turns) == expected


@pytest.mark.parametrize(
    "turns",
    [
        (FORMS, "야간은 힘들어요"),
        (FORMS, "야간", "야간 할증이 없네요"),
        ("유로폼 보통 길이 50m 높이 2400",),
        ("카페트 길이 20m 폭 1800",),
        (SLAB, "두께 20cm 줄여"),
    ],
)
def test_a_doubtful_condition_or_side_holds_the_total_back(turns):
    assert Conversation(*turns).labor is None


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ((SLAB, "두께 5cm 더"), [40]),
        ((SLAB, "두께 5cm 줄여"), [20]),
        ((SLAB, "두께 20cm로 늘려줘"), [40]),
        ((SLAB, "두께 10cm 100헤베 추가"), [30, 10]),
        ((SLAB, "두께 15cm 100헤베 추가"), [45]),
        ((WALL, "높이 1m 더"), [150]),
        ((WALL, "10m 더"), [120]),
        ((WALL, "높이 3m 길이 10m 추가"), [100, 30]),
        ((FORMS, "400헤베", "그냥 원래대로 해주세요"), [300]),
        ((f"{FORMS}, {CARPET}", "유로폼 보통 320헤베\n텍스 20헤베\n카페트 110헤베"), [320, 110, 20]),
        (("품명 규격 단위 수량\n유로폼 보통\t㎡\t300\n카페트\t㎡\t1,200",), [300, 1200]),
        (("1.유로폼 보통 300㎡\n2.카페트 100㎡",), [300, 100]),
    ],
)
def test_the_quantities_come_out_right(turns, expected):
    assert [float(item["quantity"]) for item in items(*turns)] == expected


@pytest.mark.parametrize("words", ["되돌리지 마", "원래대로 말고", "되돌려서 복잡으로", "야간 5% 더", "고소 10m 더"])
def test_a_partial_undo_or_a_step_in_a_rate_changes_nothing(words):
    chat = Conversation(FORMS, "야간 10% 고소 15m")
    before = lines(chat)
    assert lines(chat.say(words)) == before
    assert "아무것도 바꾸지 않았어요" in chat.text


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("상반기 노임으로 해줘 하반기 말고", "2025-01-01"),
        ("하반기를 상반기로", "2025-01-01"),
        ("최신으로", None),
    ],
)
def test_the_wages_are_those_that_are_wanted(words, day):
    assert Conversation(FORMS, "2025년 하반기 노임", words).state.form("labor").values.get("as_of") == day


def test_two_periods_for_one_estimate_are_asked_about():
    assert "어느 시점의 노임" in Conversation(f"{FORMS} 상반기 노임, {CARPET} 하반기 노임").text
