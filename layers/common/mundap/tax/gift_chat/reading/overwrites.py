"""Follow-ups whose sum would replace the gift's value although they are about a part of it, or a total."""

from mundap.korean.kinship import SPEAKER
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Particle
from mundap.korean.writing import attach, won_in_words
from mundap.tax.gift_chat.case import OtherGift
from mundap.tax.gift_chat.reading import doubts, links, others
from mundap.tax.gift_chat.reading.doubts import Candidate
from mundap.tax.gift_chat.reading.gifts import Gifts
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.reading.sums import Role
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS

TAX_SIZED = 5
"""A bare sum this many times smaller than the value is as likely to be the tax on it."""
_VALUE = ("value", "gift_property_value", "dealing", "deemed", "basis")


def checked(scene: Scene, gifts: Gifts, found: Findings) -> Findings:
    case, new = scene.case, found.changes.get("value")
    if case.value and (restated := _with_the_others_included(scene, case.value) or _no_more_than(scene)):
        return restated
    if not (case.value and new) or new == case.value or scene.has("this_time", "instead", "change"):
        return found
    if gifts.earlier and not gifts.present and not scene.has("value"):
        return found.without(*_VALUE)  # 2022년에 주식 2천 받았는데 지금은 5천이에요
    if "other_gifts" in found.changes or scene.asked in ("gift_property_value", "which_place"):
        return found
    if case.gift_date and _is_long_before(scene, found) and not gifts.present:
        return others.same_or_another(case, found.changes, same_taker=True)  # 죄송해요 있었어요 2022년에 3천
    as_read, as_it_is = (f"이번 증여를 {won_in_words(new)}으로 고칠게요", found.changes), doubts.as_it_is(case.value)
    if new < case.value and _names_a_part(scene, new):
        question = f"{attach(won_in_words(new), '은/는')} 앞서 말씀하신 {won_in_words(case.value)}의 일부인가요?"
        candidates = [as_it_is, *_as_a_part(scene, case.value, found), as_read]
        return Findings(doubts=[doubts.doubt("which_place", question, candidates)])
    beside = sum(gift.value or 0 for gift in case.other_gifts or ())
    if new in (case.value + beside, case.value - (case.debt or 0)) and not scene.corrects:
        meaning = "다른 증여까지 합친" if new > case.value else "채무를 뺀"
        question = f"{attach(won_in_words(new), '은/는')} {meaning} 금액과 같아요. 이번 증여의 금액을 바꿀까요?"
        return Findings(doubts=[doubts.whether(question, as_read, as_it_is)])
    if new == beside and len(case.other_gifts or ()) > 1 and not (scene.corrects or gifts.present):
        question = f"{attach(won_in_words(new), '은/는')} 다른 증여의 합계와 같아요. 이번 증여의 금액을 바꿀까요?"
        return Findings(doubts=[doubts.whether(question, as_read, as_it_is)])
    if not (gifts.present or scene.corrects or scene.has("value")) and _may_be_a_remark(scene, case.value, new):
        return Findings(doubts=[doubts.whether("이번 증여의 금액을 바꿀까요?", as_read, as_it_is)])
    return found


def _may_be_a_remark(scene: Scene, value: int, new: int) -> bool:
    """The tax read back, "485만원"; a line of the table; the price of a house, when the gift was money."""
    of_the_table = any(token.kind.startswith("about_") for clause in scene.clauses for token in clause.tokens)
    of_a_purchase = scene.case.asset is None and any(found.role is Role.ASSET for found in scene.sums)
    return of_the_table or of_a_purchase or (scene.case.gift_date is not None and new * TAX_SIZED <= value)


def _is_long_before(scene: Scene, found: Findings) -> bool:
    rough, day = found.changes.get("date_so_far"), scene.case.gift_date
    return bool(rough and rough.year and day and rough.year < day.year)


def _with_the_others_included(scene: Scene, value: int) -> Findings | None:
    """그거 포함해서 1억이에요 would count the earlier gift twice."""
    beside = sum(gift.value or 0 for gift in scene.case.other_gifts or ())
    totals = [found.amount.won for found in scene.sums] or [value]
    includes = any(t.text.startswith("포함") and not t.negated for clause in scene.clauses for t in clause.tokens)
    total = totals[0] if includes and len(totals) == 1 and not (scene.asks or scene.has(DATE)) else None
    if not (beside and total and total > beside) or total - beside == value:
        return None
    own = (f"이번 증여는 {won_in_words(total - beside)}이에요", {"value": total - beside})
    question = f"{won_in_words(total)}에 다른 증여 {won_in_words(beside)}이 들어 있나요?"
    return Findings(doubts=[doubts.whether(question, own, doubts.as_it_is(value))])


def _no_more_than(scene: Scene) -> Findings | None:
    """아직 5천밖에 안 받았어요"""
    if not scene.denies(*GIFT_VERBS) or scene.asked in ("prior_gifts", "other_gift") or scene.has(DATE, "earlier"):
        return None
    only = next((token.amount for _, token in scene.find(AMOUNT) if "밖에" in token.tail), None)
    return Findings(doubts=[doubts.which_value(only)]) if only else None


def _names_a_part(scene: Scene, won: int) -> bool:
    """그중 2천은; 1억 중에 5천은; 5천은 계좌로."""
    sums = [token for _, token in scene.find(AMOUNT) if token.amount]
    out_of = any(token.tail.startswith("중") for token in sums)
    set_apart = any(t.amount and t.amount.won == won and t.particle is Particle.TOPIC and t.tail != "만" for t in sums)
    return scene.has("of_it") or out_of or set_apart


def _as_a_part(scene: Scene, whole: int, found: Findings) -> list[Candidate]:
    case, part, link = scene.case, found.changes["value"], found.changes.get("link")
    named = [token.person for _, token in scene.find(PERSON) if token.person and token.person.is_senior]
    if link is None and len(named) == 1 and case.speaker_gives is False:  # 그중 3천은 할머니 돈이에요
        link = links.between(scene, named[0], SPEAKER).changes.get("link")
    rest = whole - part
    candidates: list[Candidate] = [(f"나머지 {won_in_words(rest)}만 증여예요", {"value": rest})]
    if link and case.link and link.taker_path == case.link.taker_path and not link.same_donor(case.link):
        other = case.as_other_gift().updated_by(OtherGift(link=link, value=part))
        label = f"그중 {attach(won_in_words(part), '은/는')} {attach(link.giver, '이/가')} 준 거예요"
        candidates.insert(0, (label, {"value": rest, "other_gifts": (*(case.other_gifts or ()), other)}))
    elif link and case.link and link.giver != case.link.giver:
        candidates.append((others.ON_TOP, others.in_addition(case, found.changes | {"link": link})))
    return candidates
