"""The port to the language model."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Literal, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel

from mundap_shared.deadline import Deadline
from mundap_shared.frozen import Frozen
from mundap_shared.wire.usage import Usage

M = TypeVar("M", bound=BaseModel)
Role = Literal["user", "assistant"]


class Tier(StrEnum):
    FAST = "fast"
    STANDARD = "standard"
    DEEP = "deep"


class Speech(NamedTuple):
    role: Role
    text: str


class Prompt(Frozen):
    tier: Tier
    system: tuple[str, ...]
    """At most four blocks, the most stable first. Each ends a prefix that the API may cache."""
    messages: tuple[Speech, ...]
    """They begin and end with the user, and none is blank."""
    max_tokens: int
    """Thinking counts toward it."""
    effort: Literal["low", "medium", "high"] | None = None
    seconds: float | None = None
    """A limit below the request's own, for a call that is not worth waiting for."""
    retries: int = 2


class Session(Protocol):
    """One request's calls to the model. Every failure is a MundapError with a MODEL code."""

    @property
    def usage(self) -> Usage:
        """Of all calls so far, the failed ones too."""

    def stream(self, prompt: Prompt) -> Iterator[str]:
        """A reply's text as it is written, continued past the token limit. It is whole only if nothing is raised."""

    def extract(self, prompt: Prompt, schema: type[M]) -> M:
        """One call for structured output."""


class LanguageModel(Protocol):
    @property
    def configured(self) -> bool: ...

    @property
    def daily_tokens(self) -> int:
        """What one user may spend in a day."""

    def session(self, deadline: Deadline) -> Session: ...
