"""Recognising money that changed hands for a reason other than a gift, before any value is filled."""

from decimal import Decimal

from mundap.korean.clauses import Clause
from mundap.korean.counts import PERCENT
from mundap.korean.tokens import PERSON, Particle, Token
from mundap.tax.gift_chat.case import Dealing, Kind
from mundap.tax.gift_chat.reading.gifts import Gift, Gifts
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_chat.reading.sums import Role, Sum, sums_in
from mundap.tax.gift_chat.reading.transfers import ASSET_ROLES, MONEY_ROLES, Way, lead_in, transfers_in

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
_UNDOES_A_GIFT = (Kind.RETURNED, Kind.LOAN, Kind.HELD)


def read_dealing(scene: Scene, gifts: Gifts) -> tuple[Dealing, Clause] | None:
    """The kind of dealing that the message is about, with the clause that says so."""
    gift = next(iter(gifts.present + gifts.mentions), None)
    for kind, cues in CUES.items():
        for clause, cue in scene.find(*cues):
            if not _is_set_aside(scene, kind, clause, cue) and _reaches(scene, kind, clause, cue, gift):
                return _with_terms(scene, kind, clause, gift), clause
    if gift and gift.transfer.with_role(Role.RECURRING):
        return Dealing(kind=Kind.MONTHLY), gift.transfer.clause
    if gifts.present and (onward := _passed_on(scene, gifts.present[0])):
        return Dealing(kind=Kind.HELD, amount=gifts.present[0].won), onward
    return None


def with_new_terms(scene: Scene, dealing: Dealing) -> Dealing:
    """Take up the interest or the market value, wherever the message gives them."""
    sums = [found for clause in scene.clauses for found in sums_in(clause)]
    if dealing.kind is Kind.SALE:
        market = _only([found for found in sums if found.role is Role.MARKET])
        return dealing.model_copy(update={"market_value": market or dealing.market_value})
    if dealing.kind is not Kind.LOAN:
        return dealing
    terms: dict[str, object] = {}
    rates = [t.count.number for _, t in scene.find("count") if t.count and t.count.unit == PERCENT]
    paid = [found for found in sums if _is_interest(found)]
    if (
        scene.denies("interest")
        or any(t.text in ("무이자", "이자없이") for _, t in scene.find("loan"))
        or _pays_no_interest(scene)
    ):
        terms = {"interest_percent": Decimal(0), "interest_a_year": None}
    elif len(rates) == 1 and rates[0] < 100:
        terms = {
            "interest_percent": Decimal(rates[0].numerator) / rates[0].denominator,
            "interest_a_year": None,
        }
    elif len(paid) == 1 and (each := paid[0].amount.won) and (times := _times_a_year(paid[0].clause)):
        terms = {"interest_percent": None, "interest_a_year": each * times}
    return dealing.model_copy(update=terms)


def _is_set_aside(scene: Scene, kind: Kind, clause: Clause, cue: Token) -> bool:
    """ "급여랑 상관없이", and borrowing from a bank."""
    if any(token.kind == "apart" for token in clause.after(cue)[:1]):
        return True
    if kind is Kind.LOAN and cue.kind == "repay":
        return scene.has("bank", "mortgage", "deposit") and not scene.has("borrow", "lend", "loan")
    return (
        kind is Kind.LOAN
        and bool(clause.find("bank", "mortgage"))
        and not _names_kin(clause, Particle.TO, Particle.FROM)
    )


def _reaches(scene: Scene, kind: Kind, clause: Clause, cue: Token, gift: Gift | None) -> bool:
    """Whether a cue bears on the money that the user is asking about."""
    has_own_sum = bool(sums_in(clause))
    if kind is Kind.SALE:
        return _is_a_family_sale(scene, clause, gift)
    if gift is None or not (gift.transfer.values or gift.transfer.asset):
        return _stands_alone(scene, kind, clause, gift)
    transfer = gift.transfer
    if kind in (*_UNDOES_A_GIFT, Kind.DEBT_PAID):
        return not (transfer.is_called_a_gift and has_own_sum and clause is not transfer.clause)
    if clause is transfer.clause:
        names_another_sum = any(found.role in (Role.PURPOSE, Role.RECURRING) for found in transfer.sums)
        return not names_another_sum and cue.particle not in (Particle.FROM, Particle.BOUND)
    if kind in (Kind.SUPPORT, Kind.WEDDING, Kind.EARNED) and clause in lead_in(scene, transfer.clause):
        return not transfer.is_called_a_gift
    # 1억 받았어요. 생활비예요.
    names_it = clause.verb is None and cue.ending is not None
    return names_it and not has_own_sum and not transfer.is_called_a_gift


def _stands_alone(scene: Scene, kind: Kind, clause: Clause, gift: Gift | None) -> bool:
    """A salary or a monthly bill is background, unless it is what passed between relatives."""
    if kind not in (Kind.EARNED, Kind.MONTHLY):
        return not (
            gift
            and gift.transfer.is_called_a_gift
            and kind in (Kind.SUPPORT, Kind.WEDDING)
            and sums_in(clause)
        )
    moves = (
        bool(clause.find("give", "give_freely", "receive", "pay_wages", "transfer")) or clause.verb is None
    )
    if kind is Kind.MONTHLY:
        return _names_kin(clause) or (moves and gift is not None and gift.transfer.clause is clause)
    return (
        moves
        and clause.verb is not None
        and (gift is None or gift.transfer.clause is clause or not gift.transfer.is_called_a_gift)
        and (any(_names_kin(other) for other in scene.clauses) or scene.has("gift", "tax"))
    )


def _is_a_family_sale(scene: Scene, clause: Clause, gift: Gift | None) -> bool:
    if _names_kin(clause, Particle.TO, Particle.FROM):
        return gift is None or not gift.transfer.values or bool(clause.find("sell"))
    if gift and (
        gift.transfer.is_called_a_gift
        and (gift.transfer.values or gift.transfer.asset)
        and gift.transfer.way is not Way.UNSTATED
    ):
        return False
    if gift and gift.transfer.values:
        # 형한테 차 팔고 2300 받음 is caught above; 집 파시고 5천 주셨어요 is a gift.
        return False
    priced = any(found.role in (Role.PRICE, Role.PLAIN) for found in sums_in(clause))
    return _names_kin(clause) and (priced or bool(clause.find("sale")) or gift is None)


def _passed_on(scene: Scene, gift: Gift) -> Clause | None:
    """A later clause in which the recipient hands the money on or back."""
    for transfer in transfers_in(scene):
        clause, verb = transfer.clause, transfer.clause.verb
        if (
            transfer.way is not Way.GIVING
            or verb is None
            or transfer.tokens[0].start <= gift.transfer.tokens[-1].start
        ):
            continue
        if transfer.values and not (transfer.find("onward") or transfer.values[0].amount.won == gift.won):
            continue
        received = gift.parties[0].speaker_gives is False
        if (
            received
            and (transfer.find("onward") or "드" in verb.written or _names_kin(clause, Particle.TO))
            and not verb.is_honorific
        ):
            return clause
    return None


def _with_terms(scene: Scene, kind: Kind, clause: Clause, gift: Gift | None) -> Dealing:
    sums = [found for other in scene.clauses for found in sums_in(other)]
    if kind is Kind.SALE:
        price = _only([found for found in sums_in(clause) if found.role in (Role.PRICE, Role.PLAIN)])
        worth = _only([found for found in sums if found.role in ASSET_ROLES])
        return with_new_terms(scene, Dealing(kind=kind, amount=price, market_value=worth))
    if kind is Kind.MONTHLY:
        return Dealing(kind=kind)
    roles = (
        *MONEY_ROLES,
        Role.PURPOSE,
        Role.DEPOSIT,
        Role.ASSET,
        *([Role.MORTGAGE] if kind is Kind.DEBT_PAID else []),
    )
    own = [found for found in sums_in(clause) if found.role in roles]
    anywhere = [found for found in sums if found.role in MONEY_ROLES]
    amount = _only(own) if own else (gift.won if gift else None) or _only(anywhere)
    return with_new_terms(scene, Dealing(kind=kind, amount=amount))


def _only(sums: list[Sum]) -> int | None:
    amounts = {found.amount.won for found in sums}
    return amounts.pop() if len(amounts) == 1 else None


def _names_kin(clause: Clause, *particles: Particle) -> bool:
    return any(
        t.person and not t.person.is_speaker and (not particles or t.particle in particles)
        for t in clause.find(PERSON)
    )


def _is_interest(found: Sum) -> bool:
    return found.role is Role.INTEREST or (
        found.role is Role.RECURRING and bool(found.clause.find("interest"))
    )


def _pays_no_interest(scene: Scene) -> bool:
    return any(clause.verb and clause.verb.negated for clause, _ in scene.find("interest"))


def _times_a_year(clause: Clause) -> int | None:
    if any(token.text in ("연", "매년", "해마다") for token in clause.tokens):
        return 1
    return 12 if any("월" in token.text or "달" in token.text for token in clause.find("monthly")) else None
