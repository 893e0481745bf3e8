"""The Messages API on loopback, for the real SDK to call. Its replies are scripted, and it refuses what the API refuses."""

import json
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import get_args

from tests.doubles.loopback import running

KEY = "test-claude-key"
_PARAMETERS = {"model", "max_tokens", "messages", "system", "stream", "output_config", "cache_control", "metadata"}
_SCHEMA_KEYWORDS = {"type", "properties", "required", "additionalProperties", "items", "minItems", "enum", "const"}
_SCHEMA_KEYWORDS |= {"anyOf", "allOf", "$ref", "$defs", "description", "title", "format"}
_CACHE_BREAKPOINTS = 4
_SHORTEST_CACHED_PREFIX = 512


@dataclass
class Says:
    text: str
    stop_reason: str | None = "end_turn"
    """None closes the stream cleanly before its end."""
    chunk: int = 40
    delay: float = 0
    """Seconds of thinking before the text, with pings."""
    pause: float = 0
    """Seconds after each chunk."""
    gate: threading.Event | None = None
    """Waited for after the first chunk."""
    error: str | None = None
    """The type of an error event to send after the text."""


@dataclass
class Fails:
    status: int
    type: str = "api_error"
    message: str = "Scripted failure"
    headers: dict = field(default_factory=dict)


class ClaudeDouble(ThreadingHTTPServer):
    """Answers with what is queued by `will`, then with `otherwise(request)`. A str is Says; a dict is its JSON."""

    def __init__(self, otherwise=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.otherwise = otherwise or (lambda request: Fails(400, "invalid_request_error", "Nothing was scripted"))
        self.requests = []
        self.faults = []
        self.cached = set()
        self._script = deque()
        self.env = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{self.server_port}"}

    def will(self, *replies):
        self._script.extend(replies)
        return self

    def next_reply(self, request):
        reply = self._script.popleft() if self._script else self.otherwise(request)
        reply = json.dumps(reply, ensure_ascii=False) if isinstance(reply, dict) else reply
        return Says(reply) if isinstance(reply, str) else reply

    def handle_error(self, request, client_address):
        self.faults.append(f"The double failed: {sys.exception()!r}")


def claude_double(otherwise=None):
    return running(ClaudeDouble(otherwise))


def system_of(request):
    return "\n".join(block["text"] for block in request["system"])


def schema_of(request):
    """None unless structured output was asked for."""
    return request.get("output_config", {}).get("format", {}).get("schema")


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        if self.headers.get("Authorization") != f"Bearer {KEY}":
            reply = Fails(401, "authentication_error", "invalid x-api-key")
        elif request.get("model") not in _models():
            reply = Fails(404, "not_found_error", f"model: {request.get('model')}")
        elif fault := next(self._faults(request), None):
            self.server.faults.append(fault)
            reply = Fails(400, "invalid_request_error", fault)
        else:
            reply = self.server.next_reply(request)
        with suppress(ConnectionError):
            self._fail(reply) if isinstance(reply, Fails) else self._stream(request, reply)

    def _faults(self, request):
        messages, system = request.get("messages") or [{}], request.get("system", [])
        checks = {
            "Not the Messages API": self.path == "/v1/messages" and "anthropic-version" in self.headers,
            f"Unsupported parameters: {request.keys() - _PARAMETERS}": request.keys() <= _PARAMETERS,
            "This double only streams": request.get("stream") is True,
            "max_tokens is out of range": 1 <= request.get("max_tokens", 0) <= 64_000,
            "Roles must be user or assistant": all(m.get("role") in ("user", "assistant") for m in messages),
            "The first message must be the user's": messages[0].get("role") == "user",
            "Prefill is not supported": messages[-1].get("role") == "user",
            "Text must not be blank": all(m.get("content", "").strip() for m in messages)
            and all(block["text"].strip() for block in system),
            "Too many cache breakpoints": sum("cache_control" in block for block in system) <= _CACHE_BREAKPOINTS,
        }
        yield from (fault for fault, passed in checks.items() if not passed)
        if schema := schema_of(request):
            yield from _schema_faults(schema)

    def _fail(self, reply):
        body = json.dumps({"type": "error", "error": {"type": reply.type, "message": reply.message}}).encode()
        self._begin(reply.status, {"Content-Type": "application/json", "Content-Length": len(body)} | reply.headers)
        self.wfile.write(body)

    def _stream(self, request, reply):
        self._begin(200, {"Content-Type": "text/event-stream"})
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": request["model"], "content": []}
        self._send("message_start", message=message | {"stop_reason": None, "usage": self._usage(request)})
        self._send("content_block_start", index=0, content_block={"type": "thinking", "thinking": "", "signature": ""})
        self._send("content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": "Private thoughts"})
        until = time.monotonic() + reply.delay
        while (left := until - time.monotonic()) > 0:
            time.sleep(min(left, 0.05))
            self._send("ping")
        self._send("content_block_stop", index=0)
        self._send("content_block_start", index=1, content_block={"type": "text", "text": ""})
        for start in range(0, len(reply.text), reply.chunk):
            text = reply.text[start : start + reply.chunk]
            self._send("content_block_delta", index=1, delta={"type": "text_delta", "text": text})
            time.sleep(reply.pause)
            if reply.gate:
                reply.gate.wait(30)
        if reply.error:
            self._send("error", error={"type": reply.error, "message": "Scripted failure"})
        elif reply.stop_reason:
            self._send("content_block_stop", index=1)
            delta = {"stop_reason": reply.stop_reason, "stop_sequence": None}
            self._send("message_delta", delta=delta, usage={"output_tokens": len(reply.text)})
            self._send("message_stop")

    def _usage(self, request):
        """One token to a character."""
        prefix, read, cacheable = "", 0, 0
        for block in request.get("system", []):
            prefix += block["text"]
            if "cache_control" in block and len(prefix) >= _SHORTEST_CACHED_PREFIX:
                read = len(prefix) if (request["model"], prefix) in self.server.cached else read
                cacheable = len(prefix)
                self.server.cached.add((request["model"], prefix))
        fresh = len(prefix) - cacheable + sum(len(message["content"]) for message in request["messages"])
        cache = {"cache_read_input_tokens": read, "cache_creation_input_tokens": cacheable - read}
        return {"input_tokens": fresh, "output_tokens": 1, **cache}

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def _send(self, kind, **fields):
        self.wfile.write(f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n".encode())


def _models():
    from anthropic.types import Model

    return {name for member in get_args(Model) for name in get_args(member)}


def _schema_faults(schema):
    if unknown := schema.keys() - _SCHEMA_KEYWORDS:
        yield f"Unsupported schema keywords: {unknown}"
    if schema.get("type") == "object" and schema.get("additionalProperties") is not False:
        yield "additionalProperties must be false"
    children = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", [])]
    for child in [*children, *([schema["items"]] if "items" in schema else [])]:
        yield from _schema_faults(child)
