"""What is owed on filing and paying late, of one's own accord (국세기본법 §47-2, §47-4, §48②)."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from math import floor

from mundap.korean.periods import add_years
from mundap.korean.writing import long_date, won
from mundap.tax.deadline import first_working_day, months_after
from mundap.tax.law import Support, checked_through, interest_periods, law_on
from mundap.tax.rates import percent_of
from mundap.tax.steps import Working
from mundap_shared.wire.gift_tax import LateFiling

_DAY = timedelta(days=1)


def late_filing(tax: int, deadline: date, as_of: date) -> LateFiling | None:
    """`tax` is the tax before the filing credit, which a late return loses."""
    if as_of <= deadline:
        return None
    percent = law_on(deadline).no_return_percent
    full_penalty = percent_of(tax, percent)
    reduction = _reduction_percent(deadline, as_of)
    penalty = percent_of(full_penalty, 100 - reduction)
    days = _days_by_rate(deadline, as_of)
    # Exact: the product has fewer digits than the 28 that a Decimal holds.
    interest = floor(tax * sum(rate * count for rate, count in days.items()) / 100)
    total = tax + penalty + interest

    working = Working()
    working.line("unpaid_tax", "본세", tax, "기한 후 신고에는 신고세액공제가 없습니다", "late_return")
    working.line("filing_penalty", "무신고가산세", full_penalty, f"{won(tax)} × {percent}%", "no_return")
    working.line_unless_zero(
        "penalty_reduction",
        "기한 후 신고 감면",
        penalty - full_penalty,
        f"{won(full_penalty)} × {reduction}%",
        "penalty_reduction",
    )
    spans = [f"{won(tax)} × {count:,}일 × {rate}%" for rate, count in days.items()]
    working.line("late_payment_penalty", "납부지연가산세", interest, " + ".join(spans) or "0일", "late_payment")
    working.total("total_due", "합계", total, f"{long_date(as_of)}에 신고하고 납부할 때", "late_return")
    return LateFiling(
        as_of=as_of,
        unpaid_tax=tax,
        filing_penalty=penalty,
        filing_penalty_reduction_percent=reduction,
        interest_days=days.total(),
        late_payment_penalty=interest,
        total_due=total,
        steps=working.steps,
    )


def late_filing_warnings(late: LateFiling | None, deadline: date) -> Iterator[str]:
    if late is None or not late.unpaid_tax:
        return
    law = law_on(late.as_of)
    if late.filing_penalty_reduction_percent:
        yield "세무서가 세액을 결정할 것을 미리 알고 신고하면 무신고가산세를 감면받지 못합니다."
        if law.late_return.support is not Support.STATUTE:
            yield "당시의 가산세 감면율은 옛 조문과 대조하지 못한 값입니다."
    for reduction in law.late_return_reductions:
        end = months_after(deadline, reduction.months)
        if end < late.as_of <= first_working_day(end):
            yield (
                f"{reduction.percent}% 감면 기간의 마지막 날({long_date(end)})이 휴일이어서 "
                "그 감면을 아직 받을 수도 있습니다. 세무서에 확인해 주세요."
            )
    if late.as_of > checked_through():
        yield f"가산세는 {long_date(checked_through())}까지 확인한 세법으로 계산했습니다."
    years = law.assessment_years_without_return
    if late.as_of > add_years(deadline, years):
        yield f"신고기한부터 {years}년(부과제척기간)이 지나 세금이 부과되지 않을 수 있습니다."


def _reduction_percent(deadline: date, filed: date) -> int:
    reductions = law_on(filed).late_return_reductions
    return max((r.percent for r in reductions if filed <= months_after(deadline, r.months)), default=0)


def _days_by_rate(deadline: date, paid: date) -> Counter[Decimal]:
    start = deadline + _DAY
    stop = paid + _DAY if law_on(paid).late_payment.counts_payment_day else paid
    periods = interest_periods()
    ends = [*(period.since for period in periods[1:]), date.max]
    days: Counter[Decimal] = Counter()
    for period, end in zip(periods, ends, strict=True):
        days[period.daily_percent] += max(0, (min(stop, end) - max(start, period.since)).days)
    return +days
