"""The data files that sit beside the code."""

import tomllib
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any


def packaged(package: str, name: str) -> bytes:
    return files(package).joinpath(name).read_bytes()


@cache
def toml_table(package: str, name: str) -> dict[str, Any]:
    """Read on first use and then shared, so never change one. Fractions stay exact."""
    return tomllib.loads(packaged(package, f"{name}.toml").decode(), parse_float=Decimal)
