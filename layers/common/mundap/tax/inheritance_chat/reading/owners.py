"""Whether an asset or a debt may be someone else's than the deceased's."""

from itertools import pairwise

from mundap.korean.tokens import Particle, Token
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, Role
from mundap.tax.inheritance_chat.reading.kin import DECEASED, SPOUSE, kin, speaker_is
from mundap.tax.inheritance_chat.reading.labels import Labelled
from mundap.tax.inheritance_chat.reading.scene import Scene
from mundap.tax.inheritance_chat.reading.shares import (
    TAKING,
)


def is_in_anothers_name(scene: Scene, found: Labelled) -> bool:
    """어머니 명의 아파트, 동생은 대출이, or 저희 아파트, which may be the family's or the speaker's own."""
    is_a_household = speaker_is(scene) in (SPOUSE, None)
    is_passed_on = found.clause.find(*TAKING, "live", "live_with", "owe", "pay", "heirs", "die")
    for word, following in pairwise(token for token in found.lead if token.kind != "filler"):
        if word.written in ("저희", "우리"):
            if following.kind in ASSETS and not is_a_household:
                return True
        elif word.person and kin(scene, word) != DECEASED and not _ends_a_roster(found, word):
            owns = (
                not word.tail
                or word.particle is Particle.OF
                or (word.tail in ("은", "는", "도", "이", "가") and not is_passed_on)
            )
            if following.kind == "title" or (
                owns and scene.case.deceased and following.kind in (Role.TOTAL, *ASSETS, *DEBTS)
            ):
                return True
    return False


def _ends_a_roster(found: Labelled, person: Token) -> bool:
    """엄마 나 동생 집 11억, typed without a break."""
    before = (
        [word for word in found.clause.before(person) if word.kind != "comma"][:2]
        if person in found.clause.tokens
        else []
    )
    return not person.tail and len(before) == 2 and all(word.person and not word.tail for word in before)
