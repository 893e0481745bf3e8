"""Short ways to search the built-in book and to price its items."""

from datetime import date

import pytest

from mundap.labor.book import built_in_book
from mundap.labor.calculator import calculate
from mundap.labor.search.matching import search
from mundap_shared.errors import MundapError
from mundap_shared.wire.labor import LaborCostInput

TODAY = date(2026, 12, 25)
ARC = "강관용접 전기아크용접 200 SCH 40"
TIG = "강관용접 TIG용접 200 SCH 40"
FORMWORK = "유로폼 설치 및 해체 보통"


def find(*said):
    return search(built_in_book(), TODAY, *said)


def item(label, quantity=10, **fields):
    (norm,) = (norm for norm in built_in_book().norms if norm.label == label)
    return {"entity_id": norm.entity_id, "quantity": quantity, **fields}


def price(*items, book=None, **fields):
    return calculate(LaborCostInput(items=items, **fields), book or built_in_book(), TODAY)


def refusal(*items, **fields):
    with pytest.raises(MundapError) as caught:
        price(*items, **fields)
    return caught.value


def warns(result, words):
    return any(words in warning for warning in result.warnings)
