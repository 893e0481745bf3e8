"""The other party of the gift, named anew."""

from mundap.korean.clauses import Clause
from mundap.korean.kinship import SPEAKER, UNRELATED
from mundap.korean.tokens import AMOUNT, PERSON, Ending, Particle, Token
from mundap.tax.gift_chat.reading.links import links_of
from mundap.tax.gift_chat.reading.parties import Parties
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_chat.relation import Link
from mundap.tax.gift_chat.revising.message import Fit, Message
from mundap.tax.gift_chat.revising.revision import UNREAD, Certainty, Revision, certainty
from mundap_shared.frozen import replace

_SENDERS = ("송금인", "입금자", "입금인", "보낸")


def revised_party(message: Message, link: Link) -> Revision | None:
    stated = [remark for remark in message.remarks if not remark.is_question]
    named = [(remark, token) for remark in stated for token in remark.find(PERSON) if not message.is_a_party(token)]
    if not named and link.path != UNRELATED and any(remark.find("unrelated") for remark in stated):
        return Revision({"link": link.model_copy(update={"path": UNRELATED})}, Certainty.LIKELY)  # 사실 남이에요
    if not named:
        return UNREAD if message.scene.denies(PERSON) else None
    remark, token = next((pair for pair in named if _is_put_in(message, *pair)), named[0])
    gives, person = message.case.speaker_gives, token.person
    if (
        person is None
        or gives is None
        or any(other.person and other.person.paths != person.paths for _, other in named)
    ):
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
    replaces = [word.kind for word in before[:2]] == ["instead", PERSON] and message.is_a_party(before[1])
    if token.particle is Particle.SUBJECT and not token.ending:
        gives = any(verb.is_past or verb.ending is Ending.MODIFIES for verb in remark.find("give", "give_freely"))
        return gives and message.case.speaker_gives is False and (replaces or message.says("request"))
    others = (word.person for word in before if word.person and not word.negated)
    if token.ending is None or any(token.person and other.paths != token.person.paths for other in others):
        return False
    return (
        message.says("mistake")
        or "정확히" in message.scene.text.chars
        or any(word.kind == "donor" or word.text.startswith(_SENDERS) for word in before)
    )


def _denies_the_speaker(message: Message) -> bool:
    return any(token.person and token.person.is_speaker for _, token in message.scene.find(PERSON, denied=True))
