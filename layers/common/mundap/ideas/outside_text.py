"""Words from a search or the model, made safe to set among those that code writes."""

import re

from mundap.dialogue.wording import as_text
from mundap.markdown.lines import plain
from mundap.markdown.links import REMOVED, LinkFilter, writable

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]"
)
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,500}>")


def visible(text: str) -> str:
    """Without the characters that could command a terminal, or carry words that a reader cannot see."""
    return _INVISIBLE.sub("", text)


def excerpt(text: str | None, longest: int = 300) -> str:
    """One line with no links or markup."""
    # Reading the markup can bring out an address that it had broken up, so links are removed after it.
    line = LinkFilter(()).apply(plain(_TAG.sub(" ", visible(text or "")))[: 3 * longest])
    line = " ".join(line.replace(REMOVED, " ").split())
    return line if len(line) <= longest else f"{line[:longest].rstrip()}…"


def inline(text: str | None, longest: int = 300) -> str:
    """The excerpt, as Markdown that shows just those characters."""
    return as_text(excerpt(text, longest))


def link(label: str, url: str) -> str:
    return f"[{inline(label)}]({writable(url)})"
