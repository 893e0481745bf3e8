"""The phrases of cues.toml, each kind as one pattern."""

import re
from functools import cache

from mundap_shared.packaged import toml_table

_GAP = ".{0,30}?"


def has(kind: str, text: str) -> bool:
    return pattern(kind).search(text) is not None


@cache
def pattern(kind: str) -> re.Pattern[str]:
    return re.compile(_expanded(kind), re.IGNORECASE)


def _expanded(kind: str) -> str:
    phrases = "|".join(_table()[kind].split()).replace("_", " ?").replace("…", _GAP)
    return "(?:" + re.sub(r"<([a-z-]+)>", lambda other: _expanded(other[1]), phrases) + ")"


@cache
def _table() -> dict[str, str]:
    groups = toml_table("mundap.detectors", "cues")
    return {kind: phrases for group in groups.values() for kind, phrases in group.items()}
