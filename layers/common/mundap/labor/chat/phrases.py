"""The patterns of phrases.toml, and taking what they match out of a message."""

import re
from collections.abc import Iterator
from functools import cache

from mundap.labor.tables import table

_NOTHING = re.compile("(?!)")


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


@cache
def needs_of(name: str) -> list[str]:
    group, row = name.split(".")
    words: str = table("chat/phrases")["needs"].get(group, {}).get(row, "")
    return words.split()


def may_say(name: str, text: str) -> bool:
    """False when the text has none of the words that the row needs."""
    needs = needs_of(name)
    return not needs or any(map(text.replace(" ", "").__contains__, needs))


def phrase_for(name: str, text: str) -> re.Pattern[str]:
    """As good as the row's pattern for this text, and free where that could not match."""
    return phrase(name) if may_say(name, text) else _NOTHING


def says(name: str, text: str) -> bool:
    return phrase_for(name, text).search(text) is not None


def blanked(text: str, start: int, end: int) -> str:
    """Spaces take the place of what was read, so that positions stay as they were."""
    return text[:start] + " " * (end - start) + text[end:]


def without(name: str, text: str) -> str:
    return phrase_for(name, text).sub(lambda match: " " * len(match[0]), text)


def without_any(group: str, text: str) -> str:
    for match in list(_matches(group, text)):
        text = blanked(text, *match.span())
    return text


def _matches(group: str, text: str) -> Iterator[re.Match[str]]:
    """What one pattern of all the group's rows would find. None of them may match an empty text."""
    ahead = [phrase_for(f"{group}.{row}", text).search(text) for row in rows(group)]
    while first := min(filter(None, ahead), key=re.Match.start, default=None):
        yield first
        end = first.end()
        ahead = [match if match.start() >= end else match.re.search(text, end) for match in ahead if match]
