"""A message's values in the light of the open question and of the gift that is already on the form."""

from mundap.korean.amounts import Amount
from mundap.korean.tokens import AMOUNT, PERSON
from mundap.korean.writing import won_in_words
from mundap.tax.gift_chat import not_gifts
from mundap.tax.gift_chat.case import Changes, Dealing
from mundap.tax.gift_chat.reading import doubts, life_events, others
from mundap.tax.gift_chat.reading.days import DATE_SLOTS
from mundap.tax.gift_chat.reading.dealings import CUES, with_new_terms
from mundap.tax.gift_chat.reading.gifts import Gift
from mundap.tax.gift_chat.reading.scene import Findings, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_WORDS


def about_the_dealing(scene: Scene, dealing: Dealing) -> Findings:
    """A reply, with no gift of its own, while a loan or the like is on the form."""
    calls_it_a_gift = scene.denies(*CUES[dealing.kind]) or scene.has(*GIFT_WORDS)
    if calls_it_a_gift and not scene.asks and not scene.has(AMOUNT):
        return Findings(not_gifts.as_a_gift(dealing))
    if scene.denies(*GIFT_WORDS):
        return Findings({"dealing": dealing.model_copy(update={"not_a_gift": True})})
    if (updated := with_new_terms(scene, dealing)) != dealing:
        return Findings({"dealing": updated})
    amounts = [found.amount for clause in scene.clauses if is_bare(clause) for found in sums_in(clause)]
    if len(amounts) != 1 or calls_it_a_gift:
        return Findings()
    won = amounts[0].won
    if won and (scene.asked in ("amount", "market_value") or scene.corrects):
        field = "market_value" if scene.asked == "market_value" else "amount"
        return Findings({"dealing": dealing.model_copy(update={field: won})})
    return Findings(doubts=[doubts.which_value(Amount(amounts[0].readings, sure=False))])


def as_an_answer(scene: Scene, found: Findings) -> Findings:
    """A bare sum or date answers the open question. It corrects the gift only when it says so."""
    case = scene.case
    if scene.asked in (*life_events.QUESTIONS, "is_minor_recipient") and not (scene.corrects or scene.has("gift_day")):
        found = found.without(*DATE_SLOTS)
    if scene.asked == "basis" and not scene.asks and scene.has("official", "market"):
        found.changes.setdefault("basis", "official" if scene.has("official") else "market")
    value = found.changes.get("value")
    if value is None or case.value is None or value == case.value:
        return found
    if found.changes.get("debt") == value:
        return found.without("value", "dealing", "deemed")
    what_if = any(token.written.endswith("면") for _, token in scene.find(AMOUNT))
    if scene.asked != "prior_gifts" or scene.corrects or what_if or scene.has("value", "market"):
        return found
    as_earlier = others.answer_about_other_gift(scene)
    if scene.affirms or found.changes.keys() & {"gift_date", "link"}:
        return Findings(as_earlier)
    candidates = [("이번 증여 금액을 고칠게요", found.changes), ("예전에 받은 증여예요", as_earlier)]
    return Findings(doubts=[doubts.doubt("which_sum", f"{won_in_words(value)}은 어느 금액인가요?", candidates)])


def beside_a_finished_gift(scene: Scene, gift: Gift, found: Findings) -> Findings:
    """One changed value is a correction. 또 makes a second gift, and anything between is asked."""
    case, transfer = scene.case, gift.transfer
    if scene.corrects or case.link is None or None in (case.gift_date, case.value):
        return found
    changes: Changes = found.changes
    link = changes.get("link") or case.link
    adds = transfer.find("again") or any(token.tail.endswith("도") for token in transfer.find(PERSON))
    if adds and "value" in changes and link.taker_path == case.link.taker_path:
        return Findings(others.in_addition(case, changes), found.doubts, found.notes)
    differences = [
        changes.get("gift_date", case.gift_date) != case.gift_date,
        changes.get("value", case.value) != case.value,
        not link.same_donor(case.link) or link.taker_path != case.link.taker_path,
    ]
    return (
        others.same_or_another(case, changes) if sum(differences) > 1 and not transfer.clause.is_conditional else found
    )
