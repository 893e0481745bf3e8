"""POST /api/calculate/labor-cost and GET /api/norms."""

from datetime import date
from enum import StrEnum
from typing import Any, Self

from pydantic import Field, model_validator

from mundap_shared import limits
from mundap_shared.wire.base import Day, Flag, Id, Input, Model, refuse
from mundap_shared.wire.citation import Citation
from mundap_shared.wire.quantities import Figure, Name, Number, Positive


class Basis(StrEnum):
    UNIT = "unit"
    """Worker-days for `per` units of work."""
    CREW_DAY = "crew_day"
    """The heads of a crew that does `per` units in a day."""


class Surcharge(Input):
    """A site condition or a footnote of the item. A bare string stands for `{"kind": ...}`."""

    kind: Name = Field(examples=["night", "height", "floor", "back_ring"])
    value: Positive | None = Field(None, description="The metres, floor or hours that choose the rate.")
    percent: Number | None = Field(None, description="A rate of one's own, within the book's ceiling.")

    @model_validator(mode="before")
    @classmethod
    def _from_kind(cls, given: Any) -> Any:
        return {"kind": given} if isinstance(given, str) else given


class LaborItem(Input):
    """Named by `entity_id`, or by `division`, `section_id`, `method` and `spec`."""

    entity_id: Id | None = None
    division: Name | None = Field(None, description="Needed where the section number repeats.")
    section_id: Name | None = None
    method: Name | None = None
    spec: Name | None = None
    quantity: Positive
    unit: Name | None = Field(None, description="Of `quantity`; default the item's own.")
    thickness_mm: Positive | None = Field(None, description="Turns an area into a volume, and back.")
    height_m: Positive | None = Field(None, description="Or width. Turns a length into an area, and back.")
    excluded_trades: list[Name] = Field(default_factory=list, max_length=20)
    surcharges: list[Surcharge] = Field(default_factory=list, max_length=20)
    output_change_percent: Number | None = Field(None, description="A footnote's change to a crew's output.")
    wage_premium_percent: Positive | None = Field(None, description="For overtime, night or holiday work.")

    @model_validator(mode="after")
    def _named_one_way(self) -> Self:
        if self.entity_id and (self.division or self.section_id or self.method or self.spec):
            raise refuse("entity_id와 division, section_id, method, spec은 함께 보낼 수 없습니다.")
        if not (self.entity_id or self.section_id):
            raise refuse("entity_id 또는 section_id가 필요합니다.")
        return self


class LaborCostInput(Input):
    as_of: Day | None = Field(None, description="Chooses the wages; default today.")
    items: list[LaborItem] = Field(min_length=1, max_length=limits.ESTIMATE_ITEMS)
    small_job_minimum: Flag = Field(False, description="Charge less than a day's output as 공통 1-2-9 does.")


class NormName(Model):
    entity_id: str
    edition: int
    division: str
    section_id: str
    work_name: str
    method: str
    spec: str
    unit: str
    page: int | None
    basis: Basis
    has_equipment: bool | None = Field(description="Null when an imported item does not say.")
    tool_percent: Figure | None
    provenance: str


class TradeLine(Model):
    """One row of a 일위대가: one trade's share of one unit of work."""

    trade: str
    base_days: Figure
    days: Figure = Field(description="With footnotes and surcharges.")
    daily_wage: int = Field(description="As published, before any premium.")
    wage_effective_from: date = Field(description="Earlier than the estimate's when the table lacks it.")
    amount: Figure


class AppliedSurcharge(Model):
    kind: str
    label: str
    percent: Figure
    is_footnote: bool = Field(description="Footnotes change the base that the other surcharges add to.")


class PricedItem(NormName):
    quantity: Figure = Field(description="In the item's unit.")
    conversion: str | None = Field(description="How the quantity was converted, if it was.")
    charged_quantity: Figure = Field(description="Above `quantity` only under the small-job minimum.")
    daily_output: Figure | None
    lines: list[TradeLine]
    excluded_trades: list[str]
    surcharges: list[AppliedSurcharge]
    wage_premium_percent: Figure | None
    unit_cost: int
    labor_cost: int
    tool_unit_cost: int | None
    tool_cost: int | None = Field(description="공구손료, which is not labor. Null when its rate is unknown.")
    warnings: list[str]


class LaborCostResult(Model):
    as_of: date
    wages_effective_from: date
    items: list[PricedItem]
    total_labor_cost: int = Field(description="Direct labor.")
    total_tool_cost: int
    rounded_total: int = Field(description="Labor and tools, with amounts under 1,000 won dropped.")
    warnings: list[str] = Field(description="The estimate's own, then each item's, once each.")
    citations: list[Citation]


class Outcome(StrEnum):
    EXACT = "exact"
    AMBIGUOUS = "ambiguous"
    MISSING_SIZE = "missing_size"
    """The work is in the book, but its table has no such row."""
    PARTIAL = "partial"
    """The items fit only part of what was asked, so they are suggestions."""
    NONE = "none"


class CrewMember(Model):
    trade: str
    days: Figure = Field(description="As printed: worker-days, or heads when `basis` is crew_day.")
    days_per_unit: Figure


class NormView(NormName):
    per: Figure
    crew: list[CrewMember]


class NormsFound(Model):
    items: list[NormView]
    next_cursor: str | None
    total: int
    outcome: Outcome
    narrow_by: str | None = Field(description="The attribute that best tells the items apart.")
    options: list[str] = Field(description="Its values; for a missing size, those that the table has.")
    notes: list[str]
