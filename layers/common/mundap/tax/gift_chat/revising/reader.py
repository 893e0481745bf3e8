"""A follow-up to a finished case, read figure by figure, whatever apology or reason comes with it."""

from datetime import date

from mundap.korean.writing import long_date, won_in_words
from mundap.tax import what_if
from mundap.tax.gift_chat.case import Changes
from mundap.tax.gift_chat.reading import doubts
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.recipient import read_recipient
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.reading.values import read_appraisal_fee
from mundap.tax.gift_chat.relation import Link
from mundap.tax.gift_chat.revising.asides import answer_to_an_aside
from mundap.tax.gift_chat.revising.days import revised_day
from mundap.tax.gift_chat.revising.message import DEBTS, Message
from mundap.tax.gift_chat.revising.parties import revised_party
from mundap.tax.gift_chat.revising.revision import Certainty
from mundap.tax.gift_chat.revising.sums import revised_sums
from mundap_shared.frozen import Frozen, field

_OF_OTHER_GIFTS = ("earlier_gift", "earlier", "ever", "then")
_MAY_BE_NO_GIFT = ("borrow", "lend", "loan", "give_back", "hold", "held", "repay", "repay_for", "call_off", "inherit")
_MAY_BE_A_PART = ("fraction", "half", "each", "sharers", "of_it", "support", "wedding", "earned", "sale", "official")
_ASKS_FOR_A_FIGURE = ("other_gift", "which_gift", "marriage_date", "childbirth_date", "secured_debt")


class Revised(Frozen):
    sure: Findings = field(default_factory=Findings)
    """It stands in place of the ordinary reading."""
    if_unread: Findings = field(default_factory=Findings)
    """The question to ask if the ordinary reader would leave the case as it is."""


def read_revision(scene: Scene, day: date, link: Link) -> Revised:
    if what_if.is_hypothetical(scene.text):
        return Revised()
    message = Message(scene)
    if answer := answer_to_an_aside(message):
        return Revised(Findings(notes=[answer]))
    revisions = [*revised_sums(message), *filter(None, [revised_day(message, day), revised_party(message, link)])]
    changes = {slot: value for revision in revisions for slot, value in revision.changes.items()}
    agree = all(changes[slot] == value for revision in revisions for slot, value in revision.changes.items())
    # 천만원 올랐대요, 2억 1천으로 해 주세요 says one thing twice.
    sure = [revision.changes for revision in revisions if revision.certainty is Certainty.SURE]
    certainties = {Certainty.SURE if revision.changes in sure else revision.certainty for revision in revisions}
    if agree and certainties == {Certainty.SURE} and not _has_more_to_it(message, changes):
        recipient = Recipient(message.scene, scene.case.changed(**changes))
        more = {} if "link" in changes else read_recipient(recipient)
        return Revised(Findings(more | read_appraisal_fee(scene) | changes))
    offered = [revision.changes for revision in revisions if revision.certainty >= Certainty.LIKELY]
    together = {slot: value for each in offered for slot, value in each.items()}
    question = _question(scene, [together] if agree and offered else offered)
    return Revised(question) if Certainty.DOUBTFUL in certainties else Revised(if_unread=question)


def _has_more_to_it(message: Message, changes: Changes) -> bool:
    """Words elsewhere in the message that may give its figures another meaning. Beside a request they are reasons."""
    scene, asked = message.scene, message.whole.asked
    if scene.mentions(*DEBTS, "take_over") and "debt" not in changes:
        stated = (remark for remark in message.remarks if not remark.is_question)
        if any(remark.denies(*DEBTS, "take_over") or (remark.find(*DEBTS) and not scene.case.debt) for remark in stated):
            return True
    if message.says("request") or scene.has("remove"):
        return bool(scene.case.other_gifts) and scene.has(*_OF_OTHER_GIFTS)
    if changes.keys() <= {"debt", "debt_mentioned", "debt_parts"}:
        return scene.has("half", "of_it")
    if asked in _ASKS_FOR_A_FIGURE and not (message.may_correct or scene.has("value", "market", "gift_day")):
        return True
    explained = "link" in changes or scene.has("value")
    others = (token for _, token in scene.find(*_OF_OTHER_GIFTS) if not token.written.startswith("적네"))
    return any(others) or asked == "other_gift" or (not explained and scene.has(*_MAY_BE_NO_GIFT, *_MAY_BE_A_PART))


def _question(scene: Scene, readings: list[Changes]) -> Findings:
    candidates = [(f"{_described(changes, scene.case.gift_date or scene.today)} 고칠게요", changes) for changes in readings]
    if not candidates:
        return Findings()
    text, as_it_is = "이번 증여의 내용을 바꿀까요?", ("앞의 내용 그대로예요", {"value": scene.case.value})
    if len(candidates) == 1:
        return Findings(doubts=[doubts.whether(text, candidates[0], as_it_is)])
    return Findings(doubts=[doubts.doubt("which_place", text, [*candidates, as_it_is])])


def _described(changes: Changes, day: date) -> str:
    parts = [
        f"증여일을 {long_date(changes['gift_date'])}로" if "gift_date" in changes else "",
        _with_its_tie(changes["link"], day) if "link" in changes else "",
        f"금액을 {won_in_words(changes['value'])}으로" if "value" in changes else "",
        f"채무를 {won_in_words(changes['debt'])}으로" if "debt" in changes else "",
    ]
    return ", ".join(filter(None, parts))


def _with_its_tie(link: Link, day: date) -> str:
    return f"{link} 주는 증여({link.relationship(day).value})로"
