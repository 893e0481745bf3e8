"""Carrying out a message's requests on the estimate."""

from collections.abc import Sequence

from mundap.labor.chat import items, lists, notices, openings, removals, scopes, targets
from mundap.labor.chat.adjusting import adjusted, crew_of, moves_a_figure, with_footnotes
from mundap.labor.chat.conditions import Condition, Subject
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.chat.phrases import says, without
from mundap.labor.chat.quantities import Numbers, amounts_in, fits, with_both
from mundap.labor.chat.requests import Mark, Request
from mundap.labor.chat.scaling import scaled_lines, scalings_in
from mundap.labor.chat.sizes import with_size_named
from mundap.labor.chat.stops import RefusedError, WhichLineError
from mundap.labor.search.matching import Match
from mundap_shared import limits
from mundap_shared.frozen import replace
from mundap_shared.wire.labor import Outcome

_TOLD_KEPT = 8
"""More phrases than describe any one item. Each is read again for every later one."""


class Editor:
    def __init__(self, estimate: Estimate, desk: Desk, asked: str | None) -> None:
        self.estimate = estimate
        self.notes: list[str] = []
        self.touched: list[int] = []
        """The lines that the message was about."""
        self.began: list[int] = []
        """Those of them that it opened, rather than corrected."""
        self._desk = desk
        self._asked = asked
        self._counted: set[int] = set()
        self._told: dict[int, list[str]] = {}
        """What this message has said so far of each line."""
        self._adds = False

    def take(self, recounted: Sequence[Line], removed: Sequence[Line]) -> None:
        """Changes that need no more reading."""
        for line in removed:
            self._drop(line)
        for line in recounted:
            self._put(line)

    def carry_out(self, requests: Sequence[Request]) -> None:
        requests = lists.one_for_each(scopes.in_scope(requests, self._desk), self.estimate, self._desk)
        if any(moves_a_figure(request, self.estimate) for request in requests):
            raise RefusedError(notices.SAY_THE_NEW_FIGURE)
        self._adds = any(Mark.ADD in r.marks or says("words.also", r.typed) for r in requests)
        general: list[Condition] = []
        unknown: list[str] = []
        scalings = scalings_in(requests, self.estimate, self._asked, self._desk)
        for request in requests:
            query = self._desk.search(request.text).query
            about_an_item = query.terms or query.measures or query.sections or request.negatives
            if request in scalings:
                for line in scaled_lines(scalings[request], self.estimate, self._desk, self.notes):
                    self._put(line)
            elif about_an_item or request.number or request.denied or request.marks & {Mark.REMOVE, Mark.KEEP}:
                aimed = request if self.began else targets.with_line_named(request, self.estimate, self._desk)
                sized = with_size_named(aimed, self.estimate, self._desk)
                general += request.conditions if Mark.EVERY in request.marks and self.began else ()
                turned = openings.with_work_turned(sized, self.estimate, self._desk)
                self._one(targets.without_lead(turned, self.estimate, self._desk))
            else:
                general += request.conditions
                unknown += items.unknown_words(query)
        everywhere = not self.touched or any(Mark.EVERY in request.marks for request in requests)
        self._generally(general, everywhere)
        if unknown and not self.touched:
            raise RefusedError(notices.not_understood(unknown))
        if unknown and self.estimate.current:
            self.estimate = self.estimate.with_line(self.estimate.current.doubting(*unknown))

    def _one(self, request: Request) -> None:
        alone = self._desk.search(request.text)
        if Mark.KEEP in request.marks:
            self._keep_only(request)
            return
        if Mark.REMOVE in request.marks and self._removes(request, alone):
            return
        if Mark.EVERY in request.marks and len(self.estimate.lines) > 1 and self._revises_all(request, alone):
            return
        self._enter(request, alone, self._target(request, alone))

    def _enter(self, request: Request, alone: Match, line: Line | None) -> None:
        """As a new line, or as a change to the one that is meant."""
        if self._is_not_in_the_book(request, alone, line):
            if not self._adds and not self.touched and (self.estimate.lines or not amounts_in(alone)):
                raise RefusedError(notices.not_in_the_book(alone.query.leftovers))
            self._begin(request, line)
        elif line is None or not targets.is_about(line, request.text, self._desk):
            if line and line.entity_id and not self.touched and openings.is_a_remark(request, alone):
                raise RefusedError(notices.ONLY_MENTIONED)
            self._begin(request, line)
        elif self._is_one_more(line, request):
            self._add_sibling(line, request, alone)
        elif self._asks_afresh(line, request, alone):
            self._begin(request, line)
        elif self.touched or not openings.gives_another_row(line, request, self._desk):
            self._revise(line, request)
        elif not self.estimate.is_a_single_query or openings.is_in_contrast(line, request, self._desk):
            self._add_sibling(line, request, alone)
        else:
            self._set_aside(line)
            self._revise(line, request)

    def _revises_all(self, request: Request, alone: Match) -> bool:
        """ "전부 TIG로" is for every line that has such a choice. "전부 20개소" is a sum, and for one."""
        lines = [] if amounts_in(alone) else targets.lines_that_take(self.estimate, request.text, self._desk)
        for line in lines:
            self._revise(line, request)
        return bool(lines)

    def _target(self, request: Request, alone: Match) -> Line | None:
        if request.number is not None:
            if line := self.estimate.line(request.number):
                return line
            raise RefusedError(notices.no_such_line(request.number))
        corrects = request.marks & {Mark.CHANGE, Mark.SUBTRACT, Mark.REMOVE}
        points = Mark.EARLIER in request.marks and not targets.names_an_item(alone)
        earlier = [line for line in self.estimate.lines if line.number not in self.touched] if self.began else []
        if not (self._adds or corrects) and (old := targets.listed_again(earlier, request.text, self._desk)):
            return old
        if points or (self.began and not corrects) or (self.touched and not targets.names_an_item(alone)):
            return self.estimate.current
        lines = targets.lines_called(self.estimate, request.text, self._desk) if Mark.REMOVE in request.marks else []
        lines = lines or targets.lines_meant(self.estimate, request.text, self._desk)
        if amounts_in(alone) or Mark.REMOVE in request.marks or request.conditions:
            lines = targets.lines_that_are(lines, request.text, self._desk) or lines
        swaps = Mark.CHANGE in request.marks or (self._supposes(request) and not self._adds)
        if swaps and lines and not targets.is_about(lines[0], request.text, self._desk):
            # Another work is to take the place of a line, and the words do not say of which.
            lines = list(self.estimate.lines) if self._desk.is_ready(lines[0], self.estimate) else lines
        opens_a_line = (
            not corrects and items.chooses(alone) and (self._adds or (alone.names_work and not self._supposes(request)))
        )
        if len(lines) > 1 and not opens_a_line:
            raise WhichLineError(request, lines)
        return lines[-1] if lines else None

    def _keep_only(self, request: Request) -> None:
        # In "유로폼이랑 타일만 남겨" the first name was read as a request of its own.
        if self.touched:
            raise RefusedError(notices.NOTHING_TO_REMOVE)
        kept = removals.lines_kept(request, self.estimate, self._desk)
        for line in self.estimate.lines:
            if line not in kept:
                self._drop(line)
        self.touched += [line.number for line in kept]

    def _is_not_in_the_book(self, request: Request, alone: Match, line: Line | None) -> bool:
        """Unknown words that stand for a work of their own, rather than say something of the line."""
        if not alone.query.leftovers or targets.names_an_item(alone):
            return False
        another_quantity = line is not None and line.number in self._counted and bool(amounts_in(alone))
        if another_quantity or (Mark.ADD in request.marks and not (line and self._fits(line, alone))):
            return True
        asks_for_a_work = line is None or alone.query.terms or says("asks.lookup", request.text)
        return alone.outcome is Outcome.NONE and bool(asks_for_a_work)

    def _fits(self, line: Line, alone: Match) -> bool:
        work, amounts = self._desk.work(line), amounts_in(alone)
        return bool(work and amounts and fits(amounts[0], work.unit))

    def _is_one_more(self, line: Line, request: Request) -> bool:
        joint = self._desk.search(*line.said, request.text)
        if Mark.CHANGE in request.marks:
            return False
        if not (items.chooses(joint) or joint.work_words):
            goes_on = self._adds or line.number in self._counted
            is_more = goes_on and line.amount and amounts_in(joint) and not request.marks - {Mark.ADD}
            return bool(is_more and openings.is_done_otherwise(line, request, joint))
        # In "100A랑 150A" the second size would overwrite the first.
        told = " ".join(self._told.get(line.number, ()))
        clashes = line.number in self._told and self._desk.search(*line.said, request.text, told).items != joint.items
        in_a_list = clashes or (line.number in self._counted and bool(amounts_in(joint)))
        adds = Mark.ADD in request.marks or (self._adds and line.number not in self.touched and bool(line.amount))
        if line.entity_id is None:
            # With a quantity of its own it is no answer to the open question.
            has_its_own = bool(line.amount and amounts_in(joint)) and not self._is_unknown(line)
            return in_a_list or (adds and has_its_own)
        return in_a_list or (adds and items.chooses(joint))

    def _is_unknown(self, line: Line) -> bool:
        return self._desk.search(*line.said).outcome is Outcome.NONE

    def _asks_afresh(self, line: Line, request: Request, alone: Match) -> bool:
        """A work named in full, with a spec, owes nothing to what was said of it before."""
        if line.number in self.began:
            joint = self._desk.search(*line.said, request.text)
            return line.section is None and not set(alone.work_words) <= set(joint.work_words)
        is_the_same = [norm.entity_id for norm in alone.items] == [line.entity_id] and not line.unread
        corrects = request.number or request.marks & {Mark.CHANGE, Mark.EARLIER} or self._supposes(request)
        is_named = alone.names_work or (alone.work_words and says("asks.lookup", request.text))
        return bool(line.entity_id and is_named and items.chooses(alone) and not (is_the_same or corrects))

    def _supposes(self, request: Request) -> bool:
        return says("words.supposes", request.typed) and not amounts_in(self._desk.search(request.text))

    def _removes(self, request: Request, alone: Match) -> bool:
        """False when it is a quantity that is to be taken off."""
        line = self._target(request, alone) if removals.points_at_a_line(request, self.estimate, self._desk) else None
        if line is None or not removals.takes_all_of(line, request, self._desk):
            return False
        self._drop(line)
        return True

    def _drop(self, line: Line) -> None:
        self.notes.append(notices.removed(line, self._desk))
        self.estimate = self.estimate.without(line.number)
        self.touched.append(line.number)

    def _begin(self, request: Request, old: Line | None) -> None:
        renames = old is not None and self._is_unknown(old) and not self.touched
        swaps = renames or (self._supposes(request) and not self.touched)
        outweighs = old and old.entity_id and old.amount and openings.is_a_guess(self._desk.search(request.text))
        if old and (Mark.CHANGE in request.marks or request.number or (swaps and not self._adds)):
            self._revise(old.but(said=(), section=None, entity_id=None, unread=()), request)
        elif old and self.estimate.is_a_single_query and not (self._adds or self.touched or outweighs):
            self._set_aside(old)
            self._open(Line(number=old.number), request)
        else:
            self._open(Line(number=self.estimate.next_number), request)

    def _set_aside(self, old: Line) -> None:
        if old.entity_id and old.amount and not old.unread:
            self.notes.append(notices.replaced(old, self._desk))
            self.estimate = self.estimate.but(replaced=old)

    def _add_sibling(self, line: Line, request: Request, alone: Match) -> None:
        """In "강관용접 200A SCH 40 10개소, 100A 5개소" the second item is the first in another size."""
        stands_alone = alone.names_subject and (alone.outcome is Outcome.EXACT or not alone.work)
        new = Line(number=self.estimate.next_number)
        alike = new.but(said=line.said, section=line.section, entity_id=line.entity_id, assumptions=line.assumptions)
        self._open(new if stands_alone else alike, request)
        self.notes += [] if stands_alone else [notices.like_another(line.number)]

    def _open(self, line: Line, request: Request) -> None:
        if line.number == self.estimate.next_number and len(self.estimate.lines) >= limits.CHAT_ESTIMATE_ITEMS:
            raise RefusedError(notices.TOO_MANY_ITEMS)
        self.began.append(line.number)
        if (last := self.estimate.current) and says("words.same_quantity", request.typed):
            line = line.but(amount=last.amount)
        placeless = " ".join(without("words.place", request.text).split())
        if self._desk.search(placeless).query.terms:
            request = replace(request, text=placeless)
        self._revise(line, replace(request, marks=request.marks - {Mark.ADD}))

    def _revise(self, line: Line, request: Request) -> None:
        request = with_footnotes(line, request, self._desk)
        match = self._desk.search(*line.said, request.text)
        is_asked = self._asked in ("quantity", "unit") and not self.touched
        line = line.reread(request.typed)
        counted = line if line.number in self._counted else None
        line = items.refined(line, request.text, self._desk)
        work = self._desk.work(line)
        line = Numbers(request, match, work, self.notes).read_into(line, quantity_is_asked=is_asked)
        line = with_both(counted, amounts_in(match), line, request.marks) if counted else line
        norm = self._desk.norm(line)
        if request.denied and targets.lines_that_are([line], request.denied, self._desk):
            line = line.doubting(f"{request.denied} 말고")
        self._told[line.number] = [*dict.fromkeys([*self._told.get(line.number, ()), request.text])][-_TOLD_KEPT:]
        self._counted |= {line.number} if amounts_in(match) else set()
        self._put(adjusted(line, request.conditions, norm, self.notes))

    def _generally(self, conditions: list[Condition], everywhere: bool) -> None:
        """What is said of no item in particular is for those of this message, or else for all."""
        lines = [line for line in self.estimate.lines if everywhere or line.number in self.touched]
        in_a_crew = {c: [line for line in lines if self._has_trade(line, c)] for c in conditions}
        focus = self.estimate.focus
        for line in lines if conditions else ():
            own = [c for c in conditions if line in in_a_crew[c] or not in_a_crew[c]]
            line = line.reread(" ".join(condition.words for condition in own))
            self._put(adjusted(line, own, self._desk.norm(line), self.notes))
        self.estimate = self.estimate.but(focus=focus)

    def _has_trade(self, line: Line, condition: Condition) -> bool:
        norm = self._desk.norm(line)
        return condition.subject is Subject.TRADE and (
            not norm or not {*condition.names}.isdisjoint(crew_of(line, norm))
        )

    def _put(self, line: Line) -> None:
        self.estimate = self.estimate.with_line(line)
        self.touched.append(line.number)
