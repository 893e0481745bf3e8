"""Follow-ups that hold a sum or a date and leave the gift as it is."""

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Particle
from mundap.tax.gift_chat.reading.overwrites import TAX_SIZED
from mundap.tax.gift_chat.reading.sums import ASSETS, DEBTS
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_chat.revising.message import Fit, Message

_ANOTHERS = "다른 분이 받는 증여는 그분이 따로 신고하므로 이번 계산에는 넣지 않았어요."
_PUT_AWAY = "받은 돈을 어디에 넣어 두든 증여 금액은 그대로예요."
AS_IT_WAS = "증여 내용은 그대로 두었어요. 달라진 내용이 있으면 말씀해 주세요."
_OTHER_SLOTS = (
    *("earlier_gift", "earlier", "marriage_registration", "childbirth", "birthday", "registration", "official"),
    *("marriage_deduction", "childbirth_deduction", "fee"),
)
_HEARD = ("다던", "대요", "래요", "다더", "다는", "다고", "다네", "답니", "았대", "셨대", "줬대")


def answer_to_an_aside(message: Message) -> str | None:
    figures = [remark for remark in message.remarks if remark.find(AMOUNT, DATE)]
    if not figures or message.scene.asks:
        return None
    if all(_corrects_something_else(message, remark) for remark in figures):
        return AS_IT_WAS
    if message.corrects:
        return None
    if _is_anothers_gift(message, figures):
        return _ANOTHERS
    if len(figures) > 1 or message.scene.has(DATE):
        return None
    if _is_put_away(message, figures[0]):
        return _PUT_AWAY
    of_the_gift = message.scene.has("value", "market", "appraise", "transfer", *GIFT_VERBS, *ASSETS, *DEBTS)
    is_of_the_result = message.says("expectation") or _reads_the_result_back(message, figures[0])
    return AS_IT_WAS if (is_of_the_result and not of_the_gift) or _is_someone_elses(message, figures[0]) else None


def _corrects_something_else(message: Message, remark: Clause) -> bool:
    """연봉을 잘못 말했네요 5200이에요"""
    is_bare = all(token.kind in (AMOUNT, DATE, "filler", "be", "instead") for token in remark.tokens)
    return is_bare and message.fit_of_its_name(remark) is Fit.FOREIGN and not message.scene.has(*_OTHER_SLOTS)


def _reads_the_result_back(message: Message, remark: Clause) -> bool:
    """1940만원이네요, 5천은 공제되는 거군요. A tenth of the value may be the value with a nought less."""
    last, value = remark.tokens[-1], message.case.value or 0
    if (
        last.is_past
        or message.says("source", "apology")
        or message.scene.has("exist", "earlier", "earlier_gift", *_OTHER_SLOTS)
    ):
        return False
    won = last.amount.won if last.amount and last.tail.endswith(("네요", "네", "군요", "구나")) else None
    is_tax_sized = won is not None and won * TAX_SIZED <= value and won * 10 != value
    return is_tax_sized or (last.amount is None and last.written.endswith(("군요", "구나")))


def _is_someone_elses(message: Message, remark: Clause) -> bool:
    """형은 1억이었어요"""
    first = remark.tokens[0]
    is_a_peer = first.person is not None and not (first.person.is_senior or message.is_a_party(first))
    return is_a_peer and first.tail in ("은", "는") and remark.verb is None and not message.case.other_gifts


def _is_anothers_gift(message: Message, figures: list[Clause]) -> bool:
    """동생은 6천 받았대요 and 형한테도 1억 주셨다던데 ask for no calculation."""
    if "없" in message.scene.text.chars or not _goes_to_another(message, figures[0]):
        return False
    of_no_gift = (not remark.find(*GIFT_VERBS) and message.fit(remark) is Fit.FOREIGN for remark in figures[1:])
    return all(
        is_apart or _goes_to_another(message, each) for is_apart, each in zip(of_no_gift, figures[1:], strict=True)
    )


def _goes_to_another(message: Message, remark: Clause) -> bool:
    verb = next(iter(remark.find(*GIFT_VERBS)), None)
    if verb is None or any(token.person and token.person.is_speaker for token in remark.tokens):
        return False
    marks = (Particle.TOPIC, Particle.SUBJECT) if verb.kind.startswith("receive") else (Particle.TO,)
    taker = next((token for token in remark.find(PERSON) if token.particle in marks), None)
    if taker is None or message.is_a_party(taker):
        return False
    is_heard = any(ending in other.tokens[-1].written for other in message.remarks for ending in _HEARD)
    return is_heard or "기로" in verb.written or taker.tail.endswith(("은", "는"))


def _is_put_away(message: Message, remark: Clause) -> bool:
    """5천은 적금에 넣어 뒀어요"""
    verb, named = remark.verb, [token.person for token in remark.find(PERSON) if token.person]
    is_saved = verb is not None and verb.text.startswith("넣") and not (verb.is_honorific or "주" in verb.written)
    into = any(token.particle is Particle.AT for token in remark.find("place", "cash", "shares", "bank"))
    return is_saved and into and message.case.speaker_gives is False and all(person.is_speaker for person in named)
