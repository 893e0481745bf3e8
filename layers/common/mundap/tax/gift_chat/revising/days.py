"""A gift date corrected in part: the year, the month or the day, or by so many days."""

from datetime import date, timedelta

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, DATE, Particle, Token
from mundap.korean.when import When
from mundap.tax.gift_chat.reading.days import is_about_the_calendar, own_dates
from mundap.tax.gift_chat.reading.scene import SUBJECTS
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_chat.revising.message import NAMES_THE_YEAR, Fit, Message
from mundap.tax.gift_chat.revising.revision import UNREAD, Revision, certainty

_COUNTED = ("전", "후", "뒤")
_A_WEEK = 7
_STEPS = {"전날": -1, "그전날": -1, "다음날": 1, "이튿날": 1}


def revised_day(message: Message, known: date) -> Revision | None:
    stated = [remark for remark in message.remarks if not remark.is_question and remark.find(DATE, "offset")]
    if not (message.corrects or message.says("source") or message.scene.has("gift_day")):
        stated = [remark for remark in stated if not is_about_the_calendar(remark, message.scene.today)]
    remarks = [remark for remark in stated if message.fit(remark) > Fit.FOREIGN]
    # 15일은 주말이라 17일에 들어왔어요
    remarks = [remark for remark in remarks if not _opens_with(remark, known)] or remarks
    if not remarks:
        return UNREAD if any(remark.find(AMOUNT, *GIFT_VERBS) for remark in stated) else None
    day = _day(message, remarks, known)
    if day == known:
        return None
    if day is None or not all(_holds(when, known) for when in _denied(message)):
        return UNREAD

    case, scene = message.case, message.scene
    rivals = [each.period for each in (*(case.other_gifts or ()), case.marriage, case.childbirth) if each]
    is_only_its = any(not any(span and _holds(when, span[0]) for span in rivals) for when in _denied(message))
    names_the_year = not rivals and any(word in scene.text.chars for word in NAMES_THE_YEAR)
    is_named = scene.has("gift_day", "this_time") or is_only_its or names_the_year
    # With a sum or 도 it may be another gift, and so may a year in which something was received.
    is_another = any(token.tail.endswith("도") for remark in remarks for token in remark.find(DATE)) or (
        not is_named and (scene.has(AMOUNT, "again") or (scene.has(*GIFT_VERBS, "exist") and _is_rough(remarks)))
    )
    fit = min(map(message.fit, remarks))
    is_said = message.corrects or (fit is Fit.PLAIN and (is_named or message.may_correct or _is_recalled(remarks)))
    is_sure = is_said and fit >= Fit.LOOSE and (is_named or not rivals) and not is_another
    is_to_come = known <= scene.today < day
    is_likely = (
        message.corrects or (fit is Fit.PLAIN and message.may_correct) or (fit is Fit.LOOSE and message.says("source"))
    ) and not is_another
    changes = {"gift_date": day, "date_so_far": None}
    if any(token.when and token.when.year for remark in remarks for token in remark.find(DATE)):
        changes["year_assumed"] = None
    return Revision(changes, certainty(is_sure=is_sure and not is_to_come, is_likely=is_likely))


def _day(message: Message, remarks: list[Clause], known: date) -> date | None:
    """The parts that were said, with the rest from the date on the form."""
    tokens = [token for remark in remarks for token in remark.find(DATE, "offset")]
    steps = [token for token in tokens if token.kind == "offset" or token.text.endswith(_COUNTED)]
    named = [token for token in tokens if token not in steps and token.particle is not Particle.FROM]
    whens = [when for remark in remarks for when in own_dates(remark, (t for t in remark.tokens if t in named))]
    if not named:
        return _stepped(message, steps, known)
    if len(whens) > 1:
        whens = [when for when in whens if not (when.day and _holds(when, known))] or whens
    parts = [{getattr(when, part) for when in whens} - {None} for part in ("year", "month", "day")]
    if not whens or any(when.slack for when in whens) or any(len(said) > 1 for said in parts):
        return None
    year, month, day = (next(iter(said), None) for said in parts)
    if year and month and not day and not (_denied(message) or message.says("mistake")):
        return None  # 2025년 3월 is a date of its own, whose day is asked for.
    return When(year or known.year, month or known.month, day or known.day).date()


def _stepped(message: Message, steps: list[Token], known: date) -> date | None:
    """그 다음날, 그보다 이틀 뒤. A plain 이틀 전 may count from today."""
    if len(steps) != 1:
        return None
    (step,) = steps
    if step.text in _STEPS:
        return known + timedelta(_STEPS[step.text])
    day = step.when.date() if step.when and step.when.slack <= _A_WEEK else None
    from_it = message.says("comparison") or not step.text.endswith("전")
    return known + (day - message.scene.today) if day and from_it else None


def _opens_with(remark: Clause, day: date) -> bool:
    first = remark.tokens[0]
    return bool(
        first.when and first.when.day and first.particle in SUBJECTS and not first.negated and _holds(first.when, day)
    )


def _denied(message: Message) -> list[When]:
    return [token.when for _, token in message.scene.find(DATE, denied=True) if token.when]


def _holds(when: When, day: date) -> bool:
    return (
        when.within(When.on(day)).year == day.year and when.month in (None, day.month) and when.day in (None, day.day)
    )


def _is_recalled(remarks: list[Clause]) -> bool:
    """16일이었어요, 그 다음날이었네요. With a year it could be the date of an earlier gift."""
    dates = [token for remark in remarks for token in remark.find(DATE, "offset")]
    has_a_year = any(token.when and token.when.year and not token.text.endswith(_COUNTED) for token in dates)
    is_later = any(token.text.endswith(("뒤", "후")) for token in dates)
    told = [token for remark in remarks for token in remark.tokens] if is_later else dates
    return any(token.is_past for token in told) and not has_a_year


def _is_rough(remarks: list[Clause]) -> bool:
    return not any(token.when is None or token.when.day for remark in remarks for token in remark.find(DATE, "offset"))
