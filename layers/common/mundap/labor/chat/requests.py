"""A message cut into requests, each about one item."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import pairwise

from mundap.labor.chat.conditions import Condition, Subject
from mundap.labor.chat.phrases import expanded, phrase, phrase_for, says, without, without_any
from mundap.labor.search.measures import take_measures
from mundap.labor.search.spelling import any_of
from mundap.labor.units import units_by_spelling
from mundap_shared.frozen import Frozen

_NUMBER = r"\d[\d,.]*"


class Mark(StrEnum):
    KEEP = "keep"
    CHANGE = "change"
    EARLIER = "earlier"
    ADD = "add"
    SUBTRACT = "subtract"
    REMOVE = "remove"
    EVERY = "every"


_MARKS = {mark: f"marks.{mark.value}" for mark in Mark}


class Request(Frozen):
    typed: str
    text: str
    """What is left for the search."""
    marks: frozenset[Mark] = frozenset()
    number: int | None = None
    conditions: tuple[Condition, ...] = ()
    lead: str = ""
    """What came before the words that were denied: the 유로폼 of "유로폼 보통 말고 복잡"."""
    denied: str = ""
    negatives: tuple[str, ...] = ()
    row: int = 0
    """Which line of the message it stands on."""
    may_be_a_step: bool = False
    """A later request adds or takes off, and its verb may be meant for this one too."""


def requests_in(typed: str, text: str, conditions: Sequence[Condition]) -> list[Request]:
    """`text` is `typed` with blanks where the period and the conditions were."""
    text = without_any("talk", without("words.list_marker", text))
    return [
        _request(
            typed[start:end],
            text[start:end],
            tuple(c for c in conditions if start <= c.start < end),
            typed.count("\n", 0, start),
        )
        for start, end in _spans(text, conditions)
        if typed[start:end].strip()
    ]


def _spans(text: str, conditions: Sequence[Condition]) -> Iterator[tuple[int, int]]:
    start = 0
    for end, after in [*(match.span() for match in phrase("words.separator").finditer(text)), (len(text), 0)]:
        breaks = (min(_after_trades(text, at, conditions), end) for at in _unmarked_breaks(text, start, end))
        yield from pairwise([start, *breaks, end])
        start = after


def _after_trades(text: str, at: int, conditions: Sequence[Condition]) -> int:
    """In "카페트 100헤베 잡부 빼고 텍스 50헤베" the trade is the carpet's."""
    for condition in conditions:
        if condition.subject is Subject.TRADE and condition.start >= at and not text[at : condition.start].strip():
            at = condition.start + len(condition.words)
    return at


def _unmarked_breaks(text: str, start: int, end: int) -> list[int]:
    """With no comma, an item ends at its quantity when words and another quantity follow."""
    if says("words.instead", text[start:end]):
        return []
    if numbered := list(phrase_for("words.item_number", text).finditer(text, start, end))[1:]:
        return [number.start() for number in numbered]
    quantities = list(_quantity().finditer(text, start, end))
    ends = [this.end() for this, next_ in pairwise(quantities) if re.search(r"\w", text[this.end() : next_.start()])]
    ends = ends or [run.end() for run in phrase("words.pipe_run").finditer(text, start, end)]
    return [verb.end() if (verb := phrase("words.closing_verb").match(text, at)) else at for at in ends]


@cache
def _quantity() -> re.Pattern[str]:
    """Lengths are left out, since they are as often heights."""
    units = any_of(spelling for spelling, unit in units_by_spelling().items() if unit.dimension != "length")
    return re.compile(rf"(?<!\d){_NUMBER} ?(?:{units})(?!/| ?(?:이하|미만|이상|초과|~|에서|부터)){expanded('{end}')}")


def _request(typed: str, text: str, conditions: tuple[Condition, ...], row: int) -> Request:
    text = text.strip()
    marks = {mark for mark, name in _MARKS.items() if says(name, text)}
    # "20개소로 늘려줘" gives the new quantity, and "20개소 늘려줘" the difference.
    for mark in marks & {Mark.ADD, Mark.SUBTRACT}:
        verb = phrase(_MARKS[mark]).search(text)
        if verb and not verb[0].startswith(("추가", "넣")) and says("words.to_value", text[: verb.start()]):
            marks = marks - {mark} | {Mark.CHANGE}
    text = without("quantities.in_all", text) if Mark.ADD in marks else text
    for name in _MARKS.values() if marks else ():
        text = without(name, text)
    numbered = phrase_for("words.item_number", text).search(text)
    text = f"{text[: numbered.start()]} {text[numbered.end() :]}" if numbered else text
    negatives = tuple(word.strip() for word in phrase_for("words.negative", text).findall(text))
    *before, text = phrase_for("words.instead", text).split(without("words.negative", text))
    lead, denied = _last_value(" ".join(before).strip()) if before else ("", "")
    return Request(
        typed=typed.strip(),
        text=" ".join(_like(denied, text.strip()).split()),
        marks=frozenset(marks | {Mark.CHANGE} if before else marks),
        number=int(numbered["number"]) if numbered else None,
        conditions=conditions,
        lead=lead,
        denied="" if denied and phrase("words.pronoun").fullmatch(denied) else denied,
        negatives=negatives,
        row=row,
    )


def _last_value(text: str) -> tuple[str, str]:
    """The text before its last measure or word, and that."""
    measures = take_measures(text)[0]
    last = measures[-1].text if measures and text.endswith(measures[-1].text) else text.rpartition(" ")[2]
    return text.removesuffix(last).strip(), last


def _like(denied: str, text: str) -> str:
    """In "SCH 40 말고 80" the second number is of the first one's kind."""
    measures = take_measures(text)[0] if denied else []
    if measures and measures[0].is_bare and len(re.findall(rf"(?<!m){_NUMBER}", denied)) == 1:
        return text.replace(measures[0].text, re.sub(_NUMBER, measures[0].text, denied, count=1), 1)
    return text
