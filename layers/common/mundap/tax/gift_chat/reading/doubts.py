"""The questions that settle a message with more than one reading. Each candidate is a quick reply."""

from collections.abc import Iterable, Sequence
from datetime import date

from mundap.dialogue.state import Choice, Question, ShortAnswer
from mundap.korean.amounts import Amount
from mundap.korean.writing import attach, long_date, won_in_words
from mundap.tax.gift_chat.case import Changes, as_values
from mundap.tax.gift_chat.relation import Link
from mundap_shared import limits

_MOST_CHOICES = 6
_NO_GUESSING = "잘못 읽으면 세액이 달라지기 때문에 짐작하지 않고 여쭤봐요."

Candidate = tuple[str, Changes]


def doubt(slot: str, text: str, candidates: Iterable[Candidate], example: str | None = None) -> Question:
    offered = list(dict(candidates).items())[:_MOST_CHOICES]
    sole = (ShortAnswer.YES,) if len(offered) == 1 else ()
    choices = tuple(
        Choice(label=label, text=label, values=as_values(changes), picked_by=sole) for label, changes in offered
    )
    return Question(slot=slot, text=text, reason=_NO_GUESSING, example=example, choices=choices)


def whether(text: str, yes: Candidate, no: Candidate) -> Question:
    """Two candidates that a plain 네 or 아니요 picks between."""
    question = doubt("which_place", text, [yes, no])
    answers = zip(question.choices, (ShortAnswer.YES, ShortAnswer.NO), strict=True)
    choices = tuple(choice.model_copy(update={"picked_by": (answer,)}) for choice, answer in answers)
    return question.model_copy(update={"choices": choices})


def which_value(amount: Amount) -> Question:
    readings = [reading for reading in amount.readings if 0 < reading < limits.WON_CEILING]
    if len(readings) == 1:
        text = f"증여 금액이 {attach(won_in_words(readings[0]), '이/가')} 맞나요? 아니라면 정확한 금액을 알려 주세요."
    else:
        text = "받는 분 한 사람이 증여받는 금액은 원화로 정확히 얼마인가요?"
    candidates = ((won_in_words(reading), {"value": reading, "dealing": None}) for reading in readings)
    return doubt("gift_property_value", text, candidates, "1억 2,500만원")


def as_it_is(value: int) -> Candidate:
    return "금액은 그대로예요", {"value": value}


def which_day(days: Sequence[date]) -> Question:
    text = f"증여일이 {attach(long_date(days[0]), '이/가')} 맞나요?" if len(days) == 1 else "증여일이 어느 날인가요?"
    candidates = ((long_date(day), {"gift_date": day, "date_so_far": None, "year_assumed": None}) for day in days)
    return doubt("gift_date", text, candidates, "2025년 10월 15일")


def which_link(links: Sequence[Link], on: date) -> Question:
    same_words = len({str(link) for link in links}) < len(links)
    candidates = (
        (
            f"{link} 줘요 ({_whose(link, on)})" if same_words else f"{link} 줘요",
            {"link": link, "speaker_gives": speaker_gives(link)},
        )
        for link in links
    )
    return doubt("donor_relationship", "누가 누구에게 주는 건가요?", candidates, "친정아버지가 저에게 주셨어요")


def speaker_gives(link: Link) -> bool | None:
    return False if not link.taker_path else True if link.giver == "본인" else None


def _whose(link: Link, on: date) -> str:
    if link.path.startswith("S") and len(link.path) > 1:
        return "받는 분의 배우자 쪽 가족"
    return f"받는 분의 {'조부모' if link.skips_a_generation else link.relationship(on).value}"
