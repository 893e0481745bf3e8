# ruff: noqa: E501
"""A what-if or a planning question about a finished case, which stays as it is."""

import re
from dataclasses import replace

from mundap.dialogue.commands import Command, Inform, Set, assignments
from mundap.dialogue.skill import Claim, Reading
from mundap.dialogue.wording import join
from mundap.korean.text import Text
from mundap.korean.tokens import AMOUNT, DATE, PERSON
from mundap.tax import what_if
from mundap.tax.gift_chat import general, not_gifts
from mundap.tax.gift_chat.case import Case, Dealing, Kind
from mundap.tax.gift_chat.reading.reader import read
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_plans import stance
from mundap.tax.gift_plans.advice import AS_IT_STANDS, Advice, Variant
from mundap.tax.gift_plans.after_tax import another_pays, donor_pays
from mundap.tax.gift_plans.answers import answer_to
from mundap.tax.gift_plans.comparison import compare
from mundap.tax.gift_plans.drafts import Draft
from mundap.tax.gift_plans.parties import is_the_recipient, payer_in, relinked
from mundap.tax.gift_plans.suppositions import variants_in
from mundap.tax.gift_plans.turn import GENERAL, NOT_GIFTS, Turn, doubts, edited, edits_of, goal_of, remark
from mundap.tax.statement import DISCLAIMER
from mundap.tax.what_if import OFFERS, Ask
from mundap_shared.records import Json

_AS_SUPPOSED = "말씀하신 조건"
_IF_A_SUM = re.compile("(?<=[천백만억])일(?=때|땐|경우|시)")
"""In 9천일 때 the 일 is "to be", and counts no days."""


def read_beside(turn: Turn, *, is_marked: bool) -> Reading | None:
    """Facts that lead up to the question are stored first: 사실 2억인데 할머니가 주면?

    A message that is not marked as a plan or a supposition only wonders about something.
    """
    text, base = turn.scene.text, _draft_of(turn.scene.case, turn)
    if base is None:
        return None
    stated, asked = (_scene_of(part, turn.scene) for part in what_if.stated_and_asked(text, any_question=not is_marked))
    if not (stance.is_a_plan(turn) or stance.supposes(turn, asked)):
        return None
    told = read(stated) if stated.clauses and turn.ask not in (Ask.EXPLANATION, Ask.NET) else Reading()
    case = edited(base.facts, told.commands)
    now = _draft_of(case, turn)
    if now is None or doubts(told):
        return told

    ask, advice = _advice(turn, now, asked)
    if advice is None:
        if ask is Ask.DONOR_PAYS and not stated.clauses:
            return Reading(Claim.ASIDE, [general.answer("taxpayer", base.today)], GENERAL)
        if not stated.clauses:
            return _unread_supposition(base, turn) if is_marked or edits_of(turn.ordinary.commands) else None
        # The ordinary reader may answer, unless it would store what was only asked about.
        leaks = asked.has(AMOUNT, DATE, PERSON) and edited(base.facts, turn.ordinary.commands) not in (case, base.facts)
        return told if leaks else None
    commands = assignments(edits_of(told.commands)) if case != base.facts else []
    if ask is Ask.EXPLANATION and turn.ordinary.intent == GENERAL:
        if not what_if.points_at_the_result(text):
            return None
        commands += [command for command in turn.ordinary.commands if isinstance(command, Inform)]
    return _saying(advice, commands, ask)


def _draft_of(case: Case, turn: Turn) -> Draft | None:
    return Draft.of(case, turn.scene.today) if turn.can_calculate(case) else None


def _advice(turn: Turn, base: Draft, asked: Scene) -> tuple[Ask | None, Advice | None]:
    ask = turn.ask
    if ask is Ask.DONOR_PAYS:
        return ask, _when_another_pays(base, asked)
    goal = goal_of(turn.scene, ask, base.value) if ask else None
    if goal and goal.finds_the_value:
        variants = variants_in(_without_the_goal(asked), base, without=[AMOUNT])
        return ask, answer_to(goal, base, variants[0].gifts[-1] if variants else base)
    # 나눠 받으면 줄일 수 있어요? is about that one way.
    # 할머니가 주면 왜 더 많아요? is answered by the comparison, which gives its reason.
    may_compare = ask is Ask.SAVINGS or (
        ask is Ask.EXPLANATION and (turn.form.values.get(OFFERS) or not asked.has(AMOUNT))
    )
    names_a_way = ask is None or (may_compare and what_if.is_hypothetical(asked.text))
    variants = _variants(turn, base, asked) if names_a_way else []
    if goal and all(variant.label == AS_IT_STANDS for variant in variants):
        return ask, answer_to(goal, base, base)
    return None, compare(base, variants) if variants else None


def _without_the_goal(scene: Scene) -> Scene:
    """In "전세금 2억을 세금 제하고 맞추려면?" the sum is no debt, and 제 is no person."""
    kept = (
        (clause, tuple(token for token in clause.tokens if not (token.amount or token.written.startswith("제하"))))
        for clause in scene.clauses
    )
    return scene.with_only([replace(clause, tokens=tokens) for clause, tokens in kept if tokens])


def _variants(turn: Turn, base: Draft, asked: Scene) -> list[Variant]:
    if asked.has(*NOT_GIFTS) or (base.facts.deemed and asked.has(AMOUNT)):
        return []
    # 1억 넘으면 세율이 올라요? is about the rules.
    is_general = turn.ordinary.intent == GENERAL and asked.has(
        "about_rates", "about_instalments", "about_penalties", "about_filing"
    )
    is_a_threshold = re.search("넘|이상|초과|이하|미만|부터", asked.text.chars) or not asked.has("about_rates")
    return [] if is_general and is_a_threshold and not asked.has(*GIFT_VERBS) else variants_in(asked, base)


def _when_another_pays(base: Draft, asked: Scene) -> Advice | None:
    """None when it is the recipient who pays, as they would anyway."""
    payer = payer_in(asked)
    if payer and is_the_recipient(payer, base.link):
        return None
    variants = variants_in(asked, base, without=[PERSON])
    gift = variants[0].gifts[-1] if variants and asked.has(AMOUNT, DATE) and asked.has(*GIFT_VERBS) else base
    link = next(iter(relinked(asked, base.link, payer, None)), base.link)
    return donor_pays(base, gift) if link.same_donor(base.link) else another_pays(gift, link)


def _unread_supposition(base: Draft, turn: Turn) -> Reading | None:
    """Whatever the ordinary reader would store is compared instead, since a supposition stores nothing."""
    scene, ordinary = turn.scene, turn.ordinary
    case = edited(base.facts, ordinary.commands)
    lent = Dealing(kind=Kind.LOAN, amount=base.value) if scene.has("borrow", "lend", "loan") else None
    if dealing := case.dealing or lent:
        return _as_a_dealing(base, dealing)
    if case == base.facts and not doubts(ordinary):
        return None
    draft = _draft_of(case, turn)
    if draft and draft.request != base.request:
        return _saying(compare(base, [Variant(_AS_SUPPOSED, (draft,))]), [], None)
    if case.asset and case.asset != base.facts.asset:
        same = f"평가액이 같으면 재산의 종류가 달라도 증여세는 같아요. {general.VALUATION[case.asset]} 취득세와 양도소득세는 따로예요."
        return Reading(Claim.ASIDE, [general.with_sources(same, ("valuation",))], GENERAL)
    return remark(
        '어떤 경우와 비교할지 읽지 못해 원래 계산을 그대로 두었어요. "2억이면?", "할머니가 주면?"처럼 말씀해 주세요.'
    )


def _as_a_dealing(base: Draft, dealing: Dealing) -> Reading:
    """A loan or a sale instead: its rule, and the tax on its gain if it has one."""
    rule, gain = not_gifts.explanation(dealing, base.day), not_gifts.benefit(dealing, base.day)
    if gain is None or not gain.gift_value:
        return Reading(Claim.ASIDE, [rule], GENERAL)
    deemed = base.in_cash().given(deemed=dealing).worth(gain.gift_value)
    return _saying(compare(base, [Variant(_AS_SUPPOSED, (deemed,))]), [rule], None)


def _saying(advice: Advice, commands: list[Command], ask: Ask | None) -> Reading:
    metadata: Json = {"planning": ask.value if ask else "what_if", **what_if.as_metadata(advice.rows)}
    if ask is Ask.EXPLANATION:
        metadata["explains"] = True
    # Changed facts are followed by the new result, and an explanation leaves the whole form as it is.
    if edits_of(commands) or ask is Ask.EXPLANATION:
        return Reading(Claim.OPENS, [*commands, Inform(advice.text, tuple(advice.citations))], metadata=metadata)
    said = Inform(join([advice.text, f"_{DISCLAIMER}_"]), tuple(advice.citations))
    offers = Set(OFFERS, [choice.model_dump(mode="json") for choice in advice.offers])
    return Reading(Claim.OPENS, [*commands, said, offers], metadata=metadata)


def _scene_of(part: Text, whole: Scene) -> Scene:
    text = replace(part, chars=_IF_A_SUM.sub("면", part.chars))
    return whole if text == whole.text else Scene.of(text, whole.case, whole.asked, whole.today)
