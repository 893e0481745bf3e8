"""A quantity that is given as a multiple of the one there is: 두 배로, 절반으로, 3분의 1로."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from mundap.korean.numerals import native_at, whole_number
from mundap.labor.chat import notices, targets
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Amount, Estimate, Line
from mundap.labor.chat.phrases import phrase, says, without
from mundap.labor.chat.quantities import is_countable
from mundap.labor.chat.requests import Mark, Request
from mundap.labor.chat.stops import WhichLineError
from mundap.labor.figures import half_up
from mundap.labor.search.matching import NOT_SPLIT
from mundap.labor.units import is_counted
from mundap_shared.frozen import Frozen

_PLACES_OFFERED = 2


class Scaling(Frozen):
    numbers: list[int]
    """Of the lines that it is about."""
    factors: tuple[Fraction, ...]
    """Two where the words can be taken both ways."""
    is_sure: bool
    """False when it may be about a rate or a size rather than the quantity."""


def scalings_in(
    requests: Sequence[Request], estimate: Estimate, asked: str | None, desk: Desk
) -> dict[Request, Scaling]:
    """Beside a name, a number or a verb that belongs to no scaling, there are none.

    "유로폼이랑 타일 두 배로" and "1번 빼고 전부 두 배로" are cut into two requests, and neither half stands alone.
    """
    is_only_topic = len(requests) == 1 and asked in (None, "quantity", "line")
    found: dict[Request, re.Match[str]] = {}
    for request in requests if estimate.lines else ():
        if said := says("words.may_scale", request.typed) and phrase("words.scaling").fullmatch(request.typed):
            found[request] = said
        elif request.text or not any(condition.verdict or condition.percent for condition in request.conditions):
            return {}
    scalings = {request: _scaling(request, said, estimate, is_only_topic, desk) for request, said in found.items()}
    return {request: scaling for request, scaling in scalings.items() if scaling}


def _scaling(
    request: Request, said: re.Match[str], estimate: Estimate, is_only_topic: bool, desk: Desk
) -> Scaling | None:
    """Only for a request that says nothing else, since a wage, a crew or a size can be doubled as well."""
    name = without("marks.every", without("marks.earlier", without("words.item_number", said["lead"]))).strip()
    lines = _called(name, estimate, desk) if name else list(estimate.lines)
    if request.number is not None or (Mark.EARLIER in request.marks and not name):
        lines = [line for line in lines if line.number == (request.number or estimate.focus)]
    factors = _factors(said.groupdict())
    if request.conditions or not (lines and factors):
        return None
    if len(lines) > 1 and Mark.EVERY not in request.marks:
        raise WhichLineError(request, lines)
    has_other_figures = any(line.has_other_figures for line in lines)
    is_sure = bool(said["quantity"] or name) or (is_only_topic and not has_other_figures)
    return Scaling([line.number for line in lines], factors, is_sure)


def scaled_lines(scaling: Scaling, estimate: Estimate, desk: Desk, notes: list[str]) -> list[Line]:
    return [_scaled(line, scaling, desk, notes) for line in estimate.lines if line.number in scaling.numbers]


def _scaled(line: Line, scaling: Scaling, desk: Desk, notes: list[str]) -> Line:
    """A product that is in doubt, or is not a quantity as it stands, is offered and not applied."""
    if line.amount is None:
        notes.append(notices.NOTHING_TO_SCALE)
        return line
    work, unit = desk.work(line), line.amount.unit
    products = [Fraction(line.amount.quantity) * factor for factor in scaling.factors]
    whole = is_counted(unit or (work.unit if work else ""))
    quantities = list(dict.fromkeys(quantity for product in products for quantity in _near(product, whole)))
    amounts = tuple(Amount(quantity=quantity, unit=unit) for quantity in quantities if is_countable(quantity))
    if not amounts:
        notes.append(notices.BAD_QUANTITY)
        return line
    is_exact = len(products) == 1 and Fraction(amounts[0].quantity) == products[0]
    return (
        line.but(amount=amounts[0]) if scaling.is_sure and is_exact and not line.offered else line.but(offered=amounts)
    )


def _near(product: Fraction, whole: bool) -> Iterator[Decimal]:
    quantity = Decimal(product.numerator) / product.denominator
    if whole:
        yield from (Decimal(math.floor(product)), Decimal(math.ceil(product)))
    else:
        yield quantity if is_countable(quantity) else half_up(quantity, _PLACES_OFFERED)


def _factors(said: dict[str, str | None]) -> tuple[Fraction, ...]:
    """ "두 배 늘려줘" is twice as much to most people, and three times to some."""
    if said["percent"]:
        share = Fraction(said["percent"]) / (100 if said["more"] else -100)
        is_a_step = said["quantity"] and (said["more"] or said["less"]) and not said["to"]
        return (1 + share,) if is_a_step and share > -1 else ()
    factor = _factor(said)
    if not factor:
        return ()
    goes_its_way = factor > 1 if said["more"] else factor < 1 if said["less"] else True
    as_the_result = [factor] if goes_its_way else []
    step = factor if said["more"] else -factor if said["less"] else None
    as_a_step = [1 + step] if step and not said["to"] and step > -1 else []
    return tuple(dict.fromkeys([*as_the_result, *as_a_step]))


def _factor(said: dict[str, str | None]) -> Fraction | None:
    if said["times"]:
        return _number(said["times"])
    if said["parts"] and said["taken"]:
        parts, taken = _number(said["parts"]), _number(said["taken"])
        return taken / parts if parts and taken else None
    return Fraction(1, 2)


def _number(word: str) -> Fraction | None:
    if word[0].isdigit():
        return Fraction(word)
    native = native_at(word, 0)
    number = native[0] if native and native[1] == len(word) else whole_number(word)
    return Fraction(number) if number else None


def _called(name: str, estimate: Estimate, desk: Desk) -> list[Line]:
    """The lines that the words name, if they are all words of the book and change nothing of the item."""
    terms = "".join(term.text for term in desk.search(name).query.terms)
    named = targets.lines_named(estimate, name, desk) if terms == name.replace(" ", "") else []
    joints = [(line, desk.search(*line.said, name)) for line in named]
    return [
        line
        for line, joint in joints
        if [norm.entity_id for norm in joint.items] == [line.entity_id]
        and not (joint.unmatched or NOT_SPLIT in joint.notes)
    ]
