"""A store that fails, or holds something unexpected, never costs a conversation its wholeness."""

import json
from datetime import timedelta

import pytest
from botocore.awsrequest import AWSResponse
from botocore.exceptions import ReadTimeoutError

from mundap.store.addresses import Owner
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import replace
from mundap_shared.ports import Clock, ConflictError
from tests.support import TODAY, Client

GIFT, DOCUMENT = "2025년 10월 15일에 부모님께 1억 받았어요", "계산서 만들어줘"
SPACE = Owner("owner").topic("t")


def fail_once(monkeypatch, target, method, error):
    real = getattr(target, method)

    def failing(*args):
        monkeypatch.setattr(target, method, real)
        raise error

    monkeypatch.setattr(target, method, failing)


def test_a_turn_that_keeps_losing_is_told_that_the_topic_is_busy(sqlite, monkeypatch):
    def lose(*_):
        raise ConflictError

    monkeypatch.setattr(sqlite.table, "commit", lose)
    monkeypatch.setattr("mundap.store.transaction.LONGEST_PAUSE_SECONDS", 0)
    reply = Client(sqlite).post("/api/chat", {"question": GIFT})
    assert (reply.status, reply.error["code"]) == (409, "TOPIC.BUSY")


def answer_once(aws, operation, status, parsed):
    """Give DynamoDB's next call this reply. moto itself never throttles or conflicts."""
    replies = [(AWSResponse("", status, {}, None), parsed)]
    aws.table.client.meta.events.register(
        f"before-call.dynamodb.{operation}", lambda **_: replies.pop() if replies else None
    )
    return replies


@pytest.mark.parametrize(
    ("reason", "status"), [("TransactionConflict", 200), ("ThrottlingError", 200), ("ValidationError", 503)]
)
def test_a_cancelled_transaction_is_tried_again_if_that_can_help(aws, reason, status):
    error = {
        "Error": {"Code": "TransactionCanceledException"},
        "CancellationReasons": [{"Code": "None"}, {"Code": reason}],
    }
    unused = answer_once(aws, "TransactWriteItems", 400, error)
    assert Client(aws).post("/api/chat", {"question": GIFT}).status == status
    assert not unused


def test_a_timeout_is_a_503(aws):
    def time_out(**_):
        raise ReadTimeoutError(endpoint_url="dynamodb")

    aws.table.client.meta.events.register("before-call.dynamodb.*", time_out)
    assert Client(aws).get("/api/topics").error["code"] == "STORE.UNAVAILABLE"


def test_keys_that_a_batch_left_unread_are_read_again(aws):
    client = Client(aws)
    client.say("t", GIFT)
    keys = [{"pk": {"S": SPACE.partition}, "sk": {"S": "topic"}}]
    answer_once(aws, "BatchGetItem", 200, {"Responses": {}, "UnprocessedKeys": {"mundap": {"Keys": keys}}})
    assert client.get("/api/topics/t").data["message_count"] == 2


def test_an_interrupted_delete_hides_the_topic_refuses_turns_and_can_be_finished(client, monkeypatch):
    client.say("t", GIFT, DOCUMENT)
    fail_once(monkeypatch, client.services.blobs, "delete_all", MundapError(Code.STORE_UNAVAILABLE))
    assert client.request("DELETE", "/api/topics/t").status == 503
    assert (client.get("/api/topics/t/messages").status, client.all("/api/topics")) == (404, [])
    assert client.post("/api/chat", {"id": "t", "question": GIFT}).status == 409
    assert client.request("DELETE", "/api/topics/t").status == 200
    assert client.services.table.query(SPACE.partition, "", None, 100) == ([], False)


def test_a_turn_overtaken_by_a_delete_brings_nothing_back(client, monkeypatch):
    client.say("t", GIFT)
    table, commit = client.services.table, client.services.table.commit

    def delete_first(*args):
        monkeypatch.setattr(table, "commit", commit)
        Client(client.services).request("DELETE", "/api/topics/t")
        commit(*args)

    monkeypatch.setattr(table, "commit", delete_first)
    assert client.post("/api/chat", {"id": "t", "question": "고마워요"}).error["code"] == "TOPIC.NOT_FOUND"
    assert client.get("/api/topics/t").error["code"] == "TOPIC.NOT_FOUND"


def test_a_download_overtaken_by_a_delete_is_not_found(client, monkeypatch):
    client.say("t", GIFT, DOCUMENT)

    def delete_first(*args):
        Client(client.services).request("DELETE", "/api/topics/t")

    monkeypatch.setattr(client.services.blobs, "get", delete_first)
    assert client.get("/api/topics/t/artifacts/1/download").error["code"] == "TOPIC.NOT_FOUND"


def test_a_form_from_a_later_release_survives_a_turn(client):
    client.say("t", GIFT)
    later = {"wills": {"values": {"heirs": 2}, "colour": "blue"}}
    rewrite_head(client.services, dialogue={"active": "wills", "forms": later, "mood": "calm"})
    client.say("t", "고마워요", GIFT)
    dialogue = json.loads(client.services.table.get([SPACE.head.key])[SPACE.head.key].body)["dialogue"]
    assert (dialogue["forms"]["wills"], dialogue["mood"]) == (later["wills"], "calm")


def test_a_key_is_forgotten_after_a_day(client):
    class Tomorrow(Clock):
        def now(self):
            return super().now() + timedelta(hours=25)

    client.post("/api/chat", {"id": "t", "question": GIFT}, key="k")
    later = Client(replace(client.services, clock=Tomorrow(TODAY)))
    assert later.post("/api/chat", {"id": "t", "question": "고마워요"}, key="k").data["user_message"]["seq_no"] == 3


def rewrite_head(services, **fields):
    head = services.table.get([SPACE.head.key])[SPACE.head.key]
    services.table.commit([replace(head, body=json.dumps(json.loads(head.body) | fields))], [], {})


def test_a_record_of_a_later_format_is_refused_rather_than_overwritten(client):
    client.say("t", GIFT)
    rewrite_head(client.services, format=99)
    assert client.post("/api/chat", {"id": "t", "question": "고마워요"}).error["code"] == "STORE.FORMAT_TOO_NEW"


def test_a_field_from_a_later_release_survives_a_turn(client):
    client.say("t", GIFT)
    rewrite_head(client.services, colour="blue")
    client.say("t", "고마워요")
    assert json.loads(client.services.table.get([SPACE.head.key])[SPACE.head.key].body)["colour"] == "blue"


def test_a_damaged_file_is_not_served(sqlite, tmp_path):
    client = Client(sqlite)
    client.say("t", GIFT, DOCUMENT)
    (file,) = (path for path in (tmp_path / "data" / "artifacts").rglob("*") if path.is_file())
    file.write_text("0원")
    assert client.get("/api/topics/t/artifacts/1/download").error["code"] == "ARTIFACT.CORRUPT"


def test_an_unexpected_fault_is_a_500(sqlite, monkeypatch):
    fail_once(monkeypatch, sqlite.table, "commit", KeyError("비밀 이야기"))
    reply = Client(sqlite).post("/api/chat", {"question": "비밀 이야기"})
    assert (reply.status, reply.error["code"]) == (500, "SERVER.INTERNAL")
    assert "비밀" not in reply.body.decode()
