"""What the spouse takes, when it is told as a part of the estate and not in won."""

from fractions import Fraction
from itertools import pairwise

from mundap.korean.clauses import Clause
from mundap.korean.counts import PERCENT
from mundap.korean.tokens import AMOUNT, COUNT, PERSON, Particle
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, Changes, Item, Role
from mundap.tax.inheritance_chat.reading.kin import CHILD, DECEASED, SPOUSE, kin
from mundap.tax.inheritance_chat.reading.ledger import meant_by
from mundap.tax.inheritance_chat.reading.scene import Scene
from mundap.tax.inheritance_chat.reading.shares import TAKING
from mundap.tax.inheritance_chat.reading.sum_doubts import share_in


def spouses_portion(scene: Scene) -> Changes:
    case = scene.case
    for clause in scene.clauses if case.has_spouse is not False else ():
        if _leaves_out_an_asset(scene, clause):
            return {"items": case.setting(Role.SPOUSE, None), "spouse_percent": None}
        is_theirs = _is_about_the_spouse(scene, clause) and clause.find(*TAKING) and not clause.find(AMOUNT)
        if is_theirs and (share := _share_by_what_is_named(scene, clause)):
            others = (item for item in case.items if item.role is not Role.SPOUSE)
            return {"items": (*others, share), "spouse_percent": None}
        if (percent := _percent(scene, clause)) is not None and not _named(scene, clause, *ASSETS):
            return {"spouse_percent": percent, "items": tuple(i for i in case.items if i.role is not Role.SPOUSE)}
    return {"spouse_percent": None} if case.having(Role.SPOUSE) and case.spouse_percent is not None else {}


def _leaves_out_an_asset(scene: Scene, clause: Clause) -> bool:
    """엄마는 아파트 빼고 다 받아요"""
    following = scene.following(clause)
    takes_the_rest = following and following.find(*TAKING) and not following.find(AMOUNT)
    if not (following and takes_the_rest and clause.find("net") and clause.find(*ASSETS)):
        return False
    return takers_in(scene, clause) | takers_in(scene, following) == {SPOUSE}


def _named(scene: Scene, clause: Clause, *roles: Role) -> list[int]:
    items = (item for word in clause.find(*roles) for item in meant_by(Role(word.kind), word.text, scene.case))
    return [item.value or 0 for item in dict.fromkeys(items)]


def _share_by_what_is_named(scene: Scene, clause: Clause) -> Item | None:
    """아파트는 어머니가 받아요, 엄마가 3분의 1. With an exception or a debt beside it, the sum is asked about."""
    assets, fraction = _named(scene, clause, *ASSETS), share_in(list(clause.tokens))
    whole = (scene.case.estate_value or 0) - (scene.case.sum_of(*DEBTS, Role.CHARGES) or 0)
    if not assets:
        is_no_percentage = fraction and (fraction * 100).denominator != 1 and whole > 0
        return Item(role=Role.SPOUSE, value=int(whole * fraction)) if fraction and is_no_percentage else None
    if not all(assets) or (clause.find(COUNT) and not fraction):
        return None
    value = int(sum(assets) * (fraction or 1))
    if owed := sum(_named(scene, clause, *DEBTS)):
        return Item(role=Role.SPOUSE, guesses=(max(0, value - owed), value))
    following = scene.following(clause)
    if following and following.find(*TAKING) and not (takers_in(scene, following) or following.find("rest")):
        more = sum(_named(scene, following, *ASSETS))  # 엄마가 아파트 받고 예금도 받아요
        if following.find(AMOUNT, COUNT, "half", *DEBTS):
            return Item(role=Role.SPOUSE)
        value += more
    if fraction and len(assets) > 1:
        return Item(role=Role.SPOUSE)
    return Item(role=Role.SPOUSE, value=value)


def takers_in(scene: Scene, clause: Clause) -> set[str | None]:
    people = (token for token in clause.tokens if token.kind in (PERSON, "brood"))
    return {kin(scene, token) if token.person else CHILD for token in people} - {DECEASED}


def _is_about_the_spouse(scene: Scene, clause: Clause) -> bool:
    takers = takers_in(scene, clause)
    takes = any(token.kind in (*TAKING, "renounce") for token in clause.tokens)
    is_shared = any(token.particle is Particle.AND for token in clause.find(PERSON))
    is_of_something_else = not takes and (clause.verb or clause.find(*DEBTS, *ASSETS, "unrelated"))
    answers_us = scene.asked == "spouse_actual_inheritance" and not (takers or is_of_something_else)
    return (takers == {SPOUSE} and takes and not is_shared) or answers_us


def _percent(scene: Scene, clause: Clause) -> int | str | None:
    is_removed = clause.find("remove") and (takers_in(scene, clause) or not scene.has(*Role))
    refuses = clause.find("renounce") or is_removed or clause.denies(*TAKING)
    if clause.find("legal") and not clause.find("ask"):
        return "legal"
    for person, share in pairwise(clause.tokens):  # 어머니 50%, 자녀 각 25%
        is_divided = clause.find(*TAKING) or (scene.asked == "spouse_actual_inheritance" and not clause.find(*ASSETS))
        if is_divided and share.count and share.count.unit == PERCENT and kin(scene, person) == SPOUSE and not refuses:
            return _whole_percent(share.count.number)
    if takers_in(scene, clause) == {CHILD} and clause.find(*TAKING) and clause.find("all"):
        return 0 if scene.case.has_spouse and not (refuses or clause.find(AMOUNT, "rest")) else None
    if not _is_about_the_spouse(scene, clause) or clause.find(AMOUNT, "rest"):
        return None
    if refuses:
        return 0
    percents = [t.count.number for t in clause.find(COUNT) if t.count and t.count.unit == PERCENT]
    if percents:
        return _whole_percent(percents[0])
    return 50 if clause.find("half") else 100 if clause.find("all", "only") else None


def _whole_percent(number: Fraction) -> int | None:
    return int(number) if number <= 100 and number.denominator == 1 else None
