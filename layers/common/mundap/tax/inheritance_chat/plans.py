# ruff: noqa: E501
"""Planning for an estate. Each figure is the calculator's, and the stored case is never changed."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import timedelta

from mundap.dialogue.commands import Inform, Set
from mundap.dialogue.skill import Claim, Reading
from mundap.dialogue.state import Choice
from mundap.dialogue.wording import join
from mundap.korean.periods import add_years
from mundap.korean.writing import attach, long_date, won, won_in_words
from mundap.tax import statement
from mundap.tax.inheritance.assessment import assess
from mundap.tax.inheritance.calculator import calculate, deadline_of
from mundap.tax.inheritance.estate import Estate
from mundap.tax.inheritance.intake import checked_estate
from mundap.tax.inheritance_chat import answer, inputs
from mundap.tax.inheritance_chat.case import Role
from mundap.tax.inheritance_chat.figures import Figures
from mundap.tax.inheritance_chat.questions import choice
from mundap.tax.inheritance_chat.refinements import house_conditions
from mundap.tax.law import checked_through, cite
from mundap.tax.what_if import OFFERS, Ask, Row, as_metadata, side_by_side
from mundap_shared import limits
from mundap_shared.frozen import Frozen
from mundap_shared.wire.gift_tax import Relationship
from mundap_shared.wire.inheritance_tax import InheritanceTaxInput

_AS_IT_STANDS = "지금 조건"
_PARTS = ("spouse_actual_inheritance", "net_financial_assets", "cohabiting_house_value", "bequests_to_non_heirs")


def compared(base: Figures, variants: Sequence[Figures]) -> Reading:
    """배우자가 10억 받으면?"""
    rows = [_row(_AS_IT_STANDS, base, base.request), *(_row(_label(base, v), base, v.request) for v in variants)]
    notes = dict.fromkeys(note for variant in variants for note in _notes(base, variant))
    kept = '원래 계산은 그대로 두었어요. 바꾸시려면 "그걸로 할게요"라고 말씀해 주세요.'
    offers = [_offer(base, variant) for variant in variants if variant.case != base.case]
    return _reading("what_if", [side_by_side(rows), statement.bullets(notes), kept], rows, ("rate_table",), offers)


def room(base: Figures) -> Reading:
    """세금 없이 얼마까지?"""
    request = base.request
    largest = _largest_untaxed(request)
    if largest is None:
        return _reading(
            Ask.ROOM.value,
            ["생전에 증여했거나 상속인이 아닌 사람에게 남긴 재산만으로도 세금이 나와서, 세금이 없는 구간이 없어요."],
            [],
            ("deduction_limit",),
        )
    gap = largest.estate_value - request.estate_value
    lines = [
        f"지금 조건에서는 상속재산 **{won(largest.estate_value)}**까지 상속세가 없어요. "
        + (f"지금보다 {won(gap)} 더 많아도 돼요." if gap >= 0 else f"지금 재산은 그보다 {won(-gap)} 많아요.")
    ]
    rows = [_row(_AS_IT_STANDS, base, request), _row("세금이 없는 최대 재산", base, largest)]
    best = _largest_untaxed(request, spouse_takes_all=True) if request.has_spouse else None
    if best and best.estate_value > largest.estate_value:
        lines.append(f"배우자가 공제 한도만큼 받으면 **{won(best.estate_value)}**까지 늘어나요.")
        rows.append(_row("배우자가 한도만큼 받을 때", base, best))
    held = f"상속인, 채무, 금융재산, 사전증여는 지금대로 두고 계산했어요. 과세표준이 {won_in_words(base.law.minimum_base)} 미만이면 과세하지 않는 것도 넣은 금액이에요."
    return _reading(
        Ask.ROOM.value,
        [" ".join(lines), side_by_side(rows), held],
        rows,
        ("lump_sum", "deduction_limit", "estate_base"),
    )


def savings(base: Figures) -> Reading:
    """더 줄일 방법은?"""
    if not base.result.final_tax:
        return _reading(Ask.SAVINGS.value, ["지금 조건에서는 낼 상속세가 없어서 더 줄일 것이 없어요."], [], ())
    priced = ((way, _row(way.label, base, way.request)) for way in _ways(base))
    ways = sorted((pair for pair in priced if pair[1].payable_tax < base.tax), key=lambda pair: pair[1].payable_tax)
    rows = [_row(_AS_IT_STANDS, base, base.request), *(row for _, row in ways)]
    conditions = [f"**{way.label}**: {won(base.tax - row.payable_tax)} 줄어요. {way.conditions}" for way, row in ways]
    opening = "하나씩 적용했을 때의 세금이에요. 함께 쓰면 줄어드는 금액은 이 합계보다 작을 수 있어요."
    table = [opening, side_by_side(rows)] if ways else ["말씀하신 내용에서는 더 받을 수 있는 공제를 찾지 못했어요."]
    articles = (*(way.article for way, _ in ways), "filing_credit")
    return _reading(
        Ask.SAVINGS.value,
        [*table, statement.bullets([*conditions, *_on_filing(base)]), f"_{statement.DISCLAIMER}_"],
        rows,
        articles,
    )


class _Way(Frozen):
    label: str
    request: InheritanceTaxInput
    conditions: str
    article: str


def _ways(base: Figures) -> Iterator[_Way]:
    case, request, law = base.case, base.request, base.law
    if request.has_spouse:
        share = min(base.result.spouse_deduction_limit, max(0, base.assessment.estate.after_debts))
        yield _Way(
            f"배우자가 {won_in_words(share)} 상속",
            request.model_copy(update={"spouse_actual_inheritance": share}),
            f"신고 기한 후 {law.spouse_deduction.division_months}개월 안에 나누고 등기까지 마쳐야 해요. 배우자가 받은 재산에는 나중에 다시 상속세가 나올 수 있어요.",
            "spouse_deduction",
        )
    may_share = case.shares_house is None and case.children_count and inputs.house_value(case)
    if may_share and (shared := base.under(shares_house=True)):
        yield _Way("동거주택 상속공제", shared.request, house_conditions(law), "shared_house")
    if not case.having(Role.FUNERAL):
        receipts = {"funeral_cost": law.funeral.cap, "enshrinement_cost": law.funeral.enshrinement_cap}
        spent = f"장례비 {won_in_words(law.funeral.cap)}, 봉안·자연장 비용 {won_in_words(law.funeral.enshrinement_cap)}까지 실제로 쓰고 증빙이 있어야 해요."
        yield _Way("장례비 증빙", request.model_copy(update=receipts), spent, "funeral")
    if not (request.filed_on_time or base.result.late_filing):
        on_time = request.model_copy(update={"filed_on_time": True})
        yield _Way(
            "기한 안에 신고", on_time, f"{long_date(base.result.filing_deadline)}까지 신고해야 해요.", "filing_credit"
        )
    if case.alive:
        yield from _ways_while_alive(base)


def _ways_while_alive(base: Figures) -> Iterator[_Way]:
    request, law = base.request, base.law
    years = law.lifetime_gifts.heir_years
    later = add_years(max(request.death_date, base.today), years) + timedelta(1)
    if base.result.added_prior_gifts:
        after = add_years(max(gift.period[1] for gift in base.case.gifts or () if gift.period), years) + timedelta(1)
        conditions = f"{long_date(after)}부터는 지금까지의 증여를 상속재산에 더하지 않아요."
        yield _Way(
            "사전증여의 합산 기간 경과", request.model_copy(update={"death_date": after}), conditions, "taxable_estate"
        )
        return
    each = law.allowance(Relationship.ASCENDANT, minor=False)
    to_spouse = law.allowance(Relationship.SPOUSE, minor=False) * request.has_spouse
    given = min(each * request.children_count + to_spouse, request.estate_value)
    takers = [f"성인 자녀에게 {won_in_words(each)}씩"] * bool(request.children_count) + [
        f"배우자에게 {won_in_words(to_spouse)}"
    ] * request.has_spouse
    yield _Way(
        f"{won_in_words(given)} 미리 증여",
        _resized(request, request.estate_value - given).model_copy(update={"death_date": later}),
        f"{', '.join(takers)}까지는 증여세가 없어요. 증여하고 {years}년이 지나야 상속재산에 더하지 않고, 부동산이면 취득세가 들어요.",
        "allowance",
    )


def _on_filing(base: Figures) -> Iterator[str]:
    """What lateness costs is a penalty, and so no row of the table."""
    deadline, late = base.result.filing_deadline, base.result.late_filing
    if late and base.case.files:
        return
    day = base.today + timedelta(30) if late else add_years(deadline, 1)
    later = calculate(base.request.model_copy(update={"as_of": day}), base.today).late_filing
    if later and late:
        yield f"**바로 기한 후 신고**: 아직 신고하지 않았다면 오늘은 {won(late.total_due)}, 30일 뒤에는 {won(later.total_due)}을 내요."
    elif later and base.request.filed_on_time:
        yield (
            f"**기한 지키기**: {long_date(deadline)}까지 신고해야 신고세액공제 {won(base.result.filing_credit)}을 받아요(위 금액에 반영). "
            f"1년 늦으면 가산세까지 {won(later.total_due - base.tax)}을 더 내요."
        )


def _largest_untaxed(request: InheritanceTaxInput, *, spouse_takes_all: bool = False) -> InheritanceTaxInput | None:
    def sized(value: int) -> InheritanceTaxInput:
        resized = _resized(request, value)
        if not spouse_takes_all:
            return resized
        share = assess(Estate(resized.model_copy(update={"spouse_actual_inheritance": value}))).deductions.spouse
        return resized.model_copy(update={"spouse_actual_inheritance": min(share, value)})

    first_taxed = bisect_left(
        range(limits.WON_CEILING), True, key=lambda value: assess(Estate(sized(value))).final_tax > 0
    )
    return sized(first_taxed - 1) if first_taxed > 1 else None


def _resized(request: InheritanceTaxInput, value: int) -> InheritanceTaxInput:
    """The same estate at another value, of which no part can be larger."""
    parts = {name: min(getattr(request, name), value) for name in _PARTS}
    shares = [share.model_copy(update={"value": min(share.value, value)}) for share in request.grandchild_shares]
    return request.model_copy(update={"estate_value": value, "grandchild_shares": shares, **parts})


def _row(label: str, base: Figures, request: InheritanceTaxInput) -> Row:
    result = assess(checked_estate(request))
    before, after = base.request.model_dump(mode="json"), request.model_dump(mode="json")
    changes = {name: value for name, value in after.items() if value != before[name]}
    cells = {
        "상속재산": won(request.estate_value),
        "공제": won(result.deductions.total),
        "과세표준": won(result.base),
    }
    return Row(label, result.payable_tax, changes, [request.model_dump(mode="json", exclude_defaults=True)], cells)


def _offer(base: Figures, variant: Figures) -> Choice:
    changes = {name: value for name, value in variant.case if value != getattr(base.case, name)}
    return choice(f"{attach(_label(base, variant), '으로/로')} 바꾸기", changes)


def _label(base: Figures, variant: Figures) -> str:
    before, after = answer.understood(base.case), answer.understood(variant.case)
    return ", ".join(f"{name} {value}" for name, value in after.items() if before.get(name) != value) or "말씀하신 조건"


def _notes(base: Figures, variant: Figures) -> Iterator[str]:
    request, estate, before = variant.request, variant.assessment.estate, base.assessment.estate
    if request.spouse_actual_inheritance > (limit := variant.assessment.deductions.spouse_limit) > 0:
        yield f"배우자가 더 받아도 배우자 상속공제는 {won(limit)}까지예요."
    if (deadline := deadline_of(estate)) != deadline_of(before):
        yield f"신고 기한은 {long_date(deadline)}이 돼요."
    if request.death_date > max(checked_through(), base.request.death_date):
        yield f"재산 가액은 그대로 두고, {long_date(checked_through())}까지 확인한 세법으로 계산했어요."
    if estate.added_value < before.added_value:
        yield f"사전증여 {won(before.added_value - estate.added_value)}이 합산에서 빠져요."
    if any(inputs.straddles_the_window(gift, request.death_date) for gift in variant.case.gifts or ()):
        yield "날짜를 정확히 모르는 사전증여는 그 기간의 가운데에 한 것으로 보았어요. 실제 날짜에 따라 합산 여부가 달라져요."
    if request.cohabiting_house_value > base.request.cohabiting_house_value:
        yield house_conditions(variant.law)
    if not request.filed_on_time:
        yield f"신고하지 않으면 여기에 무신고가산세 {variant.law.no_return_percent}%와 납부지연가산세가 더 붙어요."


def _reading(
    kind: str, paragraphs: list[str], rows: Sequence[Row], articles: Sequence[str], offers: Sequence[Choice] = ()
) -> Reading:
    """Whatever was compared before can no longer be meant by 그걸로."""
    said = Inform(join(paragraphs), tuple(map(cite, articles)))
    return Reading(
        Claim.OPENS,
        [said, Set(OFFERS, [offer.model_dump(mode="json") for offer in offers])],
        metadata={"planning": kind, **as_metadata(rows)},
    )
