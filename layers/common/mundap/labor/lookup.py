"""A search as a page of items."""

import re
from datetime import date

from mundap.labor.book import Book
from mundap.labor.norms import Norm
from mundap.labor.search.matching import search
from mundap_shared.errors import invalid
from mundap_shared.wire.labor import CrewMember, NormsFound, NormView


def find_norms(book: Book, today: date, q: str, cursor: str | None, limit: int) -> NormsFound:
    if cursor is not None and not re.fullmatch("[0-9]{1,9}", cursor):
        raise invalid({"cursor": "이전 응답의 next_cursor여야 합니다."})
    start = int(cursor or 0)
    match = search(book, today, q, default_method=False)
    return NormsFound(
        items=[norm_view(norm) for norm in match.items[start : start + limit]],
        next_cursor=str(start + limit) if start + limit < len(match.items) else None,
        total=len(match.items),
        outcome=match.outcome,
        narrow_by=match.choice.attribute if match.choice else None,
        options=[option.label for option in match.choice.options] if match.choice else [],
        notes=list(match.notes),
    )


def norm_view(norm: Norm) -> NormView:
    crew = [
        CrewMember(trade=trade, days=norm.crew[trade], days_per_unit=days)
        for trade, days in norm.days_per_unit().items()
    ]
    return NormView(**norm.named(), per=norm.per, crew=crew)
