"""Sums that are told as one person's share of the estate."""

from mundap.korean.tokens import PERSON, Particle
from mundap.tax.inheritance_chat.case import ASSETS, Item, Role
from mundap.tax.inheritance_chat.reading.kin import CHILD, DECEASED, GRANDCHILD, SPOUSE, kin, speaker_is
from mundap.tax.inheritance_chat.reading.labels import Labelled
from mundap.tax.inheritance_chat.reading.ledger import meant_by
from mundap.tax.inheritance_chat.reading.scene import Scene, has, piece_of

TAKING = ("inherit", "receive", "give", "place", "bequeath", "will", "leave")
_SOMEONE = "?"


def taker_of(scene: Scene, found: Labelled) -> str | None:
    """The path from the deceased to the one person who takes this sum."""
    clause = found.clause
    # 5억은 조카에게 가요
    words = found.trail if found.token.particle is Particle.TOPIC and not has(found.lead, PERSON) else found.lead
    words = [word for word in words if word in piece_of(clause, found.token)]
    people = [word for word in words if word.kind == PERSON and kin(scene, word) != DECEASED]
    if len(people) != 1 or has(words, "brood", "headcount", "only_child") or people[0].particle is Particle.AND:
        return None
    path = kin(scene, people[0]) or _SOMEONE
    if has(words, "only") and path != SPOUSE:
        return None
    answers_us = scene.asked == "spouse_actual_inheritance" or (path == SPOUSE and not found.labels)
    return path if clause.find(*TAKING) or answers_us or (people[0].tail and not found.labels) else None


def is_news(scene: Scene, asset: Item, told: list[Item]) -> bool:
    """예금 3억은 제가 받아요 also tells of the deposit, unless it may be within what is known."""
    known = scene.case.changed(items=(*scene.case.items, *told))
    is_from_the_deposits = asset.word == "현금" and known.having(Role.FINANCIAL)
    return not (known.having(Role.TOTAL) or is_from_the_deposits or meant_by(asset.role, asset.word, known))


def may_be_a_payment(scene: Scene, asset: Item) -> bool:
    """Cash may pass between the heirs, and what is first named after the list may be another word for a part of it."""
    is_paid_directly = any(word in (asset.word or "") for word in ("보험", "퇴직"))
    return not is_paid_directly and (asset.word == "현금" or bool(scene.case.having(*ASSETS)))


def shares_with(scene: Scene, taker: str, asset: Item) -> list[Item]:
    """Whoever is paid the insurance may take more besides, so it does not settle the spouse's share."""
    share = as_a_share(scene, taker, asset, knows_the_estate=True)
    is_only_a_part = "보험" in (asset.word or "") or scene.case.having(Role.SPOUSE)
    return [share] if share and not (share.role is Role.SPOUSE and is_only_a_part) else []


def as_a_share(scene: Scene, taker: str, item: Item, *, knows_the_estate: bool) -> Item | None:
    """A child's share changes nothing, but while the estate is unknown it may be all of it."""
    by_will = scene.has("will", "bequeath")
    has_nearer_heirs = scene.case.children_count or scene.case.has_spouse
    if taker == SPOUSE:
        role = Role.SPOUSE
    elif taker == GRANDCHILD and (by_will or speaker_is(scene) != GRANDCHILD or scene.case.having(Role.GRANDCHILD)):
        role = Role.GRANDCHILD
    elif taker != CHILD and by_will and (has_nearer_heirs or taker == "X"):
        role = Role.BEQUEST
    else:
        return None if knows_the_estate else item
    may_be_the_estate = item.role in ASSETS or (taker == SPOUSE == speaker_is(scene))
    return item if may_be_the_estate and not knows_the_estate else item.but(role=role, word=None)
