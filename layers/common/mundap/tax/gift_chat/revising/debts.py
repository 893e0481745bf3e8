"""The debt on the form restated, moved, added to or taken off."""

from mundap.korean.tokens import AMOUNT, PERSON, Token
from mundap.tax.gift_chat.reading.debts import part_of_the_debt, with_debt
from mundap.tax.gift_chat.reading.sums import DEBTS
from mundap.tax.gift_chat.revising.figures import Figure, are_near
from mundap.tax.gift_chat.revising.message import Fit, Message
from mundap.tax.gift_chat.revising.revision import UNREAD, Certainty, Revision, certainty


def of_the_debt(figure: Figure, won: int, word: Token) -> Revision:
    message, case, way = figure.message, figure.case, figure.way()
    if not case.debt or message.scene.denies("take_over"):
        return UNREAD
    held = part_of_the_debt(case, word)
    if not way and (not held or figure.comes_on_top()):
        return _a_further_debt(figure, won, word, held)
    if (new := held + way * won if way else won) < 0:
        return UNREAD
    is_asserted = figure.is_what_it_is() and are_near(new, held)
    if way:
        is_measured = figure.is_ordered() or message.may_correct or message.says("expectation")
        is_sure = figure.fit is Fit.PLAIN and bool(held) and is_measured
    else:
        needed = Fit.LOOSE if message.corrects or is_asserted else Fit.PLAIN
        is_sure = figure.fit >= needed and not figure.is_from_a_sum
    is_sure = is_sure and (message.corrects or not message.says("today"))
    return Revision(
        with_debt(case, word, new), certainty(is_sure=is_sure, is_likely=message.may_correct or is_asserted)
    )


def _a_further_debt(figure: Figure, won: int, word: Token, held: int) -> Revision:
    """A deposit beside a loan counts once it is said to be taken over."""
    message = figure.message
    replaces = message.says("mistake") or any(token.text.startswith("아니") for _, token in message.scene.find("not"))
    if replaces or (held and not message.says("adds", "omitted")):
        return UNREAD
    is_sure = figure.fit >= Fit.LOOSE and (
        message.scene.has("take_over") or "넘겨받았" in figure.after or message.scene.text.chars.startswith("그리고")
    )
    return Revision(with_debt(figure.case, word, held + won), Certainty.SURE if is_sure else Certainty.DOUBTFUL)


def without_the_debt(message: Message) -> Revision | None:
    """채무는 빼 주세요, whatever reason comes with it."""
    if not message.case.debt or message.scene.has(AMOUNT):
        return None
    for remark in message.remarks:
        words, is_plain = remark.find(*DEBTS), message.fit(remark) is Fit.PLAIN and not remark.find(PERSON)
        removes = any(not verb.written.endswith(("지", "고")) for verb in remark.find("remove"))
        if len(words) == 1 and removes and is_plain and not remark.is_question:
            held = part_of_the_debt(message.case, words[0])
            return Revision(with_debt(message.case, words[0], 0), Certainty.SURE) if held else None
    return None
