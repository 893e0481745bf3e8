# ruff: noqa: E501
"""The lawful ways to lower the tax on one gift. An option is listed only if it fits the case and saves something."""

from collections.abc import Iterator

from mundap.dialogue.wording import join
from mundap.korean import kinship
from mundap.korean.writing import long_date, won, won_in_words
from mundap.tax.gift_chat import inputs
from mundap.tax.gift_chat.case import LifeEvent
from mundap.tax.gift_chat.relation import Link
from mundap.tax.gift_plans.advice import AS_IT_STANDS, Advice, Variant, about_future_law, bullets, cited, supposed
from mundap.tax.gift_plans.drafts import Draft, first_day_without
from mundap.tax.gift_plans.room import Room, may_claim_life_event
from mundap.tax.law import cite, law_on
from mundap.tax.what_if import side_by_side
from mundap_shared.frozen import Frozen


class Option(Frozen):
    variant: Variant
    conditions: str
    article: str
    is_a_choice: bool = True
    """False when it rests on a fact that the user has yet to confirm, so that no quick reply may adopt it."""


def ways_to_save(base: Draft) -> Advice:
    stands = Variant(AS_IT_STANDS, (base,))
    if not base.tax:
        text = "낼 증여세가 이미 **0원**이라 더 줄일 세금이 없어요. 신고해 두면 나중에 자금 출처를 밝히기 쉬워요."
        return Advice(join([text, supposed(base)]), cited("allowance"), [stands.row(base)])

    options = sorted((o for o in _options(base) if o.variant.tax < base.tax), key=lambda option: option.variant.tax)
    rows = [variant.row(base) for variant in (stands, *(option.variant for option in options))]
    lines = [
        f"**{o.variant.label}** ({won(base.tax - o.variant.tax)} 절감): {o.conditions} ({cite(o.article).article})"
        for o in options
    ]
    remarks = list(_remarks(base))
    law = about_future_law(gift for option in options for gift in option.variant.gifts)
    body = [
        f"이 증여에 쓸 수 있는 방법은 {len(options)}가지예요. 절감액은 하나씩만 썼을 때의 금액이에요."
        if options
        else f"말씀하신 조건에서는 낼 세금 {won(base.tax)}을 더 줄일 방법을 찾지 못했어요.",
        side_by_side(rows) if options else "",
        bullets(lines),
        bullets([*(text for text, _ in remarks), law, supposed(base)]),
    ]
    offers = [choice for option in options if option.is_a_choice for choice in option.variant.offer(base)]
    return Advice(join(body), cited(*(o.article for o in options), *(article for _, article in remarks)), rows, offers)


def _options(base: Draft) -> Iterator[Option]:
    if may_claim_life_event(base):
        yield _life_event(base)
    if base.is_made or base.facts.deemed:
        return
    yield from _waiting(base)
    if not base.facts.debt and base.facts.asset != "goods":
        yield from _in_two_parts(base)


def _life_event(base: Draft) -> Option:
    first, last = map(long_date, inputs.marriage_window(base.day))
    conditions = (
        f"받는 분의 혼인신고일이 {first}~{last} 사이이거나, {first}부터 증여일까지 자녀를 낳거나 입양했어야 해요. "
        f"둘을 합쳐 평생 {won_in_words(inputs.life_events_cap())}까지이고, 미리 공제받고 혼인하지 않으면 이자와 함께 내야 해요."
    )
    claimed = base.given(marriage=LifeEvent(claimed=True))
    return Option(Variant("혼인·출산 공제", (claimed,)), conditions, "marriage_childbirth", is_a_choice=False)


def _waiting(base: Draft) -> Iterator[Option]:
    """Each later day on which the tax is lower than on any before it."""
    lowest = base.tax
    for day in base.turning_days():
        if day <= base.day or (later := base.on(day)).tax >= lowest:
            continue
        lowest = later.tax
        if day == base.adult_from:
            why, article = "받는 분이 성인이 되어 공제 한도가 늘어요.", "allowance"
        elif day in base.days_gifts_lapse():
            why, article = "이전 증여가 10년을 지나 합산에서 빠지고 그때 쓴 공제가 돌아와요.", "aggregation"
        else:
            why, article = "혼인·출산 공제를 받을 수 있는 기간에 들어가요.", "marriage_childbirth"
        yield Option(
            Variant(f"증여일 {long_date(day)}", (later,)),
            f"그날까지 기다리면 {why} 그사이에 다른 증여가 없어야 해요.",
            article,
        )
    if base.request.is_minor_recipient and base.adult_from is None:
        conditions = f"받는 분이 만 {law_on(base.day).adult_age}세가 된 뒤에 주면 공제 한도가 늘어요."
        yield Option(
            Variant("성인이 된 뒤 증여", (base.aged(minor=False),)), conditions, "allowance", is_a_choice=False
        )


def _in_two_parts(base: Draft) -> Iterator[Option]:
    rest = base.in_cash().on(first_day_without(base.day))
    now, then = _best_split(base, rest)
    conditions = f"{won_in_words(now.value)}을 먼저 주고 {won_in_words(then.value)}은 {long_date(then.day)} 이후에 주면 공제와 낮은 세율을 두 번 써요. 그때도 값이 같다고 보았어요."
    yield Option(Variant("10년 간격으로 나눠 증여", (now, then)), conditions, "aggregation")

    is_married = base.facts.marriage and base.facts.marriage.period and base.facts.marriage.period[1] <= base.day
    if is_married and base.link.is_ascendant:
        spouse = Link(
            path=f"S{base.link.path}",
            giver=base.link.giver,
            taker="받는 분의 배우자",
            taker_path=kinship.join(base.link.taker_path, "S"),
        )
        own, theirs = _best_split(base, base.in_cash().between(spouse))
        conditions = f"{won_in_words(theirs.value)}을 받는 분의 배우자에게 주면 공제와 세율을 따로 적용해요. 그 돈은 실제로 배우자의 몫이어야 하고, 배우자에게 이전 증여가 없다고 보았어요."
        yield Option(Variant("배우자와 나눠 받기", (own, theirs)), conditions, "allowance")


def _best_split(first: Draft, second: Draft) -> tuple[Draft, Draft]:
    """The tax is linear between the ends of brackets, so the best split is at one of them. Ties keep more in the first."""
    total = first.value

    def ends(draft: Draft) -> list[int]:
        free = Room.of(draft).deductions
        used = draft.worth(free + 1).result.taxable_base - 1
        return [free, *(free + bracket.up_to - used for bracket in law_on(draft.day).brackets if bracket.up_to)]

    shares = {total // 2, *ends(first), *(total - end for end in ends(second))}
    splits = [
        (first.worth(share), second.worth(total - share)) for share in sorted(shares, reverse=True) if 0 < share < total
    ]
    return min(splits, key=lambda split: Variant("", split).tax, default=(first, second.worth(0)))


def _remarks(base: Draft) -> Iterator[tuple[str, str]]:
    result = base.result
    if base.is_made:
        yield "이미 이루어진 증여라서 날짜를 미루거나 나눠 받는 방법은 쓸 수 없어요.", "gift_date"
    elif base.facts.asset == "property" and base.facts.debt is None:
        yield (
            '담보대출이나 전세보증금을 함께 넘겨받으면 그만큼 빠지지만, 주는 분에게 양도소득세가 나올 수 있어요. "보증금 1억을 넘겨받으면?"처럼 물어보세요.',
            "debt",
        )
    if late := result.late_filing:
        yield (
            f"신고 기한이 지났어요. 아직 신고하지 않았다면 오늘 낼 금액은 {won(late.total_due)}이고 날마다 늘어나니, 빨리 신고할수록 적게 내요.",
            "late_payment",
        )
        return
    yield (
        f"{long_date(result.filing_deadline)}까지 신고해야 이미 반영한 신고세액공제 {won(result.filing_credit)}을 받아요.",
        "filing_credit",
    )
    if parts := result.instalments:
        yield (
            f"세금이 줄지는 않지만 {won(parts.second_payment)}은 {long_date(parts.second_deadline)}까지 이자 없이 나눠 낼 수 있어요.",
            "instalments",
        )
