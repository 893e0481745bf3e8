"""What a reading of the sums leaves unaccounted for. Such a sum is asked about, with the likely value first."""

from fractions import Fraction
from itertools import pairwise, takewhile

from mundap.korean.counts import PERCENT
from mundap.korean.tokens import AMOUNT, PERSON, UNKNOWN, Particle, Token
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, UNPLACED, Item, Role
from mundap.tax.inheritance_chat.reading.labels import LABELS, Labelled
from mundap.tax.inheritance_chat.reading.ledger import is_another, meant_by, replaced_by
from mundap.tax.inheritance_chat.reading.scene import SHIFTING, Scene, has, is_unsure, piece_of
from mundap.tax.inheritance_chat.reading.shares import TAKING

_REAL = (Role.HOME, Role.PROPERTY)
_OF_PEOPLE = ("heirs", "senior", "dependant", "headcount", "disabled", "minor")
_PARTED_WITH = ("spent", "give", "remove")
_NOT_OF_VALUE = ("inherit", "receive", "place", "legal", "renounce")


def guesses_at(scene: Scene, found: Labelled, item: Item) -> tuple[int, ...]:
    """The values to offer, or none if the sum can be taken as it is."""
    if not item.value or item.role in UNPLACED:
        return ()
    if _may_be_a_difference(scene, found, item):
        return (item.value,)
    if scene.supposes:
        return ()
    if earlier := _may_add_to(scene, found, item):
        return earlier + item.value, item.value
    if item.role is Role.SPOUSE and (besides := _taken_besides(scene, found)):
        return besides + item.value, item.value
    is_a_share = item.role in (Role.SPOUSE, Role.BEQUEST, Role.GRANDCHILD)
    around = piece_of(found.clause, found.token) if is_a_share else _around(found)
    if item.role in (*ASSETS, Role.TOTAL) and (guesses := _of_an_asset(scene, found, item.role, item.value, around)):
        return guesses
    is_clouded = any(word.kind in (UNKNOWN, "per", "dash", "or") or is_unsure(word) for word in around)
    is_void = item.role in DEBTS and has(around, "repaid", "guarantee", "give")
    if item.role is Role.SPOUSE and not (found.clause.find(*TAKING) or scene.corrects):  # 2억은 엄마 돈이에요
        is_void = scene.asked != "spouse_actual_inheritance" or has(around, "thing", *ASSETS)
    return (item.value,) if is_clouded or is_void or _is_taken_back(scene, found) else ()


def _of_an_asset(scene: Scene, found: Labelled, role: Role, value: int, around: list[Token]) -> tuple[int, ...]:
    if share_in(around) and not has(around, *_NOT_OF_VALUE):
        return _as_a_share(value, around)
    if units := _units_in(scene, found):
        return tuple(dict.fromkeys((value * units, value)))
    if role in (*_REAL, Role.TOTAL) and _speaks_of_a_share(scene) and not _is_a_stake(found):
        return _as_a_share(value, scene.tokens)
    if role is Role.TOTAL and (given := _gift_within(scene, found)):
        return (value - given, value) if given < value else (value,)
    is_partial = role is Role.TOTAL and _leaves_something_out(scene)
    is_outdated = has(around, *_PARTED_WITH) or any(_is_long_ago(scene, word) for word in around)
    return (value,) if is_partial or is_outdated else ()


def unvalued(scene: Scene, sums: list[Labelled], items: list[Item]) -> list[Item]:
    """낚싯배도 한 척 있어요: beside a list of assets, something else that may be one."""
    held = [*scene.case.items, *items]
    if any(item.role in (Role.TOTAL, *UNPLACED) for item in held) or not any(item.role in ASSETS for item in held):
        return []
    is_only = any(label.tail == "만" for found in sums for label in found.labels if label.kind in ASSETS)
    if is_only and len(held) == 1 and not scene.has(Role.TOTAL):
        return [Item(role=Role.OTHER_ASSET)]  # 집만 10억 may be the house alone, of more.
    for clause in scene.clauses:
        things = [word for word in clause.find(UNKNOWN) if not word.is_verb]
        is_owned = clause.find("exist", "leave") and not (
            clause.is_question or clause.find(AMOUNT, PERSON, *_OF_PEOPLE, *LABELS)
        )
        is_listed = any(word.particle is Particle.AND and word not in _words_of(sums) for word in things)
        if things and (is_owned or (is_listed and clause.find(*ASSETS))):
            return [Item(role=Role.OTHER_ASSET)]
    return []


def reopened(scene: Scene, told: list[Item]) -> list[Item]:
    """그 아파트는 공동명의예요: what is said later without a sum can undo one that was taken."""
    if told or scene.asks:
        return []
    items = [item for item in scene.case.items if item.value]
    named = [item for item in items if any(word.text == item.word for word in scene.tokens)]
    if _speaks_of_a_share(scene):
        shared = named or [item for item in items if item.role in (*_REAL, Role.TOTAL)]
        return [
            item.but(value=None, guesses=_as_a_share(item.value, scene.tokens))
            for item in shared
            if item.value and item.role in (*ASSETS, Role.TOTAL)
        ]
    is_anothers = any(clause.find(PERSON, UNKNOWN) and not clause.find("not") for clause, _ in scene.find("title"))
    is_sold = scene.has("sold") and any(word.is_past for word in scene.tokens)
    is_undone = is_anothers or is_sold or scene.has("spent", "repaid", "guarantee", "official") or scene.denies("title")
    return [item.but(value=None, guesses=(item.value,)) for item in named if is_undone]


def _as_a_share(value: int, words: list[Token]) -> tuple[int, ...]:
    """Joint owners are likeliest to hold half each."""
    share = share_in(words) or Fraction(1, 2)
    return tuple(dict.fromkeys((int(value * share), value)))


def _gift_within(scene: Scene, found: Labelled) -> int:
    """사전증여 2억 포함해서 재산 17억: the calculator adds the gift itself."""
    words = scene.words_of_sentence(found.clause)
    sums = [
        word.amount.won or 0
        for word, then in pairwise(words)
        if word.amount and then.kind == "including" and not then.written.endswith("면")
    ]
    return sum(sums) if has(words, "gift", "give_gift") else 0


def _leaves_something_out(scene: Scene) -> bool:
    """보험금 빼고 재산 10억, 재산 10억에 아파트는 별도"""
    return any(
        has(clause.after(label)[:1], "net", "more") and not has(clause.after(label)[:2], AMOUNT)
        for clause, label in scene.find(*ASSETS)
    )


def _may_add_to(scene: Scene, found: Labelled, item: Item) -> int:
    """부산 아파트 5억, 집도 5억: the value of what it would replace, when it may be a second one."""
    if not found.labels or item.role not in (*ASSETS, *DEBTS) or scene.corrects or scene.has("more", "overlooked"):
        return 0
    replaced = replaced_by(item, list(scene.case.items), adds=is_another(scene, item))
    is_renamed = found.clause.find("exist") and any(old.word and old.word != item.word for old in replaced)
    label = found.labels[-1]
    qualifiers = [word for word, then in pairwise(found.lead) if then is label and word.kind in ("filler", UNKNOWN)]
    if not (is_renamed or "도" in (label.tail, found.token.tail) or any(len(word.text) > 1 for word in qualifiers)):
        return 0
    return sum(old.value or 0 for old in replaced)


def _may_be_a_difference(scene: Scene, found: Labelled, item: Item) -> bool:
    """2억 올랐어요, 2억 더 받으면, 1억 쓰면: not the value itself, and no held sum was found to change by it."""
    if found.token.particle is Particle.BY or found.token.ending:
        return False
    verb = next((word for word in found.trail if word.is_verb), None)
    is_unread = scene.supposes and verb and (verb.kind in (UNKNOWN, "spent", "repaid") or verb.text == "갚")
    is_more = item.role in (Role.SPOUSE, Role.TOTAL) and has(found.trail[:1], "more")
    return bool(is_unread or is_more or has(found.clause.after(found.token)[:2], *SHIFTING))


def _taken_besides(scene: Scene, found: Labelled) -> int:
    """엄마가 아파트랑 예금 1억 받아요"""
    named = [word for word in found.lead if word.kind in ASSETS and word not in found.labels]
    return sum(item.value or 0 for word in named for item in meant_by(Role(word.kind), word.text, scene.case))


def _is_long_ago(scene: Scene, word: Token) -> bool:
    """2004년에 3억이었어요 is no value on the day of the death."""
    period = word.when.period(scene.today) if word.when else None
    return period is not None and period[1].year < (scene.case.death_date or scene.today).year - 1


def _words_of(sums: list[Labelled]) -> list[Token]:
    return [word for found in sums for word in piece_of(found.clause, found.token)]


def _around(found: Labelled) -> list[Token]:
    """From the last comma or sum before its label, to the next one. What starts a list of heirs is not of it."""
    piece = piece_of(found.clause, found.token)
    first = min((word.start for word in (*found.labels, *piece)), default=0)
    lead = [word for word in found.lead if word.start >= first]
    if found.labels:  # A date or a death before the label ends another note: 4월 13일 별세 재산 20억.
        ends = [word.start for word in lead if word.kind in ("death", "die") and word.start < found.labels[0].start]
        lead = [word for word in lead if word.start > max(ends, default=-1)]
    own = [label for label in found.labels if label.start > found.token.start]
    after = (word for word in piece if word.start > found.token.start and word not in own)
    trail = list(takewhile(lambda word: word.kind not in (AMOUNT, *Role), after))
    if not found.token.tail:
        trail = list(takewhile(lambda word: word.kind not in (PERSON, "brood", "heirs"), trail))
    is_followed = any(word.kind == AMOUNT and word.start > found.token.start for word in piece)
    lead = [word for word, then in pairwise([*lead, found.token]) if not _is_a_place(word, then)]
    return [*lead, found.token, *own, *([] if is_followed and not found.leans_forward else trail)]


def _is_a_place(word: Token, then: Token) -> bool:
    """상계동 아파트, 평택 소재 토지, 양평에 있는 땅"""
    is_a_district = (
        then.kind in (*_REAL, UNKNOWN, "filler")
        and not word.tail
        and len(word.text) > 2
        and word.text.endswith(tuple("동구시군읍"))
    )
    is_located = then.text == "소재" or (word.particle is Particle.AT and then.written == "있는")
    return word.kind == UNKNOWN and not word.is_verb and (is_a_district or is_located)


def share_in(words: list[Token]) -> Fraction | None:
    """3분의 1, 지분 40%, 절반"""
    for word in words:
        if word.count and word.count.number and word.count.unit.startswith("분의"):
            return min(Fraction(1), int(word.count.unit[2:]) / word.count.number) or None
        if word.count and word.count.unit == PERCENT:
            return min(Fraction(1), word.count.number / 100) or None
        if word.kind == "half":
            return Fraction(1, 2)
    return None


def _units_in(scene: Scene, found: Labelled) -> int | None:
    """평당 300만원 beside 500평, or 오피스텔 두 채 3억: how many the sum may be for each of."""
    counts = [word.count for word in scene.tokens if word.count and word.count.number.denominator == 1]
    if has(found.lead, "per"):
        return next((int(count.number) for count in counts if count.unit in ("평", "주", "마지기", "돈")), 1)
    if found.is_one_of_several:
        return None
    several = [word.count.number for word in found.lead if word.count and word.count.unit == "채"]
    return (
        int(several[-1]) if several and several[-1] > 1 and not found.adds_up and not has(found.lead, "each") else None
    )


def _speaks_of_a_share(scene: Scene) -> bool:
    """Of ownership, and not of how the heirs divide the estate."""
    return any(
        (clause.find("co_owned") or share_in(list(clause.tokens)) or _is_a_ratio(list(clause.tokens)))
        and not clause.find(*_NOT_OF_VALUE, "unrelated")
        and not (scene.asked == "spouse_actual_inheritance" and not clause.find(*ASSETS, "co_owned"))
        for clause in scene.clauses
    )


def _is_a_ratio(words: list[Token]) -> bool:
    """5 대 5"""
    return any(a.count and a.count.unit == "대" and b.text.isdigit() for a, b in pairwise(words))


def _is_a_stake(found: Labelled) -> bool:
    return any(word.text == "지분" for word in found.lead[-1:])


def _is_taken_back(scene: Scene, found: Labelled) -> bool:
    """대출이 1억 있었는데 다 갚았어요"""
    following = scene.following(found.clause)
    if following is None or following.find(AMOUNT, *Role) or has(found.clause.after(found.token), AMOUNT):
        return False
    turns = found.clause.tokens[-1].written.endswith(("데", "지만")) and not following.is_question
    is_qualified = turns and following.find(UNKNOWN) and not following.find(PERSON, "unrelated", "die")
    return bool(is_qualified or following.find("sold", "spent", "repaid", "unsure", "title"))
