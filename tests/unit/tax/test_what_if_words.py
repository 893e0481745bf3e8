"""The words under [needs] spare a message the rows of a kind, so they must never hide a row that would match."""

import re
import tomllib
from importlib.resources import files

import pytest

from mundap.tax.what_if import spelled_out

TABLE = tomllib.loads(files("mundap.tax").joinpath("what_if.toml").read_text("utf-8"))
ANYTHING = "_"
PIECE = re.compile(r"(\((?:\?(?::|<?[=!]))?|\[(?:\\.|[^]])+]|\\.|.)((?:[?*+]|\{[\d,]+})\??)?")
"""The opening or closing of a group, a class, an escape or a character, and how often it may come."""


def spellings(pieces, before, keep):
    """The texts that go on to match up to the end of a group, as `keep` prunes them, and how often the group comes.

    An open-ended part is ANYTHING.
    """
    finished, so_far = set(), before
    for piece, times in pieces:
        if piece == ")":
            return finished | so_far, times
        if piece == "|":
            finished, so_far = finished | so_far, before
            continue
        if piece.startswith("("):
            longer, times = spellings(pieces, so_far, keep)
            longer = longer if piece in ("(", "(?:") else so_far
        else:
            longer = keep({text + char for text in so_far for char in characters(piece)})
        open_ended = keep({text + ANYTHING for text in so_far})
        so_far = {"": longer, "?": so_far | longer}.get(times, open_ended)
    return finished | so_far, ""


def characters(piece):
    if piece in ("^", "$"):
        return [""]
    listed = piece[1:-1] if piece.startswith("[") else piece
    return ANYTHING if piece == "." or re.search(r"^\^|\\\w|.-.", listed) else listed.replace("\\", "")


def always_has_one_of(words, cue):
    beginnings = {word[:length] for word in words for length in range(len(word))}

    def still_without(texts):
        lacking = (text for text in texts if not text.endswith(words))
        return {next(text[at:] for at in range(len(text) + 1) if text[at:] in beginnings) for text in lacking}

    return not spellings(iter(PIECE.findall(spelled_out(cue))), {""}, still_without)[0]


@pytest.mark.parametrize(
    ("section", "kind"), [(section, kind) for section in ("questions", "follow_ups") for kind in TABLE[section]]
)
def test_every_row_has_one_of_the_words_of_its_kind(section, kind):
    words = tuple(TABLE["needs"][section][kind].split())
    hidden = [
        row
        for row in TABLE[section][kind]
        if not any(always_has_one_of(words, cue) for cue in row.split(" & ") if not cue.startswith("!"))
    ]
    assert hidden == []


def test_a_row_that_can_do_without_the_words_is_caught():
    assert always_has_one_of(("세후", "수령"), "(?:세후|실수령액?)<gap>{0,4}<sum>")
    assert not always_has_one_of(("세후", "수령"), "(?:세후|실수?령)<gap>{0,4}<sum>")
    assert not always_has_one_of(("세후",), "(?!세후)얼마|세후")
    assert not always_has_one_of(("세후",), "(?:세후)?얼마")
    assert not always_has_one_of(("세후",), "세[전후]")
