"""From what was said to the items that it means, and how surely."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache

from mundap.labor.book import Book
from mundap.labor.norms import Norm
from mundap.labor.search.catalogue import Catalogue, catalogue_of
from mundap.labor.search.choices import Choice, best_choice, choice_of
from mundap.labor.search.measures import Measure
from mundap.labor.search.narrowing import Narrowed, narrow
from mundap.labor.search.phrases import Phrase
from mundap.labor.search.query import Query, read
from mundap.labor.search.vocabulary import Term, Vocabulary
from mundap.labor.search.works import Row, Work
from mundap.labor.tables import listed, table
from mundap_shared.frozen import Frozen, replace
from mundap_shared.wire.labor import Outcome

NOT_SPLIT = "이 품은 설치와 해체를 합한 것이며, 둘로 나누어져 있지 않습니다."
_NOT_IN_THE_BOOK = "수록된 품셈에서 찾지 못했습니다. 표준품셈의 일부만 수록되어 있습니다."


class Match(Frozen):
    outcome: Outcome
    query: Query
    """The last message, as it was read."""
    items: tuple[Norm, ...] = ()
    """Empty for a missing size, so that no neighbour can be priced by mistake."""
    choice: Choice | None = None
    """What to ask next; for a missing size, what the table does have."""
    work: Norm | None = None
    """An item of the work, once only one work is in question."""
    elsewhere: tuple[Norm, ...] = ()
    """A missing size, under another method."""
    work_words: tuple[str, ...] = ()
    variant_words: tuple[str, ...] = ()
    """Words of the last message that chose a method or a spec."""
    unmatched: tuple[str, ...] = ()
    spare: tuple[Measure, ...] = ()
    """Numbers of the last message that are no part of the spec: the quantity, a height, a thickness."""
    notes: tuple[str, ...] = ()
    """In Korean: what was assumed, corrected or not found."""
    names_subject: bool = False
    """Whether the last message says what is worked on."""
    names_work: bool = False
    """Whether it says all of one work's name, or the number of a section."""
    method_assumed: bool = False


class Finder:
    """For the searches of one message, which try the same words on one line after another."""

    def __init__(self, book: Book, today: date) -> None:
        self._book = book
        self._year = today.year
        self._read: dict[str, Query] = {}

    def search(self, *said: str, default_method: bool = True) -> Match:
        """`said` is one message, or several about one item, where the later add to or correct the earlier."""
        catalogue = catalogue_of(self._book, self._year)
        *earlier, last = said
        if last not in self._read:
            self._read[last] = read(last, catalogue.vocabulary)
        queries = [*(_recalled(text, catalogue.vocabulary) for text in earlier), self._read[last]]
        return _match(catalogue, queries, default_method)


def search(book: Book, today: date, *said: str, default_method: bool = True) -> Match:
    return Finder(book, today).search(*said, default_method=default_method)


@lru_cache(maxsize=512)
def _recalled(text: str, vocabulary: Vocabulary) -> Query:
    """What a line holds of its item goes before each new message about it."""
    return read(text, vocabulary)


def _match(catalogue: Catalogue, queries: Sequence[Query], default_method: bool) -> Match:
    last = queries[-1]
    notes = [f"‘{typed}’ 표기는 ‘{meant}’의 오타로 보고 찾았습니다." for typed, meant in last.corrections]
    is_lacking = any(name in word for word in last.leftovers for name in listed("words", "lacking"))
    works = [] if is_lacking else _works(catalogue, queries, notes)
    if not works:
        return Match(Outcome.NONE, last, unmatched=last.leftovers, spare=last.measures, notes=(_NOT_IN_THE_BOOK,))
    candidates = _likeliest([narrow(work, queries) for work in works], queries)
    best = candidates[0]
    assumed = list(_assume_method(best)) if default_method and len(candidates) == 1 else []
    notes += assumed
    rows = [row for candidate in candidates for row in candidate.rows()]
    unmatched = tuple(dict.fromkeys(_unmatched(catalogue, best, rows, queries)))
    in_name = [t.text for t in last.terms if best.work.name.whole.has(t) and not _picks_a_row(best.work, t, last)]
    match = Match(
        Outcome.EXACT if len(rows) == 1 else Outcome.AMBIGUOUS,
        last,
        items=tuple(row.norm for row in rows),
        choice=best_choice(rows),
        work=best.work.first if len(candidates) == 1 else None,
        work_words=tuple(in_name),
        variant_words=tuple(t.text for t in last.terms if t.text not in in_name and best.work.has(t)),
        unmatched=unmatched,
        spare=tuple(best.spare),
        notes=tuple(notes),
        names_subject=_names_subject(best.work, last),
        names_work=bool(last.sections) or (len(candidates) == 1 and best.work.name.core.is_covered_by(last.terms)),
        method_assumed=bool(assumed),
    )
    if unmatched or (match.work and not _is_meant(best.work, queries)):
        return _partial(match, rows or [row for candidate in candidates for row in candidate.work.rows])
    return replace(match, notes=(*notes, *_scope(candidates, queries))) if rows else _missing(match, best)


def _picks_a_row(work: Work, term: Term, query: Query) -> bool:
    """Said by itself, 해체 is a row of "시스템비계 설치 및 해체" rather than a part of its name."""
    values = [phrase for values in work.worded.values() for phrase in values.values()]
    first = Term(term.text, term.meanings[:1])
    if not work.name.whole.has(first) and any(phrase.has(first) for phrase in values):
        return True
    return len(query.terms) == 1 and any(phrase.is_covered_by([term]) for phrase in values)


def _names_subject(work: Work, query: Query) -> bool:
    general = listed("words", "installing", "removing", "surfaces")
    terms = [term for term in query.terms if term.text not in general]
    return any(map(work.name.subject.touches, terms)) or work.name.first_word.is_covered_by(terms)


def _terms(queries: Sequence[Query]) -> list[Term]:
    return list(dict.fromkeys(term for query in queries for term in query.terms))


def _fits(catalogue: Catalogue, work: Work, term: Term) -> bool:
    if term.text in catalogue.vocabulary.installing:
        return work.name.installs or not work.name.removes
    return work in catalogue.having(term)


def _works(catalogue: Catalogue, queries: Sequence[Query], notes: list[str]) -> list[Work]:
    """Those that account for the most words."""
    terms = _terms(queries)
    telling = {term: catalogue.having(term) for term in terms if term.text not in catalogue.vocabulary.installing}
    if sections := next((query.sections for query in reversed(queries) if query.sections), ()):
        works = catalogue.in_order(map(catalogue.under, sections))
    elif telling:
        works = catalogue.in_order(telling.values())
    elif any(kind == "schedule" for query in queries for m in query.measures for kind, _ in m.readings):
        works = catalogue.by_default
        notes += [f"구경과 스케줄만 있어 {w.first.work_name}({w.first.section}) 품으로 보았습니다." for w in works]
    else:
        return []
    if len(works) == 1:
        return works
    # Beside a section number, 건축 is the division before it is the method of that name.
    divisions = {term.meanings[-1] for query in queries if query.sections for term in query.terms}
    scores = [
        (
            sum(len(term.text) for term, having in telling.items() if work in having),
            sum(_fits(catalogue, work, term) for term in terms),
            (work.listing.division,) in divisions,
        )
        for work in works
    ]
    best = max(scores, default=None)
    return [work for work, score in zip(works, scores, strict=True) if score == best]


def _likeliest(candidates: list[Narrowed], queries: Sequence[Query]) -> list[Narrowed]:
    if len(candidates) == 1:
        return candidates
    terms = _terms(queries)
    # A name alone lists every work that has it. With a quantity it is an order, and not one to take anything down.
    is_counted = any(measure.unit for query in queries for measure in query.measures)
    is_counted = is_counted and not any(query.verbs or query.leftovers for query in queries)

    def rank(candidate: Narrowed) -> tuple[int | bool, ...]:
        work = candidate.work
        # One word is too little to pass over the others: 밸브 is also in 일반밸브.
        by_core = sum(map(work.name.core.has, terms)) > 1 and work.name.core.is_covered_by(terms)
        placed = sum(measure.must_fit for measure in candidate.measures.values())
        is_asked_for = not (is_counted and _removes_unasked(work, terms))
        return placed, work.name.whole.is_covered_by(terms), by_core, bool(candidate.rows()), is_asked_for

    ranks = [rank(candidate) for candidate in candidates]
    best = max(ranks)
    kept = [candidate for candidate, own in zip(candidates, ranks, strict=True) if own == best]
    return sorted(
        kept, key=lambda c: (-sum(map(c.work.name.subject.has, terms)), -sum(map(c.work.name.whole.has, terms)))
    )


def _assume_method(narrowed: Narrowed) -> Iterator[str]:
    default, work = table("words")["default"], narrowed.work
    if work.first.section != default["section"] or "method" in narrowed.allowed:
        return
    usual = work.methods.get(default["method"])
    if usual and {"pipe", "schedule"} <= narrowed.allowed.keys():
        narrowed.allowed["method"] = frozenset([usual])
        yield f"용접 방법을 말씀하지 않으셔서 {default['method']} 기준으로 보았습니다."


def _unmatched(catalogue: Catalogue, best: Narrowed, rows: list[Row], queries: Sequence[Query]) -> Iterator[str]:
    """Picking a work by its number settles it, whatever was said before."""
    settled = max((i for i, query in enumerate(queries) if query.sections), default=0)
    for query in queries[settled:]:
        yield from query.leftovers
        yield from (term.text for term in query.terms if not _is_no_obstacle(catalogue, best.work, term))
    yield from (measure.text for measure in best.spare if measure.must_fit and not measure.sides)
    if len(rows) == 1 and queries[-1].terms:
        own = Phrase(word for value in rows[0].values.values() for word in value.words)
        others = [phrase for values in best.work.worded.values() for phrase in values.values()]
        for term in queries[-1].terms:
            if not (own.has(term) or best.work.name.whole.has(term)) and any(other.has(term) for other in others):
                yield term.text


def _is_no_obstacle(catalogue: Catalogue, work: Work, term: Term) -> bool:
    """The part of the building changes nothing, unless the book ties the work to one."""
    if _fits(catalogue, work, term):
        return True
    parts = listed("words", "parts")
    named = (known for part in (*parts, "천장") for known in catalogue.vocabulary.terms(part))
    return term.text in parts and not any(map(work.has, named))


def _is_meant(work: Work, queries: Sequence[Query]) -> bool:
    """타워크레인 alone does not ask for the fence around one."""
    terms = [term for term in _terms(queries) if term.text not in listed("words", "installing")]
    named = any(work.name.subject.touches(term) or (work.has(term) and not work.name.core.has(term)) for term in terms)
    return (named and not _removes_unasked(work, terms)) or not terms or any(query.sections for query in queries)


def _removes_unasked(work: Work, terms: Sequence[Term]) -> bool:
    """석고판 벽 천장 fits 석고판 해체 best, and says nothing of taking anything down."""
    asked = any((word,) in term.meanings for term in terms for word in listed("words", "removing"))
    return work.name.removes and not (work.name.installs or asked or work.name.core.is_covered_by(terms))


def _scope(candidates: list[Narrowed], queries: Sequence[Query]) -> Iterator[str]:
    work = candidates[0].work
    if len(candidates) == 1 and work.name.installs and work.name.removes:
        split = any(value.words == ("설치",) for values in work.worded.values() for value in values)
        said = {term.text for term in queries[-1].terms}
        if not split and ("설치" in said) != bool(said & listed("words", "removing")):
            yield NOT_SPLIT


def capitals(text: str) -> str:
    return re.sub(r"(?<![a-z])(a|b|k|t|dn|su|sch)(?![a-z])", lambda word: word[0].upper(), text)


def _partial(match: Match, rows: list[Row]) -> Match:
    about = f"‘{capitals(', '.join(match.unmatched))}’까지 맞는" if match.unmatched else "말씀하신 것과 꼭 맞는"
    note = f"{about} 항목은 수록된 품셈에서 찾지 못했습니다. 가까운 항목을 보여 드립니다."
    items = tuple(row.norm for row in rows)
    return replace(match, outcome=Outcome.PARTIAL, items=items, choice=best_choice(rows), notes=(*match.notes, note))


def _missing(match: Match, best: Narrowed) -> Match:
    # The attribute to blame is one that no row has, or else one without which some row would fit.
    suspects = sorted(best.allowed, key=lambda name: (bool(best.allowed[name]), name not in best.measures))
    blamed = next((name for name in suspects if best.rows(name)), suspects[0])
    words = [name for name in best.allowed if name not in best.measures]
    elsewhere = tuple(row.norm for row in best.rows(*words)) if best.measures else ()
    asked = " ".join(measure.text for measure in best.measures.values()) or "말씀하신"
    methods = {row.norm.method for row in best.rows(*best.measures)}
    name = " ".join([best.work.first.work_name, *filter(None, methods if len(methods) == 1 else ())])
    notes = [f"{name} 표에는 {capitals(asked)} 규격의 품이 없습니다."]
    if elsewhere:
        notes.append(f"같은 규격으로는 {elsewhere[0].label} 품이 있습니다.")
    return replace(
        match,
        outcome=Outcome.MISSING_SIZE,
        choice=choice_of(blamed, best.rows(blamed) or best.work.rows),
        elsewhere=elsewhere,
        notes=(*match.notes, *notes),
    )
