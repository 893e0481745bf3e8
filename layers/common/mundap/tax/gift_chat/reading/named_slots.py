"""Values whose slot is named. Each is read by itself, so the open question cannot draw it elsewhere."""

from functools import lru_cache

from mundap.korean.tokens import AMOUNT, COUNT, DATE
from mundap.tax.gift_chat.case import Changes, LifeEvent
from mundap.tax.gift_chat.reading import doubts, life_events, named_gifts
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.differences import SAY_THE_NEW_SUM
from mundap.tax.gift_chat.reading.phrases import is_all
from mundap.tax.gift_chat.reading.recipient import read_recipient
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.reading.statements import Act, NotPlainError, Owner, Statement, statements_in
from mundap.tax.gift_chat.reading.sums import ASSETS, Role
from mundap_shared.frozen import replace

_FLAGS = {
    "is_minor": ("미성년자", "성인"),
    "is_non_resident": ("비거주자", "거주자"),
    "is_resident": ("거주자", "비거주자"),
}
"""What a yes and a no stand for."""
_SIGNS = {Act.RAISE: 1, Act.LOWER: -1}
_AGES = (COUNT, DATE, "under_age", "adult")
_DEDUCTIONS = {"marriage": ("marriage",), "childbirth": ("childbirth",), "life_events": ("marriage", "childbirth")}


@lru_cache(maxsize=1)
def read_named_slots(scene: Scene) -> Findings | None:
    """None for a message that has to be read as a story. Kept, since routing asks before the reader does."""
    if not (statements := statements_in(scene.text)):
        return None
    of_a_gift = any(said.slot in named_gifts.KINDS for said in statements)
    # A loan, a sale and two gifts in one message have sums and parties of their own.
    is_entangled = scene.case.dealing or scene.case.deemed or (scene.asked == "which_gift" and not scene.case.value)
    if of_a_gift and is_entangled:
        return None
    try:
        statements = [_as_a_change(scene, said) for said in statements]
        if any(said.act in _SIGNS for said in statements):
            return Findings(doubts=[doubts.doubt("which_place", SAY_THE_NEW_SUM, [])])
        found = named_gifts.read(scene, [said for said in statements if said.slot in named_gifts.KINDS])
        for said in statements:
            if said.slot not in named_gifts.KINDS:
                found += Findings(_of_the_rest(scene.after(found.changes), said))
    except NotPlainError:
        return None
    return found or None


def _as_a_change(scene: Scene, said: Statement) -> Statement:
    """ "2천 올려 주세요" gives a difference. It stays one where there is no sum to move."""
    if said.act not in _SIGNS or said.owner is Owner.EARLIER:
        return said
    known = getattr(scene.case, said.slot, None)
    known = known.amount if isinstance(known, LifeEvent) else known
    moved = known + _SIGNS[said.act] * _won(scene, said) if isinstance(known, int) else -1
    return replace(said, act=Act.CHANGE, owner=Owner.PRESENT, value=f"{moved}원") if moved >= 0 else said


def _won(scene: Scene, said: Statement) -> int:
    if said.act is Act.REMOVE:
        return 0
    (found,) = said.alone(scene, (AMOUNT,)).sums
    if found.role is not Role.PLAIN or found.amount.won is None:
        raise NotPlainError
    return found.amount.won


def _of_the_rest(scene: Scene, said: Statement) -> Changes:
    if said.owner is Owner.EARLIER:
        raise NotPlainError
    match said.slot:
        case "debt":
            return _debt(scene, said)
        case "appraisal_fee" | "life_events_used":
            return {said.slot: _sum_with(getattr(scene.case, said.slot), _won(scene, said), said)}
        case "marriage" | "childbirth" | "life_events":
            return _deduction(scene, said)
        case "marriage_date" | "childbirth_date":
            return _day_of_an_event(scene, said)
        case "asset":
            kind = said.alone(scene, (*ASSETS, "cash")).find(*ASSETS, "cash")[0][1].kind
            asset = kind if kind in ASSETS else None
            return {} if asset == scene.case.asset else {"asset": asset, "basis": None, "official_value": None}
    return _of_the_recipient(scene, said)


def _sum_with(known: int | None, won: int, said: Statement) -> int:
    return won + (known or 0) if said.act is Act.ADD else won


def _debt(scene: Scene, said: Statement) -> Changes:
    """A debt that is only said to exist may stay with the donor, so it is asked about."""
    if said.act is Act.CLAIM:
        return {"debt": scene.case.debt or None, "debt_mentioned": True}
    won = _won(scene, said)
    only_exists = said.act is Act.STATE and is_all("answers", "bare_debt", said.name) and ":" not in scene.text.chars
    if won and only_exists and not (scene.case.debt or scene.asked == "secured_debt"):
        return {"debt": None, "debt_mentioned": True}
    return {"debt": _sum_with(scene.case.debt, won, said), "debt_mentioned": None}


def _deduction(scene: Scene, said: Statement) -> Changes:
    fields = _DEDUCTIONS[said.slot]
    won = None if said.act is Act.CLAIM else _won(scene, said)
    if won == 0:
        return life_events.declined(scene.case, fields)
    known = getattr(scene.case, fields[0]) or LifeEvent()
    if len(fields) > 1 or (said.act is Act.ADD and known.claimed):
        raise NotPlainError
    return {fields[0]: known.model_copy(update={"claimed": True, "amount": won}), "no_life_event": None}


def _day_of_an_event(scene: Scene, said: Statement) -> Changes:
    field = said.slot.removesuffix("_date")
    if said.act is Act.REMOVE:
        return {field: None}
    period = named_gifts.told_in(said.alone(scene, (DATE,))).get("period")
    if period is None:
        raise NotPlainError
    return {field: life_events.reopened(scene.case, field).model_copy(update={"period": period}), "no_life_event": None}


def _of_the_recipient(scene: Scene, said: Statement) -> Changes:
    is_age = "resident" not in said.slot
    slots = ("born", "is_minor") if is_age else ("is_non_resident",)
    if said.act is Act.REMOVE and said.slot not in _FLAGS:
        return dict.fromkeys(slots)
    value = said.value + "생" * (said.slot == "born" and not said.value.endswith("생"))
    if said.slot in _FLAGS:
        yes, no = _FLAGS[said.slot]
        value = yes if said.act is Act.CLAIM or is_all("answers", "yes", value) else value
        value = no if is_all("answers", "no", value) else value
    kinds, asked = (_AGES, "is_minor_recipient") if is_age else (("resident", "non_resident"), "is_non_resident")
    changes = read_recipient(Recipient(replace(said, value=value).alone(scene, kinds, asked), scene.case))
    if not changes:
        raise NotPlainError
    return changes
