"""Debt that comes with the property (§47①). It counts only when the recipient takes it over."""

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, PERSON, Token
from mundap.tax.gift_chat.case import Case, Changes
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import ASSETS, DEBT_ROLES, DEBTS, MONEY_ROLES, Role, Sum, sums_in

_ANY_DEBT = ("채무", "빚", "부채")
_TAKING_OVER = ("take_over", "burdened")
_NONE: Changes = {"debt": 0, "debt_mentioned": None}


def read_debt(recipient: Recipient) -> Changes:
    scene, case = recipient.scene, recipient.case
    answers = scene.asked == "secured_debt" and not scene.corrects
    if not (answers or scene.mentions(*DEBTS, *_TAKING_OVER, "encumber")):
        return {}
    debts = _debts(scene, answers=answers)
    # 보증금 없이 살고 있어요 is about a tenancy.
    denied = any(c.denies(*DEBTS, "encumber") and not c.find("live") for c in scene.clauses) or any(
        c.find(*DEBTS) and not c.is_question for c, _ in scene.find("remove")
    )
    if not (debts or answers or denied or scene.has(*DEBTS) or scene.denies(*_TAKING_OVER)):
        return {}

    if case.debt and not debts and (renamed := _renamed(scene)):
        return {"debt_parts": (case.debt, 0) if renamed == "deposit" else (0, case.debt)}

    settled = [clause for clause in scene.clauses if not any(token.is_wondered for token in clause.tokens)]
    bearers = {_borne_by_the_recipient(recipient, clause) for clause in settled}
    taken, left = True in bearers, False in bearers
    # 보증금은 떠안았고 융자는 없어요 is no contradiction; 채무 없이 받기로 beside a taking over is one.
    contradicted = any(token.text in _ANY_DEBT for _, token in scene.find(*DEBTS, denied=True))
    several = len({found.amount for found in debts}) > 1
    unnamed = any(found.role in MONEY_ROLES for c, _ in scene.find("take_over") for found in sums_in(c))
    paid_down = scene.has("repay") and any(found.token.tail.startswith(("이었", "였")) for found in debts)
    if (taken or answers or case.debt) and _is_only_a_part(scene, debts):
        return {"debt": None, "debt_mentioned": True}
    if (taken and (left or contradicted or paid_down)) or (left and several) or (unnamed and debts and not answers):
        return {"debt_mentioned": True}
    if left or (denied and not debts and not taken):
        # The form does not keep what kind of debt it holds, and 대출은 없어요 leaves a deposit standing.
        one_kind = any(
            t.tail.startswith(("은", "는")) and t.text not in _ANY_DEBT for _, t in scene.find(*DEBTS, denied=True)
        )
        return {"debt": None, "debt_mentioned": True} if case.debt and one_kind else _NONE
    if (taken or answers or (case.debt and not scene.asks)) and (total := _total(debts)) is not None:
        also = scene.text.chars.startswith("그리고") or any(
            token.tail.endswith("도") for _, token in scene.find(*DEBTS, AMOUNT)
        )
        return {"debt": total + ((case.debt or 0) if also else 0), "debt_mentioned": None} | _in_parts(
            scene, debts, _parts(case) if also and case.debt else (0, 0)
        )
    return {"debt_mentioned": True} if case.asset or taken or (debts and scene.has("change")) else {}


def part_of_the_debt(case: Case, word: Token) -> int:
    """What the form holds of the kind that this word names: all of it, where the kinds are not known."""
    parts = _parts(case)
    return parts[DEBTS.index(word.kind)] if parts and _names_a_kind(word) else case.debt or 0


def with_debt(case: Case, word: Token, won: int) -> Changes:
    """The debt after the part that this word names has become so much."""
    parts = _parts(case)
    if parts is None or not _names_a_kind(word):
        return {"debt": won, "debt_mentioned": None}
    parts = (won, parts[1]) if word.kind == "deposit" else (parts[0], won)
    return {"debt": sum(parts), "debt_mentioned": None, "debt_parts": parts}


def _names_a_kind(word: Token) -> bool:
    return word.kind in DEBTS and not word.text.startswith(_ANY_DEBT)


def _renamed(scene: Scene) -> str | None:
    """전세가 아니고 대출이에요"""
    kinds = {token.kind for _, token in scene.find(*DEBTS) if token.ending and not token.is_wondered}
    return kinds.pop() if len(kinds) == 1 and scene.denies(*set(DEBTS) - kinds) and "아니" in scene.text.chars else None


def _parts(case: Case) -> tuple[int, int] | None:
    return case.debt_parts if case.debt_parts and sum(case.debt_parts) == case.debt else None


def _in_parts(scene: Scene, debts: list[Sum], held: tuple[int, int] | None) -> Changes:
    by_role = {found.role: found.amount.won or 0 for found in debts}
    is_unspecified = any(token.text.startswith(_ANY_DEBT) for _, token in scene.find("mortgage"))
    if held is None or is_unspecified or by_role.keys() - DEBT_ROLES:
        return {"debt_parts": None} if scene.case.debt_parts else {}
    return {"debt_parts": (held[0] + by_role.get(Role.DEPOSIT, 0), held[1] + by_role.get(Role.MORTGAGE, 0))}


def _is_only_a_part(scene: Scene, debts: list[Sum]) -> bool:
    """절반만 떠안아요; 1억은 갚았어요; 잔액은 1억이에요. What is left to take over is asked for."""
    about_it = [
        c for c in scene.clauses if not c.is_question and (c.find(*DEBTS, "take_over") or (debts and is_bare(c)))
    ]
    shared = any(
        c.find("half") or any("반" in t.text for t in c.find("fraction")) for c in about_it if not c.find(*ASSETS)
    )
    others = [found for found in scene.sums if found not in debts]
    repaid = any(s.clause.find("repay", "give_back") and not s.clause.find("interest", "monthly") for s in others)
    balance = bool(debts) and any(t.text in ("잔액", "잔고") for s in others for t in s.clause.before(s.token)[:1])
    out_of = any(c.find("repay", "give_back") and (c.find("of_it") or _has_out_of(c)) for c in about_it)
    return shared or repaid or balance or out_of


def _has_out_of(clause: Clause) -> bool:
    return any(token.text == "중" or token.tail.startswith("중") for token in clause.tokens)


def _debts(scene: Scene, *, answers: bool) -> list[Sum]:
    sums = scene.sums
    named = [found for found in sums if found.role in DEBT_ROLES]
    if named or not answers:
        return named
    return [s for s in sums if s.role is Role.PLAIN and (is_bare(s.clause) or s.clause.find("exist", "take_over"))]


def _borne_by_the_recipient(recipient: Recipient, clause: Clause) -> bool | None:
    """None when the clause does not say who bears the debt."""
    verb = clause.verb
    if (
        clause.denies(*_TAKING_OVER)
        or (verb and verb.negated and verb.text.startswith("넘"))
        or (verb and verb.negated and verb.text == "받" and recipient.case.debt and clause.find(*DEBTS))
        or clause.find("clear_debt")
        or (clause.find("call_off") and clause.find("burdened"))
    ):
        return False
    subject = next((t.person for t in reversed(clause.find(PERSON)) if t.particle in SUBJECTS), None)
    is_the_recipient = recipient.is_(subject) if subject and recipient.case.link else None
    if verb and verb.text.startswith("가져") and not recipient.case.asset:
        return None
    if clause.find("take_over"):
        return is_the_recipient is not False or bool(verb and verb.text.startswith(("같이", "함께", "끼고")))
    received = verb and verb.text == "넘겨받" and (_modifies_a_debt(recipient.scene, verb) or _is_of_a_debt(clause))
    if received or clause.find("burdened") or (verb and verb.text.startswith("부담부")):
        return True
    settles_it = clause.find("keep_paying", "repay", "give_back") or (
        verb and verb.text.startswith(("가져가", "내주", "내줄"))
    )
    if recipient.case.asset and verb and settles_it:
        return False if subject is None and verb.is_honorific else is_the_recipient
    return None


def _modifies_a_debt(scene: Scene, verb: Token) -> bool:
    return any(token.start == verb.end for _, token in scene.find(*DEBTS))


def _is_of_a_debt(clause: Clause) -> bool:
    """대출 1억을 넘겨받았어요. A deposit that is handed over may be the gift itself."""
    roles = {found.role for found in sums_in(clause)}
    return roles == {Role.MORTGAGE} and not clause.find(PERSON, *ASSETS)


def _total(debts: list[Sum]) -> int | None:
    """A loan and a deposit named together add up. Two figures for one of them do not."""
    amounts = {(found.role, found.amount.won) for found in debts}
    values = [won for _, won in amounts if won is not None]
    one_each = len({role for role, _ in amounts}) == len(values) == len(amounts)
    together = len(amounts) == 1 or len({found.clause for found in debts}) == 1
    return sum(values) if values and one_each and together else None
