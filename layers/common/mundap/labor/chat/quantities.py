"""The numbers of a message that are no part of the spec: the quantity, and what converts it."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal

from mundap.labor.chat import notices
from mundap.labor.chat.estimate import Amount, Line
from mundap.labor.chat.phrases import phrase, says
from mundap.labor.chat.requests import Mark, Request
from mundap.labor.figures import QUANTITY_PLACES, half_up
from mundap.labor.norms import Norm
from mundap.labor.search.attributes import measured_by
from mundap.labor.search.matching import Match
from mundap.labor.search.measures import Measure, take_measures
from mundap.labor.tables import listed
from mundap.labor.units import UnitError, convert, is_counted, unit_named

_CEILING = 10**9
_SURCHARGED_FROM_M = 10
# "두께 15" is as likely centimetres as millimetres.
_LEAST_BARE_THICKNESS_MM = 50
# "높이 2400" is in millimetres, and "폭 90" may be in centimetres. The book's own rows go higher.
_MOST_BARE_SIDE_M = 20
_MOST_BARE_HEIGHT_M = 100
_UNIT_BY_SIDES = {2: "㎡", 3: "㎥"}
_SIDES = {"height": "height_m", "width": "height_m", "thickness": "thickness_mm"}


def kind_of(measure: Measure) -> str | None:
    return measure.readings[0][0] if measure.readings else None


def amounts_in(match: Match) -> list[Amount]:
    return [amount for measure in match.spare for amount in _amounts(measure)]


def _amounts(measure: Measure) -> Iterator[Amount]:
    """One for a quantity or a shape, and its ends for a range."""
    if kind_of(measure) == "shape":
        if sides := measure.sides:
            yield Amount(quantity=Decimal(math.prod(sides)), unit=_UNIT_BY_SIDES[len(sides)])
        return
    unit = measure.written_in
    is_labelled = not measure.text[:1].isdigit() or measure.text.endswith(("높이", "폭", "두께"))
    if unit and unit.size >= 1 and (kind_of(measure) == "length" or not is_labelled) and "/" not in measure.text:
        for number in re.findall(r"(?<![m^\d])\d[\d,]*(?:\.\d+)?", measure.text):
            yield Amount(quantity=Decimal(number.replace(",", "")), unit=unit.name)


def is_countable(quantity: Decimal) -> bool:
    return 0 < quantity < _CEILING and quantity == half_up(quantity, QUANTITY_PLACES)


def in_unit(line: Line, unit: str) -> Decimal | None:
    if line.amount is None:
        return None
    try:
        sides = {"thickness_mm": line.thickness_mm, "height_m": line.height_m}
        return convert(line.amount.quantity, line.amount.unit, unit, **sides).quantity
    except UnitError:
        return None


def fits(amount: Amount, unit: str) -> bool:
    return in_unit(Line(number=0, amount=amount), unit) is not None


def with_both(before: Line, said: list[Amount], after: Line, marks: frozenset[Mark]) -> Line:
    """Quantities that one message gives for one item may be its parts, so their sum is offered first."""
    earlier = before.offered or ((before.amount,) if before.amount else ())
    if len(said) != 1 or not earlier:
        return after
    if marks:
        shifted = (moved(amount, said[0], 1 if Mark.ADD in marks else -1) for amount in before.offered)
        is_a_step = before.offered and marks & {Mark.ADD, Mark.SUBTRACT, Mark.REMOVE}
        return after.but(amount=before.amount, offered=tuple(filter(None, shifted))) if is_a_step else after
    total = moved(earlier[0], said[0], 1)
    return after.but(amount=None, offered=tuple(dict.fromkeys(filter(None, (total, *earlier, *said)))))


def has_other_sides(line: Line, match: Match) -> bool:
    """Whether a height or a thickness is said that is not the one that converts the line's quantity."""
    said = ((_SIDES.get(kind_of(measure) or ""), measure) for measure in match.spare if not [*_amounts(measure)])
    return any(field and getattr(line, field) not in (None, m.as_a(kind_of(m) or "")) for field, m in said)


def moved(old: Amount, by: Amount, sign: int) -> Amount | None:
    step = in_unit(Line(number=0, amount=by), old.unit) if old.unit else None
    quantity = old.quantity + sign * step if step else None
    return Amount(quantity=quantity, unit=old.unit) if quantity and is_countable(quantity) else None


class Numbers:
    """Reads one request's spare numbers into a line. A number that has no place there becomes a doubt."""

    def __init__(self, request: Request, match: Match, work: Norm | None, notes: list[str]) -> None:
        self._request = request
        self._match = match
        self._work = work
        self._own_unit = work.unit if work else None
        self._notes = notes

    def read_into(self, line: Line, *, quantity_is_asked: bool) -> Line:
        counting = {measure: found for measure in self._match.spare if (found := self._counts(measure))}
        spare = [measure for measure in self._match.spare if measure not in counting]
        bare = [measure for measure in spare if measure.is_bare and measure.value is not None]
        amounts = [amount for measure in self._match.spare for amount in counting.get(measure, ())]
        is_sure = all(measure.value is not None or self._is_the_extent(measure) for measure in counting)
        self._notes += (notices.multiplied(m, found[0]) for m, found in counting.items() if m.sides)
        amounts = _repeated(amounts) if any(measure.sides for measure in counting) else amounts
        if not amounts and (tons := self._tons(spare)):
            amounts = [Amount(quantity=measure.value or Decimal(0), unit="ton") for measure in tons]
            spare = [measure for measure in spare if measure not in tons]
        elif not amounts and len(bare) == 1:
            amounts = [Amount(quantity=bare[0].value or Decimal(0), unit=self._own_unit)]
            alone = len(self._match.query.measures) == 1
            is_sure = (quantity_is_asked and alone) or says("words.quantity", self._request.text)
            is_sure = is_sure or (alone and (self._denies_the_quantity(line) or self._has_no_other_figure(line)))
            spare.remove(bare[0])
        is_sure = is_sure and (quantity_is_asked or not self._may_be_a_height(line))
        line = line.doubting(*phrase("quantities.floor_plan").findall(self._request.typed))
        if line.amount and not quantity_is_asked and says("quantities.per_unit", self._request.typed):
            amounts = []
        line = self._with_amounts(line.doubting(*self._part_of(line, amounts)), amounts, is_sure)
        return self._with_sides(line, spare)

    def _counts(self, measure: Measure) -> list[Amount]:
        """A shape is a quantity only of work that goes by area or volume: three sides may be a room's."""
        own = unit_named(self._own_unit).dimension if self._own_unit else None
        suits = own in (None, "volume") or (own == "area" and len(measure.sides) == 2)
        return list(_amounts(measure)) if suits or not measure.sides else []

    def _is_the_extent(self, shape: Measure) -> bool:
        """Rather than perhaps a board's size, numbers in another unit, or the floor of a room whose walls are meant."""
        has_a_height = any(kind_of(measure) == "height" for measure in self._match.spare)
        return shape.is_an_expanse and shape.written_in is not None and not has_a_height

    def _denies_the_quantity(self, line: Line) -> bool:
        """In "350 아니고 420" the first number shows what the second is."""
        denied = self._request.denied.replace(",", "")
        is_own = line.amount and line.amount.unit in (None, self._own_unit)
        return bool(is_own and line.amount and denied == f"{line.amount.quantity:f}")

    def _has_no_other_figure(self, line: Line) -> bool:
        """ "350으로" can only be the quantity of an item with no size, rate or height."""
        is_own = line.entity_id and line.amount and line.amount.unit in (None, self._own_unit)
        is_plain = self._work and not (line.has_other_figures or self._request.conditions or measured_by(self._work))
        return bool(is_own and is_plain and says("quantities.set_to", self._request.typed))

    def _may_be_a_height(self, line: Line) -> bool:
        """ "35m" of a scaffold that already has its area and its height."""
        has_both = line.height_m and line.amount and line.amount.unit != "m" and self._own_unit != "m"
        return bool(has_both) and any(m.unit and m.unit.name == "m" for m in self._match.spare)

    def _part_of(self, line: Line, amounts: list[Amount]) -> list[str]:
        """ "3개소는 야간" is about some of the quantity, which one line cannot hold."""
        differs = self._request.conditions or self._match.variant_words
        is_less = line.amount and amounts and amounts[0].quantity < line.amount.quantity
        topics = [c.words.strip() for c in self._request.conditions if says("words.topic", c.words) and not c.verdict]
        return [*phrase("words.part").findall(self._request.text), *topics] if differs and is_less else []

    def _tons(self, spare: list[Measure]) -> list[Measure]:
        """5t is a thickness, except of work that goes by weight."""
        by_weight = self._own_unit and unit_named(self._own_unit).dimension == "mass"
        return [measure for measure in spare if by_weight and re.fullmatch(r"[\d.,]+ ?t", measure.text)]

    def _with_amounts(self, line: Line, amounts: list[Amount], is_sure: bool) -> Line:
        if self._request.negatives or not all(is_countable(amount.quantity) for amount in amounts):
            self._notes.append(notices.BAD_QUANTITY)
            return line
        if not amounts:
            return line
        if len(amounts) > 1 or not is_sure:
            return line.but(offered=tuple(amounts))
        marks = self._request.marks
        sign = 1 if Mark.ADD in marks else -1 if marks & {Mark.SUBTRACT, Mark.REMOVE} else 0
        if sign > 0 and says("quantities.in_all", self._request.typed):
            return line.but(amount=amounts[0], offered=())
        if line.amount and (results := self._results(line.amount, amounts[0], sign)):
            return line.but(offered=results)
        if sign and line.amount:
            return self._changed_by(line, line.amount, amounts[0], sign)
        return line.but(amount=amounts[0], offered=())

    def _results(self, old: Amount, said: Amount, sign: int) -> tuple[Amount, ...]:
        """What the quantity may become, when the words leave open whether it is the new one or a difference."""
        request, query = self._request, self._match.query
        old = Amount(quantity=old.quantity, unit=old.unit or self._own_unit)
        more, less = moved(old, said, 1), moved(old, said, -1)
        if sign:
            is_open = sign > 0 and says("quantities.entered", request.typed) and not says("words.also", request.typed)
            return (more, said) if is_open and more and not says("quantities.more", request.typed) else ()
        if (step := _denied_step(request.denied, old)) and (without_it := moved(old, step, -1)):
            return tuple(filter(None, (moved(without_it, said, 1), said)))
        if Mark.CHANGE in request.marks or says("quantities.set_to", request.typed):
            return ()
        if says("words.also", request.typed) and not (request.conditions or says("words.quantity", request.text)):
            return (more, said) if more else ()
        # Where the book does not go by the part, "슬라브 150헤베" may be more of the work or all of it.
        of_the_work = (*self._match.work_words, *self._match.variant_words)
        if said != old and any(t.text in listed("words", "parts") and t.text not in of_the_work for t in query.terms):
            return tuple(filter(None, (more, said)))
        is_unread = not all(says("quantities.restating", verb) for verb in query.verbs)
        lacks_a_height = said.unit == "m" and any("height" in c.names[0] and not c.value for c in request.conditions)
        is_open = is_unread or lacks_a_height or request.may_be_a_step or says("quantities.a_part", request.typed)
        is_open = is_open and said != old
        return tuple(filter(None, (said, more, less))) if is_open else ()

    def _changed_by(self, line: Line, old: Amount, by: Amount, sign: int) -> Line:
        unit = old.unit or self._own_unit or by.unit or ""
        step = in_unit(line.but(amount=by), unit)
        if step is None or not is_countable(old.quantity + sign * step):
            self._notes.append(notices.cannot_move(old.written(unit), by.written(unit)))
            return line
        return line.but(amount=Amount(quantity=old.quantity + sign * step, unit=old.unit), offered=())

    def _with_sides(self, line: Line, spare: list[Measure]) -> Line:
        """A height that chose the row can also turn a length into an area."""
        placed = [m for m in self._match.query.measures if m not in self._match.spare and kind_of(m) == "height"]
        taken: set[str] = set()
        for measure in (*placed, *spare):
            kind = kind_of(measure) or ""
            field, value = _SIDES.get(kind), measure.as_a(kind)
            if measure in placed:
                line = line.but(height_m=value if value and is_countable(value) else None)
                if (value or 0) > _MOST_BARE_HEIGHT_M and not measure.written_in:
                    line = line.doubting(measure.text)
            elif (
                field is None or field in taken or not (value and is_countable(value)) or not self._uses(line, measure)
            ):
                line = line.doubting(measure.text)
            elif kind == "thickness" and value < _LEAST_BARE_THICKNESS_MM and not _has_a_unit(measure):
                self._notes.append(notices.THICKNESS_NEEDS_A_UNIT)
                line = line.but(thickness_mm=None)
            elif kind != "thickness" and value > _MOST_BARE_SIDE_M and not measure.written_in:
                self._notes.append(notices.HEIGHT_NEEDS_A_UNIT)
                line = line.but(height_m=None)
            else:
                side = self._side(getattr(line, field), value)
                line = line.but(**{field: side}) if is_countable(side) else line.doubting(measure.text)
            taken.add(field or "")
        return line

    def _side(self, old: Decimal | None, said: Decimal) -> Decimal:
        """ "두께 5cm 더" gives the difference."""
        marks = self._request.marks
        if old is None or amounts_in(self._match):
            return said
        if Mark.ADD in marks and not says("quantities.entered", self._request.typed):
            return old + said
        return old - said if marks & {Mark.SUBTRACT, Mark.REMOVE} else said

    def _uses(self, line: Line, side: Measure) -> bool:
        """Whether the side may convert the quantity, or else is sure to have no bearing on the price."""
        units = (line.amount and line.amount.unit, self._own_unit)
        given, own = (unit_named(unit).dimension if unit else None for unit in units)
        if kind_of(side) == "thickness":
            return own in (None, "volume") or given == "volume" or (_is_stated(side) and own == "area")
        converts = given != own and "length" in (given, own) and {given, own} & {"area", "volume"}
        return bool(converts) or (side.as_a("height") or 0) < _SURCHARGED_FROM_M


def _denied_step(denied: str, old: Amount) -> Amount | None:
    """After "50헤베 추가", "50헤베 말고 60헤베" corrects what was added."""
    amounts = [amount for measure in take_measures(denied)[0] for amount in _amounts(measure)] if denied else []
    return amounts[0] if len(amounts) == 1 and amounts[0].unit == old.unit else None


def _repeated(amounts: list[Amount]) -> list[Amount]:
    """ "3x4m 5개소" may be five of that size, or that much in all."""
    counts = [amount for amount in amounts if is_counted(amount.unit or "")]
    extents = [amount for amount in amounts if amount not in counts]
    if not len(counts) == len(extents) == 1:
        return amounts
    return [Amount(quantity=extents[0].quantity * counts[0].quantity, unit=extents[0].unit), *extents]


def _has_a_unit(measure: Measure) -> bool:
    return bool(measure.written_in) or "t" in measure.text or "티" in measure.text


def _is_stated(measure: Measure) -> bool:
    return len(measure.readings) == 1
