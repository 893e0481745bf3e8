"""A function for the streaming runtime to run. Its event names what it does."""

import os
import sys

from mundap_lambda.stream import Stream


def handler(event, context):
    match event:
        case {"raise": text}:
            raise ValueError(text)
        case {"stream": steps}:
            return Stream(200, {"Content-Type": "text/event-stream"}, _follow(steps))
        case {"unserialisable": _}:
            return {"value": object()}
    return {
        "event": event,
        "request_id": context.aws_request_id,
        "remaining_ms": context.get_remaining_time_in_millis(),
        "trace_id": os.getenv("_X_AMZN_TRACE_ID"),
        "path": sys.path,
    }


def _follow(steps):
    for step in steps:
        match step:
            case {"wait": _}:
                input()
            case {"raise": text}:
                raise ValueError(text)
            case {"print": text}:
                print(text)
            case {"bytes": size}:
                yield bytes(size)
            case text:
                yield text.encode()
