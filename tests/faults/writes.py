"""Every kind of write. Each function prepares a store through the API, and returns the request to put on trial."""

from dataclasses import dataclass
from datetime import date, timedelta

from mundap.prompts import instructions
from mundap.store.addresses import Owner
from mundap.store.transaction import transact
from mundap_lambda import jobs
from mundap_local.functions import LocalContext
from tests.doubles.analyst import analyst
from tests.doubles.claude import schema_of, system_of
from tests.integration.watching import watch
from tests.reports import CONCLUSION, QUESTION, REPORT, REVISED

GIFT = "2026년 10월 15일에 아버지께 2억 받았어요"
UNREAD = "할머니께 3억 받았어요. 도장 꽝 찍은 디데이는 2026년 10월 15일 고고"
DOCUMENT = "계산서 만들어줘"
STREAM = "text/event-stream"
REPLIES = {
    "보고서 써줘": REPORT,
    "24조로 고쳐줘": REVISED,
    "배경을 바꿔줘": f"## 배경 및 목적\n\n{CONCLUSION}",
    "왜 이렇게": "공제를 뺀 금액에 세율을 곱하기 때문이에요.",
}


def answering(request):
    """The model. It goes by the words alone, so a retry gets what the first try did."""
    if system_of(request).startswith((instructions("idea_screen"), instructions("idea_writer"))):
        return analyst(request)
    if schema_of(request):
        fact = {"slot": "gift_date", "value": "2026-10-15", "quote": "10월 15일", "sure": True}
        return {"skill": "gift_tax", "facts": [fact], "choice": None, "asks_about_result": False}
    asked = request["messages"][-1]["content"]
    return next((reply for words, reply in REPLIES.items() if words in asked), QUESTION)


@dataclass(frozen=True)
class Request:
    path: str
    body: dict | None = None
    method: str = "POST"
    key: str | None = "key"
    accept: str | None = None
    model_calls: int = 0
    """What it takes when nothing fails. This keeps a trial from quietly testing another kind of turn."""
    rules_stand_in: bool = False
    """The rules answer if the model cannot, so the words may differ."""

    def reply(self, client):
        return client.request(self.method, self.path, self.body, self.key, self.accept)

    def __call__(self, rig):
        """Whether the client was told that it worked."""
        reply = self.reply(rig.client)
        if reply.status >= 400:
            assert reply.error["code"] != "SERVER.INTERNAL"
            return self.method == "DELETE" and reply.status == 404
        return "event-stream" not in reply.headers["Content-Type"] or reply.body.endswith(b"[DONE]\n\n")


@dataclass(frozen=True)
class Job:
    name: str
    model_calls = 0
    rules_stand_in = False

    def __call__(self, rig):
        return not jobs.run_job(rig.services, rig.bus, self.name, LocalContext()).tally["failed"]


SWEEP = Job("sweep")
PAST_THE_GRACE = timedelta(days=2)


def chat(text, **options):
    return Request("/api/chat", {"id": "t", "question": text}, **options)


def sdk(message_id, text, *, key=None, model_calls=0, **extras):
    message = {"id": message_id, "role": "user", "parts": [{"type": "text", "text": text}]}
    return Request("/api/chat", {"id": "t", "messages": [message], **extras}, key=key, model_calls=model_calls)


def ask(topic, content, *, key="key", accept=None, **options):
    return Request(f"/api/topics/{topic}/ask", {"content": content, **options}, key=key, accept=accept, model_calls=1)


def with_report(rig):
    topic = rig.client.new_topic()
    rig.client.ask(topic, "보고서 써줘")
    return topic


def new_topic(rig):
    return Request("/api/topics", {"title": "새 대화"})


def first_turn_without_an_id(rig):
    return Request("/api/chat", {"question": GIFT})


def rules_turn(rig):
    rig.client.say("t", GIFT)
    return sdk("u2", "아니 2억 말고 3억이요")


def document_turn(rig):
    rig.client.say("t", GIFT)
    return chat(DOCUMENT)


def estimate_with_its_data(rig):
    rig.client.say("t", "유로폼 보통 500헤베")
    return sdk("u2", "산출서 만들어줘")


def regenerate(rig):
    rig.client.say("t", GIFT)
    sdk("u2", DOCUMENT)(rig)
    return sdk("u2", DOCUMENT, key="key", trigger="regenerate-message")


def edit(rig):
    sdk("u1", GIFT)(rig)
    rig.client.say("t", DOCUMENT)
    return sdk("u1", GIFT.replace("2억", "3억"), messageId="u1")


def second_reading(rig):
    return chat(UNREAD, model_calls=1, rules_stand_in=True)


def document_with_a_second_reading(rig):
    """The rules have a 계산서 ready, and still ask the model about the sum that they could not place."""
    return chat(f"{GIFT}. 예전 월급은 300만원. {DOCUMENT}", model_calls=1, rules_stand_in=True)


def explanation(rig):
    rig.client.say("t", GIFT)
    return chat("왜 이렇게 많이 나와요?", model_calls=1, rules_stand_in=True)


def question_about_a_sent_report(rig):
    return sdk("u1", "결론이 뭐예요?", model_calls=1, report=REPORT)


def question_about_a_stored_report(rig):
    return Request("/api/chat", {"id": with_report(rig), "question": "결론이 뭐예요?"}, model_calls=1)


def regenerate_by_the_model(rig):
    sdk("u1", "결론이 뭐예요?", report=REPORT)(rig)
    return sdk("u1", "결론이 뭐예요?", key="key", model_calls=1, report=REPORT, trigger="regenerate-message")


def edit_for_the_model(rig):
    sdk("u1", "결론이 뭐예요?", report=REPORT)(rig)
    return sdk("u1", "배경은 뭐예요?", model_calls=1, report=REPORT, messageId="u1")


def ask_for_a_report(rig):
    return ask(rig.client.new_topic(), "보고서 써줘")


def streamed_revision(rig):
    return ask(with_report(rig), "24조로 고쳐줘", accept=STREAM)


def section_revision(rig):
    return ask(with_report(rig), "배경을 바꿔줘", section="배경 및 목적")


def manual_edit(rig):
    return Request(f"/api/topics/{with_report(rig)}/artifacts", {"content": REVISED, "base_version": 1})


def restore(rig):
    rig.client.say("t", "유로폼 보통 500헤베", "산출서 만들어줘")
    return Request("/api/topics/t/artifacts", {"restore": 1})


def save_by_message_id(rig):
    topic = rig.client.new_topic()
    answer = rig.client.ask(topic, "무엇이든").data["assistant_message"]
    return Request(f"/api/topics/{topic}/artifacts", {"message_id": answer["id"]})


def rename_and_watch(rig):
    rig.client.say("t", GIFT)
    return Request("/api/topics/t", {"title": "새 이름", "watch": True}, "PATCH", key=None)


def delete(rig):
    rig.client.say("t", GIFT, DOCUMENT)
    return Request("/api/topics/t", method="DELETE", key=None)


def analysis(rig):
    return Request("/api/analyze", {"idea": "동네 러닝 크루 앱"}, model_calls=2)


def reminders(rig):
    for topic in "tu":
        rig.client.say(topic, GIFT)
        watch(rig.client, topic)
    rig.clock.day = date(2027, 1, 25)
    return Job("reminders")


def repricing(rig):
    rig.clock.day = date(2026, 8, 20)
    rig.client.say("t", "유로폼 보통 500헤베", "산출서 만들어줘")
    watch(rig.client)
    rig.clock.day = date(2026, 9, 1)
    return Job("reprice")


def sweep(rig):
    """One topic is half deleted, and the other has a file that no record names."""
    kept, doomed = (Owner(rig.client.user).topic(topic) for topic in "tu")
    for space in (kept, doomed):
        rig.client.say(space.id, GIFT, DOCUMENT)
    transact(rig.services, lambda tx: tx.put_topic(doomed, tx.get(doomed.head), deleting=True))
    prefix = transact(rig.services, lambda tx: kept.blob_prefix(tx.get(kept.head)))
    rig.services.blobs.put(f"{prefix}0/report.md", b"stray")
    rig.clock.ahead = PAST_THE_GRACE
    return SWEEP


WRITES = [
    new_topic,
    first_turn_without_an_id,
    rules_turn,
    document_turn,
    estimate_with_its_data,
    regenerate,
    edit,
    second_reading,
    document_with_a_second_reading,
    explanation,
    question_about_a_sent_report,
    question_about_a_stored_report,
    regenerate_by_the_model,
    edit_for_the_model,
    ask_for_a_report,
    streamed_revision,
    section_revision,
    manual_edit,
    restore,
    save_by_message_id,
    rename_and_watch,
    delete,
    analysis,
    reminders,
    repricing,
    sweep,
]
