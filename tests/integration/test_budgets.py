"""What a request may cost, counted in requests and imports rather than in time."""

import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

from mundap.store.addresses import Owner
from mundap.store.transaction import transact
from tests.support import Client

GIFT = "2025년 10월 15일에 부모님께 1억 받았어요"
ESTATE = "2026년 10월 3일에 아버지가 돌아가시고 15억을 남기셨어요. 상속인은 어머니와 자녀 둘이에요."


def dynamodb_requests(aws):
    made = []
    aws.table.client.meta.events.register(
        "before-send.dynamodb.*",
        lambda request, **_: made.append((request.headers["X-Amz-Target"].decode().split(".")[1], len(request.body))),
    )
    return made


def test_turn_1000_makes_the_requests_of_turn_2(aws):
    client, space = Client(aws), Owner("owner").topic("t")
    client.say("t", GIFT)
    made = dynamodb_requests(aws)
    client.post("/api/chat", {"id": "t", "question": "고마워요"}, key="second")
    early = made.copy()

    # moto copies the table for each transaction, so the turns between are only counted in the head.
    transact(aws, lambda tx: tx.put_topic(space, tx.get(space.head), message_count=1998))
    made.clear()
    turn = client.post("/api/chat", {"id": "t", "question": "고마워요"}, key="thousandth").data
    assert turn["assistant_message"]["seq_no"] == 2000
    assert [name for name, _ in made] == [name for name, _ in early] == ["BatchGetItem", "TransactWriteItems"]
    assert sum(size for _, size in made) < sum(size for _, size in early) + 100


def test_no_kind_of_turn_makes_more_than_three_requests(aws):
    client, made = Client(aws), dynamodb_requests(aws)

    def sdk(message_id, text, **extras):
        return {
            "id": "t",
            "messages": [{"id": message_id, "role": "user", "parts": [{"type": "text", "text": text}]}],
            **extras,
        }

    document = sdk("u2", "계산서 만들어줘")
    keyed = {"id": "t", "question": "계산서 만들어줘"}
    for body, key in [
        (sdk("u1", GIFT), None),
        (document, None),
        (document, None),
        (document | {"trigger": "regenerate-message"}, None),
        (keyed, "k"),
        (keyed, "k"),
        (sdk("u3", "유로폼 보통 500헤베"), None),
        (sdk("u4", "산출서 만들어줘") | {"trigger": "regenerate-message"}, None),
        (sdk("u4", "산출서 만들어줘") | {"trigger": "regenerate-message"}, None),
        (sdk("u1", "안녕하세요", messageId="u1"), None),
    ]:
        made.clear()
        assert client.post("/api/chat", body, key).status == 200
        assert len(made) <= 3, (body, made)


def test_the_rates_are_read_with_the_head_and_never_checked_by_the_commit(aws):
    requests = []
    aws.table.client.meta.events.register(
        "provide-client-params.dynamodb.*", lambda params, **_: requests.append(json.dumps(params))
    )
    Client(aws).say("t", "유로폼 보통 500헤베")
    assert ['"rates"' in request for request in requests] == [True, False]


def modules_after(function, method, path, body=None, folder=None):
    """Every module that a first request loads. With a folder the store is SQLite, and otherwise AWS."""
    on_sqlite = f"""
from pathlib import Path
from mundap_lambda.wiring import build
from mundap_local.stores import open_sqlite
from mundap_shared.ports import Clock
store = open_sqlite(Path({str(folder)!r}), Clock())
handler = build({function}.routes, store.__enter__())
"""
    script = f"""
import json, sys
from mundap_lambda import {function}
handler = {function}.handler
{on_sqlite if folder else ""}
event = {{"httpMethod": {method!r}, "path": {path!r}, "body": {json.dumps(body) if body else None!r},
         "requestContext": {{"requestId": "r", "authorizer": {{"claims": {{"sub": "s"}}}}}}}}
reply = handler(event, None)
assert (reply["statusCode"] if isinstance(reply, dict) else reply.status) == 200
print(json.dumps(list(sys.modules)))
"""
    return set(json.loads(subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stdout))


SLOW_LIBRARIES = {"anthropic", "botocore.client", "holidays", "httpx", "httpx2", "markdown_it", "rapidfuzz"}
READERS = {
    "gift": "mundap.tax.gift_chat.reading",
    "estate": "mundap.tax.inheritance_chat.reading",
    "labor": "mundap.labor.search.catalogue",
}


def test_a_calculation_loads_its_own_calculator_and_no_slow_library():
    gift = {"gift_date": "2025-10-15", "donor_relationship": "직계존속", "gift_property_value": 1}
    modules = modules_after("calculate", "POST", "/api/calculate/gift-tax", gift)
    assert "mundap.tax.deadline" in modules
    assert not modules & {
        *SLOW_LIBRARIES,
        "mundap.labor",
        "mundap.tax.inheritance",
        "mundap_shared.wire.topics",
        "mundap_shared.search",
    }


@pytest.mark.parametrize(
    ("skill", "message"),
    [("gift", GIFT), ("estate", "아버지가 15억을 남기셨는데 상속세가 얼마예요?"), ("labor", "유로폼 보통 500헤베")],
)
def test_a_turn_loads_its_own_skill_and_no_slow_library(tmp_path, skill, message):
    modules = modules_after("chat", "POST", "/api/chat", {"question": message}, tmp_path)
    assert modules & {*SLOW_LIBRARIES, *READERS.values()} == {READERS[skill]}


@pytest.mark.parametrize(
    ("message", "spared"),
    [
        ("부모님께 1억 받았어요", ["tax.gift.calculator", "labor.book"]),
        (GIFT, ["tax.gift_plans.drafts", "tax.gift_plans.answers", "tax.inheritance", "labor.book"]),
        (ESTATE, ["tax.gift", "tax.gift_plans", "tax.inheritance_chat.plans", "labor.book"]),
        ("유로폼 보통 500헤베", ["tax.law", "korean.scanner"]),
    ],
    ids=["a question back", "gift", "estate", "labor"],
)
def test_a_turn_loads_no_calculator_or_planner_that_it_does_not_use(tmp_path, message, spared):
    names = {f"mundap.{name}" for name in spared}
    assert all(map(find_spec, names))
    assert not names & modules_after("chat", "POST", "/api/chat", {"question": message}, tmp_path)


def test_listing_topics_loads_no_skill_and_no_slow_library(tmp_path):
    modules = modules_after("topics", "GET", "/api/topics", folder=tmp_path)
    assert "mundap.usecases.topics" in modules
    assert not modules & {*SLOW_LIBRARIES, "mundap.tax", "mundap.labor", "mundap.reports"}


def test_the_collector_waits_for_a_cold_start_and_then_runs_as_usual():
    script = """
import gc
usual = gc.get_threshold()
import mundap_lambda.chat
print(gc.get_threshold() > usual)
objects = [[] for _ in range(300_000)]
print(gc.get_threshold() == usual, gc.callbacks)
"""
    printed = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout
    assert printed.split() == ["True", "True", "[]"]
