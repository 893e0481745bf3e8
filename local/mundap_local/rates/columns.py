"""The columns of a wage table and of a table of norms, by their usual headings."""

import re
from collections.abc import Sequence

from mundap.labor.norms import plain

HEADINGS = {
    "effective_from": "적용일 적용일자 적용시작일 시행일 기준일 적용시기",
    "trade": "직종명 직종 직종명칭",
    "daily_wage": "노임단가 노임 시중노임단가 시중노임 일당 단가 임금 일급",
    "edition": "연도 년도 품셈연도 적용연도",
    "division": "부문",
    "section_id": "절 절번호 항목번호 품셈번호",
    "work_name": "공종 공종명 품명 항목명 작업명",
    "method": "공법 시공방법 방법",
    "spec": "규격",
    "unit": "단위",
    "basis": "기준 산정기준 품기준",
    "per": "시공량 기준수량 일당시공량",
    "days": "품 인원 공량 수량",
    "page": "쪽 페이지",
    "has_equipment": "장비 장비유무",
    "tool_pct": "공구손료 공구손료율",
}
WAGE_COLUMNS = ("trade", "daily_wage")
NORM_COLUMNS = ("division", "section_id", "work_name", "unit", "basis", "per", "trade", "days")


def _key(heading: str) -> str:
    """노임 단가(원/일) → 노임단가"""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", plain(heading))


_COLUMNS = {_key(word): column for column, words in HEADINGS.items() for word in (column, *words.split())}


def heading_of(cells: Sequence[str]) -> list[str | None] | None:
    """Each cell's column, if this row is the heading."""
    columns = [_COLUMNS.get(_key(cell)) for cell in cells]
    return columns if "trade" in columns and {"daily_wage", "days"} & set(columns) else None


def title(column: str) -> str:
    return f"{HEADINGS[column].split()[0]}({column})"
