"""Whether words beside an estimate ask for another line, correct one, or only mention a work."""

from mundap.labor.chat import items, targets
from mundap.labor.chat.adjusting import with_footnotes
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Line
from mundap.labor.chat.phrases import phrase, says
from mundap.labor.chat.quantities import amounts_in
from mundap.labor.chat.requests import Request
from mundap.labor.search.matching import Match
from mundap_shared.frozen import replace
from mundap_shared.wire.labor import Outcome


def is_a_remark(request: Request, alone: Match) -> bool:
    """ "비계는 이미 있어요" names a work and asks for no price."""
    asks = any(says(row, request.typed) for row in ("asks.cost", "asks.lookup", "words.supposes", "words.intends"))
    if asks or request.marks or request.number or alone.query.measures or alone.query.sections:
        return False
    is_a_statement = says("words.statement", request.typed) and not says("words.also", request.typed)
    return bool(items.unknown_words(alone.query) and not alone.names_work) or is_a_statement


def is_a_guess(alone: Match) -> bool:
    """방수턱 finds the 방수 works, which is too little to give up an item for."""
    return alone.outcome is Outcome.PARTIAL and not alone.names_work


def gives_another_row(line: Line, request: Request, desk: Desk) -> bool:
    """With a quantity of its own and no word of correction, as "100A 5개소" does after 200A."""
    joint = desk.search(*line.said, request.text)
    corrects = request.number or request.marks or request.lead or says("words.corrects", request.typed)
    is_other = items.chooses(joint) and [norm.entity_id for norm in joint.items] != [line.entity_id]
    is_other = is_other or _adds_a_footnote(line, request, desk)
    amounts = amounts_in(joint)
    return bool(line.entity_id and line.amount and is_other and amounts and amounts != [line.amount] and not corrects)


def is_in_contrast(line: Line, request: Request, desk: Desk) -> bool:
    """ "벽은 110헤베" is said beside the floor, not in its place."""
    topic = phrase("words.topic").match(request.text)
    if topic is None:
        return False
    is_other = items.chooses(desk.search(*line.said, topic[0])) and not targets.describes(line, topic[0], desk)
    return is_other or _adds_a_footnote(line, replace(request, text=topic[0]), desk)


def _adds_a_footnote(line: Line, request: Request, desk: Desk) -> bool:
    said = with_footnotes(line, replace(request, conditions=()), desk).conditions
    return bool({condition.names[0] for condition in said} - {surcharge.kind for surcharge in line.surcharges})
