import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest

from mundap.labor.book import Book, built_in_book
from mundap.labor.rates import Rates, decode, decode_lazily, encode
from mundap.labor.search.catalogue import built_in_listings, listings_of
from mundap.labor.search.matching import search
from mundap.labor.wages import WageTable
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import replace
from mundap_shared.packaged import packaged
from tests.unit.labor.estimates import ARC, TIG, TODAY, item, price, warns


def test_the_whole_book_is_there():
    book = built_in_book()
    assert (len(book.norms), len({norm.section for norm in book.norms})) == (1927, 394)
    assert sum(len(norm.crew) for norm in book.norms) == 3645
    assert [len(table.daily) for table in book.wage_tables] == [112, 114, 118, 112]


def test_entity_ids_never_change():
    assert item(ARC)["entity_id"] == "2026-f250b998ef62"


def test_the_file_is_as_its_writer_would_leave_it():
    content = packaged("mundap.labor", "book.json")
    assert encode(decode(content)) == content


def test_the_listed_works_are_those_of_the_book():
    book = built_in_book()
    assert len({norm.edition for norm in book.norms}) == 1, "works.tsv is for every year alike"
    listed, actual = list(built_in_listings()), listings_of(list(book.norms))
    stale = ["\t".join([*listing[:3], " ".join(listing.words)]) for listing in actual if listing not in listed]
    assert listed == actual, "Put these in search/works.tsv, in the book's order:\n" + "\n".join(stale)


def test_a_search_opens_only_the_sections_that_it_comes_down_to():
    sheets, wage_tables = decode_lazily(packaged("mundap.labor", "book.json"))
    book = Book(sheets, ()).overlaid(Rates(wage_tables=wage_tables))
    (norm,) = search(book, TODAY, ARC).items
    assert book.get(norm.entity_id) is norm
    assert book.get("2026-unknown") is None
    assert 0 < sum("norms" in vars(sheet) for sheet in sheets) < 20


def test_every_item_is_found_by_its_id_in_a_book_not_yet_opened():
    book = Book(*decode_lazily(packaged("mundap.labor", "book.json")))
    assert all(book.get(norm.entity_id) == norm for norm in built_in_book().norms)


def test_a_work_that_a_new_edition_renames_goes_by_its_new_name_alone():
    old = search(built_in_book(), TODAY, "목재 비탈 규준틀").items[0]
    book = built_in_book().overlaid(Rates((replace(old, edition=2027, work_name="경사 겨냥틀 설치"),)))
    assert [norm.edition for norm in search(book, date(2027, 1, 1), "겨냥틀").items] == [2027]
    assert old not in search(book, date(2027, 1, 1), old.label).items
    assert search(book, TODAY, old.label).items == (old,)


def test_a_newer_format_is_refused():
    with pytest.raises(MundapError) as caught:
        decode(b'{"format": 2}')
    assert caught.value.code is Code.FORMAT_TOO_NEW


def test_importing_the_code_reads_neither_the_book_nor_a_table():
    script = "from mundap.labor import book, calculator, lookup, tables; assert not book.built_in_book.cache_info().misses + tables.toml_table.cache_info().misses"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_an_imported_wage_table_starts_on_its_day_and_lends_from_the_last():
    book = built_in_book().overlaid(Rates(wage_tables=(WageTable(date(2027, 1, 1), {"플랜트용접공": 300_000}, "x"),)))
    assert price(item(TIG), book=book, as_of="2026-12-31").total_labor_cost == 1_245_240
    result = price(item(TIG), book=book, as_of="2027-01-01")
    assert result.total_labor_cost == 1_275_390
    assert warns(result, "특별인부는 2027년 1월 1일 노임표에 없어")
    assert not warns(result, "등록되지 않아")


def test_a_corrected_item_keeps_its_id_and_what_the_file_left_out():
    old = built_in_book().get(item(ARC)["entity_id"])
    new = replace(old, crew={"플랜트용접공": Decimal(1)}, page=None, tool_percent=None)
    (priced,) = price(item(ARC, 1), book=built_in_book().overlaid(Rates((new,)))).items
    assert (priced.labor_cost, priced.page, priced.tool_percent) == (289_745, old.page, 3)


def test_a_new_edition_takes_over_in_its_year():
    old = built_in_book().get(item(ARC)["entity_id"])
    book = built_in_book().overlaid(Rates((replace(old, edition=2027),)))
    assert [search(book, day, ARC).items[0].edition for day in (TODAY, date(2027, 1, 1))] == [2026, 2027]
    assert book.get(old.entity_id) == old
