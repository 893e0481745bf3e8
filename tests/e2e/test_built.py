"""What `sam build` made, run under the Lambda Runtime Interface Emulator with nothing else on the path.

`make test` builds it first. The store, the bus and the secret are moto's, and the other services are doubles.
"""

import base64
import json
import os
import platform
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx
import pytest

from mundap_local import emulator
from mundap_local.functions import FUNCTIONS, Functions
from mundap_local.stores import open_aws
from mundap_shared.ports import Clock
from tests.events import EXPECTED, JOB_EVENTS, assert_expected, doubles, event, function_of
from tests.iam.roles import assert_allowed
from tests.iam.startup import sitecustomize
from tests.integration.watching import FORMWORK, import_wages, on, watched
from tests.stack import ROOT, layers_of, logical_id, template

BUILT = ROOT / ".aws-sam/test"
SAM = ROOT / ".venv-sam"
SAM_PACKAGES = SAM / "lib/python3.13/site-packages"
UNZIPPED_LIMIT = 250 * 1024 * 1024
ARCHITECTURE = platform.machine().replace("aarch64", "arm64")
MACHINES = {"arm64": ("aarch64", 0xB7), "x86_64": ("x86_64", 0x3E)}
"""As a compiled module's name has it, and its ELF header."""

pytestmark = pytest.mark.skipif(
    not (os.getenv("CI") or (BUILT / "template.yaml").exists()),
    reason="The functions are not built: `make test` builds them on Linux with python3.13 on PATH.",
)


class Cloud(NamedTuple):
    values: dict
    """Of the template's variables."""
    endpoints: dict
    functions: Functions


def deployed(function, architecture=ARCHITECTURE):
    """A built function's properties, its variables and its folders, its own first."""
    built = template(BUILT / "template.yaml")
    shared, own = built["Globals"]["Function"], built["Resources"][logical_id(function)]["Properties"]
    names = layers_of(shared["Layers"] + own.get("Layers", []), architecture)
    layers = [built["Resources"][name]["Properties"] for name in names]
    variables = shared["Environment"]["Variables"] | own.get("Environment", {}).get("Variables", {})
    return own["Handler"], variables, [BUILT / own["CodeUri"], *(BUILT / layer["ContentUri"] for layer in layers)]


@pytest.fixture(scope="module")
def runtime(tmp_path_factory):
    """An interpreter with no packages, but for the managed runtime's client and what writes down its AWS calls."""
    folder = tmp_path_factory.mktemp("runtime")
    subprocess.run([SAM / "bin/python", "-m", "venv", "--without-pip", folder], check=True)
    client = ("awslambdaric", "runtime_client*", "simplejson", "snapshot_restore_py*")
    for path in [Path(sitecustomize.__file__), *(path for pattern in client for path in SAM_PACKAGES.glob(pattern))]:
        (folder / "lib/python3.13/site-packages" / path.name).symlink_to(path)
    return folder / "bin/python"


@pytest.fixture(scope="module")
def cloud():
    """As on AWS, the keys are only in the secret."""
    with pytest.MonkeyPatch.context() as patch, emulator.moto_server() as url, doubles() as settings:
        names = dict.fromkeys(("MUNDAP_TABLE", "MUNDAP_BUCKET", "MUNDAP_SECRET", "MUNDAP_STACK"), "built")
        values = emulator.SETTINGS | names | {"AWS_ENDPOINT_URL": url}
        for name in ("AWS_ENDPOINT_URL", "MUNDAP_TABLE", "MUNDAP_BUCKET"):
            patch.setenv(name, values[name])
        keys = {name: settings.pop(name) for name in list(settings) if name.endswith(("_KEY", "_TOKEN"))}
        emulator.create_secret("built", keys)
        services = open_aws(Clock())
        watched(on(services, "2026-08-20"), FORMWORK)
        import_wages(services, "2020-01-01", 보통인부=1)
        yield Cloud(values, settings, Functions(services))


@pytest.fixture
def sample_topic(cloud):
    emulator.create_sample_topic(cloud.functions)
    yield
    cloud.functions.request(emulator.SAMPLE_USER, "DELETE", f"/api/topics/{emulator.SAMPLE_TOPIC}")


def free_addresses(number):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(number)]
        return [f"127.0.0.1:{each.getsockname()[1]}" for each in sockets]


@contextmanager
def running(function, python, cloud, log):
    """Yields a function that sends an event and returns the reply's bytes."""
    handler, variables, (task, *layers) = deployed(function)
    values, endpoints, _ = cloud
    env = {name: value for name, value in values.items() if name in variables or name.startswith("AWS_")} | endpoints
    env |= {
        "AWS_REGION": env["AWS_DEFAULT_REGION"],
        "AWS_EC2_METADATA_DISABLED": "true",
        "PYTHONDONTWRITEBYTECODE": "1",
        sitecustomize.LOG: os.environ[sitecustomize.LOG],
    }
    env |= {"LAMBDA_TASK_ROOT": str(task), "_HANDLER": handler, "PATH": os.defpath}
    if wrapper := variables.get("AWS_LAMBDA_EXEC_WRAPPER"):
        # The wrapper has to find the function and its layer by itself.
        command = [layers[0] / wrapper.removeprefix("/opt/"), python, handler]
    else:
        env["PYTHONPATH"] = os.pathsep.join([str(task), *(str(layer / "python") for layer in layers)])
        command = [python, "-m", "awslambdaric", handler]

    program = SAM_PACKAGES / f"samcli/local/rapid/aws-lambda-rie-{ARCHITECTURE}"
    # Without both addresses, the emulator listens on every interface.
    front, back = free_addresses(2)
    command = [program, "--runtime-interface-emulator-address", front, "--runtime-api-address", back, *command]
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=task, env=env, stdout=output, stderr=output, start_new_session=True) as process,
        httpx.Client(base_url=f"http://{front}", timeout=300, trust_env=False) as http,
    ):

        def invoke(sent):
            while process.poll() is None:
                with suppress(httpx.ConnectError):
                    return http.post("/2015-03-31/functions/function/invocations", json=sent).content
                time.sleep(0.05)
            pytest.fail(log.read_text())

        try:
            yield invoke
        finally:
            # On this signal the emulator ends the runtime that it started.
            process.send_signal(signal.SIGTERM)
            print(log.read_text())


def parsed(raw):
    head, streamed, body = raw.partition(bytes(8))
    reply = json.loads(head)
    assert "statusCode" in reply, reply
    if not streamed:
        body = base64.b64decode(reply["body"]) if reply.get("isBase64Encoded") else reply["body"].encode()
    return reply["statusCode"], reply["headers"], body


@pytest.mark.parametrize("architecture", MACHINES)
@pytest.mark.parametrize("function", [*FUNCTIONS, "jobs"])
def test_a_function_with_its_layers_fits_in_lambda(function, architecture):
    files = [path for folder in deployed(function, architecture)[2] for path in folder.rglob("*") if path.is_file()]
    assert 1_000_000 < sum(path.stat().st_size for path in files) < UNZIPPED_LIMIT


@pytest.mark.parametrize("architecture", MACHINES)
def test_one_build_has_the_compiled_modules_of_either_architecture(architecture):
    def machine_of(path):
        with path.open("rb") as file:
            return file.read(19)[-1]

    name, machine = MACHINES[architecture]
    libraries = [path for folder in deployed("topics", architecture)[2] for path in folder.rglob("*.so")]
    # Python passes over a module that is named for another machine.
    found = [path for path in libraries if f"-{name}-linux" in path.name or "-linux" not in path.name]
    assert set(map(machine_of, found)) == {machine}
    assert {path.name.partition(".")[0] for path in found} >= {"_pydantic_core", "_typst", "etree"}


@pytest.mark.usefixtures("sample_topic")
@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_answers_its_events(function, runtime, cloud, tmp_path):
    names = [name for name in EXPECTED if function_of(name) == function]
    assert names
    with running(function, runtime, cloud, tmp_path / "log") as invoke:
        for name in names:
            status, headers, body = parsed(invoke(event(name)))
            assert_expected(name, status, body.decode())
            assert headers["X-Request-Id"] == event(name)["requestContext"]["requestId"]
            assert headers["X-Request-Id"] in (tmp_path / "log").read_text()


@pytest.mark.usefixtures("sample_topic")
def test_the_topics_function_writes_every_format(runtime, cloud, tmp_path):
    beginnings = {"pdf": b"%PDF", "docx": b"PK", "hwpx": b"PK", "xlsx": b"PK"}
    estimate = json.dumps({"id": emulator.SAMPLE_TOPIC, "question": f"{FORMWORK} 산출서 만들어줘"}).encode()
    assert cloud.functions.request(emulator.SAMPLE_USER, "POST", "/api/chat", estimate).status == 200
    sent = json.loads(json.dumps(event("topics-export")).replace("/artifacts/1/", "/artifacts/2/"))
    with running("topics", runtime, cloud, tmp_path / "log") as invoke:
        for file_format, beginning in beginnings.items():
            query = {"queryStringParameters": {"format": file_format}}
            query |= {"multiValueQueryStringParameters": {"format": [file_format]}}
            _, headers, _ = parsed(invoke(sent | query))
            assert headers["Location"].startswith(cloud.values["AWS_ENDPOINT_URL"])
            assert httpx.get(headers["Location"], trust_env=False).content.startswith(beginning)


def test_the_jobs_function_answers_its_events(runtime, cloud, tmp_path, aws_calls):
    with running("jobs", runtime, cloud, tmp_path / "log") as invoke:
        replies = {name: json.loads(invoke(event(name))) for name in JOB_EVENTS}
        refused = json.loads(invoke({"job": "nothing"}))
    assert all(reply.get("finished") for reply in replies.values()), replies
    assert replies["jobs-reprice"]["events"] == 1
    assert refused["errorType"] == "MundapError"
    assert '"WageDaysOverdue"' in (tmp_path / "log").read_text()
    calls = aws_calls.take()
    assert "events:PutEvents" in {call.action for call in calls}
    assert_allowed(calls)
