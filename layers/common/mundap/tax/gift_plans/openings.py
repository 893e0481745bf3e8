"""A planning question that comes before the case is finished: its facts are stored, and the question with them."""

from dataclasses import replace
from datetime import timedelta

from mundap.dialogue.commands import Clarify, Command, Inform, Recap, Set, assignments
from mundap.dialogue.skill import Claim, Reading
from mundap.korean.kinship import SPEAKER
from mundap.korean.text import Text
from mundap.korean.tokens import PERSON, Token
from mundap.tax.gift_chat import general
from mundap.tax.gift_chat.case import ABOUT_ONE_GIFT, Case, Changes, OtherGift, as_values
from mundap.tax.gift_chat.reading.doubts import speaker_gives
from mundap.tax.gift_chat.reading.links import links_of
from mundap.tax.gift_chat.reading.parties import Parties
from mundap.tax.gift_chat.reading.reader import read
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_plans import stance
from mundap.tax.gift_plans.goals import GOAL, NAMES_A_SUM, Goal
from mundap.tax.gift_plans.turn import GENERAL, Turn, edited, edits_of, goal_of, sum_named
from mundap.tax.what_if import Ask

_LONG_BEFORE = timedelta(days=300)
_QUESTION_WORDS = ("tax", "net", "pay")
_OTHER_MONEY = ("other_money", "earned", "mortgage", "bank", "deposit")
_PAID_TAX_IS_A_GIFT = "대신 내 준 세금도 증여로 보아 세금이 늘어요. 증여 내용을 알려 주시면 그것까지 계산해 드릴게요."


def read_opening(turn: Turn, ask: Ask) -> Reading | None:
    scene = turn.scene
    if ask is Ask.EXPLANATION or not _is_about_a_gift(turn, ask):
        return None
    goal = goal_of(scene, ask)
    facts = _facts_beside(goal, scene)
    case = edited(scene.case, facts)
    if case.dealing:
        return None
    commands = [*facts, Set(GOAL, goal.model_dump(mode="json")), Recap()]
    if ask in (Ask.ROOM, Ask.RENEWAL):
        limits = [] if case.link else [general.answer("allowance", scene.today)]
        is_general = case.value is None and not case.other_gifts and (limits or turn.ordinary.intent == GENERAL)
        return Reading(Claim.OPENS, [*limits, *commands], GENERAL if is_general else None)
    if ask is Ask.DONOR_PAYS and None in (case.link, case.value):
        return Reading(Claim.OPENS, [Inform(_PAID_TAX_IS_A_GIFT), *commands])
    return Reading(Claim.OPENS, commands)


def _is_about_a_gift(turn: Turn, ask: Ask) -> bool:
    """A question about the rules alone is left to its general answer: 배우자 비과세 한도가 얼마예요?"""
    scene = turn.scene
    if stance.has_a_gift_in_view(turn):
        return True
    if turn.ordinary.intent == GENERAL and ("한도" in scene.text.chars or scene.has("about_filing")):
        return False
    of_a_tax = ask is not Ask.SAVINGS and stance.speaks_of_tax(scene) and not scene.has(*_OTHER_MONEY)
    return "증여" in scene.text.chars or bool(of_a_tax)


def _facts_beside(goal: Goal, scene: Scene) -> list[Command]:
    """The question's own words are taken out first, lest they make it a general question or its sum the gift."""
    named = sum_named(scene, goal.ask)

    def is_kept(token: Token) -> bool:
        is_named = named is not None and token.amount == named.amount
        return not (is_named or token.kind in _QUESTION_WORDS or token.kind.startswith("about_"))

    clauses = [replace(c, tokens=kept) for c in scene.clauses if (kept := tuple(filter(is_kept, c.tokens)))]
    words = " ".join(token.written for clause in clauses for token in clause.tokens).replace("까지", "")
    commands = read(scene.with_only(clauses, Text.of(words))).commands
    doubts = [command for command in commands if isinstance(command, Clarify)]
    edits = edits_of(commands)
    if not goal.finds_the_value:
        return [*assignments(edits), *doubts]

    case = edited(scene.case, commands)
    if goal.ask in NAMES_A_SUM:
        edits.pop("value", None)
    elif edits.get("value") and (earlier := _as_history(case, scene)):
        edits = {slot: value for slot, value in edits.items() if slot not in ABOUT_ONE_GIFT} | as_values(earlier)
    implied = {} if case.link else _implied_link(case, scene)
    settled = ("gift_property_value", *(["donor_relationship"] if implied else []))
    return [*assignments(edits | as_values(implied)), *(d for d in doubts if d.question.slot not in settled)]


def _as_history(case: Case, scene: Scene) -> Changes:
    """In "3년 전에 3천 받았는데 얼마까지 돼요?" the gift that was told is past, and the one in question is to come."""
    rough = case.date_so_far.period(scene.today) if case.date_so_far else None
    period = (case.gift_date, case.gift_date) if case.gift_date else rough
    is_recent = case.gift_date is not None and case.gift_date > scene.today - _LONG_BEFORE
    if case.planned or is_recent or (period is None and not scene.has("again", "earlier", "ever")):
        return {}
    return {"other_gifts": (*(case.other_gifts or ()), OtherGift(link=case.link, value=case.value, period=period))}


def _implied_link(case: Case, scene: Scene) -> Changes:
    """The donor of the earlier gifts, or the one person named: with no verb, money goes down the generations."""
    links = [gift.link for gift in case.other_gifts or () if gift.link]
    people = [token.person for _, token in scene.find(PERSON) if token.person and not token.person.is_speaker]
    if not links and len(people) == 1 and not scene.has("give", "give_freely"):
        links = links_of(scene, [Parties(SPEAKER, people[0]) if people[0].is_junior else Parties(people[0], SPEAKER)])
    return {"link": links[0], "speaker_gives": speaker_gives(links[0])} if len(set(links)) == 1 else {}
