"""What a reading of the heirs and the date leaves unaccounted for.

The other readers find the likeliest value. It is taken only if nothing that could bear on it is left over;
otherwise it is kept as `Case.likely`, and becomes the first quick reply of its question.
"""

import re
from functools import cached_property

from mundap.korean.clauses import Clause
from mundap.korean.kinship import UNRELATED
from mundap.korean.tokens import AMOUNT, DATE, PERSON, Ending, Particle, Token
from mundap.tax.inheritance_chat.case import Changes, Likely
from mundap.tax.inheritance_chat.reading.children import ALL_CHILDREN
from mundap.tax.inheritance_chat.reading.death import Death, Deaths, holders
from mundap.tax.inheritance_chat.reading.kin import (
    CHILD,
    DECEASED,
    GRANDCHILD,
    PARENT,
    SPOUSE,
    kin,
    number_in,
    speaker_is,
)
from mundap.tax.inheritance_chat.reading.scene import Scene, has, piece_of
from mundap.tax.inheritance_chat.reading.signs import (
    COUNTING,
    LIVING,
    MARRIAGE,
    bearing_on_a_date,
    closes_the_list,
    counts_by_sort,
    counts_children,
    dates_a_rite,
    is_clouded,
    is_counted,
    is_told_as_living,
    states_children,
)

Spot = tuple[Clause, Token]

_INTENDING = re.compile("려|기로|싶|자고|[할될]|하는|면$")
_ALONE = ("뿐", "홀어머니", "홀아버지")


def vetted(scene: Scene, deaths: Deaths, changes: Changes, gift_tokens: list[Token]) -> Changes:
    """`scene` holds the case as it was before the message, apart from who died."""
    audit, case = _Audit(scene, deaths, changes, gift_tokens), scene.case
    doubts = {
        "death_date": audit.of_the_date,
        "has_spouse": audit.of_the_spouse,
        "children_count": audit.of_the_children,
        "parents_count": audit.of_the_parents,
        "seniors_count": audit.of_the_seniors,
    }
    changes, likely = dict(changes), dict(case.likely or ())
    for slot, is_doubted in doubts.items():
        held = getattr(case, slot)
        value = changes.get(slot, held)
        if value is not None and is_doubted() and not (slot in changes and value == held and audit.only_repeats):
            changes[slot], likely[slot] = None, value
        elif slot in changes:
            likely[slot] = None
    guesses = Likely(**likely) if any(value is not None for value in likely.values()) else None
    return changes if guesses == case.likely else changes | {"likely": guesses}


class _Audit:
    def __init__(self, scene: Scene, deaths: Deaths, changes: Changes, gift_tokens: list[Token]) -> None:
        self._scene = scene
        self._deaths = deaths
        self._changes = changes
        self._gift_tokens = gift_tokens

    @property
    def only_repeats(self) -> bool:
        """Talk of a relative reopens nothing unless it touches on who is alive, or of the family."""
        scene = self._scene
        return not (self._deaths.others or scene.has(*MARRIAGE, "step", "absent", "not", "more"))

    def of_the_date(self) -> bool:
        """Another day in the message, or an unknown word between the day and the death."""
        if not self._changes.get("death_date"):
            return False
        scene, main = self._scene, self._deaths.main
        placed = [*self._gift_tokens, *(token for death in self._deaths.others for token in death.dates)]
        if main and main.dates:
            placed += [
                token for clause, token in scene.find(DATE) if token not in main.dates and dates_a_rite(clause, token)
            ]
        dates = [(clause, token) for clause, token in scene.find(DATE) if token not in placed]
        days = {(token.when.month, token.when.day) for _, token in dates if token.when and token.when.names_a_day}
        own = [(clause, token) for clause, token in dates if not (main and main.dates) or token in main.dates]
        is_undated = bool(main and not main.dates and len(scene.clauses) > 1 and not scene.has("day"))
        return (
            len(days) > 1
            or scene.has("lunar")
            or self._may_be_the_widows_estate
            or (is_undated and any(len(piece_of(clause, token)) > 1 for clause, token in own))
            or any(is_clouded(bearing_on_a_date(clause, token)) for clause, token in own)
        )

    def of_the_spouse(self) -> bool:
        scene, told = self._scene, self._changes.get("has_spouse")
        ties = [
            (c, token)
            for c in scene.clauses
            for token in c.tokens
            if token.kind in MARRIAGE and not self._is_an_heirs(c, token)
        ]
        if told is None:
            return bool(ties) and not scene.asks
        spouses = self._mentions(SPOUSE)
        return (
            any(token.person and token.person.path == UNRELATED for _, token in self._people)
            or self._is_of_an_unclear_family
            or any(self._is_unaccounted(clause, token) for clause, token in (*spouses, *ties))
            or (scene.asked == "has_spouse" and not spouses and is_clouded(scene.tokens))
            or (self._may_not_survive(spouses) or bool(ties) if told else self._may_survive(spouses, ties))
        )

    def _is_an_heirs(self, clause: Clause, tie: Token) -> bool:
        """결혼한 언니, 미혼 자녀, 동생 결혼할 때"""
        modifies = tie.ending is Ending.MODIFIES or tie.tail in ("", "인")
        people = [word for word in clause.after(tie)[:1] if word.person and modifies] or [
            word for word in clause.before(tie)[:1] if word.particle not in (Particle.AND, Particle.TO)
        ]
        return any(kin(self._scene, word) in (CHILD, GRANDCHILD) for word in people)

    def _may_not_survive(self, spouses: list[Spot]) -> bool:
        scene = self._scene
        is_only_talked_of = bool(spouses) and not any(is_told_as_living(*spouse) for spouse in spouses)
        return (
            (scene.case.has_spouse is False and not scene.has(*LIVING))
            or (is_only_talked_of and scene.asked != "has_spouse" and speaker_is(scene) != SPOUSE)
            or self._may_be_the_widows_estate
            or any(not death.person or kin(scene, death.person) == SPOUSE for death in self._deaths.others)
        )

    def _may_survive(self, spouses: list[Spot], ties: list[Spot]) -> bool:
        """A list of the heirs may simply leave the spouse out, and a divorce may only have been planned."""
        scene = self._scene
        says_only = scene.has("only") or scene.denies("heirs") or any(word in scene.text.chars for word in _ALONE)
        says_only = says_only or any(map(closes_the_list, scene.clauses))
        is_planned = any(token.is_verb and _INTENDING.search(token.written) for _, token in ties)
        return (
            not (spouses or ties or says_only or scene.asked == "has_spouse")
            or scene.has("remarry", "marry", "registry")
            or is_planned
            or (bool(ties) and speaker_is(scene) == SPOUSE)
            or any(self._may_have_outlived(death) for death in self._deaths.others)
        )

    def of_the_children(self) -> bool:
        scene, told = self._scene, self._changes.get("children_count")
        kids = [*self._mentions(CHILD), *scene.find(*COUNTING)]
        has_lost_one = any(d.person and kin(scene, d.person) in (CHILD, None) for d in self._deaths.others)
        if told is None:
            is_one_more = any(c.find("more", "overlooked") and not c.find(AMOUNT) for c, _ in kids)
            return not scene.asks and (scene.has("step") or has_lost_one or is_one_more)
        counting = [(clause, token) for clause, token in kids if counts_children(clause, token)]
        # 자녀 셋 settles it, whatever else is said of one of them. A list is only as good as all of its parts.
        totals = [pair for pair in counting if states_children(told, *pair)]
        numbers = [number_in(token) or 0 for clause, _ in counting for token in clause.find("headcount")]
        return (
            scene.has("step", "remarry")
            or has_lost_one
            or (self._is_of_an_unclear_family and not any(token.text in ALL_CHILDREN for _, token in totals))
            or any(self._is_unaccounted(clause, token) for clause, token in totals or kids)
            or any(c.find("net", "more") and not c.find(AMOUNT) and not c.find("instead") for c, _ in kids)
            or (not totals and len({clause.sentence for clause, token in counting}) > 1)
            or any(number > told + 1 for number in numbers if told)
            or any(counts_by_sort(clause) for clause, _ in counting)
            or (not kids and is_clouded(scene.tokens))
            or (any(token.negated for _, token in kids if token.person and token.person.is_speaker) and len(kids) == 1)
            or self._lists_more_than(told)
            or any(token.text in ALL_CHILDREN and has(c.after(token)[:1], "including") for c, token in kids)
            or (not totals and any("부부" in token.text for clause, _ in kids for token in clause.tokens))
            or any(self._may_be_anothers(clause, token) for clause, token in totals or counting)
            or (not totals and any(token.tail == "도" and not is_counted(c, token) for c, token in kids))
        )

    def of_the_parents(self) -> bool:
        parents = self._mentions(PARENT)
        both = [token for _, token in parents if "부모" in token.text]
        return "parents_count" in self._changes and (
            0 < len(both) < len(parents) or any(self._is_unaccounted(clause, token) for clause, token in parents)
        )

    def of_the_seniors(self) -> bool:
        """An heir of that age may be the spouse or a child, and neither counts."""
        return (
            bool(self._changes.get("seniors_count"))
            and not self._scene.has("senior", "dependant")
            and self._scene.asked != "seniors_count"
        )

    @cached_property
    def _people(self) -> list[Spot]:
        """Those who are named for a sum, such as a legatee, say nothing about the family."""
        people = [(clause, t) for clause in self._scene.clauses for t in clause.tokens if t.kind == PERSON]
        return [
            (clause, token)
            for clause, token in people
            if not (token.particle is Particle.TO and has(piece_of(clause, token), AMOUNT))
        ]

    def _mentions(self, path: str) -> list[Spot]:
        return [(clause, token) for clause, token in self._people if kin(self._scene, token) == path]

    @cached_property
    def _is_of_an_unclear_family(self) -> bool:
        """A relative who has no place among the heirs may mean that the wrong person was taken for the deceased."""
        scene = self._scene
        has_no_children = self._changes.get("children_count", scene.case.children_count) == 0
        placed = (DECEASED, SPOUSE, CHILD, PARENT, GRANDCHILD, "CS", UNRELATED, *("B", "BC") * has_no_children)
        strangers = [
            token
            for _, token in self._people
            if token.person and token.person.paths and not token.person.is_speaker and kin(scene, token) not in placed
        ]
        main = self._deaths.main
        is_nameless = bool(
            main and not main.person and not scene.case.deceased and is_clouded(list(main.clause.tokens))
        )
        return bool(strangers) or is_nameless or ("deceased" in self._changes and self._has_an_unread_death)

    @cached_property
    def _may_be_the_widows_estate(self) -> bool:
        """A death long past, or beside the survivor's property or plans, may only explain why they are alone."""
        scene, main = self._scene, self._deaths.main
        owners = {kin(scene, token) for token in holders(scene)}
        if "deceased" not in self._changes or DECEASED in owners:
            return False
        if main is None or main.is_supposed or SPOUSE in owners:
            return SPOUSE in owners
        day = main.earliest_day(scene.today)
        is_an_aside = main.is_marked_earlier or (main.person is not None and main.person.particle is Particle.TOPIC)
        is_recent = day is not None and day.year >= scene.today.year - 1
        return scene.has("some_day") or "미리알" in scene.text.chars or (not is_recent and (is_an_aside or bool(day)))

    @property
    def _has_an_unread_death(self) -> bool:
        """아버님은 3년 전에, 어머님은 어제 돌아가셨어요: two people share the one verb."""
        return any(
            sum(token.particle is Particle.TOPIC for token in death.clause.find(PERSON)) > 1
            and len(death.clause.find(DATE, "earlier")) > len(death.clause.find("die", "death"))
            for death in (self._deaths.main, *self._deaths.others)
            if death
        )

    def _may_have_outlived(self, death: Death) -> bool:
        """A spouse's death leaves them out only if it is known to have come first."""
        scene, main = self._scene, self._deaths.main
        if death.is_marked_earlier or scene.asked == "has_spouse" or scene.case.alive or (main and main.is_supposed):
            return False
        day = death.earliest_day(scene.today)
        first = (main and main.earliest_day(scene.today)) or scene.case.death_date or scene.today
        return bool(death.person and kin(scene, death.person) == SPOUSE) and not (day and day.year < first.year)

    def _lists_more_than(self, total: int) -> bool:
        """자녀 둘 … 형, 누나, 저"""
        people = [token.person for _, token in self._mentions(CHILD) if token.person]
        siblings = {person.word for person in people if person.path == "B" and person.word[-2:] not in "형제자매남매"}
        return bool(siblings) and len(siblings) + (speaker_is(self._scene) == CHILD) > total

    def _may_be_anothers(self, clause: Clause, token: Token) -> bool:
        """저는 아들이 둘이에요 from a child of the deceased, or 저희는 삼형제예요 from a brother."""
        scene, before = self._scene, clause.before(token)
        if token.kind in COUNTING:
            is_ours = any(word.person and word.person.is_speaker for word in before)
            return is_ours and speaker_is(scene) not in (CHILD, SPOUSE, None)
        topics = [w for w in before if w.person and w.tail in ("은", "는", "네", "도") and w.text not in ALL_CHILDREN]
        is_a_rank = any(
            word.text == "중" or (word.kind == "brood" and not word.tail) for word in before[:1]
        )  # 저는 2남 2녀 중 막내
        is_a_descendant = token.person is not None and token.person.path == CHILD and not is_a_rank
        return is_a_descendant and any(kin(scene, word) not in (DECEASED, SPOUSE, None) for word in topics)

    def _is_unaccounted(self, clause: Clause, token: Token) -> bool:
        """A list runs across commas, so its neighbours count too, up to any that hold a sum or a date."""
        pieces = (piece_of(clause, other) for other in clause.tokens if other.kind != "comma")
        words = [word for piece in pieces if token in piece or not has(piece, AMOUNT, DATE) for word in piece]
        return is_clouded(words)
