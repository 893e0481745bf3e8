"""A request for a report. Both messages are stored; only a reply that is a report becomes a version."""

from collections.abc import Iterator

from mundap.dialogue.skill import Document
from mundap.prompts import quoted
from mundap.reports.drafting import FILENAME, Draft, request_text, system_prompt
from mundap.reports.normalising import UNTITLED
from mundap.store.addresses import TopicSpace
from mundap.store.transaction import Transaction, transact
from mundap.usecases.artifacts import read_artifact
from mundap.usecases.idempotency import Idempotency
from mundap.usecases.model_turn import ModelTurn
from mundap.usecases.turns import Answer, TurnLog, Utterance
from mundap.usecases.versions import save_unsaved
from mundap.usecases.window import earlier_messages, window
from mundap_shared.answering import Answering
from mundap_shared.deadline import Deadline
from mundap_shared.errors import invalid
from mundap_shared.model import Prompt, Tier
from mundap_shared.ports import Services
from mundap_shared.records import MessageRecord, TopicRecord
from mundap_shared.wire.ask import AskBody
from mundap_shared.wire.topics import ArtifactWithContent, Metadata, Turn

MAX_TOKENS = 16_000


def ask(
    services: Services, space: TopicSpace, request: AskBody, idempotency: Idempotency, deadline: Deadline
) -> Answering:
    log = TurnLog(services, space, Utterance(request.content), idempotency, create=False)

    def begin(tx: Transaction) -> Answering | Turn:
        asked = log.ask(tx)
        if isinstance(asked, Turn):
            return asked
        base = _base(services, space, asked.topic, request.base_version)
        text = request_text(request, base.content if base else None)
        turn = ModelTurn(tx, services, log, asked, deadline)
        return turn.answering(_draft(services, turn, text, base, request.section))

    begun = transact(services, begin)
    return begun if isinstance(begun, Answering) else Answering.of(save_unsaved(services, space, begun))


def _base(services: Services, space: TopicSpace, topic: TopicRecord, wanted: int | None) -> ArtifactWithContent | None:
    version = topic.latest_versions.get(FILENAME, 0) if wanted is None else wanted
    base = read_artifact(services, space, version) if version else None
    if base and base.filename != FILENAME:
        raise invalid({"base_version": f"{version}번 버전은 보고서({FILENAME})가 아닙니다."})
    return base


def _draft(
    services: Services, turn: ModelTurn, text: str, base: ArtifactWithContent | None, section: str | None
) -> Iterator[str | Turn]:
    current, base_version = (base.content, base.version) if base else (None, None)
    with turn:
        system = system_prompt(current, services.clock.today())
        messages = window(earlier_messages(services, turn, _shown), text)
        yield from turn.write(Prompt(Tier.STANDARD, system, messages, MAX_TOKENS, "medium"))

        report, reason = Draft(turn.text, current, section, turn.asked.topic.title).judged()
        notes = {"detection": "cut" if turn.cut else reason, "base_version": base_version, "section": section}
        document = Document(UNTITLED, FILENAME, report) if report else None
        metadata = Metadata(skill="report").model_copy(update=notes)
        yield turn.finish(Answer(turn.text, metadata, document, "ask", base_version, {"drafted": True}))


def _shown(message: MessageRecord) -> str:
    """The model has the current version, so earlier ones would only cost tokens and confuse it."""
    if message.artifact_version and "detection" in (message.metadata or {}):
        return quoted("saved", f"version {message.artifact_version}")
    return message.content
