"""The deployed handlers, called in this process as API Gateway and Lambda would call them."""

import base64
import re
import time
import uuid
from collections.abc import Mapping
from queue import Empty, LifoQueue
from urllib.parse import parse_qs, urlsplit

from mundap_lambda import analyze, ask, calculate, chat, topics
from mundap_lambda.api import JSON, TIMEOUT_SECONDS, Api
from mundap_lambda.stream import Event, Reply, Stream
from mundap_lambda.wiring import Routes, build
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import Frozen, field
from mundap_shared.ports import Services
from mundap_shared.wire.envelope import failure_json

FUNCTIONS: dict[str, Routes] = {
    "analyze": analyze.routes,
    "ask": ask.routes,
    "calculate": calculate.routes,
    "chat": chat.routes,
    "topics": topics.routes,
}


class LocalContext(Frozen):
    aws_request_id: str = field(default_factory=lambda: str(uuid.uuid4()))
    deadline: float = field(default_factory=lambda: time.monotonic() + TIMEOUT_SECONDS)

    def get_remaining_time_in_millis(self) -> int:
        return max(0, int((self.deadline - time.monotonic()) * 1000))


class Route(Frozen):
    function: str
    method: str
    resource: str
    """As API Gateway writes it: /api/topics/{topic_id}"""

    def match(self, method: str, path: str) -> re.Match[str] | None:
        pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.resource)
        return re.fullmatch(f"{pattern}/?", path) if method == self.method else None


class Functions:
    def __init__(self, services: Services, cors_origin: str | None = None) -> None:
        self._services = services
        self._cors_origin = cors_origin
        self._warm: dict[str, LifoQueue[Api]] = {name: LifoQueue() for name in FUNCTIONS}
        self.routes: list[Route] = []
        for name, idle in self._warm.items():
            api = self._cold_start(name)
            self.routes += [Route(name, method, resource) for method, resource in api.resources()]
            idle.put(api)

    def invoke(self, function: str, event: Event) -> Reply:
        """Run an event on an idle instance of the function, or on a new one when all are busy."""
        try:
            api = self._warm[function].get_nowait()
        except Empty:
            api = self._cold_start(function)
        try:
            return api(event, LocalContext())
        finally:
            self._warm[function].put(api)

    def request(
        self, user: str, method: str, target: str, body: bytes = b"", headers: Mapping[str, str] | None = None
    ) -> Stream:
        """Route an HTTP request to its function as a proxy event."""
        url = urlsplit(target)
        for route in self.routes:
            if match := route.match(method, url.path):
                event = _proxy_event(route, match, url.query, user, body, dict(headers or {}))
                return as_stream(self.invoke(route.function, event))
        return refusal(MundapError(Code.ROUTE_NOT_FOUND))

    def _cold_start(self, function: str) -> Api:
        return build(FUNCTIONS[function], self._services, self._cors_origin)


def as_stream(reply: Reply) -> Stream:
    if isinstance(reply, Stream):
        return reply
    body = base64.b64decode(reply["body"]) if reply.get("isBase64Encoded") else reply["body"].encode()
    return Stream(reply["statusCode"], reply["headers"] | {"Content-Length": str(len(body))}, iter([body]))


def refusal(error: MundapError) -> Stream:
    """An error from the gateway itself."""
    request_id = str(uuid.uuid4())
    headers = {"Content-Type": JSON, "X-Request-Id": request_id}
    return as_stream(
        {"statusCode": error.code.http_status, "headers": headers, "body": failure_json(error, request_id)}
    )


def _proxy_event(
    route: Route, match: re.Match[str], query: str, user: str, body: bytes, headers: dict[str, str]
) -> Event:
    parameters = parse_qs(query, keep_blank_values=True)
    return {
        "resource": route.resource,
        "path": match.string,
        "httpMethod": route.method,
        "headers": headers,
        "multiValueHeaders": {name: [value] for name, value in headers.items()},
        "queryStringParameters": {name: values[-1] for name, values in parameters.items()} or None,
        "multiValueQueryStringParameters": parameters or None,
        "pathParameters": match.groupdict() or None,
        "requestContext": {
            "requestId": str(uuid.uuid4()),
            "stage": "local",
            "resourcePath": route.resource,
            "httpMethod": route.method,
            "path": match.string,
            "authorizer": {"claims": {"sub": user}},
        },
        "body": base64.b64encode(body).decode() if body else None,
        "isBase64Encoded": bool(body),
    }
