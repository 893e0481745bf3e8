"""The streaming runtime as Lambda starts it: through the wrapper, in a process of its own."""

import base64
import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.integration.runtime_api import PATIENCE_SECONDS, RuntimeApi

ROOT = Path(__file__).parents[2]
SECRET = "secret-부모님께-1억"
WAIT = {"wait": True}


@pytest.fixture
def api():
    with closing(RuntimeApi()) as api:
        yield api


@pytest.fixture
def start(api, tmp_path):
    task, layer = tmp_path / "task", tmp_path / "opt"
    shutil.copytree(ROOT / "functions/mundap_lambda", task / "mundap_lambda")
    (layer / "python").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("runtime_handler.py"), layer / "python")
    wrapper = shutil.copy(ROOT / "layers/common/stream-bootstrap", layer)

    def start(handler="runtime_handler.handler", python=sys.executable, **settings):
        lambda_settings = {
            "AWS_LAMBDA_RUNTIME_API": api.address,
            "LAMBDA_TASK_ROOT": str(task),
            "_HANDLER": handler,
        }
        process = subprocess.Popen(
            [wrapper, python, "/var/runtime/bootstrap.py"],
            env=os.environ | lambda_settings | settings,
            cwd=tmp_path,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield start


def release(process):
    print(file=process.stdin, flush=True)


def output(process):
    process.kill()
    return process.stdout.read()


def assert_still_serves(api):
    assert api.invoke({"again": True}).json()["event"] == {"again": True}


def test_each_chunk_arrives_before_the_next_is_made(api, start):
    process = start()
    call = api.invoke({"stream": [WAIT, "하나", WAIT, "둘", WAIT]})

    assert call.headers["Lambda-Runtime-Function-Response-Mode"] == "streaming"
    assert call.headers["Content-Type"] == "application/vnd.awslambda.http-integration-response"
    assert call.headers["Transfer-Encoding"] == "chunked"
    assert call.prelude() == {"statusCode": 200, "headers": {"Content-Type": "text/event-stream"}}
    for text in ("하나", "둘", ""):
        release(process)
        assert call.chunk().decode() == text
    assert call.trailers() == {}
    call.answer()
    assert_still_serves(api)


def test_an_empty_chunk_does_not_end_the_body(api, start):
    start()
    call = api.invoke({"stream": ["", "a", "", "b"]})
    call.prelude()
    assert call.remaining_chunks() == [b"a", b"b"]


@pytest.mark.parametrize("steps", [[], [""], [{"raise": SECRET}]])
def test_a_body_is_never_empty(api, start, steps):
    start()
    call = api.invoke({"stream": steps})
    call.prelude()
    assert call.remaining_chunks() == [b"\n"]


@pytest.mark.parametrize(
    ("change", "status", "code"),
    [
        ({"body": '{"question": " "}'}, 422, "REQUEST.INVALID"),
        ({"requestContext": {}}, 401, "AUTH.UNAUTHORIZED"),
    ],
)
def test_chat_refuses_a_request_in_the_prelude(api, start, change, status, code):
    start("mundap_lambda.chat.handler", MUNDAP_CORS_ORIGIN="https://app.example")
    call = api.invoke(json.loads((ROOT / "events/chat-json.json").read_bytes()) | change)

    prelude = call.prelude()
    assert prelude["statusCode"] == status
    assert prelude["headers"]["Access-Control-Allow-Origin"] == "https://app.example"
    assert json.loads(b"".join(call.remaining_chunks()))["error"]["code"] == code
    assert call.trailers() == {}


def test_a_failure_in_mid_stream_is_reported_in_the_trailers(api, start):
    process = start()
    call = api.invoke({"stream": ["begun", {"raise": SECRET}, "never"]})

    assert call.prelude()["statusCode"] == 200
    assert call.remaining_chunks() == [b"begun"]
    trailers = call.trailers()
    assert list(trailers) == call.headers["Trailer"].split(", ")
    assert trailers["Lambda-Runtime-Function-Error-Type"] == "ValueError"
    report = base64.b64decode(trailers["Lambda-Runtime-Function-Error-Body"]).decode()
    assert json.loads(report)["stackTrace"][-1].startswith("runtime_handler.py:")
    call.answer()

    assert_still_serves(api)
    log = output(process)
    assert "ValueError" in log
    assert "secret" not in report + log


@pytest.mark.parametrize(
    ("event", "kind"), [({"raise": SECRET}, "ValueError"), ({"unserialisable": SECRET}, "TypeError")]
)
def test_a_handlers_failure_is_reported_without_its_message(api, start, event, kind):
    process = start()
    call = api.invoke(event, "error")

    report = call.json()
    assert report["errorType"] == call.headers["Lambda-Runtime-Function-Error-Type"] == kind
    call.answer()

    assert_still_serves(api)
    assert "secret" not in json.dumps(report) + output(process)


def test_a_stream_runs_to_its_end_after_the_socket_closes(api, start):
    process = start()
    more_than_a_socket_buffers = [{"bytes": 2**20}] * 32
    call = api.invoke({"stream": [WAIT, *more_than_a_socket_buffers, {"print": "saved"}]})
    call.prelude()
    call.close()
    release(process)

    assert_still_serves(api)
    cut_off, saved = output(process).splitlines()
    assert (json.loads(cut_off)["message"], saved) == ("reply cut off", "saved")


def test_a_refused_reply_is_logged(api, start):
    process = start()
    call = api.invoke({})
    call.json()
    call.answer(413)

    assert_still_serves(api)
    assert json.loads(output(process))["status"] == 413


def test_a_dict_is_sent_whole_and_each_invocation_has_its_own_context(api, start):
    start()
    headers = {"Lambda-Runtime-Trace-Id": "Root=1-abc", "Lambda-Runtime-Invocation-Id": "attempt-1"}
    call = api.invoke({"text": "한글"}, headers=headers)

    assert "Lambda-Runtime-Function-Response-Mode" not in call.headers
    assert call.headers["Lambda-Runtime-Invocation-Id"] == "attempt-1"
    reply = call.json()
    assert (reply["event"], reply["request_id"], reply["trace_id"]) == (
        {"text": "한글"},
        "request-1",
        "Root=1-abc",
    )
    assert 0 < reply["remaining_ms"] <= 300_000
    call.answer()

    call = api.invoke({})
    assert "Lambda-Runtime-Invocation-Id" not in call.headers
    assert not call.json()["trace_id"]


def test_the_wrapper_puts_the_function_and_the_layer_ahead_of_lambdas_own_libraries(api, start, tmp_path):
    expected = [str(tmp_path / folder) for folder in ("task", "opt/python", "runtime")]
    start(PYTHONPATH=expected[-1])
    assert api.invoke({}).json()["path"][1:4] == expected


def test_a_layer_that_fails_to_import_is_an_init_error(api, start, tmp_path):
    bare_python = tmp_path / "python-without-packages"
    bare_python.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
    bare_python.chmod(0o755)
    process = start("mundap_lambda.chat.handler", bare_python)

    call = api.expect("POST /init/error")
    assert call.json()["errorType"] == "ModuleNotFoundError"
    call.answer()
    assert process.wait(PATIENCE_SECONDS) == 1
    assert "No module named 'aws_lambda_powertools'" in output(process)


def test_snap_start_waits_for_the_restore(api, start):
    start(AWS_LAMBDA_INITIALIZATION_TYPE="snap-start")
    api.expect("GET /restore/next").answer(200)
    assert_still_serves(api)


def test_the_runtime_exits_when_lambda_gives_up_on_it(api, start):
    process = start()
    api.expect("GET /invocation/next").answer(500)
    assert process.wait(PATIENCE_SECONDS) == 1
