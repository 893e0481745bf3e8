"""The defaults behind a figure: what each could change, and which of them is worth a question."""

from collections.abc import Iterator
from datetime import date, timedelta

from mundap.dialogue.state import Question
from mundap.korean.when import Period
from mundap.korean.writing import long_date, won, won_in_words
from mundap.tax.gift.calculator import payable_tax
from mundap.tax.gift_chat import inputs, refinements
from mundap.tax.gift_chat.case import Case, LifeEvent, OtherGift
from mundap.tax.gift_chat.relation import Link
from mundap.tax.law import law_on
from mundap_shared.frozen import Frozen
from mundap_shared.wire.gift_tax import GiftTaxInput, Relationship

_SAMPLE_EARLIER_GIFT = 50_000_000
_SAMPLE_DEBT_SHARE = 10


class Default(Frozen):
    text: str
    question: Question | None = None
    stake: int = 0
    """The change in tax if the default is wrong, weighed by how likely that is."""
    urgent: bool = False
    """The user's own words, or the law, put it in doubt."""


def most_pressing(defaults: list[Default], skipped: tuple[str, ...]) -> Question | None:
    open_ones = [d for d in defaults if d.question and d.question.slot not in skipped and (d.stake or d.urgent)]
    urgent = [default for default in open_ones if default.urgent]
    return (urgent[0] if urgent else max(open_ones, key=lambda default: default.stake)).question if open_ones else None


class Defaults:
    def __init__(self, case: Case, link: Link, gift: GiftTaxInput, tax: int) -> None:
        self._case = case
        self._link = link
        self._gift = gift
        self._tax = tax
        self._law = law_on(gift.gift_date)

    def all(self) -> list[Default]:
        groups = (
            self._surtax,
            self._basis,
            self._earlier_gifts,
            self._age,
            self._residence,
            self._life_events,
            self._debt,
            self._notes,
        )
        return [default for group in groups for default in group()]

    def _effect(self, condition: str, **changes: object) -> tuple[str, int]:
        """What the tax would be under other facts, in words, and by how much it differs."""
        gift = inputs.calculator_input(self._case.changed(**changes))
        difference = payable_tax(gift) - self._tax if gift else 0
        if not difference:
            return f"{condition} 세액은 같아요.", 0
        return f"{condition} {won(abs(difference))} {'늘어요' if difference > 0 else '줄어요'}.", abs(difference)

    def _surtax(self) -> Iterator[Default]:
        if self._link.giver == Relationship.ASCENDANT:
            effect, _ = self._effect("조부모라면", link=self._link.model_copy(update={"path": "PP"}))
            yield Default(f"주는 분을 부모로 보았어요. {effect}")
        if not self._link.skips_a_generation or self._case.parent_died is not None:
            return
        effect, stake = self._effect("그 사이의 부모가 이미 사망했다면", parent_died=True)
        question = refinements.parent_died(self._link.path[0])
        yield Default(f"세대를 건너뛴 증여로 보아 할증했어요. {effect}", question, stake, urgent=stake > 0)

    def _basis(self) -> Iterator[Default]:
        asset, basis = self._case.asset, self._case.basis
        if asset is None or self._case.deemed:
            return
        if basis != "market":
            effect, stake = self._effect("시가가 10% 더 높다면", value=self._gift.gift_property_value * 11 // 10)
            question = None if basis else refinements.basis(asset)
            used = "공시가격을" if basis == "official" else "말씀하신 금액을"
            yield Default(f"{used} 세법상 평가액으로 보았어요. {effect}", question, stake, urgent=True)

    def _earlier_gifts(self) -> Iterator[Default]:
        case, gift = self._case, self._gift
        only_companions = case.other_gifts and all(other.also_due for other in case.other_gifts)
        if case.no_more_gifts or (case.other_gifts is not None and not only_companions):
            return
        known = case.other_gifts or ()
        sample = self._law.allowance(gift.donor_relationship, gift.is_minor_recipient) or _SAMPLE_EARLIER_GIFT
        day = min([gift.gift_date, *(other.period[0] for other in known if other.period)]) - timedelta(1)
        supposed = (*known, OtherGift(value=sample, period=(day, day)))
        effect, stake = self._effect(f"같은 분에게서 {won_in_words(sample)}을 받은 적이 있다면", other_gifts=supposed)
        years = self._law.aggregation_years
        text = f"{years}년 안에 받은 {'그 밖의' if known else '다른'} 증여가 없다고 보았어요. {effect}"
        yield Default(text, refinements.earlier_gifts(gift.donor_relationship, years, known), stake)

    def _age(self) -> Iterator[Default]:
        if not self._link.is_ascendant or inputs.is_minor_on(self._case, self._gift.gift_date) is not None:
            return
        effect, stake = self._effect("미성년자라면", is_minor=True)
        # Someone asking about their own gift is seldom a minor. A child or grandchild often is.
        likelihood = 2 if self._link.taker_path else 0.6
        question, urgent = refinements.age(self._law.adult_age), bool(self._case.born and stake)
        yield Default(f"받는 분을 성인으로 보았어요. {effect}", question, int(stake * likelihood), urgent)

    def _residence(self) -> Iterator[Default]:
        if self._case.is_non_resident is not None:
            return
        effect, stake = self._effect("비거주자라면", is_non_resident=True)
        urgent = bool(self._case.abroad_mentioned and stake)
        yield Default(f"받는 분을 국내 거주자로 보았어요. {effect}", refinements.residence(), stake // 10, urgent)

    def _life_events(self) -> Iterator[Default]:
        case, gift = self._case, self._gift
        if not inputs.may_deduct_life_events(case) or case.no_life_event or gift.is_minor_recipient:
            return
        told = [
            inputs.life_event_deduction(case, case.marriage, marriage=True),
            inputs.life_event_deduction(case, case.childbirth, marriage=False),
        ]
        is_open = any(
            event and amount is None for event, amount in zip((case.marriage, case.childbirth), told, strict=True)
        )
        only_declined = None in told and LifeEvent(amount=0) in (case.marriage, case.childbirth)
        if any(told) or (told != [None, None] and not (is_open or only_declined)):
            return
        effect, stake = self._effect("해당한다면 최대", marriage=LifeEvent(claimed=True))
        text = f"혼인·출산 공제는 적용하지 않았어요. {effect if stake else '적용해도 세액은 같아요.'}"
        for field, name, window in self._windows():
            event = getattr(case, field)
            if event and inputs.life_event_deduction(case, event, marriage=field == "marriage") is None:
                yield Default(text, refinements.event_date(field, name, window), stake, urgent=stake > 0)
                return
        question = refinements.life_event(self._law.marriage_childbirth_years, self._law.marriage_childbirth_cap)
        yield Default(text, question, stake // 4)

    def _windows(self) -> list[tuple[str, str, Period]]:
        day = self._gift.gift_date
        return [
            ("marriage", "혼인신고일", inputs.marriage_window(day)),
            ("childbirth", "자녀의 출생·입양일", inputs.childbirth_window(day)),
        ]

    def _debt(self) -> Iterator[Default]:
        case = self._case
        if case.debt is not None or case.deemed:
            return
        if not (case.asset == "property" or case.debt_mentioned):
            yield Default("함께 넘겨받는 채무가 없다고 보았어요. 현금처럼 담보가 없는 재산이면 세액은 같아요.")
            return
        sample = self._gift.gift_property_value // _SAMPLE_DEBT_SHARE
        effect, stake = self._effect(f"{won_in_words(sample)}을 넘겨받는다면", debt=sample)
        question = refinements.debt(mentioned=bool(case.debt_mentioned))
        yield Default(f"함께 넘겨받는 채무가 없다고 보았어요. {effect}", question, stake * 3, bool(case.debt_mentioned))

    def _notes(self) -> Iterator[Default]:
        """Readings that are stated without a question of their own."""
        case, day = self._case, self._gift.gift_date
        if case.year_assumed:
            yield Default(
                f"연도를 말씀하지 않으셔서 증여일을 {long_date(day)}로 보았어요. 해가 다르면 신고 기한이 달라져요."
            )
        if self._link.is_by_remarriage:
            yield Default("재혼한 두 분이 증여일에 법률상 부부라고 보았어요. 아니라면 공제가 줄거나 없어져요.")
        for field, name, window in self._windows() if inputs.may_deduct_life_events(case) else ():
            event: LifeEvent | None = getattr(case, field)
            inside = inputs.is_within(event.period, window) if event and event.period else None
            if inside is False:
                yield Default(f"{name}이 공제 기간({refinements.span(window)}) 밖이라 공제하지 않았어요.")
            elif event and (inside or event.claimed) and not case.life_events_used:
                condition = "" if inside else f"{name}이 {refinements.span(window)} 사이이고, "
                yield Default(f"{condition}혼인·출산 공제를 전에 받은 적이 없다고 보았어요.")
        for other in case.other_gifts or ():
            yield from map(Default, _about(other, day))


def _about(gift: OtherGift, present: date) -> Iterator[str]:
    name = f"{won_in_words(gift.value)} 증여" if gift.value else "이전 증여"
    if not inputs.is_settled(gift, present):
        yield f"{name}는 날짜나 금액을 몰라 빼고 계산했어요. 반영하면 세액이 늘 수 있어요."
    elif gift.period and gift.period[1] < inputs.aggregation_window(present)[0]:
        yield f"{name}는 {law_on(present).aggregation_years}년이 지나 합산하지 않았어요."
    elif gift.period and gift.period[0] > present:
        yield f"{name}는 이번 증여보다 나중이라 이번 세액에는 영향이 없어요."
    else:
        if gift.link is None:
            yield f"{name}도 같은 분이 준 것으로 보았어요."
        if gift.period and gift.day is None:
            yield f"{name}는 정확한 날짜를 몰라 {refinements.span(gift.period)} 사이에 받은 것으로 보았어요. 이 기간 안이면 어느 날이든 합산돼요."
