"""How well gift-tax messages are read: the share of stated values, and the count of wrong ones.

    python benchmarks/reading.py [--show] [SET ...]

A set is a name such as `tuning-a`, with a short and a long file in utterances/. Each message is sent to the
dialogue engine as a user would send it, and `collected_parameters` is compared with its labels.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from mundap.dialogue.state import DialogueState, Form, Question
from mundap.usecases.skills import dialogue_engine

UTTERANCES = Path(__file__).parent / "utterances"
Row = dict[str, Any]


@dataclass(frozen=True)
class Finding:
    verdict: str
    """read, missed or wrong"""
    slot: str
    got: object
    expected: object


def rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def judge(row: Row) -> Iterator[Finding]:
    """A message without an intent is said inside an open conversation, after the question in `asked`."""
    expected = dict(row["expected"])
    intent = expected.pop("intent", None)
    asked = Question(slot=row["asked"], text="", reason="") if "asked" in row else None
    state = DialogueState() if intent else DialogueState(active="gift_tax", forms={"gift_tax": Form(asked=asked)})
    metadata = dialogue_engine().respond(state, row["text"], date.fromisoformat(row["today"])).metadata
    got = metadata.collected_parameters
    if intent:
        yield Finding(
            "intent read" if metadata.intent == intent else "intent missed", "intent", metadata.intent, intent
        )
    for slot, value in expected.items() if intent != "inheritance_tax" else ():
        verdict = "missed" if slot not in got else _compare(got[slot], value)
        yield Finding(verdict, slot, got.get(slot), value)
    for slot in got.keys() & row["must_not_fill"]:
        yield Finding("wrong", slot, got[slot], None)


def _compare(got: Any, expected: Any) -> str:
    if not isinstance(expected, list) or not (got and expected):
        return "read" if got == expected else "wrong"
    # Earlier gifts: an entry that matches no labelled gift is wrong, and one left out is missed.
    labelled = {(gift.get("gift_date"), gift["value"]) for gift in expected}
    found = {(gift.get("gift_date"), gift["value"]) for gift in got}
    if any(gift not in labelled and (gift[0] or all(gift[1] != value for _, value in labelled)) for gift in found):
        return "wrong"
    return "read" if found == labelled else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the gift-tax parser on labelled messages.")
    parser.add_argument("sets", nargs="*", default=[""], metavar="SET")
    parser.add_argument("--show", action="store_true", help="print each miss and each wrong value")
    args = parser.parse_args()
    for path in sorted(path for name in args.sets for path in UTTERANCES.glob(f"{name}*.jsonl")):
        counts: Counter[str] = Counter()
        messages = rows(path)
        for row in messages:
            findings = list(judge(row))
            counts.update(finding.verdict for finding in findings)
            counts["stated"] += sum(f.slot != "intent" and f.expected is not None for f in findings)
            if args.show and (faults := [f for f in findings if not f.verdict.endswith("read")]):
                print(f"  {row['text']}")
                print("     ", "; ".join(f"{f.verdict.upper()} {f.slot} {f.got} ≠ {f.expected}" for f in faults))
        intents = counts["intent read"] + counts["intent missed"]
        print(
            f"{path.stem:20} {len(messages):4} messages   read {counts['read']}/{counts['stated']}"
            f" ({counts['read'] / counts['stated']:.1%})   wrong {counts['wrong']}"
            f"   intents {counts['intent read']}/{intents}"
        )


if __name__ == "__main__":
    main()
