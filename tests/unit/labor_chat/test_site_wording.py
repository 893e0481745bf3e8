"""How foremen put things: slang, reasons, places and items named in passing."""

import pytest

from tests.support import Conversation

ARC = "강관용접 200A SCH 40 10개소"
FORMS = "유로폼 보통 100헤베"
THREE = "유로폼 보통 100헤베, 카페트 200헤베, 수밀코킹 50m"


def quantities(chat):
    return [float(item["quantity"]) for item in chat.metadata.calculation["items"]]


@pytest.mark.parametrize(
    ("turns", "total"),
    [
        ((FORMS, "아 100 아니고 420이요"), 36_401 * 420),
        ((FORMS, "데모도는 우리 사람 쓸거니까 빼고"), 31_393 * 100),
        ((FORMS, "보통인부는 꼭 필요하니까 빼지마"), 36_401 * 100),
        ((FORMS, "잡부는 빼고 봅시다"), 31_393 * 100),
        ((FORMS, "잡부는 뺍시다"), 31_393 * 100),
        ((FORMS, "잡부는 빼지 맙시다"), 36_401 * 100),
        ((ARC, "야간으로 갑시다"), 1_039_460),
        ((ARC, "야간 할증 넣지 맙시다"), 831_560),
        ((FORMS, "잡부 빼고", "아니다 인부 도로 넣어"), 36_401 * 100),
        ((ARC, "2개소는 안하기로 했음"), 83_156 * 8),
        ((ARC, "야간에 할거임"), 1_039_460),
        ((ARC, "야간", "야간 아니고 주간으로 바뀜"), 831_560),
        ((ARC, "우리 현장인데 야간 할증 넣어줘"), 1_039_460),
        ((ARC, "야간 할증도 넣어서 20개소로 계산"), 2_078_920),
        ((ARC, "야간", "야간 10개소 추가"), 2_078_920),
        ((ARC, "야간 10개소 추가"), 831_560 + 1_039_460),
        (("강관비계 15m 높이 600헤베 노무비",), 22_856 * 600),
        (("주차장 에폭시 라이닝 1500헤베",), 15_773 * 1500),
        (("석고 2p 벽 300헤베",), 15_191 * 300),
        (("액방 바닥 80헤베", "벽체 120헤베 추가"), 24_395 * 80 + 19_170 * 120),
        (("수성 롤러 300헤베", "천장도 100헤베"), 3_564 * 300 + 4_276 * 100),
    ],
)
def test_site_wording_gives_the_right_figure(turns, total):
    assert Conversation(*turns).labor == total


@pytest.mark.parametrize(
    ("turns", "left"),
    [
        ((THREE, "카페트만 남기고 나머진 빼"), [200]),
        ((THREE, "카페트 빼고 다 빼줘"), [200]),
        ((THREE, "3번만 남겨줘"), [50]),
        ((THREE, "유로폼이랑 카페트만 남겨"), [100, 200]),
        ((THREE, "1번 빼", "두번째 것 80m로"), [200, 80]),
        ((FORMS, "화장실은 빼줘"), [100]),
        ((ARC, "같은 걸로 250A 7조인트"), [10, 7]),
        ((ARC, "같은 걸로 20개소"), [20]),
        (("코킹 350m 노무비", "금속패널 코킹도 40m", "수밀"), [350, 40]),
    ],
)
def test_the_right_items_are_kept(turns, left):
    assert quantities(Conversation(*turns)) == left


def test_removing_by_size_spares_the_item_that_is_being_asked_about():
    chat = Conversation("강관용접 6인치 SCH 80 12개소", "코킹 40m 추가", "6인치는 취소", "수밀")
    assert quantities(chat) == [40]


@pytest.mark.parametrize("turns", [("석고 벽 300헤베", "천장으로"), ("카페트 100헤베", "복도 30헤베")])
def test_what_may_mean_something_else_gets_no_total(turns):
    assert Conversation(*turns).labor is None


def test_a_floor_surcharge_is_not_taken_for_a_tax_question():
    chat = Conversation(FORMS, "20층 현장인데 할증 적용해줘")
    assert "증여" not in chat.text
    assert chat.labor > 3_640_100
