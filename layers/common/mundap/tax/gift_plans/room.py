# ruff: noqa: E501
"""How much can be given free of tax, or within a budget for it, and when the allowance comes back."""

from collections.abc import Iterator
from datetime import date

from mundap.dialogue.wording import join
from mundap.korean.writing import attach, long_date, won, won_in_words
from mundap.tax.gift_chat import inputs
from mundap.tax.gift_plans.advice import AS_IT_STANDS, Advice, Variant, about_future_law, bullets, cited, supposed
from mundap.tax.gift_plans.drafts import A_DAY, Draft, first_day_without
from mundap.tax.gift_plans.solving import largest_gift
from mundap.tax.law import law_on
from mundap.tax.what_if import side_by_side
from mundap_shared import limits
from mundap_shared.frozen import Frozen
from mundap_shared.wire.gift_tax import Relationship

_DUST = 100
"""A gift of a few won on top of a taxed one bears no tax only because fractions are dropped."""
_MOST_RENEWALS = 3


class Room(Frozen):
    gift: Draft
    """The largest that bears no tax."""
    deductions: int
    """What the deductions and any debt cover. The rest is the floor of §55②."""

    @classmethod
    def of(cls, draft: Draft) -> "Room":
        most = largest_gift(draft.tax_by_value, 0)
        ample = draft.worth(limits.WON_CEILING - 1).settled
        return cls(draft.worth(most if most >= _DUST else 0), min(most, ample.value - ample.base + ample.appraisal_fee))

    def __str__(self) -> str:
        means = "공제와 채무" if self.gift.facts.debt else "공제"
        if not self.gift.value:
            return "공제 한도를 다 써서 세금 없이 받을 수 있는 금액이 **없어요**."
        if not self.deductions:
            return f"남은 공제는 없고, 과세최저한에 못 미치는 **{won(self.gift.value)}**까지만 세금이 없어요."
        return f"{means}로 **{won_in_words(self.deductions)}**까지 세금이 없어요(과세최저한까지 치면 {won(self.gift.value)})."


def renewals(draft: Draft) -> Iterator[Room]:
    """The room on each later day on which more of the allowance is free than on the day before."""
    days = {*draft.days_gifts_lapse(), *filter(None, [draft.adult_from])}
    for day in sorted(day for day in days if day > draft.day):
        if _allowance_left(draft.on(day)) > _allowance_left(draft.on(day - A_DAY)):
            yield Room.of(draft.on(day))


def _allowance_left(draft: Draft) -> int:
    return draft.worth(limits.WON_CEILING - 1).settled.deduction


def tax_free_room(base: Draft, asked: Draft) -> Advice:
    """`asked` is the base with the donor or the day that the question named. A base worth nothing is no gift yet."""
    sentences, variants = [], []
    coming = asked.in_cash()
    if base.value and asked.day == base.day:
        alone = Room.of(asked)
        sentences.append(
            f"이번 증여 대신 {asked.link} 준다면, {alone}"
            if asked.link != base.link
            else f"이번 증여({long_date(base.day)})만 놓고 보면, {alone}"
        )
        variants.append(Variant("이번 증여의 면세 한도", (alone.gift,)))
        coming = coming.on(max(base.today, base.day + A_DAY))
    if base.value and base.day < coming.day and base.link.taker_path == coming.link.taker_path:
        coming = coming.after(base)
        lead = f"이번 {won_in_words(base.value)}에 더해 {long_date(coming.day)}에 {coming.link} 또 준다면,"
    else:
        lead = f"{long_date(coming.day)}에 {coming.link} 준다면,"
    now, later = Room.of(coming), list(renewals(coming))[:_MOST_RENEWALS]
    sentences.append(f"{lead} {now}")
    variants += [Variant(f"{long_date(room.gift.day)}부터", (room.gift,)) for room in (now, *later)]

    shown = [Variant(AS_IT_STANDS, (base,))] if base.value else []
    rows = [v.row(base, {"증여 금액": won(v.gifts[0].value)}) for v in (*shown, *variants) if v.gifts[0].value]
    notes = [*_notes(coming, now, later), about_future_law(room.gift for room in later), supposed(asked)]
    body = [
        "\n".join(sentences),
        _when_it_returns(coming, now, later),
        bullets(notes),
    ]
    articles = ["marriage_childbirth"] if inputs.may_deduct_life_events(coming.case) else []
    return Advice(join(body), cited("allowance", "base", "aggregation", *articles), rows)


def _when_it_returns(coming: Draft, now: Room, later: list[Room]) -> str:
    if later:
        lines = (f"**{long_date(room.gift.day)}**부터{_occasion(coming, room.gift.day)}: {room}" for room in later)
        return f"그사이에 더 받지 않으면 한도가 이렇게 돌아와요.\n{bullets(lines)}"
    if not now.gift.settled.deduction:
        return ""
    return f"그날 한도를 다 쓰면 {long_date(first_day_without(coming.day))}에 다시 생겨요."


def _occasion(coming: Draft, day: date) -> str:
    return "(성인이 된 뒤)" if day == coming.adult_from else ""


def _notes(coming: Draft, now: Room, later: list[Room]) -> Iterator[str]:
    law, request = law_on(coming.day), coming.request
    if request.is_non_resident:
        yield "비거주자는 공제를 받지 못해요."
    elif request.donor_relationship is Relationship.OTHER:
        yield "공제 대상 친족이 아니어서 공제가 없어요."
    else:
        limit = won_in_words(law.allowance(request.donor_relationship, request.is_minor_recipient))
        shared = "" if request.donor_relationship is Relationship.SPOUSE else " 모두를 합쳐"
        yield f"한도는 받는 사람 기준으로 {request.donor_relationship}{shared} {law.aggregation_years}년간 {limit}이에요."
    yield f"과세표준이 {won_in_words(law.minimum_base)} 미만이면 과세하지 않지만(과세최저한), {won_in_words(law.minimum_base)}부터는 그 전부에 세금이 붙어요."
    if coming.link.is_ascendant and not request.is_non_resident and inputs.is_minor_on(coming.case, coming.day) is None:
        yield f"받는 분이 미성년자라면 한도는 {won_in_words(law.allowance(Relationship.ASCENDANT, minor=True))}이에요."
    if used := now.gift.settled.marriage_deduction:
        yield f"혼인·출산 공제 {won_in_words(used)}이 들어 있어요. 평생 한도라 다시 생기지 않아요."
    elif may_claim_life_event(coming):
        cap = won_in_words(law.marriage_childbirth_cap - (coming.facts.life_events_used or 0))
        yield f"혼인신고 전후나 출산 후 {law.marriage_childbirth_years}년 안이면 {attach(cap, '을/를')} 더 공제받아요."
    if later and any(gift.period and not gift.day for gift in coming.others):
        yield "날짜를 정확히 모르는 이전 증여는 가장 늦은 날에 받은 것으로 보았어요. 실제로는 더 일찍 돌아올 수 있어요."
    if later:
        yield f"꼭 {law.aggregation_years}년째 되는 날까지는 합산 기간으로 보았어요."
    if any(not inputs.is_settled(gift, coming.day) for gift in coming.others):
        yield "날짜나 금액을 모르는 이전 증여는 빼고 계산했어요. 반영하면 한도가 줄 수 있어요."


def may_claim_life_event(draft: Draft) -> bool:
    """Nothing that was told rules the marriage and childbirth deduction out."""
    case = draft.case
    told = [
        inputs.life_event_deduction(case, case.marriage, marriage=True),
        inputs.life_event_deduction(case, case.childbirth, marriage=False),
    ]
    ruled_out = case.no_life_event or draft.request.is_minor_recipient or told != [None, None]
    return (
        inputs.may_deduct_life_events(case)
        and not ruled_out
        and (case.life_events_used or 0) < inputs.life_events_cap()
    )


def within_budget(base: Draft, asked: Draft, budget: int) -> Advice:
    most = asked.worth(largest_gift(asked.tax_by_value, budget))
    found = Variant(f"금액 {won(most.value)}", (most,))
    shown = [Variant(AS_IT_STANDS, (base,)), found] if base.value else [found]
    rows = [variant.row(base, {"증여 금액": won(variant.gifts[0].value)}) for variant in shown]
    verdict = f"세금이 {won_in_words(budget)}을 넘지 않으려면 {most.link} **{won(most.value)}**까지 줄 수 있어요. 기한 안에 신고할 때 낼 세금은 {won(most.tax)}이에요."
    body = [verdict, side_by_side(rows) if base.value else "", bullets([about_future_law([most]), supposed(most)])]
    return Advice(join(body), cited("allowance", "rates", "filing_credit"), rows, found.offer(base))
