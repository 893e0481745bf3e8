"""Whether words beside an estimate ask for another line, correct one, or only mention a work."""

from mundap.labor.chat import items, targets
from mundap.labor.chat.adjusting import with_footnotes
from mundap.labor.chat.conditions import Subject
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.chat.phrases import phrase, says
from mundap.labor.chat.quantities import amounts_in, has_other_sides
from mundap.labor.chat.requests import Mark, Request
from mundap.labor.search.matching import Match
from mundap.labor.search.spelling import spelled, words_in
from mundap.labor.tables import listed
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
    is_other = items.chooses_another(joint, line) or _adds_a_footnote(line, request, desk)
    amounts = amounts_in(joint)
    return bool(line.entity_id and line.amount and is_other and amounts and amounts != [line.amount] and not corrects)


def is_in_contrast(line: Line, request: Request, desk: Desk) -> bool:
    """ "벽 110헤베" is said beside the floor, not in its place. So is "100A는 5개소" beside 200A."""
    terms = desk.search(request.text).query.terms
    if terms and all(term.text in listed("words", "surfaces") for term in terms):
        return True
    topic = phrase("words.topic").match(request.text)
    if topic is None:
        return False
    is_other = items.chooses(desk.search(*line.said, topic[0])) and not targets.describes(line, topic[0], desk)
    return is_other or _adds_a_footnote(line, replace(request, text=topic[0]), desk)


def is_done_otherwise(line: Line, request: Request, joint: Match) -> bool:
    """ "천장도 100헤베", "야간 5개소 추가" and "두께 10cm 50헤베 추가" need a line of their own."""
    kinds = {surcharge.kind for surcharge in line.surcharges}
    new = {c.names[0] for c in request.conditions if c.subject is Subject.SURCHARGE and c.verdict is None}
    by_day = "night" in kinds and any(says("conditions.daytime", c.words) for c in request.conditions)
    return bool(new - kinds or by_day or joint.query.terms or has_other_sides(line, joint))


def with_work_turned(request: Request, estimate: Estimate, desk: Desk) -> Request:
    """ "설치 말고 철거" as "흡음텍스 철거", where the book has taking a thing down as a work of its own."""
    line = estimate.current if len(estimate.lines) == 1 else estimate.line(request.number or 0)
    work, query = line and desk.work(line), desk.search(request.text).query
    actions = listed("words", "installing", "removing")
    if not (line and work and len(query.terms) == 1 and query.terms[0].text in actions):
        return request
    is_more = Mark.ADD in request.marks or says("words.also", request.typed)
    corrects = Mark.CHANGE in request.marks or says("words.supposes", request.typed)
    if request.marks - {Mark.CHANGE, Mark.ADD} or not (is_more or corrects or says("words.only_so", request.typed)):
        return request
    things = [w for w in words_in(spelled(work.work_name.partition("(")[0])) if w not in listed("words", "actions")]
    for name in (" ".join(things), *things[:1]):
        found = desk.search(f"{name} {query.terms[0].text}")
        if found.work and found.work.section == work.section:
            break
        if found.work and found.names_work and found.outcome is not Outcome.PARTIAL:
            turned = replace(request, text=f"{name} {request.text}", lead="", denied="")
            return turned if is_more else replace(turned, marks=frozenset({Mark.CHANGE}), number=line.number)
    return request


def _adds_a_footnote(line: Line, request: Request, desk: Desk) -> bool:
    said = with_footnotes(line, replace(request, conditions=()), desk).conditions
    return bool({condition.names[0] for condition in said} - {surcharge.kind for surcharge in line.surcharges})
