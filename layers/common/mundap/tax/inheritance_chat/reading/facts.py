"""Everything that a message says about an estate, each part read in the light of the parts before it."""

from mundap.dialogue.commands import Command, assignments
from mundap.korean.tokens import AMOUNT
from mundap.tax.inheritance_chat.case import Case, Changes, Item, Role, as_values
from mundap.tax.inheritance_chat.reading import gifts, ledger
from mundap.tax.inheritance_chat.reading.adjustments import adjusted
from mundap.tax.inheritance_chat.reading.circumstances import read_circumstances
from mundap.tax.inheritance_chat.reading.death import deaths_in, read_day, read_deceased
from mundap.tax.inheritance_chat.reading.doubts import vetted
from mundap.tax.inheritance_chat.reading.heirs import read_heirs
from mundap.tax.inheritance_chat.reading.remarks import without_remarks
from mundap.tax.inheritance_chat.reading.restatements import restated
from mundap.tax.inheritance_chat.reading.revisions import revised
from mundap.tax.inheritance_chat.reading.scene import Scene
from mundap.tax.inheritance_chat.reading.sums import items_in
from mundap_shared.frozen import Frozen, replace


class Facts(Frozen):
    changes: Changes
    """Including what only repeats the case."""
    items: list[Item]
    is_another_estate: bool
    has_a_new_gift: bool

    @property
    def edits(self) -> list[Command]:
        return assignments(as_values(self.changes))


def read_facts(scene: Scene) -> Facts:
    follows_up = scene.case.is_complete and not scene.supposes
    scene = without_remarks(scene) if follows_up else scene
    deaths = deaths_in(scene)
    held = scene.case
    deceased, known = read_deceased(scene, deaths), scene.case.deceased
    is_renamed = bool(deceased and known and deceased.path != known.path)
    is_another_estate = is_renamed and not scene.corrects and (scene.has(AMOUNT) or not follows_up)
    if is_another_estate:
        scene, follows_up = replace(scene, case=Case(), asked=None), False
    elif follows_up and not any(item.is_open for item in held.items):
        scene = restated(scene)
        deaths = deaths_in(scene)
    scene = scene if deaths.main and not scene.supposes else adjusted(scene)
    changes: Changes = {"deceased": deceased} if deceased else {}
    changes |= {} if is_another_estate else _made_so_far(held, scene.case)
    changes |= {"has_spouse": None} if is_renamed else {}

    death_dates = [token for death in (deaths.main, *deaths.others) if death for token in death.dates]
    so_far = scene.knowing(**changes)

    def learn(more: Changes) -> None:
        nonlocal so_far
        changes.update(more)
        so_far = so_far.knowing(**more)

    learn(read_heirs(so_far, deaths))
    given = gifts.gifts_in(so_far, death_dates)
    learn(read_day(so_far, deaths, given.used))
    if given.told:  # They are dated from the death, which may only just have been read.
        given = gifts.gifts_in(so_far, death_dates)
    learn(gifts.merged(so_far, given))
    items = items_in(so_far, given.used)
    if items or ledger.withdrawn(so_far):
        learn({"items": ledger.merged(so_far, items)})
    changes |= read_circumstances(so_far)
    if not scene.supposes:
        changes = vetted(scene.knowing(deceased=deceased) if deceased else scene, deaths, changes, given.used)
    if follows_up:
        changes = revised(scene.knowing(deceased=deceased or known), deaths, changes, given.used, is_renamed=is_renamed)
    if changes.get("has_spouse") is False:
        left = tuple(item for item in scene.case.changed(**changes).items if item.role is not Role.SPOUSE)
        changes |= {"items": left, "spouse_percent": None}
    return Facts(changes, items, is_another_estate, given.is_new)


def _made_so_far(held: Case, case: Case) -> Changes:
    """By identity, since a sum that is confirmed has been understood too."""
    return {slot: getattr(case, slot) for slot in ("items", "gifts") if getattr(case, slot) is not getattr(held, slot)}
