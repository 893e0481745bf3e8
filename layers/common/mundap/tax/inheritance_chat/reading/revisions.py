"""The heirs and the day of a complete case: changed by a clear correction, and left alone by talk of the family."""

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, PERSON, UNKNOWN, Ending, Particle, Token
from mundap.tax.inheritance_chat.case import Changes, Likely
from mundap.tax.inheritance_chat.reading.death import Death, Deaths
from mundap.tax.inheritance_chat.reading.kin import CHILD, DECEASED, SPOUSE, kin, speaker_is
from mundap.tax.inheritance_chat.reading.recounts import bears_on_the_children, recounted, unsettles_the_children
from mundap.tax.inheritance_chat.reading.redating import days_of_the_death, redated
from mundap.tax.inheritance_chat.reading.scene import Scene, has, is_a_question, is_unsure
from mundap.tax.inheritance_chat.reading.shares import TAKING
from mundap.tax.inheritance_chat.reading.signs import MARRIAGE

_OF_THE_DAY = ("date_so_far", "month_will_do", "alive")
_LIVING = ("be_alive", "exist", "heirs", PERSON, "live")


def revised(scene: Scene, deaths: Deaths, changes: Changes, gift_tokens: list[Token], *, is_renamed: bool) -> Changes:
    """`changes` are what the readers of a first telling made of it. They stand where this finds nothing surer."""
    days = days_of_the_death(scene, deaths, gift_tokens)
    verdicts = {
        "death_date": (redated(scene, days), bool(days) or scene.asks_only or "기준" in scene.text.chars),
        "has_spouse": (_spouse(scene, deaths), _bears_on_the_spouse(scene, deaths) or is_renamed),
        "children_count": (recounted(scene, deaths), bears_on_the_children(scene, deaths)),
    }
    changes = dict(changes)
    likely = dict(changes.get("likely", scene.case.likely) or ())
    for slot, (value, bears) in verdicts.items():
        if value is not None or not bears:
            likely[slot] = None
            for stale in _OF_THE_DAY if slot == "death_date" else ():
                changes.pop(stale, None)
        if value is not None:
            changes[slot] = value
        elif slot in changes and not bears:
            changes[slot] = getattr(scene.case, slot)
    held = scene.case.children_count or 0
    count = changes.get("children_count", held)
    is_only_a_list = verdicts["children_count"][0] is None and not (scene.corrects or scene.has("only", "heirs"))
    if count and count < held and is_only_a_list and not scene.has(AMOUNT):
        changes["children_count"], likely["children_count"] = None, count  # Those who are named may not be all.
    if verdicts["children_count"][0] is None and count == held and unsettles_the_children(scene):
        changes["children_count"] = None
    guesses = Likely(**likely) if any(value is not None for value in likely.values()) else None
    changes.pop("likely", None)
    return changes if guesses == scene.case.likely else changes | {"likely": guesses}


def _spouse(scene: Scene, deaths: Deaths) -> bool | None:
    """The word 배우자 settles it, whatever reason is given. Otherwise all that is said must agree."""
    clauses = [clause for clause in scene.clauses if not (is_a_question(clause) or clause.is_conditional)]
    if any(word.kind in ("unsure", "or") or (is_unsure(word) and word.kind in MARRIAGE) for word in scene.tokens):
        return None
    mentions = [(c, word) for c in clauses for word in c.tokens if kin(scene, word) == SPOUSE]
    told = [(word, said) for c, word in mentions if (said := _is_there(scene, c, word)) is not None]
    ties = {said for c in clauses for word in c.tokens if (said := _is_married(scene, c, word)) is not None}
    dead = [death for death in deaths.others if death.person and kin(scene, death.person) == SPOUSE]
    if not all(_came_first(scene, death) for death in dead):
        return None
    stated = {said for word, said in told if word.text == "배우자"}
    signs = {said for _, said in told} | ties | ({False} if dead else set())
    verdicts = stated if stated and not (dead and True in stated) else signs
    return verdicts.pop() if len(verdicts) == 1 else None


def _is_there(scene: Scene, clause: Clause, spouse: Token) -> bool | None:
    then = [word for word in clause.after(spouse) if word.kind not in ("filler", "abroad")][:1]
    is_named = spouse.text == "배우자"
    if spouse.negated:
        is_not_one = is_named and has(then, "not", "instead") and not has(clause.after(spouse), PERSON)
        said = False if is_not_one or (then and then[0].text == "없") else None
    elif has(then, "absent") or (is_named and has(then, "remove")):
        said = False
    else:
        is_confirmed = is_named and (spouse.ending or has(then, "exist") or any(word.text == "맞" for word in then))
        is_living = has(then, "be_alive") or any(word.kind == "absent" and word.negated for word in then)
        said = True if is_confirmed or is_living else None
    return not said if said is not None and _is_taken_back(scene, clause) else said


def _is_taken_back(scene: Scene, clause: Clause) -> bool:
    """배우자 있다고 잘못 썼어요, 이혼하신 줄 알았는데"""
    following = scene.following(clause)
    last, then = clause.tokens[-1], list(following.tokens) if following else []
    is_contradicted = (
        has(then[:1], "exist", "be_alive") if last.kind in ("not", "absent") else has(then, "absent", "not")
    )
    is_owned_up_to = "다고" in last.written and (has(then[:2], "mistake") or (is_contradicted and len(then) < 3))
    return is_owned_up_to or bool(clause.find("mistaken")) or has(then[:1], "mistaken")


def _is_married(scene: Scene, clause: Clause, tie: Token) -> bool | None:
    if tie.kind not in MARRIAGE or not _is_the_couples(scene, clause, tie):
        return None
    is_done = tie.is_past or not tie.is_verb or tie.written.endswith(("셔서", "해서", "신"))
    is_denied = tie.negated != bool(clause.find("mistaken"))
    if tie.text.startswith("혼인신고"):
        return not is_denied if is_done and (is_denied or _names_a_spouse(scene)) else None
    if tie.text.startswith("이혼") and is_denied:
        return True
    is_apart = tie.text.startswith(("이혼", "사실혼")) and is_done and not scene.has("remarry")
    is_under_way = not tie.is_verb and has(clause.after(tie)[:1], UNKNOWN, "thing", "aside", "plan")  # 이혼 소송
    return False if is_apart and not is_under_way else None


def _names_a_spouse(scene: Scene) -> bool:
    return any(kin(scene, word) == SPOUSE for _, word in scene.find(PERSON))


def _is_the_couples(scene: Scene, clause: Clause, tie: Token) -> bool:
    """And not an heir's marriage: 동생은 작년에 이혼했어요, 이혼한 누나."""
    ahead = [word for word in clause.after(tie)[:1] if not tie.tail or tie.written.endswith(("한", "인", "신"))]
    before = [*clause.before(tie), *(word for c in scene.leading_to(clause) for word in reversed(c.tokens))]
    person = next((word for word in (*ahead, *before) if word.person), None)
    if any(word.text in ("친구", "지인", "동료") and not word.tail for word in before):
        return False
    if person and person.person and person.person.is_speaker and tie.is_honorific:
        return True
    return person is None or kin(scene, person) in (DECEASED, SPOUSE, "X", None)


def _came_first(scene: Scene, death: Death) -> bool:
    day, held = death.earliest_day(scene.today), scene.case.death_date or scene.today
    if day is None:
        return death.is_marked_earlier or scene.case.has_spouse is False
    return day.year < held.year or (day < held and any(token.when and token.when.month for token in death.dates))


def _says_nothing(tie: Token) -> bool:
    return tie.negated and tie.text.startswith("재혼")


def _bears_on_the_spouse(scene: Scene, deaths: Deaths) -> bool:
    ties = [
        word for c in scene.clauses for word in c.tokens if word.kind in MARRIAGE and _is_the_couples(scene, c, word)
    ]
    spouses = [(c, word) for c in scene.clauses for word in c.tokens if kin(scene, word) == SPOUSE]
    ties = [word for word in ties if (spouses or word.text != "호적") and not _says_nothing(word)]
    is_old_news = scene.case.has_spouse or not (spouses or any(word.is_honorific for word in ties))
    if is_old_news and all(word.kind == "marry" and not word.negated for word in ties):
        ties = []
    if scene.case.has_spouse:
        is_gone = any(word.negated or c.find("absent", "remove", "net") or c.denies(*_LIVING) for c, word in spouses)
        has_died = any(not death.person or kin(scene, death.person) == SPOUSE for death in deaths.others)
        return bool(ties) or is_gone or has_died
    is_there = any(c.find("be_alive", "exist", "heirs", "overlooked", "put_in", AMOUNT, *TAKING) for c, _ in spouses)
    is_there = is_there or (
        bool(spouses) and any(word.is_verb and word.ending is Ending.CLOSES for _, word in scene.find("be_alive"))
    )
    is_listed = any(word.particle is Particle.AND or word.ending for _, word in spouses)
    return bool(ties) or is_there or is_listed or (speaker_is(scene) == CHILD and bool(spouses) and scene.corrects)
