"""From what the user said to the calculator's input."""

from collections import defaultdict
from datetime import date
from fractions import Fraction
from math import floor
from typing import Any

from pydantic_core import to_jsonable_python

from mundap.korean.periods import add_years
from mundap.tax.inheritance.estate import Estate, window_start
from mundap.tax.inheritance_chat.case import DEBTS, Case, Gift, Role
from mundap.tax.law import first_derivable_day, law_on
from mundap.tax.rates import tax_on
from mundap_shared.records import Json
from mundap_shared.wire.gift_tax import Relationship
from mundap_shared.wire.inheritance_tax import InheritanceTaxInput, LifetimeGift, Recipient

_DONORS = {"descendant": Relationship.ASCENDANT, "relative": Relationship.RELATIVE, "none": Relationship.OTHER}


def day_of_death(case: Case, today: date) -> date | None:
    """The day stated, or else one that stands in for it."""
    if case.death_date:
        return case.death_date
    if case.month_will_do and case.date_so_far and (period := case.date_so_far.period(today)):
        return period[0]
    return today if case.alive and not (case.likely and case.likely.death_date) else None


def collected(case: Case) -> Json:
    """The calculator's inputs that follow from the user's own words."""
    told = _stated(case)
    may_be_owed = [item for item in case.having(Role.LOAN, Role.UNKNOWN) if item.is_open]
    if case.having(Role.UNKNOWN):
        told.pop("debts", None)
    if (may_be_owed or any(item.value != 0 for item in case.having(Role.DEBT))) and not case.having(Role.NET_FINANCIAL):
        told.pop("net_financial_assets", None)
    if isinstance(case.spouse_percent, int) and (case.estate_value or not case.spouse_percent):
        told["spouse_actual_inheritance"] = _to_divide(told) * case.spouse_percent // 100
    gifts = [gift for gift in case.gifts or () if gift.value]
    if gifts or case.gifts == ():
        told["prior_gifts"] = [
            _without_none({"gift_date": _exact_day(gift), "recipient": gift.recipient, "value": gift.value})
            for gift in gifts
        ]
    values: Json = to_jsonable_python(told)
    return values


def calculator_input(case: Case, today: date) -> InheritanceTaxInput | None:
    """None until the date, the estate and the heirs are known."""
    day = day_of_death(case, today)
    if None in (day, case.estate_value, case.has_spouse, case.children_count):
        return None
    told = _stated(case) | {"death_date": day}
    request = InheritanceTaxInput(**told, prior_gifts=_with_their_returns(case.gifts or ()))
    if case.spouse_percent is None or not case.has_spouse:
        return request
    share = Estate(request).spouse_legal_share if case.spouse_percent == "legal" else Fraction(case.spouse_percent, 100)
    return request.model_copy(update={"spouse_actual_inheritance": floor(_to_divide(told) * share)})


def straddles_the_window(gift: Gift, death: date) -> bool:
    """Whether what is known of its date leaves open if it is added to the estate."""
    start = window_start(death, gift.recipient or Recipient.HEIR)
    return gift.period is None or gift.period[0] < start <= gift.period[1]


def is_too_old(gift: Gift, death: date) -> bool:
    return gift.period is not None and gift.period[1] < window_start(death, gift.recipient or Recipient.HEIR)


def house_value(case: Case) -> int | None:
    """The house that could be shared, if only one was named."""
    named = case.having(Role.SHARED_HOUSE) or case.having(Role.HOME)
    return named[0].value if len(named) == 1 else None


def _stated(case: Case) -> dict[str, Any]:
    house = house_value(case) if case.shares_house else None
    to_grandchildren = case.sum_of(Role.GRANDCHILD)
    bequests = case.sum_of(Role.BEQUEST, Role.GRANDCHILD)
    told = {
        "death_date": case.death_date,
        "estate_value": case.estate_value,
        "has_spouse": case.has_spouse,
        "children_count": case.children_count,
        "parents_count": case.parents_count,
        "spouse_actual_inheritance": case.sum_of(Role.SPOUSE),
        "debts": None if case.having(Role.DEPOSIT) else case.sum_of(*DEBTS),
        "public_charges": case.sum_of(Role.CHARGES),
        "funeral_cost": case.sum_of(Role.FUNERAL),
        "enshrinement_cost": case.sum_of(Role.ENSHRINEMENT),
        "appraisal_fee": case.sum_of(Role.FEE),
        "net_financial_assets": _net_financial_assets(case),
        "cohabiting_house_value": 0 if case.shares_house is False else house,
        "cohabiting_house_debt": case.sum_of(Role.LOAN) if house else None,
        "bequests_to_non_heirs": bequests,
        "grandchild_shares": [{"value": to_grandchildren, "is_minor": bool(case.grandchild_is_minor)}]
        if to_grandchildren
        else None,
        "minor_ages": case.minor_ages,
        "seniors_count": case.seniors_count,
        "disabled_life_expectancy_years": case.disabled_years,
        "is_non_resident_decedent": case.is_non_resident,
        "address_abroad": case.address_abroad,
        "filed_on_time": case.files,
    }
    return _without_none(told)


def _net_financial_assets(case: Case) -> int | None:
    """A debt to an unnamed lender is taken as a bank's, which gives the higher tax."""
    if case.having(Role.NET_FINANCIAL):
        return case.sum_of(Role.NET_FINANCIAL)
    assets = case.sum_of(Role.FINANCIAL)
    return None if assets is None else max(0, assets - (case.sum_of(Role.LOAN, Role.DEBT) or 0))


def _to_divide(told: dict[str, Any]) -> int:
    gone: int = sum(told.get(name, 0) for name in ("debts", "public_charges", "bequests_to_non_heirs"))
    return max(0, int(told.get("estate_value", 0)) - gone)


def _with_their_returns(gifts: tuple[Gift, ...]) -> list[LifetimeGift]:
    """Each gift's own base and tax under the law of its day, as if its taker had no other donor."""
    if not gifts:
        return []
    dated = [(first + (last - first) / 2, gift) for gift in gifts if gift.period for first, last in [gift.period]]
    by_taker: dict[str | None, list[LifetimeGift]] = defaultdict(list)
    for day, gift in sorted(dated, key=lambda pair: pair[0]):
        if not gift.value or day < first_derivable_day():
            continue
        law, to_spouse = law_on(day), gift.recipient is Recipient.SPOUSE
        returns = by_taker[Recipient.SPOUSE if to_spouse else gift.taker]
        earlier = [other for other in returns if other.gift_date >= add_years(day, -law.aggregation_years)]
        allowance = law.allowance(Relationship.SPOUSE if to_spouse else _DONORS[gift.tie], minor=False)
        base = max(0, gift.value - max(0, allowance - sum(other.value - other.taxable_base for other in earlier)))
        before = sum(other.taxable_base for other in earlier)
        returns.append(
            LifetimeGift(
                gift_date=day,
                recipient=gift.recipient or Recipient.HEIR,
                value=gift.value,
                taxable_base=base,
                calculated_tax=min(base // 2, tax_on(before + base, law) - tax_on(before, law)),
            )
        )
    return [gift for returns in by_taker.values() for gift in returns]


def _exact_day(gift: Gift) -> date | None:
    return gift.period[0] if gift.period and gift.period[0] == gift.period[1] else None


def _without_none(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
