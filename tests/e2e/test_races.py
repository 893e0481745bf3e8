"""Real servers, raced and killed, on both stores."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from mundap_local.emulator import moto_server
from tests.support import serve

CLIENTS = 16
GIFT, DOCUMENT = "2025년 10월 15일에 부모님께 1억 받았어요", "계산서 만들어줘"


@pytest.fixture(params=["sqlite", "aws"])
def start(request, tmp_path):
    """Starts a server. Every server that one test starts shares a store."""
    if request.param == "sqlite":
        yield lambda: serve("--data-dir", tmp_path)
        return
    with moto_server() as url:
        env = {"AWS_ENDPOINT_URL": url, "MUNDAP_TABLE": tmp_path.name, "MUNDAP_BUCKET": "races"}
        yield lambda: serve("--store", "aws", env=env)


@pytest.fixture
def http():
    with httpx.Client(timeout=120, trust_env=False) as client:
        yield client


def say(http, server, text, key=None):
    """As a client should: 409 means try again."""
    for _ in range(10):
        reply = http.post(
            f"{server.url}/api/chat",
            json={"id": "t", "question": text},
            headers={"Idempotency-Key": key} if key else {},
        )
        if reply.status_code != 409:
            break
    return reply.raise_for_status().json()["data"]


def stored(http, server, what):
    return http.get(f"{server.url}/api/topics/t/{what}?limit=100").json()["data"]["items"]


def assert_whole(http, server, texts):
    messages, artifacts = stored(http, server, "messages"), stored(http, server, "artifacts")
    assert [(m["seq_no"], m["role"]) for m in messages] == list(
        zip(range(1, 2 * len(texts) + 1), itertools.cycle(["user", "assistant"]))
    )
    assert sorted(m["content"] for m in messages[::2]) == sorted(texts)
    assert [a["version"] for a in artifacts] == list(range(1, sum(DOCUMENT in text for text in texts) + 1))
    for artifact in artifacts:
        assert http.get(f"{server.url}/api/topics/t/artifacts/{artifact['version']}/download").status_code == 200


def test_sixteen_clients_on_two_servers_share_one_topic(start, http):
    texts = [f"{DOCUMENT if n % 2 else '고마워요'}{'!' * n}" for n in range(CLIENTS)]
    with start() as first, start() as second, ThreadPoolExecutor(CLIENTS) as pool:
        say(http, first, GIFT)
        list(pool.map(lambda server, text: say(http, server, text), itertools.cycle([first, second]), texts))
        assert_whole(http, first, [GIFT, *texts])


def test_sixteen_clients_with_one_key_make_one_turn(start, http):
    with start() as first, start() as second, ThreadPoolExecutor(CLIENTS) as pool:
        say(http, first, GIFT)
        turns = list(pool.map(lambda server: say(http, server, DOCUMENT, "k"), [first, second] * (CLIENTS // 2)))
        assert all(turn == turns[0] for turn in turns)
        assert_whole(http, first, [GIFT, DOCUMENT])


def test_killing_the_server_loses_and_doubles_nothing(start, http):
    texts = [f"{DOCUMENT}{'!' * n}" for n in range(12)]
    acknowledged = {}
    under_way = threading.Semaphore(0)

    def send(server, text):
        with suppress(httpx.TransportError):
            acknowledged[text] = say(http, server, text, str(len(text)))
        under_way.release()

    with start() as server, ThreadPoolExecutor(4) as pool:
        say(http, server, GIFT)
        sends = [pool.submit(send, server, text) for text in texts]
        for _ in range(3):
            under_way.acquire()
        server.process.kill()
    assert [send.exception() for send in sends] == [None] * len(texts)

    with start() as server:
        resent = {text: say(http, server, text, str(len(text))) for text in texts}
        assert len(acknowledged) >= 3
        assert all(resent[text] == turn for text, turn in acknowledged.items())
        assert_whole(http, server, [GIFT, *texts])
