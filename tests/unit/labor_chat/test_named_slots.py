"""A correction that names its slot changes that slot alone, whichever question is open."""

from copy import copy
from functools import cache

import pytest

from tests.support import Conversation

WELD, FORMS = "강관용접 200A SCH 40 10개소", "유로폼 보통 500헤베"
OPEN_QUESTIONS = {
    None: lambda work: [work],
    "quantity": lambda work: [work.rpartition(" ")[0]],
    "surcharge_height": lambda work: [work, "고소 할증"],
}
SETTING = (
    "{name}을 {value}로 바꿔 주세요",
    "{name}은 {value}예요",
    "{name}: {value}",
    "{name} {value}로 해 줘",
    "{name}만 {value}로 변경",
)
# The work, the names of a slot, a value for it, and the same correction with no name.
CHANGES = [
    (WELD, "공법|방법|용접 방법|방식|용접법", "TIG용접", "TIG로"),
    (WELD, "규격|사이즈|구경|관경|치수|크기", "150A", "150A로 변경"),
    (WELD, "규격|스펙|사양", "150A SCH 80", "150A SCH 80으로"),
    (WELD, "구경|사이즈", "150", "150A로 변경"),
    (WELD, "스케줄|SCH", "80", "SCH 80으로"),
    (WELD, "수량|물량|개수|개소 수", "20개소", "20개소로"),
    (WELD, "수량|물량", "20", "20개소로"),
    (
        WELD,
        "단가 기준일|노임 기준일|기준일|적용 노임|노임 단가|노임 적용 시점",
        "2026년 3월 2일",
        "2026년 상반기 노임으로",
    ),
    (FORMS, "규격|유형|난이도|종류|타입|공법", "복잡", "복잡으로"),
    (FORMS, "면적|시공 면적|물량|작업량", "300헤베", "300헤베로"),
    (FORMS, "야간 할증|야간 할증률", "20%", "야간 20%"),
]
REWORDINGS = [
    (FORMS, "공종을 합판거푸집 보통으로 바꿔 주세요|품목만 합판거푸집 보통으로 변경", "합판거푸집 보통으로 바꿔줘"),
    (
        FORMS,
        "잡부는 빼고 보자|직종에서 보통인부를 빼 주세요|보통인부 직종은 제외|잡부 빼고 가자|잡부 빼고 봅시다",
        "보통인부 빼줘",
    ),
    (FORMS, "보통인부는 빼고 볼까", "보통인부 빼줘"),
    (FORMS, "할증에 야간 20%를 추가해 주세요|할증: 야간 20%|할증을 야간 20%로 바꿔 주세요", "야간 20%"),
    (FORMS, "수량을 100헤베 늘려 주세요|물량에 100헤베 추가", "100헤베 더"),
]
REMOVALS = "수량을 빼 주세요|규격은 지워 주세요|공법 삭제|직종을 빼 주세요|단가 기준일은 빼 주세요|물량 취소"


@cache
def _opened(work, question):
    conversation = Conversation(*OPEN_QUESTIONS[question](work))
    assert conversation.asked == question
    return conversation


def _after(work, question, *texts):
    """The estimate, less the words by which its items were found."""
    values = copy(_opened(work, question)).say(*texts).state.form("labor").values
    lines = [{k: v for k, v in line.items() if k not in ("said", "assumptions")} for line in values.get("lines", ())]
    return lines, values.get("as_of", "2026-09")[:7] < "2026-09"


def _misread(work, question, texts, expected):
    return [text for text in texts if _after(work, question, text) != expected]


@pytest.mark.parametrize("question", OPEN_QUESTIONS)
@pytest.mark.parametrize(("work", "names", "value", "unnamed"), CHANGES)
def test_a_named_slot_changes_and_nothing_else(question, work, names, value, unnamed):
    texts = [form.format(name=name, value=value) for name in names.split("|") for form in SETTING]
    expected = _after(work, question, unnamed)
    assert expected != _after(work, question)
    assert _misread(work, question, texts, expected) == []


@pytest.mark.parametrize("question", OPEN_QUESTIONS)
@pytest.mark.parametrize(("work", "texts", "plain"), REWORDINGS)
def test_an_addition_or_a_removal_may_name_its_slot(question, work, texts, plain):
    assert _misread(work, question, texts.split("|"), _after(work, question, plain)) == []


@pytest.mark.parametrize("question", OPEN_QUESTIONS)
def test_removing_a_slot_never_removes_the_item(question):
    assert _misread(WELD, question, REMOVALS.split("|"), _after(WELD, question)) == []


@pytest.mark.parametrize("part", ["벽", "벽체", "바닥", "기초", "기둥"])
def test_a_part_of_the_building_changes_nothing_where_the_book_ignores_it(part):
    assert Conversation(f"유로폼 {part} 500헤베", "보통").labor == Conversation(FORMS).labor


def test_a_size_is_no_answer_to_a_question_about_a_height():
    assert _after(WELD, "surcharge_height", "150A로") == _after(WELD, "surcharge_height", "150A로 변경")


@pytest.mark.parametrize(
    ("turns", "excluded"),
    [
        (["제외 직종: 보통인부"], ["보통인부"]),
        (["뺄 직종은 잡부예요"], ["보통인부"]),
        (["제외 직종: 보통인부만"], ["보통인부"]),
        (["제외 직종에 보통인부 추가"], ["보통인부"]),
        (["제외 직종: 철근공, 보통인부, 야간 할증"], ["보통인부"]),
        (["보통인부 빼줘", "제외 직종을 형틀목공으로 바꿔줘"], ["형틀목공"]),
        (["보통인부 빼줘", "제외 직종: 없음"], None),
        (["제외 직종 보통인부 다시 넣어줘"], None),
        (["제외 직종에서 보통인부 빼줘"], None),
    ],
)
def test_a_heading_drops_the_trades_under_it(turns, excluded):
    chat = Conversation(FORMS, *turns)
    assert (chat.collected.get("excluded_trades"), chat.collected["quantity"]) == (excluded, 500)


@pytest.mark.parametrize(
    "message", ["규격을 150으로", "규격 150", "규격: 150", "치수는 150이에요", "강관용접 규격을 150으로"]
)
@pytest.mark.parametrize("opening", [WELD, f"{WELD}, {FORMS}"])
def test_a_number_called_only_the_spec_is_what_the_table_goes_by(opening, message):
    assert Conversation(opening, message).labor == Conversation(opening.replace("200A", "150A")).labor


def test_a_number_that_is_both_a_size_and_a_schedule_is_asked_about():
    chat = Conversation(WELD, "규격을 80으로")
    assert (chat.labels, chat.collected["spec"]) == (["구경 80", "SCH 80"], "200 SCH 40")
    assert chat.pick("SCH").collected["spec"] == "200 SCH 80"


def test_a_spec_that_the_table_lacks_is_never_a_quantity():
    missing, wordy = Conversation(WELD, "규격을 175로"), Conversation(FORMS, "규격을 150으로")
    assert (missing.labor, missing.asked, missing.collected["quantity"]) == (None, "pipe", 10)
    assert (wordy.asked, wordy.collected["quantity"]) == (None, 500)
    assert "아무것도 바꾸지 않았어요" in wordy.text
