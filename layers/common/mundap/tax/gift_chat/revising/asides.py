"""Follow-ups that hold a sum or a date and leave the gift as it is."""

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Particle
from mundap.tax.gift_chat.reading.sums import ASSETS
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_chat.revising.message import DEBTS, Fit, Message

_ANOTHERS = "다른 분이 받는 증여는 그분이 따로 신고하므로 이번 계산에는 넣지 않았어요."
_PUT_AWAY = "받은 돈을 어디에 넣어 두든 증여 금액은 그대로예요."
_SURPRISED = "증여 금액은 그대로 두었어요. 달라진 내용이 있으면 말씀해 주세요."
_HEARD = ("다던", "대요", "래요", "다더", "다는", "다고", "다네", "답니", "았대", "셨대", "줬대")


def answer_to_an_aside(message: Message) -> str | None:
    figures = [remark for remark in message.remarks if remark.find(AMOUNT, DATE)]
    if not figures or message.scene.asks or message.corrects:
        return None
    if _is_anothers_gift(message, figures):
        return _ANOTHERS
    if len(figures) > 1 or message.scene.has(DATE):
        return None
    if _is_put_away(message, figures[0]):
        return _PUT_AWAY
    of_the_gift = message.scene.has("value", "market", "appraise", "transfer", *GIFT_VERBS, *ASSETS, *DEBTS)
    return _SURPRISED if message.says("expectation") and not of_the_gift else None  # 생각보다 500은 더 나왔네요


def _is_anothers_gift(message: Message, figures: list[Clause]) -> bool:
    """동생은 6천 받았대요 and 형한테도 1억 주셨다던데 ask for no calculation."""
    if "없" in message.scene.text.chars or not _goes_to_another(message, figures[0]):
        return False
    of_no_gift = (not remark.find(*GIFT_VERBS) and message.fit(remark) is Fit.FOREIGN for remark in figures[1:])
    return all(is_apart or _goes_to_another(message, each) for is_apart, each in zip(of_no_gift, figures[1:], strict=True))


def _goes_to_another(message: Message, remark: Clause) -> bool:
    verb = next(iter(remark.find(*GIFT_VERBS)), None)
    if verb is None or any(token.person and token.person.is_speaker for token in remark.tokens):
        return False
    marks = (Particle.TOPIC, Particle.SUBJECT) if verb.kind.startswith("receive") else (Particle.TO,)
    taker = next((token for token in remark.find(PERSON) if token.particle in marks), None)
    if taker is None or message.is_a_party(taker):
        return False
    is_heard = any(ending in other.tokens[-1].written for other in message.remarks for ending in _HEARD)
    return is_heard or taker.tail.endswith(("은", "는"))


def _is_put_away(message: Message, remark: Clause) -> bool:
    """5천은 적금에 넣어 뒀어요"""
    verb, named = remark.verb, [token.person for token in remark.find(PERSON) if token.person]
    is_saved = verb is not None and verb.text.startswith("넣") and not (verb.is_honorific or "주" in verb.written)
    into = any(token.particle is Particle.AT for token in remark.find("place", "cash", "shares", "bank"))
    return is_saved and into and message.case.speaker_gives is False and all(person.is_speaker for person in named)
