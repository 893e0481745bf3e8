"""What a deployment writes to its logs: metrics, one id for each request, and nothing that anyone wrote."""

import io
import json
import re
from collections import Counter

import pytest

from mundap.store.addresses import Owner
from mundap_lambda import jobs
from mundap_lambda.logs import logger
from mundap_local.functions import LocalContext
from mundap_shared.errors import MundapError
from mundap_shared.ports import Item
from tests.doubles.claude import KEY, Fails
from tests.faults.writes import UNREAD
from tests.integration.watching import GIFT, Bus, watched
from tests.reports import REPORT
from tests.stack import of_type, transformed
from tests.support import Client

SECRET_WORD = "SECRETWORD"


@pytest.fixture
def metrics(monkeypatch, capsys):
    """Gives the sums of the metrics that were printed since it was last called."""
    monkeypatch.setenv("MUNDAP_STACK", "stack")

    def printed():
        sums = Counter()
        for line in map(json.loads, capsys.readouterr().out.splitlines()):
            (directive,) = line["_aws"]["CloudWatchMetrics"]
            assert (directive["Namespace"], directive["Dimensions"], line["service"]) == (
                "Mundap",
                [["service"]],
                "stack",
            )
            sums.update({metric["Name"]: sum(line[metric["Name"]]) for metric in directive["Metrics"]})
        return dict(sums)

    return printed


@pytest.fixture
def log(monkeypatch):
    monkeypatch.setattr(logger().registered_handler, "stream", io.StringIO())
    # A command that an earlier test ran in this process may have raised the level.
    logger().setLevel("INFO")
    return logger().registered_handler.stream


def test_nothing_is_printed_outside_a_stack(sqlite, capsys):
    Client(sqlite).say("t", GIFT)
    jobs.handle(sqlite, Bus(), {"job": "freshness"}, LocalContext())
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("accept", [None, "text/event-stream"])
def test_tokens_are_counted_by_the_time_that_a_reply_ends_and_not_again_on_a_replay(sqlite, claude, metrics, accept):
    client = Client(sqlite)
    topic = client.new_topic()
    claude.will(REPORT)
    client.ask(topic, "보고서 써줘", "key", accept)
    counted = metrics()
    assert (counted["Turns"], counted["TurnsWithoutModel"]) == (1, 0)
    assert (counted["ModelCalls"], counted["Tokens"]) == (1, client.get("/api/usage").data["budget"]["used_today"])
    client.ask(topic, "보고서 써줘", "key", accept)
    assert "Tokens" not in metrics()


def test_a_model_failure_is_counted_though_the_rules_answer_in_its_place(sqlite, claude, metrics):
    claude.will(Fails(401, "authentication_error"))
    assert Client(sqlite).say("t", UNREAD)["usage"]["model_calls"] == 1
    assert metrics()["ModelFailures"] == 1


def test_every_alarm_watches_a_metric_that_is_written(sqlite, claude, metrics):
    client = watched(sqlite, GIFT)
    claude.will(Fails(400, "invalid_request_error"))
    client.ask("t", "보고서 써줘")
    jobs.handle(sqlite, Bus(), {"job": "freshness"}, LocalContext())
    sqlite.table.commit([Item(Owner("owner").topic("t").head.key, "{", "r")], [], {})
    client.get("/api/topics/t")

    written = metrics()
    assert [written[name] for name in ("Turns", "TurnsWithoutModel", "ModelFailures", "Faults")] == [1, 1, 1, 1]
    alarms = of_type(transformed(), "AWS::CloudWatch::Alarm").values()
    watching = [*alarms, *(m["MetricStat"]["Metric"] for a in alarms for m in a.get("Metrics", [])[1:])]
    ours = [metric for metric in watching if metric.get("Namespace") == "Mundap"]
    assert {metric["MetricName"] for metric in ours} == written.keys() - {"ModelCalls"}
    assert all(metric["Dimensions"] == [{"Name": "service", "Value": {"Ref": "AWS::StackName"}}] for metric in ours)


def test_logs_carry_the_replys_request_id_and_no_text_or_key(sqlite, claude, log, capsys, monkeypatch):
    monkeypatch.setenv("MUNDAP_STACK", "stack")
    client = watched(sqlite, GIFT)
    earlier = log.tell()
    claude.otherwise = lambda _: Fails(400, "invalid_request_error", f"{SECRET_WORD} {KEY}")
    claude.will(f"{REPORT}\n{SECRET_WORD}")
    replies = [
        client.ask("t", f"{SECRET_WORD} 보고서 써줘"),
        client.ask("t", f"{SECRET_WORD} 고쳐줘", accept="text/event-stream"),
        client.post("/api/analyze", {"idea": f"{SECRET_WORD} 앱"}),
        client.post("/api/chat", {"question": f"{GIFT} {SECRET_WORD}"}),
        client.post("/api/chat", {SECRET_WORD: SECRET_WORD}),
        client.get(f"/api/norms?q={SECRET_WORD}"),
    ]
    # The message of this record's validation error quotes it.
    damaged = json.dumps({"format": 1, "title": SECRET_WORD})
    sqlite.table.commit([Item(Owner("owner").topic("t").head.key, damaged, "r")], [], {})
    replies.append(client.get("/api/topics/t"))
    context = LocalContext()
    with pytest.raises(MundapError):
        jobs.handle(sqlite, Bus(), {"job": "reminders"}, context)

    lines = [json.loads(line) for line in log.getvalue()[earlier:].splitlines()]
    assert {line["request_id"] for line in lines} == {
        context.aws_request_id,
        *(r.headers["X-Request-Id"] for r in replies),
    }
    assert sum(line["message"] == "fault" for line in lines) >= 4
    assert not re.search(
        f"{SECRET_WORD}|{KEY}|[가-힣]", json.dumps(lines, ensure_ascii=False) + "".join(capsys.readouterr())
    )
