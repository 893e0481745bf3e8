"""What the present gift is worth."""

from mundap.korean.amounts import Amount
from mundap.korean.counts import CURRENCY
from mundap.korean.tokens import COUNT, PERSON, Particle
from mundap.tax.gift_chat.case import Changes
from mundap.tax.gift_chat.reading import doubts
from mundap.tax.gift_chat.reading.gifts import Gifts
from mundap.tax.gift_chat.reading.misgivings import is_in_doubt
from mundap.tax.gift_chat.reading.scene import Findings, Scene, is_bare
from mundap.tax.gift_chat.reading.shares import part_of, shared_out, shares_in, times
from mundap.tax.gift_chat.reading.sums import ASSET_ROLES, ASSETS, MONEY_ROLES, Role, Sum, sums_in
from mundap.tax.gift_chat.reading.transfers import Transfer
from mundap_shared.frozen import replace

_IN_WON_PLEASE = "외화는 증여일의 기준환율로 환산한 원화 금액으로 계산해요."


def read_value(scene: Scene, gifts: Gifts) -> Findings:
    transfers = [gift.transfer for gift in gifts.about_present]
    own = gifts.present[0].transfer if gifts.present else None
    asset, foreign = _asset(scene, transfers), _is_in_foreign_money(scene, transfers)
    found = Findings({"asset": asset} if asset else {}, notes=[_IN_WON_PLEASE] if foreign else [])

    elsewhere = _sums_elsewhere(scene, gifts)
    sums = _money(own, elsewhere) if own and own.with_role(*MONEY_ROLES) else _stated(scene, transfers, own, elsewhere)
    if not sums:
        return found + _official_price(scene, asset or (None if transfers else "property"))

    value = _in_all(scene, transfers, own, sums)
    if foreign or is_in_doubt(scene, gifts, sums, elsewhere):
        value = replace(value, sure=False)
    if value.won is None:
        return found + Findings(doubts=[doubts.which_value(value)] if value.readings or scene.case.value else [])

    found.changes |= {"value": value.won, "dealing": None, "deemed": None}
    if sums[0].role is Role.MARKET:
        found.changes["basis"] = "market"
    elif own and own.find("cash") and not asset:
        found.changes |= {"asset": None, "basis": None}
    return found


def read_appraisal_fee(scene: Scene) -> Changes:
    fees = [found for clause, fee in scene.find("fee") for found in sums_in(clause) if found.token.start > fee.start]
    return {"appraisal_fee": fees[0].amount.won} if len(fees) == 1 and "감정" in scene.text.chars else {}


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


def _is_in_foreign_money(scene: Scene, transfers: list[Transfer]) -> bool:
    counts = [t for transfer in transfers for t in transfer.tokens] if transfers else [t for _, t in scene.find(COUNT)]
    return any(token.count and token.count.unit == CURRENCY for token in counts)


def _sums_elsewhere(scene: Scene, gifts: Gifts) -> list[Sum]:
    transfers = [gift.transfer for gift in gifts.present + gifts.earlier]
    clauses, tokens = {t.clause for t in transfers}, {found.token for t in transfers for found in t.sums}
    return [found for found in scene.sums if found.clause not in clauses and found.token not in tokens]


def _in_all(scene: Scene, transfers: list[Transfer], own: Transfer | None, sums: list[Sum]) -> Amount:
    """The sums as one value, allowing for 부모님께 각각 and for a share of an asset."""
    listed = _listed_with(scene, sums) if own is None else sums
    value = _one_of(listed, summed=own is not None or listed != sums)
    if own and own.find("each") and any(token.person and token.person.path == "P" for token in own.find(PERSON)):
        return Amount((*(2 * each for each in value.readings[:1]), *value.readings), sure=False)
    if (count := times(own.tokens if own else sums[-1].clause.tokens, sums[-1])) > 1:
        return Amount((*(count * each for each in value.readings[:1]), *value.readings), sure=False)
    if own and own.clause.verb and sums[0].role in MONEY_ROLES:
        # 1억의 절반을 받았어요, and not 집값의 절반인 1억을 받았어요.
        tokens = own.clause.after(sums[-1].token)[:1] if sums[-1].token in own.clause.tokens else []
    else:
        tokens = [token for part in transfers or scene.clauses for token in part.tokens]
    return part_of(value, [*shares_in(tokens), *shared_out(scene)]) or value


def _listed_with(scene: Scene, sums: list[Sum]) -> list[Sum]:
    """현금 5천이랑 주식 3천: each is a part of the gift."""
    beside = [s for s in scene.sums if s.clause is sums[0].clause and s.role in (*MONEY_ROLES, *ASSET_ROLES)]
    is_a_list = any(s.token.particle is Particle.AND for s in beside) or (
        sums[0].clause.find("cash") and sums[0].clause.find(*ASSETS)
    )
    return beside if is_a_list and len(beside) > len(sums) else sums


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
    if not (values or elsewhere):
        return []
    no_other_object = any(not transfer.find("cash", "thing") for transfer in transfers) and not scene.has("buy")
    about_an_asset = bool(values or _asset(scene, transfers) or scene.case.asset or no_other_object) or not transfers
    usable = [found for found in elsewhere if _only_states_a_sum(found)]
    appraised = [found for found in elsewhere if found.clause.find("come_out") and scene.has("appraise")]
    ranks = [
        [found for found in values if found.role is Role.MARKET],
        [found for found in usable if found.role is Role.MARKET and about_an_asset],
        [found.in_role(Role.MARKET) for found in appraised if found.role is Role.PLAIN and about_an_asset],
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


def _official_price(scene: Scene, asset: str | None) -> Findings:
    """It is kept to be offered, since the law uses it only when there is no market value (§60③)."""
    prices = {found.amount.won for found in scene.sums if found.role is Role.OFFICIAL}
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
