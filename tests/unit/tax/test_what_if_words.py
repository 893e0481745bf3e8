"""The words under [needs] spare a message the rows of a kind, so they must never hide a row that would match."""

import tomllib
from importlib.resources import files
from re import _parser

import pytest

from mundap.tax.what_if import spelled_out

TABLE = tomllib.loads(files("mundap.tax").joinpath("what_if.toml").read_text("utf-8"))
ANYTHING = "_"


def spellings(pattern, so_far, keep):
    """The texts that go on to match a parsed pattern, as `keep` prunes them. An open-ended part is ANYTHING."""
    for code, value in pattern:
        match str(code):
            case "LITERAL":
                so_far = keep({text + chr(value) for text in so_far})
            case "IN" if all(str(member) == "LITERAL" for member, _ in value):
                so_far = keep({text + chr(char) for text in so_far for _, char in value})
            case "BRANCH":
                so_far = {text for branch in value[1] for text in spellings(branch, so_far, keep)}
            case "MAX_REPEAT" if value[:2] == (0, 1):
                so_far = so_far | spellings(value[2], so_far, keep)
            case "AT" | "ASSERT" | "ASSERT_NOT":
                pass
            case _:
                so_far = keep({text + ANYTHING for text in so_far})
    return so_far


def always_has_one_of(words, cue):
    beginnings = {word[:length] for word in words for length in range(len(word))}

    def still_without(texts):
        lacking = (text for text in texts if not text.endswith(words))
        return {next(text[at:] for at in range(len(text) + 1) if text[at:] in beginnings) for text in lacking}

    return not spellings(_parser.parse(spelled_out(cue)), {""}, still_without)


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
