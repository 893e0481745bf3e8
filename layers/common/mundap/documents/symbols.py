"""Stand-ins for emoji, which a Korean text font would print as empty boxes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from mundap.documents.content import Block, Span, Table, Text, plain
from mundap_shared.frozen import replace

_SIGNS = {
    "✅✔☑🗸": "✓",
    "❌❎✖✗✘✕☒🚫⛔": "×",
    "⭕": "○",
    "⭐🌟✩✭": "★",
    "⚠🚨": "⚠",
    "❗❕": "!",
    "❓❔": "?",
    "➡➔➜➤👉": "→",
    "⬅👈": "←",
    "⬆👆": "↑",
    "⬇👇": "↓",
    "📈": "↗",
    "📉": "↘",
    "🔺🔼": "▲",
    "🔻🔽": "▼",
    "►": "▶",
    "◄": "◀",
    "☐⬜◻◽": "□",
    "⬛◼◾": "■",
    "🔶🔷🔸🔹": "◆",
    "⚪": "○",
    "⚫": "●",
    "➕": "+",
    "➖⎯": "−",
    "➗": "÷",
    "🥇": "①",
    "🥈": "②",
    "🥉": "③",
    "🔟": "⑩",
    "💯": "100",
    "👍": "(좋음)",
    "👎": "(나쁨)",
}
_STAND_INS = {ord(emoji): sign for group, sign in _SIGNS.items() for emoji in group}
_STAND_INS |= {ord("🇦") + letter: chr(ord("A") + letter) for letter in range(26)}
_LIGHTS = {"🔴🟥": "D93025", "🟠🟧": "E8710A", "🟡🟨": "E0A800", "🟢🟩": "188038", "🔵🟦": "1A73E8", "🟣🟪": "8430CE"}
_COLORS = {light: color for group, color in _LIGHTS.items() for light in group}
_LIGHT = re.compile(f"([{''.join(_COLORS)}])")

_KEYCAP = re.compile("([1-9])\u20e3")
_MODIFIERS = re.compile("[\ufe0e\ufe0f\u200d\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
_IN_TEXT_FONTS = "☀☁☂☃★☆☎☏☜☝☞☟☯♀♂♠♡♢♣♤♥♦♧♨♩♪♫♬♭♮♯⚠✂✓❖❶-➓"
_PICTURE = re.compile(
    f"(?![{_IN_TEXT_FONTS}{''.join(_COLORS)}])([\u20e3⌚⌛⌨⏩-⏺\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]) ?"
)


def has_emoji(text: str) -> bool:
    return bool(_PICTURE.search(text) or _LIGHT.search(text)) or _signs(text) != text


def without_emoji(block: Block) -> Block:
    if isinstance(block, Table):
        return replace(block, rows=[[_printed(cell) for cell in row] for row in block.rows])
    return replace(block, text=_printed(block.text))


def in_signs(parts: Sequence[Span]) -> list[Text]:
    """For each part of a paragraph or a cell, what is printed instead.

    An emoji that carries a meaning becomes a sign. One that decorates goes, unless it is all that was said.
    """
    signed = [span._replace(text=_signs(span.text)) for span in parts]
    bare = [span._replace(text=_PICTURE.sub(_nothing, span.text)) for span in signed]
    if not plain(bare).strip():
        bare = [span._replace(text=_PICTURE.sub(_name, span.text)) for span in signed]
    return [list(_with_lights(span)) for span in bare]


def _printed(text: Text) -> Text:
    return [span for part in in_signs(text) for span in part] if has_emoji(plain(text)) else text


def _signs(text: str) -> str:
    return _KEYCAP.sub(lambda key: chr(ord("①") + int(key[1]) - 1), _MODIFIERS.sub("", text)).translate(_STAND_INS)


def _nothing(picture: re.Match[str]) -> str:
    """The space after it goes too, unless it parts two words."""
    return picture[0][1:] if picture.string[picture.start() - 1 : picture.start()].isalnum() else ""


def _name(picture: re.Match[str]) -> str:
    return f"({unicodedata.name(picture[1], '그림').lower()})"


def _with_lights(span: Span) -> Iterator[Span]:
    for part in filter(None, _LIGHT.split(span.text)):
        yield span._replace(text="●", color=_COLORS[part]) if part in _COLORS else span._replace(text=part)
