"""A number, a range or a limit, and whether a row of a table covers it."""

from decimal import Decimal

from mundap_shared.frozen import Frozen, replace


class Span(Frozen):
    low: Decimal | None
    high: Decimal | None
    low_open: bool = False
    high_open: bool = False
    sides: tuple[Decimal, ...] = ()
    """Of a shape such as 390x190x100, which has no ends."""

    @classmethod
    def at(cls, value: Decimal) -> "Span":
        return cls(value, value)

    @property
    def value(self) -> Decimal | None:
        return self.low if self.low == self.high else None

    @property
    def order(self) -> tuple[Decimal, ...]:
        return self.sides or (self.high or self.low or Decimal(0), self.low or Decimal(0))

    def scaled(self, factor: Decimal) -> "Span":
        return replace(self, low=self.low and self.low * factor, high=self.high and self.high * factor)

    def covers(self, asked: "Span") -> bool:
        if self.sides or asked.sides:
            return self.sides == asked.sides
        if asked.value is not None:
            return self._holds(asked.value)
        if self.value is not None:
            return False
        # A limit names the row that ends there; a range must lie within one row.
        if asked.low is None:
            return (asked.high, asked.high_open) == (self.high, self.high_open)
        if asked.high is None:
            return (asked.low, asked.low_open) == (self.low, self.low_open)
        return (self.low is None or self.low <= asked.low) and (self.high is None or asked.high <= self.high)

    def after(self, others: "list[Span]") -> "Span":
        """A row begins where the one before it ends: beside "50 이하", "100 이하" does not cover 30."""
        earlier = [o for o in others if o.high is not None and self.high is not None and o.high < self.high]
        previous = max(earlier, key=lambda span: span.order, default=None)
        if previous is None or self.low not in (None, previous.high):
            return self
        return replace(self, low=previous.high, low_open=not previous.high_open)

    def _holds(self, value: Decimal) -> bool:
        above = self.low is None or value > self.low or (value == self.low and not self.low_open)
        below = self.high is None or value < self.high or (value == self.high and not self.high_open)
        return above and below
