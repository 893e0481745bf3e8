"""Versions that the user makes, by editing, restoring or overruling the detector, and what changed between two."""

from dataclasses import dataclass, replace

from mundap.dialogue.skill import Document
from mundap.reports.diff import compare
from mundap.reports.drafting import FILENAME, Draft
from mundap.reports.normalising import UNTITLED
from mundap.store.addresses import TopicSpace, seq_no_in
from mundap.store.transaction import Transaction, transact
from mundap.usecases.artifacts import Uploader, read_artifact
from mundap.usecases.idempotency import Idempotency
from mundap.usecases.topics import existing_topic
from mundap.usecases.views import artifact_view, message_view
from mundap_shared.errors import Code, MundapError, invalid
from mundap_shared.ports import Services
from mundap_shared.records import ArtifactRecord, MessageRecord, Origin, Receipt, TopicRecord
from mundap_shared.wire.ask import Diff, NewVersion
from mundap_shared.wire.topics import Artifact, Metadata, Turn

LOOK_BACK = 25


@dataclass(frozen=True)
class _Source:
    document: Document
    origin: Origin
    base_version: int | None
    message: MessageRecord | None = None


def make_version(services: Services, space: TopicSpace, request: NewVersion, idempotency: Idempotency) -> Artifact:
    uploader = Uploader(services.blobs)

    def attempt(tx: Transaction) -> Artifact:
        tx.prefetch(space.head, idempotency.address)
        match idempotency.first_result(tx):
            case (TopicRecord() as topic, Receipt(artifact_version=int(version))):
                return artifact_view(topic, tx.get_named(space.artifact(version)))
        topic = existing_topic(tx, space)
        source = _source(services, tx, space, topic, request)
        _check_base(topic, source.document.filename, request)
        topic, artifact = _add(tx, space, topic, uploader, source)
        idempotency.remember(tx, topic, version=artifact.version)
        return artifact_view(topic, artifact)

    return transact(services, attempt)


def save_unsaved(services: Services, space: TopicSpace, turn: Turn, origin: Origin = "ask") -> Turn:
    """A replayed turn whose report could not be stored the first time gets it stored now."""
    answer, uploader = turn.assistant_message, Uploader(services.blobs)
    if not (answer.metadata and answer.metadata.unsaved):
        return turn

    def attempt(tx: Transaction) -> Turn:
        topic, message = existing_topic(tx, space), _reply(tx, space, answer.id)
        if message.artifact_version:
            artifact = tx.get_named(space.artifact(message.artifact_version))
        else:
            source = replace(_from_reply(services, space, topic, message), origin=origin)
            topic, artifact = _add(tx, space, topic, uploader, source)
        saved = message_view(topic, _saved_as(message, artifact))
        return turn.model_copy(update={"assistant_message": saved, "artifact": artifact_view(topic, artifact)})

    return transact(services, attempt)


def diff(services: Services, space: TopicSpace, version: int, against: int | None) -> Diff:
    new = read_artifact(services, space, version)
    against = _previous(services, space, new) if against is None else against
    old = read_artifact(services, space, against).content if against else ""
    return Diff(**dict(compare(old, new.content)), version=version, against=against)


def _source(services: Services, tx: Transaction, space: TopicSpace, topic: TopicRecord, request: NewVersion) -> _Source:
    if request.message_id:
        return _from_reply(services, space, topic, _reply(tx, space, request.message_id))
    if request.restore:
        old = read_artifact(services, space, request.restore)
        return _Source(Document(UNTITLED, old.filename, old.content, old.data), "restore", old.version)
    if not request.base_version or request.base_version > topic.artifact_count:
        return _Source(Document(UNTITLED, FILENAME, request.content or ""), "edit", None)
    base = read_artifact(services, space, request.base_version)
    # What a search found stays true of an edited analysis. A calculation's figures may no longer match the text.
    found = {key: value for key, value in (base.data or {}).items() if key in ("search_context", "sources")}
    return _Source(Document(UNTITLED, base.filename, request.content or "", found), "edit", base.version)


def _reply(tx: Transaction, space: TopicSpace, message_id: str) -> MessageRecord:
    seq_no = seq_no_in(message_id)
    message = tx.get(space.message(seq_no)) if seq_no else None
    if message is None or message.id != message_id:
        raise MundapError(Code.MESSAGE_NOT_FOUND)
    if message.role != "assistant":
        raise invalid({"message_id": "답변만 문서로 저장할 수 있습니다."})
    return message


def _from_reply(services: Services, space: TopicSpace, topic: TopicRecord, message: MessageRecord) -> _Source:
    metadata = Metadata.model_validate(message.metadata or {})
    if metadata.cut:
        raise invalid(
            {"message_id": "중간에 끊긴 답변은 문서로 저장할 수 없습니다. 다시 요청하거나 직접 고쳐 저장해 주세요."}
        )
    notes = metadata.model_extra or {}
    if metadata.unsaved and metadata.unsaved != FILENAME:
        analysis = Document(UNTITLED, metadata.unsaved, message.content, notes.get("unsaved_data"))
        return _Source(analysis, "message", None, message)
    base_version = notes.get("base_version")
    current = read_artifact(services, space, base_version).content if base_version else None
    report = Draft(message.content, current, notes.get("section"), topic.title).insisted_on()
    return _Source(Document(UNTITLED, FILENAME, report), "message", base_version, message)


def _check_base(topic: TopicRecord, filename: str, request: NewVersion) -> None:
    if request.filename not in (None, filename):
        raise invalid({"filename": f"이 요청은 {filename}의 새 버전을 만듭니다."})
    latest = topic.latest_versions.get(filename, 0)
    if request.base_version not in (None, latest):
        raise MundapError(Code.VERSION_STALE, details={"filename": filename, "latest_version": latest})


def _add(
    tx: Transaction, space: TopicSpace, topic: TopicRecord, uploader: Uploader, source: _Source
) -> tuple[TopicRecord, ArtifactRecord]:
    # The reply being written started from the latest version, and would bury this one.
    if topic.is_busy(tx.now):
        raise MundapError(Code.TOPIC_BUSY)
    message = source.message
    topic, artifact = uploader.add_version(
        tx, space, topic, source.document, source.origin, message.id if message else None, source.base_version
    )
    if message and not message.artifact_version:
        tx.put(space.message(message.seq_no), _saved_as(message, artifact))
    return tx.put_topic(space, topic), artifact


def _saved_as(message: MessageRecord, artifact: ArtifactRecord) -> MessageRecord:
    metadata = (message.metadata or {}) | {"unsaved": None}
    metadata.pop("unsaved_data", None)
    return message.model_copy(update={"artifact_version": artifact.version, "metadata": metadata})


def _previous(services: Services, space: TopicSpace, artifact: Artifact) -> int:
    """The version before this one of the same file, or 0."""
    tx = Transaction(services)
    for newest in range(artifact.version - 1, 0, -LOOK_BACK):
        addresses = [space.artifact(version) for version in range(newest, max(0, newest - LOOK_BACK), -1)]
        tx.prefetch(*addresses)
        for earlier in map(tx.get, addresses):
            if earlier and earlier.filename == artifact.filename:
                return earlier.version
    return 0
