"""A follow-up to a finished case, read figure by figure, whatever apology or reason comes with it."""

from datetime import date

from mundap.dialogue.commands import Clarify, Clear, Command, Set
from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT
from mundap.korean.writing import long_date, won_in_words
from mundap.tax import what_if
from mundap.tax.gift_chat.case import Changes
from mundap.tax.gift_chat.reading import doubts
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.recipient import read_recipient
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.reading.sums import DEBTS
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_chat.reading.values import read_appraisal_fee
from mundap.tax.gift_chat.relation import Link
from mundap.tax.gift_chat.revising.asides import AS_IT_WAS, answer_to_an_aside
from mundap.tax.gift_chat.revising.days import revised_day
from mundap.tax.gift_chat.revising.message import Fit, Message, is_of_another_time
from mundap.tax.gift_chat.revising.parties import revised_party
from mundap.tax.gift_chat.revising.revision import Certainty
from mundap.tax.gift_chat.revising.sums import revised_sums
from mundap_shared.frozen import Frozen, field

_IN_PASSING = ("planned", "asset", "basis", "debt_mentioned", "debt_parts", "speaker_gives", "year_assumed")
_OF_OTHER_GIFTS = ("earlier_gift", "earlier", "ever", "then")
_MAY_BE_NO_GIFT = ("borrow", "lend", "loan", "give_back", "hold", "held", "repay", "repay_for", "call_off", "inherit")
_MAY_BE_A_PART = ("fraction", "half", "each", "sharers", "of_it", "support", "wedding", "earned", "sale", "official")
_ASKS_FOR_A_FIGURE = ("other_gift", "which_gift", "marriage_date", "childbirth_date", "secured_debt")


class Revised(Frozen):
    sure: Findings = field(default_factory=Findings)
    """It stands in place of the ordinary reading."""
    if_unread: Findings = field(default_factory=Findings)
    """The question to ask if the ordinary reader would leave the case as it is."""
    is_wary: bool = False
    """Its sums are in remarks that may be about something else, so none replaces a figure unasked."""
    is_of_another_time: bool = False
    """Nor is it worth a question."""

    def instead_of(self, scene: Scene, commands: list[Command]) -> Findings | None:
        """What to say in place of the ordinary reader's commands, if anything."""
        held = scene.case.model_dump(mode="json", exclude_defaults=True)
        edits = {
            each.slot: each.value if isinstance(each, Set) else None
            for each in commands
            if isinstance(each, Set | Clear)
        }
        changed = {slot: new for slot, new in edits.items() if new != held.get(slot) and slot not in _IN_PASSING}
        if not (changed or any(isinstance(each, Clarify) for each in commands)):
            return self.if_unread or None
        replaced = {slot: changed[slot] for slot in ("value", "debt") if held.get(slot) and changed.get(slot)}
        if not (self.is_wary and replaced) or changed.keys() & {"other_gifts", "gift_date"}:
            return None
        return Findings(notes=[AS_IT_WAS]) if self.is_of_another_time else _question(scene, [replaced])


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
    if Certainty.DOUBTFUL in certainties:
        return Revised(question)
    valued = [remark for remark in message.remarks if remark.find(AMOUNT)]
    is_wary = _is_wary(message, valued)
    return Revised(if_unread=question, is_wary=is_wary, is_of_another_time=all(map(is_of_another_time, valued)))


def _is_wary(message: Message, valued: list[Clause]) -> bool:
    """단지 전세는 2억 5천 하더라; 지금 시세는 9억이에요"""
    if any(message.fit_of_its_name(remark) is Fit.FOREIGN for remark in valued):
        return True
    if verbs := [verb for remark in valued for verb in remark.find(*GIFT_VERBS, "take_over")]:
        return not message.case.planned and all("싶" in verb.written for verb in verbs)
    is_unread = message.says("today") or all(message.fit(remark) <= Fit.UNNAMED for remark in valued)
    return bool(valued) and not message.corrects and (is_unread or all(map(is_of_another_time, valued)))


def _has_more_to_it(message: Message, changes: Changes) -> bool:
    """Words elsewhere in the message that may give its figures another meaning. Beside a request they are reasons."""
    scene, asked = message.scene, message.whole.asked
    if scene.mentions(*DEBTS, "take_over") and "debt" not in changes:
        stated = (remark for remark in message.remarks if not remark.is_question)
        if any(
            remark.denies(*DEBTS, "take_over") or (remark.find(*DEBTS) and not scene.case.debt) for remark in stated
        ):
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
    candidates = [
        (f"{_described(changes, scene.case.gift_date or scene.today)} 고칠게요", changes) for changes in readings
    ]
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
