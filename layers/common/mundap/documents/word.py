"""DOCX. python-docx keeps the package, and the body is written as text, which long tables need for speed."""

import io
from collections.abc import Iterator
from datetime import datetime
from html import escape
from itertools import groupby
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.shared import Pt

from mundap.documents import design, word_styles
from mundap.documents.archives import repacked
from mundap.documents.columns import Grid, fitted
from mundap.documents.content import Block, Content, Marker, Paragraph, Span, Table, Text
from mundap.documents.design import Style
from mundap.documents.paging import paged
from mundap.documents.word_styles import STYLE_IDS, border, shading, twips, type_size

_LONGEST_PROPERTY = 255
_PAGE_NUMBER = (
    '<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr><w:r><w:t xml:space="preserve">- </w:t></w:r>'
    '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    '<w:r><w:t xml:space="preserve"> -</w:t></w:r></w:p>'
)
_CURRENT_WORD = (
    '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word"'
    ' w:val="15"/></w:compat>'
)
_AFTER_TABLE = f'<w:p><w:pPr><w:spacing w:line="{twips(design.TABLE_GAP)}" w:lineRule="exact"/></w:pPr></w:p>'
"""Word joins two tables that touch, and a table has no space of its own below it."""


def write(content: Content, created: datetime) -> bytes:
    body = _Body()
    xml = "".join(part for block in paged(content.blocks) for part in body.block(block)) or "<w:p/>"
    document = _blank(content.title, created)
    _fill(document.part.numbering_part.element, word_styles.numbering(body.lists))
    for address, link in body.links.items():
        document.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, address, link, is_external=True)
    document.save(saved := io.BytesIO())
    return repacked(
        saved.getvalue(),
        lambda name, part: (
            part.replace(b"<w:body>", f"<w:body>{xml}".encode()) if name == "word/document.xml" else part
        ),
    )


def _blank(title: str, created: datetime) -> Any:
    document = docx.Document()
    # The library's template brings a picture of itself and a second copy of its styles.
    for relationships in (document.part.rels, document.part.package.rels):
        for name, relationship in list(relationships.items()):
            if relationship.reltype.endswith(("/thumbnail", "/stylesWithEffects", "/customXml")):
                del relationships[name]
    _fill(document.styles.element, word_styles.styles())
    _fill(document.settings.element, _CURRENT_WORD)
    about = document.core_properties
    about.title, about.author, about.comments = title[:_LONGEST_PROPERTY], "", ""
    about.created = about.modified = created
    page = document.sections[0]
    page.page_width, page.page_height = Pt(design.PAGE_WIDTH), Pt(design.PAGE_HEIGHT)
    page.left_margin = page.right_margin = Pt(design.SIDE_MARGIN)
    page.top_margin = page.bottom_margin = Pt(design.TOP_MARGIN)
    page.footer_distance = Pt(design.FOOTER_MARGIN)
    _fill(page.footer.part.element, _PAGE_NUMBER)
    return document


def _fill(element: Any, xml: str) -> None:
    element[:] = parse_xml(f"<w:root {nsdecls('w')}>{xml}</w:root>")


class _Body:
    def __init__(self) -> None:
        self.lists: dict[Marker, int] = {}
        self.links: dict[str, str] = {}

    def block(self, block: Block) -> Iterator[str]:
        if isinstance(block, Table):
            yield from map(self._table, fitted(block))
        else:
            yield self._paragraph(block.style, self._placement(block), block.text)

    def _placement(self, paragraph: Paragraph) -> str:
        place, xml = paragraph.place, ""
        if paragraph.marker:
            number = self.lists.setdefault(paragraph.marker._replace(number=0), len(self.lists) + 1)
            xml += f'<w:numPr><w:ilvl w:val="{word_styles.list_level(place)}"/><w:numId w:val="{number}"/></w:numPr>'
        if place.quotes:
            xml += f"<w:pBdr>{border('left', 2, space=6)}</w:pBdr>"
        if place.quotes or (place.lists and not paragraph.marker):
            hanging = twips(design.INDENT) if paragraph.marker else 0
            xml += f'<w:ind w:left="{twips(place.indent)}" w:hanging="{hanging}"/>'
        return xml

    def _paragraph(self, style: Style, properties: str, text: Text, size: float | None = None) -> str:
        parts = [f'<w:p><w:pPr><w:pStyle w:val="{STYLE_IDS[style]}"/>{properties}</w:pPr>']
        for address, spans in groupby(text, lambda span: span.link):
            runs = "".join(_run(span, size) for span in spans)
            if address:
                link = self.links.setdefault(address, f"link{len(self.links)}")
                runs = f'<w:hyperlink r:id="{link}">{runs}</w:hyperlink>'
            parts.append(runs)
        return "".join([*parts, "</w:p>"])

    def _table(self, grid: Grid) -> str:
        columns = "".join(f'<w:gridCol w:w="{twips(width)}"/>' for width in grid.widths)
        return (
            f'<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="{twips(sum(grid.widths))}" w:type="dxa"/>'
            f'<w:tblInd w:w="{twips(grid.indent)}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
            f'<w:tblLook w:val="0020" w:firstRow="1"/></w:tblPr><w:tblGrid>{columns}</w:tblGrid>'
            + "".join(self._row(grid, row) for row in range(len(grid.rows)))
            + f"</w:tbl>{_AFTER_TABLE}"
        )

    def _row(self, grid: Grid, row: int) -> str:
        is_header = row == 0 and grid.repeats_header
        with_next = is_header or (grid.is_small and row < len(grid.rows) - 1)
        parts = [f"<w:tr><w:trPr>{'<w:cantSplit/>' * grid.is_short(row)}{'<w:tblHeader/>' * is_header}</w:trPr>"]
        for text, align, width in grid.cells(row):
            paragraph = self._paragraph(
                Style.CELL,
                f'{"<w:keepNext/>" * with_next}<w:jc w:val="{align}"/>',
                text if row else [span._replace(bold=True) for span in text],
                None if grid.size == Style.CELL.value.size else grid.size,
            )
            parts.append(
                f'<w:tc><w:tcPr><w:tcW w:w="{twips(width)}" w:type="dxa"/>{"" if row else shading(design.HEADER_FILL)}'
                f'<w:vAlign w:val="center"/></w:tcPr>{paragraph}</w:tc>'
            )
        return "".join([*parts, "</w:tr>"])


def _run(span: Span, size: float | None) -> str:
    style = "Hyperlink" if span.link else "VerbatimChar" if span.code else ""
    properties = (
        f'<w:rStyle w:val="{style}"/>' * bool(style)
        + "<w:b/>" * span.bold
        + "<w:i/>" * span.italic
        + "<w:strike/>" * span.strike
        + f'<w:color w:val="{span.color}"/>' * bool(span.color)
        + (type_size(size) if size else "")
    )
    lines = (f'<w:t xml:space="preserve">{escape(line, quote=False)}</w:t>' for line in span.text.split("\n"))
    return f"<w:r><w:rPr>{properties}</w:rPr>{'<w:br/>'.join(lines)}</w:r>"
