"""A question whose model turn failed can be reached by several keys and ids. It is answered once."""

import pytest

from tests.doubles.claude import Fails
from tests.faults.injection import REFUSED, Plan
from tests.faults.writes import document_with_a_second_reading, sdk
from tests.reports import REPORT
from tests.support import Client

FAILURE = Fails(400, "invalid_request_error")


@pytest.fixture
def client(sqlite):
    return Client(sqlite)


def roles(client, topic="t"):
    return " ".join(message["role"] + "*" * message["superseded"] for message in client.messages(topic))


def send(client, message_id, text="결론이 뭐예요?", **extras):
    return client.post("/api/chat", sdk(message_id, text, report=REPORT, **extras).body)


@pytest.mark.parametrize("second_key", [None, "other"])
def test_a_late_retry_gets_the_answer_that_another_key_got(client, claude, second_key):
    claude.will(FAILURE)
    topic = client.new_topic()
    client.ask(topic, "보고서 써줘", "first")
    answered = client.ask(topic, "보고서 써줘", second_key).data
    assert client.ask(topic, "보고서 써줘", "first").data == answered
    assert (roles(client, topic), len(claude.requests)) == ("user assistant", 2)


def test_a_late_resend_gets_the_answer_that_another_message_id_got(client, claude):
    claude.will(FAILURE)
    send(client, "first")
    answered = send(client, "second").events
    assert send(client, "first").events[0] == answered[0]
    assert roles(client) == "user assistant"


def test_an_answer_is_never_taken_for_that_of_the_open_question_before_it(client, claude):
    claude.will(FAILURE, FAILURE, "첫째 답", "둘째 답")
    send(client, "first", "첫째 질문")
    send(client, "second", "둘째 질문")
    send(client, "first", "첫째 질문")
    reloaded = client.messages("t")
    send(client, reloaded[1]["id"], "둘째 질문")
    for message_id, text in [("first", "첫째"), (reloaded[0]["id"], "첫째"), ("second", "둘째")]:
        assert send(client, message_id, f"{text} 질문").events[2]["delta"] == f"{text} 답"
    assert roles(client) == "user user assistant assistant"


def test_a_client_that_reloaded_is_replayed_the_regenerated_answer(client):
    send(client, "first")
    send(client, "first", trigger="regenerate-message")
    question, _, regenerated = client.messages("t")
    assert send(client, question["id"]).events[0]["messageId"] == regenerated["id"]
    assert roles(client) == "user assistant* assistant"


def test_a_second_reading_never_announces_a_document_that_was_not_stored(rig):
    with rig.trial():
        client, request = rig.client, document_with_a_second_reading(rig)
        rig.saboteur.follow(Plan("blobs.put", 1, REFUSED))
        assert request.reply(client).error["code"] == "ARTIFACT.CREATION_FAILED"
        assert roles(client) == "user"
        turn = request.reply(client).data
        assert (turn["usage"]["model_calls"], turn["artifact"]["filename"]) == (1, "gift-tax.md")
        assert roles(client) == "user assistant"
