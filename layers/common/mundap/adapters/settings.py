"""Settings: the environment, and for keys also Secrets Manager."""

import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from mundap.adapters.aws import new_client
from mundap_shared.errors import Code, MundapError

if TYPE_CHECKING:
    from aws_lambda_powertools.utilities.parameters import SecretsProvider

SECRET_SECONDS = 300
"""How long a rotated key may go unnoticed."""


class Settings:
    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        self.environment = environment

    def get(self, name: str, default: str = "") -> str:
        return self.environment.get(name, "").strip() or default

    def key(self, name: str) -> str:
        """A variable, else that field of the JSON secret that MUNDAP_SECRET names. Empty when there is neither."""
        secret = self.get("MUNDAP_SECRET")
        return self.get(name) or (str(self._fields(secret).get(name) or "").strip() if secret else "")

    @cached_property
    def _secrets(self) -> "SecretsProvider":
        from aws_lambda_powertools.utilities.parameters import SecretsProvider

        # The default provider's client would wait a minute for each attempt.
        return SecretsProvider(boto3_client=new_client("secretsmanager"))

    def _fields(self, secret: str) -> dict[str, object]:
        from aws_lambda_powertools.utilities.parameters import GetParameterError, TransformParameterError

        try:
            fields = self._secrets.get(secret, transform="json", max_age=SECRET_SECONDS)
        except (GetParameterError, TransformParameterError) as error:
            raise MundapError(
                Code.STORE_UNAVAILABLE, "서버의 API 키를 읽지 못했습니다. 잠시 후 다시 시도해 주세요."
            ) from error
        return fields if isinstance(fields, dict) else {}
