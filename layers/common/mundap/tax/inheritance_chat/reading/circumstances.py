"""What is told without a sum: the spouse's portion, the shared house, residence and filing."""

import re

from mundap.korean.clauses import Clause
from mundap.korean.counts import AGE
from mundap.korean.periods import add_months
from mundap.korean.tokens import AMOUNT, COUNT, PERSON
from mundap.tax.inheritance_chat.case import Changes, Role
from mundap.tax.inheritance_chat.reading.kin import CHILD, DECEASED, PARENT, SPOUSE, kin, number_in
from mundap.tax.inheritance_chat.reading.portion import spouses_portion, takers_in
from mundap.tax.inheritance_chat.reading.scene import Scene, is_struck_out
from mundap.tax.law import law_on

_NOT_FILING = re.compile("신고[를는도]?(?:아예|전혀)?(?:안|못|하지않)(?P<tense>.)|무신고")
_FILED = re.compile("(?:(?:기한|제때)[^.?!]{0,6}신고|신고[^.?!]{0,2}(?:기한|제때)[^.?!]{0,3})[를는도]?(?:했|마쳤|끝냈)")


def read_circumstances(scene: Scene) -> Changes:
    return spouses_portion(scene) | _shared_house(scene) | _residence(scene) | _filing(scene) | _people(scene)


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
        if takers_in(scene, clause) or clause.find("heirs") or (clause.is_question and not clause.is_conditional):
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
