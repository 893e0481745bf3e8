"""A message as commands for the gift-tax form."""

from mundap.dialogue.commands import Clarify, Command, Inform, assignments
from mundap.dialogue.skill import Claim, Reading
from mundap.korean.amounts import Amount
from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, DATE, PERSON
from mundap.tax.gift_chat import general, not_gifts
from mundap.tax.gift_chat.case import Dealing, Kind, as_values
from mundap.tax.gift_chat.reading import doubts, others, replies, subjects
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.days import read_date
from mundap.tax.gift_chat.reading.dealings import read_dealing
from mundap.tax.gift_chat.reading.debts import read_debt
from mundap.tax.gift_chat.reading.gifts import Gifts, read_gifts
from mundap.tax.gift_chat.reading.links import read_link
from mundap.tax.gift_chat.reading.parties import read_parties
from mundap.tax.gift_chat.reading.recipient import read_recipient
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.reading.sums import MONEY_ROLES, Role, sums_in
from mundap.tax.gift_chat.reading.transfers import WAYS, Transfer, transfers_in
from mundap.tax.gift_chat.reading.values import read_value
from mundap_shared import limits

MOST_SUMS = 30
MOST_CLAUSES = 150
_TOO_MUCH = Inform("한 번에 읽기에는 내용이 너무 많아 반영하지 않았어요. 증여를 한 건씩 나누어 말씀해 주세요.")
_TOO_LARGE = Inform("금액이 너무 커서 반영하지 않았어요. 1,000조원 미만까지 계산할 수 있어요.")
_FIGURES = {"value", "gift_date", "dealing", "debt"}


def read(scene: Scene) -> Reading:
    amounts = [token.amount for _, token in scene.find(AMOUNT) if token.amount]
    if len(amounts) > MOST_SUMS or len(scene.clauses) > MOST_CLAUSES:
        return Reading(Claim.ASIDE, [_TOO_MUCH])
    if any(min(amount.readings, default=0) >= limits.WON_CEILING for amount in amounts):
        return Reading(Claim.OPENS, [_TOO_LARGE])
    if subjects.is_about_inheritance(scene):
        return Reading(Claim.ASIDE, [general.INHERITANCE], "inheritance_tax")

    gifts = read_gifts(scene, transfers_in(scene))
    names_gift_tax = subjects.is_about_gift_tax(scene)
    asks_about_it = any(clause.is_question for clause, _ in scene.find("other_tax"))
    if scene.has("other_tax") and not names_gift_tax and (asks_about_it or not any(g.link for g in gifts.present)):
        return Reading(Claim.ASIDE, [general.OTHER_TAXES], "out_of_scope")
    dealing = read_dealing(scene, gifts)
    if dealing and _is_an_aside(scene, dealing[0]):
        return Reading(Claim.ASIDE, [not_gifts.explanation(dealing[0], scene.today)], "general_info")

    found = _about_a_dealing(scene, gifts, *dealing) if dealing else _about_a_gift(scene, gifts)
    asked_about = subjects.general_subjects(scene)
    if asked_about and _is_only_a_question(scene, found):
        answers: list[Command] = [general.answer(subject, scene.today) for subject in asked_about[:2]]
        return Reading(Claim.ASIDE, answers, "general_info")

    commands = _commands(scene, found, asked_about)
    between_people = scene.has(PERSON) and (scene.has(AMOUNT, "tax") or bool(gifts.mentions))
    if names_gift_tax or (commands and (between_people or dealing or gifts.present)):
        return Reading(Claim.OPENS, commands)
    return Reading(Claim.IF_ACTIVE if commands else Claim.NONE, commands)


def _is_only_a_question(scene: Scene, found: Findings) -> bool:
    has_figures = any(found.changes.get(slot) is not None for slot in _FIGURES) or any(
        doubt.slot != "donor_relationship" for doubt in found.doubts
    )
    answers_us = scene.asked and found.changes and not all(clause.is_question for clause in scene.clauses)
    return not (has_figures or answers_us)


def _commands(scene: Scene, found: Findings, asked_about: list[str]) -> list[Command]:
    unanswered = [s for s in asked_about if "value" not in found.changes or s not in general.SHOWN_BY_A_RESULT]
    return [
        *map(Inform, found.notes),
        *(general.answer(subject, scene.today) for subject in unanswered[:1] if scene.asks),
        *assignments(as_values(found.changes)),
        *map(Clarify, found.doubts[:1]),
    ]


def _is_an_aside(scene: Scene, dealing: Dealing) -> bool:
    """A question in general, or other money than the gift that is already on the form."""
    case = scene.case
    if (
        dealing.amount is None
        and not case.dealing
        and not any(s.role is not Role.OTHER for c in scene.clauses for s in sums_in(c))
    ):
        in_general = all(clause.is_question or clause.is_conditional for clause in scene.clauses)
        return in_general or (case.value is None and (scene.asks or scene.has(AMOUNT)))
    other_money = dealing.amount not in (None, case.value) or dealing.kind is Kind.MONTHLY
    return case.value is not None and other_money and not (scene.corrects or scene.has("of_it"))


def _about_a_dealing(scene: Scene, gifts: Gifts, dealing: Dealing, clause: Clause) -> Findings:
    case = scene.case
    if case.dealing and case.dealing.kind is dealing.kind:
        confirms = scene.asked == "dealing" and not scene.asks and dealing.amount in (None, case.dealing.amount)
        told = {name: value for name, value in dealing if value is not None}
        dealing = case.dealing.model_copy(update=told | {"not_a_gift": case.dealing.not_a_gift or confirms})
    elif dealing.amount is None and dealing.kind is not Kind.MONTHLY and not scene.has("of_it"):
        dealing = dealing.model_copy(update={"amount": case.value})
    found = Findings({"dealing": dealing, "value": None, "deemed": None})
    if dealing.kind in (Kind.HELD, Kind.RETURNED, Kind.EARNED):
        return found
    transfers = [(gift.transfer, gift.parties) for gift in gifts.about_present]
    if clause.find(PERSON) and (dealing.kind is Kind.MONTHLY or (clause.verb and clause.verb.kind in WAYS)):
        transfers.append((Transfer.whole(clause), read_parties(scene, Transfer.whole(clause))))
    if dealing.kind is not Kind.WEDDING or not clause.find("pay"):  # Guests pay; they are not the donors.
        found.changes |= read_link(scene, transfers).changes
    return found + Findings(read_recipient(Recipient(scene, case.changed(**found.changes))))


def _about_a_gift(scene: Scene, gifts: Gifts) -> Findings:
    case = scene.case
    if case.dealing and not gifts.present and (settled := replies.about_the_dealing(scene, case.dealing)):
        return settled
    if corrected := others.corrected_elsewhere(scene):
        return Findings(corrected)
    about_another = scene.asked == "other_gift" and not (gifts.earlier or scene.has("this_time"))
    if about_another and (told := others.answer_about_other_gift(scene)):
        return Findings(told)

    found = others.choose_between(scene, gifts.present) if len(gifts.present) > 1 else _about_one_gift(scene, gifts)
    recipient = Recipient(scene, case.changed(**found.changes))
    found.changes |= others.read_earlier_gifts(recipient, gifts) | read_recipient(recipient) | read_debt(recipient)
    if len(gifts.present) == 1 and not gifts.earlier:
        found = replies.as_an_answer(scene, found) if gifts.present[0].transfer.clause.verb is None else found
        return replies.beside_a_finished_gift(scene, gifts.present[0], found)
    if not gifts.present:
        found = replies.as_an_answer(scene, found)
    return found if found or case.value is not None else _unplaced_sum(scene)


def _about_one_gift(scene: Scene, gifts: Gifts) -> Findings:
    about = gifts.about_present
    dated_first = sorted(about, key=lambda gift: not gift.transfer.find(DATE))
    planned = next((gift.planned for gift in dated_first if gift.planned is not None), None)
    history = gifts.earlier[-1].link if gifts.earlier else None
    value = read_value(scene, gifts)
    # Whether it is a gift at all is asked before who gave it or when.
    return (
        value
        + read_date(scene, [gift.transfer for gift in about], planned)
        + read_link(scene, [(gift.transfer, gift.parties) for gift in about], history)
    )


def _unplaced_sum(scene: Scene) -> Findings:
    """A sum in a clause that was not understood is offered back, never filled."""
    sums = [found for clause in scene.clauses for found in sums_in(clause) if found.role in (*MONEY_ROLES, Role.ASSET)]
    expected = scene.asked == "gift_property_value" or subjects.is_about_gift_tax(scene) or scene.has(PERSON)
    readings = tuple(dict.fromkeys(reading for found in sums for reading in found.amount.readings))
    return Findings(doubts=[doubts.which_value(Amount(readings, sure=False))]) if readings and expected else Findings()
