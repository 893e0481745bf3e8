"""The inheritance-tax skill, as the dialogue engine sees it.

The rest of the package is imported on first use, since most conversations never mention an estate.
"""

from datetime import date

from mundap.dialogue.skill import Document, Reading, Review
from mundap.dialogue.state import Form
from mundap.korean.text import Text
from mundap.tax.boundary import is_about_an_estate, tells_of_a_death
from mundap_shared.records import Json


class InheritanceTaxSkill:
    name = "inheritance_tax"
    subject = "상속세 계산"
    example = "아버지가 돌아가시고 15억을 남기셨어요"
    document_name = "계산서"

    def read(self, message: Text, form: Form, today: date) -> Reading:
        if not (form.values or form.asked or tells_of_a_death(message) or is_about_an_estate(message)):
            return Reading()
        from mundap.tax.inheritance_chat.reading.reader import read

        return read(message, form, today)

    def objection(self, values: Json, today: date) -> str | None:
        from mundap.tax.inheritance_chat.review import objection_to

        return objection_to(values, today)

    def review(self, form: Form, today: date) -> Review:
        from mundap.tax.inheritance_chat.review import review_of

        return review_of(form, today)

    def document(self, form: Form, today: date) -> Document | None:
        from mundap.tax.inheritance_chat.review import document_of

        return document_of(form, today)
