import os
from pathlib import Path

import pytest
from hypothesis import settings
from moto import mock_aws

from mundap.adapters.dynamodb import DynamoTable
from mundap.adapters.s3 import S3Blobs
from mundap.adapters.settings import Settings
from mundap_lambda.wiring import wired
from mundap_local.stores import open_sqlite, provision
from mundap_shared.ports import Clock
from tests.doubles.claude import claude_double
from tests.iam.roles import CallLog, assert_allowed
from tests.iam.startup import sitecustomize
from tests.support import TODAY, Client

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--live", action="store_true", help="run tests/live against the real Claude API")


@pytest.fixture(autouse=True, scope="session")
def _no_real_services():
    """Whatever the machine is logged in to, no test can reach it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [
            name for name in os.environ if name.startswith(("AWS_", "MUNDAP_", "ANTHROPIC_", "GITHUB_", "TAVILY_"))
        ]:
            patch.delenv(name)
        patch.setenv("AWS_ACCESS_KEY_ID", "testing")
        patch.setenv("AWS_SECRET_ACCESS_KEY", "testing")
        patch.setenv("AWS_DEFAULT_REGION", "ap-northeast-2")
        patch.setenv("AWS_CONFIG_FILE", os.devnull)
        patch.setenv("AWS_SHARED_CREDENTIALS_FILE", os.devnull)
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        # GitHub is searched even without a token. A URL with no scheme fails before any socket is opened.
        patch.setenv("GITHUB_API_URL", "unreachable")
        patch.setenv("TAVILY_API_URL", "unreachable")
        patch.setenv("SAM_CLI_TELEMETRY", "0")
        yield


@pytest.fixture(autouse=True, scope="session")
def aws_calls(_no_real_services, tmp_path_factory):
    """What the functions ask of AWS, in this process and in any that it starts."""
    path = tmp_path_factory.mktemp("aws") / "calls.jsonl"
    with pytest.MonkeyPatch.context() as patch, path.open("a+") as file:
        patch.setenv(sitecustomize.LOG, str(path))
        patch.setenv("PYTHONPATH", str(Path(sitecustomize.__file__).parent), prepend=os.pathsep)
        sitecustomize.record()
        yield CallLog(file)


@pytest.fixture(autouse=True)
def _within_the_roles(aws_calls):
    """moto allows everything, so each test ends by asking whether IAM would have."""
    yield
    assert_allowed(aws_calls.take())


@pytest.fixture
def sqlite(tmp_path):
    with open_sqlite(tmp_path / "data", Clock(TODAY)) as services:
        yield services


@pytest.fixture
def aws():
    """DynamoDB and S3 on moto, in this process. Not for threads."""
    with mock_aws():
        table, blobs = DynamoTable("mundap"), S3Blobs("mundap")
        provision(table, blobs)
        yield wired(table, blobs, Clock(TODAY), Settings())


@pytest.fixture
def claude(monkeypatch):
    """A loopback Claude that all services, and any server started meanwhile, are configured to call."""
    with claude_double() as double:
        for name, value in double.env.items():
            monkeypatch.setenv(name, value)
        yield double


@pytest.fixture(params=["sqlite", "aws"])
def services(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def client(services):
    return Client(services)
