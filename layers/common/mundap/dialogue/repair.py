"""The moves that mean the same in every form: why, skip, cancel, start over, small talk, yes and no."""

import re
from functools import lru_cache

from mundap.dialogue.commands import AskWhy, Cancel, Command, Inform, Recap, Skip, StartOver, WriteDocument
from mundap.dialogue.state import Choice, Question, ShortAnswer
from mundap.korean.phrases import Phrases
from mundap.korean.text import Text

_PHRASES = Phrases("mundap.dialogue", "phrases")
_MOVES: dict[str, Command] = {
    "start_over": StartOver(),
    "cancel": Cancel(),
    "why": AskWhy(),
    "skip": Skip(),
    "recap": Recap(),
    "document": WriteDocument(),
}
_SMALL_TALK = {
    "greeting": "안녕하세요!",
    "thanks": "도움이 되었다니 다행이에요.",
    "agreement": "네, 좋아요.",
    "waiting": "네, 천천히 확인하고 말씀해 주세요.",
    "worry": "걱정되실 만해요. 하나씩 같이 확인해 볼게요.",
    "relief": "부담이 크지 않다니 다행이에요.",
    "identity": "저는 대화로 필요한 값을 여쭙고, 근거와 함께 계산해 드리는 문답이에요.",
}
_SIGNS = re.compile(r"\W")
_IDLE_SIGNS = re.compile(r"(?![-.~]\d)\W")
_POSITION = re.compile("(.{1,2}번째?)[거것]?(?:이?요)?")
_ROOM_AROUND_A_WISH = 14
_ORDINALS = ("첫", "두", "세", "네", "다섯", "여섯", "일곱", "여덟")


def _letters(message: Text) -> str:
    return _SIGNS.sub("", message.chars)


def _wording(message: Text) -> str:
    """With the signs that change a number: -10 and 1.0 are not 10."""
    return _IDLE_SIGNS.sub("", message.chars)


def read_moves(message: Text) -> list[Command]:
    letters = _letters(message)
    return [command for name, command in _MOVES.items() if _PHRASES.found(name, letters)]


def asks_for_reasons(message: Text) -> bool:
    return _PHRASES.found("reasons", _letters(message))


def wish_to_watch(message: Text) -> tuple[bool, bool] | None:
    """Whether the user wants the topic watched, and whether the message says more than that."""
    letters = _letters(message)
    for name, wanted in (("unwatch", False), ("watch", True)):
        if found := _PHRASES.pattern(name).search(letters):
            rest = letters[: found.start()] + letters[found.end() :]
            return wanted, len(rest) > _ROOM_AROUND_A_WISH or bool(re.search(r"\d[억천만]|[계산][산출]서", rest))
    return None


def small_talk(message: Text) -> Inform | None:
    letters = _letters(message)
    return next((Inform(reply) for name, reply in _SMALL_TALK.items() if _PHRASES.found(name, letters)), None)


def short_answer(words: str) -> ShortAnswer | None:
    """The answer that these words are, with nothing else in them."""
    return next((answer for answer in ShortAnswer if _PHRASES.pattern(answer).fullmatch(words)), None)


def is_short_answer(message: Text) -> bool:
    return short_answer(_letters(message)) is not None


def picked_choice(message: Text, question: Question) -> Choice | None:
    """The quick reply that the whole message names: by its words, by its position or by yes or no."""
    letters, wording = _letters(message), _wording(message)
    position = found[1] if (found := _POSITION.fullmatch(letters)) else None
    for number, (ordinal, choice) in enumerate(zip(_ORDINALS, question.choices, strict=False), 1):
        if wording in _names(choice.text, choice.label) or position in (f"{number}번", f"{ordinal}번째"):
            return choice
    return _choice_for(short_answer(letters), question)


@lru_cache(maxsize=512)
def _names(*texts: str) -> frozenset[str]:
    return frozenset(_wording(Text.of(text)) for text in texts)


def leading_choice(message: Text, question: Question) -> Choice | None:
    """The quick reply that a longer message opens with: "없어요. 그런데 신고는 언제까지예요?"."""
    ends = sorted(start for start in message.word_starts if start)[:3]
    answers = (short_answer(_SIGNS.sub("", message.chars[:end])) for end in reversed(ends))
    return _choice_for(next(filter(None, answers), None), question)


def _choice_for(answer: ShortAnswer | None, question: Question) -> Choice | None:
    return next((choice for choice in question.choices if answer in choice.picked_by), None)
