"""The questions that must be answered before there can be a figure."""

from datetime import date
from functools import lru_cache

from mundap.dialogue.state import Choice, Question, ShortAnswer
from mundap.korean.when import When
from mundap.korean.writing import long_date, won_in_words
from mundap.tax.gift_chat.case import Case, Changes, OtherGift, as_values
from mundap.tax.gift_chat.general import VALUATION
from mundap.tax.gift_chat.inputs import aggregation_window, is_settled

_REQUIRED = {"gift_date": "gift_date", "donor_relationship": "link", "gift_property_value": "value"}
"""The calculator's name and the case's, in asking order."""


def choice(text: str, changes: Changes, *picked_by: ShortAnswer, label: str | None = None) -> Choice:
    return Choice(label=label or text, text=text, values=as_values(changes), picked_by=picked_by)


def missing(case: Case) -> list[str]:
    return [name for name, field in _REQUIRED.items() if getattr(case, field) is None]


def required_question(case: Case, skipped: tuple[str, ...]) -> Question | None:
    if case.gift_date is None:
        return _when(case)
    if case.link is None:
        return who(case.speaker_gives)
    if case.value is None:
        return _how_much(case)
    return about_other_gifts(case, case.gift_date, skipped)


def is_complete(case: Case, day: date, skipped: tuple[str, ...]) -> bool:
    """Whether nothing would have to be asked if the gift were made on this day."""
    return case.link is not None and case.value is not None and _unsettled(case, day, skipped) is None


def about_other_gifts(case: Case, present: date, skipped: tuple[str, ...]) -> Question | None:
    gift = _unsettled(case, present, skipped)
    return _about_other_gift(case, present, gift) if gift else None


def _unsettled(case: Case, present: date, skipped: tuple[str, ...]) -> OtherGift | None:
    if not case.other_gifts or "other_gift" in skipped:
        return None
    return next((gift for gift in case.other_gifts if not is_settled(gift, present)), None)


@lru_cache
def _typed(*texts: str) -> tuple[Choice, ...]:
    return tuple(Choice(label=text, text=text) for text in texts)


def _when(case: Case) -> Question:
    known = case.date_so_far or When()
    if known.month and not known.slack:
        month = f"{known.year}년 {known.month}월" if known.year else f"{known.month}월"
        text, example, choices = (
            f"증여일이 {month} 며칠인가요?",
            f"{known.month}월 15일",
            _typed(f"{month} 1일", f"{month} 말일"),
        )
    else:
        text = (
            "증여일(또는 예정일)이 언제인가요?"
            if case.planned
            else "증여일이 정확히 언제인가요?"
            if case.date_so_far
            else "증여일이 언제인가요?"
        )
        example, choices = "2025년 10월 15일, 지난달 15일", _typed("오늘", "내일" if case.planned else "어제")
    beside = next((gift.day for gift in reversed(case.other_gifts or ()) if gift.also_due and gift.day), None)
    if beside:
        choices = (choice("같은 날이에요", {"gift_date": beside, "date_so_far": None}), *choices)
    return Question(
        slot="gift_date",
        text=text,
        reason="증여일에 따라 신고 기한과 적용되는 공제가 정해져요.",
        example=example,
        choices=choices,
        if_unknown="돈은 계좌에 입금된 날, 부동산은 등기를 접수한 날이 증여일이에요. 이체 내역이나 등기부에서 확인할 수 있어요. "
        '아직 정하지 않았다면 "오늘"로 계산해 보고 나중에 고치셔도 돼요.',
    )


@lru_cache
def who(speaker_gives: bool | None) -> Question:
    if speaker_gives:
        text, example = "누구에게 주시나요?", "아들, 손녀, 배우자, 며느리"
        replies = {kin: f"제가 {kin}에게 줘요" for kin in ("자녀", "손주", "배우자", "부모님", "형제", "타인")}
    else:
        text = "주는 분은 누구인가요?" if speaker_gives is False else "주는 분은 받는 분과 어떤 사이인가요?"
        example = "아버지, 외할머니, 남편, 이모"
        replies = {kin: f"{kin}에게서 받아요" for kin in ("부모님", "조부모님", "배우자", "자녀", "형제", "타인")}
    return Question(
        slot="donor_relationship",
        text=text,
        reason="주는 분과 받는 분의 관계에 따라 공제 한도가 크게 달라져요.",
        example=example,
        choices=tuple(Choice(label=label, text=reply) for label, reply in replies.items()),
        if_unknown='평소 부르는 호칭이나 "아버지의 사촌"처럼 말씀해 주시면 법에서 정한 관계는 제가 따져 볼게요.',
    )


def _how_much(case: Case) -> Question:
    if case.asset is None:
        return Question(
            slot="gift_property_value",
            text="증여 금액은 얼마인가요?",
            reason="이 금액에서 공제를 빼고 세율을 매겨요.",
            example="1억 5천만원",
            choices=_typed("5천만원", "1억원", "2억원"),
            if_unknown="예상하시는 금액으로 먼저 계산해 보고 나중에 고치셔도 돼요.",
        )
    official = case.official_value
    fallback = {"value": official, "basis": "official"}
    return Question(
        slot="gift_property_value",
        text="증여받는 부분의 시가는 얼마인가요?",
        reason=VALUATION[case.asset],
        example="시가 5억원",
        choices=(choice(f"시가를 알 수 없어요(공시가격 {won_in_words(official)})", fallback),) if official else (),
        if_unknown="실거래가 공개시스템이나 증권사, 감정평가사에게서 확인할 수 있어요. 예상하시는 금액으로 먼저 계산해 보셔도 돼요."
        + (' 비슷한 거래도 감정가도 없다면 "시가를 알 수 없어요"를 골라 주세요.' if official else ""),
    )


def _about_other_gift(case: Case, present: date, gift: OtherGift) -> Question:
    subject = f"다른 증여({gift})" if gift.value else "이전 증여"
    rest = tuple(other for other in case.other_gifts or () if other is not gift)
    choices: tuple[Choice, ...] = (
        choice("그런 증여는 없어요", {"other_gifts": rest}, ShortAnswer.NO, ShortAnswer.NONE),
    )
    if gift.value is None:
        text = f"{subject}는 언제, 얼마였나요?" if gift.period is None else f"{subject}의 금액은 얼마였나요?"
    else:
        text = f"{subject}의 날짜는 언제인가요?"
        same_day = tuple(
            g.model_copy(update={"period": (present, present)}) if g is gift else g for g in case.other_gifts or ()
        )
        choices = (choice("같은 날이에요", {"other_gifts": same_day}),) if gift.also_due else choices
    return Question(
        slot="other_gift",
        text=text,
        reason=f"{long_date(aggregation_window(present)[0])} 이후의 증여는 공제 한도를 함께 쓰고, 같은 분에게서 받았다면 합산해요.",
        example="2021년 3월 2일" if gift.value else "2021년 3월 2일에 아버지께 3천만원",
        choices=choices,
    )
