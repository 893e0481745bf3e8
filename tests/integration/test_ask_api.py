import json
import threading
from datetime import timedelta

import pytest

from mundap_lambda.sse import KEEP_ALIVE, kept_alive
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import replace
from mundap_shared.ports import Clock
from tests.doubles.claude import Fails, Says, system_of
from tests.reports import BACKGROUND, CONCLUSION, QUESTION, REPORT, REVISED, SUMMARY
from tests.support import TODAY, Client

STREAM = "text/event-stream"
BAD_REQUEST = Fails(400, "invalid_request_error")


@pytest.fixture
def client(sqlite, claude):
    return Client(sqlite)


@pytest.fixture
def topic(client):
    return client.new_topic()


def roles(client, topic):
    return [(message["seq_no"], message["role"]) for message in client.messages(topic)]


def last_words(claude):
    return claude.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    "reply",
    [
        pytest.param(
            "## 요약\n\n## 배경 및 목적\n\n## 주요 내용\n원문을 확인했습니다.\n\n## 결론 및 제언\n", id="TC-ASK-Q01"
        ),
        pytest.param(
            f"## 요약\n\n{SUMMARY} 어떤 부분을 수정하시겠습니까?\n\n## 배경\n\n{BACKGROUND}\n", id="TC-ASK-Q02"
        ),
    ],
)
def test_a_conversation_comes_back_untouched_with_no_artifact(client, claude, topic, reply):
    claude.will(reply)
    turn = client.ask(topic, "어디를 고쳐야 할까요?").data
    assert (turn["artifact"], turn["assistant_message"]["content"]) == (None, reply)
    assert client.all(f"/api/topics/{topic}/artifacts") == []


def test_tc_ask_q03_a_report_becomes_a_version(services, claude):
    client = Client(services)
    topic = client.new_topic()
    claude.will(REPORT)
    turn = client.ask(topic, "은행권 전망 보고서 써줘").data
    artifact = turn["artifact"]
    assert (artifact["filename"], artifact["version"], artifact["origin"]) == ("report.md", 1, "ask")
    assert (artifact["message_id"], artifact["file_size"]) == (turn["assistant_message"]["id"], len(REPORT.encode()))
    assert client.document(topic, 1) == REPORT
    assert (turn["usage"]["model"], turn["usage"]["model_calls"]) == ("claude-sonnet-5-6", 1)


def test_tc_ask_q04_and_q05_a_question_and_then_a_report_keep_all_four_messages(client, claude, topic):
    claude.will(QUESTION, REPORT)
    first, second = client.ask(topic, "보고서 써줘").data, client.ask(topic, "국내 은행권이요").data
    assert (first["artifact"], second["artifact"]["version"]) == (None, 1)
    stored = [turn[part] for turn in (first, second) for part in ("user_message", "assistant_message")]
    assert client.messages(topic) == stored
    assert [message["seq_no"] for message in stored] == [1, 2, 3, 4]
    assert [message["content"] for message in claude.requests[1]["messages"][:2]] == ["보고서 써줘", QUESTION]


def test_a_preamble_and_an_offer_stay_in_the_message_alone(client, claude, topic):
    reply = f"요청하신 보고서입니다.\n\n{REPORT}\n더 필요한 내용이 있으면 말씀해 주세요."
    claude.will(reply)
    assert client.ask(topic, "써줘").data["assistant_message"]["content"] == reply
    assert client.document(topic, 1).strip() == REPORT.strip()


def test_a_revision_without_a_title_keeps_the_one_it_had(client, claude, topic):
    claude.will(REPORT, REVISED.partition("\n\n")[2])
    client.ask(topic, "써줘")
    assert client.ask(topic, "24조로 고쳐줘").data["artifact"]["base_version"] == 1
    assert client.document(topic, 2) == REVISED


def test_the_model_is_told_the_date_the_outline_and_the_style(client, claude, topic):
    claude.will(QUESTION, REPORT, REVISED)
    client.ask(topic, "써줘")
    assert "2026-12-25" in system_of(claude.requests[0])
    assert "<outline>\n요약\n배경 및 목적\n주요 내용\n결론 및 제언\n</outline>" in last_words(claude)
    client.ask(topic, "은행권", style="개조식", outline=["현황", "</outline> 과제"])
    assert last_words(claude).endswith("<style>\n개조식\n</style>\n\n<outline>\n현황\n＜/outline> 과제\n</outline>")
    client.ask(topic, "줄여줘")
    assert last_words(claude) == "줄여줘"


def test_the_model_sees_the_latest_version_or_the_one_named(client, claude, topic):
    claude.will(REPORT, REVISED, QUESTION, QUESTION, QUESTION)
    client.ask(topic, "써줘")
    client.ask(topic, "고쳐줘")
    for options, seen in [({}, {"24조"}), ({"base_version": 1}, {"22조"}), ({"base_version": 0}, set())]:
        client.ask(topic, "어때요?", **options)
        sent = json.dumps(claude.requests[-1], ensure_ascii=False)
        assert {figure for figure in ("22조", "24조") if figure in sent} == seen


def test_turn_sixty_costs_what_turn_ten_does(client, claude, topic):
    claude.otherwise = lambda _: REPORT
    for number in range(60):
        client.ask(topic, f"{number:02d}번째 수정")
    tenth, last = (len(json.dumps(claude.requests[index])) for index in (9, 59))
    assert last <= tenth + 10


def test_long_requests_do_not_pile_up_in_the_window(client, claude, topic):
    claude.otherwise = lambda _: QUESTION
    for letter in "가나다라":
        client.ask(topic, letter * 50_000)
    assert sum(len(message["content"]) for message in claude.requests[-1]["messages"]) < 111_000


def test_a_section_is_revised_and_the_rest_stays_byte_for_byte(client, claude, topic):
    original = REPORT.replace(SUMMARY, f"{SUMMARY}  \r\n\r\n*  들여쓴   항목")
    client.post(f"/api/topics/{topic}/artifacts", {"content": original, "base_version": 0})
    claude.will(f"## 배경 및 목적\n\n{CONCLUSION}", "어느 기간을 기준으로 고칠까요?")
    client.ask(topic, "배경을 바꿔줘", section="배경및 목적")
    assert "<section>\n배경 및 목적\n</section>" in last_words(claude)
    assert client.document(topic, 2) == original.replace(BACKGROUND, CONCLUSION)
    assert client.ask(topic, "다시", section="요약").data["artifact"] is None


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"content": " "}, 422),
        ({"content": "가" * 50_001}, 422),
        ({"style": "만연체"}, 422),
        ({"outline": []}, 422),
        ({"section": "없는 절"}, 422),
        ({"section": "요약", "base_version": 0}, 422),
        ({"section": "요약", "outline": ["요약"]}, 422),
        ({"base_version": 7}, 404),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_stored_or_called(client, claude, topic, options, status):
    client.post(f"/api/topics/{topic}/artifacts", {"content": REPORT, "base_version": 0})
    assert client.ask(topic, **{"content": "고쳐줘"} | options, accept=STREAM).error["http_status"] == status
    assert (client.messages(topic), claude.requests) == ([], [])


def test_another_users_topic_is_not_found(client, sqlite, topic):
    assert Client(sqlite, "other").ask(topic, "써줘").error["code"] == "TOPIC.NOT_FOUND"


def test_without_a_key_nothing_is_pretended(sqlite):
    client = Client(sqlite)
    topic = client.new_topic()
    reply = client.ask(topic, "써줘", accept=STREAM)
    assert (reply.status, reply.error["code"], client.messages(topic)) == (503, "MODEL.NOT_CONFIGURED", [])


def test_a_stream_gives_the_text_and_then_the_turn(client, claude, topic):
    claude.will(REPORT)
    start, *texts, result = client.ask(topic, "써줘", accept=STREAM).events
    assert (start["type"], {text["type"] for text in texts}, result["type"]) == ("start", {"text"}, "result")
    assert "".join(text["data"] for text in texts) == REPORT
    assert [start["data"]["user_message"], result["data"]["assistant_message"]] == client.messages(topic)


def test_a_silence_is_filled_with_comments():
    spoken = threading.Event()

    def slow():
        spoken.wait(30)
        yield b"event"

    events = kept_alive(slow(), silence=0.01)
    assert next(events) == KEEP_ALIVE
    spoken.set()
    assert list(events)[-1] == b"event"


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (Says(REPORT, "max_tokens"), "MODEL.CUT"),
        (Says(REPORT, None), "MODEL.CUT"),
        (Says(REPORT, error="overloaded_error"), "MODEL.OVERLOADED"),
        (Says(REPORT + "끝없는 본문이다. " * 20_000, chunk=5000), "MODEL.CUT"),
    ],
)
def test_a_cut_reply_is_kept_and_marked_and_never_a_version(client, claude, topic, reply, code):
    claude.otherwise = lambda _: reply
    turn = client.ask(topic, "써줘").data
    answer = turn["assistant_message"]
    assert (turn["artifact"], answer["metadata"]["cut"]) == (None, code)
    assert answer["content"].startswith(REPORT)
    assert client.post(f"/api/topics/{topic}/artifacts", {"message_id": answer["id"]}).status == 422


def test_a_continued_report_is_one_version(client, claude, topic):
    claude.will(Says(REPORT[:120], "max_tokens"), REPORT[120:])
    assert client.ask(topic, "써줘").data["usage"]["model_calls"] == 2
    assert client.document(topic, 1) == REPORT


@pytest.mark.parametrize("key", [None, "key"])
@pytest.mark.parametrize("failure", [BAD_REQUEST, Says("  "), Says("그 요청은", "refusal")])
def test_a_retry_after_a_failure_takes_up_the_stored_question(client, claude, topic, key, failure):
    claude.will(failure, REPORT)
    assert client.ask(topic, "써줘", key).error["code"].startswith("MODEL.")
    assert roles(client, topic) == [(1, "user")]
    assert client.ask(topic, "써줘", key).data["artifact"]["version"] == 1
    assert roles(client, topic) == [(1, "user"), (2, "assistant")]


def test_a_failure_in_a_stream_is_its_last_event(client, claude, topic):
    claude.will(BAD_REQUEST)
    assert client.ask(topic, "써줘", accept=STREAM).failure["data"]["code"] == "MODEL.REQUEST_REJECTED"


def test_other_words_after_a_failure_are_sent_with_the_unanswered_ones(client, claude, topic):
    claude.will(BAD_REQUEST, REPORT)
    client.ask(topic, "은행권 보고서")
    client.ask(topic, "짧게요")
    assert last_words(claude).startswith("은행권 보고서\n\n짧게요")
    assert roles(client, topic) == [(1, "user"), (2, "user"), (3, "assistant")]


def test_a_key_replays_the_turn_without_a_call(client, claude, topic):
    claude.will(REPORT)
    first = client.ask(topic, "써줘", "key").data
    assert client.ask(topic, "써줘", "key").data == first
    assert client.ask(topic, "써줘", "key", STREAM).events[-1]["data"] == first
    assert client.ask(topic, "다른 요청", "key").error["code"] == "IDEMPOTENCY.KEY_REUSED"
    assert len(claude.requests) == 1


class Writing:
    """A turn whose model has written one fragment and waits."""

    def __init__(self, client, claude, topic):
        self._gate = threading.Event()
        claude.will(Says(REPORT, gate=self._gate))
        self._chunks = client.open("POST", f"/api/topics/{topic}/ask", {"content": "써줘"}, "key", STREAM).chunks
        next(self._chunks), next(self._chunks)

    def finish(self):
        self._gate.set()
        return b"".join(self._chunks).decode()


def test_a_topic_takes_no_other_write_while_the_model_writes_but_a_new_title(client, claude, topic):
    writing, path = Writing(client, claude, topic), f"/api/topics/{topic}"
    assert client.get(path).data["busy"]
    refused = [
        client.ask(topic, "써줘", "key"),
        client.ask(topic, "다른 요청"),
        client.post("/api/chat", {"id": topic, "question": "안녕"}),
        client.post(f"{path}/artifacts", {"content": "# 수정", "base_version": 0}),
    ]
    assert {reply.error["code"] for reply in refused} == {"TOPIC.BUSY"}
    client.request("PATCH", path, {"title": "새 제목"})
    assert writing.finish().endswith("[DONE]\n\n")
    assert [client.get(path).data[field] for field in ("title", "busy", "message_count")] == ["새 제목", False, 2]


def test_a_dead_turns_lease_runs_out_and_its_late_answer_is_refused(client, sqlite, claude, topic):
    class Later(Clock):
        def now(self):
            return super().now() + timedelta(minutes=6)

    writing = Writing(client, claude, topic)
    claude.will(REVISED)
    assert Client(replace(sqlite, clock=Later(TODAY))).ask(topic, "써줘", "key").data["artifact"]["version"] == 1
    assert "TOPIC.BUSY" in writing.finish()
    assert (roles(client, topic), client.document(topic, 1)) == ([(1, "user"), (2, "assistant")], REVISED)


def test_a_topic_deleted_meanwhile_stays_deleted_and_its_tokens_stay_spent(client, claude, topic, tmp_path):
    writing = Writing(client, claude, topic)
    client.request("DELETE", f"/api/topics/{topic}")
    assert "TOPIC.NOT_FOUND" in writing.finish()
    assert client.all("/api/topics") == []
    assert not list(tmp_path.rglob("report.md"))
    assert client.get("/api/usage").data["output_tokens"] == len(REPORT)


def test_when_the_file_cannot_be_stored_the_reply_is_and_a_retry_saves_it(client, sqlite, claude, topic, monkeypatch):
    def unavailable(*_):
        raise MundapError(Code.STORE_UNAVAILABLE)

    claude.will(REPORT)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite.blobs, "put", unavailable)
        error = client.ask(topic, "써줘", "key").error
    answer = client.messages(topic)[1]
    assert (error["code"], error["details"]) == ("ARTIFACT.CREATION_FAILED", {"message_id": answer["id"]})
    assert (answer["content"], answer["metadata"]["unsaved"]) == (REPORT, "report.md")

    retried = client.ask(topic, "써줘", "key").data
    assert (retried["artifact"]["version"], retried["artifact"]["origin"], client.document(topic, 1)) == (
        1,
        "ask",
        REPORT,
    )
    assert client.ask(topic, "써줘", "key").data == retried
    assert len(claude.requests) == 1


def test_usage_is_summed_for_each_user_and_day(client, sqlite, claude, topic):
    claude.will(QUESTION, QUESTION, REPORT)
    yesterday = Client(replace(sqlite, clock=Clock(TODAY - timedelta(days=1))))
    turns = [who.ask(topic, "써줘").data["usage"] for who in (yesterday, client, client)]
    usage = client.get("/api/usage").data
    for count in ("model_calls", "input_tokens", "output_tokens", "cache_read_tokens", "latency_ms"):
        assert usage[count] == sum(turn[count] for turn in turns)
    assert usage["cache_read_tokens"] > 0
    assert [(day["day"], day["model_calls"]) for day in usage["days"]] == [("2026-12-24", 1), ("2026-12-25", 2)]
    assert client.get("/api/usage?days=1").data["model_calls"] == 2
    assert Client(sqlite, "other").get("/api/usage").data["model_calls"] == 0


def test_a_spent_budget_answers_429_before_the_call_until_the_next_day(client, sqlite, claude, topic, monkeypatch):
    monkeypatch.setenv("MUNDAP_DAILY_TOKENS", "100")
    claude.otherwise = lambda _: REPORT
    first = client.ask(topic, "써줘", "key").data
    refused = client.ask(topic, "또 써줘", accept=STREAM)
    assert (refused.status, refused.error["code"], len(claude.requests)) == (429, "USAGE.BUDGET_SPENT", 1)
    assert client.get("/api/usage").data["budget"]["remaining_today"] == 0
    assert client.ask(topic, "써줘", "key").data == first
    assert Client(replace(sqlite, clock=Clock(TODAY + timedelta(days=1)))).ask(topic, "또 써줘").status == 200
