"""Recognising money that changed hands for a reason other than a gift, before any value is filled."""

from decimal import Decimal

from mundap.korean.clauses import Clause
from mundap.korean.counts import PERCENT
from mundap.korean.tokens import COUNT, PERSON, Particle, Token
from mundap.tax.gift_chat.case import Changes, Dealing, Kind
from mundap.tax.gift_chat.reading.gifts import Gift, Gifts
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_chat.reading.sums import ASSET_ROLES, MONEY_ROLES, Role, Sum, sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS, GIFT_WORDS, Transfer, Way, is_called_a_gift, lead_in

CUES = {
    Kind.DEBT_PAID: ("repay_for",),
    Kind.RETURNED: ("give_back", "call_off"),
    Kind.LOAN: ("borrow", "lend", "repay", "loan"),
    Kind.HELD: ("hold", "held"),
    Kind.WEDDING: ("wedding",),
    Kind.SUPPORT: ("support",),
    Kind.EARNED: ("earned", "pay_wages"),
    Kind.SALE: ("buy", "sell", "sale"),
    Kind.MONTHLY: ("monthly",),
}
"""In order of precedence."""
_ANY_CUE = tuple(cue for cues in CUES.values() for cue in cues)
_MONTHS_IN = {"년": 12, "개월": 1, "달": 1}
UNDOES_A_GIFT = (Kind.DEBT_PAID, Kind.RETURNED, Kind.LOAN, Kind.HELD)


def read_dealing(scene: Scene, gifts: Gifts) -> tuple[Dealing, Clause] | None:
    """The kind of dealing that the message is about, with the clause that says so."""
    gift = next(iter(gifts.about_present), None)
    for kind, cues in CUES.items() if scene.has(*_ANY_CUE) else ():
        for clause, cue in scene.find(*cues):
            if not _is_set_aside(scene, kind, clause, cue) and _reaches(scene, kind, clause, cue, gift):
                return _with_terms(scene, kind, clause, gift), clause
    if gift is None:
        recurring = (found.clause for found in scene.sums if found.role is Role.RECURRING and _names_kin(found.clause))
        return next(((_monthly(scene), clause) for clause in recurring), None)
    clause = gift.transfer.clause
    if gift.transfer.with_role(Role.RECURRING):
        return _monthly(scene), clause
    if gift.transfer.asset and gift.transfer.with_role(Role.PRICE) and not clause.find(*GIFT_WORDS):
        return _with_terms(scene, Kind.SALE, clause, gift), clause  # 집을 2억에 넘기다
    onward = next((later for later in scene.later_than(clause) if _passes_it_on(gift, later)), None)
    return (Dealing(kind=Kind.HELD, amount=gift.won), onward) if onward else None


def with_new_terms(scene: Scene, dealing: Dealing) -> Dealing:
    """Take up the interest or the market value, wherever the message gives them."""
    if dealing.kind is Kind.SALE:
        market = _only([found for found in scene.sums if found.role is Role.MARKET])
        return dealing.model_copy(update={"market_value": market or dealing.market_value})
    return dealing.model_copy(update=_interest(scene)) if dealing.kind is Kind.LOAN else dealing


def _is_set_aside(scene: Scene, kind: Kind, clause: Clause, cue: Token) -> bool:
    """Cues about something else: "급여랑 상관없이", "거쳐서 주는 것보다", a tenant's deposit, a bank's loan."""
    following = [token for later in scene.later_than(clause)[:1] for token in later.tokens]
    compared = any(token.kind == "thing" and token.particle is Particle.BOUND for token in following)
    if cue.is_wondered or compared or any(token.kind == "apart" for token in clause.after(cue)[:1]):
        return True
    if cue.kind == "call_off":
        return bool(clause.find("earlier_gift", "earlier") or (scene.case.debt and clause.find("burdened")))
    if cue.kind in ("give_back", "hold"):
        is_let = scene.case.asset == "property" or (scene.has("property") and scene.has(*GIFT_VERBS))
        return is_let and scene.has("deposit", "encumber")
    if cue.kind == "repay":
        return scene.has("bank", "mortgage", "deposit", "encumber") and not scene.has("borrow", "lend", "loan")
    from_kin = _names_kin(clause, Particle.TO, Particle.FROM)
    return kind is Kind.LOAN and bool(clause.find("bank", "mortgage")) and not from_kin


def _reaches(scene: Scene, kind: Kind, clause: Clause, cue: Token, gift: Gift | None) -> bool:
    """Whether a cue bears on the money that the user is asking about."""
    if kind is Kind.SALE:
        return scene.case.dealing is not None or _is_a_family_sale(scene, clause, gift)
    if gift is None or not (gift.transfer.values or gift.transfer.asset):
        return _stands_alone(scene, kind, clause, gift)
    transfer, has_own_sum = gift.transfer, bool(sums_in(clause))
    called_a_gift = any(c.find(*GIFT_WORDS) for c in (transfer.clause, *lead_in(scene, transfer.clause)))
    if clause is transfer.clause:
        names_another_sum = bool(transfer.with_role(Role.PURPOSE, Role.RECURRING))
        return kind in UNDOES_A_GIFT or not (names_another_sum or cue.particle in (Particle.FROM, Particle.BOUND))
    if kind in UNDOES_A_GIFT:
        # What was said before a gift that is called one, or of another sum, does not undo it.
        return not (called_a_gift and (has_own_sum or clause.sentence < transfer.clause.sentence))
    if called_a_gift or has_own_sum or kind is Kind.MONTHLY:
        return False
    # 등록금 내라고 줬어요; 1억 받았어요. 생활비예요.
    leads_up_to_it = kind is not Kind.EARNED and clause in scene.earlier_in_sentence(transfer.clause)
    return leads_up_to_it or (clause.verb is None and cue.ending is not None)


def _stands_alone(scene: Scene, kind: Kind, clause: Clause, gift: Gift | None) -> bool:
    """A salary or a monthly bill is background, unless it is what passed between relatives."""
    elsewhere = gift is not None and gift.transfer.clause is not clause and is_called_a_gift(scene, gift.transfer)
    if kind is Kind.MONTHLY:
        return _names_kin(clause) or (gift is not None and gift.transfer.clause is clause)
    if kind is Kind.EARNED:
        if scene.case.value and clause.tokens[-1].kind == "earned" and clause.ending and not scene.sums:
            return True  # 위자료예요
        passes = bool(clause.find(*GIFT_VERBS, "pay_wages", "transfer"))
        return passes and not elsewhere and (any(map(_names_kin, scene.clauses)) or scene.has("gift", "tax"))
    return not (elsewhere and kind in (Kind.SUPPORT, Kind.WEDDING) and sums_in(clause))


def _is_a_family_sale(scene: Scene, clause: Clause, gift: Gift | None) -> bool:
    """형한테 차 팔고 2300 받음 is a sale; 집 파시고 5천 주셨어요 is a gift."""
    if _names_kin(clause, Particle.TO, Particle.FROM):
        return gift is None or not gift.transfer.values or bool(clause.find("sell"))
    if gift and clause in scene.later_than(gift.transfer.clause)[:1] and clause.find("sell") and not sums_in(clause):
        return gift.transfer.way is Way.RECEIVING  # 2억 받고 팔았어요
    giver = gift.parties[0].giver if gift else None
    if (
        giver
        and any(token.person == giver for token in clause.find(PERSON))
        and clause.find("buy")
        and not giver.is_speaker
    ):
        return False  # what the donor once paid for it
    if gift and (gift.transfer.values or is_called_a_gift(scene, gift.transfer)):
        return False
    priced = any(found.role in (Role.PRICE, Role.PLAIN) for found in sums_in(clause))
    return any(map(_names_kin, scene.clauses)) and (
        priced or bool(clause.find("sale")) or (gift is None and _names_kin(clause))
    )


def _passes_it_on(gift: Gift, clause: Clause) -> bool:
    """Whether the speaker, having received the money, hands it on or back in this clause."""
    later, verb = Transfer.whole(clause), clause.verb
    if not gift.transfer.values or gift.parties[0].speaker_gives is not False:
        return False
    if verb is None or verb.kind != "give" or verb.negated or verb.is_honorific or later.way is not Way.GIVING:
        return False
    same_money = not later.values or later.values[0].amount.won == gift.won
    goes_out = "드" in verb.written or any(
        t.particle is Particle.TO and not (t.person and t.person.is_speaker) for t in later.tokens
    )
    return bool(later.find("onward")) or (same_money and goes_out and not clause.is_question)


def _with_terms(scene: Scene, kind: Kind, clause: Clause, gift: Gift | None) -> Dealing:
    if kind is Kind.MONTHLY:
        return _monthly(scene)
    if kind is Kind.SALE:
        price = _only([found for found in sums_in(clause) if found.role in (Role.PRICE, Role.PLAIN)])
        worth = _only([found for found in scene.sums if found.role in ASSET_ROLES])
        return with_new_terms(scene, Dealing(kind=kind, amount=price, market_value=worth))
    roles = {
        *MONEY_ROLES,
        Role.PURPOSE,
        Role.DEPOSIT,
        Role.ASSET,
        Role.MORTGAGE if kind is Kind.DEBT_PAID else Role.PLAIN,
    }
    own = [found for found in sums_in(clause) if found.role in roles]
    anywhere = [found for found in scene.sums if found.role in MONEY_ROLES]
    amount = _only(own) if own else (gift and gift.won) or _only(anywhere)
    return with_new_terms(scene, Dealing(kind=kind, amount=amount))


def _monthly(scene: Scene) -> Dealing:
    """매달 50만원씩 10년 comes to a total. Any other length of time in the message may be a pause."""
    each = _only([found for found in scene.sums if found.role is Role.RECURRING])
    spans = [t.count for _, t in scene.find(COUNT) if t.count and t.count.unit in _MONTHS_IN]
    by_the_month = any("월" in token.text or "달" in token.text for _, token in scene.find("monthly"))
    months = spans[0].number * _MONTHS_IN[spans[0].unit] if len(spans) == 1 and by_the_month else 0
    return Dealing(kind=Kind.MONTHLY, amount=int(each * months) if each and months else None)


def _interest(scene: Scene) -> Changes:
    rates = [token.count.number for _, token in scene.find(COUNT) if token.count and token.count.unit == PERCENT]
    paid = [
        found for found in scene.sums if found.clause.find("interest") and found.role in (Role.INTEREST, Role.RECURRING)
    ]
    free = any("이자" in token.text for _, token in scene.find("loan"))
    if free or scene.denies("interest") or any(c.verb and c.verb.negated for c, _ in scene.find("interest")):
        return {"interest_percent": Decimal(0), "interest_a_year": None}
    if len(rates) == 1 and rates[0] < 100:
        return {"interest_percent": Decimal(rates[0].numerator) / rates[0].denominator, "interest_a_year": None}
    if len(paid) == 1 and (each := paid[0].amount.won) and (times := _times_a_year(paid[0].clause)):
        return {"interest_percent": None, "interest_a_year": each * times}
    return {}


def _times_a_year(clause: Clause) -> int | None:
    if any(token.text in ("연", "매년", "해마다") for token in clause.tokens):
        return 1
    return 12 if any("월" in token.text or "달" in token.text for token in clause.find("monthly")) else None


def _only(sums: list[Sum]) -> int | None:
    amounts = {found.amount.won for found in sums}
    return amounts.pop() if len(amounts) == 1 else None


def _names_kin(clause: Clause, *particles: Particle) -> bool:
    others = (token for token in clause.find(PERSON) if token.person and not token.person.is_speaker)
    return any(not particles or token.particle in particles for token in others)
