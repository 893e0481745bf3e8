"""A file as rows of text, whichever way it was saved."""

import csv
import io
import unicodedata
import warnings
from collections.abc import Iterator
from datetime import date
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from charset_normalizer import from_bytes
from openpyxl import load_workbook
from openpyxl.worksheet.worksheet import Worksheet

from mundap_local.rates.columns import heading_of
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import Frozen

_SAVE_AGAIN = "CSV(UTF-8 또는 CP949)나 XLSX로 다시 저장해 주세요."


class Line(Frozen):
    place: str
    cells: list[str]


def sheets_in(content: bytes) -> list[list[Line]]:
    try:
        return _workbook(content) if content.startswith(b"PK\x03\x04") else [_delimited(content)]
    except (BadZipFile, ParseError, KeyError, OSError, ValueError, csv.Error) as error:
        raise MundapError(Code.RATES_INVALID, f"파일을 읽을 수 없습니다. {_SAVE_AGAIN}") from error


def _delimited(content: bytes) -> list[Line]:
    decoded = from_bytes(content, cp_isolation=["utf_8", "cp949", "utf_16"], threshold=1).best()
    if decoded is None:
        raise MundapError(Code.RATES_INVALID, f"파일의 문자 인코딩을 알 수 없습니다. {_SAVE_AGAIN}")
    # Title rows mislead a sniffer, so the separator is the one under which the headings appear.
    for separator in ",\t;|":
        reader = csv.reader(io.StringIO(str(decoded), newline=""), delimiter=separator, skipinitialspace=True)
        lines = [Line(f"{reader.line_num}행", [_text(cell) for cell in cells]) for cells in reader]
        if any(heading_of(line.cells) for line in lines):
            return lines
    return []


def _workbook(content: bytes) -> list[list[Line]]:
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
        workbook = load_workbook(io.BytesIO(content), data_only=True)
    return [list(_lines(sheet)) for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _lines(sheet: Worksheet) -> Iterator[Line]:
    grid = [[_text(value) for value in row] for row in sheet.iter_rows(min_row=1, min_col=1, values_only=True)]
    # A cell merged downwards speaks for each of its rows.
    for merged in sheet.merged_cells.ranges:
        for row in grid[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = grid[merged.min_row - 1][merged.min_col - 1]
    return (Line(f"{sheet.title} 시트 {number}행", cells) for number, cells in enumerate(grid, 1))


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    # Fifteen digits are what a spreadsheet shows; the rest is binary noise.
    text = f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value)
    visible = "".join(char for char in text if char.isprintable() or char.isspace())
    return " ".join(unicodedata.normalize("NFC", visible).split())
