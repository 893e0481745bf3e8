"""What the AWS adapters share. boto3 takes longer to import than a calculation, so it loads on first use."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mundap_shared.errors import Code, MundapError

if TYPE_CHECKING:
    from botocore.config import Config


def client_config() -> "Config":
    from botocore.config import Config

    # Three attempts end well inside API Gateway's 29 seconds, so the client gets our error and not its.
    return Config(connect_timeout=2, read_timeout=5, retries={"mode": "standard", "total_max_attempts": 3})


@contextmanager
def store_call() -> Iterator[None]:
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise MundapError(Code.STORE_UNAVAILABLE) from error
