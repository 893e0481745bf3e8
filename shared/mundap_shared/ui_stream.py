"""A turn as the Vercel AI SDK's UI message stream.

Only the chunk types and keys that every supported SDK version knows are used: 6.0.97 refuses an extra
key, and all versions refuse null in an optional one.
"""

import json
from collections.abc import Iterator

from pydantic import JsonValue

from mundap_shared.wire.topics import Turn

HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-cache",
    "X-Accel-Buffering": "no",
    "x-vercel-ai-ui-message-stream": "v1",
}


def _event(kind: str, **fields: JsonValue) -> bytes:
    return f"data: {json.dumps({'type': kind, **fields}, ensure_ascii=False)}\n\n".encode()


def turn_events(turn: Turn) -> Iterator[bytes]:
    answer = turn.assistant_message
    yield _event("start", messageId=answer.id)
    yield _event("text-start", id="text")
    for line in answer.content.splitlines(keepends=True):
        yield _event("text-delta", id="text", delta=line)
    yield _event("text-end", id="text")
    if turn.artifact:
        yield _event("data-artifact", id=turn.artifact.id, data=turn.artifact.model_dump(mode="json"))
    metadata = answer.metadata.model_dump(mode="json") if answer.metadata else {}
    yield _event("finish", finishReason="stop", messageMetadata=metadata)
    yield b"data: [DONE]\n\n"
