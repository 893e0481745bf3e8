"""The base of the code's own immutable values. What crosses the API or is stored is a pydantic model instead.

A dataclass takes half a millisecond to define, and a chat turn would define over a hundred before it could answer.
"""

from typing import TYPE_CHECKING, dataclass_transform

from msgspec import Struct, field

if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the field names only for this one.
else:
    from msgspec.structs import replace

__all__ = ["Frozen", "field", "replace"]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen(Struct, frozen=True):
    """Written like a frozen dataclass. A subclass that has a `cached_property` also says `dict=True`."""
