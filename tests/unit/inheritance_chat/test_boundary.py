"""A gift form that is waiting for an answer, and messages that sound more or less like an estate."""

import pytest

from tests.support import Conversation

EOK = 10**8
ASKS_IF_A_PARENT_DIED = "어제 할머니께 3억 받았어요"
ASKS_THE_VALUE = "어제 아버지께 아파트 받았어요"
ASKS_GRANDMOTHERS_VALUE = "어제 할머니께 아파트 받았어요"
ASKS_THE_DAY = "할머니께 3억 받았어요"
ASKS_THE_DONOR = "어제 3억 증여받았어요"
KNOWS_NOTHING = "증여세 계산해줘"
FINISHED = "어제 어머니께 3억 받았어요"
DIED = {"parent_died": True}


def changes_by(chat, answer):
    before = chat.state.form("gift_tax").values
    after = chat.say(answer).state.form("gift_tax").values
    assert ([*chat.state.forms], chat.metadata.skill) == (["gift_tax"], "gift_tax")
    return {slot: after.get(slot) for slot in before | after if before.get(slot) != after.get(slot)}


@pytest.mark.parametrize(
    ("opening", "answer", "changes"),
    [
        (ASKS_IF_A_PARENT_DIED, "아버지는 돌아가셨고 집은 없어요", DIED),
        (ASKS_IF_A_PARENT_DIED, "네 아빠는 5년 전에 돌아가셨고 빚은 없어요", DIED),
        (ASKS_IF_A_PARENT_DIED, "아버지는 돌아가셨어요. 3억은 예금으로 갖고 있어요", DIED),
        (ASKS_IF_A_PARENT_DIED, "돌아가셨어요 그 돈으로 아파트 살 거예요", DIED),
        (ASKS_IF_A_PARENT_DIED, "아버지는 돌아가셨고 재산은 없어요", DIED),
        (ASKS_IF_A_PARENT_DIED, "아버지는 돌아가셨고 상속받은 건 없어요", DIED),
        (ASKS_IF_A_PARENT_DIED, "아버지가 2020년 3월 2일에 돌아가셨고 빚이 1억 있었어요", DIED),
        (ASKS_IF_A_PARENT_DIED, "아버지는 돌아가셨고 보험금 2억이 나왔어요", DIED),
        (ASKS_IF_A_PARENT_DIED, "아버지는 살아 계시고 할아버지가 돌아가셨어요. 집은 없어요", {"parent_died": False}),
        (ASKS_IF_A_PARENT_DIED, "아버지는 돌아가셨고 저희는 남매예요. 3억은 제 몫이에요", DIED),
        (ASKS_IF_A_PARENT_DIED, "아버지 집이 따로 있고 저는 외동이에요", {}),
        (ASKS_GRANDMOTHERS_VALUE, "아빠는 돌아가셨고 그 아파트는 5억이에요", DIED | {"value": 5 * EOK}),
        (ASKS_GRANDMOTHERS_VALUE, "5억이고 아버지는 작년 3월에 돌아가셨어요", DIED | {"value": 5 * EOK}),
        (ASKS_GRANDMOTHERS_VALUE, "시세 5억이요. 아버지는 돌아가셨어요", DIED | {"value": 5 * EOK, "basis": "market"}),
        (ASKS_GRANDMOTHERS_VALUE, "할아버지 돌아가시고 할머니가 사시던 아파트인데 5억이에요", {"value": 5 * EOK}),
        (ASKS_GRANDMOTHERS_VALUE, "아버지는 돌아가셨고 집은 없어요", DIED),
        (ASKS_GRANDMOTHERS_VALUE, "아버지는 돌아가셨고 빚이 2억 있었어요", DIED),
        (ASKS_GRANDMOTHERS_VALUE, "아버지는 돌아가셨고 예금이 2억 있어요", DIED),
        (ASKS_THE_VALUE, "아버지 명의 아파트 5억이고 저는 외동이에요", {"value": 5 * EOK}),
        (ASKS_THE_VALUE, "아버지 아파트 5억이고 저희는 삼남매예요", {"value": 5 * EOK}),
        (ASKS_THE_VALUE, "아버지 명의 아파트 시세 7억이고 형제가 둘이에요", {"value": 7 * EOK, "basis": "market"}),
        (ASKS_THE_VALUE, "엄마는 돌아가셨고 아파트는 6억이에요", {"value": 6 * EOK}),
        (ASKS_THE_VALUE, "아버지가 위독하시고 아파트는 6억이에요", {"value": 6 * EOK}),
        (ASKS_THE_VALUE, "아버지 아파트 공시가 4억이고 저는 외동이에요", {"official_value": 4 * EOK}),
        (ASKS_THE_VALUE, "아버지 재산은 20억이고 자녀는 둘이에요", {}),
        (ASKS_THE_DAY, "어제요. 아버지는 돌아가셨고 집은 없어요", DIED | {"gift_date": "2026-12-24"}),
        (ASKS_THE_DAY, "2026년 5월 3일이고 아빠는 돌아가셨어요. 3억 맞아요", DIED | {"gift_date": "2026-05-03"}),
        (ASKS_THE_DAY, "아버지는 2020년 3월 2일에 돌아가셨고 집은 없어요", DIED),
        (ASKS_THE_DAY, "아버지 돌아가신 다음 날이고 통장으로 들어왔어요", DIED),
        (
            ASKS_THE_DONOR,
            "어머니 예금이고 저는 외동이에요",
            {"link": {"path": "M", "giver": "어머니", "taker": "본인"}},
        ),
        (ASKS_THE_DONOR, "아버지는 돌아가셨고 집은 없어요", {}),
        (KNOWS_NOTHING, "어제예요. 아버지는 돌아가셨고 집은 없어요", {"gift_date": "2026-12-24"}),
        (FINISHED, "없어요. 아버지는 돌아가셨고 집은 없어요", {"other_gifts": [], "no_more_gifts": True}),
    ],
)
def test_a_hint_of_an_estate_leaves_the_answer_to_the_gift_form(opening, answer, changes):
    told = changes_by(Conversation(opening), answer)
    assert {slot: value for slot, value in told.items() if slot != "speaker_gives"} == changes


@pytest.mark.parametrize(
    ("opening", "answer", "offered"),
    [
        (KNOWS_NOTHING, "아버지 아파트 5억이고 저희 남매가 반씩이요", ["2억 5,000만원", "5억원"]),
        (KNOWS_NOTHING, "아버지 명의 아파트 5억이고 저는 외동이에요", ["5억원"]),
        (KNOWS_NOTHING, "아버지는 3월 2일에 돌아가셨고 집은 5억이에요", ["5억원"]),
        (ASKS_THE_VALUE, "아버지 아파트 5억이고 저희 남매가 반씩이요", ["2억 5,000만원", "5억원"]),
        (ASKS_THE_VALUE, "아버지 아파트 6억이고 삼남매 나눠서요", ["6억원"]),
        (ASKS_THE_VALUE, "아파트 5억 예금 2억이고 저는 외동이에요", ["5억원", "2억원"]),
    ],
)
def test_a_sum_that_may_not_be_the_gift_is_asked_about(opening, answer, offered):
    chat = Conversation(opening)
    assert (changes_by(chat, answer), chat.asked, chat.labels) == ({}, "gift_property_value", offered)
    assert "상속세 계산해줘" in chat.text


@pytest.mark.parametrize("opening", [ASKS_IF_A_PARENT_DIED, ASKS_THE_VALUE, KNOWS_NOTHING, FINISHED])
@pytest.mark.parametrize(
    "text",
    [
        "상속세도 궁금해요",
        "아버지가 돌아가시고 15억을 남기셨어요",
        "유산이 10억이에요",
        "아 상속받은 거예요",
        "아버지가 돌아가셨고 재산은 20억이에요",
        "어머니가 별세하셨는데 아파트 12억에 예금 3억이에요",
        "아버지가 돌아가셨고 아파트 12억이고 저희는 삼남매예요",
    ],
)
def test_a_change_of_subject_leaves_any_gift_form(opening, text):
    chat = Conversation(opening)
    form = chat.state.form("gift_tax")
    assert (chat.say(text).metadata.skill, chat.state.form("gift_tax")) == ("inheritance_tax", form)


@pytest.mark.parametrize(
    ("opening", "text"),
    [
        ([FINISHED], "아버지가 돌아가셨고 아파트 12억이에요"),
        ([FINISHED], "아버지 건물 33억이고 어머니 계시고 저는 외동이에요"),
        ([FINISHED], "어머니 재산은 10억이고 자녀는 셋이에요"),
        ([FINISHED], "아버지가 돌아가셨는데 15억이에요"),
        ([FINISHED], "남편이 사망했고 빚이 많아요"),
        ([ASKS_IF_A_PARENT_DIED], "아버지가 돌아가셨고 아파트 12억이에요"),
        ([ASKS_IF_A_PARENT_DIED, "아니요"], "아버지가 돌아가셨고 15억이에요"),
    ],
)
def test_after_a_finished_gift_less_is_enough(opening, text):
    chat = Conversation(*opening)
    form = chat.state.form("gift_tax")
    assert (chat.say(text).metadata.skill, chat.state.form("gift_tax")) == ("inheritance_tax", form)
