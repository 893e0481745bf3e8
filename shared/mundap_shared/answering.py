"""A turn as it happens, which is what a use case hands to a handler."""

from collections.abc import Iterator
from typing import Self

from mundap_shared.frozen import Frozen
from mundap_shared.wire.topics import Message, Turn


class Answering(Frozen):
    question: Message
    answer_id: str
    events: Iterator[str | Turn]
    """The answer's text in fragments, and last the stored turn. Nothing is written until this is drained."""

    @classmethod
    def of(cls, turn: Turn) -> Self:
        """For a turn that is already stored."""
        events: list[str | Turn] = [*turn.assistant_message.content.splitlines(keepends=True), turn]
        return cls(turn.user_message, turn.assistant_message.id, iter(events))

    def result(self) -> Turn:
        (turn,) = (event for event in self.events if isinstance(event, Turn))
        return turn
