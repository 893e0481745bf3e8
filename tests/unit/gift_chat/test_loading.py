"""A first message loads only the parts of the skill that it can need."""

import subprocess
import sys

SCRIPT = """
import sys
from datetime import date
from mundap.dialogue.engine import Engine
from mundap.dialogue.state import DialogueState
from mundap.tax.gift_chat.skill import GiftTaxSkill

engine, state = Engine([GiftTaxSkill()]), DialogueState()
for message in ("부모님께 1억 받았어요", "어제요", "2억이면?"):
    state = engine.respond(state, message, date(2026, 3, 2)).state
    print(*(f"mundap.tax.{name}" in sys.modules for name in ("gift.calculator", "gift_plans.drafts", "gift_chat.revising")))
"""


def test_the_calculator_waits_for_a_whole_case_and_planning_for_a_plan():
    printed = subprocess.run([sys.executable, "-c", SCRIPT], check=True, capture_output=True, text=True).stdout
    assert printed.splitlines() == ["False False False", "True False False", "True True True"]
