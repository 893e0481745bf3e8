"""What the model is told, one file for each job."""

import re
from functools import cache

from mundap_shared.packaged import packaged

_TAG_OPENER = re.compile(r"<(?=\s*/?\s*[a-z_]+\s*>)", re.IGNORECASE)


@cache
def instructions(name: str) -> str:
    return packaged(__name__, f"{name}.md").decode().strip()


def quoted(tag: str, text: str) -> str:
    """Text from a user or a search, between tags that nothing in it can close or imitate."""
    return f"<{tag}>\n{_TAG_OPENER.sub('＜', text)}\n</{tag}>"


def tagged(**parts: str | None) -> str:
    """Each part that is not empty, quoted under its name."""
    return "\n\n".join(quoted(tag, text) for tag, text in parts.items() if text)
