"""Worksheets whose formulas come with their results, for a viewer that does not calculate."""

import io
import re
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from msgspec import Struct
from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from mundap.documents import design
from mundap.documents.archives import repacked
from mundap.documents.columns import ems
from mundap.documents.content import printable
from mundap_shared.frozen import field

HEADER_ROW = 3
WON, TENTHS, FIGURE = "#,##0_ ", "#,##0.0_ ", "General_ "

_FACE = "맑은 고딕"
_INPUT_COLOR = "0000FF"
_LINE_POINTS, _TALLEST_ROW = 14, 409
_WIDTH_PER_EM = 1.8
_SIDE_MARGIN_INCHES = 0.4
_UNCALCULATED = re.compile(rb'(<c r="(\w+)"[^>]*><f>[^<]*</f>)<v ?(?:/>|></v>)')


class Formula(NamedTuple):
    text: str
    result: Decimal | int


Value = str | Decimal | int | Formula | None
"""A string is always text, and a bare number is there to be changed."""


class Column(NamedTuple):
    heading: str
    width: float
    number_format: str = FIGURE


class Row(NamedTuple):
    values: Sequence[Value]
    strong: bool = False
    """A heading or a total."""


class Sheet(Struct):
    name: str
    note: str
    columns: Sequence[Column]
    rows: list[Row] = field(default_factory=list)

    @property
    def next_row(self) -> int:
        return HEADER_ROW + len(self.rows) + 1

    def add(self, *values: Value, strong: bool = False) -> int:
        """Returns the row's number. A row of one value spans the sheet."""
        self.rows.append(Row(values, strong))
        return self.next_row - 1


def workbook(sheets: Sequence[Sheet], title: str, created: datetime) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.title, book.properties.creator, book.properties.created = title, None, created
    results = {
        f"xl/worksheets/sheet{number}.xml": _fill(book, book.create_sheet(sheet.name), sheet)
        for number, sheet in enumerate(sheets, 1)
    }
    book.save(saved := io.BytesIO())

    # openpyxl writes a formula or a value, never both.
    def with_results(name: str, part: bytes) -> bytes:
        return _UNCALCULATED.sub(lambda cell: b"%b<v>%b</v>" % (cell[1], results[name][cell[2]]), part)

    return repacked(saved.getvalue(), with_results)


def _fill(book: Workbook, page: Worksheet, sheet: Sheet) -> dict[bytes, bytes]:
    """Returns the result of each formula, by its cell."""
    _set_up(page, sheet)
    results = {}
    styles: dict[_Look, str] = {}
    header = Row([column.heading for column in sheet.columns], strong=True)
    for number, row in enumerate([header, *sheet.rows], HEADER_ROW):
        spans = len(row.values) == 1 < len(sheet.columns)
        for index, column in enumerate(sheet.columns):
            value = row.values[index] if index < len(row.values) else None
            cell = page.cell(number, index + 1)
            if isinstance(value, Formula):
                cell.value = f"={value.text}"
                results[cell.coordinate.encode()] = f"{Decimal(value.result):f}".encode()
            elif isinstance(value, str):
                cell.value = printable(value)
                cell.data_type = "s"
            else:
                cell.value = value
            look = _Look(column.number_format, isinstance(value, Decimal | int), row.strong, row is header, spans)
            if look not in styles:
                styles[look] = _style(book, look)
            cell.style = styles[look]
        page.row_dimensions[number].height = _height(row, sheet.columns) if not spans else _LINE_POINTS + 6
    return results


def _height(row: Row, columns: Sequence[Column]) -> float:
    """Set here, because a viewer that does not calculate does not fit rows either."""
    lines = (
        ceil(ems(value) * _WIDTH_PER_EM / column.width)
        for value, column in zip(row.values, columns, strict=False)
        if isinstance(value, str) and value
    )
    return min(max(lines, default=1) * _LINE_POINTS + 6, _TALLEST_ROW)


def _set_up(page: Worksheet, sheet: Sheet) -> None:
    for row, text in enumerate((sheet.name, sheet.note), 1):
        page.cell(row, 1, text)
        page.merge_cells(start_row=row, end_row=row, start_column=1, end_column=len(sheet.columns))
    page["A1"].font, page["A2"].font = Font(_FACE, 18, b=True, color=design.ACCENT), Font(_FACE, 9)
    page["A1"].alignment = Alignment("center", "center")
    page["A2"].alignment = Alignment(vertical="center", wrap_text=True)
    page.row_dimensions[1].height, page.row_dimensions[2].height = 36, 2 * _LINE_POINTS
    for index, column in enumerate(sheet.columns):
        # A figure that does not fit is shown as ###.
        values = (row.values[index] for row in sheet.rows if index < len(row.values))
        largest = max((value.result for value in values if isinstance(value, Formula)), default=0)
        page.column_dimensions[get_column_letter(index + 1)].width = max(column.width, len(f"{largest:,.1f}") + 2)
    page.freeze_panes = f"A{HEADER_ROW + 1}"
    page.print_title_rows = f"{HEADER_ROW}:{HEADER_ROW}"
    page.sheet_view.showGridLines = False
    page.page_setup.paperSize, page.page_setup.orientation = page.PAPERSIZE_A4, "landscape"
    page.page_setup.fitToPage, page.page_setup.fitToHeight = True, 0
    page.page_margins.left = page.page_margins.right = _SIDE_MARGIN_INCHES
    page.print_options.horizontalCentered = True
    assert page.oddFooter is not None
    page.oddFooter.center.text = "- &P -"


class _Look(NamedTuple):
    number_format: str
    is_input: bool
    strong: bool
    is_header: bool
    spans: bool


def _style(book: Workbook, look: _Look) -> str:
    name = "문답 " + " ".join(f"{part:d}" if isinstance(part, bool) else part for part in look)
    if name not in book.style_names:
        line = Side("thin", design.LINE)
        side = Side() if look.spans else line
        fill = design.HEADER_FILL if look.is_header or look.spans else design.CODE_FILL
        style = NamedStyle(
            name,
            font=Font(_FACE, 10, b=look.strong, color=_INPUT_COLOR if look.is_input else "000000"),
            fill=PatternFill("solid", fill) if look.strong else PatternFill(),
            border=Border(side, side, line, line),
            alignment=Alignment("center" if look.is_header else None, "center", wrap_text=not look.spans),
            number_format=look.number_format,
            hidden=True,
        )
        book.add_named_style(style)
    return name
