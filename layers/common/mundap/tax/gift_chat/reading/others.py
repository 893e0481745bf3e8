"""Gifts beside the present one: earlier gifts, and two gifts in one message."""

from dataclasses import replace

from mundap.korean.dates import period
from mundap.korean.tokens import AMOUNT, DATE, PERSON
from mundap.korean.writing import long_date, won_in_words
from mundap.tax.gift_chat.case import Case, Changes, OtherGift
from mundap.tax.gift_chat.inputs import is_settled
from mundap.tax.gift_chat.reading import doubts
from mundap.tax.gift_chat.reading.gifts import Gift, Gifts
from mundap.tax.gift_chat.reading.parties import links_of, read_named_party
from mundap.tax.gift_chat.reading.present import Findings
from mundap.tax.gift_chat.reading.scene import Scene, is_bare
from mundap.tax.gift_chat.reading.sums import sums_in
from mundap.tax.gift_chat.reading.transfers import ASSET_ROLES, GIFT_VERBS, MONEY_ROLES


def read_earlier_gifts(scene: Scene, gifts: Gifts) -> Changes:
    known = list(scene.case.other_gifts or ())
    if gifts.earlier:
        for gift in gifts.earlier:
            known = _with(known, _as_other(gift), scene)
        return {"other_gifts": tuple(known)}
    if _denies_any(scene):
        # "더는 없어요" after naming some closes the list. Only a correction empties it.
        kept = [
            gift
            for gift in known
            if gift.also_due or (gift.value is not None and not (scene.corrects or scene.has("remove")))
        ]
        return {"other_gifts": tuple(kept)}
    return {}


def answer_about_other_gift(scene: Scene) -> Changes:
    """A bare date, sum or name, said while another gift's details were being asked for."""
    bare = [clause for clause in scene.clauses if is_bare(clause) or clause.find(*GIFT_VERBS)]
    whens = [token.when for clause in bare for token in clause.find(DATE) if token.when]
    amounts = [
        found.amount.won
        for clause in bare
        for found in sums_in(clause)
        if found.role in (*MONEY_ROLES, *ASSET_ROLES)
    ]
    links = [link for parties in read_named_party(scene) for link in links_of(parties)]
    if len(whens) > 1 or len(amounts) > 1:
        return {}
    told = OtherGift(
        link=links[0] if len(links) == 1 else None,
        value=amounts[0] if amounts else None,
        period=period(whens[0], scene.today) if whens else None,
    )
    return (
        {}
        if told == OtherGift()
        else {"other_gifts": tuple(_with(list(scene.case.other_gifts or ()), told, scene))}
    )


def corrected_other_gift(scene: Scene) -> Changes:
    """ "3천이 아니라 4천", where 3천 was the value of an earlier gift."""
    tokens = [token for clause in scene.clauses for token in clause.tokens if token.amount]
    old, new = (
        [t.amount.won for t in tokens if t.amount and t.negated == denied] for denied in (True, False)
    )
    known = scene.case.other_gifts or ()
    if (
        len(old) != 1
        or len(new) != 1
        or old[0] == scene.case.value
        or all(gift.value != old[0] for gift in known)
    ):
        return {}
    return {
        "other_gifts": tuple(
            g.model_copy(update={"value": new[0]}) if g.value == old[0] else g for g in known
        )
    }


def choose_between(scene: Scene, gifts: list[Gift]) -> Findings:
    """Never merged: the user picks one to start with, and those to the same recipient come along."""
    candidates = [
        (f"{_describe(gift)}부터", _starting_with(scene, gift, gifts)) for gift in gifts if gift.won
    ]
    one_taker = len({gift.taker for gift in gifts}) == 1
    text = f"증여가 {len(gifts)}건으로 보여요. " + (
        "공제 한도는 함께 따지고 세액은 건별로 계산할게요. 어느 것부터 볼까요?"
        if one_taker
        else "증여세는 받는 사람마다 따로 계산해요. 어느 것부터 볼까요?"
    )
    found = Findings(doubts=[doubts.doubt("gift_property_value", text, candidates)])
    links = [gift.link for gift in gifts]
    # 아빠 5천, 엄마 5천: whichever is picked, the tie is the same.
    if links[0] and all(link and (link.same_donor(links[0]) or link.path == links[0].path) for link in links):
        found.changes["link"] = links[0]
    return found


def same_or_another(case: Case, changes: Changes) -> Findings:
    """A whole new gift, told after a finished one, may replace it or come on top of it."""
    fresh = dict.fromkeys(Case.model_fields) | changes
    candidates = [
        ("앞의 증여와 별도로 또 받은 증여예요", in_addition(case, changes)),
        ("앞의 내용을 고친 거예요", changes),
        ("다른 사람의 새 계산이에요", fresh),
    ]
    return Findings(
        doubts=[
            doubts.doubt(
                "gift_property_value", "방금 말씀하신 증여는 앞의 증여와 어떤 관계인가요?", candidates
            )
        ]
    )


def in_addition(case: Case, changes: Changes) -> Changes:
    """The new gift becomes the present one, and the old one is kept beside it."""
    assert case.gift_date is not None
    value = None if case.value is None else case.value - (case.debt or 0)
    old = OtherGift(link=case.link, value=value, period=(case.gift_date, case.gift_date), also_due=True)
    about_the_old = (
        "gift_date",
        "date_so_far",
        "year_assumed",
        "planned",
        "value",
        "deemed",
        "asset",
        "basis",
        "official_value",
        "debt",
        "debt_mentioned",
    )
    others = changes.get("other_gifts") or case.other_gifts or ()
    return dict.fromkeys(about_the_old) | changes | {"other_gifts": (*others, old)}


def _as_other(gift: Gift) -> OtherGift:
    return OtherGift(link=gift.link, value=gift.won, period=gift.period)


def _with(known: list[OtherGift], told: OtherGift, scene: Scene) -> list[OtherGift]:
    """Complete the gift that is being asked about, or update the one of that day, or add one."""
    present = scene.case.gift_date or scene.today
    for index, gift in enumerate(known):
        unfinished = not is_settled(gift, present) and (scene.asked == "other_gift" or gift == OtherGift())
        same = told.period is not None and told.period == gift.period and told.link in (None, gift.link)
        if unfinished or (same and gift in (scene.case.other_gifts or ())):
            updates = {name: value for name, value in dict(told).items() if value}
            return [*known[:index], gift.model_copy(update=updates), *known[index + 1 :]]
    return [*known, told]


def _denies_any(scene: Scene) -> bool:
    for clause in scene.clauses:
        denied_verb = next((t for t in clause.tokens if t.kind in (*GIFT_VERBS, "gift") and t.negated), None)
        is_none = any(token.text.startswith("없") for token in clause.tokens)
        in_the_past = clause.find("ever", "earlier") or any(
            t.count and t.count.unit == "년" for t in clause.tokens
        )
        if (
            denied_verb
            and is_none
            and not clause.find(AMOUNT)
            and (in_the_past or scene.asked == "prior_gifts" or not clause.find("plan", "yet"))
        ):
            return True
        if clause.denies("earlier_gift", "earlier") or (
            clause.find("earlier_gift", "earlier") and clause.find("remove")
        ):
            return True
        about_gifts = clause.find(*GIFT_VERBS, "gift", "this_time") or scene.asked == "prior_gifts"
        if any(about_gifts or token.text == "첫증여" for token in clause.find("first_time")):
            return True
    return False


def _starting_with(scene: Scene, first: Gift, gifts: list[Gift]) -> Changes:
    def period_of(gift: Gift):  # type: ignore[no-untyped-def]
        in_one_clause = gift.transfer.clause is gifts[0].transfer.clause
        return gift.period or (gifts[0].period if in_one_clause else None)

    beside = [
        OtherGift(link=gift.link, value=gift.won, period=period_of(gift), also_due=True)
        for gift in gifts
        if gift is not first and gift.taker == first.taker
    ]
    span = period_of(first)
    changes: Changes = {
        "value": first.won,
        "dealing": None,
        "link": first.link,
        "speaker_gives": first.parties[0].speaker_gives,
    }
    if span and span[0] == span[1]:
        changes["gift_date"] = span[0]
    others = (*(scene.case.other_gifts or ()), *beside)
    return changes | ({"other_gifts": others} if others else {})


def _describe(gift: Gift) -> str:
    day = long_date(gift.period[0]) if gift.period and gift.period[0] == gift.period[1] else ""
    return " ".join(filter(None, [day, str(gift.link or ""), won_in_words(gift.won or 0)]))
