"""The recipient's age and residence, and whether the parent between them and a grandparent has died."""

from datetime import date, timedelta

from mundap.korean import kinship
from mundap.korean.clauses import Clause
from mundap.korean.counts import AGE, Count
from mundap.korean.kinship import SPEAKER
from mundap.korean.periods import add_months, add_years
from mundap.korean.tokens import COUNT, DATE, PERSON, Particle, Token
from mundap.korean.when import Period
from mundap.tax.gift_chat.case import Case, Changes
from mundap.tax.gift_chat.inputs import is_minor_on, is_within
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.life_events import read_life_events
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS

_SCHOOL_AGES = {"minor": (0, 17), "high_school": (15, 18)}
_ATTENDING = ("다니", "다녀", "다닙", "다닌", "재학", "입학", "들어", "갔", "저학년", "고학년")
_INFANT_MONTHS = 60
_OLDEST = 120


def read_recipient(recipient: Recipient) -> Changes:
    return (
        _as_of_its_time(recipient, _age(recipient))
        | _residence(recipient)
        | _parent(recipient)
        | read_life_events(recipient)
    )


def _as_of_its_time(recipient: Recipient, age: Changes) -> Changes:
    """그때는 15살이었어요 is about the last earlier gift if there is one, and otherwise about the gift date."""
    if not age:
        return age
    scene, earlier = recipient.scene, recipient.case.other_gifts
    back_then = scene.has("then") or any(
        "때" in (token.tail[:1], *(t.text for t in c.after(token)[:1])) for c, token in scene.find("under_age")
    )
    long_ago = _is_long_ago(recipient)
    was = [clause for clause, token in scene.find(COUNT, "under_age", *_SCHOOL_AGES) if token.is_past]
    if not (back_then or earlier or long_ago) and any(_is_dated_before(recipient, clause) for clause in was):
        return {}
    # 15살이었어요 is about whichever gift lies well in the past.
    of_the_earlier = earlier and not (long_ago or scene.corrects)
    if not (back_then or (was and (of_the_earlier or (long_ago and not earlier)))):
        return age
    minor = is_minor_on(Case(**age), scene.today)
    if earlier:
        return {"other_gifts": (*earlier[:-1], earlier[-1].model_copy(update={"to_a_minor": minor}))}
    return {"is_minor": minor, "born": None} if long_ago or scene.asked != "prior_gifts" else {}


def _is_dated_before(recipient: Recipient, clause: Clause) -> bool:
    day = recipient.case.gift_date or recipient.scene.today
    return any(token.when and (token.when.year or day.year) < day.year for token in clause.find(DATE))


def _is_long_ago(recipient: Recipient) -> bool:
    day = recipient.case.gift_date
    return day is not None and day < add_years(recipient.scene.today, -1)


def _stated(recipient: Recipient, yes: str, no: str, question: str) -> bool | None:
    """A flag that is said in so many words, or denied, and not merely wondered about."""
    scene = recipient.scene
    said = scene.find(yes, no) + scene.find(yes, no, denied=True)
    for clause, token in sorted(said, key=lambda pair: not pair[0].find("then")):
        if _holds_elsewhere(recipient, clause, token):
            continue
        # 미성년자로 계산해줘 states it; 거주자로 보나요 and 2년 있으면 성인인데 do not.
        asks = clause.is_question and not (token.particle is Particle.BY and clause.find("ask"))
        supposed = any(c.is_conditional for c in (clause, *scene.earlier_in_sentence(clause)[:1]))
        unasserted = asks or supposed or token.is_wondered or clause.tokens[-1].is_wondered
        as_a_subject = token.particle in (Particle.OR, Particle.TOPIC, Particle.BOUND) and not token.negated
        names_a_rule = any(other.kind.startswith("about_") for other in clause.after(token)[:1])  # 성인 공제
        if not (
            (unasserted and not recipient.described_by(clause, token)) or as_a_subject or names_a_rule
        ) and recipient.has(clause, token, question):
            return (token.kind == yes) != token.negated
    return None


def _holds_elsewhere(recipient: Recipient, clause: Clause, token: Token) -> bool:
    """미국 거주자; 작년까지 비거주자였어요; 곧 성인이에요; 지금은 성인이에요, of a gift made years ago."""
    before, after = clause.before(token), clause.after(token)
    if any(word.text == "곧" or _is_after_the_gift(recipient, word) for word in before):
        return True
    following = token.tail + "".join(word.text for word in after[:1])
    if following.startswith("될") or (following.startswith("때") and clause.denies(*GIFT_VERBS)):
        return True
    if token.is_past and any(word.when and word.tail.startswith("까지") for word in before):
        return True
    if token.kind in ("adult", "under_age"):
        is_now = any(word.text in ("지금", "현재", "이제") for word in before)
        return token.kind == "adult" and is_now and _is_long_ago(recipient)
    past = ("earlier", "then") if recipient.case.other_gifts else ("earlier",)
    has_ended = token.is_past and any(word.kind in past for word in before)
    return has_ended or (token.kind == "resident" and any(t.kind == "abroad" and not t.tail for t in before[:1]))


def _is_after_the_gift(recipient: Recipient, token: Token) -> bool:
    today = recipient.scene.today
    span = token.when.period(today) if token.when and token.when.day is None else None
    return span is not None and span[0] > (recipient.case.gift_date or today)


def _age(recipient: Recipient) -> Changes:
    if (minor := _stated(recipient, "under_age", "adult", "is_minor_recipient")) is not None:
        return {"is_minor": minor, "born": None}
    spans = [
        span
        for clause, token in recipient.scene.find(COUNT, DATE, *_SCHOOL_AGES)
        if (span := _born_between(recipient, clause, token)) and not _is_another_time(clause, token)
        if recipient.has(clause, token, "is_minor_recipient")
    ]
    if not spans:
        return {}
    earliest, latest = max(span[0] for span in spans), min(span[1] for span in spans)
    return {"born": (earliest, latest), "is_minor": None} if earliest <= latest else {}


def _is_another_time(clause: Clause, token: Token) -> bool:
    """열 살 때, 스무 살까지, 곧 만 19세 되는데"""
    after = clause.after(token)
    will_be = any(other.written.startswith(("되는", "되면", "될")) for other in after)
    return (
        will_be
        or token.is_wondered
        or token.particle is Particle.BOUND
        or (token.count is not None and token.tail == "에" and not clause.find(*GIFT_VERBS))
        or token.tail.startswith("때")
        or any(t.text == "때" for t in after[:1])
    )


def _born_between(recipient: Recipient, clause: Clause, token: Token) -> Period | None:
    scene = recipient.scene
    if token.count:
        return _from_a_count(recipient, clause, token, token.count)
    if token.when is None:
        return None if _is_only_a_place(clause, token) else _aged(scene.today, *_SCHOOL_AGES[token.kind])
    is_a_birth = token.tail.startswith("생") or clause.find("birthday")
    span = (
        token.when.period(scene.today) if is_a_birth and token.when.year and token.text[0] in "0123456789'이" else None
    )
    return span if span and span[0] <= scene.today else None


def _is_only_a_place(clause: Clause, school: Token) -> bool:
    """초등학교 앞 and 유치원에서 일해요, unlike 초등학교 3학년 and 유치원 다녀요."""
    following = clause.after(school)[:1]
    if school.ending or not following:
        return False
    word = following[0]
    if not school.text.endswith(("학교", "유치원", "어린이집")):
        return word.text.startswith(("가르", "과외", "대상"))
    return not (
        word.count or word.kind == "occupation" or word.written.startswith(_ATTENDING) or word.text[0].isdigit()
    )


def _from_a_count(recipient: Recipient, clause: Clause, token: Token, count: Count) -> Period | None:
    today, number = recipient.scene.today, int(count.number)
    if count.unit == "개월" and number <= _INFANT_MONTHS:
        owner = recipient.described_by(clause, token) or recipient.subject_of(clause, token)
        is_a_baby = owner is not None and owner.is_junior and clause.verb is None and not clause.find("unknown")
        return (add_months(today, -number - 1), add_months(today, -number)) if is_a_baby else None
    if count.unit == "대" and number in range(20, 100, 10):
        return _aged(today, number - 1, number + 9)
    if count.unit != AGE or number > _OLDEST:
        return None
    # Without 만, an age may be the customary count, which runs up to two years ahead.
    exact = any(other.text == "만" for other in clause.before(token)[:1])
    return _aged(today, number if exact else max(0, number - 2), number)


def _aged(today: date, youngest: int, oldest: int) -> Period:
    return add_years(today, -oldest - 1) + timedelta(1), add_years(today, -youngest)


def _residence(recipient: Recipient) -> Changes:
    """Living abroad does not by itself make a non-resident, so it only raises the question."""
    scene = recipient.scene
    if (stated := _stated(recipient, "non_resident", "resident", "is_non_resident")) is not None:
        return {"is_non_resident": stated}
    abroad = [
        token
        for clause, token in scene.find("abroad") + [pair for pair in scene.find("non_resident") if pair[1].is_past]
        if recipient.is_(recipient.described_by(clause, token) or recipient.subject_of(clause, token) or SPEAKER)
        or recipient.case.link is None
        or not (recipient.described_by(clause, token) or recipient.subject_of(clause, token))
    ]
    if abroad:
        emigrated = any(token.text == "이민" for token in abroad) and scene.denies("address")
        return {"is_non_resident": True} if emigrated else {"abroad_mentioned": True}
    at_home = any(
        clause.find("live")
        and not (clause.find("earlier", "plan") or any(_is_after_the_gift(recipient, t) for t in clause.tokens))
        and recipient.has(clause, token, "is_non_resident")
        for clause, token in scene.find("korea")
    )
    return {"is_non_resident": False} if at_home and not scene.denies("address") else {}


def _parent(recipient: Recipient) -> Changes:
    """Only the death of the donor's own child lifts the surtax (§57①)."""
    link, scene = recipient.case.link, recipient.scene
    if link is None or kinship.shape(link.path) != "PP":
        return {}
    expected = scene.asked == "parent_died" or recipient.case.parent_died is not None
    for clause, verb in scene.find("die", "be_alive") + scene.find("die", "be_alive", denied=True):
        if clause.is_conditional or clause.is_question:
            continue
        named = [token.person.path for token in clause.find(PERSON) if token.person and token.person.path]
        paths = [kinship.between(link.taker_path, path) for path in named]
        if link.path[0].replace("P", "F") in paths or "P" in paths or (not paths and expected):
            died = (verb.kind == "die") != verb.negated
            return {"parent_died": died and _before_the_gift(recipient, clause)}
    return {}


def _before_the_gift(recipient: Recipient, clause: Clause) -> bool | None:
    """A death with no date is taken as the answer to the question that was asked."""
    today = recipient.scene.today
    spans = [span for token in clause.find(DATE) if token.when and (span := token.when.period(today))]
    return is_within(spans[0], (date.min, recipient.case.gift_date or today)) if spans else True
