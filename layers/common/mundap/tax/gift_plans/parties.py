"""Who a supposition puts in the place of the donor or the recipient."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from mundap.korean import kinship
from mundap.korean.clauses import Clause
from mundap.korean.kinship import SPEAKER, Person
from mundap.korean.text import Text
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Particle, Token
from mundap.tax import what_if
from mundap.tax.gift_chat.case import Case
from mundap.tax.gift_chat.reading.links import links_of
from mundap.tax.gift_chat.reading.parties import Parties
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS, WAYS, Way
from mundap.tax.gift_chat.relation import Link
from mundap_shared.frozen import Frozen

_THE_BILL = re.compile(
    "(?:(?<![전월])세금|증여세|고지서|납부)(?![이가]|[은는도]?(?:얼마|어[떻때]|똑?같|달라|더|덜|많))"
)
_YET_TO_BE = re.compile("[가-힣]대요?\\W*$|다[네는]|듯|기로|거예요")
_NOT_PAYING = re.compile("신고|계산|알아[보봐]|물어|궁금|걱정|모르|몰라|누가|[다라]던데|[다라]고|냈")


class Named(Frozen):
    givers: list[Person]
    takers: list[Person]


def named_in(tokens: Sequence[Token], link: Link, today: date) -> Named:
    """By particle and verb. A name with neither replaces the speaker's counterpart."""
    way = next((WAYS[token.kind] for token in reversed(tokens) if token.kind in WAYS and token.is_verb), None)
    named = Named([], [])
    gives: bool | None = None
    for index, token in reversed(list(enumerate(tokens))):
        replaced = any(other.text == "대신" for other in tokens[index + 1 : index + 2])
        if token.person is None or token.negated or replaced or token.tail.startswith("보다"):
            continue
        marked = _gives(token, way)
        # 아빠랑 할머니가: the last name of a list carries the particle for all.
        gives = marked if marked is not None else gives if gives is not None else _unmarked_gives(token, way, link)
        (named.givers if gives else named.takers)[:0] = _each_of(token.person, today)
    return named


def payer_in(scene: Scene) -> Person | None:
    """The subject nearest the end: 제가 돈이 없어서 아버지가 내주신대요."""
    people = [token for _, token in scene.find(PERSON)]
    subjects = [token for token in people if token.particle is Particle.SUBJECT]
    unmarked = [token for token in people if token.particle is Particle.NONE]
    return next((token.person for token in reversed(subjects or unmarked)), None)


def names_another_payer(scene: Scene, link: Link) -> bool:
    """The tax, and after it someone other than the recipient who acts, by whatever verb: 세금은 엄마가 쏜대."""
    words = scene.text.chars
    if not (bill := _THE_BILL.search(words)) or scene.has(AMOUNT, DATE) or _NOT_PAYING.search(words):
        return False
    if not (_YET_TO_BE.search(words) or what_if.wonders(scene.text) or what_if.is_hypothetical(scene.text)):
        return False
    named = [token for clause, token in scene.find(PERSON) if not _hands_over(clause)]
    doers = [token for token in named if token.particle is Particle.SUBJECT or "몫" in token.written]
    return any(t.person and t.end + 2 > bill.start() and not is_the_recipient(t.person, link) for t in doers)


def _hands_over(clause: Clause) -> bool:
    """In 처리해 주신대요 the 주다 only helps another verb."""
    befores = ("".join(token.written for token in clause.before(verb)[:1]) for verb in clause.find(*GIFT_VERBS))
    return any(not before.endswith(("해", "아", "어")) for before in befores)


def _each_of(person: Person, today: date) -> list[Person]:
    """엄마·아빠 is read as one party, and is two here."""
    return [_called(word, today) for word in person.word.split("·")] if "·" in person.word else [person]


def _called(word: str, today: date) -> Person:
    tokens = Scene.of(Text.of(word), Case(), None, today).find(PERSON)
    return replace(next((token.person for _, token in tokens if token.person), Person(word, ())), word=word)


def _gives(token: Token, way: Way | None) -> bool | None:
    if token.particle in (Particle.FROM, Particle.INTO):
        return token.particle is Particle.FROM
    if way in (Way.GIVING, Way.RECEIVING) and token.particle in (*SUBJECTS, Particle.TO):
        return (token.particle is Particle.TO) == (way is Way.RECEIVING)
    return None


def _unmarked_gives(token: Token, way: Way | None, link: Link) -> bool:
    person = token.person or SPEAKER
    if is_the_recipient(person, link):
        return False  # 제가 만 17세라면
    if way is Way.RECEIVING and token.particle is Particle.AND and not person.is_senior:
        return False  # 아내랑 나눠 받으면
    return not link.taker_path or (link.giver != SPEAKER.word and not person.is_junior)


def is_the_recipient(person: Person, link: Link) -> bool:
    return link.is_to(person) or (person.is_speaker and link.taker_path == kinship.SELF)


def relinked(scene: Scene, link: Link, giver: Person | None, taker: Person | None) -> list[Link]:
    """One link for each way to take the names that the law treats differently."""
    old_giver, old_taker = _giver_of(link, scene.today), Person(link.taker, (link.taker_path,))
    giver = None if giver is None or giver.word == link.giver or (giver.is_speaker and old_giver.is_speaker) else giver
    taker = None if taker is None or is_the_recipient(taker, link) else taker
    if not (giver or taker):
        return [link]
    if giver and not taker and giver.may_be(old_taker):
        taker = old_giver  # 제가 드리면?
    links = links_of(scene, [Parties(giver or old_giver, taker or old_taker)])
    if giver and not taker and old_taker.is_junior and giver.is_senior and not giver.owned:
        # Beside a child, 할머니 and 아빠 may be said from the child's place.
        links = [link.model_copy(update={"path": path, "giver": giver.word}) for path in giver.paths] + links
    by_effect = {(other.relationship(scene.today), other.skips_a_generation): other for other in reversed(links)}
    return list(by_effect.values())[::-1]


def _giver_of(link: Link, today: date) -> Person:
    if link.giver == SPEAKER.word:
        return SPEAKER
    if link.taker_path == kinship.SELF:
        return Person(link.giver, (link.path,), owned=True)
    return _called(link.giver, today)
