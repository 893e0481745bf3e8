"""How many children the deceased had. A count that could be read two ways is left to be asked."""

import re

from mundap.korean.tokens import AMOUNT, COUNT, PERSON, Particle
from mundap.tax.inheritance_chat.reading.kin import (
    CHILD,
    GRANDCHILD,
    SPOUSE,
    headcount_after,
    kin,
    number_in,
    path_to_the_deceased,
    speaker_is,
)
from mundap.tax.inheritance_chat.reading.mentions import Mention
from mundap.tax.inheritance_chat.reading.scene import Scene, has

ALL_CHILDREN = ("자녀", "자식", "애", "아이", "직계비속", "아들딸", "친자", "친자식", "친자녀")
_ALL_SIBLINGS = ("형제", "자매", "남매", "형제자매")
_SORTS = ("성인", "성년", "미성년", "결혼", "기혼", "미혼")
_NOT_A_ROSTER = ("give", "give_gift", "gift", "receive", "live_with", "live", "renounce", "owe", "lend", "will", "pay")


class UnclearError(Exception):
    """The children were spoken of, but not so that they can be counted."""


def read_children(scene: Scene, mentions: list[Mention]) -> int | None:
    kids = [mention for mention in mentions if mention.kin == CHILD and not _is_anothers_child(scene, mention)]
    if any(mention.is_gone and not mention.token.negated for mention in kids if mention.word not in ALL_CHILDREN):
        raise UnclearError  # A dead child counts only if someone inherits in their place.
    totals = {*(total for m in kids if (total := _stated_total(scene, m)) is not None), *_broods(scene, kids)}
    if scene.has("only_child") or any(_is_the_only_heir(mention, kids) for mention in kids):
        totals.add(1)
    adds = scene.has("step") or any(m.number and has(m.clause.after(m.token), "more") for m in kids)
    is_blended = scene.has("step") and any(m.number and m.word not in ALL_CHILDREN for m in kids)
    is_blended |= bool(totals) and any(m.number and m.word.startswith(("전처", "혼외")) for m in kids)
    groups = [m for m in kids if m.number and m.word in ALL_CHILDREN]
    if len(groups) > len({m.clause.sentence for m in groups}):  # 성인 자녀 둘, 미성년 자녀 둘
        if is_blended or adds or not all(map(_is_of_one_sort, groups)):
            raise UnclearError
        return sum(m.number or 0 for m in groups)
    if len(totals) > 1 or is_blended or (adds and not totals):
        raise UnclearError
    if totals:
        return totals.pop()
    listed = [mention for mention in kids if _is_listed(mention)]
    if (heirs := _with_the_spouse(scene, mentions)) and not kids:
        return heirs - 1
    return _by_listing(scene, listed) if listed else bare_count(scene, "children_count")


def _with_the_spouse(scene: Scene, mentions: list[Mention]) -> int | None:
    """상속인은 어머니 포함 4명, said by a child."""
    spouses = [m for m in mentions if m.kin == SPOUSE and m.clause.find("heirs") and speaker_is(scene) == CHILD]
    after = [word for m in spouses[:1] for word in m.clause.after(m.token)]
    counter = headcount_after(after) if has(after[:1], "including") else None
    return number_in(counter) if counter else None


def _is_of_one_sort(mention: Mention) -> bool:
    return any(word.text.startswith(_SORTS) for word in mention.clause.before(mention.token)[:1])


def _is_anothers_child(scene: Scene, mention: Mention) -> bool:
    """형은 자식이 둘이에요, 저희 부부는 애가 없어요."""
    if mention.word not in ALL_CHILDREN:
        return False
    before = (*mention.clause.before(mention.token), *(t for c in scene.leading_to(mention.clause) for t in c.tokens))
    topic = next((t for t in before if has([t], PERSON) and t.tail in ("은", "는")), None)
    is_in_law = topic is not None and topic.text.endswith("부부") and path_to_the_deceased(scene) not in ("", SPOUSE)
    return is_in_law or (topic is not None and kin(scene, topic) == CHILD and topic.text not in ALL_CHILDREN)


def _is_listed(mention: Mention) -> bool:
    """Named as one of the heirs, and not for something that they did or were given."""
    shares_the_rest = mention.clause.find("rest") and mention.number
    if mention.is_gone or mention.token.particle is Particle.TO:
        return False
    return bool(shares_the_rest or not mention.clause.find(*_NOT_A_ROSTER))


def _is_the_only_heir(mention: Mention, kids: list[Mention]) -> bool:
    """저 혼자 상속받아요, 자녀는 저 하나예요."""
    alone = has(mention.clause.after(mention.token)[:2], "only") or mention.number == 1
    others = [other for other in kids if not other.is_speaker and other.word not in ALL_CHILDREN]
    return mention.is_speaker and alone and not others and not mention.clause.find("live_with", "live", "pay")


def _stated_total(scene: Scene, mention: Mention) -> int | None:
    """자녀 셋, 형제는 없어요, 저 말고 형제가 둘."""
    clause, count = mention.clause, mention.number
    adds = has(clause.after(mention.token), "more")
    is_included = has(clause.after(mention.token)[:1], "including")
    if mention.is_speaker and is_included and len(clause.find(PERSON, "heirs")) == 1:
        return count if scene.asked == "children_count" else None  # 저 포함 넷
    if mention.word in ALL_CHILDREN:
        return 0 if mention.is_gone else None if adds else count
    if mention.word.split()[-1] not in _ALL_SIBLINGS or not (count or mention.is_gone):
        return None
    if count is None or any(token.negated and token.person for token in clause.before(mention.token)):
        return (count or 0) + 1
    if clause.find("exist") and mention.token.tail and not clause.find("including"):
        raise UnclearError  # 형제가 둘 있어요 may or may not count the speaker.
    return count


def _broods(scene: Scene, kids: list[Mention]) -> list[int]:
    """삼남매 is a total, and 2남 1녀 adds up to one. A grandchild's 저희 삼남매 are not the children."""
    if speaker_is(scene) == GRANDCHILD and not kids:
        return []
    counts = {token.text: number_in(token) or 0 for _, token in scene.find("brood")}
    by_sex = [count for word, count in counts.items() if re.fullmatch("(.[남녀])+", word)]
    wholes = [count for word, count in counts.items() if not re.fullmatch("(.[남녀])+|.*(아들|딸)", word)]
    return [*wholes, sum(by_sex)] if by_sex else wholes


def _sons_and_daughters(scene: Scene) -> int:
    """두 아들과 세 딸"""
    return sum(number_in(token) or 0 for _, token in scene.find("brood") if token.text.endswith(("아들", "딸")))


def _by_listing(scene: Scene, listed: list[Mention]) -> int | None:
    """저랑 형, 누나 둘; 아들 하나 딸 둘."""
    is_a_roster = scene.has("heirs") or scene.asked == "children_count" or any(map(_is_in_a_list, listed))
    if not is_a_roster or (scene.case.children_count and scene.has(AMOUNT)):
        return None
    named = [m for m in listed if not m.is_speaker and m.word not in ALL_CHILDREN]
    if len(named) > 1:  # 형제는 오빠 둘, 언니 하나
        named = [m for m in named if m.number or m.word not in _ALL_SIBLINGS or m.token.particle is not Particle.TOPIC]
    siblings = [m for m in named if m.token.person and m.token.person.path != CHILD]
    members = list({m.word: m for m in sorted(siblings or named, key=lambda m: m.number is not None)}.values())
    if not members:
        is_alone = all(m.is_speaker and m.token.text not in ("저희", "우리") for m in listed)
        return _sons_and_daughters(scene) or (1 if is_alone and any(map(_is_in_a_list, listed)) else None)
    if any(m.number is None and (m.word in _ALL_SIBLINGS or "들" in m.token.tail) for m in members):
        return 2 if [m.word for m in members] == ["남매"] else None
    if not siblings and any(m.is_speaker for m in listed) and not all(m.number for m in members):
        return None
    if speaker_is(scene) == GRANDCHILD and len(members) == 1:
        return None  # One's own parent is named without meaning that there is no other child.
    if siblings and _may_count_the_whole_list(scene, members):
        raise UnclearError
    speaker = bool(siblings) and speaker_is(scene) == CHILD
    return sum(m.number or 1 for m in members) + _sons_and_daughters(scene) + speaker


def _may_count_the_whole_list(scene: Scene, members: list[Mention]) -> bool:
    """저랑 동생 둘: two in all, or two siblings."""
    last = max(members, key=lambda mention: mention.token.start)
    if any(m.number for m in members if m is not last) or has(last.clause.after(last.token), PERSON):
        return False
    people = [token for token in last.clause.before(last.token) if token.kind == PERSON]
    before = [kin(scene, token) for token in people if token.text not in (*ALL_CHILDREN, *_ALL_SIBLINGS)]
    return last.number in {before.count(CHILD) + 1, before.count(CHILD) + before.count(SPOUSE) + 1} - {1}


def _is_in_a_list(mention: Mention) -> bool:
    before = [token for token in mention.clause.before(mention.token) if token.kind not in ("comma", "filler", COUNT)][
        :1
    ]
    follows_another = has(before, PERSON, "heirs")
    return follows_another or mention.token.particle is Particle.AND or mention.number is not None


def bare_count(scene: Scene, slot: str) -> int | None:
    counts = [number for token in scene.tokens if not token.negated and (number := number_in(token)) is not None]
    is_about_children = slot == "children_count"
    if is_about_children and (by_sex := _sons_and_daughters(scene)):
        return by_sex
    if is_about_children and any(
        t.negated and number_in(t) == scene.case.children_count for t in scene.tokens if number_in(t)
    ):
        return counts[0] if counts else None
    is_expected = scene.asked == slot or (is_about_children and scene.corrects and scene.case.children_count)
    return (
        counts[0]
        if is_expected and len(counts) == 1 and not scene.has(PERSON, "heirs", "senior", "dependant")
        else None
    )
