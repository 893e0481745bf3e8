"""A message that names a slot changes that slot or is asked about, and changes nothing else, whatever was asked."""

import re
from datetime import date
from functools import cache

import pytest
from hypothesis import given, settings, strategies

from mundap.dialogue.commands import Clarify
from mundap.dialogue.state import Form
from mundap.korean.text import Text
from mundap.tax.gift_chat.case import Case, LifeEvent, OtherGift
from mundap.tax.gift_chat.reading.phrases import rows
from mundap.tax.gift_chat.reading.picks import picked
from mundap.tax.gift_plans.routing import read_turn
from mundap.tax.gift_plans.turn import edited
from tests.support import TODAY, Conversation

GIFT = ("부모님께 1억 받았어요", "어제")
EARLIER = "2021년 3월 2일에 아버지께 3천만원 받았어요"
CLAIMED = (*GIFT, "혼인 공제 5천만원 적용해 주세요")
OPEN_QUESTIONS = [
    ("gift_date", GIFT[:1]),
    ("donor_relationship", ("어제 1억 증여받았어요",)),
    ("gift_property_value", ("어제 부모님께 증여받았어요",)),
    ("prior_gifts", CLAIMED),
    ("other_gift", (*GIFT, "이전에 받은 증여가 있어요")),
    ("other_gift", (*GIFT, "있어요", "3천만원이요")),
    ("is_minor_recipient", (*GIFT, "없어요")),
    ("life_event", (*GIFT, EARLIER)),
    ("marriage_date", (*GIFT, "곧 결혼해요")),
    ("childbirth_date", (*GIFT, "아이를 낳았어요")),
    ("is_non_resident", (*GIFT, "미국에 살아요")),
    ("parent_died", ("어제 할아버지께 1억 받았어요",)),
    ("basis", ("어제 아버지께 5억짜리 아파트를 받았어요",)),
    ("secured_debt", ("어제 아버지께 시가 5억 아파트를 받았어요", "대출이 있어요")),
    ("which_gift", (*GIFT, "오늘 삼촌에게 3억 받았어요")),
    ("which_place", (*GIFT, "3천이요")),
]
SETTING = (
    "{}을 {}로 바꿔 주세요",
    "{}은 {}이에요",
    "{}: {}",
    "{} {}로 해줘",
    "아 {}만 {}로 수정",
    "{} {}로 다시 계산해 주실래요?",
)
REMOVING = (
    "{} 빼 주세요",
    "{}는 없어요",
    "{}를 0원으로 바꿔 주세요",
    "{}: 없음",
    "{}는 해당 없어요",
    "{} 없이 계산해 주세요",
)
DECLINING = (*REMOVING, "{}는 받지 않아요", "{} 안 받을래요", "{}는 적용하지 마세요")
ADDING = ("{} {} 추가해 주세요", "{} {} 넣어줘")
MARCH_2 = date(2026, 3, 2)


def _said(forms, names, *value):
    return [form.format(name, *value) for name in names.split("|") for form in forms]


def _is(field, value):
    return lambda case: getattr(case, field) == value


def _earlier(part, value):
    return lambda case: getattr(case.other_gifts[-1], part) == value


# The fields that may change, what must then hold, and the messages.
SLOTS = {
    "date": ("gift_date", _is("gift_date", MARCH_2), _said(SETTING, "이번 증여일", "2026년 3월 2일") + _said(SETTING[::3], "증여일|날짜|받은 날", "2026-03-02")),
    "value": ("value", _is("value", 200_000_000), _said(SETTING, "이번 증여 금액", "2억") + _said(SETTING[::3], "금액|증여재산가액", "200,000,000원")),
    "donor": ("link speaker_gives", lambda case: case.link.path == "MB", _said(SETTING, "이번 증여자", "이모") + _said(SETTING[::3], "증여자|주는 분|관계", "이모")),
    "recipient": ("link speaker_gives", lambda case: case.link.taker == "아내", _said(SETTING, "받는 분|수증자", "아내")),
    "debt": ("debt debt_mentioned", _is("debt", 20_000_000), _said(SETTING + ADDING, "넘겨받는 채무|채무 인수액|승계하는 대출", "20,000,000원")),
    "no debt": ("debt debt_mentioned", _is("debt", 0), _said(REMOVING, "채무|넘겨받는 채무")),
    "asset": ("asset basis", _is("asset", "shares"), _said(SETTING, "재산 종류", "주식")),
    "fee": ("appraisal_fee", _is("appraisal_fee", 1_000_000), _said(SETTING + ADDING, "감정평가 수수료", "100만원")),
    "no fee": ("appraisal_fee", _is("appraisal_fee", 0), _said(REMOVING, "감정평가 수수료")),
    "marriage": ("marriage", lambda case: case.marriage.amount == 30_000_000, _said(SETTING, "혼인 공제|결혼공제액", "3천만원")),
    "no marriage": ("marriage", _is("marriage", LifeEvent(amount=0)), _said(DECLINING, "혼인 공제")),
    "childbirth": ("childbirth", lambda case: case.childbirth.claimed, _said(("{} 넣어 주세요", "{}도 신청할게요", "{} 적용"), "출산 공제")),
    "no childbirth": ("childbirth", _is("childbirth", LifeEvent(amount=0)), _said(DECLINING, "출산 공제")),
    "neither": ("marriage childbirth no_life_event", _is("no_life_event", True), _said(DECLINING, "혼인·출산 공제")),
    "wedding day": ("marriage", lambda case: case.marriage.period[0] == MARCH_2, _said(SETTING, "혼인신고일", "2026년 3월 2일")),
    "used": ("life_events_used", _is("life_events_used", 0), _said(REMOVING, "이미 받은 혼인·출산 공제")),
    "age": ("born is_minor", lambda case: case.born[1].year == 2011, _said(SETTING, "나이", "만 15세") + _said(SETTING, "생년월일", "2011년 3월 2일")),
    "minor": ("born is_minor", _is("is_minor", True), [*_said(SETTING, "나이", "미성년자"), "미성년자 여부: 예"]),
    "residence": ("is_non_resident", _is("is_non_resident", True), [*_said(SETTING, "거주 여부", "비거주자"), "비거주자: 예", "거주자: 아니오"]),
    "earlier value": ("other_gifts", _earlier("value", 40_000_000), _said(SETTING + ADDING, "이전 증여 금액|이전에 받은 증여", "4천만원")),
    "earlier date": ("other_gifts", _earlier("day", MARCH_2), _said(SETTING, "이전 증여일|예전 증여의 날짜", "2026년 3월 2일")),
    "no earlier gift": ("other_gifts no_more_gifts", lambda case: not case.other_gifts, _said(REMOVING, "이전 증여")),
}  # fmt: skip


@cache
def _form(texts):
    conversation = Conversation(*texts)
    return conversation.state.form("gift_tax")


def _is_read_rightly(form: Form, text, fields, holds):
    before = Case.model_validate(form.values)
    commands = read_turn(Text.of(text), form, TODAY).commands
    after = edited(before, commands)
    changed = {field for field, value in after if value != getattr(before, field)}
    if doubts := [command.question for command in commands if isinstance(command, Clarify)]:
        offered = (Case.model_validate(form.values | choice.values) for choice in doubts[0].choices)
        return not changed and any(map(holds, offered))
    return changed <= set(fields.split()) and bool(commands) and holds(after)


@pytest.mark.parametrize(("asked", "texts"), OPEN_QUESTIONS)
def test_a_named_slot_changes_and_nothing_else(asked, texts):
    form = _form(texts)
    assert form.asked.slot == asked
    misread = [
        t for fields, holds, said in SLOTS.values() for t in said if not _is_read_rightly(form, t, fields, holds)
    ]
    assert misread == []


@pytest.mark.parametrize(
    "text",
    [
        "혼인 공제를 0원으로 바꿔 주세요",
        "혼인 공제는 받지 않아요",
        "생각해 보니 혼인 공제는 안 받을래요",
        "저는 혼인 공제 0원이에요",
    ],
)
def test_a_declined_deduction_is_not_deducted(text):
    assert Conversation(*GIFT, text).tax == Conversation(*CLAIMED, text).tax == 4_850_000


@pytest.mark.parametrize(
    "text", ["출산 공제는 해당 없어요", "저희는 출산 공제 해당 없어요", "출산은 안 했어요", "혼인 공제는 빼지 마세요"]
)
def test_the_marriage_deduction_outlasts_words_that_do_not_decline_it(text):
    assert Conversation(*CLAIMED, text).tax == 0


@pytest.mark.parametrize("text", ["혼인 공제 다시 넣어 주세요", "혼인신고는 2026년 3월 2일에 했어요"])
def test_a_declined_deduction_can_be_claimed_again(text):
    assert Conversation(*CLAIMED, "혼인 공제 빼 주세요", text).tax == 0


@pytest.mark.parametrize(
    ("text", "slot", "value"),
    [
        ("금액을 2천 올려 주세요", "gift_property_value", 120_000_000),
        ("금액을 2천으로 낮춰 주세요", "gift_property_value", 20_000_000),
        ("금액을 2억 줄여 주세요", "gift_property_value", 100_000_000),
        ("혼인 공제 2천 줄여줘", "marriage_deduction_amount", 30_000_000),
    ],
)
def test_a_difference_is_not_the_new_sum(text, slot, value):
    assert Conversation(*CLAIMED, text).collected[slot] == value


def test_an_earlier_gift_of_nothing_is_no_gift():
    assert Conversation(*GIFT, "있어요", "0원이요").tax == 4_850_000


@pytest.mark.parametrize(
    "text", ["증여일을 2026년 3월 2일로 바꿔 주세요", "금액을 2억으로 바꿔 주세요", "증여자를 어머니로 바꿔 주세요"]
)
def test_a_correction_is_asked_about_only_where_both_gifts_have_the_value(text):
    lacking = Conversation(*GIFT, "이전에 받은 증여가 있어요", text)
    assert lacking.asked == "other_gift"
    assert Case.model_validate(lacking.state.form("gift_tax").values).other_gifts == (OtherGift(),)
    assert Conversation(*GIFT, EARLIER, text).asked == "which_place"


def test_a_day_with_no_year_leaves_the_earlier_gift_in_its_year():
    (gift,) = Conversation(*GIFT, EARLIER, "이전 증여 날짜를 3월 5일로 바꿔줘").collected["prior_gifts"]
    assert gift["gift_date"] == "2021-03-05"


def test_a_named_value_still_answers_the_question_about_an_earlier_gift():
    assert Conversation(*GIFT, "있어요", "날짜: 2021-03-02 / 금액: 3천만원").tax == Conversation(*GIFT, EARLIER).tax


@pytest.mark.parametrize(
    "text",
    [
        "증여일: 2026-03-02 / 금액: 1억 / 관계: 모",
        "증여세 계산해줘. 증여자 부 / 수증자 자 / 금액 1억 / 증여일 2026-03-02",
        "증여자: 부\n수증자: 본인\n증여일: 2026.3.2\n금액: 100,000,000원",
    ],
)
def test_labelled_values_fill_the_form(text):
    collected = {"gift_date": "2026-03-02", "donor_relationship": "직계존속", "gift_property_value": 100_000_000}
    assert Conversation(text).collected == collected


@pytest.mark.parametrize(
    ("doubted", "text", "label"),
    [
        *(
            ("오늘 삼촌에게 3억 받았어요", text, "별도로")
            for text in ("별도예요", "따로 받은 거예요", "앞의 것과 별개입니다")
        ),
        *(("오늘 삼촌에게 3억 받았어요", text, "고친") for text in ("고친 거예요", "수정이요")),
        *(("오늘 삼촌에게 3억 받았어요", text, None) for text in ("별도 아니에요", "별도예요?", "따로 2억 받았어요")),
        ("3천이요", "이번 거요", "이번 증여"),
        ("3천이요", "예전 거예요", "예전에"),
    ],
)
def test_a_doubt_is_answered_in_a_few_words(doubted, text, label):
    choice = picked(Text.of(text), _form((*GIFT, doubted)).asked)
    assert label in choice.label if label else choice is None


def test_a_few_words_settle_a_doubt():
    doubted = (*GIFT, "오늘 삼촌에게 3억 받았어요")
    assert Conversation(*doubted, "별도예요").state == Conversation(*doubted).pick("별도로").state


def test_adding_a_deduction_is_no_planning_question():
    assert Conversation(*GIFT, "출산 공제 추가해 줘").tax == 0


def test_declining_one_deduction_is_shown_and_leaves_the_other_open():
    conversation = Conversation(*GIFT, "없어요", "성인이에요", "혼인 공제는 받지 않아요")
    assert "혼인 공제 없음" in conversation.text
    assert conversation.pick("출산").say("2026년 3월 2일").tax == 0


@pytest.mark.parametrize("slot", rows("slots"))
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(data=strategies.data())
def test_every_name_of_a_slot_holds_a_cue(slot, data):
    # A lookahead decides where a name may stand, and adds nothing to it.
    spelling = re.sub(r"\(\?[=!][^)]*\)", "", rows("slots")[slot])
    assert re.search(rows("cues")["slots"], data.draw(strategies.from_regex(spelling, fullmatch=True)))
