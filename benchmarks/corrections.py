"""Whether a case is still the user's after a few more messages: corrections, additions, what-ifs and asides.

A set is the start of file names in conversations/. Each row opens with a complete case, goes on without regard to
what was asked, and is labelled with the case at its end.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import planning
from mundap.dialogue.engine import Reply

CONVERSATIONS = Path(__file__).parent / "conversations"
TODAY = "2026-12-25"
VERDICTS = ("right", "asked", "missed", "wrong")
Row = dict[str, Any]


def rows(name: str) -> Iterator[Row]:
    for path in sorted(CONVERSATIONS.glob(f"{name}*.jsonl")):
        yield from map(json.loads, path.read_text("utf-8").splitlines())


def converse(row: Row) -> list[Reply]:
    return planning.converse(row | {"today": TODAY})


def judge(row: Row, replies: list[Reply]) -> str:
    """A figure that is not right is `missed` if each value at fault is still the opening's, and else `wrong`."""
    first, last = replies[0], replies[-1]
    question = last.state.form(last.state.active or "").asked
    if last.metadata.calculation is None or (question and question.clarifies):
        return "asked"
    at_fault = [slot for slot, value in row["expect"].items() if value_of(last, slot) != value]
    if not at_fault:
        return "right"
    return "missed" if all(value_of(last, slot) == value_of(first, slot) for slot in at_fault) else "wrong"


def value_of(reply: Reply, slot: str) -> object:
    if slot == "quantities":
        return [item["quantity"] for item in (reply.metadata.calculation or {}).get("items", ())]
    return reply.metadata.collected_parameters.get(slot, 0 if slot == "secured_debt" else None)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how a case stands after more messages.")
    parser.add_argument("sets", nargs="*", default=["tuning", "unseen"], metavar="SET")
    parser.add_argument("--show", metavar="SKILL", help="print this skill's conversations that did not end right")
    args = parser.parse_args()
    for name in args.sets:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for row in rows(name):
            verdict = judge(row, replies := converse(row))
            counts[row["skill"]][verdict] += 1
            if args.show == row["skill"] and verdict != "right":
                found = {slot: value_of(replies[-1], slot) for slot in row["expect"]}
                print(f"  {verdict.upper()} {' | '.join(row['turns'])}\n    {found}, not {row['expect']}")
        for skill, count in counts.items():
            verdicts = "   ".join(f"{verdict} {count[verdict]}" for verdict in VERDICTS)
            print(f"{name:9}{skill:16}{count.total():4} conversations   {verdicts}")


if __name__ == "__main__":
    main()
