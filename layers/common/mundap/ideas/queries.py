"""The searches for an idea, from the model's words. Operators are removed, since they would change or void a search."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Self

from mundap.ideas.screening import Screening
from mundap_shared.frozen import Frozen
from mundap_shared.search import WebQuery

WORDS = 3
"""GitHub wants every word to match, so longer queries find nothing."""
WORD_CHARS = 25
"""Three such words are within GitHub's 256 even if it counts Hangul in bytes."""
TOPIC_CHARS = 50
WEB_QUERY_CHARS = 400
KOREAN_SITES = ("tistory.com", "velog.io", "disquiet.io", "wanted.co.kr", "okky.kr")

_OPERATOR = re.compile(r"(?<![^\s(])(?:-?[A-Za-z_]+:\S+|NOT\s+\S+|-\w\S*|(?:AND|OR)(?!\S))")
_WORD = re.compile(r"[^\W_][\w.+#-]*")
_FILLERS = frozenset({"a", "an", "and", "for", "in", "not", "of", "or", "the", "to", "with"})


class Category(Enum):
    COMPETITORS = "경쟁 서비스"
    TRENDS = "시장 동향"
    TECHNICAL = "구현 방법"
    KOREAN = "국내 블로그·커뮤니티"


class Keywords(Frozen):
    english: tuple[str, ...]
    korean: tuple[str, ...]
    topics: tuple[str, ...]

    @classmethod
    def of(cls, screening: Screening) -> Self:
        english = _distinct(_phrase, screening.github_queries)[:3]
        korean = tuple(phrase for phrase in _distinct(_phrase, screening.github_queries_ko) if phrase not in english)
        return cls(english, korean[:2], _distinct(_topic, screening.topics)[:5])

    @property
    def phrases(self) -> tuple[str, ...]:
        return self.english + self.korean


def web_queries(screening: Screening) -> dict[Category, WebQuery]:
    """Six credits in all: the two thorough searches cost two each."""
    asked = screening.tavily_queries
    queries = {
        Category.COMPETITORS: WebQuery(text=_sentence(asked.competitors), thorough=True, prefer_korea=True),
        Category.TRENDS: WebQuery(text=_sentence(asked.trends), news=True),
        Category.TECHNICAL: WebQuery(text=_sentence(asked.technical)),
        Category.KOREAN: WebQuery(text=_sentence(asked.korean or ""), thorough=True, domains=KOREAN_SITES),
    }
    return {category: query for category, query in queries.items() if query.text}


def _distinct(clean: Callable[[str], str], texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(clean, texts))))


def _words(text: str) -> list[str]:
    return [word.rstrip(".-") for word in _WORD.findall(_OPERATOR.sub(" ", unicodedata.normalize("NFKC", text)))]


def _phrase(text: str) -> str:
    words = (word.lower()[:WORD_CHARS] for word in _words(text))
    return " ".join([word for word in dict.fromkeys(words) if word not in _FILLERS][:WORDS])


def _topic(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower().removeprefix("topic:")))[:TOPIC_CHARS].rstrip("-")


def _sentence(text: str) -> str:
    return " ".join(_words(text))[:WEB_QUERY_CHARS].rstrip()
