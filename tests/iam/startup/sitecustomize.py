"""Writes down each AWS call that a function makes, as the permissions that IAM would ask of it.

conftest.py turns this on in the tests' own process. Python runs it by its name in every process that a test starts,
a built function too, so it imports nothing that is not deployed.
"""

import json
import os
import threading
from contextvars import ContextVar, copy_context
from functools import partial
from pathlib import Path

LOG = "AWS_CALLS_LOG"
"""The variable that names the file."""
TABLE, BUCKET = "${Table.Arn}", "${Bucket.Arn}"
_WHATEVER_IS_ASKED = {
    "ListObjectVersions": ("s3:ListBucketVersions", BUCKET),
    "GetSecretValue": ("secretsmanager:GetSecretValue", "${Secret}"),
    "PutEvents": ("events:PutEvents", "${Bus.Arn}"),
}

_function = ContextVar("function", default=None)


def acting_as(function, work):
    def act(*args):
        before = _function.set(function)
        try:
            return work(*args)
        finally:
            _function.reset(before)

    return act


def record():
    """From here on, a handler, its stream and the threads that they start all act as their function."""
    from botocore.handlers import BUILTIN_HANDLERS

    from mundap_lambda.api import Api
    from mundap_lambda.jobs import JOBS
    from mundap_lambda.stream import Stream

    handle, start = Api.__call__, threading.Thread.start

    def handle_as_its_function(api, *args):
        first_route, *_ = *api._static_routes, *api._dynamic_routes
        function = first_route.func.__module__.rpartition(".")[2]
        reply = acting_as(function, handle)(api, *args)
        return reply._replace(chunks=_read_as(function, reply.chunks)) if isinstance(reply, Stream) else reply

    def start_as_its_parent(thread):
        if _function.get():
            thread.run = partial(copy_context().run, thread.run)
        start(thread)

    Api.__call__, threading.Thread.start = handle_as_its_function, start_as_its_parent
    JOBS.update({name: acting_as("jobs", job) for name, job in JOBS.items()})
    # This event comes before the request is sent, so a call that is made to fail counts too.
    BUILTIN_HANDLERS.append(("provide-client-params", _write_down))


def _read_as(function, chunks):
    yield from iter(partial(acting_as(function, next), chunks, None), None)


def _write_down(params, model, context, **_):
    # Signing a link sends nothing.
    if (function := _function.get()) and not context.get("is_presign_request"):
        needs = _permissions(model.service_model.signing_name, model.name, params)
        with Path(os.environ[LOG]).open("a") as log:
            log.write("".join(f"{json.dumps([function, *need])}\n" for need in needs))


def _permissions(service, operation, request):
    """Actions on the template's resources, and for the table the partition."""

    def folder(key):
        return f"{BUCKET}/{key.partition('/')[0]}/*"

    match operation, request:
        case "TransactWriteItems", {"TransactItems": actions}:
            keys = [(verb, on.get("Key") or on["Item"]) for action in actions for verb, on in action.items()]
            return {(f"dynamodb:{verb}Item", TABLE, key["pk"]["S"]) for verb, key in keys}
        case "BatchGetItem", {"RequestItems": tables}:
            return {("dynamodb:BatchGetItem", TABLE, key["pk"]["S"]) for on in tables.values() for key in on["Keys"]}
        case "Query", {"IndexName": index}:
            return {("dynamodb:Query", f"{TABLE}/index/{index}")}
        case "Query", _:
            return {("dynamodb:Query", TABLE)}
        case "PutObject", {"Key": key}:
            return {("s3:PutObject", folder(key))}
        case "GetObject" | "DeleteObject", {"Key": key, "VersionId": _}:
            return {(f"s3:{operation}Version", folder(key))}
        case "DeleteObjects", {"Delete": {"Objects": objects}} if all("VersionId" in item for item in objects):
            return {("s3:DeleteObjectVersion", folder(item["Key"])) for item in objects}
    unknown = f"{service}:{operation}", f"a resource that {Path(__file__).name} does not know"
    return {_WHATEVER_IS_ASKED.get(operation, unknown)}


# A process that is not pointed at moto is left alone, since some tests count what it imports.
if __name__ == "sitecustomize" and os.getenv("AWS_ENDPOINT_URL"):
    record()
