"""A client of the deployment under test, which remembers the topics that it makes."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

import httpx

from mundap_shared.frozen import Frozen


class FailedError(Exception):
    """The deployment does not do what it should."""


class SkippedError(Exception):
    """This run cannot tell."""


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise FailedError(otherwise)


def expect_status(reply: httpx.Response, *statuses: int) -> None:
    if reply.status_code not in statuses:
        request, body = reply.request, " ".join(reply.read().decode(errors="replace").split())
        expected = "/".join(map(str, statuses))
        raise FailedError(f"{request.method} {request.url.path}: {expected} 대신 {reply.status_code} {body[:160]}")


def data_of(reply: httpx.Response, status: int = 200) -> Any:
    expect_status(reply, status)
    return reply.json()["data"]


class Arrival(Frozen):
    at: float
    """On the monotonic clock."""
    event: dict[str, Any]


def arrivals(reply: httpx.Response) -> Iterator[Arrival]:
    """The events of a stream, which must end with [DONE]."""
    expect_status(reply, 200)
    expect(reply.headers.get("content-type", "").startswith("text/event-stream"), "text/event-stream이 아닙니다.")
    for line in reply.iter_lines():
        if line == "data: [DONE]":
            return
        if line.startswith("data: "):
            event = json.loads(line.removeprefix("data: "))
            expect(event["type"] != "error", f"스트림이 오류로 끝났습니다: {line[:200]}")
            yield Arrival(time.monotonic(), event)
    raise FailedError("스트림이 [DONE] 없이 끊겼습니다.")


@dataclass
class Deployment:
    http: httpx.Client
    """Sends no token."""
    token: str = field(repr=False)
    origin: str | None
    uses_model: bool
    is_local: bool
    topics: list[str] = field(default_factory=list)
    streamed_seconds: float = 0

    @property
    def _authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    def request(self, method: str, path: str, body: object = None, **headers: str) -> httpx.Response:
        # httpx leaves the token behind when a redirect leads to another host.
        return self.http.request(method, path, json=body, headers=self._authorization | headers, follow_redirects=True)

    def stream(self, path: str, body: object, **headers: str) -> AbstractContextManager[httpx.Response]:
        headers |= {"Accept": "text/event-stream"}
        return self.http.stream("POST", path, json=body, headers=self._authorization | headers)

    def new_topic_id(self) -> str:
        self.topics.append(f"smoke-{secrets.token_hex(8)}")
        return self.topics[-1]

    def say(self, topic: str, text: str) -> Any:
        return data_of(self.request("POST", "/api/chat", {"id": topic, "question": text}))

    def chat_stream(self, topic: str, text: str, **headers: str) -> AbstractContextManager[httpx.Response]:
        message = {"id": "first", "role": "user", "parts": [{"type": "text", "text": text}]}
        return self.stream("/api/chat", {"id": topic, "messages": [message]}, **headers)
