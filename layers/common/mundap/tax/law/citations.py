"""The articles that answers cite, by key."""

from functools import cache

from mundap_shared.packaged import toml_table
from mundap_shared.wire.citation import Citation


def cite(key: str) -> Citation:
    return _citations()[key]


@cache
def _citations() -> dict[str, Citation]:
    sources = toml_table("mundap.tax.law", "citations")
    return {
        key: Citation(
            source=source,
            article=article,
            title=title,
            url=f"https://www.law.go.kr/법령/{source.replace(' ', '')}/{article}",
        )
        for source, articles in sources.items()
        for key, (article, title) in articles.items()
    }
