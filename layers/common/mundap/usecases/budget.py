"""What each user has spent on the model, day by day, and the daily limit on it."""

from datetime import date, datetime, timedelta
from functools import reduce

from pydantic import Field

from mundap.store.addresses import Address, Owner
from mundap.store.transaction import Transaction, decode
from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import Key, Services
from mundap_shared.records import Lease, Record
from mundap_shared.wire.usage import Budget, DayUsage, Spending, UsageReport

RESERVED_TOKENS = 20_000
"""What a turn is taken to cost until it says what it did: about that of an analysis, the dearest kind."""
_RESERVED_IN_FULL = "작성 중인 답변에 오늘 남은 AI 사용량이 모두 잡혀 있습니다. 그 답변이 끝난 뒤 다시 시도해 주세요."


class Ledger(Record):
    """It is kept apart from the topics, so deleting one gives no tokens back."""

    spent: DayUsage
    unsettled: dict[str, datetime] = Field(default_factory=dict)
    """The turns that have not said what they spent: each lease's token, and when it runs out."""

    def used(self, now: datetime) -> int:
        """A turn whose function died keeps its reservation for good."""
        return self.spent.budgeted_tokens + RESERVED_TOKENS * sum(until <= now for until in self.unsettled.values())

    @property
    def committed(self) -> int:
        return self.spent.budgeted_tokens + RESERVED_TOKENS * len(self.unsettled)


class Reservation:
    """A turn's place in the budget of the day on which it began."""

    def __init__(self, tx: Transaction, services: Services, owner: Owner, lease: Lease) -> None:
        """Refuses a model call that cannot be made or may not be."""
        if not services.model.configured:
            raise MundapError(Code.MODEL_NOT_CONFIGURED)
        self._lease, self._day = lease, services.clock.today()
        self._address = _ledger(owner, self._day)
        ledger, limit = self._read(tx), services.model.daily_tokens
        if ledger.committed >= limit:
            used = ledger.used(tx.now)
            message = _RESERVED_IN_FULL if used < limit else None
            raise MundapError(Code.BUDGET_SPENT, message, {"daily_tokens": limit, "used_today": used})

    def take(self, tx: Transaction) -> None:
        ledger = self._read(tx)
        unsettled = ledger.unsettled | {self._lease.token: self._lease.until}
        tx.put(self._address, ledger.model_copy(update={"unsettled": unsettled}))

    def settle(self, tx: Transaction, spending: Spending) -> None:
        """Once only, since a commit that seemed to fail may have gone through."""
        ledger = self._read(tx)
        unsettled = dict(ledger.unsettled)
        if unsettled.pop(self._lease.token, None):
            spent = ledger.spent.plus(spending)
            tx.put(self._address, ledger.model_copy(update={"spent": spent, "unsettled": unsettled}))

    def _read(self, tx: Transaction) -> Ledger:
        return tx.get(self._address) or Ledger(spent=DayUsage(day=self._day))


def _ledger(owner: Owner, day: date) -> Address[Ledger]:
    return Address(Key(f"{owner.partition}#usage", day.isoformat()), Ledger)


def usage_report(services: Services, owner: Owner, day_count: int) -> UsageReport:
    today = services.clock.today()
    before = _ledger(owner, today - timedelta(days=day_count)).key
    items, _ = services.table.query(before.partition, "", before.sort, day_count)
    ledgers = [decode(item, Ledger) for item in items]
    days = [ledger.spent for ledger in ledgers if ledger.spent.model_calls and ledger.spent.day <= today]
    used = sum(ledger.used(services.clock.now()) for ledger in ledgers if ledger.spent.day == today)
    limit = services.model.daily_tokens
    return UsageReport(
        **dict(reduce(Spending.plus, days, Spending())),
        days=days,
        budget=Budget(daily_tokens=limit, used_today=used, remaining_today=max(0, limit - used)),
        model_configured=services.model.configured,
    )
