"""How well tax messages are read: the share of stated values, and the count of wrong ones.

A set is the start of file names in utterances/, such as `tuning-a`. Each message is sent to the
dialogue engine as a user would send it, and `collected_parameters` is compared with its labels.
A set that starts with `inheritance` is one file of whole conversations, judged after their last turn.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from mundap.dialogue.state import DialogueState, Form, Question
from mundap.usecases.skills import dialogue_engine
from mundap_shared.frozen import Frozen

UTTERANCES = Path(__file__).parent / "utterances"
Row = dict[str, Any]


class Finding(Frozen):
    verdict: str
    """read, missed or wrong, or what became of the whole conversation"""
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


def judge_estate(row: Row) -> Iterator[Finding]:
    """The labels are complete, so a value that has none is wrong, as is one that should have been asked about."""
    engine, state = dialogue_engine(), DialogueState()
    for text in row["turns"]:
        reply = engine.respond(state, text, date.fromisoformat(row["today"]))
        state = reply.state
    got = reply.metadata.collected_parameters
    expected = {slot: value for slot, value in row["expected"].items() if slot != "ask"}
    yield Finding(f"intent {'read' if state.active == 'inheritance_tax' else 'missed'}", "intent", state.active, None)
    findings = [
        Finding(_compare_in_an_estate(slot, got[slot], value) if slot in got else "missed", slot, got.get(slot), value)
        for slot, value in expected.items()
    ]
    unlabelled = got.keys() - expected.keys() - {"grandchild_shares"}  # The labels have no such field.
    findings += [Finding("wrong", slot, got[slot], None) for slot in unlabelled]
    yield from findings
    if calculation := reply.metadata.calculation:
        verdicts = {finding.verdict for finding in findings}
        worst = next((verdict for verdict in ("wrong", "missed") if verdict in verdicts), "read")
        yield Finding(f"figure {worst}", "payable_tax", calculation["payable_tax"], None)


def _compare_in_an_estate(slot: str, got: Any, expected: Any) -> str:
    if slot == "minor_ages":
        got, expected = sorted(got), sorted(expected)
    if slot != "prior_gifts" or not (got and expected):
        return "read" if got == expected else "wrong"
    if not all(any(gift.items() <= label.items() for label in expected) for gift in got):
        return "wrong"
    return "read" if len(got) == len(expected) and all(label in got for label in expected) else "missed"


def _compare(got: Any, expected: Any) -> str:
    if not isinstance(expected, list) or not (got and expected):
        return "read" if got == expected else "wrong"
    # Earlier gifts: an entry that matches no labelled gift is wrong, and one left out is missed.
    labelled = {(gift.get("gift_date"), gift["value"]) for gift in expected}
    found = {(gift.get("gift_date"), gift["value"]) for gift in got}
    if any(gift not in labelled and (gift[0] or all(gift[1] != value for _, value in labelled)) for gift in found):
        return "wrong"
    return "read" if found == labelled else "missed"


def tally(path: Path, *, show: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for row in rows(path):
        findings = list(judge_estate(row) if "turns" in row else judge(row))
        counts.update(["messages", *(finding.verdict for finding in findings)])
        counts["stated"] += sum(finding.slot != "intent" and finding.expected is not None for finding in findings)
        if show and (faults := [finding for finding in findings if not finding.verdict.endswith("read")]):
            print(f"  {row.get('text') or ' / '.join(row['turns'])}")
            print("     ", "; ".join(f"{f.verdict.upper()} {f.slot} {f.got} ≠ {f.expected}" for f in faults))
    return counts


def _lengths(name: str) -> tuple[str, ...]:
    return ("",) if name.startswith("inheritance") else ("short", "long")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the tax parsers on labelled messages.")
    parser.add_argument("sets", nargs="*", default=["tuning", "unseen", "inheritance-unseen"], metavar="SET")
    parser.add_argument("--show", action="store_true", help="print each miss and each wrong value")
    args = parser.parse_args()
    for name, length in ((each, length) for each in args.sets for length in _lengths(each)):
        paths = sorted(UTTERANCES.glob(f"{name}*{length}.jsonl"))
        counts = sum((tally(path, show=args.show) for path in paths), Counter[str]())
        print(
            f"{name} {length:5} {counts['messages']:5} messages"
            f"   read {counts['read']}/{counts['stated']} ({counts['read'] / max(1, counts['stated']):.1%})"
            f"   wrong {counts['wrong']}"
            f"   intents {counts['intent read']}/{counts['intent read'] + counts['intent missed']}"
        )
        if name.startswith("inheritance"):
            print(
                f"  ended with a figure: {counts['figure read']} on every stated value,"
                f" {counts['figure missed']} without one of them, {counts['figure wrong']} on a wrong one"
            )


if __name__ == "__main__":
    main()
