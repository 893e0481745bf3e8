"""One sum of a follow-up, and what the words around it say of it."""

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, Particle, Token
from mundap.tax.gift_chat.reading.differences import words_after
from mundap.tax.gift_chat.reading.sums import ASSET_ROLES, ASSETS, DEBT_ROLES, DEBTS, Sum
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_chat.revising.message import WORDING, Message

NAMES_THE_VALUE = ("value", "market", "appraise", "this_time", "gift", "cash", "transfer", *ASSETS)
_NEAR = 2
"""A sum within this factor of the old one is of its size."""
_CLOSE = 5


class Figure:
    def __init__(self, message: Message, found: Sum) -> None:
        self.message, self.case, self.sum = message, message.case, found
        self.remark, self.token = found.clause, found.token
        self.fit = message.fit(found.clause)
        self.after = words_after(found.clause, found.token)
        self.own = _own_words(found.clause, found.token)
        # After 2억에서 it was marked as the end of a range.
        self.is_from_a_sum = any(word.amount and word.particle is Particle.FROM for word in self.own)
        self.won = (found.token.amount if self.is_from_a_sum and found.token.amount else found.amount).won
        self.old = {token.amount.won for token in _tokens(message, AMOUNT) if token.amount} - {self.won}

    def way(self) -> int:
        """1 or -1 for a difference."""
        if self.token.particle is Particle.BY or self.token.ending:
            return 0
        way = -1 if WORDING.pattern("down").match(self.after) else int(bool(WORDING.pattern("up").match(self.after)))
        return -way if self.is_misstated() else way

    def is_misstated(self) -> bool:
        """5천 적게 말했네요"""
        return WORDING.pattern("misstated").match(self.after) is not None

    def comes_on_top(self) -> bool:
        """주식도 5천 주셨어요, and not 전세금도 1억 7천이었네."""
        message = self.message
        if any(word.text.startswith(("총", "합쳐서", "합계")) for word in self.own):
            return False
        if message.says("another") and message.says("same_day"):
            return True
        if self.is_what_it_is():
            return False
        if message.says("beside_it") and self.remark.find(*GIFT_VERBS) and not message.corrects:
            return self.won != self.case.value or len(message.scene.sums) == 1
        also = any(word.tail.endswith("도") or word.kind == "again" for word in (*self.own, self.token))
        also = also or (self.token.in_brackets and f"{self.token.written})도" in message.scene.text.chars)
        return also or message.says("adds") or (message.says("omitted") and message.says("same_day"))

    def is_what_it_is(self) -> bool:
        return self.token.ending is not None or self.token.particle in (Particle.BY, Particle.SUBJECT)

    def debt_word(self) -> Token | None:
        """The word that makes it a debt. With no name of its own, a sum takes the one that the message gives."""
        named = [word for word in self.own if word.kind in (*DEBTS, "market", *ASSETS)]
        if self.sum.role in DEBT_ROLES:
            return next((word for word in (*named, *self.remark.tokens) if word.kind in DEBTS), None)
        if named or self.sum.role in ASSET_ROLES:
            return named[0] if named and named[0].kind in DEBTS else None
        if self.case.debt and (verb := next((word for word in self.own if word.kind == "take_over"), None)):
            return verb
        if any(word.kind in (*NAMES_THE_VALUE, *GIFT_VERBS) for word in self.own) or self.case.value in self.old:
            return None
        stated = (remark for remark in self.message.remarks if not (remark.is_question or remark.find("onward")))
        names = [word for remark in stated for word in remark.find(*DEBTS, "market", "appraise", *ASSETS)]
        before = [word for word in names if word.start < self.token.start]
        nearest = before[-1:] or (names[:1] if len(self.message.scene.sums) == 1 else [])
        if not nearest and self.is_sized_like(self.case.debt, self.case.value) and not self.case.other_gifts:
            return self.token
        return next((word for word in nearest if word.kind in DEBTS), None)

    def is_sized_like(self, one: int | None, other: int | None) -> bool:
        """A corrected sum that is close to one figure on the form, and far from the other."""
        won = self.won or 0
        is_close = bool(one) and abs(won - (one or 0)) * _CLOSE <= (one or 0) and not are_near(won, other or 0)
        return is_close and self.message.says("mistake", "source", "request") and not self.way()

    def is_ordered(self) -> bool:
        return WORDING.pattern("orders").match(self.after) is not None


def are_near(won: int, old: int) -> bool:
    return old < won * _NEAR and won < old * _NEAR


def _own_words(remark: Clause, token: Token) -> list[Token]:
    """Those before a sum, nearest first, back to the sum before it."""
    words = []
    for word in remark.before(token):
        if word.kind == AMOUNT and not (word.negated or word.particle is Particle.FROM):
            break
        words += [] if word.negated else [word]
    return words


def _tokens(message: Message, kind: str) -> list[Token]:
    """With those that were denied or struck out."""
    return [token for clause in message.whole.clauses for token in clause.tokens if token.kind == kind]
