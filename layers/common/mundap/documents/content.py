"""A document as the writers take it: a flat run of paragraphs and tables, which is how word processors think."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from markdown_it.token import Token

from mundap.documents.design import HEADINGS, INDENT, QUOTE_INDENT, Align, Style
from mundap.markdown.parser import parser
from mundap_shared.frozen import Frozen, field, replace

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029]")
_NO_CHARACTERS = re.compile("[\ud800-\udfff\ufeff\ufffe\uffff]")
_NUMBERED = re.compile(r"(\d{1,2}|[IVXⅠ-Ⅻ]+)[.)]")


class Span(NamedTuple):
    text: str
    """A line feed in it is a line break."""
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False
    link: str = ""
    color: str = ""


Text = Sequence[Span]


class Place(NamedTuple):
    lists: int = 0
    quotes: int = 0

    @property
    def indent(self) -> int:
        return self.lists * INDENT + self.quotes * QUOTE_INDENT


class Numbering(NamedTuple):
    """One numbered list."""

    line: int
    """Tells lists apart, since each counts on its own."""
    place: Place
    start: int


class Marker(NamedTuple):
    """What a list item begins with: a bullet, or a number of a list."""

    numbering: Numbering | None = None
    number: int = 0


class Paragraph(Frozen):
    style: Style
    text: Text
    place: Place = field(default_factory=Place)
    marker: Marker | None = None


class Table(Frozen):
    rows: list[list[Text]]
    """The first is the header."""
    aligns: list[Align]
    place: Place


Block = Paragraph | Table


class Content(Frozen):
    title: str
    tokens: list[Token]
    blocks: list[Block]


def plain(text: Text) -> str:
    return "".join(span.text for span in text)


def printable(text: str) -> str:
    """Without what XML forbids, and with Hangul composed, which a Mac's file names and clipboard are not."""
    cleaned = _CONTROLS.sub(" ", _NO_CHARACTERS.sub("", text))
    return re.sub("[\u1100-\u11ff]+", lambda jamo: unicodedata.normalize("NFC", jamo[0]), cleaned)


def read(markdown: str, untitled: str) -> Content:
    tokens = parser().parse(printable(markdown))
    blocks = list(_without_idle_rules(list(_Reader(tokens).blocks(Place()))))
    first = blocks[0] if blocks else None
    title = plain(first.text) if isinstance(first, Paragraph) and first.style is Style.TITLE else ""
    return Content(" ".join(title.split()) or untitled, tokens, blocks)


def has_title(tokens: Sequence[Token]) -> bool:
    """Whether the text opens with its name, and not with the first of its sections."""
    if not tokens or tokens[0].type != "heading_open":
        return False
    alone = all(token.tag > tokens[0].tag for token in tokens[1:] if token.type == "heading_open")
    return alone or (tokens[0].tag == "h1" and not _NUMBERED.match(tokens[1].content))


class _Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = iter(tokens)
        self._title = tokens[0] if has_title(tokens) else None
        self._levels = sorted({t.tag for t in tokens if t.type == "heading_open" and t is not self._title})

    def blocks(self, place: Place) -> Iterator[Block]:
        """Up to the token that closes the quote or the item being read."""
        for token in self._tokens:
            match token.type:
                case "blockquote_close" | "list_item_close":
                    return
                case "blockquote_open":
                    yield from self.blocks(place._replace(quotes=place.quotes + 1))
                case "bullet_list_open" | "ordered_list_open":
                    yield from self._list(token, place._replace(lists=place.lists + 1))
                case "table_open":
                    yield self._table(place)
                case _ if token.nesting >= 0:
                    yield self._paragraph(token, place)

    def _paragraph(self, token: Token, place: Place) -> Paragraph:
        if token.type == "hr":
            return Paragraph(Style.RULE, [], place)
        if token.type in {"fence", "code_block"}:
            return Paragraph(Style.CODE, [Span(token.content.rstrip("\n").expandtabs(4))], place)
        if token is self._title:
            style = Style.TITLE
        elif token.type == "heading_open":
            style = HEADINGS[min(self._levels.index(token.tag), len(HEADINGS) - 1)]
        else:
            style = Style.ITEM if place.lists else Style.BODY
        return Paragraph(style, _text(next(self._tokens)), place)

    def _list(self, opening: Token, place: Place) -> Iterator[Block]:
        start = int(opening.attrs.get("start", 1))
        numbering = Numbering((opening.map or [0])[0], place, start) if opening.tag == "ol" else None
        for number, token in enumerate(self._tokens, start):
            if token.type != "list_item_open":
                return
            blocks = list(self.blocks(place))
            first = blocks[0] if blocks else None
            if not (isinstance(first, Paragraph) and first.style is Style.ITEM and first.place == place):
                blocks.insert(0, first := Paragraph(Style.ITEM, [], place))
            yield replace(first, marker=Marker(numbering, number))
            yield from blocks[1:]

    def _table(self, place: Place) -> Table:
        table = Table([], [], place)
        for token in self._tokens:
            match token.type:
                case "tr_open":
                    table.rows.append([])
                case "th_open":
                    table.aligns.append(cast(Align, token.attrs.get("align", "left")))
                case "inline":
                    table.rows[-1].append(_text(token))
                case "table_close":
                    break
        return table


def _text(inline: Token) -> Text:
    spans = []
    depth = {"strong": 0, "em": 0, "s": 0}
    link = ""
    for token in inline.children or []:
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.tag == "a":
            link = str(token.attrs.get("href", ""))
        # An entity such as &#12; becomes a character only here.
        elif text := "\n" if token.tag == "br" else printable(token.content).replace("\t", " ").replace("\r", " "):
            spans.append(Span(text, depth["strong"] > 0, depth["em"] > 0, depth["s"] > 0, token.tag == "code", link))
    return spans


def _without_idle_rules(blocks: list[Block]) -> Iterator[Block]:
    """A heading divides the page well enough without a line above it, and the title has its own."""
    styles = [None, *(block.style if isinstance(block, Paragraph) else None for block in blocks), None]
    for block, before, style, after in zip(blocks, styles, styles[1:], styles[2:], strict=False):
        if not (style is Style.RULE and (before is Style.TITLE or after in HEADINGS)):
            yield block
