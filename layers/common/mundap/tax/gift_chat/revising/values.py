"""The gift's value restated, moved by a difference, or raised by more that was given with it."""

from mundap.korean.tokens import DATE, PERSON, Particle
from mundap.tax.gift_chat.case import Changes
from mundap.tax.gift_chat.reading.overwrites import TAX_SIZED
from mundap.tax.gift_chat.reading.sums import ASSET_ROLES, ASSETS, Role, sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS
from mundap.tax.gift_chat.revising.figures import NAMES_THE_VALUE, Figure, are_near
from mundap.tax.gift_chat.revising.message import Fit, Message
from mundap.tax.gift_chat.revising.revision import UNREAD, Revision, certainty


def of_the_value(figure: Figure, won: int) -> Revision:
    case = figure.case
    if figure.old & {case.debt, *(gift.value for gift in case.other_gifts or ())} - {case.value, None}:
        return UNREAD
    way = figure.way() or int(figure.comes_on_top())
    return _moved(figure, way * won) if way else _restated(figure, won)


def _moved(figure: Figure, by: int) -> Revision:
    message, case = figure.message, figure.case
    if (new := (case.value or 0) + by) <= 0:
        return UNREAD
    is_given = bool(figure.remark.find(*GIFT_VERBS, "take_over"))
    with_it = by > 0 and (message.says("same_day", "adds") or _names_the_day(message))
    is_measured = bool(figure.way()) and _is_measured(figure)
    # 같은 날 may be the day of another gift on the form.
    is_this_gift = not case.other_gifts or message.scene.has("this_time") or _names_the_day(message)
    is_its = _is_the_values(figure) or (is_given and not case.other_gifts)
    is_sure = (with_it and is_this_gift) or (is_measured and is_its)
    is_sure = is_sure and figure.fit >= _fit_needed(figure, is_given_with_it=with_it and is_given)
    changes: Changes = {"value": new}
    if with_it and not case.asset and (assets := figure.remark.find(*ASSETS)):
        changes["asset"] = assets[0].kind
    is_likely = (with_it or is_measured) and (figure.fit >= Fit.LOOSE or is_given)
    is_sure = is_sure and not (message.says("today") or _goes_elsewhere(figure))
    return Revision(changes, certainty(is_sure=is_sure, is_likely=is_likely))


def _fit_needed(figure: Figure, *, is_given_with_it: bool) -> Fit:
    """The plainer it is that a sum moves the value, the less the words around it matter."""
    if is_given_with_it and figure.sum.role is Role.ASSET:
        return Fit.UNNAMED
    is_plain = is_given_with_it or figure.message.says("comparison") or figure.is_misstated() or figure.is_ordered()
    return Fit.LOOSE if is_plain else Fit.PLAIN


def _goes_elsewhere(figure: Figure) -> bool:
    """그날 아버지한테 100만원 보냈어요, of a gift from him."""
    towards = [token.person for token in figure.remark.find(PERSON) if token.particle is Particle.TO]
    link = figure.case.link
    is_back = any(person and link and not link.is_to(person) for person in towards)
    return is_back and bool(figure.remark.find("give", "give_freely"))


def _is_measured(figure: Figure) -> bool:
    """From the value on the form. A plain 2천 더 받았어요 may be another gift."""
    message, remark = figure.message, figure.remark
    if (
        message.says("comparison", "mistake", "source", "request", "insists")
        or figure.is_from_a_sum
        or figure.is_misstated()
    ):
        return True
    is_appraised = bool(remark.find("market", "appraise") and remark.find("come_out"))
    is_unexpected = message.says("expectation") and (_is_named(figure) or bool(remark.find(*GIFT_VERBS)))
    return is_appraised or is_unexpected or figure.is_ordered()


def _is_named(figure: Figure) -> bool:
    return any(word.kind in NAMES_THE_VALUE for word in figure.own) or figure.case.value in figure.old


def _is_the_values(figure: Figure) -> bool:
    """It is named as the value, or the form has no other sum."""
    case = figure.case
    apart = [remark for remark in figure.message.remarks if not (sums_in(remark) or remark.is_question)]
    named_apart = any(remark.find("market", "appraise", "this_time", *ASSETS) for remark in apart)
    return _is_named(figure) or named_apart or not (case.debt or case.other_gifts)


def _restated(figure: Figure, won: int) -> Revision:
    message, case = figure.message, figure.case
    # Not the price of a house, when the gift was money, and not 5천은, which is a part.
    is_of_its_kind = figure.sum.role not in ASSET_ROLES or bool(case.asset)
    is_a_part = figure.token.particle is Particle.TOPIC and figure.token.tail != "만"
    is_said = _is_corrected_outright(figure, won) if message.corrects else _is_stated(figure, won)
    is_sure = is_said and is_of_its_kind and not is_a_part and (_is_the_values(figure) or _fits_no_other(figure, won))
    may_be_said = message.corrects or (message.may_correct and figure.fit >= Fit.LOOSE and not message.says("today"))
    changes: Changes = {"value": won, **({"basis": "market"} if figure.sum.role is Role.MARKET else {})}
    return Revision(changes, certainty(is_sure=is_sure, is_likely=may_be_said and are_near(won, case.value or 0)))


def _fits_no_other(figure: Figure, won: int) -> bool:
    """A debt is never more than the value."""
    case, value = figure.case, figure.case.value or 0
    if not case.other_gifts:
        return won > value or figure.is_sized_like(value, case.debt)
    is_far_from_them = not any(are_near(won, gift.value or 0) for gift in case.other_gifts)
    return won > value and are_near(won, value) and is_far_from_them and figure.message.says("source")


def _is_corrected_outright(figure: Figure, won: int) -> bool:
    if are_near(won, figure.case.value or 0):
        return figure.fit >= Fit.LOOSE or figure.case.value in figure.old
    return figure.fit is Fit.PLAIN and not figure.remark.find("exist")


def _is_stated(figure: Figure, won: int) -> bool:
    """With no word for a mistake, the sum must be of the value's size."""
    message, value = figure.message, figure.case.value or 0
    if message.says("today") or not _is_not_a_total(figure, won):
        return False
    is_near, is_asserted = are_near(won, value), figure.is_what_it_is()
    if figure.fit is Fit.LOOSE:
        has_a_sign = message.says("source", "insists", "apology", "comparison")
        return is_near and is_asserted and has_a_sign and not figure.remark.find("exist")
    is_sized = won * TAX_SIZED > value and (message.may_correct or (is_asserted and _is_named(figure)))
    return figure.fit is Fit.PLAIN and (is_sized or (is_near and is_asserted and _is_explained(figure)))


def _is_explained(figure: Figure) -> bool:
    """찍힌 건 1억 9천이네요 is no answer to the question about earlier gifts, as a bare sum may be."""
    message = figure.message
    if message.whole.affirms or message.scene.has("exist") or message.scene.mentions("not"):
        return False
    words = [token for remark in message.remarks for token in remark.tokens if token.kind != "filler"]
    is_bare = len(words) == 1 and not figure.token.is_past
    return not is_bare and all(message.fit(remark) > Fit.FOREIGN for remark in message.remarks)


def _is_not_a_total(figure: Figure, won: int) -> bool:
    case = figure.case
    beside = sum(gift.value or 0 for gift in case.other_gifts or ())
    includes = any(token.text.startswith("포함") for token in figure.remark.tokens)
    return not includes and won not in ((case.value or 0) + beside, (case.value or 0) - (case.debt or 0), beside)


def _names_the_day(message: Message) -> bool:
    day = message.case.gift_date
    whens = [token.when for _, token in message.scene.find(DATE) if token.when]
    return bool(day) and any(when.period(message.scene.today) == (day, day) for when in whens)
