"""Marking what the speaker denied, and removing what they took back."""

from mundap.korean.tokens import AMOUNT, DATE, PERSON, STOP, Ending, Particle, Token
from mundap_shared.frozen import replace

_VALUES = (AMOUNT, DATE, PERSON)
_WEIGHTLESS = {"filler", "thing", "comma", "yet", "ever", "plan"}
_REACH = 12
"""How many tokens a denial or a correction looks across."""


def apply_denials(tokens: list[Token]) -> list[Token]:
    """안 marks the verb after it; 아니다, 없다 and 않다 mark the words before them."""
    tokens = list(tokens)
    for index, token in enumerate(tokens):
        if token.kind == "do_not":
            denied = [index + 1] if index + 1 < len(tokens) else []
        else:
            denied = _denied_by(tokens, index) if token.kind == "not" else []
        for target in denied:
            tokens[target] = replace(tokens[target], negated=True)
        replaces = token.text.startswith(("아니", "말고", "말구")) and denied and tokens[denied[0]].kind in _VALUES
        if token.kind == "not" and (replaces or token.written == "없이"):
            # 아빠 말고 삼촌이, 대가 없이: the clause goes on.
            tokens[index] = replace(token, ending=None, is_verb=False, kind="instead" if replaces else "filler")
    return _without_retractions([token for token in tokens if token.kind != "do_not"])


def _denied_by(tokens: list[Token], index: int) -> list[int]:
    for target in range(index - 1, max(-1, index - _REACH), -1):
        token = tokens[target]
        if token.kind == STOP or (
            token.ending is Ending.CLOSES and not token.written.endswith(("지", "지는", "진", "지도"))
        ):
            break
        if token.kind not in _WEIGHTLESS and not (token.count and token.count.unit in "번건개"):
            return _with_companions(tokens, target)
    return []


def _with_companions(tokens: list[Token], target: int) -> list[int]:
    """대출이나 세입자는 없어요 denies both; 떠안는 빚은 없어요 denies the taking over too."""
    denied = [target]
    while (first := denied[-1]) and not tokens[first].is_verb:
        before = tokens[first - 1]
        listed = before.particle in (Particle.AND, Particle.OR) or (before.tail == tokens[first].tail == "도")
        modifies = before.ending is Ending.MODIFIES and tokens[first].kind not in _VALUES
        if not (listed or modifies):
            break
        denied.append(first - 1)
    return denied


def _without_retractions(tokens: list[Token]) -> list[Token]:
    """In "5천… 아니다 7천", the first value after the correction replaces the last of its kind before it."""
    dropped: set[int] = set()
    for index, token in enumerate(tokens):
        nearby = range(index - 1, max(-1, index - 2 * _REACH), -1)
        if token.kind == "oops":
            new = next((t for t in tokens[index + 1 : index + _REACH] if t.kind in _VALUES and not t.negated), None)
            dropped |= {*[i for i in nearby if new and tokens[i].kind == new.kind][:1]}
        elif (
            token.negated
            and token.kind in _VALUES
            and tokens[index + 1 : index + 2]
            and tokens[index + 1].kind == "instead"
        ):
            dropped |= {i for i in nearby if tokens[i].value == token.value}
    return [token for index, token in enumerate(tokens) if index not in dropped]
