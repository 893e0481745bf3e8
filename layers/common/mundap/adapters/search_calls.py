"""Calls to a search service: the timeout, the retries and its rate limits. httpx loads with the first call."""

import json
import re
import threading
import time
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, StringConstraints, ValidationError

from mundap.adapters.settings import Settings
from mundap_shared.deadline import Deadline
from mundap_shared.errors import MundapError
from mundap_shared.frozen import Frozen
from mundap_shared.search import Failure, SearchError

if TYPE_CHECKING:
    import ssl

    import httpx

H = TypeVar("H", bound=BaseModel)

TIMEOUT_SECONDS = 10.0
PAUSES = (0.5, 1.0, 2.0)
LONGEST_LIMIT_SECONDS = 3600
REPLY_BYTES = 2 * 2**20
WHOLE_SERVICE = "*"

WebUrl = Annotated[
    str, StringConstraints(pattern=r"^https?://[\w.:-]+([/?#][^\x00-\x1f\x7f-\x9f]*)?$", max_length=1000)
]


class Request(Frozen):
    url: str
    headers: dict[str, str]
    params: dict[str, str | int] | None = None
    body: dict[str, Any] | None = None
    """Makes it a POST."""
    bucket: str = WHOLE_SERVICE
    """The rate limit that it counts toward."""


class Reply(Frozen):
    status: int
    headers: Mapping[str, str]
    body: bytes

    def check(self, failures: Mapping[int, Failure]) -> None:
        if self.status != HTTPStatus.OK:
            raise SearchError(failures.get(self.status, Failure.UNAVAILABLE))

    def listing(self, field: str, hit: type[H]) -> tuple[dict[str, Any], list[H]]:
        """The JSON body, and the hits in one field of it. A hit that cannot be read is left out."""
        try:
            fields = json.loads(self.body)
        except (ValueError, RecursionError):
            fields = None
        if not (isinstance(fields, dict) and isinstance(fields.get(field), list)):
            raise SearchError(Failure.UNAVAILABLE)
        hits = []
        for entry in fields[field]:
            with suppress(ValidationError):
                hits.append(hit.model_validate(entry))
        return fields, hits


class Limit(NamedTuple):
    """A service's order to stay away."""

    seconds: float
    bucket: str = WHOLE_SERVICE


def retry_after(reply: Reply) -> Limit | None:
    """The header gives seconds or a date."""
    value = reply.headers.get("retry-after", "").strip()
    if not (value and (reply.status == HTTPStatus.FORBIDDEN or _passing(reply))):
        return None
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return Limit(float(value))
    try:
        return Limit(parsedate_to_datetime(value).timestamp() - time.time())
    except ValueError:
        return None


def api_key(settings: Settings, name: str) -> str:
    try:
        return settings.key(name)
    except MundapError as error:
        raise SearchError(Failure.UNAVAILABLE) from error


class Caller:
    """One service's connections and limits. Both outlive a request, since calling on while limited risks a ban."""

    def __init__(self, sleep: Callable[[float], None] = time.sleep, timeout: float = TIMEOUT_SECONDS) -> None:
        self._sleep = sleep
        self._timeout = timeout
        self._lock = threading.Lock()
        self._client: httpx.Client | None = None
        self._closed_until: dict[str, float] = {}

    def call(
        self, request: Request, deadline: Deadline, limit_in: Callable[[Reply], Limit | None] = retry_after
    ) -> Reply:
        """The first reply that is not worth repeating."""
        for pause in (*PAUSES, None):
            self._wait_out_limits(request.bucket, deadline)
            reply = self._send(request, deadline)
            if limit := limit_in(reply):
                self._close(limit)
            if reply.status == HTTPStatus.OK or not (limit or _passing(reply)):
                return reply
            wait = limit.seconds if limit else pause
            if pause is None or wait is None or wait >= deadline.remaining:
                break
            if not limit:
                self._sleep(pause)
        server_fault = reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        raise SearchError(Failure.UNAVAILABLE if server_fault else Failure.RATE_LIMITED)

    def _close(self, limit: Limit) -> None:
        until = time.monotonic() + min(limit.seconds, LONGEST_LIMIT_SECONDS)
        with self._lock:
            self._closed_until[limit.bucket] = max(until, self._closed_until.get(limit.bucket, 0))

    def _wait_out_limits(self, bucket: str, deadline: Deadline) -> None:
        wait = max(self._closed_until.get(name, 0) for name in (bucket, WHOLE_SERVICE)) - time.monotonic()
        if wait >= deadline.remaining:
            raise SearchError(Failure.RATE_LIMITED)
        if wait > 0:
            self._sleep(wait)

    def _send(self, request: Request, deadline: Deadline) -> Reply:
        import httpx

        client, deadline = self._connections(), deadline.within(self._timeout)
        if not (seconds := deadline.remaining):
            raise SearchError(Failure.TIMEOUT)
        try:
            with client.stream(
                "POST" if request.body else "GET",
                request.url,
                params=request.params,
                json=request.body,
                headers=request.headers,
                timeout=seconds,
            ) as response:
                body = bytearray()
                # The timeout is for each read, so a body that trickles in needs its own check.
                for chunk in response.iter_bytes():
                    body += chunk
                    if not deadline.remaining:
                        raise SearchError(Failure.TIMEOUT)
                    if len(body) > REPLY_BYTES:
                        break
                return Reply(response.status_code, response.headers, bytes(body))
        except httpx.TimeoutException as error:
            raise SearchError(Failure.TIMEOUT) from error
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise SearchError(Failure.UNAVAILABLE) from error

    def _connections(self) -> "httpx.Client":
        import httpx

        with self._lock:
            if self._client is None:
                self._client = httpx.Client(verify=_certificates())
                weakref.finalize(self, self._client.close)
            return self._client


@cache
def _certificates() -> "ssl.SSLContext":
    """Reading them is most of the cost of a client."""
    import httpx

    return httpx.create_ssl_context()


def _passing(reply: Reply) -> bool:
    return reply.status == HTTPStatus.TOO_MANY_REQUESTS or reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR
