"""Which date in a message is the gift date, and which day it names."""

from collections.abc import Iterable
from datetime import date, timedelta

from mundap.korean.clauses import Clause
from mundap.korean.periods import add_months
from mundap.korean.tokens import AMOUNT, COUNT, DATE, PERSON, UNKNOWN, Particle, Token
from mundap.korean.when import When
from mundap.tax.gift_chat.reading import doubts
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Findings, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import MONEY_ROLES
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS, Transfer, lead_in
from mundap_shared.frozen import replace

_NO_SUCH_DAY = "달력에 없는 날짜라서 반영하지 않았어요."
_PLANS_AHEAD_MONTHS = 6
_REMARKING = ("네", "인데", "라", "잖", "니까", "다")
_SOON = timedelta(14)
DATE_SLOTS = ("gift_date", "date_so_far", "year_assumed")
_REGISTERING = ("registration", "register")
_EVENTS = ("other_money", "registration", "funeral", UNKNOWN)
_OTHER_LABELS = ("other_day", "birthday", "filing", "about_deadline", "marriage_registration", "marriage", "childbirth")


def read_date(scene: Scene, transfers: list[Transfer], planned: bool | None) -> Findings:
    if planned is None and any(clause.find("yet") for clause, _ in scene.find(*GIFT_VERBS, denied=True)):
        planned = True
    found = Findings({} if planned is None else {"planned": planned})
    is_dated = scene.has(DATE) or any(transfer.find(DATE) for transfer in transfers)
    if not is_dated or any(transfer.find("offset") for transfer in transfers):
        return found
    whens = _mentions(scene, transfers)
    if not all(when.exists for when in whens):
        return Findings(notes=[_NO_SUCH_DAY])
    if not whens:
        return found

    if planned is None:
        planned = False if any(token.is_past for _, token in scene.find(DATE)) else scene.case.planned
    known = scene.case.date_so_far or (When.on(scene.case.gift_date) if scene.case.gift_date else When())
    named = [when.within(known) for when in whens if when.names_a_day]
    days = list(dict.fromkeys(day for when in named for day in _possible_days(scene, when, planned)))
    if not days:
        return found + _partial(scene, whens[0])
    days = list(dict.fromkeys(_as_meant_otherwise(scene, transfers, days[0]) + days))
    if len(days) > 1 or all(when.slack for when in named):
        return found + Findings(doubts=[doubts.which_day(days)])
    assumed = all(when.year is None for when in named) or None
    return found + Findings({"gift_date": days[0], "date_so_far": None, "year_assumed": assumed})


def _as_meant_otherwise(scene: Scene, transfers: list[Transfer], day: date) -> list[date]:
    """하루 전날이에요 may count from the gift date, and what is registered may have been bought with the money."""
    known = scene.case.gift_date
    if known is None or transfers:
        return []
    if any(token.text.endswith(("전", "후", "뒤")) for _, token in scene.find(DATE)):
        return [known + (day - scene.today)]
    is_money = scene.case.value is not None and scene.case.asset is None
    return [known] if is_money and scene.has(*_REGISTERING) and not scene.corrects else []


def own_dates(clause: Clause, tokens: Iterable[Token]) -> list[When]:
    """The dates among these tokens, less those labelled as something else or given as a limit."""
    found: list[When] = []
    for token in tokens:
        if token.when is None or token.negated or token.particle is Particle.BOUND or token.tail.startswith("생"):
            continue
        neighbours = clause.beside(token) if token in clause.tokens else []
        labels = [other for other in neighbours if other.start < token.start or token.particle is Particle.NONE]
        if any(label.kind in _OTHER_LABELS and label.particle is not Particle.BY for label in labels):
            continue
        # 잔금 하루 전 counts from that event, and not from today.
        anchored = any(t.kind in _EVENTS and not t.tail for t in neighbours if t.start < token.start)
        if anchored and token.text.endswith(("전", "후", "뒤", "전날")):
            continue
        hedged = token.particle is Particle.OR or any(other.kind in ("or", "dash") for other in neighbours)
        found.append(replace(token.when, slack=token.when.slack or 1) if hedged else token.when)
    return found


def combine(whens: list[When], wider: list[When]) -> list[When]:
    """Put the parts together: 작년에 … 10월 15일. An exact day outranks a rough one beside it."""
    if len(whens) < 2 and not wider:
        return whens
    days = [when for when in whens if when.names_a_day] or whens
    if any(not when.slack for when in days):
        days = [when for when in days if when.slack <= 1]
    days = list(dict.fromkeys(days))
    for part in sorted(dict.fromkeys(wider), key=lambda when: when.month is None):
        days = [when.within(part) for when in days]
    return list(dict.fromkeys(days))


def _mentions(scene: Scene, transfers: list[Transfer]) -> list[When]:
    """From the strongest kind of mention that has a day. Registration fixes the date of property (영 §24)."""

    def dates_of(clauses: Iterable[Clause]) -> list[When]:
        stated = (clause for clause in dict.fromkeys(clauses) if not clause.tokens[-1].is_wondered)
        return [when for clause in stated for when in own_dates(clause, clause.tokens)]

    in_transfers = {transfer.clause for transfer in transfers}
    labelled = (
        c for c, token in scene.find("gift_day", "transfer") if token.kind == "gift_day" or token.particle in SUBJECTS
    )
    registered = [clause for clause, _ in scene.find(*_REGISTERING)]
    # 11월 3일에 1억 받아서 12월에 집 등기했어요
    paid = any(t.with_role(*MONEY_ROLES) and t.find(DATE) and t.clause.verb for t in transfers)
    of_a_purchase = paid and not any(transfer.asset for transfer in transfers)
    if of_a_purchase:
        in_transfers.update(registered)
    ranks = [
        [] if of_a_purchase else dates_of(registered),
        dates_of(labelled),
        [when for transfer in transfers for when in own_dates(transfer.clause, transfer.tokens)],
        dates_of(
            reason for transfer in transfers for reason in lead_in(scene, transfer.clause) if _is_dated_outside(reason)
        )
        + dates_of(clause for clause in scene.clauses if clause not in in_transfers and _gives_the_date(scene, clause)),
    ]
    everything = [when for rank in ranks for when in rank]
    best = next((rank for rank in ranks if any(when.day and not when.slack for when in rank)), everything)
    return combine(best, [when for when in everything if not when.day])


def _is_dated_outside(reason: Clause) -> bool:
    """In "어제 엄마가 고생했다고" the date is the gift's. In "3월에 취직했다고" it is the reason's."""
    if reason.tokens[-1].written.endswith(("라고", "라며")):
        return True
    dates, subjects = reason.find(DATE), [t for t in reason.find(PERSON) if t.particle in SUBJECTS]
    is_unlisted = reason.verb is None or reason.verb.kind == UNKNOWN
    return bool(is_unlisted and dates and subjects and dates[0].start < subjects[0].start)


def is_about_the_calendar(clause: Clause, today: date) -> bool:
    """오늘 크리스마스인데, 벌써 12월이네요, 오늘이 25일이에요"""
    last, dates = clause.tokens[-1], clause.find(DATE)
    if len(dates) > 1 and dates[0].text == "오늘" and dates[0].particle in SUBJECTS:
        return True
    span = last.when.period(today) if last.when and last.tail.removeprefix("이").startswith(_REMARKING) else None
    return span is not None and span[0] <= today + _SOON and today <= span[1]


def _gives_the_date(scene: Scene, clause: Clause) -> bool:
    may_be_small_talk = scene.case.gift_date and not scene.has(*GIFT_VERBS, "transfer", "oops", "instead", "change")
    return not (may_be_small_talk and is_about_the_calendar(clause, scene.today)) and _only_gives_a_date(clause)


def _only_gives_a_date(clause: Clause) -> bool:
    if not (clause.find(DATE) and is_bare(clause)):
        return False
    first, *more = clause.find(DATE)
    if more and first.text == "오늘" and first.particle in SUBJECTS:
        return False  # 오늘이 25일이네요
    if not (first.when and first.when.day) and clause.find("adult", "under_age", "resident", "non_resident"):
        return bool(clause.find(AMOUNT))  # 내년에 성인 돼요
    about_someone = any(token.particle in SUBJECTS for token in clause.find(PERSON))
    about_age = clause.find(COUNT, "age", "occupation") and not clause.find(AMOUNT)
    return not (about_someone or about_age or (clause.find("ask") and not clause.find(AMOUNT, PERSON)))


def _possible_days(scene: Scene, when: When, planned: bool | None) -> list[date]:
    """With the year or month left out, the tense chooses between the last such day and the next."""
    if when.year or when.day is None:
        return list(filter(None, [when.date()]))
    today = scene.today
    months = [add_months(today, step) for step in (range(-12, 13) if when.month else (-1, 0, 1))]
    days = [day for m in months if when.month in (None, m.month) and (day := When(m.year, m.month, when.day).date())]
    past, coming = [day for day in days if day <= today][-1:], [day for day in days if day >= today][:1]
    if planned is None:
        likely = past if past and past[0].year == today.year and when.month else past + coming
    else:
        # A plan that is most of a year away is as likely a misread tense.
        far_off = planned and coming and coming[0] > add_months(today, _PLANS_AHEAD_MONTHS)
        likely = coming + past if far_off else coming if planned else past
    return likely + _in_years_named_before(scene, when)


def _in_years_named_before(scene: Scene, when: When) -> list[date]:
    """After "2024년 3월에 결혼했고", a plain 5월 1일 may be in 2024 too."""
    clause = next((clause for clause, token in scene.find(DATE) if token.when == when), None)
    earlier = [token for other in scene.earlier_in_sentence(clause) for token in other.find(DATE)] if clause else []
    years = [t.when.year for t in earlier if t.when and t.when.month and not (t.when.slack or "생" in t.tail)]
    return [day for year in years if (day := replace(when, year=year).date())]


def _partial(scene: Scene, when: When) -> Findings:
    """Keep what is known of the date, so that the rest can be asked for."""
    known, span = scene.case.gift_date, when.period(scene.today)
    if known and not scene.corrects and (span is None or span[0] <= known <= span[1]):
        return Findings()
    moved = (
        known
        and not when.slack
        and replace(When.on(known), year=when.year or known.year, month=when.month or known.month).date()
    )
    if moved and scene.has("instead"):
        return Findings(doubts=[doubts.which_day([moved])])  # 2025년이 아니라 2024년
    wider = scene.case.date_so_far or When()
    return Findings({"gift_date": None, "date_so_far": when.within(replace(wider, month=None))})
