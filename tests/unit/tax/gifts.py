"""Short ways to write a gift-tax request. Amounts read in millions of won: 100 * M is 1억."""

from datetime import date

from mundap.tax.gift.calculator import calculate
from mundap_shared.wire.gift_tax import GiftTaxInput, GiftTaxResult

M = 1_000_000
TODAY = date(2026, 12, 25)


def tax(value, *priors, on="2026-12-01", donor="직계존속", **fields) -> GiftTaxResult:
    request = GiftTaxInput(
        gift_date=on, donor_relationship=donor, gift_property_value=value, prior_gifts=list(priors), **fields
    )
    return calculate(request, TODAY)


def prior(on, value, **fields):
    return {"gift_date": on, "value": value, "same_donor": True, **fields}


def from_another(on, value, donor="직계존속", **fields):
    return prior(on, value, same_donor=False, donor_relationship=donor, **fields)


def warns(result, words) -> bool:
    return any(words in warning for warning in result.warnings)
