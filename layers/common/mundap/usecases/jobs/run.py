"""One run of a job: its time, its tally, and going through a listing without stopping at a failure."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from mundap_shared.deadline import Deadline
from mundap_shared.frozen import field
from mundap_shared.ports import Bus, Key, Services

PAGE = 100

Outcome = Literal["checked", "busy", "messages", "events", "deletions", "files_removed", "failed"]


class Run(Struct):
    services: Services
    bus: Bus
    deadline: Deadline
    report: Callable[[Exception, str], object]
    """Told of each failure, with the partition that it concerns."""
    tally: Counter[Outcome] = field(default_factory=Counter)
    finished: bool = True
    """False once work has been left for the next run."""

    def summary(self) -> dict[str, int]:
        return {"finished": self.finished} | {str(outcome): number for outcome, number in self.tally.items()}

    def has_time(self) -> bool:
        self.finished = self.finished and self.deadline.remaining > 0
        return self.finished

    def listed(self, listing: str, before: str | None = None) -> Iterator[Key]:
        """Keys for as long as there is time. The index lags, so what they name must be read before it is believed."""
        while page := self.services.table.listing(listing, before, PAGE):
            for _, key in page:
                if not self.has_time():
                    return
                yield key
            before = page[-1][0]

    @contextmanager
    def isolated(self, partition: str) -> Iterator[None]:
        """Work that fails stays listed, for the next run to try again."""
        try:
            yield
        except Exception as error:
            self.tally["failed"] += 1
            self.report(error, partition)
