"""What planning needs in any tax: telling a supposition from a fact, naming the question, and comparing figures."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import pairwise
from typing import Any

from mundap.korean.text import Text
from mundap.korean.writing import won
from mundap_shared.frozen import Frozen, field
from mundap_shared.packaged import toml_table
from mundap_shared.records import Json
from mundap_shared.wire.scenarios import Scenario

OFFERS = "offers"
"""The slot that holds the variants of the last comparison, while one of them can be adopted."""
_STATEMENT_ENDS = re.compile(
    r"(?:[?!\n]|(?<!\d)\.|[는은인한건던]데요?,?|(?<!필)(?<!궁금해서)요,?|니다,?|거든,?|지만,?)$"
)


class Ask(StrEnum):
    """The planning questions, named as in what_if.toml."""

    NET = "net"
    """세후 3억을 받으려면?"""
    DONOR_PAYS = "donor_pays"
    """세금도 대신 내주면?"""
    BUDGET = "budget"
    """세금 500만원 안에서 최대 얼마?"""
    RENEWAL = "renewal"
    """공제는 언제 다시 생겨요?"""
    ROOM = "room"
    """세금 없이 얼마까지?"""
    SAVINGS = "savings"
    """더 줄일 방법은?"""
    EXPLANATION = "explanation"
    """왜 이렇게 많이 나와요?"""


def _table() -> dict[str, Any]:
    return toml_table("mundap.tax", "what_if")


def spelled_out(cue: str) -> str:
    return re.sub(r"<(\w+)>", lambda name: spelled_out(_table()["forms"][name[1]]), cue)


@cache
def _pattern(cue: str) -> re.Pattern[str]:
    """Compiled when it is reached, since most turns need only a few."""
    return re.compile(spelled_out(cue))


@cache
def _any_row(name: str) -> re.Pattern[str]:
    return _pattern("|".join(_table()["supposing"][name]))


@cache
def _rows(section: str, name: str) -> tuple[tuple[tuple[str, bool], ...], ...]:
    """Each row as its cues, and whether they must be there."""
    rows = (row.split(" & ") for row in _table()[section].get(name, ()))
    return tuple(tuple((cue.removeprefix("!"), not cue.startswith("!")) for cue in row) for row in rows)


@cache
def _kinds(sections: tuple[str, ...]) -> tuple[tuple[Ask, str, list[str]], ...]:
    """The groups of rows in the order in which they are tried, each with the words that it needs one of."""
    needs = _table()["needs"]
    return tuple((ask, name, needs[name][ask].split()) for ask in Ask for name in sections if ask in needs[name])


def _found(name: str, text: str, section: str = "supposing") -> bool:
    for row in _rows(section, name):
        for cue, is_wanted in row:
            if (_pattern(cue).search(text) is not None) != is_wanted:
                break
        else:
            return True
    return False


def planning_question(message: Text, *, beside_a_result: bool = False) -> Ask | None:
    """Beside a result, fewer words are enough: "놓친 공제는 없을까요?"."""
    chars = message.chars
    for ask, section, words in _kinds(("questions", "follow_ups") if beside_a_result else ("questions",)):
        if any(map(chars.__contains__, words)) and _found(ask, chars, section):
            return None if is_about_something_else(message) else ask
    return None


def is_hypothetical(message: Text) -> bool:
    """True of "2억이면?" and not of "아니 2억이에요". Whether there is a case to compare with is the skill's to say."""
    plain = _any_row("idioms").sub("_", _spaced(message))
    return _found("marks", plain) and not _found("overrules", plain)


def wonders(message: Text) -> bool:
    """Whether any sentence asks or weighs something: "삼촌 돈이었담 어땠을까요", but not "3억으로 바꿔 줄래요?"."""
    return any(_found("wonders", f" {part} ") for _, part in _parts(_words(message)))


def asks_the_cost(message: Text) -> bool:
    return _found("asks_the_cost", message.chars)


def points_at_the_result(message: Text) -> bool:
    return _found("points_at_the_result", _spaced(message))


def after_retracting(message: Text) -> Text | None:
    """What is left of "헉 오타 5천만원이요" without the words that own to a mistake. None if it has none."""
    rest, found = _any_row("retracts").subn(" ", _spaced(message))
    return Text.of(rest) if found else None


def is_about_something_else(message: Text) -> bool:
    """연봉이 6천이면 세후 얼마예요?"""
    return _found("elsewhere", _spaced(message))


def adopts(message: Text) -> bool:
    """그걸로 할게요"""
    return _found("adopts", re.sub(r"\W", "", message.chars))


def stated_and_asked(message: Text, *, any_question: bool = False) -> tuple[Text, Text]:
    """The facts that lead up to a supposition or a planning question, and the rest: 사실 2억인데 | 할머니가 주면?"""
    words = _words(message)
    for start, typed in _parts(words):
        part = Text.of(typed)
        if is_hypothetical(part) or planning_question(part, beside_a_result=True) or (any_question and wonders(part)):
            return Text.of(" ".join(words[:start])), Text.of(" ".join(words[start:]))
    return Text.of(""), message


def _parts(words: list[str]) -> Iterator[tuple[int, str]]:
    """Each sentence or leading clause, with the number of its first word."""
    ends = [index for index, word in enumerate(words, 1) if _STATEMENT_ENDS.search(word)]
    return ((start, " ".join(words[start:end])) for start, end in pairwise([0, *ends, len(words)]) if end > start)


def _spaced(message: Text) -> str:
    return f" {' '.join(_words(message))} "


def _words(message: Text) -> list[str]:
    starts = sorted(message.word_starts)
    return [message.chars[start:end].strip(" ") for start, end in pairwise([*starts, len(message.chars)])]


class Row(Frozen):
    """A calculated variant of a case."""

    label: str
    payable_tax: int
    changes: Json = field(default_factory=dict)
    calculations: Sequence[Json] = ()
    cells: dict[str, str] = field(default_factory=dict)
    """Further columns of the table, by heading."""


def side_by_side(rows: Sequence[Row]) -> str:
    """A Markdown table in which each row is measured against the first."""
    headings = list(dict.fromkeys(heading for row in rows for heading in row.cells))
    lines = [["경우", *headings, "낼 세금", "차이"], ["---", *["--:"] * (len(headings) + 2)]]
    for row in rows:
        difference = "기준" if row is rows[0] else signed(row.payable_tax - rows[0].payable_tax)
        cells = [row.cells.get(heading, "") for heading in headings]
        lines.append([row.label, *cells, f"**{won(row.payable_tax)}**", difference])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def signed(difference: int) -> str:
    return f"{'+' if difference > 0 else '−'}{won(abs(difference))}" if difference else "같음"


def as_metadata(rows: Sequence[Row]) -> Json:
    """The same rows for `Reading.metadata`, so that a client can draw them."""
    scenarios = (
        Scenario(
            label=row.label,
            changes=row.changes,
            payable_tax=row.payable_tax,
            difference=row.payable_tax - rows[0].payable_tax,
            calculations=list(row.calculations),
        )
        for row in rows
    )
    return {"scenarios": [scenario.model_dump(mode="json") for scenario in scenarios]} if rows else {}
