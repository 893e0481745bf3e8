"""Counting the calls that leave the process, and making one of them fail."""

import threading
from collections import Counter
from functools import partial

from botocore.exceptions import ReadTimeoutError

from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import Frozen
from mundap_shared.ports import ConflictError

COMMITS = {"table.commit", "dynamodb.transact_write_items"}
WRITES = COMMITS | {"blobs.put", "blobs.delete", "blobs.delete_all", "s3.put_object", "s3.delete_objects"}
WRITES |= {"model.stream", "model.extract", "bus.publish"}


class Death(BaseException):
    """The process is gone. No handler catches this, and whatever would clean up meets it again."""


class Fault(Frozen):
    name: str
    takes_effect: bool = False
    """The call does its work, and only its reply is lost."""
    lasts: bool = False
    """Every later call of the request fails too."""

    def befalls(self, call):
        """A read changes nothing, so to fail one in any other way is to fail the write before or after it."""
        return self is REFUSED or call in (COMMITS if self is CONFLICT else WRITES)


REFUSED = Fault("refused")
CONFLICT = Fault("conflict")
TIMEOUT = Fault("timeout", takes_effect=True)
OUTAGE = Fault("timeout and outage", takes_effect=True, lasts=True)
DEATH_BEFORE = Fault("death before", lasts=True)
DEATH_AFTER = Fault("death after", takes_effect=True, lasts=True)
FAULTS = REFUSED, CONFLICT, TIMEOUT, OUTAGE, DEATH_BEFORE, DEATH_AFTER


class Plan(Frozen):
    call: str
    occurrence: int
    fault: Fault

    def __str__(self):
        return f"{self.call} #{self.occurrence}: {self.fault.name}"


def every_plan(calls):
    return [
        Plan(call, occurrence, fault)
        for call, count in calls.items()
        for occurrence in range(1, count + 1)
        for fault in FAULTS
        if fault.befalls(call)
    ]


class Saboteur:
    def __init__(self):
        self._lock = threading.Lock()
        self.follow(None)

    def follow(self, plan, rival=None):
        """With a rival, the plan's call does not fail: the rival runs just before it."""
        self.plan = plan
        self._rival = rival
        self.calls = Counter()
        self.struck = False

    def call(self, name, work, error):
        """Do the work, unless the plan says to raise `error(fault)`."""
        plan = self.plan
        with self._lock:
            self.calls[name] += 1
            due = plan is not None and (name, self.calls[name]) == (plan.call, plan.occurrence)
        if due and (rival := self._rival):
            self.follow(None)
            rival()
            self.struck = True
            return work()
        if not (due or (self.struck and plan and plan.fault.lasts)):
            return work()
        self.struck = True
        if due and plan.fault.takes_effect:
            result = work()
            if name == "model.stream":
                list(result)
        raise Death if plan.fault in (DEATH_BEFORE, DEATH_AFTER) else error(plan.fault)


class Tapped:
    """Stands in for a port or an SDK client, and makes its calls through the saboteur."""

    def __init__(self, saboteur, name, target, error):
        self._saboteur, self._name, self._target, self._error = saboteur, name, target, error

    def __getattr__(self, attribute):
        value = getattr(self._target, attribute)
        if not callable(value):
            return value
        name = f"{self._name}.{attribute}"
        return lambda *args, **options: self._saboteur.call(name, partial(value, *args, **options), self._error)


class TappedModel:
    def __init__(self, saboteur, model):
        self._saboteur, self._model = saboteur, model
        self.sessions = []

    def __getattr__(self, attribute):
        return getattr(self._model, attribute)

    def session(self, deadline):
        self.sessions.append(self._model.session(deadline))
        return Tapped(self._saboteur, "model", self.sessions[-1], _model_error)


def _model_error(fault):
    return MundapError(Code.MODEL_OVERLOADED if fault is REFUSED else Code.MODEL_TIMEOUT)


def port_error(fault):
    return ConflictError() if fault is CONFLICT else MundapError(Code.STORE_UNAVAILABLE)


def aws_error(client, fault):
    """What botocore raises once its own retries are used up."""
    if fault is CONFLICT:
        reply = {"Error": {}, "CancellationReasons": [{"Code": "None"}, {"Code": "TransactionConflict"}]}
        return client.exceptions.TransactionCanceledException(reply, "TransactWriteItems")
    if fault is REFUSED:
        code = "SlowDown" if client.meta.service_model.service_name == "s3" else "ThrottlingException"
        return client.exceptions.ClientError({"Error": {"Code": code}}, "any")
    return ReadTimeoutError(endpoint_url="emulator")
