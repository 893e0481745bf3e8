"""Which lines a request takes out of the estimate. A part of an item cannot be taken out, and is refused."""

from mundap.labor.chat import items, notices, targets
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.chat.phrases import says
from mundap.labor.chat.quantities import amounts_in
from mundap.labor.chat.requests import Mark, Request
from mundap.labor.chat.stops import RefusedError


def lines_kept(request: Request, estimate: Estimate, desk: Desk) -> list[Line]:
    """For "유로폼만 남겨줘"."""
    by_number = [line for line in estimate.lines if line.number == request.number]
    kept = targets.lines_called(estimate, request.text, desk) if request.number is None else by_number
    alone = desk.search(request.text)
    if not kept or items.unknown_words(alone.query) or amounts_in(alone) or request.conditions:
        raise RefusedError(notices.NOTHING_TO_REMOVE)
    return kept


def points_at_a_line(request: Request, estimate: Estimate, desk: Desk) -> bool:
    """False when it gives only a quantity to take off."""
    alone = desk.search(request.text)
    says_nothing = not (alone.query.terms or alone.query.measures or alone.query.leftovers)
    if says_nothing and not request.number and _is_vague(request, estimate):
        raise RefusedError(notices.NOTHING_TO_REMOVE)
    if estimate.lines and (request.number or says_nothing or targets.lines_called(estimate, request.text, desk)):
        return True
    if amounts_in(alone) and estimate.lines and not targets.names_an_item(alone):
        return False
    raise RefusedError(notices.NOTHING_TO_REMOVE)


def _is_vague(request: Request, estimate: Estimate) -> bool:
    """A bare "빼고 보자" is hardly about the only item that there is to look at."""
    points = request.marks & {Mark.EARLIER, Mark.EVERY} or says("words.pronoun", request.typed)
    return not points and len(estimate.lines) == 1 and all(line.entity_id for line in estimate.lines)


def takes_all_of(line: Line, request: Request, desk: Desk) -> bool:
    """False when it takes off some of the quantity."""
    alone = desk.search(request.text)
    if amounts_in(alone) not in ([], [line.amount]):
        return False
    joint = desk.search(*line.said, request.text)
    another_row = line.entity_id and [norm.entity_id for norm in joint.items] != [line.entity_id]
    is_half = says("words.half_the_work", request.text) or says("words.out_of", request.text)
    is_unclear = any(word[:2] not in " ".join(line.said) for word in items.unknown_words(alone.query))
    # In "특별인부 하루치 빼줘" or "유로폼 100 빼줘" it is something less than the item that is to go.
    is_a_part = any(c.verdict is None for c in request.conditions) or (joint.spare and not amounts_in(alone))
    if is_half or another_row or is_unclear or is_a_part or (line.entity_id and items.stray_terms(joint)):
        raise RefusedError(notices.NOTHING_TO_REMOVE)
    return True
