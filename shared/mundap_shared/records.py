"""What is stored. Every later release must open these, so add fields with defaults and never change one."""

from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

from pydantic import ConfigDict, Field, JsonValue

from mundap_shared.deferred import Deferred

FORMAT = 1

if TYPE_CHECKING:
    Json = dict[str, JsonValue]
else:
    Json = dict[str, Any]  # pydantic would call into Python for every node of what mypy has already checked.
Origin = Literal["chat", "ask", "analyze", "edit", "restore", "message", "job"]
"""What made a version of a document."""


class Record(Deferred):
    # Fields added by a later release survive a rewrite by this one, as after a rollback.
    model_config = ConfigDict(frozen=True, extra="allow")

    format: int = FORMAT


class Lease(Record):
    """A model turn's hold on its topic. It outlasts the function that took it, and no longer."""

    token: str
    until: datetime


class Unanswered(Record):
    """A question whose model turn has begun and not finished. The same words again take it up."""

    seq_no: int
    digest: str


class TopicRecord(Record):
    """The head of a conversation. Every write to the topic replaces it, and so is ordered by it."""

    id: str
    incarnation: str
    """Tells this topic from an earlier, deleted one with the same id."""
    title: str | None = None
    created_at: datetime
    updated_at: datetime
    message_count: int = 0
    artifact_count: int = 0
    latest_versions: dict[str, int] = Field(default_factory=dict)
    superseded: list[tuple[int, int]] = Field(default_factory=list)
    """Inclusive ranges of `seq_no`. Kept here so that one write can supersede any number of messages."""
    dialogue: Json = Field(default_factory=dict)
    deleting: bool = False
    watch: bool = False
    lease: Lease | None = None
    unanswered: Unanswered | None = None
    drafted: bool = False
    """Ask or analyze has written here, so a chat message is a question about the report."""

    def is_busy(self, now: datetime) -> bool:
        return self.lease is not None and now < self.lease.until

    def is_superseded(self, seq_no: int) -> bool:
        return any(first <= seq_no <= last for first, last in self.superseded)


class MessageRecord(Record):
    id: str
    seq_no: int
    role: Literal["user", "assistant"]
    content: str
    created_at: datetime
    client_id: str | None = None
    dialogue_before: Json | None = None
    """On a user's message: the state that an edit or a regenerated answer resumes from."""
    metadata: Json | None = None
    usage: Json | None = None
    artifact_version: int | None = None


class StoredFile(Record):
    blob_key: str
    blob_version: str
    sha256: str


class ArtifactRecord(Record):
    id: str
    version: int
    message_id: str | None
    filename: str
    blob_key: str
    blob_version: str
    size: int
    sha256: str
    created_at: datetime
    data: StoredFile | None = None
    """The JSON that the document was written from. It is a file, since it can outgrow a record."""
    origin: Origin = "chat"
    base_version: int | None = None


class TurnPointer(Record):
    """Where the turn that a client's message id stands for is stored."""

    question_seq_no: int
    answer_seq_no: int | None = None
    """None until a model turn has finished."""
    artifact_version: int | None = None
    replaced: list[str] = Field(default_factory=list)
    """Digests of the latest texts that this id had before it was edited."""


class Receipt(Record):
    """The first result of a request with an Idempotency-Key, by pointer."""

    fingerprint: str
    topic_id: str
    incarnation: str
    turn: TurnPointer | None = None
    artifact_version: int | None = None


class RatesIndex(Record):
    """Names the file of imported wages and norms, which all users share."""

    revision: int
    blob_key: str
    blob_version: str
    sha256: str
    imported_at: datetime
