"""Gathering an idea's evidence from both sources at once."""

from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from datetime import date
from functools import cached_property
from typing import Any

from mundap.ideas.attempts import Attempt, trouble
from mundap.ideas.ecosystem import Ecosystem, survey
from mundap.ideas.market import Market, research
from mundap.ideas.outside_text import excerpt
from mundap.ideas.progress import Meter
from mundap.ideas.queries import Keywords, web_queries
from mundap.ideas.ranking import Project, rank
from mundap.ideas.screening import Screening
from mundap_shared.analysis_events import ProgressEvent, Step
from mundap_shared.deadline import Deadline
from mundap_shared.frozen import Frozen
from mundap_shared.search import Sources

SECONDS = 30
"""For every search, retry and fetch together."""
LIMITED = "제한된 정보로 분석합니다."


class Evidence(Frozen, dict=True):
    ecosystem: Ecosystem
    projects: list[Project]
    market: Market

    @property
    def troubles(self) -> list[str]:
        sources = {"GitHub": self.ecosystem.attempts, "웹": self.market.attempts}
        return [f"{name} 검색: {problem}" for name, attempts in sources.items() if (problem := trouble(attempts))]

    @cached_property
    def titles(self) -> dict[str, str]:
        """By URL. These are the only links that the report may hold."""
        pages = {page.url: excerpt(page.title) or page.url.split("/")[2] for _, page in self.market.pages}
        return {project.repo.url: project.repo.name for project in self.projects} | pages


def gather(
    sources: Sources, screening: Screening, today: date, deadline: Deadline, meter: Meter
) -> Generator[ProgressEvent, None, Evidence]:
    deadline, keywords = deadline.within(SECONDS), Keywords.of(screening)
    yield meter.mark("github", "started")
    yield meter.mark("tavily", "started")
    with ThreadPoolExecutor(3) as pool:
        ecosystem = pool.submit(survey, sources.github, keywords, today, deadline)
        market = pool.submit(research, sources.web, web_queries(screening), deadline)
        # Ranking needs GitHub alone, so it does not wait for the web.
        projects = pool.submit(lambda: rank(sources.github, ecosystem.result(), keywords, today, deadline))
        searches: list[Future[Any]] = [ecosystem, market]
        for search in as_completed(searches):
            if search is ecosystem:
                found = ecosystem.result()
                yield _ended(meter, "github", found.attempts, f"관련 프로젝트 {len(found.repos)}개를 찾았습니다.")
            else:
                web = market.result()
                yield _ended(meter, "tavily", web.attempts, f"웹 자료 {len(web.pages)}건을 찾았습니다.")
        yield meter.mark("ranking", "started")
        evidence = Evidence(ecosystem.result(), projects.result(), market.result())
    yield meter.mark("ranking", "completed")
    return evidence


def _ended(meter: Meter, step: Step, attempts: Sequence[Attempt], summary: str) -> ProgressEvent:
    problem = trouble(attempts)
    return meter.mark(step, "error", f"{problem} {LIMITED}") if problem else meter.mark(step, "completed", summary)
