"""template.yaml as CloudFormation sees it, after SAM's transform, held against the code that it deploys."""

import json
import re
from importlib import import_module

import boto3
import pytest

from mundap.adapters.claude import DEFAULT_DAILY_TOKENS, DEFAULT_MODELS
from mundap.adapters.dynamodb import LISTING_INDEX
from mundap_lambda.api import PUBLIC_ROUTES, STREAMING_ROUTES
from mundap_lambda.wiring import aws_services
from mundap_local.functions import FUNCTIONS, Functions
from mundap_local.stores import TABLE_SCHEMA
from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import Clock
from mundap_shared.wire.envelope import failure_json
from tests.events import JOB_EVENTS, event
from tests.stack import ROOT, holds, layers_of, logical_id, of_type, template, transformed

INTEGRATION = "x-amazon-apigateway-integration"
ORIGIN = {"Fn::Sub": "'${CorsOrigin}'"}


@pytest.fixture(scope="module")
def resources():
    return transformed()


@pytest.fixture(scope="module")
def api(resources):
    return resources["Api"]["Properties"]["Body"]


@pytest.fixture(scope="module")
def operations(api):
    """Every route but the preflights."""
    return {
        (method.upper(), path): operation
        for path, methods in api["paths"].items()
        for method, operation in methods.items()
        if method != "options"
    }


def target(operation):
    return re.search(r"\$\{(\w+)\.Arn\}", operation[INTEGRATION]["uri"]["Fn::Sub"])[1]


def test_the_routes_are_the_handlers_routes(operations):
    routes = Functions(aws_services(Clock())).routes
    assert {route: target(operation) for route, operation in operations.items()} == {
        (route.method, route.resource): logical_id(route.function) for route in routes
    }


def test_each_function_names_its_handler(resources):
    functions = of_type(resources, "AWS::Lambda::Function")
    assert functions.keys() == set(map(logical_id, [*FUNCTIONS, "jobs"]))
    for name, routes in FUNCTIONS.items():
        module, _, handler = functions[logical_id(name)]["Handler"].rpartition(".")
        assert module == routes.__module__
        assert callable(getattr(import_module(module), handler))


def test_the_gateway_streams_just_the_routes_that_answer_with_a_stream(resources, operations):
    assert ("POST", "/api/chat") in STREAMING_ROUTES
    for route, operation in operations.items():
        integration, function = operation[INTEGRATION], resources[target(operation)]["Properties"]
        if route in STREAMING_ROUTES:
            assert integration["responseTransferMode"] == "STREAM"
            assert re.search("/2021-11-15/.*/response-streaming-invocations$", integration["uri"]["Fn::Sub"])
            assert integration["timeoutInMillis"] >= function["Timeout"] * 1000
            assert function["Environment"]["Variables"]["AWS_LAMBDA_EXEC_WRAPPER"] == "/opt/stream-bootstrap"
        else:
            assert "responseTransferMode" not in integration
    assert resources["Api"]["Properties"]["EndpointConfiguration"]["Types"] == ["REGIONAL"]


def test_cognito_guards_every_route_but_health(api, operations):
    unguarded = {route for route, operation in operations.items() if operation["security"] != [{"Cognito": []}]}
    assert unguarded == PUBLIC_ROUTES == {("GET", "/api/health")}
    assert api["components"]["securitySchemes"]["Cognito"]["x-amazon-apigateway-authorizer"] == {
        "type": "cognito_user_pools",
        "providerARNs": [{"Fn::GetAtt": ["UserPool", "Arn"]}],
    }


def test_every_path_answers_a_preflight_without_a_token(api):
    for methods in api["paths"].values():
        assert "security" not in methods["options"]
        parameters = methods["options"][INTEGRATION]["responses"]["default"]["responseParameters"]
        allowed = {name.rpartition("-")[2]: value for name, value in parameters.items()}
        assert allowed["Origin"] == ORIGIN
        assert allowed["Headers"] == "'Authorization, Content-Type, Idempotency-Key, User-Agent'"
        assert set(allowed["Methods"].strip("'").lower().split(",")) == methods.keys()


def test_the_gateways_own_errors_read_like_the_handlers(api):
    codes = {
        "UNAUTHORIZED": Code.UNAUTHORIZED,
        "MISSING_AUTHENTICATION_TOKEN": Code.ROUTE_NOT_FOUND,
        "REQUEST_TOO_LARGE": Code.TOO_LARGE,
        "THROTTLED": Code.THROTTLED,
        "DEFAULT_4XX": Code.FORBIDDEN,
        "DEFAULT_5XX": Code.INTERNAL,
    }
    responses = api["x-amazon-apigateway-gateway-responses"]
    assert responses.keys() == codes.keys()
    for kind, code in codes.items():
        response, envelope = responses[kind], failure_json(MundapError(code), "$context.requestId")
        assert json.loads(response["responseTemplates"]["application/json"]) == json.loads(envelope)
        assert response["statusCode"] == str(code.http_status)
        assert response["responseParameters"]["gatewayresponse.header.Access-Control-Allow-Origin"] == ORIGIN


def test_every_route_is_throttled(resources):
    (stage,) = of_type(resources, "AWS::ApiGateway::Stage").values()
    (settings,) = stage["MethodSettings"]
    assert (settings["ResourcePath"], settings["HttpMethod"]) == ("/*", "*")
    assert settings.keys() >= {"ThrottlingRateLimit", "ThrottlingBurstLimit"}


def test_the_table_is_the_one_that_the_tests_use(resources):
    assert resources["Table"]["Properties"] == TABLE_SCHEMA | {
        "TimeToLiveSpecification": {"AttributeName": "expires_at", "Enabled": True},
        "PointInTimeRecoverySpecification": {"PointInTimeRecoveryEnabled": True},
    }


def test_the_bucket_is_versioned_encrypted_private_and_tls_only(resources):
    bucket = resources["Bucket"]["Properties"]
    assert bucket["VersioningConfiguration"] == {"Status": "Enabled"}
    assert bucket["BucketEncryption"]["ServerSideEncryptionConfiguration"]
    assert list(bucket["PublicAccessBlockConfiguration"].values()) == [True] * 4
    (statement,) = resources["BucketPolicy"]["Properties"]["PolicyDocument"]["Statement"]
    assert (statement["Effect"], statement["Action"]) == ("Deny", "s3:*")
    assert statement["Condition"] == {"Bool": {"aws:SecureTransport": "false"}}


@pytest.mark.parametrize("name", ["Table", "Bucket", "BucketPolicy", "UserPool"])
def test_the_data_and_its_owners_outlive_the_stack(resources, name):
    assert resources[name]["DeletionPolicy"] == resources[name]["UpdateReplacePolicy"] == "Retain"


def test_logs_expire(resources):
    for function in of_type(resources, "AWS::Lambda::Function").values():
        assert "RetentionInDays" in resources[function["LoggingConfig"]["LogGroup"]["Ref"]]["Properties"]


def test_sam_local_can_set_its_variables(resources):
    overrides = json.loads((ROOT / "events/env.json").read_bytes())["Parameters"]
    functions = of_type(resources, "AWS::Lambda::Function").values()
    assert overrides.keys() <= {name for function in functions for name in function["Environment"]["Variables"]}


def test_the_endpoint_declared_for_sam_local_leaves_a_deployment_on_aws(resources, monkeypatch):
    variables = resources["ChatFunction"]["Properties"]["Environment"]["Variables"]
    monkeypatch.setenv("AWS_ENDPOINT_URL", variables["AWS_ENDPOINT_URL"])
    client = boto3.Session().client("dynamodb")
    assert client.meta.endpoint_url == "https://dynamodb.ap-northeast-2.amazonaws.com"


@pytest.mark.parametrize("architecture", ["arm64", "x86_64"])
def test_only_the_topics_function_has_a_documents_layer_and_it_is_of_the_stacks_architecture(resources, architecture):
    for name, function in of_type(resources, "AWS::Lambda::Function").items():
        layers = [resources[layer] for layer in layers_of(function["Layers"], architecture)]
        assert len(layers) == (2 if name == "TopicsFunction" else 1)
        for layer in layers:
            assert architecture in layer["Properties"]["CompatibleArchitectures"]
            assert "Condition" not in layer or holds(layer["Condition"], architecture)


def test_the_default_models_and_budget_are_the_codes():
    defaults = {name: parameter["Default"] for name, parameter in template()["Parameters"].items()}
    assert {tier: defaults[f"Model{tier.title()}"] for tier in DEFAULT_MODELS} == DEFAULT_MODELS
    assert defaults["DailyTokens"] == DEFAULT_DAILY_TOKENS


def test_each_job_is_scheduled_in_korean_time_and_a_failed_run_is_kept(resources):
    queue = {"Fn::GetAtt": ["DeadLetters", "Arn"]}
    schedules = of_type(resources, "AWS::Scheduler::Schedule").values()
    assert {schedule["Target"]["Input"] for schedule in schedules} == {json.dumps(event(name)) for name in JOB_EVENTS}
    for schedule in schedules:
        assert schedule["ScheduleExpressionTimezone"] == "Asia/Seoul"
        assert schedule["Target"]["DeadLetterConfig"] == {"Arn": queue}
    (retries,) = of_type(resources, "AWS::Lambda::EventInvokeConfig").values()
    assert retries["DestinationConfig"] == {"OnFailure": {"Destination": queue}}


def test_every_function_is_under_an_alarm_and_every_alarm_tells_someone(resources):
    alarms = of_type(resources, "AWS::CloudWatch::Alarm")
    assert all(alarm["AlarmActions"] == [{"Ref": "Alarms"}] for alarm in alarms.values())
    for name, functions in {"CrashesAlarm": FUNCTIONS, "ThrottlesAlarm": [*FUNCTIONS, "jobs"]}.items():
        assert all(logical_id(function) in json.dumps(alarms[name]) for function in functions)


def test_the_table_and_its_index_are_under_the_throttles_alarm(resources):
    queries = resources["ThrottlesAlarm"]["Properties"]["Metrics"]
    metrics = [query["MetricStat"]["Metric"] for query in queries if "MetricStat" in query]
    assert len(metrics) <= 10, "CloudWatch takes no more in one alarm."
    of_the_index = [metric["MetricName"] for metric in metrics if metric["Dimensions"][-1]["Value"] == LISTING_INDEX]
    assert of_the_index == ["ReadThrottleEvents", "WriteThrottleEvents"]
