"""The quantity of one line, after everything that a message says of it."""

from collections.abc import Sequence
from decimal import Decimal

from mundap.labor.chat.chatter.clauses import Kind, of_kind
from mundap.labor.chat.chatter.mentions import SIGNS, Mention, Sense
from mundap.labor.chat.chatter.nouns import is_a_strange_subject, is_harmless
from mundap.labor.chat.chatter.patterns import first_of, has
from mundap.labor.chat.estimate import Amount
from mundap.labor.chat.quantities import is_countable, moved
from mundap.labor.chat.stops import NotPlainError
from mundap_shared.frozen import replace

_FAR = 3
_HALF = Decimal("0.5")
_SMALL_SHARE = Decimal("0.35")


def results(old: Amount, said: Sequence[Mention], last_step: Decimal | None, *, corrects: bool) -> list[Amount]:
    """One when it is sure.

    `last_step` is the change before this one, if the message may be pointing at it. `corrects` is whether the message
    has a word of correction, without which a quantity that is nothing like the old one is asked about.
    """
    denied = [m.amount.quantity for m in said if m.sense is Sense.DENIED and m.amount.quantity != old.quantity]
    news = [m for m in said if m.sense is not Sense.DENIED]
    if news and news[-1].amount.quantity == old.quantity and has("words.confirms", news[-1].tail):
        news = [m for m in news if m.sense in (*SIGNS, Sense.GOAL)] or news[-1:]
    # The old quantity is often repeated beside the new one.
    news = [m for m in news if m.sense in SIGNS or m.amount.quantity != old.quantity] or news[-1:]
    if not news or not all(is_countable(mention.amount.quantity) for mention in news):
        raise NotPlainError
    if denied and last_step and denied == [abs(last_step)] and len(news) == 1:
        return [_amended(old, last_step, news[0])]
    is_near = news[-1].sense not in SIGNS and abs(news[-1].amount.quantity / old.quantity - 1) <= _SMALL_SHARE
    if denied and not (is_near or (last_step and denied == [old.quantity - last_step])):
        raise NotPlainError
    news = [_by_its_trend(mention, old) for mention in _once_each(news)]
    found = _in_turn(old, news, is_set_against=len(news) < len(said))
    is_far = found[0].unit == old.unit and not old.quantity / _FAR <= found[0].quantity <= old.quantity * _FAR
    if is_far and [m.sense for m in said] == [Sense.STATED] and len(found) == 1 and not (corrects or said[0].trend):
        found += filter(None, (moved(old, found[0], 1), old))
    return list(dict.fromkeys(found))


def _amended(old: Amount, step: Decimal, new: Mention) -> Amount:
    """In "방금 추가한 건 40이 아니라 60" the numbers are those of the last step."""
    quantity = old.quantity - step + new.amount.quantity.copy_sign(step)
    if new.amount.unit not in (None, old.unit) or not is_countable(quantity):
        raise NotPlainError
    return Amount(quantity=quantity, unit=old.unit)


def _by_its_trend(mention: Mention, old: Amount) -> Mention:
    """After "늘었어요", less than there was can only be the difference. After "줄었어요" it can be either."""
    if not mention.trend or mention.amount.unit not in (None, old.unit):
        return mention
    share, step = mention.amount.quantity / old.quantity, Sense.MORE if mention.trend > 0 else Sense.LESS
    if mention.follows("total") and (share > 1 or step is Sense.LESS):
        return mention
    if mention.is_of_a_part and (mention.follows("that") or mention.places):
        return replace(mention, sense=step)
    if step is Sense.MORE:
        is_a_step, is_the_whole = (
            share <= _HALF or (mention.is_of_a_part and share < 1),
            share > 1 and not mention.is_of_a_part,
        )
    else:
        is_a_step, is_the_whole = mention.is_of_a_part and share <= _SMALL_SHARE, 1 - _SMALL_SHARE <= share < 1
    return mention if is_the_whole else replace(mention, sense=step if is_a_step else Sense.UNCLEAR)


def _once_each(news: list[Mention]) -> list[Mention]:
    """In "50헤베 늘었어요. 50헤베 추가해 주세요" the second number is the first again."""
    kept = news[:1]
    for mention in news[1:]:
        last = kept[-1]
        is_elsewhere = mention.places and mention.sense in SIGNS and last.sense in SIGNS
        is_contrary = {last.sense, mention.sense} == set(SIGNS)
        if last.amount.quantity != mention.amount.quantity or is_elsewhere or is_contrary:
            kept.append(mention)
        elif last.sense not in SIGNS and mention.sense is not Sense.UNCLEAR:
            kept[-1] = mention
    return kept


def _in_turn(old: Amount, news: list[Mention], *, is_set_against: bool) -> list[Amount]:
    amount, offered, is_set = old, list[Amount](), False
    for at, mention in enumerate(news):
        new = Amount(quantity=mention.amount.quantity, unit=mention.amount.unit or old.unit)
        if sign := SIGNS.get(mention.sense):
            # "340헤베네요. 40헤베 늘었어요" tells one change twice.
            result = amount if is_set and moved(old, new, sign) == amount else moved(amount, new, sign)
            if result is None or offered:
                raise NotPlainError
            amount = result
        elif (
            mention.sense is Sense.GOAL
            or (new == old and not mention.is_also)
            or (_is_the_whole(mention, is_set_against) and (not at or _is_final(mention) or amount == new))
        ):
            amount, offered, is_set = new, [], True
        elif at:
            offered = _parts(old, news[: at + 1]) if is_set or offered else [new, amount]
        else:
            less = moved(old, new, -1) if mention.sense is Sense.UNCLEAR else None
            offered = [each for each in (new, moved(old, new, 1), less, old) if each]
    return offered or [amount]


def _is_final(mention: Mention) -> bool:
    return mention.follows("total") or has("words.confirms", mention.tail)


def _parts(old: Amount, news: list[Mention]) -> list[Amount]:
    """Several quantities may be the parts of the new one, or of what is added."""
    if any(mention.amount.unit not in (None, old.unit) for mention in news):
        raise NotPlainError
    quantities = [mention.amount.quantity for mention in news]
    choices = (sum(quantities), old.quantity + sum(quantities), quantities[-1], quantities[0])
    return [Amount(quantity=Decimal(each), unit=old.unit) for each in choices if is_countable(Decimal(each))]


def _is_the_whole(mention: Mention, is_set_against: bool) -> bool:
    """ "복도는 30헤베예요" and "방수턱은 20헤베예요" may be about less than the line, or about something else."""
    if mention.sense is not Sense.STATED:
        return mention.is_after_a_denial and mention.tail.startswith(" ") and not first_of("after", mention.tail)
    if is_set_against or mention.follows("total") or mention.follows("denial") or has("words.only", mention.tail):
        return True
    verbs = [at for at, word in enumerate(mention.lead, 1) if has("words.ends_a_reason", word.typed)]
    near = [word for word in mention.lead[max(verbs, default=0) :] if not has("words.source", word.suffix)]
    strange = [word for word in of_kind(near, Kind.NOUN) if is_a_strange_subject(word)]
    is_a_name = len(near) == 1 and near[0].kind is Kind.NOUN and not (near[0].suffix or is_harmless(near[0]))
    return not (of_kind(near, Kind.PLACE) or is_a_name) and (not strange or bool(of_kind(near, Kind.BOOK)))
