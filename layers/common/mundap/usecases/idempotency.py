"""Idempotency-Key: a receipt, written with the first result, points every repeat at that result."""

from datetime import timedelta

from mundap.store.addresses import Address, Owner, digest
from mundap.store.transaction import Transaction
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import Frozen
from mundap_shared.records import Receipt, TopicRecord, TurnPointer

LIFETIME = timedelta(hours=24)


class Idempotency(Frozen):
    owner: Owner
    key: str | None
    request: str
    """The route and its body in a canonical form."""

    @property
    def address(self) -> Address[Receipt] | None:
        return self.owner.receipt(self.key) if self.key else None

    def first_result(self, tx: Transaction) -> tuple[TopicRecord, Receipt] | None:
        receipt = tx.get(self.address) if self.address else None
        if receipt is None:
            return None
        if receipt.fingerprint != digest(self.request):
            raise MundapError(Code.KEY_REUSED)
        # A batch read is no snapshot: a head fetched beside the receipt may be older than it.
        topic = tx.get_again(self.owner.topic(receipt.topic_id).head)
        if topic is None or topic.deleting or topic.incarnation != receipt.incarnation:
            raise MundapError(Code.TOPIC_NOT_FOUND)
        return topic, receipt

    def remember(
        self, tx: Transaction, topic: TopicRecord, turn: TurnPointer | None = None, version: int | None = None
    ) -> None:
        if self.address:
            receipt = Receipt(
                fingerprint=digest(self.request),
                topic_id=topic.id,
                incarnation=topic.incarnation,
                turn=turn,
                artifact_version=version,
            )
            tx.put(self.address, receipt, lifetime=LIFETIME)
