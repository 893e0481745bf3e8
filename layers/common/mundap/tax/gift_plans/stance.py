"""Whether a message plans, supposes another case, or corrects the stored one. In doubt the stored case survives."""

import re
from datetime import date

from mundap.dialogue.commands import assignments
from mundap.dialogue.skill import Claim, Reading
from mundap.korean.text import Text
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Particle
from mundap.korean.when import When
from mundap.tax import what_if
from mundap.tax.gift_chat.case import Changes, as_values
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_plans.goals import NAMES_A_SUM
from mundap.tax.gift_plans.turn import GENERAL, Turn, doubts, edited, edits_of
from mundap.tax.what_if import Ask

_OF_TAX = re.compile("(?<![전월])세금|공제|비과세|면세|세후|실수령")
_CORE = ("value", "gift_date", "link")
_ERRANDS = ("file", "filing", "about_filing", "other_tax")
_OTHER_FIGURES = ("other_gifts", "debt", "deemed", "appraisal_fee", "official_value", "marriage", "childbirth", "born")
_SAYS_NO_MORE = (AMOUNT, DATE, "value", "bank", "filler", "comma", "be", "not", "oops", "actually", "change")


def is_a_plan(turn: Turn) -> bool:
    return bool(turn.ask) or _adds_a_donor(turn)


def may_open_a_plan(turn: Turn) -> bool:
    """Before the case is finished, a question is planning only with a gift or a tax to go by."""
    scene = turn.scene
    return not scene.case.dealing and (has_a_gift_in_view(turn) or "증여" in scene.text.chars or speaks_of_tax(scene))


def has_a_gift_in_view(turn: Turn) -> bool:
    return bool(turn.form.values or turn.form.asked) or (turn.scene.has(PERSON) and turn.scene.has(*GIFT_VERBS))


def speaks_of_tax(scene: Scene) -> bool:
    return _OF_TAX.search(scene.text.chars) is not None


def asked_again(turn: Turn) -> Ask | None:
    """After "세후 3억을 받으려면?", "5억이면?" asks the same of another sum."""
    scene, goal = turn.scene, turn.goal
    if goal is None or goal.ask not in NAMES_A_SUM or scene.case.value is not None:
        return None
    is_bare = len(scene.sums) == 1 and not scene.has(*GIFT_VERBS, PERSON)
    return goal.ask if is_bare and what_if.is_hypothetical(scene.text) else None


def supposes(turn: Turn, asked: Scene) -> bool:
    """`asked` is the message from its first question on. What is only asked about has not been stated."""
    text, case = turn.scene.text, turn.scene.case
    if what_if.is_hypothetical(text):
        if _reports_a_gift(turn.scene):
            return False
        return bool(edits_of(turn.ordinary.commands)) or doubts(turn.ordinary) or not _is_a_remark(text, asked)
    if what_if.is_about_something_else(text):
        return False
    if asked.has("oops", "actually") and not what_if.asks_the_cost(asked.text):
        return False  # 아니 3억이요?
    told = edited(case, turn.ordinary.commands)
    if told == case:
        return _asks_of_another_case(turn.ordinary, asked)
    overwrites = any(getattr(case, name) not in (None, getattr(told, name)) for name in _CORE)
    # 작년에 받은 3천도 합산돼요? tells of a gift, and 3천쯤? answers the open question.
    verbs = [clause.verb for clause in asked.clauses if clause.verb]
    tells = not verbs or any(verb.is_past or verb.written in ("받은", "준", "주신") for verb in verbs)
    return overwrites or not tells


def _reports_a_gift(scene: Scene) -> bool:
    """이사할 때 2천 주셨어요 2021년이요 says when, and supposes nothing."""
    done = any(verb.is_past and verb.written.endswith(("어요", "습니다")) for _, verb in scene.find(*GIFT_VERBS))
    is_open = scene.asks or any(clause.is_conditional for clause in scene.clauses)
    return done and not is_open and any(token.text == "때" for _, token in scene.find("thing"))


def _is_a_remark(text: Text, asked: Scene) -> bool:
    """It has a condition, but not on the gift: 엄마가 보면 놀라겠어요."""
    of_the_gift = asked.has(AMOUNT, *GIFT_VERBS) or len(asked.clauses) == 1
    return what_if.is_about_something_else(text) or not (
        of_the_gift or what_if.wonders(text) or what_if.asks_the_cost(text)
    )


def _asks_of_another_case(ordinary: Reading, asked: Scene) -> bool:
    """For a question in which the ordinary reader finds nothing to store."""
    is_general = ordinary.intent == GENERAL and not (asked.has(AMOUNT) and asked.has("about_rates"))
    if is_general or asked.has(*_ERRANDS) or "신고" in asked.text.chars:
        return False
    values = [token for _, token in asked.find(AMOUNT, DATE)]
    if what_if.asks_the_cost(asked.text):
        return doubts(ordinary) or bool(values) or not ordinary.commands
    # 2억으로 낮출까요? proposes a value, and 세무사비 50만원 비싼가요? does not.
    proposes = any(token.particle in (Particle.BY, Particle.TOPIC) or asked.has(*GIFT_VERBS) for token in values)
    return doubts(ordinary) or proposes


def _adds_a_donor(turn: Turn) -> bool:
    """할머니도 주신대요 tells of a gift to come beside this one, and must not replace its donor."""
    also = any(token.tail.endswith("도") for _, token in turn.scene.find(PERSON)) and not turn.scene.corrects
    edits = edits_of(turn.ordinary.commands).keys() if also and not doubts(turn.ordinary) else set()
    return "link" in edits and not edits & {"value", "other_gifts"}


def retraction(turn: Turn) -> Reading | None:
    """A mistake owned to, one new figure, and no word that could make it another's: "2억인 줄 알았는데 3억이래요"."""
    case = turn.scene.case
    if case.gift_date is None or edits_of(turn.ordinary.commands):
        return None
    has_other_figures = any(getattr(case, name) is not None for name in _OTHER_FIGURES)
    if has_other_figures or (rest := what_if.after_retracting(turn.scene.text)) is None:
        return None
    scene = Scene.of(rest, case, None, turn.scene.today)
    tokens = [token for clause in scene.clauses for token in clause.tokens]
    if not all(token.kind in _SAYS_NO_MORE or (token.person and token.person.is_speaker) for token in tokens):
        return None
    changes = _new_day(case.gift_date, scene) if scene.has(DATE) else _new_value(scene)
    return Reading(Claim.IF_ACTIVE, assignments(as_values(changes))) if changes else None


def _new_value(scene: Scene) -> Changes:
    new = {found.amount.won for found in scene.sums if not found.token.negated} - {scene.case.value}
    return {"value": new.pop()} if len(new) == 1 and all(new) else {}


def _new_day(known: date, scene: Scene) -> Changes:
    dates = [token for _, token in scene.find(DATE) if token.when and token.particle is not Particle.BOUND]
    days = {token.when.within(When.on(known)).date() for token in dates if token.when and not token.when.slack}
    new = days - {known}
    return {"gift_date": new.pop()} if len(new) == 1 and None not in new and not scene.has(AMOUNT) else {}
