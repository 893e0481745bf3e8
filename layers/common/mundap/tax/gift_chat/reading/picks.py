"""A doubt answered in a few words of the user's own: "별도예요", "이번 거요"."""

import re

from mundap.dialogue.state import Choice, Question
from mundap.korean.text import Text
from mundap.tax.gift_chat.reading.phrases import rows

_LONGEST_PICK = 24


def picked(message: Text, question: Question | None) -> Choice | None:
    """The one choice that the whole message points at."""
    if not (question and question.clarifies):
        return None
    letters = re.sub(r"[^\w?]", "", message.chars)
    if len(letters) > _LONGEST_PICK:
        return None
    around = rows("around_a_pick")
    marks = [
        mark
        for mark, words in rows("picks").items()
        if re.fullmatch(f"{around['before']}(?:{words}){around['after']}", letters)
    ]
    meant = [choice for choice in question.choices if any(re.search(mark, choice.label) for mark in marks)]
    return meant[0] if len(meant) == 1 else None
