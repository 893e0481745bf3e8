import subprocess
import sys
from dataclasses import replace
from datetime import date
from decimal import Decimal
from importlib.resources import files

import pytest

from mundap.labor.book import built_in_book
from mundap.labor.rates import Rates, decode, encode
from mundap.labor.search.matching import search
from mundap.labor.wages import WageTable
from mundap_shared.errors import Code, MundapError
from tests.unit.labor.estimates import ARC, TIG, TODAY, item, price, warns


def test_the_whole_book_is_there():
    book = built_in_book()
    assert (len(book.norms), len({norm.section for norm in book.norms})) == (1927, 394)
    assert sum(len(norm.crew) for norm in book.norms) == 3645
    assert [len(table.daily) for table in book.wage_tables] == [112, 114, 118, 112]


def test_entity_ids_never_change():
    assert item(ARC)["entity_id"] == "2026-f250b998ef62"


def test_the_file_is_as_its_writer_would_leave_it():
    content = files("mundap.labor").joinpath("book.json").read_bytes()
    assert encode(decode(content)) == content


def test_a_newer_format_is_refused():
    with pytest.raises(MundapError) as caught:
        decode(b'{"format": 2}')
    assert caught.value.code is Code.FORMAT_TOO_NEW


def test_importing_the_code_reads_neither_the_book_nor_a_table():
    script = "from mundap.labor import book, calculator, lookup, tables; assert not book.built_in_book.cache_info().misses + tables.table.cache_info().misses"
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
