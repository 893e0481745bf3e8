"""A message that supposes something, asks about a value or asks a planning question, beside a result."""

import re
from collections.abc import Callable
from functools import partial

from mundap.dialogue.commands import Inform
from mundap.dialogue.skill import Claim, Reading
from mundap.korean.tokens import STOP
from mundap.tax import what_if
from mundap.tax.inheritance_chat import general, plans
from mundap.tax.inheritance_chat.figures import Figures
from mundap.tax.inheritance_chat.reading.asides import general_answers
from mundap.tax.inheritance_chat.reading.facts import read_facts
from mundap.tax.inheritance_chat.reading.scene import Scene
from mundap.tax.inheritance_chat.reading.suppositions import variants_in
from mundap.tax.inheritance_chat.review import settled_figures
from mundap.tax.what_if import Ask
from mundap_shared.frozen import replace

_CANNOT_COMPARE = Inform(
    '그 조건으로는 비교하지 못했어요. "배우자가 10억 받으면?", "재산이 20억이면?"처럼 말씀해 주세요.'
)
_PLANS = {Ask.ROOM: plans.room, Ask.SAVINGS: plans.savings}
_REQUEST = "(?:해|넣어|[올내늘]려|낮춰|줄여|빼)(?:줄|주실)(?:래|수있)|주시겠"
_ONLY_TOLD = ("deceased", "alive", "gifts", "lived_together", "abroad_mentioned")
"""What a question cannot suppose, or only leads to a question of ours: 10년 전에 받은 1억도 들어가나요?"""


def read_plan(scene: Scene, ask: Ask | None, base: Figures) -> Reading | None:
    stated, asked = _halves(scene, any_question=False)
    return _after_stating(stated, asked, base, partial(_plan, ask))


def read_question(scene: Scene, base: Figures) -> Reading | None:
    """A value inside a question is compared and not stored: 엄마가 10억 받아도 되나요?"""
    stated, asked = _halves(scene, any_question=True)
    if re.search(_REQUEST, asked.text.chars) or _is_a_hesitant_answer(asked):
        return None
    changes = read_facts(asked).changes
    supposes = any(slot not in _ONLY_TOLD and value != getattr(scene.case, slot) for slot, value in changes.items())
    return _after_stating(stated, asked, base, _answer) if supposes else None


def _is_a_hesitant_answer(scene: Scene) -> bool:
    """7억쯤?"""
    words = [token for token in scene.tokens if token.kind not in (STOP, "filler")]
    return scene.asked is not None and len(words) == 1 and not words[0].is_wondered


def _halves(scene: Scene, *, any_question: bool) -> tuple[Scene, Scene]:
    stated, asked = what_if.stated_and_asked(scene.text, any_question=any_question)
    return Scene.of(stated, scene.case, scene.asked, scene.today), Scene.of(asked, scene.case, scene.asked, scene.today)


def _after_stating(
    stated: Scene, asked: Scene, base: Figures, answer: Callable[[Scene, Figures], Reading]
) -> Reading | None:
    """Facts that lead up to the question are stored first."""
    first = read_facts(stated)
    updated = base.under(**first.changes) if first.changes else base
    if updated is None or not settled_figures(updated.case, base.today):
        return None
    reading = answer(replace(asked, case=updated.case, asked=None), updated)
    return replace(reading, commands=[*first.edits, *reading.commands])


def _answer(scene: Scene, base: Figures) -> Reading:
    """The rule that was asked about, if any, and then the comparison."""
    reading = _plan(None, scene, base)
    subjects = [subject for subject in general.subjects_in(scene.text) if subject not in general.SHOWN_BY_A_RESULT]
    rules = [general.answer(subject, scene.today) for subject in subjects[:1] if reading.metadata]
    return replace(reading, commands=[*rules, *reading.commands])


def _plan(ask: Ask | None, scene: Scene, base: Figures) -> Reading:
    variants = variants_in(scene, base)
    if ask in _PLANS:
        return _PLANS[ask](variants[0] if variants else base)
    if variants:
        return plans.compared(base, variants)
    subjects = ["gifts"] if scene.has("gift", "give_gift") else general.subjects_in(scene.text)
    return general_answers(subjects, scene) if subjects else Reading(Claim.OPENS, [_CANNOT_COMPARE])
