"""Who died, and when."""

import re
from datetime import date

from mundap.korean.clauses import Clause
from mundap.korean.kinship import UNRELATED
from mundap.korean.periods import add_months
from mundap.korean.tokens import AMOUNT, DATE, PERSON, UNKNOWN, Ending, Particle, Token
from mundap.korean.when import When
from mundap.tax.inheritance_chat.case import ASSETS, Changes, Deceased, Role
from mundap.tax.inheritance_chat.reading.scene import SUBJECTS, Scene, has, piece_of
from mundap_shared.frozen import Frozen, replace

_DYING = ("die", "death", "after_death")
_OWNING = ("total", "leave", "estate_word", "title", "funeral", "unrelated", "heirs", "will", *ASSETS)
_SUPPOSING = re.compile("면(?!서)|실|죽을|^갈")
_PLAIN_GOING = ("가셨", "가시고", "가셔서", "가신", "갔", "가면", "갈")
_NAMES_NOBODY = (Particle.AND, Particle.TO, Particle.BOUND)


class Death(Frozen):
    clause: Clause
    word: Token
    person: Token | None
    dates: list[Token]

    @property
    def path(self) -> str | None:
        person = self.person and self.person.person
        return person.paths[0] if person and person.paths else None

    def earliest_day(self, today: date) -> date | None:
        whens = [token.when for token in self.dates if token.when]
        period = _combined(whens).period(today) if whens else None
        return period[0] if period else None

    def is_of(self, deceased: Deceased) -> bool:
        return bool(self.person and self.person.person and deceased.path in self.person.person.paths)

    @property
    def is_supposed(self) -> bool:
        written = self.word.written
        following = self.clause.after(self.word)[:1]
        in_case_of = bool(following) and following[0].text in ("시", "경우")
        return self.word.kind == "after_death" or in_case_of or bool(_SUPPOSING.search(written))

    @property
    def is_marked_earlier(self) -> bool:
        return has(piece_of(self.clause, self.word), "earlier")


class Deaths(Frozen):
    """The death that opens this estate, and those that only leave an heir out."""

    main: Death | None
    others: list[Death]


def deaths_in(scene: Scene) -> Deaths:
    told = [_death(scene, clause, token) for clause, token in scene.find(*_DYING) if not _is_a_reference(clause, token)]
    named = [death for death in told if death.path is not None]
    known = scene.case.deceased
    if known and not (_renames(scene, named) or _opens_another_estate(scene, named)):
        path: str | None = next((death.path for death in named if death.is_of(known)), known.path)
    else:
        candidates = [death for death in named if not _is_background(scene, death)]
        path = _latest(scene, candidates).path if candidates else None
    own = [death for death in told if death.path == path or (death.path is None and not death.is_marked_earlier)]
    if scene.asked == "has_spouse" and scene.case.death_date and not (scene.corrects and scene.has(DATE)):
        own = [death for death in own if death.path is not None]
    main = next((death for death in own if death.dates), own[0] if own else None)
    person = next((death.person for death in own if death.person), None)
    return Deaths(main and replace(main, person=person), [death for death in told if death not in own])


def _renames(scene: Scene, named: list[Death]) -> bool:
    """돌아가신 분은 어머니예요. Beside a complete case, an apology and 어머니는 3년 전에 돌아가셨어요 is of an heir."""
    if not scene.case.is_complete:
        return scene.corrects
    is_denied = scene.has("instead") and scene.denies(PERSON)
    return any(
        death.person and (death.person.ending or is_denied or (scene.corrects and _is_news(scene, death)))
        for death in named
    )


def _is_news(scene: Scene, death: Death) -> bool:
    is_the_subject = death.person is not None and death.person.particle is Particle.SUBJECT
    return (
        is_the_subject
        and not death.is_marked_earlier
        and death.earliest_day(scene.today) in (None, scene.case.death_date)
    )


def read_deceased(scene: Scene, deaths: Deaths) -> Deceased | None:
    known = scene.case.deceased
    if known and deaths.main and deaths.main.is_of(known):
        return known
    token = deaths.main and deaths.main.person
    if token is None and known is None:
        token = _owner(scene, deaths)
    if not (token and token.person and token.person.paths) or (token.person.word == "배우자" and not deaths.main):
        return None
    # 아버님 is a father-in-law to someone who also speaks of a spouse or as a 며느리.
    is_an_in_law = any(other.person and other.person.path in ("S", "SF", "SM", "CS") for other in scene.tokens)
    return Deceased(word=token.person.word, path=token.person.paths[-1 if is_an_in_law else 0])


def read_day(scene: Scene, deaths: Deaths, taken: list[Token]) -> Changes:
    """`taken` are the dates of gifts."""
    main = deaths.main
    taken = [*taken, *(token for death in deaths.others for token in death.dates)]
    dates = [token for token in (main.dates if main else []) if token not in taken] or _loose_dates(scene, taken)
    whens = [token.when for token in dates if token.when]
    supposed = main.is_supposed if main else not whens and _speaks_of_the_living(scene)
    happened = bool(main and main.word.is_past)
    if supposed and not whens and any(clause.find("now") and clause.find(*_DYING) for clause in scene.clauses):
        whens = [When.on(scene.today)]
    alive: Changes = {"alive": supposed or None} if supposed or happened else {}
    return alive | (_dated(scene, _combined(whens), supposed=supposed, happened=happened) if whens else {})


def _dated(scene: Scene, when: When, *, supposed: bool, happened: bool) -> Changes:
    """The day, or as much of it as is known."""
    case, today = scene.case, scene.today
    known = When.on(case.death_date) if case.death_date else case.date_so_far
    if known and not known.slack and (case.death_date or not known.month or when.month in (None, known.month)):
        when = when.within(known)
    day = _day(when, today, ahead=supposed)
    if day and not (happened and day > today):
        is_planning = day > today or (day == today and "기준" in scene.text.chars)
        return {"death_date": day, "date_so_far": None, "month_will_do": None} | (
            {"alive": True} if is_planning else {}
        )
    period = when.period(today)
    if case.death_date and period and period[0] <= case.death_date <= period[1]:
        return {}
    so_far = replace(when, year=period[0].year, day=None) if period and not (when.slack or day) else When(slack=1)
    return {"death_date": None, "date_so_far": so_far, "month_will_do": None}


def supposed_day(scene: Scene, changes: Changes, base: date) -> date | None:
    """A supposition needs no exact day: 내년 is the same day of next year."""
    when = next((token.when for _, token in scene.find(DATE) if token.when), None)
    if "date_so_far" not in changes or changes.get("death_date") or when is None or not when.exists:
        return None
    if when.day or not (when.year or when.month):
        return when.date()
    month = when.month or base.month
    year = when.year or scene.today.year + (month < scene.today.month)
    return add_months(base, (year - base.year) * 12 + month - base.month)


def _death(scene: Scene, clause: Clause, word: Token) -> Death:
    piece = piece_of(clause, word)
    others = [token.start for token in piece if token.kind in _DYING and token is not word]
    start = max((other for other in others if other < word.start), default=-1)
    before = [token for token in reversed(piece) if start < token.start < word.start]
    after = [token for token in piece if token.start > word.start]
    modifies = word.ending is Ending.MODIFIES
    is_named_last = has(after[:1], "thing") and any(word.ending for word in after[1:2])  # 돌아가신 분은 어머니예요
    named = after[1:2] if is_named_last else after[:1]
    person = named[0] if modifies and named and named[0].kind == PERSON else _subject(before)
    if word.text.endswith(("일", "일자", "날짜")) and not has(before[:1], PERSON):
        person = None
    dates = [token for token in reversed(before) if token.kind == DATE]
    if not dates and (modifies or not word.is_verb):
        dates = [token for token in after if token.kind == DATE]
    leading = scene.clauses[: scene.clauses.index(clause)][::-1]  # 엄마는 안 계세요. 재작년에 돌아가셨어요
    is_explained = scene.case.is_complete and any(earlier.find("absent") for earlier in leading[:1])
    for earlier in (leading if is_explained else scene.leading_to(clause))[:2]:
        if person or earlier.find(*_DYING):
            break
        person = _subject([token for token in reversed(earlier.tokens) if token.particle in SUBJECTS])
    if person and person.person and person.person.is_speaker and word.is_verb and word.is_honorific:
        person = None
    return Death(clause, word, person, [token for token in dates if not token.negated])


def _subject(nearest_first: list[Token]) -> Token | None:
    people = [token for token in nearest_first if has([token], PERSON) and token.particle not in _NAMES_NOBODY]
    people = [token for token in people if token.tail != "인"]  # 아들인 저
    # In 제가 어릴 때 돌아가셨어요 the speaker is not the one who died.
    others = [token for token in people if token.person and not token.person.is_speaker]
    return next(iter(others or [token for token in people if not has(nearest_first, "earlier")]), None)


def _is_a_reference(clause: Clause, word: Token) -> bool:
    """돌아가시기 2년 전 dates something else, and plain going is dying only without a place to go to."""
    if word.text == "상":
        return not has(clause.before(word)[:1], PERSON)  # 부친상
    if word.text in _PLAIN_GOING:
        previous = clause.before(word)[:1]
        is_own = word.text == "가면" and any(t.person and t.person.is_speaker for t in previous)
        return not (is_own or has(previous, "earlier", DATE) or (word.text == "가면" and clause.find("leave")))
    return word.written.endswith("기") or any(token.text == "전" for token in clause.after(word)[:1])


def _is_background(scene: Scene, death: Death) -> bool:
    """어머니 재산은 14억이고 아버지는 돌아가셨어요: the estate is of whoever owns it."""
    owners = {token.person.paths[0] for token in holders(scene) if token.person and token.person.paths}
    is_an_aside = death.is_marked_earlier or (death.person is not None and death.person.particle is Particle.TOPIC)
    has_its_day = any(token.when and token.when.names_a_day for token in death.dates)
    return bool(owners) and death.path not in owners and is_an_aside and not (has_its_day or death.is_supposed)


def holders(scene: Scene) -> list[Token]:
    """Those whose property is named: 어머니 재산, 아버지 명의, 남편의 아파트."""
    return [
        token
        for clause, token in scene.find(PERSON)
        if (not token.tail or token.particle is Particle.OF) and token.text not in ("제가", "내가")
        for owned in [word for word in clause.after(token) if word.kind != "filler"][:1]
        if has([owned], Role.TOTAL, "title", *ASSETS) and owned.written not in ("통장으로", "계좌로")
    ]


def _latest(scene: Scene, named: list[Death]) -> Death:
    """어머니도 돌아가셨어요 adds to a story that is about someone else."""

    def rank(death: Death) -> tuple[bool, bool, bool, date]:
        is_an_addition = death.person is not None and death.person.tail == "도"
        day = death.earliest_day(scene.today) or add_months(scene.today, -6)
        return death.is_supposed, not death.is_marked_earlier, not is_an_addition, day

    return max(named, key=rank)


def _opens_another_estate(scene: Scene, named: list[Death]) -> bool:
    """Another person's death told with an estate of its own, when ours is already known."""
    known = scene.case.deceased
    of_others = named and known and all(not death.is_of(known) and not death.is_marked_earlier for death in named)
    return bool(of_others and scene.case.estate_value and scene.has(AMOUNT) and scene.asked != "has_spouse")


def _owner(scene: Scene, deaths: Deaths) -> Token | None:
    """Whose estate it is, when nobody is said to have died: by the words around them, or as the only elder."""
    gone = [death.person for death in deaths.others]
    people = [(c, t) for c, t in scene.find(PERSON) if t not in gone and t.particle is not Particle.AND]
    if owner := next((token for clause, token in people if _owns(clause, token)), None):
        return owner
    elders = [(c, t) for c, t in scene.find(PERSON) if t.person and t.person.is_senior and not c.find("absent")]
    is_an_heir = any(_is_told_as_an_heir(scene, clause, token) for clause, token in elders)
    is_the_only_one = len({token.person.paths for _, token in elders if token.person}) == 1
    return elders[0][1] if is_the_only_one and not (is_an_heir or scene.case.items) else None


def _is_told_as_an_heir(scene: Scene, clause: Clause, token: Token) -> bool:
    is_listed = token.particle is Particle.AND or has(clause.beside(token), PERSON, "comma", "including")
    survives = clause.find("be_alive") and not scene.has("absent")
    inherits = token.particle in SUBJECTS and clause.find("inherit", "receive")
    return bool(is_listed or survives or inherits or clause.find("heirs"))


def _owns(clause: Clause, token: Token) -> bool:
    """아버지 재산이, 할머니한테 상속받은, 피상속인은 아버지"""
    if token.person is None or token.person.path == UNRELATED:
        return False
    after = [other for other in clause.after(token) if other.kind != "filler"]
    if token.particle in (Particle.TO, Particle.FROM):
        return token.person.is_senior and has(after, "inherit")
    if token.particle in SUBJECTS:
        gave = token.person.is_senior and has(after, "give", "give_gift")
        return (
            gave
            or has(after, "ill")
            or (any(t.kind == "leave" or t.text.startswith("남기") for t in after) and not has(after[:1], PERSON))
        )
    is_the_speakers_own = token.person.is_speaker and not has(after[:1], Role.TOTAL)
    return (has(after[:1], *_OWNING) and not is_the_speakers_own) or has(clause.before(token)[:1], "dead_one")


def _speaks_of_the_living(scene: Scene) -> bool:
    deceased = scene.case.deceased
    is_own = deceased is not None and not deceased.path
    ahead = "미리" in scene.text.chars and not scene.has("gift", "give_gift", "give", "receive")
    return scene.case.death_date is None and (is_own or ahead or scene.has("some_day"))


def _loose_dates(scene: Scene, taken: list[Token]) -> list[Token]:
    """Dates that stand in a clause with nothing else that they could belong to."""

    def is_loose(clause: Clause, token: Token) -> bool:
        piece = piece_of(clause, token)
        verbs = [other for other in piece if other.is_verb and other.kind not in ("be", "not", "ask", "change")]
        is_labelled = has(piece, "day") or "기준" in "".join(other.text for other in piece)
        return not (verbs or has(piece, UNKNOWN, PERSON) or (has(piece, AMOUNT) and not is_labelled))

    is_expected = scene.case.death_date is None or scene.corrects or scene.has("day") or len(scene.clauses) == 1
    return [t for clause, t in scene.find(DATE) if is_expected and t not in taken and is_loose(clause, t)]


def _combined(whens: list[When]) -> When:
    """작년에 … 10월 15일. Two different days are no day."""
    days = list(dict.fromkeys(when for when in whens if when.day and not when.slack)) or whens[-1:]
    when = days[0] if len(days) == 1 else When(slack=1)
    for wider in whens:
        when = when if wider.day else when.within(wider)
    return when


def _day(when: When, today: date, *, ahead: bool) -> date | None:
    if when.slack or not (when.day and when.month):
        return None
    if when.year:
        return when.date()
    days = [day for year in range(today.year - 1, today.year + 2) if (day := replace(when, year=year).date())]
    return (
        next((day for day in days if day >= today), None)
        if ahead
        else max((d for d in days if d <= today), default=None)
    )
