"""An item's method and spec, taken apart into the attributes that its table goes by."""

import re
from functools import lru_cache

from mundap.labor.norms import Norm
from mundap.labor.search.measures import GAP, Measure, take_measures
from mundap.labor.search.spans import Span
from mundap.labor.search.spelling import spelled, words_in
from mundap.labor.tables import table
from mundap_shared.frozen import Frozen

_PART = re.compile(r"type [ⅰ-ⅵ]\S*|\S+")


class Value(Frozen):
    text: str
    """Spelled, and so fit to be searched for."""
    words: tuple[str, ...] = ()
    span: Span | None = None


def attributes_of(norm: Norm) -> dict[str, Value]:
    """Numbers under their kind, the method's words under `method`, and the spec's under `spec`, `spec2`…"""
    pipes = table("words")["pipes"]
    piping = norm.division == pipes["division"]
    steel = piping and not any(word in norm.work_name for word in pipes["not_steel"].split())
    method, method_measures = _parts(norm.method)
    spec, spec_measures = _parts(norm.spec)
    found = {"method": _words(" ".join(method))} if method else {}
    for measure in (*method_measures, *spec_measures):
        if measure.readings:
            kind, span = _printed(measure, piping=piping, steel=steel)
            found.setdefault(kind, Value(measure.text, span=span))
    return found | {f"spec{i + 1 if i else ''}": _words(part) for i, part in enumerate(spec)}


def measured_by(norm: Norm) -> set[str]:
    return {name for name, value in attributes_of(norm).items() if value.span}


@lru_cache(maxsize=4096)
def _parts(text: str) -> tuple[list[str], list[Measure]]:
    measures, rest = take_measures(spelled(text))
    return [part for part in _PART.findall(rest.replace(GAP, " ")) if words_in(part)], measures


def _words(text: str) -> Value:
    return Value(re.sub(r"\(\s*$", "", text), tuple(words_in(text)))


def _printed(measure: Measure, *, piping: bool, steel: bool) -> tuple[str, Span]:
    """In the book a plain number is a size, and so are millimetres, but only in the piping division."""
    readings = dict(measure.readings)
    kind = measure.readings[0][0]
    if "size" in readings and kind != "brick" and (kind == "pipe" or piping):
        return "pipe" if steel else "size", readings["size"]
    return measure.readings[0]
