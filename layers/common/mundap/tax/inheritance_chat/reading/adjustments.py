"""Changes to a sum that is already held: 아파트 2억 올려줘, 집값이 10% 떨어지면, 아니 9억."""

from fractions import Fraction
from functools import reduce

from mundap.dialogue.state import Choice, Question
from mundap.korean.clauses import Clause
from mundap.korean.counts import PERCENT
from mundap.korean.tokens import AMOUNT, COUNT, DATE, PERSON, UNKNOWN, Particle, Token
from mundap.korean.writing import attach, won_in_words
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, ROLE_NAMES, Case, Item, Role
from mundap.tax.inheritance_chat.questions import NO, YES, choice
from mundap.tax.inheritance_chat.reading import ledger
from mundap.tax.inheritance_chat.reading.kin import SPOUSE, kin
from mundap.tax.inheritance_chat.reading.labels import LABELS
from mundap.tax.inheritance_chat.reading.remarks import is_near
from mundap.tax.inheritance_chat.reading.restatements import may_restate
from mundap.tax.inheritance_chat.reading.scene import SHIFTING, Scene, is_unsure
from mundap.tax.inheritance_chat.reading.sums import ASKED_FOR
from mundap_shared.frozen import Frozen

_EMPTY = ("filler", "checked", "oops", "mistake", "instead", "change", "be", "ask", "comma", "more", *SHIFTING)
_AWAITING_A_SUM = ("estate_value", "item", "item_role", "item_within", "gift", "cohabiting_house_value")
_WHICH_SUM = "which_sum"
_MOST_CHOICES = 5


class _Shift(Frozen):
    won: int = 0
    times: Fraction = Fraction(1)

    def of(self, item: Item) -> int:
        return int((item.value or 0) * self.times) + self.won


def adjusted(scene: Scene) -> Scene:
    """The rest of the message, with a case in which each rise or fall of a known sum has been made."""
    scene = _renamed(scene)
    for clause in scene.clauses if scene.case.items else ():
        shift, target = _shift_in(clause), _target(scene, clause)
        if shift and target and shift.of(target) >= 0:
            items = ledger.revalued(scene.case, target, shift.of(target))
            if _may_be_since_the_death(scene, clause):
                doubted = target.but(value=None, guesses=(shift.of(target), target.value))
                items = (*(item for item in scene.case.items if item is not target), doubted)
            scene = scene.without(clause).knowing(items=items)
    return scene


def which_sum(scene: Scene) -> Question | None:
    """For a correction that names nothing, when it could be of several sums."""
    case, sums = scene.case, scene.find(AMOUNT)
    is_bare = len(sums) == 1 and all(token.kind in (AMOUNT, *_EMPTY) for token in scene.tokens)
    may_be_of_any = case.is_complete and may_restate(scene)
    if not (is_bare or may_be_of_any) or scene.denies(AMOUNT) or scene.asked in _AWAITING_A_SUM:
        return None
    clause, token = sums[0]
    won, shift = token.amount and token.amount.won, _shift_in(clause)
    corrects = scene.corrects or scene.has(*SHIFTING)
    is_a_change = corrects or shift or may_be_of_any or scene.tokens[0].text == "아"
    if not won or not is_a_change or (corrects and ledger.only_one_meant(case)):
        return None
    values = [(item, shift.of(item) if shift else won) for item in reversed(case.items) if item.value]
    choices = [_offer(case, item, value) for item, value in values if value >= 0][:_MOST_CHOICES]
    if may_be_of_any and len(case.having(*ASSETS)) > 1 and not case.having(Role.TOTAL):
        choices.append(_offer(case, Item(role=Role.TOTAL), won))
    if case.gifts and (gift := case.gifts[-1]).value and not shift:
        gifts = (*case.gifts[:-1], gift.but(value=won))
        choices.insert(0, choice(f"사전증여 {won_in_words(won)}", {"gifts": gifts}))
    if not choices:
        return None
    if not shift and (role := ASKED_FOR.get(scene.asked or "")) and not case.having(role):
        answer = {"items": case.setting(role, won)}
        choices.insert(len(choices) if corrects else 0, choice(f"{ROLE_NAMES[role]} {won_in_words(won)}", answer))
    return Question(
        slot=_WHICH_SUM,
        text="어느 금액을 말씀하신 건가요?",
        reason="다른 금액을 고치면 세액이 틀려져서 확인하고 있어요.",
        choices=tuple(choices),
    )


def same_money(scene: Scene, told: list[Item]) -> Question | None:
    """현금 2억, and then 예금 2억이에요: many call their deposits cash."""
    case = scene.case
    if len(told) != 1 or scene.has("more", "overlooked", "instead", PERSON, DATE) or "도" in scene.text.chars:
        return None
    (new,) = told
    other = Item(role=Role.OTHER_ASSET, word="현금") if ledger.is_the_same(new.word, "예금") else None
    other = Item(role=Role.FINANCIAL, word="예금") if ledger.is_the_same(new.word, "현금") else other
    held = [item for item in case.items if other and ledger.is_the_same(item.word, other.word)]
    if len(held) != 1 or not is_near(new.value, held[0].value) or ledger.meant_by(new.role, new.word, case):
        return None
    return Question(
        slot="same_money",
        text=f"{attach(str(new), '은/는')} 앞서 말씀하신 {attach(str(held[0]), '과/와')} 같은 돈인가요?",
        reason="같은 재산을 두 번 세거나 빠뜨리지 않으려고요.",
        choices=(
            choice("같은 돈이에요", {"items": case.replacing(held[0], new)}, YES),
            choice("별도예요", {"items": (*case.items, new)}, NO),
        ),
    )


def picked_by_name(scene: Scene, asked: Question | None) -> Choice | None:
    """아파트요, in answer to `which_sum`."""
    words = [token for token in scene.tokens if token.kind not in (*_EMPTY, "place")]
    if asked is None or asked.slot != _WHICH_SUM or len(words) != 1 or words[0].negated:
        return None
    (word,) = words
    names = ["배우자"] if kin(scene, word) == SPOUSE else ["사전증여"] if word.kind == "gift" else [word.text]
    if word.kind in (*ASSETS, *DEBTS):
        names = [item.name for item in ledger.meant_by(Role(word.kind), word.text, scene.case)]
    picked = [offer for offer in asked.choices if any(name in offer.label for name in names)]
    return picked[0] if len(picked) == 1 else None


def _renamed(scene: Scene) -> Scene:
    """대출이 아니라 전세보증금이에요: the sum stays, under its new name."""
    words = [token for token in scene.tokens if token.kind not in ("filler", "oops", "mistake")]
    if len(words) != 3 or not (words[0].negated and words[1].text.startswith(("아니", "말고"))):
        return scene
    old, _, new = words
    held = ledger.meant_by(Role(old.kind), old.text, scene.case) if old.kind in (*ASSETS, *DEBTS) else []
    if len(held) != 1 or new.kind not in (*ASSETS, *DEBTS, Role.DEPOSIT):
        return scene
    items = scene.case.replacing(held[0], held[0].but(role=Role(new.kind), word=new.text))
    return reduce(Scene.without, scene.clauses, scene).knowing(items=items)


def _may_be_since_the_death(scene: Scene, clause: Clause) -> bool:
    """아파트가 2억 올랐어요: only the value on the day of the death counts."""
    has_moved = any(verb.is_past for verb in clause.find(*SHIFTING)) or clause.find(DATE, "now")
    return bool(has_moved) and not (scene.supposes or scene.case.alive)


def _offer(case: Case, item: Item, value: int) -> Choice:
    return choice(str(item.but(value=value)), {"items": ledger.revalued(case, item, value)})


def _shift_in(clause: Clause) -> _Shift | None:
    """17억으로 올려줘 gives the new value, and not the difference."""
    sizes = clause.find(AMOUNT) or [token for token in clause.find(COUNT) if _is_a_factor(token)]
    if len(sizes) != 1 or clause.denies(*SHIFTING) or any(_obscures(token) for token in clause.tokens):
        return None
    size = sizes[0]
    if size.count and size.count.unit == "배":
        return None if clause.find("lower", "more") else _Shift(times=size.count.number)
    if clause.find(DATE) and not clause.find(*SHIFTING):
        return None  # 작년에 1억 더 주셨어요
    sign = -1 if clause.find("lower", "remove") else 1 if clause.find("raise", "more") else 0
    is_judged = clause.find(*SHIFTING) and size.tail in ("은", "는", "이", "가")  # 15억은 너무 높아요
    if not sign or is_judged or size.particle in (Particle.BY, Particle.BOUND, Particle.FROM) or "씩" in size.tail:
        return None
    if size.count:
        return _Shift(times=1 + sign * size.count.number / 100)
    return _Shift(won=sign * size.amount.won) if size.amount and size.amount.won else None


def _is_a_factor(token: Token) -> bool:
    return token.count is not None and token.count.unit in (PERCENT, "배")


def _obscures(token: Token) -> bool:
    return token.kind in (UNKNOWN, "gift", "give_gift") or is_unsure(token)


def _target(scene: Scene, clause: Clause) -> Item | None:
    case, labels = scene.case, clause.find(*LABELS)
    if people := {kin(scene, token) for token in clause.find(PERSON)}:
        is_the_share = people == {SPOUSE} and not labels and not clause.tokens[-1].is_past
        return next((item for item in case.having(Role.SPOUSE) if item.value and is_the_share), None)
    whole = Item(role=Role.TOTAL, value=case.estate_value) if case.estate_value else None
    if not labels and scene.supposes and clause.find("receive", "inherit"):  # 2억 더 받으면?
        return next((item for item in case.having(Role.SPOUSE) if item.value), None)
    if not labels:
        is_clear = clause.find(*SHIFTING) and len(scene.clauses) == len(scene.sentence_of(clause)) <= 2
        if not is_clear or scene.has(*LABELS, PERSON) or scene.asked in _AWAITING_A_SUM:
            return None
        meant = ledger.only_one_meant(case)
        return whole if scene.supposes and not (meant and meant.role is Role.SPOUSE) else meant
    if len(labels) > 1 or labels[0].kind == "unrelated":
        return None
    role = Role(labels[0].kind)
    # One more account or loan is an item of its own, and 빚 2억 빼주세요 asks for a deduction.
    adds_another = role in (*ASSETS, *DEBTS) and clause.find("more") and not clause.find(*SHIFTING)
    if adds_another or (clause.find("remove") and role not in (*ASSETS, Role.TOTAL)):
        return None
    held = ledger.meant_by(role, labels[0].text, case)
    return whole if role is Role.TOTAL else held[0] if len(held) == 1 and held[0].value else None
