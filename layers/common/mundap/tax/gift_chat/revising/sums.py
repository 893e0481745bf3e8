"""What each sum of a follow-up would change."""

from collections.abc import Iterator

from mundap.korean.tokens import DATE, Particle
from mundap.tax.gift_chat.reading.debts import with_debt
from mundap.tax.gift_chat.reading.sums import ASSET_ROLES, DEBT_ROLES, DEBTS, MONEY_ROLES, Role, sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_chat.revising.debts import of_the_debt, without_the_debt
from mundap.tax.gift_chat.revising.figures import Figure, are_near
from mundap.tax.gift_chat.revising.message import Fit, Message, is_of_another_time
from mundap.tax.gift_chat.revising.revision import UNREAD, Certainty, Revision
from mundap.tax.gift_chat.revising.values import of_the_value


def revised_sums(message: Message) -> Iterator[Revision]:
    stated = [found for remark in message.remarks if not remark.is_question for found in sums_in(remark)]
    read = [(found, revision) for found in stated if (revision := _revision(Figure(message, found)))]
    # In 4500이었네요 500은 제 돈이에요, the second sum only accounts for the first.
    gaps = {
        abs(revision.changes[slot] - (getattr(message.case, slot) or 0))
        for _, revision in read
        for slot in ("value", "debt")
        if revision.certainty is Certainty.SURE and slot in revision.changes
    }
    yield from (each for found, each in read if each.certainty is Certainty.SURE or found.amount.won not in gaps)
    if removal := without_the_debt(message):
        yield removal


def _revision(figure: Figure) -> Revision | None:
    """None for a sum that is no concern of the gift's, or is the old figure named beside the new one."""
    found, case = figure.sum, figure.case
    if figure.won in (case.value, case.debt or case.value) and not (figure.way() or figure.comes_on_top()):
        is_kept = figure.won == case.value and figure.token.particle is Particle.BY and figure.fit is Fit.PLAIN
        return Revision({"value": figure.won}, Certainty.SURE) if is_kept and figure.message.says("request") else None
    start = figure.token.amount if figure.token.particle is Particle.FROM else None
    if start and start.won in (case.value, case.debt):
        return None
    if is_of_another_time(figure.remark) and not figure.message.corrects:
        return UNREAD
    if _is_pointed_at(figure):
        return Revision({"value": figure.won}, Certainty.SURE)
    if figure.fit is Fit.FOREIGN or found.role not in (*MONEY_ROLES, *ASSET_ROLES, *DEBT_ROLES):
        is_apart = found.role in (Role.OTHER, Role.INTEREST) and not figure.remark.find(*GIFT_VERBS, *DEBTS)
        return None if is_apart else _against_its_words(figure)
    if not figure.won:
        return UNREAD
    debt = figure.debt_word()
    return of_the_debt(figure, figure.won, debt) if debt else of_the_value(figure, figure.won)


def _is_pointed_at(figure: Figure) -> bool:
    """평균이 4억 1천입니다. 이걸로 해 주세요"""
    message, case = figure.message, figure.case
    is_alone = len(message.scene.sums) == 1 and not (message.scene.has(DATE, *DEBTS) or case.other_gifts)
    is_sized = are_near(figure.won or 0, case.value or 0) and not are_near(figure.won or 0, case.debt or 0)
    is_unsure = figure.fit < Fit.PLAIN or figure.sum.role is Role.PRICE
    is_asked_for = message.says("points_back") and message.says("request") and not message.scene.has("official")
    return is_alone and is_sized and is_unsure and is_asked_for and not figure.way()


def _against_its_words(figure: Figure) -> Revision:
    """Its remark names something else, so at most it is offered."""
    won = figure.sum.amount.won
    is_said = figure.message.corrects or (figure.message.says("insists") and figure.is_what_it_is())
    if won and figure.message.says("same_day") and figure.message.says("adds") and figure.sum.role in MONEY_ROLES:
        return Revision({"value": (figure.case.value or 0) + won}, Certainty.LIKELY)
    if won and is_said and figure.sum.role in DEBT_ROLES and figure.case.debt and not figure.way():
        word = figure.debt_word() or figure.token
        return Revision(with_debt(figure.case, word, won), Certainty.LIKELY)
    is_likely = is_said and figure.sum.role in (*MONEY_ROLES, *ASSET_ROLES) and not figure.way()
    if won and is_likely and are_near(won, figure.case.value or 0) and not figure.debt_word():
        return Revision({"value": won}, Certainty.LIKELY)
    return UNREAD
