import hashlib
import unicodedata

import pytest

from tests.support import Client

OPENING, DATE, DOCUMENT = "부모님께 1억 받았어요", "2025년 10월 15일이요", "계산서 만들어줘"


def user(message_id, text):
    return {"id": message_id, "role": "user", "parts": [{"type": "text", "text": text}]}


def send(client, *messages, **extras):
    return client.post("/api/chat", {"id": "t", "messages": list(messages), "trigger": "submit-message", **extras})


def regenerate(client, *messages):
    return send(client, *messages, trigger="regenerate-message")


def metadata(reply):
    return reply.events[-1]["messageMetadata"]


def live(client):
    return [(m["role"], m["seq_no"]) for m in client.all("/api/topics/t/messages") if not m["superseded"]]


def test_the_main_dialogue(client):
    first = client.post("/api/chat", {"question": OPENING}).data
    asked = first["assistant_message"]["metadata"]
    assert asked["collected_parameters"] == {
        "donor_relationship": "직계존속",
        "gift_property_value": 100_000_000,
    }
    assert (asked["skill"], asked["intent"], asked["missing_parameters"], asked["calculation"]) == (
        "gift_tax",
        "gift_tax",
        ["gift_date"],
        None,
    )

    turn = client.say(first["topic_id"], DATE)
    answer = turn["assistant_message"]
    for figure in ("5,000,000원", "4,850,000원", "2026-02-02", "6,357,500원", "세무 전문가"):
        assert figure in answer["content"]
    assert (
        turn["user_message"]["seq_no"],
        answer["seq_no"],
        turn["artifact"],
        turn["usage"]["model_calls"],
    ) == (3, 4, None, 0)
    direct = client.post("/api/calculate/gift-tax", answer["metadata"]["collected_parameters"]).data
    assert answer["metadata"]["calculation"] == direct
    assert client.all(f"/api/topics/{turn['topic_id']}/messages")[-1] == answer


def test_each_document_is_a_version_that_can_be_listed_and_downloaded(client):
    first = client.say("t", OPENING, DATE, DOCUMENT)["artifact"]
    turn = client.say("t", "금액을 2억으로 바꿔줘", DOCUMENT)
    assert client.all("/api/topics/t/artifacts", limit=1) == [first, turn["artifact"]]
    assert (turn["artifact"]["version"], turn["artifact"]["message_id"]) == (
        2,
        turn["assistant_message"]["id"],
    )
    assert client.get("/api/topics/t").data["latest_versions"] == {"gift-tax.md": 2}

    file = client.get("/api/topics/t/artifacts/1/download?format=md")
    assert (hashlib.sha256(file.body).hexdigest(), len(file.body)) == (first["sha256"], first["file_size"])
    assert 'filename="gift-tax.md"' in file.headers["Content-Disposition"]
    assert "4,850,000원" in file.body.decode()
    assert "19,400,000원" in client.get("/api/topics/t/artifacts/2").data["content"]
    assert client.get("/api/topics/t/artifacts/3").error["code"] == "ARTIFACT.NOT_FOUND"


def test_a_repeated_key_replays_the_first_turn(client):
    client.say("t", OPENING, DATE)
    body = {"id": "t", "question": DOCUMENT}
    first = client.post("/api/chat", body, key="k").data
    client.say("t", "고마워요")
    assert client.post("/api/chat", dict(reversed(body.items())), key="k").data == first
    assert client.post("/api/chat", body | {"question": "다른 말"}, key="k").error["code"] == "IDEMPOTENCY.KEY_REUSED"
    assert client.post("/api/topics", key="k").status == 422
    topic = client.get("/api/topics/t").data
    assert (topic["message_count"], topic["artifact_count"]) == (8, 1)


def test_a_repeated_key_without_an_id_makes_one_topic(client):
    turns = [client.post("/api/chat", {"question": OPENING}, key="k").data for _ in range(2)]
    assert turns[0] == turns[1]
    assert len(client.all("/api/topics")) == 1


def test_a_key_belongs_to_one_user(client):
    mine = client.post("/api/chat", {"question": OPENING}, key="k").data
    theirs = Client(client.services, "other").post("/api/chat", {"question": "안녕하세요"}, key="k").data
    assert mine["topic_id"] != theirs["topic_id"]


def test_the_stream_carries_the_stored_answer(client):
    reply = send(client, user("u1", OPENING))
    stored = client.all("/api/topics/t/messages")[-1]
    assert reply.headers["x-vercel-ai-ui-message-stream"] == "v1"
    assert reply.events[0] == {"type": "start", "messageId": stored["id"]}
    assert "".join(event.get("delta", "") for event in reply.events) == stored["content"]
    assert metadata(reply) == stored["metadata"]
    assert client.get("/api/chat/t/stream").status == 204


def test_a_resend_is_a_replay(client):
    first = send(client, user("u1", OPENING))
    send(client, user("u2", DATE))
    assert send(client, user("u1", OPENING)).body == first.body
    assert len(live(client)) == 4


def test_regenerating_supersedes_the_answer_and_resumes_from_before_it(client):
    send(client, user("u1", OPENING))
    send(client, user("u2", DATE))
    send(client, user("u3", "없어요"))
    for _ in range(2):
        again = metadata(regenerate(client, user("u3", "없어요")))
    assert again["collected_parameters"]["prior_gifts"] == []
    assert "is_minor_recipient" not in again["collected_parameters"]
    assert live(client)[-2:] == [("user", 5), ("assistant", 8)]


def test_editing_supersedes_all_that_followed(client):
    send(client, user("u1", OPENING))
    send(client, user("u2", DATE))
    edited = send(client, user("u1", "남편한테 7억 받았어요"), messageId="u1")
    assert metadata(edited)["collected_parameters"] == {
        "donor_relationship": "배우자",
        "gift_property_value": 700_000_000,
    }
    assert send(client, user("u1", "남편한테 7억 받았어요"), messageId="u1").body == edited.body
    assert live(client) == [("user", 5), ("assistant", 6)]
    assert regenerate(client, user("u2", DATE)).error["code"] == "MESSAGE.SUPERSEDED"


def test_a_late_resend_does_not_undo_an_edit(client):
    send(client, user("u1", OPENING))
    send(client, user("u1", "남편한테 7억 받았어요"))
    assert send(client, user("u1", OPENING)).error["code"] == "MESSAGE.SUPERSEDED"
    assert live(client) == [("user", 3), ("assistant", 4)]
    send(client, user("u1", OPENING), messageId="u1")
    assert live(client) == [("user", 5), ("assistant", 6)]


def test_a_reloaded_client_can_edit_by_the_servers_id(client):
    server_id = client.say("t", OPENING, DATE)["user_message"]["id"]
    edited = send(client, user(server_id, "2026년 12월 1일이요"), messageId=server_id)
    assert metadata(edited)["collected_parameters"]["gift_date"] == "2026-12-01"
    assert live(client) == [("user", 1), ("assistant", 2), ("user", 5), ("assistant", 6)]


def test_regenerating_a_message_that_was_never_stored_is_a_send(client):
    assert metadata(regenerate(client, user("u1", OPENING)))["missing_parameters"] == ["gift_date"]
    assert live(client) == [("user", 1), ("assistant", 2)]


def test_history_starts_a_new_topic_and_is_ignored_after(client):
    history = [{"role": "user", "content": OPENING}, {"role": "assistant", "content": "삼촌께 9억"}]
    turn = client.post("/api/chat", {"id": "t", "question": DATE, "history": history}).data
    assert turn["assistant_message"]["metadata"]["calculation"]["payable_tax"] == 4_850_000
    broken = [
        user("x", "아니 5억이에요"),
        {"id": "a", "role": "assistant", "parts": []},
        {"id": "s", "role": "system", "parts": []},
    ]
    assert metadata(send(client, *broken, user("u", "고마워요")))["calculation"]["payable_tax"] == 4_850_000


def test_a_message_is_stored_as_typed_and_read_as_meant(client):
    typed = unicodedata.normalize("NFD", "부모님께\u3000１억받았어요 <b>\x00")
    turn = client.say("t", typed)
    assert client.all("/api/topics/t/messages")[0]["content"] == typed
    assert turn["assistant_message"]["metadata"]["collected_parameters"]["gift_property_value"] == 100_000_000


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "question"),
        ({"question": " \n"}, "question"),
        ({"question": 1}, "question"),
        ({"question": "가" * 4001}, "question"),
        ({"question": "안녕", "id": "a/b"}, "id"),
        ({"question": "안녕", "id": "t\n"}, "id"),
        ({"question": "안녕", "topic_id": "t"}, "topic_id"),
        ({"question": "안녕", "skill": "cooking"}, "skill"),
        ({"messages": [user("u", "안녕")]}, "id"),
        ({"id": "t", "messages": []}, "messages"),
        ({"id": "t", "messages": [user("u", "")]}, "messages"),
        ({"id": "t", "messages": [{"id": "u", "role": "user"}]}, "messages[0].parts"),
        ({"id": "t", "messages": [user("u", "안녕")], "trigger": "x"}, "trigger"),
        ([], "body"),
    ],
)
def test_bad_input_names_its_field_and_changes_nothing(sqlite, body, field):
    client = Client(sqlite)
    reply = client.post("/api/chat", body)
    assert reply.status == 422
    assert reply.error["details"]["fields"][0]["field"] == field
    assert field in reply.error["message"]
    assert client.all("/api/topics") == []


def test_a_question_about_a_report_needs_a_model(sqlite):
    reply = Client(sqlite).post("/api/chat", {"question": "요약해 줘", "report": "# 보고서"})
    assert (reply.status, reply.error["code"]) == (503, "MODEL.NOT_CONFIGURED")


def test_an_unknown_skill_is_told_every_skill_that_there_is(sqlite):
    error = Client(sqlite).post("/api/chat", {"question": "안녕", "skill": "cooking"}).error
    assert "gift_tax, inheritance_tax, labor, report 중 하나" in error["message"]
