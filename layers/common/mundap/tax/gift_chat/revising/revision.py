"""What one part of a follow-up would change, and how sure that is."""

from enum import IntEnum

from mundap.tax.gift_chat.case import Changes
from mundap_shared.frozen import Frozen


class Certainty(IntEnum):
    POSSIBLE = 0
    """Left to the ordinary reader."""
    LIKELY = 1
    """Asked about, unless the ordinary reader makes something of it."""
    DOUBTFUL = 2
    """Asked about in any case."""
    SURE = 3


class Revision(Frozen):
    changes: Changes
    certainty: Certainty


UNREAD = Revision({}, Certainty.POSSIBLE)
"""A figure that may matter, so that the rest of the message is not taken without it."""


def certainty(*, is_sure: bool, is_likely: bool) -> Certainty:
    return Certainty.SURE if is_sure else Certainty.LIKELY if is_likely else Certainty.POSSIBLE
