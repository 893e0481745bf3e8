"""The words that belong to each sum: 아파트 12억, 12억짜리 아파트, 아파트랑 땅 합쳐서 20억."""

from itertools import pairwise, takewhile

from mundap.korean.clauses import Clause
from mundap.korean.tokens import AMOUNT, UNKNOWN, Particle, Token
from mundap.tax.inheritance_chat.case import ASSETS, Role
from mundap.tax.inheritance_chat.reading.scene import SUBJECTS, Scene, has, piece_of
from mundap_shared.frozen import Frozen

LABELS = (*Role, "unrelated")
_LEANS_FORWARD = ("짜리", "어치", "상당", "의")


class Labelled(Frozen):
    clause: Clause
    token: Token
    lead: list[Token]
    """The words since the last sum."""
    trail: list[Token]
    """The words up to the next sum or label of the sentence, past its own."""
    labels: list[Token]
    """The last one names the sum, unless they are added up."""

    @property
    def adds_up(self) -> bool:
        return has(self.lead, "together", "all", "including")

    @property
    def is_one_of_several(self) -> bool:
        """하나는 12억, 하나는 6억"""
        return any(word.written in ("하나는", "한채는") for word in self.lead[-1:])

    @property
    def is_only_a_part(self) -> bool:
        """예금 중 2억은"""
        return any(_is_among(label, self.lead) for label in self.labels if label.kind == self.labels[-1].kind)

    @property
    def leans_forward(self) -> bool:
        return _leans_forward(self.token)


def labelled_sums(scene: Scene, taken: list[Token]) -> list[Labelled]:
    """Left to right, each label going to one sum. `taken` are the sums of gifts."""
    used = [word for clause, token in scene.find(AMOUNT) if token in taken for word in piece_of(clause, token)]
    found: list[Labelled] = []
    for clause, token in scene.find(AMOUNT):
        if token in taken:
            continue
        lead = [word for word in _lead(scene, clause, token) if word not in used]
        labels = _labels(clause, token, lead) or (
            found[-1].labels[-1:] if found and _continues(found[-1], lead, clause) else []
        )
        used += labels
        rest = [word for c in scene.sentence_of(clause) for word in c.tokens if word.start > token.start]
        trail = list(takewhile(lambda word: word.kind not in (AMOUNT, *LABELS), (w for w in rest if w not in labels)))
        found.append(Labelled(clause, token, lead, trail, labels))
    return found


def _continues(last: Labelled, lead: list[Token], clause: Clause) -> bool:
    """A sum with no name may be another of the last one's kind, or its value today: 5억에 샀고 지금은 14억."""
    words = [word for word in lead if word.kind not in ("comma", "filler", "other", "rest")]
    if has(last.trail[:1], "bought"):
        return has(words, "now", "market") and not (has(words, UNKNOWN) or clause.verb)
    is_an_account = has(last.labels[-1:], Role.FINANCIAL, Role.LOAN) and not last.labels[-1].text.startswith("금융")
    is_at_another_bank = (
        is_an_account
        and (has(last.lead, "bank") or all(word.in_brackets for word in words))
        and [word.kind for word in words] == ["bank"]
    )
    return is_at_another_bank or (
        last.is_one_of_several and [word.written for word in words] in (["하나는"], ["한채는"])
    )


def _lead(scene: Scene, clause: Clause, token: Token) -> list[Token]:
    """It reaches into the clause before if that only named something: 아파트가 있는데 12억이에요."""
    words = clause.before(token)
    is_bare = all(word is token or word.kind in ("be", "filler", "exist") for word in clause.tokens)
    is_an_afterthought = len(scene.sentence_of(clause)) == 1 and is_bare  # 빌라도 있어요. 3억쯤 해요
    before = scene.clauses[: scene.clauses.index(clause)][::-1] if is_an_afterthought else scene.leading_to(clause)
    for earlier in before[:1]:
        last = earlier.tokens[-1]
        since = list(takewhile(lambda word: word.kind != AMOUNT, reversed(earlier.tokens)))
        is_still_open = last.kind == "together" or (
            last.written == "있는데" and any(w.kind in ASSETS and w.tail in ("이", "가", "도") for w in since)
        )
        if not has(words, AMOUNT, *LABELS) and (is_still_open or not earlier.find(AMOUNT, "die", "not")):
            words += reversed(earlier.tokens)
    return list(takewhile(lambda word: word.kind != AMOUNT or word.negated, words))[::-1]


def _labels(clause: Clause, token: Token, lead: list[Token]) -> list[Token]:
    before = [word for word in lead if word.kind in LABELS and not word.negated]
    if taken_off := [word.start for word in lead if word.kind == "net"]:
        before = [word for word in before if word.start > taken_off[-1]]  # 빚 빼고 10억
    if before and not has(lead, "together", "all", "including"):
        # In 집 한 채랑 예금 8천 the house has no sum.
        breaks = [
            w.start for w in lead if w.start < before[-1].start and (w.particle is Particle.AND or w.kind == "comma")
        ]
        before = [word for word in before if word.start > max(breaks, default=-1)]
    following = list(takewhile(lambda word: word.kind not in (AMOUNT, "comma"), clause.after(token)))
    ahead = next((word for word in following if word.kind in LABELS and not word.negated), None)
    if ahead is None or (ahead.kind == "unrelated" and not ahead.text.endswith("공제")):
        return before
    next_word = [word for word in clause.after(ahead) if word.kind not in ("filler", "market")][:1]
    labels_the_next = has(next_word, AMOUNT)
    names_an_asset = bool(before) and before[-1].kind in ASSETS
    if ahead.kind == Role.LOAN and any(word.written == "담보로" for word in lead):
        return [ahead]
    if _leans_forward(token) and not (names_an_asset and labels_the_next):
        return [ahead]
    is_total_then_part = bool(before) and before[-1].kind == Role.TOTAL and not token.tail and not labels_the_next
    if (
        before
        and before[-1].kind == Role.TOTAL
        and ahead.kind in ASSETS
        and ahead.ending
        and _is_among(before[-1], lead)
    ):
        return [ahead]  # 재산 중 12억은 부동산이에요
    if is_total_then_part and ahead is following[0] and ahead.kind in ASSETS and not has(following, "including"):
        return [ahead]  # 재산은 12억 아파트예요
    return before or ([ahead] if not (labels_the_next and (token.tail or ahead.particle in SUBJECTS)) else [])


def _is_among(label: Token, lead: list[Token]) -> bool:
    return "중" in label.tail or any(word is label and then.text == "중" for word, then in pairwise(lead))


def _leans_forward(token: Token) -> bool:
    return any(mark in token.tail for mark in _LEANS_FORWARD)
