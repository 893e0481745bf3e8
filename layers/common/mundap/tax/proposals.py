"""Checking what a model proposes for a tax form against the user's own words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from pydantic import JsonValue

from mundap.dialogue.proposals import Fact, Plan, Query, Statement, leaves
from mundap.dialogue.skill import Review
from mundap.dialogue.state import Form
from mundap.korean.dates import dates_at
from mundap.korean.mentions import mentions
from mundap.korean.text import Text, final_consonant
from mundap.korean.tokens import PERSON, UNKNOWN, Particle, Token
from mundap.korean.writing import long_date, won_in_words
from mundap.tax import what_if
from mundap.tax.law.tables import load_tables
from mundap.tax.slots import AFTER_TAX_SUM, Kind, Slot, Tax
from mundap_shared import limits
from mundap_shared.frozen import Frozen
from mundap_shared.records import Json
from mundap_shared.wire.topics import Metadata


class _Checked(Frozen):
    """A proposed value that the user's words do not contradict."""

    slot: Slot
    value: JsonValue
    """As the calculator takes it. None for a relative, whose place the rules work out."""
    written: str
    sure: bool

    def worded(self, template: str) -> str:
        return template.split("|")[not self.value] if self.slot.kind is Kind.FLAG else template.format(self.written)

    def is_among(self, parameters: Json) -> bool:
        held = parameters.get(self.slot.fills)
        return held is not None and (self.value is None or self.value in leaves(held))

    def is_collected(self, review: Review) -> bool:
        return self.is_among(review.collected)


class TaxChecker:
    def __init__(self, tax: Tax) -> None:
        self._tax = tax
        self._slots = {slot.name: slot for slot in tax.slots}

    def unread(self, message: Text, form: Form, metadata: Metadata, today: date) -> list[str]:
        """A span that a missing value could come from, or a sum beside the name of something optional."""
        # A question about something else, such as whether a loan is a gift, comes before any missing value.
        asking = metadata.missing_parameters if form.asked and form.asked.slot in metadata.missing_parameters else []
        wanted = {slot.kind for slot in self._slots.values() if slot.fills in asking}
        untold = (slot for slot in self._slots.values() if slot.cue and slot.fills not in metadata.collected_parameters)
        if metadata.calculation and any(re.search(slot.cue, message.chars) for slot in untold):
            wanted.add(Kind.SUM)
        if not wanted or (wanted == {Kind.DAY} and not _may_name_a_day(message, today)):
            return []
        placed = set(leaves(form.values))
        return [token.written for token in mentions(message, today) if _left_over_as(token, placed) in wanted]

    def glossary(self, today: date) -> str:
        slots = [*self._tax.slots, *([AFTER_TAX_SUM] if Plan.NET in self._tax.questions else [])]
        lines = (f"- {slot.name} ({slot.kind}): {slot.meaning}" for slot in slots)
        return "\n".join([*lines, f"Its plans: {', '.join([Plan.WHAT_IF, *self._tax.questions])}"])

    def statements(self, facts: list[Fact], message: Text, today: date) -> Iterator[Statement]:
        for told in _checked(facts, self._slots, message, today):
            text = self._tax.opening + told.worded(told.slot.sentence)
            yield Statement(text, told.sure, told.is_collected, told.slot.fills)

    def supposes(self, message: Text) -> bool:
        return what_if.is_hypothetical(message)

    def query(self, plan: Plan, facts: list[Fact], message: Text, today: date) -> Query | None:
        told = list(_checked(facts, self._slots | {AFTER_TAX_SUM.name: AFTER_TAX_SUM}, message, today))
        sums = [each.written for each in told if each.slot is AFTER_TAX_SUM]
        supposed = [each for each in told if each.slot is not AFTER_TAX_SUM]
        question = self._tax.questions.get(plan, "")
        is_whole = len(told) == len(facts) and len(sums) == question.count("{}")
        if not (is_whole and (supposed if plan is Plan.WHAT_IF else question)):
            return None
        condition = "고 ".join(each.worded(each.slot.supposed) for each in supposed)
        text = " ".join(filter(None, [condition and _if(condition), question.format(*sums)]))
        return Query(
            text if question else f"{text}?",
            all(each.sure for each in told),
            lambda inputs: all(each.is_among(inputs) for each in supposed),
        )

    def abridged(self, calculation: Json) -> Json:
        return calculation

    def law(self, collected: Json, today: date) -> Json:
        day = date.fromisoformat(str(collected.get(self._tax.day, today)))
        tables = {name: getattr(load_tables(), name) for name in self._tax.tables}
        return {name: [row.as_json() for row in rows if row.since <= day][-1:] for name, rows in tables.items()}


def _if(stem: str) -> str:
    return stem + ("으면" if final_consonant(stem[-1]) else "면")


def _may_name_a_day(message: Text, today: date) -> bool:
    """Most often only the day is missing, and looking for one costs far less than reading every word."""
    chars = message.chars
    return any(when.names_a_day for start in range(len(chars)) for when, _ in dates_at(chars, start, today))


def _left_over_as(token: Token, placed: set[JsonValue]) -> Kind | None:
    if token.amount:
        return Kind.SUM if token.amount.won and token.amount.won not in placed else None
    if token.when:
        return Kind.DAY if token.when.names_a_day and str(token.when.date()) not in placed else None
    if token.person:
        return None if token.person.is_speaker else Kind.KIN
    if token.count:
        return Kind.COUNT if token.count.unit == "명" else None
    return Kind.KIN if token.kind == UNKNOWN and token.particle is Particle.TO else None


def _checked(facts: list[Fact], slots: dict[str, Slot], message: Text, today: date) -> Iterator[_Checked]:
    tokens = mentions(message, today)
    for fact in facts:
        # The quote is read in its place, or 5천 could be cut out of 1억 5천.
        start = message.chars.index(quote := Text.of(fact.quote).chars)
        said = [token for token in tokens if token.start < start + len(quote) and token.end > start]
        if slot := slots.get(fact.slot):
            with suppress(ValueError):
                yield _check(slot, fact, said, today)


def _check(slot: Slot, fact: Fact, said: list[Token], today: date) -> _Checked:
    """Raises ValueError for a value that is malformed, or that the quoted words contradict."""
    match slot.kind:
        case Kind.SUM:
            found = _sum_is_said(won := int(fact.value), said)
            return _Checked(slot, won, won_in_words(won), found and fact.sure)
        case Kind.DAY:
            found = _day_is_said(day := date.fromisoformat(fact.value), said)
            return _Checked(slot, day.isoformat(), long_date(day), found and fact.sure)
        case Kind.KIN:
            return _Checked(slot, None, fact.value, _kin_is_said(fact.value, said, today) and fact.sure)
        case Kind.COUNT:
            # Never sure: "형제가 셋" may or may not count the user.
            return _Checked(slot, count := int(fact.value), str(count), sure=False)
        case Kind.FLAG:
            return _Checked(slot, bool(["false", "true"].index(fact.value)), "", sure=False)


def _sum_is_said(value: int, said: list[Token]) -> bool:
    amounts = [token.amount for token in said if token.amount and token.amount.readings]
    possible = {reading for amount in amounts for reading in amount.readings}
    if not 0 < value < limits.WON_CEILING or (
        amounts and value not in possible | {sum(amount.readings[0] for amount in amounts)}
    ):
        raise ValueError(value)
    return any(amount.won == value for amount in amounts)


def _day_is_said(day: date, said: list[Token]) -> bool:
    """A day that the user gave only roughly is the rules' to ask about."""
    dates = [token.when for token in said if token.when]
    if any(when.date() == day and not when.slack for when in dates):
        return True
    fits = ((when.year or day.year, when.month, when.day) == (day.year, day.month, day.day) for when in dates)
    if any(when.month for when in dates) and not any(fits):
        raise ValueError(day)
    return False


def _kin_is_said(word: str, said: list[Token], today: date) -> bool:
    (token,) = mentions(Text.of(word), today)
    if token.kind != PERSON or not token.person or not word.replace(" ", "").isalpha():
        raise ValueError(word)
    people = [other.person for other in said if other.person and not other.person.is_speaker]
    return len(people) == 1 and people[0].paths == token.person.paths
