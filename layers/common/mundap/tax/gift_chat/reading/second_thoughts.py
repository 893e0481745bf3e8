"""Readings that are confirmed before they count: a tie that rests on a marriage, a new recipient, an earlier sum."""

import re

from mundap.korean.kinship import UNRELATED
from mundap.korean.tokens import PERSON, UNKNOWN, Particle
from mundap.tax.gift_chat.case import Changes
from mundap.tax.gift_chat.reading import doubts, links
from mundap.tax.gift_chat.reading.gifts import Gift, Gifts
from mundap.tax.gift_chat.reading.misgivings import may_not_happen
from mundap.tax.gift_chat.reading.phrases import rows
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.relation import Link


def about_the_marriage(scene: Scene, found: Findings) -> Findings:
    """A spouse, an in-law and a step-parent are kin only while the marriage is registered."""
    link = found.changes.get("link") or scene.case.link
    if link is None or found.doubts or not _is_about_the_couple(scene, link):
        return Findings()
    if "S" in link.path:
        ways = rows("marriages")
        pattern = ways["ended"] if link.is_by_remarriage else f"{ways['ended']}|{ways['not_yet']}"
        if not re.search(pattern, scene.text.chars):
            return Findings()
        married, unmarried = link, link.model_copy(update={"path": UNRELATED})
    elif links.is_between_partners(link) and any(verb.is_past for _, verb in scene.find("register_marriage")):
        married, unmarried = link.model_copy(update={"path": "S"}), link
    else:
        return Findings()
    yes, no = ("법률상 혼인 중이었어요", {"link": married}), ("혼인신고 전이거나 이혼한 뒤였어요", {"link": unmarried})
    return Findings(doubts=[doubts.whether("증여일에 법률상 혼인 중이었나요? 관계에 따라 공제가 달라져요.", yes, no)])


def about_the_recipient(scene: Scene, gifts: Gifts, found: Findings) -> Findings | None:
    """내일 남편한테 보내려고요 tells where the money goes next, and may correct nothing."""
    case, new = scene.case, found.changes.get("link")
    if not (new and case.link and case.value and case.gift_date and gifts.mentions) or gifts.present:
        return None
    says_so = scene.corrects or scene.has("thing", "recipient", "this_time") or scene.denies(PERSON)
    if says_so or new.taker_path == case.link.taker_path or scene.asked == "donor_relationship":
        return None
    yes, no = (f"{new} 주는 증여로 고칠게요", found.changes), ("앞의 내용 그대로예요", {"link": case.link})
    return Findings(doubts=[doubts.whether("이번 증여의 받는 분을 바꿀까요?", yes, no)])


def about_earlier_gifts(scene: Scene, gifts: Gifts, earlier: Changes) -> Findings | None:
    """은행에서 2억 받았어요, 장학금 받았어요 and 주신다고 했는데 못 받았어요 would all be added to the gift."""
    if gifts.present or not scene.case.value or len(gifts.earlier) != 1 or not _may_be_no_gift(scene, gifts.earlier[0]):
        return None
    yes, no = ("증여로 받은 돈이에요", earlier), ("증여로 받은 돈이 아니에요", {"value": scene.case.value})
    return Findings(doubts=[doubts.whether("그 돈도 증여로 받은 것인가요?", yes, no)])


def _may_be_no_gift(scene: Scene, gift: Gift) -> bool:
    transfer = gift.transfer
    if not transfer.values:
        return False
    if may_not_happen(scene, gift):
        return True
    from_no_person = any(token.particle is Particle.FROM for token in transfer.find(UNKNOWN, "bank", "not_kin"))
    named_otherwise = any(token.text.endswith("금") for token in transfer.find(UNKNOWN))
    return (from_no_person or named_otherwise) and not transfer.find(PERSON, "gift", "receive_freely")


def _is_about_the_couple(scene: Scene, link: Link) -> bool:
    named = (token.person for _, token in scene.find(PERSON) if token.person and not token.person.is_speaker)
    return all(person.word in (link.giver, link.taker) for person in named)
