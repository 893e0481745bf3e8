"""The working shown with a result."""

from collections.abc import Iterable

from mundap.tax.law import cite
from mundap_shared.wire.citation import Citation
from mundap_shared.wire.gift_tax import Step


class Working:
    """Numbers the lines of a calculation as they are written. `article` is a key for `cite`."""

    def __init__(self) -> None:
        self.steps: list[Step] = []

    def line(self, key: str, description: str, value: int, detail: str, article: str) -> None:
        self._write(key, description, value, detail, article, is_total=False)

    def line_unless_zero(self, key: str, description: str, value: int, detail: str, article: str) -> None:
        if value:
            self.line(key, description, value, detail, article)

    def total(self, key: str, description: str, value: int, detail: str, article: str) -> None:
        self._write(key, description, value, detail, article, is_total=True)

    def _write(self, key: str, description: str, value: int, detail: str, article: str, *, is_total: bool) -> None:
        self.steps.append(
            Step(
                step=len(self.steps) + 1,
                key=key,
                description=description,
                value=value,
                detail=detail,
                is_total=is_total,
                citation=cite(article),
            )
        )


def citations_of(steps: Iterable[Step], articles: Iterable[str]) -> list[Citation]:
    """Each article once: those of the steps, then the further ones."""
    return list(dict.fromkeys([*(step.citation for step in steps), *map(cite, articles)]))
