"""Reading a request's JSON body, within the limits."""

import base64
import binascii
from typing import Any

from pydantic_core import from_json

from mundap_lambda.stream import Event
from mundap_shared import limits
from mundap_shared.errors import Code, MundapError


def body_text(event: Event) -> str:
    body: str = event.get("body") or ""
    try:
        raw = base64.b64decode(body) if event.get("isBase64Encoded") else body.encode()
        if len(raw) > limits.BODY_BYTES:
            raise body_too_large()
        return raw.decode("utf-8-sig")
    except (UnicodeError, binascii.Error):
        raise MundapError(Code.MALFORMED_JSON) from None


def body_too_large() -> MundapError:
    return MundapError(Code.TOO_LARGE, f"요청 본문은 {limits.BODY_BYTES // 2**20}MB까지 보낼 수 있습니다.")


def parse_json(text: str) -> Any:
    """Unlike the standard parser, this one refuses NaN and lone surrogates, which could not be stored."""
    try:
        value = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise (_too_deep() if "recursion limit" in str(error) else MundapError(Code.MALFORMED_JSON)) from None
    level = [value]
    for _ in range(limits.JSON_DEPTH):
        level = [child for parent in level for child in _children(parent)]
    if any(isinstance(child, dict | list) for child in level):
        raise _too_deep()
    return value


def _children(value: Any) -> Any:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _too_deep() -> MundapError:
    return MundapError(Code.INVALID, f"JSON은 {limits.JSON_DEPTH}단계까지만 중첩할 수 있습니다.")
