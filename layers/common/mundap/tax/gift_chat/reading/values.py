"""What the present gift is worth, and whether the rest of the message lets that stand."""

import re
from dataclasses import replace
from fractions import Fraction

from mundap.korean.amounts import Amount
from mundap.korean.counts import CURRENCY, PERCENT
from mundap.korean.kinship import UNRELATED
from mundap.korean.tokens import COUNT, UNKNOWN, Particle
from mundap.tax.gift_chat.reading import doubts
from mundap.tax.gift_chat.reading.gifts import Gift, Gifts
from mundap.tax.gift_chat.reading.scene import ASSETS, Findings, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import ASSET_ROLES, MONEY_ROLES, Role, Sum, sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS, Transfer, is_called_a_gift

IN_WON_PLEASE = "외화는 증여일의 기준환율로 환산한 원화 금액으로 계산해요."
_PROMISED = re.compile("[다겠]는$|다고(하신|한|했던)$")
_RUMOUR = re.compile("다던|다더|대요|다면서")
_WHETHER = re.compile(r"증여(인가|예요\?|에요\?|임\?|맞|로(보|잡|신고해야|되|오해)|에해당)|대상|[걸것으]로(되|잡|보)")
_STRINGS_ATTACHED = ("in_return", "interest", "support", "wedding", "held", "sale")


def read_value(scene: Scene, gifts: Gifts) -> Findings:
    transfers = [gift.transfer for gift in gifts.about_present]
    asset = _asset(scene, transfers)
    found = Findings({"asset": asset} if asset else {})
    in_foreign_money = any(t.count and t.count.unit == CURRENCY for transfer in transfers for t in transfer.tokens)
    found.notes += [IN_WON_PLEASE] if in_foreign_money else []

    taken = {gift.transfer.clause for gift in gifts.present + gifts.earlier}
    own = gifts.present[0].transfer if gifts.present else None
    used = {each.token for each in own.sums} if own else set()
    elsewhere = [
        each for clause in scene.clauses if clause not in taken for each in sums_in(clause) if each.token not in used
    ]
    sums = _money(own, elsewhere) if own and own.with_role(*MONEY_ROLES) else _stated(scene, transfers, own, elsewhere)
    if not sums:
        return found + _official_price(
            scene, elsewhere + list(own.sums if own else ()), asset or (None if transfers else "property")
        )

    value = _share_of(
        _one_of(sums, summed=own is not None), sums, transfers or [Transfer.whole(c) for c in scene.clauses]
    )
    if in_foreign_money or _is_in_doubt(scene, gifts, sums, elsewhere):
        value = replace(value, sure=False)
    if value.won is None:
        return found + Findings(doubts=[doubts.which_value(value)] if value.readings or scene.case.value else [])

    found.changes |= {"value": value.won, "dealing": None, "deemed": None}
    if sums[0].role is Role.MARKET:
        found.changes["basis"] = "market"
    elif own and own.find("cash") and not asset:
        found.changes |= {"asset": None, "basis": None}
    return found


def _asset(scene: Scene, transfers: list[Transfer]) -> str | None:
    if asset := next(filter(None, (transfer.asset for transfer in transfers)), None):
        return asset.kind
    tokens = [token for transfer in transfers for token in transfer.tokens]
    if any(token.count and token.count.unit == "주" for token in tokens):
        return "shares"
    # 아파트가 있어요. 이걸 증여하려고요.
    has_money = any(transfer.with_role(*MONEY_ROLES) for transfer in transfers)
    points_back = not has_money and any(token.text in ("이걸", "그걸", "이거", "그거") for token in tokens)
    if points_back or (not transfers and scene.asked == "gift_property_value"):
        return next((token.kind for _, token in scene.find(*ASSETS)), None)
    return None


def _money(own: Transfer, elsewhere: list[Sum]) -> list[Sum]:
    """The transfer's sums of money, with an asset given beside them, or another sum called the amount."""
    beside = [] if own.find("fraction") or own.asset is None else own.with_role(*ASSET_ROLES)
    renamed = [
        found
        for found in elsewhere
        if found.clause.verb is None and any(t.text.startswith(("금액", "증여")) for t in found.clause.find("value"))
    ]
    return own.with_role(*MONEY_ROLES) + beside + [found for found in renamed if found.amount != own.sums[0].amount]


def _stated(scene: Scene, transfers: list[Transfer], own: Transfer | None, elsewhere: list[Sum]) -> list[Sum]:
    """With no money in the transfer: the asset's worth, or a sum that a clause of its own gives."""
    values = own.values if own else []
    no_other_object = any(not transfer.find("cash", "thing") for transfer in transfers) and not scene.has("buy")
    about_an_asset = bool(values or _asset(scene, transfers) or scene.case.asset or no_other_object) or not transfers
    usable = [found for found in elsewhere if _only_states_a_sum(found)]
    appraised = [found for found in elsewhere if found.clause.find("come_out") and scene.has("appraise")]
    ranks = [
        [found for found in values if found.role is Role.MARKET],
        [found for found in usable if found.role is Role.MARKET and about_an_asset],
        [replace(found, role=Role.MARKET) for found in appraised if found.role is Role.PLAIN and about_an_asset],
        values,
        [found for found in usable if found.role is Role.NAMED_VALUE],
        [found for found in usable if found.role is Role.ASSET and (_asset(scene, transfers) or not transfers)],
        [found for found in usable if found.role is Role.PLAIN],
    ]
    return next(filter(None, ranks), [])


def _only_states_a_sum(found: Sum) -> bool:
    verb = found.clause.verb
    if found.role is Role.MARKET:
        return verb is None or verb.kind not in ("buy", "sell") or found.token.start > verb.start
    return is_bare(found.clause) or (found.role is Role.NAMED_VALUE and verb is None)


def _official_price(scene: Scene, sums: list[Sum], asset: str | None) -> Findings:
    """It is kept to be offered, since the law uses it only when there is no market value (§60③)."""
    prices = {found.amount.won for found in sums if found.role is Role.OFFICIAL}
    if len(prices) != 1 or asset is None:
        return Findings()
    return Findings({"official_value": prices.pop(), "asset": scene.case.asset or asset})


def _one_of(sums: list[Sum], *, summed: bool) -> Amount:
    amounts = list(dict.fromkeys(found.amount for found in sums))
    if len(amounts) == 1 and (len(sums) == 1 or not summed):
        return amounts[0]
    readings = [reading for amount in amounts for reading in amount.readings]
    if summed and all(found.amount.sure and found.clause is sums[0].clause for found in sums):
        readings.insert(0, sum(found.amount.readings[0] for found in sums))
    return Amount(tuple(dict.fromkeys(readings)), sure=False)


def _share_of(value: Amount, sums: list[Sum], transfers: list[Transfer]) -> Amount:
    """The worth of a whole asset is not the worth of a part. Which of the two was given is for the user to say."""
    shares: list[Fraction | None] = []
    for token in (token for transfer in transfers for token in transfer.find("fraction", COUNT)):
        if token.count is None:
            shares.append(Fraction(1, 2) if "반" in token.text else None)
        elif token.count.unit == PERCENT and token.count.number < 100:
            shares.append(token.count.number / 100)
        elif token.count.unit.startswith("분의") and token.count.number:
            shares.append(int(token.count.unit.removeprefix("분의")) / token.count.number)
    names_the_part = sums[0].role in MONEY_ROLES and any(
        sums[0] in transfer.sums and transfer.clause.verb for transfer in transfers
    )
    if not shares or names_the_part:
        return value
    parts = [int(whole * share) for whole in value.readings[:1] for share in shares if share]
    return Amount((*parts, *value.readings), sure=False)


def _is_in_doubt(scene: Scene, gifts: Gifts, sums: list[Sum], elsewhere: list[Sum]) -> bool:
    about = gifts.about_present
    if scene.has("net") or any(parties.several for gift in about for parties in gift.parties):
        return True
    if not gifts.present and sums[0].role in MONEY_ROLES:
        # A sum that stands apart from any verb is the gift only if it has no rival and needs no other word.
        rivals = [found for found in elsewhere if found.role in MONEY_ROLES and found not in sums]
        if (rivals and sums[0].role is not Role.NAMED_VALUE) or (not about and _unread_predicates(scene) > 1):
            return True
    if not about:
        return sums[0].role is Role.MARKET and _unread_predicates(scene) > 1
    gift = about[0]
    if _may_not_happen(scene, gift) or (gift.transfer.clause.verb and gift.transfer.clause.verb.kind == UNKNOWN):
        return True
    return not is_called_a_gift(scene, gift.transfer) and _may_not_be_a_gift(scene, gift, sums)


def _may_not_happen(scene: Scene, gift: Gift) -> bool:
    """A promise that is only being talked about, or a transfer that a later clause denies."""
    clause, verb = gift.transfer.clause, gift.transfer.clause.verb
    if verb and _PROMISED.search(verb.written) and not any(token.amount for token in clause.after(verb)):
        return True
    rumoured = any(_RUMOUR.search(c.tokens[-1].written) for c in scene.clauses if c.sentence == clause.sentence)
    if (
        rumoured
        and gift.parties[0].speaker_gives is None
        and gift.parties[0].giver
        and gift.parties[0].giver.path == UNRELATED
    ):
        return True
    denials = (later for later in scene.later_than(clause) if later.denies(*GIFT_VERBS))
    return any(
        not later.find("ever", "earlier", "yet", "plan", "not", "mortgage", "deposit", COUNT)
        and not later.denies("mortgage", "deposit")
        for later in denials
    )


def _may_not_be_a_gift(scene: Scene, gift: Gift, sums: list[Sum]) -> bool:
    """Nothing calls it a gift, and a word that the tables lack, or a hint of a bargain, may say otherwise."""
    transfer, verb = gift.transfer, gift.transfer.clause.verb
    unlisted = transfer.find(UNKNOWN)
    by_way_of = any(t.particle is Particle.BY and not t.text.endswith(("자금", "계좌", "통장")) for t in unlisted)
    before_the_verb = (
        verb
        and sums[-1].role in MONEY_ROLES
        and any(sums[-1].token.start < t.start < verb.start and t.particle is Particle.NONE for t in unlisted)
    )
    if by_way_of or before_the_verb or any(found.role is Role.UNLISTED for found in sums):
        return True
    if verb and (
        (verb.kind == "exchange" and verb.is_past)
        or (
            verb.text.startswith("넣")
            and "주" not in verb.written
            and "줬" not in verb.written
            and not any(t.particle is Particle.INTO for t in transfer.tokens)
        )
    ):
        return True
    if any(
        not clause.is_question
        and not (token.kind in ("support", "wedding") and sums_in(clause) and clause is not transfer.clause)
        for clause, token in scene.find(*_STRINGS_ATTACHED)
    ):
        return True
    return _WHETHER.search(scene.text.chars) is not None and _unread_predicates(scene) > 1


def _unread_predicates(scene: Scene) -> int:
    return sum(token.is_verb and not clause.is_question for clause, token in scene.find(UNKNOWN))
