"""Which line each quantity of a message is for, or whether it is for a new one, or for none."""

from collections.abc import Sequence
from decimal import Decimal

from mundap.labor.chat import notices
from mundap.labor.chat.chatter import sums
from mundap.labor.chat.chatter.clauses import Clause, Kind, Word, changes_a_row, lines_of, of_kind, stems, written
from mundap.labor.chat.chatter.mentions import SIGNS, Mention, Sense, is_background, mentions_in
from mundap.labor.chat.chatter.nouns import is_harmless, is_of_something_else, qualifiers
from mundap.labor.chat.chatter.patterns import first_of, has
from mundap.labor.chat.conditions import Condition, Subject
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Amount, Estimate, Line
from mundap.labor.chat.phrases import says
from mundap.labor.chat.quantities import fits
from mundap.labor.chat.sizes import has_the_size
from mundap.labor.chat.stops import NotPlainError
from mundap_shared.wire.labor import Outcome

_VERBS = {Sense.MORE: " 추가", Sense.LESS: " 차감", Sense.GOAL: "로 변경"}
_NEAR = 2
"""A bare number that could be something else is the quantity when it is within this factor of the old one."""


class Recount:
    def __init__(self, clauses: Sequence[Clause], estimate: Estimate, desk: Desk) -> None:
        self.mentions = mentions_in(clauses)
        self.recounted: list[Line] = []
        self.removed: list[Line] = []
        self.rest: dict[int, list[str]] = {}
        """By clause, plain requests for the editor: new items, and quantities whose line is in doubt."""
        self.whole: set[int] = set()
        """The clauses that the editor has to read for itself."""
        self.passed: list[str] = []
        """Quantities that were not taken."""
        self.notes: list[str] = []
        self._clauses = clauses
        self._text = written(clauses)
        self._estimate = estimate
        self._desk = desk
        self._said: dict[int, list[Mention]] = {}

    def carry_out(self) -> None:
        for mention in self.mentions:
            self._place(mention)
        for line in self._estimate.lines:
            if said := [m for m in self._said.get(line.number, ()) if m.clause not in self.whole]:
                self._recount(line, said)

    def _place(self, mention: Mention) -> None:
        clause = self._clauses[mention.clause]
        if mention.sense is Sense.ASIDE or self._is_background(mention):
            self._pass(mention)
            return
        if self._sets_a_work_aside(mention) or any(map(_is_a_setting, clause.conditions)):
            self.whole.add(mention.clause)
            return
        names = self._names(mention)
        is_a_height = mention.amount.unit == "m" and not names
        if is_a_height and any(_is_a_setting(c) for other in self._clauses for c in other.conditions):
            raise NotPlainError
        is_a_ceiling = mention.sense is not Sense.LESS and says("footnotes.ceiling", stems(mention.places))
        if names and not lines_of(names, self._estimate):
            self._as_another_item(mention, names)
        elif is_a_ceiling and not has("clauses.merges", self._text):
            self._as_a_ceiling(mention, names)
        else:
            self.notes += [notices.CEILING_MERGED] if is_a_ceiling else []
            self._on_a_line(mention, names)

    def _is_background(self, mention: Mention) -> bool:
        olds = [self._amount(line).quantity for line in self._estimate.lines]
        return is_background(mention, self.mentions, self._clauses[mention.clause], olds)

    def _sets_a_work_aside(self, mention: Mention) -> bool:
        """ "유로폼 말고 합판거푸집 430헤베". An opening 대신 goes back to an item that has been taken out."""
        if not any(has("words.instead", word.typed) for word in mention.lead) or not mention.names:
            return False
        previous = self._estimate.previous
        has_a_gap = previous and len(previous.lines) > len(self._estimate.lines)
        removes = any(clause.has("removes") for clause in self._clauses[: mention.clause])
        return not (mention.lead[0].stem == "대신" and (has_a_gap or removes))

    def _names(self, mention: Mention) -> list[Word]:
        """Its own, or those of the nearest clause that names an item."""
        names = [word for word in mention.names if not self._is_in_passing(word, mention)]
        if mention.sense is Sense.LESS:
            # "페인트에서 타일 부분 20헤베 빼줘"
            ends = [at for at, word in enumerate(names, 1) if word.suffix.startswith("에서")]
            is_a_part = (
                mention.lead
                and (mention.lead[-1].kind is Kind.PLACE or mention.lead[-1].stem == "쪽")
                and not any(w.lines for w in names)
            )
            names = [] if is_a_part else names[: ends[0]] if ends else names
        before = [m for m in self.mentions[: self.mentions.index(mention)] if m.clause == mention.clause]
        if names or before:
            return names or self._names(before[-1])
        for index in (*range(mention.clause, -1, -1), *range(mention.clause + 1, len(self._clauses))):
            if names := self._names_lent(index, mention):
                return names
        return []

    def _is_in_passing(self, word: Word, mention: Mention) -> bool:
        """The 플랜지 of "플랜지 붙는 데가 4개소" belongs to a verb of its own."""
        between = [word, *mention.lead[mention.lead.index(word) + 1 :]]
        has_a_verb = any(has("words.modifies", each.typed) for each in between if not each.lines)
        if word.lines or not has_a_verb or self._desk.search(stems(mention.names)).names_work:
            return False
        return not any(changes_a_row(word.stem, line, self._desk) for line in self._estimate.lines)

    def _names_lent(self, index: int, mention: Mention) -> list[Word]:
        clause = self._clauses[index]
        own = [m for m in self.mentions if m.clause == index and m is not mention]
        if own and index != mention.clause:
            is_lent = index < mention.clause and own[-1].sense is not Sense.ASIDE and not self._is_background(own[-1])
            return own[-1].names if is_lent else []
        is_taken = clause.has("stays", "elsewhere") or (clause.has("removes") and not clause.has("negated"))
        if index != mention.clause and (clause.only_asks or is_taken):
            return []
        words = clause.of_kind(Kind.BOOK)
        if lines_of(words, self._estimate):
            return words
        if not words or index >= mention.clause or mention.sense is Sense.LESS:
            return []
        if any(changes_a_row(stems(words), line, self._desk) for line in self._estimate.lines):
            raise NotPlainError
        is_wanted = self._desk.search(stems(words)).names_work or has("words.also", words[-1].suffix)
        return words if is_wanted else []

    def _on_a_line(self, mention: Mention, names: list[Word]) -> None:
        amount = mention.amount
        lines = lines_of(names, self._estimate) or list(self._estimate.lines)
        lines = [line for line in lines if amount.unit is None or fits(amount, self._own_unit(line))]
        is_an_edit = mention.sense in _VERBS
        if not lines or (not names and self._is_loosely_meant(mention, lines[0])):
            if is_an_edit and (names or has("clauses.imperative", mention.tail)):
                raise NotPlainError
            self._pass(mention)
            return
        if "씩" in mention.word.suffix:
            self._on_each(mention, lines)
            return
        lines = self._narrowed(lines, mention)
        if amount.unit is None and not self._is_a_quantity(mention, lines[0], is_named=bool(names)):
            return
        if len(lines) == 1:
            self._said.setdefault(lines[0].number, []).append(mention)
        elif mention.sense is Sense.UNCLEAR or len(self.mentions) > 1:
            raise NotPlainError
        else:
            request = f"{stems(names)} {mention.word.stem}{_VERBS.get(mention.sense, '')}"
            self.rest.setdefault(mention.clause, []).append(request.strip())

    def _is_loosely_meant(self, mention: Mention, line: Line) -> bool:
        """Anything is counted in 개, and a building is told in 평."""
        unit = mention.amount.unit
        if unit not in ("개", "평") or unit == self._amount(line).unit:
            return False
        nouns = [word for word in of_kind(mention.lead, Kind.NOUN, Kind.PLACE) if not is_harmless(word)]
        is_told = mention.sense in (Sense.STATED, Sense.UNCLEAR) and not mention.trend
        is_idle = len(self._clauses) > 1 and not has("clauses.corrects", self._text)
        return (is_told and (bool(nouns) or is_idle)) or (unit == "개" and is_of_something_else(mention))

    def _on_each(self, mention: Mention, lines: list[Line]) -> None:
        is_for_each = has("before.each", self._text)
        if mention.sense is Sense.UNCLEAR and not is_for_each:
            self._pass(mention)
            return
        if mention.sense not in SIGNS or not is_for_each or mention.places or len(lines) == 1:
            raise NotPlainError
        for line in lines:
            self._said.setdefault(line.number, []).append(mention)

    def _narrowed(self, lines: list[Line], mention: Mention) -> list[Line]:
        """By the old quantity, or as the line that was just changed."""
        olds = [m.amount.quantity for m in self.mentions if m.sense not in _VERBS and m.clause <= mention.clause]
        by_value = [line for line in lines if self._amount(line).quantity in olds]
        last = [line for line in lines if line.number == self._estimate.focus and has("clauses.last_step", self._text)]
        painted = [
            line for line in lines if "칠" in line.said[0] and has("clauses.paints", self._clauses[mention.clause].text)
        ]
        return next((found for found in (by_value, last, painted) if len(found) == 1), lines)

    def _is_a_quantity(self, mention: Mention, line: Line, *, is_named: bool) -> bool:
        """For a bare number, which may also be a size, a rate, a price or a count of something else."""
        value, old = mention.amount.quantity, self._amount(line).quantity
        others = [m.amount for m in self.mentions if m is not mention]
        is_near = old / _NEAR <= value <= old * _NEAR
        is_a_price = any(
            has("words.priced", w.stem) and w.suffix in ("을", "은", "이")
            for w in of_kind(mention.lead[-1:], Kind.NOUN)
        )
        if (is_a_price or is_of_something_else(mention)) and value != old:
            noun = (of_kind(mention.lead, Kind.NOUN, Kind.CONDITION) or mention.lead)[-1]
            is_a_subject = noun.suffix or has("words.priced", noun.stem) or noun.kind is Kind.CONDITION
            if has("clauses.imperative", mention.tail) or (not is_a_subject and mention.sense is not Sense.UNCLEAR):
                raise NotPlainError
            return False
        if mention.sense is Sense.UNCLEAR and not (is_near or is_named or first_of("after", mention.tail)):
            return False
        if self._amount(line).unit != self._own_unit(line):
            raise NotPlainError
        if value == old or any(a.quantity == old or (a.unit and a.quantity == value) for a in others):
            return True
        is_called_so = is_named or has("clauses.counted", self._text) or mention.sense is Sense.DENIED
        is_a_size = mention.sense not in SIGNS and has_the_size(line, f"{value}", self._desk)
        if is_a_size and not (mention.sense is Sense.DENIED or says("words.quantity", self._text)):
            raise NotPlainError
        may_be_a_size = mention.sense not in SIGNS and changes_a_row(f"{value}", line, self._desk)
        is_loose = mention.sense is Sense.STATED and not (is_near or others)
        if (may_be_a_size and not (is_called_so and is_near)) or (
            (line.has_other_figures or is_loose) and not is_called_so
        ):
            raise NotPlainError
        return True

    def _as_another_item(self, mention: Mention, names: list[Word]) -> None:
        if all(word.lines for word in names):
            raise NotPlainError  # Two lines, and one quantity.
        if "씩" in mention.word.suffix and mention.sense is not Sense.UNCLEAR:
            raise NotPlainError
        clause, found = self._clauses[mention.clause], self._desk.search(stems(names))
        is_a_row = any(changes_a_row(stems(names), line, self._desk) for line in self._estimate.lines)
        is_there = found.outcome is Outcome.EXACT and has("words.is_there", mention.tail)
        named = [word for other in self._clauses[: mention.clause + 1] for word in other.of_kind(Kind.BOOK)]
        is_there = is_there or any(has("words.also", word.suffix) and not word.lines for word in (*names, *named))
        is_there = is_there or any(has("words.also", word.suffix) for word in names)
        if (self._adds(mention) or is_there) and mention.sense not in (Sense.LESS, Sense.DENIED):
            name = [word for word in mention.lead if word in names or self._is_of_the_name(word, mention, names)]
            unit = found.work.unit if found.work and not mention.amount.unit else ""
            words = stems(name if set(names) <= set(name) else [*names, *name])
            self.rest.setdefault(mention.clause, []).append(f"{words} {mention.word.stem}{unit} 추가")
        elif names[0] not in clause.words and mention.sense is Sense.UNCLEAR:
            self._pass(mention)
        elif has("words.listed", mention.tail) or names[0] not in clause.words:
            raise NotPlainError
        elif (
            is_a_row
            or mention.sense not in (Sense.STATED, Sense.UNCLEAR)
            or clause.has("wants", "changes", "imperative")
        ):
            self.whole.add(mention.clause)
        else:
            self._pass(mention)

    def _adds(self, mention: Mention) -> bool:
        """ "카페트 50헤베, 텍스 30헤베 추가" adds both."""
        later = self.mentions[self.mentions.index(mention) + 1 :]
        if later and has("words.listed", mention.tail) and self._adds(later[0]):
            return True
        sequel = self._clauses[mention.clause + 1 : later[0].clause if later else None]
        heading = [clause for clause in self._clauses[: mention.clause] if not clause.of_kind(Kind.AMOUNT)]
        said = f"{written(mention.lead)} {mention.tail} {written(sequel)}"
        is_announced = any(clause.has("announces") for clause in heading) or mention.follows("more")
        return mention.sense is Sense.MORE or mention.is_also or is_announced or has("clauses.adds_a_work", said)

    def _as_a_ceiling(self, mention: Mention, names: list[Word]) -> None:
        """A footnote may add to the work on a ceiling, so it is a line of its own."""
        if mention.sense is not Sense.MORE or not mention.amount.unit or len(self._clauses) == 1:
            raise NotPlainError
        self.rest.setdefault(mention.clause, []).append(f"{stems(names)} 천장 {mention.word.stem} 추가".strip())

    def _is_of_the_name(self, word: Word, mention: Mention, names: list[Word]) -> bool:
        if word.kind is Kind.PLACE:
            work = self._desk.search(f"{stems(names)} {word.stem}")
            return word.stem in work.variant_words or says("footnotes.ceiling", word.stem)
        return word in qualifiers(mention)

    def _recount(self, line: Line, said: list[Mention]) -> None:
        old = self._amount(line)
        whole = (old, Amount(quantity=old.quantity))
        if len(said) == 1 and said[0].sense is Sense.LESS and said[0].amount in whole and len(self._estimate.lines) > 1:
            self.removed.append(line)
            return
        is_named = any(line.number in word.lines for clause in self._clauses for word in clause.words)
        for mention in (m for m in said if m.sense is not Sense.LESS):
            is_alike = is_named or mention.places or has("clauses.alike", self._text)
            if mention.sense is Sense.MORE and not is_alike and is_of_something_else(mention):
                raise NotPlainError  # It may be a work that the book lacks.
            line = line.doubting(*(word.stem for word in qualifiers(mention)))
        is_brief = len(self._clauses) == 1 and not of_kind(said[0].lead, Kind.NOUN)
        corrects = is_brief or has("clauses.corrects", self._text)
        amount, *others = sums.results(old, said, self._last_step(line, said), corrects=corrects)
        self.recounted.append(line.but(offered=(amount, *others)) if others else line.but(amount=amount))

    def _last_step(self, line: Line, said: list[Mention]) -> Decimal | None:
        was = self._estimate.previous and self._estimate.previous.line(line.number)
        points = has("clauses.last_step", self._text) or any(m.places or m.sense in SIGNS for m in said)
        return self._amount(line).quantity - was.amount.quantity if points and was and was.amount else None

    def _pass(self, mention: Mention) -> None:
        self.passed += [mention.word.stem] if mention.amount.unit and not self._is_background(mention) else []

    def _own_unit(self, line: Line) -> str:
        norm = self._desk.norm(line)
        return norm.unit if norm else ""

    def _amount(self, line: Line) -> Amount:
        amount = line.amount or Amount(quantity=Decimal(0))
        return Amount(quantity=amount.quantity, unit=amount.unit or self._own_unit(line))


def _is_a_setting(condition: Condition) -> bool:
    """A trade with no verdict is only a person: "목수가 재보니 340헤베래요"."""
    return condition.subject is not Subject.TRADE or condition.verdict is not None
