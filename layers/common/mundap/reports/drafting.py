"""What the model is told for a report, and what its reply amounts to."""

from dataclasses import dataclass
from datetime import date

from mundap.detectors.report import detect
from mundap.markdown.outline import spliced
from mundap.prompts import instructions, tagged
from mundap.reports.normalising import normalised, title_of
from mundap.reports.sections import find_section, revised
from mundap_shared.errors import invalid
from mundap_shared.wire.ask import AskBody

FILENAME = "report.md"
DEFAULT_OUTLINE = ("요약", "배경 및 목적", "주요 내용", "결론 및 제언")


def system_prompt(current: str | None, today: date) -> tuple[str, ...]:
    return instructions("report"), tagged(today=str(today), report=current)


def request_text(request: AskBody, current: str | None) -> str:
    """The user's words with their options. A section that the report lacks is refused here."""
    if request.section and not current:
        raise invalid({"section": "아직 고칠 보고서가 없습니다. 보고서를 먼저 만들어 주세요."})
    outline = request.outline or (() if current else DEFAULT_OUTLINE)
    options = tagged(
        style=request.style,
        outline="\n".join(" ".join(heading.split()) for heading in outline),
        section=find_section(current, request.section).heading if current and request.section else None,
    )
    return f"{request.content}\n\n{options}" if options else request.content


@dataclass(frozen=True)
class Draft:
    """A reply, beside the version that the model saw and the section that it was to revise."""

    reply: str
    current: str | None
    section: str | None
    topic_title: str | None

    def judged(self) -> tuple[str | None, str]:
        """The next version, or None if the reply is conversation, and the reason."""
        if self.current and self.section:
            report = revised(self.current, find_section(self.current, self.section), self.reply)
            return report, "section_revised" if report else "not_a_revision"
        detection = detect(self.reply)
        return self._titled(detection.report) if detection.is_report else None, detection.reason.value

    def insisted_on(self) -> str:
        """The next version, when the user says that the reply is one."""
        if report := self.judged()[0]:
            return report
        if self.current and self.section:
            return _overwritten(self.current, self.section, self.reply)
        return self._titled(self.reply)

    def _titled(self, report: str) -> str:
        return normalised(report, title_of(self.current or "") or self.topic_title or "")


def _overwritten(markdown: str, heading: str, reply: str) -> str:
    section = find_section(markdown, heading)
    tail = section.body[len(section.body.rstrip()) :]
    return spliced(markdown, [(section.head.end, section.end, f"\n\n{reply.strip()}{tail}")])
