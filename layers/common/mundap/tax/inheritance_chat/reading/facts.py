"""Everything that a message says about an estate, each part read in the light of the parts before it."""

from mundap.dialogue.commands import Command, assignments
from mundap.tax.inheritance_chat.case import Case, Changes, Item, Role, as_values
from mundap.tax.inheritance_chat.reading import gifts, ledger
from mundap.tax.inheritance_chat.reading.adjustments import adjusted
from mundap.tax.inheritance_chat.reading.circumstances import read_circumstances
from mundap.tax.inheritance_chat.reading.death import deaths_in, read_day, read_deceased
from mundap.tax.inheritance_chat.reading.doubts import vetted
from mundap.tax.inheritance_chat.reading.heirs import read_heirs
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
    deaths = deaths_in(scene)
    held = scene.case.items
    scene = scene if deaths.main and not scene.supposes else adjusted(scene)
    deceased, known = read_deceased(scene, deaths), scene.case.deceased
    is_another_estate = bool(deceased and known and deceased.path != known.path and not scene.corrects)
    if is_another_estate:
        scene = replace(scene, case=Case(), asked=None)
    changes: Changes = {"deceased": deceased} if deceased else {}
    if scene.case.items != held and not is_another_estate:
        changes["items"] = scene.case.items
    if deceased and known and deceased.path != known.path:
        changes["has_spouse"] = None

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
    if changes.get("has_spouse") is False:
        left = tuple(item for item in scene.case.changed(**changes).items if item.role is not Role.SPOUSE)
        changes |= {"items": left, "spouse_percent": None}
    return Facts(changes, items, is_another_estate, given.is_new)
