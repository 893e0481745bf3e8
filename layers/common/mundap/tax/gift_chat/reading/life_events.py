"""The recipient's marriage, and the birth or adoption of their child (§53-2)."""

from mundap.korean.clauses import Clause
from mundap.korean.kinship import SPEAKER, UNRELATED
from mundap.korean.tokens import DATE, PERSON, Particle, Token
from mundap.tax.gift_chat.case import Changes, LifeEvent
from mundap.tax.gift_chat.inputs import life_events_cap
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS

QUESTIONS = ("life_event", "marriage_date", "childbirth_date")
_DATED_BY = {
    "marriage": ("register_marriage", "marriage_registration"),
    "childbirth": ("give_birth", "be_born", "childbirth"),
}
_WEDDING = ("marry", "marriage")
"""These raise the question but date nothing: the law counts from the registration."""
_DEDUCTIONS = ("marriage_deduction", "childbirth_deduction")


def read_life_events(recipient: Recipient) -> Changes:
    scene, changes = recipient.scene, {}
    used = _already_used(scene)
    for field in _DATED_BY:
        said = [None if used else _claim(scene, field), _occasion(recipient, field)]
        if said != [None, None]:
            known: LifeEvent = getattr(recipient.case, field) or LifeEvent()
            changes[field] = known.model_copy(update=(said[0] or {}) | (said[1] or {}))
    denied = scene.denies(*_WEDDING, "give_birth", "childbirth", *_DEDUCTIONS) and not changes
    denied = denied or (scene.asked == "life_event" and "미혼" in scene.text.chars)
    if denied or (scene.has("remove") and scene.has(*_DEDUCTIONS)):
        return {"marriage": None, "childbirth": None, "no_life_event": True}
    return changes | used | ({"no_life_event": None} if changes else {})


def _already_used(scene: Scene) -> Changes:
    """혼인공제는 이미 다 썼어요. The cap is for life, and with no sum named all of it is taken as spent."""
    for clause, _ in scene.find(*_DEDUCTIONS):
        if clause.verb and clause.verb.is_past and not (clause.verb.negated or clause.is_question):
            amounts = [found.amount.won for found in sums_in(clause)]
            return {"life_events_used": next(iter(amounts), None) or life_events_cap()}
    return {}


def _claim(scene: Scene, field: str) -> Changes | None:
    """혼인공제 1억 적용해 주세요 claims it; 혼인공제 되나요? only mentions it."""
    for clause, token in scene.find(f"{field}_deduction"):
        amounts = [found.amount.won for found in sums_in(clause) if found.token.start > token.start]
        claims = (amounts or clause.find("apply")) and not (clause.is_question or clause.is_conditional)
        return {"claimed": True, "amount": next(iter(amounts), None)} if claims else {}
    return None


def _occasion(recipient: Recipient, field: str) -> Changes | None:
    scene, dating = recipient.scene, _DATED_BY[field]
    said: Changes | None = None
    for clause in scene.clauses:
        cue = next(iter(clause.find(*dating, *(_WEDDING if field == "marriage" else ()))), None)
        whens = [token.when for token in clause.find(DATE) if token.when]
        answers = scene.asked == f"{field}_date" and is_bare(clause) and not (clause.find("gift_day") or scene.corrects)
        if not ((answers and whens) or (cue and _is_the_recipients(recipient, clause, cue))):
            continue
        said = said or {}
        if len(whens) == 1 and (answers or clause.find(*dating)) and not clause.find(*GIFT_VERBS):
            said["period"] = whens[0].period(scene.today)
    return said


def _is_the_recipients(recipient: Recipient, clause: Clause, cue: Token) -> bool:
    if (cue.is_verb and cue.is_honorific) or cue.text.startswith("재혼"):
        return False
    people = [(token.person, token.particle) for token in clause.find(PERSON) if token.person]
    if cue.kind == "be_born" or cue.text.startswith("출생"):
        return recipient.is_(SPEAKER) and all(person.path == "C" for person, _ in people)
    subject = next((person for person, particle in people if particle in (*SUBJECTS, Particle.AND)), None)
    if subject:
        return recipient.is_(subject) or (recipient.is_(SPEAKER) and subject.path in ("S", UNRELATED))
    return recipient.scene.asked in QUESTIONS or recipient.is_(recipient.subject_of(clause, cue) or SPEAKER)
