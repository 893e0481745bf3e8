"""Each number of a message that could be a quantity, with what is said of it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum, auto
from itertools import pairwise, takewhile

from mundap.labor.chat.chatter.clauses import Clause, Kind, Word, objects_in, of_kind, written
from mundap.labor.chat.chatter.patterns import first_of, has, pattern
from mundap.labor.chat.estimate import Amount
from mundap_shared.frozen import Frozen, replace


class Sense(Enum):
    GOAL = auto()
    """Asked for as the new quantity: 340으로."""
    STATED = auto()
    """Told as a fact: 340이에요."""
    MORE = auto()
    LESS = auto()
    DENIED = auto()
    UNCLEAR = auto()
    ASIDE = auto()


SIGNS = {Sense.MORE: 1, Sense.LESS: -1}
_STEPS = {"more": Sense.MORE, "step": Sense.MORE, "less": Sense.LESS}


class Mention(Frozen):
    clause: int
    lead: tuple[Word, ...]
    word: Word
    amount: Amount
    tail: str
    sense: Sense = Sense.UNCLEAR
    is_after_a_denial: bool = False
    trend: int = 0
    """Which way a neighbouring clause says that the quantity has moved."""
    is_of_a_part: bool = False
    """Whether that clause, or its own, names a place."""

    @property
    def places(self) -> list[Word]:
        return of_kind(self.lead, Kind.PLACE)

    @property
    def names(self) -> list[Word]:
        return of_kind(self.lead, Kind.BOOK)

    def follows(self, row: str) -> bool:
        """A row of [before]."""
        return has(f"before.{row}", f"{written(self.lead)} {'+' * self.word.typed.startswith('+')}")

    @property
    def is_also(self) -> bool:
        nouns = [*of_kind(self.lead, Kind.PLACE, Kind.BOOK), *(w for w in self.lead if w.stem == "쪽"), self.word]
        is_marked = any(has("words.also", word.suffix) for word in nouns)
        return is_marked or (self.clause == 0 and self.follows("also"))


def mentions_in(clauses: Sequence[Clause]) -> list[Mention]:
    found = [mention for index, clause in enumerate(clauses) for mention in _cut(index, clause)]
    found = [_with_its_sum(mention, clauses) for mention in found]
    done: list[Mention] = []
    for mention in reversed(found):
        done.insert(0, replace(mention, sense=_sense(mention, clauses, done[0] if done else None)))
    done[1:] = [replace(m, is_after_a_denial=earlier.sense is Sense.DENIED) for earlier, m in pairwise(done)]
    return [_with_trend(mention, clauses) if mention.sense is Sense.STATED else mention for mention in done]


def is_background(mention: Mention, mentions: Sequence[Mention], clause: Clause, olds: Sequence[Decimal]) -> bool:
    """Whether it only leads up to a later quantity, or is the sum of the lines' own, which are `olds`."""
    is_unclear, is_stated = mention.sense is Sense.UNCLEAR, mention.sense is Sense.STATED
    if len(olds) > 1 and is_stated and mention.follows("total") and not mention.names:
        return mention.amount.quantity == sum(olds)
    later = [m for m in mentions[mentions.index(mention) + 1 :] if m.sense not in (Sense.UNCLEAR, Sense.ASIDE)]
    if not later or mention.is_also or (mention.amount.quantity in olds and mention.amount.unit is None):
        return False
    first = later[0]
    if is_unclear and (mention.word.suffix == "에서" or any(m.amount == mention.amount and m.names for m in later)):
        return mention.amount.quantity not in olds
    if first.clause == mention.clause or not clause.has("is_a_reason", "contrasts"):
        return False
    is_foreign = mention.names and not any(word.lines for word in mention.names)
    if is_unclear or (is_foreign and (first.names or first.amount.unit != mention.amount.unit)):
        return True
    is_replaced = first.sense in (Sense.STATED, Sense.GOAL) and first.amount.quantity not in olds
    is_the_same_thing = not (mention.places or mention.names or first.places or first.names)
    return is_stated and is_replaced and is_the_same_thing and (clause.has("contrasts") or mention.amount.unit == "평")


def _with_its_sum(mention: Mention, clauses: Sequence[Clause]) -> Mention:
    """합쳐서 closes a clause, and still belongs to the number after it."""
    last = clauses[mention.clause - 1].words[-1]
    is_summed = mention.clause and not mention.lead and has("words.sum_of", last.typed)
    return replace(mention, lead=(last,)) if is_summed else mention


def _with_trend(mention: Mention, clauses: Sequence[Clause]) -> Mention:
    """For "복도를 빼먹었어요. 20헤베예요" and "복도가 20헤베인데 빼먹었어요"."""
    earlier = list(takewhile(lambda c: not c.of_kind(Kind.AMOUNT), reversed(clauses[: mention.clause])))[:2]
    earlier = earlier[:1] if earlier and earlier[0].of_kind(Kind.BOOK) else earlier
    earlier = [c for c in earlier if not (c.conditions or (mention.names and c.of_kind(Kind.BOOK)))]
    for clause in (*earlier, *_sequel(mention, clauses)[:1]):
        places = clause.of_kind(Kind.PLACE)
        is_also = any(has("words.also", word.suffix) for word in places)
        step = _STEPS.get(first_of("after", clause.text) or "", Sense.MORE if is_also else None)
        if step and not clause.has("negated", "elsewhere", "describes"):
            nearby = places or mention.places or any(other.of_kind(Kind.PLACE) for other in earlier)
            return replace(mention, trend=SIGNS[step], is_of_a_part=bool(nearby))
    return mention


def _cut(index: int, clause: Clause) -> Iterator[Mention]:
    """Between two numbers, the words from the first name or place on, or else a last noun, belong to the second."""
    words, start = clause.words, 0
    amounts = [(at, word.amount) for at, word in enumerate(words) if word.amount and word.kind is Kind.AMOUNT]
    for (at, amount), following in zip(amounts, [*(at for at, _ in amounts[1:]), None], strict=False):
        nouns = (i for i in range(at + 1, following or 0) if words[i].kind in (Kind.BOOK, Kind.PLACE))
        totals = (i for i in range(at + 1, following or 0) if has("before.total", words[i].typed))
        end = min(next(nouns, following or len(words)), next(totals, len(words)))
        if end == following and words[end - 1].kind is Kind.NOUN:
            end -= 1
        is_over = of_kind(words[at + 1 : at + 2], Kind.BOOK) and words[at + 1].suffix in ("은", "는")
        end = at + 1 if is_over and not words[at].suffix else end
        yield Mention(index, words[start:at], words[at], amount, f"{words[at].suffix} {written(words[at + 1 : end])}")
        start = end


def _sense(mention: Mention, clauses: Sequence[Clause], following: Mention | None) -> Sense:
    said = first_of("after", mention.tail)
    if said == "denied":
        return Sense.DENIED
    sequel = _sequel(mention, clauses)
    order = _order_in(sequel, mention)
    if said == "bound" or _is_beside_the_point(mention, clauses, said):
        if not order or following:
            return Sense.ASIDE
        is_left_to_others = order is Sense.LESS and clauses[mention.clause].has("not_the_work", "undone")
        return order if is_left_to_others else Sense.UNCLEAR
    if said == "goal":
        return Sense.GOAL
    if step := _STEPS.get(said or ""):
        return _step(step, mention, sequel, order)
    if said == "plain" and mention.follows("total"):
        return Sense.GOAL if order else Sense.STATED
    if order and order in SIGNS:
        return order
    told = [
        _STEPS.get(first_of("after", clause.text) or "")
        for clause in sequel[:1]
        if not clause.has("negated", "describes")
    ]
    if said is None and told and told[0] and mention.tail.endswith(("서", "라", "니까")):
        return told[0]
    return Sense.UNCLEAR if said == "either" else _with_no_verb(mention, said, order, following)


def _step(step: Sense, mention: Mention, sequel: Sequence[Clause], order: Sense | None) -> Sense:
    """Unless what follows says otherwise: "50헤베 추가된다더니 취소됐대요"."""
    is_retracted = step is Sense.MORE and not order and any(clause.has("retracts") for clause in sequel)
    is_a_size = "짜리" in mention.word.suffix and not (order or has("clauses.sums", mention.tail.replace("더 ", "")))
    return Sense.UNCLEAR if is_retracted or is_a_size or (order in SIGNS and order is not step) else step


def _with_no_verb(mention: Mention, said: str | None, order: Sense | None, following: Mention | None) -> Sense:
    """With no word after it for more or less."""
    if mention.follows("more") != mention.follows("less"):
        return Sense.MORE if mention.follows("more") else Sense.LESS
    if (mention.places and mention.is_also) or (
        said == "entered" and (of_kind(mention.lead[-2:], Kind.PLACE) or "여유" in mention.tail)
    ):
        return Sense.MORE
    if following and following.clause <= mention.clause + 1 and has("words.listed", mention.tail):
        if following.sense not in SIGNS:
            return Sense.STATED
        return following.sense if mention.places and following.places else Sense.UNCLEAR
    changes = has("clauses.takes_it", mention.tail) or (order is Sense.GOAL and not mention.places)
    if mention.is_also or not (said == "plain" or (said is None and changes)):
        return Sense.UNCLEAR
    return Sense.GOAL if order or changes else Sense.STATED


def _is_beside_the_point(mention: Mention, clauses: Sequence[Clause], said: str | None) -> bool:
    """Of another site or time, of something else than the work, or only wondered about."""
    clause, tail = clauses[mention.clause], mention.tail
    if clause.only_asks or clause.has("unsure") or has("clauses.negated", tail):
        return True
    if has("clauses.imperative", tail) and not has("clauses.past", tail):
        return False
    later = clauses[mention.clause + 1 :]
    if later and later[-1].has("leaves_it") and not objects_in(later[-1].words):
        return not any(other.of_kind(Kind.BOOK) for other in later)
    is_told = said in ("plain", None)
    before = written(clause.words[: next(at for at, word in enumerate(clause.words) if word is mention.word)])
    if is_told and (has("clauses.past", tail) or mention.follows("there")):
        # "지난번 현장 얘긴데 800헤베였어요"
        before = f"{written(clauses[: mention.clause])} {before}"
    if far := [match.end() for match in pattern("clauses.elsewhere").finditer(f"{before} ")]:
        return not has("clauses.here", before[far[-1] :])
    if is_told and has("clauses.elsewhere", tail):
        return not has("clauses.here", tail) or has("clauses.past", tail)
    return (is_told or said == "either") and clause.has("not_the_work")


def _sequel(mention: Mention, clauses: Sequence[Clause]) -> list[Clause]:
    """The clauses after it, for as long as they have nothing of their own to speak of."""
    found: list[Clause] = []
    is_last = clauses[mention.clause].of_kind(Kind.AMOUNT)[-1] is mention.word
    for clause in clauses[mention.clause + 1 :] if is_last else ():
        if clause.of_kind(Kind.AMOUNT, Kind.CONDITION):
            break
        objects = [word for word in objects_in(clause.words) if word.kind is not Kind.BOOK or word.suffix]
        if objects and clause.is_an_order:
            break
        found += [] if objects else [clause]
    return found


def _order_in(sequel: Sequence[Clause], mention: Mention) -> Sense | None:
    for clause in (clause for clause in sequel if clause.is_an_order):
        if clause.has("removes", "deducts"):
            return Sense.LESS
        if clause.has("sums") or (mention.places and has("after.entered", clause.text)):
            return Sense.MORE
        if clause.has("changes"):
            return Sense.GOAL
    return None
