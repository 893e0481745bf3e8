"""A chat with `mundap serve` through the Vercel AI SDK's own transport and stream reader."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.support import serve

CLIENT = Path(__file__).with_name("ai_sdk")
VERSIONS = ["ai", "ai-v6", "ai-v6-early"]

pytestmark = pytest.mark.skipif(
    not (os.getenv("CI") or (shutil.which("node") and (CLIENT / "node_modules").is_dir())),
    reason="the AI SDK is not installed: `make ai-sdk` installs it, and needs Node.js with npm",
)


@pytest.fixture
def url(tmp_path):
    with serve("--data-dir", str(tmp_path), "--today", "2026-12-25") as server:
        yield server.url


def part(message, kind):
    (found,) = (part for part in message["parts"] if part["type"] == kind)
    return found


@pytest.mark.parametrize("version", VERSIONS)
def test_a_consultation_with_a_regenerated_answer(url, version):
    turns = ["부모님께 1억 받았어요", "2025년 10월 15일이요", "/regenerate", "계산서 만들어줘"]
    client = subprocess.run(
        ["node", CLIENT / "client.mjs", f"{url}/api/chat", "minji", "{}", *turns],
        env=os.environ | {"AI_PKG": version},
        capture_output=True,
        encoding="utf-8",
    )
    assert client.returncode == 0, client.stderr
    question, answer, again, document = map(json.loads, client.stdout.splitlines())

    assert question["metadata"]["missing_parameters"] == ["gift_date"]
    assert answer["metadata"]["calculation"]["payable_tax"] == 4_850_000
    assert "4,850,000원" in part(answer, "text")["text"]
    assert again["id"] != answer["id"]
    assert (again["parts"], again["metadata"]) == (answer["parts"], answer["metadata"])

    artifact = part(document, "data-artifact")["data"]
    topic = f"{url}/api/topics/{artifact['topic_id']}"
    with httpx.Client(headers={"Authorization": "Bearer minji"}, trust_env=False) as http:
        assert "4,850,000원" in http.get(f"{topic}/artifacts/{artifact['version']}/download").text
        stored = http.get(f"{topic}/messages").json()["data"]["items"]
    assert [message["content"] for message in stored if message["role"] == "user"] == [*turns[:2], turns[3]]
    assert [(message["id"], message["superseded"]) for message in stored if message["role"] == "assistant"] == [
        (question["id"], False),
        (answer["id"], True),
        (again["id"], False),
        (document["id"], False),
    ]
