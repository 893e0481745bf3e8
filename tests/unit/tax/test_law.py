from datetime import date
from functools import cached_property
from itertools import pairwise

import pytest
from msgspec.structs import asdict

from mundap.tax.law import Law, MissingLawError, checked_through, cite, law_on
from mundap.tax.law.tables import load_tables
from mundap_shared.wire.gift_tax import Relationship

TABLES = {name: periods for name, periods in asdict(load_tables()).items() if isinstance(periods, tuple)}


@pytest.mark.parametrize("name", TABLES)
def test_periods_are_in_order_and_cite_an_article(name):
    starts = [period.since for period in TABLES[name]]
    assert starts == sorted(set(starts))
    assert all(cite(period.article) for period in TABLES[name])


@pytest.mark.parametrize("rates", TABLES["rates"])
def test_the_tax_does_not_jump_between_brackets(rates):
    for lower, upper in pairwise(rates.brackets):
        assert lower.up_to * (upper.percent - lower.percent) == 100 * (upper.offset - lower.offset)
    assert rates.brackets[-1].up_to is None


def test_every_parameter_is_known_on_the_checked_date():
    law = law_on(checked_through())
    parameters = [name for name, member in vars(Law).items() if isinstance(member, cached_property)]
    assert parameters
    assert all(getattr(law, name) for name in parameters)


def test_a_table_changes_on_its_first_day():
    before, after = law_on(date(2025, 3, 13)).relative_degrees, law_on(date(2025, 3, 14)).relative_degrees
    assert [(before.blood, before.in_law), (after.blood, after.in_law)] == [(6, 4), (4, 3)]


def test_a_missing_period_names_the_parameter_and_the_date():
    with pytest.raises(MissingLawError) as missing:
        law_on(date(1999, 12, 31)).allowance(Relationship.SPOUSE, minor=False)
    assert missing.value.details == {"parameter": "allowances", "date": "1999-12-31"}


def test_a_citation_links_to_its_article():
    assert cite("allowance").url == "https://www.law.go.kr/법령/상속세및증여세법/제53조"
    assert cite("gift_date").url == "https://www.law.go.kr/법령/상속세및증여세법시행령/제24조"
