"""Messages that change a gift on the form without giving a new value: "사실혼이에요", "금액이 틀렸어요"."""

from mundap.korean import kinship
from mundap.korean.amounts import Amount
from mundap.korean.kinship import Person
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Particle
from mundap.tax.gift_chat.case import Changes, OtherGift
from mundap.tax.gift_chat.reading import doubts, links, others
from mundap.tax.gift_chat.reading.gifts import Gift
from mundap.tax.gift_chat.reading.parties import Parties
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.reading.shares import part_of, shared_out, shares_in
from mundap.tax.gift_chat.reading.sums import ASSETS
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS, WAYS, Way
from mundap.tax.gift_chat.relation import Link

_RECEIVING = ("receive", "receive_freely")
_SAYS_NOTHING = ("filler", "actually", "oops")
_NAMED_BY = {"value": ("금액", "액수", "가액"), "gift_date": ("날짜", "증여일"), "link": ("관계", "증여자")}


def read_amendment(scene: Scene) -> Findings:
    case = scene.case
    if scene.has(AMOUNT, DATE) or scene.asks:
        return Findings()
    named = [slot for slot, words in _NAMED_BY.items() if any(word in scene.text.chars for word in words)]
    if named and scene.has("change", "wrong", "remove", "oops") and not scene.has(PERSON, "earlier_gift", "earlier"):
        return Findings(dict.fromkeys(named))
    if case.asset and case.value and scene.has("official", "market"):
        return Findings({"basis": "official" if scene.has("official") else "market"})
    if case.asset and scene.has("cash") and (scene.denies(*ASSETS) or scene.corrects):
        return Findings({"asset": None, "basis": None, "official_value": None})
    shares = shared_out(scene)
    got_a_part = any(clause.find(*GIFT_VERBS) for clause, _ in scene.find("fraction", "half"))
    if (got_a_part or (case.asset and scene.has("fraction", "half"))) and not scene.has("deposit", "mortgage"):
        shares += shares_in(token for clause in scene.clauses for token in clause.tokens)
    if case.value and scene.asked != "other_gift" and (part := part_of(Amount((case.value,)), shares)):
        return Findings(doubts=[doubts.which_value(part)])
    if (link := case.link) is None:
        return Findings()
    return _to_someone_else(scene, link) or _from_someone_else(scene, link) or Findings(_of_the_link(scene, link))


def beside_a_finished_gift(scene: Scene, gift: Gift, found: Findings) -> Findings:
    """One changed value is a correction. 또 makes a second gift, and anything between is asked."""
    case, transfer, changes = scene.case, gift.transfer, found.changes
    if case.link is None or None in (case.gift_date, case.value):
        return found
    same_taker = not transfer.find(PERSON) or gift.taker is None or case.link.is_to(gift.taker)
    if not same_taker and not scene.corrects and not transfer.clause.is_conditional:
        return others.same_or_another(case, changes, same_taker=False)
    # 아 2020년에 2천 받았어요 may be a gift that has come to mind, since both its date and its sum are new.
    is_all_new = all(changes.get(slot, getattr(case, slot)) != getattr(case, slot) for slot in ("gift_date", "value"))
    recalls = is_all_new and not scene.has("instead", "change", "oops")
    if (scene.corrects and not recalls) or transfer.clause.is_conditional:
        return found
    adds = transfer.find("again") or any(token.tail.endswith("도") for token in transfer.find(PERSON, DATE))
    if adds and "value" in changes:
        return Findings(others.in_addition(case, changes), found.doubts, found.notes)
    differences = [
        changes.get("gift_date", case.gift_date) != case.gift_date,
        changes.get("value", case.value) != case.value,
        not (changes.get("link") or case.link).same_donor(case.link),
    ]
    return others.same_or_another(case, changes, same_taker=True) if sum(differences) > 1 else found


def _to_someone_else(scene: Scene, link: Link) -> Findings:
    """제가 아니라 제 딸이 받았어요 changes the recipient. 남편 통장으로 받았어요 may."""
    named = [token for clause, _ in scene.find(*_RECEIVING) for token in clause.find(PERSON)]
    named = [token for token in named if not (token.person and token.person.is_speaker and len(named) > 1)]
    if len(named) != 1 or (taker := named[0].person) is None or link.is_to(taker) or not taker.paths:
        return Findings()
    if named[0].particle not in (Particle.SUBJECT, Particle.INTO) or scene.has("earlier", "ever"):
        return Findings()
    found = links.between(scene, links.giver_of(link), taker)
    if scene.denies(*_RECEIVING, PERSON):
        return found
    if not (named[0].particle is Particle.INTO or scene.corrects or scene.has("thing")) or not found:
        return Findings()
    new = [found.changes["link"]] if found.changes else links.links_of(scene, [Parties(links.giver_of(link), taker)])
    question = doubts.which_link([link, *new], scene.case.gift_date or scene.today)
    earlier = [
        (f"다른 증여({gift})는 뺄게요", others.amended(scene.case, index, OtherGift(value=0)))
        for index, gift in list(enumerate(scene.case.other_gifts or ()))[-2:]
    ]
    choices = question.choices + doubts.doubt(question.slot, question.text, earlier).choices
    return Findings(doubts=[question.model_copy(update={"choices": choices})])


def _from_someone_else(scene: Scene, link: Link) -> Findings:
    """친아버지는 아니에요 withdraws the donor. 엄마 통장에서요 may only say where the money was kept."""
    tokens = [token for clause in scene.clauses for token in clause.tokens if token.kind not in _SAYS_NOTHING]
    giver, person = links.giver_of(link), tokens[0].person if tokens else None
    if person is None or person.is_speaker or scene.asked in ("other_gift", "donor_relationship"):
        return Findings()
    if tokens[0].negated:
        is_denied = [token.kind for token in tokens] == [PERSON, "instead"] and person.paths == giver.paths
        return Findings({"link": None, "parent_died": None} if is_denied else {})
    from_an_account = tokens[0].particle is Particle.FROM and tokens[0].tail.startswith(("통장", "계좌"))
    if not from_an_account or len(scene.find(PERSON)) > 1 or scene.corrects or person.paths == giver.paths:
        return Findings()
    new = links.links_of(scene, [Parties(person, Person(link.taker, (link.taker_path,)))])
    return Findings(doubts=[doubts.which_link([link, *new], scene.case.gift_date or scene.today)] if new else [])


def _of_the_link(scene: Scene, link: Link) -> Changes:
    """사실혼이에요; 받은 게 아니라 드린 거예요."""
    unmarried = "사실혼" in scene.text.chars or scene.denies("register_marriage", "marriage_registration")
    if unmarried and "S" in link.path and not scene.has(PERSON):
        return {"link": link.model_copy(update={"path": kinship.UNRELATED})}
    if not scene.denies(*GIFT_VERBS):
        return {}
    side = doubts.speaker_gives(link)
    denied, said = ({WAYS[verb.kind] for _, verb in scene.find(*GIFT_VERBS, denied=flag)} for flag in (True, False))
    others_named = any(token.person and not token.person.is_speaker for _, token in scene.find(PERSON))
    if (
        side is None
        or others_named
        or (denied, said) != (({Way.GIVING}, {Way.RECEIVING}) if side else ({Way.RECEIVING}, {Way.GIVING}))
    ):
        return {}
    other = link.taker_path if side else link.path
    path, taker_path = (other, kinship.SELF) if side else (kinship.reverse(other), other)
    turned = Link(path=path, giver=link.taker, taker=link.giver, taker_path=taker_path)
    return {"link": turned, "speaker_gives": not side}
