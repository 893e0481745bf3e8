"""The day of the death in a complete case, told again: 달을 착각했어요. 6월 18일이에요."""

import re
from datetime import date
from itertools import pairwise

from mundap.korean.clauses import Clause
from mundap.korean.tokens import DATE, UNKNOWN, Particle, Token
from mundap.korean.when import When
from mundap.tax.inheritance_chat.reading.death import Deaths
from mundap.tax.inheritance_chat.reading.scene import SUBJECTS, Scene, has, is_a_question, is_unsure, piece_of
from mundap_shared.frozen import replace

_AROUND_A_DAY = (
    *(DATE, "filler", "comma", "thing", "be", "not", "exist", "change", "instead", "oops", "mistake"),
    *("checked", "told", "said", "put_in"),
)
_MOVED = re.compile(".+[전후뒤](?:으?로|이에요|예요|입니다|이?[었였].*)")
_WRITTEN_OUT = re.compile(r"(?!.*[전후뒤째])(?:.*\d|작년$|올해$)")


def days_of_the_death(scene: Scene, deaths: Deaths, gift_tokens: list[Token]) -> list[tuple[Clause, Token]]:
    """Those that are told as such, or that stand alone in a correction."""
    anothers = [death.clause for death in deaths.others]
    days = []
    for clause, token in scene.find(DATE):
        if token in gift_tokens or clause in anothers or is_a_question(clause) or clause.is_conditional:
            continue
        piece = piece_of(clause, token)
        before = [word for word in piece if word.start < token.start]
        is_of_a_rite = has(piece, "rite", "funeral", "file") or any(word.text == "사망신고" for word in piece)
        is_named = has(before, "death", "die", "day") and not _names_another_day(before)
        is_told = has(piece[len(before) :], "die", "death") or (is_named and token.particle is not Particle.AT)
        if not is_of_a_rite and (is_told or _stands_alone(scene, clause, token)):
            days.append((clause, token))
    return days


def _stands_alone(scene: Scene, clause: Clause, day: Token) -> bool:
    """In a message that corrects something, or says nothing else. 추석이 9월 25일이었어요 is of another day."""
    piece = piece_of(clause, day)
    is_of_another = any(
        has([word], DATE) and word.particle in SUBJECTS and has([then], DATE) for word, then in pairwise(piece)
    )
    if is_of_another or day.text in ("오늘", "내일", "아까", "방금") or scene.has("rite", "funeral"):
        return False
    opens_the_message = clause is scene.clauses[0] and day.is_past and day.written.endswith(("요", "다"))
    is_expected = (
        scene.corrects
        or scene.denies(DATE)
        or scene.has("day", "die", "death", "lunar")
        or scene.kinds <= {*_AROUND_A_DAY}
    )
    is_alone = all(word.kind in _AROUND_A_DAY or word.written.startswith("해") for word in piece)
    return is_alone and (is_expected or opens_the_message)


def _names_another_day(words: list[Token]) -> bool:
    """이사 날짜는, 만나는 날짜는, 진단서 발급일은"""
    return any(
        (word.kind == UNKNOWN and then.text == "날짜" and word.particle is Particle.NONE)
        or (word.kind == "day" and then.kind == UNKNOWN and then.text.endswith("일"))
        for word, then in pairwise(words)
    )


def redated(scene: Scene, days: list[tuple[Clause, Token]]) -> date | None:
    """What is not told of the new day stays: 9월이 아니라 8월이에요."""
    held = scene.case.death_date
    written = [(clause, token) for clause, token in days if _WRITTEN_OUT.match(token.text)]
    if held is None or scene.case.alive or any(clause.find("lunar") for clause, _ in written):
        return None
    if any(is_unsure(word) and word.kind != "mistaken" for word in scene.tokens):
        return None
    moves = [token.when.date() for _, token in days if token.when and _MOVED.fullmatch(token.written)]
    if len(days) == 1 and moves and moves[0]:  # 하루 뒤로 is from the day that is held, and not from today.
        return min(scene.today, held + (moves[0] - scene.today))
    found = set()
    whens = [token.when for _, token in written]
    for when in [when for when in whens if when and when.day] or whens:
        if when is None or when.slack or not (when.day or scene.corrects):
            return None
        found.add(replace(When.on(held), **{k: v for k in ("year", "month", "day") if (v := getattr(when, k))}).date())
    new = found - {held} or found
    day = new.pop() if len(new) == 1 else None
    return day if day and day <= scene.today else None
