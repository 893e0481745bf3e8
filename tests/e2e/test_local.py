"""`mundap serve` and `mundap chat`, as a newcomer runs them."""

import os
import subprocess

import httpx
import pytest

from tests.support import MUNDAP, serve

APP = "http://localhost:3000"


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    arguments = (
        "--data-dir",
        tmp_path_factory.mktemp("data"),
        "--today",
        "2026-01-05",
        "--allow-origin",
        APP,
    )
    with (
        serve(*arguments) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        yield client


def mundap(*args, typed=""):
    return subprocess.run([*MUNDAP, *map(str, args)], input=typed, capture_output=True, text=True, check=False)


def test_today_can_be_pinned(http):
    assert http.get("/api/health").json()["data"]["today"] == "2026-01-05"


def test_the_bearer_token_names_the_user(http):
    topic = http.post("/api/topics").json()["data"]["id"]
    statuses = [
        http.get(f"/api/topics/{topic}", headers={"Authorization": token}).status_code
        for token in ("Bearer local", "bearer other", "Basic x")
    ]
    assert statuses == [200, 404, 401]


@pytest.mark.parametrize(
    "headers", [{"Host": "elsewhere.example"}, {"Origin": "https://elsewhere.example"}, {"Origin": "null"}]
)
def test_a_foreign_page_is_refused(http, headers):
    reply = http.post("/api/chat", json={"id": "foreign", "question": "안녕하세요"}, headers=headers)
    assert (reply.status_code, reply.json()["error"]["code"]) == (403, "AUTH.FORBIDDEN")
    assert http.get("/api/topics/foreign").status_code == 404


def test_an_allowed_origin_gets_cors_headers(http):
    for reply in (
        http.options("/api/chat", headers={"Origin": APP}),
        http.get("/api/topics/none", headers={"Origin": APP}),
    ):
        assert reply.headers["Access-Control-Allow-Origin"] == APP


def test_a_body_is_json_however_it_is_sent(http):
    body = '{"question": "부모님께 1억 받았어요"}'.encode()
    as_curl = http.post("/api/chat", content=body, headers={"Content-Type": "application/x-www-form-urlencoded"})
    chunked = http.post("/api/chat", content=iter([body[:20], body[20:]]))
    assert (as_curl.status_code, chunked.status_code) == (200, 200)


def test_the_gateways_own_errors_use_the_envelope(http):
    assert http.post("/api/chat", content=b" " * 3_000_000).json()["error"]["code"] == "REQUEST.TOO_LARGE"
    assert http.request("TRACE", "/api/chat").json()["error"]["code"] == "REQUEST.INVALID"
    missing = http.put("/api/chat")
    assert (missing.json()["error"]["code"], missing.headers["Access-Control-Allow-Origin"]) == ("ROUTE.NOT_FOUND", APP)
    assert (http.head("/api/health").status_code, http.get("/api/topics?cursor=").status_code) == (200, 200)


def test_a_port_in_use_is_explained(http, tmp_path):
    result = mundap("serve", "--port", http.base_url.port, "--data-dir", tmp_path)
    assert (result.returncode, "--port" in result.stderr, "Traceback" in result.stderr) == (1, True, False)


def test_a_conversation_can_be_typed_and_continued(tmp_path):
    options = ("--data-dir", tmp_path, "--today", "2026-12-25", "--topic", "mine")
    assert "증여일이 언제인가요?" in mundap("chat", *options, typed="부모님께 1억 받았어요\n\n").stdout
    result = mundap("chat", *options, "2025년 10월 15일이요", "계산서 만들어줘")
    assert (result.returncode, result.stderr) == (0, "")
    assert "6,357,500원" in result.stdout.partition("# 증여세 계산서")[2]


def test_output_that_nobody_reads_ends_the_command_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        command = [*MUNDAP, "chat", "--data-dir", tmp_path, "안녕"]
        result = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_day_that_the_api_would_refuse_cannot_be_today(tmp_path):
    result = mundap("chat", "--data-dir", tmp_path, "--today", "0001-01-01", "어제")
    assert (result.returncode, "1900년" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("args", "hint"),
    [
        (("chat", " "), "question"),
        (("chat", "--store", "aws", "안녕"), "MUNDAP_TABLE"),
        (("invoke", "chat", "none.json"), "none.json"),
    ],
)
def test_a_mistake_gets_a_message_and_a_failing_status(tmp_path, args, hint):
    result = mundap(*args, "--data-dir", tmp_path)
    assert (result.returncode, hint in result.stderr, "Traceback" in result.stderr) == (1, True, False)
