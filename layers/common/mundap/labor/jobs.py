"""An item of a request, checked against the book and ready to price."""

from decimal import Decimal
from typing import NamedTuple

from mundap.korean.writing import long_date
from mundap.labor.book import Book
from mundap.labor.norms import DIVISIONS, Norm, plain
from mundap.labor.refusal import ItemError
from mundap.labor.surcharges import Adjustments, adjust
from mundap.labor.units import convert
from mundap.labor.wages import Wage, WagesInForce
from mundap_shared.errors import Code
from mundap_shared.wire.labor import Basis, LaborItem

_OUTPUT_CHANGE_PERCENT = (-90, 300)
_HIGHEST_PREMIUM_PERCENT = 200


class Job(NamedTuple):
    asked: LaborItem
    norm: Norm
    quantity: Decimal
    conversion: str | None
    daily_output: Decimal | None
    days: dict[str, Decimal]
    """Per unit, for the trades that are priced, before any surcharge."""
    wages: dict[str, Wage]
    excluded: list[str]
    adjustments: Adjustments


def prepare(item: LaborItem, book: Book, wages: WagesInForce, year: int) -> Job:
    norm = _norm(item, book, year)
    converted = convert(item.quantity, item.unit, norm.unit, thickness_mm=item.thickness_mm, height_m=item.height_m)
    if (item.wage_premium_percent or 0) > _HIGHEST_PREMIUM_PERCENT:
        raise ItemError("wage_premium_percent", f"{_HIGHEST_PREMIUM_PERCENT} 이하여야 합니다.")
    adjustments = adjust(norm, item.surcharges)
    output = _daily_output(norm, item.output_change_percent)
    crew = {adjustments.swapped_trades.get(t, t): days for t, days in norm.days_per_unit(output).items()}
    unwanted = set(map(plain, item.excluded_trades))
    days = {trade: days for trade, days in crew.items() if plain(trade) not in unwanted}
    if not days:
        raise ItemError("excluded_trades", "모든 직종을 빼면 계산할 노무비가 없습니다.")
    return Job(
        asked=item,
        norm=norm,
        quantity=converted.quantity,
        conversion=converted.working,
        daily_output=output,
        days=days,
        wages={trade: _wage(item, norm, trade, wages) for trade in days},
        excluded=[trade for trade in crew if trade not in days],
        adjustments=adjustments,
    )


def _norm(item: LaborItem, book: Book, year: int) -> Norm:
    if item.entity_id:
        if norm := book.get(item.entity_id):
            return norm
        raise ItemError("entity_id", Code.NORM_NOT_FOUND.message, Code.NORM_NOT_FOUND)
    section_id, method = plain(item.section_id or ""), plain(item.method or "")
    divisions = [plain(item.division).removesuffix("부문")] if item.division else DIVISIONS
    places = ((division, section_id, method, plain(item.spec or "")) for division in divisions)
    found = [norm for place in places if (norm := book.at(place, year))]
    if len(found) == 1:
        return found[0]
    section = book.section(section_id)
    own = [norm for norm in section if norm.division in divisions]
    if not section:
        field, message = "section_id", "수록된 품셈에 없는 절입니다."
    elif len({norm.division for norm in own}) != 1:
        works = dict.fromkeys(f"{norm.division}({norm.work_name})" for norm in section)
        field, message = "division", f"{section_id} 절이 있는 부문 중에서 골라 주세요: {', '.join(works)}"
    elif method not in {plain(norm.method) for norm in own}:
        methods = ", ".join(dict.fromkeys(norm.method or "(없음)" for norm in own))
        field, message = "method", f"{own[0].work_name}의 공법 중에서 골라 주세요: {methods}"
    else:
        field, message = (
            "spec",
            f"{own[0].work_name} 표에 없는 규격입니다. 비슷한 규격으로 대신 계산하지 않습니다.",
        )
    raise ItemError(field, message, Code.NORM_NOT_FOUND)


def _daily_output(norm: Norm, change: Decimal | None) -> Decimal | None:
    if norm.basis is not Basis.CREW_DAY:
        if change:
            raise ItemError("output_change_percent", "일당 시공량으로 정한 품에만 쓸 수 있습니다.")
        return None
    low, high = _OUTPUT_CHANGE_PERCENT
    if change and not low <= change <= high:
        raise ItemError("output_change_percent", f"{low} 이상 {high} 이하여야 합니다.")
    return norm.per * (1 + change / 100) if change else norm.per


def _wage(item: LaborItem, norm: Norm, trade: str, wages: WagesInForce) -> Wage:
    if wage := wages.of(trade):
        return wage
    raise ItemError(
        "entity_id" if item.entity_id else "section_id",
        f"{trade} 노임이 {long_date(wages.current.effective_from)} 적용분과 그 이전 노임표에 없어 "
        f"{norm.label} 노무비를 계산할 수 없습니다.",
        Code.WAGE_MISSING,
    )
