"""Reasons not to trust a sum that reads as the gift's value.

Word tables cannot list every way to say that money was lent, earned or only passed through. So unless the
message calls it a gift, words that were not understood count against it.
"""

import re

from mundap.korean.kinship import UNRELATED
from mundap.korean.tokens import COUNT, PERSON, UNKNOWN, Particle
from mundap.tax.gift_chat.reading.gifts import Gift, Gifts
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import MONEY_ROLES, Role, Sum, sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS, Transfer, is_called_a_gift

_PROMISED = re.compile("[다겠]는$|다고(하신|한|했던)$")
_RUMOUR = re.compile("다던|다더|대요|다면서")
_WHETHER = re.compile(r"증여(인가|[예에]요\?|임\?|맞|로(보|잡|신고해야|되|오해)|에해당)|대상|[걸것으]로(되|잡|보)")
_PAYMENT_FOR = re.compile("[값비료삯]$")
_STRINGS_ATTACHED = ("in_return", "interest", "support", "wedding", "held", "sale")
_TRIFLING = 100_000
_MANY_UNREAD_WORDS = 3


def is_in_doubt(scene: Scene, gifts: Gifts, sums: list[Sum], elsewhere: list[Sum]) -> bool:
    about = gifts.about_present
    # 3만 주고 is more likely a count of shares than a gift.
    trifling = any(max(s.amount.readings, default=0) < _TRIFLING and "원" not in s.token.text for s in sums)
    if trifling or scene.has("net") or any(parties.several for gift in about for parties in gift.parties):
        return True
    if _has_a_rival(gifts, sums, elsewhere):
        return True
    if not about:
        return _unread_predicates(scene) > 1 and not (scene.asked and sums[0].role is Role.NAMED_VALUE)
    gift = about[0]
    verb = gift.transfer.clause.verb
    if (verb and verb.kind == UNKNOWN) or may_not_happen(scene, gift):
        return True
    if is_called_a_gift(scene, gift.transfer):
        return False
    return (
        _comes_back(scene, gift)
        or _hints_at_a_bargain(scene, about)
        or _names_an_unlisted_reason(gift.transfer, sums)
        or _is_murky(scene, gift)
    )


def _has_a_rival(gifts: Gifts, sums: list[Sum], elsewhere: list[Sum]) -> bool:
    """Another sum that could as well be the gift, or a second gift whose verb is left out."""
    others = [found for found in elsewhere if found.role in MONEY_ROLES and found not in sums]
    if not gifts.present:
        return bool(others) and sums[0].role in (Role.PLAIN, Role.UNLISTED)
    transfer = gifts.present[0].transfer
    from_someone = (any(t.particle in SUBJECTS for t in s.clause.find(PERSON)) and is_bare(s.clause) for s in others)
    an_asset_too = any(gift.transfer.asset for gift in gifts.mentions) and not transfer.find(PERSON)
    return (
        any(from_someone)
        or (an_asset_too and sums[0].role in MONEY_ROLES)
        or (transfer.asset is None and bool(transfer.with_role(Role.PRICE)))
    )


def may_not_happen(scene: Scene, gift: Gift) -> bool:
    """A promise that is only being talked about, a rumour, or a transfer that a later clause denies."""
    clause, verb, giver = gift.transfer.clause, gift.transfer.clause.verb, gift.parties[0].giver
    if verb and _PROMISED.search(verb.written) and not any(token.amount for token in clause.after(verb)):
        return True
    rumoured = any(_RUMOUR.search(c.tokens[-1].written) for c in scene.clauses if c.sentence == clause.sentence)
    if rumoured and gift.parties[0].speaker_gives is None and giver and giver.path == UNRELATED:
        return True
    denials = (c for c in scene.later_than(clause) if c.denies(*GIFT_VERBS) and not c.denies("mortgage", "deposit"))
    return any(not c.find("ever", "earlier", "yet", "plan", "not", "mortgage", "deposit", COUNT) for c in denials)


def _comes_back(scene: Scene, gift: Gift) -> bool:
    """줬고 내년에 받기로 했어요; 받았다가 다시 이모부께 갔어요."""
    giver = gift.parties[0].giver
    for clause in scene.later_than(gift.transfer.clause):
        verb, people = clause.verb, clause.find(PERSON)
        if verb is None or verb.negated or clause.is_question or clause.is_conditional or giver is None:
            continue
        if giver.is_speaker and verb.kind == "receive" and not people and "기로" in verb.written:
            return True
        if verb.kind == UNKNOWN and any(t.person == giver and t.particle is Particle.TO for t in people):
            return True
    return False


def _hints_at_a_bargain(scene: Scene, about: list[Gift]) -> bool:
    for clause, token in scene.find(*_STRINGS_ATTACHED):
        has_its_own_sum = token.kind in ("support", "wedding") and sums_in(clause)
        is_about_debt = about[0].transfer.asset and clause.find("deposit", "mortgage")
        if not (clause.is_question or is_about_debt) and (clause is about[0].transfer.clause or not has_its_own_sum):
            return True
    return any(
        not clause.find("ever", "earlier")
        for clause, _ in scene.find("gift", "give_freely", "receive_freely", denied=True)
    )


def _names_an_unlisted_reason(transfer: Transfer, sums: list[Sum]) -> bool:
    """합의 명목으로, 임플란트값, 2억 남게."""
    verb, unlisted = transfer.clause.verb, transfer.find(UNKNOWN)
    by_way_of = any(t.particle is Particle.BY and not t.text.endswith(("자금", "계좌", "통장", "째")) for t in unlisted)
    in_between = any(verb and sums[-1].token.start < t.start < verb.start and not t.tail for t in unlisted)
    paid_for = any(_PAYMENT_FOR.search(token.text) for token in unlisted)
    labelled = any(found.role is Role.UNLISTED for found in sums)
    return by_way_of or paid_for or labelled or (in_between and sums[-1].role in MONEY_ROLES)


def _is_murky(scene: Scene, gift: Gift) -> bool:
    """주다 is seldom anything but giving. 받다, 보내다 and 넣다 only say that money moved."""
    transfer, verb = gift.transfer, gift.transfer.clause.verb
    if _WHETHER.search(scene.text.chars) and _unread_predicates(scene) > 1:
        return True
    if verb is None or transfer.asset or any(syllable in "주줘줬준줄줌" for syllable in verb.written):
        return False
    into_an_account = any(token.particle is Particle.INTO for token in transfer.tokens)
    if (verb.kind == "exchange" and verb.is_past) or (verb.text.startswith("넣") and not into_an_account):
        return True
    unread = [(clause, token) for clause, token in scene.find(UNKNOWN) if not clause.is_question]
    leading_up = sum(c.sentence == transfer.clause.sentence and t.start < verb.start for c, t in unread)
    if gift.link and gift.link.is_ascendant:
        return leading_up > 1 or len(unread) >= 2 * _MANY_UNREAD_WORDS
    return leading_up > 0 or len(unread) >= _MANY_UNREAD_WORDS


def _unread_predicates(scene: Scene) -> int:
    return sum(token.is_verb and not clause.is_question for clause, token in scene.find(UNKNOWN))
