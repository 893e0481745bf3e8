"""What a loan, a sale or the like does to the form, and the replies that settle one."""

from mundap.korean.amounts import Amount
from mundap.korean.clauses import Clause
from mundap.korean.counts import PERCENT
from mundap.korean.tokens import AMOUNT, COUNT, PERSON
from mundap.korean.writing import attach, won_in_words
from mundap.tax.gift_chat import not_gifts
from mundap.tax.gift_chat.case import Dealing, Kind, OtherGift
from mundap.tax.gift_chat.reading import doubts, others
from mundap.tax.gift_chat.reading.attribution import Recipient
from mundap.tax.gift_chat.reading.dealings import CUES, UNDOES_A_GIFT, with_new_terms
from mundap.tax.gift_chat.reading.gifts import Gifts
from mundap.tax.gift_chat.reading.links import read_link
from mundap.tax.gift_chat.reading.parties import read_parties
from mundap.tax.gift_chat.reading.recipient import read_recipient
from mundap.tax.gift_chat.reading.scene import Findings, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import Role
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS, GIFT_WORDS, WAYS, Transfer

_POINTING = ("그거", "그건", "그게", "이거", "이건", "이게", "그돈", "이돈")
_SPENT_ON_A_PURPOSE = (Kind.SUPPORT, Kind.WEDDING, Kind.MONTHLY)


def is_an_aside(scene: Scene, dealing: Dealing) -> bool:
    """A question in general, or other money than the gift that is already on the form."""
    case = scene.case
    if case.dealing:
        return False
    has_a_sum = any(found.role is not Role.OTHER for found in scene.sums)
    if not has_a_sum and all(clause.is_question or clause.is_conditional for clause in scene.clauses):
        return True
    if case.value is None:
        return not has_a_sum and (scene.asks or scene.has(AMOUNT))
    if scene.has("ever", "earlier") or (
        scene.asked == "prior_gifts"
        and (scene.text.chars.startswith(("없", "아니요")) or dealing.kind in _SPENT_ON_A_PURPOSE)
        and not scene.corrects
    ):
        return True
    other_money = has_a_sum and dealing.amount != case.value
    return other_money and not (scene.corrects or scene.has("of_it"))


def about_earlier_gifts(scene: Scene, dealing: Dealing, clause: Clause) -> Findings:
    """Such a remark may still tell of earlier gifts, 천만원씩 두 번, or take one back: 그 3천은 빌린 거였어요."""
    case = scene.case
    if case.value is None or scene.asks:
        return Findings()
    if dealing.kind is Kind.MONTHLY:
        is_done = any(verb.is_past for verb in clause.find(*GIFT_VERBS))
        answers = scene.asked == "prior_gifts" and not scene.text.chars.startswith(("없", "아니", "아뇨"))
        return Findings(others.added(scene, [OtherGift()]) if is_done and answers else {})
    candidates: list[doubts.Candidate] = [
        (f"다른 증여({gift})는 뺄게요", others.amended(case, index, OtherGift(value=0)))
        for index, gift in enumerate(case.other_gifts or ())
        if gift.value and gift.value == dealing.amount
    ]
    as_it_is = doubts.as_it_is(case.value)
    return Findings(doubts=[doubts.whether("그 금액을 계산에서 뺄까요?", last, as_it_is) for last in candidates[-1:]])


def reopens_the_dealing(scene: Scene) -> bool:
    """A new price, market value or rate, after the gain on the old terms was calculated."""
    if scene.case.deemed is None:
        return False
    has_a_rate = any(token.count and token.count.unit == PERCENT for _, token in scene.find(COUNT))
    return has_a_rate or scene.has("market", "interest", "buy", "sell", "borrow")


def about_a_dealing(scene: Scene, gifts: Gifts, dealing: Dealing, clause: Clause) -> Findings:
    case = scene.case
    if case.dealing and (settled := _after(scene, case.dealing, dealing)):
        return settled
    if case.value and not gifts.present and (doubt := _part_or_whole(scene, case.value, dealing)):
        return doubt
    if dealing.amount is None and dealing.kind is not Kind.MONTHLY:
        dealing = dealing.model_copy(update={"amount": case.value})
    found = Findings({"dealing": dealing, "value": None, "deemed": None})
    # Guests pay for a wedding, and money held or earned has no donor.
    if dealing.kind in (Kind.HELD, Kind.RETURNED, Kind.EARNED) or (dealing.kind is Kind.WEDDING and clause.find("pay")):
        return found
    transfers = [(gift.transfer, gift.parties) for gift in gifts.about_present]
    if clause.find(PERSON) and (dealing.kind is Kind.MONTHLY or (clause.verb and clause.verb.kind in WAYS)):
        transfers.append((Transfer.whole(clause), read_parties(scene, Transfer.whole(clause))))
    found.changes |= read_link(scene, transfers).changes
    return found + Findings(read_recipient(Recipient(scene, case.changed(**found.changes))))


def reply_about(scene: Scene, dealing: Dealing) -> Findings:
    """A reply that names no dealing and no gift of its own, while one is on the form."""
    verbs = [kind for kind in CUES[dealing.kind] if kind != "loan"]  # A loan needs no 차용증 to be one.
    calls_it_a_gift = scene.denies(*verbs) or scene.has(*GIFT_WORDS)
    sums = scene.sums
    if calls_it_a_gift and not (scene.asks or sums):
        return Findings(not_gifts.as_a_gift(dealing))
    if scene.denies(*GIFT_WORDS):
        return Findings({"dealing": dealing.model_copy(update={"not_a_gift": True})})
    if scene.denies("loan") and dealing.kind is Kind.LOAN:
        return Findings(notes=[not_gifts.NO_CONTRACT])
    if dealing.kind in _SPENT_ON_A_PURPOSE and scene.has("save", "buy"):
        kept = tuple(won for found in sums if found.clause.find("save", "buy") and (won := found.amount.won))
        return Findings(doubts=[doubts.which_value(Amount(kept, sure=False))]) if kept else Findings({"dealing": None})
    if (updated := with_new_terms(scene, dealing)) != dealing:
        return Findings({"dealing": updated, "value": None, "deemed": None})
    if len(sums) != 1 or calls_it_a_gift or not is_bare(sums[0].clause):
        return Findings()
    won = sums[0].amount.won
    if won and (scene.asked in ("amount", "market_value") or scene.corrects):
        field = "market_value" if scene.asked == "market_value" else "amount"
        return Findings({"dealing": dealing.model_copy(update={field: won})})
    candidates: list[doubts.Candidate] = [
        (f"{not_gifts.NAMES[dealing.kind]}의 금액이에요", {"dealing": dealing.model_copy(update={"amount": won})}),
        ("증여로 계산할 금액이에요", {"dealing": None, "value": won}),
    ]
    return Findings(
        doubts=[doubts.doubt("which_sum", "방금 말씀하신 것은 어느 금액인가요?", candidates)] if won else []
    )


def _after(scene: Scene, known: Dealing, told: Dealing) -> Findings:
    """More about the dealing that is on the form: its terms, a confirmation, or a part of it."""
    if told.kind is Kind.SALE and known.kind in _SPENT_ON_A_PURPOSE:
        return reply_about(scene, known)
    alike = told.kind is known.kind or (told.amount is None and {told.kind, known.kind} <= set(UNDOES_A_GIFT))
    if not alike:
        return Findings()
    only_a_part = scene.has("of_it") or any(token.tail.endswith("만") for _, token in scene.find(AMOUNT))
    if only_a_part and known.amount and told.amount and told.amount < known.amount:
        return _the_rest(known.amount - told.amount)
    confirms = scene.asked == "dealing" and not scene.asks and told.amount in (None, known.amount)
    terms = {name: value for name, value in told if value is not None and name not in ("kind", "declined")}
    updated = known.model_copy(update=terms | {"not_a_gift": known.not_a_gift or confirms})
    return Findings({"dealing": updated, "value": None, "deemed": None})


def _part_or_whole(scene: Scene, value: int, dealing: Dealing) -> Findings:
    """The gift on the form is called something else only when the message points at it."""
    if dealing.amount and dealing.amount < value and scene.has("of_it"):
        return _the_rest(value - dealing.amount)
    if dealing.amount or scene.corrects or any(word in scene.text.chars for word in _POINTING):
        return Findings()
    name = not_gifts.NAMES[dealing.kind]
    candidates: list[doubts.Candidate] = [
        (
            f"{won_in_words(value)}이 {attach(name, '이에요/예요')}",
            {"dealing": dealing.model_copy(update={"amount": value}), "value": None},
        ),
        ("증여 금액은 그대로예요", {"value": value}),
    ]
    return Findings(doubts=[doubts.doubt("dealing", "앞서 말씀하신 금액을 두고 하신 말씀인가요?", candidates)])


def _the_rest(amount: int) -> Findings:
    text = f"나머지 {attach(won_in_words(amount), '은/는')} 증여로 계산할까요?"
    candidates = [(f"{won_in_words(amount)} 증여로 계산해 주세요", {"value": amount, "dealing": None})]
    return Findings(doubts=[doubts.doubt("gift_property_value", text, candidates)])
