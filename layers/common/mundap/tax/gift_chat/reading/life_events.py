"""The recipient's marriage, and the birth or adoption of their child (§53-2)."""

from collections.abc import Sequence

from mundap.korean.clauses import Clause
from mundap.korean.kinship import SPEAKER, UNRELATED
from mundap.korean.text import final_consonant
from mundap.korean.tokens import DATE, PERSON, UNKNOWN, Particle, Token
from mundap.korean.when import Period, When
from mundap.tax.gift_chat.case import Case, Changes, LifeEvent
from mundap.tax.gift_chat.inputs import life_events_cap
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.links import is_a_partner
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap_shared.frozen import replace

_QUESTIONS = ("life_event", "marriage_date", "childbirth_date")
_DATED_BY = {
    "marriage": ("register_marriage", "marriage_registration"),
    "childbirth": ("give_birth", "be_born", "childbirth"),
}
_WEDDING = ("marry", "marriage")
"""These raise the question but date nothing: the law counts from the registration."""
_DEDUCTIONS = ("marriage_deduction", "childbirth_deduction")
_USING = ("썼", "써", "다썼", "사용", "소진", "받", "적용받", "적용했")
_CUES = (*_DATED_BY["marriage"], *_DATED_BY["childbirth"], *_WEDDING, *_DEDUCTIONS)


def read_life_events(recipient: Recipient) -> Changes:
    scene = recipient.scene
    if not (scene.asked in _QUESTIONS or scene.mentions(*_CUES)):
        return {}
    changes: Changes = {}
    used = _already_used(recipient)
    refused = [field for field in _DATED_BY if not used and _is_declined(recipient, field)]
    for field in _DATED_BY:
        said = [None if used else _claim(scene, field), _occasion(recipient, field)]
        if said != [None, None] and field not in refused:
            changes[field] = reopened(recipient.case, field).model_copy(update=(said[0] or {}) | (said[1] or {}))
    if scene.denies(*_DATED_BY["marriage"]) and _was_registered(recipient) and not scene.has(PERSON, DATE):
        changes["marriage"] = LifeEvent()
    if not (changes or refused):
        refused = _never_happened(recipient)
    changes |= used | ({"no_life_event": None} if changes else {})
    return changes | (declined(recipient.case.changed(**changes), refused) if refused else {})


def declined(case: Case, fields: Sequence[str]) -> Changes:
    """One deduction is declined by an amount of 0, which leaves the other as it is."""
    refusal = LifeEvent(amount=0)
    if all(field in fields or getattr(case, field) == refusal for field in _DATED_BY):
        return {"marriage": None, "childbirth": None, "no_life_event": True}
    return dict.fromkeys(fields, refusal)


def reopened(case: Case, field: str) -> LifeEvent:
    """What is known of the event, less a refusal that new words about it take back."""
    known: LifeEvent | None = getattr(case, field)
    return known if known and known.amount != 0 else LifeEvent()


def _was_registered(recipient: Recipient) -> bool:
    marriage = recipient.case.marriage
    return bool(marriage and marriage.period and marriage.period[1] <= recipient.scene.today)


def _is_declined(recipient: Recipient, field: str) -> bool:
    """혼인 공제는 빼 주세요, 받지 않아요, 0원이에요. "받은 적 없어요" and "아직 안 받았어요" leave it open."""
    scene, kind = recipient.scene, f"{field}_deduction"
    for clause, token in scene.find(kind) + scene.find(kind, denied=True):
        if _is_anothers(recipient, clause, token):
            continue
        verb = clause.verb
        is_forbidden = bool(verb and verb.written.endswith("지") and not verb.negated)  # 빼지 마세요
        removed = bool(clause.find("remove", "call_off"))
        unwanted = verb and (verb.negated or is_forbidden) and not (verb.is_past or removed or clause.denies("remove"))
        is_nil = any(found.amount.won == 0 for found in sums_in(clause) if found.token.start > token.start)
        is_open = clause.find("ever", "yet") or clause.is_conditional or (clause.is_question and not clause.find("ask"))
        if not is_open and (token.negated or is_nil or unwanted or (removed and not is_forbidden)):
            return True
    return False


def _is_anothers(recipient: Recipient, clause: Clause, token: Token) -> bool:
    subject = recipient.subject_of(clause, token)
    return subject is not None and not (recipient.is_(subject) or subject.is_speaker)


def _never_happened(recipient: Recipient) -> list[str]:
    """ "결혼 안 했어요" closes the matter, unless the other event is on the form."""
    scene = recipient.scene
    unwed = any(not _is_anothers(recipient, *pair) for pair in scene.find(*_WEDDING, denied=True))
    denied = {
        "marriage": unwed or (scene.asked == "life_event" and "미혼" in scene.text.chars),
        "childbirth": scene.denies("give_birth", "childbirth"),
    }
    if not any(denied.values()):
        return []
    return [field for field in _DATED_BY if denied[field] or getattr(scene.case, field) is None]


def _already_used(recipient: Recipient) -> Changes:
    """혼인공제는 이미 다 썼어요. The cap is for life, and with no sum named all of it is taken as spent."""
    scene = recipient.scene
    for named, deduction in scene.find(*_DEDUCTIONS):
        # 혼인공제는 엄마한테 받을 때 다 썼어요
        clause = next(iter(scene.later_than(named)), named) if named.tokens[-1].text == "때" else named
        verb, subject = clause.verb, recipient.subject_of(named, deduction)
        if (
            not (verb and verb.is_past)
            or verb.negated
            or clause.is_question
            or (subject and not recipient.is_(subject))
        ):
            continue
        before = clause.find("earlier", "then", DATE) or any(t.text in ("이미", "벌써") for t in clause.tokens)
        if before or (verb.written.startswith(_USING) and not verb.written.endswith("네요")):
            amounts = [found.amount.won for found in sums_in(clause)]
            return {"life_events_used": life_events_cap() if not amounts or amounts[0] is None else amounts[0]}
    return {}


def _claim(scene: Scene, field: str) -> Changes | None:
    """혼인공제 1억 적용해 주세요 claims it; 혼인공제 되나요? only mentions it."""
    for clause, token in scene.find(f"{field}_deduction"):
        amounts = [found.amount.won for found in sums_in(clause) if found.token.start > token.start]
        is_unsure = None in amounts or clause.is_question or clause.is_conditional
        claims = (amounts or clause.find("apply")) and not is_unsure
        return {"claimed": True, "amount": next(iter(amounts), None)} if claims else {}
    return None


def _occasion(recipient: Recipient, field: str) -> Changes | None:
    scene, dating = recipient.scene, _DATED_BY[field]
    said: Changes | None = None
    periods: list[Period | None] = []
    for clause in scene.clauses:
        cue = next(iter(clause.find(*dating, *(_WEDDING if field == "marriage" else ()))), None)
        whens = [token.when for token in clause.find(DATE) if token.when]
        answers = scene.asked == f"{field}_date" and is_bare(clause) and not (clause.find("gift_day") or scene.corrects)
        if not ((answers and whens) or (cue and _is_the_recipients(recipient, clause, cue))):
            said = (said or {}) if cue and _may_be_the_recipients(recipient, clause, cue) else said
            continue
        said = said or {}
        if len(whens) == 1 and (answers or clause.find(*dating)) and not clause.find(*GIFT_VERBS):
            periods.append(_period(scene, clause, whens[0]))
    # Of several children, the last one born by the gift date counts.
    known = sorted(filter(None, periods))
    so_far = [period for period in known if period[0] <= (recipient.case.gift_date or scene.today)]
    return {"period": (so_far or known)[-1] if field == "childbirth" and known else periods[-1]} if periods else said


def _period(scene: Scene, clause: Clause, when: When) -> Period | None:
    """With no year, 3월 5일에 출산 예정 is the next such day."""
    period = when.period(scene.today)
    is_to_come = any("예정" in token.written for token in clause.tokens) or (
        clause.verb is not None and final_consonant(clause.verb.written[-1]) == "ㄹ"
    )
    if period and is_to_come and when.year is None and period[1] < scene.today:
        return replace(when, year=period[0].year + 1).period(scene.today)
    return period


def _is_the_recipients(recipient: Recipient, clause: Clause, cue: Token) -> bool:
    if (cue.is_verb and cue.is_honorific) or cue.text.startswith("재혼"):
        return False
    people = [(token.person, token.particle) for token in clause.find(PERSON) if token.person]
    if cue.kind == "be_born" or cue.text.startswith("출생"):
        return recipient.is_(SPEAKER) and all(person.path == "C" for person, _ in people)
    objects = [t for t in clause.before(cue)[:1] if t.particle in (Particle.NONE, Particle.OBJECT)]
    if cue.text.startswith("입양") and any(token.kind == UNKNOWN for token in objects):
        return False  # 강아지 입양했어요
    subject = next((person for person, particle in people if particle in (*SUBJECTS, Particle.AND)), None)
    if subject:
        together = any(particle is Particle.AND for _, particle in people)
        is_the_partner = subject.path == "S" or (subject.path == UNRELATED and (together or is_a_partner(subject.word)))
        is_the_child = cue.kind == "give_birth" and (subject, Particle.TOPIC) in people and subject.word.endswith("째")
        return recipient.is_(subject) or (recipient.is_(SPEAKER) and (is_the_partner or is_the_child))
    if recipient.scene.asked in _QUESTIONS:
        return True
    # In 아이 낳았어요 the child is no subject.
    born = (t for t in objects if cue.kind in _DATED_BY["childbirth"] and t.person and t.person.path == "C")
    if subject := recipient.subject_of(clause, next(born, cue)):
        return recipient.is_(subject)
    # A parent who gives speaks of the child's wedding.
    link = recipient.case.link
    return recipient.is_(SPEAKER) or bool(link and link.is_ascendant and cue.kind in _DATED_BY["marriage"])


def _may_be_the_recipients(recipient: Recipient, clause: Clause, cue: Token) -> bool:
    """손주가 태어났어요 and 며느리가 출산했어요 may be about another child's family, so the date is asked for."""
    link = recipient.case.link
    if link is None or not link.taker_path or cue.kind not in _DATED_BY["childbirth"]:
        return False
    near = {link.taker_path + "C", link.taker_path + "S", link.taker_path if cue.kind != "be_born" else None}
    return any(token.person and token.person.path and token.person.path in near for token in clause.find(PERSON))
