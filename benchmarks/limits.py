"""Whether a request past a limit is refused quickly, and whether time and memory grow linearly up to it.

    python -m benchmarks.limits

Ratios of CPU time and of peak allocation, through the handlers on SQLite. Exits with 1 when one is over its budget.
"""

import json
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from mundap_lambda.body import MARKS_IN_A_ROW
from mundap_lambda.logs import logger
from mundap_local.functions import Functions
from mundap_local.stores import open_sqlite
from mundap_shared import limits
from mundap_shared.frozen import Frozen
from mundap_shared.ports import Clock

TODAY = date(2026, 12, 25)
REFUSAL = 10
"""Times an ordinary turn, for the largest body that there can be."""
GROWTH = 15
ROUNDS = 5
SENTENCE = "2026년 10월 15일에 아버지께 2억 받았어요. "
GIFT = {"gift_date": "2026-10-15", "donor_relationship": "직계존속", "gift_property_value": 200_000_000}
WORKS = ("배관", "용접", "타일", "거푸집", "철근", "도장", "방수", "비계", "유리", "밸브")


class Limit(Frozen):
    name: str
    most: int
    path: str
    body: Callable[[int], object]
    """One of that size: JSON, or its bytes."""
    scales: bool = True
    """Whether there is work to time at a tenth of it and in full, with no model."""

    def sized(self, size: int) -> bytes:
        body = self.body(size)
        return body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()


def _filled(piece: str, length: int) -> str:
    return (piece * (length // len(piece) + 1))[:length]


def _nested(depth: int) -> object:
    return b'{"question": "hello", "skill": "labor", "searchContext": %b0%b}' % (b"[" * (depth - 1), b"]" * (depth - 1))


def _earlier_gifts(count: int) -> object:
    days = (date(2026, 10, 1) - timedelta(days=day % 3000) for day in range(0, 30 * count, 30))
    return GIFT | {"prior_gifts": [{"gift_date": str(day), "value": 10**7, "same_donor": True} for day in days]}


def _items(count: int) -> object:
    return {"items": [{"section_id": "6-3-3", "spec": "보통", "quantity": number + 1} for number in range(count)]}


def _spoken_items(count: int) -> object:
    """Each could be any of several works, which is the most searching that an item can take."""
    items = (f"{WORKS[number % 10]} {number + 1}개" for number in range(count))
    return {"question": f"노무비 {', '.join(items)}"}


LIMITS = [
    Limit("body", limits.BODY_BYTES, "/api/calculate/gift-tax", lambda size: json.dumps(GIFT).encode().ljust(size)),
    Limit("nesting", limits.JSON_DEPTH, "/api/chat", _nested, scales=False),
    Limit(
        "marks on a letter",
        MARKS_IN_A_ROW,
        "/api/chat",
        lambda size: {"question": "가" + _filled("\u0301\u0316", size)},
        scales=False,
    ),
    Limit("chat message", limits.CHAT_MESSAGE_CHARS, "/api/chat", lambda size: {"question": _filled(SENTENCE, size)}),
    Limit(
        "idea", limits.IDEA_CHARS, "/api/analyze", lambda size: {"idea": _filled("러닝 크루 앱", size)}, scales=False
    ),
    Limit(
        "ask",
        limits.ASK_CHARS,
        "/api/topics/{topic}/ask",
        lambda size: {"content": _filled(SENTENCE, size)},
        scales=False,
    ),
    Limit(
        "artifact",
        limits.STORED_BYTES,
        "/api/topics/{topic}/artifacts",
        lambda size: {"content": _filled("## A\n\nText.\n\n", size), "base_version": 0},
    ),
    Limit("earlier gifts", limits.PRIOR_GIFTS, "/api/calculate/gift-tax", _earlier_gifts),
    Limit("estimate items", limits.ESTIMATE_ITEMS, "/api/calculate/labor-cost", _items),
    Limit(
        "amount",
        limits.WON_CEILING - 1,
        "/api/calculate/gift-tax",
        lambda won: GIFT | {"gift_property_value": won},
        scales=False,
    ),
]
ITEMS_IN_CHAT = Limit("items in chat", limits.CHAT_ESTIMATE_ITEMS, "/api/chat", _spoken_items)
"""A message is never an invalid request, so this one is refused in the answer."""
ORDINARY = Limit("an ordinary turn", len(SENTENCE), "/api/chat", lambda _: {"question": SENTENCE})


class Bench:
    def __init__(self, functions: Functions) -> None:
        self._functions = functions

    def seconds(self, limit: Limit, size: int, *, refused: bool = False) -> float:
        times = []
        for send in [self._prepared(limit, size, refused) for _ in range(ROUNDS)]:
            started = time.process_time()
            send()
            times.append(time.process_time() - started)
        return statistics.median(times)

    def peak_bytes(self, limit: Limit, size: int) -> int:
        send = self._prepared(limit, size, refused=False)
        tracemalloc.start()
        send()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    def _prepared(self, limit: Limit, size: int, refused: bool) -> Callable[[], bytes]:
        topic = json.loads(self._post("/api/topics", b"", refused=False))["data"]["id"]
        path, body = limit.path.format(topic=topic), limit.sized(size)
        return lambda: self._post(path, body, refused)

    def _post(self, path: str, body: bytes, refused: bool) -> bytes:
        reply = self._functions.request("user", "POST", path, body)
        if (reply.status in (413, 422)) != refused:
            raise SystemExit(f"{path} answered {reply.status}")
        return b"".join(reply.chunks)


def _largest(limit: Limit) -> int:
    """Past the limit, as far as doubling goes within a body."""
    size = limit.most + 1
    while size < limits.BODY_BYTES and len(limit.sized(2 * size)) <= limits.BODY_BYTES:
        size *= 2
    return size


def main() -> int:
    over = False
    with tempfile.TemporaryDirectory() as folder, open_sqlite(Path(folder), Clock(TODAY)) as services:
        bench = Bench(Functions(services))
        ordinary = bench.seconds(ORDINARY, ORDINARY.most)
        print(f"refusal / an ordinary turn ({ordinary * 1000:.1f} ms): just past the limit, and far past it")
        for limit in LIMITS:
            near, far = (
                bench.seconds(limit, size, refused=True) / ordinary for size in (limit.most + 1, _largest(limit))
            )
            over |= max(near, far) > REFUSAL
            print(f"  {limit.name:<18} {near:5.1f} {far:5.1f}")
        print("at the limit / at a tenth of it: time, and memory")
        for limit in (limit for limit in (*LIMITS, ITEMS_IN_CHAT) if limit.scales):
            sizes = limit.most // 10, limit.most
            short, long = (bench.seconds(limit, size) for size in sizes)
            small, large = (bench.peak_bytes(limit, size) for size in sizes)
            over |= max(long / short, large / small) > GROWTH
            in_full = f"{long * 1000:.0f} ms, {large / 2**20:.1f} MB"
            print(f"  {limit.name:<18} {long / short:5.1f} {large / small:5.1f}   ({in_full})")
    return int(over)


if __name__ == "__main__":
    logger().setLevel("ERROR")
    sys.exit(main())
