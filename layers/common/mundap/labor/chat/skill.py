"""The labor skill, as the dialogue engine sees it.

The rest of the package is imported on first use, since a conversation about tax needs none of it.
"""

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING

from mundap.dialogue.commands import Inform
from mundap.dialogue.skill import Claim, Document, Reading, Review
from mundap.dialogue.state import Form
from mundap.korean.text import Text
from mundap.labor.chat.cues import Cue, cue_in
from mundap.labor.chat.phrases import says
from mundap.labor.chat.readings import reading, unread
from mundap_shared.records import Json
from mundap_shared.wire.labor_chat import Intent, IntentAnalysis

if TYPE_CHECKING:
    from mundap.labor.book import Book
    from mundap.labor.chat.forms import Forms


class LaborSkill:
    name = "labor"
    subject = "노무비 계산"
    example = "강관용접 200A SCH 40 10개소 노무비"
    document_name = "산출서"

    def __init__(self, book: Callable[[], "Book"]) -> None:
        self._book = book

    def read(self, message: Text, form: Form, today: date) -> Reading:
        text = message.spaced
        if says("cues.greeting", text):
            return reading([Inform("안녕하세요!")], IntentAnalysis(intent=Intent.GREETING), Claim.ASIDE)
        cue = cue_in(text, in_an_estimate=bool(form.values.get("lines")))
        if cue is Cue.FOREIGN and form.values.get("lines"):
            from mundap.labor.chat.chatter.patterns import is_site_talk

            cue = Cue.WORK if is_site_talk(text) else cue
        if cue is Cue.FOREIGN or (cue is Cue.NONE and form == Form()):
            return unread(message)
        return self._forms(today).read(message, form, cue)

    def objection(self, values: Json, today: date) -> str | None:
        return self._forms(today).objection(values)

    def review(self, form: Form, today: date) -> Review:
        return self._forms(today).review(form)

    def document(self, form: Form, today: date) -> Document | None:
        return self._forms(today).document(form)

    def resumed(self, context: Json, form: Form, today: date) -> Form | None:
        return self._forms(today).resumed(context, form) if any(context.values()) else None

    def _forms(self, today: date) -> "Forms":
        from mundap.labor.chat.forms import Forms

        return Forms(self._book(), today)
