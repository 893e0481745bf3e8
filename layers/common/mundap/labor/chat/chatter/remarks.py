"""Whether a clause with no quantity asks for something, or is an aside."""

from collections.abc import Sequence

from mundap.labor.chat.chatter.clauses import Clause, Kind, Word, changes_a_row, lines_of, objects_in, stems, written
from mundap.labor.chat.chatter.patterns import has, pattern
from mundap.labor.chat.conditions import Subject
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate, Line
from mundap.labor.chat.period import take_period
from mundap.labor.chat.phrases import says
from mundap.labor.chat.stops import NotPlainError
from mundap.labor.chat.targets import lines_named
from mundap.labor.tables import listed


class Remarks:
    def __init__(self, clauses: Sequence[Clause], estimate: Estimate, desk: Desk, *, has_numbers: bool) -> None:
        self.removed: list[Line] = []
        self._clauses = clauses
        self._text = written(clauses)
        self._estimate = estimate
        self._desk = desk
        self._has_numbers = has_numbers
        """Whether the message also gives a quantity, which then accounts for its verbs."""

    def request_in(self, index: int) -> str:
        """For the editor. It is empty for an aside, and for a removal, which is noted here."""
        clause = self._clauses[index]
        previous = self._estimate.previous
        was_added = (
            previous
            and len(previous.lines) == len(self._estimate.lines) - 1
            and not any(c.of_kind(Kind.BOOK) for c in self._clauses)
        )
        if clause.has("takes_back") or (was_added and clause.has("that_one")) or self._restores(clause):
            return "" if self._has_numbers else "되돌려줘"
        if clause.has("whole_estimate"):
            return "" if self._has_numbers else clause.text
        if self._sets_the_wages(clause) or self._sets_a_condition(clause):
            return trimmed(clause)
        if clause.has("looks_up") and objects_in(clause.words) and not lines_of(clause.words, self._estimate):
            return clause.text
        if clause.only_asks or clause.has("unsure") or self._removes(index):
            return ""
        if clause.has("factor") and not self._has_numbers:
            return self._scaling(index)
        if clause.of_kind(Kind.BOOK) and not lines_of(clause.words, self._estimate):
            return trimmed(clause) if self._asks_for_an_item(clause) else ""
        return clause.text if self._is_an_unmet_order(clause) else ""

    def _restores(self, clause: Clause) -> bool:
        """Whether it asks for the last change to be taken back, or for the item that that took out."""
        if not clause.has("restores") or clause.conditions or clause.only_asks or clause.has("negated"):
            return False
        names, previous = clause.of_kind(Kind.BOOK), self._estimate.previous
        gone = lines_named(previous, stems(names), self._desk) if previous and names else []
        is_the_last = len(gone) == 1 and not self._estimate.line(gone[0].number)
        is_alone = not any(other.conditions or _edits(other) for other in self._clauses if other is not clause)
        if (
            is_alone
            and clause.is_an_order
            and "처음" not in clause.text
            and (is_the_last or not objects_in(clause.words))
        ):
            return True
        if not self._has_numbers:
            raise NotPlainError
        return False

    def _is_an_unmet_order(self, clause: Clause) -> bool:
        if "그만큼" in clause.text and any(word.lines for word in clause.words) and len(self._estimate.lines) > 1:
            raise NotPlainError
        if self._has_numbers or self.removed:
            return clause.is_an_order and clause.has("removes") and bool(objects_in(clause.words))
        if says("words.same_quantity", clause.text) and has("clauses.adds_a_work", self._text):
            raise NotPlainError
        is_scaled = any(other.has("factor") for other in self._clauses) and not objects_in(clause.words)
        return _edits(clause) and not (is_scaled and clause.has("changes"))

    def _sets_the_wages(self, clause: Clause) -> bool:
        if not (clause.has("wages") and take_period(clause.text, self._desk, self._estimate.as_of)[0]):
            return False
        is_bare = has("clauses.ends_on_wages", clause.text) and not (self._has_numbers or len(self._clauses) > 1)
        return clause.is_an_order or clause.has("changes", "what_if", "prices") or is_bare

    def _sets_a_condition(self, clause: Clause) -> bool:
        if clause.is_an_order or not clause.conditions:
            return bool(clause.conditions)
        if clause.has("elsewhere", "unsure") or (clause.only_asks and len(self._clauses) > 1):
            return False
        trades = [condition for condition in clause.conditions if condition.subject is Subject.TRADE]
        if len(trades) == len(clause.conditions):
            is_listed = len(clause.of_kind(Kind.CONDITION)) == len(clause.words) and clause.text.endswith(",")
            return is_listed or (any(trade.verdict for trade in trades) and not clause.has("gossip"))
        if clause.has("past") and not (clause.has("decided") or clause.words[-1].kind is Kind.CONDITION):
            return False
        is_judged = any(c.verdict and not says("conditions.daytime", c.words) for c in clause.conditions)
        is_bare = clause.words[-1].kind is Kind.CONDITION or (
            len(self._clauses) == 1 and not clause.has("past", "gossip") and not says("words.topic", clause.text)
        )
        return is_judged or is_bare or clause.has("setting", "changes")

    def _removes(self, index: int) -> bool:
        """Whether the clause takes whole lines out: its own, or those that an earlier clause was about."""
        clause = self._clauses[index]
        is_idle = not clause.has("begs") and clause.has("elsewhere", "supposes") and not clause.has("prices")
        if not clause.has("removes") or clause.has("negated") or is_idle:
            return False
        for at in range(index, -1, -1):
            earlier = self._clauses[at]
            names = [word for word in earlier.of_kind(Kind.BOOK) if word.lines and not word.suffix.startswith("에서")]
            others = [w for w in objects_in(earlier.words) if w not in names and _is_acted_on(w, earlier)]
            if earlier.of_kind(Kind.AMOUNT, Kind.CONDITION) or (at == index and others):
                return False
            is_a_reason = at < index and self._has_numbers and names and names[-1].suffix in ("이", "가")
            if names and (at == index or not (earlier.has("stays") or is_a_reason)):
                return self._take_out(at, names, index)
        return False

    def _take_out(self, at: int, names: list[Word], index: int) -> bool:
        clause = self._clauses[at]
        first, last = clause.words.index(names[0]), clause.words.index(names[-1])
        before = [word for word in clause.words[first - 1 : first] if not word.suffix and word.kind is not Kind.TALK]
        after = objects_in(clause.words[last + 1 : last + 2]) if not names[-1].suffix else []
        after = [word for word in after if not has("words.all_of_it", word.stem)]
        if before or after or names[-1].suffix.startswith(("에", "의")) or says("words.half_the_work", names[-1].typed):
            return False  # It is a part of the item that is to go.
        groups: list[list[Word]] = [[]]
        for word in names:
            groups[-1].append(word)
            groups += [[]] if has("words.listed", word.suffix or "?") else []
        lines = [lines_of(group, self._estimate) for group in groups if group]
        spares = says("lists.rest", written(self._clauses[index + 1 :]))
        is_listed = at and self._clauses[at - 1].words[-1].lines and self._clauses[at - 1].text.endswith(",")
        if spares or is_listed or any(len(found) != 1 for found in lines):
            raise NotPlainError
        self.removed += [found[0] for found in lines if found[0] not in self.removed]
        return True

    def _scaling(self, index: int) -> str:
        """Only of a quantity, since wages, crews and days are doubled too."""
        clause, later = self._clauses[index], self._clauses[index + 1 :]
        factor = pattern("clauses.factor").search(clause.text)
        if not factor or any(other.has("factor") and other.is_an_order for other in later):
            return ""
        before, after = clause.text[: factor.start()], clause.text[factor.end() :]
        if clause.has("elsewhere", "not_scaled", "negated") or clause.conditions:
            return clause.text if clause.is_an_order else ""
        is_of_the_quantity = has("clauses.quantity", before) or bool(lines_of(clause.words, self._estimate))
        if not (is_of_the_quantity or clause.is_an_order):
            is_of_the_work = has("clauses.alike", self._text) and not clause.of_kind(Kind.BOOK)
            if not (is_of_the_work or any(other.is_an_order and _edits(other) for other in later)):
                return ""
        named = [lines_of(other.words, self._estimate) for other in self._clauses[: index + 1]]
        lines = next(filter(None, reversed(named)), [])
        strange = [word for word in objects_in(clause.words) if not word.lines and f"{word.typed} " in before]
        if strange or len(lines) > 1 or len(clause.of_kind(Kind.BOOK)) > sum(bool(w.lines) for w in clause.words):
            raise NotPlainError
        verb = " 줄여줘" if has("after.less", after) else " 늘려줘" if has("after.step", after) else ""
        goal = "으로" if has("after.goal", after) or not verb else ""
        if not (verb or has("after.goal", after) or has("after.plain", after) or clause.is_an_order):
            return ""
        subject = f"{lines[0].number}번 " if lines else "전부 " if says("marks.every", before) else ""
        label = "물량 " if is_of_the_quantity or has("clauses.quantity", self._text) else ""
        return f"{subject}{label}{factor[0]}{goal}{verb}"

    def _asks_for_an_item(self, clause: Clause) -> bool:
        """Rather than only mention a work or a size."""
        names, lines = clause.of_kind(Kind.BOOK), self._estimate.lines
        if clause.has("elsewhere") and not clause.is_an_order:
            return False
        counted = [word.stem for other in self._clauses if other.of_kind(Kind.AMOUNT) for word in other.words]
        if all(word.stem in counted for word in names) or (all(w.lines for w in names) and not clause.is_an_order):
            return False
        closes_it = clause.words[-1] is names[-1]
        sides = clause.has("side") and any(line.height_m or line.thickness_mm for line in lines)
        turns = closes_it and names[-1].stem in listed("words", "installing", "removing")
        is_told = closes_it or has("clauses.changes", names[-1].typed) or any(map(str.isdigit, stems(names)))
        with_rows = [line for line in lines if (norm := self._desk.norm(line)) and (norm.spec or norm.method)]
        is_a_row = any(changes_a_row(stems(names), line, self._desk) for line in with_rows)
        if sides or turns or (is_a_row and is_told and not clause.has("stays")):
            return True
        if self._has_numbers:
            return False
        intends = clause.has("intends") and not any(word.suffix.endswith(("은", "는", "로")) for word in names)
        return _edits(clause) or intends or clause.has("wants", "swaps_a_work") or len(names) == len(clause.words)


def trimmed(clause: Clause) -> str:
    """Without the talk that comes before the first word that counts, or a date that is not that of the wages."""
    counts = (
        at
        for at, word in enumerate(clause.words)
        if word.kind is not Kind.TALK or has("words.command", word.typed) or has("clauses.wages", word.typed)
    )
    words = clause.words[next(counts, 0) :]
    return written([word for word in words if clause.has("wages") or not has("words.date", word.typed)])


def _edits(clause: Clause) -> bool:
    steps = has("after.step", clause.text) or has("after.less", clause.text)
    return clause.is_an_order and (steps or clause.has("removes", "changes", "adds_a_work"))


def _is_acted_on(word: Word, clause: Clause) -> bool:
    """By its particle, or since no noun stands between it and the verb."""
    at = clause.words.index(word)
    if at and clause.words[at - 1].lines and has("words.all_of_it", word.stem):
        return False
    return bool(word.suffix) or clause.of_kind(Kind.BOOK, Kind.NOUN, Kind.PLACE)[-1] is word
