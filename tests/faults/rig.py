"""The handlers on stores that a saboteur stands in front of, and that start empty for every trial."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import count

from moto import mock_aws

from mundap.adapters.dynamodb import DynamoTable
from mundap.adapters.s3 import S3Blobs
from mundap.adapters.settings import Settings
from mundap_lambda.wiring import wired
from mundap_local.stores import open_sqlite, provision
from mundap_shared.ports import Clock
from tests.faults.injection import Saboteur, Tapped, TappedModel, aws_error, port_error
from tests.integration.watching import Bus
from tests.support import TODAY, Client

PAST_THE_LEASE = timedelta(minutes=6)


class MovingClock:
    def __init__(self):
        self.ahead, self.day = timedelta(), TODAY

    def now(self):
        return Clock().now() + self.ahead

    def today(self):
        return self.day


class Rig:
    def __init__(self, saboteur, table, blobs):
        self.saboteur = saboteur
        self.clock = MovingClock()
        services = wired(table, blobs, self.clock, Settings())
        self.model = TappedModel(saboteur, services.model)
        self.services = replace(services, model=self.model)
        # Building the handlers takes longer than a trial, so one set serves them all.
        self.client = Client(self.services)
        self.bus = Tapped(saboteur, "bus", Bus(), port_error)

    @contextmanager
    def trial(self):
        self.saboteur.follow(None)
        self.clock.ahead, self.clock.day = timedelta(), TODAY
        self.model.sessions.clear()
        self.bus.events.clear()
        with self._empty_stores():
            yield


class SqliteRig(Rig):
    """Faults strike at the ports."""

    def __init__(self, folder):
        saboteur = Saboteur()
        super().__init__(saboteur, *(Tapped(saboteur, name, None, port_error) for name in ("table", "blobs")))
        self._folders = (folder / str(number) for number in count())

    @contextmanager
    def _empty_stores(self):
        with open_sqlite(next(self._folders), self.clock) as opened:
            self.services.table._target, self.services.blobs._target = opened.table, opened.blobs
            yield


class AwsRig(Rig):
    """Faults strike in the SDK's clients, so the adapters have to make sense of them."""

    def __init__(self):
        saboteur, table, blobs = Saboteur(), DynamoTable("mundap"), S3Blobs("mundap")
        for name, adapter in {"dynamodb": table, "s3": blobs}.items():
            adapter.client = Tapped(saboteur, name, adapter.client, partial(aws_error, adapter.client))
        super().__init__(saboteur, table, blobs)

    @contextmanager
    def _empty_stores(self):
        with mock_aws():
            provision(self.services.table, self.services.blobs)
            yield
