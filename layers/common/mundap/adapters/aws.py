"""What the AWS adapters share. The SDK takes longer to import than a calculation, so it loads on first use."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mundap_shared.errors import Code, MundapError


def new_client(service: str, **options: Any) -> Any:
    """From botocore, since boto3 would also import a transfer manager and multiprocessing."""
    from botocore.config import Config
    from botocore.loaders import Loader
    from botocore.session import Session

    class OneService(Loader):
        def list_available_services(self, type_name: str) -> list[str]:
            """botocore would look into the folders of all its 400 services, twice, to see that this one exists."""
            return [service]

    session = Session()
    session.register_component("data_loader", OneService())
    # Three attempts end well inside API Gateway's 29 seconds, so the client gets our error and not its.
    config = Config(connect_timeout=2, read_timeout=5, retries={"mode": "standard", "total_max_attempts": 3}, **options)
    return session.create_client(service, config=config)


@contextmanager
def store_call() -> Iterator[None]:
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise MundapError(Code.STORE_UNAVAILABLE) from error
