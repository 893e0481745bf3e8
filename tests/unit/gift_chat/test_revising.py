"""Everyday follow-ups to a finished case: a clear correction is taken, an unclear one asked, an aside let pass."""

from collections import Counter

import pytest

from benchmarks.corrections import converse, judge, rows
from tests.support import Conversation

M = 1_000_000
CASH = "2026년 4월 15일에 아버지께 2억 받았어요"
AUNT = "2026년 4월 15일에 이모가 5천 주셨어요"
WIFE = "2026년 4월 15일에 남편한테 7억 받았어요"
SON = "2026년 4월 15일에 아들한테 1억 줬어요"
LOAN = "2026년 4월 15일 어머니한테 8억 아파트를 받으면서 담보대출 3억을 승계했습니다"


def figures(chat):
    """The value and the debt, in millions."""
    return chat.collected["gift_property_value"] / M, chat.collected.get("secured_debt", 0) / M


def is_in_doubt(chat):
    asked = chat.state.form("gift_tax").asked
    return bool(asked and asked.clarifies)


def test_the_tuning_conversations_end_on_the_right_case():
    verdicts = Counter(judge(row, converse(row)) for row in rows("tuning") if row["skill"] == "gift_tax")
    assert verdicts["wrong"] == 0
    assert verdicts["right"] >= 143


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ((CASH, "미안합니다 이억 오천입니다"), (250, 0)),
        ((CASH, "0이 하나 더 붙었네요 2천만원이에요"), (20, 0)),
        ((CASH, "2억이 아니라 2억 3천이에요 거꾸로 썼네요"), (230, 0)),
        ((CASH, "계약서 잘못 봤어요 2억 3천이에요"), (230, 0)),
        ((CASH, "그냥 궁금했어요. 그리고 금액은 1억 9천이 맞아요"), (190, 0)),
        ((CASH, "이체내역 보니 말씀드린 것보다 2천 적네요"), (180, 0)),
        ((CASH, "3천만원 빼주세요. 실제 받은 건 1억 7천입니다"), (170, 0)),
        ((CASH, "5천 적게 말했네요"), (250, 0)),
        ((CASH, "같은 날 3천 더 받았음"), (230, 0)),
        ((CASH, "4월 15일에 3천을 한 번 더 받았습니다"), (230, 0)),
        ((CASH, "그날 아버지가 주식도 5천만원어치 같이 주셨어요. 합쳐주세요"), (250, 0)),
        ((CASH, "같은 날 자동차(3천만원)도 받았어요"), (230, 0)),
        ((CASH, "같은 날 3천 더 받아서 총 2억 3천이에요"), (230, 0)),
        ((LOAN, "대출 잔액 확인해보니 2억 8천이네요"), (800, 280)),
        ((LOAN, "대출이 말씀드린 것보다 5천만원 더 많네요"), (800, 350)),
        ((LOAN, "시세가 8억 5천이래 고쳐줘", "대출도 2억 7천이었네"), (850, 270)),
        ((LOAN, "대출 말고도 세입자 보증금 1억도 제가 떠안았어요"), (800, 400)),
        ((LOAN, "보증금 1억도 떠안았어요", "아 보증금은 8천이었어요"), (800, 380)),
        ((LOAN, "대출 아니고 전세예요"), (800, 300)),
        ((LOAN, "대출은 결국 어머니가 갚기로 하셨어요. 채무는 빼주세요"), (800, 0)),
        ((LOAN, "집값을 잘못 알았어요 9억이에요. 대출은 그대로고요"), (900, 300)),
        (("2026년 4월 15일에 어머니께 6억 빌라를 전세 2억 끼고 증여받았어요",), (600, 200)),
        (("2026년 4월 15일에 아버지께 대출 2억을 승계하는 조건으로 6억 아파트를 증여받았습니다",), (600, 200)),
        (("안녕하세요~ 2026년 4월 15일에 아버지가 1억 주셨어요",), (100, 0)),
    ],
)
def test_a_clear_sum_is_taken_whatever_comes_with_it(turns, expected):
    chat = Conversation(*turns)
    assert (figures(chat), chat.collected["gift_date"], is_in_doubt(chat)) == (expected, "2026-04-15", False)


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("앗 연도를 잘못 썼어요 2025년이에요", "2025-04-15"),
        ("연도 오타났어요 2025년입니다", "2025-04-15"),
        ("26년이 아니고 25년입니다", "2025-04-15"),
        ("한 달 착각했어요. 4월이 아니라 5월입니다", "2026-05-15"),
        ("하루 전이었어 14일", "2026-04-14"),
        ("그 다음 날이었네요", "2026-04-16"),
        ("하루 뒤에 들어왔어요", "2026-04-16"),
        ("날짜가 일주일 뒤였어요", "2026-04-22"),
    ],
)
def test_a_date_corrected_in_part_keeps_the_rest(said, day):
    chat = Conversation(CASH, said)
    assert (chat.collected["gift_date"], figures(chat), is_in_doubt(chat)) == (day, (200, 0), False)


@pytest.mark.parametrize(
    ("opening", "said", "relationship"),
    [
        (AUNT, "이모는 말만 전해준 거고 돈 주신 분은 할머니예요", "직계존속"),
        (AUNT, "송금인을 보니 외할아버지셨어요. 이모는 심부름만 하셨대요", "직계존속"),
        (WIFE, "혼인신고를 안 해서 남남이에요. 배우자 말고 타인으로 고쳐주세요", "기타"),
    ],
)
def test_the_donor_is_corrected_past_the_reason(opening, said, relationship):
    chat = Conversation(opening, said)
    assert (chat.collected["donor_relationship"], is_in_doubt(chat)) == (relationship, False)


@pytest.mark.parametrize(
    ("opening", "aside"),
    [
        (CASH, "내 동생은 6천 받았다던데 걔는 알아서 하겠지"),
        (CASH, "동생은 다음 달에 받을 예정이래요"),
        (CASH, "5천은 적금에 넣어뒀어요"),
        (CASH, "아 연봉을 잘못 말했네요 5200이에요"),
        (CASH, "기한을 착각했네요 7월 31일이네요"),
        (CASH, "아 그렇군요 1940만원이네요"),
        (CASH, "생각보다 500은 더 나왔네요"),
        (CASH, "확인해보니 제 적금은 1억 2천이네요"),
        (CASH, "오늘 크리스마스인데 일하시네요"),
        (LOAN, "처음 대출은 4억이었대요"),
        (LOAN, "대출은 내년에 1억 갚을 계획이에요"),
    ],
)
def test_an_aside_changes_nothing_and_opens_no_doubt(opening, aside):
    chat = Conversation(opening, aside)
    assert (chat.collected, is_in_doubt(chat)) == (Conversation(opening).collected, False)


@pytest.mark.parametrize(
    ("opening", "said"),
    [
        (CASH, "아내가 옆에서 2억 1천이었다고 하네요 그게 맞아요"),
        (CASH, "저는 동생이에요"),
        (CASH, "저는 며느리예요"),
        (LOAN, "지금 시세는 9억이에요"),
        (LOAN, "보증금은 1억이에요"),
        (SON, "애가 2살이에요"),
        (f"{CASH}. 내년 5월 3일에 혼인신고 할 거예요", "파혼했어요"),
    ],
)
def test_what_may_be_a_correction_is_asked_about(opening, said):
    chat = Conversation(opening, said)
    assert (chat.collected, is_in_doubt(chat)) == (Conversation(opening).collected, True)


def test_a_called_off_wedding_loses_its_deduction_once_confirmed():
    chat = Conversation(f"{CASH}. 내년 5월 3일에 혼인신고 할 거예요", "파혼했어요", "네")
    assert chat.tax == Conversation(CASH).tax


def test_an_age_before_a_son_is_his_and_not_his_fathers():
    assert Conversation("다섯 살 아들한테 어제 5천 줬어요").collected["is_minor_recipient"] is True
    assert Conversation(CASH, "저는 세 살 아이 아빠입니다").tax == Conversation(CASH).tax


@pytest.mark.parametrize(
    "said", ["업체 견적은 4500만원 받았는데 비싼 편인가요?", "4500만원 견적 받았어요", "일당 25만원 받았어요"]
)
def test_a_quote_or_a_wage_opens_no_gift(said):
    assert Conversation("카페트 설치 270헤베 노무비 얼마예요?", said).state.active == "labor"
