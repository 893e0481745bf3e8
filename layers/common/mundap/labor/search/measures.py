"""The numbers in a text, each with what it could measure. The book's specs are read the same way."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import cache

from mundap.korean.text import is_hangul
from mundap.labor import pipes
from mundap.labor.search.spans import Span
from mundap.labor.search.spelling import any_of, inverted
from mundap.labor.tables import listed, table
from mundap.labor.units import Unit, units_by_spelling
from mundap_shared.frozen import Frozen

Reading = tuple[str, Span]
GAP = "\0"
"""Stands where a measure was taken out."""

_NUMBER = r"(?:\d{1,3}(?:,\d{3}(?!\d))+|\d+)(?:\.\d+)?"
_LARGEST_BOARD_M2 = Decimal("5.5")
_LARGEST_TILE_M2 = 1
_THOUSAND = Decimal(1000)
_LONGEST_NUMBER = 18


class Measure(Frozen):
    text: str
    readings: tuple[Reading, ...]
    """Each kind that it could be, the likeliest first. Heights, widths and lengths are in m, sizes and
    thicknesses in mm, and areas in ㎡."""
    value: Decimal | None = None
    """As typed, unless it is a range, a limit or a shape."""
    unit: Unit | None = None
    """Set when it could be the quantity of work."""
    is_bare: bool = False
    written_in: Unit | None = None
    """Its unit, even as a range or under a label."""

    def as_a(self, kind: str) -> Decimal | None:
        return next((span.value for reading, span in self.readings if reading == kind), None)

    @property
    def sides(self) -> tuple[Decimal, ...]:
        """In metres and shortest first, for a shape that could be the extent of the work rather than a spec."""
        sides = self.readings[0][1].sides if self.readings and self.readings[0][0] == "shape" else ()
        least = _LARGEST_TILE_M2 if self.written_in and self.written_in.name == "m" else _LARGEST_BOARD_M2
        return sides if sides and self.text[0].isdigit() and math.prod(sides[-2:]) > least else ()

    @property
    def is_an_expanse(self) -> bool:
        """Whether it is a shape too large to be that of a board."""
        return bool(self.sides) and math.prod(self.sides[-2:]) > _LARGEST_BOARD_M2

    @property
    def is_vague(self) -> bool:
        return len(self.readings) > 1 and not self.must_fit

    @property
    def must_fit(self) -> bool:
        """Whether it can only be part of a spec."""
        circumstances = listed("measures", "circumstances")
        return not (self.unit or self.is_bare or any(kind in circumstances for kind, _ in self.readings[:1]))


def take_measures(text: str) -> tuple[list[Measure], str]:
    """The measures of a spelled text, and the text without them."""
    measures: list[Measure] = []

    def taken(match: re.Match[str]) -> str:
        measures.append(_measure(match))
        return f" {GAP}"

    return measures, _grammar()[0].sub(taken, text)


@cache
def _grammar() -> tuple[re.Pattern[str], dict[str, str], dict[str, str]]:
    words = table("measures")
    labels, units = inverted(words["labels"]), inverted(words["units"])
    spellings = [*units, *units_by_spelling()]
    short = [spelling for spelling in spellings if len(spelling) == 1 and is_hangul(spelling)]
    # After a space, one syllable is a unit only if no other word could go on from it.
    unit = (
        rf"(?!{any_of(words['not_units'].split())})"
        rf"(?:(?:{any_of(set(spellings) - set(short))})(?!(?<=[a-z])(?!sch|tig|x\d)[a-z])"
        rf"|(?<!\ )(?:{any_of(short)})|(?:{any_of(short)})(?![가-힣](?<![이을은는에로면만])))"
    )
    sides = any_of(word for word, kind in labels.items() if kind in ("height", "width", "length", "thickness"))
    # In "15m 높이 600헤베" the second number cannot be the height.
    no_side = any_of(spelling for spelling, unit in units_by_spelling().items() if unit.dimension != "length")
    pattern = rf"""
        # Only SCH may run on from another Latin word: the t of "joint 10" is no thickness.
        (?:(?:(?<![a-z])|(?![a-z])|(?=sch))(?P<label>{any_of(labels)})
           \ ?(?:\((?P<heading>mm|m2|m)\))?[은는이가:=-]?\ ?)?
        (?:
            (?P<shape>{_NUMBER}(?:\ ?[x×*]\ ?{_NUMBER}){{1,2}})
            (?:\ ?\(?(?P<shape_unit>mm|cm|m)(?![a-z\d])\)?)?
          | (?:(?:(?P<whole>\d{{1,2}})(?:[-.\ ]|과\ ?))??(?P<fraction>[1357]/[248])(?!\d)|(?P<first>{_NUMBER}))
            (?:\ ?(?P<unit>{unit}))?
            (?(first)
                (?P<half>(?<=인치)\ ?반)?(?:\ ?(?P<bound>이하|미만|이상|초과|이내))?
                (?:(?:\ ?(?:~|에서|부터)\ ?|-|(?<=초과|이상)(?P<run_on>\ ?))
                   (?P<second>{_NUMBER})(?:\ ?(?P<last_unit>{unit}))?(?:\ ?(?P<last_bound>이하|미만))?
                   # With no sign between them, two numbers are a range only as "50 초과 100 이하".
                   (?(run_on)(?<=이하|미만)))?)
        )
        (?(label)|(?:\ ?(?P<label_after>{sides})(?<![a-z])(?![은는이가:=]?\ ?(?!{_NUMBER}\ ?(?:{no_side}))[\d(]))?)
    """
    return re.compile(pattern, re.VERBOSE), labels, units


def _measure(match: re.Match[str]) -> Measure:
    _, labels, units = _grammar()
    text = match[0].strip()
    if len(text) > _LONGEST_NUMBER and any(len(number) > _LONGEST_NUMBER for number in re.findall(_NUMBER, text)):
        return Measure(text, ())
    if match["shape"]:
        sides = [_number(side) for side in re.findall(_NUMBER, match["shape"])]
        unit = units_by_spelling().get(match["shape_unit"])
        return Measure(text, _shape(sides, match["shape_unit"]), written_in=unit)
    if match["fraction"]:
        return Measure(text, _inches(int(match["whole"] or 0) + Fraction(match["fraction"])))
    span = _span(match)
    spelling = match["last_unit"] or match["unit"] or match["heading"] or ""
    unit = units_by_spelling().get(spelling)
    label = labels.get(match["label"] or match["label_after"])
    kind = units.get(spelling)
    if kind in ("inch", "b") and span.value is not None:
        inches = _inches(Fraction(span.value) + (Fraction(1, 2) if match["half"] else 0))
        return Measure(text, (("brick", span), *inches) if kind == "b" else inches, span.value)
    if kind == "square" and span.value is not None:
        return Measure(text, _shape([span.value] * 2, "mm"), span.value)
    if stated := label if label and label != "area" and kind != "other" else kind:
        return Measure(text, _stated(stated, span, unit), span.value, written_in=unit)
    if unit is None:
        return Measure(text, (*_sizes(span, rounded=False), ("thickness", span)), span.value, is_bare=True)
    could_be_quantity = span.value is not None and not label and unit.size >= 1
    return Measure(text, _implied(span, unit), span.value, unit if could_be_quantity else None, written_in=unit)


def _number(text: str) -> Decimal:
    return Decimal(text.replace(",", ""))


def _span(match: re.Match[str]) -> Span:
    first, bound = _number(match["first"]), match["bound"]
    if match["second"]:
        low, high = sorted((first, _number(match["second"])))
        return Span(low, high, bound == "초과", match["last_bound"] == "미만")
    if bound in ("이상", "초과"):
        return Span(first, None, low_open=bound == "초과")
    return Span(None, first, high_open=bound == "미만") if bound else Span.at(first)


def _stated(kind: str, span: Span, unit: Unit | None) -> tuple[Reading, ...]:
    metres = unit.size if unit and unit.dimension == "length" else None
    if kind in ("height", "width", "length"):
        return ((kind, span.scaled(metres or Decimal(1))),)
    if metres:
        span = span.scaled(metres * _THOUSAND)
    if kind == "nominal":
        return ("pipe", span), ("size", span)
    return _sizes(span, rounded=True) if kind == "diameter" else ((kind, span),)


def _implied(span: Span, unit: Unit) -> tuple[Reading, ...]:
    scaled = span.scaled(unit.size)
    if unit.dimension == "length" and unit.size < 1:
        mm = scaled.scaled(_THOUSAND)
        return ("thickness", mm), *_sizes(mm, rounded=False)
    kinds = {"m": ("height", "width"), "㎡": ("area",), "kg": ("pressure",)}
    return tuple((kind, scaled) for kind in kinds.get(unit.name, ()))


def _sizes(mm: Span, *, rounded: bool) -> tuple[Reading, ...]:
    nominal = mm.value and pipes.from_outside_diameter(mm.value, rounded=rounded)
    return ("pipe", Span.at(nominal) if nominal else mm), ("size", mm)


def _inches(inches: Fraction) -> tuple[Reading, ...]:
    nominal = pipes.from_inches(inches)
    if nominal is None:
        # A span with no ends and a side that nothing has: the size was said, and is in no table.
        return tuple((kind, Span(None, None, sides=(Decimal(0),))) for kind in ("pipe", "size"))
    # PVC and cast iron call three inches 75.
    also = (("size", Span.at(Decimal(75))),) if inches == 3 else ()
    return ("pipe", Span.at(nominal)), ("size", Span.at(nominal)), *also


def _shape(sides: list[Decimal], unit: str | None) -> tuple[Reading, ...]:
    """A tile or a window is looked up by its area. Without a unit, no side in mm is as short as 20."""
    metres = units_by_spelling()[unit or ("m" if max(sides) < 20 else "mm")].size
    scaled = tuple(sorted(side * metres for side in sides))
    area = (("area", Span.at(Decimal(math.prod(scaled)))),) if len(sides) == 2 else ()
    return ("shape", Span(None, None, sides=scaled)), *area
