"""Sides are multiplied into a quantity only where they can be nothing else."""

import pytest

from tests.support import Conversation

FORMS, TILES = "유로폼 보통", "바닥 타일 압착"


@pytest.mark.parametrize(
    "sides",
    [
        *("3m x 4m", "3x4m", "3m×4m", "3미터 * 4미터", "3,000mm x 4,000mm", "가로 3m 세로 4m", "가로 3m, 세로 400cm"),
        *("높이 3m x 길이 4m", "4m x 높이 3m", "세로 3m 가로 4m", "3m x 4m짜리 벽"),
    ],
)
def test_two_sides_are_an_area(sides):
    assert Conversation(f"{FORMS} {sides}").labor == Conversation(f"{FORMS} 12헤베").labor


@pytest.mark.parametrize(
    ("turns", "quantity"),
    [
        ([FORMS, "10m x 3m"], 30),
        ([f"{FORMS} 500헤베", "3m x 4m 추가"], 512),
        ([f"{FORMS} 500헤베", "유로폼 3m x 4m 빼줘"], 488),
        ([f"{TILES} 300x300 3m x 4m"], 12),
        ([f"{TILES} 3m x 4m 300각"], 12),
        (["레미콘 타설 10m x 5m x 20cm"], 10),
        (["레미콘 타설 10m x 5m 두께 20cm"], 10),
    ],
)
def test_the_product_is_the_quantity_and_is_shown(turns, quantity):
    chat = Conversation(*turns)
    assert chat.collected["quantity"] == quantity
    assert "치수를 곱했어요" in chat.text


def test_the_working_is_shown_as_it_was_said():
    assert "3m × 4m = 12㎡" in Conversation(f"{FORMS} 가로 3m 세로 4m").text


@pytest.mark.parametrize(
    ("message", "spec", "quantity"),
    [
        ("알루미늄 창호 설치 3m x 3m 3개소", "6.0~9.0㎡ 이하", 3),
        (f"{TILES} 300mm x 300mm 100헤베", "0.04~0.10", 100),
        ("바닥용 배수판 설치 1m x 2m 100헤베", "2.0㎡ 이하", 100),
    ],
)
def test_sides_that_the_table_goes_by_choose_a_row(message, spec, quantity):
    chat = Conversation(message)
    assert spec in chat.collected["spec"]
    assert chat.collected["quantity"] == quantity


@pytest.mark.parametrize(
    ("sides", "labels"),
    [
        ("3x4", ["12㎡"]),
        ("1.2m x 2.4m", ["2.88㎡"]),
        ("3m x 4m 5개소", ["60㎡", "12㎡"]),
        ("3m x 4m 높이 2m", ["12㎡"]),
    ],
)
def test_a_product_in_doubt_is_offered(sides, labels):
    chat = Conversation(f"{FORMS} {sides}")
    assert (chat.labor, chat.labels) == (None, labels)


@pytest.mark.parametrize(
    "message",
    [
        *(f"{FORMS} {sides}" for sides in ("600x1200", "3m x 4", "3m x 4m x 2", "3m x 4m x 2.5m", "3m x 4m 양면")),
        *(f"{FORMS} {sides}" for sides in ("3m x 4m, 5m x 6m", "3m x 4m 100헤베", "-3m x 4m", "100mm x 60m")),
        "강관용접 200A SCH 40 10개소 3m x 4m",
    ],
)
def test_other_sides_give_no_total(message):
    chat = Conversation(message)
    assert (chat.labor, bool(chat.asked)) == (None, True)
