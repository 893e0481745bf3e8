"""One thing that is said of several items, as a request for each: "유로폼이랑 카페트 빼줘", "각각 200헤베"."""

from collections.abc import Sequence

from mundap.labor.chat import items, notices, targets
from mundap.labor.chat.conditions import Subject, Verdict
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate
from mundap.labor.chat.phrases import phrase, says, without
from mundap.labor.chat.quantities import amounts_in, fits
from mundap.labor.chat.requests import Mark, Request
from mundap.labor.chat.stops import RefusedError
from mundap_shared.frozen import replace


def one_for_each(requests: Sequence[Request], estimate: Estimate, desk: Desk) -> list[Request]:
    done: list[Request] = []
    for request in (part for whole in requests for part in _apart(whole, desk)):
        if says("lists.clearing", request.typed) and estimate.lines:
            done += _for(replace(request, text=""), [line.number for line in estimate.lines])
            continue
        if done and (spared := _spared(done[-1], request, estimate, desk)):
            done[-1:] = _for(request, [line.number for line in estimate.lines if line.number not in spared])
            continue
        done = _with(done, request, estimate, desk)
    if len(done) == 1 and says("lists.likewise", done[0].typed) and _numbers(done[0], estimate, desk):
        raise RefusedError(notices.WHAT_TO_CHANGE)
    if done and _is_a_step(done[-1], desk):
        done = [request if request.marks else replace(request, may_be_a_step=True) for request in done]
    return [*_off_the_others(done, estimate, desk), *done]


def _with(earlier: list[Request], request: Request, estimate: Estimate, desk: Desk) -> list[Request]:
    """The names that stand just before a request share what it says."""
    start, listed = len(earlier), list[int]()
    while start and _is_a_name(earlier[start - 1]) and (numbers := _numbers(earlier[start - 1], estimate, desk)):
        start, listed = start - 1, numbers + listed
    own = _numbers(request, estimate, desk) if len(estimate.lines) > 1 else []
    if len({*listed, *own}) > 1 and own and not (_is_a_name(request) and not request.number):
        return [*earlier[:start], *_shared(request, list(dict.fromkeys(listed + own)), estimate, desk)]
    if listed and len(estimate.lines) > 1 and _leaves_out(request, listed, estimate, desk):
        raise RefusedError(notices.ONE_AT_A_TIME)
    if says("lists.each", request.typed):
        return _with_quantity_each(earlier, request, estimate, desk)
    return [*earlier, request]


def _apart(request: Request, desk: Desk) -> list[Request]:
    """A length ends an item only between two works, since it is as often a height: "코킹 600m 코너비드 40m"."""
    if request.conditions or request.number or request.denied or not desk.search(request.text).unmatched:
        return [request]
    for quantity in phrase("lists.quantity").finditer(request.text):
        first, rest = request.text[: quantity.end()].strip(), request.text[quantity.end() :].strip()
        left, right = desk.search(first), desk.search(rest)
        is_whole = left.items and any(fits(amount, left.items[0].unit) for amount in amounts_in(left))
        if is_whole and targets.names_an_item(left) and right.names_subject and amounts_in(right):
            return [replace(request, typed=first, text=first), *_apart(replace(request, typed=rest, text=rest), desk)]
    return [request]


def _off_the_others(requests: list[Request], estimate: Estimate, desk: Desk) -> list[Request]:
    """ "레미콘만 야간" also says that the other lines are not."""
    only = [request for request in requests if request.conditions and says("lists.only", request.typed)]
    if not only or len(only) != len(requests) or any(request.marks for request in only):
        return []
    named = {number for request in only for number in _numbers(request, estimate, desk)}
    kinds = [c for c in only[0].conditions if c.subject is Subject.SURCHARGE and c.verdict in (None, Verdict.ON)]
    off = tuple(replace(condition, verdict=Verdict.OFF) for condition in kinds)
    others = [line.number for line in estimate.lines if line.surcharges and line.number not in named]
    return _for(replace(only[0], text="", conditions=off), others) if named and off else []


def _is_a_step(request: Request, desk: Desk) -> bool:
    moves = request.marks & {Mark.ADD, Mark.SUBTRACT, Mark.REMOVE} and not says("quantities.in_all", request.typed)
    return bool(moves and amounts_in(desk.search(request.text)))


def _is_a_name(request: Request) -> bool:
    says_more = request.marks or request.conditions or request.denied or (request.number and request.text)
    return not (says_more or says("lists.clause", request.typed))


def _numbers(request: Request, estimate: Estimate, desk: Desk) -> list[int]:
    """Of the lines that it names, if its words do nothing else. "카페트하고 코너비드" names two."""
    if request.number:
        return [request.number]
    query = desk.search(request.text).query
    if len(estimate.lines) < 2 or amounts_in(desk.search(request.text)) or items.unknown_words(query):
        return []
    by_word = [targets.lines_named(estimate, word, desk) for word in request.text.split()] if query.terms else []
    if all(len(lines) == 1 for lines in by_word) and len({lines[0].number for lines in by_word}) > 1:
        # In "유로폼은 야간 카페트 빼" each name has something of its own.
        if request.text not in request.typed or says("lists.clause", f"{request.text.rpartition(' ')[0]} "):
            raise RefusedError(notices.ONE_AT_A_TIME)
        return [lines[0].number for lines in by_word]
    called = targets.lines_called(estimate, request.text, desk) if request.text else []
    return [line.number for line in called if len(called) == 1 and targets.describes(line, request.text, desk)]


def _shared(request: Request, numbers: list[int], estimate: Estimate, desk: Desk) -> list[Request]:
    if missing := [number for number in numbers if estimate.line(number) is None]:
        raise RefusedError(notices.no_such_line(missing[0]))
    request = replace(request, text=without("lists.each", request.text).strip() if request.number else "")
    if Mark.KEEP in request.marks and not (request.text or request.conditions):
        others = [line.number for line in estimate.lines if line.number not in numbers]
        return _for(replace(request, marks=frozenset({Mark.REMOVE})), others)
    # "1번이랑 2번 200헤베" may be their sum.
    may_be_a_sum = amounts_in(desk.search(request.text)) and not says("lists.each", request.typed)
    if may_be_a_sum or request.denied or Mark.KEEP in request.marks:
        raise RefusedError(notices.ONE_AT_A_TIME)
    return _for(request, numbers)


def _for(request: Request, numbers: list[int]) -> list[Request]:
    text = without("lists.rest", request.text).strip()
    return [replace(request, text=text, number=number, marks=request.marks - {Mark.EVERY}) for number in numbers]


def _leaves_out(request: Request, listed: list[int], estimate: Estimate, desk: Desk) -> bool:
    """In "유로폼이랑 카페트 200헤베로" the change would reach only the last."""
    named = targets.lines_named(estimate, request.text, desk)
    is_a_name = _is_a_name(request) and _numbers(request, estimate, desk)
    return bool(named) and not is_a_name and all(line.number not in listed for line in named)


def _spared(first: Request, second: Request, estimate: Estimate, desk: Desk) -> list[int]:
    """In "카페트 빼고 나머지 야간" the carpet stays, without the surcharge."""
    is_an_exception = first.marks == {Mark.REMOVE} and says("lists.excepting", first.typed)
    is_for_the_rest = says("lists.rest", second.typed) and not without("lists.rest", second.text).strip()
    return _numbers(first, estimate, desk) if is_an_exception and is_for_the_rest and second.conditions else []


def _with_quantity_each(earlier: list[Request], request: Request, estimate: Estimate, desk: Desk) -> list[Request]:
    plain = replace(request, text=" ".join(without("lists.each", request.text).split()))
    alone = desk.search(plain.text)
    amounts = amounts_in(alone)
    if len(amounts) != 1 or request.number:
        return [*earlier, request]
    if earlier and not any(amounts_in(desk.search(other.text)) for other in earlier):
        named = [
            replace(other, text=f"{other.text} {amounts[0].written()}", marks=plain.marks)
            if targets.names_an_item(desk.search(other.text))
            else other
            for other in earlier
        ]
        return [*named, plain] if named != earlier and alone.query.terms else [*earlier, request]
    works = [desk.work(line) for line in estimate.lines]
    suits_all = len(works) > 1 and all(work and fits(amounts[0], work.unit) for work in works)
    if earlier or alone.query.terms or len(alone.query.measures) > 1 or not suits_all:
        return [*earlier, request]
    return _for(plain, [line.number for line in estimate.lines])
