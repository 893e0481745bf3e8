# ruff: noqa: E501
"""The gift that leaves a wanted sum after tax, which is also what a donor who pays the tax gives in all."""

from collections.abc import Iterator

from mundap.dialogue.wording import join
from mundap.korean.writing import attach, won, won_in_words
from mundap.tax.gift_chat.relation import Link
from mundap.tax.gift_plans.advice import AS_IT_STANDS, Advice, Variant, about_future_law, bullets, cited, supposed
from mundap.tax.gift_plans.drafts import A_DAY, Draft
from mundap.tax.gift_plans.solving import smallest_gift
from mundap.tax.law import law_on
from mundap.tax.what_if import Row, side_by_side

_ARTICLES = ("allowance", "rates", "filing_credit")


def grossed_up(draft: Draft, net: int) -> Draft:
    return draft.worth(smallest_gift(draft.tax_by_value, net))


def leaving(base: Draft, asked: Draft, net: int) -> Advice:
    gift = grossed_up(asked.in_cash(), net)
    found = Variant(f"금액 {won(gift.value)}", (gift,))
    tax = f"기한 안에 신고하면 세금은 {won(gift.tax)}이에요." if gift.tax else "세금이 없어서 더 얹을 필요가 없어요."
    verdict = f"세후 {attach(won_in_words(net), '이/가')} 남으려면 {gift.link} **{won(gift.value)}**을 주면 돼요. {tax}"
    rows = _rows(base, found)
    in_cash = "채무 없이 현금으로 받는 것으로 계산했어요." if asked.facts.asset or asked.facts.debt else ""
    body = [verdict, side_by_side(rows) if base.value else "", bullets([*_notes(gift, net), in_cash])]
    return Advice(join(body), cited(*_ARTICLES, *_surtax(gift)), rows, found.offer(base))


def donor_pays(base: Draft, asked: Draft) -> Advice:
    if not asked.tax:
        return Advice("낼 증여세가 0원이라 대신 내 줄 세금도 없어요.", cited("allowance"), _rows(base))
    if asked.request.is_non_resident:
        text = (
            f"받는 분이 비거주자이면 주는 분도 함께 낼 의무가 있어서, 대신 내도 다시 증여로 보지 않는 것이 실무예요. 세금은 **{won(asked.tax)}** 그대로예요. "
            "법 조문이 아닌 해석에 따른 것이니 신고 전에 확인해 보세요."
        )
        return Advice(text, cited("taxpayer"), _rows(base))
    gift = grossed_up(asked, asked.value)
    found = Variant(f"세금 포함 {won(gift.value)}", (gift,))
    verdict = (
        f"대신 내 준 세금도 증여라서 거기에 다시 세금이 붙어요. {won_in_words(asked.value)}을 그대로 남기려면 모두 **{won(gift.value)}**을 주는 셈이고, "
        f"세금은 **{won(gift.tax)}**으로 받는 분이 낼 때보다 {won(gift.tax - asked.tax)} 늘어요."
    )
    rows = _rows(base, found)
    notes = ["세금 낼 돈을 같은 날 현금으로 함께 주고 한 번에 신고하는 것으로 계산했어요.", *_notes(gift, asked.value)]
    articles = ("taxpayer", "debt_forgiven", *_ARTICLES, *_surtax(gift))
    return Advice(join([verdict, side_by_side(rows), bullets(notes)]), cited(*articles), rows, found.offer(base))


def another_pays(base: Draft, payer: Link) -> Advice:
    """The tax that a third person pays is their own gift, with its own return."""
    if not base.tax:
        return donor_pays(base, base)
    later = base.in_cash().between(payer).on(max(base.today, base.day + A_DAY))
    payment = grossed_up(later.after(base), base.tax)
    found = Variant(f"{attach(payer.giver, '이/가')} 대신 납부", (base, later.worth(payment.value)))
    verdict = (
        f"{attach(payer.giver, '이/가')} 내 주는 세금은 그분의 증여로 따로 신고해요. 세금 {won(base.tax)}을 대려면 **{won(payment.value)}**을 주셔야 하고, "
        f"여기에 붙는 {won(payment.tax)}까지 세금은 모두 **{won(found.tax)}**이에요."
    )
    rows = _rows(base, found)
    notes = ["원래 증여보다 나중에 현금으로 받는 것으로 계산했어요.", about_future_law([payment])]
    return Advice(
        join([verdict, side_by_side(rows), bullets(notes)]), cited("debt_forgiven", *_ARTICLES, *_surtax(payment)), rows
    )


def _rows(base: Draft, *found: Variant) -> list[Row]:
    def row(variant: Variant) -> Row:
        value = sum(gift.value for gift in variant.gifts)
        debt = sum(gift.request.secured_debt for gift in variant.gifts)
        return variant.row(base, {"증여 금액": won(value), "세후 금액": won(value - debt - variant.tax)})

    return [row(variant) for variant in ([Variant(AS_IT_STANDS, (base,)), *found] if base.value else found)]


def _surtax(gift: Draft) -> list[str]:
    return ["surtax"] if gift.result.surtax else []


def _notes(gift: Draft, net: int) -> Iterator[str]:
    surtax = law_on(gift.day).surtax
    if gift.result.surtax:
        yield f"세대생략 할증 {won(gift.result.surtax)}이 들어 있어요."
        edge = surtax.minor_threshold - gift.result.added_prior_gifts
        if gift.request.is_minor_recipient and net <= edge < gift.value:
            yield (
                f"미성년자가 받는 금액이 {won_in_words(surtax.minor_threshold)}을 넘어 할증률이 {surtax.percent}%에서 {surtax.minor_percent}%로 올라요. "
                f"{won_in_words(edge)}에서 멈추면 세후 {won(edge - gift.worth(edge).tax)}이에요."
            )
    yield about_future_law([gift])
    yield supposed(gift)
