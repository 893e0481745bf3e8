"""Readings that are confirmed before they count: a tie that rests on a marriage, a new party, an earlier sum."""

import re

from mundap.korean.kinship import UNRELATED
from mundap.korean.tokens import PERSON, UNKNOWN, Particle
from mundap.korean.writing import long_date, won_in_words
from mundap.tax.gift_chat.case import Changes
from mundap.tax.gift_chat.inputs import is_minor_on
from mundap.tax.gift_chat.reading import doubts, links
from mundap.tax.gift_chat.reading.gifts import Gift, Gifts
from mundap.tax.gift_chat.reading.life_events import declined
from mundap.tax.gift_chat.reading.misgivings import may_not_happen
from mundap.tax.gift_chat.reading.phrases import rows
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.relation import Link

_AS_IT_IS = "앞의 내용 그대로예요"
_ANY_CHILD = ("애", "아이", "아기", "애기")
_HOMES = ("친정", "본가")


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


def about_the_wedding(scene: Scene, found: Findings) -> Findings:
    """파혼했어요, with a marriage deduction on the form."""
    marriage = scene.case.marriage
    if marriage is None or marriage.amount == 0 or found.doubts or found.changes.get("no_life_event") or scene.asks:
        return Findings()
    if not re.search(rows("marriages")["called_off"], scene.text.chars):
        return Findings()
    yes, no = ("혼인 공제를 뺄게요", declined(scene.case, ["marriage"])), (_AS_IT_IS, {"marriage": marriage})
    return Findings(doubts=[doubts.whether("혼인 공제는 혼인신고를 해야 받을 수 있어요. 공제를 뺄까요?", yes, no)])


def about_the_age(scene: Scene, found: Findings) -> Findings | None:
    """After a gift to a son, 애가 2살이에요 may be about his child."""
    link = scene.case.link
    age: Changes = {slot: found.changes[slot] for slot in ("born", "is_minor") if slot in found.changes}
    if not (link and age and scene.case.value) or scene.corrects or found.changes.keys() - age.keys():
        return None
    words = {token.person.word for _, token in scene.find(PERSON) if token.person and not token.person.is_speaker}
    if not words or link.taker in _ANY_CHILD or not words <= set(_ANY_CHILD):
        return None
    if not is_minor_on(scene.case.changed(**age), scene.case.gift_date or scene.today):
        return None
    yes, no = ("받는 분의 나이예요", age), ("다른 아이의 나이예요", {"value": scene.case.value})
    return Findings(doubts=[doubts.whether(f"증여받는 {link.taker}의 나이를 말씀하신 건가요?", yes, no)])


def about_the_parties(scene: Scene, gifts: Gifts, found: Findings) -> Findings | None:
    """내일 남편한테 보내려고요 tells where the money goes next, and 친구한테 추천 받았어요 is about no money."""
    case, new = scene.case, found.changes.get("link")
    if not (new and case.value and case.gift_date and gifts.mentions) or gifts.present:
        return None
    if scene.corrects or scene.has("thing", "donor", "recipient", "this_time") or scene.denies(PERSON):
        return None
    if [t.kind if t.person else t.written for c in scene.clauses for t in c.tokens] == [PERSON, PERSON, "줘요"]:
        return None  # 제가 아내에게 줘요 names both sides, as a quick reply does.
    of_something_else = all(_has_another_object(gift) for gift in gifts.mentions)
    if case.link is None:
        return Findings(doubts=[doubts.which_link([new], case.gift_date)]) if of_something_else else None
    to_another = new.taker_path != case.link.taker_path
    if scene.asked == "donor_relationship" or not (to_another or (of_something_else and new.path != case.link.path)):
        return None
    yes, no = (f"{new} 주는 증여로 고칠게요", found.changes), (_AS_IT_IS, {"link": case.link})
    return Findings(doubts=[doubts.whether(f"이번 증여의 {'받는' if to_another else '주는'} 분을 바꿀까요?", yes, no)])


def about_the_day(scene: Scene, gifts: Gifts, found: Findings) -> Findings | None:
    """오늘 예금에 5천 넣었어요 may be no gift, so its date waits for the same answer as its sum."""
    case, day = scene.case, found.changes.get("gift_date")
    if not (case.value and case.gift_date and case.link and day and len(gifts.present) == 1) or scene.corrects:
        return None
    won = gifts.present[0].won
    if not won or day == case.gift_date or [doubt.slot for doubt in found.doubts] != ["gift_property_value"]:
        return None
    if len(found.doubts[0].choices) != 1:
        return None
    yes = (f"{long_date(day)}의 {won_in_words(won)}으로 고칠게요", found.changes | {"value": won})
    return Findings(doubts=[doubts.whether("이번 증여의 내용을 바꿀까요?", yes, (_AS_IT_IS, {"value": case.value}))])


def _has_another_object(gift: Gift) -> bool:
    transfer, verb = gift.transfer, gift.transfer.clause.verb
    if transfer.asset or transfer.find("gift", "cash", "present") or (verb and verb.text.startswith("증여")):
        return False
    before = (token for token in transfer.find(UNKNOWN, "in_return") if verb and token.start < verb.start)
    unread = any(token.particle in (Particle.NONE, Particle.OBJECT) for token in before)
    return unread or bool(verb and verb.text.startswith("도와"))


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
    sources = (token for token in transfer.find(UNKNOWN, "bank", "not_kin") if token.particle is Particle.FROM)
    from_no_person = any(token.text not in _HOMES for token in sources)
    named_otherwise = any(token.text.endswith("금") for token in transfer.find(UNKNOWN))
    return (from_no_person or named_otherwise) and not transfer.find(PERSON, "gift", "receive_freely")


def _is_about_the_couple(scene: Scene, link: Link) -> bool:
    named = (token.person for _, token in scene.find(PERSON) if token.person and not token.person.is_speaker)
    return all(person.word in (link.giver, link.taker) for person in named)
