"""The date, the parties and the value of the gift that is being asked about."""

from dataclasses import dataclass, field, replace

from mundap.dialogue.state import Question
from mundap.korean.amounts import Amount
from mundap.korean.dates import When
from mundap.korean.tokens import DATE
from mundap.tax.gift_chat.case import Changes
from mundap.tax.gift_chat.reading import doubts
from mundap.tax.gift_chat.reading.days import gift_dates, possible_days
from mundap.tax.gift_chat.reading.gifts import Gifts, asset_of, value_of
from mundap.tax.gift_chat.reading.parties import Parties, links_of, read_named_party
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_chat.reading.sums import Role, sums_in
from mundap.tax.gift_chat.reading.transfers import MONEY_ROLES

NO_SUCH_DAY = "달력에 없는 날짜라서 반영하지 않았어요."
IN_WON_PLEASE = "외화는 증여일의 기준환율로 환산한 원화 금액으로 계산해요."


@dataclass
class Findings:
    changes: Changes = field(default_factory=dict)
    doubts: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.changes or self.doubts or self.notes)

    def __add__(self, other: "Findings") -> "Findings":
        return Findings(self.changes | other.changes, self.doubts + other.doubts, self.notes + other.notes)


def read_date(scene: Scene, gifts: Gifts) -> Findings:
    about = gifts.present + gifts.mentions
    whens = gift_dates(scene, [gift.transfer for gift in about])
    planned = next((gift.planned for gift in about if gift.planned is not None), None)
    if planned is None and any(
        clause.find("yet") and clause.denies("receive", "give", "receive_freely", "give_freely")
        for clause in scene.clauses
    ):
        planned = True
    found = Findings({} if planned is None else {"planned": planned})
    if not whens:
        return found
    if not all(when.exists for when in whens):
        return Findings(notes=[NO_SUCH_DAY])

    if len(whens) == 1 and whens[0].day is None:
        return found + _partial(scene, whens[0])
    if planned is None:
        planned = False if any(token.is_past for _, token in scene.find(DATE)) else scene.case.planned
    wider = scene.case.date_so_far or (When.on(scene.case.gift_date) if scene.case.gift_date else When())
    whens = [when.within(wider) for when in whens]
    days = list(
        dict.fromkeys(day for when in whens for day in possible_days(scene, when, planned) if when.slack <= 7)
    )
    if whens[0].year is None and days:
        days = list(dict.fromkeys(days + _in_years_named_before(scene, whens[0])))
    if len(days) == 1 and len(whens) == 1 and not whens[0].slack:
        assumed = whens[0].year is None or None
        return found + Findings({"gift_date": days[0], "date_so_far": None, "year_assumed": assumed})
    if days and whens[0].slack <= 7 and not any(when.slack == 3 for when in whens):
        return found + Findings(doubts=[doubts.which_day(days)])
    return found + _partial(scene, whens[0])


def _partial(scene: Scene, when: When) -> Findings:
    """Keep what is known of the date, so that the rest can be asked for."""
    known = scene.case.gift_date
    if known and (
        when.slack or ((when.year or known.year), (when.month or known.month)) == (known.year, known.month)
    ):
        return Findings() if not scene.corrects else Findings({"gift_date": None, "date_so_far": when})
    wider = scene.case.date_so_far or When()
    return Findings({"gift_date": None, "date_so_far": when.within(replace(wider, month=None))})


def _in_years_named_before(scene: Scene, when: When) -> list:  # type: ignore[type-arg]
    """After "2024년 3월에 결혼했고", a plain 5월 1일 may be in 2024 too."""
    for clause, token in scene.find(DATE):
        if token.when == when:
            earlier = [
                t for c in scene.earlier_than(clause) if c.sentence == clause.sentence for t in c.find(DATE)
            ]
            years = [
                t.when.year
                for t in earlier
                if t.when and t.when.year and t.when.month and not (t.when.slack or "생" in t.tail)
            ]
            return [day for year in years if (day := replace(when, year=year).date())]
    return []


def read_link(scene: Scene, gifts: Gifts) -> Findings:
    readings = [gift.parties for gift in gifts.present + gifts.mentions]
    complete = [parties for parties in readings if any(links_of(reading) for reading in parties)]
    if not complete:
        told = next(
            (p[0].speaker_gives for p in readings if len(p) == 1 and p[0].speaker_gives is not None), None
        )
        named = read_named_party(
            replace(scene, case=scene.case.changed(speaker_gives=told)) if told is not None else scene
        )
        if not any(map(links_of, named)):
            return Findings({} if told is None or scene.case.link else {"speaker_gives": told})
        complete = [named]
    return link_findings(scene, min(complete, key=len))


def link_findings(scene: Scene, readings: list[Parties]) -> Findings:
    links = [link for parties in readings for link in links_of(parties)]
    on = scene.case.gift_date or scene.today
    if len({(link.relationship(on), link.skips_a_generation) for link in links}) > 1:
        return Findings(doubts=[doubts.which_link(links, on)])
    if not links or (scene.case.link and len(readings) > 1 and scene.case.link.path == links[0].path):
        return Findings()
    return Findings(
        {"link": links[0], "speaker_gives": readings[0].speaker_gives if len(readings) == 1 else None}
    )


def read_value(scene: Scene, gifts: Gifts) -> Findings:
    about = gifts.present + gifts.mentions
    asset = asset_of(scene, [gift.transfer for gift in about])
    found = Findings({"asset": asset} if asset else {})
    sums = [each for clause in scene.clauses for each in sums_in(clause)]
    value = value_of(scene, gifts)
    if any(
        token.count and token.count.unit == "currency" for gift in about for token in gift.transfer.tokens
    ):
        return found + Findings(notes=[IN_WON_PLEASE])
    if value is None:
        official = {each.amount.won for each in sums if each.role is Role.OFFICIAL}
        if len(official) == 1 and (asset or not about):
            found.changes |= {
                "official_value": official.pop(),
                "asset": asset or scene.case.asset or "property",
            }
        return found
    if any(parties.several for gift in about for parties in gift.parties):
        value = Amount(value.readings, sure=False)
    if value.won is None:
        return found + Findings(
            doubts=[doubts.which_value(value)] if value.readings or scene.case.value else []
        )

    found.changes |= {"value": value.won, "dealing": None, "deemed": None}
    if any(each.role is Role.MARKET and each.amount == value for each in sums):
        found.changes["basis"] = "market"
    elif not asset and any(
        gift.transfer.find("cash") and gift.transfer.with_role(*MONEY_ROLES) for gift in about
    ):
        found.changes |= {"asset": None, "basis": None}
    return found
