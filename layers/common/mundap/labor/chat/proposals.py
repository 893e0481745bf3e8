"""Checking what a model proposes for an estimate against the book and the user's own words."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from typing import Any, cast

from mundap.dialogue.proposals import Fact, Statement
from mundap.dialogue.skill import Review
from mundap.dialogue.state import Form
from mundap.korean.text import Text
from mundap.labor.book import Book
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate
from mundap.labor.chat.spoken import in_digits
from mundap_shared.records import Json
from mundap_shared.wire.topics import Metadata

_SLOTS = {
    "work": ("a work to price: its name as listed below, then any method, size, quantity and unit said", "{} 노무비"),
    "added_work": ("the same, for a work that joins the estimate", "{} 추가"),
    "quantity": ("a new quantity with its unit, for the current item", "수량 {}로 바꿔줘"),
    "spec": ("a new size or method for the current item", "{}로 바꿔줘"),
    "excluded_trade": ("a trade to leave out, by its official name, such as 보통인부", "{} 제외"),
}
_NAMES_A_WORK = ("work", "added_work")
_ITEMS_EXPLAINED = 15


class LaborChecker:
    """A work restated in the book's words is never the user's own, so every proposal is confirmed."""

    def __init__(self, book: Callable[[], Book]) -> None:
        self._book = book

    def unread(self, message: Text, form: Form, metadata: Metadata, today: date) -> list[str]:
        """The user settles what the rules ask about: a word beside an item that was found, or which of some works."""
        if "confirmation" in metadata.missing_parameters:
            return []
        doubted = (word for line in Estimate.model_validate(form.values).lines for word in line.unread)
        words = [word for word in doubted if Text.of(word).chars in message.chars]
        offers_works = bool(form.asked and form.asked.choices)
        names_no_work = "work_name" in metadata.missing_parameters and not offers_works and _numbers(message.chars)
        return words or ([message.spaced] if names_no_work else [])

    def glossary(self, today: date) -> str:
        works = dict.fromkeys(norm.work_name for norm in self._book().in_force(today.year))
        slots = (f"- {name}: {meaning}" for name, (meaning, _) in _SLOTS.items())
        return "\n".join([*slots, f"The book's works: {'; '.join(works)}"])

    def statements(self, facts: list[Fact], message: Text, today: date) -> Iterator[Statement]:
        said = _numbers(message.spaced) | _numbers(in_digits(message.spaced))
        for fact in facts:
            work = Desk(self._book(), today).search(fact.value) if fact.slot in _NAMES_A_WORK else None
            in_the_book = work is None or (bool(work.items) and not work.unmatched)
            if fact.slot in _SLOTS and in_the_book and _numbers(fact.value) <= said:
                yield Statement(_SLOTS[fact.slot][1].format(fact.value), False, _is_read_whole)

    def abridged(self, calculation: Json) -> Json:
        """The totals, and the items that weigh most in them."""
        items = cast("list[dict[str, Any]]", calculation["items"])
        dearest = sorted(items, key=lambda item: -(item["labor_cost"] or item["unit_cost"]))[:_ITEMS_EXPLAINED]
        return {**calculation, "items": [*dearest], "cheaper_items_left_out": len(items) - len(dearest)}

    def law(self, collected: Json, today: date) -> Json:
        """An estimate carries its own rows of the book and its wages."""
        return {}


def _numbers(text: str) -> set[Decimal]:
    """Those that are not the power in m2 or m3."""
    return {Decimal(number) for number in re.findall(r"(?<!m)\d+(?:\.\d+)?", text.replace(",", ""), re.ASCII)}


def _is_read_whole(review: Review) -> bool:
    return "confirmation" not in review.missing
