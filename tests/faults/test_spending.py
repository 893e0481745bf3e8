"""The daily budget, when turns overlap, lose their lease or die."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import reduce

import pytest

from mundap.usecases.budget import RESERVED_TOKENS
from mundap_shared.wire.usage import Spending
from tests.doubles.claude import Fails, Says
from tests.faults import writes
from tests.faults.injection import DEATH_AFTER, Death, Plan
from tests.faults.rig import PAST_THE_LEASE
from tests.faults.wholeness import charged, spending
from tests.reports import REPORT


@pytest.fixture
def client(rig):
    with rig.trial():
        yield rig.client


@pytest.fixture
def gate(claude):
    """Each report stops after its first fragment, until this is set."""
    gate = threading.Event()
    claude.otherwise = lambda _: Says(REPORT, gate=gate)
    yield gate
    gate.set()


def begin(client, topic):
    return client.open("POST", f"/api/topics/{topic}/ask", {"content": "보고서 써줘"}, topic, writes.STREAM)


def finish(reply):
    return b"".join(reply.chunks).decode()


def used(client):
    return client.get("/api/usage").data["budget"]["used_today"]


def really_used(rig):
    return reduce(Spending.plus, (session.usage for session in rig.model.sessions)).budgeted_tokens


def test_no_more_turns_begin_at_once_than_the_budget_has_room_for(rig, client, gate, monkeypatch):
    monkeypatch.setenv("MUNDAP_DAILY_TOKENS", str(3 * RESERVED_TOKENS))
    topics = [client.new_topic() for _ in range(8)]
    with ThreadPoolExecutor(len(topics)) as pool:
        replies = dict(zip(topics, pool.map(lambda topic: begin(client, topic), topics), strict=True))
    assert sorted(reply.status for reply in replies.values()) == [200] * 3 + [429] * 5
    refused = next(topic for topic, reply in replies.items() if reply.status == 429)
    assert "그 답변이 끝난 뒤" in finish(replies.pop(refused))
    assert client.messages(refused) == []
    assert client.say("t", writes.UNREAD)["usage"]["model_calls"] == 0

    gate.set()
    for reply in replies.values():
        finish(reply)
    assert used(client) == really_used(rig)
    assert client.ask(refused, "보고서 써줘").status == 200


def test_a_turn_that_lost_its_lease_is_charged_its_tokens_and_no_more(rig, client, claude, gate):
    topic = client.new_topic()
    slow = begin(client, topic)
    next(slow.chunks), next(slow.chunks)
    rig.clock.ahead = PAST_THE_LEASE
    claude.will(REPORT)
    assert client.ask(topic, "보고서 써줘", topic).status == 200
    gate.set()
    assert "TOPIC.BUSY" in finish(slow)
    assert charged(client) == spending([dict(session.usage) for session in rig.model.sessions])
    assert (charged(client)[0], used(client)) == (2, really_used(rig))


def test_a_turn_whose_function_died_costs_its_reservation(rig, client, monkeypatch):
    monkeypatch.setenv("MUNDAP_DAILY_TOKENS", str(RESERVED_TOKENS))
    topic = client.new_topic()
    rig.saboteur.follow(Plan("model.stream", 1, DEATH_AFTER))
    with suppress(Death):
        client.ask(topic, "보고서 써줘")
    rig.saboteur.follow(None)
    rig.clock.ahead = PAST_THE_LEASE
    assert (used(client), client.get("/api/usage").data["days"]) == (RESERVED_TOKENS, [])
    assert "자정" in client.ask(topic, "보고서 써줘").error["message"]
    rig.clock.day += timedelta(days=1)
    assert client.ask(topic, "보고서 써줘").status == 200


def test_a_turn_that_failed_gives_its_reservation_back(rig, client, claude):
    claude.will(Fails(400, "invalid_request_error"))
    assert client.ask(client.new_topic(), "보고서 써줘").status >= 500
    rig.clock.ahead = PAST_THE_LEASE
    assert used(client) == 0


def test_a_turn_across_midnight_counts_for_the_day_on_which_it_began(rig, client):
    began, reply = rig.clock.day, begin(client, client.new_topic())
    rig.clock.day += timedelta(days=1)
    finish(reply)
    assert [day["day"] for day in client.get("/api/usage").data["days"]] == [str(began)]
    assert used(client) == 0
