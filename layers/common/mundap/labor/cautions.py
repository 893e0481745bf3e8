"""Warnings: what a figure leaves out, and what it had to assume."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from mundap.korean.writing import attach, long_date
from mundap.labor.figures import written
from mundap.labor.jobs import Job
from mundap.labor.norms import plain
from mundap.labor.surcharges import RULES_EDITION
from mundap.labor.tables import table
from mundap.labor.wages import WageTable


def about_estimate(jobs: Sequence[Job], wages: WageTable, day: date, raised: bool) -> Iterator[str]:
    if day >= wages.successor_due:
        yield (
            f"{long_date(wages.successor_due)}부터 적용되는 노임표가 아직 등록되지 않아 "
            f"{long_date(wages.effective_from)} 노임으로 계산했습니다. 새 노임이 발표되었는지 확인해 주세요."
        )
    for edition in sorted({job.norm.edition for job in jobs} - {day.year}):
        yield f"기준일은 {day.year}년이지만 {edition}년 품셈으로 계산했습니다. 그해 품셈과 다를 수 있습니다."
    if raised and len({job.norm.section for job in jobs}) > 1:
        yield "소규모 기준은 여러 공종을 함께 시공할 때에는 쓰지 않습니다. 따로 시공하는지 확인해 주세요."
    yield "표시한 것 외에 품셈의 [주]와 비고에 있는 가감 조건은 반영하지 않았습니다. 원문을 확인해 주세요."


def about_job(job: Job, wages: WageTable) -> Iterator[str]:
    norm = job.norm
    yield from _about_trades(job, wages)
    yield from job.adjustments.warnings
    kinds = {surcharge.kind for surcharge in job.asked.surcharges}
    if "night" in kinds and not job.asked.wage_premium_percent:
        yield "야간 할증은 품에만 적용했습니다. 근로기준법에 따른 야간근로 가산 임금은 별도입니다."
    if norm.has_equipment:
        yield f"{norm.work_name} 품에는 장비가 함께 들어갑니다. 기계경비와 운전원 노임은 이 금액에 없습니다."
    if norm.tool_percent is None:
        yield f"{norm.work_name}의 공구손료는 요율이 확인되지 않아 계산하지 않았습니다."
    for caution in table("cautions")["caution"] if norm.edition == RULES_EDITION else ():
        applies = re.fullmatch(caution["section"], norm.section) and caution.get("label", "") in norm.label
        if applies and caution.get("unless") not in kinds:
            yield caution["text"]


def about_small_job(job: Job, minimum: Decimal, charged: bool) -> Iterator[str]:
    if minimum <= job.quantity:
        return
    small = f"{job.norm.label} 물량이 하루 시공량보다 적습니다."
    rule = f"소규모 기준에 따라 {written(minimum)}{job.norm.unit} 분으로"
    yield (f"{small} {rule} 계산했습니다." if charged else f"{small} 이 공종만 시공한다면 {rule} 계상할 수 있습니다.")


def _about_trades(job: Job, wages: WageTable) -> Iterator[str]:
    for trade, wage in job.wages.items():
        if wage.table.effective_from < wages.effective_from:
            yield (
                f"{attach(trade, '은/는')} {long_date(wages.effective_from)} 노임표에 없어 "
                f"{long_date(wage.table.effective_from)} 노임을 적용했습니다."
            )
    excluded = set(map(plain, job.excluded))
    for trade in job.asked.excluded_trades:
        if plain(trade) and plain(trade) not in excluded:
            yield f"{job.norm.label} 품에는 {attach(trade, '이/가')} 없어, 빼도 금액이 같습니다."
