"""The giving and receiving in a message, one transfer for each sum."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from mundap.korean.clauses import Clause
from mundap.korean.tokens import DATE, PERSON, UNKNOWN, Ending, Particle, Token
from mundap.tax.gift_chat.reading.scene import ASSETS, Scene
from mundap.tax.gift_chat.reading.sums import Role, Sum, sums_in


class Way(Enum):
    GIVING = auto()
    RECEIVING = auto()
    UNSTATED = auto()


WAYS = {
    **dict.fromkeys(("give", "give_freely", "lend", "sell", "repay_for", "pay"), Way.GIVING),
    **dict.fromkeys(("receive", "receive_freely", "borrow", "buy"), Way.RECEIVING),
}
GIFT_VERBS = ("give", "give_freely", "receive", "receive_freely")
MONEY_ROLES = (Role.PLAIN, Role.NAMED_VALUE, Role.UNLISTED)
ASSET_ROLES = (Role.MARKET, Role.ASSET)
_NOT_GIVEN = (
    "other_money",
    "other_tax",
    "tax",
    "bank",
    "mortgage",
    "market",
    "interest",
    "earned",
    "other_day",
)
_OBLIQUE = (Particle.AT, Particle.BY, Particle.FROM, Particle.BOUND)


@dataclass(frozen=True, eq=False)
class Transfer:
    clause: Clause
    tokens: tuple[Token, ...]
    """Its own part of the clause, when the clause lists several."""
    sums: tuple[Sum, ...]

    @classmethod
    def whole(cls, clause: Clause) -> "Transfer":
        return cls(clause, clause.tokens, tuple(sums_in(clause)))

    @property
    def way(self) -> Way:
        verb = self.clause.verb
        return WAYS.get(verb.kind, Way.UNSTATED) if verb else Way.UNSTATED

    @property
    def is_called_a_gift(self) -> bool:
        return bool(self.clause.find("gift", "burdened", "give_freely", "receive_freely", "present"))

    @property
    def asset(self) -> Token | None:
        """What was handed over, if not money. 집에 보태다 and 주식으로 벌다 name no such thing."""
        return next(
            (t for t in self.find(*ASSETS) if t.particle not in _OBLIQUE or not self.with_role(*MONEY_ROLES)),
            None,
        )

    @property
    def values(self) -> list[Sum]:
        return self.with_role(*MONEY_ROLES, *ASSET_ROLES)

    def find(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds and not token.negated]

    def with_role(self, *roles: Role) -> list[Sum]:
        return [found for found in self.sums if found.role in roles]


def transfers_in(scene: Scene) -> list[Transfer]:
    return [
        part for clause in scene.clauses if _is_transfer(clause) for part in _parts(Transfer.whole(clause))
    ]


def lead_in(scene: Scene, clause: Clause) -> list[Clause]:
    """The reasons given just before: "어제 엄마가 집 사라고" in "어제 엄마가 집 사라고 1억 줬어요"."""
    reasons = []
    for other in scene.earlier_than(clause):
        if other.sentence != clause.sentence or other.ending is not Ending.PURPOSE:
            break
        reasons.append(other)
    return reasons


def _is_transfer(clause: Clause) -> bool:
    verb = clause.verb
    if verb is None or verb.kind == "exchange":
        said = clause.find("gift", "arrow", "transfer") or [
            t for t in clause.find("burdened") if "증여" in t.text
        ]
        return bool(said) and bool(clause.find(PERSON, DATE, *ASSETS) or Transfer.whole(clause).values)
    if verb.kind not in GIFT_VERBS or verb.negated:
        return False
    if verb.kind.endswith("_freely") or Transfer.whole(clause).with_role(Role.PLAIN, Role.NAMED_VALUE):
        return True
    # 연봉 4600 받는, 대출을 받아: what was received is named, and is no gift.
    nearest = next((t for t in clause.before(verb) if not (t.amount or t.when or t.kind == "filler")), None)
    unlisted = nearest and nearest.kind == UNKNOWN and not clause.find(PERSON, "amount", *ASSETS)
    return not (unlisted or (nearest and nearest.kind in _NOT_GIVEN and not clause.find(*ASSETS)))


def _parts(whole: Transfer) -> Iterator[Transfer]:
    """ "아빠한테 1억, 삼촌한테 3천" is two transfers: each sum has a person or a date of its own."""
    tokens, start = whole.tokens, 0
    money = whole.with_role(*MONEY_ROLES) if len(whole.with_role(*MONEY_ROLES)) > 1 else whole.values
    for found, following in zip(money, money[1:], strict=False):
        cut, next_sum = tokens.index(found.token) + 1, tokens.index(following.token)
        if any(
            token.kind in (PERSON, DATE, "this_time") and not token.negated for token in tokens[cut:next_sum]
        ):
            yield _slice(whole, start, cut)
            start = cut
    yield _slice(whole, start, len(tokens))


def _slice(whole: Transfer, start: int, end: int) -> Transfer:
    tokens = whole.tokens[start:end]
    return Transfer(whole.clause, tokens, tuple(found for found in whole.sums if found.token in tokens))
