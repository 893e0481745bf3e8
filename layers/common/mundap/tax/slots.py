"""What a model may fill in for each tax, and the plain words in which the rules then read it."""

from collections.abc import Mapping
from enum import StrEnum

from mundap.dialogue.proposals import Plan
from mundap_shared.frozen import Frozen


class Kind(StrEnum):
    """As the model is told it."""

    SUM = "won, in digits"
    DAY = "YYYY-MM-DD"
    KIN = "one ordinary Korean word for a relative or friend, such as 아버지, 할머니, 남편, 아들, 형, 삼촌, 친구"
    COUNT = "a count, in digits"
    FLAG = "true or false"


class Slot(Frozen):
    name: str
    kind: Kind
    meaning: str
    sentence: str
    """How a user would say it, with {} for the value. For a flag: yes|no."""
    supposed: str
    """The same, as a stem that takes 고 or (으)면."""
    parameter: str | None = None
    """The collected parameter, when it has another name."""
    cue: str = ""
    """For an optional sum: a pattern of the words that it comes with."""

    @property
    def fills(self) -> str:
        return self.parameter or self.name


class Tax(Frozen):
    slots: tuple[Slot, ...]
    questions: Mapping[Plan, str]
    """The planning questions that it answers, besides a what-if."""
    day: str
    """The parameter that decides which law applies."""
    tables: tuple[str, ...]
    """The law tables that its explanations may draw on."""
    opening: str = ""
    """Said before each statement, where an empty form would not take it as its own."""


AFTER_TAX_SUM = Slot("after_tax_sum", Kind.SUM, "only for the plan `net`: what must be left after tax", "{}", "{}")
_ANY_TAX = {Plan.ROOM: "세금 없이 얼마까지 돼요?", Plan.SAVINGS: "더 줄일 방법은?"}
_SHARED_TABLES = (
    "rates",
    "adulthood",
    "base",
    "filing_credit",
    "instalments",
    "no_return",
    "late_return",
    "late_payment",
)

GIFT = Tax(
    (
        Slot(
            "gift_property_value",
            Kind.SUM,
            "the whole value of the present gift",
            "증여 금액은 {}이에요",
            "증여 금액이 {}이",
        ),
        Slot(
            "gift_date", Kind.DAY, "the day of the present gift, past or planned", "증여일은 {}이에요", "증여일이 {}이"
        ),
        Slot(
            "giver",
            Kind.KIN,
            "who gives, when the user receives",
            "주신 분은 {}입니다",
            "{}한테서 받",
            "donor_relationship",
        ),
        Slot(
            "recipient",
            Kind.KIN,
            "who receives, when the user gives",
            "제가 {}에게 줘요",
            "제가 {}에게 주",
            "donor_relationship",
        ),
        Slot(
            "secured_debt",
            Kind.SUM,
            "a mortgage or deposit that the recipient takes over",
            "채무 {}도 같이 넘겨받아요",
            "채무가 {}이",
            cue="채무|빚|대출|융자|보증금|저당|전세[끼낀]",
        ),
        Slot(
            "is_minor_recipient",
            Kind.FLAG,
            "the recipient is under 19",
            "받는 사람은 미성년자예요|받는 사람은 성인이에요",
            "받는 사람이 미성년자이|받는 사람이 성인이",
        ),
        Slot(
            "is_non_resident",
            Kind.FLAG,
            "the recipient lives abroad",
            "받는 사람은 비거주자예요|받는 사람은 거주자예요",
            "받는 사람이 비거주자이|받는 사람이 거주자이",
        ),
        Slot(
            "earlier_gift",
            Kind.SUM,
            "an earlier gift from the same giver",
            "예전에 {}을 받은 적이 있어요",
            "예전에 {}을 받은 적이 있",
            "prior_gifts",
            cue="예전|전에|옛날|적[이은도]?있",
        ),
    ),
    _ANY_TAX | {Plan.NET: "세후 {}을 받으려면?", Plan.DONOR_PAYS: "세금도 대신 내주면?"},
    "gift_date",
    (*_SHARED_TABLES, "allowances", "marriage_childbirth", "aggregation", "surtax", "deadline", "annual_instalments"),
)

ESTATE = Tax(
    (
        Slot("estate_value", Kind.SUM, "the whole estate, before debts", "상속재산은 모두 {}이에요", "상속재산이 {}이"),
        Slot("death_date", Kind.DAY, "the day of the death", "사망일은 {}이에요", "사망일이 {}이"),
        Slot(
            "has_spouse",
            Kind.FLAG,
            "the deceased leaves a lawful spouse",
            "고인의 배우자가 있어요|고인의 배우자는 없어요",
            "배우자가 있|배우자가 없",
        ),
        Slot(
            "children_count",
            Kind.COUNT,
            "the children of the deceased, with the user if they are one",
            "고인의 자녀는 {}명이에요",
            "자녀가 {}명이",
        ),
        Slot(
            "spouse_actual_inheritance",
            Kind.SUM,
            "what the surviving spouse inherits",
            "배우자가 {}을 상속받아요",
            "배우자 상속분이 {}이",
            cue="몫|지분|상속분",
        ),
        Slot(
            "debts",
            Kind.SUM,
            "all the debts of the deceased, with tenants' deposits",
            "채무는 {}이에요",
            "채무가 {}이",
            cue="채무|빚|대출|융자|저당",
        ),
        Slot(
            "net_financial_assets",
            Kind.SUM,
            "deposits, listed shares and insurance in the estate, less debts to banks",
            "순금융재산은 {}이에요",
            "순금융재산이 {}이",
            cue="금융|예금|적금|통장|주식|보험",
        ),
        Slot("funeral_cost", Kind.SUM, "what the funeral cost", "장례비는 {}이에요", "장례비가 {}이", cue="장례|초상"),
        Slot(
            "is_non_resident_decedent",
            Kind.FLAG,
            "the deceased lived abroad",
            "고인은 비거주자예요|고인은 거주자예요",
            "고인이 비거주자이|고인이 거주자이",
        ),
        Slot(
            "earlier_gift",
            Kind.SUM,
            "a gift that the deceased made to a child while alive",
            "자녀에게 생전에 {}을 증여했어요",
            "자녀에게 생전에 {}을 증여했",
            "prior_gifts",
            cue="생전|미리|예전",
        ),
    ),
    _ANY_TAX,
    "death_date",
    (
        *_SHARED_TABLES,
        *("funeral", "lifetime_gifts", "personal_deductions", "spouse_deduction", "financial_deduction"),
        *("shared_house", "estate_surtax", "estate_deadline", "estate_annual_instalments"),
    ),
    "상속세 계산해줘. ",
)
