"""Who gives and who receives: by particles, and where Korean leaves a side out, by the verb and the context."""

import re
from itertools import pairwise

from mundap.korean import kinship
from mundap.korean.clauses import Clause
from mundap.korean.kinship import SPEAKER, Person
from mundap.korean.tokens import PERSON, Ending, Particle, Token
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene
from mundap.tax.gift_chat.reading.sums import ASSETS
from mundap.tax.gift_chat.reading.transfers import TOWARDS, Transfer, Way, lead_in
from mundap_shared.frozen import Frozen, replace

_FROM_THE_SPEAKER = re.compile("려|까|싶|겠|고자|[할줄릴낼]게|드[리려렸린릴림립]")
_TO_THE_SPEAKER = re.compile("대요?$|[다라]네|다는|답니|다고|왔|옵|디다")
_HEARSAY = re.compile("(?<![았었]는)대요?$|다는|다네|다던|답니|다고|다더")


class Parties(Frozen):
    """One reading of the two sides. Either may be unknown."""

    giver: Person | None = None
    taker: Person | None = None
    several: bool = False
    inferred: bool = False
    """The speaker's counterpart is not named in the transfer's own clause."""
    guessed: bool = False
    """Likely, but to be confirmed."""

    @property
    def speaker_gives(self) -> bool | None:
        if self.giver and self.giver.is_speaker:
            return True
        return False if self.taker and self.taker.is_speaker else None

    def as_a_guess(self) -> "Parties":
        return replace(self, guessed=True)


def read_parties(scene: Scene, transfer: Transfer) -> list[Parties]:
    """One reading when the grammar settles it, and more when it does not."""
    marked = marked_parties(transfer)
    if marked.taker is None and transfer.way is Way.GIVING:
        # 할머니께 집 얻으시라고 드렸어요: the receiver is named before the reason.
        before_reason = (t for reason in lead_in(scene, transfer.clause) for t in reason.find(PERSON))
        marked = replace(marked, taker=next((t.person for t in before_reason if t.particle is Particle.TO), None))
    giver, taker = marked.giver or labelled(scene, "donor"), marked.taker or labelled(scene, "recipient")
    if (giver and taker) or names_someone_unlisted(transfer):
        readings = [Parties(giver, taker)]
    elif giver and not giver.is_speaker:
        readings = [Parties(giver, candidate) for candidate in _takers(scene, transfer, giver)]
    elif taker and not taker.is_speaker:
        readings = _with_giver(scene, transfer, taker)
    else:
        readings = _with_counterpart(scene, transfer, speaker_gives=bool(giver) if giver or taker else None)
    return [
        replace(
            reading,
            several=_are_several(transfer, reading),
            guessed=reading.guessed or _leaves_someone_out(transfer, reading),
        )
        for reading in readings
    ]


def marked_parties(transfer: Transfer) -> Parties:
    """The sides that particles or an arrow assign. A listed part borrows what it lacks from its clause."""
    own = _by_particle(transfer.tokens, transfer.way)
    if transfer.tokens is transfer.clause.tokens:
        return own
    lead = [
        t
        for t in transfer.clause.tokens
        if t.start < transfer.tokens[0].start and t.particle not in (Particle.NONE, Particle.AND)
    ]
    shared = _by_particle(tuple(lead), transfer.way)
    return Parties(own.giver or shared.giver, own.taker or shared.taker)


def labelled(scene: Scene, label: str) -> Person | None:
    """증여자는 아버지예요, or 제가 받는 쪽이에요."""
    for clause, token in scene.find(label):
        after = [t for t in clause.after(token) if t.kind not in ("filler", "thing", "count")][:1]
        before = [t for t in clause.before(token)[:1] if t.particle in SUBJECTS]
        if token.particle is Particle.NONE and token.text.endswith(("애", "아이")):
            after = []  # 받는 애 엄마 is the recipient's mother.
        if person := next((t.person for t in after + before if t.person and not t.negated), None):
            return person
    return None


def _by_particle(tokens: tuple[Token, ...], way: Way) -> Parties:
    giver = taker = None
    unmarked: list[tuple[Person, bool]] = []
    kinds = ["", *(token.kind for token in tokens), ""]
    for index, token in enumerate(tokens):
        before, after = kinds[index], kinds[index + 2]
        if token.person is None or token.negated or token.particle is Particle.AND or before in ("donor", "recipient"):
            continue
        if token.particle is Particle.FROM or after == "arrow":
            giver = token.person
        elif token.particle is Particle.INTO or before == "arrow":
            taker = token.person
        elif token.particle not in (*SUBJECTS, Particle.TO, Particle.AT):
            # 아기 이름 펀드에 넣다: what is owned is where the money goes.
            owned = [
                t
                for t in tokens[index + 1 : index + 3]
                if t.kind in (*ASSETS, "cash", "place", "owned") or t.text == "돈"
            ]
            owns_it = bool(owned) and owned[0].kind == after and not any(t.particle is Particle.AT for t in owned)
            unmarked += [(token.person, owns_it)] if "or" not in (before, after) else []
        elif (token.particle in SUBJECTS) == (way is Way.RECEIVING):
            taker = token.person
        else:
            giver = token.person
    return _with_unmarked(Parties(giver, taker), unmarked, way)


def _with_unmarked(marked: Parties, unmarked: list[tuple[Person, bool]], way: Way) -> Parties:
    """아빠 돈 names the giver. After the giver, a name with no particle is the receiver."""
    giver, taker = marked.giver, marked.taker
    for person, owns_it in unmarked:
        if giver is None and person != taker and (owns_it or (way is Way.RECEIVING and person.is_senior)):
            giver = person
        elif taker is None and giver and person != giver and not owns_it:
            taker = person
    return Parties(giver, taker)


def _leaves_someone_out(transfer: Transfer, parties: Parties) -> bool:
    """Whether one person may have been named twice, or a third with no particle."""
    sides = [side for side in (parties.giver, parties.taker) if side]
    if len(sides) == 2 and all(side.is_junior for side in sides):
        return True  # 손주가 백일이라 아기 통장에 넣었어요 may name one child twice.
    unmarked = [t.person for t in transfer.find(PERSON) if t.particle is Particle.NONE and t.ending is None]
    return any(p and p.paths and not p.is_speaker and not any(map(p.may_be, sides)) for p in unmarked)


def names_someone_unlisted(transfer: Transfer) -> bool:
    """그 사람한테, 아가씨한테: someone is named, and no one else may stand in for them."""
    return any(token.particle is Particle.TO and token.person is None for token in transfer.tokens)


def _takers(scene: Scene, transfer: Transfer, giver: Person) -> list[Person | None]:
    """The speaker, unless the sentence was already about someone else."""
    verb = transfer.clause.verb
    if giver.reflexive or (transfer.way is Way.RECEIVING and verb and _HEARSAY.search(verb.written)):
        earlier = (_subject(clause) for clause in scene.earlier_than(transfer.clause))
        return [next((person for person in earlier if person and person != giver), None)]
    if asked_for := _spoken_for(scene, besides=giver):
        return [asked_for, SPEAKER]
    link = scene.case.link
    if link and link.is_ascendant and scene.case.speaker_gives and giver.path == "S" and transfer.way is Way.GIVING:
        return [Person(link.taker, (link.taker_path,))]  # 아내도 3천 줬어요, after a gift to their child
    if transfer.way is Way.RECEIVING:
        subject = _carried_subject(scene, transfer.clause)
        return (
            [SPEAKER] if subject is None or subject.is_speaker or subject.paths == giver.paths else [SPEAKER, subject]
        )
    benefiting = [
        token.person
        for reason in lead_in(scene, transfer.clause)
        if not reason.find("give_birth")
        for token in reason.find(PERSON)
    ]
    return [SPEAKER, *(person for person in benefiting if person and person.is_junior and person != giver)]


def _spoken_for(scene: Scene, besides: Person) -> Person | None:
    """아내 대신 여쭤봅니다"""
    asking = ((clause, token) for clause, token in scene.find("ask") if token.text.startswith("대신"))
    named = (token.person for clause, verb in asking for token in clause.before(verb)[:1])
    return next((person for person in named if person and not (person.is_speaker or person.may_be(besides))), None)


def _with_giver(scene: Scene, transfer: Transfer, taker: Person) -> list[Parties]:
    verb = transfer.clause.verb
    if transfer.way is Way.UNSTATED and taker.is_senior and not transfer.find("arrow"):
        return [Parties(taker, SPEAKER), Parties(SPEAKER, taker)]  # 엄마한테 증여 1억
    subject = _carried_subject(scene, transfer.clause)
    if subject and subject.paths != taker.paths and transfer.way is Way.GIVING:
        return [Parties(subject, taker, inferred=True, guessed=subject.is_junior)]
    if transfer.way is Way.RECEIVING or (verb and verb.is_honorific):
        return [Parties(_only_other(scene, besides=taker), taker, inferred=True, guessed=transfer.way is Way.RECEIVING)]
    return [Parties(SPEAKER, taker)]


def _with_counterpart(scene: Scene, transfer: Transfer, speaker_gives: bool | None) -> list[Parties]:
    """No one but the speaker is marked. The other is in the clause, is its subject, or is the only one named."""
    # In "보태 주려는 애비입니다" the speaker introduces himself.
    oneself = [
        second for first, second in pairwise(transfer.tokens) if first.is_verb and second.person and second.ending
    ]
    named = (token.person for token in transfer.find(PERSON) if token not in oneself)
    inside = {person for person in named if person and not person.is_speaker}
    subject = _carried_subject(scene, transfer.clause)
    carried = subject if subject and not subject.is_speaker else None
    other = (
        inside.pop()
        if len(inside) == 1
        else None
        if inside
        else carried or _only_other(scene, besides=oneself[0].person if oneself else None)
    )
    in_clause = any(token.person == other for token in transfer.find(PERSON))
    if speaker_gives is None:
        speaker_gives = _speaker_gives(scene, transfer, other, in_clause=in_clause)
    gives = Parties(other, SPEAKER, inferred=not in_clause)
    takes = Parties(SPEAKER, other, inferred=not in_clause)
    if speaker_gives is None:
        return [gives, takes] if other else [Parties()]
    # Someone who was only mentioned is a fair guess, unless the verb's own form points at them.
    if speaker_gives:
        is_sure = in_clause or (other is not None and (other.is_junior or other == carried or _is_humble(transfer)))
    else:
        named_as_giver = in_clause and other is not None and other.is_senior
        is_sure = named_as_giver or (transfer.way is Way.GIVING and (other == carried or _is_honoured(transfer, other)))
    return [replace(takes if speaker_gives else gives, guessed=not is_sure)]


def _speaker_gives(scene: Scene, transfer: Transfer, other: Person | None, *, in_clause: bool) -> bool | None:
    verb = transfer.clause.verb
    if transfer.way is Way.RECEIVING:
        return False
    if transfer.way is Way.UNSTATED or verb is None:
        between = any(token.particle is Particle.AND for token in transfer.find(PERSON))  # 아버지와 저 사이에
        comes_down = other and other.is_senior and (in_clause or transfer.find(*ASSETS)) and not between
        return False if comes_down else scene.case.speaker_gives
    if verb.is_honorific or _TO_THE_SPEAKER.search(verb.written):
        return False
    if _FROM_THE_SPEAKER.search(verb.written) or transfer.clause.find("plan"):
        return True
    # 엄마가 집 사라고 줬어요 has one subject; 엄마가 아파서 줬어요 may have two.
    joined = [c.tokens[-1] for c in scene.earlier_in_sentence(transfer.clause)[:1] if c.ending is not Ending.CLOSES]
    if other and joined and _carried_subject(scene, transfer.clause) == other:
        return (
            False if not other.is_junior or joined[0].written.endswith(("라고", "라며")) else scene.case.speaker_gives
        )
    return False if other and other.is_senior and in_clause else scene.case.speaker_gives


def _subject(clause: Clause) -> Person | None:
    return next((token.person for token in clause.find(PERSON) if token.particle in SUBJECTS), None)


def _carried_subject(scene: Scene, clause: Clause) -> Person | None:
    """The one subject that this sentence has had so far."""
    earlier = [other for other in scene.earlier_in_sentence(clause) if not other.find("die", "be_born")]
    subjects = {token.person for other in earlier for token in other.find(PERSON) if token.particle in SUBJECTS}
    return subjects.pop() if len(subjects) == 1 else None


def _only_other(scene: Scene, besides: Person | None = None) -> Person | None:
    named = (token.person for _, token in scene.find(PERSON) if token.particle is not Particle.AND)
    others = {person.paths: person for person in named if person and person.paths and not person.is_speaker}
    others.pop(besides.paths if besides else (), None)
    return next(iter(others.values())) if len(others) == 1 else None


def _is_honoured(transfer: Transfer, person: Person | None) -> bool:
    verb = transfer.clause.verb
    to_the_speaker = any(token.particle in TOWARDS for token in transfer.find(PERSON))
    return bool(verb and person and (to_the_speaker or (verb.is_honorific and person.is_senior)))


def _is_humble(transfer: Transfer) -> bool:
    return any("드" in token.written for token in transfer.tokens if token.is_verb)


def _are_several(transfer: Transfer, parties: Parties) -> bool:
    """Several recipients are several taxpayers, and several donors are too, unless they are the parents."""
    listed = [token.person for token in transfer.find(PERSON) if token.person and token.particle is Particle.AND]
    together = [*listed, parties.giver] if listed else []
    parents = all(person and kinship.shape(person.path or "") == "P" for person in together)
    taker = parties.taker
    a_group = taker is not None and (taker.several or (taker.word.endswith("부부") and taker.path != "S"))
    counted = any(first.text in ("두", "세") and second.person == taker for first, second in pairwise(transfer.tokens))
    return a_group or (counted and taker is not None) or not parents or bool(transfer.find("each"))
