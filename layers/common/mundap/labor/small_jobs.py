"""The least that a crew is charged for (공통 1-2-9)."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from mundap.labor.figures import QUANTITY_PLACES, half_up
from mundap.labor.jobs import Job

_HALF_DAY, _DAY = Decimal("0.5"), Decimal(1)


def minimum_quantities(jobs: Sequence[Job]) -> list[Decimal]:
    """What each job is charged as. The sizes of one section are judged together, on their summed days."""
    days: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for job in jobs:
        if job.daily_output:
            days[job.norm.section][job.norm.entity_id] += job.quantity / job.daily_output
    factors = {section: _factor(list(sizes.values())) for section, sizes in days.items()}
    return [
        half_up(job.quantity * factors[job.norm.section], QUANTITY_PLACES) if job.daily_output else job.quantity
        for job in jobs
    ]


def _factor(days_by_size: list[Decimal]) -> Decimal:
    # Rounded, so that thirds of a day add up to a day.
    total = half_up(sum(days_by_size, Decimal(0)), 24)
    if total >= _DAY:
        return Decimal(1)
    if total <= _HALF_DAY:
        return _HALF_DAY / total
    if len(days_by_size) == 1:
        return _DAY / total
    # The book's examples count mixed sizes in tenths of a day, and add the shortfall as a rate.
    tenths = sum(half_up(days, 1) for days in days_by_size)
    return 1 + min(max(_DAY - tenths, Decimal(0)), _HALF_DAY)
