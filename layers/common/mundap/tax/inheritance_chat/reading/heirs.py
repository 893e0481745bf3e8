"""The spouse, children and parents of the deceased, and the minors among them."""

from mundap.korean.counts import AGE
from mundap.korean.tokens import COUNT, PERSON
from mundap.tax.inheritance_chat.case import Changes
from mundap.tax.inheritance_chat.reading.children import UnclearError, bare_count, read_children
from mundap.tax.inheritance_chat.reading.death import Deaths
from mundap.tax.inheritance_chat.reading.kin import (
    GRANDCHILD,
    PARENT,
    kin,
)
from mundap.tax.inheritance_chat.reading.mentions import Mention, mentions_in
from mundap.tax.inheritance_chat.reading.scene import Scene, has
from mundap.tax.inheritance_chat.reading.spouse import read_spouse
from mundap.tax.law import law_on


def read_heirs(scene: Scene, deaths: Deaths) -> Changes:
    mentions = mentions_in(scene, deaths)
    changes: Changes = {}
    try:
        if (children := read_children(scene, mentions)) is not None:
            changes["children_count"] = children
    except UnclearError:
        changes["children_count"] = None
    if (has_spouse := read_spouse(scene, deaths, mentions, changes.get("children_count"))) is not None:
        changes["has_spouse"] = has_spouse
    if (parents := _parents(scene, mentions)) is not None and not changes.get(
        "children_count", scene.case.children_count
    ):
        changes["parents_count"] = parents
    if ages := _minor_ages(scene):
        changes["minor_ages"] = ages
    return changes


def _parents(scene: Scene, mentions: list[Mention]) -> int | None:
    parents = [
        m
        for m in mentions
        if m.kin == PARENT or (scene.asked == "parents_count" and m.token.person and m.token.person.is_senior)
    ]
    if not parents:
        return 0 if scene.asked == "parents_count" and scene.has("absent") else bare_count(scene, "parents_count")
    living = {m.word: m.number or (2 if "부모" in m.word else 1) for m in parents if not m.is_gone}
    if not living:
        return 0 if len(parents) > 1 or "부모" in parents[0].word else None
    return min(2, sum(living.values()))


def _minor_ages(scene: Scene) -> tuple[int, ...]:
    """Not a grandchild's, nor 열 살 때. An age said of twins counts twice."""
    ages: list[int] = []
    for clause, token in scene.find(COUNT):
        if not token.count or token.count.unit != AGE or token.count.number >= law_on(scene.today).adult_age:
            continue
        is_past = "때" in token.tail or has(clause.after(token)[:1], "thing")
        if not (is_past or token.text == "두세" or any(kin(scene, t) == GRANDCHILD for t in clause.find(PERSON))):
            ages += [int(token.count.number)] * (2 if any(t.text == "쌍둥이" for t in clause.tokens) else 1)
    return tuple(ages)
