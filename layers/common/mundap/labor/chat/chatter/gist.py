"""What a follow-up asks of a priced estimate, once its asides are left out."""

from collections.abc import Sequence
from itertools import takewhile

from mundap.labor.chat import notices
from mundap.labor.chat.chatter.clauses import Clause, Kind, clauses_in, lines_of, of_kind, written
from mundap.labor.chat.chatter.nouns import is_harmless
from mundap.labor.chat.chatter.patterns import has, has_any, pattern
from mundap.labor.chat.chatter.recounts import Recount
from mundap.labor.chat.chatter.remarks import Remarks, trimmed
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.chat.stops import NotPlainError
from mundap_shared.frozen import Frozen

_LONGEST = 500
_MOST_WORDS_OF_A_NAME = 3
_BEARS = (
    *("question", "negated", "imperative", "elsewhere", "supposes"),
    *("removes", "restores", "takes_back", "announces", "adds_a_work"),
)


class Gist(Frozen):
    recounted: Sequence[Line] = ()
    removed: Sequence[Line] = ()
    rest: str = ""
    """What else is asked, for the editor to read."""
    notes: Sequence[str] = ()

    @property
    def edits(self) -> bool:
        return bool(self.recounted or self.removed)


def gist_of(text: str, estimate: Estimate, desk: Desk) -> Gist | None:
    """None when the message is better read word for word."""
    if len(text) > _LONGEST or has("clauses.literal", text := pattern("clauses.slips").sub("오타 ", text)):
        return None
    clauses = list(clauses_in(text, estimate, desk))
    try:
        gist = _sifted(clauses, estimate, desk)
    except NotPlainError:
        return None
    return None if not clauses or _is_terse(clauses, gist) else gist


def without_preamble(text: str, estimate: Estimate, desk: Desk) -> str:
    """The message as it was typed, from its first clause that could bear on the estimate."""
    clauses = clauses_in(text, estimate, desk) if len(text) <= _LONGEST else ()
    for word in (word for clause in takewhile(_is_idle, clauses) for word in clause.words):
        text = text.lstrip().removeprefix(word.typed)
    return text.strip()


def _is_idle(clause: Clause) -> bool:
    steps = has_any(("after.more", "after.less", "after.step"), clause.text)
    return not (clause.of_kind(Kind.AMOUNT, Kind.BOOK, Kind.CONDITION, Kind.FIGURE) or clause.has(*_BEARS) or steps)


def _sifted(clauses: list[Clause], estimate: Estimate, desk: Desk) -> Gist:
    if kept := [clause for clause in clauses if clause.has("keeps_only")]:
        if any(clause.conditions or clause.of_kind(Kind.AMOUNT) for clause in clauses) or kept != clauses[:1]:
            raise NotPlainError
        return Gist(rest=trimmed(kept[0]))
    if any(_counts_a_size(clause, estimate, desk) for clause in clauses):
        raise NotPlainError
    recount = Recount(clauses, estimate, desk)
    recount.carry_out()
    recounted = recount.recounted if recount.mentions else _swapped(clauses, estimate)
    has_numbers = bool(recounted or recount.removed or recount.rest or recount.whole)
    remarks = Remarks(clauses, estimate, desk, has_numbers=has_numbers)
    rest: list[str] = []
    for index, clause in enumerate(clauses):
        if index in recount.whole:
            rest.append(trimmed(clause))
        else:
            rest += recount.rest.get(index, []) if clause.of_kind(Kind.AMOUNT) else [remarks.request_in(index)]
    removed = {line.number: line for line in (*recount.removed, *remarks.removed)}
    if rest == [clause.text for clause in clauses] or any(line.number in removed for line in recounted):
        raise NotPlainError
    notes = [*recount.notes, *([notices.not_a_quantity(recount.passed)] if recount.passed else [])]
    requests = dict.fromkeys(request.strip(",. ") for request in rest if request)
    return Gist(recounted, list(removed.values()), ", ".join(requests), notes)


def _counts_a_size(clause: Clause, estimate: Estimate, desk: Desk) -> bool:
    """Whether what looks like a quantity is part of a row's name: "고정단 4개", "32 Elbow"."""
    counts = {word.amount.quantity for word in clause.of_kind(Kind.AMOUNT) if word.amount}
    if not (counts and clause.of_kind(Kind.BOOK, Kind.NOUN)) or clause.only_asks:
        return False
    first, *rest = clause.words
    if first.amount and not (first.amount.unit or first.suffix) and rest[0].kind is Kind.BOOK:
        return True
    joints = (desk.search(*line.said, clause.text) for line in lines_of(clause.words, estimate) or estimate.lines)
    return any(
        joint.items and counts & {m.value for m in joint.query.measures} - {m.value for m in joint.spare}
        for joint in joints
    )


def _is_terse(clauses: list[Clause], gist: Gist) -> bool:
    """Lists, bare names and bare values have rules of their own."""
    words = [word for clause in clauses for word in clause.words]
    talk = of_kind(words, Kind.TALK, Kind.NOUN, Kind.FIGURE)
    is_plain = all(has("words.command", word.typed) for word in talk)
    has_a_predicate = any(has("words.closes", word.typed.strip(".!~")) or "?" in word.typed for word in words)
    if len(clauses) == 1 and clauses[0].has("what_if") and not gist.edits:
        return True
    if gist.rest:
        return is_plain and not of_kind(words, Kind.PLACE) and not any(_turns_to(clause) for clause in clauses)
    if gist.edits:
        in_doubt = any(line.offered for line in gist.recounted)
        is_strange = len(words) == 2 and words[0].kind is Kind.NOUN and not is_harmless(words[0])
        is_a_value = len(words) == 1 and not (words[0].suffix and words[0].amount and words[0].amount.unit is None)
        return (
            is_a_value
            or (in_doubt and is_plain and not any(clause.has("retracts") for clause in clauses))
            or ((in_doubt or is_strange) and not has_a_predicate)
        )
    is_a_name = len(words) <= _MOST_WORDS_OF_A_NAME and not has_a_predicate
    return is_a_name or (len(words) == 1 and words[0].kind is not Kind.TALK)


def _turns_to(clause: Clause) -> bool:
    return clause.words[0].stem == "대신"


def _swapped(clauses: list[Clause], estimate: Estimate) -> list[Line]:
    """For "두 개 수량을 반대로 적었어요"."""
    text = written(clauses)
    if len(estimate.lines) != 2 or not has("clauses.swaps", text) or has("clauses.question", text):
        return []
    first, second = estimate.lines
    if not (first.amount and second.amount and first.amount.unit == second.amount.unit):
        raise NotPlainError
    return [first.but(amount=second.amount), second.but(amount=first.amount)]
