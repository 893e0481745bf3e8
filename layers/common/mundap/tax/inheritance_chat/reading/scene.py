"""A parsed message together with the conversation that it was said in."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache

from mundap.korean.clauses import Clause, statements
from mundap.korean.denials import apply_denials
from mundap.korean.kinship import SPEAKER
from mundap.korean.lexicon import Lexicon
from mundap.korean.people import join_people
from mundap.korean.scanner import scan
from mundap.korean.text import Text
from mundap.korean.tokens import AMOUNT, DATE, PERSON, UNKNOWN, Particle, Token
from mundap.tax.inheritance_chat.case import Case
from mundap_shared.frozen import Frozen, replace

SUBJECTS = (Particle.SUBJECT, Particle.TOPIC)
_UNIT_ASKED_FOR = {"death_date": "일", "children_count": "명", "parents_count": "명", "seniors_count": "명"}
_CLINGS = re.compile("뿐|생존|(?<=[부모]친)상(?![속가])")
"""Words that are written without a space: 형뿐, 부친상."""
_BEFORE_DOING = ("야", "로", "을", "를", "게", "정도", "언제")
_FIGURES = (AMOUNT, DATE, "headcount")
SHIFTING = ("raise", "lower")
_ONLY_IN_A_FOLLOW_UP = ("adviser", "elsewhere", "found", "told", "said")
_REQUESTS = ("계산", "부탁", "감사", "말씀")
_NAMES_A_BRANCH = ("째", "막내")


@cache
def _lexicon() -> Lexicon:
    return Lexicon("mundap.tax.inheritance_chat.reading")


class Scene(Frozen):
    case: Case
    text: Text
    clauses: list[Clause]
    tokens: list[Token]
    kinds: frozenset[str]
    """Of the tokens that were not denied."""
    asked: str | None
    today: date
    supposes: bool = False
    """Nothing will be stored and the reading is shown beside its figure, so the likeliest one will do."""

    @classmethod
    def of(cls, text: Text, case: Case, asked: str | None, today: date) -> "Scene":
        if (number := re.fullmatch(r"(\d{1,2})(이?요|입니다)?\W*", text.chars)) and asked in _UNIT_ASKED_FOR:
            text = Text.of(number[1] + _UNIT_ASKED_FOR[asked])
        text = Text(text.chars, text.word_starts | {found.start() for found in _CLINGS.finditer(text.chars)})
        tokens = list(_with_people_joined(scan(text, _lexicon(), today)))
        tokens = apply_denials([_at_this_stage(token, is_complete=case.is_complete) for token in tokens])
        tokens = [  # 20억인 줄 알았는데
            replace(token, negated=True)
            if token.kind in _FIGURES and _is_taken_back(token, tokens[at + 1 :])
            else token
            for at, token in enumerate(tokens)
        ]
        tokens = [  # 3억밖에 안 돼요
            replace(token, negated=False, particle=Particle.NONE)
            if _is_no_more_than(token, tokens[at + 1 :])
            else token
            for at, token in enumerate(tokens)
        ]
        tokens = [  # 저를 포함해서 셋
            replace(token, ending=None)
            if token.kind == "including" and _is_a_headcount(tokens[at + 1 : at + 2])
            else token
            for at, token in enumerate(tokens)
        ]
        clauses = statements(tokens)
        tokens = [token for clause in clauses for token in clause.tokens]
        kinds = frozenset(token.kind for token in tokens if not token.negated)
        return cls(case, text, clauses, tokens, kinds, asked, today)

    def knowing(self, **changes: object) -> "Scene":
        return replace(self, case=self.case.changed(**changes)) if changes else self

    def without(self, clause: Clause) -> "Scene":
        return self._having([other for other in self.clauses if other is not clause])

    def dropping(self, words: list[Token]) -> "Scene":
        kept = [(clause, tuple(word for word in clause.tokens if word not in words)) for clause in self.clauses]
        return self._having([replace(clause, tokens=left) for clause, left in kept if left]) if words else self

    def _having(self, clauses: list[Clause]) -> "Scene":
        tokens = [token for other in clauses for token in other.tokens]
        return replace(self, clauses=clauses, tokens=tokens, kinds=frozenset(t.kind for t in tokens if not t.negated))

    def find(self, *kinds: str) -> list[tuple[Clause, Token]]:
        if self.kinds.isdisjoint(kinds):
            return []
        return [(clause, token) for clause in self.clauses for token in clause.find(*kinds)]

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def denies(self, *kinds: str) -> bool:
        return any(token.negated and token.kind in kinds for token in self.tokens)

    def next_to(self, token: Token) -> list[Token]:
        """The word after it, if any, also in the next clause."""
        return self.tokens[self.tokens.index(token) + 1 :][:1]

    def sentence_of(self, clause: Clause) -> list[Clause]:
        return [other for other in self.clauses if other.sentence == clause.sentence]

    def words_of_sentence(self, clause: Clause) -> list[Token]:
        return [word for other in self.sentence_of(clause) for word in other.tokens]

    def leading_to(self, clause: Clause) -> list[Clause]:
        """The earlier clauses of its sentence, nearest first."""
        sentence = self.sentence_of(clause)
        return sentence[: sentence.index(clause)][::-1]

    def following(self, clause: Clause) -> Clause | None:
        sentence = self.sentence_of(clause)
        return next(iter(sentence[sentence.index(clause) + 1 :]), None)

    @property
    def corrects(self) -> bool:
        return self.has("oops", "mistake", "instead", "change") or self.denies("mistake")

    @property
    def asks(self) -> bool:
        return any(clause.is_question for clause in self.clauses)

    @property
    def asks_only(self) -> bool:
        return any(map(is_a_question, self.clauses)) and not self.has("oops", "mistake", "instead")


def piece_of(clause: Clause, token: Token) -> list[Token]:
    """The part of a clause between the commas around a token."""
    commas = [other.start for other in clause.tokens if other.kind == "comma"]
    if not commas:
        return list(clause.tokens)
    start = max((comma for comma in commas if comma < token.start), default=-1)
    end = min((comma for comma in commas if comma > token.start), default=clause.tokens[-1].end)
    return [other for other in clause.tokens if start < other.start < end]


def has(tokens: list[Token], *kinds: str) -> bool:
    return any(token.kind in kinds and not token.negated for token in tokens)


def won_of(token: Token) -> int:
    return (token.amount and token.amount.won) or 0


def is_a_question(clause: Clause) -> bool:
    """21억으로 계산해 주세요 is a request."""
    asking = clause.find("ask")
    return clause.is_question and not (asking and all(word.text.startswith(_REQUESTS) for word in asking))


def is_struck_out(clause: Clause) -> bool:
    """X는 빼 주세요, X 0원"""
    sums = [token.amount.won for token in clause.find(AMOUNT) if token.amount]
    return sums == [0] or bool(clause.find("remove") and not sums)


def is_unsure(token: Token) -> bool:
    """7억인지, 둘이거나, 모르겠어요"""
    return (
        token.kind in ("unsure", "or", "mistaken")
        or token.particle is Particle.OR
        or (token.is_wondered and token.kind != "ask")
    )


def _at_this_stage(token: Token, *, is_complete: bool) -> Token:
    """Beside a complete case, 죄송해요 is about an earlier message and takes nothing back in this one."""
    if token.kind == "checked" and not token.written.endswith(("요", "다")):  # 상가는 알아보니 11억 is one clause.
        plain = "filler" if token.text in ("보니", "보니까", "알고보", "확인해보") else "aside"
        return replace(token, ending=None, is_verb=False, kind="checked" if is_complete else plain)
    if is_complete:
        return replace(token, kind="mistake") if token.kind == "oops" and token.text[0] != "아" else token
    return replace(token, kind=UNKNOWN) if token.kind in _ONLY_IN_A_FOLLOW_UP else token


def _is_taken_back(figure: Token, after: list[Token]) -> bool:
    """20억인 줄 알았는데, or 둘이라고 했는데 셋이에요"""
    quoting = "".join(word.written for word in (figure, *after[:1]))
    is_quoted = "라고" in figure.tail and re.search("라고(?:[말얘].*|.|적었|말씀.*)(?:는데|죠)", quoting)
    was_typed = "라고" in figure.tail and any(word.text in ("썼", "적었") for word in after[:1])
    return has(after[:1], "mistaken") or was_typed or bool(is_quoted and has(after, figure.kind))


def _is_no_more_than(token: Token, after: list[Token]) -> bool:
    return token.kind == AMOUNT and token.tail == "밖에" and any(word.text.startswith("안") for word in after[:1])


def _is_a_headcount(tokens: list[Token]) -> bool:
    return any(token.kind == "headcount" or (token.count and token.count.unit == "명") for token in tokens)


def _with_people_joined(tokens: list[Token]) -> Iterator[Token]:
    """Heirs are listed without particles (아내 아들 딸), so two people are one only when the words say so."""
    last: Token | None = None
    for token in tokens:
        if last and last.kind == PERSON and token.kind == AMOUNT and re.fullmatch(r"\d", token.text):
            token = replace(token, kind="headcount", amount=None)  # 자녀 2
        if last and token.written == "하나요" and (last.written.endswith(_BEFORE_DOING) or last.kind == UNKNOWN):
            token = replace(token, kind="be", is_verb=True)  # 바꿔야 하나요
        if token.person and token.person.is_speaker:
            token = replace(token, person=SPEAKER)
        if last and _introduces_the_speaker(last, token):
            last = replace(last, particle=token.particle)
            continue
        if last and token.kind == PERSON and _describes(last, token) and len(pair := join_people([last, token])) == 1:
            last = pair[0]
            continue
        if last:
            yield last
        last = token
    if last:
        yield last


def _introduces_the_speaker(first: Token, second: Token) -> bool:
    """며느리인 저: the first word says what the speaker is to the deceased."""
    is_no_heir = first.person is not None and first.person.path in ("CC", "CS") and first.tail == "인"
    return is_no_heir and second.person is not None and second.person.is_speaker


def _describes(first: Token, second: Token) -> bool:
    if not (first.person and second.person):
        return first.kind == "not_kin"
    is_an_acquaintance = second.person.path == "X" and not first.tail
    return (
        first.person.is_speaker
        or first.particle is Particle.OF
        or is_an_acquaintance
        or (first.person.is_senior and not first.tail and second.text.startswith("형제"))
        or (first.written.endswith(_NAMES_A_BRANCH) and len(first.text) == 2)
    )
