# ruff: noqa: E501
"""The questions that would settle a default. Each is built once for the few figures that it names."""

from functools import lru_cache

from mundap.dialogue.state import Question, ShortAnswer
from mundap.korean.when import Period
from mundap.korean.writing import long_date, won_in_words
from mundap.tax.gift_chat.case import LifeEvent, OtherGift
from mundap.tax.gift_chat.general import VALUATION
from mundap.tax.gift_chat.questions import choice
from mundap_shared.wire.gift_tax import Relationship

YES, NO, SOME, NONE = ShortAnswer
_POOLS = {
    Relationship.ASCENDANT: "부모님이나 조부모님께",
    Relationship.DESCENDANT: "자녀나 손주에게서",
    Relationship.RELATIVE: "이분이나 다른 친척에게서",
}
"""Everyone whose gifts use up the same allowance."""


@lru_cache
def parent_died(side: str) -> Question:
    """`side` is the first step of the path to the donor."""
    parent = {"F": "아버지", "M": "어머니"}.get(side, "아버지(외가라면 어머니)")
    return Question(
        slot="parent_died",
        text=f"주는 분의 자녀인 받는 분의 {parent}가 증여 전에 돌아가셨나요?",
        reason="한 세대를 건너뛴 증여는 할증하지만, 그 사이의 부모가 사망했다면 할증하지 않아요.",
        choices=(
            choice("살아 계세요", {"parent_died": False}, NO),
            choice("돌아가셨어요", {"parent_died": True}, YES),
        ),
    )


@lru_cache
def basis(asset: str) -> Question:
    return Question(
        slot="basis",
        text="말씀하신 금액은 어디에서 나온 값인가요?",
        reason=VALUATION[asset],
        choices=(
            choice("실거래가·감정가·평가액이에요", {"basis": "market"}),
            *([choice("공시가격이에요", {"basis": "official"})] if asset == "property" else []),
            choice("어림한 금액이에요", {"basis": "guess"}),
        ),
    )


@lru_cache
def earlier_gifts(relationship: Relationship, years: int, known: tuple[OtherGift, ...]) -> Question:
    pool = " 부모님 두 분은 한 사람으로 보고, 조부모님께 받은 것도 같은 공제 한도를 써요."
    return Question(
        slot="prior_gifts",
        text=f"이 증여 전 {years}년 안에 {_POOLS.get(relationship, '같은 분에게서')} 증여받은 적이 있나요?",
        reason=f"이전 증여는 합산되고 공제 한도도 그만큼 줄어요.{pool if relationship is Relationship.ASCENDANT else ''}",
        example="2021년 3월 2일에 3천만원 받았어요",
        choices=(
            choice(
                "이전에 받은 증여는 없어요", {"other_gifts": known, "no_more_gifts": True}, NO, NONE, label="없어요"
            ),
            choice("이전에 받은 증여가 있어요", {"other_gifts": (*known, OtherGift())}, YES, SOME, label="있어요"),
        ),
    )


@lru_cache
def age(adult_age: int) -> Question:
    return Question(
        slot="is_minor_recipient",
        text=f"받는 분이 증여일에 만 {adult_age}세 미만이었나요?",
        reason="미성년자는 직계존속에게서 받을 때의 공제 한도가 더 적어요. 세는 나이가 아니라 만 나이가 기준이에요.",
        example="만 25세예요, 2008년 3월 2일생이에요",
        choices=(
            choice("성인이에요", {"is_minor": False}, NO),
            choice("미성년자예요", {"is_minor": True}, YES),
        ),
    )


@lru_cache
def residence() -> Question:
    return Question(
        slot="is_non_resident",
        text="받는 분이 국내에 주소를 두었거나 183일 이상 머문 거주자인가요?",
        reason="비거주자는 증여재산 공제를 받지 못해요.",
        choices=(
            choice("국내 거주자예요", {"is_non_resident": False}, YES),
            choice("비거주자예요", {"is_non_resident": True}, NO),
        ),
    )


@lru_cache
def life_event(years: int, cap: int) -> Question:
    return Question(
        slot="life_event",
        text=f"받는 분이 증여일 전후 {years}년 안에 혼인신고를 하거나, 증여일 전 {years}년 안에 자녀를 낳거나 입양했나요?",
        reason=f"해당하면 {won_in_words(cap)}까지 더 공제받아요.",
        choices=(
            choice("혼인·출산 모두 해당 없어요", {"no_life_event": True}, NO, NONE, label="해당 없어요"),
            choice("혼인신고를 했거나 할 예정이에요", {"marriage": LifeEvent()}, YES, SOME, label="혼인신고"),
            choice("자녀를 낳거나 입양했어요", {"childbirth": LifeEvent()}, label="출산·입양"),
        ),
    )


@lru_cache
def event_date(field: str, name: str, window: Period) -> Question:
    return Question(
        slot=f"{field}_date",
        text=f"{name}{'(또는 예정일)' if field == 'marriage' else ''}이 언제인가요?",
        reason=f"{name}이 {span(window)} 사이여야 공제받아요.{' 결혼식 날이 아니라 신고한 날이 기준이에요.' if field == 'marriage' else ''}",
        example=long_date(window[0] + (window[1] - window[0]) / 4),
        choices=(
            choice("그 기간 안이에요", {field: LifeEvent(claimed=True)}),
            choice("해당 없어요", {field: None, "no_life_event": True}, NO, NONE),
        ),
    )


@lru_cache
def debt(*, mentioned: bool) -> Question:
    none = choice("넘겨받는 채무는 없어요", {"debt": 0, "debt_mentioned": None}, NO, NONE, label="없어요")
    some = choice("넘겨받는 채무가 있어요", {"debt_mentioned": True}, YES, SOME, label="있어요")
    return Question(
        slot="secured_debt",
        text="받는 분이 넘겨받는 담보대출이나 전세보증금은 얼마인가요?"
        if mentioned
        else "받는 분이 함께 넘겨받는 담보대출이나 전세보증금이 있나요?",
        reason="실제로 넘겨받는 채무는 증여 금액에서 빼요.",
        example="보증금 2억원",
        choices=(none,) if mentioned else (none, some),
    )


def span(period: Period) -> str:
    return f"{long_date(period[0])}~{long_date(period[1])}"
