"""The key of every record. Each begins with its owner, so no request can name another user's data."""

import hashlib
import re
import secrets
from functools import cached_property
from typing import Generic, TypeVar

from mundap_shared.frozen import Frozen
from mundap_shared.ports import Key
from mundap_shared.records import ArtifactRecord, MessageRecord, RatesIndex, Receipt, Record, TopicRecord, TurnPointer

R_co = TypeVar("R_co", bound=Record, covariant=True)

MESSAGES = "message#"
ARTIFACTS = "artifact#"
DELETING = "deleting"
"""The listing of topics whose deletion has begun and not ended."""


class Address(Frozen, Generic[R_co]):
    key: Key
    record: type[R_co]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(10)}"


def new_message_id(seq_no: int) -> str:
    """The id holds the position, so a message is found by id without an index."""
    return new_id(f"msg{seq_no}")


def seq_no_in(message_id: str) -> int | None:
    match = re.fullmatch(r"msg([0-9]{1,9})_[0-9a-f]{20}", message_id)
    return int(match[1]) if match else None


def numbered(prefix: str, number: int) -> str:
    return f"{prefix}{number:010d}"


# An owner's partition begins with a hexadecimal digest, so none can be this one.
RATES_INDEX = Address(Key("rates", "index"), RatesIndex)


class Owner(Frozen, dict=True):
    name: str

    @cached_property
    def partition(self) -> str:
        # A digest is safe in a key and in a path, whatever the name holds.
        return digest(self.name)

    def topic(self, topic_id: str) -> "TopicSpace":
        return TopicSpace(self, topic_id)

    def receipt(self, idempotency_key: str) -> Address[Receipt]:
        return Address(Key(f"{self.partition}#key#{digest(idempotency_key)}", "receipt"), Receipt)


class TopicSpace(Frozen, dict=True):
    """One topic's partition."""

    owner: Owner
    id: str

    @cached_property
    def partition(self) -> str:
        return f"{self.owner.partition}#topic#{self.id}"

    @property
    def head(self) -> Address[TopicRecord]:
        return Address(Key(self.partition, "topic"), TopicRecord)

    def message(self, seq_no: int) -> Address[MessageRecord]:
        return Address(Key(self.partition, numbered(MESSAGES, seq_no)), MessageRecord)

    def artifact(self, version: int) -> Address[ArtifactRecord]:
        return Address(Key(self.partition, numbered(ARTIFACTS, version)), ArtifactRecord)

    def pointer(self, client_id: str) -> Address[TurnPointer]:
        return Address(Key(self.partition, f"client#{digest(client_id)}"), TurnPointer)

    def listed_at(self, topic: TopicRecord) -> Key:
        position = f"{topic.updated_at:%Y%m%dT%H%M%S%f}_{topic.incarnation}"
        return Key(DELETING if topic.deleting else self.owner.partition, position)

    def blob_prefix(self, topic: TopicRecord) -> str:
        return f"topics/{self.owner.partition}/{self.id}/{topic.incarnation}/"
