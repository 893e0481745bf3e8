"""Who gives and who receives."""

import re
from dataclasses import dataclass
from itertools import product

from mundap.korean import kinship
from mundap.korean.clauses import Clause
from mundap.korean.kinship import SELF, SPEAKER, Person, Tie
from mundap.korean.tokens import PERSON, Ending, Particle, Token
from mundap.tax.gift_chat.reading.scene import ASSETS, SUBJECTS, Scene, is_bare
from mundap.tax.gift_chat.reading.transfers import Transfer, Way
from mundap.tax.gift_chat.relation import Link

_ANCHORED = re.compile("친정|시[아어엄부댁할]|장[인모]|처")
"""Words that can only be said from the speaker's own place in the family."""
_INTENDING = re.compile("려|까|싶|겠|고자|[할줄릴낼]거|[할줄릴낼]게")
_HUMBLE = re.compile("드[리려렸린릴림립]")


@dataclass(frozen=True)
class Parties:
    """One reading of the two sides. Either may be unknown."""

    giver: Person | None = None
    taker: Person | None = None
    several: bool = False

    @property
    def speaker_gives(self) -> bool | None:
        if self.giver and self.giver.is_speaker:
            return True
        return False if self.taker and self.taker.is_speaker else None


def read_parties(scene: Scene, transfer: Transfer) -> list[Parties]:
    """One reading when the grammar settles it, and both directions when it does not."""
    giver, taker = _marked(scene, transfer)
    several = _are_several(transfer, giver, taker)
    giver, taker = giver or _labelled(scene, "donor"), taker or _labelled(scene, "recipient")
    if not (giver and taker):
        giver, taker, undirected = _implied(scene, transfer, giver, taker)
        if undirected:
            return [Parties(undirected, SPEAKER, several), Parties(SPEAKER, undirected, several)]
    return [Parties(giver, taker, several)]


def read_named_party(scene: Scene) -> list[Parties]:
    """The parties of a message with no transfer in it: "외할머니요", "주는 사람은 제 아들이에요"."""
    giver, taker = _labelled(scene, "donor"), _labelled(scene, "recipient")
    if giver or (taker and not taker.is_speaker):
        return [Parties(giver or SPEAKER, taker or SPEAKER)]
    expects_one = scene.asked in ("donor_relationship", "other_gift")
    named = [(c, t) for c, t in scene.find(PERSON) if _is_only_a_name(c, t, loosely=expects_one)]
    others = [token for _, token in named if token.person and not token.person.is_speaker]
    if len({token.person for token in others}) != 1 or (person := others[0].person) is None:
        return []
    if scene.has("unrelated"):
        person = Person(person.word, (kinship.UNRELATED,))
    gives, takes = Parties(person, SPEAKER), Parties(SPEAKER, person)
    if any(t.person and t.person.is_speaker and t.particle in SUBJECTS for _, t in named):
        # 제가 외손녀예요 names the speaker's own place, and so the other by its reverse.
        other = Person("상대방", tuple(map(kinship.reverse, person.paths)))
        gives, takes = Parties(other, SPEAKER), Parties(SPEAKER, other)
    if others[0].particle is Particle.FROM or person.word.startswith("직계"):
        return [gives]
    if others[0].particle is Particle.INTO or scene.case.speaker_gives:
        return [takes]
    return (
        [gives]
        if scene.case.speaker_gives is False or (expects_one and not _is_junior(person))
        else [gives, takes]
    )


def links_of(parties: Parties) -> list[Link]:
    """Every tie that the two could have."""
    giver, taker = parties.giver, parties.taker
    if not (giver and taker):
        return []
    links = []
    for giver_path, taker_path in product(giver.paths, taker.paths):
        for path in _paths_between(giver, giver_path, taker, taker_path):
            links.append(Link(path=path, giver=giver.word, taker=taker.word, taker_path=taker_path))
    return list(dict.fromkeys(links))


def _paths_between(giver: Person, giver_path: str, taker: Person, taker_path: str) -> list[str]:
    if SELF in (giver_path, taker_path):
        return [giver_path or kinship.reverse(taker_path)] if giver_path or taker_path else []
    if giver.reflexive or taker.reflexive:
        return [giver_path if giver.reflexive else kinship.reverse(taker_path)]
    generic = not (
        giver.owned or taker.owned or _ANCHORED.match(giver.word) or re.search("[애이기째]$", taker.word)
    )
    if generic and kinship.shape(giver_path) == kinship.reverse(taker_path):
        return [giver_path]  # 할머니가 손자에게: each is named from the other's side.
    from_the_speaker = kinship.between(taker_path, giver_path)
    if taker_path in ("S", kinship.UNRELATED) and not (
        giver.owned or _ANCHORED.match(giver.word) or taker.owned
    ):
        # 남편이 아버지께 받았어요: whose father?
        return (
            [giver_path, *filter(None, [from_the_speaker])]
            if giver_path[0] in "FMP"
            else [from_the_speaker or giver_path]
        )
    if from_the_speaker is None and kinship.shape(giver_path + "/" + taker_path) in ("PP/P", "P/PP"):
        return ["P", "SP"] if len(giver_path) > len(taker_path) else ["C", "CS"]
    return [from_the_speaker] if from_the_speaker else []


def _marked(scene: Scene, transfer: Transfer) -> tuple[Person | None, Person | None]:
    """The sides that particles, or an arrow, assign. A listed part borrows what it lacks from its clause."""
    giver, taker = _by_particle(transfer.tokens, transfer.way)
    if transfer.tokens != transfer.clause.tokens:
        lead = [
            t
            for t in transfer.clause.tokens
            if t.start < transfer.tokens[0].start and t.particle is not Particle.NONE
        ]
        shared = _by_particle(tuple(lead), transfer.way)
        giver, taker = giver or shared[0], taker or shared[1]
    if giver and (transfer.way is Way.RECEIVING or not taker or taker.is_speaker) and not giver.is_speaker:
        giver = _as_described(scene, giver)
    return giver, _as_described(scene, taker) if taker and (not giver or giver.is_speaker) else taker


def _by_particle(tokens: tuple[Token, ...], way: Way) -> tuple[Person | None, Person | None]:
    giver = taker = None
    unmarked: list[tuple[Person, Token | None]] = []
    for index, token in enumerate(tokens):
        person, following = token.person, next(iter(tokens[index + 1 :]), None)
        if person is None or token.negated or token.particle is Particle.AND:
            continue
        if token.particle is Particle.FROM or (following and following.kind == "arrow"):
            giver = person
        elif token.particle is Particle.INTO or (index and tokens[index - 1].kind == "arrow"):
            taker = person
        elif token.particle in (*SUBJECTS, Particle.TO, Particle.AT):
            if (token.particle in SUBJECTS) == (way is Way.RECEIVING):
                taker = person
            else:
                giver = person
        elif not (index and tokens[index - 1].kind in ("donor", "recipient")):
            unmarked.append((person, following))
    for person, following in unmarked:
        owns_it = following is not None and (
            following.kind in (*ASSETS, "cash", "place") or following.text == "돈"
        )
        if giver is None and (
            (owns_it and person != taker) or (way is Way.RECEIVING and not person.is_speaker)
        ):
            giver = person
        elif taker is None and giver and not owns_it and person != giver:
            taker = person
    return giver, taker


def _labelled(scene: Scene, label: str) -> Person | None:
    """증여자는 아버지예요, or 제가 받는 쪽이에요."""
    for clause, token in scene.find(label):
        after = [t for t in clause.after(token) if t.kind not in ("filler", "thing")][:1]
        before = [t for t in clause.before(token)[:1] if t.particle in SUBJECTS]
        if person := next((t.person for t in after + before if t.person and not t.negated), None):
            return person
    return None


def _implied(
    scene: Scene, transfer: Transfer, giver: Person | None, taker: Person | None
) -> tuple[Person | None, Person | None, Person | None]:
    """Fill the sides that Korean leaves out. The third is someone whose side cannot be told."""
    verb = transfer.clause.verb
    named = giver or taker
    if named and not named.is_speaker:
        if giver:
            return giver, _taker_elsewhere(scene, transfer, giver), None
        if transfer.way is Way.RECEIVING or (verb and verb.is_honorific):
            return _other_person(scene, transfer, besides=named), taker, None
        if transfer.way is Way.UNSTATED and _is_senior(named):
            return None, None, named
        return _subject_before(scene, transfer.clause, besides=named) or SPEAKER, taker, None

    other = _other_person(scene, transfer)
    gives = giver is not None if named else _speaker_gives(scene, transfer, other)
    if gives is None:
        return None, None, other
    return (SPEAKER, other, None) if gives else (other, SPEAKER, None)


def _speaker_gives(scene: Scene, transfer: Transfer, other: Person | None) -> bool | None:
    """With no one named in the clause, its verb may still tell which side the speaker is on."""
    verb = transfer.clause.verb
    if transfer.way is Way.RECEIVING:
        return False
    if verb is None:
        return False if other and _is_senior(other) and transfer.find(PERSON) else scene.case.speaker_gives
    if verb.is_honorific or re.search("대요?$|[다라]네|다는|답니|다고", verb.written):
        return False
    if _HUMBLE.search(verb.written) or _INTENDING.search(verb.written) or transfer.clause.find("plan"):
        return True
    if other and _is_senior(other) and (transfer.find(PERSON) or _gave_a_reason(scene, transfer.clause)):
        return False
    return scene.case.speaker_gives


def _gave_a_reason(scene: Scene, clause: Clause) -> bool:
    """엄마가 집 사라고 줬어요 has one subject; 엄마가 아파서 줬어요 may have two."""
    return any(other.ending in (Ending.PURPOSE, Ending.MODIFIES) for other in scene.earlier_than(clause)[:1])


def _other_person(scene: Scene, transfer: Transfer, besides: Person | None = None) -> Person | None:
    """The speaker's counterpart: the subject of this sentence, or else the only other person named."""
    found = _subject_before(scene, transfer.clause, besides) if transfer.way is Way.GIVING else None
    if found is None or found.is_speaker:
        people = [
            token.person
            for _, token in scene.find(PERSON)
            if token.person and token.particle is not Particle.AND
        ]
        inside = [token.person for token in transfer.find(PERSON) if token.person]
        for group in (inside, people):
            others = {person.paths: person for person in group if not person.is_speaker and person != besides}
            if others:
                found = next(iter(others.values())) if len(others) == 1 else None
                break
    return _as_described(scene, found) if found and not found.is_speaker else None


def _subject_before(scene: Scene, clause: Clause, besides: Person | None = None) -> Person | None:
    for other in scene.earlier_than(clause):
        if other.sentence != clause.sentence or other.find("die", "be_born"):
            break
        subjects = [t.person for t in other.find(PERSON) if t.person and t.particle in SUBJECTS]
        if subjects and not (besides and subjects[0].paths == besides.paths):
            return subjects[0]
    return None


def _taker_elsewhere(scene: Scene, transfer: Transfer, giver: Person) -> Person | None:
    """The speaker, unless the sentence began with someone else receiving."""
    for other in scene.earlier_than(transfer.clause):
        if other.sentence != transfer.clause.sentence:
            break
        for token in other.find(PERSON):
            receives = (
                token.particle in SUBJECTS
                if transfer.way is Way.RECEIVING
                else token.particle is Particle.INTO
            )
            if receives and token.person and token.person.paths != giver.paths:
                return (
                    token.person
                    if giver.reflexive or token.particle is Particle.INTO or token.person.is_speaker
                    else None
                )
    return _subject_anywhere(scene, transfer, giver) if giver.reflexive else SPEAKER


def _subject_anywhere(scene: Scene, transfer: Transfer, giver: Person) -> Person | None:
    earlier = (
        t for c in scene.earlier_than(transfer.clause) for t in c.find(PERSON) if t.particle in SUBJECTS
    )
    return next((t.person for t in earlier if t.person and t.person != giver), None)


def _as_described(scene: Scene, person: Person) -> Person:
    """Apply what other clauses say of the tie: "혼인신고는 안 했어요", "친척은 아니에요"."""
    unmarried = scene.denies("register_marriage", "marriage_registration") and any(
        "S" in path for path in person.paths
    )
    not_kin = any(t.person and t.negated and not t.person.paths for c in scene.clauses for t in c.tokens)
    if not person.is_speaker and (unmarried or not_kin or scene.has("unrelated")):
        return Person(person.word, (kinship.UNRELATED,))
    return person


def _are_several(transfer: Transfer, giver: Person | None, taker: Person | None) -> bool:
    """Several recipients are several taxpayers, and several donors are too, unless they are the parents."""
    people = transfer.find(PERSON)
    listed = [t.person for t in people if t.person and t.particle is Particle.AND]
    together = [*listed, *filter(None, [giver])] if listed else []
    parents = all(kinship.shape(person.path or "") == "P" for person in together)
    couple = taker is not None and taker.word.endswith("부부") and taker.path != "S"
    return bool(taker and taker.several) or couple or not parents or bool(transfer.find("each"))


def _is_only_a_name(clause: Clause, token: Token, *, loosely: bool) -> bool:
    if token.particle in SUBJECTS and token.person and not token.person.is_speaker:
        # 아버지는 70세예요 is about the father. 아빠가요 names him.
        return token.ending is not None or (len(clause.tokens) == 1)
    return is_bare(clause) or (loosely and token is clause.tokens[-1])


def _is_senior(person: Person) -> bool:
    return bool(person.paths) and all(
        kinship.shape(path).lstrip("S").startswith("P") for path in person.paths
    )


def _is_junior(person: Person) -> bool:
    return any(kinship.tie(path)[0] is Tie.DESCENDANT for path in person.paths)
