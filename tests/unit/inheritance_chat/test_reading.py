from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.reading import UTTERANCES, judge_estate, rows
from tests.support import Conversation

EOK = 10**8
DIED = "아버지가 9월 2일에 돌아가셨어요. "


def test_the_tuning_conversations_are_read_no_worse():
    names = ("first", "second", "third", "fourth")
    tuning = [row for name in names for row in rows(UTTERANCES / f"inheritance-{name}.jsonl")]
    verdicts = Counter(finding.verdict for row in tuning for finding in judge_estate(row))
    assert (verdicts["wrong"], verdicts["intent missed"]) == (0, 0)
    assert verdicts["read"] >= 1050


@pytest.mark.parametrize(
    ("text", "spouse", "children"),
    [
        (DIED + "엄마랑 저희 삼남매예요", True, 3),
        (DIED + "어머니, 형, 누나, 저예요", True, 3),
        (DIED + "어머니는 먼저 돌아가셨고 2남 1녀예요", False, 3),
        (DIED + "부모님은 이혼하셨고 저는 외동이에요", False, 1),
        (DIED + "저는 미혼이고 형제는 저까지 넷이에요", None, 4),
        (DIED + "자녀는 셋이고 형은 자식이 둘이에요", None, 3),
        ("남편이 사망했고 아들 하나 딸 둘이에요", True, 3),
        ("시아버지가 별세하셨고 시어머니와 남편, 시누이가 상속인이에요", True, 2),
        (DIED + "어머니 산소는 시골에 있어요", None, None),
        ("할아버지가 돌아가셨고 할머니랑 아버지 형제 셋이에요", True, 3),
        (DIED + "형제는 오빠 둘 언니 하나 있어요", None, 4),
        (DIED + "상속인은 어머니와 저, 여동생 이렇게 세 명입니다", True, 2),
        (DIED + "상속인은 어머니 포함 4명입니다", True, 3),
        (DIED + "상속인은 딸 셋이 전부입니다", False, 3),
        (DIED + "어머니 계시고 자녀는 저를 포함해 셋입니다", True, 3),
        (DIED + "어머니 계시고 저는 2남 2녀 중 막내입니다", True, 4),
        (DIED + "엄마와 저, 그리고 결혼한 언니가 있어요", True, 2),
        (DIED + "엄마 계시고 성인 자녀 둘, 미성년 자녀 둘이에요", True, 4),
        (DIED + "엄마 계시고 자녀는 대학생 둘 고등학생 하나예요", True, None),
        (DIED + "엄마 계시고 전처 자식 둘, 저희 남매 둘이에요", True, None),
        (DIED + "저랑 동생 둘이에요", None, None),
        (DIED + "형제가 둘 있어요", None, None),
        (DIED + "삼남매인데 형은 먼저 죽었어요", None, None),
    ],
)
def test_heirs_are_seen_from_the_deceased_and_an_unclear_count_is_left_out(text, spouse, children):
    told = Conversation(text).collected
    assert (told.get("has_spouse"), told.get("children_count")) == (spouse, children)


@pytest.mark.parametrize(
    ("text", "estate", "debts", "financial"),
    [
        ("아파트 12억에 예금 3억, 대출 1억 있어요", 15 * EOK, EOK, 2 * EOK),
        ("12억짜리 아파트랑 3억 예금이 있어요", 15 * EOK, None, 3 * EOK),
        ("재산은 20억이고 그중 예금이 3억이에요", 20 * EOK, None, 3 * EOK),
        ("아파트랑 땅 합쳐서 20억이고 주식 1억이에요", 21 * EOK, None, EOK),
        ("아파트 공시가 8억, 시세 12억이고 빚은 없어요", 12 * EOK, 0, None),
        ("부동산 20억(아파트 12억, 상가 8억), 금융재산 5억(예금 3억)", 25 * EOK, None, 5 * EOK),
        ("상가 10억에 세입자 보증금 2억, 예금 1억이에요", 11 * EOK, 2 * EOK, EOK),
    ],
)
def test_assets_are_summed_once(text, estate, debts, financial):
    told = Conversation(DIED + text).collected
    assert (told["estate_value"], told.get("debts"), told.get("net_financial_assets")) == (estate, debts, financial)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("아파트 10억에 전세보증금 2억", "item_role"),
        ("아파트 10억에 낚싯배 1억", "item_role"),
        ("어머니 명의 아파트 10억", "item_role"),
        ("제가 3억 상속받았어요", "item_role"),
        ("빚 빼고 10억이에요", "item_role"),
        ("재산 10억에 예금 2억", "item_within"),
        ("아파트 공시가 8억", "item"),
        ("공동명의 아파트 20억", "item"),
        ("아파트는 10억에서 12억 사이예요", "item"),
        ("아파트 9억에 주식 10만 달러", "item"),
        ("집 10억, 병원비 밀린 게 2천", "item_role"),
        ("아파트 12억은 작년에 팔았고 예금 10억이 있어요", "item_role"),
        ("상가 12억이고 저희 아파트는 7억이에요", "item_role"),
        ("재산은 10억대예요", "item"),
        ("집 한 채랑 예금 8천 있어요", "item"),
        ("재산 10억 중 아파트가 12억", "item"),
    ],
)
def test_a_sum_that_could_be_misread_is_asked_about(text, asked):
    chat = Conversation(DIED + text)
    assert (chat.asked, chat.collected.get("estate_value")) == (asked, None)


WORDS = "아버지가 엄마랑 저 형 돌아가셨고 돌아가시면 재산 아파트 예금 대출 보증금 1억 12억 0원 999조 씩 그중 말고 없어요 증여받았어요 2020년에 3월 어제 자녀 둘 99명 삼남매 손자에게 유언으로 전부 받으면? 동거주택 네 1번 , ."
MESSAGES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=8).map(" ".join)


@settings(max_examples=100, deadline=None)
@given(
    st.lists(MESSAGES, min_size=1, max_size=3), st.sampled_from(["상속세 계산", DIED + "재산 20억, 엄마랑 삼남매예요"])
)
def test_any_conversation_gets_an_answer(messages, opening):
    assert Conversation(opening, *messages).text


def test_the_day_of_the_funeral_is_not_a_second_day_of_death():
    assert (
        Conversation("아버지가 10월 6일에 돌아가셨고 10월 8일에 발인했어요. 재산 14억").collected["death_date"]
        == "2026-10-06"
    )
