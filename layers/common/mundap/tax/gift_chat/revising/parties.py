"""A follow-up's people: the donor named anew, or someone else whose gift is only mentioned."""

from mundap.korean.clauses import Clause
from mundap.korean.kinship import SPEAKER
from mundap.korean.tokens import AMOUNT, PERSON, Particle, Token
from mundap.tax.gift_chat.reading.links import links_of
from mundap.tax.gift_chat.reading.parties import Parties
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_chat.relation import Link
from mundap.tax.gift_chat.revising.message import Fit, Message
from mundap.tax.gift_chat.revising.revision import UNREAD, Revision, certainty
from mundap_shared.frozen import replace

_SENDERS = ("송금인", "입금자", "입금인", "보낸")
_HEARD = ("다던", "대요", "다더", "다는", "다고", "다네", "답니", "았대", "셨대", "줬대")


def revised_party(message: Message, link: Link) -> Revision | None:
    stated = [remark for remark in message.remarks if not remark.is_question]
    named = [(remark, token) for remark in stated for token in remark.find(PERSON) if not message.is_a_party(token)]
    if not named:
        return UNREAD if message.scene.denies(PERSON) else None
    remark, token = next((pair for pair in named if _is_put_in(message, *pair)), named[0])
    gives, person = message.case.speaker_gives, token.person
    if person is None or gives is None or any(other.person and not other.person.may_be(person) for _, other in named):
        return UNREAD
    links = links_of(message.scene, [Parties(SPEAKER, person) if gives else Parties(person, SPEAKER)])
    is_the_other_side = message.scene.has("donor" if gives else "recipient") or _denies_the_speaker(message)
    if len(links) != 1 or is_the_other_side or any(other.tail.endswith("도") for _, other in named):
        return UNREAD
    rest = tuple(word for word in remark.tokens if not word.person)
    fit = message.fit(replace(remark, tokens=rest)) if rest else Fit.PLAIN
    is_sure = fit is Fit.PLAIN and _is_put_in(message, remark, token) and not message.case.other_gifts
    is_likely = message.corrects and (fit is Fit.PLAIN or bool(remark.find(*GIFT_VERBS))) and not remark.find(AMOUNT)
    return Revision({"link": links[0], "parent_died": None}, certainty(is_sure=is_sure, is_likely=is_likely))


def _is_put_in(message: Message, remark: Clause, token: Token) -> bool:
    """할머니로 바꿔 주세요, 주신 분은 할머니예요, 잘못 썼어요 할머니예요"""
    before = remark.before(token)
    if token.particle is Particle.BY:
        return message.says("request") or any(word.text.startswith("계산") for word in remark.after(token))
    if token.ending is None or any(word.person and not word.negated for word in before):
        return False
    return message.says("mistake") or any(word.kind == "donor" or word.text.startswith(_SENDERS) for word in before)


def _denies_the_speaker(message: Message) -> bool:
    return any(token.person and token.person.is_speaker for _, token in message.scene.find(PERSON, denied=True))


def is_anothers_gift(message: Message) -> bool:
    """동생은 6천 받았대요 and 형한테도 1억 주셨다던데 ask for no calculation."""
    scene = message.scene
    valued = [remark for remark in message.remarks if remark.find(AMOUNT)]
    if not valued or scene.asks or message.corrects or scene.has("tax"):
        return False
    return all(_goes_to_another(message, remark) for remark in valued)


def _goes_to_another(message: Message, remark: Clause) -> bool:
    verb = next(iter(remark.find(*GIFT_VERBS)), None)
    if verb is None or any(token.person and token.person.is_speaker for token in remark.tokens):
        return False
    marks = (Particle.TOPIC, Particle.SUBJECT) if verb.kind.startswith("receive") else (Particle.TO,)
    taker = next((token for token in remark.find(PERSON) if token.particle in marks), None)
    if taker is None or message.is_a_party(taker):
        return False
    return any(ending in verb.written for ending in _HEARD) or (taker.tail in ("은", "는") and verb.is_past)
