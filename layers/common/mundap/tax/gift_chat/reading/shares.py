"""Signs that a stated sum is not what one recipient got: it was shared, or only a part was given, or it recurs."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from mundap.korean.amounts import Amount
from mundap.korean.clauses import Clause
from mundap.korean.counts import PERCENT
from mundap.korean.tokens import PERSON, Particle, Token
from mundap.tax.gift_chat.reading.scene import Scene, is_bare
from mundap.tax.gift_chat.reading.sums import Sum
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS

Share = Fraction | None
"""None where its size is not said."""

_DIVIDED = ("나눠", "나눴", "나누", "나눈")
_JOINTLY = ("같이", "함께", "합쳐", "합해", "합친", "똑같이")
_SHARERS = {"삼": 3, "3": 3, "세": 3, "셋": 3, "사": 4, "4": 4, "네": 4, "넷": 4, "오": 5, "5": 5}


def shares_in(tokens: Iterable[Token]) -> Iterator[Share]:
    for token in (token for token in tokens if not token.negated):
        if token.kind in ("fraction", "half"):
            yield Fraction(1, 2) if "반" in token.text else None
        elif token.count and token.count.unit == PERCENT and token.count.number < 100:
            yield token.count.number / 100
        elif token.count and token.count.unit.startswith("분의") and token.count.number:
            yield int(token.count.unit.removeprefix("분의")) / token.count.number


def shared_out(scene: Scene) -> list[Share]:
    """What any statement in the message says of sharing it with someone: 동생이랑 반씩, 제 몫은 3분의 1."""
    stated = (
        c for c in scene.clauses if not (c.is_question or c.is_conditional or c.find("tax", "deposit", "mortgage"))
    )
    return [share for clause in stated for share in _shared_in(clause)]


def part_of(whole: Amount, shares: list[Share]) -> Amount | None:
    """A stated worth may be the part's or the whole's. The user must say which."""
    parts = [int(worth * share) for worth in whole.readings[:1] for share in shares if share]
    return Amount(tuple(dict.fromkeys((*parts, *whole.readings))), sure=False) if shares else None


def times(tokens: Iterable[Token], found: Sum) -> int:
    """천만원짜리 여섯 장; 3천을 두 번, and not 1억을 두 번에 나눠."""
    counts = (token.count for token in tokens if token.start > found.token.start and token.particle is not Particle.AT)
    return next((int(c.number) for c in counts if c and c.unit in "장번회개채" and c.number > 1), 1)


def _one_of(group: Token) -> Fraction:
    return Fraction(1, next((size for word, size in _SHARERS.items() if word in group.text), 2))


def _shared_in(clause: Clause) -> list[Share]:
    people = [token for token in clause.find(PERSON) if token.person]
    sizes = list(shares_in(clause.tokens))
    divides = any(token.text.startswith(_DIVIDED) for token in clause.tokens)
    passes = divides or clause.verb is None or bool(clause.find(*GIFT_VERBS, "take_over"))
    for token in clause.find("sharers") if passes else ():
        if token.particle in (Particle.TO, Particle.SUBJECT) and (clause.verb or sizes):
            return sizes or ([None] if clause.find("each") else [_one_of(token)])
    # 셋이 나눴어요; 우리 둘한테 주셨어요.
    if group := [t for t in clause.find("several", "sharers") if divides or sizes or t.particle is Particle.TO]:
        return sizes or [_one_of(group[0])]
    numbered = [t for t in people if t.particle is Particle.NONE and any(n.amount for n in clause.after(t)[:1])]
    if len(numbered) > 1 and is_bare(clause) and any(t.person and t.person.is_speaker for t in numbered):
        return [None]  # 오빠 60 저 40
    # 엄마랑 아빠가 같이 주셨어요 has two donors, and one recipient.
    beside = any(t.particle is Particle.AND and t.person and not t.person.is_senior for t in people)
    jointly = divides or any(token.text.startswith(_JOINTLY) for token in clause.tokens)
    by_a_ratio = any(
        t.count and t.count.unit == "대" and any(n.amount for n in clause.after(t)[:1]) for t in clause.tokens
    )
    if beside and by_a_ratio:
        return [None]  # 누나랑 6대4
    if beside and (sizes or (jointly and passes and not clause.find("give", "give_freely"))):
        return [*sizes, Fraction(1, 2)] if not any(sizes) else sizes
    of_a_holder = any(token.text in ("몫", "지분", "공동명의") for token in clause.tokens)
    someone_elses = clause.find("of_it") and any(t.person and not t.person.is_senior for t in people)
    if is_bare(clause) and someone_elses:
        return sizes or [None]
    return (
        sizes
        if is_bare(clause) and not clause.verb and (of_a_holder or any("씩" in t.tail for t in clause.find("half")))
        else []
    )
