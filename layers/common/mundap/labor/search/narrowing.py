"""Within one work: which rows the words and numbers of a conversation leave."""

from collections.abc import Sequence
from functools import lru_cache

from mundap.labor.search.attributes import Value
from mundap.labor.search.measures import Measure
from mundap.labor.search.query import Query
from mundap.labor.search.spans import Span
from mundap.labor.search.vocabulary import Term
from mundap.labor.search.works import Row, Work
from mundap.labor.units import unit_named


class Narrowed:
    def __init__(self, work: Work) -> None:
        self.work = work
        self.allowed: dict[str, frozenset[Value]] = {}
        """For each attribute that was spoken of, the values that fit."""
        self.measures: dict[str, Measure] = {}
        """The number that was given for each."""
        self.spare: list[Measure] = []
        """The last message's other numbers."""

    def rows(self, *ignoring: str) -> list[Row]:
        work = self.work
        fitting = [
            set[int]().union(*map(work.columns[name].__getitem__, values))
            for name, values in self.allowed.items()
            if name not in ignoring
        ]
        return [work.rows[number] for number in sorted(set.intersection(*fitting))] if fitting else list(work.rows)


def narrow(work: Work, queries: Sequence[Query]) -> Narrowed:
    """A later message replaces what an earlier one said of the same attribute."""
    result = Narrowed(work)
    for query in queries:
        result.allowed |= _by_words(work, query.terms)
        placed: dict[str, Measure] = {}
        # A number that says what it measures has the first claim.
        for measure in sorted(query.measures, key=lambda m: (m.is_bare, m.is_vague)):
            # "24" or "5m" alone may be the quantity, so it never replaces a size that was settled.
            in_doubt = measure.unit or (measure.is_bare and measure.value is not None and not placed)
            settled = [name for name in result.measures if result.allowed[name]] if in_doubt else []
            if place := _place(work, measure, {*placed, *settled}):
                attribute, values = place
                placed[attribute], result.allowed[attribute] = measure, values
        result.measures |= placed
        result.spare = [m for m in query.measures if m not in placed.values()]
    return result


@lru_cache(maxsize=1024)
def _by_words(work: Work, terms: tuple[Term, ...]) -> dict[str, frozenset[Value]]:
    # A word of the name picks a row only when it is said once more, or is all that the row is called.
    beyond_name = set(work.name.whole.beyond(terms))
    allowed = {}
    for attribute, values in work.worded.items():
        scores = {
            value: (sum(map(phrase.has, beyond_name)), phrase.is_covered_by(terms)) for value, phrase in values.items()
        }
        best = max(scores.values())
        if any(best):
            allowed[attribute] = frozenset(value for value, score in scores.items() if score == best)
    return allowed


def _place(work: Work, measure: Measure, taken: set[str]) -> tuple[str, frozenset[Value]] | None:
    """The attribute that a number is about, and the values that cover it: none, for a missing size."""
    dimension = unit_named(work.first.unit).dimension
    if (measure.unit and measure.unit.dimension == dimension) or (measure.is_an_expanse and dimension == "area"):
        return None
    kinds = [kind for kind, _ in measure.readings if kind in work.columns and kind not in taken]
    if not kinds:
        return None
    # Where a table goes by both, the size is said before the thickness.
    kind = min(kinds, key=lambda kind: kind == "thickness")
    for span in (span for reading, span in measure.readings if reading == kind):
        if fits := _covering(work, kind, span):
            return kind, fits
    return None if measure.unit or (measure.sides and dimension == "area") else (kind, frozenset())


@lru_cache(maxsize=1024)
def _covering(work: Work, attribute: str, span: Span) -> frozenset[Value]:
    return frozenset(value for value in work.columns[attribute] if work.reaches[value].covers(span))
