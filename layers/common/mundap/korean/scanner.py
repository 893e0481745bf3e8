"""From text to tokens: at each place, the longest reading that ends where a word could end."""

import re
from collections.abc import Iterator
from datetime import date

from mundap.korean.amounts import amounts_at
from mundap.korean.counts import counts_at, fraction_at
from mundap.korean.dates import dates_at
from mundap.korean.endings import auxiliary_at, guess_word, noun_tail, verb_ending
from mundap.korean.kinship import Person
from mundap.korean.lexicon import Lexicon, WordClass
from mundap.korean.text import Text
from mundap.korean.tokens import AMOUNT, COUNT, DATE, PERSON, STOP, UNKNOWN, Ending, Particle, Token
from mundap_shared.frozen import replace

_MARKS = {
    **dict.fromkeys(".?!\n;", STOP),
    ",": "comma",
    "/": "comma",
    "→": "arrow",
    "~": "dash",
    "$": "foreign",
}
_TRAILING_DIGITS = re.compile(r"(?<=[^\d.,₩])[\d.,]+$")
_ORDINARY_WORD = 5
"""An unlisted word of up to this many syllables is one word. A longer one may have lost its spaces."""


def scan(text: Text, lexicon: Lexicon, today: date) -> list[Token]:
    return _Scanner(text, lexicon, today).tokens()


class _Scanner:
    def __init__(self, text: Text, lexicon: Lexicon, today: date) -> None:
        self._text = text
        self._chars = text.chars
        self._lexicon = lexicon
        self._today = today
        self._found: dict[int, list[Token]] = {}

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        position, opened_after = 0, None
        while position < len(self._chars):
            char = self._chars[position]
            if token := self._known(position) or self._unknown(position):
                tokens.append(token if opened_after is None else replace(token, in_brackets=True))
                position = token.end
                continue
            position += 1
            if char == "~" and tokens and tokens[-1].written.endswith(("요", "니다")):
                tokens.append(Token(STOP, char, position - 1))  # 안녕하세요~ opens no range.
            elif char in _MARKS:
                tokens.append(Token(_MARKS[char], char, position - 1))
            elif char == "(" and tokens:
                opened_after = len(tokens) - 1
            elif char == ")" and opened_after is not None:
                # 아들(7세)에게: the particle belongs to the word before the brackets.
                tail = noun_tail(self._text, position)
                if tail.particle is not Particle.NONE:
                    tokens[opened_after] = replace(tokens[opened_after], particle=tail.particle)
                    position = tail.end
                opened_after = None
        return tokens

    def _known(self, start: int) -> Token | None:
        for token in self._candidates(start):
            if self._cuts_a_word(token):
                continue
            if token.is_verb:
                return self._predicate(token)
            if finished := self._noun(token):
                return finished
        return None

    def _cuts_a_word(self, token: Token) -> bool:
        """사는 거주자 does not hold 사는거, nor 네 살아계세요 네 살: a span over a space yields to a longer word."""
        if not self._text.is_spaced(token.start, token.end):
            return False
        end = token.end if token.is_verb else noun_tail(self._text, token.end).end
        inner = (index for index in range(token.start + 1, token.end) if index in self._text.word_starts)
        rivals = (other for index in inner for other in self._candidates(index) if other.end > end)
        return any(
            not other.is_verb or (token.count and not self._text.is_spaced(other.start, other.end)) for other in rivals
        )

    def _noun(self, stem: Token) -> Token | None:
        tail = noun_tail(self._text, stem.end)
        token = replace(stem, tail=self._chars[stem.end : tail.end], particle=tail.particle)
        if tail.is_copula:
            return self._predicate(token)
        if self._text.is_boundary(token.end) or (token.tail and len(token.written) > 2):
            return token
        # Two short words that happen to make a longer one (형편) are that longer word.
        shortest = 1 if len(token.written) > 1 else 2
        follows = (other for other in self._candidates(token.end) if len(other.text) >= shortest or other.is_verb)
        return token if any(follows) else None

    def _predicate(self, token: Token) -> Token:
        """Take in the endings and helping verbs: all up to the next word that stands by itself."""
        end = token.end
        while True:
            if helped := auxiliary_at(self._chars, end, self._chars[max(token.start, end - 2) : end]):
                end = helped
            elif self._text.is_boundary(end) or self._starts_a_word(end) or self._leans_on_predicate(token, end):
                break
            else:
                end += 1
        token = replace(token, tail=self._chars[token.start + len(token.text) : end])
        return replace(token, ending=verb_ending(token.written, is_verb=token.is_verb))

    def _leans_on_predicate(self, token: Token, index: int) -> bool:
        """받은적, 빌린거, 받지않았어요: one-syllable words that are often typed without their space."""
        if self._chars[index] in "없않":
            return True
        modifies = token.is_verb and verb_ending(self._chars[token.start : index], is_verb=True) is Ending.MODIFIES
        return modifies and self._chars[index] in "거것건게적돈날" and self._known(index) is not None

    def _unknown(self, start: int) -> Token | None:
        if not self._chars[start].isalnum():
            return None
        end = start + 1
        may_hold_words = not any(map(self._text.is_boundary, range(end, start + _ORDINARY_WORD + 1)))
        while end < len(self._chars) and self._chars[end].isalnum() and end not in self._text.word_starts:
            splits = may_hold_words or self._chars[end].isdigit()
            if splits and not self._chars[end - 1].isdigit() and self._starts_a_word(end):
                break
            end += 1
        word = self._chars[start:end]
        if auxiliary_at(self._chars, end, word[-1] if word[-1] not in "고다로자야" else ""):
            return self._predicate(Token(UNKNOWN, word, start, is_verb=True))
        leaned_on = any(following.kind in ("thing", "ever") for following in self._candidates(end)[:1])
        stem, particle, ending = guess_word(
            word, before_a_bound_noun=leaned_on and self._chars[end] in "거것건게적돈날중때"
        )
        token = Token(UNKNOWN, word[:stem], start, word[stem:], particle, ending, is_verb=ending is not None)
        return self._predicate(token) if ending in (Ending.CLOSES, Ending.PURPOSE) else token

    def _starts_a_word(self, index: int) -> bool:
        """Whether a word begins here although no space was typed. One syllable alone is more likely chance."""
        for token in self._candidates(index):
            if token.text[0].isdigit():
                return True
            if len(token.text) < 2 or self._text.is_spaced(index, token.end):
                continue
            if token.is_verb or self._text.is_boundary(token.end) or noun_tail(self._text, token.end).end > token.end:
                return True
            if self._candidates(token.end):
                return True
        return False

    def _candidates(self, start: int) -> list[Token]:
        """The longest first. Between equals: a listed word, a date, a count, a sum."""
        if start not in self._found:
            spans = self._spans(start) if start < len(self._chars) else ()
            self._found[start] = sorted(spans, key=lambda token: -token.end)
        return self._found[start]

    def _spans(self, start: int) -> Iterator[Token]:
        chars = self._chars
        for entry, end in self._lexicon.words_at(chars, start):
            word = chars[start:end]
            person = Person(word, entry.paths) if entry.kind == PERSON else None
            yield Token(entry.kind, word, start, is_verb=entry.word_class is WordClass.VERB, person=person)
        if fraction := fraction_at(chars, start):
            yield Token(COUNT, chars[start : fraction[1]], start, count=fraction[0])
        for when, end in dates_at(chars, start, self._today):
            yield Token(DATE, chars[start:end], start, when=when)
        for count, end in counts_at(self._text, start):
            yield Token(COUNT, chars[start:end], start, count=count)
        for amount, end in amounts_at(self._text, start):
            if not self._runs_into_another_number(start, end):
                yield Token(AMOUNT, chars[start:end], start, amount=amount)

    def _runs_into_another_number(self, start: int, end: int) -> bool:
        """In "1억 3월에" the 3 belongs to the date."""
        trailing = _TRAILING_DIGITS.search(self._chars[start:end])
        if not trailing:
            return False
        begin = start + trailing.start()
        return any(dates_at(self._chars, begin, self._today)) or any(
            self._text.is_boundary(noun_tail(self._text, count_end).end)
            for _, count_end in counts_at(self._text, begin)
        )
