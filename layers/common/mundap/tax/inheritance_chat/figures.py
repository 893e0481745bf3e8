"""A case with the calculator's figures for it."""

from datetime import date
from functools import cached_property, lru_cache

from pydantic import ValidationError

from mundap.tax.inheritance.assessment import assess
from mundap.tax.inheritance.calculator import written_out
from mundap.tax.inheritance.intake import checked_estate
from mundap.tax.inheritance_chat.case import Case
from mundap.tax.inheritance_chat.inputs import calculator_input
from mundap_shared.errors import MundapError
from mundap_shared.wire.inheritance_tax import InheritanceTaxInput, InheritanceTaxResult


class Figures:
    def __init__(self, case: Case, request: InheritanceTaxInput, today: date) -> None:
        self.case = case
        self.request = request
        self.today = today
        self.assessment = assess(checked_estate(request))
        self.law = self.assessment.estate.law
        self.tax = self.assessment.payable_tax

    @cached_property
    def result(self) -> InheritanceTaxResult:
        """Put into words only when it is shown, since most figures only price an assumption."""
        return written_out(self.assessment, self.today)

    def under(self, **changes: object) -> "Figures | None":
        """The same estate with other facts, or None if they cannot hold for it."""
        case = self.case.changed(**changes)
        try:
            request = calculator_input(case, self.today)
            return Figures(case, request, self.today) if request else None
        except (MundapError, ValidationError):
            return None


@lru_cache(maxsize=32)
def figures_of(case: Case, today: date) -> Figures | None:
    """Cached, since one turn checks, reviews and compares the same case."""
    request = calculator_input(case, today)
    return Figures(case, request, today) if request else None
