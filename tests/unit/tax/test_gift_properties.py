from contextlib import suppress
from datetime import date, timedelta

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mundap.tax.gift.calculator import calculate
from mundap_shared.errors import MundapError
from mundap_shared.limits import WON_CEILING
from mundap_shared.wire.gift_tax import GiftTaxInput, PriorGift, Relationship
from tests.unit.tax.gifts import TODAY, M, prior, tax

thoroughly = settings(
    derandomize=True,
    max_examples=200,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)

amounts = st.one_of(
    st.sampled_from([0, 400_000, 500_000, 5 * M, 10 * M, 50 * M, 100 * M, 600 * M, 2_000 * M]),
    st.integers(0, 300 * M),
    st.integers(0, WON_CEILING // 2 - 1),
)
claims = st.just(0) | amounts
flags = st.none() | st.booleans()
relationships = st.just(Relationship.ASCENDANT) | st.sampled_from(Relationship)
days = st.dates(date(2016, 1, 1), date(2030, 1, 1)) | st.dates(date(2016, 1, 1), date(2099, 12, 31))


@st.composite
def requests(draw, figures=None):
    """Consistent requests; with `figures`, earlier returns also state whatever that strategy draws."""
    day, relationship = draw(days), draw(relationships)
    ages = st.sampled_from([0, 400, 3652, 3653]) | st.integers(0, 5800)
    common = {
        "gift_date": ages.map(lambda age: day - timedelta(days=age)),
        "value": amounts,
        "is_generation_skipping": flags,
        "is_minor_recipient": st.sampled_from([None, None, True]),
    }
    if figures is not None:
        names = [
            "deduction_used",
            "marriage_childbirth_deduction_used",
            "taxable_base",
            "calculated_tax",
            "surtax",
        ]
        stated = st.dictionaries(st.sampled_from(names), figures, max_size=2)
    else:
        stated = st.just({})
    donors = st.just({"same_donor": True}) | st.fixed_dictionaries(
        {
            "same_donor": st.sampled_from([None, False]),
            "donor_relationship": st.just(relationship) | relationships,
        }
    )
    priors = st.builds(lambda a, b, c: PriorGift(**a, **b, **c), st.fixed_dictionaries(common), donors, stated)
    return GiftTaxInput(
        gift_date=day,
        donor_relationship=relationship,
        gift_property_value=draw(amounts),
        is_generation_skipping=draw(st.booleans()),
        is_minor_recipient=draw(st.booleans()),
        is_non_resident=draw(st.sampled_from([False, False, False, True])),
        marriage_deduction_amount=draw(claims),
        childbirth_deduction_amount=draw(claims),
        secured_debt=draw(claims),
        appraisal_fee=draw(claims),
        prior_gifts=draw(st.lists(priors, max_size=6)),
        as_of=draw(st.none() | days),
    )


def assert_adds_up(steps):
    """Each total is the sum of the lines above it, and 산출세액 starts a new sum."""
    running = 0
    for step in steps:
        if step.is_total:
            assert step.value == running >= 0
        else:
            running = step.value + (0 if step.key == "calculated_tax" else running)


def assert_coherent(result):
    assert_adds_up(result.steps)
    assert result.steps[-1].value == result.payable_tax
    assert result.taxable_base <= result.taxable_value - result.total_deduction
    if late := result.late_filing:
        assert_adds_up(late.steps)
        assert late.steps[-1].value == late.total_due >= result.payable_tax
    if parts := result.instalments:
        assert parts.first_payment + parts.second_payment == result.payable_tax


def outcome(request):
    """Every figure of the answer, or None for a refusal."""
    with suppress(MundapError):
        return calculate(request, TODAY).model_dump(exclude={"warnings"})
    return None


@thoroughly
@given(requests())
def test_steps_add_up_to_the_total(request):
    assert_coherent(calculate(request, TODAY))


@thoroughly
@given(requests(figures=amounts))
def test_any_stated_figures_give_a_coherent_answer_or_a_refusal(request):
    with suppress(MundapError):
        assert_coherent(calculate(request, TODAY))


@thoroughly
@given(requests(), st.integers(1, 10) | amounts)
def test_more_gift_never_means_less_tax(request, extra):
    larger = request.model_copy(update={"gift_property_value": request.gift_property_value + extra})
    more, less = calculate(larger, TODAY), calculate(request, TODAY)
    # The surtax is a share of a tax already cut to the won, so it can dip by one as its share shrinks.
    dip = 1 if more.surtax < less.surtax else 0
    assert more.payable_tax >= less.payable_tax - dip


@thoroughly
@given(requests() | requests(figures=amounts), st.data())
def test_the_order_of_earlier_gifts_is_irrelevant(request, data):
    shuffled = request.model_copy(update={"prior_gifts": data.draw(st.permutations(request.prior_gifts))})
    assert outcome(shuffled) == outcome(request)


@thoroughly
@given(st.lists(st.integers(10 * M, 3_000 * M), min_size=2, max_size=6), st.booleans())
def test_splitting_a_gift_within_ten_years_saves_nothing(values, skipping):
    history, paid = [], 0
    for year, value in enumerate(values, start=2019):
        paid += tax(value, *history, on=f"{year}-06-01", is_generation_skipping=skipping).final_tax
        history.append(prior(f"{year}-06-01", value))
    at_once = tax(sum(values), is_generation_skipping=skipping).final_tax
    # Within one bracket the limit on the credit, rounded down, can cost a won a return.
    assert at_once <= paid <= at_once + len(values)


@thoroughly
@given(
    st.lists(st.tuples(st.integers(1, 6), st.integers(M, 5_000 * M) | st.just(5 * M)), max_size=5),
    amounts,
    st.booleans(),
)
def test_copying_each_result_into_the_next_request_changes_nothing(history, value, skipping):
    bare, stated, year = [], [], 2016
    for gap, amount in history:
        result = tax(amount, *stated, on=f"{year}-06-01", is_generation_skipping=skipping)
        bare.append(prior(f"{year}-06-01", amount))
        figures = result.model_dump(include={"taxable_base", "calculated_tax", "surtax"})
        stated.append(bare[-1] | figures)
        year += gap
    last = {"on": f"{year}-06-01", "is_generation_skipping": skipping}
    assert tax(value, *stated, **last).steps == tax(value, *bare, **last).steps
