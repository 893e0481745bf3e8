"""Sums that say by how much a figure moves, and not what it becomes: "2천 올려줘", "전세가 3천 올랐어요"."""

import re
from collections.abc import Iterator

from mundap.korean.clauses import Clause
from mundap.korean.counts import PERCENT
from mundap.korean.tokens import DATE, PERSON, UNKNOWN, Particle, Token
from mundap.korean.writing import won_in_words
from mundap.tax.gift_chat.case import OtherGift
from mundap.tax.gift_chat.reading import doubts, others
from mundap.tax.gift_chat.reading.doubts import Candidate
from mundap.tax.gift_chat.reading.phrases import is_all, rows
from mundap.tax.gift_chat.reading.scene import Findings, Scene
from mundap.tax.gift_chat.reading.sums import ASSET_ROLES, DEBT_ROLES, MONEY_ROLES, Role, Sum
from mundap.tax.gift_chat.reading.transfers import GIFT_VERBS

SAY_THE_NEW_SUM = "무엇을 얼마로 바꿀지, 바꾼 뒤의 금액으로 말씀해 주세요."
_SIGNS = {"+": 1, "플러스": 1, "-": -1, "마이너스": -1}
_ON_TOP_OF_IT = ("거기에", "거기다", "여기에", "여기다")


def direction(clause: Clause, token: Token) -> int:
    """1 or -1 for a difference, and 0 for a figure in its own right: 3억으로 올려줘."""
    if token.ending or token.particle in (Particle.BY, Particle.BOUND, Particle.FROM):
        return 0
    if not (following := clause.after(token)) or any(other.negated for other in following):
        return 0
    said, ways = words_after(clause, token), rows("differences")
    return -1 if re.match(ways["down"], said) else 1 if re.match(ways["up"], said) else 0


def read_difference(scene: Scene) -> Findings | None:
    """An order with one figure to move is carried out. Anything else is asked, with the results worked out."""
    case = scene.case
    if not case.value or case.dealing or case.deemed:
        return None
    if not scene.sums:
        return _scaled(scene, case.value)
    # 1억에서 2천 빼주세요
    starts = [s for s in scene.sums if s.token.particle in (Particle.FROM, Particle.BOUND, Particle.AT)]
    moves = [s for s in scene.sums if s not in starts and not s.token.negated]
    if len(moves) != 1 or any(case.value not in start.amount.readings for start in starts):
        return None
    (moved,) = moves
    way = direction(moved.clause, moved.token) or _sign_before(scene, moved.token) or int(_comes_with_it(moved))
    # As one end of 1억에서 2천, or after a minus sign, it was marked as unsure.
    readings = moved.token.amount.readings if moved.token.amount else ()
    won = moved.amount.won or (readings[0] if len(readings) == 1 and (starts or scene.text.chars[0] == "-") else None)
    is_an_order = _is_an_order(scene, moved)
    if won and is_an_order and moved.token.particle is Particle.BY:  # 8천으로 내려줘
        is_the_value = moved.role in MONEY_ROLES and (starts or not (case.debt or case.other_gifts))
        return Findings({"value": won}) if is_the_value else None
    if not (way and won) or (not is_an_order and _is_a_further_one(scene, moved, way)):
        return None
    if moved.role not in (*MONEY_ROLES, *ASSET_ROLES, *(DEBT_ROLES if case.debt else ())):
        return None
    of_the_gift = bool(starts) or moved.role in ASSET_ROLES or scene.has("this_time")
    places = list(_places(scene, moved, way * won, of_the_gift=of_the_gift))
    if len(places) == 1 and is_an_order:
        return Findings(places[0][1])
    if way > 0 and moved.role in MONEY_ROLES and not scene.has("earlier", "earlier_gift", "then"):
        places.append((others.ON_TOP, others.in_addition(case, {"value": won})))
    if not places:
        return Findings(doubts=[doubts.doubt("which_place", SAY_THE_NEW_SUM, [])])
    question = "말씀하신 금액을 어떻게 반영할까요?"
    return Findings(doubts=[doubts.doubt("which_place", question, [*places, doubts.as_it_is(case.value)])])


def _scaled(scene: Scene, value: int) -> Findings | None:
    """10% 올려줘, 두 배로 해줘"""
    tokens = [token for clause in scene.clauses for token in clause.tokens if token.kind not in ("filler", "value")]
    if not tokens or (count := tokens[0].count) is None:
        return None
    token, said = tokens[0], scene.text.chars[tokens[0].start + len(tokens[0].text) :]
    if count.unit == PERCENT and is_all("differences", "order", said) and token in scene.clauses[0].tokens:
        new = int(value * (1 + direction(scene.clauses[0], token) * count.number / 100))
    elif count.unit == "배" and is_all("differences", "multiple", said):
        new = int(value * count.number)
    else:
        return None
    if new <= 0 or new == value:
        return None
    if not (scene.case.debt or scene.case.other_gifts):
        return Findings({"value": new})
    changed = (f"이번 증여가 모두 {won_in_words(new)}이에요", {"value": new})
    return Findings(doubts=[doubts.whether("이번 증여의 금액을 바꿀까요?", changed, doubts.as_it_is(value))])


def words_after(clause: Clause, token: Token) -> str:
    return token.tail + "".join(other.written for other in clause.after(token))


def _sign_before(scene: Scene, token: Token) -> int:
    before = scene.text.chars[: token.start]
    sign = next((way for word, way in _SIGNS.items() if before == word), 0)
    return sign or int(any(word in before for word in _ON_TOP_OF_IT) and scene.has(*GIFT_VERBS))


def _comes_with_it(moved: Sum) -> bool:
    """현금 5천도 같이 받았어요"""
    verb = moved.clause.verb
    return moved.role is Role.NAMED_VALUE and verb is not None and verb.text in ("같이받", "함께받")


def _is_a_further_one(scene: Scene, moved: Sum, way: int) -> bool:
    """작년에 2천 더 받았어요, 할머니가 2천 더 주셨어요 and 대출도 5천 더 있어요 tell of another gift or debt."""
    if moved.role in DEBT_ROLES:
        return any(token.tail.endswith("도") for token in moved.clause.find("deposit", "mortgage"))
    link = scene.case.link
    named = [token.person for _, token in scene.find(PERSON) if token.person and not token.person.is_speaker]
    someone_else = any(link is None or link.path not in person.paths for person in named)
    answers = scene.asked in ("prior_gifts", "other_gift") and (scene.affirms or scene.has("earlier"))
    is_given = scene.has(*GIFT_VERBS, "exist") and way > 0
    return is_given and (scene.has(DATE) or someone_else or answers or scene.has("earlier", "earlier_gift"))


def _is_an_order(scene: Scene, moved: Sum) -> bool:
    """Asked about a debt, "2억 빼 주세요" may be naming it."""
    said = scene.text.chars[moved.token.start + len(moved.token.text) :]
    unread = any(
        t.kind == UNKNOWN and not t.text.startswith(("거기", "여기")) for t in moved.clause.before(moved.token)
    )
    may_be_the_debt = scene.asked == "secured_debt" and moved.role is Role.PLAIN and "빼" in said
    is_alone = moved.clause is scene.clauses[0] and not (unread or scene.has(PERSON, DATE))
    return is_alone and not may_be_the_debt and is_all("differences", "order", said)


def _places(scene: Scene, moved: Sum, by: int, *, of_the_gift: bool) -> Iterator[Candidate]:
    case, of_a_debt = scene.case, moved.role in DEBT_ROLES
    back_then = bool(case.other_gifts) and scene.has("earlier", "earlier_gift", "then")
    if case.value and case.value + by > 0 and not (of_a_debt or back_then):
        yield f"이번 증여가 모두 {won_in_words(case.value + by)}이에요", {"value": case.value + by}
    if of_the_gift:
        return
    if case.debt and case.debt + by >= 0 and not back_then:
        yield f"넘겨받는 채무가 {won_in_words(case.debt + by)}이에요", {"debt": case.debt + by, "debt_mentioned": None}
    for index, gift in [] if of_a_debt else list(enumerate(case.other_gifts or ()))[-2:]:
        if gift.value and gift.value + by >= 0:
            told = OtherGift(value=gift.value + by)
            yield f"다른 증여({gift})가 {won_in_words(gift.value + by)}이에요", others.amended(case, index, told)
