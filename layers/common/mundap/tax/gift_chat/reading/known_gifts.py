"""An earlier gift that is already on the form, pointed at by its date or its sum: "2019년 건은 빼 주세요"."""

from mundap.korean.tokens import AMOUNT, DATE, PERSON, UNKNOWN, Particle, Token
from mundap.tax.gift_chat.case import Changes, OtherGift
from mundap.tax.gift_chat.reading import others
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_chat.reading.sums import Role
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS

_NAMES_A_GIFT = ("thing", "gift", "earlier_gift")


def pointed_at(scene: Scene) -> int | None:
    """The one gift that the first date or sum of the message fits."""
    known = scene.case.other_gifts or ()
    for _, token in scene.find(DATE, AMOUNT)[:1]:
        fitting = [index for index, gift in enumerate(known) if _fits(scene, token, gift)]
        if len(fitting) == 1 and not _fits(scene, token, scene.case.as_other_gift()):
            return fitting[0]
    return None


def is_named_as_known(scene: Scene) -> bool:
    """2019년 건, 2019년에 받은 거 and 3천짜리는 speak of a gift that was told before, and not of one more."""
    clause, token = scene.find(DATE, AMOUNT)[0]
    if scene.has("again", "this_time") or any(t.tail.endswith("도") for c in scene.clauses for t in c.tokens):
        return False
    if token.amount:
        return token.tail.endswith(("은", "는"))
    return any(other.kind in _NAMES_A_GIFT for other in clause.after(token))


def read_known_gift(scene: Scene) -> Changes:
    """Its removal or its new sum; or one more, listed with no verb of giving."""
    case = scene.case
    if not case.other_gifts or scene.asks or any(clause.is_conditional for clause in scene.clauses):
        return {}
    if (index := pointed_at(scene)) is None:
        return _one_more(scene)
    if len(scene.find(DATE)) > 1 or scene.denies(AMOUNT, DATE) or scene.has(PERSON, "this_time", "again"):
        return {}
    gift, clause = case.other_gifts[index], scene.find(DATE, AMOUNT)[0][0]
    new = [found for found in scene.sums if found.amount.won != gift.value]
    if not new:
        forbids = any(verb.written.endswith("지") for verb in clause.find("remove", "call_off"))
        never_was = clause.denies(*GIFT_VERBS, "earlier_gift") and clause.tokens[-1].text.startswith("없")
        is_bounded = any(
            t.particle is Particle.BOUND or t.text in ("뒤", "후", "말고", "지금", "이제") for t in clause.tokens
        )
        removed = (clause.find("remove", "call_off") or never_was) and not (forbids or is_bounded)
        return others.amended(case, index, OtherGift(value=0)) if removed and not clause.find(UNKNOWN) else {}
    restates = is_named_as_known(scene) or (scene.corrects and scene.has(DATE) and _is_that_day(scene, gift))
    is_plain = len(new) == 1 and new[0].role is Role.PLAIN and new[0].clause is clause and not clause.find(UNKNOWN)
    if restates and is_plain and new[0].amount.won and (clause.verb is None or clause.verb.kind in GIFT_VERBS):
        return others.amended(case, index, OtherGift(value=new[0].amount.won))
    return {}


def _is_that_day(scene: Scene, gift: OtherGift) -> bool:
    return any(token.when and token.when.period(scene.today) == gift.period for _, token in scene.find(DATE))


def _one_more(scene: Scene) -> Changes:
    """2024년에 1천도 있어요"""
    tokens = [token for clause in scene.clauses for token in clause.tokens if token.kind not in ("filler", "again")]
    if [token.kind for token in tokens if not token.negated] != [DATE, AMOUNT, "exist"]:
        return {}
    when, amount, day = tokens[0].when, tokens[1].amount, scene.case.gift_date
    period = when and when.period(scene.today)
    if not (period and amount and day and period[1] < day):
        return {}
    return others.added(scene, [OtherGift(value=amount.won, period=period)])


def _fits(scene: Scene, token: Token, gift: OtherGift) -> bool:
    if token.amount:
        return gift.value is not None and token.amount.won == gift.value
    return bool(token.when and token.when.year and others.falls_in(gift, token.when.period(scene.today)))
