"""One work of the book: its name, and the table of its rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from mundap.labor.norms import Norm
from mundap.labor.search.attributes import Value, attributes_of
from mundap.labor.search.phrases import Phrase
from mundap.labor.search.spans import Span
from mundap.labor.search.spelling import spelled, words_in
from mundap.labor.search.vocabulary import Term
from mundap.labor.tables import listed
from mundap_shared.frozen import Frozen


class Row(Frozen):
    norm: Norm
    values: dict[str, Value]


class Listing(Frozen):
    """All that a search needs of a work to pass it over."""

    division: str
    section_id: str
    work_name: str
    words: tuple[str, ...]
    """Of its name, its methods and its specs."""

    @property
    def title(self) -> tuple[str, str]:
        return f"{self.division} {self.section_id}", self.work_name


def listing_of(norms: list[Norm]) -> Listing:
    first = norms[0]
    values = (value for column in _columns(map(attributes_of, norms)).values() for value in column)
    words = (*words_in(spelled(first.work_name)), *(word for value in values for word in value.words))
    return Listing(first.division, first.section_id, first.work_name, words)


class Name:
    """A work's name, in the parts that a message may say."""

    def __init__(self, printed: str) -> None:
        name = spelled(printed)
        core = words_in(re.sub(r"\(.*?\)", " ", name).partition("및")[0])
        self.whole = Phrase(words_in(name))
        self.core = Phrase(word for word in core if word not in listed("words", "installing"))
        """Without its brackets and its "설치 및 해체"."""
        things = [word for word in core if word.removeprefix("바닥") not in listed("words", "actions")]
        self.subject = Phrase(things[-1:] or core)
        """What is worked on: the 방호울타리, not the 타워크레인."""
        self.first_word = Phrase(core[:1])
        self.installs = "설치" in name
        self.removes = any(word in name for word in listed("words", "removing"))


class Work:
    """The rows of one section. They are read from the book once a search comes down to this work."""

    def __init__(self, listing: Listing, norms: Callable[[], list[Norm]]) -> None:
        self.listing = listing
        self._norms = norms
        self._everything = Phrase(listing.words)

    def has(self, term: Term) -> bool:
        return self._everything.has(term) or (self.listing.division,) in term.meanings

    @cached_property
    def name(self) -> Name:
        return Name(self.listing.work_name)

    @cached_property
    def rows(self) -> list[Row]:
        return [Row(norm, attributes_of(norm)) for norm in self._norms()]

    @cached_property
    def first(self) -> Norm:
        return self.rows[0].norm

    @cached_property
    def columns(self) -> dict[str, dict[Value, set[int]]]:
        """For each attribute, its values and the numbers of the rows that have them."""
        return _columns(row.values for row in self.rows)

    @cached_property
    def worded(self) -> dict[str, dict[Value, Phrase]]:
        """The values that are words rather than numbers, by attribute."""
        phrases = {name: {v: Phrase(v.words) for v in column if v.words} for name, column in self.columns.items()}
        return {name: values for name, values in phrases.items() if values}

    @cached_property
    def methods(self) -> dict[str, Value]:
        """By their printed names."""
        return {row.norm.method: row.values["method"] for row in self.rows if "method" in row.values}

    @cached_property
    def reaches(self) -> dict[Value, Span]:
        """What each printed number covers, given the other rows."""
        wordings = [tuple(word for value in row.values.values() for word in value.words) for row in self.rows]
        reaches = {}
        for column in self.columns.values():
            spans = {value: value.span for value in column if value.span}
            # Only rows with the same words count: plate glass and double glazing each have their own steps.
            alike = {value: {wordings[number] for number in column[value]} for value in spans}
            for value, span in spans.items():
                reaches[value] = span.after([spans[other] for other in spans if alike[other] & alike[value]])
        return reaches


def _columns(rows: Iterable[dict[str, Value]]) -> dict[str, dict[Value, set[int]]]:
    columns: dict[str, dict[Value, set[int]]] = defaultdict(dict)
    for number, values in enumerate(rows):
        for attribute, value in values.items():
            columns[attribute].setdefault(value, set()).add(number)
    return dict(columns)
