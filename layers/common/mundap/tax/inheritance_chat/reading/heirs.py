"""The spouse, children and parents of the deceased. A count that could be read two ways is left to be asked."""

import re
from dataclasses import dataclass

from mundap.korean.clauses import Clause
from mundap.korean.counts import AGE
from mundap.korean.tokens import AMOUNT, COUNT, PERSON, UNKNOWN, Particle, Token
from mundap.tax.inheritance_chat.case import Changes
from mundap.tax.inheritance_chat.reading.death import Deaths
from mundap.tax.inheritance_chat.reading.kin import (
    CHILD,
    DECEASED,
    GRANDCHILD,
    PARENT,
    SPOUSE,
    headcount_after,
    kin,
    number_in,
    path_to_the_deceased,
    speaker_is,
)
from mundap.tax.inheritance_chat.reading.scene import Scene, has, is_struck_out
from mundap.tax.law import law_on

ALL_CHILDREN = ("자녀", "자식", "애", "아이", "직계비속", "아들딸", "친자", "친자식", "친자녀")
_ALL_SIBLINGS = ("형제", "자매", "남매", "형제자매")
_NOT_A_ROSTER = ("give", "give_gift", "gift", "receive", "live_with", "live", "renounce", "owe", "lend", "will", "pay")


class _UnclearError(Exception):
    """The children were spoken of, but not so that they can be counted."""


@dataclass(frozen=True)
class _Mention:
    clause: Clause
    token: Token
    kin: str | None
    is_gone: bool

    @property
    def word(self) -> str:
        return self.token.person.word if self.token.person else ""

    @property
    def is_speaker(self) -> bool:
        return bool(self.token.person and self.token.person.is_speaker)

    @property
    def count(self) -> int | None:
        """자녀 둘, or 두 명의 자녀."""
        before = [token for token in self.clause.before(self.token)[:1] if token.particle is Particle.OF]
        counter = headcount_after(before) or headcount_after(self.clause.after(self.token))
        return number_in(counter) if counter else None


def read_heirs(scene: Scene, deaths: Deaths) -> Changes:
    dead = [death.person for death in deaths.others]
    mentions = [
        _Mention(clause, token, kin(scene, token), token in dead or _is_absent(clause, token))
        for clause in scene.clauses
        for token in clause.tokens
        if token.kind == PERSON and not (token.negated and has(clause.after(token)[:1], "instead"))
    ]
    changes: Changes = {}
    try:
        if (children := _children(scene, mentions)) is not None:
            changes["children_count"] = children
    except _UnclearError:
        changes["children_count"] = None
    if (has_spouse := _has_spouse(scene, deaths, mentions, changes.get("children_count"))) is not None:
        changes["has_spouse"] = has_spouse
    if (parents := _parents(scene, mentions)) is not None and not changes.get(
        "children_count", scene.case.children_count
    ):
        changes["parents_count"] = parents
    if ages := _minor_ages(scene):
        changes["minor_ages"] = ages
    return changes


def _is_absent(clause: Clause, token: Token) -> bool:
    return token.negated or (has(clause.after(token), "absent") and token.particle is not Particle.TO)


def _has_spouse(scene: Scene, deaths: Deaths, mentions: list[_Mention], children: int | None) -> bool | None:
    spouses = [mention for mention in mentions if mention.kin == SPOUSE and _is_sure(scene, mention)]
    if scene.has("remarry") or any(m.word.startswith(("새", "계", "의붓")) and not m.is_gone for m in spouses):
        return True if any(not mention.is_gone for mention in spouses) else None
    if _died_afterwards(scene, deaths):
        return True
    if spouses and all(_is_only_a_label(scene, mention) for mention in spouses):
        return None
    if any(mention.is_gone for mention in spouses) or _was_single(scene):
        return False
    is_news = scene.case.has_spouse is None and not (scene.case.likely and scene.case.likely.has_spouse is not None)
    if spouses or (speaker_is(scene) == SPOUSE and is_news):
        return True
    if scene.asked == "has_spouse" and not mentions:
        return False if scene.has("absent") or deaths.others else True if scene.has("be_alive") else None
    names_them_all = scene.denies("heirs") or any(
        clause.find("heirs") or (clause.find("only") and clause.find("inherit")) for clause in scene.clauses
    )
    is_unsure = any(mention.kin == SPOUSE for mention in mentions)
    return False if children and names_them_all and not is_unsure and scene.case.has_spouse is None else None


def _is_only_a_label(scene: Scene, spouse: _Mention) -> bool:
    """배우자 몫은 없어요 is true with a spouse and without one."""
    clause = spouse.clause
    names_the_share = any(token.kind == "place" for token in clause.after(spouse.token)[:1])
    return names_the_share and (is_struck_out(clause) or clause.denies("place"))


def _is_sure(scene: Scene, spouse: _Mention) -> bool:
    """Being mentioned does not make a parent the widow or widower: 아버지 산소, 엄마랑 같이 살았어요."""
    clause, person = spouse.clause, spouse.token.person
    if spouse.is_gone or not (person and person.is_senior) or scene.asked == "has_spouse":
        return True
    is_an_heir = len(clause.find(PERSON, "brood")) > 1 or clause.find("heirs", "inherit", "receive", "place")
    if scene.case.deceased is None:
        return bool(is_an_heir and not clause.find("live_with"))
    return bool(is_an_heir or not clause.find(UNKNOWN, "earlier") or clause.find("be_alive"))


def _died_afterwards(scene: Scene, deaths: Deaths) -> bool:
    """A spouse who outlived the deceased, however briefly, is an heir."""
    first = (deaths.main and deaths.main.earliest_day(scene.today)) or scene.case.death_date
    days = [
        death.earliest_day(scene.today)
        for death in deaths.others
        if death.person and kin(scene, death.person) == SPOUSE
    ]
    return any(day and first and day > first for day in days)


def _was_single(scene: Scene) -> bool:
    """Divorced, widowed or never married, said of the deceased or the spouse and not of an heir."""
    words = [
        (clause, token)
        for clause in scene.clauses
        for token in clause.tokens
        if (token.kind == "marry" and token.negated) or (token.kind in ("single", "part") and not token.negated)
    ]
    for clause, token in words:
        if token.text.startswith("사별") and speaker_is(scene) == SPOUSE:
            continue
        nearby = (*clause.before(token), *(t for c in scene.leading_to(clause) for t in reversed(c.tokens)))
        head = [other for other in clause.after(token)[:1] if token.written.endswith(("인", "한", "신", "던"))]
        person = next((other for other in (*head, *nearby) if other.kind == PERSON), None)
        if person is None or kin(scene, person) in (DECEASED, SPOUSE, "X"):
            return True
    deceased = scene.case.deceased
    return bool(deceased and deceased.word.startswith("홀") and deceased.word in scene.text.chars)


def _children(scene: Scene, mentions: list[_Mention]) -> int | None:
    kids = [mention for mention in mentions if mention.kin == CHILD and not _is_anothers_child(scene, mention)]
    if any(mention.is_gone and not mention.token.negated for mention in kids if mention.word not in ALL_CHILDREN):
        raise _UnclearError  # A dead child counts only if someone inherits in their place.
    totals = {*filter(lambda total: total is not None, map(_stated_total, kids)), *_broods(scene, kids)}
    if scene.has("only_child") or any(_is_the_only_heir(mention, kids) for mention in kids):
        totals.add(1)
    adds = scene.has("step") or any(m.count and has(m.clause.after(m.token), "more") for m in kids)
    is_blended = scene.has("step") and any(m.count and m.word not in ALL_CHILDREN for m in kids)
    if len(totals) > 1 or is_blended or (adds and not totals):
        raise _UnclearError
    if totals:
        return totals.pop()
    listed = [mention for mention in kids if _is_listed(mention)]
    return _by_listing(scene, listed) if listed else _bare_count(scene, "children_count")


def _is_anothers_child(scene: Scene, mention: _Mention) -> bool:
    """형은 자식이 둘이에요, 저희 부부는 애가 없어요."""
    if mention.word not in ALL_CHILDREN:
        return False
    before = (*mention.clause.before(mention.token), *(t for c in scene.leading_to(mention.clause) for t in c.tokens))
    topic = next((t for t in before if has([t], PERSON) and t.tail in ("은", "는")), None)
    is_in_law = topic is not None and topic.text.endswith("부부") and path_to_the_deceased(scene) not in ("", SPOUSE)
    return is_in_law or (topic is not None and kin(scene, topic) == CHILD and topic.text not in ALL_CHILDREN)


def _is_listed(mention: _Mention) -> bool:
    """Named as one of the heirs, and not for something that they did or were given."""
    shares_the_rest = mention.clause.find("rest") and mention.count
    if mention.is_gone or mention.token.particle is Particle.TO:
        return False
    return bool(shares_the_rest or not mention.clause.find(*_NOT_A_ROSTER))


def _is_the_only_heir(mention: _Mention, kids: list[_Mention]) -> bool:
    """저 혼자 상속받아요, 자녀는 저 하나예요."""
    alone = has(mention.clause.after(mention.token)[:2], "only") or mention.count == 1
    others = [other for other in kids if not other.is_speaker and other.word not in ALL_CHILDREN]
    return mention.is_speaker and alone and not others and not mention.clause.find("live_with", "live", "pay")


def _stated_total(mention: _Mention) -> int | None:
    """자녀 셋, 형제는 없어요, 저 말고 형제가 둘."""
    clause, count = mention.clause, mention.count
    adds = has(clause.after(mention.token), "more")
    if mention.word in ALL_CHILDREN:
        return 0 if mention.is_gone else None if adds else count
    if mention.word.split()[-1] not in _ALL_SIBLINGS or not (count or mention.is_gone):
        return None
    if count is None or any(token.negated and token.person for token in clause.before(mention.token)):
        return (count or 0) + 1
    if clause.find("exist") and mention.token.tail and not clause.find("including"):
        raise _UnclearError  # 형제가 둘 있어요 may or may not count the speaker.
    return count


def _broods(scene: Scene, kids: list[_Mention]) -> list[int]:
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


def _by_listing(scene: Scene, listed: list[_Mention]) -> int | None:
    """저랑 형, 누나 둘; 아들 하나 딸 둘."""
    is_a_roster = scene.has("heirs") or scene.asked == "children_count" or any(map(_is_in_a_list, listed))
    if not is_a_roster or (scene.case.children_count and scene.has(AMOUNT)):
        return None
    named = [m for m in listed if not m.is_speaker and m.word not in ALL_CHILDREN]
    if len(named) > 1:  # 형제는 오빠 둘, 언니 하나
        named = [m for m in named if m.count or m.word not in _ALL_SIBLINGS or m.token.particle is not Particle.TOPIC]
    siblings = [m for m in named if m.token.person and m.token.person.path != CHILD]
    members = list({m.word: m for m in sorted(siblings or named, key=lambda m: m.count is not None)}.values())
    if not members:
        is_alone = all(m.is_speaker and m.token.text not in ("저희", "우리") for m in listed)
        return _sons_and_daughters(scene) or (1 if is_alone and any(map(_is_in_a_list, listed)) else None)
    if any(m.count is None and (m.word in _ALL_SIBLINGS or "들" in m.token.tail) for m in members):
        return 2 if [m.word for m in members] == ["남매"] else None
    if not siblings and any(m.is_speaker for m in listed) and not all(m.count for m in members):
        return None
    if speaker_is(scene) == GRANDCHILD and len(members) == 1:
        return None  # One's own parent is named without meaning that there is no other child.
    if siblings and _may_count_the_whole_list(scene, members):
        raise _UnclearError
    speaker = bool(siblings) and speaker_is(scene) == CHILD
    return sum(m.count or 1 for m in members) + _sons_and_daughters(scene) + speaker


def _may_count_the_whole_list(scene: Scene, members: list[_Mention]) -> bool:
    """저랑 동생 둘: two in all, or two siblings."""
    last = max(members, key=lambda mention: mention.token.start)
    if any(m.count for m in members if m is not last) or has(last.clause.after(last.token), PERSON):
        return False
    people = [token for token in last.clause.before(last.token) if token.kind == PERSON]
    before = [kin(scene, token) for token in people if token.text not in (*ALL_CHILDREN, *_ALL_SIBLINGS)]
    return last.count in {before.count(CHILD) + 1, before.count(CHILD) + before.count(SPOUSE) + 1} - {1}


def _is_in_a_list(mention: _Mention) -> bool:
    before = [token for token in mention.clause.before(mention.token) if token.kind not in ("comma", "filler")][:1]
    follows_another = has(before, PERSON, "heirs")
    return follows_another or mention.token.particle is Particle.AND or mention.count is not None


def _bare_count(scene: Scene, slot: str) -> int | None:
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


def _parents(scene: Scene, mentions: list[_Mention]) -> int | None:
    parents = [
        m
        for m in mentions
        if m.kin == PARENT or (scene.asked == "parents_count" and m.token.person and m.token.person.is_senior)
    ]
    if not parents:
        return 0 if scene.asked == "parents_count" and scene.has("absent") else _bare_count(scene, "parents_count")
    living = {m.word: m.count or (2 if "부모" in m.word else 1) for m in parents if not m.is_gone}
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
