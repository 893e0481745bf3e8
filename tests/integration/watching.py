"""Running the jobs on a chosen day, against a bus that remembers."""

from dataclasses import replace
from datetime import date

from mundap.labor.rates import Rates
from mundap.labor.wages import WageTable
from mundap.usecases.jobs.run import Run
from mundap.usecases.rates import import_rates
from mundap_shared.deadline import Deadline
from mundap_shared.ports import Clock
from tests.iam.startup.sitecustomize import acting_as
from tests.support import Client

GIFT = "2026년 10월 15일에 부모님께 1억 받았어요"
"""Due on 2027-02-01, since 31 January is a Sunday."""
FORMWORK = "유로폼 보통 500헤베"


class Bus:
    def __init__(self):
        self.events = []

    def publish(self, kind, detail):
        self.events.append({"kind": kind, **detail})


def on(services, day):
    return replace(services, clock=Clock(date.fromisoformat(day)))


def run(job, services, day=None, bus=None, deadline=None, may_fail=False):
    def report(error, _):
        if not may_fail:
            raise error

    started = Run(on(services, day) if day else services, bus or Bus(), deadline or Deadline.after(600), report)
    acting_as("jobs", job)(started)
    return started


def watch(client, topic="t", watching=True):
    assert client.request("PATCH", f"/api/topics/{topic}", {"watch": watching}).data["watch"] is watching


def watched(services, *texts, topic="t"):
    client = Client(services)
    client.say(topic, *texts)
    watch(client, topic)
    return client


def notices(client, topic="t"):
    messages = client.all(f"/api/topics/{topic}/messages")
    assert [message["seq_no"] for message in messages] == list(range(1, len(messages) + 1))
    kinds = ("filing_reminder", "estimate_repriced")
    return [message for message in messages if (message["metadata"] or {}).get("intent") in kinds]


def import_wages(services, day, **daily):
    import_rates(services, Rates(wage_tables=(WageTable(date.fromisoformat(day), daily, "시험"),)))


def edit(client, message_id, text, **extras):
    message = {"id": message_id, "role": "user", "parts": [{"type": "text", "text": text}]}
    assert client.post("/api/chat", {"id": "t", "messages": [message], **extras}).status == 200
