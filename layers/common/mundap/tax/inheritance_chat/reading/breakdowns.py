"""Sums of one message that are parts of another, so that none is counted twice."""

from mundap.korean.tokens import AMOUNT, Particle
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, Item, Role
from mundap.tax.inheritance_chat.reading.labels import Labelled
from mundap.tax.inheritance_chat.reading.scene import Scene, has
from mundap.tax.inheritance_chat.reading.shares import TAKING

_LAND = ("땅", "토지")
_CLASSES = {
    "부동산": (Role.HOME, Role.PROPERTY),
    **dict.fromkeys(("금융재산", "금융자산"), (Role.FINANCIAL,)),
    **dict.fromkeys(("채무", "부채", "빚"), DEBTS),
}


def is_said_again(found: Labelled, earlier: list[Labelled]) -> bool:
    """예금 3억이에요. 예금 3억은 국민은행에 있어요"""
    if not found.labels or found.token.particle is not Particle.TOPIC or found.token.tail == "도":
        return False
    label = found.labels[-1]
    is_plain = all(word is label or word.text in ("그", "이") for word in found.lead)
    return (
        is_plain
        and not found.clause.find(*TAKING)
        and any(
            other.token.amount == found.token.amount
            and other.clause.sentence < found.clause.sentence
            and other.token.particle is not Particle.TOPIC
            and any(
                word.text == label.text or (label.text == "집" and word.kind == label.kind)
                for word in other.labels[-1:]
            )
            for other in earlier
        )
    )


def without_subtotals(items: list[Item], *, is_broken_down: bool) -> list[Item]:
    """부동산 20억(아파트 12억, 상가 8억): a class keeps only what the parts after it leave over."""
    kept = []
    for index, item in enumerate(items):
        roles = () if item.role in (Role.LOAN, Role.PRIVATE_DEBT) else _CLASSES.get(item.word or "", ())
        parts = [other for other in items[index + 1 :] if other.role in roles and other.word != item.word]
        rest = (item.value or 0) - sum(part.value or 0 for part in parts)
        if not (parts and item.value) or rest < 0:
            kept.append(item)
        elif rest:
            kept.append(item.but(value=rest) if is_broken_down else item.but(value=None, guesses=(item.value, rest)))
    return kept


def the_rest(scene: Scene, told: list[Item]) -> list[Item]:
    """총 22억, 아파트 17억, 나머지는 예금"""
    case = scene.case.changed(items=tuple(told) or scene.case.items)
    left = (case.sum_of(Role.TOTAL) or 0) - (case.sum_of(*ASSETS) or 0)
    for clause, rest in scene.find("rest"):
        words = [word for word in clause.after(rest) if word.kind not in ("all", "filler")]
        if len(words) == 1 and words[0].kind in ASSETS and left > 0 and case.sum_of(*ASSETS):
            return [Item(role=Role(words[0].kind), word=words[0].text, value=left)]
    return []


def without_their_parts(told: list[tuple[Labelled, Item]]) -> list[Item]:
    """예금 3억, 그중 적금 1억; 예금 3억(적금 1억): an account keeps only what its parts leave over."""
    kept: list[Item] = []
    whole, opened_in = None, None
    for found, item in told:
        left = kept[whole] if whole is not None else None
        if whole is not None and left and left.role is item.role and 0 < (item.value or 0) <= (left.value or 0):
            rest = (left.value or 0) - (item.value or 0)
            if _is_marked_as_a_part(found) or (opened_in == found.clause.sentence and not rest):
                kept[whole], opened_in = left.but(value=rest), found.clause.sentence
                kept.append(item)
                continue
        is_divisible = (item.role in (Role.FINANCIAL, Role.LOAN) or item.word in _LAND) and item.word not in _CLASSES
        whole, opened_in = len(kept) if is_divisible and not found.token.in_brackets else None, None
        kept.append(item)
    return [item for item, (_, said) in zip(kept, told, strict=True) if item.value != 0 or said.value == 0]


def _is_marked_as_a_part(found: Labelled) -> bool:
    follows_among = any(word.text == "중" for word in found.lead[:1]) or any(
        word.kind == AMOUNT and word.particle is Particle.BOUND and word.end <= found.lead[0].start
        for word in found.clause.before(found.token)
        if found.lead
    )
    is_bracketed = all(word.in_brackets for word in (*found.lead, found.token))
    is_marked = is_bracketed or has(found.lead, "of_it") or follows_among
    return is_marked and not has([*found.lead, *found.trail[:1]], "more")
