"""Why a message is not carried out. The estimate then stays as it was."""

from mundap.labor.chat.estimate import Line
from mundap.labor.chat.requests import Request


class RefusedError(Exception):
    """The message as a whole cannot be carried out. The argument says why, in Korean."""


class NotPlainError(Exception):
    """The gist of a follow-up is in doubt, so none of its words may be left out."""


class WhichLineError(Exception):
    def __init__(self, request: Request, lines: list[Line]) -> None:
        self.request = request
        self.lines = lines


class WhichSizeError(Exception):
    def __init__(self, readings: dict[str, str]) -> None:
        self.readings = readings
        """Each size that the number could be, with the request as it would then read."""
