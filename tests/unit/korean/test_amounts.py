import pytest
from hypothesis import given
from hypothesis import strategies as st

from mundap.korean.lexicon import Lexicon
from mundap.korean.numerals import whole_number
from mundap.korean.scanner import scan
from mundap.korean.text import Text
from mundap.korean.writing import attach, won, won_in_words
from tests.support import TODAY

LEXICON = Lexicon()


def amounts(text):
    return [token.amount for token in scan(Text.of(text), LEXICON, TODAY) if token.amount]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1억", 100_000_000),
        ("1억5천", 150_000_000),
        ("1억 5천만 원을", 150_000_000),
        ("3천5백", 35_000_000),
        ("2.5억", 250_000_000),
        ("1억 반을", 150_000_000),
        ("1억 500", 105_000_000),
        ("2억 1700", 217_000_000),
        ("1억 2천 3백만원", 123_000_000),
        ("십이억 오천만원짜리", 1_250_000_000),
        ("금 일억사천만원정", 140_000_000),
        ("칠천마넌", 70_000_000),
        ("1억2쳔", 120_000_000),
        ("5만 원", 50_000),
        ("3천원", 3_000),
        ("11만 3,386원", 113_386),
        ("5500", 55_000_000),
        ("87,500,000", 87_500_000),
        ("₩68,000,000", 68_000_000),
        ("１억\u200b５천", 150_000_000),
        ("엄마이천만원", 20_000_000),
        ("1조 2천억", 1_200_000_000_000),
        ("1억 3월에", 100_000_000),
        ("1억 오늘", 100_000_000),
        ("3천 세금", 30_000_000),
        ("1억 반환", 100_000_000),
        ("3억이 하나 더", 300_000_000),
        ("3억원이 상가 값", 300_000_000),
    ],
)
def test_a_sum_is_read_exactly(text, expected):
    assert [amount.won for amount in amounts(text)] == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "몇천",
        "수억",
        "오륙천",
        "7~8천",
        "2,3천",
        "2억대",
        "1억 넘게",
        "3억 이하",
        "3억원이상",
        "1억 5",
        "3천5",
        "1억 5천원",
        "50",
        "형이천만원",
        "1억 반만",
        "-5천만원",
        "1,5000만원",
    ],
)
def test_a_sum_with_two_readings_or_none_has_no_value(text):
    found = amounts(text)
    assert found
    assert [amount.won for amount in found] == [None] * len(found)


@pytest.mark.parametrize(
    "text", ["34평", "500주", "3만 달러", "2023년", "이사", "구조", "만 25세", "4.6%", "천천히", "백화점"]
)
def test_other_numbers_and_words_are_not_sums(text):
    assert amounts(text) == []


@given(st.integers(10_000, 10**15 - 1))
def test_what_we_write_we_read(amount):
    assert [found.won for found in amounts(f"{won(amount)}, {won_in_words(amount)}") if found.sure] in (
        [amount] * 2,
        [amount],
    )


def test_numbers_in_words():
    assert whole_number("일백육") == 106
    assert [won_in_words(n) for n in (100_000_000, 113_386, 0)] == ["1억원", "11만 3,386원", "0원"]


def test_a_particle_fits_its_word():
    assert [
        attach("금액", "은/는"),
        attach("관계", "은/는"),
        attach("증여일", "으로/로"),
        attach("1억원", "으로/로"),
    ] == ["금액은", "관계는", "증여일로", "1억원으로"]
