"""A turn that calls the model. It begins by taking the topic's lease, and finishes on condition of that lease."""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Self

from mundap.store.transaction import Transaction, transact
from mundap.usecases.budget import Reservation
from mundap.usecases.topics import existing_topic
from mundap.usecases.turns import Answer, Asked, TurnLog
from mundap.usecases.views import message_view
from mundap_shared import limits
from mundap_shared.answering import Answering
from mundap_shared.deadline import Deadline
from mundap_shared.errors import Code, MundapError
from mundap_shared.model import Prompt, Session
from mundap_shared.ports import Services
from mundap_shared.records import Lease, TopicRecord
from mundap_shared.wire.topics import Turn
from mundap_shared.wire.usage import Usage

LEASE_MARGIN = timedelta(seconds=15)
"""More than a function lives past its deadline."""
REPLY_BYTES = limits.STORED_BYTES - 32 * 1024
"""Leaves room in the record for the metadata."""


class ModelTurn:
    """Make it in the transaction of `TurnLog.ask`. Then, in a `with` block, call the model and `finish`.

    A block that ends without `finish` frees the topic, and leaves the question for a retry to take up.
    """

    def __init__(self, tx: Transaction, services: Services, log: TurnLog, asked: Asked, deadline: Deadline) -> None:
        until = tx.now + timedelta(seconds=deadline.remaining) + LEASE_MARGIN
        self._lease = Lease(token=secrets.token_hex(8), until=until)
        self._reservation = Reservation(tx, services, log.space.owner, self._lease)
        self._services = services
        self._log = log
        self._deadline = deadline
        self._session: Session | None = None
        self._finished = False
        self.space = log.space
        self.asked = replace(asked, topic=log.hold(tx, asked, lease=self._lease))
        self._reservation.take(tx)
        self.text = ""
        """What `write` has yielded."""
        self.cut: MundapError | None = None
        """Why that is not the whole reply."""

    @property
    def session(self) -> Session:
        """Opened on first use, so that a stream's first event does not wait for the SDK's import."""
        self._session = self._session or self._services.model.session(self._deadline)
        return self._session

    def answering(self, events: Iterator[str | Turn]) -> Answering:
        return Answering(message_view(self.asked.topic, self.asked.question), self.asked.answer_id, events)

    def write(self, prompt: Prompt) -> Iterator[str]:
        """The model's reply. If it breaks off after some text, that text stands, and `cut` says why."""
        size = 0
        try:
            for fragment in self.session.stream(prompt):
                size += len(json.dumps(fragment, ensure_ascii=False).encode()) - len('""')
                if size > REPLY_BYTES:
                    raise MundapError(Code.MODEL_CUT)
                self.text += fragment
                yield fragment
        except MundapError as error:
            if error.code in (Code.MODEL_REFUSED, Code.MODEL_BAD_REPLY) or not self.text.strip():
                raise
            self.cut = error

    def finish(self, answer: Answer) -> Turn:
        """Store the answer. If its report cannot be stored, the answer still is, and the error names it."""
        if self.cut:
            answer = _noted(answer, cut=self.cut.code.text)
        try:
            return self._store(answer)
        except MundapError as error:
            # A 계산서 or 산출서 is not in the answer that announces it. A retry writes both again.
            document = None if answer.origin == "chat" else answer.document
            if not (document and error.code in (Code.ARTIFACT_CREATION_FAILED, Code.TOO_LARGE)):
                raise
            kept = {"unsaved_data": document.data} if document.data else {}
            self._store(_noted(answer, unsaved=document.filename, **kept))
            message = f"답변은 대화에 저장했습니다. {error.message}"
            raise MundapError(error.code, message, {"message_id": self.asked.answer_id}) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self._finished:
            # If this fails too, the lease runs out by itself.
            with suppress(MundapError):
                transact(self._services, self._release)

    def _store(self, answer: Answer) -> Turn:
        store = partial(transact, self._services, partial(self._answer, answer))
        try:
            turn = store()
        except MundapError as error:
            if error.code is not Code.STORE_UNAVAILABLE:
                raise
            # The reply is paid for and exists nowhere else, so it is worth a second try.
            turn = store()
        self._finished = True
        return turn

    def _answer(self, answer: Answer, tx: Transaction) -> Turn:
        topic = existing_topic(tx, self.space)
        if topic.incarnation != self.asked.topic.incarnation:
            raise MundapError(Code.TOPIC_NOT_FOUND)
        if self._holds(topic) and topic.message_count == self.asked.topic.message_count:
            return self._log.answer(tx, replace(self.asked, topic=topic), answer, self._charge(tx))
        if turn := self._log.answered(tx, topic, self.asked):
            return turn
        raise MundapError(Code.TOPIC_BUSY)

    def _release(self, tx: Transaction) -> None:
        topic = tx.get(self.space.head)
        self._charge(tx)
        if topic and not topic.deleting and self._holds(topic):
            tx.put_topic(self.space, topic, lease=None)

    def _holds(self, topic: TopicRecord) -> bool:
        return topic.lease is not None and topic.lease.token == self._lease.token

    def _charge(self, tx: Transaction) -> Usage:
        usage = self._session.usage if self._session else Usage()
        self._reservation.settle(tx, usage)
        return usage


def _noted(answer: Answer, **notes: object) -> Answer:
    """The answer without its document, and with the reason in its metadata."""
    return replace(answer, document=None, metadata=answer.metadata.model_copy(update=notes))
