"""What each sum of money in a clause is, from the words around it."""

from enum import Enum, auto
from functools import lru_cache

from mundap.korean.amounts import Amount
from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, COUNT, DATE, UNKNOWN, Particle, Token
from mundap_shared.frozen import Frozen, replace

ASSETS = ("property", "shares", "goods")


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
DEBTS = ("deposit", "mortgage")
DEBT_ROLES = (Role.DEPOSIT, Role.MORTGAGE)
_LABELS = {
    **dict.fromkeys(("value", "gift", "cash", "present", "transfer"), Role.NAMED_VALUE),
    **dict.fromkeys(ASSETS, Role.ASSET),
    **dict.fromkeys(("support", "wedding", "held", "earned", "loan"), Role.PURPOSE),
    **dict.fromkeys(("other_money", "other_tax", "tax", "bank", "sale", "inheritance", "fee"), Role.OTHER),
    **dict.fromkeys(("marriage_deduction", "childbirth_deduction"), Role.OTHER),
    "in_return": Role.UNLISTED,
    "place": Role.UNLISTED,
    "market": Role.MARKET,
    "official": Role.OFFICIAL,
    "deposit": Role.DEPOSIT,
    "mortgage": Role.MORTGAGE,
    "interest": Role.INTEREST,
    "monthly": Role.RECURRING,
    UNKNOWN: Role.UNLISTED,
}
_TRANSPARENT = {DATE, COUNT, "filler", "thing", "instead", "oops", "again", "this_time", "actually"}
_TRANSPARENT |= {"exist", "encumber"}
_LABELLING = {Particle.NONE, Particle.SUBJECT, Particle.TOPIC, Particle.OBJECT, Particle.OF, Particle.BY}
_LABELS_AFTER = (Role.DEPOSIT, Role.MORTGAGE, Role.ASSET, Role.INTEREST)


class Sum(Frozen):
    token: Token
    clause: Clause
    role: Role
    amount: Amount

    def in_role(self, role: Role) -> "Sum":
        return replace(self, role=role)


@lru_cache(maxsize=256)
def sums_in(clause: Clause) -> tuple[Sum, ...]:
    """Kept by the clause's identity, since many rules ask about one clause."""
    return tuple(
        Sum(token, clause, _role(clause, token), _hedged(clause, token, token.amount))
        for token in clause.find(AMOUNT)
        if token.amount
    )


def _role(clause: Clause, token: Token) -> Role:
    if _is_a_limit(clause, token):
        return Role.OTHER
    if "씩" in token.tail and not clause.find("each"):
        return Role.RECURRING
    before = _label_before(clause, token)
    if before not in (None, Role.NAMED_VALUE, Role.UNLISTED, Role.ASSET):
        return before
    if after := _label_after(clause, token):
        return after
    if token.tail.startswith(("짜리", "어치", "상당")):
        return Role.ASSET
    return Role.PRICE if token.particle is Particle.AT else before or Role.PLAIN


def _is_a_limit(clause: Clause, token: Token) -> bool:
    """5천까지, 1억 중, 5천 공제, 5천이라는"""
    following = clause.after(token)[:1]
    names_a_rule = token.particle is Particle.NONE and any(word.kind.startswith("about_") for word in following)
    bounded = token.particle is Particle.BOUND or any(word.text in ("중", "초과") for word in following)
    return names_a_rule or bounded or token.tail.endswith("라는")


def _label_after(clause: Clause, token: Token) -> Role | None:
    """1억 대출, 5억 아파트. In "상가 15억 보증금 3억" the word labels the next sum instead."""
    label, *rest = clause.after(token)[:2] or [token]
    role = _LABELS.get(label.kind)
    if token.particle not in (Particle.NONE, Particle.OF) or label.particle in (Particle.BY, Particle.TOPIC):
        return None
    labels_the_next = role in DEBT_ROLES and any(word.amount for word in rest)
    return role if role in _LABELS_AFTER and not labels_the_next else None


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
        if word.text.startswith(("총", "합")) or word.kind == "cash":
            role = found
            continue
        return role if found is Role.UNLISTED and role else found or role
    return role


def _hedged(clause: Clause, token: Token, amount: Amount) -> Amount:
    """One end of a range, one of two alternatives, or what it used to be, is not the value."""
    neighbours = [other for other in clause.beside(token) if not other.negated]
    if any(other.kind == "foreign" for other in neighbours):
        return Amount((), sure=False)
    lower_ends = [min(token, other, key=lambda t: t.start) for other in neighbours if other.kind == AMOUNT]
    in_a_range = any(end.particle in (Particle.FROM, Particle.OR) for end in lower_ends)
    one_of_two = token.particle is Particle.OR or token.is_wondered or any(t.kind in ("dash", "or") for t in neighbours)
    outdated = token.tail.endswith(("었지만", "였지만"))
    return Amount(amount.readings, sure=False) if in_a_range or one_of_two or outdated else amount
