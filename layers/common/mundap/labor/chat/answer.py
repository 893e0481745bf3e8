"""An estimate as chat shows it."""

from mundap.dialogue.wording import as_text, join
from mundap.korean.writing import long_date, won
from mundap.labor.chat import notices, tabular
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.figures import written
from mundap.labor.surcharges import rule_named
from mundap_shared.wire.labor import LaborCostResult, PricedItem

NOTHING = "없음"
_WARNINGS_SHOWN = 8


def facts(line: Line, desk: Desk) -> dict[str, str]:
    """What was understood of a line."""
    norm = desk.norm(line)
    surcharges = [
        " ".join(
            [
                rule_named(s.kind)["label"],
                *([written(s.value)] if s.value else []),
                *([f"{written(s.percent)}%"] if s.percent else []),
            ]
        )
        for s in line.surcharges
    ]
    surcharges += [f"가산 임금 {written(line.wage_premium_percent)}%"] if line.wage_premium_percent else []
    told = {
        "수량": line.amount.written(norm.unit if norm else "") if line.amount else "",
        "높이(폭)": f"{written(line.height_m)}m" if line.height_m else "",
        "두께": f"{written(line.thickness_mm)}mm" if line.thickness_mm else "",
        "제외 직종": ", ".join(line.excluded_trades) or NOTHING,
        "할증": ", ".join(surcharges) or NOTHING,
    }
    name = {"항목" if norm else "공종": notices.name_of(line, desk)} if line.section else {}
    return name | {label: as_text(value) for label, value in told.items() if value}


def priced(estimate: Estimate, result: LaborCostResult, assumptions: list[str]) -> str:
    numbered = zip((line.number for line in estimate.lines), result.items, strict=True)
    body = _one_item(result.items[0]) if len(result.items) == 1 else tabular.summary(numbered)
    conversions = [f"수량 환산: {as_text(item.conversion)}" for item in result.items if item.conversion]
    tools = [f"공구손료 {won(result.total_tool_cost)}은 노무비와 별도예요."] if result.total_tool_cost else []
    warnings = [*map(notices.spoken, result.warnings[:_WARNINGS_SHOWN])]
    if len(result.warnings) > _WARNINGS_SHOWN:
        warnings.append(f"그 밖의 유의 사항 {len(result.warnings) - _WARNINGS_SHOWN}건은 산출서에 적어 드려요.")
    headline = f"직접노무비는 **{won(result.total_labor_cost)}**이에요. {long_date(result.wages_effective_from)} 적용 노임 기준이에요."
    return join([headline, body, tabular.bullets([*conversions, *tools, *assumptions, *warnings])])


def _one_item(item: PricedItem) -> str:
    adjustments = tabular.adjustments(item)
    formula = f"{won(item.unit_cost)} × {tabular.quantity(item)} = {won(item.labor_cost)}"
    return join(
        [_source(item), tabular.unit_price(item), as_text(f"{formula} ({adjustments})" if adjustments else formula)]
    )


def per_unit(result: LaborCostResult, assumptions: list[str]) -> str:
    """An item that has no quantity yet."""
    (item,) = result.items
    wages = f"{long_date(result.wages_effective_from)} 적용 노임 기준이에요."
    headline = f"{as_text(item.unit)}당 노무비는 {won(item.unit_cost)}이에요. {wages}"
    return join([headline, _source(item), tabular.unit_price(item), tabular.bullets(assumptions)])


def _source(item: PricedItem) -> str:
    page = f", {item.page}쪽" if item.page else ""
    return as_text(f"{item.edition} 표준품셈 {item.division} {item.section_id} {item.work_name}{page}")


def unfinished(estimate: Estimate, desk: Desk) -> str:
    """Every line, while some are still to be settled."""
    rows = []
    for line in estimate.lines:
        state = "확인됨" if desk.is_ready(line, estimate) else "확인 필요"
        rows.append(
            f"{line.number}번 {notices.name_of(line, desk)} · {facts(line, desk).get('수량', '수량 미정')} · {state}"
        )
    return tabular.bullets(rows)
