"""A message as commands for the gift-tax form."""

from dataclasses import replace

from mundap.dialogue.commands import Clarify, Command, Inform, assignments
from mundap.dialogue.skill import Claim, Reading
from mundap.korean.amounts import Amount
from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, PERSON
from mundap.korean.writing import won_in_words
from mundap.tax.gift_chat import general, not_gifts
from mundap.tax.gift_chat.case import Case, Dealing, Kind, OtherGift, as_values
from mundap.tax.gift_chat.reading import doubts, others, present, subjects
from mundap.tax.gift_chat.reading.dealings import CUES, read_dealing, with_new_terms
from mundap.tax.gift_chat.reading.debts import read_debt
from mundap.tax.gift_chat.reading.gifts import Gifts, read_gifts
from mundap.tax.gift_chat.reading.parties import read_parties
from mundap.tax.gift_chat.reading.present import Findings
from mundap.tax.gift_chat.reading.recipient import Recipient
from mundap.tax.gift_chat.reading.scene import Scene, is_bare
from mundap.tax.gift_chat.reading.sums import Role, sums_in
from mundap.tax.gift_chat.reading.transfers import MONEY_ROLES, WAYS, Transfer
from mundap_shared import limits

TOO_LARGE = "금액이 너무 커서 반영하지 않았어요. 1,000조원 미만까지 계산할 수 있어요."
_CORE = ("gift_date", "link", "value")
_ASKS_FOR_A_DATE = ("life_event", "marriage_date", "childbirth_date", "is_minor_recipient")
_ANSWERED_BY_THE_RESULT = (
    "allowance",
    "rates",
    "surtax",
    "credit",
    "aggregation",
    "life_events",
    "valuation",
    "overview",
)


def read(scene: Scene) -> Reading:
    if subjects.is_about_inheritance(scene):
        return Reading(Claim.ASIDE, [general.INHERITANCE], "inheritance_tax")
    gifts = read_gifts(scene)
    names_gift_tax = subjects.is_about_gift_tax(scene)
    if scene.has("other_tax") and not (names_gift_tax or gifts.present and gifts.present[0].link):
        return Reading(Claim.ASIDE, [general.OTHER_TAXES], "out_of_scope")
    if any(
        t.amount and min(t.amount.readings, default=0) >= limits.WON_CEILING for _, t in scene.find(AMOUNT)
    ):
        return Reading(Claim.OPENS, [Inform(TOO_LARGE)])

    asked_about = subjects.general_subjects(scene)
    dealing = read_dealing(scene, gifts)
    if dealing and _is_an_aside(scene, dealing[0]):
        return Reading(Claim.ASIDE, [not_gifts.explanation(dealing[0], scene.today)], "general_info")
    found = _about_a_dealing(scene, gifts, *dealing) if dealing else _about_a_gift(scene, gifts)

    has_figures = found.changes.keys() & {"value", "gift_date", "dealing", "debt"} or any(
        q.slot != "donor_relationship" for q in found.doubts
    )
    answers_us = scene.asked is not None and found.changes and not all(c.is_question for c in scene.clauses)
    if asked_about and not (has_figures or answers_us):
        return Reading(
            Claim.ASIDE, [general.answer(subject, scene.today) for subject in asked_about[:2]], "general_info"
        )

    commands: list[Command] = [Inform(note) for note in found.notes]
    if scene.asks:
        extra = [
            subject
            for subject in asked_about
            if "value" not in found.changes or subject not in _ANSWERED_BY_THE_RESULT
        ]
        commands += [general.answer(subject, scene.today) for subject in extra[:1]]
    commands += assignments(as_values(found.changes))
    commands += [Clarify(question) for question in found.doubts[:1]]
    between_people = scene.has(PERSON) and (scene.has(AMOUNT, "tax") or bool(gifts.mentions))
    opens = names_gift_tax or (commands and (between_people or dealing or gifts.present))
    return Reading(Claim.OPENS if opens else Claim.IF_ACTIVE if commands else Claim.NONE, commands)


def _is_an_aside(scene: Scene, dealing: Dealing) -> bool:
    """A question in general, or other money than the gift that is already on the form."""
    case = scene.case
    if not scene.has(AMOUNT) and scene.asks and not case.dealing:
        hypothetical = any(clause.tokens[-1].written.endswith("면") for clause in scene.clauses)
        return case.value is None or hypothetical or all(clause.is_question for clause in scene.clauses)
    return (
        case.value is not None
        and dealing.amount not in (None, case.value)
        and not (scene.corrects or scene.has("of_it"))
    )


def _about_a_dealing(scene: Scene, gifts: Gifts, dealing: Dealing, clause: Clause) -> Findings:
    case = scene.case
    if case.dealing and case.dealing.kind is dealing.kind:
        told = {name: value for name, value in dict(dealing).items() if value is not None}
        confirms = (
            scene.asked == "dealing" and not scene.asks and dealing.amount in (None, case.dealing.amount)
        )
        dealing = case.dealing.model_copy(update=told | {"not_a_gift": case.dealing.not_a_gift or confirms})
    elif dealing.amount is None and dealing.kind is not Kind.MONTHLY:
        dealing = dealing.model_copy(update={"amount": case.value})
    found = Findings({"dealing": dealing, "value": None, "deemed": None})
    if dealing.kind in (Kind.HELD, Kind.RETURNED, Kind.EARNED):
        return found
    link = present.read_link(scene, gifts) if gifts.present or gifts.mentions else Findings()
    if "link" not in link.changes and clause.verb and clause.verb.kind in WAYS and clause.find(PERSON):
        link = present.link_findings(scene, read_parties(scene, Transfer.whole(clause)))
    found.changes |= link.changes
    found.changes |= Recipient(scene, case.changed(**found.changes)).facts()
    return found


def _about_a_gift(scene: Scene, gifts: Gifts) -> Findings:
    case = scene.case
    if (
        case.dealing
        and not gifts.present
        and (settled := _reply_about_the_dealing(scene, gifts, case.dealing))
    ):
        return settled
    if changes := others.corrected_other_gift(scene):
        return Findings(changes)
    if scene.asked == "other_gift" and not (gifts.earlier or scene.has("value", "gift_day", "this_time")):
        if changes := others.answer_about_other_gift(scene):
            return Findings(changes)

    if len(gifts.present) > 1:
        found = others.choose_between(scene, gifts.present)
    else:
        found = (
            present.read_date(scene, gifts)
            + present.read_link(scene, gifts)
            + present.read_value(scene, gifts)
        )
    found.changes |= others.read_earlier_gifts(scene, gifts)
    known = case.changed(**found.changes)
    details = Recipient(scene, known).facts() | read_debt(scene, known)
    if not gifts.present:
        found = _without_answers_to_other_questions(scene, found, details)
    found.changes |= details | _basis(scene, found)

    if not found and case.value is None:
        return _unplaced_sum(scene)
    return _beside_a_finished_gift(scene, gifts, found)


def _reply_about_the_dealing(scene: Scene, gifts: Gifts, dealing: Dealing) -> Findings:
    calls_it_a_gift = (
        scene.denies(*CUES[dealing.kind])
        or scene.has("gift", "receive_freely", "give_freely")
        or "그냥" in scene.text.chars
    )
    if calls_it_a_gift and not scene.asks and not scene.has(AMOUNT):
        return Findings(not_gifts.as_a_gift(dealing)) + present.read_date(scene, gifts)
    if scene.denies("gift", "receive_freely", "give_freely"):
        return Findings({"dealing": dealing.model_copy(update={"not_a_gift": True})})
    if (updated := with_new_terms(scene, dealing)) != dealing:
        return Findings({"dealing": updated})
    amounts = [found.amount for clause in scene.clauses if is_bare(clause) for found in sums_in(clause)]
    if len(amounts) != 1 or calls_it_a_gift:
        return Findings()
    if amounts[0].won and scene.asked in ("amount", "market_value"):
        return Findings({"dealing": dealing.model_copy(update={scene.asked: amounts[0].won})})
    return Findings(doubts=[doubts.which_value(Amount(amounts[0].readings, sure=False))])


def _without_answers_to_other_questions(
    scene: Scene, found: Findings, details: dict[str, object]
) -> Findings:
    """A bare sum or date answers the open question. It corrects the gift only when it says so."""
    case, changes = scene.case, found.changes
    if scene.asked in _ASKS_FOR_A_DATE and not (scene.corrects or scene.has("gift_day")):
        changes = {
            slot: value
            for slot, value in changes.items()
            if slot not in ("gift_date", "date_so_far", "year_assumed")
        }
        found = Findings(changes, [q for q in found.doubts if q.slot != "gift_date"], found.notes)
    value = changes.get("value")
    if value is None or case.value is None or value == case.value:
        return found
    rest = Findings(
        {slot: new for slot, new in changes.items() if slot not in ("value", "dealing", "deemed")},
        found.doubts,
        found.notes,
    )
    old = [t.amount.won for c in scene.clauses for t in c.tokens if t.amount and t.negated]
    if details.get("debt") == value:
        return rest
    if case.debt and old == [case.debt]:
        return rest + Findings({"debt": value})
    what_if = any(token.written.endswith("면") for _, token in scene.find(AMOUNT))
    if scene.asked != "prior_gifts" or scene.corrects or what_if or scene.has("value", "market"):
        return found
    day = changes.get("gift_date")
    earlier = OtherGift(link=changes.get("link"), value=value, period=(day, day) if day else None)
    as_earlier = {"other_gifts": (*(case.other_gifts or ()), earlier)}
    if (
        scene.text.chars.startswith(("네", "예", "응", "있"))
        or (day and case.gift_date and day < case.gift_date)
        or changes.get("date_so_far")
    ):
        return Findings(others.answer_about_other_gift(scene))
    text = f"{won_in_words(value)}은 어느 금액인가요?"
    return Findings(
        doubts=[
            doubts.doubt(
                "which_sum",
                text,
                [("이번 증여 금액을 고칠게요", changes), ("예전에 받은 증여예요", as_earlier)],
            )
        ]
    )


def _basis(scene: Scene, found: Findings) -> dict[str, object]:
    if scene.asked != "basis" or scene.asks or "basis" in found.changes:
        return {}
    if scene.has("official"):
        return {"basis": "official"}
    return {"basis": "market"} if scene.has("market") else {}


def _unplaced_sum(scene: Scene) -> Findings:
    """A sum in a clause that was not understood is offered back, never filled."""
    sums = [
        found
        for clause in scene.clauses
        for found in sums_in(clause)
        if found.role in (*MONEY_ROLES, Role.ASSET)
    ]
    expected = scene.asked == "gift_property_value" or subjects.is_about_gift_tax(scene) or scene.has(PERSON)
    readings = tuple(dict.fromkeys(reading for found in sums for reading in found.amount.readings))
    return (
        Findings(doubts=[doubts.which_value(Amount(readings, sure=False))])
        if readings and expected
        else Findings()
    )


def _beside_a_finished_gift(scene: Scene, gifts: Gifts, found: Findings) -> Findings:
    case: Case = scene.case
    if (
        len(gifts.present) != 1
        or gifts.earlier
        or scene.corrects
        or any(getattr(case, slot) is None for slot in _CORE)
    ):
        return found
    transfer = gifts.present[0].transfer
    if "value" in found.changes and (
        transfer.find("again") or any(t.tail.endswith("도") for t in transfer.find(PERSON))
    ):
        same_taker = found.changes.get("link") is None or (
            case.link and found.changes["link"].taker_path == case.link.taker_path
        )
        if same_taker:
            return replace(found, changes=others.in_addition(case, found.changes))
    link = found.changes.get("link")
    differs = [
        found.changes.get("gift_date", case.gift_date) != case.gift_date,
        found.changes.get("value", case.value) != case.value,
        bool(link and case.link and not link.same_donor(case.link)),
    ]
    what_if = transfer.clause.tokens[-1].written.endswith("면")
    return others.same_or_another(case, found.changes) if sum(differs) > 1 and not what_if else found
