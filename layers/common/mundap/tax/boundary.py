"""Whether a message is about an estate or a gift. Both skills ask here, so that only one of them takes it.

It is decided from the few words of boundary.toml and without parsing, since every chat turn pays for it.
"""

from mundap.korean.phrases import Phrases
from mundap.korean.text import Text

_PHRASES = Phrases("mundap.tax", "boundary")


def is_about_an_estate(message: Text) -> bool:
    chars = message.chars
    died = tells_of_a_death(message)
    if not (died or _has(chars, "estate", "inheritance_tax", "family", "lifetime")):
        return False
    gives = _has(_without(chars, "on_dying", "no_gift", "leaving"), "giving")
    asks_about_gift_tax = "증여세" in chars and "증여세" in _without(chars, "gift_tax_paid")
    if gives and (_has(chars, "set_aside") or (asks_about_gift_tax and not died)):
        return False
    if _has(chars, "inheritance_tax"):
        return True
    if "증여세" in chars or gives:
        return _gift_is_part_of_an_estate(chars, died) and not asks_about_gift_tax
    return _has(chars, "estate") or _takes_stock(chars) or (died and _has(chars, "property"))


def names_an_estate(message: Text) -> bool:
    """Whether a message about an estate is surer than a death beside a sum, which another skill may make more of."""
    return _has(message.chars, "estate") or (tells_of_a_death(message) and _has(message.chars, "inventory"))


def is_surely_an_estate(message: Text) -> bool:
    """Whether a message about an estate says enough to leave a gift form that is waiting for an answer."""
    chars = _without(message.chars, "none_left")
    takes_stock = _has(chars, "all_of_it") or (values_an_asset(message) and _has(chars, "family"))
    return _has(chars, "estate", "inheritance_tax") or (tells_of_a_death(message) and takes_stock)


def values_an_asset(message: Text) -> bool:
    return _has(message.chars, "new_asset")


def tells_of_a_death(message: Text) -> bool:
    """Alone it settles nothing: the death of a parent also lifts the surtax on a grandparent's gift."""
    return _has(message.chars, "death")


def _gift_is_part_of_an_estate(chars: str, died: bool) -> bool:
    # Beside a grandparent, a death may only be what lifts the surtax.
    is_left = _has(chars, "owned") and not _has(chars, "grandparent")
    is_an_earlier_gift = _has(chars, "lifetime", "holdings") or is_left
    has_ended = died or (_has(chars, "lifetime") and _has(chars, "holdings"))
    return (has_ended and is_an_earlier_gift) or (_takes_stock(chars) and _has(chars, "remainder"))


def _takes_stock(chars: str) -> bool:
    """Someone's fortune beside a count of their family is an estate, although nobody has died."""
    return _has(chars, "family") and _has(chars, "fortune")


def _has(chars: str, *any_of: str) -> bool:
    return any(_PHRASES.found(name, chars) for name in any_of)


def _without(chars: str, *names: str) -> str:
    for name in names:
        chars = _PHRASES.pattern(name).sub("", chars)
    return chars
