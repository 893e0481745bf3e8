"""Kin as paths through a family tree.

A path is read from one person outwards, a letter a step: F father, M mother, P either parent, C child,
B sibling, S spouse, X someone unrelated. 외삼촌 is MB, 장모 is SM, and the empty path is oneself.
"""

import re
from enum import Enum, auto
from functools import lru_cache

from mundap_shared.frozen import Frozen

SELF = ""
UNRELATED = "X"
_OPPOSITE = str.maketrans("FMPC", "CCCP")
_ANY_PARENT = str.maketrans("FM", "PP")
_ANY_CHILD = {"애", "아이", "아기", "애기", "자녀", "자식", "손주"}
_SAME_PERSON = {
    "BP": "P",
    "BF": "F",
    "BM": "M",
    "CB": "C",
    "BB": "B",
    "PS": "P",
    "SC": "C",
    "PC": "B",
    "CP": "S",
    "CF": "S",
    "CM": "S",
}


class Tie(Enum):
    SPOUSE = auto()
    ASCENDANT = auto()
    DESCENDANT = auto()
    BLOOD = auto()
    IN_LAW = auto()
    NONE = auto()


class Person(Frozen):
    word: str
    paths: tuple[str, ...]
    """From the speaker. 아버님 has two, and 가족 has none."""
    owned: bool = False
    """Said to be the speaker's: 제 아들."""
    reflexive: bool = False
    """Said to be the subject's: 자기 딸."""
    several: bool = False

    @property
    def path(self) -> str | None:
        return self.paths[0] if len(self.paths) == 1 else None

    @property
    def is_speaker(self) -> bool:
        return self.path == SELF

    @property
    def is_senior(self) -> bool:
        """Of an older generation, by blood or by marriage."""
        return bool(self.paths) and all(_generations_up(path) > 0 for path in self.paths)

    @property
    def is_junior(self) -> bool:
        return bool(self.paths) and all(_generations_up(path) < 0 for path in self.paths)

    def may_be(self, other: "Person") -> bool:
        """딸 may be 큰딸 or 아이, but not 아들."""
        first, second = sorted((self.word.split()[-1], other.word.split()[-1]), key=len)
        only_one = self.path in (SELF, "S", "F", "M")
        return self.paths == other.paths and (only_one or first in second or bool({first, second} & _ANY_CHILD))


SPEAKER = Person("본인", (SELF,))


def _generations_up(path: str) -> int:
    return shape(path).count("P") - path.count("C")


def shape(path: str) -> str:
    """The path without the sex of the parents on it."""
    return path.translate(_ANY_PARENT)


def reverse(path: str) -> str:
    return path[::-1].translate(_OPPOSITE)


def join(first: str, second: str) -> str:
    """Follow one path and then another, taking the short way where there is one: 형의 아버지 is 아버지."""
    if first.endswith("S") and second.startswith("S"):
        return first[:-1] + second[1:]
    if first and second and (step := _SAME_PERSON.get(shape(first[-1]) + second[0])):
        return first[:-1] + step + second[1:]
    return first + second


def between(origin: str, target: str) -> str | None:
    """The path from one of the speaker's kin to another, or None where the words leave it open."""
    if UNRELATED in origin + target:
        return UNRELATED
    if shape(origin) == shape(target):
        return "S" if origin != target and origin[:-1] == target[:-1] else None
    shared = 0
    for step, other in zip(origin, target, strict=False):
        # Plain 할머니 and 삼촌 are the father's side by custom, so they say nothing sure about the mother.
        if step != other and {step, other} != {"F", "P"}:
            break
        shared += 1
    origin, target = origin[shared:], target[shared:]
    if shape(origin[:1]) == shape(target[:1]) == "P":
        return reverse(origin[1:]) + "S" + target[1:] if "P" not in origin[0] + target[0] else None
    return join(reverse(origin), target)


@lru_cache(maxsize=256)
def tie(path: str) -> tuple[Tie, int]:
    """How the two ends of a path are related, and in what degree (촌수, 민법 제769조부터 제771조까지)."""
    steps = shape(path)
    degree = len(steps.replace("S", "")) + steps.count("B")
    for pattern, kind in (
        ("S", Tie.SPOUSE),
        ("P+S?", Tie.ASCENDANT),
        ("S?C+", Tie.DESCENDANT),
        ("P*BC*", Tie.BLOOD),
        ("S?(P+|C+|P*BC*)S?", Tie.IN_LAW),
    ):
        if re.fullmatch(pattern, steps):
            return kind, degree
    return Tie.NONE, degree
