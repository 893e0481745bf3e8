"""Where a sum, a date or a name goes when it comes with no gift of its own: "아 5천이었어요".

It may correct the gift, an earlier gift, the debt or a date of marriage, or it may answer the open
question. Its words decide when they can. Otherwise each place is offered.
"""

from collections.abc import Iterator

from mundap.dialogue.state import Question
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Particle
from mundap.korean.writing import attach
from mundap.tax.gift_chat import questions
from mundap.tax.gift_chat.case import Case, Changes, LifeEvent, OtherGift
from mundap.tax.gift_chat.reading import doubts, known_gifts, others
from mundap.tax.gift_chat.reading.days import DATE_SLOTS
from mundap.tax.gift_chat.reading.doubts import Candidate
from mundap.tax.gift_chat.reading.gifts import Gifts
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.reading.sums import ASSETS

_OF_THE_GIFT = (*DATE_SLOTS, "value", "dealing", "deemed", "link", "speaker_gives", "donor_relationship")
_NAMES_THE_GIFT = ("value", "gift_day", "this_time", "market", "registration", "donor", *ASSETS)
_LIFE_EVENTS = {"marriage": "혼인신고일", "childbirth": "자녀의 출생일"}


def place(scene: Scene, gifts: Gifts, found: Findings) -> Findings | None:
    """None when the values are the present gift's, as they were read."""
    case = scene.case
    if questions.missing(case) or not _would_change_the_gift(scene, found):
        return None
    if (told := _told(scene, gifts, found)) is None:
        return None
    rest = found.without(*_OF_THE_GIFT)
    if _was_taken_as_an_answer(found, told):
        return rest
    if named := [amending(case, index, told) for index in _other_gifts_named(scene)]:
        return rest + (Findings(named[0][1]) if len(named) == 1 else Findings(doubts=[which_place(None, named)]))
    if (scene.asked == "prior_gifts" and _tells_of_an_earlier_gift(scene, told)) or _is_one_more(scene, told):
        return rest + Findings(others.added(scene, [told]))
    # 2억이면?, 2억으로 계산해줘
    supposes = any(t.written.endswith("면") or t.particle is Particle.BY for _, t in scene.find(AMOUNT, DATE, PERSON))
    elsewhere = list(_other_places(scene, told))
    is_about_another = scene.asked == "other_gift" and scene.has("change") and not scene.has("this_time")
    if not elsewhere or (not is_about_another and (supposes or scene.has(*_NAMES_THE_GIFT, "instead"))):
        return None
    present = {slot: value for slot, value in found.changes.items() if slot in _OF_THE_GIFT}
    return rest + Findings(doubts=[which_place(present, elsewhere)])


def which_place(present: Changes | None, elsewhere: list[Candidate]) -> Question:
    here = [] if present is None else [("이번 증여의 내용을 고칠게요", present)]
    return doubts.doubt("which_place", "방금 말씀하신 것은 어디에 해당하나요?", here + elsewhere)


def amending(case: Case, index: int, told: OtherGift) -> Candidate:
    gift = (case.other_gifts or ())[index]
    if others.falls_in(gift, told.period):
        told = told.model_copy(update={"period": None})  # 2019년 says less than the day that is known.
    return f"{attach(f'다른 증여({gift})', '을/를')} 고칠게요", others.amended(case, index, told)


def as_an_earlier_gift(scene: Scene, told: OtherGift) -> Candidate:
    return "예전에 받은 증여예요", others.added(scene, [told])


def as_the_debt(told: OtherGift) -> Candidate:
    return "넘겨받는 채무 금액이에요", {"debt": told.value, "debt_mentioned": None}


def as_a_life_event(field: str, told: OtherGift) -> Candidate:
    return f"{_LIFE_EVENTS[field]}이에요", {field: LifeEvent(period=told.period), "no_life_event": None}


def _told(scene: Scene, gifts: Gifts, found: Findings) -> OtherGift | None:
    """The values, unless they make a gift of their own: a sum with a verb and a date, a new donor or 또."""
    link, known = found.changes.get("link"), scene.case.link
    for gift in gifts.present:
        another = gift.period or gift.transfer.find("again") or gift.transfer.clause.is_conditional or scene.corrects
        other_people = (link and known and not link.same_donor(known)) or (
            gift.taker and known and not known.is_to(gift.taker)
        )
        if len(gifts.present) > 1 or (gift.transfer.clause.verb and (another or other_people)):
            return None
        if gift.transfer.clause.verb:
            return OtherGift(value=gift.won)
    values = others.bare_values(scene) or [OtherGift()]
    told = values[0].updated_by(OtherGift(link=link))
    return told if len(values) == 1 and others.parts(told) else None


def _would_change_the_gift(scene: Scene, found: Findings) -> bool:
    changed = (slot for slot in ("gift_date", "link", "value") if slot in found.changes)
    return bool(found.doubts) or any(found.changes[slot] != getattr(scene.case, slot) for slot in changed)


def _was_taken_as_an_answer(found: Findings, told: OtherGift) -> bool:
    dated = any(isinstance(event, LifeEvent) and event.period == told.period for event in found.changes.values())
    return bool(told.period and dated) or (told.value is not None and found.changes.get("debt") == told.value)


def _other_gifts_named(scene: Scene) -> list[int]:
    """이전 증여는 5천이에요; 엄마는 5천이에요, when the mother gave the other gift."""
    known = scene.case.other_gifts or ()
    back_then, index = scene.has("earlier_gift", "earlier", "then"), known_gifts.pointed_at(scene)
    if index is not None and (back_then or known_gifts.is_named_as_known(scene)):
        return [index]
    if known and back_then:
        return [len(known) - 1] if scene.asked == "other_gift" else list(range(len(known)))
    named = {token.person.word for _, token in scene.find(PERSON) if token.person}
    if scene.case.link and scene.case.link.giver in named:
        return []
    return [index for index, gift in enumerate(known) if gift.link and gift.link.giver in named]


def _tells_of_an_earlier_gift(scene: Scene, told: OtherGift) -> bool:
    says_more_than_one_thing = told.value is not None and (told.period or told.link) is not None
    back_then = any(token.written.endswith("때") for clause in scene.clauses for token in clause.tokens)
    return (
        back_then
        or scene.has("earlier_gift", "earlier")
        or (not scene.corrects and (scene.affirms or says_more_than_one_thing))
    )


def _is_one_more(scene: Scene, told: OtherGift) -> bool:
    """그리고 2023년에도 천만원"""
    day = scene.case.gift_date
    is_before = bool(told.value and told.period and day and told.period[1] < day)
    return is_before and any(token.tail.endswith("도") for _, token in scene.find(DATE))


def _other_places(scene: Scene, told: OtherGift) -> Iterator[Candidate]:
    case = scene.case
    parts = others.parts(told)
    only_a_sum, only_a_date = parts <= {"value"}, parts <= {"period"}
    for index, gift in list(enumerate(case.other_gifts or ()))[-3:]:
        if not scene.has("change") or others.parts(gift) & parts:
            yield amending(case, index, told)
    if only_a_sum and case.debt:
        yield as_the_debt(told)
    for field in _LIFE_EVENTS:
        asked = scene.asked == "life_event" and not scene.corrects
        if only_a_date and (asked or getattr(case, field)):
            yield as_a_life_event(field, told)
    if not scene.corrects:
        yield from _answers(scene, told, only_a_date=only_a_date)


def _answers(scene: Scene, told: OtherGift, *, only_a_date: bool) -> Iterator[tuple[str, Changes]]:
    gift_date = scene.case.gift_date
    is_before = told.period is not None and gift_date is not None and told.period[0] < gift_date
    if scene.asked == "prior_gifts" and (told.value or is_before):
        yield as_an_earlier_gift(scene, told)
    if scene.asked == "is_minor_recipient" and only_a_date and is_before:
        yield "받는 분의 생년월일이에요", {"born": told.period, "is_minor": None}
