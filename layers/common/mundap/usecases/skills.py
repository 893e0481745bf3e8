"""The skills that chat offers."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mundap.dialogue.engine import Engine
from mundap.labor.chat.skill import LaborSkill
from mundap.tax.gift_chat.skill import GiftTaxSkill
from mundap.tax.inheritance_chat.skill import InheritanceTaxSkill

if TYPE_CHECKING:
    from mundap.labor.book import Book


def _built_in_book() -> "Book":
    from mundap.labor.book import built_in_book

    return built_in_book()


def dialogue_engine(book: Callable[[], "Book"] = _built_in_book) -> Engine:
    """`book` is called only for a message that could be about labor."""
    return Engine([GiftTaxSkill(), InheritanceTaxSkill(), LaborSkill(book)])
