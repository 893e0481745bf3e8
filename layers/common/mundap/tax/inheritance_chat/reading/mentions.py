"""The people in a message, each with what they are to the deceased."""

from mundap.korean.clauses import Clause
from mundap.korean.tokens import PERSON, Particle, Token
from mundap.tax.inheritance_chat.reading.death import Deaths
from mundap.tax.inheritance_chat.reading.kin import (
    headcount_after,
    kin,
    number_in,
)
from mundap.tax.inheritance_chat.reading.scene import Scene, has
from mundap_shared.frozen import Frozen

_GROUPS = ("가족", "식구", "유족", "자녀", "자식", "형제")


class Mention(Frozen):
    clause: Clause
    token: Token
    kin: str | None
    is_gone: bool

    @property
    def word(self) -> str:
        return self.token.person.word if self.token.person else ""

    @property
    def is_speaker(self) -> bool:
        return bool(self.token.person and self.token.person.is_speaker)

    @property
    def number(self) -> int | None:
        """자녀 둘, or 두 명의 자녀."""
        before = [token for token in self.clause.before(self.token)[:1] if token.particle is Particle.OF]
        counter = headcount_after(before) or headcount_after(self.clause.after(self.token))
        return number_in(counter) if counter and not self._closes_a_list(counter) else None

    def _closes_a_list(self, counter: Token) -> bool:
        """어머니와 저, 여동생 이렇게 세 명"""
        sums_up = any(word.text in ("이렇게", "총", "모두", "해서") for word in self.clause.before(counter)[:1])
        people = [word for word in self.clause.before(counter) if word.kind == PERSON and word.text not in _GROUPS]
        return sums_up and len(people) > 1 and number_in(counter) == len(people) and people[0] is self.token


def mentions_in(scene: Scene, deaths: Deaths) -> list[Mention]:
    dead = [death.person for death in deaths.others]
    return [
        Mention(clause, token, kin(scene, token), token in dead or _is_absent(clause, token))
        for clause in scene.clauses
        for token in clause.tokens
        if token.kind == PERSON and not (token.negated and has(clause.after(token)[:1], "instead"))
    ]


def _is_absent(clause: Clause, token: Token) -> bool:
    return token.negated or (has(clause.after(token), "absent") and token.particle is not Particle.TO)
