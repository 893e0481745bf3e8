"""What is told without a sum: the spouse's portion, the shared house, residence and filing."""

import re

from mundap.korean.clauses import Clause
from mundap.korean.counts import AGE, PERCENT
from mundap.korean.periods import add_months
from mundap.korean.tokens import AMOUNT, COUNT, PERSON, Particle
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, Changes, Item, Role
from mundap.tax.inheritance_chat.reading.kin import CHILD, DECEASED, PARENT, SPOUSE, kin, number_in
from mundap.tax.inheritance_chat.reading.ledger import meant_by
from mundap.tax.inheritance_chat.reading.scene import Scene, is_struck_out
from mundap.tax.inheritance_chat.reading.shares import TAKING
from mundap.tax.inheritance_chat.reading.sum_doubts import share_in
from mundap.tax.law import law_on

_NOT_FILING = re.compile("신고[를는도]?(?:아예|전혀)?(?:안|못|하지않)(?P<tense>.)|무신고")
_FILED = re.compile("(?:(?:기한|제때)[^.?!]{0,6}신고|신고[^.?!]{0,2}(?:기한|제때)[^.?!]{0,3})[를는도]?(?:했|마쳤|끝냈)")


def read_circumstances(scene: Scene) -> Changes:
    return _spouses_portion(scene) | _shared_house(scene) | _residence(scene) | _filing(scene) | _people(scene)


def _spouses_portion(scene: Scene) -> Changes:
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
    return _takers(scene, clause) | _takers(scene, following) == {SPOUSE}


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
    if fraction and len(assets) > 1:
        return Item(role=Role.SPOUSE)
    return Item(role=Role.SPOUSE, value=value)


def _takers(scene: Scene, clause: Clause) -> set[str | None]:
    people = (token for token in clause.tokens if token.kind in (PERSON, "brood"))
    return {kin(scene, token) if token.person else CHILD for token in people} - {DECEASED}


def _is_about_the_spouse(scene: Scene, clause: Clause) -> bool:
    takers = _takers(scene, clause)
    takes = any(token.kind in (*TAKING, "renounce") for token in clause.tokens)
    is_shared = any(token.particle is Particle.AND for token in clause.find(PERSON))
    is_of_something_else = not takes and (clause.verb or clause.find(*DEBTS, *ASSETS, "unrelated"))
    answers_us = scene.asked == "spouse_actual_inheritance" and not (takers or is_of_something_else)
    return (takers == {SPOUSE} and takes and not is_shared) or answers_us


def _percent(scene: Scene, clause: Clause) -> int | str | None:
    is_removed = clause.find("remove") and (_takers(scene, clause) or not scene.has(*Role))
    refuses = clause.find("renounce") or is_removed or clause.denies(*TAKING)
    if clause.find("legal") and not clause.find("ask"):
        return "legal"
    if _takers(scene, clause) == {CHILD} and clause.find(*TAKING) and clause.find("all"):
        return 0 if scene.case.has_spouse and not (refuses or clause.find(AMOUNT, "rest")) else None
    if not _is_about_the_spouse(scene, clause) or clause.find(AMOUNT, "rest"):
        return None
    if refuses:
        return 0
    percents = [t.count.number for t in clause.find(COUNT) if t.count and t.count.unit == PERCENT]
    if percents:
        return int(percents[0]) if percents[0] <= 100 and percents[0].denominator == 1 else None
    return 50 if clause.find("half") else 100 if clause.find("all", "only") else None


def _shared_house(scene: Scene) -> Changes:
    """It is taken as met only when the user says so, or states both the years and that they own no home."""
    named = [clause for clause in scene.clauses if any(token.kind == "shared_house" for token in clause.tokens)]
    if scene.denies("live_with", "shared_house") or any(
        c.denies("qualify", "receive", "be") or c.find("not") or is_struck_out(c) for c in named
    ):
        return {"shares_house": False}
    if any(c.find("qualify", "receive", "be", AMOUNT) and (not c.is_question or c.is_conditional) for c in named):
        return {"shares_house": True}
    if not scene.has("live_with"):
        return {}
    needed = law_on(scene.today).shared_house.years
    years = [int(number) for number in re.findall(r"(?<!\d)(\d\d?)년(?!전)", scene.text.chars)]
    long_enough = max(years, default=0) >= needed or "평생" in scene.text.chars
    if years and not long_enough:
        return {"shares_house": False}
    return {"shares_house": True} if long_enough and scene.has("homeless") else {"lived_together": True}


def _residence(scene: Scene) -> Changes:
    for clause in scene.clauses:
        if _takers(scene, clause) or clause.find("heirs") or (clause.is_question and not clause.is_conditional):
            continue
        if clause.find("non_resident") or clause.denies("resident"):
            return {"is_non_resident": True} | ({"address_abroad": True} if scene.has("abroad") else {})
        if clause.find("resident") or clause.denies("non_resident"):
            return {"is_non_resident": False}
    return {"abroad_mentioned": True} if scene.has("abroad", "non_resident") else {}


def _filing(scene: Scene) -> Changes:
    """Not having filed says nothing while the return can still be filed on time."""
    chars, death = scene.text.chars, scene.case.death_date
    if "신고" not in chars or scene.has("gift", "give_gift"):
        return {}
    if not (found := _NOT_FILING.search(chars)):
        return {"files": True} if _FILED.search(chars) else {}
    months = law_on(scene.today).estate_deadline.months_abroad + 1
    is_overdue = death is not None and add_months(death, months) < scene.today
    return {"files": False} if is_overdue or found["tense"] not in ("했", "았", "해") else {}


def _seniors(scene: Scene) -> int | None:
    """연로자 두 명, or the ages of dependants. Neither the spouse nor a child counts (상증세법 제20조 제1항 제3호)."""
    if not (scene.has(COUNT) or scene.asked == "seniors_count" or any(t.kind == "senior" for t in scene.tokens)):
        return None
    least = law_on(scene.today).personal_deductions.senior_age
    found: list[int] = []
    for clause in scene.clauses:
        ages = [t for t in clause.find(COUNT) if t.count and t.count.unit == AGE and t.count.number >= least]
        is_a_class = any(re.match("이상|넘", scene.text.chars[age.start + len(age.text) :]) for age in ages)
        people = {kin(scene, token) for token in clause.tokens if token.kind == PERSON} - {DECEASED, None}
        if clause.is_question or people & {SPOUSE, CHILD}:
            continue
        if is_a_class or any(token.kind == "senior" for token in clause.tokens):
            numbers = [number for token in clause.find("headcount", COUNT) if (number := number_in(token))]
            found += numbers[:1] or ([0] if clause.find("not", "absent", "remove") else [])
        elif ages and not clause.find("dead_one", "death", "die") and _is_an_heir_or_dependant(scene, clause, people):
            found.append(len(ages))
    if scene.asked == "seniors_count" and not found and not scene.has(PERSON):
        found = [number for token in scene.tokens if (number := number_in(token)) is not None][:1]
    return sum(found) if found else None


def _is_an_heir_or_dependant(scene: Scene, clause: Clause, people: set[str | None]) -> bool:
    """Living together is not enough: the deceased must have supported them."""
    inherits = people == {PARENT} and scene.case.children_count == 0
    is_supported = any(other.find("dependant") for other in (clause, *scene.leading_to(clause)[:1]))
    return inherits or bool(clause.find("heirs")) or (is_supported and bool(people))


def _people(scene: Scene) -> Changes:
    changes: Changes = {}
    if years := re.search(r"기대여명\D{0,4}(\d{1,2})년", scene.text.chars):
        changes["disabled_years"] = int(years[1])
    if (seniors := _seniors(scene)) is not None:
        changes["seniors_count"] = seniors
    if (
        scene.has("minor")
        and scene.case.having(Role.GRANDCHILD)
        and any(kin(scene, t) == "CC" for _, t in scene.find(PERSON))
    ):
        changes["grandchild_is_minor"] = True
    return changes
