"""A report as it is stored: one title, no doubled headings, and every other line as it was written."""

import re

from mundap.dialogue.wording import as_text
from mundap.markdown.lines import line_ending, plain
from mundap.markdown.names import Name
from mundap.markdown.outline import Block, at_level, blocks, headings, spliced

UNTITLED = "보고서"


def normalised(report: str, fallback_title: str) -> str:
    newline = line_ending(report)
    # Blank lines go, but not the first line's indent, which can make it code.
    text = re.sub(r"\A[\ufeff \t\r\n]*[\r\n]|\A\ufeff+", "", report).rstrip("\r\n")
    text = _undoubled(_titled(_undoubled(text), fallback_title, newline))
    return text.rstrip("\r\n") + newline


def title_of(markdown: str) -> str | None:
    """The words of the first top-level heading."""
    return next((plain(head.text) for head in headings(blocks(markdown)) if head.level == 1), None) or None


def _titled(text: str, fallback_title: str, newline: str) -> str:
    heads = headings(blocks(text))
    tops = [head for head in heads if head.level == 1]
    has_title = bool(tops) and tops[0] is heads[0] and _is_title(tops[0], alone=len(tops) == 1)
    if strays := tops[1:] if has_title else tops:
        # What stands under a demoted heading goes down with it.
        lowered = [head for head in heads if head.start >= strays[0].start]
        text = spliced(text, [(head.start, head.end, at_level(head, head.level + 1)) for head in lowered])
    if has_title:
        return text
    title = as_text(fallback_title) or UNTITLED
    return f"# {title}{newline * 2}{text}"


def _is_title(head: Block, *, alone: bool) -> bool:
    return bool(plain(head.text)) and (alone or not Name.of(head.text).is_sectional)


def _undoubled(text: str) -> str:
    """Of a run of headings that say the same with nothing between them, the highest stays."""
    runs: list[list[Block]] = []
    for head in headings(blocks(text)):
        if runs and not text[runs[-1][-1].end : head.start].strip() and _repeats(runs[-1], head):
            runs[-1].append(head)
        else:
            runs.append([head])
    edits = []
    for run in (run for run in runs if len(run) > 1):
        kept = min(run, key=lambda head: head.level)
        edits.append((run[0].start, run[-1].end, at_level(kept, kept.level)))
    return spliced(text, edits)


def _repeats(run: list[Block], head: Block) -> bool:
    name = Name.of(head.text)
    return bool(name.words) and name.agrees(Name.of(run[-1].text))
