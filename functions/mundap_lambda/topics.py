"""The topics function: conversations, their messages and their documents."""

from http import HTTPStatus
from typing import Annotated, Any, Literal
from urllib.parse import quote

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.openapi.params import Body, Path, Query

from mundap.usecases import artifacts, topics
from mundap_lambda.api import JSON, PAGE, Api, Cursor, IdempotencyKey, Limit, TopicId
from mundap_lambda.wiring import lambda_handler
from mundap_shared.ports import Services
from mundap_shared.wire.envelope import Page, Success
from mundap_shared.wire.topics import (
    Artifact,
    ArtifactWithContent,
    DeletedTopic,
    Message,
    NewTopic,
    Topic,
    TopicChange,
)

Version = Annotated[int, Path(ge=1, lt=10**9)]
Format = Annotated[Literal["md"], Query(alias="format")]

_FILE: Any = {200: {"description": "The file.", "content": {"text/markdown": {"schema": {"type": "string"}}}}}


def routes(api: Api, services: Services) -> None:
    _topic_routes(api, services)
    _artifact_routes(api, services)


def _topic_routes(api: Api, services: Services) -> None:
    @api.post("/api/topics", summary="Create a topic", status_code=HTTPStatus.CREATED)
    def create_topic(
        body: Annotated[NewTopic | None, Body()] = None, idempotency_key: IdempotencyKey = None
    ) -> Response[Success[Topic]]:
        body = body or NewTopic()
        topic = topics.create_topic(services, api.owner, body.title, api.idempotency(idempotency_key, body))
        return Response(HTTPStatus.CREATED, JSON, api.ok(topic))

    @api.get("/api/topics", summary="List topics, the most recently changed first")
    def list_topics(limit: Limit = PAGE, cursor: Cursor = None) -> Success[Page[Topic]]:
        return api.ok(topics.list_topics(services, api.owner, cursor, limit))

    @api.get("/api/topics/<topic_id>", summary="Get a topic")
    def get_topic(topic_id: TopicId) -> Success[Topic]:
        return api.ok(topics.get_topic(services, api.owner.topic(topic_id)))

    @api.patch("/api/topics/<topic_id>", summary="Rename a topic")
    def change_topic(topic_id: TopicId, body: TopicChange) -> Success[Topic]:
        return api.ok(topics.rename_topic(services, api.owner.topic(topic_id), body.title))

    @api.delete("/api/topics/<topic_id>", summary="Delete a topic with its messages and documents")
    def delete_topic(topic_id: TopicId) -> Success[DeletedTopic]:
        topics.delete_topic(services, api.owner.topic(topic_id))
        return api.ok(DeletedTopic(id=topic_id))

    @api.get("/api/topics/<topic_id>/messages", summary="List messages, oldest first")
    def list_messages(topic_id: TopicId, limit: Limit = PAGE, cursor: Cursor = None) -> Success[Page[Message]]:
        return api.ok(topics.list_messages(services, api.owner.topic(topic_id), cursor, limit))


def _artifact_routes(api: Api, services: Services) -> None:
    @api.get("/api/topics/<topic_id>/artifacts", summary="List document versions, oldest first")
    def list_artifacts(topic_id: TopicId, limit: Limit = PAGE, cursor: Cursor = None) -> Success[Page[Artifact]]:
        return api.ok(artifacts.list_artifacts(services, api.owner.topic(topic_id), cursor, limit))

    @api.get("/api/topics/<topic_id>/artifacts/<version>", summary="Get a document version with its text")
    def get_artifact(topic_id: TopicId, version: Version) -> Success[ArtifactWithContent]:
        return api.ok(artifacts.read_artifact(services, api.owner.topic(topic_id), version))

    @api.get("/api/topics/<topic_id>/artifacts/<version>/download", summary="Download a version", responses=_FILE)
    def download_artifact(topic_id: TopicId, version: Version, file_format: Format = "md") -> Response[Any]:
        artifact = artifacts.read_artifact(services, api.owner.topic(topic_id), version)
        name = quote(artifact.filename)
        disposition = f"attachment; filename=\"{name}\"; filename*=UTF-8''{name}"
        return Response(
            HTTPStatus.OK,
            "text/markdown; charset=utf-8",
            artifact.content,
            {"Content-Disposition": disposition},
        )


handler = lambda_handler(routes)
