"""Text as people type it, reduced to one spelling."""

import re
import unicodedata
from functools import cached_property
from itertools import pairwise

from mundap_shared.frozen import Frozen

_INITIALS = {"ㅇㅇ": "응", "ㄴㄴ": "아니", "ㄱㅅ": "감사", "ㅈㅅ": "죄송"}
_RESPELLINGS = {
    "한태": "한테",
    "에개": "에게",
    "깨서": "께서",
    "증여새": "증여세",
    "상속새": "상속세",
    "상속쎄": "상속세",
    "중여": "증여",
    "증어": "증여",
    "쳔": "천",
    "마넌": "만원",
    "마원": "만원",
    "만언": "만원",
    "처넌": "천원",
    "어건": "억원",
    "줫": "줬",
    "좃": "줬",
    "셧": "셨",
    "앗": "았",
    "엇": "었",
    "햇": "했",
    "렷": "렸",
    "냇": "냈",
    "인뎅": "인데",
    "는뎅": "는데",
    "썻": "썼",
    "왓": "왔",
    "봣": "봤",
    "됫": "됐",
    "됬": "됐",
    "잇": "있",
    "읍니": "습니",
    "->": "→",
    "=>": "→",
    "∼": "~",
    "〜": "~",
    "−": "-",
    "–": "-",
}
_RESPELL = re.compile("|".join(map(re.escape, _RESPELLINGS)))
_CONTRACTIONS = {
    "난": "나는",
    "전요": "저는",
    "제게": "저에게",
    "내게": "나에게",
    "첨": "처음",
    "이번엔": "이번에는",
}
_CONTRACTION = re.compile(rf"\b({'|'.join(_CONTRACTIONS)})\b")
_LOOSE_JAMO = re.compile("[ㄱ-ㅣ]+")
_ELLIPSIS = re.compile(r"\.{2,}")
_WORD = re.compile(r"\n|\S+")
_ENDS_IN_A_NUMBER = re.compile(r"\d[.,]?$")
_FINALS = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"


class Text(Frozen, dict=True):
    """Spacing in Korean is unreliable, so it is kept apart from the letters, as a hint."""

    chars: str
    """Without spaces, but for line breaks and a space that keeps two numbers apart."""
    word_starts: frozenset[int]

    @classmethod
    def of(cls, typed: str) -> "Text":
        # Loose jamo (ㅋㅋ, ㅠㅠ) go first: NFKC would compose them into syllables.
        text = _LOOSE_JAMO.sub(lambda jamo: f" {_INITIALS.get(jamo[0], '')} ", typed)
        if not text.isprintable():
            text = "".join(char for char in text if unicodedata.category(char) != "Cf")
        text = unicodedata.normalize("NFKC", text).lower()
        text = _RESPELL.sub(lambda typo: _RESPELLINGS[typo[0]], text)
        text = _CONTRACTION.sub(lambda short: _CONTRACTIONS[short[0]], text)
        chars, starts = "", set()
        for word in _WORD.findall(_ELLIPSIS.sub(" ", text)):
            if word[0].isdigit() and _ENDS_IN_A_NUMBER.search(chars[-2:]):
                chars += " "
            starts.add(len(chars))
            chars += word
        return cls(chars, frozenset(starts))

    @property
    def spaced(self) -> str:
        """With the spaces that were typed."""
        words = (self.chars[start:end] for start, end in pairwise([0, *sorted(self.word_starts), None]))
        return " ".join(words).replace("  ", " ").strip()

    def is_boundary(self, index: int) -> bool:
        """Whether a typed word ends just before this index."""
        return index not in self._inside_words

    @cached_property
    def _inside_words(self) -> frozenset[int]:
        pairs = enumerate(pairwise(self.chars), 1)
        return frozenset({i for i, (last, char) in pairs if "가" <= char <= "힣" and last.isalnum()}) - self.word_starts

    def is_spaced(self, start: int, end: int) -> bool:
        """Whether a space was typed inside this span."""
        return not self.word_starts.isdisjoint(range(start + 1, end))

    def word_end(self, index: int, within: int) -> int:
        """The next boundary, if one comes within so many characters."""
        end, inside = index, self._inside_words
        while end < index + within and end in inside:
            end += 1
        return end


def is_hangul(char: str) -> bool:
    return "가" <= char <= "힣"


def final_consonant(syllable: str) -> str:
    """받 → ㄷ; empty for an open syllable or any other character."""
    return _FINALS[(ord(syllable) - ord("가")) % 28].strip() if is_hangul(syllable) else ""
