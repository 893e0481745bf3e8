"""Tax law as dated data: the figures are in tables.toml and the articles in citations.toml."""

from mundap.tax.law.citations import cite
from mundap.tax.law.in_force import (
    Law,
    MissingLawError,
    checked_through,
    extra_holidays,
    first_derivable_day,
    first_supported_day,
    interest_periods,
    law_on,
)
from mundap.tax.law.tables import Bracket, Support

__all__ = [
    "Bracket",
    "Law",
    "MissingLawError",
    "Support",
    "checked_through",
    "cite",
    "extra_holidays",
    "first_derivable_day",
    "first_supported_day",
    "interest_periods",
    "law_on",
]
