"""A better figure for a sum of a complete case, told with an apology, a reason or a source beside it."""

import re
from fractions import Fraction

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, DATE, PERSON, UNKNOWN, Ending, Particle, Token
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, ESTATE, Item, Role
from mundap.tax.inheritance_chat.reading import ledger
from mundap.tax.inheritance_chat.reading.kin import DECEASED, SPOUSE, kin
from mundap.tax.inheritance_chat.reading.labels import LABELS
from mundap.tax.inheritance_chat.reading.remarks import is_near, passes_hands
from mundap.tax.inheritance_chat.reading.removals import having_made, taken_out
from mundap.tax.inheritance_chat.reading.scene import (
    SHIFTING,
    SUBJECTS,
    Scene,
    has,
    is_a_question,
    is_unsure,
    piece_of,
    won_of,
)

_SHARING = ("co_owned", "half")
_NOT_A_VALUE = (
    *("inherit", "receive", "leave", "legal", "renounce", "sold", "bought", "spent", "repaid", "pay", "live"),
    *("official", "per", "each", "monthly", "net", "net_worth", "of_it", "including", "dash", "guarantee"),
)
_DIRECTIONS = {"lower": -1, "remove": -1, "raise": 1, "more": 1, "overlooked": 1}
_HEARSAY = re.compile("래[요여]?$|랍니다|라[네고는더던]|란다|[된한온]대|답니다|더라|더군")
_SINCE_THE_DEATH = ("올랐", "올라", "떨어", "내렸", "상승", "하락")
_NO_SHARE = Fraction(4, 5)
"""Above this part of the estate, a sum that was looked up is not taken for the spouse's share."""


def restated(scene: Scene) -> Scene:
    """The rest of the message, with a case in which the one change that it clearly asks for has been made."""
    sums = scene.find(AMOUNT)
    held = {scene.case.estate_value, *(item.value for item in scene.case.items)}
    new = [(clause, token) for clause, token in sums if won_of(token) not in held]
    if any(passes_hands(clause) for clause, _ in sums) or any(map(is_unsure, _doubting(scene))):
        return scene
    if len({won_of(token) for _, token in new}) > 1:
        disowned = [word for clause, token in sums for word in _disowned(scene, clause, token, held)]
        return _worked_out(scene, [token for _, token in new]) or scene.dropping(disowned)
    if not sums:
        return taken_out(scene, None) or scene
    clause, token = (new or sums)[-1]
    if len(sums) < 2 and (done := taken_out(scene, token)):
        return done
    if is_a_question(clause) or clause.is_conditional or not won_of(token):
        return scene
    if not new and len(sums) > 1:
        return scene
    return _changed(scene, clause, token) or _of_a_gift(scene, token) or scene


def may_restate(scene: Scene) -> bool:
    """확인해 보니 14억이래요, which could be of the estate, of a part of it, or the answer to the open question."""
    sums = scene.find(AMOUNT)
    if len(sums) != 1 or scene.has(*LABELS, "all", *_DIRECTIONS) or scene.asks or not _is_a_value(scene, *sums[0]):
        return False
    is_in_reach = any(is_near(won_of(sums[0][1]), item.value) for item in (_whole(scene), *scene.case.having(*ASSETS)))
    if won_of(sums[0][1]) == scene.case.estate_value and scene.has(UNKNOWN, "aside"):
        return False
    is_most_of_it = won_of(sums[0][1]) > _NO_SHARE * (scene.case.estate_value or 0)
    is_no_answer = is_most_of_it and (scene.asked != "spouse_actual_inheritance" or scene.has(UNKNOWN))
    is_a_change = scene.corrects or _was_looked_up(scene) or is_no_answer
    return not passes_hands(sums[0][0]) and is_in_reach and is_a_change and not _is_of_an_unknown_thing(*sums[0], None)


def _doubting(scene: Scene) -> list[Token]:
    return [token for token in scene.tokens if token.kind in ("unsure", "or", AMOUNT)]


def _whole(scene: Scene) -> Item:
    estate = scene.case.having(*ESTATE)
    return estate[0] if len(estate) == 1 else Item(role=Role.TOTAL, value=scene.case.estate_value)


def _worked_out(scene: Scene, new: list[Token]) -> Scene | None:
    """5천이 비네요. 19억 5천이에요: the difference and the result agree with one sum that is held."""
    labels = [word for _, word in scene.find(*LABELS)]
    if len(new) != 2 or len({word.text for word in labels}) > 1 or scene.has("inherit", "receive", "place", "net"):
        return None
    if labels and (labels[0].kind not in ESTATE or labels[0].start > new[0].start):
        return None
    is_of_a_part = bool(labels) and labels[0].kind in ASSETS
    held = ledger.meant_by(Role(labels[0].kind), labels[0].text, scene.case) if is_of_a_part else [_whole(scene)]
    difference, result = map(won_of, new)
    if len(held) != 1 or abs(result - (held[0].value or 0)) != difference or difference >= result:
        return None
    is_shared_out = any(word.particle is Particle.TOPIC for _, word in scene.find(PERSON)) or scene.has("rest")
    if is_shared_out or scene.asks_only or any(kin(scene, word) == SPOUSE for word in scene.tokens):
        return None
    is_a_change = labels or _was_looked_up(scene) or scene.corrects or scene.has(*_DIRECTIONS)
    return having_made(scene, ledger.revalued(scene.case, held[0], result), labels) if is_a_change else None


def _disowned(scene: Scene, clause: Clause, token: Token, held: set[int | None]) -> list[Token]:
    """15억은 대출 빼고 말한 거였어요"""
    following = scene.following(clause)
    words = [*clause.tokens, *(following.tokens if following and not following.find(AMOUNT) else ())]
    is_old = won_of(token) in held and len(clause.find(AMOUNT)) == 1
    return words if is_old and has(words, "said", "mistake") else []


def _changed(scene: Scene, clause: Clause, token: Token) -> Scene | None:
    name = _name_of(scene, clause, token)
    target = _meant(scene, token, name)
    if target is None or not target.value or _is_of_an_unknown_thing(clause, token, name):
        return None
    if target.role in ASSETS and scene.case.having(Role.TOTAL):
        return None  # Whether the total moves with it is asked.
    if sign := _direction(scene, clause, token, name):
        value = target.value + sign * won_of(token)
    elif _is_a_value(scene, clause, token) and _replaces(scene, token, name, target):
        value = won_of(token)
    else:
        return None
    named = [word for word in scene.tokens if word.kind in ASSETS] if target.role is Role.TOTAL else []
    items = ledger.revalued(scene.case, target, value)
    return having_made(scene, items, [*named, *filter(None, [name])]) if value > 0 else None


def _of_a_gift(scene: Scene, token: Token) -> Scene | None:
    """형은 2억이었어요, of what he was said to have been given."""
    words = [word for word in scene.tokens if word.kind not in ("filler", "checked", "oops", "mistake", "be")]
    gifts = scene.case.gifts or ()
    meant = [gift for gift in gifts if words[0].person and gift.taker == words[0].person.word]
    if words[1:] != [token] or len(meant) != 1 or not (token.is_past or scene.corrects):
        return None
    changed = tuple(gift.but(value=won_of(token)) if gift is meant[0] else gift for gift in gifts)
    return scene.dropping(words).knowing(gifts=changed)


def _name_of(scene: Scene, clause: Clause, token: Token) -> Token | None:
    """The nearest label before it, also in an earlier clause: 아파트 시세를 잘못 알았어요. 16억이에요."""
    earlier = scene.clauses[: scene.clauses.index(clause)]
    before = [word for other in earlier if not _confirms(other) for word in other.tokens]
    ahead = [word for word in piece_of(clause, token) if word.start > token.start and word.kind in LABELS]
    own = [word for word in clause.before(token) if _names(word)]
    names = [*own, *ahead, *(word for word in reversed(before) if _names(word))]
    if names and names[0].particle is Particle.BOUND:  # 재산은 집까지 합치면
        return next((word for word in names if word.kind in (Role.TOTAL, "all")), names[0])
    return next(iter(names), None)


def _names(word: Token) -> bool:
    is_the_whole = word.kind == "all" and word.text not in ("다", "모두", "전부", "전액", "몽땅")
    if word.kind == "unrelated" and word.particle is Particle.BOUND:
        return False  # 예금은 이자까지 해서
    return not word.negated and (is_the_whole or (word.kind in LABELS and word.written != "부동산에"))


def _confirms(clause: Clause) -> bool:
    """예금은 그대로고"""
    return any(word.text in ("그대로", "맞") for word in clause.tokens)


def _old_values(scene: Scene, new: Token) -> set[int]:
    return {won_of(word) for word in scene.tokens if word.kind == AMOUNT} - {won_of(new)}


def _meant(scene: Scene, token: Token, name: Token | None) -> Item | None:
    case = scene.case
    old = _old_values(scene, token)
    if name is None:
        held = [item for item in case.items if item.value in old] if old else [i for i in case.items if i.value]
        if case.estate_value in old and not held:
            return _whole(scene)
        return held[0] if len(held) == 1 and (old or not case.gifts) else None
    if name.particle is Particle.BOUND:  # 퇴직금까지 넣으면 21억
        adds_up = has(scene.next_to(name), "put_in", "together") and won_of(token) > (case.estate_value or 0)
        return _whole(scene) if adds_up and case.having(Role.TOTAL) else None
    if name.kind in (Role.TOTAL, "all"):
        of_parts = any(word.kind in (*ASSETS, *DEBTS) and word.start < name.start for word in scene.tokens)
        is_whole = name.kind == Role.TOTAL or name.tail or not of_parts
        return _whole(scene) if is_whole and old <= {case.estate_value} else None
    held = ledger.meant_by(Role(name.kind), name.text, case) if name.kind in (*ASSETS, *DEBTS) else []
    return held[0] if len(held) == 1 and old <= {held[0].value} and name.tail != "도" else None


def _is_of_an_unknown_thing(clause: Clause, token: Token, name: Token | None) -> bool:
    """아파트 수리비가 3천이에요, 낚싯배 13억, 부산 아파트 13억"""
    for word in clause.before(token):
        if word is name:
            return any(_qualifies(other, name) for other in clause.before(word)[:1])
        if word.text == "중":
            return True
        if word.is_verb or word.kind in ("checked", "told", "comma") or word.particle is Particle.BOUND:
            return False
        if word.kind == UNKNOWN and word.particle in (Particle.NONE, *SUBJECTS):
            return True
    return False


def _qualifies(word: Token, name: Token) -> bool:
    if name.kind == "all":  # 공제가 총 10억
        return word.kind in ("unrelated", UNKNOWN) and word.particle in (Particle.NONE, *SUBJECTS) and not word.is_verb
    is_a_noun = word.kind in (UNKNOWN, "filler") and len(word.text) > 1 and not (word.tail or word.is_verb)
    return name.kind in ASSETS and is_a_noun


def _direction(scene: Scene, clause: Clause, token: Token, name: Token | None) -> int:
    """말씀드린 것보다 2억 적어요, 전체에서 7천만원 빼주세요"""
    after = [word for word in clause.after(token)[:3] if word.kind != "filler"]
    moves = [word for word in after[:2] if word.kind in _DIRECTIONS and not word.negated]
    is_a_size = token.particle in (Particle.NONE, Particle.OBJECT, Particle.SUBJECT) or token.tail.endswith("만")
    if not moves or not (is_a_size or (token.particle is Particle.TOPIC and moves[0].kind == "remove")):
        return 0
    move = moves[-1] if moves[-1].kind != "more" else moves[0]
    compares = any("보다" in word.tail for word in clause.before(token))
    is_of_the_whole = name is None or name.kind in (Role.TOTAL, "all")
    if clause.find(*_NOT_A_VALUE) or any(_is_a_party(scene, clause, word) for word in clause.find(PERSON)):
        return 0
    if move.kind not in SHIFTING and not (is_of_the_whole or compares):
        return 0  # One more account is an item of its own.
    is_an_adverb = not move.is_verb or move.written.endswith("게")
    then = [word for word in scene.tokens if word.start > move.start and word.kind != "filler" and is_an_adverb][:1]
    if has(then, UNKNOWN) and not move.is_verb:
        return 0
    has_moved = move.text.startswith(_SINCE_THE_DEATH) or (
        move.text.startswith(("늘었", "줄었")) and not is_of_the_whole
    )
    is_dated = any("보다" not in word.tail for word in clause.find(DATE, "now"))
    if is_dated or (has_moved and not (compares or scene.corrects or scene.has("market"))):
        return 0
    was_misstated = has(then, "said", "mistake")  # 1억 적게 말했어요
    return _DIRECTIONS[move.kind] * (-1 if was_misstated else 1)


def _is_a_party(scene: Scene, clause: Clause, person: Token) -> bool:
    """Someone whose sum it may be, and not just who found it out."""
    following = clause.after(person)
    describes = any(
        word.ending is Ending.MODIFIES and word.kind == UNKNOWN for word in following[:1]
    )  # 형이 뽑아온 목록
    is_a_source = (
        describes
        or has(following, "checked", "said", "mistake")
        or (kin(scene, person) != SPOUSE and person.particle is Particle.SUBJECT and _is_hearsay(scene))
    )
    return kin(scene, person) != DECEASED and not is_a_source


def _is_a_value(scene: Scene, clause: Clause, token: Token) -> bool:
    piece = piece_of(clause, token)
    looked_up = [word.start for word in piece if word.kind == "checked" and word.start < token.start]
    piece = [word for word in piece if word.start >= max(looked_up, default=0)]
    moves = has(piece, *_DIRECTIONS) and not (token.particle is Particle.BY and has(piece, *SHIFTING))
    if moves or has(piece, *_NOT_A_VALUE) or (scene.has("overlooked") and not scene.denies(AMOUNT)):
        return False
    if token.particle in (Particle.BOUND, Particle.FROM, Particle.AT) or token.tail.startswith(("도", "씩")):
        return False
    is_the_stake = any(word.text in ("지분", "몫") for word in clause.before(token)[:1])
    is_the_stake |= token.particle is Particle.BY and len(scene.clauses) > 1 and not clause.find(PERSON)
    if (scene.has(*_SHARING, "title") or has(piece, "place")) and not is_the_stake:
        return False
    after = [word for word in piece if word.start > token.start]
    if has(after[:1], UNKNOWN) and token.particle is not Particle.BY and not token.ending:
        return False
    people = [word for word in piece if word.kind == PERSON and word.start < token.start]
    is_dated = any(word.kind == DATE and word.start < token.start and word.particle is Particle.AT for word in piece)
    return not (is_dated or any(_is_a_party(scene, clause, word) for word in people[-1:]))


def _replaces(scene: Scene, token: Token, name: Token | None, target: Item) -> bool:
    is_close = is_near(won_of(token), target.value)
    if name is not None:
        is_second = name.kind != Role.TOTAL and (
            scene.has("more", "other") or (name.text != target.word and scene.has("exist"))
        )
        return not is_second and (is_close or scene.corrects or scene.has(*_SHARING))
    if _old_values(scene, token):
        return is_close or scene.corrects or scene.denies(AMOUNT)
    if target.role not in ESTATE or (scene.has("exist") and not scene.corrects):
        return False
    if scene.corrects or (token.particle is Particle.BY and any(word.text == "다시" for word in scene.next_to(token))):
        return is_close or won_of(token) > (target.value or 0)
    if scene.has("more") and (won_of(token) < (target.value or 0) or token.particle is Particle.SUBJECT):
        return False
    is_no_answer = won_of(token) > (target.value or 0) * (
        _NO_SHARE if scene.asked == "spouse_actual_inheritance" else 0
    )
    return is_close and (won_of(token) > (target.value or 0) or (is_no_answer and _was_looked_up(scene)))


def _was_looked_up(scene: Scene) -> bool:
    confirms = any(word.text.startswith(("맞", "다시", "정확", "실제", "최종")) for word in scene.tokens)
    return scene.has("checked", "told", "market", "said") or confirms or _is_hearsay(scene)


def _is_hearsay(scene: Scene) -> bool:
    return any(word.ending and _HEARSAY.search(word.written) for word in scene.tokens)
