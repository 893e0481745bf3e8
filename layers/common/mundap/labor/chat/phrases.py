"""The patterns of phrases.toml, and taking what they match out of a message."""

import re
from functools import cache

from mundap.labor.tables import table


def rows(group: str) -> dict[str, str]:
    found: dict[str, str] = table("chat/phrases")[group]
    return found


def expanded(source: str) -> str:
    return re.sub(r"\{([a-z]+)\}", lambda name: _part(name[1]), source).replace(" ", r"\x20?")


@cache
def _part(name: str) -> str:
    return f"(?:{expanded(rows('parts')[name])})"


def source_of(name: str) -> str:
    """`name` is a group and a row: "asks.cost"."""
    group, row = name.split(".")
    return "|".join(f"(?:{expanded(source)})" for source in table("chat/phrases")[group][row])


@cache
def phrase(name: str) -> re.Pattern[str]:
    return re.compile(source_of(name))


def says(name: str, text: str) -> bool:
    return phrase(name).search(text) is not None


def blanked(text: str, start: int, end: int) -> str:
    """Spaces take the place of what was read, so that positions stay as they were."""
    return text[:start] + " " * (end - start) + text[end:]


def without(name: str, text: str) -> str:
    return phrase(name).sub(lambda match: " " * len(match[0]), text)
