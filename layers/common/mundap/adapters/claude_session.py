"""One request's calls to the Messages API: deadlines, retries, stop reasons and usage."""

import threading
import time
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, suppress
from functools import lru_cache
from itertools import count
from typing import Any

import anthropic
import httpx2
from anthropic.types import RawMessageStreamEvent
from pydantic import ValidationError

from mundap.adapters.seams import without_overlap
from mundap.prompts import instructions
from mundap_shared.deadline import Deadline
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import replace
from mundap_shared.model import M, Prompt, Speech, Tier
from mundap_shared.relay import relayed
from mundap_shared.wire.usage import Spending, Usage

CONTINUATIONS = 2
CONNECT_SECONDS = 5
FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 20

# A reason that is in none of these, such as tool_use when no tool was offered, is a bad reply.
_WHOLE = {"end_turn", "stop_sequence"}
_UNFINISHED = {"max_tokens", "pause_turn"}
_FAILED = {
    None: Code.MODEL_CUT,
    "refusal": Code.MODEL_REFUSED,
    "model_context_window_exceeded": Code.MODEL_INPUT_TOO_LONG,
    "schema_enforcement_failed": Code.MODEL_BAD_REPLY,
}
_BY_STATUS = {
    401: Code.MODEL_KEY_REJECTED,
    403: Code.MODEL_KEY_REJECTED,
    408: Code.MODEL_UNAVAILABLE,
    409: Code.MODEL_UNAVAILABLE,
    413: Code.MODEL_INPUT_TOO_LONG,
    429: Code.MODEL_RATE_LIMITED,
    529: Code.MODEL_OVERLOADED,
}
_IN_STREAM = {"overloaded_error": Code.MODEL_OVERLOADED, "rate_limit_error": Code.MODEL_RATE_LIMITED}
_PASSING = {Code.MODEL_RATE_LIMITED, Code.MODEL_OVERLOADED, Code.MODEL_UNAVAILABLE, Code.MODEL_CUT}


@lru_cache(maxsize=1)
def client(key: str, base_url: str) -> anthropic.Anthropic:
    """Kept between requests, with its connections. The SDK's own retries know nothing of our deadline."""
    return anthropic.Anthropic(api_key=key, base_url=base_url, max_retries=0, open_telemetry=False)


class ClaudeSession:
    def __init__(self, api: anthropic.Anthropic, models: Mapping[Tier, str], deadline: Deadline) -> None:
        self._api = api
        self._models = models
        self._deadline = deadline
        self._stop_reason: str | None = None
        self.usage = Usage()

    def stream(self, prompt: Prompt) -> Iterator[str]:
        deadline = self._deadline_of(prompt)
        text = ""
        for _ in range(1 + CONTINUATIONS):
            if text:
                # The API takes no prefill, so the model is asked to go on, and may repeat its last words.
                further = Speech("assistant", text), Speech("user", instructions("continue"))
                call = self._call(replace(prompt, messages=prompt.messages + further), deadline)
            else:
                call = self._call(prompt, deadline)
            with closing(call):
                for fragment in without_overlap(text, call):
                    text += fragment
                    yield fragment
            if not text.strip():
                raise MundapError(Code.MODEL_BAD_REPLY)
            if self._stop_reason in _WHOLE:
                return
        raise MundapError(Code.MODEL_CUT)

    def extract(self, prompt: Prompt, schema: type[M]) -> M:
        # The SDK's parse() raises on a cut or refused reply before its stop reason can be read.
        shape = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(schema)}}
        text = "".join(self._call(prompt, self._deadline_of(prompt), shape))
        if self._stop_reason not in _WHOLE:
            raise MundapError(Code.MODEL_CUT)
        try:
            return schema.model_validate_json(text)
        except ValidationError:
            raise MundapError(Code.MODEL_BAD_REPLY) from None

    def _deadline_of(self, prompt: Prompt) -> Deadline:
        return self._deadline.within(prompt.seconds) if prompt.seconds else self._deadline

    def _call(
        self, prompt: Prompt, deadline: Deadline, shape: dict[str, Any] | None = None
    ) -> Generator[str, None, None]:
        """One reply's text. A passing failure is tried again as long as none of it has been handed on."""
        request = _request(prompt, self._models[prompt.tier], shape or {})
        self.usage = self.usage.plus(Spending(model_calls=1)).model_copy(update={"model": request["model"]})
        started, begun = time.monotonic(), False
        try:
            for attempt in count():
                try:
                    for fragment in self._attempt(request, deadline):
                        begun = True
                        yield fragment
                    return
                except MundapError as error:
                    pause = _asked_pause(error.__cause__) or FIRST_PAUSE_SECONDS * 2**attempt
                    in_time = pause <= min(LONGEST_PAUSE_SECONDS, deadline.remaining / 2)
                    if begun or error.code not in _PASSING or attempt >= prompt.retries or not in_time:
                        raise
                    time.sleep(pause)
        finally:
            self.usage = self.usage.plus(Spending(latency_ms=round((time.monotonic() - started) * 1000)))

    def _attempt(self, request: dict[str, Any], deadline: Deadline) -> Iterator[str]:
        self._stop_reason = None
        spent, chars = Spending(), 0
        abandoned = threading.Event()
        try:
            # The SDK swallows pings, so only another thread can keep time while the model thinks.
            for event in relayed(self._events(request, deadline, abandoned), lambda: deadline.remaining):
                if event is None or not deadline.remaining:
                    raise MundapError(Code.MODEL_TIMEOUT)
                if event.type == "message_start":
                    spent = _updated(spent, event.message.usage)
                elif event.type == "message_delta":
                    spent = _updated(spent, event.usage)
                    self._stop_reason = event.delta.stop_reason
                elif event.type == "content_block_delta" and event.delta.type == "text_delta" and event.delta.text:
                    chars += len(event.delta.text)
                    yield event.delta.text
        finally:
            abandoned.set()
            if self._stop_reason is None:
                # A broken stream never reports its output, which is billed all the same.
                spent = spent.model_copy(update={"output_tokens": max(spent.output_tokens, chars)})
            self.usage = self.usage.plus(spent)
        if self._stop_reason not in _WHOLE | _UNFINISHED:
            raise MundapError(_FAILED.get(self._stop_reason, Code.MODEL_BAD_REPLY))

    def _events(
        self, request: dict[str, Any], deadline: Deadline, abandoned: threading.Event
    ) -> Iterator[RawMessageStreamEvent]:
        if not deadline.remaining:
            raise MundapError(Code.MODEL_TIMEOUT)
        timeout = httpx2.Timeout(deadline.remaining + 1, connect=CONNECT_SECONDS)
        try:
            with self._api.messages.create(**request, stream=True, timeout=timeout) as events:
                for event in events:
                    if abandoned.is_set():
                        return
                    yield event
        except anthropic.APIStatusError as error:
            raise MundapError(_code(error)) from error
        except (anthropic.APIError, httpx2.HTTPError, ValueError) as error:
            raise MundapError(Code.MODEL_UNAVAILABLE) from error


def _request(prompt: Prompt, model: str, shape: dict[str, Any]) -> dict[str, Any]:
    """Current models refuse sampling parameters and thinking budgets; effort is the one dial."""
    output = shape | ({"effort": prompt.effort} if prompt.effort else {})
    return {
        "model": model,
        "max_tokens": prompt.max_tokens,
        "system": [{"type": "text", "text": text, "cache_control": {"type": "ephemeral"}} for text in prompt.system],
        "messages": [{"role": role, "content": text} for role, text in prompt.messages],
        **({"output_config": output} if output else {}),
    }


def _updated(spent: Spending, usage: anthropic.types.Usage | anthropic.types.MessageDeltaUsage) -> Spending:
    """Each event gives running totals, and may leave some out."""
    totals = {
        "input_tokens": usage.input_tokens,
        "output_tokens": usage.output_tokens,
        "cache_read_tokens": usage.cache_read_input_tokens,
        "cache_write_tokens": usage.cache_creation_input_tokens,
    }
    return spent.model_copy(update={name: total for name, total in totals.items() if total is not None})


def _code(error: anthropic.APIStatusError) -> Code:
    if error.status_code < 400:
        return _IN_STREAM.get(error.type or "", Code.MODEL_UNAVAILABLE)
    if error.status_code == 400 and "prompt is too long" in error.message:
        return Code.MODEL_INPUT_TOO_LONG
    otherwise = Code.MODEL_UNAVAILABLE if error.status_code >= 500 else Code.MODEL_REQUEST_REJECTED
    return _BY_STATUS.get(error.status_code, otherwise)


def _asked_pause(cause: BaseException | None) -> float:
    if isinstance(cause, anthropic.APIStatusError):
        with suppress(ValueError):
            return max(0.0, float(cause.response.headers.get("retry-after", "")))
    return 0
