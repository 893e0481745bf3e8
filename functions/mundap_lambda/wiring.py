"""Where the handlers meet AWS and the other services."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from mundap.adapters.claude import Claude
from mundap.adapters.dynamodb import DynamoTable
from mundap.adapters.s3 import S3Blobs
from mundap.adapters.settings import Settings
from mundap_lambda.api import Api
from mundap_lambda.collector import keep_all_so_far
from mundap_lambda.metrics import MeteredModel
from mundap_lambda.stream import Context, Event, Handler, Reply
from mundap_shared.ports import Blobs, Clock, Services, Table

if TYPE_CHECKING:
    from mundap_shared.search import Sources

Routes = Callable[[Api, Services], None]


def wired(table: Table, blobs: Blobs, clock: Clock, settings: Settings) -> Services:
    """Nothing connects until it is used, so a function needs no setting for what it does not use."""

    @cache
    def sources() -> "Sources":
        from mundap.adapters.sources import search_services

        return search_services(settings)

    return Services(table, blobs, clock, MeteredModel(Claude(settings)), sources)


def aws_services(clock: Clock) -> Services:
    settings = Settings()
    return wired(DynamoTable(settings.get("MUNDAP_TABLE")), S3Blobs(settings.get("MUNDAP_BUCKET")), clock, settings)


def build(routes: Routes, services: Services, cors_origin: str | None = None) -> Api:
    api = Api(cors_origin)
    routes(api, services)
    return api


def lambda_handler(routes: Routes) -> Handler:
    """A handler that wires itself on its first call, so importing it reads nothing."""
    api: Api | None = None

    def handler(event: Event, context: Context) -> Reply:
        nonlocal api
        if api:
            return api(event, context)
        api = build(routes, aws_services(Clock()), Settings().get("MUNDAP_CORS_ORIGIN"))
        try:
            return api(event, context)
        finally:
            keep_all_so_far()

    return handler
