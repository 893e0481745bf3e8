"""The book arranged for searching: its works, and the words that find them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial

from mundap.labor.book import Book
from mundap.labor.norms import Norm
from mundap.labor.search.vocabulary import Term, Vocabulary
from mundap.labor.search.works import Listing, Work, listing_of
from mundap.labor.tables import table
from mundap_shared.packaged import packaged


class Catalogue:
    def __init__(self, works: list[Work], vocabulary: Vocabulary) -> None:
        self.works = works
        self.vocabulary = vocabulary
        self._positions = {work: position for position, work in enumerate(works)}
        self.having = lru_cache(maxsize=1024)(self._having)
        self.under = lru_cache(maxsize=256)(self._under)

    @cached_property
    def by_default(self) -> list[Work]:
        """What a size with a schedule means when no work is named."""
        return [work for work in self.works if work.listing.title[0] == table("words")["default"]["section"]]

    def in_order(self, groups: Iterable[frozenset[Work]]) -> list[Work]:
        """The works of any of the groups, as the book orders them."""
        return sorted(frozenset[Work]().union(*groups), key=self._positions.__getitem__)

    def _having(self, term: Term) -> frozenset[Work]:
        """A long message asks this of the same few words hundreds of times."""
        return frozenset(work for work in self.works if work.has(term))

    def _under(self, number: str) -> frozenset[Work]:
        """The works of a section, or of all the sections whose numbers begin so."""
        return frozenset(work for work in self.works if f"{work.listing.section_id}-".startswith(f"{number}-"))


@lru_cache(maxsize=4)
def catalogue_of(book: Book, year: int) -> Catalogue:
    works = [Work(listing, partial(_norms_of, listing, book, year)) for listing in _listings(book, year)]
    return Catalogue(works, Vocabulary((word for work in works for word in work.listing.words), book.trades))


def listings_of(norms: list[Norm]) -> list[Listing]:
    works = defaultdict(list)
    for norm in norms:
        works[norm.section, norm.work_name].append(norm)
    return [listing_of(own) for own in works.values()]


def built_in_listings() -> Iterator[Listing]:
    """Reading every spec for its words would take longer than the rest of a first turn, so a file holds them."""
    for line in packaged("mundap.labor", "search/works.tsv").decode().splitlines():
        division, section_id, work_name, words = line.split("\t")
        yield Listing(division, section_id, work_name, tuple(words.split()))


def _listings(book: Book, year: int) -> list[Listing]:
    """In the book's order, with the sections that an import has changed listed anew."""
    changed = dict.fromkeys(norm.section_id for norm in book.imported)
    norms = [norm for section_id in changed for norm in book.in_force(year, section_id)]
    anew = {listing.title: listing for listing in listings_of(norms)}
    kept = {old.title: old for old in built_in_listings() if old.section_id not in changed or old.title in anew}
    return list((kept | anew).values())


def _norms_of(listing: Listing, book: Book, year: int) -> list[Norm]:
    return [norm for norm in book.in_force(year, listing.section_id) if (norm.section, norm.work_name) == listing.title]
