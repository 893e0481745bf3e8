"""Running a double on loopback, and for the searches a JSON server that records requests and can be scripted to fail."""

import json
import sys
import threading
import time
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Answer:
    status: int = 200
    body: object = None
    """Bytes are sent as they are, and anything else as JSON."""
    headers: dict = field(default_factory=dict)
    delay: float = 0


@dataclass
class Asked:
    path: str
    query: dict
    headers: dict
    body: object


class Double(ThreadingHTTPServer):
    """A search is answered with what `will` has queued, then with `always` if that is set, then with results."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.faults = []
        self.always = None
        self.delay = lambda asked: 0
        self._script = deque()

    def will(self, *answers):
        self._script.extend(answers)
        return self

    def scripted(self):
        try:
            return self._script.popleft()
        except IndexError:
            return self.always

    def answer(self, asked):
        raise NotImplementedError

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            self.faults.append(repr(sys.exception()))


@contextmanager
def running(double):
    with double:
        threading.Thread(target=double.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield double
        finally:
            double.shutdown()
    assert not double.faults


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        url, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        asked = Asked(url.path, dict(parse_qsl(url.query)), self.headers, json.loads(sent) if sent else None)
        self.server.requests.append(asked)
        answer = self.server.answer(asked)
        time.sleep(answer.delay + self.server.delay(asked))
        body = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        with suppress(ConnectionError):
            self.send_response(answer.status)
            for name, value in {"Content-Length": len(body), **answer.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    do_POST = do_GET  # noqa: N815
