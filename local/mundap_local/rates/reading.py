"""A file's rows as wage tables and norms. Any bad row stops the whole file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from typing import TypeVar

from mundap.labor.norms import Norm
from mundap.labor.rates import Rates
from mundap.labor.wages import WageTable
from mundap_local.rates import cells
from mundap_local.rates.columns import NORM_COLUMNS, WAGE_COLUMNS, heading_of, title
from mundap_local.rates.sheets import Line, sheets_in
from mundap_shared.errors import Code, MundapError, invalid
from mundap_shared.frozen import Frozen, replace

T = TypeVar("T")

_ROWS_NAMED = 10
_REMARK = re.compile(r"[※#]|\* |\[?주[\]):]|(출처|자료|비고) ?:")
_UNSURVEYED = "-"
_SOURCE = "가져온 노임표"


class RowError(Exception):
    pass


class Row(Frozen):
    columns: list[str | None]
    line: Line

    def text(self, column: str) -> str:
        return dict(zip(self.columns, self.line.cells, strict=False)).get(column, "")

    def optional(self, column: str, read: Callable[[str], T]) -> T | None:
        return self.required(column, read) if self.text(column) else None

    def required(self, column: str, read: Callable[[str], T]) -> T:
        if not (text := self.text(column)):
            raise RowError(f"{title(column)} 값이 비어 있습니다.")
        try:
            return read(text)
        except ValueError as error:
            raise RowError(f"{title(column)} ‘{text[:40]}’: {error}") from None


def read_rates(path: Path, effective_from: date | None = None) -> Rates:
    """`effective_from` dates wages that have no date, and its year is the edition of norms that have none."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise MundapError(Code.RATES_INVALID, f"파일을 열 수 없습니다: {path} ({error.strerror})") from error
    collected = _Collected(effective_from)
    problems = {}
    for row in (row for sheet in sheets_in(content) for row in _rows(sheet, effective_from)):
        try:
            collected.add(row)
        except RowError as error:
            problems[row.line.place] = str(error)
            if len(problems) == _ROWS_NAMED:
                break
    if problems:
        raise invalid(problems, Code.RATES_INVALID)
    if not (collected.norms or collected.wages):
        raise MundapError(
            Code.RATES_INVALID,
            "가져올 행이 없습니다. 직종명 열과, 노임단가 열 또는 품 열이 있어야 합니다.",
        )
    tables = (WageTable(day, daily, _SOURCE) for day, daily in sorted(collected.wages.items()))
    return Rates(tuple(collected.norms.values()), tuple(tables))


def _rows(sheet: list[Line], effective_from: date | None) -> Iterator[Row]:
    columns = None
    for line in sheet:
        filled = [cell for cell in line.cells if cell]
        if heading := heading_of(line.cells):
            columns = _checked(heading, line, effective_from)
        elif columns and filled and not (len(filled) == 1 and _REMARK.match(filled[0])):
            yield Row(columns, line)


def _checked(columns: list[str | None], line: Line, effective_from: date | None) -> list[str | None]:
    needed, dated_by = (NORM_COLUMNS, "edition") if "days" in columns else (WAGE_COLUMNS, "effective_from")
    if missing := [title(column) for column in needed if column not in columns]:
        problem = f"{', '.join(missing)} 열이 필요합니다."
    elif twice := [column for column in columns if column and columns.count(column) > 1]:
        problem = f"{title(twice[0])} 열이 둘 이상입니다. 하나만 남겨 주세요."
    elif dated_by not in columns and effective_from is None:
        problem = f"{title(dated_by)} 열이 없습니다. --effective-from으로 적용일을 알려 주세요."
    else:
        return columns
    raise invalid({line.place: problem}, Code.RATES_INVALID)


class _Collected:
    def __init__(self, effective_from: date | None) -> None:
        self._effective_from = effective_from
        self.wages: dict[date, dict[str, int]] = defaultdict(dict)
        self.norms: dict[str, Norm] = {}

    def add(self, row: Row) -> None:
        if any(row.line.cells[len(row.columns) :]):
            raise RowError("머리글보다 칸이 많습니다. 쉼표가 든 값은 큰따옴표로 감싸 주세요.")
        if "days" in row.columns:
            self._add_norm(row)
        elif row.text("daily_wage") != _UNSURVEYED:
            self._add_wage(row)

    def _add_wage(self, row: Row) -> None:
        given = self._effective_from
        day = row.optional("effective_from", cells.day) or given or row.required("effective_from", cells.day)
        if given and day != given:
            raise RowError(f"파일의 적용일({day})이 --effective-from({given})과 다릅니다.")
        trade, wage = row.required("trade", cells.trade), row.required("daily_wage", cells.wage)
        if self.wages[day].setdefault(trade, wage) != wage:
            raise RowError(f"{trade} 노임이 앞의 행과 다릅니다.")

    def _add_norm(self, row: Row) -> None:
        norm = self._norm(row)
        known = self.norms.setdefault(norm.entity_id, norm)
        if replace(known, crew=norm.crew) != norm:
            raise RowError("같은 항목의 앞 행과 공종명, 단위, 기준 또는 시공량 등이 다릅니다.")
        for trade, days in norm.crew.items():
            if known.crew.get(trade, days) != days:
                raise RowError(f"같은 항목의 {trade} 품이 앞의 행과 다릅니다.")
        self.norms[norm.entity_id] = replace(known, crew={**known.crew, **norm.crew})

    def _norm(self, row: Row) -> Norm:
        given = self._effective_from.year if self._effective_from else None
        return Norm(
            edition=row.optional("edition", cells.year) or given or row.required("edition", cells.year),
            division=row.required("division", cells.division),
            section_id=row.required("section_id", cells.section_id),
            work_name=row.required("work_name", cells.name),
            method=row.optional("method", cells.name) or "",
            spec=row.optional("spec", cells.name) or "",
            unit=row.required("unit", cells.unit),
            basis=row.required("basis", cells.basis),
            per=row.required("per", cells.output),
            crew={row.required("trade", cells.trade): row.required("days", cells.days)},
            provenance="imported",
            page=row.optional("page", cells.whole),
            has_equipment=row.optional("has_equipment", cells.flag),
            tool_percent=row.optional("tool_pct", cells.percent),
        )
