"""A planning answer, and the variants of a gift that it compares."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from mundap.dialogue.state import Choice
from mundap.dialogue.wording import join
from mundap.korean.writing import attach, long_date
from mundap.tax.gift_chat.case import Case, as_values
from mundap.tax.gift_plans.drafts import Draft, as_returns, same_recipient
from mundap.tax.law import checked_through, cite
from mundap.tax.what_if import Row
from mundap_shared.frozen import Frozen
from mundap_shared.records import Json
from mundap_shared.wire.citation import Citation

AS_IT_STANDS = "지금 조건"


class Advice(Frozen):
    body: str
    citations: Sequence[Citation] = ()
    rows: Sequence[Row] = ()
    offers: Sequence[Choice] = ()
    """Quick replies that make a variant the stored case."""

    @property
    def text(self) -> str:
        sources = ", ".join(dict.fromkeys(map(str, self.citations)))
        return join([self.body, f"(근거: {sources})" if sources else ""])


@dataclass(frozen=True)
class Variant:
    label: str
    gifts: tuple[Draft, ...]
    notes: tuple[str, ...] = ()

    @cached_property
    def returns(self) -> list[Draft]:
        return as_returns(self.gifts)

    @property
    def tax(self) -> int:
        return sum(filed.tax for filed in self.returns)

    def row(self, base: Draft, cells: dict[str, str] | None = None) -> Row:
        before, after = (draft.request.model_dump(mode="json") for draft in (base, self.returns[-1]))
        changes = {name: value for name, value in after.items() if value != before[name]}
        bodies = [filed.request.model_dump(mode="json", exclude_none=True) for filed in self.returns]
        return Row(self.label, self.tax, changes, bodies, cells or {})

    def offer(self, base: Draft) -> list[Choice]:
        """Empty when a case cannot hold the variant: it has one recipient, and one gift with a marriage deduction."""
        *earlier, last = self.returns
        if any(not same_recipient(d.link, last.link) or d.settled.marriage_deduction for d in earlier):
            return []
        case = last.case
        if earlier:
            case = case.changed(other_gifts=(*last.others, *(draft.case.as_other_gift() for draft in earlier)))
        values = _edits(base.case, case)
        toward = attach(self.label, "으로/로")
        return [Choice(label=f"{toward} 바꾸기", text=f"{toward} 바꿔줘", values=values)] if values else []


def _edits(stored: Case, wanted: Case) -> Json:
    return as_values({name: value for name, value in wanted if value != getattr(stored, name)})


def cited(*articles: str) -> list[Citation]:
    return [cite(article) for article in articles]


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in dict.fromkeys(items) if item)


def about_future_law(drafts: Iterable[Draft]) -> str:
    if all(draft.day <= checked_through() for draft in drafts):
        return ""
    return f"{long_date(checked_through())}까지 확인한 세법으로 계산했어요. 그 뒤에 법이 바뀌면 달라질 수 있어요."


def supposed(draft: Draft) -> str:
    """The defaults that a figure rests on, for an answer that is read without the calculation's own list."""
    case, request = draft.facts, draft.request
    defaults = {
        "증여일은 오늘": case.gift_date is None and draft.day == draft.today,
        "10년 안의 다른 증여 없음": case.other_gifts is None and not draft.beside,
        "받는 분은 성인": draft.link.is_ascendant
        and case.is_minor is None
        and not (case.born or request.is_minor_recipient),
        "국내 거주자": case.is_non_resident is None,
    }
    taken = [name for name, is_taken in defaults.items() if is_taken]
    return f"가정: {', '.join(taken)}." if taken else ""
