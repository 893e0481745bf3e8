"""Stored records as the API shows them."""

from datetime import datetime

from mundap_shared.records import ArtifactRecord, MessageRecord, TopicRecord
from mundap_shared.wire.topics import Artifact, Message, Topic, Turn
from mundap_shared.wire.usage import Usage


def topic_view(topic: TopicRecord, now: datetime) -> Topic:
    return Topic.model_validate({**vars(topic), "busy": topic.is_busy(now)})


def message_view(topic: TopicRecord, message: MessageRecord) -> Message:
    return Message.model_validate(
        {**vars(message), "topic_id": topic.id, "superseded": topic.is_superseded(message.seq_no)}
    )


def artifact_view(topic: TopicRecord, artifact: ArtifactRecord) -> Artifact:
    return Artifact.model_validate(
        {**vars(artifact), "topic_id": topic.id, "file_path": artifact.blob_key, "file_size": artifact.size}
    )


def turn_view(
    topic: TopicRecord, question: MessageRecord, answer: MessageRecord, artifact: ArtifactRecord | None
) -> Turn:
    return Turn(
        topic_id=topic.id,
        user_message=message_view(topic, question),
        assistant_message=message_view(topic, answer),
        artifact=artifact_view(topic, artifact) if artifact else None,
        usage=Usage.model_validate(answer.usage or {}),
    )
