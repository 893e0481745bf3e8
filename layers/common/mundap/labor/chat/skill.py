"""The labor skill, as the dialogue engine sees it."""

from collections.abc import Callable
from datetime import date

from mundap.dialogue.commands import Inform
from mundap.dialogue.skill import Claim, Document, Reading, Review
from mundap.dialogue.state import Form
from mundap.korean.text import Text
from mundap.labor.book import Book
from mundap.labor.chat import notices
from mundap.labor.chat.context import line_from
from mundap.labor.chat.cues import Cue, cue_in
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.document import estimate_document
from mundap.labor.chat.estimate import Estimate
from mundap.labor.chat.phrases import says
from mundap.labor.chat.reader import Reader, reading, unread
from mundap.labor.chat.review import assumptions_of, empty_review, result_of, review_of
from mundap.labor.search.spelling import with_spaces
from mundap_shared.errors import MundapError
from mundap_shared.records import Json
from mundap_shared.wire.labor_chat import Intent, IntentAnalysis, LaborContext


class LaborSkill:
    name = "labor"
    subject = "노무비 계산"
    example = "강관용접 200A SCH 40 10개소 노무비"
    document_name = "산출서"

    def __init__(self, book: Callable[[], Book]) -> None:
        self._book = book

    def read(self, message: Text, form: Form, today: date) -> Reading:
        text = with_spaces(message)
        if says("cues.greeting", text):
            return reading([Inform("안녕하세요!")], IntentAnalysis(intent=Intent.GREETING), Claim.ASIDE)
        cue = cue_in(text)
        if cue is Cue.FOREIGN or (cue is Cue.NONE and form == Form()):
            return unread(message)
        return Reader(message, Estimate.model_validate(form.values), form.asked, self._desk(today)).read(cue)

    def objection(self, values: Json, today: date) -> str | None:
        desk = self._desk(today)
        try:
            result_of(Estimate.model_validate(values), desk)
        except MundapError:
            return notices.TOO_LARGE
        return None

    def review(self, form: Form, today: date) -> Review:
        estimate = Estimate.model_validate(form.values)
        return review_of(estimate, estimate.current, self._desk(today)) if estimate.current else empty_review()

    def document(self, form: Form, today: date) -> Document | None:
        estimate = Estimate.model_validate(form.values)
        result = result_of(estimate, self._desk(today))
        return estimate_document(estimate.request(), result, assumptions_of(estimate)) if result else None

    def resumed(self, context: Json, form: Form, today: date) -> Form | None:
        told = LaborContext.model_validate(context)
        line = line_from(told, self._desk(today)) if any(context.values()) else None
        if line is None:
            return None
        known = Estimate.model_validate(form.values).current
        # The history may have told more of the same item, such as a trade to leave out.
        if known and known.entity_id and known.entity_id == line.entity_id:
            estimate = Estimate.model_validate(form.values).with_line(known.but(amount=line.amount or known.amount))
        else:
            estimate = Estimate().with_line(line)
        values = estimate.model_dump(mode="json", exclude_defaults=True)
        if self.objection(values, today):
            return None
        return Form(values=values, asked=self.review(Form(values=values), today).question)

    def _desk(self, today: date) -> Desk:
        return Desk(self._book(), today)
