"""General questions, answered beside the form."""

from mundap.dialogue.commands import Command, Recap
from mundap.dialogue.skill import Claim, Reading
from mundap.tax.inheritance_chat import general
from mundap.tax.inheritance_chat.reading.scene import Scene
from mundap.tax.inheritance_chat.review import settled_figures


def general_answers(subjects: list[str], scene: Scene) -> Reading:
    answers: list[Command] = [general.answer(subject, scene.today) for subject in subjects[:2]]
    about_my_case = subjects[0] in ("deadline", "penalties") and settled_figures(scene.case, scene.today)
    return Reading(Claim.ASIDE, [*answers, *([Recap()] if about_my_case else [])], "general_info")
