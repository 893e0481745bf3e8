"""Whether the deceased left a spouse."""

from mundap.korean.tokens import PERSON, UNKNOWN
from mundap.tax.inheritance_chat.reading.death import Deaths
from mundap.tax.inheritance_chat.reading.kin import (
    DECEASED,
    SPOUSE,
    kin,
    speaker_is,
)
from mundap.tax.inheritance_chat.reading.mentions import Mention
from mundap.tax.inheritance_chat.reading.scene import Scene, is_struck_out


def read_spouse(scene: Scene, deaths: Deaths, mentions: list[Mention], children: int | None) -> bool | None:
    spouses = [mention for mention in mentions if mention.kin == SPOUSE and _is_sure(scene, mention)]
    if scene.has("remarry") or any(m.word.startswith(("새", "계", "의붓")) and not m.is_gone for m in spouses):
        return True if any(not mention.is_gone for mention in spouses) else None
    if _died_afterwards(scene, deaths):
        return True
    if spouses and all(_is_only_a_label(mention) for mention in spouses):
        return None
    if any(mention.is_gone for mention in spouses) or _was_single(scene):
        return False
    is_news = scene.case.has_spouse is None and not (scene.case.likely and scene.case.likely.has_spouse is not None)
    if spouses or (speaker_is(scene) == SPOUSE and is_news):
        return True
    if scene.asked == "has_spouse" and not mentions:
        return False if scene.has("absent") or deaths.others else True if scene.has("be_alive") else None
    names_them_all = scene.denies("heirs") or any(
        clause.find("heirs") or (clause.find("only") and clause.find("inherit")) for clause in scene.clauses
    )
    is_unsure = any(mention.kin == SPOUSE for mention in mentions)
    return False if children and names_them_all and not is_unsure and scene.case.has_spouse is None else None


def _is_only_a_label(spouse: Mention) -> bool:
    """배우자 몫은 없어요 is true with a spouse and without one."""
    clause = spouse.clause
    names_the_share = any(token.kind == "place" for token in clause.after(spouse.token)[:1])
    return names_the_share and (is_struck_out(clause) or clause.denies("place"))


def _is_sure(scene: Scene, spouse: Mention) -> bool:
    """Being mentioned does not make a parent the widow or widower: 아버지 산소, 엄마랑 같이 살았어요."""
    clause, person = spouse.clause, spouse.token.person
    if spouse.is_gone or not (person and person.is_senior) or scene.asked == "has_spouse":
        return True
    is_an_heir = len(clause.find(PERSON, "brood")) > 1 or clause.find("heirs", "inherit", "receive", "place")
    if scene.case.deceased is None:
        return bool(is_an_heir and not clause.find("live_with"))
    return bool(is_an_heir or not clause.find(UNKNOWN, "earlier") or clause.find("be_alive"))


def _died_afterwards(scene: Scene, deaths: Deaths) -> bool:
    """A spouse who outlived the deceased, however briefly, is an heir."""
    first = (deaths.main and deaths.main.earliest_day(scene.today)) or scene.case.death_date
    days = [
        death.earliest_day(scene.today)
        for death in deaths.others
        if death.person and kin(scene, death.person) == SPOUSE
    ]
    return any(day and first and day > first for day in days)


def _was_single(scene: Scene) -> bool:
    """Divorced, widowed or never married, said of the deceased or the spouse and not of an heir."""
    words = [
        (clause, token)
        for clause in scene.clauses
        for token in clause.tokens
        if (token.kind == "marry" and token.negated) or (token.kind in ("single", "part") and not token.negated)
    ]
    for clause, token in words:
        if token.text.startswith("사별") and speaker_is(scene) == SPOUSE:
            continue
        nearby = (*clause.before(token), *(t for c in scene.leading_to(clause) for t in reversed(c.tokens)))
        head = [other for other in clause.after(token)[:1] if token.written.endswith(("인", "한", "신", "던"))]
        person = next((other for other in (*head, *nearby) if other.kind == PERSON), None)
        if person is None or kin(scene, person) in (DECEASED, SPOUSE, "X"):
            return True
    deceased = scene.case.deceased
    return bool(deceased and deceased.word.startswith("홀") and deceased.word in scene.text.chars)
