"""The TOML tables that sit beside the code, each read on first use."""

from functools import cache
from typing import Any

from mundap_shared.packaged import toml_table


def table(name: str) -> dict[str, Any]:
    return toml_table("mundap.labor", name)


@cache
def listed(name: str, *rows: str) -> frozenset[str]:
    """The words of some rows of a table."""
    return frozenset(word for row in rows for word in table(name)[row].split())
