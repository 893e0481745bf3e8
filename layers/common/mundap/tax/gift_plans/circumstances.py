"""Suppositions about the recipient and their past: "미성년자라면?", "결혼하고 받으면?", "예전에 받은 게 없다면?"."""

from collections.abc import Iterator

from mundap.korean.clauses import Clause
from mundap.korean.counts import AGE
from mundap.korean.tokens import DATE, Token
from mundap.korean.when import Period
from mundap.korean.writing import won_in_words
from mundap.tax.gift_chat.case import LifeEvent, OtherGift
from mundap.tax.gift_chat.reading.differences import direction
from mundap.tax.gift_chat.reading.sums import DEBT_ROLES, DEBTS, Sum, sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_plans.drafts import A_DAY, Draft
from mundap.tax.law import law_on
from mundap_shared.frozen import Frozen

_LIFE_EVENTS = {
    "marriage": (
        "혼인 공제",
        ("marry", "marriage", "register_marriage", "marriage_registration", "marriage_deduction"),
    ),
    "childbirth": ("출산 공제", ("give_birth", "be_born", "childbirth", "childbirth_deduction")),
}
_OTHER_ACTS = ("file", "pay", "hold", "unsure", "save")
_OTHER_SUMS = ("tax", "fee", "other_money", "earned", "marriage_deduction", "childbirth_deduction")
_PAST = ("earlier", "earlier_gift", "ever")


class Change(Frozen):
    label: str
    draft: Draft


def is_about_something_else(clause: Clause, token: Token) -> bool:
    """Whether a name, a date or a sum belongs to one of these or to the return, and so is not the gift's own."""
    if _is_about_the_past(clause) or (clause.verb and clause.verb.kind in _OTHER_ACTS):
        return True
    if token.amount:
        if any(t.kind == "come_out" or (t.is_verb and token.amount.won == 0) for t in clause.after(token)[:1]):
            return True  # 0원 되나요? and 3천 나와요? are about the tax.
        labels = (other.kind for other in clause.before(token)[:1] if not other.is_verb and not other.negated)
        return any(kind in _OTHER_SUMS for kind in labels) or any(s.token is token for s in _debts(clause))
    events = (kind for _, kinds in _LIFE_EVENTS.values() for kind in kinds)
    of_an_event = clause.find(*events, "die", "be_alive") and not clause.find(*GIFT_VERBS)
    return bool(of_an_event)


def changes_in(clause: Clause, draft: Draft) -> Iterator[Change]:
    """Each change builds on the one before."""
    for read in (_age, _residence, _parent, _life_event, _debt, _earlier_gift):
        if change := read(clause, draft):
            draft = change.draft
            yield change


def _said(clause: Clause, *kinds: str) -> bool | None:
    """True when one of these words is supposed, and False when it is supposed away: 미성년자가 아니면."""
    token = next((token for token in reversed(clause.tokens) if token.kind in kinds), None)
    if token is None:
        return None
    after = clause.after(token)
    return not (
        token.negated
        or any(t.negated or t.kind == "remove" for t in after)
        or [t.text for t in after[:1]] == ["아니면"]
    )


def _age(clause: Clause, draft: Draft) -> Change | None:
    adult, minor = _said(clause, "adult"), _said(clause, "under_age", "minor", "high_school")
    ages = [token.count.number for token in clause.tokens if token.count and token.count.unit == AGE]
    if ages:
        minor = ages[-1] < law_on(draft.day).adult_age
    elif adult is not None:
        minor = not adult
    if minor is None:
        return None
    grows_up = any(token.text[0] in "되된돼될" for token in clause.tokens)
    if grows_up and not minor and draft.adult_from:
        return Change("성인이 된 뒤", draft.on(draft.adult_from))
    return Change("미성년자" if minor else "성인", draft.aged(minor=minor))


def _residence(clause: Clause, draft: Draft) -> Change | None:
    abroad, resident = _said(clause, "non_resident", "abroad"), _said(clause, "resident")
    if abroad is None and resident is None:
        return None
    away = not resident if abroad is None else abroad
    return Change("비거주자" if away else "국내 거주자", draft.given(is_non_resident=away))


def _parent(clause: Clause, draft: Draft) -> Change | None:
    died, alive = _said(clause, "die"), _said(clause, "be_alive")
    if not draft.link.skips_a_generation or (died is None and alive is None):
        return None
    died = not alive if died is None else died
    return Change(f"중간 세대 부모 {'사망' if died else '생존'}", draft.given(parent_died=died))


def _life_event(clause: Clause, draft: Draft) -> Change | None:
    for field, (name, kinds) in _LIFE_EVENTS.items():
        ahead_of_it = field == "marriage" and any(t.text.startswith(("결혼", "혼인")) for t in clause.find("filler"))
        said = ahead_of_it or _said(clause, *kinds)
        if said is False:
            return Change(f"{name} 없음", draft.given(**{field: None}))
        if said:
            period = None if clause.find(*GIFT_VERBS) else _period(clause, draft)
            claims = [
                s.amount.won for s in sums_in(clause) if clause.before(s.token)[:1] == clause.find(kinds[-1])[:1] != []
            ]
            event = LifeEvent(period=period, claimed=True, amount=next(iter(claims), None))
            return Change(name, draft.given(**{field: event}, no_life_event=None))
    return None


def _debts(clause: Clause) -> list[Sum]:
    return [found for found in sums_in(clause) if found.role in DEBT_ROLES]


def _debt(clause: Clause, draft: Draft) -> Change | None:
    debts = _debts(clause)
    if total := sum(found.amount.won or 0 for found in debts):
        also = any(token.tail.endswith("도") for token in (*clause.find(*DEBTS), debts[-1].token))
        if draft.facts.debt and (way := direction(clause, debts[-1].token) or int(also)):
            total = max(0, draft.facts.debt + way * total)
        return Change(f"채무 {won_in_words(total)}", draft.given(debt=total, debt_mentioned=None))
    return Change("채무 없음", draft.given(debt=0, debt_mentioned=None)) if _said(clause, *DEBTS) is False else None


def _is_about_the_past(clause: Clause) -> bool:
    # 결혼 전에 받으면 and 10년 지나기 전에 are about the day of this gift.
    looks_back = any(
        token.is_past or token.written in ("받은", "준", "주신") or token.negated for token in clause.tokens
    )
    marked = [token.kind for token in clause.tokens if token.kind in _PAST]
    return "earlier_gift" in marked or "ever" in marked or (bool(marked) and looks_back)


def _earlier_gift(clause: Clause, draft: Draft) -> Change | None:
    if not _is_about_the_past(clause):
        return None
    if any(token.kind == "not" or token.negated or token.kind == "remove" for token in clause.tokens):
        return Change("이전 증여 없음", draft.given(other_gifts=()))
    told = OtherGift(value=next((s.amount.won for s in sums_in(clause)), None), period=_period(clause, draft))
    if draft.others and not clause.find("ever", "again"):
        last, way = draft.others[-1], next((direction(clause, s.token) for s in sums_in(clause)), 0)
        if way and last.value and told.value and last.value + way * told.value > 0:
            told = told.updated_by(OtherGift(value=last.value + way * told.value))
        gift = last.updated_by(told)
        return Change(f"이전 증여 {gift}", draft.given(other_gifts=(*draft.others[:-1], gift)))
    if told.value is None:
        return None
    gift = OtherGift(period=(draft.day - A_DAY, draft.day - A_DAY)).updated_by(told)
    return Change(f"이전 증여 {told}", draft.given(other_gifts=(*draft.others, gift)))


def _period(clause: Clause, draft: Draft) -> Period | None:
    return next((token.when.period(draft.today) for token in clause.find(DATE) if token.when), None)
