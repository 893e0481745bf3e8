"""CloudWatch metrics, as lines of the embedded metric format. Outside a stack nothing is printed.

Each is written at once: a stream outlives its handler, so a flush on return would miss what it counts.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit

from mundap.adapters.settings import Settings
from mundap_shared.deadline import Deadline
from mundap_shared.errors import Code, MundapError
from mundap_shared.frozen import Frozen, replace
from mundap_shared.model import LanguageModel, M, Prompt, Session
from mundap_shared.wire.usage import Usage

if TYPE_CHECKING:
    from mundap_shared.answering import Answering
    from mundap_shared.wire.topics import Turn

NAMESPACE = "Mundap"


def count(**values: int) -> None:
    if stack := Settings().get("MUNDAP_STACK"):
        metrics = EphemeralMetrics(namespace=NAMESPACE, service=stack)
        for name, value in values.items():
            metrics.add_metric(name, MetricUnit.Count, value)
        metrics.flush_metrics()


def count_turn(used_model: bool) -> None:
    count(Turns=1, TurnsWithoutModel=int(not used_model))


def counted(answering: "Answering") -> "Answering":
    """The same answer, counted once its turn is stored."""

    def events() -> Iterator["str | Turn"]:
        for event in answering.events:
            if not isinstance(event, str):
                count_turn(used_model=event.usage.model_calls > 0)
            yield event

    return replace(answering, events=events())


def count_failure(code: Code) -> None:
    """A failed call to the model is counted where it is made, since the rules may yet answer in its place."""
    if code is Code.MODEL_NOT_CONFIGURED:
        count(ModelFailures=1)
    elif not code.text.startswith("MODEL."):
        count(Faults=1)


class MeteredModel(Frozen):
    """Counts tokens where they are spent, so a failed turn counts and a replayed one does not."""

    model: LanguageModel

    @property
    def configured(self) -> bool:
        return self.model.configured

    @property
    def daily_tokens(self) -> int:
        return self.model.daily_tokens

    def session(self, deadline: Deadline) -> Session:
        return _MeteredSession(self.model.session(deadline))


class _MeteredSession:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._counted = Usage()

    @property
    def usage(self) -> Usage:
        return self._session.usage

    def stream(self, prompt: Prompt) -> Iterator[str]:
        with self._metered():
            yield from self._session.stream(prompt)

    def extract(self, prompt: Prompt, schema: type[M]) -> M:
        with self._metered():
            return self._session.extract(prompt, schema)

    @contextmanager
    def _metered(self) -> Iterator[None]:
        try:
            yield
        except MundapError as error:
            if error.code not in (Code.MODEL_REFUSED, Code.MODEL_INPUT_TOO_LONG):
                count(ModelFailures=1)
            raise
        finally:
            before, self._counted = self._counted, self.usage
            count(
                ModelCalls=self._counted.model_calls - before.model_calls,
                Tokens=self._counted.budgeted_tokens - before.budgeted_tokens,
            )
