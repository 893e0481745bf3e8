"""What each sum in a message is. One that the words do not place is kept as unplaced, to be asked about."""

from itertools import pairwise

from mundap.korean.tokens import AMOUNT, PERSON, UNKNOWN, Particle, Token
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, ESTATE, Case, Item, Role
from mundap.tax.inheritance_chat.reading.breakdowns import (
    is_said_again,
    the_rest,
    without_subtotals,
    without_their_parts,
)
from mundap.tax.inheritance_chat.reading.kin import DECEASED, kin
from mundap.tax.inheritance_chat.reading.labels import LABELS, Labelled, labelled_sums
from mundap.tax.inheritance_chat.reading.ledger import asks_to_add, only_one_meant
from mundap.tax.inheritance_chat.reading.named_only import denied, without_a_sum
from mundap.tax.inheritance_chat.reading.owners import is_in_anothers_name
from mundap.tax.inheritance_chat.reading.remarks import comes_to_light
from mundap.tax.inheritance_chat.reading.scene import SHIFTING, SUBJECTS, Scene, has, piece_of
from mundap.tax.inheritance_chat.reading.shares import (
    as_a_share,
    is_news,
    may_be_a_payment,
    shares_with,
    taker_of,
)
from mundap.tax.inheritance_chat.reading.sum_doubts import guesses_at, reopened, unvalued

_COSTS = (*DEBTS, Role.DEPOSIT, Role.FUNERAL, Role.ENSHRINEMENT, Role.CHARGES, Role.FEE)
_RECEIVABLES = ("빌려준 돈", "받을돈", "대여금")
_FROM_TO = (Particle.FROM, Particle.BY)
ASKED_FOR = {
    "estate_value": Role.TOTAL,
    "debts": Role.DEBT,
    "net_financial_assets": Role.FINANCIAL,
    "spouse_actual_inheritance": Role.SPOUSE,
    "cohabiting_house_value": Role.SHARED_HOUSE,
}


def items_in(scene: Scene, taken: list[Token]) -> list[Item]:
    """`taken` are the sums of gifts."""
    return _Sums(scene, taken).items()


class _Sums:
    def __init__(self, scene: Scene, taken: list[Token]) -> None:
        self._scene = scene
        self._taken = taken
        self._sums = labelled_sums(scene, taken)
        self._items: list[Item] = []
        self._shares: list[Item] = []

    def items(self) -> list[Item]:
        sources: list[Labelled] = []
        for found in self._sums:
            if not (self._is_beside_the_point(found) or is_said_again(found, sources)):
                self._read(found)
                sources += [found] * (len(self._items) - len(sources))
        items = without_their_parts(list(zip(sources, self._items, strict=True)))
        is_broken_down = self._scene.has("of_it") or any(found.token.in_brackets for found in self._sums)
        items = without_subtotals(items, is_broken_down=is_broken_down)
        items += [*self._shares, *the_rest(self._scene, items), *denied(self._scene, self._items)]
        items += without_a_sum(self._scene, self._sums, self._items, self._taken)
        if self._scene.supposes:
            return items
        return [*items, *unvalued(self._scene, self._sums, items), *reopened(self._scene, items)]

    def _is_beside_the_point(self, found: Labelled) -> bool:
        """An old price, a monthly cost, a limit, the number of a list, or what someone else owns."""
        token, labels = found.token, found.labels
        if has(found.lead, "unpaid"):
            return False
        if has(found.trail[:1], "bought") or has(labels[-1:], "unrelated") or has(found.lead, "monthly"):
            return True
        if labels:
            owners = [word for word, label in pairwise(found.lead) if label is labels[0] and word.person]
            is_held_for_them = any(kin(self._scene, word) == DECEASED for word in found.trail)  # 사실 아버지 돈이에요
            return not is_held_for_them and any(
                owner.text in ("제", "내") and kin(self._scene, owner) != DECEASED for owner in owners
            )
        is_a_plain_number = token.text.isdigit() and len(token.text) < 4 and len(self._scene.tokens) > 2
        return is_a_plain_number or token.tail.startswith("까지")

    def _read(self, found: Labelled) -> None:
        item = self._placed(found)
        if item is None:
            return
        basis = next((word.kind for word in reversed(found.lead) if word.kind in ("market", "official")), None)
        last = self._items[-1] if self._items else None
        previous = found.clause.before(found.token)[:1]
        if last and has(previous, AMOUNT) and (previous[0].particle, found.token.particle) == _FROM_TO:
            self._items[-1] = last.but(value=item.value, guesses=item.guesses)  # 15억에서 16억으로
        elif last and has(previous, AMOUNT) and previous[0].particle in (Particle.FROM, Particle.OR):
            # 10억에서 12억 사이
            self._items[-1] = last.but(value=None, guesses=tuple(filter(None, (last.value, item.value))))
        elif basis and not found.labels and last and last.role in ESTATE:
            # 공시가 8억, 시세 12억: one asset, and the market value is the one that counts.
            self._items[-1] = last.but(value=item.value, guesses=item.guesses) if basis == "market" else last
        elif guesses := guesses_at(self._scene, found, item):
            self._items.append(item.but(value=None, guesses=guesses))
        elif basis == "official" or self._is_not_the_whole(found, item):
            self._items.append(item.but(value=None, guesses=item.guesses or (item.value,)))
        else:
            self._items.append(item)

    def _placed(self, found: Labelled) -> Item | None:
        item = self._named(found, _valued(found))
        if self._is_only_what_is_left(item):
            return None
        if (item.role in DEBTS and is_in_anothers_name(self._scene, found)) or (
            item.role in (*ASSETS, *DEBTS) and found.is_only_a_part
        ):
            return item.but(role=Role.UNKNOWN)
        if item.role is Role.TOTAL and found.labels and self._is_only_called_property(found):
            return item.but(role=Role.UNKNOWN)
        if item.role in _COSTS or item.word in _RECEIVABLES:
            return item
        is_sold = has(found.trail, "sold") and item.role in ASSETS
        if has(found.lead, "net", "net_worth") or is_sold or is_in_anothers_name(self._scene, found):
            return item.but(role=Role.UNKNOWN)
        if item.role is not Role.TOTAL and (taker := taker_of(self._scene, found)) is not None:
            told_here = any(other is not found and has(other.labels, Role.TOTAL) for other in self._sums)
            knows_the_estate = told_here or any(o.role in ESTATE for o in (*self._scene.case.items, *self._items))
            if item.role in ASSETS and not told_here and is_news(self._scene, item, self._items):
                if knows_the_estate and may_be_a_payment(self._scene, item):
                    return item.but(role=Role.UNKNOWN)
                self._shares += shares_with(self._scene, taker, item)
                return item
            return as_a_share(self._scene, taker, item, knows_the_estate=knows_the_estate)
        if item.role is Role.UNKNOWN:
            return self._unlabelled(found, item)
        return item.but(maybe_extra=item.role in ASSETS and self._may_be_extra(found))

    def _is_only_called_property(self, found: Labelled) -> bool:
        """그 1억도 재산이래요 does not make it the whole of an estate that is known."""
        is_said_of_it = found.token.particle is Particle.TOPIC and found.labels[-1].start > found.token.start
        return self._scene.case.is_complete and is_said_of_it

    def _is_only_what_is_left(self, item: Item) -> bool:
        """재산 20억에서 빚 3억 빼면 17억"""
        told = Case(items=tuple(self._items))
        owed = told.sum_of(*DEBTS)
        is_net = self._scene.has("net", "net_worth") and item.role in (Role.UNKNOWN, Role.TOTAL)
        return bool(is_net and owed and item.value == (told.estate_value or 0) - owed)

    def _named(self, found: Labelled, item: Item) -> Item:
        if has(found.lead, "unpaid") and any(
            label.text.endswith(("세", "세금")) and label.text != "월세" for label in found.labels[-1:]
        ):
            return item.but(role=Role.CHARGES)
        if not found.labels or found.labels[-1].kind == "unrelated":
            return self._named_by_its_verb(found, item)
        last = found.labels[-1]
        role = Role(last.kind)
        if role in ASSETS and found.adds_up and (combined := self._combined(found, item)):
            return combined
        if role is Role.DEPOSIT:
            role = self._whose_deposit(found)
        elif role is Role.DEBT:
            role = _by_lender(found)
        return item.but(role=role, word=last.text if role in (*ASSETS, *DEBTS, Role.DEPOSIT) else None)

    def _named_by_its_verb(self, found: Labelled, item: Item) -> Item:
        piece = piece_of(found.clause, found.token)
        if has(piece, "lend", "owe"):
            is_with_the_deceased = any(
                word.particle in (Particle.TO, Particle.FROM) and kin(self._scene, word) == DECEASED for word in piece
            )
            is_anothers_to_repay = any(
                word.particle is Particle.SUBJECT and kin(self._scene, word) == "X" for word in piece
            )
            if is_anothers_to_repay and not (is_with_the_deceased or has(piece, "lend")):
                return item
            is_owed_to_them = has(piece, "lend") != is_with_the_deceased
            return (
                item.but(role=Role.OTHER_ASSET, word="빌려준 돈")
                if is_owed_to_them
                else item.but(role=_by_lender(found))
            )
        return item.but(role=Role.FINANCIAL, word="예금") if has(found.lead, "bank") and has(piece, "exist") else item

    def _combined(self, found: Labelled, item: Item) -> Item | None:
        """아파트랑 땅 합쳐서 20억, 집 포함 18억."""
        kinds = {label.kind for label in found.labels}
        includes = any(word.kind == "including" and word.start > found.labels[-1].start for word in found.lead)
        if kinds == {Role.FINANCIAL} and not includes:
            return item.but(role=Role.FINANCIAL) if len(found.labels) > 1 else None
        if len(found.labels) == 1 and not includes:
            return None
        others = any(has(other.labels, *ASSETS) for other in self._sums if other is not found)
        if others and not includes and kinds <= {Role.HOME, Role.PROPERTY}:
            return item.but(role=Role.PROPERTY, word="부동산")
        return item if others and not includes else item.but(role=Role.TOTAL)

    def _whose_deposit(self, found: Labelled) -> Role:
        scene = self._scene
        sentence = scene.words_of_sentence(found.clause)
        if has(sentence, "get_back") or (has(sentence, "live") and not has(sentence, "tenant")):
            return Role.OTHER_ASSET
        collects_rent = has(sentence, "receive") and any(word.text == "월세" for word in sentence)
        is_let = (
            has(sentence, "tenant", "hand_back")
            or collects_rent
            or "임대" in found.labels[-1].text
            or scene.asked == "debts"
        )
        return Role.PRIVATE_DEBT if is_let else Role.DEPOSIT

    def _unlabelled(self, found: Labelled, item: Item) -> Item | None:
        scene = self._scene
        if found.adds_up:
            kinds = DEBTS if self._items and self._items[-1].role in DEBTS else ASSETS
            if item.value == sum(other.value or 0 for other in self._items if other.role in kinds):
                return None
            return item if kinds is DEBTS else item.but(role=Role.TOTAL)
        if found.labels or _is_beside_an_unknown_noun(found):
            return item
        others = [word for word in found.clause.find(PERSON) if kin(scene, word) != DECEASED]
        if others and found.clause.find("inherit", "receive") and not found.clause.find("brood", "headcount"):
            return item  # It may be only what they take.
        if len(self._sums) == 1 and (target := self._corrected()):
            return target.but(value=item.value, guesses=item.guesses)
        if not self._items and (role := ASKED_FOR.get(scene.asked or "")) and _may_answer(scene, role):
            return item.but(role=role)
        is_the_first = not (scene.case.items or self._items)
        is_left = found.clause.find("leave", "inherit", "estate_word") or is_the_first
        has_rivals = any(o.role in ESTATE for o in self._items) or (
            not scene.has("of_it") and any(has(other.labels, *ESTATE) for other in self._sums)
        )
        return item.but(role=Role.TOTAL) if is_left and not has_rivals else item

    def _corrected(self) -> Item | None:
        """What a bare sum is the value of: the open item, the one that it denies, or the only one it could be."""
        scene, items = self._scene, self._scene.case.items
        if scene.asked == "item":
            return next((item for item in items if item.value is None), None)
        wrong = [token.amount.won for token in scene.tokens if token.negated and token.amount]
        if targets := [item for item in items if item.value and item.value in wrong]:
            return targets[0] if len(targets) == 1 else None
        if scene.case.estate_value and scene.case.estate_value in wrong:
            return Item(role=Role.TOTAL)
        return only_one_meant(scene.case) if scene.corrects or scene.has(*SHIFTING) else None

    def _is_not_the_whole(self, found: Labelled, item: Item) -> bool:
        """A sum for each of several, or for all of something that two people own."""
        is_the_stake = any(word.text == "지분" for word in found.lead[-1:])
        is_shared = has([*found.lead, *found.trail], "co_owned", "half") and not is_the_stake
        of_both = found.adds_up and any(word.text.startswith(("부모", "부부")) for word in found.lead)
        for_each = "씩" in found.token.tail or has(found.lead, "each")
        return for_each or (item.role in ESTATE and (of_both or (is_shared and item.role in ASSETS)))

    def _may_be_extra(self, found: Labelled) -> bool:
        """재산 10억에 예금 2억, or later 예금도 2억 있어요."""
        scene = self._scene
        if scene.has("of_it", "including") or not found.labels:
            return False
        label = found.labels[0]
        if self._items and self._items[-1].role is Role.TOTAL:
            previous = found.clause.before(label)[:1]
            joins = has(previous, AMOUNT) and previous[0].particle in (Particle.AT, Particle.AND)
            return joins or label.tail == "도" or scene.has("more")
        is_new = all(other.word != label.text for other in scene.case.items)
        is_news = "도" in (label.tail, found.token.tail) or scene.has("more", "overlooked", "found")
        is_news = is_news or asks_to_add(scene) or (scene.case.is_complete and comes_to_light(scene))
        return bool(scene.case.having(Role.TOTAL)) and is_new and is_news


def _may_answer(scene: Scene, role: Role) -> bool:
    """An open question does not make a sum its answer when the message is about something else."""
    if role is Role.TOTAL:
        return True
    is_of_a_thing = any(not word.is_verb and word.particle in SUBJECTS for _, word in scene.find(UNKNOWN))
    if scene.case.is_complete and is_of_a_thing:
        return False
    return not (scene.has("more", "bequeath", "will", "sold", "spent") or (role is Role.SPOUSE and scene.has(*LABELS)))


def _valued(found: Labelled) -> Item:
    amount = found.token.amount
    if any(word.kind == UNKNOWN and word.text.startswith("주") for word in found.trail[:1]):
        return Item(role=Role.UNKNOWN)  # 주식 3천 주
    if amount is None or amount.won is None:
        return Item(role=Role.UNKNOWN, guesses=amount.readings if amount else ())
    # 6억짜리 아파트 두 채
    counts = [word.count for word in found.trail[:1] if word.count and word.count.unit == "채" and found.leans_forward]
    return Item(role=Role.UNKNOWN, value=amount.won * int(counts[0].number if counts else 1))


def _by_lender(found: Labelled) -> Role:
    if has(found.lead, "bank"):
        return Role.LOAN
    from_a_person = any(word.person and word.particle in (Particle.TO, Particle.FROM) for word in found.lead)
    return Role.PRIVATE_DEBT if from_a_person else Role.DEBT


def _is_beside_an_unknown_noun(found: Labelled) -> bool:
    """낚싯배 1억 is not the whole estate."""
    beside = [*found.lead[-1:], *(found.trail[:1] if found.leans_forward else [])]
    return any(word.kind == UNKNOWN and not word.is_verb for word in beside)
