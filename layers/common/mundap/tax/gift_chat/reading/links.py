"""The tie between the two parties, and whether anything else in the message puts it in doubt."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from mundap.korean import kinship
from mundap.korean.clauses import Clause
from mundap.korean.kinship import SELF, SPEAKER, UNRELATED, Person
from mundap.korean.tokens import PERSON, UNKNOWN, Particle, Token
from mundap.tax.gift_chat.reading import doubts
from mundap.tax.gift_chat.reading.names import read_named_party
from mundap.tax.gift_chat.reading.parties import Parties, marked_parties, names_someone_unlisted
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Findings, Scene
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS, Transfer
from mundap.tax.gift_chat.relation import Link
from mundap_shared.frozen import replace

_ANCHORED = re.compile("친정|시[아어엄부댁할]|장[인모]|처")
"""Words that can only be said from the speaker's own place in the family."""
_PARTNER = re.compile("[남여]자?친|애인|연인|약혼|예비")
_OWN_CHILD = re.compile("[애이기째]$")
_FIRMS = ("회사", "법인")
_GIVES = (Particle.FROM, Particle.SUBJECT, Particle.TO)
_SHORT_MESSAGE = 4

Sided = tuple[Transfer, list[Parties]]


def read_link(scene: Scene, transfers: list[Sided], history: Link | None = None) -> Findings:
    """From the transfer that names its parties most plainly, or else from a name that stands alone."""
    plainest = min((pair for pair in transfers if links_of(scene, pair[1])), key=_vagueness, default=None)
    if plainest is None or plainest[1][0].inferred:
        if history and any(transfer.find("again") for transfer, _ in transfers):
            return Findings({"link": history, "speaker_gives": doubts.speaker_gives(history)})  # 이번에 또 받았어요
        if (named := _from_a_name(scene, transfers, has_a_better_guess=plainest is not None)) is not None:
            return named
    if plainest is None:
        side = _speakers_side(transfers)
        return Findings({} if side is None or scene.case.link else {"speaker_gives": side})

    transfer, readings = plainest
    # The sum may go to someone who is never named, and then another clause is only a hint.
    valued = [other for other, _ in transfers if other.values]
    if valued and not transfer.values and (readings[0].inferred or names_someone_unlisted(valued[0])):
        readings = [reading.as_a_guess() for reading in readings]
    return _settle(scene, readings, list(_rivals(scene, transfer, readings[0])))


def between(scene: Scene, giver: Person, taker: Person) -> Findings:
    """Where neither is the speaker, the donor may be named from the speaker's place or from the recipient's."""
    views = [giver]
    if not (giver.is_speaker or taker.is_speaker or giver.owned):
        views = [replace(giver, owned=True), replace(giver, reflexive=True)]
    readings = [reading for view in views if links_of(scene, [reading := Parties(view, taker)])]
    return _settle(scene, readings[:1], readings[1:]) if readings else Findings()


def giver_of(link: Link) -> Person:
    """The donor, from the speaker's place."""
    if link.giver == SPEAKER.word:
        return SPEAKER
    return Person(link.giver, (kinship.join(link.taker_path, link.path) if link.taker_path else link.path,))


def is_a_partner(word: str) -> bool:
    return _PARTNER.match(word) is not None


def is_between_partners(link: Link) -> bool:
    return link.path == UNRELATED and any(map(is_a_partner, (link.giver, link.taker)))


def _vagueness(pair: Sided) -> tuple[bool, ...]:
    transfer, (first, *more) = pair
    supposed = transfer.clause.is_conditional and not transfer.values
    return first.inferred, supposed, first.guessed, bool(more), not transfer.values


def _speakers_side(transfers: list[Sided]) -> bool | None:
    sides = (readings[0].speaker_gives for _, readings in transfers if len(readings) == 1)
    return next((side for side in sides if side is not None), None)


def _from_a_name(scene: Scene, transfers: list[Sided], *, has_a_better_guess: bool) -> Findings | None:
    """In a story, a name that stands alone may be anyone's."""
    side = _speakers_side(transfers)
    named = read_named_party(scene, scene.case.speaker_gives if side is None else side)
    is_long = len(scene.clauses) > _SHORT_MESSAGE or any(names_someone_unlisted(t) for t, _ in transfers)
    in_a_story = bool(transfers) and is_long and not scene.has("donor", "recipient")
    if not links_of(scene, named) or (in_a_story and has_a_better_guess):
        return None
    return _settle(scene, [reading.as_a_guess() for reading in named] if in_a_story else named, [])


def links_of(scene: Scene, readings: list[Parties]) -> list[Link]:
    """Every tie that the parties could have."""
    links: list[Link] = []
    for reading in readings:
        if reading.giver and reading.taker:
            links += _links_between(*_as_described(scene, reading.giver, reading.taker))
    return list(dict.fromkeys(links))


@lru_cache(maxsize=256)
def _links_between(giver: Person, taker: Person) -> tuple[Link, ...]:
    return tuple(
        Link(path=path, giver=giver.word, taker=taker.word, taker_path=taker_path)
        for giver_path, taker_path in product(giver.paths, taker.paths)
        for path in _paths_between(giver, giver_path, taker, taker_path)
    )


def _settle(scene: Scene, readings: list[Parties], rivals: list[Parties]) -> Findings:
    on, known = scene.case.gift_date or scene.today, scene.case.link
    own = links_of(scene, readings)
    by_effect = {
        (link.relationship(on), link.skips_a_generation): link for link in reversed(own + links_of(scene, rivals))
    }
    vague = readings[0].guessed or len(readings) > 1
    if known and vague and any(link.path == known.path for link in own):
        return Findings()
    if len(by_effect) > 1 or readings[0].guessed:
        return Findings(doubts=[doubts.which_link(list(by_effect.values())[::-1], on)])
    sides = {reading.speaker_gives for reading in readings}
    return Findings({"link": own[0], "speaker_gives": sides.pop() if len(sides) == 1 else None})


def _rivals(scene: Scene, transfer: Transfer, chosen: Parties) -> Iterator[Parties]:
    """Other people whom the message puts in the place of one of the parties."""
    counterpart = chosen.taker if chosen.speaker_gives else chosen.giver
    if counterpart is None:
        return
    stated = [(c, t) for c, t in scene.find(PERSON) if not (c.is_question or c.is_conditional)]
    named = [(c, t, t.person) for c, t in stated if t.person and not t.person.is_speaker]
    others = [person for c, t, person in named if person != counterpart and _stands_in(c, t, transfer, chosen)]
    others += [person for _, _, person in named if _is_the_same_partner(person, counterpart)]
    if _may_be_no_kin(scene, transfer, counterpart):
        others.append(Person(counterpart.word, (UNRELATED,)))
    for person in others:
        yield Parties(SPEAKER, person) if chosen.speaker_gives else Parties(person, chosen.taker)
    for clause in dict.fromkeys(clause for clause, _, person in named if person != counterpart):
        retold = Transfer.whole(clause)
        if clause is not transfer.clause and clause.find(*GIFT_VERBS) and not (retold.sums or clause.find("ever")):
            marked = marked_parties(retold)
            yield Parties(marked.giver or chosen.giver, marked.taker or chosen.taker)


def _stands_in(clause: Clause, token: Token, transfer: Transfer, chosen: Parties) -> bool:
    """아빠 아니면 삼촌; 오빠는 남편이에요; 결국 며느리한테 갔어요."""
    if any(other.kind == "or" for other in clause.beside(token)):
        return True
    if clause is transfer.clause:
        return False
    about_oneself = any(t.person and t.person.is_speaker and t.particle in SUBJECTS for t in clause.tokens)
    goes_to = clause.verb and clause.verb.kind == UNKNOWN and token.particle in (Particle.TO, Particle.INTO)
    return bool((token.ending and not about_oneself) or (goes_to and (chosen.inferred or not transfer.values)))


def _may_be_no_kin(scene: Scene, transfer: Transfer, person: Person) -> bool:
    """하숙집 할머니; 아버지 회사에서; a man whom one calls 아빠; 오빠가 줬어요, 친오빠는 아니고요."""
    for clause, token in scene.find(PERSON):
        of_a_house = any(t.kind == UNKNOWN and t.written[-1] in "집네댁" for t in clause.before(token)[:1])
        their_firm = not token.tail and any(t.text in _FIRMS and t.particle in _GIVES for t in clause.after(token)[:1])
        if token.person == person and (of_a_house or their_firm or token.tail.endswith("라고")):
            return True
    denied_later = (token for _, token in scene.find(PERSON, denied=True) if token.start > transfer.tokens[-1].start)
    return any(token.person and token.person.paths == person.paths for token in denied_later)


def _is_the_same_partner(first: Person, second: Person) -> bool:
    """여자친구 and 아내 in one message may be one person before and after the wedding."""
    return "S" in (first.path, second.path) and any(is_a_partner(person.word) for person in (first, second))


def _as_described(scene: Scene, giver: Person, taker: Person) -> tuple[Person, Person]:
    """Apply what other clauses say of the speaker's counterpart: "혼인신고는 안 했어요", "친척은 아니에요"."""
    if not (scene.has("unrelated") or scene.denies(PERSON, "register_marriage", "marriage_registration")):
        return giver, taker
    other = taker if giver.is_speaker else giver
    unmarried = scene.denies("register_marriage", "marriage_registration") and "S" in "".join(other.paths)
    # 친척은 아니에요, and not 가족도 없어요.
    groups = (clause for clause, t in scene.find(PERSON, denied=True) if t.person and not t.person.paths)
    not_kin = scene.has("unrelated") or any(
        t.text[0] == "아" for clause in groups for t in clause.find("instead", "not")
    )
    if (giver.is_speaker or taker.is_speaker) and (unmarried or not_kin):
        stranger = Person(other.word, (UNRELATED,))
        return (giver, stranger) if giver.is_speaker else (stranger, taker)
    return giver, taker


def _paths_between(giver: Person, giver_path: str, taker: Person, taker_path: str) -> list[str]:
    if SELF in (giver_path, taker_path):
        return [giver_path or kinship.reverse(taker_path)] if giver_path or taker_path else []
    if giver.reflexive or taker.reflexive:
        return [giver_path if giver.reflexive else kinship.reverse(taker_path)]
    from_the_speaker = kinship.between(taker_path, giver_path)
    if (giver.owned and taker_path != "BC") or taker.owned or (_ANCHORED.match(giver.word) and taker_path != UNRELATED):
        return [from_the_speaker] if from_the_speaker else []
    if kinship.shape(giver_path) == kinship.reverse(taker_path) and not _OWN_CHILD.search(taker.word):
        return [giver_path]  # 할머니가 손자에게: each is named from the other's side.
    if giver_path == UNRELATED and taker.is_junior:
        return [kinship.reverse(taker_path), UNRELATED]  # 친구가 아들에게: whose son?
    if (giver_path, taker_path) == ("B", "BC"):
        return ["P", "PB"]  # 동생이 조카에게: my nephew, or theirs?
    if taker_path in ("S", UNRELATED) and giver.is_senior:
        return [giver_path, *filter(None, [from_the_speaker])]  # 남편이 아버지께 받았어요: whose father?
    if from_the_speaker is None and {kinship.shape(giver_path), kinship.shape(taker_path)} == {"P", "PP"}:
        return ["P", "SP"] if len(giver_path) > len(taker_path) else ["C", "CS"]  # 할머니 may be either one's mother.
    return [from_the_speaker] if from_the_speaker else []
