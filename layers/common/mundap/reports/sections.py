"""Finding the section that a user names, and putting the model's revision in its place."""

import re
from collections.abc import Callable, Sequence

from mundap.detectors.framing import Passage, unframed
from mundap.detectors.report import is_revision
from mundap.markdown.lines import LINE_END, line_ending, plain
from mundap.markdown.names import Name
from mundap.markdown.outline import DEEPEST, Block, Kind, Section, at_level, blocks, headings, sections, spliced
from mundap_shared.errors import invalid

_LISTED = 40
_LISTED_CHARS = 60
_CALLED = re.compile(r"(?<=\S)\s?(섹션|부분|항목|파트|단락|챕터|번째|번|절|장|section)$", re.IGNORECASE)
_REVISION_MARK = re.compile(r"^(수정|보완|변경|개정)[된한]|(수정|보완|변경|개정)[안본판됨]?$")


def find_section(markdown: str, name: str) -> Section:
    """`name` is a heading, part of one, its number, or "parent > heading"."""
    candidates = _below_title(sections(markdown, blocks(markdown)))
    if not candidates:
        raise invalid({"section": "이 문서에는 제목이 붙은 섹션이 없습니다."})
    found = _named(candidates, name)
    if not found and ">" in name:
        outer, _, inner = name.rpartition(">")
        parents = {section.head for section in _named(candidates, outer)}
        found = _named([section for section in candidates if section.parent in parents], inner)
    if len(found) == 1:
        return found[0]
    if found:
        paths = [f"{_parent_heading(section)}{section.heading}" for section in found]
        raise invalid({"section": f"해당하는 섹션이 여러 개입니다. 다음 중 하나로 적어 주세요: {_listed(paths)}"})
    every = [section.heading for section in candidates]
    raise invalid({"section": f"그런 섹션이 없습니다. 다음 중 하나로 적어 주세요: {_listed(every)}"})


def _below_title(found: list[Section]) -> list[Section]:
    levels = [section.head.level for section in found]
    return found[1:] if levels[:1] == [1] and levels.count(1) == 1 else found


def _named(candidates: Sequence[Section], typed: str) -> list[Section]:
    """The sections that fit best: a looser reading counts only when no stricter one finds any."""
    typed = typed.strip().lstrip("#")
    asked, bare = Name.of(typed), Name.of(_CALLED.sub("", typed))
    number = asked.number if not asked.words else bare.words or bare.number
    whole: list[Callable[[Name], bool]] = [
        lambda name: bool(name.number) and name == asked,
        lambda name: bool(name.number) and (name.number + name.words).replace(".", "") == asked.words.replace(".", ""),
        asked.agrees,
        bare.agrees,
        lambda name: bool(number) and name.number == number,
        lambda name: bool(asked.words) and name.words == asked.words,
    ]
    names = [(section, Name.of(section.head.text)) for section in candidates]
    for fits in whole:
        if found := [section for section, name in names if fits(name)]:
            # A sub-section can be named by way of its parent, and a main section in no other way.
            top = min(section.head.level for section in found)
            return [section for section in found if section.head.level == top]
    is_part = len(bare.words) > 1 and ">" not in typed
    return [section for section, name in names if is_part and bare.words in name.words]


def _parent_heading(section: Section) -> str:
    return f"{plain(section.parent.text)} > " if section.parent and section.parent.level > 1 else ""


def _listed(names: Sequence[str]) -> str:
    more = f" 외 {len(names) - _LISTED}개" if len(names) > _LISTED else ""
    return ", ".join(f"'{name[:_LISTED_CHARS]}'" for name in names[:_LISTED]) + more


def revised(markdown: str, section: Section, reply: str) -> str | None:
    """The document with this section alone replaced, or None if the reply is no revision of it."""
    passage = unframed(reply, headed=False)
    others = [other for other in sections(markdown, blocks(markdown)) if not _holds(section, other.head)]
    revision = _revision(passage, section, others)
    if not revision:
        return None
    new_head, body = revision
    if not is_revision(Passage.of(f"{new_head}\n{body}", passage.remarks), section.heading):
        return None
    newline = line_ending(markdown)
    lead, tail = _margins(section, newline)
    start = section.head.start if new_head else section.head.end
    text = new_head + lead + LINE_END.sub(newline, _contained(body, section.head.level)) + tail
    result = spliced(markdown, [(start, section.end, text)])
    after = [head for head in headings(blocks(result)) if not section.head.start <= head.start < start + len(text)]
    return result if [head.text for head in after] == [other.head.text for other in others] else None


def _holds(section: Section, block: Block) -> bool:
    return section.head.start <= block.start < section.end


def _revision(reply: Passage, section: Section, others: Sequence[Section]) -> tuple[str, str] | None:
    """The section's heading line if it was renamed, and its new body."""
    level = section.head.level
    parts = sections(reply.text, reply.blocks)
    inner = {Name.of(head.text).words for head in headings(blocks(section.body))}
    outer = {Name.of(other.head.text).words for other in others if other.head.level <= level} - inner
    foreign = [part for part in parts if part.head.level <= level and Name.of(part.head.text).words in outer]
    placed = [part for part in parts if part.head.level <= level or part.head is reply.blocks[0]]
    same = _counterpart(placed, section, others)
    own = same or _successor(reply, parts, section, others, foreign)
    start = own.head.end if own else 0
    end = next((part.head.start for part in foreign if part.head.start >= start), len(reply.text))
    if own and foreign:
        end = min(end, own.end)
    kept = [block for block in reply.blocks if start <= block.start < end]
    while kept and kept[-1].kind is Kind.RULE:
        kept.pop()
    body = reply.text[kept[0].start : kept[-1].end] if kept else ""
    first_line, *rest = LINE_END.split(body, maxsplit=1)
    if first_line.startswith(("#", "**")) and _is_named(first_line.lstrip("#"), section):
        body = "".join(rest).lstrip("\r\n")
    return (at_level(own.head, level) if own and not same else "", body) if blocks(body) else None


def _is_named(heading: str, section: Section) -> bool:
    name, wanted = Name.of(heading), Name.of(section.head.text)
    return name == wanted or (bool(wanted.words) and wanted.words in (name.words, _REVISION_MARK.sub("", name.words)))


def _counterpart(parts: Sequence[Section], section: Section, others: Sequence[Section]) -> Section | None:
    """The part of the reply under this section's heading. Among namesakes, the one in the same place."""
    namesakes = [part for part in parts if _is_named(part.head.text, section)]
    twins = [
        other for other in others if other.head.level <= section.head.level and _is_named(other.head.text, section)
    ]
    if len(namesakes) == len(twins) + 1:
        return namesakes[sum(twin.head.start < section.head.start for twin in twins)]
    parent = Name.of(section.parent.text) if section.parent else None
    placed = (part for part in namesakes if part.parent and Name.of(part.parent.text) == parent)
    return next(placed, namesakes[0] if namesakes else None)


def _successor(
    reply: Passage, parts: Sequence[Section], section: Section, others: Sequence[Section], foreign: Sequence[Section]
) -> Section | None:
    """The one part of the reply that stands where the section stood, under another heading."""
    known = {part.head for part in foreign}
    new = [part for part in parts if part.head.level <= section.head.level and part.head not in known]
    if len(new) != 1:
        return None
    before = [part.head for part in parts if part.head in known and part.head.start < new[0].head.start]
    if not before:
        return new[0] if new[0].head is reply.blocks[0] else None
    earlier = [o.head for o in others if o.head.start < section.head.start and o.head.level <= section.head.level]
    return new[0] if earlier and Name.of(earlier[-1].text).words == Name.of(before[-1].text).words else None


def _contained(body: str, level: int) -> str:
    """With its headings below this level and its last fence closed, so that it ends where the section does."""
    found = blocks(body)
    heads = headings(found)
    drop = level + 1 - min((head.level for head in heads), default=level + 1)
    lowered = [
        (head.start, head.end, at_level(head, head.level + drop) if level < DEEPEST else f"**{head.text}**")
        for head in heads
        if drop > 0
    ]
    is_open = found[-1].fence and blocks(f"{body}\n\n#")[-1].kind is Kind.CODE
    return spliced(body, lowered) + (f"\n{found[-1].fence}" if is_open else "")


def _margins(section: Section, newline: str) -> tuple[str, str]:
    """What parts the old body from its heading, and from the next section: blank lines, and any rule."""
    body = section.body
    found = blocks(body)
    while found and found[-1].kind is Kind.RULE:
        found.pop()
    if not found:
        return newline * 2, body if body.strip() == "" and body else newline + body
    return body[: found[0].start], body[found[-1].end :]
