"""Clauses, after what the speaker denied or took back has been marked or removed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from mundap.korean.lexicon import Lexicon
from mundap.korean.people import join_people
from mundap.korean.scanner import scan
from mundap.korean.text import Text
from mundap.korean.tokens import AMOUNT, DATE, PERSON, STOP, Ending, Particle, Token

VALUES = (AMOUNT, DATE, PERSON)
_WEIGHTLESS = {"filler", "thing", "comma", "yet", "ever"}
_EMPTY_VERBS = {"be", "not", "ask"}
_REACH = 12
"""How many tokens a denial or a correction looks across."""


@dataclass(frozen=True, eq=False)
class Clause:
    tokens: tuple[Token, ...]
    sentence: int
    is_question: bool

    @property
    def verb(self) -> Token | None:
        """The verb that carries the meaning. 이다, 되다 and 알려줘 carry none."""
        return next((t for t in self.tokens if t.is_verb and t.kind not in _EMPTY_VERBS), None)

    @property
    def ending(self) -> Ending | None:
        return self.tokens[-1].ending

    def find(self, *kinds: str) -> list[Token]:
        """The tokens of these kinds that were not denied."""
        return [token for token in self.tokens if token.kind in kinds and not token.negated]

    def denies(self, *kinds: str) -> bool:
        return any(token.kind in kinds and token.negated for token in self.tokens)

    def before(self, token: Token) -> list[Token]:
        """Nearest first."""
        return [other for other in reversed(self.tokens) if other.start < token.start]

    def after(self, token: Token) -> list[Token]:
        return [other for other in self.tokens if other.start > token.start]


def parse(text: Text, lexicon: Lexicon, today: date) -> list[Clause]:
    tokens = _without_retractions(_with_denials(join_people(scan(text, lexicon, today))))
    clauses: list[Clause] = []
    for number, (sentence, asks) in enumerate(_sentences(tokens)):
        for run in _runs(sentence):
            clause = Clause(tuple(run), number, asks or any(token.kind == "ask" for token in run))
            previous = clauses[-1] if clauses and clauses[-1].sentence == number else None
            if clause.find("mistaken"):
                # 아빠가 준 줄 알았는데: all of it was only a belief.
                if previous and clause.tokens[0].kind == "mistaken":
                    clauses.pop()
            elif previous and previous.ending is Ending.MODIFIES and _completes(clause):
                clauses[-1] = Clause(previous.tokens + clause.tokens, number, clause.is_question)
            else:
                clauses.append(clause)
    return clauses


def _completes(clause: Clause) -> bool:
    """받은 | 돈이 1억이에요 is one statement."""
    return clause.verb is None


def _sentences(tokens: list[Token]) -> Iterator[tuple[list[Token], bool]]:
    sentence: list[Token] = []
    for token in tokens:
        if token.kind != STOP:
            sentence.append(token)
        if token.kind == STOP or (token.ending and token.written.endswith(("요", "니다"))):
            if sentence:
                yield sentence, token.text == "?" or token.written.endswith(("나요", "가요", "까요", "지요"))
            sentence = []
    if sentence:
        yield sentence, False


def _runs(sentence: list[Token]) -> Iterator[list[Token]]:
    run: list[Token] = []
    for token in sentence:
        run.append(token)
        if token.ending:
            yield run
            run = []
    if run:
        yield run


def _with_denials(tokens: list[Token]) -> list[Token]:
    """안 marks the verb after it; 아니다, 없다 and 않다 mark the word before them."""
    tokens = list(tokens)
    for index, token in enumerate(tokens):
        if token.kind == "do_not" and index + 1 < len(tokens):
            tokens[index + 1] = replace(tokens[index + 1], negated=True)
        elif token.kind == "not" and (target := _denied_by(tokens, index)) is not None:
            tokens[target] = replace(tokens[target], negated=True)
            while target and tokens[target - 1].particle in (Particle.AND, Particle.OR):
                target -= 1
                tokens[target] = replace(tokens[target], negated=True)
            if tokens[target].kind in VALUES:
                # 아빠 말고 삼촌이: the clause goes on as if 아빠 had not been said.
                tokens[index] = replace(token, ending=None, is_verb=False, kind="instead")
    return [token for token in tokens if token.kind != "do_not"]


def _denied_by(tokens: list[Token], index: int) -> int | None:
    for target in range(index - 1, max(-1, index - _REACH), -1):
        token = tokens[target]
        if token.kind == STOP or (
            token.ending is Ending.CLOSES and not token.written.endswith(("지", "지는", "진", "지도"))
        ):
            return None
        if token.kind not in _WEIGHTLESS and not (token.count and token.count.unit in "번건개"):
            return target
    return None


def _without_retractions(tokens: list[Token]) -> list[Token]:
    """In "5천… 아니다 7천", the first value after the correction replaces the last of its kind before it."""
    dropped: set[int] = set()
    for index, token in enumerate(tokens):
        nearby = range(index - 1, max(-1, index - 2 * _REACH), -1)
        if token.kind == "oops":
            new = next(
                (t for t in tokens[index + 1 : index + _REACH] if t.kind in VALUES and not t.negated), None
            )
            old = next((i for i in nearby if new and tokens[i].kind == new.kind), None)
            dropped |= set() if old is None else {old}
        elif token.negated and token.kind in VALUES:
            dropped |= {i for i in nearby if _same_value(tokens[i], token)}
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _same_value(first: Token, second: Token) -> bool:
    return (first.kind, first.amount, first.when, first.person) == (
        second.kind,
        second.amount,
        second.when,
        second.person,
    )
