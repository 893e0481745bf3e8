"""Where a message to the gift-tax skill goes: to a what-if, a planning question, or the ordinary reader.

What answers a plan is imported with the first message that may hold one.
"""

from datetime import date

from pydantic import ValidationError

from mundap.dialogue.commands import Clarify, Clear, Command, Recap, assignments
from mundap.dialogue.repair import read_moves
from mundap.dialogue.skill import Claim, Reading
from mundap.dialogue.state import Form
from mundap.korean.text import Text
from mundap.korean.tokens import DATE
from mundap.tax import what_if
from mundap.tax.gift_chat import answer
from mundap.tax.gift_chat.case import Case
from mundap.tax.gift_chat.reading.named_slots import read_named_slots
from mundap.tax.gift_chat.reading.phrases import is_all
from mundap.tax.gift_chat.reading.picks import picked
from mundap.tax.gift_chat.reading.reader import MOST_CLAUSES, MOST_SUMS
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_plans import stance
from mundap.tax.gift_plans.goals import GOAL
from mundap.tax.gift_plans.open_plans import offers_in
from mundap.tax.gift_plans.turn import Turn, edits_of, remark
from mundap.tax.what_if import OFFERS
from mundap_shared.errors import MundapError
from mundap_shared.frozen import replace

_OTHER_TAXES = ("inheritance", "inherit", "funeral", "other_tax")


def read_turn(message: Text, form: Form, today: date) -> Reading:
    scene = Scene.of(message, Case.model_validate(form.values), form.asked.slot if form.asked else None, today)
    turn = Turn(scene, form)
    try:
        planned = _planned(turn)
    except MundapError as error:
        planned = remark(f"{answer.reasons(error)} 원래 내용은 그대로예요.")
    except ValidationError:
        planned = remark("계산할 수 있는 범위를 벗어난 값이에요. 원래 내용은 그대로예요.")
    return _closing_plans(turn, planned or turn.ordinary)


def _planned(turn: Turn) -> Reading | None:
    scene = turn.scene
    if len(scene.sums) > MOST_SUMS or len(scene.clauses) > MOST_CLAUSES:
        return None
    if choice := picked(scene.text, turn.form.asked):
        return Reading(Claim.IF_ACTIVE, assignments(choice.values))
    if turn.is_finished and not scene.asks and read_named_slots(scene):
        return None
    if OFFERS in turn.form.values and what_if.adopts(scene.text):
        offers = offers_in(turn.form)
        if not offers:
            return remark("바로 바꿀 수 있는 경우가 없어 원래 조건을 그대로 두었어요. 바꿀 내용을 말씀해 주세요.")
        if len(offers) > 1:
            return remark("비교한 경우가 여러 개예요. 어느 것으로 바꿀지 골라 주세요.")
        return Reading(Claim.OPENS, assignments(offers[0].values))
    if scene.has(*_OTHER_TAXES) and "증여" not in scene.text.chars:
        return None
    # While only the date is lacking a what-if is still compared, unless it may be giving that date.
    if turn.is_finished or (turn.can_calculate(scene.case) and not (scene.has(DATE) or turn.ask)):
        return _beside_a_case(turn)
    return _before_a_case(turn)


def _beside_a_case(turn: Turn) -> Reading | None:
    text = turn.scene.text
    is_marked = stance.is_a_plan(turn) or what_if.is_hypothetical(text)
    if not (is_marked or (what_if.wonders(text) and not is_all("differences", "polite_order", text.chars))):
        return stance.retraction(turn)
    from mundap.tax.gift_plans.follow_ups import read_beside

    return read_beside(turn, is_marked=is_marked)


def _before_a_case(turn: Turn) -> Reading | None:
    if not stance.may_open_a_plan(turn) or (ask := turn.ask or stance.asked_again(turn)) is None:
        return None
    from mundap.tax.gift_plans.openings import read_opening

    return read_opening(turn, ask)


def _closing_plans(turn: Turn, reading: Reading) -> Reading:
    """Offers lapse once the case changes or its result is wanted again, and a goal once it has been met."""
    edits, goal = edits_of(reading.commands), turn.goal
    closed: list[Command] = []
    if OFFERS in turn.form.values and OFFERS not in edits:
        moves = [] if reading.metadata.get("explains") else read_moves(turn.scene.text)
        commands = [*reading.commands, *moves]
        if edits or any(isinstance(command, Clarify | Recap) for command in commands):
            closed.append(Clear(OFFERS))
    if goal and edits and GOAL not in edits and (turn.is_finished or (goal.finds_the_value and edits.get("value"))):
        closed.append(Clear(GOAL))
    if not closed:
        return reading
    return replace(reading, claim=max(reading.claim, Claim.IF_ACTIVE), commands=reading.commands + closed)
