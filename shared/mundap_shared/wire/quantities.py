"""Field types that the labor routes and the chat body share."""

import re
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, WithJsonSchema

from mundap_shared.wire.base import refuse


def _as_written(value: Any) -> Decimal:
    """A JSON number of at most 15 digits survives its parser's float, so these are the digits sent."""
    if isinstance(value, bool) or not isinstance(value, int | float | str | Decimal):
        raise refuse("숫자여야 합니다.")
    text = value if isinstance(value, str) else f"{Decimal(str(value)).normalize():f}"
    if not re.fullmatch(r"-?\d{1,9}(\.\d{1,6})?", text, re.ASCII):
        raise refuse("10억 미만이고 소수 여섯째 자리까지인 숫자여야 합니다.")
    return Decimal(text)


def _above_zero(value: Decimal) -> Decimal:
    if value <= 0:
        raise refuse("0보다 커야 합니다.")
    return value


def json_number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


Figure = Annotated[Decimal, PlainSerializer(json_number, when_used="json"), WithJsonSchema({"type": "number"})]
Number = Annotated[Figure, BeforeValidator(_as_written)]
Positive = Annotated[Number, AfterValidator(_above_zero)]
Name = Annotated[str, Field(max_length=200)]
