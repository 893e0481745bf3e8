"""One message beside the form, with what both the ordinary reader and planning make of it."""

from collections.abc import Iterable
from functools import cached_property

from mundap.dialogue.commands import Clarify, Clear, Command, Inform, Set
from mundap.dialogue.skill import Claim, Reading
from mundap.dialogue.state import Form
from mundap.korean.tokens import AMOUNT, Token
from mundap.tax import what_if
from mundap.tax.gift_chat import questions
from mundap.tax.gift_chat.case import Case
from mundap.tax.gift_chat.reading.reader import read
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_plans.goals import NAMES_A_SUM, Goal
from mundap.tax.gift_plans.open_plans import goal_in
from mundap.tax.gift_plans.parties import names_another_payer
from mundap.tax.what_if import Ask
from mundap_shared.errors import MundapError, invalid
from mundap_shared.records import Json

GENERAL = "general_info"
NOT_GIFTS = ("borrow", "lend", "loan", "interest", "buy", "sell", "sale", "monthly", "support", "wedding", "give_back")
_ABOUT_THE_PAST = ("prior_gifts", "other_gift")


class Turn:
    def __init__(self, scene: Scene, form: Form) -> None:
        self.scene = scene
        self.form = form
        self.goal = goal_in(form)
        self.is_finished = scene.case.gift_date is not None and self.can_calculate(scene.case)
        """Whether the stored gift has a result."""

    def can_calculate(self, case: Case) -> bool:
        """Today stands in for a date that is lacking."""
        return not case.dealing and questions.is_complete(case, case.gift_date or self.scene.today, self.form.skipped)

    @cached_property
    def ask(self) -> Ask | None:
        ask = what_if.planning_question(self.scene.text, beside_a_result=self.is_finished)
        link = self.scene.case.link
        if ask is None and self.is_finished and link and names_another_payer(self.scene, link):
            ask = Ask.DONOR_PAYS
        if ask is None:
            return None
        dealings = {token.kind for _, token in self.scene.find(*NOT_GIFTS)}
        if ask is Ask.SAVINGS and "싸게" in self.scene.text.chars:
            dealings.discard("sale")  # It is the tax that should be cheap.
        return None if dealings and ask is not Ask.NET else ask

    @cached_property
    def ordinary(self) -> Reading:
        """Earlier gifts are read as such only beside a present one, so one stands in while the value is solved for."""
        scene, case = self.scene, self.scene.case
        is_solving = self.goal and case.value is None
        if is_solving and scene.asked in _ABOUT_THE_PAST and not what_if.is_hypothetical(scene.text):
            reading = read(scene.after({"gift_date": case.gift_date or scene.today, "value": 1}))
            if edits_of(reading.commands).keys() & {"other_gifts", "value"} == {"other_gifts"}:
                return reading
        return read(scene)


def edits_of(commands: Iterable[Command]) -> Json:
    edits = (command for command in commands if isinstance(command, Set | Clear))
    return {edit.slot: edit.value if isinstance(edit, Set) else None for edit in edits}


def edited(case: Case, commands: Iterable[Command]) -> Case:
    edits = edits_of(commands)
    return Case.model_validate(case.model_dump(mode="json") | edits) if edits else case


def doubts(reading: Reading) -> bool:
    return any(isinstance(command, Clarify) for command in reading.commands)


def remark(text: str) -> Reading:
    return Reading(Claim.ASIDE, [Inform(text)])


def unclear(message: str) -> MundapError:
    return invalid({"supposition": message})


def sum_named(scene: Scene, ask: Ask) -> Token | None:
    """The sum that follows 세후 or 세금, or else the last one."""
    sums = [token for _, token in scene.find(AMOUNT)]
    cues = [token.start for _, token in scene.find("net") or scene.find("tax")]
    following = [token for token in sums if cues and token.start > cues[0]]
    return next(iter(following or sums[::-1]), None) if ask in NAMES_A_SUM else None


def goal_of(scene: Scene, ask: Ask, stored: int = 0) -> Goal:
    """With no sum named, an after-tax sum is the stored value: 이 돈이 고스란히 남으려면?"""
    if ask not in NAMES_A_SUM:
        return Goal(ask=ask)
    named = sum_named(scene, ask)
    if named is None and stored and ask is Ask.NET:
        return Goal(ask=ask, amount=stored)
    # 500만원 이하 and 3억 이상 are open-ended, and so is a goal.
    readings = named.amount.readings if named and named.amount else ()
    if len(readings) != 1 or not readings[0]:
        raise unclear('금액을 정확히 알려 주세요. 예: "세후 1억 2,500만원을 받으려면?"')
    return Goal(ask=ask, amount=readings[0])
