"""PDF, set by Typst. The text reaches the template as JSON, so it is never read as markup."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from typing import Any

import pylopdf_fonts_ko
import typst

from mundap.documents import design
from mundap.documents.columns import Grid, ems, fitted
from mundap.documents.content import Block, Content, Paragraph, Span, Table, Text
from mundap.documents.design import Style
from mundap.documents.paging import paged
from mundap_shared.packaged import packaged

_PIECE_CHARS = 3
_MOST_PIECES = 200
_UNBROKEN = re.compile(r"[^\s가-힣]{6,}")


def write(content: Content, created: datetime) -> bytes:
    document = {
        "title": content.title,
        "design": {name: value for name, value in vars(design).items() if name.isupper() and name != "HEADINGS"},
        "styles": {style.name: style.value._asdict() for style in Style},
        "blocks": [part for block in paged(content.blocks) for part in _parts(block)],
    }
    template = packaged("mundap.documents", "pdf.typ")
    inputs = {"document": json.dumps(document, ensure_ascii=False)}
    compiler = typst.Compiler(template, font_paths=_fonts(), sys_inputs=inputs)
    pdf = compiler.compile(format="pdf", timestamp=int(created.timestamp()))
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _fonts() -> typst.Fonts:
    """Lambda has no system fonts, and a file should not depend on where it was made."""
    return typst.Fonts(include_system_fonts=False, font_paths=[pylopdf_fonts_ko.sans_path().parent])


def _parts(block: Block) -> Iterator[dict[str, Any]]:
    if isinstance(block, Table):
        yield from map(_table, fitted(block))
    else:
        yield _paragraph(block)


def _paragraph(paragraph: Paragraph) -> dict[str, Any]:
    place, marker = paragraph.place, paragraph.marker
    return {
        "style": paragraph.style.name,
        "text": _text(paragraph.text, (design.TEXT_WIDTH - place.indent) / paragraph.style.value.size / 2),
        "indent": place.indent,
        "quoted": place.quotes > 0,
        "marker": marker and (f"{marker.number}." if marker.numbering else design.bullet(place.lists)),
    }


def _table(grid: Grid) -> dict[str, Any]:
    return {
        "rows": [[_text(cell, room) for cell, room in zip(row, grid.rooms, strict=True)] for row in grid.rows],
        "short": [grid.is_short(row) for row in range(len(grid.rows))],
        "small": grid.is_small,
        "aligns": grid.aligns,
        "widths": grid.widths,
        "size": grid.size,
        "indent": grid.indent,
        "repeats_header": grid.repeats_header,
    }


def _text(text: Text, room: float) -> list[dict[str, Any]]:
    return [{mark: value for mark, value in span._asdict().items() if value} | _pieces(span, room) for span in text]


def _pieces(span: Span, room: float) -> dict[str, list[str]]:
    """Typst lets a word run off the page, so one that is wider than `room` ems is cut where a line may end."""
    cuts = [
        cut
        for word in _UNBROKEN.finditer(span.text)
        if ems(word[0]) > room
        for cut in range(word.start() + _PIECE_CHARS, word.end(), _PIECE_CHARS)
    ]
    pieces = [span.text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    # Setting pieces takes quadratic time. A zero-width space does not, but is copied along with the text.
    return {"text": pieces if len(pieces) <= _MOST_PIECES else ["\N{ZERO WIDTH SPACE}".join(pieces)]}
