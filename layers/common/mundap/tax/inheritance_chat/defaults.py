"""The defaults behind a figure: what each could change, and which to ask about first."""

from collections.abc import Iterator

from mundap.dialogue.state import Question
from mundap.korean.periods import add_years
from mundap.korean.writing import long_date, won, won_in_words
from mundap.tax.inheritance_chat import inputs, refinements
from mundap.tax.inheritance_chat.case import ASSETS, DEBTS, Gift, Role
from mundap.tax.inheritance_chat.figures import Figures
from mundap_shared.frozen import Frozen
from mundap_shared.wire.inheritance_tax import Recipient

_SAMPLE = 100_000_000


class Default(Frozen):
    text: str
    slot: str = ""
    """Of the question that would settle it, if there is one."""
    stake: int = 0
    """The change in tax if the default is wrong, weighed by how likely that is."""
    urgent: bool = False
    """The user's own words, or the law, put it in doubt."""


def most_pressing(figures: Figures, defaults: list[Default], skipped: tuple[str, ...]) -> Question | None:
    open_ones = [d for d in defaults if d.slot and d.slot not in skipped and (d.stake or d.urgent)]
    urgent = [default for default in open_ones if default.urgent]
    first = urgent[0] if urgent else max(open_ones, key=lambda default: default.stake, default=None)
    return refinements.question(first.slot, figures) if first else None


class Defaults:
    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self._case = figures.case
        self._request = figures.request
        self._law = figures.law
        self._sample = min(_SAMPLE, figures.request.estate_value)

    def all(self) -> list[Default]:
        """A non-resident's estate has no deduction that the heirs or the assets could change."""
        deductions = () if self._case.is_non_resident else (self._spouse, self._financial, self._house, self._people)
        groups = (self._date, self._residence, *deductions, self._debts, self._gifts, self._funeral)
        return [default for group in groups for default in group()]

    def _effect(self, condition: str, **changes: object) -> tuple[str, int]:
        """What the tax would be under other facts, in words, and by how much it differs."""
        other = self._figures.under(**changes)
        difference = other.tax - self._figures.tax if other else 0
        if not difference:
            return f"{condition} 세액은 같아요." if other else "", 0
        return f"{condition} {won(abs(difference))} {'늘어요' if difference > 0 else '줄어요'}.", abs(difference)

    def _date(self) -> Iterator[Default]:
        if not self._case.death_date:
            why = (
                "같은 달이면 세율과 신고 기한은 같아요."
                if self._case.month_will_do
                else "앞으로 세법과 재산 가액이 바뀌면 달라져요."
            )
            yield Default(f"상속개시일을 {long_date(self._request.death_date)}로 두었어요. {why}")

    def _residence(self) -> Iterator[Default]:
        case = self._case
        if case.is_non_resident is not None or case.address_abroad is not None:
            return
        effect, _ = self._effect("고인이 비거주자라면", is_non_resident=True)
        yield Default(
            f"고인과 상속인이 국내에 사는 것으로 보았어요. {effect}", "residence", urgent=bool(case.abroad_mentioned)
        )

    def _spouse(self) -> Iterator[Default]:
        case = self._case
        if not case.has_spouse or case.having(Role.SPOUSE) or case.spouse_percent is not None:
            return
        floor = won_in_words(self._law.spouse_deduction.floor)
        effect, stake = self._effect("배우자가 법정상속분만큼 받으면", spouse_percent="legal")
        yield Default(
            f"배우자 몫을 몰라 최소 공제 {floor}만 적용했어요. {effect}",
            "spouse_actual_inheritance",
            stake,
            urgent=stake > 0,
        )

    def _debts(self) -> Iterator[Default]:
        case = self._case
        if case.having(*DEBTS):
            return
        effect, stake = self._effect(
            f"갚을 보증금이나 빚이 {won_in_words(self._sample)} 있다면",
            items=case.setting(Role.PRIVATE_DEBT, self._sample),
        )
        yield Default(f"채무는 없는 것으로 보았어요. {effect}", "debts", stake)

    def _financial(self) -> Iterator[Default]:
        case = self._case
        if case.having(Role.NET_FINANCIAL):
            return
        if case.sum_of(Role.FINANCIAL) and case.sum_of(Role.DEBT):
            private = tuple(item.but(role=Role.PRIVATE_DEBT) if item.role is Role.DEBT else item for item in case.items)
            effect, _ = self._effect("개인에게 진 빚이라면", items=private)
            yield Default(f"채무는 금융회사에서 빌린 것으로 보아 금융재산에서 뺐어요. {effect}")
        if case.having(Role.FINANCIAL):
            return
        if not case.having(Role.TOTAL):
            yield Default(
                "말씀하신 것 말고 예금, 보험금, 주식은 없는 것으로 보았어요. 있다면 재산에 더하고 그 일부를 공제해요."
            )
            return
        sample = min(self._sample, self._request.estate_value - (case.sum_of(*ASSETS) or 0))
        effect, stake = self._effect(
            f"재산 중 {won_in_words(sample)}이 순금융재산이라면", items=case.setting(Role.NET_FINANCIAL, sample)
        )
        yield Default(f"금융재산은 없는 것으로 보았어요. {effect}", "net_financial_assets", stake)

    def _house(self) -> Iterator[Default]:
        case = self._case
        if self._request.cohabiting_house_debt:
            yield Default("대출은 모두 동거주택에 담보된 것으로 보아 그 집의 가액에서 뺐어요.")
        if case.shares_house is not None or not case.children_count:
            return
        if inputs.house_value(case) is not None:
            effect, stake = self._effect("요건을 갖췄다면", shares_house=True)
        elif case.having(Role.TOTAL):
            sample = min(self._law.shared_house.cap, self._request.estate_value)
            house = case.setting(Role.SHARED_HOUSE, sample)
            effect, stake = self._effect(
                f"요건을 갖춘 {won_in_words(sample)}짜리 집이 있다면", shares_house=True, items=house
            )
        else:
            return
        # Few estates qualify, so this is asked after the debts and gifts unless the user brought it up.
        yield Default(
            f"동거주택 상속공제는 넣지 않았어요. {effect}",
            "cohabiting_house",
            stake // 10,
            urgent=bool(case.lived_together and stake),
        )

    def _gifts(self) -> Iterator[Default]:
        if self._figures.assessment.estate.added_value:
            yield Default(
                "사전증여의 공제와 증여세는 받은 사람이 성인이고 다른 증여가 없었던 것으로 보아 당시 세법으로 계산했어요. 그때 신고하지 않았다면 증여세와 가산세를 따로 내야 해요."
            )
        if self._case.gifts is not None:
            return
        day = add_years(self._request.death_date, -1)
        sample = Gift(recipient=Recipient.HEIR, value=_SAMPLE, period=(day, day))
        effect, stake = self._effect(f"자녀에게 {won_in_words(_SAMPLE)}을 증여했다면", gifts=(sample,))
        yield Default(f"생전에 증여한 재산은 없는 것으로 보았어요. {effect}", "prior_gifts", stake)

    def _people(self) -> Iterator[Default]:
        case = self._case
        if case.minor_ages:
            yield Default("말씀하신 나이는 사망일의 만 나이로 보았어요.")
        elif self._figures.tax and not (case.seniors_count or case.disabled_years):
            yield Default(
                f"상속인과 동거가족 중에 미성년자, 장애인, {self._law.personal_deductions.senior_age}세 이상인 분(배우자와 자녀 제외)은 없는 것으로 보았어요. 있다면 인적공제가 일괄공제보다 클 수 있어요."
            )

    def _funeral(self) -> Iterator[Default]:
        case, cap = self._case, self._law.funeral.cap
        if self._figures.tax and not (case.having(Role.FUNERAL) or case.is_non_resident):
            effect, _ = self._effect(f"증빙이 {won_in_words(cap)} 이상 있다면", items=case.setting(Role.FUNERAL, cap))
            yield Default(f"장례비는 증빙 없이 인정되는 {won_in_words(self._law.funeral.floor)}으로 보았어요. {effect}")
