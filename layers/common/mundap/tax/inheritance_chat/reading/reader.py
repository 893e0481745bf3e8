"""A message as commands for the inheritance-tax form."""

import re
from datetime import date

from pydantic import JsonValue

from mundap.dialogue.commands import Clarify, Clear, Command, Inform, Recap, Set, StartOver, Switch, assignments
from mundap.dialogue.repair import read_moves
from mundap.dialogue.skill import Claim, Reading
from mundap.dialogue.state import Choice, Form
from mundap.korean.text import Text
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Particle
from mundap.tax import what_if
from mundap.tax.boundary import is_about_an_estate, names_an_estate
from mundap.tax.inheritance_chat import general
from mundap.tax.inheritance_chat.case import UNPLACED, Case
from mundap.tax.inheritance_chat.figures import Figures
from mundap.tax.inheritance_chat.reading.adjustments import picked_by_name, same_money, which_sum
from mundap.tax.inheritance_chat.reading.asides import general_answers
from mundap.tax.inheritance_chat.reading.facts import Facts, read_facts
from mundap.tax.inheritance_chat.reading.remarks import passes_hands
from mundap.tax.inheritance_chat.reading.scene import Scene, has
from mundap.tax.inheritance_chat.reading.shares import TAKING
from mundap.tax.inheritance_chat.review import settled_figures
from mundap.tax.inheritance_chat.skill import InheritanceTaxSkill
from mundap.tax.what_if import OFFERS, Ask
from mundap_shared import limits
from mundap_shared.frozen import replace

_MOST_SUMS = 40
_MOST_TOKENS = 400
_TOO_MUCH = Inform("한 번에 읽기에는 내용이 너무 많아 반영하지 않았어요. 재산, 상속인, 증여를 나누어 말씀해 주세요.")
_TOO_LARGE = Inform("금액이 너무 커서 반영하지 않았어요. 1,000조원 미만까지 계산할 수 있어요.")
_NOT_YET = Inform("줄일 방법은 계산을 마친 뒤에 금액과 함께 비교해 드릴게요.")
_RESTATE = Inform('바꿀 내용을 "배우자가 10억 받아요"처럼 사실로 말씀해 주시면 계산에 반영할게요.')
_WHICH = Inform("비교한 경우가 여러 개예요. 어느 것으로 바꿀지 골라 주세요.")
_SHARES_DO_NOT_MATTER = Inform("배우자가 아닌 상속인끼리 어떻게 나누든 전체 세액은 같아요. 각자 받은 비율대로 내요.")
_NOT_COUNTED = Inform(
    "말씀하신 금액은 상속재산이나 채무로 보지 않아 계산에 넣지 않았어요. "
    '넣어야 한다면 "예금 1억이 더 있어요"처럼 말씀해 주세요.'
)
_NOT_DISPUTES = Inform("죄송하지만 유류분 같은 상속 분쟁은 안내해 드리기 어려워요. 변호사와 상담해 보세요.")
_COUNTING = re.compile("(?:하|치|세|합치|합하|더하|포함하|넣으)면")
_GIFT_TAX = re.compile("증여세(?![^.?!]{0,12}(?:냈|납부했|낸|공제|빼))|증여(?:재산)?공제|증여한도")


def read(message: Text, form: Form, today: date) -> Reading:
    scene = Scene.of(message, Case.model_validate(form.values), form.asked.slot if form.asked else None, today)
    is_ours = is_about_an_estate(message)
    if refusal := _refusal(scene):
        return Reading(Claim.OWNS if is_ours else Claim.IF_ACTIVE, [refusal])
    if "유류분" in message.chars and "상속세" not in message.chars:
        return Reading(Claim.ASIDE, [_NOT_DISPUTES], "out_of_scope")
    if picked := picked_by_name(scene, form.asked):
        return Reading(Claim.OPENS, assignments(picked.values))
    facts = read_facts(scene)
    if not is_ours and (facts.has_a_new_gift or _GIFT_TAX.search(message.chars)):
        return Reading()
    if not (is_ours or form.values or form.asked):
        # A death and no more is taken only if no other form wants it.
        told = facts.changes.get("deceased")
        return Reading(Claim.IF_ACTIVE, [Switch(InheritanceTaxSkill.name), *facts.edits]) if told else Reading()
    offers = form.values.get(OFFERS)
    ask = what_if.planning_question(scene.text)
    base = settled_figures(scene.case, today)
    if base and what_if.adopts(scene.text):
        reading = _adopting(offers)
    else:
        reading = _planning(scene, facts, ask, base) or _telling(scene, facts, ask)
    if offers is not None:
        reading = _closing_offers(scene, reading)
    if reading.claim is Claim.ASIDE:
        return reading
    return replace(reading, claim=Claim.OWNS if names_an_estate(message) else Claim.OPENS) if is_ours else reading


def _refusal(scene: Scene) -> Inform | None:
    amounts = [token.amount for _, token in scene.find(AMOUNT) if token.amount]
    if len(amounts) > _MOST_SUMS or len(scene.tokens) > _MOST_TOKENS:
        return _TOO_MUCH
    return _TOO_LARGE if any(max(amount.readings, default=0) >= limits.WON_CEILING for amount in amounts) else None


def _adopting(offers: JsonValue) -> Reading:
    """그걸로 할게요"""
    if isinstance(offers, list) and len(offers) == 1:
        return Reading(Claim.OPENS, assignments(Choice.model_validate(offers[0]).values))
    return Reading(Claim.OPENS, [_WHICH if offers else _RESTATE])


def _planning(scene: Scene, facts: Facts, ask: Ask | None, base: Figures | None) -> Reading | None:
    """Before there is a result to compare with, a supposition is simply the case."""
    if facts.is_another_estate or base is None:
        return None
    if ask is Ask.EXPLANATION and not scene.has(AMOUNT):
        return Reading(Claim.OPENS, [Recap()])
    is_a_plan = ask in (Ask.ROOM, Ask.SAVINGS) or (what_if.is_hypothetical(scene.text) and not _only_adds_up(scene))
    wonders = scene.asks and facts.changes and what_if.wonders(scene.text) and not _answers_itself(scene)
    if not (is_a_plan or wonders):
        return None
    from mundap.tax.inheritance_chat.reading.planning import read_plan, read_question

    return read_plan(scene, ask, base) if is_a_plan else read_question(scene, base)


def _answers_itself(scene: Scene) -> bool:
    """20억이라고 했죠? 22억이 맞아요"""
    *before, last = scene.clauses
    figures = (AMOUNT, DATE, "headcount")
    return not last.is_question and bool(last.find(*figures)) and not any(clause.find(*figures) for clause in before)


def _only_adds_up(scene: Scene) -> bool:
    """저까지 하면 셋이에요 supposes nothing."""
    ifs = [(clause, word) for clause in scene.clauses for word in clause.tokens if word.written.endswith("면")]
    counts = all(_COUNTING.fullmatch(word.written) and not has(clause.before(word), AMOUNT) for clause, word in ifs)
    figures = [word for clause, word in scene.find(AMOUNT, "headcount") if not clause.is_conditional]
    is_told = any(word.ending or (word is scene.tokens[-1] and word.kind != AMOUNT) for word in figures)
    return bool(ifs) and counts and is_told and not (scene.asks_only or scene.has("some_day"))


def _telling(scene: Scene, facts: Facts, ask: Ask | None) -> Reading:
    is_restated = scene.case.is_complete and "items" in facts.changes and not facts.items
    if not is_restated and (question := which_sum(scene) or same_money(scene, facts.items)):
        return Reading(Claim.OPENS, [Clarify(question)])
    edits = facts.edits
    may_ask = scene.asks or not edits
    subjects = (general.subjects_in(scene.text) or (["allowance"] if ask is Ask.ROOM else [])) if may_ask else []
    has_figures = (
        any(item.role not in UNPLACED for item in facts.items)
        or facts.changes.get("death_date")
        or facts.changes.get("gifts")
    )
    states_something = any(not clause.is_question and not clause.is_conditional for clause in scene.clauses[:-1])
    if subjects and not has_figures and (not edits or (scene.asks and not states_something)):
        return general_answers(subjects, scene)
    unanswered = [
        subject for subject in subjects if scene.asks and not (facts.items and subject in general.SHOWN_BY_A_RESULT)
    ]
    commands: list[Command] = [
        *([StartOver()] if facts.is_another_estate else []),
        *(general.answer(subject, scene.today) for subject in unanswered[:1]),
        *([_NOT_YET] if ask is Ask.SAVINGS else []),
        *edits,
    ]
    if (
        scene.case.estate_value
        and scene.has(AMOUNT)
        and scene.has(*TAKING)
        and not (facts.items or facts.changes.get("gifts"))
    ):
        commands.insert(0, _SHARES_DO_NOT_MATTER)
    if not commands and _tells_of_another_sum(scene):
        commands.append(_NOT_COUNTED)
    return Reading(Claim.OPENS if commands else Claim.NONE, commands)


def _tells_of_another_sum(scene: Scene) -> bool:
    """제 통장에 3억 있어요 opens no gift form, unless something is given or received."""
    is_given = any(passes_hands(clause) or clause.find("receive") for clause in scene.clauses) or any(
        word.particle in (Particle.TO, Particle.FROM) for _, word in scene.find(PERSON)
    )
    is_money = any(not token.text.isdigit() or scene.has("unrelated", "monthly") for _, token in scene.find(AMOUNT))
    return bool(scene.case.items) and is_money and not is_given


def _closing_offers(scene: Scene, reading: Reading) -> Reading:
    """A comparison can be adopted until the case changes, its result is shown again or more is supposed."""
    commands = [*reading.commands, *read_moves(scene.text)]
    moves_on = what_if.is_hypothetical(scene.text) or any(
        isinstance(command, Set | Clear | Recap) for command in commands
    )
    is_renewed = any(isinstance(command, Set) and command.slot == OFFERS for command in commands)
    return replace(reading, commands=[*reading.commands, Clear(OFFERS)]) if moves_on and not is_renewed else reading
