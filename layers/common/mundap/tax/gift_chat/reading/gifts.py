"""The gifts of a message: which is the one to calculate, and which came earlier."""

import re
from datetime import timedelta

from mundap.korean.kinship import UNRELATED, Person
from mundap.korean.text import final_consonant
from mundap.korean.tokens import DATE, PERSON, Ending
from mundap.korean.when import Period
from mundap.tax.gift_chat.reading.days import combine, own_dates
from mundap.tax.gift_chat.reading.links import links_of
from mundap.tax.gift_chat.reading.parties import Parties, read_parties
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_chat.reading.sums import MONEY_ROLES
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS, Transfer, Way
from mundap.tax.gift_chat.relation import Link
from mundap_shared.frozen import Frozen

_LONG_BEFORE = timedelta(days=300)
_PLANNED = re.compile("려[고는구 ]|려$|려[하합]|까|싶|겠|고자|기로|[준신한]대|[준신한]다[고는네함]|[준신한]답")
_HEARD = re.compile("다던|대요|다는|다더|다고")
_DONE = re.compile("[준신은낸한줌심음냄함]$")


class Gift(Frozen, eq=False):
    """A transfer with its parties and its time worked out."""

    transfer: Transfer
    parties: list[Parties]
    link: Link | None
    period: Period | None
    planned: bool | None

    @property
    def taker(self) -> Person | None:
        return self.parties[0].taker if len(self.parties) == 1 else None

    @property
    def won(self) -> int | None:
        values = self.transfer.with_role(*MONEY_ROLES) or self.transfer.values
        return values[0].amount.won if len(values) == 1 else None

    def may_share_taker_with(self, other: "Gift") -> bool:
        if self.taker is None or other.taker is None:
            return True
        return self.taker.may_be(other.taker)


class Gifts(Frozen):
    present: list[Gift]
    """Each with a sum of its own."""
    mentions: list[Gift]
    """The present gift with no sum: "아빠가 주신 거예요"."""
    earlier: list[Gift]

    @property
    def about_present(self) -> list[Gift]:
        return self.present + self.mentions


def read_gifts(scene: Scene, transfers: list[Transfer]) -> Gifts:
    if not transfers:
        return Gifts([], [], [])
    gifts = [_gift(scene, transfer) for transfer in transfers]
    valued = [gift for gift in gifts if gift.transfer.values]
    if len(valued) > 1:
        valued = _without_repeats(_without_hearsay(valued))
    unvalued = [gift for gift in gifts if not gift.transfer.values]
    past = [
        gift for gift in valued + unvalued if _is_earlier(scene, gift, valued) or _is_background(gift, unvalued, scene)
    ]
    present = [gift for gift in valued if gift not in past]
    mentions = [gift for gift in unvalued if gift not in past and _restates(gift, present)]
    own = [gift for gift in past if all(gift.may_share_taker_with(other) for other in present)]
    return Gifts(present, mentions, own)


def _gift(scene: Scene, transfer: Transfer) -> Gift:
    whens = own_dates(transfer.clause, transfer.tokens)
    whens = combine(whens, [when for when in whens if not when.day])
    parties = read_parties(scene, transfer)
    links = links_of(scene, parties)
    link = links[0] if len(links) == 1 and not parties[0].guessed else None
    period = whens[0].period(scene.today) if len(whens) == 1 else None
    return Gift(transfer, parties, link, period, _is_planned(transfer))


def _is_planned(transfer: Transfer) -> bool | None:
    verb = transfer.clause.verb
    will = verb and verb.ending is Ending.MODIFIES and final_consonant(verb.written[-1]) == "ㄹ"
    if will or transfer.find("plan") or (verb and _PLANNED.search(verb.written)):
        return True
    return False if verb and (verb.is_past or _DONE.search(verb.written)) else None


def _without_hearsay(gifts: list[Gift]) -> list[Gift]:
    """Beside the speaker's own gift, what others gave or got is only a comparison."""
    mine = [gift for gift in gifts if gift.parties[0].speaker_gives is not None]
    return [gift for gift in gifts if not mine or gift in mine or not _is_told_apart(gift, mine)]


def _is_told_apart(gift: Gift, mine: list[Gift]) -> bool:
    transfer, verb = gift.transfer, gift.transfer.clause.verb
    if any(other.transfer.clause is transfer.clause for other in mine):
        return False
    if any(side and UNRELATED in "".join(side.paths) for side in (gift.parties[0].giver, gift.taker)):
        return True
    heard = verb is not None and _HEARD.search(verb.written) is not None
    elsewhere = any(other.transfer.clause.sentence != transfer.clause.sentence for other in mine)
    return transfer.way is Way.RECEIVING and bool(heard or elsewhere or gift.period or transfer.find("earlier"))


def _without_repeats(gifts: list[Gift]) -> list[Gift]:
    """ "1억 받았어요. 1억 받으면 세금은요?" is one gift."""
    kept: list[Gift] = []
    for gift in gifts:
        adds_nothing = gift.period is None and not gift.transfer.find(PERSON, "again", "this_time", "earlier")
        if not (adds_nothing and any(gift.won and gift.won == other.won for other in kept)):
            kept.append(gift)
    return kept


def _is_earlier(scene: Scene, gift: Gift, valued: list[Gift]) -> bool:
    transfer, case = gift.transfer, scene.case
    others = [other for other in valued if other is not gift]
    if transfer.find("this_time") and not transfer.find("earlier"):
        return False
    if transfer.find("earlier_gift") or (transfer.find("ever") and transfer.find(*GIFT_VERBS, "gift")):
        return True
    if transfer.find("earlier") and (others or case.value is not None):
        return True
    if _answers_about_earlier_gifts(scene, gift):
        return True
    return (bool(transfer.values) or _is_old(gift, scene)) and any(_came_before(gift, o, scene) for o in others)


def _is_background(gift: Gift, unvalued: list[Gift], scene: Scene) -> bool:
    """5년 전에 4천 받았는데 이번에는 얼마까지 돼요? The gift in question has no sum yet."""
    if not (_is_old(gift, scene) and gift.transfer.values) or gift.planned:
        return False
    coming = (c for c in scene.later_than(gift.transfer.clause) if c.find("this_time", "again") and c.find(*GIFT_VERBS))
    return any(other.planned for other in unvalued) or any(not c.find("first_time") for c in coming)


def _answers_about_earlier_gifts(scene: Scene, gift: Gift) -> bool:
    case = scene.case
    also_then = any(token.tail.endswith("도") for token in gift.transfer.find(DATE))
    if case.value is None or case.gift_date is None:
        return case.value is not None and also_then and gift.planned is False
    long_before = gift.period is not None and gift.period[1] < case.gift_date and not scene.has("instead", "change")
    if long_before and also_then:
        return True  # 작년에도 받았어요
    if not (gift.transfer.values or scene.affirms):
        return False
    before = gift.period is not None and gift.period[0] < case.gift_date
    if scene.asked == "other_gift":
        return True
    if scene.corrects:
        # 아 2020년에 2천 받았어요 would make another gift of this one, so it is the answer that was asked for.
        is_another = long_before and gift.won != case.value and _is_old(gift, scene)
        return is_another and (scene.has("exist") or (scene.asked == "prior_gifts" and not scene.has("oops")))
    goes_on = before and bool(case.other_gifts) and gift.won != case.value
    return goes_on or (scene.asked == "prior_gifts" and (before or scene.affirms))


def _is_old(gift: Gift, scene: Scene) -> bool:
    return gift.period is not None and gift.period[1] < scene.today - _LONG_BEFORE


def _came_before(gift: Gift, other: Gift, scene: Scene) -> bool:
    """Two gifts close together are both being asked about, so only a marker or a long gap makes one history."""
    is_now = bool(other.transfer.find("this_time")) or (other.planned is True and gift.planned is False)
    marked = is_now or bool(other.transfer.find("again"))
    if gift.period and other.period:
        return gift.period[1] < other.period[0] - (timedelta() if marked else _LONG_BEFORE)
    if gift.period:
        return marked or (_is_old(gift, scene) and gift.transfer.clause is not other.transfer.clause)
    return is_now and gift.planned is False and gift.transfer.tokens[0].start < other.transfer.tokens[0].start


def _restates(mention: Gift, present: list[Gift]) -> bool:
    if len(present) != 1:
        return not present
    same_taker = mention.may_share_taker_with(present[0]) or not mention.transfer.find(PERSON)
    return same_taker and not (mention.planned and present[0].planned is False)
