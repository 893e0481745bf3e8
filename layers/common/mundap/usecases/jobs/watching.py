"""Visiting the watched topics that are due, and adding to each what a job has to say, once."""

from collections.abc import Callable, Sequence
from functools import partial

from mundap.dialogue import wording
from mundap.dialogue.skill import Document
from mundap.dialogue.state import DialogueState
from mundap.store.addresses import Address, Owner, TopicSpace, digest, new_message_id
from mundap.store.marks import Mark, mark_address
from mundap.store.transaction import Transaction, transact
from mundap.usecases.artifacts import Uploader
from mundap.usecases.jobs import outbox
from mundap.usecases.jobs.outbox import EventRecord, event_address
from mundap.usecases.jobs.run import Run
from mundap_shared.frozen import Frozen
from mundap_shared.ports import Key
from mundap_shared.records import Json, MessageRecord, TopicRecord
from mundap_shared.wire.topics import Metadata, Option


class Notice(Frozen):
    kind: str
    """The event's type, and the message's intent."""
    occasion: str
    """A topic gets one notice of a kind for each."""
    text: str
    metadata: Metadata
    facts: Json
    """For the event: figures and dates, never what the user wrote."""
    document: Document | None = None


class Findings(Frozen):
    notices: Sequence[Notice] = ()
    next_due: str | None = None
    """Where the topic is listed from here on. None when only a change to it can give the job work."""


Look = Callable[[TopicSpace, TopicRecord], Findings]


def visit_due(run: Run, listing: str, before: str, look: Look) -> None:
    outbox.publish_leftovers(run)
    for key in run.listed(listing, before):
        with run.isolated(key.partition):
            _visit(run, listing, key, look)


def _visit(run: Run, listing: str, key: Key, look: Look) -> None:
    mark = Transaction(run.services).get(Address(key, Mark))
    if mark is None:
        return
    space = Owner(mark.owner).topic(mark.topic_id)
    events = transact(run.services, partial(_attempt, space, listing, look, Uploader(run.services.blobs)))
    run.tally["busy" if events is None else "checked"] += 1
    for event in events or ():
        run.tally["messages"] += 1
        outbox.publish(run, event)


def _attempt(
    space: TopicSpace, listing: str, look: Look, uploader: Uploader, tx: Transaction
) -> list[Address[EventRecord]] | None:
    """The events that were stored, or None while a reply is being written.

    The commit depends on the head, so a mark that a turn has set meanwhile is never moved unseen.
    """
    topic = tx.get(space.head)
    if topic is None or topic.deleting or not topic.watch:
        tx.delete(mark_address(space, listing).key)
        return []
    if topic.is_busy(tx.now):
        return None

    findings, events = look(space, topic), []
    for notice in findings.notices:
        event_id = f"event_{digest(f'{topic.incarnation} {notice.kind} {notice.occasion}')}"
        address = event_address(space, event_id)
        if tx.get(address) is None:
            topic, message = _append(tx, space, topic, notice, uploader)
            detail: Json = {
                "id": event_id,
                "user_id": space.owner.name,
                "topic_id": topic.id,
                "message_id": message.id,
                "artifact_version": message.artifact_version,
            }
            outbox.enqueue(tx, address, EventRecord(kind=notice.kind, detail=detail | notice.facts))
            events.append(address)

    if findings.next_due:
        tx.put_mark(space, listing, findings.next_due)
    else:
        tx.delete(mark_address(space, listing).key)
    return events


def _append(
    tx: Transaction, space: TopicSpace, topic: TopicRecord, notice: Notice, uploader: Uploader
) -> tuple[TopicRecord, MessageRecord]:
    seq_no = topic.message_count + 1
    message_id, artifact = new_message_id(seq_no), None
    if document := notice.document:
        base = topic.latest_versions.get(document.filename)
        topic, artifact = uploader.add_version(tx, space, topic, document, "job", message_id, base)

    # The form will take the next "네" as the answer to its open question, so that question comes last again.
    state = DialogueState.model_validate(topic.dialogue)
    asked = state.form(state.active).asked if state.active else None
    options = [Option(label=choice.label, text=choice.text) for choice in asked.choices] if asked else []
    message = MessageRecord(
        id=message_id,
        seq_no=seq_no,
        role="assistant",
        content=wording.join([notice.text, "앞서 여쭌 내용이 하나 남아 있어요.", wording.ask(asked)])
        if asked
        else notice.text,
        created_at=tx.now,
        metadata=notice.metadata.model_copy(update={"intent": notice.kind, "options": options}).model_dump(mode="json"),
        artifact_version=artifact.version if artifact else None,
    )
    tx.put(space.message(seq_no), message)
    return tx.put_topic(space, topic, message_count=seq_no), message
