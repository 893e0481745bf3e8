"""Words about another person, another time or another gift leave the gift's own values alone."""

import pytest

from tests.support import Conversation

M = 1_000_000
GIFT = ("어제 아버지께 1억 받았어요",)
GIVEN = ("어제 아들한테 1억 줬어요",)
ONE_EARLIER = (*GIFT, "2021년 3월 2일에 아버지께 3천 받았어요")
TWO_EARLIER = (*GIFT, "2019년 5월 1일에 아버지께 2천 받았어요", "2022년 6월 1일에 아버지께 3천 받았어요")
LARGER = "어제 아버지께 1억 5천 받았어요"
MARRIED = (LARGER, "올해 5월 3일에 혼인신고 했어요")
ADULT, MINOR, NO_ALLOWANCE = 4_850_000, 7_760_000, 9_700_000


def after(first, *more):
    chat = Conversation(first)
    for message in more:
        chat.say(message)
    return chat


def values(chat):
    return chat.state.form("gift_tax").values


def earlier(chat):
    return [(gift["period"][0][:4], gift["value"] // M) for gift in values(chat).get("other_gifts") or ()]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("2019년 건 빼주세요", [("2022", 30)]),
        ("2019년 이전 증여는 취소해 주세요", [("2022", 30)]),
        ("2019년에 받은 건 없어요 착각했어요", [("2022", 30)]),
        ("2019년 이전 증여는 1천이에요", [("2019", 10), ("2022", 30)]),
        ("2022년에 받은 건 4천이었어요", [("2019", 20), ("2022", 40)]),
        ("예전 2천은 2015년이었어요", [("2015", 20), ("2022", 30)]),
        ("2024년 1월 5일에 1천도 있어요", [("2019", 20), ("2022", 30), ("2024", 10)]),
        ("2019년에 엄마한테도 2천 받았어요", [("2019", 20), ("2022", 30), ("2019", 20)]),
        ("생각해보니 전에 받은 적 없어요", []),
    ],
)
def test_an_earlier_gift_is_found_by_its_date_or_its_sum(message, expected):
    chat = after(*TWO_EARLIER, message)
    assert (earlier(chat), values(chat)["value"]) == (expected, 100 * M)


@pytest.mark.parametrize(
    "message",
    [
        "그 전에는 받은 적 없어요",
        "그 뒤로는 받은 적 없어요",
        "엄마한테는 받은 적 없어요",
        "부동산은 받은 적 없어요",
        "최근 3년 안에는 받은 적 없어요",
        "제가 준 적은 없어요",
        "증여 신고는 이번이 처음이에요",
        "2022년 건은 빼지 마세요",
        "2019년에 받은 건 지금 없어요 다 썼어요",
        "2022년에 받은 3천은 신고했어요",
        "예전에 받은 3천은 다 썼어요",
        "예전 건 1천이에요",
        "합쳐서 5천이네요",
    ],
)
def test_a_narrow_denial_or_a_retelling_keeps_the_earlier_gifts(message):
    chat = after(*TWO_EARLIER, message)
    assert (earlier(chat), chat.tax) == ([("2019", 20), ("2022", 30)], 9_700_000)


@pytest.mark.parametrize(
    "message",
    ["작년에 은행에서 2억 받았어요", "2020년에 장학금 천만원 받았어요", "2020년에 3천 주신다고 했는데 못 받았어요"],
)
def test_money_that_may_be_no_gift_is_counted_only_once_confirmed(message):
    assert after(*GIFT, message, "아니요").tax == ADULT
    assert after(*GIFT, message, "네").tax > ADULT


@pytest.mark.parametrize(
    ("turns", "tax"),
    [
        ((*GIFT, "저는 초등학교 교사예요"), ADULT),
        ((*GIFT, "초등학생 가르쳐요"), ADULT),
        ((*GIFT, "미성년자 때 받은 건 없어요"), ADULT),
        ((*GIFT, "2020년에 3천 받을 뻔했는데 안 받았어요"), ADULT),
        (("제 나이 17살에 집 나와서 고생했는데 어제 아버지가 1억 주셨어요",), ADULT),
        ((*GIVEN, "작년까지 미성년자였어요"), ADULT),
        ((*GIVEN, "초등학교 다녀요"), MINOR),
        ((*GIVEN, "중학교 2학년이에요"), MINOR),
        ((*GIVEN, "아들은 10살이에요", "10살이 아니라 30살이에요"), ADULT),
        ((*GIVEN, "성인이에요", "아 17살이에요"), MINOR),
        ((*GIFT, "증여자가 비거주자입니다"), ADULT),
        ((*GIFT, "예전엔 비거주자였는데 지금은 거주자예요"), ADULT),
        ((*GIFT, "내년부터 비거주자예요"), ADULT),
        ((*GIFT, "증여자는 거주자, 수증자는 비거주자입니다"), NO_ALLOWANCE),
        ((*GIFT, "저는 비거주자예요", "예전에 한국에 살았어요"), NO_ALLOWANCE),
        ((*ONE_EARLIER, "그때는 비거주자였어요"), 7_760_000),
    ],
)
def test_age_and_residence_are_the_recipients_on_the_gift_date(turns, tax):
    assert after(*turns).tax == tax


@pytest.mark.parametrize(
    ("turns", "is_minor"),
    [
        (("2018년 3월 2일에 아버지께 5천 받았어요. 지금은 성인이지만 그때는 미성년자였어요",), True),
        (("2018년 3월 2일에 아버지께 5천 받았어요", "그때 15살이었어요"), True),
        (("2019년 3월 2일에 아버지께 1억 받았어요. 받을 때 22살이었어요",), False),
        ((*ONE_EARLIER, "미성년자였어요"), False),
    ],
)
def test_an_age_in_the_past_tense_belongs_to_the_old_gift(turns, is_minor):
    assert bool(after(*turns).collected.get("is_minor_recipient")) is is_minor


@pytest.mark.parametrize(
    ("turns", "is_deducted"),
    [
        ((f"{LARGER}. 올해 5월 3일에 아이 낳았어요",), True),
        ((f"{LARGER}. 둘째는 올해 5월 3일에 태어났고 첫째는 2020년 3월 2일에 태어났어요",), True),
        (("어제 아들한테 1억 5천 줬어요", "올해 5월 3일에 혼인신고 했어요"), True),
        ((f"{LARGER}. 3월 5일에 출산 예정이에요",), False),
        ((f"{LARGER}. 친구가 올해 5월 3일에 출산했어요",), False),
        ((f"{LARGER}. 올해 5월 3일에 강아지 입양했어요",), False),
        ((*MARRIED, "혼인공제 몰랐어요"), True),
        ((*MARRIED, "동생은 결혼 안 했어요"), True),
        ((*MARRIED, "형은 혼인공제 안 받아요"), True),
        ((*MARRIED, "5월 3일이 아니라 6월 3일이에요"), True),
        ((*MARRIED, "혼인공제는 이미 다 썼어요"), False),
        ((*MARRIED, "사실 혼인신고는 아직 안 했어요"), False),
    ],
)
def test_only_the_recipients_own_wedding_or_child_is_deducted(turns, is_deducted):
    chat = after(*turns)
    assert (chat.tax, values(chat)["gift_date"]) == (0 if is_deducted else 9_700_000, "2026-12-24")


@pytest.mark.parametrize(
    "message",
    [
        "엄마 통장에서요",
        "남편 통장으로 받았어요",
        "친구한테 추천 받았어요",
        "언니가 도와줬어요 신고는",
        "내일 남편한테 보내려고요",
        "내일 집 등기해요",
        "하루 전날이에요",
        "오늘 예금에 5천 넣었어요",
    ],
)
def test_a_remark_that_may_correct_the_gift_is_asked_about(message):
    chat = after(*GIFT, message)
    assert values(chat) == values(after(*GIFT))
    assert chat.asked in ("which_place", "donor_relationship", "gift_date")


@pytest.mark.parametrize(
    "message",
    ["저는 회사 대표예요", "고3 엄마예요", "아 오늘이 25일이네요", "제 통장으로 받았어요", "신고랑 납부 다 끝냈어요"],
)
def test_a_plain_remark_changes_nothing_and_raises_no_question(message):
    chat = after(*GIFT, message)
    assert (chat.tax, values(chat)["gift_date"], chat.asked) == (ADULT, "2026-12-24", "prior_gifts")


@pytest.mark.parametrize(
    ("turns", "tax"),
    [
        (("어제 남편한테 3억 받았어요", "작년에 이혼했어요", "아니요"), 48_500_000),
        (("어제 남편한테 3억 받았어요", "아직 결혼은 안 했어요", "아니요"), 48_500_000),
        (("어제 여자친구한테 1억 줬어요", "지난달에 혼인신고 했어요", "네"), 0),
        ((*GIFT, "친아버지는 아니에요", "삼촌이요"), 8_730_000),
        ((*GIFT, "아 이혼 위자료예요"), None),
        (("아내 대신 여쭤봅니다. 어제 장인어른이 1억 주셨어요",), None),
        (("어제 아버지 회사에서 1억 받았어요",), None),
    ],
)
def test_a_tie_that_is_put_in_doubt_is_settled_by_the_user(turns, tax):
    assert after(*turns).tax == tax


@pytest.mark.parametrize(
    ("message", "day"),
    [
        ("11월 3일에 아버지께 1억 받아서 12월 10일에 아파트 등기했어요", "2026-11-03"),
        ("11월 1일에 아버지께 5억 상당 아파트 받았고 등기는 11월 20일이에요", "2026-11-20"),
    ],
)
def test_registration_dates_a_gift_of_property_and_not_one_of_money(message, day):
    assert values(after(message))["gift_date"] == day


@pytest.mark.parametrize(
    ("remark", "is_minor"),
    [
        ("우리 강아지가 7살이에요", None),
        ("저희 고양이는 3살이에요", None),
        ("강아지가 7살이에요", None),
        ("제 나이가 17살이에요", True),
        ("저 겨우 17살", True),
    ],
)
def test_only_the_recipients_own_age_answers_the_question_about_it(remark, is_minor):
    chat = Conversation("올해 10월 20일에 엄마한테 1억 2천 받았어요", "없어요")
    assert chat.asked == "is_minor_recipient"
    assert chat.say(remark).collected.get("is_minor_recipient") is is_minor
