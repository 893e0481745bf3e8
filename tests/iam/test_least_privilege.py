"""A role grants nothing that its function does not use, on a tour of every route and job."""

import json
from datetime import timedelta
from functools import partial

import pytest

from mundap.adapters.eventbridge import EventBridgeBus
from mundap.adapters.settings import Settings
from mundap.store.addresses import RATES_INDEX, Owner, digest
from mundap.store.transaction import transact
from mundap_lambda import jobs
from mundap_lambda.wiring import wired
from mundap_local.emulator import SAMPLE_MESSAGES, create_secret, moto_server
from mundap_local.functions import FUNCTIONS, Functions, LocalContext
from mundap_local.stores import open_aws
from mundap_shared.frozen import replace
from mundap_shared.ports import COMMIT_KEYS, Clock
from tests.events import JOB_EVENTS, doubles, event
from tests.iam.roles import assert_allowed, grants, role
from tests.iam.startup.sitecustomize import BUCKET, TABLE
from tests.integration.watching import FORMWORK, GIFT, import_wages, watched
from tests.stack import logical_id, transformed
from tests.support import TODAY

NEEDED_WITHOUT_A_CALL = {
    # Without ListBucket, S3 answers 403 rather than 404 for a lost file.
    "topics": {("s3:ListBucket", BUCKET)},
    # Lambda writes to the dead-letter queue in the function's name.
    "jobs": {("s3:ListBucket", BUCKET), ("sqs:SendMessage", "${DeadLetters.Arn}")},
}


@pytest.fixture(scope="module")
def calls(aws_calls):
    with pytest.MonkeyPatch.context() as patch, moto_server() as url, doubles() as settings:
        patch.setenv("AWS_ENDPOINT_URL", url)
        for name in ("MUNDAP_TABLE", "MUNDAP_BUCKET"):
            patch.setenv(name, "permissions")
        services = open_aws(Clock(TODAY))
        keys = {name: settings.pop(name) for name in list(settings) if name.endswith(("_KEY", "_TOKEN"))}
        create_secret("permissions", keys)
        patch.setattr("mundap.adapters.settings.SECRET_SECONDS", 0)

        for number, step in enumerate([*route_steps(services, settings), *job_steps(services)], 1):
            # A new import each time, so that no function finds the book that another has read.
            import_wages(services, "2020-01-01", 보통인부=number)
            step()
        return aws_calls.take()


def test_the_tour_is_allowed(calls):
    assert_allowed(calls)


@pytest.mark.parametrize("function", [*FUNCTIONS, "jobs"])
def test_a_role_grants_only_what_is_used(calls, function):
    used = {(call.action, call.resource) for call in calls if call.function == function}
    assert grants(function).keys() - used == NEEDED_WITHOUT_A_CALL.get(function, set())
    assert role(function)["ManagedPolicyArns"] == ["arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole"]


def test_only_the_functions_that_call_the_model_read_the_keys(calls):
    assert {call.function for call in calls if call.resource == "${Secret}"} == {"analyze", "ask", "chat"}


def test_the_calculate_function_may_read_only_the_rates():
    assert grants("calculate")["dynamodb:BatchGetItem", TABLE] == [RATES_INDEX.key.partition]


def route_steps(services, settings):
    """Each function is told of the secret only if the template tells it."""
    secret = {"MUNDAP_SECRET": "permissions"}
    told, untold, refused = (
        Functions(wired(services.table, services.blobs, services.clock, Settings(settings | more)))
        for more in (secret, {}, {"ANTHROPIC_API_KEY": "revoked"})
    )
    unvisited = set(told.routes)
    for method, path, body in tour():
        (route,) = (route for route in told.routes if route.match(method, path.partition("?")[0]))
        unvisited.discard(route)
        variables = transformed()[logical_id(route.function)]["Properties"]["Environment"]["Variables"]
        functions = told if secret.keys() <= variables.keys() else untold
        request = method, path, json.dumps(body) if body else ""
        if route.function in ("ask", "analyze"):
            # Only the retry of a failed turn depends on records that it does not write.
            yield partial(answer_to, refused, *request)
        yield partial(send, functions, *request)
    assert not unvisited, "Add these routes to the tour."


def answer_to(functions, method, path, body):
    """A request that comes twice is replayed."""
    reply = functions.request("user", method, path, body.encode(), {"Idempotency-Key": digest(path + body)})
    return reply.status, b"".join(reply.chunks).decode()


def send(*request):
    status, answer = answer_to(*request)
    assert status < 400, answer
    assert '"error"' not in answer


def job_steps(services):
    class Later(Clock):
        def now(self):
            return super().now() + timedelta(days=2)

    def leave_work():
        watched(services, GIFT, f"{FORMWORK} 산출서 만들어줘")
        import_wages(services, "2027-01-01", 형틀목공=300_000)
        watched(services, *SAMPLE_MESSAGES, topic="half-deleted")
        space = Owner("owner").topic("half-deleted")
        transact(services, lambda tx: tx.put_topic(space, tx.get(space.head), deleting=True))

    yield leave_work
    later, bus = replace(services, clock=Later(TODAY + timedelta(days=31))), EventBridgeBus("default")
    for name in JOB_EVENTS:
        yield partial(jobs.handle, later, bus, event(name), LocalContext())


def tour():
    """A request for every route, and for each way in which a route reaches AWS."""

    def chat(message_id, text, trigger="submit-message"):
        message = {"id": message_id, "role": "user", "parts": [{"type": "text", "text": text}]}
        return "POST", "/api/chat", {"id": "tour", "messages": [message], "trigger": trigger}

    yield "GET", "/api/health", None
    for name in ("gift-tax", "inheritance-tax", "labor-cost"):
        yield "POST", f"/api/calculate/{name}", json.loads(event(f"calculate-{name}")["body"])
    yield "GET", "/api/norms?q=13-2-3", None
    yield "POST", "/api/chat", {"question": f"{FORMWORK} 산출서 만들어줘"}
    # A turn writes three items to its topic, and a topic of more than one commit is deleted in rounds.
    yield from (chat(f"filler-{number}", "안녕하세요") for number in range(COMMIT_KEYS // 3))
    yield from (chat(text, text) for text in SAMPLE_MESSAGES)
    yield chat(SAMPLE_MESSAGES[-1], SAMPLE_MESSAGES[-1], "regenerate-message")
    yield "GET", "/api/chat/tour/stream", None
    yield "POST", "/api/topics", {"title": "새 대화"}
    yield "PATCH", "/api/topics/tour", {"title": "증여", "watch": True}
    for content in ("은행권 전망 보고서 써줘", "결론을 고쳐줘"):
        yield "POST", "/api/topics/tour/ask", {"content": content}
    yield "POST", "/api/chat", {"id": "tour", "question": "보고서의 결론이 뭐야?", "skill": "report"}
    for _ in range(2):
        yield "POST", "/api/analyze", {"idea": "동네 러닝 크루를 찾아 주는 앱", "topic_id": "tour"}
    yield "POST", "/api/topics/tour/artifacts", {"restore": 1}
    yield from (("GET", path, None) for path in ("/api/topics", "/api/usage"))
    for part in (
        "",
        "/messages",
        "/artifacts",
        "/artifacts/1",
        "/artifacts/2/diff",
        "/artifacts/1/download?format=docx",
    ):
        yield "GET", f"/api/topics/tour{part}", None
    yield "DELETE", "/api/topics/tour", None
