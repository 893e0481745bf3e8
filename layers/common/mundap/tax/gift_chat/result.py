# ruff: noqa: E501
"""A calculated case in words: the chat answer and the 계산서. Every figure comes from the calculator."""

from datetime import date

from mundap.dialogue.state import Question
from mundap.dialogue.wording import join
from mundap.korean.writing import formal, long_date, won
from mundap.tax import statement
from mundap.tax.gift.calculator import calculate, payable_tax
from mundap.tax.gift_chat import inputs
from mundap.tax.gift_chat.answer import understood
from mundap.tax.gift_chat.case import Case, OtherGift
from mundap.tax.gift_chat.defaults import Defaults, most_pressing
from mundap.tax.gift_chat.general import VALUATION
from mundap.tax.gift_chat.not_gifts import benefit
from mundap.tax.gift_chat.relation import Link


class Result:
    def __init__(self, case: Case, link: Link, day: date, today: date) -> None:
        """For a case that is known to be complete, with this link and this day."""
        gift = inputs.request_for(case, link, day)
        self.case = case
        self.today = today
        self.figures = calculate(gift, today)
        self._defaults = Defaults(case, link, gift, self.figures.payable_tax).all()
        self.assumptions = [default.text for default in self._defaults]

    def question(self, skipped: tuple[str, ...]) -> Question | None:
        return most_pressing(self._defaults, skipped)

    def headline(self) -> dict[str, str]:
        return {
            "산출세액": won(self.figures.calculated_tax),
            "납부할 세액": won(self.figures.payable_tax),
            "신고 기한": long_date(self.figures.filing_deadline),
        }

    def for_chat(self) -> str:
        return join(
            [
                self._summary(),
                statement.steps_table(self.figures.steps),
                self._all_gifts(),
                statement.bullets(self.assumptions, "**가정한 내용**"),
                statement.bullets(self._cautions(), "**유의할 점**"),
                f"_{statement.DISCLAIMER}_",
            ]
        )

    def as_document(self) -> str:
        result, late = self.figures, self.figures.late_filing
        sections = {
            "요약": self._summary(),
            "증여 내용": statement.facts_table(understood(self.case, self.today)),
            "계산 과정": statement.steps_table(result.steps),
            "기한 후 신고": statement.steps_table(late.steps) if late and late.total_due else "",
            "증여별 세액": self._all_gifts(),
            "가정한 내용": statement.bullets(self.assumptions),
            "유의할 점": statement.bullets(self._cautions()),
        }
        return statement.document("증여세 계산서", sections, result.citations, self.today)

    def _summary(self) -> str:
        result, late = self.figures, self.figures.late_filing
        deadline = statement.with_weekday(result.filing_deadline)
        if not result.final_tax:
            return (
                f"**낼 증여세는 0원이에요.** 신고 기한은 {deadline}이고, 신고해 두면 나중에 자금 출처를 밝히기 쉬워요."
            )
        lines = [
            f"산출세액은 **{won(result.calculated_tax)}**, 기한 안에 신고할 때 낼 세금은 **{won(result.payable_tax)}**이에요.",
            f"신고·납부 기한은 {deadline}이에요.",
        ]
        if late:
            lines.append(f"\n{statement.overdue(late)}")
        elif result.instalments:
            lines.append(statement.deferrable(result.instalments))
        return "\n".join(lines)

    def _cautions(self) -> list[str]:
        asset = self.case.asset
        if self.case.deemed:
            gain = benefit(self.case.deemed, self.today)
            return [*([f"증여로 보는 이익: {gain.working}", *gain.notes] if gain else []), *self.figures.warnings]
        if asset is None:
            return self.figures.warnings
        return [formal(VALUATION[asset]), "취득세와 양도소득세는 이 계산에 들어 있지 않습니다.", *self.figures.warnings]

    def _all_gifts(self) -> str:
        """Each gift that was asked about has its own return, and they share the allowance."""
        case = self.case
        beside = [gift for gift in case.other_gifts or () if gift.also_due and gift.day and gift.value]
        if not beside:
            return ""
        present = case.as_other_gift()
        taxes = [(present, self.figures.payable_tax)]
        for gift in beside:
            # Gifts of one day from one donor are a single return, whose tax has been counted.
            if not any(_one_return(gift, counted, case) for counted, _ in taxes):
                taxes.append((gift, self._tax_on(gift, present)))
        if len(taxes) == 1:
            return ""
        rows = [f"| {gift} | {won(tax)} |" for gift, tax in taxes]
        total = f"| **합계** | **{won(sum(tax for _, tax in taxes))}** |"
        return "\n".join(["| 증여 | 기한 안에 신고할 때의 세금 |", "|---|--:|", *rows, total])

    def _tax_on(self, gift: OtherGift, present: OtherGift) -> int:
        case = self.case
        others = (*(other for other in case.other_gifts or () if other is not gift), present)
        swapped = case.changed(
            gift_date=gift.day, link=gift.link or case.link, value=gift.value, other_gifts=others,
            debt=None, appraisal_fee=None, marriage=None, childbirth=None,
        )  # fmt: skip
        calculable = inputs.calculator_input(swapped)
        return payable_tax(calculable) if calculable else 0


def _one_return(first: OtherGift, second: OtherGift, case: Case) -> bool:
    links = first.link or case.link, second.link or case.link
    return first.day == second.day and bool(links[0] and links[1] and links[0].same_donor(links[1]))
