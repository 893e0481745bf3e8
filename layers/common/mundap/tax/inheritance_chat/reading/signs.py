"""What the words around a person or a date show, for the doubts about heirs and the day of the death."""

from itertools import pairwise, takewhile

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, COUNT, PERSON, UNKNOWN, Particle, Token
from mundap.tax.inheritance_chat.reading.kin import (
    headcount_after,
    number_in,
)
from mundap.tax.inheritance_chat.reading.scene import has, is_unsure, piece_of
from mundap.tax.inheritance_chat.reading.shares import TAKING

COUNTING = ("brood", "only_child")
MARRIAGE = ("single", "part", "marry", "remarry", "registry")
LIVING = ("be_alive", "exist", "heirs")


def bearing_on_a_date(clause: Clause, day: Token) -> list[Token]:
    """The word that may qualify it, and those up to the death other than its cause: 병으로."""
    before = [word for word in clause.before(day)[:1] if word.particle is Particle.NONE and not word.is_verb]
    after = takewhile(lambda word: word.kind not in ("die", "death", "comma", AMOUNT, PERSON), clause.after(day))
    is_labelled = has(clause.before(day)[:1], "death") and not day.tail
    return [*before, day, *(word for word in after if word.particle is not Particle.BY and not is_labelled)]


def counts_by_sort(clause: Clause) -> bool:
    """자녀는 대학생 둘 고등학생 하나"""
    return sum(word.kind == "filler" and then.kind == "headcount" for word, then in pairwise(clause.tokens)) > 1


def dates_a_rite(clause: Clause, day: Token) -> bool:
    return any(word.kind in ("rite", "funeral") or word.text == "사망신고" for word in clause.beside(day))


def closes_the_list(clause: Clause) -> bool:
    """상속인은 자녀 둘만, 상속인은 저와 동생이 전부예요"""
    says_only = any(word.tail.startswith("만") for word in clause.find("headcount"))
    return bool(clause.find("heirs")) and (says_only or clause.tokens[-1].kind == "all")


def states_children(total: int, clause: Clause, token: Token) -> bool:
    if not total:
        return token.negated
    return total in map(number_in, piece_of(clause, token)) or (total == 1 and token.kind == "only_child")


def counts_children(clause: Clause, token: Token) -> bool:
    piece = piece_of(clause, token)
    is_listed = sum(other.kind == PERSON for other in clause.tokens) > 1 and not has(piece, AMOUNT)
    return token.negated or is_listed or any(number_in(other) or other.kind in COUNTING for other in piece)


def is_told_as_living(clause: Clause, spouse: Token) -> bool:
    """By a verb, an age or a place in a list. 배우자 is a word for an heir."""
    is_listed = spouse.particle is Particle.AND or has(clause.beside(spouse), PERSON, "comma", *COUNTING)
    takes_part = any(word.kind in (*LIVING, *TAKING, "renounce", COUNT) for word in clause.tokens)
    return is_listed or takes_part or not (spouse.person and spouse.person.is_senior)


def is_counted(clause: Clause, token: Token) -> bool:
    return token.negated or headcount_after(clause.after(token)) is not None


def is_clouded(words: list[Token]) -> bool:
    return any(word.kind == UNKNOWN or is_unsure(word) for word in words)
