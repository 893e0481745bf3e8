"""Pricing a watched estimate again when newer wages take effect."""

from functools import partial

from mundap.dialogue.wording import join
from mundap.korean.writing import long_date, won
from mundap.labor.book import Book
from mundap.labor.calculator import calculate
from mundap.labor.chat import tabular
from mundap.labor.chat.document import estimate_document
from mundap.labor.chat.skill import LaborSkill
from mundap.store.addresses import RATES_INDEX, TopicSpace
from mundap.store.marks import REPRICING
from mundap.store.transaction import Transaction
from mundap.usecases.jobs.estimates import SeenEstimate, watched_estimate
from mundap.usecases.jobs.run import Run
from mundap.usecases.jobs.watching import Findings, Notice, visit_due
from mundap.usecases.rates import book_of
from mundap_shared.frozen import replace
from mundap_shared.ports import Services
from mundap_shared.records import TopicRecord
from mundap_shared.wire.labor import LaborCostResult
from mundap_shared.wire.topics import Metadata

_TRADES_IN_A_MESSAGE = 10


def reprice(run: Run) -> None:
    index = Transaction(run.services).get(RATES_INDEX)
    book = book_of(run.services.blobs, index)
    if wages := book.wages_on(run.services.clock.today()):
        # Grows when a table takes effect and with every import, which may correct or complete the one in force.
        edition = f"{wages.current.effective_from}.{index.revision if index else 0:010d}"
        visit_due(run, REPRICING, edition, partial(_look, run.services, book, edition))


def _look(services: Services, book: Book, edition: str, space: TopicSpace, topic: TopicRecord) -> Findings:
    seen = watched_estimate(services, space, topic, book)
    if seen is None:
        return Findings()
    result = calculate(seen.request.model_copy(update={"as_of": None}), book, services.clock.today())
    is_newer = result.wages_effective_from >= seen.result.wages_effective_from
    return Findings(
        [_notice(seen, result, edition)] if is_newer and _wage_changes(seen.result, result) else [], edition
    )


def _notice(seen: SeenEstimate, result: LaborCostResult, edition: str) -> Notice:
    document = estimate_document(seen.request, result, seen.assumptions)
    return Notice(
        kind="estimate_repriced",
        occasion=f"{edition} {seen.request.model_dump_json(exclude={'as_of'}, exclude_defaults=True)}",
        text=_text(seen, result),
        metadata=Metadata(
            skill=LaborSkill.name,
            calculation=result.model_dump(mode="json"),
            assumptions=seen.assumptions,
            citations=result.citations,
        ),
        facts={
            "wages_effective_from": str(result.wages_effective_from),
            "previous_total_labor_cost": seen.result.total_labor_cost,
            "total_labor_cost": result.total_labor_cost,
        },
        document=replace(document, markdown=f"{document.markdown}\n{_comparison(seen.result, result)}\n"),
    )


def _text(seen: SeenEstimate, result: LaborCostResult) -> str:
    before, after = seen.result.total_labor_cost, result.total_labor_cost
    change = (
        f"{won(abs(after - before))} {'늘었어요' if after > before else '줄었어요'}" if after != before else "같아요"
    )
    return join(
        [
            f"**{long_date(result.wages_effective_from)} 적용 노임으로 노무비를 다시 계산했어요.** "
            f"직접노무비는 {won(before)} → **{won(after)}**으로, {change}.",
            _changes("직종", _wage_changes(seen.result, result)[:_TRADES_IN_A_MESSAGE]),
            f"{'마지막으로 저장하신 산출서' if seen.saved else '이 대화에서 마지막으로 계산한 내용'}의 항목과 수량 "
            "그대로이고, 항목별 차이는 산출서의 새 버전에 담았어요.",
            "직접 고치신 내용은 새 버전에 옮기지 않았고, 이전 버전에 그대로 있어요." if seen.edited else "",
        ]
    )


def _comparison(before: LaborCostResult, after: LaborCostResult) -> str:
    items = [
        (tabular.label(new), old.labor_cost, new.labor_cost) for old, new in zip(before.items, after.items, strict=True)
    ]
    return join(
        [
            "## 노임 변경에 따른 차이",
            f"이전 금액은 {long_date(before.as_of)} 기준({long_date(before.wages_effective_from)} 적용 노임)입니다.",
            _changes("항목", [*items, ("직접노무비", before.total_labor_cost, after.total_labor_cost)]),
            _changes("직종", _wage_changes(before, after)),
        ]
    )


def _wage_changes(before: LaborCostResult, after: LaborCostResult) -> list[tuple[str, int, int]]:
    old, new = ({line.trade: line.daily_wage for item in r.items for line in item.lines} for r in (before, after))
    return [(trade, old[trade], wage) for trade, wage in new.items() if old.get(trade, wage) != wage]


def _changes(heading: str, rows: list[tuple[str, int, int]]) -> str:
    cells = [(name, f"{old:,}", f"{new:,}", f"{new - old:+,}" if new != old else "0") for name, old, new in rows]
    return tabular.table((heading, "이전(원):", "변경(원):", "차이(원):"), cells)
