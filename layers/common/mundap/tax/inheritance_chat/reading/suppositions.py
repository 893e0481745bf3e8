"""The variants of a case that a what-if question asks to see."""

from mundap.korean.tokens import AMOUNT
from mundap.tax.inheritance_chat.case import Case, Changes, Item, Role
from mundap.tax.inheritance_chat.figures import Figures
from mundap.tax.inheritance_chat.inputs import house_value
from mundap.tax.inheritance_chat.questions import open_item
from mundap.tax.inheritance_chat.reading import ledger
from mundap.tax.inheritance_chat.reading.adjustments import adjusted
from mundap.tax.inheritance_chat.reading.death import supposed_day
from mundap.tax.inheritance_chat.reading.facts import read_facts
from mundap.tax.inheritance_chat.reading.scene import Scene
from mundap_shared.frozen import replace

_MOST_VARIANTS = 5


def variants_in(scene: Scene, base: Figures) -> list[Figures]:
    """Empty if nothing was supposed, or if what was supposed leaves a question open."""
    scene = replace(scene, supposes=True)
    facts = read_facts(scene)
    changes = {slot: value for slot, value in facts.changes.items() if slot not in ("alive", "deceased")}
    if day := supposed_day(scene, changes, base.request.death_date):
        changes |= {"death_date": day, "date_so_far": None}
    if changes.pop("lived_together", None):
        changes["shares_house"] = True
    options = [changes | option for option in _alternatives(adjusted(scene), facts.items)] or [changes]
    variants = [base.under(**_within_the_estate(scene.case, option)) for option in options[:_MOST_VARIANTS] if option]
    settled = [variant for variant in variants if variant and _is_complete(variant.case)]
    repeats_the_case = not scene.has(AMOUNT) and all(variant.case == base.case for variant in settled)
    return [] if len(settled) < len(variants) or repeats_the_case else settled


def _within_the_estate(case: Case, changes: Changes) -> Changes:
    """If the estate is supposed smaller than the spouse's stated share, the spouse takes all of it."""
    supposed = case.changed(**changes)
    share = supposed.sum_of(Role.SPOUSE) or 0
    if share != case.sum_of(Role.SPOUSE) or not supposed.estate_value or share <= supposed.estate_value:
        return changes
    return changes | {"items": supposed.setting(Role.SPOUSE, supposed.estate_value)}


def _is_complete(case: Case) -> bool:
    """A gift whose rough date straddles a supposed window is taken at the middle of its period."""
    gifts_are_known = all(gift.value and gift.period for gift in case.gifts or ())
    return gifts_are_known and open_item(case) is None and not (case.shares_house and house_value(case) is None)


def _alternatives(scene: Scene, items: list[Item]) -> list[Changes]:
    """배우자가 5억 받을 때랑 10억 받을 때: a later bare sum is another value for the first. 20억이면? is the estate."""
    if not items or any(item.role not in (items[0].role, Role.UNKNOWN) for item in items[1:]):
        return []
    first = (
        items[0].but(role=Role.TOTAL)
        if items[0].role is Role.UNKNOWN and not scene.has("person", "unknown")
        else items[0]
    )
    if any(item.value is None or item.word not in (None, first.word) for item in items):
        return []
    adds = scene.has("more") and first.role is Role.TOTAL
    values = [(item.value or 0) + (scene.case.estate_value or 0) if adds else item.value for item in items]
    return [
        {"items": ledger.merged(scene, [first.but(value=value)])}
        | ({"spouse_percent": None} if first.role is Role.SPOUSE else {})
        for value in values
    ]
