"""The patterns of phrases.toml."""

import re
from functools import cache

from mundap_shared.packaged import toml_table


def _table() -> dict[str, dict[str, str]]:
    return toml_table("mundap.tax.gift_chat.reading", "phrases")


@cache
def rows(group: str) -> dict[str, str]:
    return {name: _expanded(source) for name, source in _table()[group].items()}


def _expanded(source: str) -> str:
    return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{_expanded(_table()['parts'][name[1]])})", source)


def is_all(group: str, row: str, chars: str) -> bool:
    return re.fullmatch(rows(group)[row], chars) is not None
