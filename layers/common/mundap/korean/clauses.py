"""Clauses: the tokens up to each predicate."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import zip_longest

from mundap.korean.denials import apply_denials
from mundap.korean.lexicon import Lexicon
from mundap.korean.people import join_people
from mundap.korean.scanner import scan
from mundap.korean.text import Text
from mundap.korean.tokens import AMOUNT, PERSON, STOP, Ending, Particle, Token
from mundap_shared.frozen import Frozen

_EMPTY_VERBS = {"be", "not", "ask"}
_LONGEST_CLAUSE = 60
"""In tokens. Readers look around within a clause, so this keeps their work in step with the text."""
_ASKING = re.compile("(나|까|[인은는한건른]가|[는인]지)요$")
_GIVEN_UP = re.compile("(고|기로)(했|하셨|하시)(다가|었는데)$|려다가?$|다더니$")


class Clause(Frozen, eq=False):
    tokens: tuple[Token, ...]
    sentence: int
    is_question: bool

    @property
    def verb(self) -> Token | None:
        """The verb that carries the meaning. 이다, 되다 and 알려줘 carry none."""
        return next((token for token in self.tokens if token.is_verb and token.kind not in _EMPTY_VERBS), None)

    @property
    def ending(self) -> Ending | None:
        return self.tokens[-1].ending

    @property
    def is_conditional(self) -> bool:
        return self.tokens[-1].written.endswith("면")

    def find(self, *kinds: str) -> list[Token]:
        """The tokens of these kinds that were not denied."""
        return [token for token in self.tokens if token.kind in kinds and not token.negated]

    def denies(self, *kinds: str) -> bool:
        return any(token.kind in kinds and token.negated for token in self.tokens)

    def before(self, token: Token) -> list[Token]:
        """Nearest first."""
        return list(reversed(self.tokens[: self.tokens.index(token)]))

    def after(self, token: Token) -> list[Token]:
        return list(self.tokens[self.tokens.index(token) + 1 :])

    def beside(self, token: Token) -> list[Token]:
        return self.before(token)[:1] + self.after(token)[:1]


def parse(text: Text, lexicon: Lexicon, today: date) -> list[Clause]:
    tokens = apply_denials(join_people(scan(text, lexicon, today)))
    clauses = []
    for number, (sentence, asks) in enumerate(_sentences(tokens)):
        runs = _with_heads(_without_mistakes(list(_runs(sentence))))
        clauses += [
            Clause(tuple(run), number, (asks and run is runs[-1]) or any(token.kind == "ask" for token in run))
            for run in runs
        ]
    return clauses


def statements(tokens: list[Token]) -> list[Clause]:
    """A coarser split, for lists: a modifying verb stays inside the clause of its noun, and nothing is dropped."""
    clauses = []
    for number, (sentence, asks) in enumerate(_sentences(tokens)):
        run: list[Token] = []
        for token in sentence:
            run.append(token)
            is_last = token is sentence[-1]
            if is_last or token.ending in (Ending.CLOSES, Ending.PURPOSE) or len(run) == _LONGEST_CLAUSE:
                clauses.append(Clause(tuple(run), number, (asks and is_last) or any(t.kind == "ask" for t in run)))
                run = []
    return clauses


def _sentences(tokens: list[Token]) -> Iterator[tuple[list[Token], bool]]:
    sentence: list[Token] = []
    for token, following in zip_longest(tokens, tokens[1:]):
        if token.kind != STOP:
            sentence.append(token)
        ends_unmarked = (
            token.ending and token.written.endswith(("요", "니다")) and not (following and following.kind == STOP)
        )
        if token.kind == STOP or ends_unmarked:
            if sentence:
                yield sentence, token.text == "?" or bool(_ASKING.search(token.written))
            sentence = []
    if sentence:
        yield sentence, False


def _runs(sentence: list[Token]) -> Iterator[list[Token]]:
    run: list[Token] = []
    for token, following in zip_longest(sentence, sentence[1:]):
        run.append(token)
        # In a list of notes, a comma after a noun that acts as the verb ends the statement: 1억 증여, …
        ends_a_note = (
            following is not None
            and following.kind == "comma"
            and len(run) > 2
            and run[-2].kind == AMOUNT
            and not token.value
        )
        if token.ending or ends_a_note or following is None or len(run) == _LONGEST_CLAUSE:
            yield run
            run = []


def _without_mistakes(runs: list[list[Token]]) -> list[list[Token]]:
    """Drop what was only believed or intended: 아빠가 준 줄 알았는데, 빌려준다고 했다가."""
    kept: list[list[Token]] = []
    subject: list[Token] = []
    for run in runs:
        if run[0].kind == "mistaken" and kept:
            kept.pop()
        elif _GIVEN_UP.search(run[-1].written) and run is not runs[-1]:
            subject = [token for token in run if token.kind == PERSON and token.particle is Particle.SUBJECT]
        elif run[-1].kind != "mistaken":
            has_its_own = any(token.kind == PERSON and token.particle is Particle.SUBJECT for token in run)
            kept.append(run if has_its_own else subject + run)
            subject = []
    return kept


def _with_heads(runs: list[list[Token]]) -> list[list[Token]]:
    """A modifying verb keeps the noun that it modifies, and what is said of it: 받은 | 돈이 1억이에요."""
    joined: list[list[Token]] = []
    for run in runs:
        taken = _head_length(run) if joined and joined[-1][-1].ending is Ending.MODIFIES else 0
        if taken:
            joined[-1] += run[:taken]
        if run[taken:]:
            joined.append(run[taken:])
    return joined


def _head_length(run: list[Token]) -> int:
    verbs = [token.kind for token in run if token.is_verb and token.kind not in _EMPTY_VERBS]
    if not verbs or (verbs == ["exist"] and run[0].kind in ("ever", "thing", "plan")):
        return len(run)
    return int(run[0].kind == "thing" and run[0].text != "돈")
