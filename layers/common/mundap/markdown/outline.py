"""The blocks and sections of a document, each with its place in the source, in time linear in its length."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from mundap.markdown.lines import LINE_END, plain
from mundap_shared.frozen import Frozen

DEEPEST = 6


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    """A paragraph inside a list."""
    TABLE = auto()
    QUOTE = auto()
    CODE = auto()
    RULE = auto()


class Block(Frozen):
    kind: Kind
    start: int
    end: int
    """Whole lines of the source, without the last one's line ending."""
    text: str = ""
    """Without the marks of a heading, list item or fence."""
    level: int = 0
    fence: str = ""
    """The marks that open a fenced block outside any list."""


class Section(Frozen):
    """A heading and everything up to the next one of its level or above."""

    source: str
    head: Block
    end: int
    parent: "Block | None"

    @property
    def heading(self) -> str:
        return plain(self.head.text)

    @property
    def text(self) -> str:
        return self.source[self.head.start : self.end]

    @property
    def body(self) -> str:
        return self.source[self.head.end : self.end]


_KINDS = {"table": Kind.TABLE, "quote": Kind.QUOTE, "fence": Kind.CODE, "code_block": Kind.CODE, "hr": Kind.RULE}
_PROSE = re.compile(r"\n|[.?!:]$|니다$")


def blocks(markdown: str) -> list[Block]:
    breaks = list(LINE_END.finditer(markdown))
    starts = [0, *(match.end() for match in breaks)]
    ends = [*(match.start() for match in breaks), len(markdown)]
    tokens = _block_parser().parse(markdown.removeprefix("\ufeff"))
    found = []
    for index, token in enumerate(tokens):
        if not token.map:
            continue
        start, end = starts[token.map[0]], ends[token.map[1] - 1]
        if token.type in _KINDS:
            fence = token.markup if token.type == "fence" and not token.level else ""
            found.append(Block(_KINDS[token.type], start, end, token.content, fence=fence))
        elif token.type in ("heading_open", "paragraph_open"):
            found.append(_text_block(token, tokens[index + 1].content, start, end))
    return found


def _text_block(opening: Token, text: str, start: int, end: int) -> Block:
    if opening.level:
        return Block(Kind.ITEM, start, end, text)
    # A writer who puts "---" right under a sentence means a rule, whatever CommonMark makes of it.
    if opening.type == "paragraph_open" or (opening.markup == "-" and _PROSE.search(text)):
        return Block(Kind.PARAGRAPH, start, end, text)
    return Block(Kind.HEADING, start, end, text, int(opening.tag[1]))


def headings(found: Sequence[Block]) -> list[Block]:
    return [block for block in found if block.kind is Kind.HEADING]


def sections(markdown: str, found: Sequence[Block]) -> list[Section]:
    """One for each heading, in their order, so a section's text holds that of its sub-sections."""
    heads = headings(found)
    ends: dict[Block, int] = {}
    parents: dict[Block, Block | None] = {}
    above: list[Block] = []
    for head in heads:
        while above and above[-1].level >= head.level:
            ends[above.pop()] = head.start
        parents[head] = above[-1] if above else None
        above.append(head)
    return [Section(markdown, head, ends.get(head, len(markdown)), parents[head]) for head in heads]


def at_level(head: Block, level: int) -> str:
    """The heading's line, written at another level."""
    return f"{'#' * min(level, DEEPEST)} {' '.join(head.text.splitlines())}".rstrip()


def spliced(markdown: str, edits: Sequence[tuple[int, int, str]]) -> str:
    """With each span, given in order, replaced by its text."""

    def pieces() -> Iterator[str]:
        position = 0
        for start, end, text in edits:
            yield markdown[position:start]
            yield text
            position = end
        yield markdown[position:]

    return "".join(pieces())


@cache
def _block_parser() -> MarkdownIt:
    """The block rules of our dialect, less the three that crafted input makes slow.

    Link references and quotes look ahead to the end of the text, again and again, and a table fills in
    every missing cell. Here a reference is a paragraph, and a quote or table is one undivided block.
    """
    reader = MarkdownIt("commonmark", {"html": False, "maxNesting": 60}).enable("table")
    reader.disable(["reference", "inline", "text_join"])
    reader.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    reader.block.ruler.at("blockquote", _quote, {"alt": ["paragraph", "blockquote", "list"]})
    return reader


def _table(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    if not rules_block.table(state, first, limit, True):
        return False
    if not silent:
        interrupters = state.md.block.ruler.getRules("blockquote")
        line = first + 2
        while _continues(state, line, limit) and not any(rule(state, line, limit, True) for rule in interrupters):
            line += 1
        _take(state, "table", first, line)
    return True


def _quote(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    if not rules_block.blockquote(state, first, limit, True):
        return False
    if not silent:
        line = first + 1
        while _continues(state, line, limit) and rules_block.blockquote(state, line, limit, True):
            line += 1
        _take(state, "quote", first, line)
    return True


def _continues(state: StateBlock, line: int, limit: int) -> bool:
    return line < limit and not state.isEmpty(line) and 0 <= state.sCount[line] - state.blkIndent < 4


def _take(state: StateBlock, name: str, first: int, end: int) -> None:
    token = state.push(name, "", 0)
    token.map = [first, end]
    token.content = state.getLines(first, end, state.blkIndent, False)
    state.line = end
