"""What each kind of turn uses, counted on moto and the tests' loopback doubles, and what a million a day would cost.

Capacity units follow DynamoDB's documented rounding, since moto does not work them out.
"""

import json
import math
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date
from importlib import import_module
from typing import Any

from moto import mock_aws

from mundap.adapters.dynamodb import DynamoTable
from mundap.adapters.s3 import S3Blobs
from mundap.adapters.settings import Settings
from mundap_lambda.logs import logger
from mundap_lambda.wiring import wired
from mundap_local.emulator import SETTINGS
from mundap_local.functions import Functions
from mundap_local.stores import provision
from mundap_shared.frozen import Frozen
from mundap_shared.ports import Clock

# The doubles have no annotations, so they are kept from the type checker.
analyst, claude, github, tavily, reports = (
    import_module(f"tests.{name}")
    for name in ("doubles.analyst", "doubles.claude", "doubles.github", "doubles.tavily", "reports")
)

TURNS_A_DAY = 1_000_000
# US dollars for a million of each. docs/performance.md gives the sources.
AWS_PRICES = {"turns": 3.50 + 0.20, "GB-seconds": 13.3334, "read units": 0.125, "write units": 0.625, "S3 puts": 5.0}
TOKEN_PRICES = {"claude-haiku-5-5": (0.10, 0.50), "claude-sonnet-5-6": (2.0, 10.0)}
COUNTS = ("requests", "bytes sent", "read units", "write units", "S3 puts", "tokens in", "tokens out")

GIFT = "2025년 10월 15일에 부모님께 1억 받았어요"
REPORT_CHARS = 5_000
PROPOSAL: dict[str, object] = {"skill": "none", "facts": [], "choice": None, "asks_about_result": False}


class Kind(Frozen):
    name: str
    percent: float
    """Of all turns: an assumption, as `seconds` is."""
    seconds: float
    messages: tuple[str, ...]
    """The last is the one that is counted."""
    replies: tuple[object, ...] = ()
    route: str = "chat"


def long_as_a_report(text: str) -> str:
    paragraph = f"\n{reports.CONCLUSION}"
    return text + paragraph * ((REPORT_CHARS - len(text)) // len(paragraph))


KINDS = (
    Kind("a question back", 30, 0.1, ("부모님께 1억 받았어요",)),
    Kind("a gift recalculated", 30, 0.1, (GIFT, "금액을 2억으로 바꿔줘")),
    Kind("an estimate repriced", 20, 0.1, ("강관용접 200A SCH 40 10개소 노무비", "20개소로 바꿔줘")),
    Kind("a document", 5, 0.2, (GIFT, "계산서 만들어줘")),
    Kind("a second reading", 10, 2, (GIFT, "거시기 머시기"), (PROPOSAL,)),
    Kind("an explanation", 4, 8, (GIFT, "왜 이렇게 많이 나와요?"), ("공제를 넘는 금액에 세금이 붙어요. " * 20,)),
    Kind("a report", 0.9, 60, ("은행권 전망 보고서를 써 줘",), (long_as_a_report(reports.REPORT),), "ask"),
    Kind("an analysis", 0.1, 60, ("러닝 크루 앱",), (analyst.screening(), long_as_a_report(analyst.REPORT)), "analyze"),
)


class Meter:
    def __init__(self, stack: ExitStack) -> None:
        self._used: Counter[str] = Counter()
        self._claude = stack.enter_context(claude.claude_double())
        code, web = stack.enter_context(github.github_double()), stack.enter_context(tavily.tavily_double())
        code.repos = [github.repo(f"example-1/running-club-{n}", "running club", 500) for n in range(20)]
        table, blobs = DynamoTable("mundap"), S3Blobs("mundap")
        provision(table, blobs)
        table.client.meta.events.register("before-send.dynamodb.*", self._sent)
        table.client.meta.events.register("after-call.dynamodb.*", self._received)
        blobs.client.meta.events.register("before-send.s3.PutObject", lambda **_: self._used.update(["S3 puts"]))
        settings = Settings(self._claude.env | code.env | web.env)
        self._functions = Functions(wired(table, blobs, Clock(date(2026, 12, 25)), settings))

    def count(self, kind: Kind) -> tuple[Counter[str], float]:
        """What the turn uses, and the dollars of Claude in a million of them. A character counts as a token."""
        topic = json.loads(self._post("/api/topics", {}))["data"]["id"]
        *earlier, last = kind.messages
        for text in earlier:
            self._post("/api/chat", {"id": topic, "question": text})
        self._used.clear()
        self._claude.requests.clear()
        self._claude.will(*kind.replies)
        requests = {
            "chat": ("/api/chat", {"id": topic, "question": last}),
            "ask": (f"/api/topics/{topic}/ask", {"content": last}),
            "analyze": ("/api/analyze", {"idea": last}),
        }
        self._post(*requests[kind.route])
        dollars = 0.0
        for request, reply in zip(self._claude.requests, kind.replies, strict=True):
            prompt = claude.system_of(request), claude.schema_of(request), *(m["content"] for m in request["messages"])
            tokens_in, tokens_out = sum(map(characters, filter(None, prompt))), characters(reply)
            self._used.update({"tokens in": tokens_in, "tokens out": tokens_out})
            price_in, price_out = TOKEN_PRICES[request["model"]]
            dollars += tokens_in * price_in + tokens_out * price_out
        return self._used + Counter({"turns": 1}), dollars

    def _post(self, path: str, body: object) -> bytes:
        reply = self._functions.request("user", "POST", path, json.dumps(body).encode())
        content = b"".join(reply.chunks)
        assert reply.status < 300, content.decode()
        return content

    def _sent(self, request: Any, **_: Any) -> None:
        body = json.loads(request.body)
        keys = sum(len(table["Keys"]) for table in body.get("RequestItems", {}).values())
        self._used.update({"requests": 1, "bytes sent": len(request.body), "read units": keys})
        self._used["write units"] += sum(write_units(body.get("TransactItems", ())))

    def _received(self, parsed: Any, **_: Any) -> None:
        """A key has been charged its first unit, found or not. A query is rounded up as a whole."""
        found = (item for items in parsed.get("Responses", {}).values() for item in items)
        self._used["read units"] += sum(math.ceil(size(item) / 4096) - 1 for item in found)
        if "Items" in parsed:
            self._used["read units"] += math.ceil(sum(map(size, parsed["Items"])) / 4096) or 1


def write_units(actions: Any) -> Iterator[int]:
    """A transaction pays double, and an entry that moves in the index is deleted and written."""
    for action in actions:
        item = action.get("Put", {}).get("Item", {})
        yield 2 * (math.ceil(size(item) / 1024) or 1) + (2 if "list_sk" in item else 0)


def size(item: dict[str, dict[str, str]]) -> int:
    return sum(len(f"{name}{value}".encode()) for name, typed in item.items() for value in typed.values())


def characters(value: object) -> int:
    return len(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def main() -> None:
    print("turn", *COUNTS, "AWS $ a million", "Claude $ a million", sep=" | ")
    day: dict[str, float] = dict.fromkeys([*COUNTS, "GB-seconds", "AWS $", "Claude $"], 0)
    with ExitStack() as stack:
        stack.enter_context(mock_aws())
        meter = Meter(stack)
        for kind in KINDS:
            counted, model = meter.count(kind)
            used = dict.fromkeys(COUNTS, 0) | counted | {"GB-seconds": kind.seconds}  # The functions have 1 GB.
            aws = sum(used[name] * price for name, price in AWS_PRICES.items())
            print(kind.name, *(f"{used[name]:,}" for name in COUNTS), f"{aws:,.0f}", f"{model:,.0f}", sep=" | ")
            used |= {"AWS $": aws / 1e6, "Claude $": model / 1e6}
            day = {name: total + used[name] * TURNS_A_DAY * kind.percent / 100 for name, total in day.items()}
    print(f"A day of {TURNS_A_DAY:,} turns:", ", ".join(f"{total:,.0f} {name}" for name, total in day.items()))


if __name__ == "__main__":
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(SETTINGS, AWS_EC2_METADATA_DISABLED="true")
    logger().setLevel("ERROR")
    main()
