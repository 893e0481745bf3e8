"""What the labor skill does with a form once it has the book."""

import json
from datetime import date
from functools import lru_cache

from mundap.dialogue.skill import Document, Reading, Review
from mundap.dialogue.state import Form
from mundap.korean.text import Text
from mundap.labor.book import Book
from mundap.labor.chat import notices
from mundap.labor.chat.context import line_from
from mundap.labor.chat.cues import Cue
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate
from mundap.labor.chat.reader import Reader
from mundap.labor.chat.review import Appraisal, assumptions_of
from mundap_shared.errors import MundapError
from mundap_shared.records import Json
from mundap_shared.wire.labor_chat import LaborContext

_ESTIMATES_KEPT = 16


class Forms:
    def __init__(self, book: Book, today: date) -> None:
        self._desk = Desk(book, today)

    def read(self, message: Text, form: Form, cue: Cue) -> Reading:
        estimate = self._appraisal(form.values).estimate
        if estimate.lines and not form.asked:
            from mundap.labor.chat.chatter.reading import read_follow_up

            return read_follow_up(message, estimate, cue, self._desk)
        return Reader(message, estimate, form.asked, self._desk).read(cue)

    def objection(self, values: Json) -> str | None:
        try:
            _ = self._appraisal(values).result
        except MundapError:
            return notices.TOO_LARGE
        return None

    def review(self, form: Form) -> Review:
        return self._appraisal(form.values).review

    def document(self, form: Form) -> Document | None:
        from mundap.labor.chat.document import estimate_document

        appraisal = self._appraisal(form.values)
        estimate, result = appraisal.estimate, appraisal.result
        return estimate_document(estimate.request(), result, assumptions_of(estimate)) if result else None

    def resumed(self, context: Json, form: Form) -> Form | None:
        line = line_from(LaborContext.model_validate(context), self._desk)
        if line is None:
            return None
        known = Estimate.model_validate(form.values).current
        # The history may have told more of the same item, such as a trade to leave out.
        if known and known.entity_id and known.entity_id == line.entity_id:
            estimate = Estimate.model_validate(form.values).with_line(known.but(amount=line.amount or known.amount))
        else:
            estimate = Estimate().with_line(line)
        values = estimate.model_dump(mode="json", exclude_defaults=True)
        if self.objection(values):
            return None
        return Form(values=values, asked=self.review(Form(values=values)).question)

    def _appraisal(self, values: Json) -> Appraisal:
        return _appraised(json.dumps(values, sort_keys=True), self._desk.book, self._desk.today)


@lru_cache(maxsize=_ESTIMATES_KEPT)
def _appraised(stored: str, book: Book, today: date) -> Appraisal:
    """A turn checks an estimate and reviews it, and the next turn reads it and compares with it."""
    return Appraisal(Estimate.model_validate(json.loads(stored)), Desk(book, today))
