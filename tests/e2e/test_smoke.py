"""`mundap smoke` against the local gateway, as it is and with the faults that a deployment may have."""

import socket
import threading
from contextlib import contextmanager

import pytest

from mundap_local import cli
from mundap_local.functions import Functions
from mundap_local.gateway import Gateway
from tests.doubles.claude import Says
from tests.support import Client, serve

ORIGIN = "http://localhost:3000"
SLOWLY = Says("회의는 줄일 수 있습니다. " * 10, pause=0.15)


def smoke(capsys, url, *options):
    """The verdict on each check, by the first word of its name, and the exit status."""
    status = cli.main(["smoke", url, "--token", "owner", *options])
    *lines, _ = capsys.readouterr().out.splitlines()
    names = {verdict: set() for verdict in ("PASS", "FAIL", "SKIP")}
    for verdict, name, *_ in map(str.split, lines):
        names[verdict].add(name.rstrip(":"))
    assert status == bool(names["FAIL"])
    return names


@contextmanager
def gateway(services, change, origin=None):
    """The gateway, with each of the functions' replies changed on its way out."""

    class Changed(Functions):
        def request(self, *args):
            return change(super().request(*args))

    with Gateway(0, Changed(services, origin), origin) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server.url
        finally:
            server.shutdown()


def test_a_sound_server_passes_and_is_left_as_it_was(claude, sqlite, tmp_path, capsys):
    client = Client(sqlite)
    client.say("mine", "안녕하세요")
    claude.will(SLOWLY, SLOWLY)
    with serve("--data-dir", tmp_path / "data", "--allow-origin", ORIGIN) as server:
        verdicts = smoke(capsys, f"{server.url}/api/")
    assert not verdicts["FAIL"]
    assert verdicts["SKIP"] <= {"토큰", "29초를", "콜드"}
    assert [topic["id"] for topic in client.all("/api/topics")] == ["mine"]


def test_what_needs_a_key_or_an_origin_is_skipped_without_one(sqlite, capsys):
    with gateway(sqlite, lambda reply: reply) as url:
        verdicts = smoke(capsys, url)
    assert not verdicts["FAIL"]
    assert verdicts["SKIP"] >= {"조각별", "연결이", "CORS"}


@pytest.mark.parametrize("tells_the_length", [False, True])
def test_a_server_that_buffers_fails(claude, sqlite, capsys, tells_the_length):
    def buffered(reply):
        body = b"".join(reply.chunks)
        length = {"Content-Length": str(len(body))} if tells_the_length else {}
        return reply._replace(headers=reply.headers | length, chunks=iter([body]))

    claude.will(SLOWLY, "네.")
    with gateway(sqlite, buffered) as url:
        assert smoke(capsys, url)["FAIL"] == ({"조각별", "스트리밍"} if tells_the_length else {"조각별"})


def test_a_server_whose_replies_lack_cors_fails(sqlite, capsys):
    def for_another_page(reply):
        streams = "event-stream" in reply.headers.get("Content-Type", "")
        return reply._replace(headers=reply.headers | {"Access-Control-Allow-Origin": ""}) if streams else reply

    with gateway(sqlite, for_another_page, ORIGIN) as url:
        assert smoke(capsys, url)["FAIL"] == {"CORS"}
    with gateway(sqlite, lambda reply: reply) as url:
        assert smoke(capsys, url, "--origin", ORIGIN)["FAIL"] == {"CORS"}


def test_a_server_that_turns_refusals_into_200_fails(sqlite, capsys):
    with gateway(sqlite, lambda reply: reply._replace(status=200) if reply.status == 422 else reply) as url:
        assert smoke(capsys, url, "--no-model")["FAIL"] == {"스트림"}


@pytest.mark.parametrize("function", ["ask", "analyze"])
def test_a_streaming_function_that_cannot_start_fails_without_the_model(sqlite, capsys, monkeypatch, function):
    invoke = Functions.invoke
    crashed = {"statusCode": 502, "headers": {}, "body": ""}
    monkeypatch.setattr(
        Functions, "invoke", lambda self, name, event: crashed if name == function else invoke(self, name, event)
    )
    with gateway(sqlite, lambda reply: reply) as url:
        assert smoke(capsys, url, "--no-model")["FAIL"] == {"스트림"}


def test_another_kind_of_server_or_none_fails_at_once(sqlite, capsys):
    only_health = {"PASS": set(), "FAIL": {"상태"}, "SKIP": set()}
    with gateway(sqlite, lambda reply: reply._replace(headers={}, chunks=iter([b"<html>"]))) as url:
        assert smoke(capsys, url) == only_health
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        assert smoke(capsys, f"http://127.0.0.1:{unlistening.getsockname()[1]}") == only_health


@pytest.mark.parametrize("url", ["127.0.0.1:1", "ftp://127.0.0.1", "https://", "http://127.0.0.1:x"])
def test_a_bad_url_is_refused(url, capsys):
    with pytest.raises(SystemExit):
        cli.main(["smoke", url])
    assert "https://" in capsys.readouterr().err
