"""Gifts beside the present one: earlier gifts, and two gifts in one message."""

import re

from mundap.korean.clauses import Clause
from mundap.korean.kinship import shape
from mundap.korean.tokens import AMOUNT, COUNT, DATE, PERSON, UNKNOWN, Particle, Token
from mundap.korean.when import Period, When
from mundap.korean.writing import long_date, won_in_words
from mundap.tax.gift_chat.case import ABOUT_ONE_GIFT, Case, Changes, OtherGift
from mundap.tax.gift_chat.inputs import is_settled
from mundap.tax.gift_chat.reading import doubts
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.gifts import Gift, Gifts
from mundap.tax.gift_chat.reading.links import giver_of, links_of
from mundap.tax.gift_chat.reading.names import read_named_party
from mundap.tax.gift_chat.reading.phrases import rows
from mundap.tax.gift_chat.reading.scene import Findings, Scene, is_bare
from mundap.tax.gift_chat.reading.shares import shared_out, shares_in, times
from mundap.tax.gift_chat.reading.sums import ASSET_ROLES, ASSETS, MONEY_ROLES, sums_in
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS, WAYS, Way

_NARROWING = (*ASSETS, "cash", "filing", "file", "tax", DATE)
ON_TOP = "앞의 증여와 별도로 또 받은 증여예요"


def read_earlier_gifts(recipient: Recipient, gifts: Gifts) -> Changes:
    scene = recipient.scene
    # With no one named, "작년에 3천 받았어요" is about the recipient, whoever is speaking.
    own = [g for g in gifts.earlier if g.taker is None or not g.transfer.find(PERSON) or recipient.is_(g.taker)]
    if own:
        return added(scene, [OtherGift(link=gift.link, value=_net(scene, gift), period=gift.period) for gift in own])
    may_deny = "없" in scene.text.chars or scene.mentions("earlier_gift", "earlier", "first_time")
    if not (may_deny and any(_denies_any(recipient, clause) for clause in scene.clauses)):
        return {}
    # "더는 없어요" after naming some only closes the list.
    closes = scene.has("again") or re.search(rows("answers")["besides"], scene.text.chars)
    withdraws = not closes and scene.asked != "other_gift"
    known = scene.case.other_gifts or ()
    kept = (g for g in known if g.also_due or (g.value and not (withdraws and _is_covered(recipient, g))))
    return {"other_gifts": tuple(kept), "no_more_gifts": True}


def _is_covered(recipient: Recipient, gift: OtherGift) -> bool:
    """엄마한테는, 부동산은 and 신고는 narrow a denial, which then takes back no other gift."""
    link = gift.link or recipient.case.link
    denials = [clause for clause in recipient.scene.clauses if _denies_any(recipient, clause)]
    for token in (token for clause in denials for token in clause.tokens):
        is_a_donor = token.person and not recipient.is_(token.person)
        if is_a_donor and token.person and token.person.paths and link:
            if not {giver_of(link).path, link.path, shape(link.path)} & set(token.person.paths):
                return False
        elif token.kind in _NARROWING or (token.kind in (UNKNOWN, COUNT) and _narrows(token)):
            return False
    return True


def _narrows(token: Token) -> bool:
    return not (token.negated or token.ending or (token.count and token.count.unit in "번건"))


def falls_in(gift: OtherGift, span: Period | None) -> bool:
    return bool(span and gift.period and span[0] <= gift.period[0] and gift.period[1] <= span[1])


def _net(scene: Scene, gift: Gift) -> int | None:
    """None where the sum that was said is not the one that counts, so that it is asked for."""
    transfer = gift.transfer
    sentence = scene.with_only([c for c in scene.clauses if c.sentence == transfer.clause.sentence])
    from_each = transfer.find("each") and any(t.person and t.person.path == "P" for t in transfer.find(PERSON))
    repeated = any(times(transfer.tokens, found) > 1 for found in transfer.values)
    in_part = transfer.asset and (sentence.has("encumber", "take_over") or list(shares_in(transfer.tokens)))
    return None if from_each or repeated or in_part or shared_out(sentence) else gift.won


def parts(gift: OtherGift) -> set[str]:
    """What is known of a gift."""
    return {name for name in ("link", "value", "period") if getattr(gift, name) is not None}


def bare_values(scene: Scene) -> list[OtherGift]:
    """The sum, date and name of a message that is not a whole gift. 각각 gives each date the same sum."""
    clauses = [clause for clause in scene.clauses if is_bare(clause) or clause.find(*GIFT_VERBS)]
    whens = [token.when for clause in clauses for token in clause.find(DATE) if token.when]
    sums = [found for clause in clauses for found in sums_in(clause) if found.role in (*MONEY_ROLES, *ASSET_ROLES)]
    if len(sums) > 1 or (len(whens) > 1 and not scene.has("each")):
        return []
    links = links_of(scene, read_named_party(scene, scene.case.speaker_gives))
    link, value = links[0] if len(links) == 1 else None, sums[0].amount.won if sums else None
    if sums and (shared_out(scene) or times(sums[0].clause.tokens, sums[0]) > 1):
        value = None
    periods = [when.period(scene.today) for when in whens] or [None]
    told = (OtherGift(link=link, value=value, period=period) for period in periods)
    return [gift for gift in told if parts(gift)]


def added(scene: Scene, told: list[OtherGift]) -> Changes:
    known = scene.case.other_gifts or ()
    for gift in told:
        known = _with(scene, known, gift)
    return {"other_gifts": known}


def amended(case: Case, index: int, told: OtherGift) -> Changes:
    known = case.other_gifts or ()
    return {"other_gifts": _updated(known, index, told)}


def _updated(known: tuple[OtherGift, ...], index: int, told: OtherGift) -> tuple[OtherGift, ...]:
    """A gift of 0원 is no gift."""
    kept = () if told.value == 0 else (known[index].updated_by(told),)
    return (*known[:index], *kept, *known[index + 1 :])


def corrected_elsewhere(scene: Scene) -> Changes:
    """ "3천이 아니라 4천", where 3천 was an earlier gift or the debt, and not the gift's own value."""
    if not scene.denies(AMOUNT):
        return _redated(scene) if scene.denies(DATE) else {}
    case = scene.case
    old, new = ([t.amount.won for _, t in scene.find(AMOUNT, denied=denied) if t.amount] for denied in (True, False))
    if len(old) != 1 or len(new) != 1 or None in old + new or old[0] == case.value:
        return {}
    if old[0] == case.debt:
        return {"debt": new[0]}
    known = case.other_gifts or ()
    corrected = tuple(gift.model_copy(update={"value": new[0]}) if gift.value == old[0] else gift for gift in known)
    return {} if corrected == known else {"other_gifts": tuple(gift for gift in corrected if gift.value != 0)}


def _redated(scene: Scene) -> Changes:
    """2021년이 아니라 2011년, where 2021 is the year of one other gift and not of this one."""
    case = scene.case
    old, new = ([t.when for _, t in scene.find(DATE, denied=denied) if t.when] for denied in (True, False))
    span = old[0].period(scene.today) if len(old) == len(new) == 1 else None
    if span is None or case.gift_date is None or span[0] <= case.gift_date <= span[1] or scene.has(AMOUNT):
        return {}
    for field, event in (("marriage", case.marriage), ("childbirth", case.childbirth)):
        if event and event.period == span and (period := new[0].within(When(span[0].year)).period(scene.today)):
            return {field: event.model_copy(update={"period": period})}
    known = enumerate(case.other_gifts or ())
    held = [(i, gift) for i, gift in known if falls_in(gift, span)]
    if len(held) != 1 or None in (old[0].year, new[0].year):
        return {}
    period = new[0].period(scene.today)
    return amended(case, held[0][0], OtherGift(period=period)) if period else {}


def choose_between(scene: Scene, gifts: list[Gift]) -> Findings:
    """Never merged: the user picks one to start with, and those to the same recipient come along."""
    one_taker = all(gift.may_share_taker_with(gifts[0]) for gift in gifts)
    how = "공제 한도는 함께 따지고 세액은 건별로 계산할게요." if one_taker else "증여세는 받는 사람마다 따로 계산해요."
    candidates = [(f"{_describe(gift)}부터", _starting_with(scene, gift, gifts)) for gift in gifts if gift.won]
    question = doubts.doubt("which_gift", f"증여가 {len(gifts)}건으로 보여요. {how} 어느 것부터 볼까요?", candidates)
    first, *rest = (gift.link for gift in gifts)
    # 아빠 5천, 엄마 5천: whichever is picked, the tie is the same.
    alike = first and all(link and (link.same_donor(first) or link.path == first.path) for link in rest)
    return Findings({"link": first} if alike and scene.case.link is None else {}, [question])


def same_or_another(case: Case, changes: Changes, *, same_taker: bool) -> Findings:
    """A whole new gift, told after a finished one, may replace it or come on top of it."""
    candidates = [
        *([(ON_TOP, in_addition(case, changes))] if same_taker else []),
        ("앞의 내용을 고친 거예요", changes),
        ("다른 사람의 새 계산이에요", dict.fromkeys(Case.model_fields) | changes),
    ]
    text = "방금 말씀하신 증여는 앞의 증여와 어떤 관계인가요?"
    return Findings(doubts=[doubts.doubt("which_gift", text, candidates)])


def in_addition(case: Case, changes: Changes) -> Changes:
    """The later of the two gifts is the present one, and the other is kept beside it."""
    others = changes.get("other_gifts") or case.other_gifts or ()
    day = changes.get("gift_date")
    rough = changes.get("date_so_far")
    period = (day, day) if day else rough.period(case.gift_date) if rough and rough.year and case.gift_date else None
    if period and case.gift_date and period[1] < case.gift_date:
        earlier = OtherGift(link=changes.get("link"), value=changes.get("value"), period=period)
        return {"other_gifts": (*others, earlier)}
    return dict.fromkeys(ABOUT_ONE_GIFT) | changes | {"other_gifts": (*others, case.as_other_gift())}


def _with(scene: Scene, known: tuple[OtherGift, ...], told: OtherGift) -> tuple[OtherGift, ...]:
    """Complete the gift that is being asked about, or update the one of that day, or add one."""
    stored, present = scene.case.other_gifts or (), scene.case.gift_date or scene.today
    for index, gift in enumerate(known):
        unfinished = not is_settled(gift, present) and (scene.asked == "other_gift" or gift == OtherGift())
        same = told.period is not None and told.period == gift.period and told.link in (None, gift.link)
        only_the_donor = told == OtherGift(link=told.link) and index == len(stored) - 1 and not scene.has("again")
        if gift in stored and (unfinished or same or only_the_donor):
            return _updated(known, index, told)
    return known if told.value == 0 or any(_is_retold(scene, gift, told) for gift in stored) else (*known, told)


def _is_retold(scene: Scene, gift: OtherGift, told: OtherGift) -> bool:
    """2021년에 받은 3천은 신고했어요 names a gift that is on the form, and must not count it twice."""
    one_more = scene.has("again", "each") or any(t.tail.endswith("도") for _, t in scene.find(DATE, AMOUNT, PERSON))
    link = gift.link or scene.case.link
    same_donor = told.link is None or (link is not None and told.link.path == link.path)
    same_time = told.period is None or falls_in(gift, told.period)
    return told.value is not None and told.value == gift.value and same_donor and same_time and not one_more


def _denies_any(recipient: Recipient, clause: Clause) -> bool:
    """Whether the clause says that the recipient had no gift before."""
    scene = recipient.scene
    if clause.find("marriage_deduction", "childbirth_deduction"):
        return False
    if clause.denies("earlier_gift") or (
        clause.find("earlier_gift", "earlier") and scene.case.other_gifts and clause.find("remove", "call_off")
    ):
        return True
    if clause.find("first_time"):
        nearby = [clause, *scene.earlier_in_sentence(clause)[:2]]
        return scene.asked == "prior_gifts" or any(c.find(*GIFT_VERBS, "gift", "this_time") for c in nearby)
    denied = next((t for t in clause.tokens if t.negated and t.kind in (*GIFT_VERBS, "gift", "earlier")), None)
    is_none = any(token.text.startswith("없") for token in clause.tokens)
    if denied is None and is_none and scene.asked in ("prior_gifts", "other_gift"):
        # 생각해 보니 없어요; 저는 없어요.
        return not clause.is_question and all(
            t.kind == UNKNOWN or (t.person and t.person.is_speaker) for t in clause.tokens if t.negated
        )
    if denied is None or not is_none or clause.find(AMOUNT) or clause.denies("mortgage", "deposit", *ASSETS):
        return False
    subject = recipient.subject_of(clause, denied)
    if WAYS.get(denied.kind) is Way.RECEIVING and subject and not recipient.is_(subject):
        return False
    givers = (token.person for token in clause.find(PERSON) if token.person and token.particle is Particle.SUBJECT)
    if WAYS.get(denied.kind) is Way.GIVING and any(map(recipient.is_, givers)):
        return False
    in_the_past = clause.find("ever", "earlier", COUNT) or denied.kind == "earlier" or scene.asked == "prior_gifts"
    return bool(in_the_past) or (denied.kind in ("gift", "receive_freely") and not clause.find("plan", "yet"))


def _starting_with(scene: Scene, first: Gift, gifts: list[Gift]) -> Changes:
    def when(gift: Gift) -> Period | None:
        """A date at the head of a list holds for all of it."""
        return gift.period or (gifts[0].period if gift.transfer.clause is gifts[0].transfer.clause else None)

    beside = [
        OtherGift(link=gift.link, value=gift.won, period=when(gift), also_due=True)
        for gift in gifts
        if gift is not first and gift.may_share_taker_with(first)
    ]
    changes = {"value": first.won, "dealing": None, "link": first.link, "speaker_gives": first.parties[0].speaker_gives}
    day = OtherGift(period=when(first)).day
    others = (*(scene.case.other_gifts or ()), *beside)
    return changes | ({"gift_date": day} if day else {}) | ({"other_gifts": others} if others else {})


def _describe(gift: Gift) -> str:
    day = OtherGift(period=gift.period).day
    who = f"{gift.link} 준" if gift.link else ""
    return " ".join(filter(None, [long_date(day) if day else "", who, won_in_words(gift.won or 0)]))
