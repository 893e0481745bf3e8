"""The running estimate, as the form stores it. Fields may be added, with defaults, and never changed."""

from datetime import date
from decimal import Decimal
from typing import Any, Self

from mundap.labor.figures import written
from mundap.labor.norms import plain
from mundap_shared.records import Json
from mundap_shared.wire.base import Model
from mundap_shared.wire.labor import LaborCostInput, LaborItem, Surcharge


class _Changeable(Model):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Amount(Model):
    quantity: Decimal
    unit: str | None = None
    """None for the item's own."""

    def written(self, own_unit: str = "") -> str:
        return f"{written(self.quantity)}{self.unit or own_unit}"


class Line(_Changeable):
    number: int
    """What the user calls it by. It stays the same when another line is removed."""
    said: tuple[str, ...] = ()
    """What to search for: the messages about the item, or its name once it is known."""
    section: str | None = None
    entity_id: str | None = None
    assumptions: tuple[str, ...] = ()
    amount: Amount | None = None
    offered: tuple[Amount, ...] = ()
    """What the quantity may be, when a message left that in doubt."""
    thickness_mm: Decimal | None = None
    height_m: Decimal | None = None
    excluded_trades: tuple[str, ...] = ()
    surcharges: tuple[Surcharge, ...] = ()
    wage_premium_percent: Decimal | None = None
    unread: tuple[str, ...] = ()
    """Words that were not understood. There is no figure until the user lets them go."""

    @property
    def has_other_figures(self) -> bool:
        """Beside its quantity, so that a bare number may be about one of them."""
        return bool(self.surcharges or self.wage_premium_percent or self.height_m or self.thickness_mm)

    def doubting(self, *words: str) -> "Line":
        return self.but(unread=tuple(dict.fromkeys((*self.unread, *words)))) if words else self

    def reread(self, text: str) -> "Line":
        """Words that come again get another reading, and so lose the doubt of the first."""
        unread = tuple(word for word in self.unread if word.isdigit() or plain(word) not in plain(text))
        return self if unread == self.unread else self.but(unread=unread)

    def item(self) -> LaborItem:
        return LaborItem(
            entity_id=self.entity_id,
            quantity=self.amount.quantity if self.amount else Decimal(1),
            unit=self.amount.unit if self.amount else None,
            thickness_mm=self.thickness_mm,
            height_m=self.height_m,
            excluded_trades=list(self.excluded_trades),
            surcharges=list(self.surcharges),
            wage_premium_percent=self.wage_premium_percent,
        )


class Estimate(_Changeable):
    lines: tuple[Line, ...] = ()
    focus: int = 0
    """The number of the line that is being talked about."""
    as_of: date | None = None
    small_job_minimum: bool = False
    page: int = 0
    """Of the open question's options."""
    replaced: Line | None = None
    """The only line there was, after a question about another item took its place."""
    previous: "Estimate | None" = None
    """Before the last change, for taking it back."""

    @property
    def current(self) -> Line | None:
        return self.line(self.focus)

    @property
    def is_a_single_query(self) -> bool:
        """One item, and not what was just left of a longer list."""
        return len(self.lines) == 1 and not (self.previous and len(self.previous.lines) > 1)

    @property
    def next_number(self) -> int:
        return max((line.number for line in self.lines), default=0) + 1

    def line(self, number: int) -> Line | None:
        return next((line for line in self.lines if line.number == number), None)

    def with_line(self, line: Line) -> "Estimate":
        by_number = {other.number: other for other in (*self.lines, line)}
        return self.but(lines=tuple(by_number.values()), focus=line.number)

    def without(self, number: int) -> "Estimate":
        lines = tuple(line for line in self.lines if line.number != number)
        return self.but(lines=lines, focus=lines[-1].number if lines else 0)

    def request(self) -> LaborCostInput:
        items = [line.item() for line in self.lines]
        return LaborCostInput(as_of=self.as_of, items=items, small_job_minimum=self.small_job_minimum)

    def values(self) -> Json:
        """Every slot, with None for one that is empty."""
        return dict.fromkeys(Estimate.model_fields) | self.model_dump(mode="json", exclude_defaults=True)
