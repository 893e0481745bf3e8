"""Debt that comes with the property (§47①). It counts only when the recipient takes it over."""

from mundap.korean.clauses import Clause
from mundap.korean.tokens import PERSON
from mundap.tax.gift_chat.case import Case, Changes
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import Role, Sum, sums_in

_DEBTS = ("deposit", "mortgage")


def read_debt(scene: Scene, case: Case) -> Changes:
    answers = scene.asked == "secured_debt" and not scene.corrects
    sums = [found for clause in scene.clauses for found in sums_in(clause)]
    debts = [found for found in sums if found.role in (Role.DEPOSIT, Role.MORTGAGE)]
    if answers and not debts:
        debts = [
            found
            for found in sums
            if found.role is Role.PLAIN and (is_bare(found.clause) or found.clause.find("exist", "take_over"))
        ]
    if not (debts or answers or scene.has(*_DEBTS) or scene.denies(*_DEBTS, "burdened")):
        return {}

    if any(_stays_with_the_donor(clause, case) for clause in scene.clauses):
        return {"debt": 0, "debt_mentioned": None} if not scene.has("take_over") else {"debt_mentioned": True}
    taken = scene.has("take_over", "burdened") or any(
        _recipient_repays(clause, case) for clause in scene.clauses
    )
    corrected = case.debt and scene.corrects
    if debts and (taken or answers or corrected) and (total := _total(debts)) is not None:
        return {"debt": total, "debt_mentioned": None}
    if not debts and (scene.denies(*_DEBTS, "burdened") or scene.has("remove")) and not taken:
        return {"debt": 0, "debt_mentioned": None}
    return {"debt_mentioned": True} if case.asset or taken else {}


def _stays_with_the_donor(clause: Clause, case: Case) -> bool:
    verb = clause.verb
    if clause.denies("take_over") or (verb and verb.negated and verb.text.startswith("넘")):
        return True
    if not (verb and verb.kind in ("keep_paying", "repay") and not verb.negated and case.asset):
        return False
    return verb.is_honorific or (bool(case.speaker_gives) and _speaker_is_subject(clause))


def _recipient_repays(clause: Clause, case: Case) -> bool:
    return (
        bool(case.asset and clause.find("repay"))
        and case.speaker_gives is False
        and _speaker_is_subject(clause)
    )


def _speaker_is_subject(clause: Clause) -> bool:
    return any(
        token.person and token.person.is_speaker and token.particle in SUBJECTS
        for token in clause.find(PERSON)
    )


def _total(debts: list[Sum]) -> int | None:
    """A loan and a deposit named together add up. Two figures for one of them do not."""
    amounts = {(found.role, found.amount.won) for found in debts}
    one_each = len({role for role, _ in amounts}) == len(amounts)
    together = len(amounts) == 1 or len({found.clause for found in debts}) == 1
    values = [won for _, won in amounts if won is not None]
    return sum(values) if one_each and together and len(values) == len(amounts) else None
