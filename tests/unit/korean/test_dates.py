from datetime import date

import pytest

from mundap.korean.lexicon import Lexicon
from mundap.korean.scanner import scan
from mundap.korean.text import Text
from tests.support import TODAY

LEXICON = Lexicon()


def whens(text, today=TODAY):
    return [token.when for token in scan(Text.of(text), LEXICON, today) if token.when]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2023년 4월 29일", "2023-04-29"),
        ("2013.08.14", "2013-08-14"),
        ("2025. 10. 15.", "2025-10-15"),
        ("25.10.15", "2025-10-15"),
        ("25년10월15일이요", "2025-10-15"),
        ("2025 10 15", "2025-10-15"),
        ("20260703", "2026-07-03"),
        ("이천이십오년 시월 십오일", "2025-10-15"),
        ("금일", "2026-12-25"),
        ("작일", "2026-12-24"),
        ("그저께", "2026-12-23"),
        ("사흘 전", "2026-12-22"),
        ("일주일 전에", "2026-12-18"),
        ("지난달 말일", "2026-11-30"),
        ("다음 달 3일", "2027-01-03"),
        ("재작년 3월 2일", "2024-03-02"),
        ("지난주 금요일", "2026-12-18"),
        ("지난 금요일", "2026-12-18"),
        ("작년 크리스마스 전날", "2025-12-24"),
    ],
)
def test_a_day_is_read_exactly(text, expected):
    assert [(when.date(), when.slack) for when in whens(text)] == [(date.fromisoformat(expected), 0)]


def test_the_end_of_last_month_follows_the_calendar():
    assert whens("지난달 말일", date(2028, 3, 31))[0].date() == date(2028, 2, 29)


@pytest.mark.parametrize(
    "text",
    [
        "올해 3월",
        "작년 추석",
        "지난달 말",
        "3년 전",
        "지난주",
        "10월 중순",
        "2025년 10월 15일쯤",
        "2025년 음력 8월 15일",
        "금요일",
        "10월 15일",
    ],
)
def test_a_day_is_never_invented(text):
    found = whens(text)
    assert found
    assert all(when.date() is None or when.slack for when in found)


@pytest.mark.parametrize("text", ["2025년 2월 29일", "2025년 13월 1일", "2025.00.10", "4월 31일", "0001-01-01"])
def test_a_day_that_is_not_in_the_calendar_is_known_as_such(text):
    assert [when.exists for when in whens(text)] == [False]


@pytest.mark.parametrize("text", ["10년 동안", "3개월", "2.5억", "크리스마스 선물", "5일째", "20000000"])
def test_lengths_of_time_and_sums_are_not_dates(text):
    assert whens(text) == []
