"""The solved figures, proved against the calculator."""

from datetime import date, timedelta
from random import Random

import pytest

from mundap.tax.gift.calculator import calculate
from mundap.tax.gift_chat.case import Case, LifeEvent, OtherGift
from mundap.tax.gift_chat.relation import Link
from mundap.tax.gift_plans.advice import Variant
from mundap.tax.gift_plans.after_tax import grossed_up
from mundap.tax.gift_plans.drafts import Draft, first_day_without
from mundap.tax.gift_plans.room import Room, renewals
from mundap.tax.gift_plans.savings import ways_to_save
from tests.support import TODAY

EOK = 100_000_000
BRACKET_ENDS = (EOK, 5 * EOK, 10 * EOK, 30 * EOK)


def link(path):
    return Link(path=path, giver=path, taker="본인")


def earlier(day, value, path=None):
    return OtherGift(link=path and link(path), value=value, period=(day, day))


def draft(path="F", **facts):
    return Draft.of(Case(link=link(path), **facts), TODAY)


def net_of(gift, value):
    return value - calculate(gift.request.model_copy(update={"gift_property_value": value}), TODAY).payable_tax


def random_draft(seed):
    random = Random(seed)
    others = tuple(
        earlier(TODAY - timedelta(random.randrange(1, 4500)), random.randrange(1, 120) * 10**6, random.choice("FMB"))
        for _ in range(random.randrange(4))
    )
    return draft(random.choice(["F", "FM", "S", "B", "X"]), other_gifts=others)


CASES = {
    "parent": draft(),
    "stranger": draft("X"),
    "minor grandchild": draft("FF", is_minor=True),
    "minor grandchild again": draft("FF", is_minor=True, other_gifts=(earlier(date(2020, 3, 2), 3 * EOK),)),
    "newlywed": draft(marriage=LifeEvent(claimed=True), other_gifts=(earlier(date(2020, 3, 2), 30_000_000),)),
}


def breaks(gift):
    """The last value before the floor, each bracket's end and the 40% surtax."""
    ample = gift.worth(100 * EOK).result
    offset = 100 * EOK - ample.taxable_base
    values = [Room.of(gift).gift.value, *(end + offset for end in BRACKET_ENDS), 20 * EOK - ample.added_prior_gifts]
    return [value for value in values if value > 100]


@pytest.mark.parametrize("gift", CASES.values(), ids=CASES)
def test_the_smallest_gift_is_what_brute_force_finds_around_every_break(gift):
    for edge in breaks(gift):
        nets = {value: net_of(gift, value) for value in range(edge - 40, edge + 41)}
        for target in (nets[edge - 3], nets[edge], nets[edge] + 1):
            found = grossed_up(gift, target).value
            enough = [value for value, net in nets.items() if net >= target]
            if enough:
                assert found == enough[0]
            else:  # Across a drop, the answer lies far beyond it.
                assert found > edge + 40
                assert net_of(gift, found) >= target > max(net_of(gift, found - step) for step in range(1, 30))


def test_a_sum_that_two_gifts_leave_gets_the_one_below_the_higher_surtax():
    gift = CASES["minor grandchild"]
    target = net_of(gift, 20 * EOK + 50_000_000)
    assert grossed_up(gift, target).value < 20 * EOK < grossed_up(gift, net_of(gift, 20 * EOK) + 1).value - EOK


@pytest.mark.parametrize("seed", range(25))
def test_the_room_is_untaxed_and_one_won_more_is_taxed(seed):
    gift = random_draft(seed)
    for room in (Room.of(gift), *renewals(gift)):
        most = room.gift
        assert not most.value or (most.tax, most.worth(room.deductions).tax) == (0, 0)
        assert most.worth(most.value + 1 if most.value else 100).tax > 0


@pytest.mark.parametrize("seed", range(25))
def test_the_renewed_room_is_taxed_one_day_earlier(seed):
    gift = random_draft(seed)
    for room in renewals(gift):
        request = room.gift.request
        assert calculate(request.model_copy(update={"gift_date": request.gift_date - timedelta(1)}), TODAY).payable_tax


@pytest.mark.parametrize(
    ("given", "free"),
    [
        (date(2020, 3, 2), date(2030, 3, 3)),
        (date(2020, 2, 29), date(2030, 3, 1)),
        (date(2018, 2, 28), date(2028, 3, 1)),
    ],
)
def test_the_allowance_comes_back_the_day_after_ten_years(given, free):
    (room,) = renewals(draft(other_gifts=(earlier(given, 50_000_000),)))
    assert (first_day_without(given), room.gift.day, room.gift.value) == (free, free, 50_499_999)


def test_a_minor_gains_room_on_turning_nineteen():
    birthday = date(2010, 5, 5)
    (room,) = renewals(draft(born=(birthday, birthday)))
    assert (room.gift.day, room.deductions) == (date(2029, 5, 5), 50_000_000)


@pytest.mark.parametrize("value", [120_000_000, 4 * EOK, 13 * EOK])
def test_no_other_split_over_ten_years_is_cheaper(value):
    gift = draft(value=value, no_life_event=True, other_gifts=(earlier(date(2024, 3, 2), 30_000_000),))
    (best,) = (row.payable_tax for row in ways_to_save(gift).rows if "나눠" in row.label)
    later = gift.on(first_day_without(TODAY))
    shares = range(value // 40, value, value // 40)
    assert best <= min(Variant("", (gift.worth(share), later.worth(value - share))).tax for share in shares)


@pytest.mark.parametrize(
    "gift",
    [
        *CASES.values(),
        *map(random_draft, range(6)),
        draft(debt=2 * EOK, appraisal_fee=10**6, other_gifts=(earlier(TODAY, EOK, "FM"), earlier(TODAY, EOK))),
    ],
)
def test_a_search_taxes_each_value_as_the_calculator_does(gift):
    tax_on, values = gift.tax_by_value, (0, 1, EOK, 2 * EOK + 1, 25 * EOK)
    assert [tax_on(value) for value in values] == [gift.worth(value).result.payable_tax for value in values]
