"""Surcharges and trades in a message, each with whether it is wanted."""

import re
from collections.abc import Iterator
from decimal import Decimal
from enum import Enum, auto
from functools import cache, lru_cache

from mundap.korean.text import is_hangul
from mundap.labor.book import Book
from mundap.labor.chat.phrases import blanked, expanded, may_say, phrase, phrase_for, rows, says
from mundap.labor.search.spelling import any_of, inverted
from mundap.labor.tables import table
from mundap_shared.frozen import Frozen, replace

_LONGEST_NUMBER = 6


class Subject(Enum):
    SURCHARGE = auto()
    EVERY_SURCHARGE = auto()
    PREMIUM = auto()
    SMALL_JOB = auto()
    TRADE = auto()
    EVERY_TRADE = auto()


class Verdict(Enum):
    ON = "on"
    OFF = "off"
    ONLY = "only"


class Condition(Frozen):
    subject: Subject
    names: tuple[str, ...]
    """A surcharge's kind, or the trades that a word could mean."""
    words: str = ""
    start: int = 0
    verdict: Verdict | None = None
    value: Decimal | None = None
    percent: Decimal | None = None
    is_alone: bool = False
    """Whether the other surcharges are to go: "야간만 적용", or "야간만" as the whole message."""


def take_conditions(text: str, book: Book) -> tuple[list[Condition], str]:
    found, rest = [], text
    for pattern, subject, kind in _patterns_for(text, book):
        for match in _mentions(pattern, rest):
            tail = phrase("conditions.verdict").match(rest, match.end())
            if tail and (condition := _condition(match, tail, subject, kind, book)):
                found.append(condition)
                rest = blanked(rest, match.start(), tail.end())
    found.sort(key=lambda condition: condition.start)
    for heading in phrase_for("conditions.excluding", text).finditer(text):
        found, rest = _under(heading, found, text, rest)
    return _shared_verdicts(found, text), rest


def _under(heading: re.Match[str], found: list[Condition], text: str, rest: str) -> tuple[list[Condition], str]:
    """In "제외 직종: 보통인부, 철근공" the verdict comes first, and is about the whole list."""
    start, end = heading.start(), heading.start() + len(heading[0].rstrip())
    # "제외 직종에 보통인부 추가" drops the trade, and "제외 직종 보통인부 다시 넣어줘" does not.
    contrary = Verdict.OFF if heading["onto"] else Verdict.ON
    listed: list[Condition] = []
    for condition in (c for c in found if c.start >= end and not heading["none"]):
        is_next = phrase("conditions.listing").fullmatch(text, end, condition.start)
        if not (is_next and condition.subject is Subject.TRADE):
            break
        if condition.verdict is contrary:
            return found, rest
        listed.append(condition)
        end = condition.start + len(condition.words)
    if not (listed or heading["none"]):
        return found, rest
    said = [replace(condition, verdict=Verdict.OFF, start=start) for condition in listed]
    if heading["none"] or phrase("marks.change").match(text[end:].lstrip()):
        said.insert(0, Condition(Subject.EVERY_TRADE, ("any_trade",), heading[0], start, Verdict.ON))
    others = [condition for condition in found if condition not in listed]
    return sorted([*others, *said], key=lambda condition: condition.start), blanked(rest, start, end)


def _mention(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![.,\d])(?:{source})")


def _mentions(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Those that begin a word. A look behind for a syllable in each pattern would be slow to compile."""
    start = 0
    while match := pattern.search(text, start):
        if match.start() and is_hangul(text[match.start() - 1]):
            start = match.start() + 1
        else:
            start = match.end()
            yield match


def _patterns_for(text: str, book: Book) -> Iterator[tuple[re.Pattern[str], Subject, str]]:
    """Those that the text has a word for, in the order in which they are tried."""
    for name, subject in _subjects().items():
        if may_say(name, text):
            yield from ((pattern, subject, name.partition(".")[2]) for pattern in _patterns(name))
    letters = text.replace(" ", "")
    if any(word.replace(" ", "") in letters for word in _trades(book)):
        yield _trade_pattern(book), Subject.TRADE, ""


@cache
def _subjects() -> dict[str, Subject]:
    return {
        "conditions.premium": Subject.PREMIUM,
        "conditions.any_trade": Subject.EVERY_TRADE,
        "conditions.small_job": Subject.SMALL_JOB,
        "conditions.daytime": Subject.SURCHARGE,
        **{f"surcharges.{kind}": Subject.SURCHARGE for kind in rows("surcharges")},
        "conditions.any_surcharge": Subject.EVERY_SURCHARGE,
    }


@cache
def _patterns(name: str) -> list[re.Pattern[str]]:
    group, row = name.split(".")
    # "15m 고소" holds "고소", so the patterns that begin with a number go first.
    sources = sorted(rows(group)[row], key=lambda source: not source.startswith(("(", "높이 ")))
    return [_mention(expanded(source)) for source in sources]


@lru_cache(maxsize=2)
def _trade_pattern(book: Book) -> re.Pattern[str]:
    spaced = re.sub("(?<=플랜트)|(?=인부)", " ?", any_of(_trades(book)))
    return _mention(f"(?P<trade>{spaced}){expanded('(?:의? {wage})?')}")


@lru_cache(maxsize=2)
def _trades(book: Book) -> dict[str, str]:
    """Each word for a trade, as a message has it, with the trades that it could mean."""
    return {trade.lower(): trade for trade in book.trades} | inverted(table("words")["trades"])


def _condition(match: re.Match[str], tail: re.Match[str], subject: Subject, kind: str, book: Book) -> Condition | None:
    parts = match.groupdict() | tail.groupdict()
    figures = [(parts.get(name) or "").replace(",", "") for name in ("value", "percent")]
    if any(len(figure) > _LONGEST_NUMBER or (figure and not Decimal(figure)) for figure in figures):
        return None
    value, percent = (Decimal(figure) if figure else None for figure in figures)
    verdict = next((verdict for verdict in Verdict if parts[verdict.value]), None)
    verdict = Verdict.ONLY if verdict is Verdict.ON and says("conditions.alone", tail[0]) else verdict
    if subject is Subject.TRADE:
        kind = _trades(book).get(match["trade"].replace(" ", ""), match["trade"])
    elif kind == "daytime":
        kind, verdict = "night", Verdict.ON if verdict is Verdict.OFF else Verdict.OFF
    words = match[0] + tail[0]
    is_all = words.rstrip().endswith(("만", "만요")) and words.strip() == match.string.strip(" .!")
    is_alone = is_all or says("conditions.alone", words)
    return Condition(subject, tuple(kind.split("|")), words, match.start(), verdict, value, percent, is_alone)


def _shared_verdicts(conditions: list[Condition], text: str) -> list[Condition]:
    """In "야간이랑 고소 할증 빼줘" the last word is about both."""
    for index in reversed(range(len(conditions) - 1)):
        this, following = conditions[index : index + 2]
        between = text[this.start + len(this.words) : following.start]
        listed = phrase("conditions.joined").match(between) and not this.words.endswith(("이고", "인데", "로", "에"))
        if this.verdict is None and this.percent is None and this.subject is following.subject and listed:
            conditions[index] = replace(this, verdict=following.verdict)
        if this.subject is following.subject and not between.strip():
            conditions[index] = _in_contrast(conditions[index], following)
    return conditions


def _in_contrast(this: Condition, following: Condition) -> Condition:
    """The first goes in "야간을 협소로", and stays in "목수 말고 잡부 빼줘"."""
    both = f"{this.words}|{following.words}".strip()
    if this.subject is Subject.SURCHARGE and this.names != following.names and says("conditions.swapped", both):
        return replace(this, verdict=Verdict.OFF)
    return replace(this, verdict=Verdict.ON) if says("conditions.mistaken", both) else this
