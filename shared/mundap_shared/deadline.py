"""The moment by which a request's work must be over."""

import time
from typing import Self

from mundap_shared.frozen import Frozen


class Deadline(Frozen):
    at: float
    """On the monotonic clock."""

    @classmethod
    def after(cls, seconds: float) -> Self:
        return cls(time.monotonic() + seconds)

    @property
    def remaining(self) -> float:
        return max(0.0, self.at - time.monotonic())

    def within(self, seconds: float) -> Self:
        """For a step that may take this long at most."""
        return self.after(min(seconds, self.remaining))
