"""A Lambda runtime that can stream, which the managed Python one cannot.

The layer's `stream-bootstrap` starts this module in the managed runtime's place. It speaks the Lambda
Runtime API with the standard library alone, so it can still report a layer that fails to import.
"""

import base64
import json
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPMessage
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from mundap_lambda.stream import Handler, Stream

_ROOT = "/2018-06-01/runtime"
_ERROR_TYPE = "Lambda-Runtime-Function-Error-Type"
_ERROR_BODY = "Lambda-Runtime-Function-Error-Body"
_INVOCATION_ID = "Lambda-Runtime-Invocation-Id"
_STREAMING = {
    "Content-Type": "application/vnd.awslambda.http-integration-response",
    "Lambda-Runtime-Function-Response-Mode": "streaming",
    "Transfer-Encoding": "chunked",
    "Trailer": f"{_ERROR_TYPE}, {_ERROR_BODY}",
}


def stream_prelude(stream: Stream) -> bytes:
    """What API Gateway reads ahead of a streamed body: the status and headers, then eight NULs."""
    return json.dumps({"statusCode": stream.status, "headers": stream.headers}).encode() + bytes(8)


class Invocation(NamedTuple):
    """One event, and the context that its handler is given."""

    headers: HTTPMessage
    event: bytes

    @property
    def aws_request_id(self) -> str:
        return str(self.headers["Lambda-Runtime-Aws-Request-Id"])

    def get_remaining_time_in_millis(self) -> int:
        return max(0, int(self.headers["Lambda-Runtime-Deadline-Ms"]) - time.time_ns() // 1_000_000)

    @property
    def path(self) -> str:
        return f"/invocation/{self.aws_request_id}"

    @property
    def echoed_headers(self) -> dict[str, str]:
        return {name: self.headers[name] for name in [_INVOCATION_ID] if name in self.headers}


class RuntimeApi:
    """Each call opens its own connection, so none outlives a failure or is frozen into a snapshot."""

    def __init__(self, address: str) -> None:
        self._address = address

    def wait_for(self, path: str) -> tuple[HTTPMessage, bytes]:
        with closing(HTTPConnection(self._address)) as connection:
            connection.request("GET", _ROOT + path)
            with connection.getresponse() as response:
                if response.status != HTTPStatus.OK:
                    raise HTTPException(f"{path} answered {response.status}")
                return response.headers, response.read()

    def post(self, path: str, body: bytes | Iterator[bytes], headers: dict[str, str]) -> None:
        """A reply that is refused or cut off is logged, and the next invocation is served all the same."""
        try:
            with closing(HTTPConnection(self._address)) as connection:
                connection.request("POST", _ROOT + path, body, {"Content-Type": "application/json"} | headers)
                with connection.getresponse() as response:
                    if response.status >= HTTPStatus.BAD_REQUEST:
                        _log("reply refused", path=path, status=response.status)
        except (OSError, HTTPException) as error:
            _log("reply cut off", path=path, error_type=type(error).__name__)

    def post_error(self, path: str, error: Exception, headers: dict[str, str]) -> None:
        kind, report = _report(path, error)
        self.post(f"{path}/error", report, headers | {_ERROR_TYPE: kind})


def main() -> int:
    api = RuntimeApi(os.environ["AWS_LAMBDA_RUNTIME_API"])
    try:
        module, _, name = os.environ["_HANDLER"].rpartition(".")
        handler: Handler = getattr(import_module(module), name)
    except Exception as error:
        # No event has been read yet, so this traceback cannot quote a user.
        traceback.print_exc()
        api.post_error("/init", error, {})
        return 1
    if os.getenv("AWS_LAMBDA_INITIALIZATION_TYPE") == "snap-start":
        api.wait_for("/restore/next")
    while True:
        _serve(api, handler, Invocation(*api.wait_for("/invocation/next")))


def _serve(api: RuntimeApi, handler: Handler, invocation: Invocation) -> None:
    # botocore passes this on to the services that it calls, and sends no header when it is empty.
    os.environ["_X_AMZN_TRACE_ID"] = invocation.headers.get("Lambda-Runtime-Trace-Id", "")
    path, headers = invocation.path, invocation.echoed_headers
    body: bytes | Iterator[bytes]
    try:
        reply = handler(json.loads(invocation.event), invocation)
        if isinstance(reply, Stream):
            body, headers = _chunked(path, stream_prelude(reply), reply.chunks), headers | _STREAMING
        else:
            body = json.dumps(reply).encode()
    except Exception as error:
        api.post_error(path, error, headers)
        return
    api.post(f"{path}/response", body, headers)
    # A stream may have a result to save at its end, whether or not anyone is still listening.
    if isinstance(body, Iterator):
        for _ in body:
            pass


def _chunked(path: str, prelude: bytes, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A stream in HTTP's chunked coding, written here because http.client cannot send trailers."""
    yield _frame(prelude)
    empty, trailers = True, b""
    try:
        # An empty chunk would end the body.
        for chunk in filter(None, chunks):
            yield _frame(chunk)
            empty = False
    except Exception as error:
        kind, report = _report(path, error)
        trailers = f"{_ERROR_TYPE}: {kind}\r\n{_ERROR_BODY}: {base64.b64encode(report).decode()}\r\n".encode()
    if empty:
        # A stream with no body is known to leave its client waiting.
        yield _frame(b"\n")
    yield b"0\r\n%b\r\n" % trailers


def _frame(chunk: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(chunk), chunk)


def _report(path: str, error: Exception) -> tuple[str, bytes]:
    """Log an exception and describe it to Lambda, without its message, which may quote the user."""
    kind = type(error).__name__
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames]
    _log("fault", path=path, error_type=kind, stack=stack)
    return kind, json.dumps({"errorType": kind, "errorMessage": kind, "stackTrace": stack}).encode()


def _log(message: str, **fields: object) -> None:
    print(json.dumps({"level": "ERROR", "message": message, **fields}), file=sys.stderr, flush=True)


if __name__ == "__main__":
    raise SystemExit(main())
