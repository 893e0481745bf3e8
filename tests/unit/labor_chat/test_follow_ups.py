"""Follow-ups to a priced estimate, with reasons, apologies and gossip around them."""

import subprocess
import sys
from collections import Counter
from copy import copy

import pytest

from benchmarks.corrections import converse, judge, rows
from mundap.labor.book import built_in_book
from tests.support import Conversation

FORMS = "유로폼 보통 300㎡"
WELDS = "강관용접 200A SCH 40 20개소"
PIPES = f"{WELDS}, 강관용접 100A SCH 40 30개소"
ROOM = "카페트 설치 200㎡, 수성페인트 롤러칠 400㎡"


def quantities(chat):
    return [float(item["quantity"]) for item in chat.metadata.calculation["items"]]


def test_the_tuning_conversations_end_on_the_right_figure():
    verdicts = Counter(judge(row, converse(row)) for row in rows("tuning") if row["skill"] == "labor")
    assert verdicts["wrong"] == 0
    assert verdicts["right"] >= 121


@pytest.mark.parametrize(
    ("message", "quantity"),
    [
        ("죄송합니다 도면 다시 보니 340㎡네요", 340),
        ("소장님한테 물어보니까 340이래요", 340),
        ("아이고 제가 정신이 없네요 300이 아니고 380입니다", 380),
        ("300은 옛날 도면 수치고 지금은 290이에요", 290),
        ("원래 350이었는데 설계가 바뀌어서 300 된 거예요", 300),
        ("작년엔 250헤베였는데 올해는 320헤베예요", 320),
        ("아 0 하나 빠졌네요 3000㎡입니다", 3000),
        ("삼백이십으로 해주세요", 320),
        ("410헤베로 새로 해주세요", 410),
        ("유로폼 수량 340㎡(기존 300㎡)로 변경 요청합니다", 340),
        ("330헤베네요 30헤베 늘었어요", 330),
        ("30헤베 늘었어요. 30헤베 추가해 주세요", 330),
        ("계단실 60㎡를 빠뜨렸어요. 더해주세요", 360),
        ("엘리베이터 피트 18㎡가 빠져 있었네요", 318),
        ("복도 20㎡, 로비 35㎡ 추가해 주세요", 355),
        ("담장도 저희가 하게 됐습니다 그게 48㎡예요", 348),
        ("물량이 좀 늘었어요 40헤베 정도요", 340),
        ("방 두 개 추가요 합쳐서 64㎡", 364),
        ("물량이 좀 줄었네요 270입니다", 270),
        ("3층은 빼기로 했어요 그게 70㎡예요", 230),
        ("중복 계상된 40㎡는 공제해 주십시오.", 260),
        ("실측하니 그보다 50㎡ 적습니다", 250),
        ("사장님은 350이라고 하셨는데 제가 뽑아보니 332네요", 332),
        ("유로폼 100 빼줘", 200),
        ("똑같은 동이 하나 더 있어서 물량 두 배로 해주세요", 600),
    ],
)
def test_a_correction_is_taken_whatever_is_said_around_it(message, quantity):
    assert Conversation(FORMS, message).labor == 36_401 * quantity


@pytest.mark.parametrize(
    "message",
    [
        *("현장은 5층 건물이고 공기는 3개월입니다", "업체 견적은 4500만원 받았는데 비싼 편인가요?"),
        *("작년 상반기에는 250헤베였어요", "지난번 현장은 800㎡였는데 이번엔 작네요", "대지는 660㎡예요"),
        *("경쟁사는 280헤베로 잡았다던데", "50헤베 늘어날 수도 있어요", "20헤베는 추가하지 마세요"),
        *("혹시 500헤베 넘으면 단가가 달라지나요?", "어제 100헤베 정도 끝냈어요", "32평 아파트예요"),
        *("레미콘은 45루베 들어가요 참고로", "콘크리트 타설은 다음 주에 할 거예요", "폼은 600짜리로 들어와요"),
        *("인건비가 두 배는 오른 것 같아요", "3월에 착공하면 노임이 또 오르겠죠", "예산이 350이라 빠듯하네요"),
        *("낮에는 따뜻한데 밤에는 영하 10도까지 떨어져요", "형이 도와주기로 해서 둘이 할 거예요"),
        *("옹벽 40헤베는 이미 포함돼 있어요", "30헤베 늘어날 줄 알았는데 안 늘었네요", "견적을 1100으로 낼까 해요"),
        *("이 현장 끝나면 700헤베짜리 하나 더 들어가요", "280 밑으로는 안 내려갈 거예요", "야간까지 했더니 피곤하네요"),
        *("상가 2층이고 25평이에요", "전에 600헤베 현장도 이 정도 나왔던 것 같아요"),
        *("목수 3~4명이 12/28부터 들어가요", "내역엔 310으로 돼 있던데 저희 수량대로 할게요"),
    ],
)
def test_an_aside_changes_nothing_and_keeps_the_total(message):
    chat = Conversation(FORMS)
    before = chat.state.form("labor")
    assert (chat.say(message).labor, chat.state.form("labor")) == (36_401 * 300, before)


def test_a_quantity_that_is_not_taken_is_quoted():
    assert "‘800㎡’ 부분은 이번 견적의 수량으로 보지 않았어요" in Conversation(FORMS, "옆 현장은 800㎡래요").text


@pytest.mark.parametrize(
    "message",
    [
        *("다시 보니 옹벽이 40헤베예요", "도면이랑 20헤베 차이 나네요", "1층은 200헤베고 2층은 150헤베예요"),
        *("50헤베 추가된다더니 취소됐대요", "깜빡했네요 비계 후면 100헤베 추가해 주세요"),
        *("곡면 유로폼 30헤베 추가해 주세요", "죄송한데 징크판넬 40헤베도 추가해 주세요", "줄었어요 150헤베요"),
    ],
)
def test_what_may_be_a_part_a_difference_or_another_item_is_asked_about(message):
    assert Conversation(FORMS, message).labor is None


@pytest.mark.parametrize(
    ("turns", "left"),
    [
        ((ROOM, "카페트는 50㎡ 줄고 페인트는 100㎡ 늘었습니다"), [150, 500]),
        ((ROOM, "카페트 210 페인트 385로 수정"), [210, 385]),
        ((ROOM, "페인트 면적에서 창문 22㎡ 빼주세요"), [200, 378]),
        ((ROOM, "400이라고 한 건 440으로 고쳐주세요"), [200, 440]),
        ((ROOM, "둘 다 실측하니까 10헤베씩 적게 나왔어요"), [190, 390]),
        ((ROOM, "두 개 수량을 반대로 적었어요"), [400, 200]),
        ((ROOM, "카페트는 발주처가 직접 한대요 빼주세요"), [400]),
        ((ROOM, "카페트는 빼지 마세요 그대로 갑니다"), [200, 400]),
        ((ROOM, "지난번엔 카페트 빼고 했었는데 이번엔 같이 해요"), [200, 400]),
        ((ROOM, "카페트만 남기고 나머지는 지워주세요 딴 데 맡겼어요"), [200]),
        ((ROOM, "카페트 빼주세요", "아 죄송 다시 살려주세요"), [200, 400]),
        ((ROOM, "카페트 취소됐고 대신 강관비계 10m 이하 80㎡ 넣어주세요"), [400, 80]),
        ((ROOM, "카페트 빼달라고 하려다가 그냥 하기로 했어요"), [200, 400]),
        ((ROOM, "카페트는 사장님 지인이 해준다고 하니 제외할게요"), [400]),
        ((ROOM, "카페트에서 좀 빼야 할 것 같아요 다시 재볼게요", "노무비 계산해줘"), [200, 400]),
        ((WELDS, "깜빡했네요 강관용접 25 SCH 40 8개소 추가"), [20, 8]),
        ((PIPES, "200A 2개소 더요"), [22, 30]),
        ((PIPES, "200A는 다른 업체가 하기로 했어요. 삭제해주세요"), [30]),
        ((WELDS, "스무 군데가 아니라 일곱 군데네요"), [7]),
        ((WELDS, "엘보 하나 추가돼서 2개소 늘어요"), [22]),
        ((WELDS, "그중 6개소는 100A였습니다. 200A 14개소, 100A 6개소로 나눠주세요"), [14, 6]),
        ((FORMS, "합판거푸집 보통 140㎡도요"), [300, 140]),
        ((FORMS, "강관비계 10m 이하도 포함시켜야 한다네요. 면적은 260㎡입니다."), [300, 260]),
        ((FORMS, "합판거푸집 보통 40헤베 추가", "아 그건 빼주세요 헷갈렸어요"), [300]),
        ((FORMS, "로비 40헤베 추가해주세요", "방금 추가한 건 40이 아니라 60이에요"), [360]),
        ((FORMS, "40헤베 추가요", "아 방금 건 취소해 주세요"), [300]),
    ],
)
def test_each_change_reaches_its_own_item(turns, left):
    assert quantities(Conversation(*turns)) == left


def test_a_ceiling_is_a_line_of_its_own_unless_it_is_to_be_merged():
    paint = "수성페인트 롤러칠 240헤베"
    assert quantities(Conversation(paint, "깜빡했네요 천장 60헤베도 추가해 주세요")) == [240, 60]
    merged = Conversation(paint, "천장 60헤베도 같은 걸로 칠해요 합쳐주세요")
    assert quantities(merged) == [300]
    assert "따로 넣어야 할증이 계산돼요" in merged.text


def test_a_date_beside_a_surcharge_is_not_that_of_the_wages():
    assert Conversation(WELDS, "1월 9일부터 야간에 해야 된대요").labor == Conversation(WELDS, "야간").labor
    assert Conversation(WELDS, "수압 테스트는 1월 9일이래요").labor == Conversation(WELDS).labor


@pytest.mark.parametrize("message", ["어제 아버지가 현금 1억을 주셨어요", "아들한테 5천만원 주려고 하는데요"])
def test_a_gift_is_no_aside(message):
    assert Conversation(FORMS, message).metadata.skill == "gift_tax"


@pytest.mark.parametrize(
    "request_",
    ["산출해주세요", "산출 요청드립니다.", "계산해 주십시오", "계산해주실 수 있나요", "알려주세요 가게 내부예요"],
)
def test_a_polite_opening_is_priced(request_):
    assert Conversation(f"{FORMS} 노무비 {request_}").labor == 36_401 * 300


def test_a_first_message_does_not_import_the_rules_for_follow_ups():
    script = (
        f"import sys; from tests.support import Conversation; assert Conversation('{FORMS}').labor;"
        "assert 'mundap.labor.chat.chatter' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("preamble", ["", "죄송합니다 제가 잘못 봤네요. "], ids=["terse", "with an apology"])
def test_no_size_of_the_book_is_taken_for_a_quantity(preamble):
    norms = built_in_book().norms
    by_unit = {norm.unit: norm for norm in norms}.values()
    misread = []
    for norm in (*by_unit, *norms[::13]):
        opened = Conversation(f"{norm.label} 37{norm.unit} 노무비")
        other = next((n for n in reversed(norms) if n.section == norm.section and n.spec and n != norm), norm)
        expected = {
            f"수량을 1250{norm.unit}로 바꿔줘": [1250],
            f"{other.label}로 바꿔줘": [37],
            f"{other.spec or other.label}로 바꿔줘": [37],
            f"{other.label} 12{other.unit} 추가해줘": [37, 12],
        }
        for message, counts in expected.items():
            chat = copy(opened).say(preamble + message)
            is_merged = other == norm and chat.labor and quantities(chat) == [sum(counts)]
            # A question in place of a total is no misreading, but a new quantity in the item's own unit needs none.
            if (quantities(chat) != counts and not is_merged) if chat.labor else (opened.labor and counts == [1250]):
                misread.append((norm.label, message))
    assert misread == []


@pytest.mark.parametrize(
    ("opening", "message"),
    [
        ("안전손잡이 설치 고정단2개 37개", "고정단4개로 바꿔줘"),
        ("금속기와 잇기 1.0㎡ 초과 37㎡", "1.0㎡ 이하로 바꿔줘"),
        ("밸브 취부 Flange Type 600 105kg/㎠ 37개", "아 잘못 봤네요. 80 10.5kg/㎠로 바꿔줘"),
    ],
)
def test_a_size_in_a_unit_of_work_changes_the_row_and_keeps_the_quantity(opening, message):
    chat = Conversation(opening)
    spec = chat.collected["spec"]
    assert quantities(chat.say(message)) == [37]
    assert chat.collected["spec"] != spec
