"""A warm turn against a bare handler, and by the length of the conversation and of the message. Ratios from one run."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from http import HTTPStatus
from itertools import chain, count, repeat
from pathlib import Path
from typing import Any, cast

from benchmarks.bare import Body, bare_handler
from mundap.dialogue.state import DialogueState
from mundap.usecases.skills import dialogue_engine
from mundap_lambda import chat
from mundap_lambda.logs import logger
from mundap_lambda.stream import Event, Reply
from mundap_lambda.wiring import build
from mundap_local.functions import Functions
from mundap_local.stores import open_sqlite
from mundap_shared import limits
from mundap_shared.frozen import replace
from mundap_shared.ports import Clock, Item, Key, Table

TODAY = date(2026, 12, 25)
GIFT = "2025년 10월 15일에 부모님께 1억 받았어요. "
ESTATE = "2026년 10월 3일에 아버지가 돌아가시고 15억을 남기셨어요. 상속인은 어머니와 자녀 둘이에요."
CONVERSATIONS = {
    "a question back": ("부모님께 1억 받았어요", "금액을 {}억으로 바꿔줘"),
    "a gift recalculated": (GIFT, "금액을 {}억으로 바꿔줘"),
    "an estate recalculated": (ESTATE, "재산은 {}0억이에요"),
    "an estimate repriced": ("강관용접 200A SCH 40 10개소 노무비", "{}개소로 바꿔줘"),
}
AWKWARD = {
    "sentences": GIFT,
    "no spaces": GIFT.replace(" ", "").replace(".", ""),
    "sums": "엄마 1억 ",
    "digits": "1",
}


def medians(*jobs: Callable[[], object], rounds: int) -> list[float]:
    """Run the jobs in turn, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            started = time.perf_counter()
            job()
            taken.append(time.perf_counter() - started)
    return [statistics.median(taken) for taken in times]


def conversation_length() -> None:
    with tempfile.TemporaryDirectory() as folder, open_sqlite(Path(folder), Clock(TODAY)) as services:
        functions = Functions(services)
        turns = {"short": 0, "long": 0}

        def turn(topic: str) -> None:
            turns[topic] += 1
            text = GIFT if turns[topic] == 1 else f"금액을 {2 + turns[topic] % 2}억으로 바꿔줘"
            functions.request("user", "POST", "/api/chat", json.dumps({"id": topic, "question": text}).encode())

        for topic, length in (("short", 9), ("long", 999)):
            for _ in range(length):
                turn(topic)
        early, late = medians(partial(turn, "short"), partial(turn, "long"), rounds=20)
    print(f"turns 1,000-1,019 / turns 10-29 on SQLite: {late / early:.2f}   ({late * 1000:.1f} ms)")


class Recorded:
    """A table that remembers its last read and write, for the bare handler to repeat."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.keys: Sequence[Key] = ()
        self.puts: Sequence[Item] = ()

    def get(self, keys: Sequence[Key]) -> dict[Key, Item]:
        self.keys = keys
        return self._table.get(keys)

    def commit(self, puts: Sequence[Item], deletes: Sequence[Key], expecting: Mapping[Key, str | None]) -> None:
        self.puts = puts
        self._table.commit(puts, deletes, expecting)

    def repeat(self, _: Body) -> None:
        found = self._table.get(self.keys)
        # Under other keys, since SQLite skips the write of a page that has not changed.
        copies = [replace(item, key=Key(f"bare#{item.key.partition}", item.key.sort)) for item in self.puts]
        self._table.commit(copies, [], {key: item.revision for key, item in found.items()})


def warm_turns() -> None:
    """Each round has another figure, so no cache of results can answer it."""
    for name, (opening, change) in CONVERSATIONS.items():
        with tempfile.TemporaryDirectory() as folder, open_sqlite(Path(folder), Clock(TODAY)) as services:
            table = Recorded(services.table)
            ours = build(chat.routes, replace(services, table=cast(Table, table)))
            texts = chain([opening], map(change.format, count(2)))
            jobs = partial(send, ours, texts), partial(send, bare_handler(table.repeat, logger()), repeat(opening))
            medians(*jobs, rounds=5)
            turn, bare, dialogue = medians(*jobs, dialogue_alone(opening, change), rounds=200)
        print(
            f"warm, {name} / bare with its store calls: {turn / bare:.2f}   ({turn * 1e3:.1f} / {bare * 1e3:.1f} ms;"
            f" the dialogue alone {dialogue / bare:.2f})"
        )


def dialogue_alone(opening: str, change: str) -> Callable[[], None]:
    """Reading, calculating and writing the answer, with no request and no store."""
    engine, texts = dialogue_engine(), map(change.format, count(300))
    state = engine.respond(DialogueState(), opening, TODAY).state

    def turn() -> None:
        nonlocal state
        state = engine.respond(state, next(texts), TODAY).state

    return turn


def send(handler: Callable[[Event, Any], Reply], texts: Iterator[str]) -> None:
    context = {"requestId": "warm", "authorizer": {"claims": {"sub": "user"}}}
    request = {"httpMethod": "POST", "path": "/api/chat", "headers": {"content-type": "application/json"}}
    body = json.dumps({"id": "t", "question": next(texts)})
    reply = handler(request | {"body": body, "requestContext": context}, None)
    assert (reply["statusCode"] if isinstance(reply, dict) else reply.status) == HTTPStatus.OK, "a failure is no turn"


def message_length() -> None:
    respond = partial(dialogue_engine().respond, DialogueState(), today=TODAY)
    for name, piece in AWKWARD.items():
        longest = (piece * limits.CHAT_MESSAGE_CHARS)[: limits.CHAT_MESSAGE_CHARS]
        short, long = medians(partial(respond, longest[: len(longest) // 10]), partial(respond, longest), rounds=5)
        print(f"4,000 / 400 characters of {name}: {long / short:.1f}   ({long * 1000:.0f} ms)")


if __name__ == "__main__":
    logger().setLevel("ERROR")
    warm_turns()
    conversation_length()
    message_length()
