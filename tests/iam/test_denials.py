"""The check that follows every test sees each way in which a function runs, and can fail."""

import httpx
import pytest

from mundap_local.emulator import moto_server
from mundap_shared.ports import Key
from tests.iam.roles import assert_allowed
from tests.iam.startup.sitecustomize import acting_as
from tests.integration.watching import GIFT
from tests.reports import REPORT
from tests.support import Client, serve


@pytest.mark.parametrize(
    ("function", "call", "action"),
    [
        ("chat", lambda aws: aws.table.query("rates", "", None, 1), "dynamodb:Query"),
        ("chat", lambda aws: aws.blobs.put("rates/a", b""), "s3:PutObject"),
        ("calculate", lambda aws: aws.table.get([Key("user", "topic")]), "dynamodb:BatchGetItem"),
        ("jobs", lambda aws: aws.table.client.scan(TableName=aws.table.name), "dynamodb:Scan"),
    ],
    ids=["another action", "another folder", "another partition", "an unknown call"],
)
def test_a_call_that_the_role_does_not_allow_is_denied(aws, aws_calls, function, call, action):
    acting_as(function, call)(aws)
    with pytest.raises(AssertionError, match=f"{function}.*{action}"):
        assert_allowed(aws_calls.take())


def test_a_call_on_the_thread_of_a_stream_is_its_functions(aws, aws_calls, claude):
    claude.will(REPORT)
    client = Client(aws)
    assert client.ask(client.new_topic(), "보고서 써줘", accept="text/event-stream").events
    assert {call.function for call in aws_calls.take() if call.action == "s3:PutObject"} == {"ask"}


def test_a_call_in_another_process_is_its_functions(aws_calls):
    names = {"MUNDAP_TABLE": "denials", "MUNDAP_BUCKET": "denials"}
    with moto_server() as url, serve("--store", "aws", env=names | {"AWS_ENDPOINT_URL": url}) as server:
        httpx.post(f"{server.url}/api/chat", json={"question": GIFT}, trust_env=False).raise_for_status()
    assert {call.function for call in aws_calls.take()} == {"chat"}
