"""Each skill's side of the second reading."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from mundap.dialogue.proposals import Checker

if TYPE_CHECKING:
    from mundap.labor.book import Book


def checkers(book: Callable[[], "Book"]) -> Mapping[str, Checker]:
    return _Checkers(book)


class _Checkers(Mapping[str, Checker]):
    """Each is imported when it is looked up, since a turn of the rules needs only its own skill's."""

    _NAMES = ("gift_tax", "inheritance_tax", "labor")

    def __init__(self, book: Callable[[], "Book"]) -> None:
        self._book = book

    def __getitem__(self, name: str) -> Checker:
        if name not in self._NAMES:
            raise KeyError(name)
        if name == "labor":
            from mundap.labor.chat.proposals import LaborChecker

            return LaborChecker(self._book)
        from mundap.tax.proposals import TaxChecker
        from mundap.tax.slots import ESTATE, GIFT

        return TaxChecker(GIFT if name == "gift_tax" else ESTATE)

    def __iter__(self) -> Iterator[str]:
        return iter(self._NAMES)

    def __len__(self) -> int:
        return len(self._NAMES)
