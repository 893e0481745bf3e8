"""How the sums of one message join those that were told before."""

from mundap.korean.tokens import AMOUNT, PERSON, Particle
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, UNPLACED, Case, Item, Role
from mundap.tax.inheritance_chat.reading.scene import Scene, has

_GENERAL_WORDS = {None, "집", "주택", "집값", "부동산", "금융재산", "금융자산", "빚", "채무", "부채", "대출", "대출금"}
_SAME_THING = {
    word: words.split()[0]
    for words in (
        "아파트 아파트값",
        "빌라 빌라값",
        "단독주택 단독",
        "땅 토지",
        "상가 건물 상가건물 빌딩 꼬마빌딩",
        "예금 은행예금 예적금 통장 통장잔고 통장잔액 계좌 잔고 잔액",
        "보험 보험금 사망보험 사망보험금",
        "현금 현찰",
        "차 자동차 차량 승용차",
        "주담대 담보대출 담보대출금 주택담보대출 주택담보대출금 아파트담보대출",
        "마통 마이너스통장",
        "카드값 카드대금 카드빚",
        "보증금 전세 전세금 전세보증금 임대보증금",
    )
    for word in words.split()
}
_SEVERAL = (*ASSETS, *DEBTS, *UNPLACED)


def merged(scene: Scene, told: list[Item]) -> tuple[Item, ...]:
    adds = _adds(scene)
    gone = withdrawn(scene)
    kept = [item for item in scene.case.items if item not in gone]
    if scene.asked == "item_role" and told:
        anew = Case(items=tuple(told))  # 빚 빼고 11억, and then 재산 14억에 빚 3억
        explained = [*(new.value for new in told), (anew.estate_value or 0) - (anew.sum_of(*DEBTS) or 0)]
        kept = [item for item in kept if item.role not in UNPLACED or item.value not in explained]
    if (
        (adds or asks_to_add(scene))
        and (total := scene.case.sum_of(Role.TOTAL))
        and all(item.role is not Role.TOTAL for item in told)
    ):
        extra = sum(item.value or 0 for item in told if item.maybe_extra)
        kept = [item.but(value=total + extra) if item.role is Role.TOTAL else item for item in kept]
        told = [item.but(maybe_extra=item.maybe_extra and not item.value) for item in told]
    for new in told:
        replaced = replaced_by(new, kept, adds=(adds and not _is_only_restated(scene, new)) or is_another(scene, new))
        kept = [item for item in kept if not any(item is old for old in replaced)]
        if all(item.role is not Role.TOTAL for item in told):
            kept = [_following(scene, item, new, replaced) for item in kept]
    return _reconciled(scene.case, kept, told)


def _adds(scene: Scene) -> bool:
    """예금이 더 있어서 7억이에요 gives the new whole."""
    gives_the_whole = any(
        clause.tokens[-1].written.endswith("서") and clause.find("exist") and not clause.find(AMOUNT)
        for clause, _ in scene.find("more")
    )
    is_another_one = any(has(scene.next_to(word), *ASSETS) for _, word in scene.find("other"))  # 다른 아파트는
    return (is_another_one or scene.has("more", "overlooked")) and not (
        scene.has("oops", "instead", "change") or gives_the_whole
    )


def asks_to_add(scene: Scene) -> bool:
    """주식 5천도 넣어 주세요, 합쳐 주세요. 5천으로 넣어 주세요 only gives a value."""
    is_asked = any("주" in word.written or "줘" in word.written for _, word in scene.find("put_in", "together"))
    is_a_value = any(word.particle is Particle.BY for _, word in scene.find(AMOUNT))
    return is_asked and not (is_a_value or scene.has("of_it") or "반영" in scene.text.chars)


def _is_only_restated(scene: Scene, new: Item) -> bool:
    """주식이 1억 더 있고 예금은 6억이에요: what is added is in another clause."""
    adds_elsewhere = all(clause.find(AMOUNT) for clause, _ in scene.find("more", "overlooked", "other"))
    return adds_elsewhere and any(
        word.text == new.word and word.tail in ("은", "는") and not clause.find("more", "overlooked", "other")
        for clause, word in scene.find(*_SEVERAL)
    )


def revalued(case: Case, item: Item, value: int) -> tuple[Item, ...]:
    """A stated total moves with its part."""
    new = item.but(value=value)
    if item.role is Role.TOTAL:
        return _reconciled(case, [other for other in case.items if other.role is not Role.TOTAL], [new])
    gain = value - (item.value or 0) if item.role in ASSETS else 0
    others = (other for other in case.items if other is not item)
    return (*(o.but(value=o.value + gain) if o.role is Role.TOTAL and o.value else o for o in others), new)


def only_one_meant(case: Case) -> Item | None:
    """The sum that a correction with no name must be of: the only one, or the spouse's share if it was told last."""
    items = [item for item in case.items if item.value]
    return items[-1] if items and not case.gifts and (len(items) == 1 or items[-1].role is Role.SPOUSE) else None


def meant_by(role: Role, word: str | None, case: Case) -> list[Item]:
    """The held items that a word names: 집 is the 아파트."""
    if role is Role.DEPOSIT:
        return [item for item in case.items if is_the_same(item.word, word)]
    return replaced_by(Item(role=role, word=word), list(case.items), adds=False)


def is_another(scene: Scene, new: Item) -> bool:
    """신용대출도 3천 있어요 comes on top of the 대출."""
    is_named_anew = new.word not in _GENERAL_WORDS and not any(is_the_same(o.word, new.word) for o in scene.case.items)
    return (
        is_named_anew
        and not scene.corrects
        and any(
            "도" in (word.tail, *(amount.tail for amount in clause.after(word)[:1]))
            for clause, word in scene.find(*_SEVERAL)
            if word.text == new.word
        )
    )


def withdrawn(scene: Scene) -> list[Item]:
    """예금은 빼 주세요, 집은 빼고 계산해줘, or 아파트가 아니라 상가예요."""
    removed = [token for clause, _ in scene.find("remove") for token in clause.find(*_SEVERAL)]
    removed = [token for token in removed if not has(scene.next_to(token), "unrelated")]  # 아파트 공제는
    if not scene.has(AMOUNT, PERSON, "all", "inherit", "receive"):  # 대출 빼고 only asks for the deduction.
        removed += [token for clause, _ in scene.find("net") for token in clause.find(*ASSETS)]
    for clause, instead in scene.find("instead"):  # 예금 5억이 아니라 주식 5억
        is_renamed = has(clause.after(instead), *_SEVERAL)
        removed += [token for token in clause.before(instead)[1:2] if is_renamed and token.kind in _SEVERAL]
    denied = [token.text for token in scene.tokens if token.negated and scene.has(AMOUNT, "remove")]
    return [
        *(item for token in removed for item in meant_by(Role(token.kind), token.text, scene.case)),
        *(item for item in scene.case.items if item.word in denied),
    ]


def _following(scene: Scene, total: Item, new: Item, replaced: list[Item]) -> Item:
    """When a house within a stated total gets another value, the total may have to follow."""
    if total.role is not Role.TOTAL or not (total.value and new.value and replaced) or new.role not in ASSETS:
        return total
    moved = total.value + new.value - sum(old.value or 0 for old in replaced)
    if moved == total.value or new.role is Role.FINANCIAL or not all(old.value for old in replaced):
        return total
    return total.but(value=moved) if scene.supposes else total.but(value=None, guesses=(moved, total.value))


def is_the_same(one: str | None, other: str | None) -> bool:
    return _SAME_THING.get(one or "", one) == _SAME_THING.get(other or "", other)


def replaced_by(new: Item, known: list[Item], *, adds: bool) -> list[Item]:
    if new.role in UNPLACED:
        return []
    alike = [item for item in known if item.role in (DEBTS if new.role in DEBTS else (new.role,))]
    if new.role not in _SEVERAL or (new.value == 0 and new.role is not Role.LOAN):
        return alike
    placeholders = [item for item in alike if item.word is None and not item.value]
    if adds:
        return placeholders
    if new.word == "부동산":
        alike += [item for item in known if item.role is Role.HOME]
    same_word = [item for item in alike if is_the_same(item.word, new.word)]
    same_role = [
        item
        for item in alike
        if item.role is new.role
        or new.word == "부동산"
        or any(one.role is Role.DEBT and one.word in _GENERAL_WORDS for one in (item, new))
    ]
    by_general_word = [item for item in same_role if {item.word, new.word} & _GENERAL_WORDS]
    return same_word[-1:] or by_general_word or placeholders


def _reconciled(before: Case, kept: list[Item], told: list[Item]) -> tuple[Item, ...]:
    """A total that only repeats its parts is dropped, and one that its parts exceed is put in doubt."""
    case = before.changed(items=(*kept, *told))
    totals = case.having(Role.TOTAL)
    parts = sum(item.value or 0 for item in case.having(*ASSETS) if not item.maybe_extra)
    if not totals:
        return case.items
    total = totals[-1]
    items = [item for item in case.items if item.role is not Role.TOTAL or item is total]
    if len({other.value for other in totals}) > 1:
        doubted = total.but(value=None, guesses=tuple(other.value for other in totals if other.value))
    elif total.value == parts and not any(item.is_open for item in items):
        return tuple(item for item in items if item is not total)
    elif total.value is None or total.value >= parts:
        return tuple(items)
    elif total in told and not any(item.role in ASSETS for item in told):
        # A smaller total replaces the old list, of which the financial assets are kept while they fit.
        fits = (case.sum_of(Role.FINANCIAL) or 0) < total.value
        return tuple(item for item in items if item.role not in ASSETS or (item.role is Role.FINANCIAL and fits))
    else:
        doubted = total.but(value=None, guesses=(parts, parts + total.value))
    return tuple(doubted if item is total else item for item in items)
