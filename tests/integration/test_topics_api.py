import pytest

from mundap.store.addresses import Owner
from tests.support import Client

FINISHED = ("2025년 10월 15일에 부모님께 1억 받았어요", "계산서 만들어줘")


def test_a_topic_is_created_renamed_and_listed_by_last_change(client):
    created = client.post("/api/topics", {"title": "첫째"})
    first, second, third = created.data, client.post("/api/topics").data, client.post("/api/topics", {}).data
    assert (created.status, first["title"], second["title"]) == (201, "첫째", None)
    assert client.request("PATCH", f"/api/topics/{first['id']}", {"title": "새 이름"}).data["title"] == "새 이름"
    assert [topic["id"] for topic in client.all("/api/topics", limit=2)] == [
        first["id"],
        third["id"],
        second["id"],
    ]


def test_the_first_message_names_a_topic_without_a_title(client):
    untitled, titled = (
        client.post("/api/topics").data["id"],
        client.post("/api/topics", {"title": "내 제목"}).data["id"],
    )
    for topic in (untitled, titled):
        client.say(topic, "부모님께\n1억 받았어요", "오늘이요")
    assert [topic["title"] for topic in client.all("/api/topics")] == ["내 제목", "부모님께 1억 받았어요"]


def test_a_repeated_key_creates_one_topic(client):
    assert (
        client.post("/api/topics", {"title": "가"}, key="k").data
        == client.post("/api/topics", {"title": "가"}, key="k").data
    )
    assert len(client.all("/api/topics")) == 1


def test_messages_page_oldest_first(client):
    client.say("t", "안녕하세요", "고마워요", "알겠어요")
    assert [message["seq_no"] for message in client.all("/api/topics/t/messages", limit=4)] == [
        1,
        2,
        3,
        4,
        5,
        6,
    ]
    assert client.get("/api/topics/t/messages?limit=6").data["next_cursor"] is None


def test_no_user_sees_anothers_topic(client):
    client.say("t", *FINISHED)
    other = Client(client.services, "other")
    for path in ("", "/messages", "/artifacts", "/artifacts/1", "/artifacts/1/download"):
        assert other.get(f"/api/topics/t{path}").error["code"] == "TOPIC.NOT_FOUND"
    assert other.request("PATCH", "/api/topics/t", {"title": "x"}).status == 404
    assert other.request("DELETE", "/api/topics/t").status == 404
    assert other.all("/api/topics") == []
    assert other.say("t", "안녕하세요")["user_message"]["seq_no"] == 1
    assert client.get("/api/topics/t").data["message_count"] == 4


def test_deleting_removes_every_record_and_file(client, monkeypatch):
    monkeypatch.setattr("mundap.usecases.topics.COMMIT_KEYS", 3)
    client.say("t", *FINISHED)
    client.post("/api/chat", {"id": "t", "question": "고마워요"}, key="k")
    space = Owner(client.user).topic("t")
    record = client.services.table.get([space.artifact(1).key])[space.artifact(1).key]
    artifact = space.artifact(1).record.model_validate_json(record.body)

    assert client.request("DELETE", "/api/topics/t").data == {"id": "t", "deleted": True}
    assert client.services.table.query(space.partition, "", None, 100) == ([], False)
    assert client.services.blobs.get(artifact.blob_key, artifact.blob_version) is None
    assert client.request("DELETE", "/api/topics/t").status == 404
    assert client.say("t", "안녕하세요")["user_message"]["seq_no"] == 1
    assert client.post("/api/chat", {"id": "t", "question": "고마워요"}, key="k").error["code"] == "TOPIC.NOT_FOUND"


def test_deleted_text_is_gone_from_the_disk(sqlite, tmp_path):
    client = Client(sqlite)
    client.say("t", "비밀 이야기")
    client.request("DELETE", "/api/topics/t")
    assert not any("비밀".encode() in file.read_bytes() for file in (tmp_path / "data").glob("*.sqlite3*"))


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/api/topics?limit=0", "limit"),
        ("/api/topics?limit=101", "limit"),
        ("/api/topics?limit=many", "limit"),
        ("/api/topics?cursor=x", "cursor"),
        ("/api/topics/t/messages?cursor=-1", "cursor"),
        (f"/api/topics/{'t' * 65}", "topic_id"),
        ("/api/topics/t/artifacts/0", "version"),
        ("/api/topics/t/artifacts/one", "version"),
        ("/api/topics/t/artifacts/1/download?format=exe", "format"),
    ],
)
def test_a_bad_parameter_is_named(sqlite, path, field):
    reply = Client(sqlite).get(path)
    assert (reply.status, reply.error["details"]["fields"][0]["field"]) == (422, field)
