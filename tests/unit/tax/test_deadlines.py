import subprocess
import sys
from datetime import date

import pytest

from mundap.korean.periods import add_months, add_years
from mundap.tax.deadline import filing_deadline
from mundap.tax.instalments import split_payment
from mundap.tax.law import law_on
from tests.unit.tax.gifts import TODAY, M


@pytest.mark.parametrize(
    ("gift", "due"),
    [
        ("2025-04-01", "2025-07-31"),
        ("2025-04-30", "2025-07-31"),
        ("2025-02-28", "2025-06-02"),
        pytest.param("2017-01-10", "2017-05-02", id="Sunday, then 1 May"),
        pytest.param("2020-01-10", "2020-05-04", id="Buddha's birthday, 1 May, a weekend"),
        pytest.param("2017-06-10", "2017-10-10", id="ten days of holidays"),
        pytest.param("2021-10-10", "2022-02-03", id="lunar new year"),
        pytest.param("2024-11-10", "2025-02-28", id="a short month"),
    ],
)
def test_the_deadline_is_the_first_working_day_from_the_third_months_end(gift, due):
    assert filing_deadline(date.fromisoformat(gift), 3) == date.fromisoformat(due)


@pytest.mark.parametrize(
    ("tax", "deferred"),
    [(10 * M, None), (10 * M + 1, 1), (15 * M, 5 * M), (20 * M, 10 * M), (30 * M + 1, 15 * M)],
)
def test_how_much_may_be_deferred(tax, deferred):
    parts = split_payment(tax, TODAY, law_on(TODAY))
    assert (parts and parts.second_payment) == deferred


def test_months_are_clamped_to_their_end():
    assert add_months(date(2024, 1, 31), 1) == date(2024, 2, 29)
    assert add_months(date(2024, 1, 31), -2) == date(2023, 11, 30)
    assert add_years(date(2024, 2, 29), -10) == date(2014, 2, 28)


def test_importing_the_calculator_loads_no_calendar_and_no_sdk():
    script = "import sys, mundap.tax.gift.calculator; assert not {'holidays', 'boto3', 'anthropic'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
