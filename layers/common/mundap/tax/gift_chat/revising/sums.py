"""The sums of a follow-up as a new value or debt, a difference from one, or more given with the gift."""

from collections.abc import Iterator

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Particle, Token
from mundap.tax.gift_chat.case import Changes
from mundap.tax.gift_chat.reading.debts import part_of_the_debt, with_debt
from mundap.tax.gift_chat.reading.sums import ASSET_ROLES, ASSETS, DEBT_ROLES, MONEY_ROLES, Role, Sum, sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_chat.revising.message import DEBTS, WORDING, Fit, Message
from mundap.tax.gift_chat.revising.revision import UNREAD, Certainty, Revision, certainty

_NAMES_THE_VALUE = ("value", "market", "appraise", "this_time", "gift", "cash", "transfer", *ASSETS)
_NEAR = 2
"""A sum within this factor of the old one is of its size."""
_CLOSE = 5
_TAX_SIZED = 5


def revised_sums(message: Message) -> Iterator[Revision]:
    stated = [found for remark in message.remarks if not remark.is_question for found in sums_in(remark)]
    read = [(found, revision) for found in stated if (revision := _Figure(message, found).revision())]
    # In 4500이었네요 500은 제 돈이에요, the second sum only accounts for the first.
    gaps = {
        abs(revision.changes[slot] - (getattr(message.case, slot) or 0))
        for _, revision in read
        for slot in ("value", "debt")
        if revision.certainty is Certainty.SURE and slot in revision.changes
    }
    yield from (each for found, each in read if each.certainty is Certainty.SURE or found.amount.won not in gaps)
    if removal := _without_the_debt(message):
        yield removal


class _Figure:
    def __init__(self, message: Message, found: Sum) -> None:
        self._message, self._case, self._sum = message, message.case, found
        self._remark, self._token = found.clause, found.token
        self._fit = message.fit(found.clause)
        self._after = found.token.tail + "".join(token.written for token in found.clause.after(found.token))
        self._own = _own_words(found.clause, found.token)
        # After 2억에서 it was marked as the end of a range.
        self._is_from_a_sum = any(word.amount and word.particle is Particle.FROM for word in self._own)
        self._won = (found.token.amount if self._is_from_a_sum and found.token.amount else found.amount).won
        self._old = {token.amount.won for token in _tokens(message, AMOUNT) if token.amount} - {self._won}

    def revision(self) -> Revision | None:
        """None for a sum that is no concern of the gift's, or is the old figure named beside the new one."""
        found, case = self._sum, self._case
        if self._won in (case.value, case.debt or case.value) and not (self._way() or self._comes_on_top()):
            is_kept = self._won == case.value and self._token.particle is Particle.BY and self._fit is Fit.PLAIN
            return Revision({"value": self._won}, Certainty.SURE) if is_kept and self._message.says("request") else None
        if self._token.particle is Particle.FROM and self._token.amount and self._token.amount.won in (case.value, case.debt):
            return None
        if self._is_pointed_at():
            return Revision({"value": self._won}, Certainty.SURE)
        if self._fit is Fit.FOREIGN or found.role not in (*MONEY_ROLES, *ASSET_ROLES, *DEBT_ROLES):
            is_apart = found.role in (Role.OTHER, Role.INTEREST) and not self._remark.find(*GIFT_VERBS, *DEBTS)
            return None if is_apart else self._against_its_words()
        if not self._won:
            return UNREAD
        debt = self._debt_word()
        return self._of_the_debt(self._won, debt) if debt else self._of_the_value(self._won)

    def _is_pointed_at(self) -> bool:
        """평균이 4억 1천입니다. 이걸로 해 주세요"""
        message, case = self._message, self._case
        is_alone = len(message.scene.sums) == 1 and not (message.scene.has(DATE, *DEBTS) or case.other_gifts)
        is_sized = _is_near(self._won or 0, case.value or 0) and not _is_near(self._won or 0, case.debt or 0)
        is_unsure = self._fit < Fit.PLAIN or self._sum.role is Role.PRICE
        is_asked_for = message.says("points_back") and message.says("request") and not message.scene.has("official")
        return is_alone and is_sized and is_unsure and is_asked_for and not self._way()

    def _against_its_words(self) -> Revision:
        won = self._sum.amount.won
        is_likely = self._message.corrects and self._sum.role in (*MONEY_ROLES, *ASSET_ROLES) and not self._way()
        if won and is_likely and _is_near(won, self._case.value or 0) and not self._debt_word():
            return Revision({"value": won}, Certainty.LIKELY)
        return UNREAD

    def _way(self) -> int:
        """1 or -1 for a difference."""
        if self._token.particle is Particle.BY or self._token.ending:
            return 0
        return -1 if WORDING.pattern("down").match(self._after) else int(bool(WORDING.pattern("up").match(self._after)))

    def _comes_on_top(self) -> bool:
        """주식도 5천 주셨어요, and not 전세금도 1억 7천이었네."""
        message = self._message
        if any(word.text.startswith(("총", "합쳐서", "합계")) for word in self._own):
            return False
        if message.says("another") and message.says("same_day"):
            return True
        if self._is_what_it_is():
            return False
        if message.says("beside_it") and self._remark.find(*GIFT_VERBS) and not message.corrects:
            return self._won != self._case.value or len(message.scene.sums) == 1
        also = any(word.tail.endswith("도") or word.kind == "again" for word in (*self._own, self._token))
        also = also or (self._token.in_brackets and f"{self._token.written})도" in message.scene.text.chars)
        return also or message.says("adds") or (message.says("omitted") and message.says("same_day"))

    def _is_what_it_is(self) -> bool:
        return self._token.ending is not None or self._token.particle in (Particle.BY, Particle.SUBJECT)

    def _debt_word(self) -> Token | None:
        """The word that makes it a debt. With no name of its own, a sum takes the one that the message gives."""
        named = [word for word in self._own if word.kind in (*DEBTS, "market", *ASSETS)]
        if self._sum.role in DEBT_ROLES:
            return next((word for word in (*named, *self._remark.tokens) if word.kind in DEBTS), None)
        if named or self._sum.role in ASSET_ROLES:
            return named[0] if named and named[0].kind in DEBTS else None
        if self._case.debt and (verb := next((word for word in self._own if word.kind == "take_over"), None)):
            return verb
        if any(word.kind in (*_NAMES_THE_VALUE, *GIFT_VERBS) for word in self._own) or self._case.value in self._old:
            return None
        stated = (remark for remark in self._message.remarks if not (remark.is_question or remark.find("onward")))
        names = [word for remark in stated for word in remark.find(*DEBTS, "market", "appraise", *ASSETS)]
        before = [word for word in names if word.start < self._token.start]
        nearest = before[-1:] or (names[:1] if len(self._message.scene.sums) == 1 else [])
        if not nearest and self._is_sized_like(self._case.debt, self._case.value) and not self._case.other_gifts:
            return self._token
        return next((word for word in nearest if word.kind in DEBTS), None)

    def _is_sized_like(self, one: int | None, other: int | None) -> bool:
        """A corrected sum that is close to one figure on the form, and far from the other."""
        won = self._won or 0
        is_close = bool(one) and abs(won - (one or 0)) * _CLOSE <= (one or 0) and not _is_near(won, other or 0)
        return is_close and self._message.says("mistake", "source", "request") and not self._way()

    def _is_ordered(self) -> bool:
        return WORDING.pattern("orders").match(self._after) is not None

    def _of_the_debt(self, won: int, word: Token) -> Revision:
        message, case, way = self._message, self._case, self._way()
        if not case.debt or message.scene.denies("take_over"):
            return UNREAD
        held = part_of_the_debt(case, word)
        is_plain = self._fit is Fit.PLAIN and not message.says("today")
        if way:
            new = held + way * won
            is_sure = is_plain and bool(held) and (self._is_ordered() or message.may_correct or message.says("expectation"))
        elif not held or self._comes_on_top():
            return self._a_further_debt(won, word, held)
        else:
            is_read = is_plain or (self._fit is Fit.LOOSE and message.corrects)
            new, is_sure = won, is_read and not self._is_from_a_sum
        if new < 0:
            return UNREAD
        return Revision(with_debt(case, word, new), certainty(is_sure=is_sure, is_likely=message.may_correct))

    def _a_further_debt(self, won: int, word: Token, held: int) -> Revision:
        """A deposit beside a loan counts once it is said to be taken over."""
        message = self._message
        replaces = message.says("mistake") or any(token.text.startswith("아니") for _, token in message.scene.find("not"))
        if replaces or (held and not message.says("adds", "omitted")):
            return UNREAD
        is_sure = self._fit >= Fit.LOOSE and (message.scene.has("take_over") or "넘겨받았" in self._after or message.scene.text.chars.startswith("그리고"))
        return Revision(with_debt(self._case, word, held + won), Certainty.SURE if is_sure else Certainty.DOUBTFUL)

    def _of_the_value(self, won: int) -> Revision:
        message, value = self._message, self._case.value or 0
        if self._old & {self._case.debt, *(gift.value for gift in self._case.other_gifts or ())} - {value, None}:
            return UNREAD
        way = self._way() or int(self._comes_on_top())
        if not way:
            return self._restated(won, value)
        if value + way * won <= 0:
            return UNREAD
        with_it = way > 0 and (message.says("same_day", "adds") or _names_the_day(message))
        is_measured = bool(self._way()) and self._is_measured()
        is_its = self._is_the_values() or bool(self._remark.find(*GIFT_VERBS) and not self._case.other_gifts)
        is_sure = bool(with_it or (is_measured and is_its)) and self._fit is Fit.PLAIN
        changes: Changes = {"value": value + way * won}
        if with_it and not self._case.asset and (assets := self._remark.find(*ASSETS)):
            changes["asset"] = assets[0].kind
        is_likely = bool(with_it or is_measured) and (self._fit >= Fit.LOOSE or bool(self._remark.find(*GIFT_VERBS)))
        return Revision(changes, certainty(is_sure=is_sure and not message.says("today"), is_likely=is_likely))

    def _is_measured(self) -> bool:
        """From the value on the form. A plain 2천 더 받았어요 may be another gift."""
        message, remark = self._message, self._remark
        if message.says("comparison", "mistake", "source", "request", "insists") or self._is_from_a_sum:
            return True
        is_appraised = bool(remark.find("market", "appraise") and remark.find("come_out"))
        is_unexpected = message.says("expectation") and (self._is_named() or bool(remark.find(*GIFT_VERBS)))
        return is_appraised or is_unexpected or self._is_ordered()

    def _is_named(self) -> bool:
        return any(word.kind in _NAMES_THE_VALUE for word in self._own) or self._case.value in self._old

    def _is_the_values(self) -> bool:
        """It is named as the value, or the form has no other sum."""
        case = self._case
        apart = [remark for remark in self._message.remarks if not (sums_in(remark) or remark.is_question)]
        named_apart = any(remark.find("market", "appraise", "this_time", *ASSETS) for remark in apart)
        return self._is_named() or named_apart or not (case.debt or case.other_gifts)

    def _restated(self, won: int, value: int) -> Revision:
        message, case = self._message, self._case
        is_near, names_the_old = _is_near(won, value), value in self._old and message.corrects
        too_much_for_a_debt = won > value and not case.other_gifts
        is_its = self._is_the_values() or too_much_for_a_debt or (self._is_sized_like(value, case.debt) and not case.other_gifts)
        # The price of a house, when the gift was money.
        is_of_its_kind = self._sum.role not in ASSET_ROLES or bool(case.asset)
        is_a_part = self._token.particle is Particle.TOPIC and self._token.tail != "만"
        if message.corrects:
            is_plain = self._fit is Fit.PLAIN and not self._remark.find("exist")
            is_sure = is_plain or (is_near and (self._fit >= Fit.LOOSE or names_the_old))
        else:
            is_sized = won * _TAX_SIZED > value and (message.may_correct or self._is_named())
            is_sized = is_sized or (is_near and self._is_explained())
            is_sure = self._fit is Fit.PLAIN and is_sized and not message.says("today") and self._is_not_a_total(won)
            is_sure = is_sure and (message.may_correct or self._is_what_it_is())
        changes: Changes = {"value": won, **({"basis": "market"} if self._sum.role is Role.MARKET else {})}
        is_likely = message.may_correct and is_near and (message.corrects or self._fit >= Fit.LOOSE)
        is_sure = is_sure and is_its and is_of_its_kind and not is_a_part
        return Revision(changes, certainty(is_sure=is_sure, is_likely=is_likely))

    def _is_explained(self) -> bool:
        """찍힌 건 1억 9천이네요 is no answer to the question about earlier gifts, as a bare sum may be."""
        message = self._message
        if message.whole.affirms or message.scene.has("exist") or message.scene.mentions("not"):
            return False
        words = [token for remark in message.remarks for token in remark.tokens if token.kind != "filler"]
        is_bare = len(words) == 1 and not self._token.is_past
        return not is_bare and all(message.fit(remark) > Fit.FOREIGN for remark in message.remarks)

    def _is_not_a_total(self, won: int) -> bool:
        case = self._case
        beside = sum(gift.value or 0 for gift in case.other_gifts or ())
        includes = any(token.text.startswith("포함") for token in self._remark.tokens)
        return not includes and won not in ((case.value or 0) + beside, (case.value or 0) - (case.debt or 0), beside)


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


def _is_near(won: int, old: int) -> bool:
    return old < won * _NEAR and won < old * _NEAR


def _names_the_day(message: Message) -> bool:
    day = message.case.gift_date
    whens = [token.when for _, token in message.scene.find(DATE) if token.when]
    return bool(day) and any(when.period(message.scene.today) == (day, day) for when in whens)


def _without_the_debt(message: Message) -> Revision | None:
    """채무는 빼 주세요, whatever reason comes with it."""
    if not message.case.debt or message.scene.has(AMOUNT):
        return None
    for remark in message.remarks:
        words, is_plain = remark.find(*DEBTS), message.fit(remark) is Fit.PLAIN and not remark.find(PERSON)
        removes = any(not verb.written.endswith(("지", "고")) for verb in remark.find("remove"))
        if len(words) == 1 and removes and is_plain and not remark.is_question:
            held = part_of_the_debt(message.case, words[0])
            return Revision(with_debt(message.case, words[0], 0), Certainty.SURE) if held else None
    return None
