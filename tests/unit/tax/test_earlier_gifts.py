"""Gifts with a history. Expected figures are model-labelled."""

import pytest

from mundap_shared.errors import Code, MundapError
from tests.unit.tax.gifts import M, from_another, prior, tax, warns

UNSETTLED = "해석이 갈릴"


def test_another_donor_uses_the_allowance_but_is_not_added():
    result = tax(100 * M, from_another("2020-01-02", 30 * M))
    assert (result.added_prior_gifts, result.relationship_deduction, result.final_tax) == (0, 20 * M, 8 * M)
    assert "다른 증여에서 3,000만원 사용" in result.steps[1].detail


def test_a_gift_outside_the_window_shapes_the_return_inside_it():
    result = tax(100 * M, from_another("2015-01-02", 50 * M), prior("2020-01-02", 100 * M))
    assert (result.taxable_base, result.prior_tax_credit, result.final_tax) == (150 * M, 10 * M, 10 * M)
    assert not warns(result, UNSETTLED)


def test_an_old_gift_had_the_allowance_of_its_day():
    result = tax(100 * M, prior("2013-12-31", 100 * M), on="2020-01-02")
    assert (result.relationship_deduction, result.prior_tax_credit) == (50 * M, 7 * M)
    assert warns(result, "옛 조문")


def test_a_minor_was_a_minor_before():
    result = tax(100 * M, prior("2020-01-02", 50 * M), is_minor_recipient=True)
    assert (result.relationship_deduction, result.prior_tax_credit) == (20 * M, 3 * M)


def test_coming_of_age_frees_the_rest_of_the_allowance():
    result = tax(30 * M, prior("2018-01-02", 30 * M), prior("2020-01-02", 20 * M, is_minor_recipient=True))
    assert (result.taxable_base, result.prior_tax_credit, result.payable_tax) == (30 * M, 3 * M, 0)


def test_assuming_adulthood_is_stated_only_where_it_matters():
    assert warns(tax(100 * M, prior("2020-01-02", 15 * M), prior("2021-01-02", 15 * M)), "성년이었던")
    assert not warns(tax(100 * M, prior("2020-01-02", 20 * M)), "성년이었던")
    assert not warns(tax(100 * M, prior("2020-01-02", 50 * M, is_minor_recipient=False)), "성년이었던")


def test_small_gifts_taxed_apart_are_all_credited():
    result = tax(100 * M, prior("2020-01-02", 6 * M), prior("2021-01-02", 6 * M), donor="기타")
    assert result.prior_tax_credit == 1_200_000


def test_added_gifts_count_towards_the_40_percent_test_but_keep_their_old_rate():
    flags = {"is_generation_skipping": True, "is_minor_recipient": True, "on": "2020-01-02"}
    # Tax is 1,032M on both, and the first gift bore 30% of 234M.
    assert tax(2_000 * M, prior("2016-01-04", 1_000 * M), **flags).surtax == 412_800_000 - 70_200_000
    assert tax(2_000 * M, prior("2015-12-30", 1_000 * M), **flags).surtax == 378_400_000 - 70_200_000


def test_no_surtax_once_the_parent_between_has_died():
    result = tax(100 * M, prior("2020-01-02", 100 * M, is_generation_skipping=True))
    assert (result.surtax, result.prior_tax_credit) == (0, 5 * M)


def test_a_non_resident_keeps_only_a_stated_deduction():
    assert tax(100 * M, prior("2020-01-02", 100 * M), is_non_resident=True).taxable_base == 200 * M
    as_resident = prior("2020-01-02", 100 * M, deduction_used=50 * M)
    assert tax(100 * M, as_resident, is_non_resident=True).taxable_base == 150 * M


def test_a_hundred_gifts_bear_the_tax_of_their_sum():
    monthly = [prior(f"{2018 + month // 12}-{month % 12 + 1:02}-01", 10 * M) for month in range(100)]
    result = tax(100 * M, *reversed(monthly))
    assert (result.calculated_tax, result.prior_tax_credit) == (260 * M, 225 * M)


@pytest.mark.parametrize(("donor", "stated"), [("직계존속", True), ("배우자", False)])
def test_the_same_relationship_is_taken_for_the_same_donor(donor, stated):
    result = tax(700 * M, prior("2020-01-02", 100 * M, same_donor=None, donor_relationship=donor), donor=donor)
    assert result.added_prior_gifts == 100 * M
    assert warns(result, "같은 증여자") is stated


def test_an_ascendant_of_another_generation_is_another_donor():
    grandfather = prior(
        "2020-01-02", 100 * M, same_donor=None, donor_relationship="직계존속", is_generation_skipping=True
    )
    result = tax(100 * M, grandfather)
    assert (result.added_prior_gifts, result.relationship_deduction) == (0, 0)


def test_simultaneous_gifts_share_the_allowance():
    other = from_another("2026-12-01", 50 * M)
    father, grandfather = tax(50 * M, other), tax(50 * M, other, is_generation_skipping=True)
    assert (father.payable_tax, grandfather.payable_tax) == (2_425_000, 3_152_500)
    assert warns(father, "비율로")


def test_a_stated_deduction_on_the_same_day_is_not_shared_again():
    result = tax(50 * M, from_another("2026-12-01", 50 * M, deduction_used=50 * M))
    assert result.relationship_deduction == 0


@pytest.mark.parametrize("other", [5 * M, 100 * M])
def test_gifts_of_one_day_from_one_donor_make_one_return(other):
    result = tax(100 * M, prior("2026-12-01", other))
    assert result.payable_tax == tax(100 * M + other).payable_tax
    assert warns(result, "모두 합한")


def test_a_stated_base_reveals_the_marriage_deduction():
    wedding = prior("2024-03-01", 150 * M, taxable_base=0)
    result = tax(100 * M, wedding, childbirth_deduction_amount=100 * M)
    assert (result.total_deduction, result.taxable_base) == (150 * M, 100 * M)


def test_cash_paid_given_as_the_calculated_tax_is_questioned():
    assert warns(tax(100 * M, prior("2020-01-02", 100 * M, calculated_tax=4_850_000)), "납부액")


def test_allowance_left_unused_by_a_taxed_gift_is_questioned_unless_youth_explains_it():
    assert warns(tax(100 * M, prior("2020-01-02", 100 * M, calculated_tax=6_500_000)), "쓰지 않은")
    assert tax(100 * M, prior("2020-01-02", 100 * M, taxable_base=80 * M)).warnings == []


@pytest.mark.parametrize(
    "priors",
    [
        [prior("2015-01-02", 1_000 * M), prior("2020-01-02", 100 * M)],
        [prior("2020-01-02", 100 * M, taxable_base=1_050 * M, calculated_tax=260 * M)],
    ],
    ids=["listed", "implied by the stated base"],
)
def test_the_credit_leaves_out_gifts_that_have_left_the_window(priors):
    result = tax(100 * M, *priors)
    assert (result.taxable_base, result.prior_tax_credit) == (150 * M, 10 * M)
    assert warns(result, "다시 계산")


MINOR_GRANDCHILD = {"is_generation_skipping": True, "is_minor_recipient": True}
CHILDHOOD = prior("2020-01-02", 100 * M, is_minor_recipient=True)


@pytest.mark.parametrize(
    ("words", "relies", "does_not"),
    [
        ("정확히 10년", lambda: tax(100 * M, prior("2016-12-01", 50 * M)), lambda: tax(100 * M, prior("2016-12-02", 50 * M))),
        ("정확히 10년", lambda: tax(50 * M, from_another("2016-12-01", M)), lambda: tax(49 * M, from_another("2016-12-01", M))),
        ("1,000만원 미만", lambda: tax(100 * M, prior("2020-01-02", 9 * M), donor="기타"), lambda: tax(50 * M, prior("2020-01-02", 9 * M), donor="기타")),
        ("남은 공제 한도", lambda: tax(10 * M, CHILDHOOD), lambda: tax(30 * M, CHILDHOOD)),
        ("채무를 빼기 전", lambda: tax(2_100 * M, secured_debt=100 * M, **MINOR_GRANDCHILD), lambda: tax(2_100 * M, secured_debt=99 * M, **MINOR_GRANDCHILD)),
        ("먼저 쓰고", lambda: tax(100 * M, marriage_deduction_amount=100 * M), lambda: tax(150 * M, marriage_deduction_amount=100 * M)),
    ],
)  # fmt: skip
def test_an_open_point_is_named_only_when_the_answer_rests_on_it(words, relies, does_not):
    assert warns(relies(), words)
    assert not warns(does_not(), words)
    assert not warns(does_not(), UNSETTLED)


@pytest.mark.parametrize(
    ("fields", "blamed"),
    [
        ({"gift_date": "2026-12-02"}, "gift_date"),
        ({"same_donor": None}, "same_donor"),
        ({"same_donor": False}, "donor_relationship"),
        ({"donor_relationship": "직계비속"}, "donor_relationship"),
        ({"gift_date": "2017-01-02", "is_minor_recipient": False}, "is_minor_recipient"),
        ({"deduction_used": 101 * M}, "deduction_used"),
        ({"deduction_used": 31 * M}, "deduction_used"),
        ({"marriage_childbirth_deduction_used": M}, "marriage_childbirth_deduction_used"),
        ({"taxable_base": 10 * M}, "taxable_base"),
        ({"calculated_tax": 0}, "calculated_tax"),
        ({"calculated_tax": 30_000}, "calculated_tax"),
        ({"taxable_base": 70 * M, "calculated_tax": 6_790_000}, "calculated_tax"),
        ({"surtax": 5 * M}, "surtax"),
        ({"surtax": M, "is_generation_skipping": False}, "surtax"),
    ],
)
def test_a_contradiction_names_its_field(fields, blamed):
    first = prior("2018-01-02", 20 * M, is_minor_recipient=True)
    with pytest.raises(MundapError) as refusal:
        tax(100 * M, first, prior("2020-01-02", 100 * M) | fields)
    assert refusal.value.code is Code.INVALID
    assert [problem["field"] for problem in refusal.value.details["fields"]] == [f"prior_gifts[1].{blamed}"]


def test_a_gift_older_than_the_tables_is_refused_only_if_it_matters():
    ancient = prior("1999-06-01", 100 * M)
    assert tax(100 * M, ancient).payable_tax == 4_850_000
    with pytest.raises(MundapError) as refusal:
        tax(100 * M, ancient, prior("2008-06-01", 100 * M), prior("2017-06-01", 100 * M))
    assert refusal.value.code is Code.TAX_DATE_UNSUPPORTED


def test_debt_that_came_with_an_earlier_gift_is_not_taken_for_a_marriage_deduction():
    filed = {"deduction_used": 50 * M, "taxable_base": 150 * M, "calculated_tax": 20 * M}
    present = {"on": "2025-06-01", "marriage_deduction_amount": 100 * M}
    assert (
        tax(200 * M, prior("2024-03-10", 300 * M, secured_debt=100 * M, **filed), **present).payable_tax == 19_400_000
    )
    assert warns(tax(200 * M, prior("2024-03-10", 300 * M, **filed), **present), "넘겨받은 채무였다면")


def test_a_return_with_no_tax_implies_the_marriage_deduction():
    result = tax(100 * M, prior("2024-02-10", 150 * M, calculated_tax=0))
    assert (result.payable_tax, warns(result, "혼인·출산 공제 1억원")) == (9_700_000, True)


def test_the_same_donor_may_have_had_another_relationship():
    result = tax(100 * M, prior("2020-06-01", 100 * M, donor_relationship="기타친족"), on="2025-06-01", donor="기타")
    assert (result.taxable_base, result.prior_tax_credit, result.payable_tax) == (190 * M, 9 * M, 18_430_000)
