"""Every file in events/, through the deployed handlers on moto and through `mundap invoke` on SQLite."""

import io
import json
import secrets
import subprocess
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from mundap_lambda.wiring import aws_services
from mundap_local import cli, emulator
from mundap_local.functions import Functions, LocalContext, as_stream
from mundap_local.stores import open_aws
from mundap_shared.ports import Clock

EVENTS = Path(__file__).parents[2] / "events"

ON_AN_EMPTY_STORE = {
    "calculate-health": (200, '"status":"ok"'),
    "calculate-gift-tax": (200, '"payable_tax":4850000'),
    "calculate-labor-cost": (200, '"total_labor_cost":1245240'),
    "calculate-norms": (200, '"outcome":"exact"'),
    "chat-labor": (200, '"total_labor_cost":831560'),
    "chat-json": (200, '"missing_parameters":["gift_date"]'),
    "chat-ai-sdk": (200, '"type": "data-artifact"'),
    "chat-resume": (204, ""),
    "topics-create": (201, "부모님 증여 상담"),
}
ON_THE_SAMPLE_TOPIC = {
    "topics-list": (200, '"id":"sample"'),
    "topics-messages": (200, "계산서 만들어줘"),
    "topics-artifacts": (200, '"filename":"gift-tax.md"'),
    "topics-download": (200, "4,850,000원"),
}
EXPECTED = ON_AN_EMPTY_STORE | ON_THE_SAMPLE_TOPIC


def event(name):
    return json.loads((EVENTS / f"{name}.json").read_bytes())


def function_of(name):
    return name.partition("-")[0]


def assert_expected(name, status, body):
    expected_status, text = EXPECTED[name]
    assert status == expected_status, body
    assert text in body


def run_handler(name):
    """Load the module anew, as a cold start does, since a handler reads its settings only once."""
    spec = find_spec(f"mundap_lambda.{function_of(name)}")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    reply = as_stream(module.handler(event(name), LocalContext()))
    return reply.status, b"".join(reply.chunks).decode()


def run_invoke(name, *options):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)) as stdout:
        assert cli.main(["invoke", function_of(name), str(EVENTS / f"{name}.json"), *options]) == 0
    head, streamed, body = stdout.buffer.getvalue().partition(bytes(8))
    reply = json.loads(head)
    return reply["statusCode"], body.decode() if streamed else reply["body"]


@pytest.fixture
def sample_on_moto(monkeypatch):
    with emulator.moto_server() as url:
        monkeypatch.setenv("AWS_ENDPOINT_URL", url)
        for setting in ("MUNDAP_TABLE", "MUNDAP_BUCKET"):
            monkeypatch.setenv(setting, f"events-{secrets.token_hex(4)}")
        emulator.create_sample_topic(Functions(open_aws(Clock())))
        yield


def test_every_event_is_tested():
    assert {path.stem for path in EVENTS.glob("*.json")} == {*EXPECTED, "env"}


@pytest.mark.parametrize("name", EXPECTED)
def test_an_event_is_what_the_gateway_would_send_to_its_function(name):
    sent = event(name)
    routes = Functions(aws_services(Clock())).routes
    (route,) = (route for route in routes if route.match(sent["httpMethod"], sent["path"]))
    assert (route.function, route.resource) == (function_of(name), sent["resource"])
    assert route.match(sent["httpMethod"], sent["path"]).groupdict() == (sent["pathParameters"] or {})


@pytest.mark.usefixtures("sample_on_moto")
@pytest.mark.parametrize("name", EXPECTED)
def test_an_event_runs_on_moto(name):
    assert_expected(name, *run_handler(name))


@pytest.mark.parametrize("name", ON_AN_EMPTY_STORE)
def test_invoke_runs_an_event_on_an_empty_store(name, tmp_path):
    assert_expected(name, *run_invoke(name, "--data-dir", str(tmp_path)))


@pytest.mark.parametrize("name", ON_THE_SAMPLE_TOPIC)
def test_invoke_reads_the_topic_that_the_chat_event_made(name, tmp_path):
    run_invoke("chat-ai-sdk", "--data-dir", str(tmp_path))
    assert_expected(name, *run_invoke(name, "--data-dir", str(tmp_path)))


def test_the_variables_for_sam_local_name_the_emulator():
    variables = event("env")["Parameters"]
    assert urlsplit(variables.pop("AWS_ENDPOINT_URL")).port == emulator.DEFAULT_PORT
    assert variables.items() <= emulator.SETTINGS.items()


def test_local_aws_serves_the_sample_with_the_settings_that_it_prints(monkeypatch):
    command = [sys.executable, "-m", "mundap_local.emulator", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            exports = next(line for line in process.stdout if line.startswith("export "))
            for setting in exports.split()[1:]:
                monkeypatch.setenv(*setting.split("="))
            assert_expected("topics-download", *run_invoke("topics-download", "--store", "aws"))
        finally:
            process.terminate()
    assert process.returncode == 0
