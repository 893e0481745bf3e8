"""Whether a repository is about the idea, and how closely, from its name, description and topics."""

import re
import unicodedata
from itertools import pairwise

from mundap.ideas.queries import Keywords
from mundap_shared.frozen import Frozen
from mundap_shared.search import Repo

# Words that say what kind of software a thing is, and nothing of what it is for.
_GENERIC_WORDS = """
    ai android app application bot clone flutter game ios mobile nextjs online open opensource platform python react
    service simple software source system tool web webapp website
    게임 서비스 시스템 앱 어플 웹 프로그램 프로젝트 플랫폼
"""
_LIST_NAME = re.compile(r"^awesome\b|\b(?:awesome|cheat.?sheets?|resources)$", re.IGNORECASE)
_LIST_TOPICS = frozenset({"awesome", "awesome-list", "awesome-lists", "curated-list"})
_LIST_DESCRIPTION = re.compile(
    r"\b(?:curated|awesome) (?:\w+ )?(?:list|collection)\b"
    r"|^\W*(?:(?:an?|the) )?(?:(?:big|huge|collective|comprehensive|complete) )?list of\b"
    r"|\bcollection of (?:\w+ ){0,3}(?:links|resources|papers|tutorials|projects|ideas)\b"
    r"|(?:링크|자료|사이트|목록|리스트) ?모음",
    re.IGNORECASE,
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_TERM = re.compile(r"[가-힣]+|[^\W_가-힣]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ings?|ers?|ies|es?|y|(?<!s)s)$")


def _terms(text: str) -> list[str]:
    """Tracker and tracking are one term. Running and run are two, since every program runs."""
    return [_ENDING.sub("", term) for term in _TERM.findall(unicodedata.normalize("NFKC", text).lower())]


_GENERIC = frozenset(_terms(_GENERIC_WORDS))


def _telling(phrase: str) -> list[str]:
    terms = _terms(phrase)
    return [term for term in terms if term not in _GENERIC] or terms


class Match(Frozen):
    relevant: bool
    words: float
    """From 0 to 1, by the best phrase in either language."""
    topics: float


class _Text:
    def __init__(self, text: str) -> None:
        self._terms = _terms(f"{text} {_CAMEL_HUMP.sub(' ', text)}")
        self._unspaced = "".join(_TERM.findall(unicodedata.normalize("NFKC", text).lower()))

    def has(self, term: str) -> bool:
        # Korean joins words and adds particles as it likes.
        return term in self._terms if term.isascii() else term in self._unspaced

    def share_of(self, phrase: str) -> float:
        terms = _telling(phrase)
        if len(terms) > 1 and "".join(_TERM.findall(phrase)) in self._unspaced:
            return 1
        return sum(map(self.has, terms)) / len(terms)

    def has_pair_of(self, phrase: str) -> bool:
        """Two of the phrase's words, side by side."""
        neighbours = set(pairwise(self._terms))
        pairs = pairwise(_telling(phrase))
        return any(pair in neighbours or (not pair[0].isascii() and self.has("".join(pair))) for pair in pairs)


def match(repo: Repo, keywords: Keywords) -> Match:
    name = repo.name.partition("/")[2]
    title, whole = _Text(name), _Text(" ".join((name, repo.description, *repo.topics)))
    best = max(map(whole.share_of, keywords.phrases), default=0)
    shared_topics = set(repo.topics) & set(keywords.topics)
    wanted = {term for phrase in (*keywords.phrases, *keywords.topics) for term in _terms(phrase)} - _GENERIC
    # A topic such as "running" is too wide to vouch for a repository alone.
    by_topic = bool(shared_topics) and sum(map(whole.has, wanted)) >= 2
    about_it = best == 1 or by_topic or any(map(whole.has_pair_of, keywords.phrases))
    return Match(
        relevant=about_it and not repo.dormant and not _is_link_list(repo, name),
        words=0.7 * best + 0.3 * max(map(title.share_of, keywords.phrases), default=0),
        topics=min(1, len(shared_topics) / min(2, len(keywords.topics) or 1)),
    )


def _is_link_list(repo: Repo, name: str) -> bool:
    named = _LIST_NAME.search(_CAMEL_HUMP.sub("-", name).replace("_", "-"))
    return bool(named or _LIST_TOPICS & set(repo.topics) or _LIST_DESCRIPTION.search(repo.description))
