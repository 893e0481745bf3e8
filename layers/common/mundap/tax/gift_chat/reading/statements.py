"""A message cut into statements that each name a slot: "증여일을 3월 2일로 바꿔 주세요", "금액: 1억 / 관계: 모"."""

import re
from enum import Enum
from functools import cache
from itertools import zip_longest

from mundap.korean.text import Text
from mundap.korean.tokens import Particle
from mundap.tax.gift_chat.reading.phrases import is_all, rows
from mundap.tax.gift_chat.reading.scene import Scene
from mundap_shared.frozen import Frozen

_LONGEST_STATEMENT = 60
_MOST_STATEMENTS = 20
_FROM_AN_OLD_VALUE = re.compile(r"(?:에서|→)(?=.)")


class NotPlainError(Exception):
    """A statement holds more than a value for its slot."""


class Act(Enum):
    REMOVE = "remove"
    CLAIM = "claim"
    CHANGE = "change"
    ADD = "add"
    RAISE = "raise"
    LOWER = "lower"
    STATE = "state"


class Owner(Enum):
    PRESENT = "present"
    EARLIER = "earlier"


class Statement(Frozen):
    slot: str
    """A row of [slots] in phrases.toml."""
    name: str
    owner: Owner | None
    act: Act
    value: str

    @property
    def spelled_out(self) -> str:
        return _FROM_AN_OLD_VALUE.sub(" 말고 ", rows("kin").get(self.value, self.value))

    def alone(self, scene: Scene, kinds: tuple[str, ...], asked: str | None = None) -> Scene:
        """The value as if it were the whole answer to its slot's question. It may hold one of each kind."""
        alone = Scene.of(Text.of(self.spelled_out), scene.case, asked, scene.today)
        tokens = [t for c in alone.clauses for t in c.tokens if not t.negated and t.kind not in ("filler", "instead")]
        is_plain = all(t.kind in kinds and not t.ending and t.particle in (Particle.NONE, Particle.AT) for t in tokens)
        if not (tokens and is_plain and len({token.kind for token in tokens}) == len(tokens)):
            raise NotPlainError
        return alone


def statements_in(text: Text) -> list[Statement]:
    """Empty unless they make up the whole message, since any other word may change what they mean."""
    if not re.search(rows("cues")["slots"], text.chars):
        return []
    names = list(_names().finditer(text.chars))
    if not 0 < len(names) <= _MOST_STATEMENTS or not _opens(text.chars[: names[0].start()]):
        return []
    statements, owner = [], None
    for name, following in zip_longest(names, names[1:]):
        end = following.start() if following else len(text.chars)
        said = _predicate(text, name.end(), end) if end - name.end() <= _LONGEST_STATEMENT else None
        if said is None:
            return []
        # In "이전 증여 날짜는 …, 금액은 …" the first words hold for both.
        owner = next((each for each in Owner if name[each.value]), owner)
        slot = next(slot for slot in rows("slots") if name[slot])
        statements.append(Statement(slot, name[slot], owner, *said))
    return statements


def _opens(chars: str) -> bool:
    return len(chars) <= _LONGEST_STATEMENT and is_all("predicates", "opening", chars)


def _predicate(text: Text, start: int, end: int) -> tuple[Act, str] | None:
    """The act that leaves the shortest value, and that value with its spaces."""
    # After a space it begins the value: 나이 만 15세.
    start += start not in text.word_starts and bool(re.match(rows("predicates")["particle"], text.chars[start:end]))
    found = [(act, match) for act in Act if (match := _pattern(act).fullmatch(text.chars, start, end))]
    if not found:
        return None
    act, match = min(found, key=lambda pair: len(pair[1]["value"]))
    value = "".join(" " * (i in text.word_starts) + text.chars[i] for i in range(*match.span("value")))
    return act, value.strip()


@cache
def _names() -> re.Pattern[str]:
    owners, slots = ("|".join(f"(?P<{k}>{v})" for k, v in rows(group).items()) for group in ("owners", "slots"))
    return re.compile(f"(?:{owners})?(?:{slots})")


@cache
def _pattern(act: Act) -> re.Pattern[str]:
    parts = rows("predicates")
    value = "" if act in (Act.REMOVE, Act.CLAIM) else ".+?"
    return re.compile(f"[:=]?(?P<value>{value})(?:{parts[act.value]}){parts['closing']}")
