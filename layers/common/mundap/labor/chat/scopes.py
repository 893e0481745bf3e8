"""Which items of a list a surcharge or a trade is said of, when it stands before or between them."""

from collections.abc import Sequence

from mundap.labor.chat import notices
from mundap.labor.chat.conditions import Condition, Subject
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.phrases import says
from mundap.labor.chat.quantities import amounts_in
from mundap.labor.chat.requests import Request
from mundap.labor.chat.stops import RefusedError
from mundap_shared.frozen import replace


def in_scope(requests: Sequence[Request], desk: Desk) -> list[Request]:
    """What follows the whole list is left as it is, and so goes to every item."""
    if len(requests) < 2 or not any(request.conditions for request in requests):
        return list(requests)
    counted = [at for at, request in enumerate(requests) if amounts_in(desk.search(request.text))]
    if len(counted) < 2:
        return list(requests)
    apart = [at for at, request in enumerate(requests) if _is_only_conditions(request, desk)]
    is_headed = bool(apart) and apart[0] < counted[0]
    by_rows = requests[counted[0]].row != requests[counted[-1]].row
    heading = _leading(requests[counted[0]])
    done: list[Request] = []
    is_used = False
    for at, request in enumerate(requests):
        if at not in apart:
            heading = _under(heading, _leading(request)) if _share_a_name(heading, _leading(request)) else heading
            is_item = at in counted or bool(desk.search(request.text).query.terms)
            done.append(replace(request, conditions=_under(heading, request.conditions)) if is_item else request)
            is_used = is_used or is_item
        elif is_used and done[-1].row == request.row and (by_rows or _is_a_note(at, counted, apart, is_headed)):
            done[-1] = replace(done[-1], conditions=_under(done[-1].conditions, request.conditions))
        elif at > counted[-1]:
            done.append(request)
        elif at < counted[0] or (is_headed and _share_a_name(heading, request.conditions)):
            heading, is_used = _under(heading, request.conditions), is_used and not by_rows
        else:
            raise RefusedError(notices.whose_condition(request.conditions[0].words.strip()))
    return done


def _is_only_conditions(request: Request, desk: Desk) -> bool:
    query = desk.search(request.text).query
    has_words = query.terms or query.measures or query.sections or query.leftovers or query.verbs
    return bool(request.conditions) and not (has_words or request.marks or request.number or request.denied)


def _is_a_note(at: int, counted: list[int], apart: list[int], is_headed: bool) -> bool:
    """In "유로폼 300헤베, 야간, 카페트 100헤베, 주간" each is about the item before it."""
    return not is_headed and (at < counted[-1] or apart[0] < counted[-1])


def _leading(first: Request) -> tuple[Condition, ...]:
    """ "야간으로" and "잡부 빼고" open a list. A bare "야간" may be a part of the first item's name."""
    rest, leading = first.typed, list[Condition]()
    for condition in first.conditions:
        if rest.startswith(condition.words.strip()):
            rest = rest.removeprefix(condition.words.strip()).lstrip()
            leading.append(condition)
    last = leading[-1] if leading else None
    heads = last and (last.verdict or last.percent or says("conditions.heads", last.words))
    return tuple(leading) if heads else ()


def _share_a_name(heading: tuple[Condition, ...], later: tuple[Condition, ...]) -> bool:
    """주간 ends the heading 야간. 협소 may end it, or add to it."""
    return any(this.names == that.names for this in heading for that in later)


def _under(outer: tuple[Condition, ...], own: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """What is said of the item itself outranks a heading."""
    names = {condition.names for condition in own}
    is_reset = any(condition.subject is Subject.EVERY_SURCHARGE for condition in own)
    kept = (c for c in outer if c.names not in names and not (is_reset and c.subject is Subject.SURCHARGE))
    return (*kept, *own)
