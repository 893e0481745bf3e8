"""The heirs and the day of a complete case: changed by a clear correction, and left alone by talk of the family."""

import re
from datetime import date

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, DATE, PERSON, UNKNOWN, Particle, Token
from mundap.korean.when import When
from mundap.tax.inheritance_chat.case import Changes, Likely
from mundap.tax.inheritance_chat.reading.death import Death, Deaths
from mundap.tax.inheritance_chat.reading.kin import CHILD, DECEASED, SPOUSE, kin, speaker_is
from mundap.tax.inheritance_chat.reading.recounts import bears_on_the_children, recounted, unsettles_the_children
from mundap.tax.inheritance_chat.reading.scene import Scene, has, is_a_question, is_unsure, piece_of
from mundap.tax.inheritance_chat.reading.shares import TAKING
from mundap_shared.frozen import replace

_OF_THE_DAY = ("date_so_far", "month_will_do", "alive")
_LIVING = ("be_alive", "exist", "heirs", PERSON, "live")
_TIES = ("single", "part", "marry", "remarry", "registry")
_AROUND_A_DAY = (
    *(DATE, "filler", "comma", "thing", "be", "not", "exist", "change", "instead", "oops", "mistake"),
    *("checked", "told", "said", "put_in"),
)
_WRITTEN_OUT = re.compile(r"(?!.*[전후뒤째])(?:.*\d|작년$|올해$)")


def revised(scene: Scene, deaths: Deaths, changes: Changes, gift_tokens: list[Token], *, is_renamed: bool) -> Changes:
    """`changes` are what the readers of a first telling made of it. They stand where this finds nothing surer."""
    days = _days_of_the_death(scene, deaths, gift_tokens)
    verdicts = {
        "death_date": (_day(scene, days), bool(days) or scene.has("day") or bool(deaths.main and deaths.main.dates)),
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


def _days_of_the_death(scene: Scene, deaths: Deaths, gift_tokens: list[Token]) -> list[tuple[Clause, Token]]:
    """Those that are told as such, or that stand alone in a correction."""
    anothers = [death.clause for death in deaths.others]
    days = []
    for clause, token in scene.find(DATE):
        if token in gift_tokens or clause in anothers or is_a_question(clause) or clause.is_conditional:
            continue
        piece = piece_of(clause, token)
        before = [word for word in piece if word.start < token.start]
        is_of_a_rite = has(piece, "rite", "funeral", "file") or any(word.text == "사망신고" for word in piece)
        is_named = has(before, "death", "die") or (has(before, "day") and not _names_another_day(before))
        is_told = has(piece, "die", "death") or (is_named and token.particle is not Particle.AT)
        is_alone = all(word.kind in _AROUND_A_DAY or word.written.startswith("해") for word in piece)
        is_expected = scene.corrects or scene.has("day", "die", "death", "lunar") or scene.kinds <= {*_AROUND_A_DAY}
        is_alone &= not any(word.text in ("오늘", "내일", "아까", "방금") for word in piece)
        if not is_of_a_rite and (is_told or (is_alone and is_expected and not scene.has("rite", "funeral"))):
            days.append((clause, token))
    return days


def _names_another_day(words: list[Token]) -> bool:
    """이사 날짜는"""
    return words[0].kind == UNKNOWN and not (words[0].tail or words[0].is_verb) and len(words[0].text) > 1


def _day(scene: Scene, days: list[tuple[Clause, Token]]) -> date | None:
    """What is not told of the new day stays: 9월이 아니라 8월이에요."""
    held = scene.case.death_date
    written = [(clause, token) for clause, token in days if _WRITTEN_OUT.match(token.text)]
    if held is None or scene.case.alive or any(clause.find("lunar") for clause, _ in written):
        return None
    if any(is_unsure(word) and word.kind != "mistaken" for word in scene.tokens):
        return None
    found = set()
    whens = [token.when for _, token in written]
    for when in [when for when in whens if when and when.day] or whens:
        if when is None or when.slack or not (when.day or scene.corrects):
            return None
        found.add(replace(When.on(held), **{k: v for k in ("year", "month", "day") if (v := getattr(when, k))}).date())
    new = found - {held} or found
    day = new.pop() if len(new) == 1 else None
    return day if day and day <= scene.today else None


def _spouse(scene: Scene, deaths: Deaths) -> bool | None:
    """The word 배우자 settles it, whatever reason is given. Otherwise all that is said must agree."""
    clauses = [clause for clause in scene.clauses if not (is_a_question(clause) or clause.is_conditional)]
    if any(word.kind in ("unsure", "or") or is_unsure(word) and word.kind in _TIES for word in scene.tokens):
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
    then = [word for word in clause.after(spouse) if word.kind != "filler"][:1]
    is_named = spouse.text == "배우자"
    if spouse.negated:
        said = False if then and then[0].text == "없" else None
    elif has(then, "absent") or (is_named and has(then, "remove")):
        said = False
    else:
        is_confirmed = is_named and (has(then, "exist") or any(word.text == "맞" for word in then))
        said = True if is_confirmed or has(then, "be_alive") else None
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
    if tie.kind not in _TIES or not _is_the_couples(scene, clause, tie):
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
    if person and person.person and person.person.is_speaker and tie.is_honorific:
        return True
    return person is None or kin(scene, person) in (DECEASED, SPOUSE, "X", None)


def _came_first(scene: Scene, death: Death) -> bool:
    day, held = death.earliest_day(scene.today), scene.case.death_date or scene.today
    if day is None:
        return death.is_marked_earlier or scene.case.has_spouse is False
    return day.year < held.year or (day < held and any(token.when and token.when.month for token in death.dates))


def _bears_on_the_spouse(scene: Scene, deaths: Deaths) -> bool:
    ties = [word for c in scene.clauses for word in c.tokens if word.kind in _TIES and _is_the_couples(scene, c, word)]
    spouses = [(c, word) for c in scene.clauses for word in c.tokens if kin(scene, word) == SPOUSE]
    ties = [word for word in ties if spouses or word.text != "호적"]
    is_old_news = scene.case.has_spouse or not (spouses or any(word.is_honorific for word in ties))
    if is_old_news and all(word.kind == "marry" and not word.negated for word in ties):
        ties = []
    if scene.case.has_spouse:
        is_gone = any(word.negated or c.find("absent", "remove", "net") or c.denies(*_LIVING) for c, word in spouses)
        has_died = any(not death.person or kin(scene, death.person) == SPOUSE for death in deaths.others)
        return bool(ties) or is_gone or has_died
    is_there = any(c.find("be_alive", "exist", "heirs", "overlooked", "put_in", AMOUNT, *TAKING) for c, _ in spouses)
    is_listed = any(word.particle is Particle.AND or word.ending for _, word in spouses)
    return bool(ties) or is_there or is_listed or (speaker_is(scene) == CHILD and bool(spouses) and scene.corrects)
