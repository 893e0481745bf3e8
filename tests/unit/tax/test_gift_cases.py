import tomllib
from pathlib import Path

import pytest

from mundap.tax.gift.calculator import calculate
from mundap_shared.wire.gift_tax import GiftTaxInput
from tests.unit.tax.gifts import TODAY

CASES = tomllib.loads(Path(__file__).with_name("gift_cases.toml").read_text("utf-8"))
CHAINS = [name for name, case in CASES.items() if "prior_gifts" in case]


def figures(case, priors):
    result = calculate(GiftTaxInput(**case["input"], prior_gifts=priors), TODAY)
    return result.model_dump(exclude={"warnings"})


@pytest.mark.parametrize("name", CASES)
def test_case_holds_to_the_won(name):
    case = CASES[name]
    result = figures(case, case.get("prior_gifts", []))
    assert {field: result[field] for field in case["expected"]} == case["expected"], case["story"]


@pytest.mark.parametrize("kept", [None, "deduction_used", "taxable_base", "calculated_tax", "surtax"])
@pytest.mark.parametrize("name", CHAINS)
def test_figures_left_out_of_earlier_returns_are_derived(name, kept):
    case = CASES[name]
    fields = {"gift_date", "value", "same_donor", "donor_relationship", kept}
    stripped = [{field: gift[field] for field in fields & gift.keys()} for gift in case["prior_gifts"]]
    assert figures(case, stripped) == figures(case, case["prior_gifts"])
