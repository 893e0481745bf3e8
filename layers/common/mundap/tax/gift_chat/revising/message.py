"""A follow-up without its apologies and reasons, cut into remarks, with the signs that it corrects something."""

import re
from collections.abc import Iterator
from enum import IntEnum

from mundap.korean.clauses import Clause
from mundap.korean.phrases import Phrases
from mundap.korean.text import Text
from mundap.korean.tokens import AMOUNT, COUNT, DATE, PERSON, UNKNOWN, Ending, Particle, Token
from mundap.tax.gift_chat.reading.links import giver_of
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene
from mundap.tax.gift_chat.reading.sums import ASSETS, DEBTS
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS

WORDING = Phrases("mundap.tax.gift_chat.revising", "wording")
NAMES_THE_YEAR = ("연도", "년도", "받은해")
_STRUCK_OUT = {"mistake": " . ", "apology": " . ", "comparison": " ", "expectation": " ", "source": " ", "padding": ""}
_OF_THE_GIFT = {
    *(AMOUNT, DATE, PERSON, *GIFT_VERBS, *ASSETS, *DEBTS),
    *("filler", "comma", "arrow", "thing", "place", "be", "not", "ask", "exist", "come_out", "onward", "again"),
    *("oops", "instead", "change", "actually", "remove", "this_time", "offset", "law", "appraise", "encumber"),
    *("value", "gift", "cash", "market", "transfer", "gift_day", "donor", "take_over", "burdened"),
}
_SAYS_LITTLE = (UNKNOWN, COUNT, "other", "ever", "give_back", "monthly")
_GIVES_A_REASON = ("거라", "라서", "이니", "니까", "건데")
_SOURCES = ("first_time", "bank", "place")
_ADVERBS = ("느라", "다가", "서", "히", "게", "자꾸", "잠깐")
_REQUESTS = ("계산", "부탁", "말씀", "감사")


class Fit(IntEnum):
    """How well a remark's words go with the gift on the form."""

    FOREIGN = 0
    """It names something else: 연봉은, 동생이, 샀어요."""
    UNNAMED = 1
    """It is about something that the tables lack: 수리비가."""
    LOOSE = 2
    """It has words that were not read, none of them a subject or an object."""
    PLAIN = 3


class Message:
    def __init__(self, whole: Scene) -> None:
        self.whole = whole
        self.case = whole.case
        self._spaced = f" {whole.text.spaced} "
        self._struck: set[str] = set()
        for name, gap in _STRUCK_OUT.items():
            self._spaced, count = WORDING.pattern(name).subn(gap, self._spaced)
            self._struck |= {name} if count else set()
        if whole.case.gift_date and any(
            word in self._spaced for word in (*NAMES_THE_YEAR, f" {whole.case.gift_date:%y}년")
        ):
            self._spaced = re.sub(r"(?<= )(?=[12]\d년(?! ?[전후뒤]))", "20", self._spaced)
        self.scene = Scene.of(Text.of(self._spaced), whole.case, None, whole.today)
        self.remarks = list(_remarks(self.scene.clauses))

    def says(self, *signs: str) -> bool:
        """By the names in wording.toml."""
        return any(sign in self._struck if sign in _STRUCK_OUT else WORDING.found(sign, self._spaced) for sign in signs)

    @property
    def corrects(self) -> bool:
        """It says so outright."""
        return self.says("mistake", "request") or self.scene.denies(AMOUNT, DATE) or self.scene.has("instead")

    @property
    def may_correct(self) -> bool:
        return self.corrects or self.says("apology", "comparison", "source", "insists") or self.whole.corrects

    def fit(self, remark: Clause) -> Fit:
        fits = map(self._fit, remark.tokens, (*remark.tokens[1:], None))
        return min(self.fit_of_its_name(remark), *fits)

    def fit_of_its_name(self, remark: Clause) -> Fit:
        """In 연봉을 잘못 말했네요 5200이에요, the name stands before the words that were struck out."""
        earlier = [other.tokens[-1] for other in self.remarks if other.tokens[-1].start < remark.tokens[0].start]
        cut_off = [token for token in earlier[-1:] if not (token.ending or token.value or token.kind == "ask")]
        names = (t for t in cut_off if not (t.written.endswith(_ADVERBS) or t.kind in _SOURCES or t.text == "계약서"))
        return min(map(self._fit, names), default=Fit.PLAIN)

    def is_a_party(self, token: Token) -> bool:
        person, link = token.person, self.case.link
        return bool(person and link and (person.is_speaker or link.is_to(person) or person.may_be(giver_of(link))))

    def _fit(self, token: Token, following: Token | None = None) -> Fit:
        if token.person:
            return Fit.PLAIN if token.negated or self.is_a_party(token) else Fit.FOREIGN
        if (token.negated and token.is_verb) or (token.kind == "place" and token.particle in SUBJECTS):
            return Fit.FOREIGN
        if token.is_verb and "싶" in token.written and token.kind in GIFT_VERBS:
            return Fit.FOREIGN
        is_harmless = token.kind in _SAYS_LITTLE and WORDING.pattern("harmless").match(token.written)
        if token.kind in _OF_THE_GIFT or token.text == "계산" or is_harmless:
            return Fit.PLAIN
        if token.kind != UNKNOWN:
            return Fit.FOREIGN
        qualifies = following is None or following.kind in (AMOUNT, DATE, "value", "market", *DEBTS, *ASSETS)
        is_a_noun = not token.is_verb and (
            token.particle in (*SUBJECTS, Particle.OBJECT) or (token.particle is Particle.NONE and qualifies)
        )
        return Fit.UNNAMED if is_a_noun else Fit.LOOSE


def is_of_another_time(remark: Clause) -> bool:
    """처음 대출은 4억이었대요; 나중에 전세 4억에 놓으려고요"""
    words = "".join(f" {token.written}" for token in remark.tokens) + " "
    return bool(remark.find(*DEBTS, "market")) and WORDING.found("not_then", words)


def _remarks(clauses: list[Clause]) -> Iterator[Clause]:
    """A modifying verb stays with its noun, and a reason stands apart from what it explains."""
    run: list[Token] = []
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        for token in clause.tokens:
            run.append(token)
            is_last = token is clause.tokens[-1]
            closes = is_last and token.ending in (Ending.CLOSES, Ending.PURPOSE)
            ends = is_last and (following is None or following.sentence != clause.sentence)
            if closes or ends or token.written.endswith(_GIVES_A_REASON):
                requests = any(word.text.startswith(_REQUESTS) for word in clause.find("ask"))
                yield Clause(tuple(run), clause.sentence, clause.is_question and not requests)
                run = []
