"""From text to tokens: at each place, the longest reading that ends where a word could end."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from fractions import Fraction

from mundap.korean.amounts import amounts_at
from mundap.korean.dates import dates_at
from mundap.korean.endings import auxiliary_at, guess_word, noun_tail, verb_ending
from mundap.korean.kinship import Person
from mundap.korean.lexicon import Lexicon, WordClass
from mundap.korean.numerals import MAN, native_at, numerals_at
from mundap.korean.text import Text, is_hangul
from mundap.korean.tokens import AMOUNT, COUNT, DATE, PERSON, STOP, UNKNOWN, Count, Ending, Token

_CURRENCIES = "달러|불|엔|유로|위안|파운드|usd"
_COUNTER = re.compile(
    f"{_CURRENCIES}|살|세|개월|학년|촌|%|퍼센트|프로|퍼|평형?|제곱미터|제곱|m2|주일|주택|주|년|달|시간|분의\\d+|[일시분명번회채개대층호돈건배장]|마지기|kg|g"
)
_SHARES = re.compile(r"주(?![셨시신실심십셔세었려면고기겠어]|는[거게데건])")
_STOPS = ".?!\n;"
_MARKS = {",": "comma", "/": "comma", "→": "arrow", "~": "dash", "$": "foreign"}

_Candidate = tuple[Token, WordClass]


def scan(text: Text, lexicon: Lexicon, today: date) -> list[Token]:
    return list(_Scanner(text, lexicon, today).tokens())


class _Scanner:
    def __init__(self, text: Text, lexicon: Lexicon, today: date) -> None:
        self._text = text
        self._chars = text.chars
        self._lexicon = lexicon
        self._today = today

    def tokens(self) -> Iterator[Token]:
        position = 0
        while position < len(self._chars):
            char = self._chars[position]
            if token := self._known(position) or self._unknown(position):
                yield token
            elif char in _STOPS or char in _MARKS:
                yield Token(_MARKS.get(char, STOP), char, position)
            position += len(token.written) if token else 1

    def _known(self, start: int) -> Token | None:
        for token, word_class in sorted(self._candidates(start), key=lambda found: -len(found[0].text)):
            end = start + len(token.text)
            if word_class is WordClass.VERB:
                return self._predicate(replace(token, is_verb=True))
            if finished := self._noun(token, end):
                return finished
        return None

    def _noun(self, token: Token, end: int) -> Token | None:
        tail = noun_tail(self._text, end)
        token = replace(token, tail=self._chars[end : tail.end], particle=tail.particle)
        if tail.is_copula:
            return self._predicate(token)
        if self._text.is_boundary(tail.end) or (tail.end > end and len(token.written) > 2):
            return token
        return token if any(self._candidates(tail.end)) else None

    def _predicate(self, token: Token) -> Token:
        """Take in the endings and helping verbs: all up to the next word that stands by itself."""
        stem_end, end = token.start + len(token.text), token.start + len(token.written)
        while True:
            if helped := auxiliary_at(self._chars, end, self._chars[max(token.start, end - 2) : end]):
                end = helped
            elif self._text.is_boundary(end) or self._starts_a_word(end):
                break
            else:
                end += 1
        tail = self._chars[stem_end:end]
        return replace(
            token, tail=tail, ending=verb_ending(token.text + tail) if token.is_verb else Ending.CLOSES
        )

    def _unknown(self, start: int) -> Token | None:
        if not self._chars[start].isalnum():
            return None
        end = start + 1
        while end < len(self._chars) and self._chars[end].isalnum() and end not in self._text.word_starts:
            if self._starts_a_word(end) and not self._chars[end - 1].isdigit():
                break
            end += 1
        word = self._chars[start:end]
        if auxiliary_at(self._chars, end, word[-1] if word[-1] not in "고다로자야" else ""):
            return self._predicate(Token(UNKNOWN, word, start, is_verb=True))
        stem, particle, ending = guess_word(word)
        token = Token(UNKNOWN, word[:stem], start, word[stem:], particle, ending, is_verb=ending is not None)
        return self._predicate(token) if ending in (Ending.CLOSES, Ending.PURPOSE) else token

    def _starts_a_word(self, index: int) -> bool:
        """Whether a word begins here although no space was typed. One syllable alone is more likely chance."""
        for token, word_class in self._candidates(index):
            end = index + len(token.text)
            if token.text[0].isdigit():
                return True
            if len(token.text) < 2 or any(inner in self._text.word_starts for inner in range(index + 1, end)):
                continue
            if (
                word_class is WordClass.VERB
                or self._text.is_boundary(end)
                or noun_tail(self._text, end).end > end
            ):
                return True
            if any(self._candidates(end)):
                return True
        return False

    def _candidates(self, start: int) -> Iterator[_Candidate]:
        chars = self._chars
        for entry, end in self._lexicon.words_at(chars, start):
            word = chars[start:end]
            person = Person(word, entry.paths) if entry.kind == PERSON else None
            yield Token(entry.kind, word, start, person=person), entry.word_class
        for when, end in dates_at(chars, start, self._today):
            yield Token(DATE, chars[start:end], start, when=when), WordClass.NOUN
        for count, end in self._counts(start):
            yield Token(COUNT, chars[start:end], start, count=count), WordClass.NOUN
        for amount, end in amounts_at(self._text, start):
            if not self._runs_into_another_number(start, end):
                yield Token(AMOUNT, chars[start:end], start, amount=amount), WordClass.NOUN

    def _counts(self, start: int) -> Iterator[tuple[Count, int]]:
        """A number with a counter. A native number from 20 up with none is an age."""
        numbers = [(numeral.value, numeral.end) for numeral in numerals_at(self._chars, start)[:1]]
        if native := native_at(self._chars, start):
            numbers = [(Fraction(native[0]), native[1])]
            if native[0] >= 20 or (native[0] > 10 and self._text.is_boundary(start)):
                yield Count(numbers[0][0], "살"), native[1]
        for number, end in numbers:
            counter = _COUNTER.match(self._chars, end)
            if not counter or (counter[0] == "주" and not _SHARES.match(self._chars, end)):
                continue
            in_digits = self._chars[end - 1].isdigit()
            spaced = any(index in self._text.word_starts for index in range(start + 1, end + 1))
            is_currency = re.fullmatch(_CURRENCIES, counter[0]) is not None
            if is_currency or (number < MAN and not (spaced and number >= 100)) or (in_digits and not spaced):
                if not native and end - start == 1 and is_hangul(self._chars[start]) and counter[0] != "촌":
                    continue  # 이번, 사장, 구분
                yield Count(number, "currency" if is_currency else counter[0]), counter.end()

    def _runs_into_another_number(self, start: int, end: int) -> bool:
        """In "1억 3월에" the 3 belongs to the date."""
        trailing = re.search(r"(?<=[^\d.,₩])[\d.,]+$", self._chars[start:end])
        if not trailing:
            return False
        begin = start + trailing.start()
        return any(dates_at(self._chars, begin, self._today)) or any(
            self._text.is_boundary(noun_tail(self._text, count_end).end)
            for _, count_end in self._counts(begin)
        )
