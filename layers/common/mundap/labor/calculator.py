"""Pricing an estimate, with the roundings of 공통 1-2-2."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal, localcontext

from mundap.korean.writing import long_date
from mundap.labor import cautions
from mundap.labor.book import Book
from mundap.labor.figures import cut
from mundap.labor.jobs import Job, prepare
from mundap.labor.refusal import ItemError
from mundap.labor.small_jobs import minimum_quantities
from mundap.labor.surcharges import RULES_EDITION
from mundap.labor.wages import WagesInForce
from mundap_shared import limits
from mundap_shared.errors import Code, invalid
from mundap_shared.wire.citation import Citation
from mundap_shared.wire.labor import LaborCostInput, LaborCostResult, PricedItem, TradeLine

_ITEMS_NAMED = 10
# Enough digits for every product to be exact, so that only the book's own roundings take place.
_DIGITS = 80
_GENERAL_RULES = {
    "1-2-2": "금액의 단위표준",
    "1-2-6": "공구 및 경장비",
    "1-2-8": "작업조 구성 및 적용",
    "1-2-9": "소규모(작업물량 제한)",
    "1-4-2": "할증의 중복가산요령",
    "1-4-3": "작업지연",
    "1-4-4": "지세/지형",
    "1-4-5": "위험",
    "1-4-6": "작업제한",
    "1-4-7": "작업환경",
}


def calculate(request: LaborCostInput, book: Book, today: date) -> LaborCostResult:
    day = request.as_of or today
    wages = book.wages_on(day)
    if wages is None:
        first = long_date(min(table.effective_from for table in book.wage_tables))
        raise invalid({"as_of": f"노임표는 {first} 적용분부터 있습니다."}, Code.WAGE_MISSING)
    with localcontext(prec=_DIGITS):
        jobs = _prepared(request, book, wages, day)
        items = [
            _priced(job, minimum, request.small_job_minimum, wages)
            for job, minimum in zip(jobs, minimum_quantities(jobs), strict=True)
        ]
    labor = sum(item.labor_cost for item in items)
    tools = sum(item.tool_cost or 0 for item in items)
    if labor + tools >= limits.WON_CEILING:
        raise invalid({"items": "합계가 계산 한도인 1,000조원 이상입니다."})
    raised = any(item.charged_quantity > item.quantity for item in items)
    warnings = [*cautions.about_estimate(jobs, wages.current, day, raised)]
    warnings += (warning for item in items for warning in item.warnings)
    return LaborCostResult(
        as_of=day,
        wages_effective_from=wages.current.effective_from,
        items=items,
        total_labor_cost=labor,
        total_tool_cost=tools,
        rounded_total=(labor + tools) // 1000 * 1000,
        warnings=list(dict.fromkeys(warnings)),
        citations=list(dict.fromkeys(_citations(jobs, raised))),
    )


def _prepared(request: LaborCostInput, book: Book, wages: WagesInForce, day: date) -> list[Job]:
    """All or nothing: a total that silently lacks an item would be bid on."""
    jobs = []
    refusals: dict[str, ItemError] = {}
    for index, item in enumerate(request.items):
        try:
            jobs.append(prepare(item, book, wages, day.year))
        except ItemError as error:
            refusals[f"items[{index}].{error.field}"] = error
            if len(refusals) == _ITEMS_NAMED:
                break
    if refusals:
        first = next(iter(refusals.values()))
        raise invalid({field: error.message for field, error in refusals.items()}, first.code)
    return jobs


def _priced(job: Job, minimum: Decimal, charge_minimum: bool, wages: WagesInForce) -> PricedItem:
    footnotes = job.adjustments.factor(footnotes=True)
    premium = 1 + Decimal(job.asked.wage_premium_percent or 0) / 100
    lines = _lines(job, footnotes * job.adjustments.factor(footnotes=False), premium)
    unit_cost = int(sum(line.amount for line in lines))
    quantity = minimum if charge_minimum else job.quantity
    tool_unit_cost = None
    if job.norm.tool_percent is not None:
        # Tools wear with the work done, not with premiums or the site's conditions (공통 1-2-6).
        base = sum(line.amount for line in _lines(job, footnotes, Decimal(1)))
        tool_unit_cost = int(int(base) * job.norm.tool_percent / 100)
    return PricedItem(
        **job.norm.named(),
        quantity=job.quantity,
        conversion=job.conversion,
        charged_quantity=quantity,
        daily_output=job.daily_output,
        lines=lines,
        excluded_trades=job.excluded,
        surcharges=job.adjustments.applied,
        wage_premium_percent=job.asked.wage_premium_percent,
        unit_cost=unit_cost,
        labor_cost=int(unit_cost * quantity),
        tool_unit_cost=tool_unit_cost,
        tool_cost=None if tool_unit_cost is None else int(tool_unit_cost * quantity),
        warnings=[
            *cautions.about_job(job, wages.current),
            *cautions.about_small_job(job, minimum, charge_minimum),
        ],
    )


def _lines(job: Job, factor: Decimal, premium: Decimal) -> list[TradeLine]:
    return [
        TradeLine(
            trade=trade,
            base_days=job.days[trade],
            days=(job.days[trade] * factor).normalize(),
            daily_wage=wage.daily,
            wage_effective_from=wage.table.effective_from,
            amount=cut(job.days[trade] * factor * wage.daily * premium, 1),
        )
        for trade, wage in job.wages.items()
    ]


def _citations(jobs: Sequence[Job], raised: bool) -> Iterator[Citation]:
    yield from (job.norm.citation() for job in jobs)
    used = {"1-2-2", *(section for job in jobs for section in job.adjustments.sections)}
    conditional = {
        "1-2-6": any(job.norm.tool_percent for job in jobs),
        "1-2-8": any(job.daily_output for job in jobs),
        "1-2-9": raised,
    }
    for section, title in _GENERAL_RULES.items():
        if section in used or conditional.get(section):
            yield Citation(source=f"{RULES_EDITION} 건설공사 표준품셈", article=f"공통 {section}", title=title)
    yield from (wage.table.citation() for job in jobs for wage in job.wages.values())
