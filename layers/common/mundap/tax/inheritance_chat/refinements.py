# ruff: noqa: E501
"""The questions that may be asked beside a figure, each to settle one of its defaults."""

from mundap.dialogue.state import Choice, Question
from mundap.korean.writing import won_in_words
from mundap.tax.inheritance_chat.case import Gift, Item, Role
from mundap.tax.inheritance_chat.figures import Figures
from mundap.tax.inheritance_chat.questions import NO, NONE, SOME, YES, choice
from mundap.tax.law import Law


def question(slot: str, figures: Figures) -> Question:
    return _BY_SLOT[slot](figures)


def house_conditions(law: Law) -> str:
    return f"자녀가 성인이 된 뒤 {law.shared_house.years}년 이상 계속 1세대 1주택으로 함께 살았고, 무주택인 그 자녀가 집을 상속받아야 해요."


def _residence(figures: Figures) -> Question:
    return Question(
        slot="residence",
        text="외국에 주소를 둔 분이 있나요?",
        reason=f"고인이 비거주자이면 기초공제만 받고, 고인이나 상속인 모두의 주소가 외국이면 신고 기한이 {figures.law.estate_deadline.months_abroad}개월이에요.",
        choices=(
            choice("고인이 외국에 살았어요", {"is_non_resident": True, "address_abroad": True}),
            choice("상속인이 모두 외국에 살아요", {"is_non_resident": False, "address_abroad": True}),
            choice("둘 다 아니에요", {"is_non_resident": False, "address_abroad": False}, NO, NONE),
        ),
    )


def _spouses_share(figures: Figures) -> Question:
    floor = won_in_words(figures.law.spouse_deduction.floor)
    return Question(
        slot="spouse_actual_inheritance",
        text="배우자가 실제로 상속받는 금액은 얼마인가요?",
        reason=f"배우자가 받는 만큼, 이 경우 {won_in_words(figures.assessment.deductions.spouse_limit)}까지 공제해요. 받지 않아도 {floor}은 공제해요.",
        example="7억",
        choices=(
            choice("법정상속분대로 받아요", {"spouse_percent": "legal"}),
            choice("배우자가 전부 받아요", {"spouse_percent": 100}),
            choice("배우자는 받지 않아요", {"spouse_percent": 0}, NONE),
        ),
    )


def _debts(figures: Figures) -> Question:
    return Question(
        slot="debts",
        text="고인에게 대출, 돌려줄 보증금 같은 채무가 있나요?",
        reason="증빙이 있는 채무는 상속재산에서 빼요.",
        example="은행 대출 1억",
        choices=_some_or_none(figures, Role.DEBT, "채무가 있어요", "채무는 없어요"),
    )


def _financial_assets(figures: Figures) -> Question:
    return Question(
        slot="net_financial_assets",
        text="상속재산 가운데 예금, 보험금, 주식 같은 금융재산이 있나요?",
        reason=f"금융재산에서 금융회사 대출을 뺀 금액의 {figures.law.financial_deduction.percent}%를 공제해요.",
        example="예금 3억",
        choices=_some_or_none(figures, Role.FINANCIAL, "금융재산이 있어요", "금융재산은 없어요"),
    )


def _shared_house(figures: Figures) -> Question:
    return Question(
        slot="cohabiting_house",
        text=f"고인과 {figures.law.shared_house.years}년 넘게 함께 산 무주택 자녀가 그 집을 상속받나요?",
        reason=f"동거주택 상속공제를 받을 수 있어요. {house_conditions(figures.law)}",
        choices=(
            choice("동거주택 요건에 맞아요", {"shares_house": True}, YES, SOME),
            choice("해당하지 않아요", {"shares_house": False}, NO, NONE),
        ),
    )


def _gifts(figures: Figures) -> Question:
    rule = figures.law.lifetime_gifts
    return Question(
        slot="prior_gifts",
        text=f"고인이 사망 전 {rule.heir_years}년 안에 증여한 재산이 있나요?",
        reason=f"상속인에게 {rule.heir_years}년, 그 밖의 사람에게 {rule.non_heir_years}년 안에 증여한 재산은 상속재산에 더해요.",
        example="2020년 5월에 아들에게 1억",
        choices=(
            choice("증여한 적 있어요", {"gifts": (Gift(),)}, YES, SOME),
            choice("증여한 적 없어요", {"gifts": ()}, NO, NONE),
        ),
    )


def _some_or_none(figures: Figures, role: Role, some: str, none: str) -> tuple[Choice, Choice]:
    items = figures.case.items
    return (
        choice(some, {"items": (*items, Item(role=role))}, YES, SOME),
        choice(none, {"items": (*items, Item(role=role, value=0))}, NO, NONE),
    )


_BY_SLOT = {
    "residence": _residence,
    "spouse_actual_inheritance": _spouses_share,
    "debts": _debts,
    "net_financial_assets": _financial_assets,
    "cohabiting_house": _shared_house,
    "prior_gifts": _gifts,
}
