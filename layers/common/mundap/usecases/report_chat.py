"""A chat message as a question about a report."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mundap.prompts import instructions, tagged
from mundap.usecases.artifacts import read_artifact
from mundap.usecases.model_turn import ModelTurn
from mundap.usecases.turns import Answer, Utterance
from mundap.usecases.window import earlier_messages, window
from mundap_shared.errors import Code, MundapError, invalid
from mundap_shared.model import Prompt, Tier
from mundap_shared.ports import Services
from mundap_shared.records import MessageRecord, TopicRecord
from mundap_shared.wire.topics import Metadata, Source, Turn

SKILL = "report"
FILENAMES = ("report.md", "analysis.md")
"""What ask and analyze write. Importing their own names would load both into every chat turn."""
MAX_TOKENS = 6_000
MOST_SOURCES = 10


@dataclass(frozen=True)
class Material:
    report: str = ""
    search_context: str = ""
    titles: dict[str, str] = field(default_factory=dict)
    """Of the pages that the search found, by URL."""


def is_sent(utterance: Utterance, material: Material) -> bool:
    """Whether the request itself says that it is about a report."""
    return utterance.skill == SKILL or (utterance.skill is None and bool(material.report or material.search_context))


def applies(topic: TopicRecord, utterance: Utterance, material: Material) -> bool:
    if utterance.skill == SKILL and not (material.report or material.search_context or _latest(topic)):
        raise invalid({"skill": "이 대화에는 아직 보고서가 없습니다. 보고서를 먼저 만들거나 report로 보내 주세요."})
    return is_sent(utterance, material) or (utterance.skill is None and topic.drafted and bool(_latest(topic)))


def answer(services: Services, turn: ModelTurn, utterance: Utterance, sent: Material) -> Iterator[str | Turn]:
    from mundap.markdown.links import LinkFilter, urls_in  # Imported here, so that no other turn loads markdown-it.

    with turn:
        material = _material(services, turn, sent)
        earlier = earlier_messages(services, turn, _shown) if turn.asked.question.seq_no > 1 else utterance.history
        reading = tagged(
            today=str(services.clock.today()), report=material.report, search_context=material.search_context
        )
        system = instructions("report_chat"), reading
        prompt = Prompt(Tier.STANDARD, system, window(earlier, utterance.text), MAX_TOKENS, "low")
        known = list(dict.fromkeys([*urls_in(material.report), *material.titles, *urls_in(material.search_context)]))
        text = ""
        for fragment in LinkFilter(known).stream(turn.write(prompt)):
            text += fragment
            yield fragment
        if not text.strip():
            raise MundapError(Code.MODEL_BAD_REPLY)
        sources = [Source(url=url, title=material.titles.get(url)) for url in (urls_in(text) or known)[:MOST_SOURCES]]
        yield turn.finish(Answer(text, Metadata(skill=SKILL, sources=sources)))


def _shown(message: MessageRecord) -> str:
    """A report is in the system prompt, so the message that it came in need not repeat it."""
    is_report = message.artifact_version and (message.metadata or {}).get("skill") == SKILL
    return "(보고서를 작성했습니다.)" if is_report else message.content


def _latest(topic: TopicRecord) -> int:
    return max(topic.latest_versions.get(filename, 0) for filename in FILENAMES)


def _material(services: Services, turn: ModelTurn, sent: Material) -> Material:
    version = _latest(turn.asked.topic)
    if sent.report or not version:
        return sent
    stored = read_artifact(services, turn.space, version)
    data = stored.data or {}
    titles = {source["url"]: source["title"] for source in data.get("sources", ())}
    return Material(stored.content, sent.search_context or data.get("search_context", ""), titles)
