import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from unittest.mock import Mock

import pytest

from mundap.labor.book import built_in_book
from mundap.labor.rates import Rates, encode
from mundap.labor.wages import WageTable
from mundap.usecases.rates import current_book, import_rates
from mundap_local.emulator import moto_server
from mundap_local.stores import open_aws, open_sqlite
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import replace
from mundap_shared.ports import Clock

DAY = date(2027, 1, 1)


@pytest.fixture(params=["sqlite", "aws"])
def services(request, tmp_path, monkeypatch):
    if request.param == "sqlite":
        with open_sqlite(tmp_path, Clock()) as opened:
            yield opened
        return
    with moto_server() as url:
        monkeypatch.setenv("AWS_ENDPOINT_URL", url)
        for name in ("MUNDAP_TABLE", "MUNDAP_BUCKET"):
            monkeypatch.setenv(name, f"rates-{secrets.token_hex(6)}")
        yield open_aws(Clock())


def wages(**daily):
    # A source of its own keeps each test's book out of the cache that the process shares.
    return Rates(wage_tables=(WageTable(DAY, daily, secrets.token_hex(4)),))


def wage_of(services, trade):
    return current_book(services).wages_on(DAY).of(trade).daily


def test_without_imports_the_book_is_the_built_in_one(services):
    assert current_book(services) is built_in_book()


def test_a_later_import_corrects_an_earlier_and_is_seen_at_once(services):
    import_rates(services, wages(보통인부=180_000, 용접공=300_000))
    assert wage_of(services, "보통인부") == 180_000
    assert import_rates(services, wages(보통인부=181_000)).revision == 2
    assert (wage_of(services, "보통인부"), wage_of(services, "용접공")) == (181_000, 300_000)


def test_a_misspelt_trade_is_pointed_out(services):
    assert import_rates(services, wages(보통인뷰=180_000, 용접공=300_000)).unfamiliar_trades == ["보통인뷰"]


def test_importing_again_writes_nothing(services):
    rates = wages(보통인부=180_000)._replace(norms=built_in_book().norms[:5])
    import_rates(services, rates)
    watched = replace(services, table=Mock(wraps=services.table), blobs=Mock(wraps=services.blobs))
    assert not import_rates(watched, rates).changed
    assert not watched.table.commit.called
    assert not watched.blobs.put.called


def test_a_warm_read_is_one_table_read(services):
    import_rates(services, wages(보통인부=180_000))
    book = current_book(services)
    watched = replace(services, table=Mock(wraps=services.table), blobs=Mock(wraps=services.blobs))
    assert current_book(watched) is book
    assert (len(watched.table.method_calls), watched.blobs.method_calls) == (1, [])


def test_more_than_a_table_item_holds(services):
    rates = Rates(tuple(replace(n, edition=year) for year in (2027, 2028, 2029) for n in built_in_book().norms))
    assert len(encode(rates)) > 400 * 1024
    import_rates(services, rates)
    assert len(current_book(services).norms) == 4 * 1927


def test_simultaneous_imports_lose_nothing(services):
    trades = ["보통인부", "특별인부", "용접공", "배관공"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda trade: import_rates(services, wages(**{trade: 500_000})), trades))
    assert {wage_of(services, trade) for trade in trades} == {500_000}


def test_an_import_that_fails_to_commit_changes_nothing(services):
    table = Mock(wraps=services.table, commit=Mock(side_effect=MundapError(Code.STORE_UNAVAILABLE)))
    with pytest.raises(MundapError):
        import_rates(replace(services, table=table), wages(보통인부=180_000))
    assert current_book(services) is built_in_book()


def test_lost_imports_are_an_error_and_not_the_old_wages(services):
    import_rates(services, wages(보통인부=180_000))
    services.blobs.delete_all("rates/")
    with pytest.raises(MundapError) as caught:
        current_book(services)
    assert caught.value.code is Code.RATES_CORRUPT
