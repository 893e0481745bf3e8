"""A date, a sum or a party whose slot is named, and which of the gifts on the form it belongs to."""

from collections.abc import Iterator

from mundap.korean.kinship import SPEAKER, Person
from mundap.korean.text import Text
from mundap.korean.tokens import AMOUNT, DATE, PERSON
from mundap.korean.when import When
from mundap.korean.writing import won_in_words
from mundap.tax.gift_chat.case import Changes, OtherGift
from mundap.tax.gift_chat.inputs import is_settled
from mundap.tax.gift_chat.reading import doubts, links, others, targets
from mundap.tax.gift_chat.reading.days import read_date
from mundap.tax.gift_chat.reading.doubts import Candidate
from mundap.tax.gift_chat.reading.gifts import Gifts
from mundap.tax.gift_chat.reading.phrases import is_all, rows
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.reading.statements import Act, NotPlainError, Owner, Statement
from mundap.tax.gift_chat.reading.sums import Role
from mundap.tax.gift_chat.reading.values import read_value

KINDS = {
    "gift_date": (DATE,),
    "value": (AMOUNT,),
    **dict.fromkeys(("donor", "recipient", "relationship"), (PERSON,)),
    "earlier_gift": (DATE, AMOUNT),
}
"""The slots, and what their values are made of."""
_SAY_WHICH_GIFT = "이번 증여와 이전 증여 중 어느 쪽인지, 정확한 값과 함께 다시 말씀해 주세요."


def read(scene: Scene, statements: list[Statement]) -> Findings:
    # Other gifts have no recipient of their own.
    usual = Owner.PRESENT if any(said.slot == "recipient" for said in statements) else None
    by_owner: dict[Owner | None, list[Statement]] = {}
    for said in statements:
        by_owner.setdefault(Owner.EARLIER if said.slot == "earlier_gift" else said.owner or usual, []).append(said)
    found = Findings()
    for owner, own in by_owner.items():
        found += _of_a_gift(scene.after(found.changes), own, owner)
    return found


def _of_a_gift(scene: Scene, statements: list[Statement], owner: Owner | None) -> Findings:
    if [(said.slot, said.act) for said in statements] == [("earlier_gift", Act.REMOVE)]:
        return Findings(_without_earlier_gifts(scene))
    if len({said.slot for said in statements}) < len(statements):
        raise NotPlainError
    present = Findings()
    new: Changes = {}
    replaced: Changes = {}
    for said in statements:
        alone = said.alone(scene, KINDS[said.slot], "donor_relationship")
        present += _party(alone, said, statements) if alone.has(PERSON) else _date_and_value(alone)
        new |= told_in(alone, year=_year_in_question(scene, said))
        replaced |= told_in(alone, denied=True)
    told, old = OtherGift(link=present.changes.get("link"), **new), OtherGift(**replaced)
    if any(said.act is Act.ADD for said in statements):
        return _added(scene, told, owner)
    return _placed(scene, statements, owner, present, (old, told))


def _placed(
    scene: Scene, statements: list[Statement], owner: Owner | None, present: Findings, values: tuple[OtherGift, ...]
) -> Findings:
    """`present` is how they read as the present gift's, and `values` what they replace and what they are."""
    case, (old, told) = scene.case, values
    says_so = any(said.act is Act.CHANGE for said in statements) or scene.has("oops", "change", "actually")
    corrects = says_so or bool(others.parts(old))
    places = list(_places(scene, statements, owner, told, corrects=corrects))
    is_present = owner is not Owner.EARLIER
    if old.value and (holders := [i for i, gift in enumerate(case.other_gifts or ()) if gift.value == old.value]):
        places = [targets.amending(case, index, told) for index in holders]
        is_present = is_present and old.value == case.value
    elif old.value and old.value == case.value and is_present:
        places = []
    elif not corrects and owner is not Owner.PRESENT and _answers_about_another_gift(scene, told):
        return Findings(others.added(scene, [told]))
    if is_present and not places:
        return present
    if not others.parts(told) or (is_present and present.doubts):
        return Findings(doubts=[doubts.doubt("which_place", _SAY_WHICH_GIFT, [])])
    if not is_present and len(places) == 1:
        return Findings(places[0][1])
    return Findings(doubts=[targets.which_place(present.changes if is_present else None, places)])


def _year_in_question(scene: Scene, said: Statement) -> int | None:
    """A day with no year corrects the other gift within its own year."""
    years = {day.year for gift in scene.case.other_gifts or () for day in gift.period or ()}
    return years.pop() if len(years) == 1 and said.act is not Act.ADD else None


def told_in(alone: Scene, *, denied: bool = False, year: int | None = None) -> Changes:
    """The value and the period of a gift, as far as they are given."""
    told: Changes = {}
    for _, token in alone.find(AMOUNT, DATE, denied=denied):
        if token.amount:
            told.setdefault("value", token.amount.won)
        elif when := token.when:
            told.setdefault("period", (when.within(When(year)) if when.month else when).period(alone.today))
    return {name: value for name, value in told.items() if value is not None}


def _date_and_value(alone: Scene) -> Findings:
    if any(found.role is not Role.PLAIN for found in alone.sums):
        raise NotPlainError
    return read_value(alone, Gifts([], [], [])) + read_date(alone, [], None)


def _party(alone: Scene, said: Statement, statements: list[Statement]) -> Findings:
    """The side that is not named stays as it is."""
    link, named = alone.case.link, alone.find(PERSON)[0][1].person or SPEAKER
    sides = {other.slot: other.spelled_out for other in statements}
    if {"donor", "recipient"} <= sides.keys():
        both = Text.of(f"증여자: {sides['donor']}, 수증자: {sides['recipient']}")
        found = links.read_link(Scene.of(both, alone.case, None, alone.today), [])
    elif said.slot == "relationship":
        # On a tax return, "관계: 자" says that the recipient is the donor's child.
        is_two_way = said.value in rows("kin") and not alone.case.speaker_gives
        found = links.read_link(alone.after({"link": None, "speaker_gives": None} if is_two_way else {}), [])
    elif said.slot == "donor":
        taker = Person(link.taker, (link.taker_path,)) if link and link.taker_path else SPEAKER
        found = links.between(alone, named, taker)
    else:
        found = links.between(alone, links.giver_of(link) if link else SPEAKER, named)
    if not found:
        raise NotPlainError
    new = found.changes.get("link")
    return found + Findings({"parent_died": None} if link and new and new.path != link.path else {})


def _gift_in_question(scene: Scene) -> OtherGift | None:
    day, known = scene.case.gift_date or scene.today, scene.case.other_gifts or ()
    return next((gift for gift in known if scene.asked == "other_gift" and not is_settled(gift, day)), None)


def _without_earlier_gifts(scene: Scene) -> Changes:
    """The one that is being asked about, or else all."""
    asked, known = _gift_in_question(scene), scene.case.other_gifts or ()
    kept = (gift for gift in known if gift.also_due or (asked is not None and gift is not asked))
    return {"other_gifts": tuple(kept), "no_more_gifts": True}


def _answers_about_another_gift(scene: Scene, told: OtherGift) -> bool:
    """Whether it brings something that the gift in question still lacks."""
    gift = _gift_in_question(scene)
    if gift is None:
        return False
    return bool(others.parts(told) - others.parts(gift)) or (told.period is not None and gift.day is None)


def _places(
    scene: Scene, statements: list[Statement], owner: Owner | None, told: OtherGift, *, corrects: bool
) -> Iterator[Candidate]:
    """Where else than in the present gift the values could go. Only what a gift has can be corrected."""
    case, known = scene.case, scene.case.other_gifts or ()
    named = {{"gift_date": "period", "value": "value"}.get(said.slot, "link") for said in statements}
    if owner is Owner.EARLIER:
        yield from (targets.amending(case, index, told) for index in range(len(known)))
        if not known or (not corrects and told.period and told.value):
            yield targets.as_an_earlier_gift(scene, told)
    elif owner is None and (corrects or named <= others.parts(case.as_other_gift())):
        yield from (
            targets.amending(case, index, told) for index, gift in enumerate(known) if named & others.parts(gift)
        )
        if not corrects and scene.asked == "prior_gifts" and (len(statements) > 1 or scene.affirms):
            yield targets.as_an_earlier_gift(scene, told)
        if not corrects and len(statements) == 1 and is_all("answers", "loose_name", statements[0].name):
            yield from _as_an_answer(scene, told)


def _as_an_answer(scene: Scene, told: OtherGift) -> Iterator[Candidate]:
    if scene.asked == "secured_debt" and told.value is not None:
        yield targets.as_the_debt(told)
    if scene.asked in ("marriage_date", "childbirth_date") and told.period:
        yield targets.as_a_life_event(scene.asked.removesuffix("_date"), told)


def _added(scene: Scene, told: OtherGift, owner: Owner | None) -> Findings:
    case = scene.case
    if owner is Owner.EARLIER:
        return Findings(others.added(scene, [told]))
    if not (case.value and told.value and others.parts(told) == {"value"}):
        raise NotPlainError
    candidates = [
        (f"이번 증여가 모두 {won_in_words(case.value + told.value)}이에요", {"value": case.value + told.value}),
        (others.ON_TOP, others.in_addition(case, {"value": told.value})),
    ]
    return Findings(doubts=[doubts.doubt("which_gift", "더하신 금액은 앞의 증여와 어떤 관계인가요?", candidates)])
