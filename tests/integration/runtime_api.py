"""Lambda's side of the Runtime API on loopback. The test takes every step itself, so nothing is timed."""

import json
import socket
import time
from http.client import parse_headers

PATIENCE_SECONDS = 60


class Call:
    """One request from the runtime, read as far as its headers."""

    def __init__(self, connection):
        connection.settimeout(PATIENCE_SECONDS)
        self._connection = connection
        self._file = connection.makefile("rb")
        method, path, _ = self._file.readline().decode().split()
        self.route = f"{method} {path.removeprefix('/2018-06-01/runtime')}"
        self.headers = parse_headers(self._file)

    def json(self):
        return json.loads(self._file.read(int(self.headers["Content-Length"])))

    def chunk(self):
        """The next chunk, or b"" at the end of the body."""
        size = int(self._file.readline(), 16)
        data = self._file.read(size)
        if size:
            assert self._file.readline() == b"\r\n"
        return data

    def prelude(self):
        prelude, separator, rest = self.chunk().partition(bytes(8))
        assert (separator, rest) == (bytes(8), b"")
        return json.loads(prelude)

    def remaining_chunks(self):
        return list(iter(self.chunk, b""))

    def trailers(self):
        return dict(parse_headers(self._file))

    def answer(self, status=202, headers=None, body=b""):
        fields = {"Content-Length": len(body), **(headers or {})}
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        self._connection.sendall(f"HTTP/1.1 {status} -\r\n{head}\r\n".encode() + body)
        self.close()

    def close(self):
        self._file.close()
        self._connection.close()


class RuntimeApi:
    def __init__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(PATIENCE_SECONDS)
        self._calls = []
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"

    def expect(self, route):
        call = Call(self._listener.accept()[0])
        self._calls.append(call)
        assert call.route == route
        return call

    def invoke(self, event, outcome="response", headers=None):
        """Hand the runtime an event, and return the call in which it reports the outcome."""
        context = {
            "Lambda-Runtime-Aws-Request-Id": "request-1",
            "Lambda-Runtime-Deadline-Ms": int(time.time() * 1000) + 300_000,
        }
        self.expect("GET /invocation/next").answer(200, context | (headers or {}), json.dumps(event).encode())
        return self.expect(f"POST /invocation/request-1/{outcome}")

    def close(self):
        for call in self._calls:
            call.close()
        self._listener.close()
