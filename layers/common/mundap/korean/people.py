"""Joining the words that name one person: 제 아들, 엄마 친구분, 아는 형, 딸 통장으로."""

from mundap.korean.kinship import SPEAKER, UNRELATED, Person, join, shape
from mundap.korean.tokens import PERSON, Particle, Token
from mundap_shared.frozen import replace

_PLACE_ROLES = {Particle.BY: Particle.INTO, Particle.AT: Particle.INTO, Particle.FROM: Particle.FROM}
_LONGEST_NAME = 16
_POSSESSIVE_PRONOUNS = {"제", "내", "저희", "우리", "울", "저의", "나의", "본인"}


def join_people(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    for token in map(_as_person, tokens):
        while joined and (merged := _merge(joined[-1], token)):
            token = merged
            joined.pop()
        joined.append(token)
    return joined


def _as_person(token: Token) -> Token:
    if token.count and token.count.unit == "촌" and 3 <= token.count.number <= 8:
        path = "PB" + "C" * (int(token.count.number) - 3)
        return replace(token, kind=PERSON, count=None, person=Person(token.text, (path,)))
    if token.kind == "not_kin" and token.text.endswith("집") and token.particle is not Particle.NONE:
        return replace(token, kind=PERSON, person=Person(token.text, (UNRELATED,)))
    if token.person and token.person.is_speaker:
        return replace(token, person=SPEAKER)
    if token.person and token.tail.startswith(("들", "님들")):
        return replace(token, person=replace(token.person, several=True))
    return token


def _merge(first: Token, second: Token) -> Token | None:
    if first.person and second.person and second.in_brackets and not first.in_brackets and not second.person.is_speaker:
        # 어머님(친모): the brackets say who is meant.
        return replace(second, start=first.start, particle=first.particle, in_brackets=False)
    if first.ending or first.particle not in (Particle.NONE, Particle.OF):
        return None
    if first.person and second.kind == "place" and second.particle in _PLACE_ROLES:
        return replace(first, tail=first.tail + second.written, particle=_PLACE_ROLES[second.particle])
    if first.person and second.kind == "several" and not first.person.is_speaker:
        person: Person | None = replace(first.person, several=True)
    elif second.person:
        person = _described(first, second.person, second_is_marked=bool(second.tail))
    else:
        return None
    return (
        replace(second, kind=PERSON, text=first.text + second.text, start=first.start, person=person)
        if person
        else None
    )


def _described(first: Token, person: Person, *, second_is_marked: bool) -> Person | None:
    if first.kind == "not_kin":
        return Person(f"{first.text} {person.word}", (UNRELATED,))
    if first.kind == "reflexive":
        return replace(person, reflexive=True)
    if first.person is None or len(first.person.word) > _LONGEST_NAME:
        return None
    if first.person.is_speaker:
        owns = first.text in _POSSESSIVE_PRONOUNS or first.particle is Particle.OF
        return replace(person, owned=True) if owns else None
    if first.tail.endswith("인") and not first.person.word.endswith("촌"):
        # 아버지인 제가 is one person; in 외손녀인 저희 큰애 the pronoun belongs to the next word.
        return person if second_is_marked or not person.is_speaker else None
    return None if person.is_speaker else _combined(first.person, person, by_genitive=first.particle is Particle.OF)


def _combined(first: Person, second: Person, *, by_genitive: bool) -> Person:
    name = f"{first.word} {second.word}"
    if not by_genitive and first.word.endswith("촌") and "S" not in "".join(second.paths):
        return replace(first, word=name)  # 5촌 당숙
    if not by_genitive and first.word.endswith(("째", "막내")) and UNRELATED not in second.paths:
        return replace(second, word=name, owned=first.owned)  # 둘째 오빠
    if not by_genitive and not first.several and _is_a_pair(first, second):
        paths = tuple(dict.fromkeys(map(shape, first.paths + second.paths)))
        return Person(f"{first.word}·{second.word}", paths, several=True)
    paths = tuple(dict.fromkeys(join(near, far) for near in first.paths for far in second.paths))
    return Person(f"{first.word}의 {second.word}", paths, owned=True)


def _is_a_pair(first: Person, second: Person) -> bool:
    """엄마 아빠 and 부모 자식 list two people; 엄마 친구 names one."""
    shapes = {shape(path) for path in first.paths + second.paths}
    return len(shapes) == 1 or shapes <= {"P", "C", "PP", "CC"}
