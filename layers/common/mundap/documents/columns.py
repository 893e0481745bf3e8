"""Fitting a table to the page: the size of its type, the widths of its columns, and where to divide it."""

import math
import string
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from mundap.documents.content import Table, Text, plain
from mundap.documents.design import CELL_PADDING_X, TABLE_SIZES, TEXT_WIDTH, Align
from mundap_shared.frozen import Frozen

_WIDEST_WORD_EMS = 7
_WIDEST_FIGURE_EMS = 13
"""A longer word, or figure, may be broken."""
_FEW_LINES = 12
_SLACK = 1.1
"""For bold type, and for a reader's font that is wider than ours."""
_EMS = {
    **dict.fromkeys(string.printable, 0.57),
    **dict.fromkeys(string.digits, 0.63),
    **dict.fromkeys(string.ascii_uppercase + "+=<>~&#", 0.72),
    **dict.fromkeys(" ,.:;'!()[]|/-ijlI", 0.36),
    **dict.fromkeys("%@MWmw", 0.95),
}


class Grid(Frozen, dict=True):
    """A table, or some of its columns, as wide as the text."""

    rows: list[list[Text]]
    aligns: list[Align]
    widths: list[float]
    size: float
    indent: float

    @property
    def repeats_header(self) -> bool:
        return len(self.rows) > 1 and self.is_short(0)

    @cached_property
    def lines(self) -> list[int]:
        """About how many each row takes."""
        return [
            max(
                sum(math.ceil(ems(line) / room) or 1 for line in plain(cell).split("\n"))
                for cell, room in zip(row, self.rooms, strict=True)
            )
            for row in self.rows
        ]

    @cached_property
    def rooms(self) -> list[float]:
        """For each column's text, in ems."""
        return [(width - 2 * CELL_PADDING_X) / self.size for width in self.widths]

    @property
    def is_small(self) -> bool:
        """Such a table is kept on one page."""
        return sum(self.lines) <= _FEW_LINES

    def is_short(self, row: int) -> bool:
        """Such a row is kept on one page. One taller than the page would be cut off."""
        return self.lines[row] <= _FEW_LINES

    def cells(self, row: int) -> Iterator[tuple[Text, Align, float]]:
        aligns: list[Align] = self.aligns if row else ["center"] * len(self.aligns)
        return zip(self.rows[row], aligns, self.widths, strict=True)


class _Need(NamedTuple):
    """A column's width in ems: for its longest word, and for its longest line."""

    least: float
    most: float


def ems(text: str) -> float:
    """About how wide the text is set."""
    return sum(_EMS.get(char, 1) for char in text)


def fitted(table: Table) -> Iterator[Grid]:
    """One that is too wide even in small type continues below, each part with the first column."""
    room = TEXT_WIDTH - table.place.indent
    needs = [_need(column, align) for column, align in zip(zip(*table.rows, strict=True), table.aligns, strict=True)]
    size = next((size for size in TABLE_SIZES if _least(needs, size) <= room), TABLE_SIZES[-1])
    parts = [[0]]
    for column in range(1, len(needs)):
        if len(parts[-1]) > 1 and _least([needs[c] for c in (*parts[-1], column)], size) > room:
            parts.append([0])
        parts[-1].append(column)
    for part in parts:
        yield Grid(
            rows=[[row[column] for column in part] for row in table.rows],
            aligns=[table.aligns[column] for column in part],
            widths=_widths([needs[column] for column in part], size, room),
            size=size,
            indent=table.place.indent,
        )


def _need(column: Sequence[Text], align: Align) -> _Need:
    lines = {line for cell in column for line in plain(cell).split("\n")}
    words = {word for line in lines for word in line.split()}
    least = max((min(ems(word), _widest(word, align)) for word in words), default=0)
    most = max(map(ems, lines))
    # Prose in a column as narrow as its words would run down the page.
    least = max(least, min(most / 6, _WIDEST_WORD_EMS), 1)
    return _Need(least * _SLACK, max(least, most) * _SLACK)


def _widest(word: str, align: Align) -> float:
    return _WIDEST_FIGURE_EMS if align == "right" or word[0].isdigit() else _WIDEST_WORD_EMS


def _least(needs: Sequence[_Need], size: float) -> float:
    return sum(need.least * size + 2 * CELL_PADDING_X for need in needs)


def _widths(needs: Sequence[_Need], size: float, room: float) -> list[float]:
    """Short columns get a whole line first, and long ones share the rest."""
    widths = [_least([need], size) for need in needs]
    wanted = [(need.most - need.least) * size for need in needs]
    waiting = sorted((column for column, want in enumerate(wanted) if want), key=wanted.__getitem__)
    for turn, column in enumerate(waiting):
        share = math.sqrt(wanted[column]) / sum(math.sqrt(wanted[other]) for other in waiting[turn:])
        widths[column] += min(wanted[column], max(room - sum(widths), 0) * share)
    return [width * room / sum(widths) for width in widths]
