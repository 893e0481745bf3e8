"""The tables that chat and the 산출서 share."""

from collections.abc import Iterable, Sequence

from mundap.dialogue.wording import as_text
from mundap.labor.figures import written
from mundap_shared.wire.labor import PricedItem


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A heading that ends in a colon is that of a column of figures."""
    rules = ["--:" if heading.endswith(":") else "---" for heading in headings]
    lines = [[heading.rstrip(":") for heading in headings], rules, *(map(as_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def label(item: PricedItem) -> str:
    return " ".join(filter(None, (item.work_name, item.method, item.spec)))


def quantity(item: PricedItem) -> str:
    return f"{written(item.charged_quantity)}{item.unit}"


def adjustments(item: PricedItem) -> str:
    said = [f"{surcharge.label} {surcharge.percent.normalize():+f}%" for surcharge in item.surcharges]
    said += [f"가산 임금 +{written(item.wage_premium_percent)}%"] if item.wage_premium_percent else []
    return ", ".join([*said, *(f"{trade} 제외" for trade in item.excluded_trades)])


def unit_price(item: PricedItem) -> str:
    """The 일위대가 of one unit of the work."""
    rows = [(line.trade, written(line.days), f"{line.daily_wage:,}", f"{line.amount:,}") for line in item.lines]
    total = (f"계({item.unit}당)", "", "", f"{item.unit_cost:,}")
    return table(("직종", "품(인):", "노임(원):", "금액(원):"), [*rows, total])


def summary(items: Iterable[tuple[int, PricedItem]]) -> str:
    rows = (
        (str(number), label(item), quantity(item), f"{item.unit_cost:,}", f"{item.labor_cost:,}", adjustments(item))
        for number, item in items
    )
    return table(("번호:", "항목", "수량:", "단가(원):", "노무비(원):", "비고"), rows)
