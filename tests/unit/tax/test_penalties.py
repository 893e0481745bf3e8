"""Expected figures are model-labelled."""

from datetime import date

import pytest

from mundap.tax.penalties import late_filing, late_filing_warnings
from tests.unit.tax.gifts import M, tax


def late(deadline, as_of, amount=10 * M):
    return late_filing(amount, date.fromisoformat(deadline), date.fromisoformat(as_of))


def warnings(deadline, as_of):
    return " ".join(late_filing_warnings(late(deadline, as_of), date.fromisoformat(deadline)))


def test_an_unfiled_gift_loses_the_credit_and_gains_both_penalties():
    owed = tax(100 * M, on="2025-10-15").late_filing
    assert [step.value for step in owed.steps] == [5 * M, M, 357_500, 6_357_500]
    assert (owed.as_of, owed.interest_days) == (date(2026, 12, 25), 325)


def test_the_deadline_itself_is_on_time():
    assert tax(100 * M, on="2025-10-15", as_of="2026-02-02").late_filing is None
    assert tax(100 * M, on="2025-10-15", as_of="2026-02-03").late_filing.total_due == 5_501_100


def test_no_tax_means_no_penalty():
    result = tax(50 * M, on="2025-10-15")
    assert (result.late_filing.total_due, result.warnings) == (0, [])


@pytest.mark.parametrize(
    ("deadline", "as_of", "percent"),
    [
        ("2025-09-30", "2025-10-31", 50),
        ("2025-09-30", "2025-11-01", 30),
        ("2025-09-30", "2025-12-31", 30),
        ("2025-09-30", "2026-01-01", 20),
        ("2025-09-30", "2026-03-31", 20),
        ("2025-09-30", "2026-04-01", 0),
        ("2025-02-28", "2025-03-31", 50),
        ("2024-01-31", "2024-02-29", 50),
        ("2024-01-02", "2024-02-02", 50),
        ("2024-01-02", "2024-02-03", 30),
        ("2019-10-31", "2019-12-31", 20),
        ("2019-10-31", "2020-01-02", 30),
    ],
)
def test_the_reduction_shrinks_by_calendar_months(deadline, as_of, percent):
    owed = late(deadline, as_of)
    assert owed.filing_penalty_reduction_percent == percent
    assert owed.filing_penalty == 2 * M * (100 - percent) // 100


def test_each_day_bears_the_rate_of_its_period():
    owed = late("2019-01-31", "2022-02-28")
    assert owed.interest_days == 11 + 1099 + 14
    assert owed.late_payment_penalty == 11 * 3_000 + 1099 * 2_500 + 14 * 2_200


@pytest.mark.parametrize(("as_of", "days"), [("2026-06-30", 29), ("2026-07-01", 29), ("2026-07-02", 30)])
def test_the_day_of_payment_is_not_counted_from_july_2026(as_of, days):
    assert late("2026-06-01", as_of).interest_days == days


@pytest.mark.parametrize(
    ("words", "deadline", "warned", "not_warned"),
    [
        ("옛 조문", "2019-10-31", "2019-12-31", "2020-01-02"),
        ("휴일", "2026-02-02", "2026-03-03", "2026-03-04"),
        ("확인한 세법", "2026-02-02", "2026-12-26", "2026-12-25"),
        ("부과제척기간", "2016-05-02", "2031-05-03", "2031-05-02"),
    ],
)
def test_doubts_are_raised_only_when_they_apply(words, deadline, warned, not_warned):
    assert words in warnings(deadline, warned)
    assert words not in warnings(deadline, not_warned)
