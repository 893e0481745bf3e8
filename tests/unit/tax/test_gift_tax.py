"""One gift, with no history. Expected figures are model-labelled."""

from datetime import date

import pytest

from mundap_shared.errors import Code, MundapError
from tests.unit.tax.gifts import M, prior, tax, warns


def test_a_plain_gift_shows_six_cited_steps_and_no_warning():
    result = tax(100 * M, on="2025-10-15")
    assert [(step.description, step.value, step.citation.article) for step in result.steps] == [
        ("증여재산가액", 100 * M, "제60조"),
        ("증여재산공제", -50 * M, "제53조"),
        ("과세표준", 50 * M, "제55조"),
        ("산출세액", 5 * M, "제56조"),
        ("신고세액공제", -150_000, "제69조"),
        ("납부할 세액", 4_850_000, "제70조"),
    ]
    assert result.warnings == []


def test_a_gift_before_2016_is_refused():
    with pytest.raises(MundapError) as refusal:
        tax(100 * M, on="2015-12-31")
    assert refusal.value.code is Code.TAX_DATE_UNSUPPORTED
    assert refusal.value.details["fields"][0]["field"] == "gift_date"


def test_a_planned_gift_is_computed_with_a_warning_past_the_checked_date():
    result = tax(100 * M, on="2027-01-25")
    assert (result.payable_tax, result.late_filing) == (4_850_000, None)
    assert warns(result, "2026년 12월 25일까지 확인한")
    assert tax(100 * M, on="2026-12-25").warnings == []


@pytest.mark.parametrize(("value", "percent"), [(200 * M, 30), (2_000 * M, 30), (2_000 * M + 1, 40)])
def test_a_minor_grandchild_pays_40_percent_only_above_the_threshold(value, percent):
    result = tax(value, is_generation_skipping=True, is_minor_recipient=True)
    assert result.surtax == result.calculated_tax * percent // 100


def test_the_largest_amount_is_exact():
    result = tax(999_999_999_999_999, donor="기타")
    assert result.calculated_tax == 499_999_539_999_999
    assert (result.payable_tax, result.cash_payment) == (484_999_553_800_000, 484_999_553_800_000)


def test_cash_drops_amounts_under_10_won():
    assert tax(123_456_789).cash_payment == 7_125_300


@pytest.mark.parametrize(
    ("case", "claim", "words"),
    [
        ({"donor": "기타친족"}, {"is_generation_skipping": True}, "할증은"),
        ({"donor": "배우자"}, {"marriage_deduction_amount": M}, "직계존속의 증여에만"),
        ({"on": "2023-12-31"}, {"childbirth_deduction_amount": M}, "시행되기 전"),
        ({"is_non_resident": True}, {"marriage_deduction_amount": M}, "거주자만"),
    ],
)
def test_an_ineligible_claim_is_left_out_with_a_warning(case, claim, words):
    result = tax(900 * M, **case, **claim)
    assert result.steps == tax(900 * M, **case).steps
    assert warns(result, words)


def test_marriage_and_childbirth_share_one_cap():
    result = tax(300 * M, marriage_deduction_amount=100 * M, childbirth_deduction_amount=100 * M)
    assert (result.marriage_childbirth_deduction, result.total_deduction) == (100 * M, 150 * M)
    assert warns(result, "평생 1억원")


def test_the_marriage_cap_does_not_reset_after_ten_years():
    wedding = prior("2024-03-01", 120 * M, marriage_childbirth_deduction_used=70 * M)
    result = tax(300 * M, wedding, on="2035-01-02", childbirth_deduction_amount=100 * M)
    assert result.marriage_childbirth_deduction == 30 * M


def test_the_appraisal_fee_is_capped():
    result = tax(100 * M, appraisal_fee=7 * M)
    assert result.taxable_base == 45 * M
    assert warns(result, "500만원까지만")


def test_debt_above_the_value_leaves_nothing_to_tax():
    result = tax(100 * M, prior("2020-01-02", 500 * M), secured_debt=150 * M)
    assert (result.taxable_value, result.payable_tax) == (0, 0)
    assert warns(result, "0원으로")


def test_only_family_is_told_to_document_assumed_debt():
    assert warns(tax(100 * M, secured_debt=M), "입증")
    stranger = tax(100 * M, donor="기타", secured_debt=M)
    assert warns(stranger, "양도소득세")
    assert not warns(stranger, "입증")


def test_the_donor_of_a_non_resident_is_jointly_liable():
    assert warns(tax(100 * M, is_non_resident=True), "연대")


def test_a_large_tax_may_be_paid_in_parts():
    result = tax(500 * M, on="2026-09-02")
    assert result.instalments.model_dump() == {
        "first_payment": 38_800_000,
        "second_payment": 38_800_000,
        "second_deadline": date(2027, 3, 2),
    }
    assert warns(result, "연부연납")
