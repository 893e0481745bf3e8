from datetime import date, datetime
from decimal import Decimal

import pytest
from openpyxl import Workbook

from mundap_local.rates.reading import read_rates
from mundap_shared.errors import Code, MundapError

DAY = date(2027, 1, 1)
WAGES = {"보통인부": 175_000, "플랜트용접공": 289_745}
TABLE = '적용일,직종명,노임단가(원)\n2027-01-01,보통인부,175000\n2027-01-01,플랜트 용접공,"289,745원"\n'
NORMS = "edition,division,section_id,work_name,method,spec,unit,basis,per,trade,days\n2027,공통,6-3-3,유로폼,,보통,m2,crew_day,35,형틀목공,4\n2027,공통,6-3-3,유로폼,,보통,m2,crew_day,35,보통인부,1\n"


@pytest.fixture
def read(tmp_path):
    def read(content, effective_from=None):
        path = tmp_path / "rates"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_rates(path, effective_from)

    return read


@pytest.mark.parametrize(
    "content",
    [
        *(TABLE.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "cp949", "utf-16")),
        *(TABLE.replace(",", separator).replace(f"289{separator}", "289,") for separator in ";\t|"),
        *(
            TABLE.replace("2027-01-01", day)
            for day in ("2027. 1. 1.", "20270101", "2027년 1월 1일", "2027/1/1 00:00", "46388")
        ),
        "2027년 상반기 노임, 잠정\n\n" + TABLE.replace("\n", "\r\n,,\r\n") + "※ 8시간 기준\n",
        TABLE + "2027-01-01,궤도공,-\n",
    ],
)
def test_wages_as_people_save_them(read, content):
    (table,) = read(content).wage_tables
    assert (table.effective_from, table.daily) == (DAY, WAGES)


def test_a_workbook_with_a_cover_and_merged_dates(tmp_path):
    workbook = Workbook()
    workbook.active.append(["표지"])
    sheet = workbook.create_sheet("노임")
    for row in (
        ["노임표"],
        ["적용일", "직 종 명", "노임단가"],
        [datetime.fromisoformat("2027-01-01"), "보통인부", 175000.0],
        [None, "*플랜트용접공", "289,745"],
    ):
        sheet.append(row)
    sheet.merge_cells("A3:A4")
    workbook.save(tmp_path / "rates.xlsx")
    (table,) = read_rates(tmp_path / "rates.xlsx").wage_tables
    assert (table.effective_from, table.daily) == (DAY, WAGES)


def test_a_file_without_a_date_takes_the_option(read):
    assert read("직종명,노임단가\n보통인부,175000", DAY).wage_tables[0].effective_from == DAY


def test_the_rows_of_one_item_make_its_crew(read):
    (norm,) = read(NORMS).norms
    assert (norm.unit, norm.days_per_unit()) == (
        "㎡",
        {"형틀목공": Decimal("0.114"), "보통인부": Decimal("0.029")},
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (TABLE.replace("175000", "175.000"), "2행: 노임단가"),
        (TABLE.replace("175000", "175,000"), "2행: 머리글보다"),
        (TABLE.replace("175000", ""), "2행: 노임단가"),
        (TABLE.replace("2027-01-01", "01/09/2027"), "2행: 적용일"),
        (TABLE + "2027-01-01,보통인부,180000", "4행: 보통인부"),
        ("직종명,노임단가\n보통인부,175000", "--effective-from"),
        ("직종명,노임단가,노임단가\n보통인부,175000,172000", "둘 이상"),
        (NORMS.replace("basis", "note"), "basis"),
        (NORMS.replace("6-3-3", "2006-03-03"), "날짜로"),
        (NORMS.replace("35,보통", "40,보통"), "3행"),
        (NORMS.replace("형틀목공,4", "형틀목공,0"), "2행: 품"),
        ("", "가져올 행이 없습니다"),
        (b"PK\x03\x04 cut short", "읽을 수 없습니다"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(read, content, words):
    with pytest.raises(MundapError) as caught:
        read(content)
    assert caught.value.code is Code.RATES_INVALID
    assert words in caught.value.message
