"""Where the handlers meet AWS: the only place that reads the environment."""

import os
from collections.abc import Callable
from functools import cache

from mundap.adapters.dynamodb import DynamoTable
from mundap.adapters.s3 import S3Blobs
from mundap_lambda.api import Api
from mundap_lambda.stream import Context, Event, Handler, Reply
from mundap_shared.ports import Clock, Services

Routes = Callable[[Api, Services], None]


def aws_services(clock: Clock) -> Services:
    """Nothing connects until it is used, so a function without a store needs neither setting."""
    return Services(DynamoTable(os.getenv("MUNDAP_TABLE", "")), S3Blobs(os.getenv("MUNDAP_BUCKET", "")), clock)


def build(routes: Routes, services: Services, cors_origin: str | None = None) -> Api:
    api = Api(cors_origin)
    routes(api, services)
    return api


def lambda_handler(routes: Routes) -> Handler:
    """A handler that wires itself on its first call, so importing it reads nothing."""

    @cache
    def api() -> Api:
        return build(routes, aws_services(Clock()), os.getenv("MUNDAP_CORS_ORIGIN"))

    def handler(event: Event, context: Context) -> Reply:
        return api()(event, context)

    return handler
