"""Which date in a message is the gift date, and which day it names."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from mundap.korean.clauses import Clause
from mundap.korean.dates import When
from mundap.korean.periods import add_months
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Particle, Token
from mundap.tax.gift_chat.reading.scene import Scene, is_bare
from mundap.tax.gift_chat.reading.transfers import Transfer, lead_in

_OTHER_LABELS = (
    *("other_day", "birthday", "filing", "about_deadline"),
    *("marriage_registration", "marriage", "childbirth"),
)


def own_dates(clause: Clause, tokens: Iterable[Token]) -> list[When]:
    """The dates among these tokens, less those labelled as something else or given as a limit."""
    found: list[When] = []
    for token in tokens:
        if (
            token.when is None
            or token.negated
            or token.particle is Particle.BOUND
            or token.tail.startswith("생")
        ):
            continue
        neighbours = clause.before(token)[:1] + clause.after(token)[:1]
        label = [t for t in neighbours if t.start < token.start or token.particle is Particle.NONE]
        if any(t.kind in _OTHER_LABELS and t.particle is not Particle.BY for t in label):
            continue
        hedged = token.particle is Particle.OR or any(t.kind in ("or", "dash") for t in neighbours)
        found.append(replace(token.when, slack=token.when.slack or 1) if hedged else token.when)
    return found


def gift_dates(scene: Scene, transfers: list[Transfer]) -> list[When]:
    """From the strongest kind of mention that has one. Registration fixes the date of property (영 §24)."""
    registered = [c for c in scene.clauses if c.find("registration", "register")]
    labelled = [c for c in scene.clauses if c.find("gift_day")]
    reasons = [
        c for t in transfers for c in lead_in(scene, t.clause) if c.tokens[-1].written.endswith("라고")
    ]
    bare = [
        c for c in scene.clauses if _only_gives_a_date(scene, c) and not any(t.clause is c for t in transfers)
    ]
    mentions = [
        [when for clause in registered for when in own_dates(clause, clause.tokens)],
        [when for clause in labelled for when in own_dates(clause, clause.tokens)],
        [when for transfer in transfers for when in own_dates(transfer.clause, transfer.tokens)],
        [when for clause in reasons + bare for when in own_dates(clause, clause.tokens)],
    ]
    everything = [when for group in mentions for when in group]
    best = next(
        (group for group in mentions if any(when.day and not when.slack for when in group)), everything
    )
    return combine(best, [when for when in everything if not when.day])


def combine(whens: list[When], wider: list[When]) -> list[When]:
    """Put the parts together: 작년에 … 10월 15일."""
    days = [when for when in whens if when.day] or whens
    for part in sorted(wider, key=lambda when: when.month is None):
        days = [when.within(part) for when in days]
    return list(dict.fromkeys(days))


def possible_days(scene: Scene, when: When, planned: bool | None) -> list[date]:
    """With the year or month left out, the tense chooses between the last such day and the next."""
    if exact := when.date():
        return [exact]
    if when.day is None or when.year:
        return []
    today = scene.today
    months = [add_months(today, step) for step in (range(-12, 13) if when.month else (-1, 0, 1))]
    days = [
        day
        for m in months
        if when.month in (None, m.month)
        if (day := When(m.year, m.month, when.day).date())
    ]
    past, coming = [day for day in days if day <= today][-1:], [day for day in days if day >= today][:1]
    if planned is not None:
        return coming if planned else past
    return past if past and past[0].year == today.year and when.month else list(dict.fromkeys(past + coming))


def _only_gives_a_date(scene: Scene, clause: Clause) -> bool:
    if not is_bare(clause) or not clause.find(DATE):
        return False
    about_someone = any(token.particle in (Particle.SUBJECT, Particle.TOPIC) for token in clause.find(PERSON))
    about_age = clause.find("count", "age", "occupation") and not clause.find(AMOUNT)
    return not (about_someone or about_age or (clause.find("ask") and not clause.find(AMOUNT, PERSON)))
