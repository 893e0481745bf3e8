"""A TOML file of named regular expressions, each a list of alternatives. `<name>` stands for another of them."""

import re
from functools import cache

from mundap_shared.packaged import toml_table


class Phrases:
    """Each is compiled when it is first used, since a turn needs few of them."""

    def __init__(self, package: str, name: str) -> None:
        self._file = package, name
        self.pattern = cache(self._compiled)

    def found(self, name: str, chars: str) -> bool:
        return self.pattern(name).search(chars) is not None

    def _compiled(self, name: str) -> re.Pattern[str]:
        return re.compile(self._source(name))

    def _source(self, name: str) -> str:
        alternatives = "|".join(toml_table(*self._file)[name])
        return re.sub("<([a-z_]+)>", lambda other: f"(?:{self._source(other[1])})", alternatives)
