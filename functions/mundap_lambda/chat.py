"""The chat function: one turn of a conversation, as JSON or as the AI SDK's stream."""

from http import HTTPStatus
from typing import Any

from aws_lambda_powertools.event_handler import Response

from mundap.usecases.chat import Utterance, take_turn
from mundap_lambda.api import JSON, Api, IdempotencyKey, TopicId
from mundap_lambda.wiring import lambda_handler
from mundap_shared import ui_stream
from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import Services
from mundap_shared.wire.chat import ChatBody, JsonChat, SdkChat
from mundap_shared.wire.envelope import Success
from mundap_shared.wire.labor_chat import LaborContext
from mundap_shared.wire.topics import Turn

_REPLIES: Any = {
    200: {
        "description": "A turn for the `question` body; the UI message stream for the `messages` body.",
        "content": {
            "application/json": {"model": Success[Turn]},
            "text/event-stream": {"schema": {"type": "string"}},
        },
    }
}


def routes(api: Api, services: Services) -> None:
    @api.post("/api/chat", summary="Send a message", responses=_REPLIES)
    def chat(body: ChatBody, idempotency_key: IdempotencyKey = None) -> Response[Any]:
        request = body.root
        if request.report or request.search_context:
            raise MundapError(Code.MODEL_NOT_CONFIGURED)
        turn = take_turn(services, api.owner, _utterance(request), api.idempotency(idempotency_key, request))
        if isinstance(request, SdkChat):
            return api.stream(ui_stream.turn_events(turn), ui_stream.HEADERS)
        return Response(HTTPStatus.OK, JSON, api.ok(turn).model_dump_json())

    @api.get(
        "/api/chat/<topic_id>/stream",
        summary="Resume a stream",
        status_code=HTTPStatus.NO_CONTENT,
        responses={204: {"description": "There is never one to resume: reload the messages."}},
    )
    def resume_chat(topic_id: TopicId) -> Response[Any]:
        return Response(HTTPStatus.NO_CONTENT)


def _utterance(request: JsonChat | SdkChat) -> Utterance:
    if isinstance(request, JsonChat):
        history = tuple(entry.content for entry in request.history or () if entry.role == "user")
        context = request.model_dump(mode="json", include=set(LaborContext.model_fields), exclude_none=True)
        return Utterance(request.question, request.id, request.skill, history, context)
    *earlier, last = request.messages
    history = tuple(message.text for message in earlier if message.role == "user")
    return Utterance(
        last.text,
        request.id,
        request.skill,
        history,
        client_id=last.id,
        regenerate=request.trigger == "regenerate-message",
        edit=request.message_id == last.id,
    )


handler = lambda_handler(routes)
