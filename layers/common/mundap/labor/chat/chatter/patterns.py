"""The rows of patterns.toml."""

import re
from functools import cache

from mundap.labor.chat.phrases import expanded, says
from mundap.labor.tables import table

_WORDS_OF_A_STORY = 4


@cache
def pattern(name: str) -> re.Pattern[str]:
    """`name` is a group and a row: "after.more"."""
    group, row = name.split(".")
    return re.compile("|".join(map(expanded, table("chat/chatter/patterns")[group][row])))


def has(name: str, text: str) -> bool:
    return pattern(name).search(text) is not None


def has_any(names: tuple[str, ...], text: str) -> bool:
    return any(has(name, text) for name in names)


def first_of(group: str, text: str) -> str | None:
    """The first row of the group that the text has."""
    return next((row for row in table("chat/chatter/patterns")[group] if has(f"{group}.{row}", text)), None)


def is_site_talk(text: str) -> bool:
    """Whether money, a relative or a 공제 is spoken of as on a building site, and not as in a tax case."""
    is_kin, is_money, gives = has("subjects.kin", text), says("cues.money", text), has("subjects.giving", text)
    if has("subjects.tax", text) or (is_kin and (gives or (is_money and not has("subjects.site", text)))):
        return False
    is_a_story = (is_kin or is_money) and not gives and len(text.split()) >= _WORDS_OF_A_STORY
    return is_a_story or has("subjects.site", text) or says("cues.trade", text) or says("cues.work", text)
