"""The ports to the services that an idea's evidence comes from."""

from datetime import date
from enum import Enum
from typing import Protocol

from mundap_shared.deadline import Deadline
from mundap_shared.frozen import Frozen
from mundap_shared.wire.base import Model


class Failure(Enum):
    """Why a search gave no answer, or only part of one, as the user is told."""

    NOT_CONFIGURED = "API 키가 설정되지 않았습니다"
    REFUSED = "API 키나 접근 권한이 거부되었습니다"
    RATE_LIMITED = "요청 한도에 걸렸습니다"
    QUOTA_SPENT = "검색 사용량을 모두 썼습니다"
    BAD_QUERY = "검색어가 거부되었습니다"
    NO_QUERY = "아이디어에서 검색어를 찾지 못했습니다"
    TIMEOUT = "제한 시간 안에 응답이 없었습니다"
    UNAVAILABLE = "서비스가 정상적으로 응답하지 않았습니다"
    INCOMPLETE = "결과를 일부만 받았습니다"


class SearchError(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.name)
        self.failure = failure


class RepoQuery(Model):
    words: str
    is_topic: bool
    min_stars: int
    pushed_since: date


class Repo(Model):
    name: str
    """owner/name"""
    url: str
    description: str
    topics: tuple[str, ...]
    stars: int
    pushed: date
    language: str | None
    licence: str | None
    """An SPDX id, or NOASSERTION for one that GitHub does not know."""
    dormant: bool
    """A fork, archived or disabled."""


class Repos(Model):
    items: tuple[Repo, ...]
    complete: bool


class WebQuery(Model):
    text: str
    thorough: bool = False
    """Costs two credits instead of one."""
    news: bool = False
    prefer_korea: bool = False
    domains: tuple[str, ...] = ()


class WebPage(Model):
    title: str
    url: str
    excerpt: str
    score: float
    """Comparable only within one search."""


class CodeHost(Protocol):
    """Every call may raise SearchError, and may be made from any thread."""

    def search(self, query: RepoQuery, deadline: Deadline) -> Repos: ...

    def readme(self, repo: str, deadline: Deadline) -> str:
        """Its beginning; empty when there is none."""

    def commits(self, repo: str, since: date, deadline: Deadline) -> int: ...


class Web(Protocol):
    def search(self, query: WebQuery, deadline: Deadline) -> tuple[WebPage, ...]:
        """May raise SearchError, and may be called from any thread."""


class Sources(Frozen):
    github: CodeHost
    web: Web
