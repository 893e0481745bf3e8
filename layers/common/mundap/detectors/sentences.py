"""The sentences of a reply, without its code and quotations, and whose voice each is in."""

import re
from collections.abc import Iterator, Sequence

from mundap.detectors.cues import has
from mundap.markdown.lines import cells, plain
from mundap.markdown.names import unnumbered
from mundap.markdown.outline import Block, Kind
from mundap_shared.frozen import Frozen

_VERBATIM = re.compile(r"`[^`]{1,300}`|“[^“”|]{1,600}”")
"""These may run over a line's end."""
_QUOTED = re.compile(r"""\"[^"]{1,300}"|‘[^‘’]{1,300}’|「[^「」]{1,300}」|(?<!\w)'[^']{1,300}'""")
_BREAK = re.compile(r"(?<=[^\d\s][.?!])(?<!\b[A-Z문답]\.)\s|(?<=[다요]\.)(?=[가-힣])")
_LABEL_CHARS = 30


class Sentence(Frozen):
    text: str
    kind: Kind
    line: int
    """Sentences of one line or table row share this number."""
    recorded: bool
    """It is set down as someone else's: in an FAQ, a survey, a checklist, minutes or a block quote."""
    notice: bool
    """It stands under a heading such as 협조 요청, where an organisation addresses its readers."""


def sentences(blocks: Sequence[Block], under: str = "") -> list[Sentence]:
    """`under` is the heading above the first block."""
    found: list[Sentence] = []
    settings = {0: _setting(under, is_title=False)}
    introduced = False
    number = 0
    for block in blocks:
        if block.kind is Kind.HEADING:
            settings = {level: setting for level, setting in settings.items() if level < block.level}
            settings[block.level] = _setting(plain(block.text), is_title=block.level == 1 and not found)
        if block.kind in (Kind.HEADING, Kind.PARAGRAPH):
            introduced = False
        quoting, notice = map(any, zip(*settings.values(), strict=True))
        for line, recorded in _lines(block):
            number += 1
            recorded = recorded or quoting or introduced
            found += (Sentence(text, block.kind, number, recorded, notice) for part in line for text in split(part))
            introduced = introduced or (block.kind is Kind.PARAGRAPH and _introduces_quotes(line[0]))
    return found


def split(line: str) -> list[str]:
    return [text for part in _BREAK.split(_QUOTED.sub("“”", line)) if (text := part.strip())]


def _setting(heading: str, *, is_title: bool) -> tuple[bool, bool]:
    """Whether what follows is on record, and whether it is a notice. A report on a survey is not a questionnaire."""
    if has("asking", heading):
        return False, False
    return has("quoting", heading) and not (is_title and has("reporting", heading)), has("notice", heading)


def _introduces_quotes(line: str) -> bool:
    return (len(line) <= _LABEL_CHARS or line.endswith(":") or "다음" in line) and has("quoting", line)


def _lines(block: Block) -> Iterator[tuple[list[str], bool]]:
    """Each line, or row of cells, and whether its own form marks it as someone else's."""
    if block.kind is Kind.CODE:
        return
    sources = _VERBATIM.sub("“”", block.text).split("\n")
    if block.kind is Kind.TABLE:
        quoting = has("quoting", sources[0]) or has("answers", sources[0])
        yield from ((cells(row), quoting or has("recorded", row)) for row in sources[2:])
        return
    for source in sources:
        line = plain(source.lstrip("> "))
        yield [unnumbered(line)], block.kind is Kind.QUOTE or has("recorded", line)
