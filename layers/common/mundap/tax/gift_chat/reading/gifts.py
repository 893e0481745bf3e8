"""The gifts of a message: which is the one to calculate, which came earlier, and what each is worth."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

from mundap.korean.amounts import Amount
from mundap.korean.dates import Period, When, period
from mundap.korean.tokens import Particle
from mundap.tax.gift_chat.reading.days import combine, own_dates
from mundap.tax.gift_chat.reading.parties import Parties, links_of, read_parties
from mundap.tax.gift_chat.reading.scene import ASSETS, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import Role, Sum, sums_in
from mundap.tax.gift_chat.reading.transfers import (
    ASSET_ROLES,
    MONEY_ROLES,
    Transfer,
    Way,
    lead_in,
    transfers_in,
)
from mundap.tax.gift_chat.relation import Link

_LONG_BEFORE = timedelta(days=300)
_PLANS = re.compile(
    "려|까|싶|겠|고자|기로|[할줄릴낼실을]거|[할줄릴낼실을]겁|[준신한]대|[준신한]다[고는네함]|[준신한]답"
)


@dataclass(frozen=True, eq=False)
class Gift:
    """A transfer with its parties worked out."""

    transfer: Transfer
    parties: list[Parties]
    period: Period | None

    @property
    def link(self) -> Link | None:
        links = [link for parties in self.parties for link in links_of(parties)]
        return links[0] if len(links) == 1 else None

    @property
    def taker(self) -> tuple[str, ...] | None:
        taker = self.parties[0].taker
        return (
            (*taker.paths, "" if taker.is_speaker else taker.word)
            if taker and len(self.parties) == 1
            else None
        )

    @property
    def won(self) -> int | None:
        values = self.transfer.with_role(*MONEY_ROLES) or self.transfer.values
        return values[0].amount.won if len(values) == 1 else None

    @property
    def planned(self) -> bool | None:
        verb, clause = self.transfer.clause.verb, self.transfer.clause
        if clause.find("plan") or (verb and _PLANS.search(verb.written)):
            return True
        done = verb and (verb.is_past or re.search("[준신은낸한줌심음냄함]$", verb.written))
        return False if done else None


@dataclass(frozen=True)
class Gifts:
    present: list[Gift]
    """Each with a sum of its own, when there are several."""
    mentions: list[Gift]
    """The present gift again, with no sum: "아빠가 주신 거예요"."""
    earlier: list[Gift]


def read_gifts(scene: Scene) -> Gifts:
    gifts = [_gift(scene, transfer) for transfer in transfers_in(scene)]
    valued = _without_repeats(_without_hearsay([gift for gift in gifts if gift.transfer.values]))
    rest = [gift for gift in gifts if not gift.transfer.values]
    earlier = [gift for gift in valued + rest if _is_earlier(scene, gift, valued, gifts)]
    present = [gift for gift in valued if gift not in earlier]
    mentions = [gift for gift in rest if gift not in earlier and _could_be(gift, present)]
    return Gifts(present, mentions, earlier)


def value_of(scene: Scene, gifts: Gifts) -> Amount | None:
    """The present gift's value. It is unsure when the sums compete or their role is not plain."""
    transfers = [gift.transfer for gift in gifts.present + gifts.mentions]
    own = gifts.present[0].transfer if gifts.present else None
    money = own.with_role(*MONEY_ROLES) if own else []
    elsewhere = [
        found
        for clause in scene.clauses
        if not any(clause is gift.transfer.clause for gift in gifts.present + gifts.earlier)
        for found in sums_in(clause)
    ]
    if own and money:
        beside = [] if own.find("fraction") or own.asset is None else own.with_role(*ASSET_ROLES)
        renamed = [found for found in elsewhere if found.role is Role.NAMED_VALUE and _names_the_gift(found)]
        value = _one_of(money + beside + renamed, summed=not renamed)
        return (
            value
            if own.is_called_a_gift or not _has_an_unlisted_reason(own, money)
            else replace(value, sure=False)
        )

    stated = _stated_values(scene, transfers, own.values if own else [], elsewhere)
    if not stated:
        return None
    value = _one_of(stated, summed=own is not None)
    only_a_part = any(transfer.find("fraction") or _has_a_percentage(transfer) for transfer in transfers)
    return Amount((), sure=False) if only_a_part and stated[0].role in ASSET_ROLES else value


def asset_of(scene: Scene, transfers: list[Transfer]) -> str | None:
    if asset := next(filter(None, (transfer.asset for transfer in transfers)), None):
        return asset.kind
    if any(token.count and token.count.unit == "주" for transfer in transfers for token in transfer.tokens):
        return "shares"
    points_back = any(
        t.text in ("이걸", "그걸", "이거", "그거") for transfer in transfers for t in transfer.tokens
    )
    has_money = any(transfer.with_role(*MONEY_ROLES) for transfer in transfers)
    if (points_back and not has_money) or (not transfers and scene.asked == "gift_property_value"):
        return next((token.kind for _, token in scene.find(*ASSETS)), None)
    return None


def _gift(scene: Scene, transfer: Transfer) -> Gift:
    whens = own_dates(transfer.clause, transfer.tokens)
    whens = combine(whens, [when for when in whens if not when.day])
    return Gift(
        transfer, read_parties(scene, transfer), period(whens[0], scene.today) if len(whens) == 1 else None
    )


def _without_hearsay(gifts: list[Gift]) -> list[Gift]:
    """What someone else received, told in another sentence, is only a comparison."""
    mine = {g.transfer.clause.sentence for g in gifts if g.parties[0].speaker_gives is not None}
    return [
        gift
        for gift in gifts
        if not mine - {gift.transfer.clause.sentence}
        or gift.transfer.way is not Way.RECEIVING
        or gift.parties[0].speaker_gives is not None
    ]


def _without_repeats(gifts: list[Gift]) -> list[Gift]:
    """ "1억 받았어요. 1억 받으면 세금은요?" is one gift."""
    kept: list[Gift] = []
    for gift in gifts:
        adds_nothing = gift.period is None and not gift.transfer.find(
            "person", "again", "this_time", "earlier"
        )
        if not (adds_nothing and any(gift.won and gift.won == other.won for other in kept)):
            kept.append(gift)
    return kept


def _is_earlier(scene: Scene, gift: Gift, valued: list[Gift], gifts: list[Gift]) -> bool:
    transfer, case = gift.transfer, scene.case
    others = [other for other in valued if other is not gift]
    if transfer.find("this_time") and not transfer.find("earlier"):
        return False
    if transfer.find("ever", "earlier_gift"):
        return True
    if transfer.find("earlier") and (len(gifts) > 1 or case.value is not None):
        return True
    if not transfer.values:
        return (
            bool(others)
            and any(_came_before(gift, other, scene) and gift.period for other in others)
            and _is_old(gift, scene)
        )
    if others or any(other.transfer.find("this_time", "again") for other in gifts if other is not gift):
        return any(
            _came_before(gift, other, scene)
            for other in gifts
            if other is not gift and (other in others or other.transfer.find("this_time", "again"))
        )
    if case.value is None or case.gift_date is None or (scene.corrects and scene.asked != "other_gift"):
        return False
    # The only gift in an answer about earlier gifts.
    before = gift.period is not None and gift.period[0] < case.gift_date
    affirms = scene.text.chars.startswith(("네", "예", "응", "있"))
    return scene.asked == "other_gift" or (scene.asked == "prior_gifts" and (before or affirms))


def _is_old(gift: Gift, scene: Scene) -> bool:
    return gift.period is not None and gift.period[1] < scene.today - _LONG_BEFORE


def _came_before(gift: Gift, other: Gift, scene: Scene) -> bool:
    """Two gifts close together are both being asked about, so only a marker or a long gap makes one history."""
    if (
        None not in (gift.taker, other.taker)
        and gift.taker != other.taker
        and gift.taker[:1] != other.taker[:1]
    ):  # type: ignore[index]
        return False
    marked = bool(other.transfer.find("this_time", "again")) or (
        other.planned is True and gift.planned is False
    )
    if gift.period and other.period:
        return gift.period[1] < other.period[0] - (timedelta() if marked else _LONG_BEFORE)
    comes_first = gift.transfer.tokens[0].start < other.transfer.tokens[0].start
    if marked:
        return comes_first and (
            gift.period is not None or bool(other.transfer.find("this_time")) or other.planned is True
        )
    return (
        _is_old(gift, scene)
        and other.period is None
        and comes_first
        and gift.transfer.clause is not other.transfer.clause
    )


def _could_be(mention: Gift, present: list[Gift]) -> bool:
    if len(present) != 1:
        return not present
    gift = present[0]
    same_taker = (
        None in (mention.taker, gift.taker)
        or mention.taker == gift.taker
        or not mention.transfer.find("person")
    )
    return same_taker and not (mention.planned and gift.planned is False)


def _stated_values(
    scene: Scene, transfers: list[Transfer], own: list[Sum], elsewhere: list[Sum]
) -> list[Sum]:
    """With no sum of money in the transfer: the asset's worth, or a sum that a clause of its own gives."""
    about_an_asset = asset_of(scene, transfers) or scene.case.asset or not transfers
    usable = [found for found in elsewhere if _only_states_a_sum(found)]
    ranks = [
        [found for found in own if found.role is Role.MARKET],
        [found for found in usable if found.role is Role.MARKET and (about_an_asset or own)],
        own,
        [found for found in usable if found.role is Role.NAMED_VALUE],
        [found for found in usable if found.role is Role.ASSET and about_an_asset],
        [found for found in usable if found.role is Role.PLAIN],
    ]
    return next(filter(None, ranks), [])


def _only_states_a_sum(found: Sum) -> bool:
    clause = found.clause
    verb = clause.verb
    if found.role is Role.MARKET:
        return verb is None or verb.kind not in ("buy", "sell") or found.token.start > verb.start
    if verb and verb.kind in ("give", "give_freely", "receive", "receive_freely") and verb.negated:
        return False
    return is_bare(clause) or (found.role is Role.NAMED_VALUE and verb is None)


def _names_the_gift(found: Sum) -> bool:
    return found.clause.verb is None and any(
        t.text.startswith(("금액", "증여")) for t in found.clause.find("value")
    )


def _one_of(sums: list[Sum], *, summed: bool) -> Amount:
    amounts = list(dict.fromkeys(found.amount for found in sums))
    if len(amounts) == 1 and (len(sums) == 1 or not summed):
        return amounts[0]
    readings = [reading for amount in amounts for reading in amount.readings]
    if summed and all(found.amount.sure for found in sums):
        readings.insert(0, sum(found.amount.readings[0] for found in sums))
    return Amount(tuple(dict.fromkeys(readings)), sure=False)


def _has_an_unlisted_reason(transfer: Transfer, money: list[Sum]) -> bool:
    """ "합의 명목으로 3천 받았어요": a word that the tables lack may be what makes it no gift."""
    by_way_of = any(
        t.particle is Particle.BY and not t.text.endswith(("자금", "계좌", "통장"))
        for t in transfer.find("unknown")
    )
    return by_way_of or any(found.role is Role.UNLISTED for found in money)


def _has_a_percentage(transfer: Transfer) -> bool:
    return any(
        t.count and (t.count.unit in ("%", "퍼센트", "프로") or t.count.unit.startswith("분의"))
        for t in transfer.tokens
    )
