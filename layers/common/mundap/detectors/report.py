"""Whether a model's reply is a report: by structure, then substance, then intent. In doubt it is not."""

from collections.abc import Sequence
from dataclasses import dataclass

from mundap.detectors.cues import has
from mundap.detectors.framing import Passage, unframed
from mundap.detectors.intent import address, objection_in
from mundap.detectors.reasons import Reason
from mundap.detectors.register import IN_A_SECTION, Allowance, allowance, talk
from mundap.detectors.sentences import sentences
from mundap.detectors.substance import is_full, is_skeleton, is_titled, main_sections
from mundap.markdown.outline import Section

_EXCUSE_CHARS = 120


@dataclass(frozen=True)
class Detection:
    reason: Reason
    report: str = ""
    """Without a preamble, a closing offer or a fence around it. Empty for a conversation."""

    @property
    def is_report(self) -> bool:
        return self.reason is Reason.REPORT


def is_report_content(text: str) -> bool:
    return detect(text).is_report


def detect(text: str) -> Detection:
    try:
        passage = unframed(text)
        main = main_sections(passage.text, passage.blocks)
        reason = _shortfall(passage, main)
        if not reason:
            allowed = allowance([section.heading for section in main], titled=is_titled(passage.blocks))
            reason = _objection(passage, allowed)
    except Exception:
        # The reply is still stored as a message, which the user can make a version.
        return Detection(Reason.ERROR)
    return Detection(reason) if reason else Detection(Reason.REPORT, passage.text.strip("\r\n"))


def is_revision(body: Passage, heading: str) -> bool:
    """Whether this can stand as the text under a heading, however short it is."""
    # A line or two, then "send me the figures and I will", is why the section was not revised.
    if len(body.text) < _EXCUSE_CHARS and any(has("awaiting", text) for text in body.remarks):
        return False
    return not (is_skeleton(body.blocks) or _objection(body, IN_A_SECTION, heading))


def _shortfall(passage: Passage, main: Sequence[Section]) -> Reason | None:
    full = sum(map(is_full, main))
    if not main or (len(main) == 1 and main[0].head.level != 2):
        return Reason.NO_SECTIONS
    if not full or len(main) - full >= 2:
        return Reason.EMPTY_SECTIONS
    if is_skeleton(passage.blocks):
        return Reason.SKELETON
    # It takes two full sections to outweigh a preamble or a closing offer.
    return Reason.CHAT if full == 1 and passage.remarks else None


def _objection(passage: Passage, allowed: Allowance, heading: str = "") -> Reason | None:
    said = sentences(passage.blocks, under=heading)
    return objection_in(passage.remarks) or address(said) or talk(said, passage.remarks, allowed)
