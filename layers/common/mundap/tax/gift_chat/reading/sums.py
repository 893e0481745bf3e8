"""What each sum of money in a clause is, from the words around it."""

from dataclasses import dataclass
from enum import Enum, auto

from mundap.korean.amounts import Amount
from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, COUNT, DATE, UNKNOWN, Particle, Token
from mundap.tax.gift_chat.reading.scene import ASSETS


class Role(Enum):
    PLAIN = auto()
    NAMED_VALUE = auto()
    """금액은 1억"""
    ASSET = auto()
    """5억짜리 아파트"""
    MARKET = auto()
    OFFICIAL = auto()
    DEPOSIT = auto()
    MORTGAGE = auto()
    INTEREST = auto()
    PRICE = auto()
    """5억에"""
    RECURRING = auto()
    PURPOSE = auto()
    """등록금 420: money for one of the things that may not be gifts."""
    UNLISTED = auto()
    """Named by a word that the tables do not have."""
    OTHER = auto()


MONEY_ROLES = (Role.PLAIN, Role.NAMED_VALUE, Role.UNLISTED)
ASSET_ROLES = (Role.MARKET, Role.ASSET)
_LABELS = {
    **dict.fromkeys(("value", "gift", "cash", "present", "transfer"), Role.NAMED_VALUE),
    **dict.fromkeys(ASSETS, Role.ASSET),
    **dict.fromkeys(("support", "wedding", "held", "earned", "loan"), Role.PURPOSE),
    **dict.fromkeys(("other_money", "other_tax", "tax", "bank", "sale", "inheritance"), Role.OTHER),
    **dict.fromkeys(("marriage_deduction", "childbirth_deduction"), Role.OTHER),
    "in_return": Role.UNLISTED,
    "market": Role.MARKET,
    "official": Role.OFFICIAL,
    "deposit": Role.DEPOSIT,
    "mortgage": Role.MORTGAGE,
    "interest": Role.INTEREST,
    "monthly": Role.RECURRING,
    UNKNOWN: Role.UNLISTED,
}
_TRANSPARENT = {
    "filler",
    "thing",
    "instead",
    "oops",
    "again",
    "this_time",
    "actually",
    "exist",
    "encumber",
    DATE,
    COUNT,
}
_LABELLING = {Particle.NONE, Particle.SUBJECT, Particle.TOPIC, Particle.OBJECT, Particle.OF, Particle.BY}
_LABELS_AFTER = (Role.DEPOSIT, Role.MORTGAGE, Role.ASSET, Role.INTEREST)


@dataclass(frozen=True)
class Sum:
    token: Token
    clause: Clause
    role: Role
    amount: Amount


def sums_in(clause: Clause) -> list[Sum]:
    return [
        Sum(token, clause, _role(clause, token), _hedged(clause, token, token.amount))
        for token in clause.find(AMOUNT)
        if token.amount
    ]


def _role(clause: Clause, token: Token) -> Role:
    following = next(iter(clause.after(token)), None)
    if (
        token.particle is Particle.BOUND
        or token.tail.endswith("라는")
        or (following and following.text in ("중", "초과"))
    ):
        return Role.OTHER
    if "씩" in token.tail and not clause.find("each"):
        return Role.RECURRING
    before = _label_before(clause, token)
    after = _LABELS.get(following.kind) if following and token.particle in (Particle.NONE, Particle.OF) else None
    if following and following.kind.startswith("about_") and token.particle is Particle.NONE:
        return Role.OTHER
    if following and following.kind in ("deposit", "mortgage") and any(t.amount for t in clause.after(following)[:1]):
        after = None  # 상가 15억 보증금 3억: that word labels the next sum.
    if before in (None, Role.NAMED_VALUE, Role.UNLISTED, Role.ASSET):
        if after in _LABELS_AFTER and not (following and following.particle in (Particle.BY, Particle.TOPIC)):
            return after
        if token.tail.startswith(("짜리", "어치", "상당")):
            return Role.ASSET
        if token.particle is Particle.AT:
            return Role.PRICE
    return before or Role.PLAIN


def _label_before(clause: Clause, token: Token) -> Role | None:
    role = None
    for word in clause.before(token):
        if word.kind == "thing" and word.particle not in _LABELLING:
            break
        if word.kind in _TRANSPARENT or (word.kind == AMOUNT and (word.negated or word.particle is Particle.FROM)):
            continue
        if word.is_verb or word.negated or word.particle not in _LABELLING:
            break
        found = Role.OTHER if word.kind.startswith("about_") else _LABELS.get(word.kind)
        # In "평가액은 총 4억" and "월급 총 2400", the word before 총 is the label.
        if word.text.startswith("총") or word.kind == "cash":
            role = found
            continue
        return role if found is Role.UNLISTED and role else found or role
    return role


def _hedged(clause: Clause, token: Token, amount: Amount) -> Amount:
    """One end of a range, or one of two alternatives, is not the value."""
    neighbours = clause.beside(token)
    in_a_range = any(other.kind in ("dash", "or") for other in neighbours) or any(
        other.kind == AMOUNT and min(token, other, key=lambda t: t.start).particle in (Particle.FROM, Particle.OR)
        for other in neighbours
        if not other.negated
    )
    foreign = any(other.kind == "foreign" for other in neighbours)
    if foreign:
        return Amount((), sure=False)
    return (
        Amount(amount.readings, sure=False)
        if in_a_range or token.particle is Particle.OR or token.is_wondered
        else amount
    )
