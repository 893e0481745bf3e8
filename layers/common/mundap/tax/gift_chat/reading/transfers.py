"""The giving and receiving in a message, one transfer for each sum."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, DATE, PERSON, UNKNOWN, Ending, Particle, Token
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import ASSET_ROLES, ASSETS, MONEY_ROLES, Role, Sum, sums_in
from mundap_shared.frozen import Frozen, replace


class Way(Enum):
    GIVING = auto()
    RECEIVING = auto()
    UNSTATED = auto()


WAYS = {
    **dict.fromkeys(("give", "give_freely", "lend", "sell", "repay_for", "pay"), Way.GIVING),
    **dict.fromkeys(("receive", "receive_freely", "borrow", "buy"), Way.RECEIVING),
}
GIFT_VERBS = ("give", "give_freely", "receive", "receive_freely")
GIFT_WORDS = ("gift", "give_freely", "receive_freely", "present", "to_keep")
TOWARDS = (Particle.TO, Particle.INTO, Particle.FROM)
_NOT_GIVEN = ("other_money", "other_tax", "tax", "bank", "mortgage", "market", "interest", "earned", "deposit")
_IN_ANY_TRANSFER = (*GIFT_VERBS, PERSON, "gift", "burdened", "arrow", "transfer", "this_time")
_ABOUT_OTHER_GIFTS = ("prior_gifts", "other_gift")
_WITH_A_DEBT = ("끼고", "안고", "포함해서")
_OBLIQUE = (Particle.AT, Particle.BY, Particle.FROM, Particle.BOUND)


class Transfer(Frozen, eq=False):
    clause: Clause
    tokens: tuple[Token, ...]
    """Its own part of the clause when the clause lists several, with what a reason cut off from it."""
    sums: tuple[Sum, ...]
    understood: Way = Way.UNSTATED
    """The way of the verb that a note leaves out: 형은 5천 받았고 저는 엄마한테 7천."""

    @classmethod
    def whole(cls, clause: Clause) -> "Transfer":
        return cls(clause, clause.tokens, sums_in(clause))

    @property
    def way(self) -> Way:
        verb = self.clause.verb
        if verb is None:
            return self.understood
        return Way.GIVING if _is_a_favour(verb) else WAYS.get(verb.kind, Way.UNSTATED)

    @property
    def asset(self) -> Token | None:
        """What was handed over, if not money. 집에 보태다 and 주식으로 벌다 name no such thing."""
        has_money = bool(self.with_role(*MONEY_ROLES))
        return next((t for t in self.find(*ASSETS) if not (has_money and t.particle in _OBLIQUE)), None)

    @property
    def values(self) -> list[Sum]:
        return self.with_role(*MONEY_ROLES, *ASSET_ROLES)

    def find(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds and not token.negated]

    def with_role(self, *roles: Role) -> list[Sum]:
        return [found for found in self.sums if found.role in roles]


def transfers_in(scene: Scene) -> list[Transfer]:
    if not scene.has(*_IN_ANY_TRANSFER) and scene.asked not in _ABOUT_OTHER_GIFTS:
        return []
    retold = {clause.sentence for clause, _ in scene.find("story")}
    wholes = [
        _with_its_lead(scene, _with_its_sum(scene, Transfer.whole(clause)))
        for clause in scene.clauses
        if clause.sentence not in retold
    ]
    transfers: list[Transfer] = []
    listing = scene.asked in _ABOUT_OTHER_GIFTS and len(scene.find(AMOUNT)) > 1
    for whole in (w for w in wholes if _is_a_transfer(w) or (listing and is_bare(w.clause) and w.find(DATE))):
        continues = transfers and not whole.find("gift", "arrow")
        transfers += _parts(replace(whole, understood=transfers[-1].way) if continues else whole)
    return transfers


def lead_in(scene: Scene, clause: Clause) -> list[Clause]:
    """The reasons given just before: "어제 엄마가 집 사라고" in "어제 엄마가 집 사라고 1억 줬어요"."""
    reasons = []
    for other in scene.earlier_in_sentence(clause):
        if other.ending is not Ending.PURPOSE:
            break
        reasons.append(other)
    return reasons


def is_called_a_gift(scene: Scene, transfer: Transfer) -> bool:
    """In its own clause, or in another that states it: "증여예요", and not "증여로 보나요?"."""
    stated = (clause for clause, token in scene.find(*GIFT_WORDS) if token.is_verb or not clause.find(UNKNOWN, "file"))
    return bool(transfer.clause.find(*GIFT_WORDS, "burdened")) or any(
        not (clause.is_question or clause.find("ever")) for clause in stated
    )


def _with_its_sum(scene: Scene, transfer: Transfer) -> Transfer:
    """Fetch a sum that grammar put in another clause: "2천을 가지라고 줬어요", "받은 1억으로 집을 샀어요"."""
    clause, verb = transfer.clause, transfer.clause.verb
    if transfer.sums or verb is None or verb.kind not in GIFT_VERBS:
        return transfer
    for reason in lead_in(scene, clause)[:1]:
        sums = [found for found in sums_in(reason) if found.role in MONEY_ROLES]
        if sums and reason.tokens[-1].written.endswith(("라고", "라며")):
            own = reason.tokens[: reason.tokens.index(sums[-1].token) + 1]
            return Transfer(clause, own + transfer.tokens, tuple(sums))
    for later in scene.later_than(clause)[:1] if clause.ending is Ending.MODIFIES else ():
        heads = [found for found in sums_in(later)[:1] if all(t.kind == "thing" for t in later.before(found.token))]
        if heads and not (later.verb and later.verb.kind in GIFT_VERBS):
            return Transfer(clause, (*transfer.tokens, heads[0].token), (heads[0].in_role(Role.PLAIN),))
    return transfer


def _with_its_lead(scene: Scene, transfer: Transfer) -> Transfer:
    """In "어제 아버지한테 전세 낀 집을 받았어요", the date and the father belong to 받다 and not to 끼다."""
    for modifier in scene.earlier_in_sentence(transfer.clause)[:1]:
        if modifier.ending is Ending.MODIFIES and modifier.find("encumber", "exist") and transfer.asset:
            lead = [t for t in modifier.find(DATE, PERSON) if t.when or t.particle in (Particle.SUBJECT, *TOWARDS)]
            return replace(transfer, tokens=(*lead, *transfer.tokens))
        last = modifier.tokens[-1]
        joins = last.written.endswith(_WITH_A_DEBT) or (last.kind == "take_over" and last.ending is Ending.MODIFIES)
        with_a_debt = joins and bool(modifier.find("deposit", "mortgage"))
        if with_a_debt and transfer.asset:
            lead = [t for t in modifier.find(DATE, PERSON) if t.when or t.particle in TOWARDS]
            return replace(transfer, tokens=(*lead, *transfer.tokens))
        if with_a_debt and modifier.find(*ASSETS) and transfer.find(*GIFT_VERBS) and not transfer.sums:
            # 5억 아파트를 전세 2억 끼고 받았어요
            sums = tuple(found for found in sums_in(modifier) if found.role in ASSET_ROLES)
            lead = [t for t in modifier.tokens if t.kind in (DATE, PERSON, *ASSETS) or t in (s.token for s in sums)]
            return Transfer(transfer.clause, (*lead, *transfer.tokens), sums)
    return transfer


def _is_a_transfer(transfer: Transfer) -> bool:
    clause, verb = transfer.clause, transfer.clause.verb
    if verb is None or verb.kind in ("exchange", "register") or (verb.kind == "exist" and clause.find("gift")):
        return _is_a_note(transfer)
    if verb.negated or verb.written.endswith("라고") or _is_a_comparison(clause, verb) or _is_a_request(clause, verb):
        return False
    if verb.kind == UNKNOWN:
        # An unlisted verb may be giving. Its sum is offered back rather than filled.
        return bool(transfer.values) and bool(_is_a_favour(verb) or clause.find("gift")) and _names_kin(transfer)
    if verb.kind not in GIFT_VERBS:
        return False
    is_named_otherwise = any(t.kind in _NOT_GIVEN and t.particle not in _OBLIQUE for t in clause.before(verb)[:1])
    if verb.kind == "receive" and is_named_otherwise and not transfer.find(PERSON, *ASSETS):
        return False  # 4500만원 견적을 받았어요
    if verb.kind.endswith("_freely") or transfer.with_role(Role.PLAIN, Role.NAMED_VALUE) or transfer.find(*ASSETS):
        return True
    # 연봉 4600 받는, 대출을 받아: what was received is named, and is no gift.
    named = next((t for t in clause.before(verb) if t.kind not in (AMOUNT, DATE, "filler")), None)
    if named is None or named.kind in (PERSON, "thing", "earlier", "this_time", "again", "first_time", "yet"):
        return True
    return named.kind not in _NOT_GIVEN and bool(transfer.find(PERSON, AMOUNT, "gift", "present", "cash"))


def _is_a_note(transfer: Transfer) -> bool:
    """With no verb: "모친 증여 8,500만원", or "엄마한테 7천" with the verb understood."""
    if transfer.find("gift", "arrow", "transfer") or any("증여" in token.text for token in transfer.find("burdened")):
        return bool(transfer.find(PERSON, DATE, *ASSETS) or transfer.values)
    directed = any(token.particle in TOWARDS for token in transfer.find(PERSON)) or transfer.find("this_time")
    return bool(directed and transfer.with_role(*MONEY_ROLES) and is_bare(transfer.clause))


def _is_a_comparison(clause: Clause, verb: Token) -> bool:
    """아들한테 주는 것과 다른가요?"""
    following = clause.after(verb)[:1]
    return any(token.kind == "thing" and token.particle in (Particle.AND, Particle.BOUND) for token in following)


def _is_a_request(clause: Clause, verb: Token) -> bool:
    """역산 좀 해주세요"""
    return verb.written.endswith(("주세요", "주십시오", "줘")) and not clause.find(PERSON, AMOUNT, *ASSETS)


def _is_a_favour(verb: Token) -> bool:
    return verb.kind == UNKNOWN and any(syllable in "주줘줬준줌" for syllable in verb.written[1:])


def _names_kin(transfer: Transfer) -> bool:
    return any(token.particle in (*SUBJECTS, *TOWARDS) for token in transfer.find(PERSON))


def _parts(whole: Transfer) -> Iterator[Transfer]:
    """ "아빠한테 1억, 삼촌한테 3천" is two transfers: each sum has a person or a date of its own."""
    if not (len(whole.sums) > 1 or whole.find("each")):
        yield whole
        return
    listed = [token for token in whole.find(PERSON) if token.particle is Particle.AND]
    last = next((token for token in whole.find(PERSON) if listed and token.start > listed[-1].start), None)
    if last and whole.find("each") and len(whole.values) == 1:
        yield from (_only_with(whole, one, [*listed, last]) for one in (*listed, last))
        return
    tokens, start = whole.tokens, 0
    money = whole.with_role(*MONEY_ROLES)
    for found, following in pairwise(money if len(money) > 1 else whole.values):
        cut, next_sum = tokens.index(found.token) + 1, tokens.index(following.token)
        if any(token.kind in (PERSON, DATE, "this_time") and not token.negated for token in tokens[cut:next_sum]):
            yield _slice(whole, start, cut)
            start = cut
    yield _slice(whole, start, len(tokens))


def _only_with(whole: Transfer, one: Token, listed: list[Token]) -> Transfer:
    """One person's part of "아버지와 어머니께 각각 5천"."""
    kept = (token for token in whole.tokens if token is one or not (token in listed or token.kind == "each"))
    return replace(whole, tokens=tuple(replace(t, particle=listed[-1].particle) if t is one else t for t in kept))


def _slice(whole: Transfer, start: int, end: int) -> Transfer:
    tokens = whole.tokens[start:end]
    return replace(whole, tokens=tokens, sums=tuple(found for found in whole.sums if found.token in tokens))
