"""The book as it stands on one day, and what it says of a line."""

from dataclasses import dataclass, field
from datetime import date

from mundap.labor.book import Book
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.jobs import prepare
from mundap.labor.norms import Norm
from mundap.labor.refusal import ItemError
from mundap.labor.search.matching import Match, search


@dataclass(frozen=True)
class Desk:
    book: Book
    today: date
    _found: dict[tuple[str, ...], Match] = field(default_factory=dict)

    def search(self, *said: str) -> Match:
        if said not in self._found:
            self._found[said] = search(self.book, self.today, *(said or ("",)))
        return self._found[said]

    def norm(self, line: Line) -> Norm | None:
        return self.book.get(line.entity_id) if line.entity_id else None

    def work(self, line: Line) -> Norm | None:
        """The item, or while that is open, any item of its work."""
        return self.norm(line) or self.search(*line.said).work

    def refusal(self, line: Line, estimate: Estimate) -> ItemError | None:
        """Why the calculator would not take a line whose item is known."""
        day = estimate.as_of or self.today
        wages = self.book.wages_on(day)
        if wages is None:
            return ItemError("as_of", "기준일에 적용되는 노임표가 없습니다.")
        try:
            prepare(line.item(), self.book, wages, day.year)
        except ItemError as error:
            return error
        return None

    def is_ready(self, line: Line, estimate: Estimate) -> bool:
        settled = line.entity_id and line.amount and not (line.unread or line.offered)
        return bool(settled) and self.refusal(line, estimate) is None
