"""The articles that answers cite, by key."""

import tomllib
from functools import cache
from importlib.resources import files

from mundap_shared.wire.citation import Citation


def cite(key: str) -> Citation:
    return _citations()[key]


@cache
def _citations() -> dict[str, Citation]:
    sources = tomllib.loads(files("mundap.tax.law").joinpath("citations.toml").read_text("utf-8"))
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
