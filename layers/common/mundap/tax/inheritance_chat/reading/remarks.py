"""What is said beside a complete case and is no part of it: who told the user, a fee, a neighbour's estate."""

import re
from itertools import pairwise, takewhile

from mundap.korean.clauses import Clause
from mundap.korean.kinship import UNRELATED
from mundap.korean.tokens import AMOUNT, DATE, PERSON, UNKNOWN, Particle, Token
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, Role
from mundap.tax.inheritance_chat.reading.kin import CHILD, DECEASED, SPOUSE, kin
from mundap.tax.inheritance_chat.reading.labels import LABELS, Labelled, labelled_sums
from mundap.tax.inheritance_chat.reading.ledger import meant_by
from mundap.tax.inheritance_chat.reading.scene import SHIFTING, Scene, has, piece_of, won_of
from mundap.tax.inheritance_chat.reading.shares import TAKING

_OWNED = (Role.TOTAL, *ASSETS, *DEBTS, Role.DEPOSIT)
_EDITING = ("oops", "mistake", "instead", "change", "remove", "more", "overlooked", "put_in")
_HAVING = ("exist", "more", "overlooked", "put_in", "found")
_IN_ALL = ("총", "headcount")
_PAPERS = (UNKNOWN, "day", "market")
_TIME_OF_TALKING = ("아까", "방금", "오늘", "어제")
_OPENERS = re.compile(
    "그(?:리고|런데|럼|래서|러니까|냥)|근데|일단|"
    "사실|실제|최종|처음|원래|다시|아이[고구]|어머|에고|이런|맞다|참고|서류상|정확히"
)
"""They open a sentence, and do not tell one 아파트 from another as 부산 does."""
_SMALL_PART = 50
"""A sum below one such part of the estate, of nothing that is known to count, is an everyday expense."""


def without_remarks(scene: Scene) -> Scene:
    scene = scene.dropping([word for clause in scene.clauses for word in _idle_words(scene, clause)])
    sums = labelled_sums(scene, [])
    asides = [found for found in sums if not passes_hands(found.clause) and _is_an_aside(scene, found)]
    dropped = [word for found in asides for word in _words_of(found)]
    dropped += [word for found in sums if found not in asides for word in _story_of(scene, found)]
    return scene.dropping(dropped)


def passes_hands(clause: Clause) -> bool:
    """A gift, a loan or a bequest. 20억으로 해줘 only asks."""
    gives = any(not word.text.startswith("해") or clause.find(PERSON) for word in clause.find("give"))
    return gives or bool(clause.find("gift", "give_gift", "lend", "owe", "bequeath", "will"))


def _idle_words(scene: Scene, clause: Clause) -> list[Token]:
    words = [word for pair in pairwise(clause.tokens) for word in _idle_of(clause, *pair)]
    if scene.has(AMOUNT) and not (passes_hands(clause) or clause.find("die", "death", "day", "receive", "instead")):
        words += [word for word in clause.find(DATE) if word.text in _TIME_OF_TALKING and "보다" not in word.tail]
    return [*clause.tokens] if _is_of_an_heirs_family(scene, clause) else words


def _idle_of(clause: Clause, word: Token, then: Token) -> list[Token]:
    """Words that would be taken for a part of the case, and that their neighbour shows are not."""
    if then.kind == "absent" and word.tail == "에" and word.text != "세상":  # 집에 안 계세요
        return [word, then]
    if then.kind == "receive" and then.is_past and (word.kind in _PAPERS or word.text == "서류"):
        return [] if clause.find(AMOUNT, PERSON) else [then]
    is_a_source = word.person and (then.kind == "told" or (then.kind == "checked" and word.particle is Particle.TO))
    is_a_plan = word.kind == "co_owned" and word.particle is Particle.BY and then.written.startswith(("하", "할"))
    only_leads_in = (then.kind in LABELS and _OPENERS.fullmatch(word.text)) or (word.text, then.kind) == _IN_ALL
    return [word] if is_a_source or is_a_plan or only_leads_in else []


def _is_of_an_heirs_family(scene: Scene, clause: Clause) -> bool:
    """저도 애가 셋이라, 형은 배우자가 없어요"""
    return not clause.find(AMOUNT) and any(
        heir.person
        and heir.person.path != CHILD
        and kin(scene, heir) == CHILD
        and then.text in ("애", "아이", "배우자")
        for heir, then in pairwise(clause.tokens)
        if heir.tail in ("은", "는", "도", "네", "네는")
    )


def _words_of(found: Labelled) -> list[Token]:
    piece = piece_of(found.clause, found.token)
    is_alone = sum(word.kind == AMOUNT for word in piece) == 1
    return [*found.lead, found.token, *found.labels, *(piece if is_alone else ())]


def _is_an_aside(scene: Scene, found: Labelled) -> bool:
    label = found.labels[-1] if found.labels else None
    so_far = [word for clause in (*scene.leading_to(found.clause), found.clause) for word in clause.tokens]
    if label and label.kind == Role.FEE:  # Only an appraiser's fee is deducted.
        return has(so_far, "adviser") and "감정" not in scene.text.chars
    if _is_an_old_price(scene, found) or _is_a_strangers(scene, found, so_far):
        return True
    is_of_the_tax = any(word.written in ("생각보다", "예상보다") for word in found.lead)
    if _is_called_anothers(scene, found) or (is_of_the_tax and not scene.has(*LABELS, "all", "checked", "exist")):
        return True
    sentence = scene.words_of_sentence(found.clause)
    if any(kin(scene, word) == DECEASED for word in sentence) or scene.has(*_EDITING):
        return False
    is_a_bound = found.token.tail in ("까지", "부터", "부터는") and not scene.has("together", "including", "exist")
    if is_a_bound and (
        label is None or (label.kind in (Role.TOTAL, *ASSETS) and meant_by(Role(label.kind), label.text, scene.case))
    ):
        return True  # 18억까지 갔었어요
    if label:
        return label.kind in _OWNED and _is_anothers(scene, found, label)
    return _is_of_something_else(scene, found)


def _is_an_old_price(scene: Scene, found: Labelled) -> bool:
    """3억에 사셨어요"""
    is_of_that_time = any((word.text, then.text) == ("살", "때") for word, then in pairwise(found.lead))
    was_paid = found.token.particle is Particle.AT and any(word.text == "사셨" for word in found.trail[:1])
    return has(found.labels[-1:], *ASSETS) and (is_of_that_time or was_paid)


def _is_a_strangers(scene: Scene, found: Labelled, so_far: list[Token]) -> bool:
    """친구네는 25억 상속받고, 뉴스에서 10억까지는"""
    strangers = [
        word
        for word in so_far
        if word.start < found.token.start and word.particle not in (Particle.TO, Particle.AND)
        if word.kind == "elsewhere" or (word.person and word.person.path == UNRELATED)
    ]
    is_ours = any(word.person and word.person.is_speaker for word in found.lead) or any(
        kin(scene, word) == DECEASED for word in so_far
    )
    is_held = any(meant_by(Role(w.kind), w.text, scene.case) for w in found.labels if w.kind in _OWNED)
    if found.clause.find("exist", "leave") and not has(strangers, PERSON):
        return False  # 유튜브 수익이 3천 있어요
    is_theirs = any(word.tail.startswith(("네", "은", "는")) or word.text.endswith(("집", "동")) for word in strangers)
    is_ours = is_ours or (is_held and any(found.labels[0].start < word.start for word in strangers))
    return bool(strangers) and not (is_ours or scene.has(*_EDITING)) and (is_theirs or not is_held)


def _is_called_anothers(scene: Scene, found: Labelled) -> bool:
    """빌라 3억은 어머니 거예요, of something that the case does not hold and that nobody asks to take out."""
    label = found.labels[-1] if found.labels else None
    if label is None or label.kind not in ASSETS or meant_by(Role(label.kind), label.text, scene.case):
        return False
    words = scene.words_of_sentence(found.clause)
    return not (scene.corrects or scene.has("remove", "net", "of_it", "including", "inherit", "receive")) and any(
        owner.person and kin(scene, owner) != DECEASED and then.text in ("거", "것") and then.ending
        for owner, then in pairwise(words)
    )


def _is_anothers(scene: Scene, found: Labelled, label: Token) -> bool:
    """제 명의로 된 집, 저는 전세 3억에 살아요. A relative's is asked about, unless it is said not to matter."""
    words = [word for word in found.clause.tokens if word.kind != "filler"]
    is_held = any(item.value == won_of(found.token) for item in scene.case.items)
    is_taken = any(word.text != "앞" for word in found.clause.find(*TAKING))
    if is_held or is_taken or found.clause.find("including", "of_it"):
        return False
    if scene.has("irrelevant") and any(word.written in ("저", "제가", "나", "내가") for word in found.lead):
        return True
    for owner, then in pairwise(words):
        if owner.person and owner.start < label.start and (then.kind in ("title", *_OWNED) or then.text == "앞"):
            is_mine = owner.written in ("제", "내", "저는", "저도", "나는", "저의")
            return is_mine or (not owner.tail and then.kind == "title" and scene.has("irrelevant"))
    return False


def _is_of_something_else(scene: Scene, found: Labelled) -> bool:
    """A sum with no name: what the tax was expected to be, each child's share, a fare."""
    clause, won = found.clause, won_of(found.token)
    words = [*found.lead, *clause.after(found.token)]
    if clause.find("mistaken", "expected") or (has(words, "adviser") and not is_near(won, scene.case.estate_value)):
        return True
    if any(kin(scene, word) == SPOUSE for word in words) and clause.find(*TAKING):
        return False
    if won == scene.case.estate_value and has(words, "aside") and len(scene.find(AMOUNT)) == 1:
        return True  # 20억 기준으로 준비할게요
    is_for_each = has(found.lead, "each") or ("씩" in found.token.tail and scene.has("inherit", "receive"))
    if is_for_each or any(word.person and "때" in word.tail for word in words):  # 아빠 때는 5억
        return True
    pays = has(words, "pay") or any(word.is_verb and word.text.startswith(("내야", "낼")) for word in words)
    is_owned = any(word.text != "들었" for word in words if word.kind in (*_HAVING, "leave", "inherit", *SHIFTING))
    if is_owned or is_near(won, scene.case.estate_value) or not (pays or has(words, UNKNOWN)):
        return False
    is_small = 0 < won * _SMALL_PART < (scene.case.estate_value or 0)
    is_a_story = any(word.kind == UNKNOWN and word.is_verb for word in words) and has(words, PERSON)
    is_a_sentence = any(word.ending for word in clause.tokens)
    return pays or (is_a_sentence and (is_small or (is_a_story and not _may_answer(scene, words))))


def _may_answer(scene: Scene, words: list[Token]) -> bool:
    return any(kin(scene, word) == SPOUSE or word.particle in (Particle.TO, Particle.FROM) for word in words)


def _story_of(scene: Scene, found: Labelled) -> list[Token]:
    """유품 정리하다 금괴 4천만원어치를 찾았어요: how an asset came to light casts no doubt on its value."""
    if not has(found.labels[-1:], *ASSETS, *DEBTS) or not (scene.has(*_HAVING) or comes_to_light(scene)):
        return []
    clause = found.clause
    first, *_, last = sorted((found.labels[-1], found.token), key=lambda word: word.start)
    before = [word for word in found.lead if word.start < first.start]
    before = before[:-1] if before and not (before[-1].tail or before[-1].is_verb) else before
    after = list(takewhile(lambda word: word.kind not in (AMOUNT, *LABELS), clause.after(found.token)))
    told = [word.start for word in after if word.start > last.start and word.kind in (*_HAVING, "be")]
    after = [word for word in after if told and word.start > told[0]]
    return [word for word in (*before, *after) if word.kind == UNKNOWN]


def comes_to_light(scene: Scene) -> bool:
    return any(word.text == "나왔" for word in scene.tokens)


def is_near(value: int | None, held: int | None) -> bool:
    """Close enough to be a better figure for the same thing."""
    return bool(value and held and held <= 2 * value <= 4 * held)
