"""One item of the 표준품셈: the labor that a unit of some work takes."""

import hashlib
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any

from mundap.labor.figures import half_up
from mundap_shared.frozen import Frozen
from mundap_shared.wire.citation import Citation
from mundap_shared.wire.labor import Basis, NormName

DIVISIONS = ("공통", "토목", "건축", "기계설비", "유지관리")
_FINEST_PLACES = 8

Place = tuple[str, str, str, str]
"""An item's place within an edition."""


def plain(name: str) -> str:
    """A name without the differences of spacing, case and width that do not change it."""
    return "".join(unicodedata.normalize("NFKC", name).lower().split())


def place_of(division: str, section_id: str, method: str, spec: str) -> Place:
    return division, section_id, plain(method), plain(spec)


def entity_id_of(edition: int, place: Place) -> str:
    """Clients and stored estimates hold these, so the recipe must never change."""
    return f"{edition}-{hashlib.sha256('|'.join(place).encode()).hexdigest()[:12]}"


class Norm(Frozen, dict=True):
    edition: int
    division: str
    section_id: str
    work_name: str
    method: str
    spec: str
    unit: str
    basis: Basis
    per: Decimal
    crew: Mapping[str, Decimal]
    provenance: str
    page: int | None = None
    has_equipment: bool | None = None
    tool_percent: Decimal | None = None

    @cached_property
    def place(self) -> Place:
        return place_of(self.division, self.section_id, self.method, self.spec)

    @cached_property
    def entity_id(self) -> str:
        return entity_id_of(self.edition, self.place)

    @property
    def section(self) -> str:
        return f"{self.division} {self.section_id}"

    @property
    def label(self) -> str:
        """Searching for this text finds this item."""
        return " ".join(filter(None, (self.work_name, self.method, self.spec)))

    def days_per_unit(self, per: Decimal | None = None) -> dict[str, Decimal]:
        """Worker-days by trade. A crew's are rounded by the size of its daily output (공통 1-2-8)."""
        per = per or self.per
        places = 2 + max(per.adjusted(), 0) if self.basis is Basis.CREW_DAY else _FINEST_PLACES
        return {trade: half_up(days / per, places).normalize() for trade, days in self.crew.items()}

    def citation(self) -> Citation:
        title = f"{self.work_name} ({self.page}쪽)" if self.page else self.work_name
        return Citation(source=f"{self.edition} 건설공사 표준품셈", article=self.section, title=title)

    def named(self) -> dict[str, Any]:
        """The fields that every wire model of an item begins with."""
        return {field: getattr(self, field) for field in NormName.model_fields}
