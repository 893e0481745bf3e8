"""The TOML tables that sit beside the code, each read on first use."""

import tomllib
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any


def packaged(path: str) -> bytes:
    return files("mundap.labor").joinpath(path).read_bytes()


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(packaged(f"{name}.toml").decode(), parse_float=Decimal)


@cache
def listed(name: str, *rows: str) -> frozenset[str]:
    """The words of some rows of a table."""
    return frozenset(word for row in rows for word in table(name)[row].split())
