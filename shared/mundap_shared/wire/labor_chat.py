"""What a labor conversation adds to a chat request and to a turn's metadata."""

from enum import StrEnum

from pydantic import Field

from mundap_shared.wire.base import Model
from mundap_shared.wire.quantities import Figure, Name, Positive


class Intent(StrEnum):
    SEARCH = "search"
    CLARIFY_NEEDED = "clarify_needed"
    FOLLOWUP = "followup"
    GREETING = "greeting"
    QUANTITY_INPUT = "quantity_input"
    COST_CALCULATE = "cost_calculate"
    MODIFY_REQUEST = "modify_request"
    REPORT_REQUEST = "report_request"


class ModifyType(StrEnum):
    QUANTITY = "quantity"
    WORK_CHANGE = "work_change"
    EXCLUDE_LABOR = "exclude_labor"


class IntentAnalysis(Model):
    """What one message said by itself."""

    intent: Intent
    work_name: str | None = None
    spec: str | None = None
    keywords: tuple[str, ...] = ()
    ambiguity_reason: str | None = None
    modify_type: ModifyType | None = None
    quantity: Figure | None = None


class SessionContext(Model):
    """The item that the conversation is about."""

    last_entity_id: Name | None = None
    last_work_name: Name | None = None
    last_spec: Name | None = None
    last_quantity: Positive | None = Field(None, description="In the item's unit.")
    last_section_id: Name | None = None


class LaborContext(Model):
    session_context: SessionContext | None = Field(None, description="Read only when the topic is new.")
    entity_id: Name | None = Field(None, description="The item that a new topic is about.")
    section_id: Name | None = Field(None, description="The section that a new topic is about.")
