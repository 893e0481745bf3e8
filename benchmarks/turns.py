"""Whether a turn's cost depends on the length of the conversation or of the message. Ratios from one run."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from mundap.dialogue.state import DialogueState
from mundap.usecases.skills import dialogue_engine
from mundap_lambda.logs import logger
from mundap_local.functions import Functions
from mundap_local.stores import open_sqlite
from mundap_shared import limits
from mundap_shared.ports import Clock

TODAY = date(2026, 12, 25)
GIFT = "2025년 10월 15일에 부모님께 1억 받았어요. "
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

        for topic, length in (("short", 1), ("long", 999)):
            for _ in range(length):
                turn(topic)
        early, late = medians(partial(turn, "short"), partial(turn, "long"), rounds=20)
    print(f"turns 1,000-1,019 / turns 2-21 on SQLite: {late / early:.2f}   ({late * 1000:.1f} ms)")


def message_length() -> None:
    respond = partial(dialogue_engine().respond, DialogueState(), today=TODAY)
    for name, piece in AWKWARD.items():
        longest = (piece * limits.CHAT_MESSAGE_CHARS)[: limits.CHAT_MESSAGE_CHARS]
        short, long = medians(partial(respond, longest[: len(longest) // 10]), partial(respond, longest), rounds=5)
        print(f"4,000 / 400 characters of {name}: {long / short:.1f}   ({long * 1000:.0f} ms)")


if __name__ == "__main__":
    logger().setLevel("ERROR")
    conversation_length()
    message_length()
