"""The pre-screen: what the fast model says of an idea. These are facts to judge by, and no verdict."""

import re
import unicodedata
from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from mundap.prompts import instructions, tagged
from mundap_shared.model import Prompt, Speech, Tier

MAX_TOKENS = 4_000
SECONDS = 45

Complexity = Literal["LOW", "MEDIUM", "HIGH", "VERY_HIGH"]
Availability = Literal["AVAILABLE_FREE", "AVAILABLE_PAID", "BUILDABLE", "UNAVAILABLE"]
PlatformStatus = Literal["NONE", "OPEN", "REVIEW_REQUIRED", "ENTERPRISE_ONLY", "DEPRECATED"]


class DataDependency(BaseModel):
    name: str
    status: Availability
    detail: str


class PlatformRisk(BaseModel):
    status: PlatformStatus
    platform: str | None = None
    detail: str | None = None


class LegalRisk(BaseModel):
    severity: Literal["NONE", "CAUTION", "HIGH_RISK"]
    category: Literal["개인정보", "저작권", "초상권", "약관위반", "인허가", "기타"]
    detail: str


class WebQueries(BaseModel):
    competitors: str
    trends: str
    technical: str
    korean: str | None = None


class Screening(BaseModel):
    # The model writes the fields in this order, so it gives its reason before it classifies.
    reason: str
    classification: Literal["SEARCHABLE", "AMBIGUOUS", "IMPOSSIBLE"]
    complexity: Complexity
    data_dependencies: list[DataDependency]
    platform_risk: PlatformRisk
    legal_risks: list[LegalRisk]
    github_queries: list[str]
    github_queries_ko: list[str] = Field(default_factory=list)
    topics: list[str]
    tavily_queries: WebQueries

    @property
    def impossible(self) -> bool:
        return self.classification == "IMPOSSIBLE"

    @property
    def grave_risks(self) -> list[LegalRisk]:
        return [risk for risk in self.legal_risks if risk.severity == "HIGH_RISK"]


def screening_prompt(idea: str, today: date) -> Prompt:
    request = tagged(today=str(today), idea=unicodedata.normalize("NFKC", idea))
    return Prompt(Tier.FAST, (instructions("idea_screen"),), (Speech("user", request),), MAX_TOKENS, seconds=SECONDS)


def identity(idea: str) -> str:
    """The same for ideas that differ only in spacing, case, width or closing punctuation."""
    return re.sub(r"[\s\u200b\ufeff]", "", unicodedata.normalize("NFKC", idea).casefold()).rstrip(".!?~")
