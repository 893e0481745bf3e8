"""Facts about the recipient: age, residence, marriage, children and parents."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from mundap.korean import kinship
from mundap.korean.clauses import Clause
from mundap.korean.dates import Period, period
from mundap.korean.kinship import SPEAKER, Person
from mundap.korean.periods import add_months, add_years
from mundap.korean.tokens import COUNT, DATE, PERSON, Ending, Particle, Token
from mundap.tax.gift_chat.case import Case, Changes, LifeEvent
from mundap.tax.gift_chat.reading.scene import SUBJECTS, Scene, is_bare
from mundap.tax.gift_chat.reading.sums import sums_in

_ANY_CHILD = re.compile("^(우리|저희)?(애|아이|아기|애기|자녀|자식|손주)$")
_SCHOOL_AGES = {"minor": (0, 17), "high_school": (15, 18)}


class Recipient:
    """Tells whether something said in a message is about the recipient of the case."""

    def __init__(self, scene: Scene, case: Case) -> None:
        self._scene = scene
        self._case = case

    def facts(self) -> Changes:
        return self._age() | self._residence() | self._parent() | self._life_events()

    def _is(self, person: Person) -> bool:
        link = self._case.link
        if link is None:
            return person.is_speaker and not self._case.speaker_gives
        if person.path != link.taker_path:
            return False
        words = (person.word.split()[-1], link.taker.split()[-1])
        return (
            person.path in ("", "S", "F", "M")
            or words[0] in words[1]
            or words[1] in words[0]
            or any(map(_ANY_CHILD.match, words))
        )

    def _concerns(self, clause: Clause, token: Token, question: str) -> bool:
        """An attribute belongs to the person that it stands before, else to the subject."""
        if clause.find("recipient"):
            return True
        owner = self._described(clause, token) or self._subject(clause, token)
        if owner:
            return self._is(owner)
        if self._scene.asked == question:
            return True
        # With no one named, "7살 키우는데" is not about the speaker, and "29살인데" is.
        says_only_this = clause.verb is None or clause.verb.kind in (
            "live",
            "receive",
            "receive_freely",
            "marry",
            "register_marriage",
            "give_birth",
        )
        return says_only_this and (
            self._is(SPEAKER) or token.kind in ("minor", "adult", "non_resident", "resident")
        )

    def _described(self, clause: Clause, token: Token) -> Person | None:
        """7살 딸, 서른 살 된 아들, 초등학생인 우리 애"""
        if (
            token.particle is not Particle.NONE
            and token.particle is not Particle.OF
            and not token.written.endswith("이")
        ):
            return None
        following = [
            *clause.after(token),
            *(
                t
                for c in self._scene.later_than(clause)[:1]
                if clause.ending is Ending.MODIFIES
                for t in c.tokens
            ),
        ]
        for other in following if token.ending is not Ending.CLOSES else ():
            if other.person:
                return (
                    other.person
                    if not other.person.is_speaker or other.particle is not Particle.TO or token.tail == "인"
                    else None
                )
            if not (
                other.kind in (COUNT, "filler", "occupation", "minor") or other.ending is Ending.MODIFIES
            ):
                break
        return None

    def _subject(self, clause: Clause, token: Token) -> Person | None:
        if nearest := next((t for t in clause.before(token) if t.person and not t.negated), None):
            marked = nearest.particle in (*SUBJECTS, Particle.NONE, Particle.OF)
            return nearest.person if marked else None
        for other in self._scene.earlier_than(clause):
            if other.sentence != clause.sentence:
                break
            subjects = [
                t
                for t in other.find(PERSON)
                if t.particle in SUBJECTS or (t.particle is Particle.NONE and t is other.tokens[0])
            ]
            # The subject of a gift verb is done with: in "아빠가 1억 줬고 25살이에요" the age is the speaker's.
            if subjects and not other.find("give", "give_freely"):
                return subjects[0].person
        return None

    def _age(self) -> Changes:
        for clause in self._scene.clauses:
            for token in clause.tokens:
                stated = token.kind == "adult" or token.text.startswith("미성년")
                if (
                    stated
                    and not _is_wondered(clause, token)
                    and self._concerns(clause, token, "is_minor_recipient")
                ):
                    return {"is_minor": (token.kind == "minor") != token.negated, "born": None}
        spans = list(self._birth_spans())
        if not spans:
            return {}
        earliest, latest = max(span[0] for span in spans), min(span[1] for span in spans)
        return {"born": (earliest, latest), "is_minor": None} if earliest <= latest else {}

    def _birth_spans(self) -> Iterator[Period]:
        for clause, token in self._scene.find(COUNT, DATE, *_SCHOOL_AGES):
            span = self._born_between(clause, token)
            hypothetical = token.particle is Particle.BOUND or any(
                t.kind == "be" and not t.is_past and t.text != "된" and t.text[0] in "되될"
                for t in clause.after(token)
            )
            if (
                span
                and not hypothetical
                and not token.tail.startswith("때")
                and self._concerns(clause, token, "is_minor_recipient")
            ):
                yield span

    def _born_between(self, clause: Clause, token: Token) -> Period | None:
        today = self._scene.today
        if token.when:
            is_a_birth = (
                token.tail.startswith("생")
                or clause.find("birthday")
                or self._scene.asked == "is_minor_recipient"
                and is_bare(clause)
            )
            span = period(token.when, today) if is_a_birth and token.when.year else None
            return span if span and span[0] <= today else None
        if token.count is None:
            youngest, oldest = _SCHOOL_AGES[token.kind]
            return _aged(today, youngest, oldest) if not token.text.startswith("미성년") else None
        number, unit = int(token.count.number), token.count.unit
        if (
            unit == "개월"
            and number <= 60
            and (
                self._described(clause, token)
                or any(t.person and _ANY_CHILD.match(t.person.word) for t in clause.before(token))
            )
        ):
            return add_months(today, -number - 1), add_months(today, -number)
        if unit == "대" and number in range(20, 100, 10):
            return _aged(today, number - 1, number + 9)
        if unit not in ("살", "세") or number > 120:
            return None
        # Without 만, an age may be the customary count, which runs up to two years ahead.
        exact = any(t.text == "만" for t in clause.before(token)[:1])
        return _aged(today, number if exact else max(0, number - 2), number)

    def _residence(self) -> Changes:
        scene = self._scene
        for clause in scene.clauses:
            for token in clause.tokens:
                stated = token.kind in ("non_resident", "resident")
                if (
                    stated
                    and not _is_wondered(clause, token)
                    and self._concerns(clause, token, "is_non_resident")
                ):
                    return {"is_non_resident": (token.kind == "non_resident") != token.negated}
        abroad = [(c, t) for c, t in scene.find("abroad") if not self._described_someone_else(c, t)]
        if abroad:
            moved_away = any(
                t.text == "이민" and self._concerns_loosely(c, t) for c, t in abroad
            ) and scene.denies("address")
            return {"is_non_resident": True} if moved_away else {"abroad_mentioned": True}
        at_home = any(
            clause.find("live")
            and clause.ending is not Ending.MODIFIES
            and self._concerns(clause, token, "is_non_resident")
            for clause, token in scene.find("korea")
        )
        return {"is_non_resident": False} if at_home else {}

    def _concerns_loosely(self, clause: Clause, token: Token) -> bool:
        return self._is(self._subject(clause, token) or SPEAKER)

    def _described_someone_else(self, clause: Clause, token: Token) -> bool:
        owner = self._described(clause, token)
        return owner is not None and not self._is(owner)

    def _parent(self) -> Changes:
        """Whether the parent who stands between the recipient and a grandparent has died (§57①)."""
        link, scene = self._case.link, self._scene
        if link is None or kinship.shape(link.path) != "PP":
            return {}
        for clause in scene.clauses:
            verb = next((t for t in clause.tokens if t.kind in ("die", "be_alive")), None)
            if verb is None or verb.written.endswith("면") or clause.is_question:
                continue
            named = [t.person.path for t in clause.find(PERSON) if t.person and t.person.path]
            paths = [kinship.between(link.taker_path, path) for path in named]
            if (
                link.path[0].replace("P", "F") in paths
                or "P" in paths
                or (not paths and scene.asked == "parent_died")
            ):
                return {"parent_died": (verb.kind == "die") != verb.negated}
        return {}

    def _life_events(self) -> Changes:
        changes: Changes = {}
        for field, dated, mentioned in (
            ("marriage", ("register_marriage", "marriage_registration"), ("marry", "marriage")),
            ("childbirth", ("give_birth", "be_born", "childbirth"), ()),
        ):
            event = self._life_event(getattr(self._case, field), field, dated, mentioned)
            if event:
                changes |= {field: event, "no_life_event": None}
        denied = self._scene.denies(
            "marry", "marriage", "give_birth", "childbirth", "marriage_deduction", "childbirth_deduction"
        )
        dropped = self._scene.has("remove") and self._scene.has("marriage_deduction", "childbirth_deduction")
        if dropped or (denied and not changes):
            return {"marriage": None, "childbirth": None, "no_life_event": True}
        return changes

    def _life_event(
        self, known: LifeEvent | None, field: str, dated: tuple[str, ...], mentioned: tuple[str, ...]
    ) -> LifeEvent | None:
        scene, question = self._scene, f"{field}_date"
        updates: Changes = {}
        said = False
        for clause, token in scene.find(f"{field}_deduction"):
            said = True
            amounts = [found.amount.won for found in sums_in(clause) if found.token.start > token.start]
            if (
                not clause.is_question
                and (amounts or clause.find("apply"))
                and not clause.tokens[-1].written.endswith("면")
            ):
                updates |= {"claimed": True, "amount": amounts[0] if amounts else None}
        for clause in scene.clauses:
            cue = next(iter(clause.find(*dated, *mentioned)), None)
            answers = (
                scene.asked == question
                and is_bare(clause)
                and not clause.find("gift_day")
                and not scene.corrects
            )
            if not (answers or (cue and self._is_recipients_event(clause, cue))):
                continue
            said = said or cue is not None
            whens = [token.when for token in clause.find(DATE) if token.when]
            if (
                len(whens) == 1
                and (answers or clause.find(*dated))
                and not clause.find("give", "give_freely", "receive", "receive_freely")
            ):
                updates["period"] = period(whens[0], scene.today)
        return (known or LifeEvent()).model_copy(update=updates) if said or updates else None

    def _is_recipients_event(self, clause: Clause, cue: Token) -> bool:
        if cue.is_honorific or cue.text.startswith("재혼"):
            return False
        if cue.kind == "be_born" or cue.text.startswith("출생"):
            return self._is(SPEAKER) and not any(
                t.person and t.person.path != "C" for t in clause.find(PERSON)
            )
        subjects = [
            t.person for t in clause.find(PERSON) if t.person and t.particle in (*SUBJECTS, Particle.AND)
        ]
        if subjects:
            return self._is(subjects[0]) or (
                self._is(SPEAKER) and subjects[0].path in ("S", kinship.UNRELATED)
            )
        return (
            self._is(SPEAKER)
            or self._scene.asked in ("life_event", "marriage_date", "childbirth_date")
            or self._concerns_loosely(clause, cue)
        )


def _is_wondered(clause: Clause, token: Token) -> bool:
    """거주자인지 모르겠어요, 미성년자면 얼마예요?"""
    return (
        bool(re.search("인[지가]|면$|일", token.tail))
        or token.particle in (Particle.OR, Particle.TOPIC, Particle.BOUND)
        or bool(
            any(t.written.endswith(("면", "지")) for t in clause.after(token)[:1] if t.kind in ("not", "be"))
        )
    )


def _aged(today: date, youngest: int, oldest: int) -> Period:
    return add_years(today, -oldest - 1) + timedelta(1), add_years(today, -youngest)
