"""A message as commands for the gift-tax form."""

from typing import TYPE_CHECKING

from mundap.dialogue.commands import Clarify, Command, Inform, Recap, Skip, assignments
from mundap.dialogue.skill import Claim, Reading
from mundap.korean.amounts import Amount
from mundap.korean.tokens import AMOUNT, COUNT, DATE, PERSON
from mundap.tax.boundary import is_about_an_estate, is_surely_an_estate
from mundap.tax.gift_chat import general, not_gifts
from mundap.tax.gift_chat.case import as_values
from mundap.tax.gift_chat.reading import (
    amendments,
    dealing_turns,
    doubts,
    others,
    overwrites,
    second_thoughts,
    subjects,
    targets,
)
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.days import read_date
from mundap.tax.gift_chat.reading.dealings import read_dealing
from mundap.tax.gift_chat.reading.debts import read_debt
from mundap.tax.gift_chat.reading.differences import read_difference
from mundap.tax.gift_chat.reading.estate_hints import as_an_answer
from mundap.tax.gift_chat.reading.gifts import Gifts, read_gifts
from mundap.tax.gift_chat.reading.known_gifts import read_known_gift
from mundap.tax.gift_chat.reading.links import read_link
from mundap.tax.gift_chat.reading.named_slots import read_named_slots
from mundap.tax.gift_chat.reading.recipient import read_recipient
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.reading.sums import MONEY_ROLES, Role
from mundap.tax.gift_chat.reading.transfers import transfers_in
from mundap.tax.gift_chat.reading.values import read_appraisal_fee, read_value
from mundap_shared import limits

if TYPE_CHECKING:
    from mundap.tax.gift_chat.revising.reader import Revised

MOST_SUMS = 30
MOST_CLAUSES = 150
_TOO_MUCH = Inform("한 번에 읽기에는 내용이 너무 많아 반영하지 않았어요. 증여를 한 건씩 나누어 말씀해 주세요.")
_TOO_LARGE = Inform("금액이 너무 커서 반영하지 않았어요. 1,000조원 미만까지 계산할 수 있어요.")
_PICK_OR_RESTATE = "고칠 내용이 있으면 두 증여를 한 문장으로 다시 말씀해 주세요."
_FIGURES = ("value", "gift_date", "dealing", "debt")
_REVISABLE = (AMOUNT, DATE, PERSON, COUNT, "offset", "unrelated", "deposit", "mortgage")
_HALF_ANSWERS = {"donor_relationship": (PERSON,), "gift_property_value": (AMOUNT, COUNT), "gift_date": (DATE,)}


def read(scene: Scene) -> Reading:
    if refusal := _refusal(scene):
        return refusal
    if not is_about_an_estate(scene.text):
        return _read(scene)
    return as_an_answer(scene, _read(scene)) if scene.asked and not is_surely_an_estate(scene.text) else Reading()


def _read(scene: Scene) -> Reading:
    named = read_named_slots(scene)
    revised = None if named and not _leaves_the_day_open(named) else _revision(scene)
    if revised and revised.sure:
        return _as_a_follow_up(scene, revised.sure, subjects.general_subjects(scene))
    if named:
        return _as_a_follow_up(scene, named, [])
    reading = _read_plainly(scene)
    instead = revised.instead_of(scene, reading.commands) if revised else None
    return _as_a_follow_up(scene, instead, []) if instead else reading


def _revision(scene: Scene) -> "Revised | None":
    """Its reader is imported here, since only a finished case can be corrected."""
    case = scene.case
    if not (case.value and case.gift_date and case.link and scene.has(*_REVISABLE)) or case.dealing or case.deemed:
        return None
    from mundap.tax.gift_chat.revising.reader import read_revision

    return read_revision(scene, case.gift_date, case.link)


def _leaves_the_day_open(found: Findings) -> bool:
    return bool(found.changes.get("date_so_far")) or any(doubt.slot == "gift_date" for doubt in found.doubts)


def _as_a_follow_up(scene: Scene, found: Findings, asked_about: list[str]) -> Reading:
    claim = Claim.OPENS if subjects.is_about_gift_tax(scene) else Claim.IF_ACTIVE
    return Reading(claim, _commands(scene, found, asked_about))


def _read_plainly(scene: Scene) -> Reading:
    if dealing_turns.reopens_the_dealing(scene):
        scene = scene.after({"dealing": scene.case.deemed, "value": None})
    gifts = read_gifts(scene, transfers_in(scene))
    if subjects.is_about_another_tax(scene, has_a_gift=any(gift.link for gift in gifts.present)):
        return Reading(Claim.ASIDE, [general.OTHER_TAXES], "out_of_scope")
    dealing = read_dealing(scene, gifts)
    if dealing and dealing_turns.is_an_aside(scene, dealing[0]):
        rule = not_gifts.explanation(dealing[0], scene.today)
        if earlier := dealing_turns.about_earlier_gifts(scene, *dealing):
            return Reading(Claim.IF_ACTIVE, [rule, *_commands(scene, earlier, [])])
        return Reading(Claim.ASIDE, [rule], "general_info")

    if dealing:
        found = dealing_turns.about_a_dealing(scene, gifts, *dealing)
    else:
        found = read_difference(scene) or overwrites.checked(scene, gifts, _about_a_gift(scene, gifts))
        found += second_thoughts.about_the_marriage(scene, found)
        found += second_thoughts.about_the_wedding(scene, found)
    asked_about = subjects.general_subjects(scene)
    if asked_about and _is_only_a_question(scene, found):
        answers: list[Command] = [general.answer(subject, scene.today) for subject in asked_about[:2]]
        about_my_case = scene.case.value is not None and asked_about[0] in ("deadline", "penalties")
        return Reading(Claim.ASIDE, [*answers, *([Recap()] if about_my_case else [])], "general_info")

    commands = _commands(scene, found, asked_about)
    between_people = scene.has(PERSON) and (scene.has(AMOUNT, "tax") or bool(gifts.mentions))
    if subjects.is_about_gift_tax(scene) or (found and (between_people or dealing or gifts.present)):
        return Reading(Claim.OPENS, commands)
    return Reading(Claim.IF_ACTIVE if commands else Claim.NONE, commands)


def _refusal(scene: Scene) -> Reading | None:
    amounts = [token.amount for _, token in scene.find(AMOUNT) if token.amount]
    if len(amounts) > MOST_SUMS or len(scene.clauses) > MOST_CLAUSES:
        return Reading(Claim.ASIDE, [_TOO_MUCH])
    if any(min(amount.readings, default=0) >= limits.WON_CEILING for amount in amounts):
        return Reading(Claim.OPENS, [_TOO_LARGE])
    return None


def _is_only_a_question(scene: Scene, found: Findings) -> bool:
    has_figures = any(found.changes.get(slot) is not None for slot in _FIGURES)
    doubts_a_figure = any(doubt.slot != "donor_relationship" for doubt in found.doubts)
    answers_us = scene.asked and found.changes and not all(clause.is_question for clause in scene.clauses)
    return not (has_figures or doubts_a_figure or answers_us)


def _commands(scene: Scene, found: Findings, asked_about: list[str]) -> list[Command]:
    if (
        not found
        and len(scene.clauses) == 1
        and not scene.asks
        and scene.has(*_HALF_ANSWERS.get(scene.asked or "", ()))
    ):
        return [Skip()]  # 친척이요: a required question answers this with how to find out.
    unanswered = [s for s in asked_about if "value" not in found.changes or s not in general.SHOWN_BY_A_RESULT]
    return [
        *map(Inform, found.notes),
        *(general.answer(subject, scene.today) for subject in unanswered[:1] if scene.asks or subject == "taxpayer"),
        *assignments(as_values(found.changes)),
        *map(Clarify, found.doubts[:1]),
    ]


def _about_a_gift(scene: Scene, gifts: Gifts) -> Findings:
    case = scene.case
    if settled := _about_something_else(scene, gifts):
        return settled
    found = others.choose_between(scene, gifts.present) if len(gifts.present) > 1 else _about_one_gift(scene, gifts)
    if (link := found.changes.get("link")) and case.link and link.path != case.link.path:
        found.changes["parent_died"] = None
    recipient = Recipient(scene, case.changed(**found.changes))
    if earlier := others.read_earlier_gifts(recipient, gifts):
        if doubt := second_thoughts.about_earlier_gifts(scene, gifts, earlier):
            return doubt
        found.changes |= earlier
        recipient = Recipient(scene, recipient.case.changed(**earlier))
    has_one_taker = all(gift.may_share_taker_with(gifts.present[0]) for gift in gifts.present)
    found.changes |= read_recipient(recipient) if has_one_taker else {}
    found.changes |= read_debt(recipient) | read_appraisal_fee(scene)

    if not gifts.earlier and (placed := targets.place(scene, gifts, found)) is not None:
        return placed
    if doubt := second_thoughts.about_the_parties(scene, gifts, found) or second_thoughts.about_the_day(
        scene, gifts, found
    ):
        return doubt
    if doubt := second_thoughts.about_the_age(scene, found):
        return doubt
    if len(gifts.present) == 1 and not gifts.earlier:
        return amendments.beside_a_finished_gift(scene, gifts.present[0], found)
    return found if found or case.value is not None else _unplaced_sum(scene)


def _about_something_else(scene: Scene, gifts: Gifts) -> Findings:
    """Replies that are not about the present gift's date, parties or value."""
    case = scene.case
    if known := read_known_gift(scene):
        return Findings(known)
    if gifts.present:
        return Findings(others.corrected_elsewhere(scene))
    if scene.asked == "which_gift" and scene.has(AMOUNT):
        return Findings(notes=[_PICK_OR_RESTATE])
    if case.dealing and (settled := dealing_turns.reply_about(scene, case.dealing)):
        return settled
    if corrected := others.corrected_elsewhere(scene):
        return Findings(corrected)
    told = others.bare_values(scene) if scene.asked == "other_gift" and not gifts.earlier else []
    if told and not scene.has("this_time", "change"):
        return Findings(others.added(scene, told))
    return amendments.read_amendment(scene)


def _about_one_gift(scene: Scene, gifts: Gifts) -> Findings:
    """Whether it is a gift at all is asked before who gave it or when."""
    about = gifts.about_present
    if past := {gift.transfer.clause for gift in gifts.earlier} - {gift.transfer.clause for gift in about}:
        scene = scene.with_only([clause for clause in scene.clauses if clause not in past])
    dated_first = sorted(about, key=lambda gift: not gift.transfer.find(DATE))
    planned = next((gift.planned for gift in dated_first if gift.planned is not None), None)
    history = gifts.earlier[-1].link if gifts.earlier else None
    return (
        read_value(scene, gifts)
        + read_date(scene, [gift.transfer for gift in about], planned)
        + read_link(scene, [(gift.transfer, gift.parties) for gift in about], history)
    )


def _unplaced_sum(scene: Scene) -> Findings:
    """A sum in a clause that was not understood is offered back, never filled."""
    sums = [found for found in scene.sums if found.role in (*MONEY_ROLES, Role.ASSET)]
    expected = scene.asked == "gift_property_value" or subjects.is_about_gift_tax(scene) or scene.has(PERSON)
    readings = tuple(dict.fromkeys(reading for found in sums for reading in found.amount.readings))
    return Findings(doubts=[doubts.which_value(Amount(readings, sure=False))]) if readings and expected else Findings()
