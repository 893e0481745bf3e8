import json
import unicodedata

import pytest

from mundap_lambda import calculate
from mundap_local.functions import LocalContext
from tests.support import Client

GIFT = {"gift_date": "2025-10-15", "donor_relationship": "직계존속", "gift_property_value": 100_000_000}
EARLIER = {"gift_date": "2020-01-01", "value": 1, "same_donor": True}


@pytest.fixture
def post(sqlite):
    client = Client(sqlite)
    return lambda body: client.post("/api/calculate/gift-tax", body)


def test_a_gift_is_calculated(post):
    reply = post(GIFT)
    assert (reply.data["calculated_tax"], reply.data["payable_tax"], reply.data["filing_deadline"]) == (
        5_000_000,
        4_850_000,
        "2026-02-02",
    )
    assert reply.data["late_filing"]["total_due"] == 6_357_500
    assert json.loads(reply.body)["meta"]["request_id"] == reply.headers["X-Request-Id"]
    assert "증여재산공제".encode() in reply.body


@pytest.mark.parametrize(
    ("change", "field", "hint"),
    [
        ({"gift_date": "2025-02-30"}, "gift_date", "달력"),
        ({"gift_date": 1760486400}, "gift_date", "YYYY-MM-DD"),
        ({"gift_date": "2015-12-31"}, "gift_date", "2016"),
        ({"donor_relationship": "아빠"}, "donor_relationship", "직계존속"),
        ({"gift_property_value": -1}, "gift_property_value", "0 이상"),
        ({"gift_property_value": 1.5}, "gift_property_value", "정수"),
        ({"gift_property_value": True}, "gift_property_value", "정수"),
        ({"gift_property_value": 10**15}, "gift_property_value", "1,000,000,000,000,000"),
        ({"is_minor_recipient": "no"}, "is_minor_recipient", "true"),
        ({"is_minor": True}, "is_minor", "알 수 없는"),
        ({"prior_gifts": [EARLIER] * 101}, "prior_gifts", "100개"),
        ({"prior_gifts": [{"value": 1}]}, "prior_gifts[0].gift_date", "필수"),
    ],
)
def test_bad_input_is_named_with_its_reason(post, change, field, hint):
    reply = post(GIFT | change)
    problem = reply.error["details"]["fields"][0]
    assert (reply.status, problem["field"]) == (422, field)
    assert hint in problem["message"]


@pytest.mark.parametrize(
    ("body", "status", "hint"),
    [
        (b"", 422, "body"),
        (b"{", 400, "JSON"),
        (b'{"a": NaN}', 400, "JSON"),
        (b'{"a": "\\ud800"}', 400, "JSON"),
        ('{"a": "가"}'.encode("cp949"), 400, "UTF-8"),
        (b"[" * 33 + b"]" * 33, 422, "32단계"),
        (b"[" * 100_000, 422, "32단계"),
        (b'{"a": ' + b"9" * 5000 + b"}", 400, "JSON"),
        (b" " * (2**20 + 1), 413, "1MB"),
    ],
    ids=range(9),
)
def test_a_bad_body_is_refused(post, body, status, hint):
    reply = post(body)
    assert reply.status == status
    assert hint in reply.error["message"]


def test_decomposed_hangul_reads_the_same(post):
    assert (
        post(GIFT | {"donor_relationship": unicodedata.normalize("NFD", "직계존속")}).data["payable_tax"] == 4_850_000
    )


def test_a_byte_order_mark_is_no_fault(post):
    assert post(json.dumps(GIFT).encode("utf-8-sig")).data["payable_tax"] == 4_850_000


@pytest.mark.parametrize(
    ("method", "path", "claims", "status"),
    [
        ("POST", "/api/calculate/gift-tax", {}, 401),
        ("POST", "/api/calculate/gift-tax", {"sub": ""}, 401),
        ("POST", "/api/calculate/gift-tax", {"sub": "someone"}, 200),
        ("GET", "/api/health", {}, 200),
        ("GET", "/api/nowhere", {"sub": "someone"}, 404),
    ],
)
def test_only_health_answers_without_a_user(method, path, claims, status):
    event = {
        "httpMethod": method,
        "path": path,
        "body": json.dumps(GIFT),
        "requestContext": {"authorizer": {"claims": claims}},
    }
    reply = calculate.handler(event, LocalContext())
    assert (reply["statusCode"], json.loads(reply["body"])["success"]) == (status, status == 200)
