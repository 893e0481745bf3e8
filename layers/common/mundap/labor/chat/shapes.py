"""A rectangle or a box, in one notation: "3m x 4m" and "가로 3m 세로 4m" are written again as 3x4m."""

import re
from decimal import Decimal

from mundap.labor.chat.phrases import phrase, phrase_for, says
from mundap.labor.units import unit_named


def in_one_notation(text: str) -> str:
    text = phrase_for("shapes.unit_first", text).sub(lambda row: row["quantity"] + row["unit"], text)
    if not says("shapes.sign", text):
        return text
    return phrase("shapes.sides").sub(_rewritten, phrase("shapes.labelled").sub(r"\g<side> ", text))


def _rewritten(match: re.Match[str]) -> str:
    groups = [(match[name], match[f"{name}_unit"]) for name in ("first", "second", "third") if match[name]]
    sides = [(Decimal(number.replace(",", "")), unit_named(unit or match["second_unit"])) for number, unit in groups]
    # "100mm x 6m" is a pipe and its length.
    if sides[0][1] != sides[1][1] and not match["across"]:
        return match[0]
    unit = max((unit for _, unit in sides), key=lambda unit: unit.size)
    return "x".join(f"{(number * own.size / unit.size).normalize():f}" for number, own in sides) + unit.name
