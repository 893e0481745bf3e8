"""Whether a message could be about labor, from a few words and without the book."""

from enum import IntEnum

from mundap.labor.chat.phrases import says


class Cue(IntEnum):
    FOREIGN = 0
    """It is about a tax, or about money in a family."""
    NONE = 1
    WORK = 2
    """A word that the book uses, and so does everyday speech."""
    TRADE = 3
    """A word that only estimators use."""


def cue_in(text: str, *, in_an_estimate: bool) -> Cue:
    if says("cues.transfer", text):
        return Cue.FOREIGN
    family = says("cues.family", text)
    if says("cues.tax", text) or (family and says("cues.money", text)):
        return Cue.TRADE if says("cues.measured", text) else Cue.FOREIGN
    if says("cues.trade", text):
        return Cue.WORK if family and not says("cues.measured", text) else Cue.TRADE
    if family and in_an_estimate and says("cues.length", text):
        return Cue.NONE
    if family or says("cues.money", text):
        return Cue.FOREIGN
    return Cue.WORK if says("cues.work", text) or says("cues.wage", text) else Cue.NONE
