"""Two versions of a document, compared section by section."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from mundap.markdown.lines import LINE_END
from mundap.markdown.names import Name
from mundap.markdown.outline import blocks, sections
from mundap.reports.alignment import aligned, paired, rising
from mundap.reports.figures import changes, figures
from mundap_shared.frozen import Frozen
from mundap_shared.wire.diff import Comparison, DiffLine, SectionDiff, SectionNumberChange, Status

_ALIKE = 0.5
"""The share of their words that two sections must have in common to be one, renamed."""
_COMMON = 8
"""A word in more sections than this says nothing of which is which."""


class _Part(Frozen):
    """A heading and the lines up to the next heading of any level."""

    heading: str
    level: int
    name: Name
    parent: str
    lines: tuple[str, ...]


def compare(old: str, new: str) -> Comparison:
    """In the new version's order, with each removed section after the one that it used to follow."""
    before, after = _parts(old), _parts(new)
    partners = _partners(before, after)
    in_order = {index for index, _ in rising(sorted(partners.items()))}
    successors = {earlier: index for index, earlier in partners.items()}
    removed: defaultdict[int, list[SectionDiff]] = defaultdict(list)
    anchor = -1
    for index, part in enumerate(before):
        if index in successors:
            anchor = successors[index]
        else:
            removed[anchor].append(_compared(part, None))
    found = removed[-1]
    for index, part in enumerate(after):
        partner = before[partners[index]] if index in partners else None
        found += [_compared(partner, part, moved=bool(partner) and index not in in_order), *removed[index]]
    numbers = [SectionNumberChange(heading=diff.heading, **dict(change)) for diff in found for change in diff.numbers]
    return Comparison(sections=found, numbers=numbers)


def _parts(markdown: str) -> list[_Part]:
    found = sections(markdown, blocks(markdown))
    starts = [*(section.head.start for section in found), len(markdown)]
    lead = _lines(markdown[: starts[0]])
    parts = [_Part("", 0, Name("", ""), "", lead)] if lead else []
    words = {section.head: Name.of(section.head.text).words for section in found}
    for section, end in zip(found, starts[1:], strict=True):
        head, parent = section.head, words[section.parent] if section.parent else ""
        parts.append(_Part(section.heading, head.level, Name.of(head.text), parent, _lines(markdown[head.start : end])))
    return parts


def _lines(text: str) -> tuple[str, ...]:
    return tuple(LINE_END.split(text.rstrip().lstrip("\r\n"))) if text.strip() else ()


def _partners(before: Sequence[_Part], after: Sequence[_Part]) -> dict[int, int]:
    """For each section of the new version that has one, its index in the old."""
    partners = paired(
        before,
        after,
        [
            lambda part: (hash(part.parent), part.name.words, part.lines[1:]),
            lambda part: (hash(part.parent), part.name.words),
            lambda part: (part.name.words, part.lines[1:]),
            lambda part: part.name.words,
            lambda part: part.lines[1:] or None,
            lambda part: part.level == 1 or None,
        ],
    )
    return partners | dict(_renamed(before, after, partners))


def _renamed(before: Sequence[_Part], after: Sequence[_Part], partners: dict[int, int]) -> Iterator[tuple[int, int]]:
    taken = set(partners.values())
    unmatched = {index: _words(part) for index, part in enumerate(before) if index not in taken}
    holders = defaultdict(list)
    for index, words in unmatched.items():
        for word in words:
            holders[word].append(index)
    for index, part in enumerate(after):
        words = _words(part) if index not in partners else set()
        shared = Counter(holder for word in words if len(holders[word]) <= _COMMON for holder in holders[word])
        likeness = {
            holder: 2 * len(words & unmatched[holder]) / (len(words) + len(unmatched[holder]))
            for holder in sorted(shared, key=lambda holder: (-shared[holder], holder))[:_COMMON]
            if holder in unmatched
        }
        if likeness and likeness[best := max(likeness, key=likeness.__getitem__)] >= _ALIKE:
            del unmatched[best]
            yield index, best


def _words(part: _Part) -> set[str]:
    return set(re.findall(r"[^\W\d]+", " ".join(part.lines)))


def _compared(before: _Part | None, after: _Part | None, *, moved: bool = False) -> SectionDiff:
    old, new = (part.lines if part else () for part in (before, after))
    pairs = aligned([line.rstrip() for line in old], [line.rstrip() for line in new])
    lines: list[DiffLine] = []
    i = j = 0
    for next_i, next_j in [*pairs, (len(old), len(new))]:
        lines += (DiffLine(op="remove", text=text) for text in old[i:next_i])
        lines += (DiffLine(op="add", text=text) for text in new[j:next_j])
        lines += (DiffLine(op="same", text=text) for text in new[next_j : next_j + 1])
        i, j = next_i + 1, next_j + 1
    gone = set(range(len(old))) - {i for i, _ in pairs}
    come = set(range(len(new))) - {j for _, j in pairs}
    status: Status = "added" if not before else "removed" if not after else "changed" if gone or come else "unchanged"
    heading = next(part.heading for part in (after, before) if part)
    return SectionDiff(
        heading=heading,
        previous_heading=before.heading if before and before.heading != heading else None,
        status=status,
        moved=moved,
        lines=lines,
        numbers=changes(figures(old, gone), figures(new, come)),
    )
