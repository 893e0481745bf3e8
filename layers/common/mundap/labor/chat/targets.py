"""Which line of the estimate a request is about."""

from collections.abc import Sequence

from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.chat.items import chooses, stray_terms, unknown_words
from mundap.labor.chat.phrases import phrase, says
from mundap.labor.chat.quantities import amounts_in, fits
from mundap.labor.chat.requests import Mark, Request
from mundap.labor.search.matching import NOT_SPLIT, Match
from mundap_shared.frozen import replace
from mundap_shared.wire.labor import Outcome


def names_an_item(alone: Match) -> bool:
    """By its subject, its section or, as "200A SCH 40" does, its sizes."""
    found_by_sizes = alone.work is not None and not alone.query.terms
    return alone.names_subject or alone.names_work or found_by_sizes


def is_about(line: Line, text: str, desk: Desk) -> bool:
    """False when the words name another work than the line's."""
    alone = desk.search(text)
    if not (line.said and names_an_item(alone)):
        return True
    if line.section and alone.names_work and alone.outcome is not Outcome.PARTIAL:
        return line.section in _sections(alone)
    joint = desk.search(*line.said, text)
    return joint.outcome is not Outcome.NONE and not stray_terms(joint)


def lines_named(estimate: Estimate, text: str, desk: Desk) -> list[Line]:
    alone = desk.search(text)
    if not names_an_item(alone):
        return []
    sections, entities = _sections(alone), {norm.entity_id for norm in alone.items}
    if alone.spare and alone.work_words and not chooses(alone) and len(estimate.lines) > 1:
        # A quantity passes over the works that take something down, and one of those may be in the estimate.
        sections |= _sections(desk.search(" ".join(term.text for term in alone.query.terms)))
    lines = [
        line
        for line in estimate.lines
        if line.section in sections or (not line.entity_id and any(w in " ".join(line.said) for w in alone.work_words))
    ]
    by_name = [line for line in lines if desk.search(*line.said, text).work_words]
    lines = by_name or lines
    if len(lines) > 1 and chooses(alone):
        return [line for line in lines if line.entity_id in entities] or lines
    return lines


def lines_called(estimate: Estimate, text: str, desk: Desk) -> list[Line]:
    """Those that the words describe as they are, whichever line is waiting for an answer."""
    named = lines_named(estimate, text, desk)
    return lines_that_are(named or estimate.lines, text, desk) or named


def lines_meant(estimate: Estimate, text: str, desk: Desk) -> list[Line]:
    """More than one when the user has to say which."""
    current = estimate.current
    if current is None or len(estimate.lines) == 1:
        return list(estimate.lines)
    if not desk.is_ready(current, estimate) and is_about(current, text, desk):
        return [current]
    if named := lines_named(estimate, text, desk):
        return named
    if names_an_item(desk.search(text)) and not is_about(current, text, desk):
        return [current]
    return lines_that_take(estimate, text, desk) or [current]


def listed_again(lines: Sequence[Line], text: str, desk: Desk) -> Line | None:
    """A list that is pasted with one more row still means the lines that are there."""
    alone = desk.search(text)
    named = lines_named(Estimate(lines=tuple(lines)), text, desk) if lines and amounts_in(alone) else []
    name = " ".join(term.text for term in alone.query.terms)
    same = lines_that_are(named, text, desk) or [
        line for line in named if len(alone.query.measures) == 1 and describes(line, name, desk)
    ]
    return same[0] if len(same) == 1 else None


def lines_that_take(estimate: Estimate, text: str, desk: Desk) -> list[Line]:
    return [line for line in estimate.lines if _could_take(line, text, desk)]


def lines_that_are(lines: Sequence[Line], text: str, desk: Desk) -> list[Line]:
    """Those that already have the method or the size that is said."""

    def is_so(line: Line, joint: Match) -> bool:
        return joint.outcome is Outcome.EXACT and joint.items[0].entity_id == line.entity_id and chooses(joint)

    return [line for line in lines if is_so(line, desk.search(*line.said, text))]


def describes(line: Line, text: str, desk: Desk) -> bool:
    """Whether the words are true of the line as it is."""
    joint = desk.search(*line.said, text)
    is_the_same = line.entity_id is None or [norm.entity_id for norm in joint.items] == [line.entity_id]
    return is_the_same and not (stray_terms(joint) or joint.spare or NOT_SPLIT in joint.notes)


def without_lead(request: Request, estimate: Estimate, desk: Desk) -> Request:
    """What precedes a denial either says which line is meant, or is part of what is wanted."""
    if request.denied and request.number is None:
        named = lines_named(estimate, f"{request.lead} {request.denied}", desk)
        wanted = lines_named(estimate, request.text, desk)
        if named and wanted and not any(line in named for line in wanted):
            # Both are in the estimate, so the user is only pointing at the other one.
            return replace(request, lead="", denied="")
        request = replace(request, number=named[0].number) if len(named) == 1 else request
    line = estimate.line(request.number or estimate.focus)
    if request.lead and line and line.entity_id:
        lead = desk.search(*line.said, request.lead)
        if lead.outcome is Outcome.EXACT and lead.items[0].entity_id == line.entity_id and not lead.spare:
            return request
    return replace(request, text=f"{request.lead} {request.text}".strip())


def with_line_named(request: Request, estimate: Estimate, desk: Desk) -> Request:
    """ "100A를 125A로" as "1번 125A로": the first words say which line is meant, and the rest what it becomes."""
    said = phrase("words.old_and_new").fullmatch(request.text) if estimate.lines else None
    if not said or request.denied or Mark.KEEP in request.marks or says("words.also", request.typed):
        return request
    old, new = desk.search(said["old"]), said["new"]
    lines = [line for line in estimate.lines if line.entity_id and request.number in (None, line.number)]
    if amounts_in(old) or (old.query.measures and old.query.measures[0].is_bare and said["arrow"]):
        value = None if old.query.terms or len(old.query.measures) > 1 else old.query.measures[0].value
        units = [None, *(amount.unit for amount in amounts_in(old))]
        lines = [each for each in lines if each.amount and each.amount.quantity == value]
        lines = [each for each in lines if each.amount and units[-1] in (None, each.amount.unit)]
    else:
        called = lines_called(estimate, said["old"], desk)
        lines = [line for line in lines if line in called and describes(line, said["old"], desk)]
    becomes = request.marks or said["arrow"] or says("words.to_value", new)
    if len(lines) != 1 or unknown_words(old.query):
        return request
    stays = is_about(lines[0], new, desk)
    if not (stays and not amounts_in(old) if said["topic"] else becomes and (stays or Mark.ADD not in request.marks)):
        return request
    if Mark.REMOVE in request.marks and not amounts_in(desk.search(new)):
        return request
    return replace(request, text=new, number=lines[0].number)


def _could_take(line: Line, text: str, desk: Desk) -> bool:
    joint, norm = desk.search(*line.said, text), desk.norm(line)
    return not stray_terms(joint) and all(norm is None or fits(amount, norm.unit) for amount in amounts_in(joint))


def _sections(match: Match) -> set[str]:
    return {norm.section for norm in (*match.items, match.work) if norm}
