"""A set of norms and wage tables, and the file format that the built-in book and imports share.

The file is JSON with one item to a line, so that a corrected figure is a one-line diff. Decimals are strings.
"""

import json
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from mundap.labor.norms import Norm, entity_id_of, place_of
from mundap.labor.wages import WageTable
from mundap_shared.errors import Code, MundapError
from mundap_shared.wire.labor import Basis

FORMAT = 1


class Rates(NamedTuple):
    norms: tuple[Norm, ...] = ()
    wage_tables: tuple[WageTable, ...] = ()

    def updated(self, newer: "Rates") -> "Rates":
        """An item is replaced whole, and a wage table trade by trade."""
        norms = {norm.entity_id: norm for norm in (*self.norms, *newer.norms)}
        tables = {table.effective_from: table for table in self.wage_tables}
        for table in newer.wage_tables:
            older = tables.get(table.effective_from, table)
            tables[table.effective_from] = WageTable(table.effective_from, {**older.daily, **table.daily}, table.source)
        return Rates(tuple(norms.values()), tuple(tables.values()))


class Sheet:
    """The items under one heading of a file. They become norms when they are first wanted."""

    def __init__(self, heading: list[Any], items: list[list[Any]]) -> None:
        self.section_id: str = heading[2]
        self._heading = heading
        self._items = items

    @cached_property
    def norms(self) -> list[Norm]:
        return [_norm(self._heading, item) for item in self._items]

    def entity_ids(self) -> list[str]:
        edition, division, section_id = self._heading[:3]
        return [entity_id_of(edition, place_of(division, section_id, *item[:2])) for item in self._items]


def encode(rates: Rates) -> bytes:
    wages = (_json([str(t.effective_from), t.source, dict(t.daily)]) for t in rates.wage_tables)
    works = (f"[{_json(heading)},{_lines(*map(_item, norms))}]" for heading, norms in groupby(rates.norms, _heading))
    return f'{{"format":{FORMAT},"wages":{_lines(*wages)},"works":{_lines(*works)}}}\n'.encode()


def decode(content: bytes) -> Rates:
    sheets, wage_tables = decode_lazily(content)
    return Rates(tuple(norm for sheet in sheets for norm in sheet.norms), wage_tables)


def decode_lazily(content: bytes) -> tuple[list[Sheet], tuple[WageTable, ...]]:
    file = json.loads(content)
    if file["format"] > FORMAT:
        raise MundapError(Code.FORMAT_TOO_NEW)
    return (
        [Sheet(heading, items) for heading, items in file["works"]],
        tuple(WageTable(date.fromisoformat(day), daily, source) for day, source, daily in file["wages"]),
    )


def _heading(norm: Norm) -> list[object]:
    tools = None if norm.tool_percent is None else str(norm.tool_percent)
    place = [norm.edition, norm.division, norm.section_id, norm.work_name, norm.page]
    return [*place, norm.unit, norm.basis, norm.has_equipment, tools, norm.provenance]


def _item(norm: Norm) -> str:
    return _json([norm.method, norm.spec, str(norm.per), {t: str(days) for t, days in norm.crew.items()}])


def _norm(heading: list[Any], item: list[Any]) -> Norm:
    edition, division, section_id, work_name, page, unit, basis, has_equipment, tools, provenance = heading
    method, spec, per, crew = item
    return Norm(
        edition=edition,
        division=division,
        section_id=section_id,
        work_name=work_name,
        method=method,
        spec=spec,
        unit=unit,
        basis=Basis(basis),
        per=Decimal(per),
        crew={trade: Decimal(days) for trade, days in crew.items()},
        provenance=provenance,
        page=page,
        has_equipment=has_equipment,
        tool_percent=None if tools is None else Decimal(tools),
    )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _lines(*entries: str) -> str:
    return "[\n" + ",\n".join(entries) + "]"
