"""A message that supposes something, or asks a planning question, beside a result."""

from dataclasses import replace

from mundap.dialogue.commands import Inform
from mundap.dialogue.skill import Claim, Reading
from mundap.tax import what_if
from mundap.tax.inheritance_chat import general, plans
from mundap.tax.inheritance_chat.figures import Figures
from mundap.tax.inheritance_chat.reading.asides import general_answers
from mundap.tax.inheritance_chat.reading.facts import read_facts
from mundap.tax.inheritance_chat.reading.scene import Scene
from mundap.tax.inheritance_chat.reading.suppositions import variants_in
from mundap.tax.inheritance_chat.review import settled_figures
from mundap.tax.what_if import Ask

_CANNOT_COMPARE = Inform(
    '그 조건으로는 비교하지 못했어요. "배우자가 10억 받으면?", "재산이 20억이면?"처럼 말씀해 주세요.'
)
_PLANS = {Ask.ROOM: plans.room, Ask.SAVINGS: plans.savings}


def read_plan(scene: Scene, ask: Ask | None, base: Figures) -> Reading | None:
    stated, asked = (
        Scene.of(part, scene.case, scene.asked, scene.today) for part in what_if.stated_and_asked(scene.text)
    )
    first = read_facts(stated)
    updated = base.under(**first.changes)
    if updated is None or not settled_figures(updated.case, scene.today):
        return None
    reading = _plan(ask, replace(asked, case=updated.case, asked=None), updated)
    return reading and replace(reading, commands=[*first.edits, *reading.commands])


def _plan(ask: Ask | None, scene: Scene, base: Figures) -> Reading | None:
    variants = variants_in(scene, base)
    if ask in _PLANS:
        return _PLANS[ask](variants[0] if variants else base)
    if variants:
        return plans.compared(base, variants)
    subjects = ["gifts"] if scene.has("gift", "give_gift") else general.subjects_in(scene.text)
    return general_answers(subjects, scene) if subjects else Reading(Claim.OPENS, [_CANNOT_COMPARE])
