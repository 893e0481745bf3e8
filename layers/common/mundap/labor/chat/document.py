"""The 산출서."""

from collections.abc import Sequence

from mundap.dialogue.skill import Document
from mundap.dialogue.wording import as_text, join
from mundap.korean.writing import long_date, won
from mundap.labor.chat import tabular
from mundap.labor.figures import written
from mundap_shared.wire.labor import LaborCostInput, LaborCostResult, PricedItem

_TITLE = "노무비 산출서"
_LEFT_OUT = "재료비, 기계경비와 운전원 노임, 간접노무비, 보험료, 일반관리비, 이윤, 부가가치세는 포함하지 않았습니다."
_ROUNDING = "일위대가의 금액은 0.1원 미만을, 계와 노무비는 1원 미만을, 총액은 1,000원 미만을 버렸습니다."


def estimate_document(request: LaborCostInput, result: LaborCostResult, assumptions: Sequence[str]) -> Document:
    totals = [
        ("직접노무비", f"{result.total_labor_cost:,}"),
        ("공구손료(요율이 확인된 항목)", f"{result.total_tool_cost:,}"),
        ("총액(1,000원 미만 버림)", f"{result.rounded_total:,}"),
    ]
    markdown = join(
        [
            f"# {_TITLE}",
            tabular.bullets(
                [
                    f"기준일: {long_date(result.as_of)}",
                    f"적용 노임: {long_date(result.wages_effective_from)} 적용분({result.wages_effective_from})",
                    f"직접노무비: **{won(result.total_labor_cost)}**",
                ]
            ),
            "## 집계",
            tabular.summary(enumerate(result.items, 1)),
            tabular.table(("구분", "금액(원):"), totals),
            "## 일위대가",
            *(_unit_price(number, item) for number, item in enumerate(result.items, 1)),
            "## 제외한 것과 유의 사항",
            tabular.bullets(map(as_text, [_LEFT_OUT, _ROUNDING, *assumptions, *result.warnings])),
            "## 근거",
            tabular.bullets(as_text(f"{citation} {citation.title}") for citation in result.citations),
        ]
    )
    # With its date, the input gives this result again; with another date, it is priced anew.
    dated = request.model_copy(update={"as_of": result.as_of}).model_dump(mode="json", exclude_defaults=True)
    return Document(_TITLE, "estimate.md", f"{markdown}\n", {"input": dated, "result": result.model_dump(mode="json")})


def _unit_price(number: int, item: PricedItem) -> str:
    page = f", {item.page}쪽" if item.page else ""
    tools = (
        f"{won(item.tool_cost or 0)}(현장 할증 전 노무비의 {written(item.tool_percent)}%)" if item.tool_percent else ""
    )
    remarks = {
        "품셈": f"{item.edition} {item.division} {item.section_id}{page}",
        "일당 시공량": f"{written(item.daily_output)}{item.unit}" if item.daily_output else "",
        "할증과 제외": tabular.adjustments(item),
        "수량 환산": item.conversion,
        "노무비": f"{won(item.unit_cost)} × {tabular.quantity(item)} = {won(item.labor_cost)}",
        "공구손료(별도)": tools,
    }
    return join(
        [
            f"### 제{number}호표 {as_text(tabular.label(item))}",
            tabular.unit_price(item),
            tabular.bullets(f"{name}: {as_text(remark)}" for name, remark in remarks.items() if remark),
        ]
    )
