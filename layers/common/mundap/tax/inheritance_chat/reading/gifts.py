"""Gifts that the deceased made, told apart from a new question about gift tax."""

import re
from itertools import pairwise

from msgspec import Struct

from mundap.korean.clauses import Clause
from mundap.korean.kinship import Tie, tie
from mundap.korean.tokens import AMOUNT, COUNT, DATE, PERSON, UNKNOWN, Particle, Token
from mundap.korean.when import Period
from mundap.tax.inheritance_chat import inputs, questions
from mundap.tax.inheritance_chat.case import ASSETS, Changes, Gift, Role
from mundap.tax.inheritance_chat.reading.kin import CHILD, DECEASED, SPOUSE, headcount_after, kin, number_in, speaker_is
from mundap.tax.inheritance_chat.reading.scene import SHIFTING, SUBJECTS, Scene, has, is_struck_out, is_unsure, piece_of
from mundap_shared.frozen import field
from mundap_shared.wire.inheritance_tax import MOST_PEOPLE, Recipient

_PLANNED = re.compile("려|면(?!서)|할|줄|기로|받을|실|싶|신대")
_NAMED = ("gift", "give_gift")
_MOVED = ("give", "receive")
_NOT_GIVEN = (*(role for role in Role if role not in ASSETS), "unrelated", "will")


class Gifts(Struct):
    told: list[Gift] = field(default_factory=list)
    used: list[Token] = field(default_factory=list)
    """The sums and dates that belong to them."""
    denied: bool = False
    is_new: bool = False
    """A gift that is no part of this estate."""


def gifts_in(scene: Scene, death_dates: list[Token]) -> Gifts:
    gifts = Gifts()
    for clause in scene.clauses:
        if _denies_gifts(scene, clause):
            gifts.denied = True
            gifts.used += clause.find(AMOUNT) if is_struck_out(clause) else []
        elif _tells_of_a_gift(scene, clause, death_dates):
            if _is_by_someone_else(scene, clause) or _is_still_to_come(clause):
                gifts.is_new = True
                gifts.used += clause.find(AMOUNT, DATE)
            else:
                _read_clause(scene, clause, gifts, death_dates)
        elif _is_an_undated_transfer(scene, clause):
            gifts.is_new = True
    death = inputs.day_of_death(scene.case, scene.today)
    gifts.is_new |= any(death and gift.period and gift.period[0] > death for gift in gifts.told)
    return gifts


def merged(scene: Scene, gifts: Gifts) -> Changes:
    known, told = list(scene.case.gifts or ()), list(gifts.told)
    if not told:
        is_about_others = known and known != [Gift()] and scene.has(PERSON, "more", "rest", "other")
        return {"gifts": ()} if gifts.denied and not is_about_others else {}
    death = inputs.day_of_death(scene.case, scene.today) or scene.today
    target = questions.open_gift(scene.case, death) if scene.asked == "gift" else None
    if target is None and known and not scene.has("more") and _restates(scene, known[-1], told[0]):
        target = known[-1]
    if target:
        known[known.index(target)] = target.but(**told.pop(0).model_dump(exclude_defaults=True))
    return {"gifts": (*known, *(gift for gift in told if gift not in known or scene.has("more")))}


def _restates(scene: Scene, old: Gift, new: Gift) -> bool:
    """Another taker or another date makes it another gift."""
    adds_the_date = new.value in (None, old.value) and (new.value is None or old.period is None)
    return scene.corrects or (new.taker in (None, old.taker) and (new.period is None or adds_the_date))


def _denies_gifts(scene: Scene, clause: Clause) -> bool:
    has_a_cue = clause.find("lifetime", "ever", "earlier") or scene.asked == "prior_gifts"
    is_a_plan = any(token.is_verb and _PLANNED.search(token.written) for token in clause.tokens)
    if clause.find(*_NAMED) and not clause.find(PERSON, DATE) and is_struck_out(clause):
        return True
    denied = [token for token in clause.tokens if token.negated and token.kind in (*_NAMED, *_MOVED)]
    if (
        is_a_plan
        or any(has(piece_of(clause, token), AMOUNT) for token in denied)
        or any(token.text.startswith(("아니", "말")) for token in clause.find("not"))
    ):
        return False
    return clause.denies(*_NAMED) or bool(clause.denies(*_MOVED) and has_a_cue)


def _tells_of_a_gift(scene: Scene, clause: Clause, death_dates: list[Token]) -> bool:
    if clause.find(*_NAMED):
        return bool(clause.find(AMOUNT, DATE, "exist", "ever") or clause.tokens[-1].is_past)
    is_about_the_estate = clause.find("will", "inherit", "bequeath", "bought", "leave")
    if is_about_the_estate or _is_still_to_come(clause) or (clause.find(*_NOT_GIVEN) and not clause.find("give")):
        return False
    is_dated = any(token not in death_dates for token in clause.find(DATE))
    if _names_another_slot(clause):
        return False
    if scene.asked == "gift" and not clause.find("die", "death", *ASSETS):
        return bool(clause.find(AMOUNT, *_MOVED) or ((is_dated or clause.find(PERSON)) and not clause.find(UNKNOWN)))
    if scene.asked == "prior_gifts" and clause.find(AMOUNT) and not clause.find(*ASSETS) and not scene.corrects:
        people = [t for each in (clause, *scene.leading_to(clause)[:1]) for t in each.find(PERSON)]
        is_a_share = any(kin(scene, t) == SPOUSE for t in people) and not clause.tokens[-1].is_past
        return is_dated or not is_a_share
    is_one_more = scene.case.gifts and any(token.tail == "도" for token in clause.find(PERSON))  # 동생도 1억 받았어요
    if is_one_more and clause.find(AMOUNT) and any(verb.is_past for verb in clause.find(*_MOVED)):
        return True
    is_led_up_to = any(c.find("lifetime") or _is_before_death(c) for c in scene.leading_to(clause)[:1])
    return bool(clause.find(*_MOVED) and (is_dated or is_led_up_to or clause.find("lifetime", "earlier", "ever")))


def _names_another_slot(clause: Clause) -> bool:
    """배우자 몫은 7억, 자녀는 없어요: no answer about a gift, even while one is asked about."""
    if clause.find(*_MOVED):
        return False
    is_of_the_family = not clause.find(AMOUNT, DATE) and (clause.find("headcount", COUNT) or clause.denies(PERSON))
    return bool(is_of_the_family or any(token.kind in (*_NOT_GIVEN, "place", "senior") for token in clause.tokens))


def _is_an_undated_transfer(scene: Scene, clause: Clause) -> bool:
    """부모님께 1억 받았어요, or 아들에게 1억 주려고요. For the spouse it is a share of the estate."""
    gives = clause.find("give")
    people = [t for t in clause.find(PERSON) if gives or t.particle in (Particle.TO, Particle.FROM)]
    to_the_spouse = gives and any(kin(scene, t) == SPOUSE and t.particle is Particle.TO for t in people)
    of_the_estate = to_the_spouse or scene.has("will") or clause.find("inherit", *_NOT_GIVEN)
    return bool(clause.find(*_MOVED) and clause.find(AMOUNT) and people and not of_the_estate)


def _is_before_death(clause: Clause) -> bool:
    return any(token.written.endswith("기") for token in clause.find("die"))


def _is_still_to_come(clause: Clause) -> bool:
    verbs = clause.find("give_gift", *_MOVED)
    return any(clause.find("plan") or (_PLANNED.search(verb.written) and not verb.is_past) for verb in verbs)


def _receives(clause: Clause) -> bool:
    return any("받" in token.written for token in clause.find("give_gift", "receive"))


def _is_by_someone_else(scene: Scene, clause: Clause) -> bool:
    sides = (Particle.TO, Particle.FROM) if _receives(clause) else (Particle.SUBJECT,)
    givers = [token for token in clause.find(PERSON) if token.particle in sides]
    return scene.case.deceased is not None and bool(givers) and all(kin(scene, t) != DECEASED for t in givers)


def _read_clause(scene: Scene, clause: Clause, gifts: Gifts, death_dates: list[Token]) -> None:
    """One gift for each sum. A later one keeps the taker or the date that it does not restate."""
    tokens = [token for token in clause.tokens if not token.negated and token not in death_dates]
    sums = [token for token in tokens if token.kind == AMOUNT and _is_given(clause, token)]
    takers: list[Token] = []
    period = None
    for start, end in pairwise([-1, *(token.start for token in sums[:-1]), clause.tokens[-1].end]):
        span = [token for token in tokens if start < token.start <= end]
        amount = next((token for token in span if token in sums), None)
        dates = [token for token in span if token.kind == DATE and (not amount or token in piece_of(clause, amount))]
        takers = _takers(scene, span) or takers
        period = _period(scene, clause, dates) or period
        value = amount.amount.won if amount and amount.amount else None
        if value and amount and amount.particle is not Particle.BY and has(span, *SHIFTING):  # 증여 5천 올려줘
            held = next((gift.value for gift in reversed(scene.case.gifts or ())), None) or 0
            value = max(0, held - value if has(span, "lower") else held + value) or None
        if any(map(is_unsure, span)):
            value = None
        each = bool(amount and ("씩" in amount.tail or has(span, "each")))
        gifts.told += _to_each(scene, clause, takers, Gift(value=value, period=period), each=each)
        gifts.used += [*dates, *filter(None, [amount])]


def _is_given(clause: Clause, amount: Token) -> bool:
    """In 재산 15억, 2020년에 1억 증여, only the second sum is."""
    piece = piece_of(clause, amount)
    before = [token for token in piece if token.start < amount.start]
    if has(before[-1:], "unrelated", "total", "funeral"):
        return False
    return has(piece, *_NAMED, *_MOVED, DATE) or not has(piece, *ASSETS, *_NOT_GIVEN)


def _takers(scene: Scene, span: list[Token]) -> list[Token]:
    people = [
        token
        for token in span
        if token.kind in (PERSON, "brood") and (token.kind == "brood" or kin(scene, token) != DECEASED)
    ]
    marked = [token for token in people if token.particle in (Particle.TO, Particle.AND, *SUBJECTS)]
    return marked or people


def _to_each(scene: Scene, clause: Clause, takers: list[Token], gift: Gift, *, each: bool) -> list[Gift]:
    """자녀 둘에게 1억씩 is two gifts. Without 씩, one sum for several takers is one."""
    if not takers:
        received = _received_by(scene, gift, speaker_is(scene), "본인") if _receives(clause) else gift
        return [gift.but(value=None) if each else received]
    gifts = []
    for token in takers:
        word, path = (token.person.word, kin(scene, token)) if token.person else ("자녀", CHILD)
        count = _heads(scene, clause, token) if each else 1
        if not count or (each and count == len(takers) == 1):
            return [gift.but(value=None)]
        names = (
            [word] if count == 1 else [f"{'자녀' if path == CHILD else word}{number + 1}" for number in range(count)]
        )
        gifts += [_received_by(scene, gift, path, name) for name in names]
    if each:
        return gifts
    return gifts[:1] if len({one.recipient for one in gifts}) == 1 else [gift]


def _heads(scene: Scene, clause: Clause, taker: Token) -> int | None:
    if counter := taker if taker.kind == "brood" else headcount_after(clause.after(taker)):
        return min(number_in(counter) or 0, MOST_PEOPLE)
    if "들" not in taker.tail and taker.text not in ("자녀", "자식"):
        return 1
    return scene.case.children_count if taker.text in ("자녀", "자식", "애", "아이") else None


def _received_by(scene: Scene, gift: Gift, path: str | None, taker: str) -> Gift:
    if not path:
        return gift
    if path == SPOUSE:
        return gift.but(
            recipient=Recipient.NON_HEIR if scene.case.has_spouse is False else Recipient.SPOUSE, taker=taker
        )
    kind = {Tie.DESCENDANT: "descendant", Tie.NONE: "none"}.get(tie(path)[0], "relative")
    may_inherit = path in ("P", "B", "BC") and not scene.case.children_count
    recipient = Recipient.HEIR if path == CHILD else None if may_inherit else Recipient.NON_HEIR
    return gift.but(recipient=recipient, taker=taker, tie=kind)


def _period(scene: Scene, clause: Clause, dates: list[Token]) -> Period | None:
    """Counted back from the death after 돌아가시기, and otherwise from today."""
    if not dates or not dates[-1].when or not (period := dates[-1].when.period(scene.today)):
        return None
    death = inputs.day_of_death(scene.case, scene.today) or scene.today
    if dates[-1].when.slack and any(map(_is_before_death, [clause, *scene.leading_to(clause)[:1]])):
        period = period[0] - (scene.today - death), period[1] - (scene.today - death)
    first, last = period
    return (first, min(last, death)) if first <= death else period
