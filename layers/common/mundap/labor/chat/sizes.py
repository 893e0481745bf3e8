"""A number that is called only 규격: "규격을 150으로". The item's table says what it can measure."""

import re
from decimal import Decimal

from mundap.labor.chat import notices, targets
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.chat.phrases import phrase, rows, says
from mundap.labor.chat.quantities import amounts_in
from mundap.labor.chat.requests import Mark, Request
from mundap.labor.chat.stops import RefusedError, WhichLineError, WhichSizeError
from mundap.labor.search.matching import Match
from mundap_shared.frozen import replace
from mundap_shared.wire.labor import Outcome


def with_size_named(request: Request, estimate: Estimate, desk: Desk) -> Request:
    """The request as "1번 구경 150으로", when it corrects an item that is known. Any other stays as it is."""
    alone = desk.search(request.text)
    bare = [measure.value for measure in alone.query.measures if measure.is_bare]
    said = phrase("words.unnamed_size").search(request.typed) if bare and estimate.lines else None
    if not (said and Decimal(said["number"]) in bare) or request.denied or _may_be_another_item(request, alone):
        return request
    lines = targets.lines_named(estimate, request.text, desk) if targets.names_an_item(alone) else estimate.lines
    lines = [line for line in lines if request.number in (None, line.number)]
    if not lines or not all(line.entity_id for line in lines):
        return request
    by_line = [(line, labels) for line in lines if (labels := _labels(line, request.text, said["number"], desk))]
    if not by_line:
        raise RefusedError(notices.not_by_size(said["number"]))
    if len(by_line) > 1:
        raise WhichLineError(request, [line for line, _ in by_line])
    ((line, labels),) = by_line
    if len(labels) > 1:
        named = (request.typed[: said.start()] + label + request.typed[said.end() :] for label in labels)
        prefix = f"{line.number}번 " if request.number is None and len(estimate.lines) > 1 else ""
        raise WhichSizeError({label: prefix + typed for label, typed in zip(labels, named, strict=True)})
    text = _relabelled(request.text, said["number"], labels[0])
    return replace(request, text=text, number=line.number, marks=request.marks | {Mark.CHANGE})


def has_the_size(line: Line, number: str, desk: Desk) -> bool:
    """Whether the line's table has a row that goes by this number."""
    joints = (desk.search(*line.said, label) for label in _labels(line, number, number, desk))
    return any(joint.outcome is not Outcome.MISSING_SIZE for joint in joints)


def _may_be_another_item(request: Request, alone: Match) -> bool:
    adds_or_removes = request.marks - {Mark.CHANGE, Mark.EARLIER} or says("words.also", request.typed)
    return bool(adds_or_removes or amounts_in(alone) or (alone.names_work and alone.outcome is Outcome.EXACT))


def _labels(line: Line, text: str, number: str, desk: Desk) -> list[str]:
    """The names under which the table has the number. If it has it under none, the first that it goes by."""
    labels = (template.format(number) for template in rows("sizes").values())
    joints = {label: desk.search(*line.said, _relabelled(text, number, label)) for label in labels}
    placed = [label for label, joint in joints.items() if _takes(joint, label)]
    return [label for label in placed if joints[label].outcome is not Outcome.MISSING_SIZE] or placed[:1]


def _takes(joint: Match, label: str) -> bool:
    spare = [measure.text for measure in joint.spare]
    return label not in spare and not any(measure.must_fit for measure in joint.spare)


def _relabelled(text: str, number: str, label: str) -> str:
    return re.sub(rf" ?(?<![\d.]){re.escape(number)}(?![\d.a-z])", f" {label}", text, count=1).strip()
