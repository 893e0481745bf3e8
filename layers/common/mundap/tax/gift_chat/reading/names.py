"""A name that stands outside any transfer, and whether it is one of the parties."""

from mundap.korean import kinship
from mundap.korean.clauses import Clause
from mundap.korean.kinship import SPEAKER, Person
from mundap.korean.tokens import PERSON, UNKNOWN, Particle, Token
from mundap.tax.gift_chat.reading.parties import Parties, labelled
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene, is_bare
from mundap.tax.gift_chat.reading.shares import shared_out
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS

_REVERSE_NAMES = {"C": "부모님", "CC": "조부모님", "F": "자녀", "M": "자녀", "P": "자녀", "S": "배우자", "B": "형제"}


def read_named_party(scene: Scene, speaker_gives: bool | None) -> list[Parties]:
    """The parties of a message whose transfers name no one: "외할머니요", "주는 사람은 제 아들이에요"."""
    giver, taker = labelled(scene, "donor"), labelled(scene, "recipient")
    if (
        taker
        and not giver
        and any(t.particle in (Particle.NONE, Particle.OF) and c.find("donor") for c, t in scene.find("recipient"))
    ):
        return [Parties(taker, SPEAKER)]  # 주는 사람이 받는 사람 아들이에요
    if giver or (taker and not taker.is_speaker):
        return [Parties(giver or SPEAKER, taker or SPEAKER)]
    expected = scene.asked in ("donor_relationship", "other_gift")
    named = [token for clause, token in scene.find(PERSON) if _is_only_a_name(clause, token, loosely=expected)]
    others = {token.person: token for token in named if token.person and not token.person.is_speaker}
    if len(others) != 1:
        return []
    ((person, token),) = others.items()
    beside = next(clause.tokens for clause in scene.clauses if token in clause.tokens)
    is_oneself = any(t.person and t.person.is_speaker and t.particle in SUBJECTS and t in beside for t in named)
    if is_oneself:
        # 제가 외손녀예요 names the speaker's own place, and so the other by its reverse.
        person = Person(_REVERSE_NAMES.get(person.path or "", "상대방"), tuple(map(kinship.reverse, person.paths)))
    gives, takes = Parties(person, SPEAKER), Parties(SPEAKER, person)
    is_old_news = is_oneself and not (expected or scene.corrects) and _tells_nothing_new(scene, person)
    if scene.case.link and scene.asked != "donor_relationship" and (is_old_news or _is_in_passing(scene, token)):
        return []
    if scene.case.link and not (expected or scene.corrects) and _may_be_anyone(scene, token, person, speaker_gives):
        return [takes.as_a_guess(), gives.as_a_guess()] if person.is_junior else [gives.as_a_guess()]
    if scene.case.link and is_oneself and not (expected or scene.corrects):
        return [(takes if speaker_gives else gives).as_a_guess()]  # 저는 동생이에요 may be so to someone else.
    if token.particle is Particle.FROM or person.word.startswith("직계"):
        return [gives]
    if token.particle is Particle.INTO or speaker_gives:
        return [takes]
    return [gives] if speaker_gives is False or (expected and not person.is_junior) else [gives, takes]


def _tells_nothing_new(scene: Scene, other: Person) -> bool:
    """저는 직원이에요; 제가 장남이에요, after a gift from the father."""
    link = scene.case.link
    known = kinship.shape(link.taker_path if scene.case.speaker_gives else link.path) if link else None
    return other.path == kinship.UNRELATED or any(kinship.shape(path) == known for path in other.paths)


def _is_in_passing(scene: Scene, token: Token) -> bool:
    """누나한테 물어볼게요; 저랑 와이프 합쳐서예요."""
    clause = next(clause for clause in scene.clauses if token in clause.tokens)
    consulted = token.particle is Particle.TO and any(t.text.startswith(("물어", "여쭤")) for t in clause.find("ask"))
    listed = any(other.particle is Particle.AND for other in clause.find(PERSON))
    of_a_pupil = any(other.kind in ("minor", "high_school") for other in clause.before(token)[:1])  # 고3 엄마예요
    is_a_parent = of_a_pupil and token.person is not None and token.person.is_senior
    return consulted or listed or is_a_parent or bool(shared_out(scene.with_only([clause])))


def _may_be_anyone(scene: Scene, token: Token, person: Person, speaker_gives: bool | None) -> bool:
    """고마워요 언니, 남편 거예요 and 막내예요 do not say that the donor was someone else."""
    if token.particle is not Particle.NONE or scene.has(*GIFT_VERBS):
        return False
    in_a_remark = token.ending is None and scene.has(UNKNOWN, "thing", "place")
    return in_a_remark or (token.person == person and person.is_junior and not speaker_gives)


def _is_only_a_name(clause: Clause, token: Token, *, loosely: bool) -> bool:
    if token.particle in SUBJECTS and token.person and not token.person.is_speaker:
        # 아버지는 70세예요 is about the father. 아빠가요 names him.
        return token.ending is not None or len(clause.tokens) == 1
    return not token.tail.endswith("라고") and (is_bare(clause) or (loosely and token is clause.tokens[-1]))
