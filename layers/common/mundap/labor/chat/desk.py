"""The book as it stands on one day, and what it says of a line."""

from datetime import date
from functools import lru_cache

from mundap.labor.book import Book
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.jobs import prepare
from mundap.labor.norms import Norm
from mundap.labor.refusal import ItemError
from mundap.labor.search.matching import Finder, Match
from mundap_shared import limits


class Desk:
    def __init__(self, book: Book, today: date) -> None:
        self.book = book
        self.today = today
        self._finder = Finder(book, today)
        self._found: dict[tuple[str, ...], Match] = {}

    def search(self, *said: str) -> Match:
        if said not in self._found:
            self._found[said] = self._finder.search(*(said or ("",)))
        return self._found[said]

    def norm(self, line: Line) -> Norm | None:
        return self.book.get(line.entity_id) if line.entity_id else None

    def work(self, line: Line) -> Norm | None:
        """The item, or while that is open, any item of its work."""
        return self.norm(line) or self.search(*line.said).work

    def refusal(self, line: Line, estimate: Estimate) -> ItemError | None:
        """Why the calculator would not take a line whose item is known."""
        return _refusal(line, self.book, estimate.as_of or self.today)

    def is_ready(self, line: Line, estimate: Estimate) -> bool:
        settled = line.entity_id and line.amount and not (line.unread or line.offered)
        return bool(settled) and self.refusal(line, estimate) is None


@lru_cache(maxsize=2 * limits.CHAT_ESTIMATE_ITEMS)
def _refusal(line: Line, book: Book, day: date) -> ItemError | None:
    wages = book.wages_on(day)
    if wages is None:
        return ItemError("as_of", "기준일에 적용되는 노임표가 없습니다.")
    try:
        prepare(line.item(), book, wages, day.year)
    except ItemError as error:
        return error.with_traceback(None)
    return None
