"""Taking something out of a complete case: 주식은 어머니 명의였네요. 그건 빼 주세요."""

from itertools import pairwise

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, Token
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, Item, Role
from mundap.tax.inheritance_chat.reading import ledger
from mundap.tax.inheritance_chat.reading.kin import DECEASED, kin
from mundap.tax.inheritance_chat.reading.labels import LABELS
from mundap.tax.inheritance_chat.reading.scene import SHIFTING, Scene, has, is_a_question, won_of

_ACCOUNTED_FOR = (
    *(AMOUNT, "title", "place", "official", "sold", "spent", "repaid", "all", "net", "co_owned", "half"),
    *("remove", "more", "overlooked", *SHIFTING),
)


def taken_out(scene: Scene, size: Token | None) -> Scene | None:
    """`size` is the one sum of the message, if it has one."""
    labels = [word for word in scene.tokens if word.kind in LABELS and word.kind not in ("unrelated", Role.TOTAL)]
    if not _is_asked_for(scene, size, labels):
        return None
    case, won = scene.case, won_of(size) if size else None
    held = _named(scene, labels[0]) if labels else [item for item in case.items if item.value == won]
    if won is not None and not held and not any(word.kind in DEBTS for word in labels):
        held = case.having(Role.TOTAL)
    if len(held) != 1:
        return None
    left = 0 if won is None else (held[0].value or 0) - won
    if left < 0 or (not left and held[0].role is Role.TOTAL):
        return None
    items = ledger.revalued(case, held[0], left)
    return having_made(scene, items if left else items[:-1], labels)


def having_made(scene: Scene, items: tuple[Item, ...], names: list[Token]) -> Scene:
    """The case with these items, and the message without the words that asked for them."""
    of_people = {clause for clause, _ in scene.find("headcount")} - {clause for clause, _ in scene.find(AMOUNT)}
    words = [word for clause in scene.clauses if clause not in of_people for word in clause.tokens]
    texts = {name.text for name in names}
    used = [word for word in words if word.kind in _ACCOUNTED_FOR or word.text in texts or "보다" in word.tail]
    return scene.dropping(used).knowing(items=items)


def _is_asked_for(scene: Scene, size: Token | None, labels: list[Token]) -> bool:
    requests, is_gone = _requests(scene), size is None and _is_gone(scene)
    if not (requests or is_gone) or scene.has("headcount", "inherit", "receive", "rest"):
        return False
    names = {word.text for word in labels[:1]}
    if any(word.text not in names and word.kind != Role.TOTAL for c in requests for word in c.find(AMOUNT, *LABELS)):
        return False
    if not labels:
        return size is not None and (scene.corrects or _is_anothers(scene))
    first = _named(scene, labels[0])
    if not all(word.text in names or (first and _named(scene, word) in (first, [])) for word in labels):
        return False
    if labels[0].kind in DEBTS:  # 빚 2억 있어요, 빼 주세요 asks for the deduction.
        return is_gone or _is_anothers(scene) or scene.has("repaid")
    return labels[0].kind in ASSETS


def _requests(scene: Scene) -> list[Clause]:
    """빼 주세요, 빼고 계산해 주세요"""
    asks = [c for c, word in scene.find("remove") if not (is_a_question(c) or c.is_conditional or word.tail == "기")]
    return asks + [c for c, word in scene.find("net") if word is c.tokens[0] and has(scene.next_to(word), "ask")]


def _is_gone(scene: Scene) -> bool:
    """땅은 없는 걸로 해 주세요, 대출은 생전에 다 갚으셨대요"""
    was_repaid = any(word.is_honorific and not is_a_question(clause) for clause, word in scene.find("repaid"))
    is_struck = "없는걸로" in scene.text.chars and scene.denies(AMOUNT, *ASSETS, *DEBTS)
    return is_struck or (was_repaid and scene.has("earlier", "lifetime"))


def _is_anothers(scene: Scene) -> bool:
    return any(
        owner.person and kin(scene, owner) != DECEASED
        for owner, then in pairwise(scene.tokens)
        if then.text in ("돈", "거", "것", "재산") or then.kind == "title"
    )


def _named(scene: Scene, label: Token) -> list[Item]:
    return ledger.meant_by(Role(label.kind), label.text, scene.case)
