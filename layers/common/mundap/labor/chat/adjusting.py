"""Putting surcharges on a line and taking trades off it, as far as its item allows."""

from collections.abc import Sequence

from mundap.labor.chat import notices
from mundap.labor.chat.conditions import Condition, Subject, Verdict
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.chat.phrases import phrase, rows, says, without
from mundap.labor.chat.requests import Mark, Request
from mundap.labor.norms import Norm
from mundap.labor.refusal import ItemError
from mundap.labor.surcharges import adjust, rules_for
from mundap_shared.frozen import replace
from mundap_shared.wire.labor import Surcharge

_HIGHEST_PREMIUM_PERCENT = 200
_MOST_LISTED = 20


def adjusted(line: Line, conditions: Sequence[Condition], norm: Norm | None, notes: list[str]) -> Line:
    """Also called with no conditions, since a line's item may have changed under its surcharges."""
    old = line.surcharges
    kept_trades = [
        name for c in conditions if c.verdict is Verdict.ONLY and c.subject is Subject.TRADE for name in c.names
    ]
    if any(c.subject is Subject.SURCHARGE and c.is_alone for c in conditions):
        named = {condition.names[0] for condition in conditions}
        line = line.but(surcharges=tuple(surcharge for surcharge in old if surcharge.kind in named))
    for condition in conditions:
        if condition.subject is Subject.TRADE:
            line = _with_trade(line, condition, kept_trades, norm, notes)
        elif condition.subject is Subject.EVERY_TRADE and condition.verdict is Verdict.ON:
            line = line.but(excluded_trades=())
        else:
            line = _with_surcharge(line, condition)
    if norm is None:
        return line
    line = line.but(surcharges=_allowed(line.surcharges, old, norm, notes))
    if set(crew_of(line, norm)) <= set(line.excluded_trades):
        notes.append(notices.NO_TRADE_LEFT)
        return line.but(excluded_trades=())
    return line


def with_footnotes(line: Line, request: Request, desk: Desk) -> Request:
    """TIG is a method of 강관용접 and a footnote of 강관 용접접합."""
    for kind in rows("footnotes"):
        if said := phrase(f"footnotes.{kind}").search(f"{request.text} {request.denied}"):
            rest = without(f"footnotes.{kind}", request.text)
            work = desk.search(*line.said, rest).work
            if work and kind in rules_for(work):
                verdict = Verdict.ON if rest != request.text else Verdict.OFF
                footnote = Condition(Subject.SURCHARGE, (kind,), said[0], verdict=verdict)
                rest = phrase(f"footnotes.{kind}").sub("품", request.text)
                request = replace(request, text=rest, conditions=(*request.conditions, footnote))
    return request


def moves_a_figure(request: Request, estimate: Estimate) -> bool:
    """ "야간 5% 더" gives a difference, where a surcharge takes its new rate or height."""
    kinds = {surcharge.kind for line in estimate.lines for surcharge in line.surcharges}
    figured = [c for c in request.conditions if (c.value or c.percent) and c.names[0] in kinds and not c.verdict]
    is_a_step = request.marks & {Mark.ADD, Mark.SUBTRACT} and not any(map(str.isdigit, request.text))
    return bool(is_a_step) and not all(says("words.to_value", condition.words) for condition in figured)


def crew_of(line: Line, norm: Norm) -> list[str]:
    rules = rules_for(norm)
    swapped = dict(rules[s.kind]["trade"] for s in line.surcharges if "trade" in rules.get(s.kind, {}))
    return [swapped.get(trade, trade) for trade in norm.crew]


def lacks_a_figure(surcharge: Surcharge, norm: Norm) -> bool:
    rule = rules_for(norm).get(surcharge.kind, {})
    return ("value" in rule and surcharge.value is None) or ("rate_in" in rule and surcharge.percent is None)


def _with_surcharge(line: Line, condition: Condition) -> Line:
    kind, is_off = condition.names[0], condition.verdict is Verdict.OFF
    if condition.subject is Subject.SURCHARGE:
        old = next((surcharge for surcharge in line.surcharges if surcharge.kind == kind), None)
        others = tuple(surcharge for surcharge in line.surcharges if surcharge is not old)
        new = Surcharge(kind=kind, value=condition.value or (old and old.value), percent=condition.percent)
        return line.but(surcharges=others if is_off else (*others, new)[:_MOST_LISTED])
    if condition.subject is Subject.PREMIUM and (is_off or 0 < (condition.percent or 0) <= _HIGHEST_PREMIUM_PERCENT):
        return line.but(wage_premium_percent=None if is_off else condition.percent)
    if condition.subject is Subject.EVERY_SURCHARGE and is_off:
        return line.but(surcharges=(), wage_premium_percent=None)
    return line.doubting(condition.words.strip())


def _allowed(
    wanted: Sequence[Surcharge], old: Sequence[Surcharge], norm: Norm, notes: list[str]
) -> tuple[Surcharge, ...]:
    """A rate that is refused leaves the one that was there."""
    kept: list[Surcharge] = []
    for surcharge in wanted:
        earlier = [other for other in old if other.kind == surcharge.kind and other != surcharge]
        for attempt in (surcharge, *earlier):
            reason = _objection(attempt, kept, norm)
            if reason is None:
                kept.append(attempt)
                break
            notes.append(notices.surcharge_refused(reason))
    return tuple(kept)


def _objection(surcharge: Surcharge, beside: Sequence[Surcharge], norm: Norm) -> str | None:
    if surcharge.kind not in rules_for(norm):
        return notices.not_a_footnote(norm, surcharge.kind)
    try:
        adjust(norm, [*(other for other in beside if not lacks_a_figure(other, norm)), surcharge])
    except ItemError as error:
        will_be_asked = lacks_a_figure(surcharge, norm) and not error.field.endswith("kind")
        return None if will_be_asked else error.message
    return None


def _with_trade(line: Line, condition: Condition, kept: list[str], norm: Norm | None, notes: list[str]) -> Line:
    crew = crew_of(line, norm) if norm else list(condition.names)
    meant = [trade for trade in condition.names if trade in crew]
    if condition.verdict is None or condition.percent or (condition.verdict is Verdict.ONLY and norm is None):
        return line.doubting(condition.words.strip())
    if norm and not meant:
        notes.append(notices.not_in_the_crew(norm, condition.names[0], crew))
        return line if condition.verdict is Verdict.OFF else line.doubting(condition.words.strip())
    excluded = {
        Verdict.OFF: [*line.excluded_trades, *meant],
        Verdict.ON: [trade for trade in line.excluded_trades if trade not in meant],
        Verdict.ONLY: [trade for trade in crew if trade not in kept],
    }[condition.verdict]
    if norm and set(crew) <= set(excluded):
        notes.append(notices.NO_TRADE_LEFT)
        return line
    return line.but(excluded_trades=tuple(dict.fromkeys(excluded))[:_MOST_LISTED])
