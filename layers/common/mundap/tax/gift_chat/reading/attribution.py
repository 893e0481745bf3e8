"""Whether something said in a message is said of the recipient."""

from mundap.korean.clauses import Clause
from mundap.korean.kinship import SPEAKER, Person
from mundap.korean.tokens import COUNT, PERSON, UNKNOWN, Ending, Particle, Token
from mundap.tax.gift_chat.case import Case
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene
from mundap_shared.frozen import Frozen

_BETWEEN_ATTRIBUTE_AND_PERSON = (COUNT, "filler", "occupation", "minor", "under_age", "not_kin")
_A_CHILD = ("애", "아이", "아기", "아들", "딸")
_SAID_OF_ONESELF = ("live", "receive", "receive_freely", "marry", "register_marriage", "give_birth", "change")


class Recipient(Frozen):
    scene: Scene
    case: Case
    """With this message's own changes applied."""

    def is_(self, person: Person) -> bool:
        link = self.case.link
        if link is None:
            alone = not any(t.person and t.person.is_junior for _, t in self.scene.find(PERSON))
            return person.is_speaker and (
                self.case.speaker_gives is False or (self.case.speaker_gives is None and alone)
            )
        return link.is_to(person)

    def has(self, clause: Clause, attribute: Token, question: str) -> bool:
        """An attribute belongs to the person that it stands before, else to the subject."""
        label = next((t.kind for t in clause.before(attribute) if t.kind in ("donor", "recipient")), None)
        if label or clause.find("recipient"):
            return label != "donor"
        following = (token.person for token in clause.after(attribute)[:1] if token.person and attribute.count)
        if any(person.word.startswith(_A_CHILD) and person.word.endswith(("엄마", "아빠")) for person in following):
            return False  # 세 살 아이 아빠예요
        described = self.described_by(clause, attribute)
        if not described and _is_of_a_possession(clause, attribute):
            return False
        if owner := described or self.subject_of(clause, attribute):
            return self.is_(owner)
        if any(token.kind == UNKNOWN and token.particle in SUBJECTS for token in clause.before(attribute)):
            return False  # 나이 차가 12살
        has_an_age = self.case.born is not None or self.case.is_minor is not None
        corrects_it = attribute.count and has_an_age and (self.scene.corrects or self.scene.denies(COUNT))
        if self.scene.asked == question or corrects_it:
            return True
        # With no one named, "7살 키우는데" and "73세이신데" are not about the speaker, and "29살인데" is.
        of_oneself = (clause.verb is None or clause.verb.kind in _SAID_OF_ONESELF) and not attribute.is_honorific
        needs_no_name = attribute.kind in ("under_age", "adult", "non_resident", "resident")
        return of_oneself and (self.is_(SPEAKER) or needs_no_name)

    def described_by(self, clause: Clause, attribute: Token) -> Person | None:
        """7살 딸, 서른 살 된 아들, 초등학생인 우리 애, 아들(7세)"""
        if attribute.in_brackets:
            return next((token.person for token in clause.before(attribute) if not token.in_brackets), None)
        if attribute.ending is Ending.CLOSES or attribute.particle not in (Particle.NONE, Particle.OF, Particle.AT):
            return None
        if any(token.person and token.particle is Particle.TOPIC for token in clause.before(attribute)[:1]):
            return None  # 동생은 미성년 저는 성인
        following = clause.after(attribute)
        if clause.ending is Ending.MODIFIES:
            following += [token for later in self.scene.later_than(clause)[:1] for token in later.tokens]
        for token in following:
            if token.person:
                return token.person
            if token.kind not in _BETWEEN_ATTRIBUTE_AND_PERSON and token.ending is not Ending.MODIFIES:
                break
        return None

    def subject_of(self, clause: Clause, attribute: Token) -> Person | None:
        if nearest := next((token for token in clause.before(attribute) if token.person and not token.negated), None):
            return nearest.person if nearest.particle in (*SUBJECTS, Particle.NONE, Particle.OF) else None
        for other in self.scene.earlier_in_sentence(clause):
            leading = [t for t in other.find(PERSON) if t.particle in SUBJECTS or (t is other.tokens[0] and not t.tail)]
            # The subject of a gift verb is done with: in "아빠가 1억 줬고 25살이에요" the age is the speaker's.
            if leading and not other.find("give", "give_freely"):
                return leading[0].person
        return None


def _is_of_a_possession(clause: Clause, attribute: Token) -> bool:
    """우리 강아지가 7살이에요: the person only owns the subject."""
    nouns = (token for token in clause.before(attribute) if token.person or token.kind == UNKNOWN)
    owned, owner = next(nouns, None), next(nouns, None)
    if not (owned and owner and owner.person) or owned.person:
        return False
    return owned.particle in (*SUBJECTS, Particle.NONE) and owner.particle in (Particle.NONE, Particle.OF)
