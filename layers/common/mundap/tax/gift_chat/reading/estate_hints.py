"""An answer to the gift form that also sounds like an estate: 아빠는 돌아가셨고 그 아파트는 5억이에요."""

import re

from mundap.dialogue.commands import Clarify, Clear, Command, Inform, Set
from mundap.dialogue.skill import Claim, Reading
from mundap.korean.amounts import Amount
from mundap.tax.boundary import values_an_asset
from mundap.tax.gift_chat import questions
from mundap.tax.gift_chat.reading import doubts
from mundap.tax.gift_chat.reading.scene import Scene
from mundap_shared.frozen import replace

_ONLY_IF_ASKED = {
    **dict.fromkeys(("value", "dealing", "deemed", "asset", "official_value"), ("gift_property_value",)),
    **dict.fromkeys(("link", "speaker_gives", "donor_relationship"), ("donor_relationship",)),
    **dict.fromkeys(("debt", "debt_mentioned", "debt_parts"), ("secured_debt",)),
    "basis": ("gift_property_value", "basis"),
}
"""The people, assets and debts in such a message may be the estate's. By slot, the questions that say otherwise."""
_HALVED = "반씩|절반|반반"
_DIVIDED = f"{_HALVED}|씩|각[각자]|나[누눠눴]|지분|공동|같이|함께"
_OR_AN_ESTATE = Inform('증여세 계산을 이어 갈게요. 상속세가 궁금하시면 "상속세 계산해줘"라고 말씀해 주세요.')


def as_an_answer(scene: Scene, reading: Reading) -> Reading:
    """What the form can safely take of the ordinary reading, or nothing if the message is left to the estate."""
    commands = [command for command in reading.commands if _is_safe(scene, command)]
    left_out = (command for command in reading.commands if isinstance(command, Set) and command not in commands)
    has_another_value = any(edit.slot == "value" and edit.value != scene.case.value for edit in left_out)
    if not questions.missing(scene.case):
        kinds = set(map(type, commands))
        answers = Set in kinds and Clarify not in kinds and not has_another_value
        if values_an_asset(scene.text) or not (answers or scene.asked == "parent_died"):
            return Reading()
    asks = [c for c in reading.commands if isinstance(c, Clarify) and c.question.slot == "gift_property_value"]
    if has_another_value or (asks and scene.sums and questions.missing(scene.case)):
        commands = [command for command in commands if command not in asks]
        commands = [_OR_AN_ESTATE, *commands, Clarify(doubts.which_value(_possible_values(scene)))]
    return replace(reading, claim=Claim.OWNS, commands=commands or [_OR_AN_ESTATE])


def _is_safe(scene: Scene, command: Command) -> bool:
    match command:
        case Set("value") if len(scene.sums) > 1 or re.search(_DIVIDED, scene.text.chars):
            return False
        case Clear("parent_died"):
            return False  # It goes with a change of donor.
        case Set(slot) | Clear(slot):
            return slot not in _ONLY_IF_ASKED or scene.asked in _ONLY_IF_ASKED[slot]
        case Clarify(question):
            return question.slot not in _ONLY_IF_ASKED or scene.asked == question.slot
    return True


def _possible_values(scene: Scene) -> Amount:
    sums = [won for found in scene.sums for won in found.amount.readings]
    halves = [won // 2 for won in sums[:1] if re.search(_HALVED, scene.text.chars)]
    return Amount(tuple(dict.fromkeys(halves + sums)), sure=False)
