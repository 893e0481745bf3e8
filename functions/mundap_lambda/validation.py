"""Pydantic's findings as one Korean error that names each field."""

from collections.abc import Mapping, Sequence
from typing import Any

from mundap_shared.errors import MundapError, invalid
from mundap_shared.wire.chat import BODY_TAGS

FIELDS_NAMED = 10
_NAME_CHARS = 64

_OBJECT = "JSON 객체여야 합니다."
_INTEGER = "정수여야 합니다."
_ONE_OF = "{expected} 중 하나여야 합니다."
_MESSAGES = {
    "korean": "{message}",
    "missing": "필수 항목입니다.",
    "extra_forbidden": "알 수 없는 항목입니다.",
    "model_type": _OBJECT,
    "model_attributes_type": _OBJECT,
    "dict_type": _OBJECT,
    "list_type": "배열이어야 합니다.",
    "int_type": _INTEGER,
    "int_parsing": _INTEGER,
    "bool_type": "true 또는 false여야 합니다.",
    "string_type": "문자열이어야 합니다.",
    "string_pattern_mismatch": "{pattern} 형식이어야 합니다.",
    "string_too_short": "{min_length}자 이상이어야 합니다.",
    "string_too_long": "{max_length:,}자까지 입력할 수 있습니다.",
    "too_short": "{min_length}개 이상이어야 합니다.",
    "too_long": "{max_length:,}개까지 보낼 수 있습니다.",
    "greater_than": "{gt:,}보다 커야 합니다.",
    "greater_than_equal": "{ge:,} 이상이어야 합니다.",
    "less_than": "{lt:,} 미만이어야 합니다.",
    "less_than_equal": "{le:,} 이하여야 합니다.",
    "enum": _ONE_OF,
    "literal_error": _ONE_OF,
}


def korean_error(findings: Sequence[Mapping[str, Any]]) -> MundapError:
    return invalid({_field(finding["loc"]): _message(finding) for finding in findings[:FIELDS_NAMED]})


def _field(location: Sequence[str | int]) -> str:
    """("body", "prior_gifts", 0, "value") → prior_gifts[0].value"""
    source, *steps = (step for step in location if step not in BODY_TAGS)
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:_NAME_CHARS]}" for step in steps)
    return path.removeprefix(".") or str(source)


def _message(finding: Mapping[str, Any]) -> str:
    context = dict(finding.get("ctx") or {})
    if "expected" in context:
        context["expected"] = context["expected"].replace(" or ", ", ")
    return _MESSAGES.get(finding["type"], "올바른 값이 아닙니다.").format_map(context)
