"""What a handler takes and returns. The streaming runtime imports this, so it uses the standard library alone."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol


class Context(Protocol):
    """The part of Lambda's context object that handlers use."""

    @property
    def aws_request_id(self) -> str: ...

    def get_remaining_time_in_millis(self) -> int: ...


class Stream(NamedTuple):
    """A reply on a streaming route. Its consumer drains `chunks`, even after the client has left."""

    status: int
    headers: dict[str, str]
    chunks: Iterator[bytes]


Event = dict[str, Any]
Reply = dict[str, Any] | Stream
Handler = Callable[[Event, Context], Reply]
