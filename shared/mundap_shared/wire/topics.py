"""Topics, their messages and their artifacts."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StringConstraints

from mundap_shared import limits
from mundap_shared.wire.base import Composed, Input, Model
from mundap_shared.wire.citation import Citation

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.TITLE_CHARS), Composed]


class NewTopic(Input):
    title: Title | None = Field(None, description="Without one, the first message names the topic.")


class TopicChange(Input):
    title: Title


class Topic(Model):
    id: str
    title: str | None
    created_at: datetime
    updated_at: datetime
    message_count: int
    artifact_count: int
    latest_versions: dict[str, int] = Field(description="The latest artifact version of each filename.")


class DeletedTopic(Model):
    id: str
    deleted: Literal[True] = True


class Option(Model):
    """A quick reply: show `label`, and send `text` as the next message."""

    label: str
    text: str


class Metadata(Model):
    model_config = ConfigDict(extra="allow")

    skill: str | None = None
    intent: str | None = None
    collected_parameters: dict[str, Any] = Field(
        default_factory=dict, description="What the user has told the skill, never a default."
    )
    missing_parameters: list[str] = Field(default_factory=list, description="In asking order.")
    options: list[Option] = Field(default_factory=list)
    calculation: dict[str, Any] | None = Field(None, description="The `data` of the skill's calculate route.")
    assumptions: list[str] = Field(default_factory=list, description="The defaults that were used.")
    citations: list[Citation] = Field(default_factory=list)


class Message(Model):
    id: str
    topic_id: str
    role: Literal["user", "assistant"]
    content: str
    seq_no: int
    created_at: datetime
    superseded: bool = Field(description="Replaced by an edit or a regenerated answer.")
    client_id: str | None = Field(description="The id that an AI SDK client gave the message.")
    artifact_version: int | None
    metadata: Metadata | None


class Artifact(Model):
    id: str
    topic_id: str
    message_id: str | None
    kind: Literal["MD"] = "MD"
    locale: Literal["ko_KR"] = "ko_KR"
    version: int
    filename: str
    file_path: str = Field(description="The storage key.")
    file_size: int
    sha256: str
    created_at: datetime


class ArtifactWithContent(Artifact):
    content: str
    data: dict[str, Any] | None = Field(None, description="Of an estimate: the calculate route's `input` and `result`.")


class Usage(Model):
    model: str | None = None
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    latency_ms: int = 0


class Turn(Model):
    topic_id: str
    user_message: Message
    assistant_message: Message
    artifact: Artifact | None
    usage: Usage
