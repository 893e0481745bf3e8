"""Expected figures are model-labelled."""

from datetime import date

import pytest

from mundap.tax.gift.benefits import cheap_loan, cheap_sale, interest_free_limit
from mundap.tax.law import MissingLawError
from tests.unit.tax.gifts import TODAY, M


@pytest.mark.parametrize(
    ("principal", "interest", "gain", "gift"),
    [
        (200 * M, 0, 9_200_000, 0),
        (300 * M, 0, 13_800_000, 13_800_000),
        (300 * M, 3_800_000, 10 * M, 10 * M),
        (300 * M, 3_800_001, 10 * M - 1, 0),
        (300 * M, 20 * M, 0, 0),
    ],
)
def test_a_loan_counts_in_full_from_the_threshold(principal, interest, gain, gift):
    benefit = cheap_loan(principal, interest, TODAY)
    assert benefit.gift_value == gift
    assert benefit.working.endswith(f" {gain:,}원")


def test_the_interest_free_limit_is_the_last_won_that_is_no_gift():
    limit = interest_free_limit(TODAY)
    assert limit == 217_391_304
    assert [cheap_loan(principal, 0, TODAY).gift_value for principal in (limit, limit + 1)] == [0, 10 * M]


def test_a_loan_shows_its_arithmetic():
    assert cheap_loan(300 * M, M, TODAY).working == "300,000,000원 × 4.6% − 지급한 이자 1,000,000원 = 12,800,000원"


def test_a_loan_before_the_known_rate_is_refused():
    with pytest.raises(MissingLawError):
        cheap_loan(300 * M, 0, date(2016, 1, 4))


@pytest.mark.parametrize(
    ("market", "price", "gift"),
    [(800, 500, 60), (800, 560, 0), (2_000, 1_500, 200), (800, 900, 0)],
)
def test_a_sale_counts_only_past_the_margin(market, price, gift):
    benefit = cheap_sale(market * M, price * M, TODAY)
    assert benefit.gift_value == gift * M


@pytest.mark.parametrize(("on", "noted"), [(date(2025, 12, 31), False), (date(2026, 1, 1), True)])
def test_the_unread_amendment_is_noted_from_its_first_day(on, noted):
    assert any("개정" in note for note in cheap_sale(800 * M, 500 * M, on).notes) is noted
