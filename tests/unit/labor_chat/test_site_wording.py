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


@pytest.mark.parametrize(
    ("message", "left"),
    [
        *((said, [130]) for said in ("30헤베 증가", "+30헤베", "30헤베 더요", "100헤베에 30헤베 추가", "130으로")),
        *((said, [130]) for said in ("다 합쳐서 130헤베", "30헤베 추가해서 130헤베", "물량 30% 늘려줘")),
        *((said, [130]) for said in ("130헤베", "130헤베네요", "100헤베를 130헤베로", "한 130헤베쯤 될 것 같아요")),
        *((said, [75]) for said in ("개구부 25헤베 공제", "25헤베 차감해주세요", "100헤베에서 25헤베 빼줘")),
        *((said, [100]) for said in ("1헤베에 얼마예요?", "10헤베당 단가는?", "하루에 50헤베 하면 며칠 걸려요?")),
        ("복잡은 40헤베", [100, 40]),
        ("일단 그렇게 하고 카페트 40헤베", [100, 40]),
        ("텍스 40헤베", [40]),
    ],
)
def test_a_second_quantity_replaces_moves_or_joins_the_first(message, left):
    assert quantities(Conversation(FORMS, message)) == left


@pytest.mark.parametrize(
    ("turns", "offered"),
    [
        (("50헤베도 계산해줘",), {"150㎡", "50㎡"}),
        (("그리고 50헤베",), {"150㎡", "50㎡"}),
        (("물량 50헤베 넣어줘",), {"150㎡", "50㎡"}),
        (("20헤베 빠졌어요",), {"120㎡", "80㎡"}),
        (("20헤베랑 30헤베 추가",), {"150㎡", "50㎡"}),
        (("50헤베 추가", "50헤베 말고 60헤베"), {"160㎡", "60㎡"}),
    ],
)
def test_a_quantity_that_may_be_a_difference_is_asked_about(turns, offered):
    chat = Conversation(FORMS, *turns)
    assert chat.labor is None
    assert offered <= set(chat.labels)


@pytest.mark.parametrize(
    "message",
    [
        *("자재는 현장에 있어요", "타일은 나중에 할게요", "동바리 포함된 거예요?", "빼고 보자", "계산이 복잡하네요"),
        *("복잡은 뭐예요?", "잡부 빼도 되나요?", "야간 할증 붙여야 되나요?", "야간은 안 할 거예요"),
    ],
)
def test_a_remark_or_a_question_leaves_the_estimate(message):
    assert Conversation(FORMS, message, "노무비 계산해줘").labor == 36_401 * 100


def test_a_word_that_partly_fits_the_book_keeps_the_item():
    assert Conversation(FORMS, "방수턱 20m", "2번 빼줘").labor == 36_401 * 100


def test_another_row_with_its_own_quantity_can_be_kept_beside_the_first():
    assert Conversation("액방 바닥 35헤베", "벽 60헤베", "둘 다").labor == 24_395 * 35 + 19_170 * 60


@pytest.mark.parametrize(("message", "total"), [("하나 빼줘", 83_156 * 9), ("야간에도 10개소", 831_560 + 1_039_460)])
def test_joints_are_counted_on_and_off(message, total):
    assert Conversation(ARC, message).labor == total


@pytest.mark.parametrize(
    "turns", [("수성 롤러 32평형 노무비",), ("텍스 120헤베 털어내요 노무비",), (ARC, "야간은 4개소")]
)
def test_words_that_may_change_the_extent_or_the_work_hold_the_total_back(turns):
    assert Conversation(*turns).labor is None


@pytest.mark.parametrize(
    ("site", "book"),
    [
        ("데코타일 100헤베", "PVC계 바닥재 설치 타일형 100헤베"),
        ("데코타일 철거 100헤베", "PVC계바닥재 해체 100헤베"),
        ("장판 전면접착 100헤베", "PVC계 바닥재 설치 시트형 전면접착 100헤베"),
        ("강마루 100헤베", "플로어링 마루 설치 100헤베"),
        ("경량 스터드 100헤베", "경량벽체철골틀 설치 100헤베"),
        ("올빠데 100헤베", "석고보드면 바탕만들기 올퍼티 100헤베"),
        ("탑코트 바닥 100헤베", "마감도료 바름 바닥 100헤베"),
        ("카스토퍼 40개", "주차 블록 설치 40개"),
        ("시멘트벽돌 0.5B 높이 3m 100헤베", "벽돌 쌓기 0.5B 높이 3m 100헤베"),
        ("버림 레미콘 장비사용 10루베", "레미콘 장비사용 무근 10루베"),
        ("단열재 슬라브 100T 100헤베", "단열재 슬래브위 깔기 100T 100헤베"),
    ],
)
def test_a_site_word_is_priced_as_the_work_that_the_book_has_for_it(site, book):
    assert Conversation(site).labor == Conversation(book).labor > 0


def test_sheet_flooring_is_no_ceiling_board_and_no_tile():
    assert Conversation("장판 100헤베").labels == ["시트형(전면접착방식)", "시트형(부분접착방식)"]
    assert Conversation("천장판 100헤베").collected["work_name"] == "열경화성수지천장판 설치"
    assert quantities(Conversation("데코타일 100헤베", "장판 50헤베 추가", "시트형(부분접착방식)")) == [100, 50]


@pytest.mark.parametrize("words", ["펌프카 타설 100루베", "레미콘 펌프카 100루베"])
def test_a_work_that_the_book_lacks_finds_no_other(words):
    chat = Conversation(words)
    assert (chat.labor, chat.labels) == (None, ["이 항목 빼기"])
    assert "‘펌프카’ 품은 수록된 품셈에서 찾지 못했어요" in chat.text


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("설치 말고 철거", "텍스 철거 120헤베"),
        ("철거예요", "텍스 철거 120헤베"),
        ("철거 100헤베 추가", "텍스 120헤베, 텍스 철거 100헤베"),
        ("철거 말고 설치", "텍스 120헤베"),
    ],
)
def test_putting_up_and_taking_down_are_works_of_one_thing(words, meant):
    assert Conversation("텍스 120헤베", words).labor == Conversation(meant).labor > 0


def test_another_surface_is_another_line():
    assert quantities(Conversation("액방 바닥 35헤베", "벽 60헤베")) == [35, 60]
    assert quantities(Conversation("액방 바닥 35헤베", "벽 60헤베로 바꿔")) == [60]
    assert quantities(Conversation("액방 바닥 35헤베", "바닥 40헤베")) == [40]
    assert Conversation(FORMS, "슬라브는 150헤베").labels == ["250㎡", "150㎡", "100㎡"]


def test_what_was_forgotten_is_added():
    assert quantities(Conversation(THREE, "카페트 20헤베 빼먹었어요")) == [100, 220, 50]
