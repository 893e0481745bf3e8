"""The children of a complete case, counted again: 셋이에요, 저를 빼고 셌네요; 한 명 더 있어요."""

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, COUNT, DATE, PERSON, UNKNOWN, Particle, Token
from mundap.tax.inheritance_chat.reading.children import ALL_CHILDREN
from mundap.tax.inheritance_chat.reading.death import Deaths
from mundap.tax.inheritance_chat.reading.kin import CHILD, DECEASED, GRANDCHILD, SPOUSE, kin, number_in, speaker_is
from mundap.tax.inheritance_chat.reading.scene import SUBJECTS, Scene, has, is_a_question, is_unsure

_STEPS = {"more": 1, "overlooked": 1, "put_in": 1, "raise": 1, "lower": -1, "remove": -1}
_BETWEEN = ("filler", "all", "including", "together", "instead", "not", "comma", "checked", "mistake", "thing", "said")
_OF_A_SORT = (UNKNOWN, "step", "minor", "disabled", "aside", "abroad", "live", "marry", "single", "other")


def recounted(scene: Scene, deaths: Deaths) -> int | None:
    """A stated total settles it, whatever reason is given. Failing that, so does one clear step up or down."""
    if _has_lost_one(scene, deaths) or any(is_unsure(word) and word.kind != "mistaken" for word in scene.tokens):
        return None
    counters = [
        (clause, token) for clause, token in _counters(scene) if not (is_a_question(clause) and scene.asks_only)
    ]
    steps = [step for clause, token in counters if (step := _step(scene, clause, token))]
    totals = {
        1 if token.kind == "only_child" else number_in(token) or 0
        for clause, token in counters
        if not _step(scene, clause, token) and _is_the_total(scene, clause, token)
    }
    held = scene.case.children_count or 0
    if totals:
        new = totals - {held} or totals
        return new.pop() if len(new) == 1 and len(totals) <= 1 + scene.corrects else None
    if any(word.kind == "step" and not word.negated and not word.text.startswith("입양") for word in scene.tokens):
        return None  # A step-child inherits only if adopted.
    if not counters and len(kids := _kids(scene)) == 1 and _was_left_out(scene, *kids[0]):
        steps = [1]
    return held + steps[0] if len(steps) == 1 and held + steps[0] >= 0 else None


def bears_on_the_children(scene: Scene, deaths: Deaths) -> bool:
    kids = [(clause, token) for clause, token in _kids(scene) if token.text != "나"]  # 생각이 더 나네요
    is_counted = any(_is_of_children(scene, clause, token) for clause, token in _counters(scene))
    is_listed = any(
        token.negated or token.ending or clause.find("heirs", "only", "exist", "more", "overlooked", "renounce")
        for clause, token in kids
    )
    return is_counted or is_listed or scene.has("step") or _has_lost_one(scene, deaths)


def unsettles_the_children(scene: Scene) -> bool:
    """자녀 수를 잘못 말했어요: the count is wrong, and what it should be was not understood."""
    if scene.asks_only or scene.has(DATE) or any(len(word.text) > 1 for _, word in scene.find(AMOUNT)):
        return False
    is_counted = any(_is_of_children(scene, clause, token) for clause, token in _counters(scene))
    is_named = any(
        token.text in ALL_CHILDREN and clause.find("mistake", "change", "put_in", "remove")
        for clause, token in _kids(scene)
    )
    are_we_more = any(  # 저희 셋이에요 may count the spouse.
        token.ending and number_in(token) != scene.case.children_count
        for clause, token in _counters(scene)
        if token.kind == "headcount" and any(word.text in ("저희", "우리") for word in clause.before(token)[:1])
    )
    return (is_named or are_we_more or (is_counted and scene.corrects)) and not scene.has(
        "minor", "disabled", "senior", "dependant"
    )


def _kids(scene: Scene) -> list[tuple[Clause, Token]]:
    """Not the speaker of 제가 깜빡했어요."""
    people = [(clause, word) for clause in scene.clauses for word in clause.tokens if kin(scene, word) == CHILD]
    return [(clause, word) for clause, word in people if word.text not in ("제가", "내가")]


def _counters(scene: Scene) -> list[tuple[Clause, Token]]:
    found = scene.find("headcount", "brood", "only_child", COUNT)
    return [(clause, token) for clause, token in found if token.kind == "only_child" or number_in(token) is not None]


def _has_lost_one(scene: Scene, deaths: Deaths) -> bool:
    return any(death.person and kin(scene, death.person) == CHILD for death in deaths.others)


def _counted(clause: Clause, counter: Token) -> Token | None:
    """The word that it counts, past 저 포함해서 and an old count."""
    for word in clause.before(counter):
        is_included = word.person and (word.tail.startswith("까지") or has(clause.after(word)[:1], "including"))
        is_included = is_included or (word.written == "저" and number_in(counter) == 1 and bool(clause.before(word)))
        is_included = is_included or (word.kind == "headcount" and has(clause.after(word)[:1], "said"))  # 한 명 적은 둘
        if not (is_included or word.kind in _BETWEEN or word.negated or word.text in ("수", "하면", "치면")):
            return word
    return None


def _is_anothers(scene: Scene, clause: Clause, counter: Token) -> bool:
    """삼촌 자녀가 셋이에요, 아버지는 칠남매셨어요"""
    people = [word for word in clause.before(counter) if word.person and word.text not in ALL_CHILDREN]
    if counter.kind == "brood":
        is_one_of_them = counter.ending or has(clause.after(counter)[:1], "be")
        return bool(is_one_of_them) and any(
            kin(scene, word) == DECEASED and word.tail in ("은", "는") for word in people
        )
    counted = _counted(clause, counter)
    owners = clause.before(counted)[:1] if counted and counted.text in ALL_CHILDREN else []
    return any(
        word in people and not word.tail and kin(scene, word) not in (DECEASED, SPOUSE, CHILD) for word in owners
    )


def _is_one_of_them(clause: Clause, counter: Token) -> bool:
    """한 명은 지방에 살아요, 하나가 미국에 있어요"""
    return counter.particle in SUBJECTS and not has(clause.after(counter)[:1], "exist", "be", "found", "all", *_STEPS)


def _is_of_children(scene: Scene, clause: Clause, counter: Token) -> bool:
    counted = _counted(clause, counter)
    if _is_anothers(scene, clause, counter):
        return False
    if counter.kind in ("brood", "only_child"):
        return True
    if counted is None:
        return counter.particle not in SUBJECTS and not counter.text.endswith(("이서", "분"))
    is_one_of_them = _is_one_of_them(clause, counter) and not (scene.corrects or clause.find("not"))  # 한 명은 지방에
    return not is_one_of_them and (kin(scene, counted) == CHILD or counted.kind == "heirs")


def _step(scene: Scene, clause: Clause, counter: Token) -> int:
    counted, after = _counted(clause, counter), clause.after(counter)
    if counter.kind != "headcount" or counter.particle is Particle.BY or counter.ending or clause.find(AMOUNT):
        return 0
    if not (kin(scene, counted) == CHILD if counted else _kids(scene)):
        return 0
    moves = [word for word in after[:2] if word.kind in _STEPS and not word.negated]
    if not moves:  # 누나도 한 명 있어요. 넣어 주세요
        is_new = scene.case.children_count == 0 or scene.has("put_in", "overlooked", "found")
        is_one_of_them = counted is not None and counted.text not in ALL_CHILDREN
        return (number_in(counter) or 0) if is_new and is_one_of_them and has(after[:1], "exist", "found") else 0
    was_misstated = has(scene.next_to(moves[-1]), "said", "mistake") and moves[-1].kind != "overlooked"
    is_unread = not moves[-1].is_verb and has(clause.after(moves[-1])[:1], UNKNOWN)
    return 0 if is_unread else (number_in(counter) or 0) * _STEPS[moves[-1].kind] * (-1 if was_misstated else 1)


def _is_the_total(scene: Scene, clause: Clause, counter: Token) -> bool:
    owners = [
        word
        for word in clause.before(counter)
        if word.person and word.tail in ("", "은", "는", "도", "네", "의") and word.text not in ALL_CHILDREN
    ]
    if counter.kind in ("brood", "only_child"):
        is_whole = counter.kind == "only_child" or counter.text.endswith(("남매", "형제", "자매"))
        is_ours = any(word.person and word.person.is_speaker for word in owners)
        of_others = any(kin(scene, word) != CHILD for word in owners) or (is_ours and speaker_is(scene) == GRANDCHILD)
        return is_whole and not of_others and (counter.ending is not None or counter.particle is Particle.BY)
    then = [word.text for word in clause.after(counter)[:1]]
    if then == ["중"] or _is_anothers(scene, clause, counter):
        return False
    if has(clause.after(counter)[:1], *_STEPS, "said") and not (counter.ending or counter.particle is Particle.BY):
        return False
    counted = _counted(clause, counter)
    if counted is None:
        return bool(counter.ending or counter.particle is Particle.BY or then in ([], ["맞"])) and _is_expected(
            scene, clause
        )
    is_qualified = any(word.kind in _OF_A_SORT and not word.tail for word in clause.before(counted)[:1]) or any(
        word.text.startswith(("성인", "성년", "전혼")) or word.is_verb for word in clause.before(counted)[:1]
    )
    is_anothers = any(
        kin(scene, word) not in (DECEASED, SPOUSE) and word.start < counted.start and word.tail for word in owners
    )
    is_partial = _is_one_of_them(clause, counter) or clause.find("step", "minor", "disabled", "renounce", "heirs")
    return counted.text in ALL_CHILDREN and not (is_qualified or is_anothers or is_partial)


def _is_expected(scene: Scene, clause: Clause) -> bool:
    """Whether a count that stands alone is of the children."""
    earlier = [word for other in scene.clauses[: scene.clauses.index(clause)] for word in other.tokens]
    people = [word for word in earlier if word.kind == "heirs" or (word.kind == PERSON and word.text != "제가")]
    if has(people, "heirs") or scene.asked in ("parents_count", "seniors_count"):
        return False
    if any(word.text in ALL_CHILDREN for word in people):
        return True
    denies_the_old = any(word.negated and number_in(word) == scene.case.children_count for word in scene.tokens)
    me = [word for word in (*earlier, *clause.tokens) if word.person and word.person.is_speaker and word.text != "제가"]
    is_with_me = bool(me) and speaker_is(scene) == CHILD
    is_of_kids = all(kin(scene, word) == CHILD for word in people)
    return denies_the_old or (is_of_kids and (is_with_me or scene.corrects or scene.has("overlooked")))


def _was_left_out(scene: Scene, clause: Clause, kid: Token) -> bool:
    """막내를 빠뜨렸네요"""
    is_one = kid.text not in (*ALL_CHILDREN, "형제", "자매", "남매") and "들" not in kid.tail
    then = [word for word in scene.tokens if word.start > kid.start]
    is_there = kid.tail == "도" and has(then[:1], "exist") and not clause.find(AMOUNT)
    return is_one and has(then[1:2] if is_there else then[:1], "overlooked")
