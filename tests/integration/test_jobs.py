"""The jobs under faults and races, and as a function and a command."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import count

import boto3
import pytest
from botocore.stub import Stubber

from mundap.adapters.eventbridge import EventBridgeBus
from mundap.store.addresses import Owner
from mundap.usecases.jobs import run as running
from mundap.usecases.jobs.freshness import days_overdue
from mundap.usecases.jobs.reminders import remind
from mundap.usecases.jobs.repricing import reprice
from mundap_lambda import jobs
from mundap_local import cli
from mundap_local.functions import LocalContext
from mundap_local.stores import open_sqlite
from mundap_shared.deadline import Deadline
from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import Clock, Item
from tests.integration.watching import FORMWORK, GIFT, Bus, import_wages, notices, on, run, watch, watched
from tests.support import TODAY, Client

DAY = "2027-01-25"


class Death(BaseException):
    pass


class Interfering:
    """Passes calls on to a port, and runs a step before and after each."""

    def __init__(self, port, step):
        self._port, self._step = port, step

    def __getattr__(self, name):
        def call(*args):
            self._step()
            result = getattr(self._port, name)(*args)
            self._step()
            return result

        return call


def run_both(services, bus, **options):
    for job in (remind, reprice):
        run(job, services, DAY, bus, **options)


def interfered(services, bus, moment, interference):
    """Run the jobs with something happening at one moment between their calls. False when they end before it."""
    moments = count()

    def step():
        if next(moments) == moment:
            interference()

    ports = {name: Interfering(getattr(services, name), step) for name in ("table", "blobs")}
    with suppress(Death, MundapError):
        run_both(replace(services, **ports), Interfering(bus, step), may_fail=True)
    return next(moments) > moment


def raising(error):
    def interference(*_):
        raise error

    return interference


@pytest.mark.parametrize(
    "interference",
    [
        raising(Death()),
        raising(MundapError(Code.STORE_UNAVAILABLE)),
        lambda client, topic, bus: run_both(client.services, bus),
        lambda client, topic, bus: client.say(topic, "고마워요"),
    ],
    ids=["death", "outage", "another run", "a turn"],
)
def test_whatever_happens_at_any_moment_the_effect_is_that_of_one_run(sqlite, interference):
    import_wages(sqlite, "2027-01-01", 형틀목공=300_000)
    client = Client(sqlite)
    for moment in count():
        topic, bus = f"t{moment}", Bus()
        client.say(topic, GIFT, f"{FORMWORK} 산출서 만들어줘")
        watch(client, topic)
        reached = interfered(sqlite, bus, moment, lambda: interference(client, topic, bus))  # noqa: B023
        run_both(sqlite, bus)

        messages = notices(client, topic)
        assert sorted(message["metadata"]["intent"] for message in messages) == ["estimate_repriced", "filing_reminder"]
        assert {event["message_id"] for event in bus.events} == {message["id"] for message in messages}
        assert len({event["id"] for event in bus.events}) == 2
        assert client.get(f"/api/topics/{topic}").data["artifact_count"] == 2
        assert client.request("DELETE", f"/api/topics/{topic}").status == 200
        if not reached:
            break
    assert moment > 20


def test_a_date_corrected_at_any_moment_is_not_missed(sqlite):
    client = Client(sqlite)
    for moment in count():
        topic, bus = f"t{moment}", Bus()
        client.say(topic, "2026년 12월 3일에 부모님께 1억 받았어요")
        watch(client, topic)
        if not interfered(sqlite, bus, moment, lambda: client.say(topic, "아니 증여일은 2026년 10월 15일이에요")):  # noqa: B023
            break
        run_both(sqlite, bus)
        assert [event["filing_deadline"] for event in bus.events] == ["2027-02-01"]
    assert moment > 5


def test_one_bad_topic_does_not_stop_the_rest_and_fails_the_run(sqlite, monkeypatch):
    monkeypatch.setattr(running, "PAGE", 2)
    client, topics = Client(sqlite), [f"t{number}" for number in range(7)]
    for topic in topics:
        client.say(topic, GIFT)
        watch(client, topic)
    sqlite.table.commit([Item(Owner("owner").topic("t3").head.key, "{", "r")], [], {})
    bus = Bus()
    with pytest.raises(MundapError, match="INTERNAL"):
        jobs.handle(on(sqlite, DAY), bus, {"job": "reminders"}, LocalContext())
    assert sorted(event["topic_id"] for event in bus.events) == [topic for topic in topics if topic != "t3"]


def test_a_run_without_time_leaves_its_work_listed(sqlite):
    watched(sqlite, GIFT)
    assert run(remind, sqlite, DAY, deadline=Deadline.after(0)).summary() == {"finished": False}
    assert run(remind, sqlite, DAY).tally["messages"] == 1


def test_an_event_reaches_a_rule_on_the_bus(aws):
    bus, sqs = EventBridgeBus("mundap"), boto3.Session().client("sqs")
    queue = sqs.create_queue(QueueName="mail")["QueueUrl"]
    arn = sqs.get_queue_attributes(QueueUrl=queue, AttributeNames=["QueueArn"])["Attributes"]["QueueArn"]
    bus.client.create_event_bus(Name=bus.name)
    bus.client.put_rule(Name="mail", EventBusName=bus.name, EventPattern='{"source": ["mundap"]}')
    bus.client.put_targets(Rule="mail", EventBusName=bus.name, Targets=[{"Id": "mail", "Arn": arn}])
    watched(aws, GIFT)
    run(remind, aws, DAY, bus)
    (event,) = (json.loads(message["Body"]) for message in sqs.receive_message(QueueUrl=queue)["Messages"])
    assert (event["detail-type"], event["detail"]["user_id"]) == ("filing_reminder", "owner")


def test_an_entry_that_the_bus_refuses_is_a_failure():
    bus = EventBridgeBus("mundap")
    with Stubber(bus.client) as stub:
        stub.add_response("put_events", {"FailedEntryCount": 1, "Entries": [{"ErrorCode": "ThrottlingException"}]})
        with pytest.raises(MundapError, match="UNAVAILABLE"):
            bus.publish("kind", {})


def test_wages_are_overdue_from_the_day_that_a_table_is_due_until_it_is_imported(sqlite):
    assert [days_overdue(on(sqlite, day)).wages for day in ("2026-12-31", "2027-01-01")] == [0, 1]
    import_wages(sqlite, "2027-01-01", 보통인부=180_000)
    assert days_overdue(on(sqlite, "2027-01-01")).wages == 0


def test_jobs_run_writes_each_event_once_to_the_data_folder(tmp_path, capsys):
    with open_sqlite(tmp_path, Clock(TODAY)) as services:
        watched(services, GIFT)
    for _ in range(2):
        assert cli.main(["jobs", "run", "--data-dir", str(tmp_path), "--today", DAY]) == 0
    (event,) = map(json.loads, (tmp_path / "events.jsonl").read_text().splitlines())
    assert event["detail"]["days_left"] == 7
    assert "메시지 1개 추가" in capsys.readouterr().out


@pytest.mark.parametrize(("day", "said"), [("2026-09-01", "때가 되지 않았습니다"), ("2027-01-01", "새 노임표")])
def test_freshness_can_be_run_alone(tmp_path, capsys, day, said):
    assert cli.main(["jobs", "run", "--only", "freshness", "--data-dir", str(tmp_path), "--today", day]) == 0
    assert said in capsys.readouterr().out


@pytest.mark.parametrize("event", ['{"job": "nothing"}', '{"job": []}', "[]"])
def test_an_event_that_names_no_job_is_refused(tmp_path, capsys, event):
    (tmp_path / "event.json").write_text(event)
    assert cli.main(["invoke", "jobs", str(tmp_path / "event.json"), "--data-dir", str(tmp_path)]) == 1
    assert "reminders, reprice" in capsys.readouterr().err
