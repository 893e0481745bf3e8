"""What the law says of money that may not be a gift, and the question that settles it."""

from datetime import date

from mundap.dialogue.commands import Inform
from mundap.dialogue.state import Question, ShortAnswer
from mundap.korean.writing import won, won_in_words
from mundap.tax.gift.benefits import Benefit, cheap_loan, cheap_sale, interest_free_limit
from mundap.tax.gift_chat.case import Changes, Dealing, Kind
from mundap.tax.gift_chat.general import with_sources
from mundap.tax.gift_chat.questions import choice
from mundap.tax.law import law_on

NAMES = {
    Kind.LOAN: "빌린 돈",
    Kind.RETURNED: "돌려준 돈",
    Kind.HELD: "맡았거나 전달한 돈",
    Kind.SALE: "매매 대금",
    Kind.WEDDING: "결혼 관련 비용",
    Kind.SUPPORT: "생활비·교육비·치료비",
    Kind.EARNED: "대가로 받은 돈",
    Kind.MONTHLY: "정기적으로 주는 돈",
    Kind.DEBT_PAID: "대신 갚아 준 빚",
}
_UNCHECKED = "(이 부분은 법 조문이 아니라 실무 해석이며, 원문과 대조하지 못했어요.)"
_RULES = {
    Kind.LOAN: (
        "빌린 돈은 실제로 갚는다면 증여가 아니에요. 다만 이자를 적정 이자보다 적게 내면 그 차이를 증여로 볼 수 있어요.",
        ("cheap_loan",),
    ),
    Kind.RETURNED: (
        "빌려주었거나 맡겼던 자기 돈을 돌려받는 것은 증여가 아니에요. 처음 오간 기록을 남겨 두세요. "
        "증여받은 재산을 신고 기한 안에 돌려주면 증여가 없었던 것으로 보지만, 돈은 여기서 빠져 있어요. "
        f"그래서 증여받은 돈을 돌려주면 양쪽 모두 과세될 수 있어요. {_UNCHECKED}",
        ("definition", "returned_gift"),
    ),
    Kind.HELD: (
        "내 계좌에 들어온 돈은 내가 취득한 것으로 추정해요. 맡아 두거나 전달만 한 돈은 증여가 아니지만, "
        f"이체 내역 등으로 그 사실을 입증해야 해요. {_UNCHECKED}",
        ("definition", "presumed_funds"),
    ),
    Kind.SALE: (
        "제값을 치른 매매는 증여가 아니에요. 가족에게서 시가보다 싸게 사면, 그 차액 가운데 기준금액을 넘는 부분만 증여로 봐요.",
        ("cheap_sale", "sale_to_family"),
    ),
    Kind.WEDDING: (
        "통상적인 축의금과 혼수용품은 비과세이고, 정해진 금액 한도는 없어요. 집, 전세금, 자동차는 혼수로 보지 않고, "
        f"부모님 하객이 낸 축의금을 자녀가 가지면 증여로 봐요. {_UNCHECKED}",
        ("exempt",),
    ),
    Kind.SUPPORT: (
        "부양받는 가족의 생활비와 교육비, 치료비는 사회통념상 인정되는 범위에서 그 용도로 바로 쓰면 비과세이고, "
        "정해진 금액 한도는 없어요. 모아서 저축하거나 주식·차·집을 사면, 또는 받는 분이 스스로 생활할 수 있으면 "
        f"증여로 봐요. {_UNCHECKED}",
        ("exempt",),
    ),
    Kind.EARNED: (
        "증여는 대가 없이 재산을 받는 것이에요. 일한 대가나 위자료처럼 받을 이유가 있는 돈은 증여가 아니고, "
        "소득세 같은 다른 세금이 붙을 수 있어요.",
        ("definition",),
    ),
    Kind.MONTHLY: (
        "나누어 주는 돈은 입금할 때마다 그날의 증여가 되고, 10년 동안의 원금을 합쳐 공제 한도와 비교해요. "
        "생활비나 교육비로 바로 쓴 돈은 빠져요. 앞으로 줄 돈을 약정해 한 번에 신고하는 방법(정기금 평가)은 여기서 계산하지 않아요.",
        ("gift_date", "aggregation"),
    ),
    Kind.DEBT_PAID: (
        "빚을 면제받거나 다른 사람이 대신 갚아 주면 그날 그 금액을 증여받은 것으로 봐요. 혼인·출산 공제는 적용되지 않아요.",
        ("debt_forgiven",),
    ),
}
NO_CONTRACT = "차용증이 없으면 갚은 기록으로 빌린 돈임을 입증해야 하고, 입증하지 못하면 전부 증여로 볼 수 있어요."
_GIFT_PART = "증여에 해당하는 부분만 계산해야 해서 여쭤봐요. 일부만 증여라면 그 금액을 말씀해 주세요."
_PART_EXAMPLE = "그중 5천만원은 그냥 받은 거예요"


def as_a_gift(dealing: Dealing) -> Changes:
    """The user says that it was a gift after all. A sale that was never paid for gives the whole property."""
    value = dealing.market_value if dealing.kind is Kind.SALE else dealing.amount
    return {"dealing": None, "value": value, "deemed": dealing if dealing.kind is Kind.DEBT_PAID else None}


def benefit(dealing: Dealing, on: date) -> Benefit | None:
    if dealing.amount is None:
        return None
    if dealing.kind is Kind.LOAN:
        by_rate = int(dealing.amount * (dealing.interest_percent or 0) / 100)
        return cheap_loan(dealing.amount, dealing.interest_a_year or by_rate, on)
    if dealing.kind is Kind.SALE and dealing.market_value:
        return cheap_sale(dealing.market_value, dealing.amount, on)
    return None


def explanation(dealing: Dealing, on: date) -> Inform:
    text, articles = _RULES[dealing.kind]
    if dealing.kind is Kind.LOAN:
        text += (
            f" 적정 이자율은 연 {law_on(on).loan_interest_percent}%이고, 이자 없이 빌려도 "
            f"{won(interest_free_limit(on))}까지는 증여세가 없어요."
        )
    rule = with_sources(text, articles)
    gain = benefit(dealing, on)
    if gain is None:
        return rule
    no_terms = dealing.kind is Kind.LOAN and dealing.interest_percent is None and dealing.interest_a_year is None
    lines = [
        f"- {'이자를 내지 않는다고 보면 ' if no_terms else ''}{'1년치 ' if dealing.kind is Kind.LOAN else ''}이익: {gain.working}",
        f"- 증여로 보는 금액: **{won(gain.gift_value)}**",
        "",
        "**유의할 점**",
        *(f"- {note}" for note in gain.notes),
    ]
    return Inform(f"{rule.text}\n\n" + "\n".join(lines), tuple(dict.fromkeys([*rule.citations, *gain.citations])))


def conclusion(dealing: Dealing, on: date) -> str:
    """Once the user has confirmed that it is no gift. Empty while a gain remains to be taxed or worked out."""
    gain = benefit(dealing, on)
    if dealing.kind in (Kind.LOAN, Kind.SALE) and (gain is None or gain.gift_value):
        return ""
    verdict = "말씀하신 대로라면 **증여세를 계산할 금액이 없어요.** 증여에 해당하는 금액이 따로 있으면 말씀해 주세요."
    return f"{verdict}\n\n- 이익: {gain.working}\n- {gain.notes[0]}" if gain else verdict


def question(dealing: Dealing, on: date) -> Question | None:
    if dealing.declined:
        return None
    if dealing.kind in (Kind.LOAN, Kind.SALE) and (missing := _missing_figure(dealing)):
        return missing
    gain = benefit(dealing, on)
    if gain and gain.gift_value and (dealing.not_a_gift or dealing.kind is Kind.SALE):
        deemed = {"dealing": None, "value": gain.gift_value, "deemed": dealing}
        choices = [choice(f"{won_in_words(gain.gift_value)}에 대한 증여세를 계산해 주세요", deemed, ShortAnswer.YES)]
        choices.append(
            choice("계산하지 않을게요", {"dealing": dealing.model_copy(update={"declined": True})}, ShortAnswer.NO)
        )
        if dealing.kind is Kind.SALE:
            choices.append(choice("대금을 실제로 치르지 않았어요", as_a_gift(dealing)))
        return Question(
            slot="dealing",
            text=f"증여로 보는 {won_in_words(gain.gift_value)}에 대한 증여세를 계산할까요?",
            reason="오간 돈 전체가 아니라 이 이익만 증여세 대상이에요.",
            choices=tuple(choices),
        )
    return None if dealing.not_a_gift else _is_it_a_gift(dealing)


def _missing_figure(dealing: Dealing) -> Question | None:
    if dealing.amount is None:
        text = "빌린 원금은 얼마인가요?" if dealing.kind is Kind.LOAN else "실제로 치른 매매 대금은 얼마인가요?"
        return Question(
            slot="amount",
            text=text,
            reason="증여로 보는 이익이 있는지 따져 보는 데 필요해요.",
            example="2억원",
        )
    if dealing.kind is Kind.SALE and dealing.market_value is None:
        reason = "시가와 대금의 차이로 증여 여부가 정해져요."
        return Question(slot="market_value", text="그 재산의 시가는 얼마인가요?", reason=reason, example="8억원")
    return None


def _is_it_a_gift(dealing: Dealing) -> Question:
    settled = {"dealing": dealing.model_copy(update={"not_a_gift": True})}
    amount = won_in_words(dealing.amount) if dealing.amount else ""
    if dealing.kind is Kind.DEBT_PAID:
        text, confirm = "대신 갚아 준 돈을 나중에 돌려주기로 했나요?", "나중에 돌려줄 돈이에요"
        settled = {"dealing": Dealing(kind=Kind.LOAN, amount=dealing.amount, not_a_gift=True)}
    else:
        text, confirm = {
            Kind.LOAN: ("실제로 갚는 돈이 맞나요?", "갚는 돈이에요"),
            Kind.RETURNED: ("원래 주인에게 돌아간 돈이 맞나요?", "원래 주인에게 돌아간 돈이에요"),
            Kind.HELD: ("맡거나 전달만 한 돈이 맞나요?", "맡거나 전달만 했어요"),
            Kind.SALE: ("대금을 실제로 치렀나요?", "대금을 실제로 치렀어요"),
            Kind.EARNED: ("받을 이유가 있는 정당한 대가가 맞나요?", "정당한 대가예요"),
            Kind.MONTHLY: ("그 돈을 모두 생활비나 교육비로 썼나요?", "모두 생활비나 교육비로 썼어요"),
        }.get(dealing.kind, ("그 돈을 모두 그 용도로 썼나요?", "모두 그 용도로 썼어요"))
    # Money that was not all spent on its purpose need not all be a gift, so there 아니요 asks how much.
    in_part = dealing.kind in (Kind.SUPPORT, Kind.WEDDING, Kind.MONTHLY) and dealing.amount is not None
    choices = (
        choice(confirm, settled, ShortAnswer.YES),
        choice(f"{amount} 증여로 계산해 주세요".strip(), as_a_gift(dealing), *([] if in_part else [ShortAnswer.NO])),
        *([choice("일부만 증여예요", {"dealing": None}, ShortAnswer.NO)] if in_part else []),
    )
    return Question(slot="dealing", text=text, reason=_GIFT_PART, example=_PART_EXAMPLE, choices=choices)
