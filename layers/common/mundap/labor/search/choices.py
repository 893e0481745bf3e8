"""The one question that tells most about which item is meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from mundap.labor.norms import Norm
from mundap.labor.search.attributes import Value
from mundap.labor.search.measures import take_measures
from mundap.labor.search.spelling import spelled
from mundap.labor.search.works import Row
from mundap.labor.tables import table
from mundap_shared.frozen import Frozen


class Option(Frozen):
    label: str
    text: str
    """Said next in the same search, this picks the option."""
    items: tuple[Norm, ...]


class Choice(Frozen):
    attribute: str
    title: str
    options: tuple[Option, ...]
    """All of them: works by likeness to the query, numbers in order."""


def best_choice(rows: Sequence[Row]) -> Choice | None:
    if len(rows) < 2:
        return None
    works = defaultdict(list)
    for row in rows:
        works[row.norm.section, row.norm.work_name].append(row.norm)
    if len(works) > 1:
        # Only an imported edition can give one section two names.
        names = Counter(section for section, _ in works)
        options = (
            Option(f"{name} ({section})", f"{section} {name}" if names[section] > 1 else section, tuple(norms))
            for (section, name), norms in works.items()
        )
        return Choice("work", title_of("work"), tuple(options))
    attributes = dict.fromkeys(attribute for row in rows for attribute in row.values)
    choices = [choice for name in attributes if len((choice := choice_of(name, rows)).options) > 1]

    def rows_left(choice: Choice) -> tuple[int, int]:
        """Rows that an attribute does not apply to could not be picked by it."""
        sizes = [len(option.items) for option in choice.options]
        return len(rows) - sum(sizes), sum(size**2 for size in sizes)

    return min(choices, key=rows_left, default=None)


def choice_of(attribute: str, rows: Sequence[Row]) -> Choice:
    groups: dict[Value, list[Norm]] = defaultdict(list)
    for row in rows:
        if value := row.values.get(attribute):
            groups[value].append(row.norm)
    values = sorted(groups, key=lambda value: value.span.order if value.span else ())
    labels = {value: _as_printed(value, groups[value][0].method, groups[value][0].spec) for value in values}
    options = (Option(labels[value], _said(attribute, labels[value]), tuple(groups[value])) for value in values)
    return Choice(attribute, title_of(attribute), tuple(options))


def title_of(attribute: str) -> str:
    titles: dict[str, str] = table("measures")["titles"]
    return titles.get(attribute, titles["spec"])


@lru_cache(maxsize=4096)
def _as_printed(value: Value, method: str, spec: str) -> str:
    """The shortest run of the item's own words that holds the value."""
    for field in (method, spec):
        words = field.split()
        for length in range(1, len(words) + 1):
            for start in range(len(words) - length + 1):
                run = " ".join(words[start : start + length])
                if value.text in " ".join(spelled(run).split()):
                    # 바탕용(1겹) holds both a word and a number, which are asked about apart.
                    return value.text if value.words and take_measures(spelled(run))[0] else run
    return spec


def _said(attribute: str, label: str) -> str:
    """A bare number would be taken for a quantity."""
    return f"구경 {label}" if attribute in ("pipe", "size") and re.fullmatch(r"[\d~]+", label) else label
