"""The rows of phrases.toml are compiled only for a message that has one of their words."""

import json
import re
from pathlib import Path
from re import _parser as parser

import pytest

from mundap.labor.chat.phrases import expanded, needs_of, rows, source_of, without_any

GUARDED = [f"{group}.{row}" for group, needs in rows("needs").items() for row in needs]
TALK = [f"talk.{row}" for row in rows("talk")]


def escapes(nodes, words, begun=frozenset([""])):
    """For each way through a parsed pattern that spells none of the words, as much of one as it ends with."""
    for kind, value in nodes:
        if kind is parser.LITERAL or (kind is parser.IN and all(each is parser.LITERAL for each, _ in value)):
            letters = [chr(value)] if kind is parser.LITERAL else [chr(code) for _, code in value]
            texts = {start + letter.strip(" ") for start in begun for letter in letters}
            begun = {overlap(text, words) for text in texts if not text.endswith(words)}
        elif kind is parser.BRANCH:
            begun = {end for branch in value[1] for end in escapes(branch, words, begun)}
        elif kind is parser.SUBPATTERN:
            begun = escapes(value[-1], words, begun)
        elif kind in (parser.MAX_REPEAT, parser.MIN_REPEAT):
            least, most, body = value
            once = escapes(body, words, begun)
            begun = {*(() if least else begun), *once, *([""] if once and most > 1 else ())}
        elif kind is parser.ASSERT:
            begun = begun if escapes(value[1], words) else set()
        elif kind not in (parser.ASSERT_NOT, parser.AT):
            begun = {""} if begun else set()
    return begun


def overlap(text, words):
    return next(text[at:] for at in range(len(text) + 1) if any(word.startswith(text[at:]) for word in words))


@pytest.mark.parametrize("name", GUARDED)
def test_a_row_cannot_match_without_one_of_its_words(name):
    group, row = name.split(".")
    assert not any(escapes(parser.parse(expanded(source)), tuple(needs_of(name))) for source in rows(group)[row])


@pytest.mark.parametrize("source", ["야간|밤", "야(?:간)?", "[야주]간", "(?!야간)밤", r"야\w간", "(?:야간)*"])
def test_a_way_round_the_words_is_noticed(source):
    assert escapes(parser.parse(source), ("야간",))


def test_the_rows_of_talk_take_out_what_one_pattern_of_them_would():
    whole = re.compile("|".join(map(source_of, TALK)))
    assert parser.parse(whole.pattern).getwidth()[0] > 0
    for line in Path(__file__).with_name("dialogues.jsonl").read_text("utf-8").splitlines():
        text = json.dumps(json.loads(line), ensure_ascii=False)
        assert without_any("talk", text) == whole.sub(lambda match: " " * len(match[0]), text)
