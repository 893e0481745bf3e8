"""A planning question, as it is stored while the facts that it needs are asked for."""

from mundap.tax.what_if import Ask
from mundap_shared.wire.base import Model

GOAL = "goal"
NAMES_A_SUM = (Ask.NET, Ask.BUDGET)


class Goal(Model):
    """Stored among the form's values, so a field never changes meaning."""

    ask: Ask
    amount: int = 0
    """What must be left after tax, or the most tax to pay."""

    @property
    def finds_the_value(self) -> bool:
        return self.ask in (*NAMES_A_SUM, Ask.ROOM, Ask.RENEWAL)
