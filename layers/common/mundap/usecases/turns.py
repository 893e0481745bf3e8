"""What every turn shares: finding or storing its question, and storing its answer."""

from collections.abc import Callable

from mundap.dialogue.skill import Document
from mundap.store.addresses import Address, TopicSpace, digest, new_message_id, seq_no_in
from mundap.store.transaction import Transaction
from mundap.usecases.artifacts import Uploader
from mundap.usecases.idempotency import Idempotency
from mundap.usecases.topics import blank_topic
from mundap.usecases.views import turn_view
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import Frozen, field, replace
from mundap_shared.model import Speech
from mundap_shared.ports import Services
from mundap_shared.records import Json, MessageRecord, Origin, Receipt, TopicRecord, TurnPointer, Unanswered
from mundap_shared.wire.topics import Metadata, Turn
from mundap_shared.wire.usage import Usage

EDITS_REMEMBERED = 20
AUTOMATIC_TITLE_CHARS = 40


class Utterance(Frozen):
    """A user's message, from any route."""

    text: str
    skill: str | None = None
    history: tuple[Speech, ...] = ()
    """The earlier messages according to the client. They only start a new topic."""
    context: Json = field(default_factory=dict)
    """Where the client says that the conversation stood. This too only starts a new topic."""
    client_id: str | None = None
    regenerate: bool = False
    edit: bool = False


class Asked(Frozen):
    """A question that waits for its answer, and the topic as it stands with that question in it."""

    topic: TopicRecord
    question: MessageRecord
    answer_id: str
    replaced: tuple[str, ...] = ()


class Answer(Frozen):
    text: str
    metadata: Metadata
    document: Document | None = None
    origin: Origin = "chat"
    base_version: int | None = None
    changes: dict[str, object] = field(default_factory=dict)
    """To the topic's own fields."""


class TurnLog:
    """One request's writes to a topic. It outlives the attempts of a transaction."""

    def __init__(
        self, services: Services, space: TopicSpace, utterance: Utterance, idempotency: Idempotency, *, create: bool
    ) -> None:
        self.space = space
        self._utterance = utterance
        self._idempotency = idempotency
        self._uploader = Uploader(services.blobs)
        self._pointer = space.pointer(utterance.client_id) if utterance.client_id else None
        self._blank = blank_topic(space.id, services.clock.now()) if create else None
        self._incarnation: str | None = None
        self.addresses = space.head, idempotency.address, self._pointer
        """What `ask` reads first, for a caller that has more to read in the same request."""

    def ask(self, tx: Transaction, opening_dialogue: Callable[[], Json] = dict) -> Asked | Turn:
        """The question to answer, or the stored turn when the request repeats one."""
        tx.prefetch(*self.addresses)
        match self._idempotency.first_result(tx):
            case (TopicRecord() as topic, Receipt(turn=TurnPointer() as turn)):
                # The first request may have made up the topic's id.
                self.space = self.space.owner.topic(topic.id)
                return self._repeat(tx, topic, self._up_to_date(tx, turn))

        topic = self._topic(tx)
        if earlier := self._earlier_turn(tx):
            return self._resend(tx, topic, self._up_to_date(tx, earlier))
        if topic.unanswered and topic.unanswered.digest == digest(self._utterance.text):
            return self._repeat(tx, topic, TurnPointer(question_seq_no=topic.unanswered.seq_no))
        return self._new_question(tx, topic, topic.dialogue if topic.message_count else opening_dialogue())

    def answered(self, tx: Transaction, topic: TopicRecord, asked: Asked) -> Turn | None:
        """The turn, if this very request's answer is stored."""
        message = tx.get(self.space.message(asked.topic.message_count + 1))
        if message is None or message.id != asked.answer_id:
            return None
        return self._stored(tx, topic, TurnPointer(question_seq_no=asked.question.seq_no), message.seq_no)

    def hold(self, tx: Transaction, asked: Asked, **changes: object) -> TopicRecord:
        """Store a question whose answer will take a while."""
        unanswered = Unanswered(seq_no=asked.question.seq_no, digest=digest(asked.question.content))
        topic = tx.put_topic(self.space, asked.topic, unanswered=unanswered, **changes)
        turn = TurnPointer(question_seq_no=asked.question.seq_no, replaced=list(asked.replaced))
        self._point(tx, topic, turn, self.space.pointer(asked.question.id))
        return topic

    def answer(self, tx: Transaction, asked: Asked, answer: Answer, usage: Usage) -> Turn:
        topic, artifact = asked.topic, None
        if answer.document:
            topic, artifact = self._uploader.add_version(
                tx, self.space, topic, answer.document, answer.origin, asked.answer_id, answer.base_version
            )
        message = MessageRecord(
            id=asked.answer_id,
            seq_no=topic.message_count + 1,
            role="assistant",
            content=answer.text,
            created_at=tx.now,
            metadata=answer.metadata.model_dump(mode="json"),
            usage=usage.model_dump(),
            artifact_version=artifact.version if artifact else None,
        )
        tx.put(self.space.message(message.seq_no), message)
        topic = tx.put_topic(
            self.space, topic, message_count=message.seq_no, lease=None, unanswered=None, **answer.changes
        )
        turn = TurnPointer(
            question_seq_no=asked.question.seq_no,
            answer_seq_no=message.seq_no,
            artifact_version=message.artifact_version,
            replaced=list(asked.replaced),
        )
        at_once = asked.topic.unanswered is None and message.seq_no == asked.question.seq_no + 1
        self._point(tx, topic, turn, None if at_once else self.space.pointer(asked.question.id))
        return turn_view(topic, asked.question, message, artifact)

    def _point(self, tx: Transaction, topic: TopicRecord, turn: TurnPointer, own: Address[TurnPointer] | None) -> None:
        """`own` is under the question's own id. Only a question that was stored with its answer needs none."""
        for pointer in filter(None, {self._pointer, own}):
            tx.put(pointer, turn)
        self._idempotency.remember(tx, topic, turn)

    def _topic(self, tx: Transaction) -> TopicRecord:
        stored = tx.get(self.space.head)
        if stored and stored.deleting and self._blank:
            raise MundapError(Code.TOPIC_BUSY, "삭제 중인 대화입니다. 새 대화를 시작해 주세요.")
        topic = stored or self._blank
        # A retry that finds its topic deleted must not bring it back.
        if topic is None or topic.deleting or self._incarnation not in (None, topic.incarnation):
            raise MundapError(Code.TOPIC_NOT_FOUND)
        self._incarnation = stored.incarnation if stored else None
        return topic

    def _earlier_turn(self, tx: Transaction) -> TurnPointer | None:
        """The stored turn that the client's message id stands for."""
        if self._pointer is None:
            return None
        if turn := tx.get(self._pointer):
            return turn
        # A client that reloaded the conversation knows its messages by our ids.
        seq_no = seq_no_in(self._utterance.client_id or "")
        message = tx.get(self.space.message(seq_no)) if seq_no else None
        if message and message.id == self._utterance.client_id and message.role == "user":
            return TurnPointer(question_seq_no=message.seq_no, answer_seq_no=message.seq_no + 1)
        return None

    def _up_to_date(self, tx: Transaction, turn: TurnPointer) -> TurnPointer:
        """A question that one request left open may since have been answered under another key or id, or none."""
        if turn.answer_seq_no:
            return turn
        question = tx.get_named(self.space.message(turn.question_seq_no))
        own = tx.get(self.space.pointer(question.id))
        return own if own and own.question_seq_no == question.seq_no and own.answer_seq_no else turn

    def _resend(self, tx: Transaction, topic: TopicRecord, turn: TurnPointer) -> Asked | Turn:
        """A message id that the topic knows: a repeat, an edit or a wish for another answer."""
        utterance = self._utterance
        question = tx.get_named(self.space.message(turn.question_seq_no))
        unchanged = question.content == utterance.text
        # An edit drops what followed, even with the same words. If nothing followed, it is only a resend.
        rewinds = utterance.edit and (turn.answer_seq_no or question.seq_no) < topic.message_count
        if unchanged and not (utterance.regenerate or rewinds):
            if turn.answer_seq_no:
                self._idempotency.remember(tx, topic, turn)
            return self._repeat(tx, topic, turn)
        late_resend = not (utterance.edit or utterance.regenerate) and digest(utterance.text) in turn.replaced
        if late_resend or topic.is_superseded(question.seq_no):
            raise MundapError(Code.MESSAGE_SUPERSEDED)
        dialogue = question.dialogue_before or {}
        if unchanged:
            topic = _supersede(topic, question.seq_no + 1).model_copy(update={"dialogue": dialogue})
            return _asked(tx, topic, question, turn.replaced)
        edited = self._new_question(tx, _supersede(topic, question.seq_no), dialogue)
        return replace(edited, replaced=(*turn.replaced, digest(question.content))[-EDITS_REMEMBERED:])

    def _repeat(self, tx: Transaction, topic: TopicRecord, turn: TurnPointer) -> Asked | Turn:
        """The stored turn, or its question again if it was never answered."""
        if turn.answer_seq_no:
            return self._stored(tx, topic, turn, turn.answer_seq_no)
        if topic.is_superseded(turn.question_seq_no):
            raise MundapError(Code.MESSAGE_SUPERSEDED)
        return _asked(tx, topic, tx.get_named(self.space.message(turn.question_seq_no)), turn.replaced)

    def _stored(self, tx: Transaction, topic: TopicRecord, turn: TurnPointer, answer_seq_no: int) -> Turn:
        space = self.space
        asked_at, answered_at = space.message(turn.question_seq_no), space.message(answer_seq_no)
        tx.prefetch(asked_at, answered_at, space.artifact(turn.artifact_version) if turn.artifact_version else None)
        answer = tx.get_named(answered_at)
        artifact = tx.get_named(space.artifact(answer.artifact_version)) if answer.artifact_version else None
        return turn_view(topic, tx.get_named(asked_at), answer, artifact)

    def _new_question(self, tx: Transaction, topic: TopicRecord, dialogue: Json) -> Asked:
        seq_no = topic.message_count + 1
        question = MessageRecord(
            id=new_message_id(seq_no),
            seq_no=seq_no,
            role="user",
            content=self._utterance.text,
            created_at=tx.now,
            client_id=self._utterance.client_id,
            dialogue_before=dialogue,
        )
        tx.put(self.space.message(seq_no), question)
        title = topic.title or _title_from(question.content)
        topic = topic.model_copy(update={"message_count": seq_no, "dialogue": dialogue, "title": title})
        return _asked(tx, topic, question, [])


def _asked(tx: Transaction, topic: TopicRecord, question: MessageRecord, replaced: list[str]) -> Asked:
    if topic.is_busy(tx.now):
        raise MundapError(Code.TOPIC_BUSY)
    return Asked(topic, question, new_message_id(topic.message_count + 1), tuple(replaced))


def _supersede(topic: TopicRecord, first: int) -> TopicRecord:
    """Mark every message from `first` on, merging with the ranges that this swallows or touches."""
    if first > topic.message_count:
        return topic
    kept = [(start, end) for start, end in topic.superseded if end < first - 1]
    first = min([first, *(start for start, _ in topic.superseded[len(kept) :])])
    return topic.model_copy(update={"superseded": [*kept, (first, topic.message_count)]})


def _title_from(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= AUTOMATIC_TITLE_CHARS else f"{line[:AUTOMATIC_TITLE_CHARS].rstrip()}…"
