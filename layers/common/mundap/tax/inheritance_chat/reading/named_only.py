"""What a message names without a sum: to say that there is none, or leaving its value to be asked."""

from mundap.korean.counts import CURRENCY
from mundap.korean.tokens import AMOUNT, Particle, Token
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, UNPLACED, Item, Role
from mundap.tax.inheritance_chat.reading.labels import Labelled
from mundap.tax.inheritance_chat.reading.scene import Scene, has
from mundap.tax.inheritance_chat.reading.shares import TAKING

_NOTHING_OWED = (*DEBTS, Role.CHARGES, Role.FUNERAL, Role.ENSHRINEMENT, Role.FEE, Role.NET_FINANCIAL)


def denied(scene: Scene, items: list[Item]) -> list[Item]:
    """빚은 없어요, 공과금은 빼 주세요"""
    told = {Role.DEBT if item.role in DEBTS else item.role for item in items}
    roles = [
        Role(token.kind)
        for clause in scene.clauses
        for token in clause.tokens
        if (token.negated and token.kind in (*_NOTHING_OWED, Role.FINANCIAL))
        or (clause.find("remove") and not clause.find(AMOUNT) and _names_a_slot(token))
        if not clause.find("instead", "other")
    ]
    return [Item(role=r, value=0) for r in dict.fromkeys(roles) if (Role.DEBT if r in DEBTS else r) not in told]


def without_a_sum(scene: Scene, sums: list[Labelled], items: list[Item], taken: list[Token]) -> list[Item]:
    """집 한 채랑 예금 8천: the house is asked for, unless the whole estate is known."""
    known = {item.role for item in (*scene.case.items, *items)}
    wanted = [] if known & {*DEBTS, Role.DEPOSIT} else [*DEBTS, Role.DEPOSIT]
    if known & {*ASSETS} and not known & {Role.TOTAL, *UNPLACED}:
        wanted += ASSETS
    valued = {item.word for item in (*scene.case.items, *items)}
    used = [label for found in sums if not has(found.labels[-1:], "unrelated") for label in found.labels]
    listed = ASSETS if any(item.role in ASSETS for item in items) else ()
    named = {
        token.text: Role(token.kind)
        for clause, token in scene.find(*wanted)
        if not clause.tokens[-1].is_wondered and token.text not in valued
        if Role(token.kind) not in known or token.tail == "도" or token.particle is Particle.AND
        if token not in used and not clause.is_question
        if clause.find("exist", "leave", AMOUNT) or (token.kind in listed and not clause.find(*TAKING, "live"))
        if not clause.find("net", "remove", "live_with") and not any(t in taken for t in clause.tokens)
    }
    counted = {  # 주식 10만 달러
        token.text: Role(token.kind)
        for clause, token in scene.find(*ASSETS)
        if any(word.count and word.count.unit in (CURRENCY, "주") for word in clause.after(token)[:1])
        if token not in used and Role.TOTAL not in known
    }
    return [Item(role=role, word=word) for word, role in (named | counted).items()]


def _names_a_slot(token: Token) -> bool:
    """All of a kind, where 카드값 is one debt among others."""
    is_all_debts = token.text in ("채무", "부채", "빚")
    return is_all_debts or token.text == "금융재산" or (token.kind in _NOTHING_OWED and token.kind not in DEBTS)
