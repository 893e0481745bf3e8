"""What an analysis adds to the time that its services take. Run it as `python -m benchmarks.analysis`.

Claude, GitHub and Tavily are the tests' loopback doubles, with scripted delays.
"""

import json
import statistics
import tempfile
import time
from contextlib import ExitStack
from datetime import date
from importlib import import_module
from pathlib import Path
from typing import Any

from mundap.adapters.settings import Settings
from mundap_lambda.logs import logger
from mundap_lambda.wiring import wired
from mundap_local.functions import Functions
from mundap_local.stores import open_sqlite
from mundap_shared.analysis_events import decode
from mundap_shared.frozen import Frozen
from mundap_shared.ports import Clock

ROUNDS = 5
# In seconds. They are well under what the real services take, which makes our own share look larger.
SCREEN, GITHUB_SEARCH, GITHUB_FETCH, WEB_SEARCH, REPORT = 0.5, 0.4, 0.2, 0.5, 2.0

# The doubles have no annotations, so they are kept from the type checker.
analyst, claude, github, tavily = (
    import_module(f"tests.doubles.{name}") for name in ("analyst", "claude", "github", "tavily")
)


class Case(Frozen):
    name: str
    stars: int
    passes: int
    repeated: bool = False

    @property
    def critical_path(self) -> float:
        searches = max(self.passes * GITHUB_SEARCH + GITHUB_FETCH, WEB_SEARCH)
        return REPORT if self.repeated else SCREEN + searches + REPORT


CASES = Case("established", 500, 1), Case("emerging", 3, 2), Case("the same idea again", 500, 0, repeated=True)


class Bench:
    def __init__(self, stack: ExitStack) -> None:
        self._ideas = 0
        self._claude = stack.enter_context(claude.claude_double(self._model_reply))
        self._github = stack.enter_context(github.github_double())
        self._tavily = stack.enter_context(tavily.tavily_double())
        self._github.delay = lambda asked: GITHUB_SEARCH if "search" in asked.path else GITHUB_FETCH
        self._tavily.delay = lambda _: WEB_SEARCH
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        store = stack.enter_context(open_sqlite(folder, Clock(date(2026, 12, 25))))
        settings = Settings(self._claude.env | self._github.env | self._tavily.env)
        self._functions = Functions(wired(store.table, store.blobs, store.clock, settings))

    def run(self, case: Case) -> tuple[float, float, int, int, int]:
        """Seconds in all and to the first event; calls before that event; GitHub searches; Tavily credits."""
        if not case.repeated:
            self._ideas += 1
            names = (f"example-{self._ideas}/running-club-{n}" for n in range(20))
            self._github.repos = [github.repo(name, f"running club{self._ideas}", case.stars) for name in names]
        doubles = self._claude, self._github, self._tavily
        for double in doubles:
            double.requests.clear()
        body = json.dumps({"idea": f"러닝 크루 앱 {self._ideas}"}).encode()
        started = time.perf_counter()
        chunks = self._functions.request("user", "POST", "/api/analyze", body).chunks
        next(chunks)
        first, early = time.perf_counter() - started, sum(len(double.requests) for double in doubles)
        rest = list(chunks)
        total = time.perf_counter() - started
        assert (last := decode(rest[-2])) and last.type == "artifact", rest[-1].decode()  # noqa: PT018
        return total, first, early, len(self._github.searches), self._tavily.credits

    def _model_reply(self, request: Any) -> Any:
        """Each idea has queries of its own, so that none is served from the cache by accident."""
        if not claude.schema_of(request):
            return claude.Says(analyst.REPORT * 10, delay=REPORT)
        mark = self._ideas
        facts = analyst.screening(
            github_queries=[f"{word} club{mark}" for word in ("running", "jogging", "marathon")],
            github_queries_ko=[f"{word} 모임{mark}" for word in ("러닝", "달리기")],
            topics=[f"running{mark}"],
            tavily_queries={kind: f"{kind} {mark}" for kind in ("competitors", "trends", "technical", "korean")},
        )
        return claude.Says(json.dumps(facts), delay=SCREEN)


def main() -> None:
    with ExitStack() as stack:
        bench = Bench(stack)
        for case in CASES:
            bench.run(Case("warm-up", case.stars, case.passes))
            totals, firsts, early, searches, spent = zip(*(bench.run(case) for _ in range(ROUNDS)), strict=True)
            total = statistics.median(totals)
            print(
                f"{case.name}: {total / case.critical_path:.2f} of the critical path ({total:.2f} s);"
                f" first event at {statistics.median(firsts) * 1000:.0f} ms, after {max(early)} outside calls;"
                f" {max(searches)} GitHub searches, {max(spent)} Tavily credits"
            )


if __name__ == "__main__":
    logger().setLevel("ERROR")
    main()
