"""Taking away what a model puts around a document: a preamble, a closing offer and a fence."""

import re
from collections.abc import Sequence

from mundap.detectors.cues import has
from mundap.detectors.sentences import sentences
from mundap.markdown.outline import Block, Kind, blocks, headings
from mundap_shared.frozen import Frozen

_FRAME_CHARS = 600
"""A preamble or closing any longer is a message in its own right."""
_STYLE_BLOCKS = 12
_WRAPPER = re.compile(r" {0,3}(?:`{3,}|~{3,})[ \t]*+(?:(markdown|md)|text|)[ \t]*+(?:\r\n?|\n)", re.IGNORECASE)
_FENCE_LINE = re.compile(r"(?<=[\r\n]) {0,3}(`{3,}|~{3,})[ \t]*(?![^\r\n])")


class Passage(Frozen):
    text: str
    blocks: list[Block]
    remarks: list[str]
    """The sentences that stood around it."""

    @classmethod
    def of(cls, text: str, remarks: Sequence[str] = ()) -> "Passage":
        return cls(text, blocks(text), list(remarks))


def unframed(reply: str, *, headed: bool = True) -> Passage:
    """`headed` says that the document opens with a heading, so that what precedes one is more likely talk."""
    passage = _unfenced(Passage.of(reply.removeprefix("\ufeff")), headed)
    found = passage.blocks
    first = _preamble_length(found, headed)
    last = first + _closing_start(found[first:])
    remarks = passage.remarks + _said([*found[:first], *found[last:]])
    while first < last and found[first].kind is Kind.RULE:
        first += 1
    while first < last and found[last - 1].kind is Kind.RULE:
        last -= 1
    if first == last:
        return Passage("", [], remarks)
    start = found[first].start if first else 0
    end = found[last - 1].end if last < len(found) else len(passage.text)
    if (start, end) == (0, len(passage.text)):
        return Passage(passage.text, found, remarks)
    return Passage.of(passage.text[start:end], remarks)


def _said(found: Sequence[Block]) -> list[str]:
    return [sentence.text for sentence in sentences(found)]


def _is_spoken(text: str) -> bool:
    return has("spoken", text) and not has("official", text)


def _unfenced(reply: Passage, headed: bool) -> Passage:
    opener = next((block for block in reply.blocks if block.fence or block.kind is Kind.HEADING), None)
    opening = _WRAPPER.match(reply.text, opener.start) if opener else None
    if not opener or not opening or opener.start > _FRAME_CHARS:
        return reply
    # The last closing fence, since a model nests code in its wrapper without lengthening the marks.
    closings = [line for line in _FENCE_LINE.finditer(reply.text, opening.end()) if line[1].startswith(opener.fence)]
    end, rest = closings[-1].span() if closings else (len(reply.text), len(reply.text))
    inside = Passage.of(reply.text[opening.end() : end])
    if closings and inside.blocks and inside.blocks[-1].fence and blocks(f"{inside.text}\n#")[-1].fence:
        inside, rest = Passage.of(reply.text[opening.end() :]), len(reply.text)
    before, after = _said(blocks(reply.text[: opener.start])), _said(blocks(reply.text[rest:]))
    is_framed = all(_is_spoken(text) or has("polite", text) for text in (*before[-1:], *after[:1]))
    is_markdown = opening[1] or headings(inside.blocks) or (not headed and inside.text.rstrip().endswith("다."))
    if not is_framed or not is_markdown or len(reply.text) - rest > _FRAME_CHARS:
        return reply
    return Passage(inside.text, inside.blocks, before + after)


def _preamble_length(found: Sequence[Block], headed: bool) -> int:
    """In blocks. A line such as a document number, which speaks to no one, is not a preamble."""
    opening = next((index for index, block in enumerate(found) if block.kind is Kind.HEADING), 0)
    if headed and opening and found[opening].start <= _FRAME_CHARS:
        length = 0
        for index, block in enumerate(found[:opening]):
            goes_on = 0 < length == index and block.kind in (Kind.ITEM, Kind.RULE)
            if goes_on or _is_talk(block, before_title=found[opening].level == 1):
                length = index + 1
        return length
    length = 0
    while not headed and length < len(found) and found[length].end <= _FRAME_CHARS and _introduces(found[length]):
        length += 1
    return length


def _is_talk(block: Block, *, before_title: bool) -> bool:
    said = _said([block])
    is_talk = any(_is_spoken(text) or (before_title and has("polite", text)) for text in said)
    return is_talk and not any(has("letterhead", text) for text in said)


def _introduces(block: Block) -> bool:
    said = _said([block]) if block.kind is Kind.PARAGRAPH else []
    return bool(said) and all(has("introducing", text) for text in said)


def _closing_start(found: Sequence[Block]) -> int:
    """The index of the block that opens the closing remarks, which may go on with a list of what is on offer."""
    start = len(found)
    # After a text in the plain style of writing, polite speech is somebody else's.
    body = _said([block for block in found[-_STYLE_BLOCKS:-1] if block.kind is not Kind.HEADING])
    is_written = bool(body) and not any(has("polite", text) for text in body)
    for index in range(len(found) - 1, 0, -1):
        block = found[index]
        if block.kind in (Kind.HEADING, Kind.TABLE, Kind.CODE) or found[-1].end - block.start > _FRAME_CHARS:
            break
        if block.kind in (Kind.PARAGRAPH, Kind.QUOTE):
            above = found[index - 1].kind
            if above is Kind.HEADING or not _closes(block, ruled_off=above is Kind.RULE, after_writing=is_written):
                break
            start = index
    return start


def _closes(block: Block, *, ruled_off: bool, after_writing: bool) -> bool:
    """Whether the paragraph is the assistant's alone, with none of the report's matter in it."""
    said = [text for text in _said([block]) if re.search(r"\w", text)]
    rest = [text for text in said if not _is_parting(text)]
    is_aside = all(has("polite", text) and (has("aside", text) or _is_spoken(text)) for text in rest)
    if rest == said:
        is_spoken = all(has("polite", text) and not has("official", text) for text in said)
        return (ruled_off or after_writing) and is_spoken and any(has("to-you", text) for text in said)
    is_personal = all(has("to-you", text) or (after_writing and has("will", text)) for text in rest)
    return ruled_off or is_aside or (is_personal and not any(has("figure", text) for text in rest))


def _is_parting(text: str) -> bool:
    if has("written", text) or has("official", text):
        return False
    return has("parting", text) or (has("go-ahead", text) and (has("question", text) or has("honouring", text)))
