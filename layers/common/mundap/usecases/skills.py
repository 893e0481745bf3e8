"""The skills that chat offers."""

from mundap.dialogue.engine import Engine
from mundap.tax.gift_chat.skill import GiftTaxSkill


def dialogue_engine() -> Engine:
    return Engine([GiftTaxSkill()])
