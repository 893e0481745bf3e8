"""From "할머니가 내년에 2억이나 3억을 주면?" to the variants of the stored gift that it asks about."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from fractions import Fraction
from functools import cache, cached_property
from itertools import groupby, islice, product
from typing import TypeVar

from mundap.korean.clauses import Clause
from mundap.korean.counts import PERCENT
from mundap.korean.periods import add_months, add_years
from mundap.korean.tokens import AMOUNT, COUNT, DATE, PERSON, Particle, Token
from mundap.korean.when import Period, When
from mundap.korean.writing import long_date, won_in_words
from mundap.tax.gift_chat.reading.differences import direction
from mundap.tax.gift_chat.reading.scene import Scene
from mundap.tax.gift_chat.relation import Link
from mundap.tax.gift_plans.advice import AS_IT_STANDS, Variant
from mundap.tax.gift_plans.circumstances import changes_in, is_about_something_else
from mundap.tax.gift_plans.drafts import A_DAY, Draft, first_day_without, same_recipient
from mundap.tax.gift_plans.parties import named_in, relinked
from mundap.tax.gift_plans.turn import unclear
from mundap_shared.frozen import Frozen, replace
from mundap_shared.packaged import toml_table

T = TypeVar("T")

_MOST_PARTS = 10
_MONTHS_IN = {"년": 12, "달": 1, "개월": 1}


@cache
def _words() -> dict[str, re.Pattern[str]]:
    table = toml_table("mundap.tax.gift_plans", "words")
    return {name: re.compile(pattern) for name, pattern in table.items()}


def variants_in(scene: Scene, base: Draft, *, without: Sequence[str] = ()) -> list[Variant]:
    """`without` names the kinds of token that mean something else here. Raises for a value that cannot be used."""
    groups: list[list[Clause]] = [[]]
    for clause in scene.clauses:
        groups[-1].append(clause)
        if clause.is_question or re.search("(면|면요|때는|경우는?)$", clause.tokens[-1].written):
            groups.append([])
    found = [v for clauses in groups if clauses for v in _Supposition(scene, base, clauses, without).variants()]
    distinct = list({variant.label: variant for variant in found}.values())
    return [variant for variant in distinct if variant.label != AS_IT_STANDS] or distinct


class _Supposition(Frozen, dict=True):
    """The clauses up to one 면."""

    scene: Scene
    base: Draft
    clauses: list[Clause]
    without: Sequence[str]

    def variants(self) -> list[Variant]:
        links, spans, values = self._links, self._spans, self._values
        paired = len(values) > 1 and len(values) in (len(links), len(spans))
        # 1억하고 3억 각각 얼마예요? lists sums, with no people or days to share them among.
        splits = self._says("splits") and (len(values) < 2 or links or spans or not self._says("evenly"))
        if splits or (paired and not self._says("alternatives")):
            return list(self._in_parts())
        choices = (
            zip(_stretched(links, len(values)), _stretched(spans, len(values)), values, strict=True)
            if paired
            else product(_or_none(links), _or_none(spans), _or_none(values))
        )
        variants = [
            variant for link, span, value in islice(choices, _MOST_PARTS) for variant in self._over(link, span, value)
        ]
        return variants if links or spans or values else [v for v in variants if v.label != AS_IT_STANDS]

    @cached_property
    def _tokens(self) -> list[Token]:
        """Those that are about the gift itself."""
        own = (
            t for clause in self.clauses for t in clause.tokens if not (t.value and is_about_something_else(clause, t))
        )
        return [token for token in own if token.kind not in self.without]

    def _says(self, kind: str) -> bool:
        return _words()[kind].search("".join(t.written for clause in self.clauses for t in clause.tokens)) is not None

    def _is_relative(self, kind: str) -> bool:
        """1억 늘리면 adds to the gift, and 3억으로 늘리면 names it."""
        sums = self._stated(AMOUNT)
        return self._says(kind) and bool(sums) and sums[-1].particle not in (Particle.BY, Particle.BOUND)

    @cached_property
    def _direction(self) -> int:
        """1억 오르면, 10% 떨어지면"""
        figures = self._stated(AMOUNT) or self._stated(COUNT)
        return next((direction(c, token) for token in figures[-1:] for c in self.clauses if token in c.tokens), 0)

    def _stated(self, kind: str) -> list[Token]:
        """Less what is being replaced: 1억 말고, 1억 대신, 1억에서 2억으로."""
        pairs = zip(self._tokens, [*self._tokens[1:], None], strict=False)
        kept = [t for t, after in pairs if t.kind == kind and not t.negated and not (after and after.text == "대신")]
        return [t for t in kept if t is kept[-1] or not (t.particle is Particle.FROM or t.tail.startswith("보다"))]

    @cached_property
    def _links(self) -> list[Link]:
        named = named_in(self._tokens, self.base.link, self.base.today)
        if PERSON in self.without or not (named.givers or named.takers):
            return []
        pairs = product(_or_none(named.givers), _or_none(named.takers))
        links = [link for giver, taker in pairs for link in relinked(self.scene, self.base.link, giver, taker)]
        if not links:
            raise unclear('누가 누구에게 주는 경우인지 알 수 없어요. "삼촌이 저에게 주면?"처럼 말씀해 주세요.')
        return links

    @cached_property
    def _values(self) -> list[int]:
        base = self.base.value
        amounts = [token.amount for token in self._stated(AMOUNT) if token.amount]
        if any(not amount.readings for amount in amounts):
            raise unclear('비교할 금액을 정확히 알려 주세요. 예: "1억 2,500만원이면?"')
        # Nothing is stored, so each reading of an unsure sum can have its row.
        values = [value for amount in amounts for value in (amount.readings[:1] if amount.sure else amount.readings)]
        if self._is_relative("takes_off") or (values and self._direction < 0):
            return [base - value for value in values]
        if values and self._direction > 0 and not self._says("adds"):
            return [base + value for value in values]
        if AMOUNT in self.without or values:
            return values
        return [int(base * factor) for factor in self._factors()]

    def _factors(self) -> Iterator[Fraction]:
        """두 배, 3분의 1, 10% 더, 절반만"""
        way = -1 if self._says("takes_off") else self._direction or int(self._says("adds"))
        for count in (token.count for token in self._stated(COUNT) if token.count):
            if count.unit == "배":
                yield count.number
            elif count.unit.startswith("분의") and count.number:
                yield int(count.unit.removeprefix("분의")) / count.number
            elif count.unit == PERCENT and (way or self._says("only")):
                yield 1 + way * count.number / 100 if way else count.number / 100
        if self._says("halves"):
            yield Fraction(1, 2)

    @cached_property
    def _spans(self) -> list[tuple[date, Period]]:
        """For each time that is named, the day to use and the days that it could mean."""
        spans = [self._span(token.when) for token in self._stated(DATE) if token.when]
        counts = [token.count for token in self._stated(COUNT) if token.count and token.count.unit in _MONTHS_IN]
        for count in counts if self._says("waits") else ():
            day = add_months(self.base.day, int(count.number * _MONTHS_IN[count.unit]))
            lapses = [lapse for lapse in self.base.days_gifts_lapse() if lapse > self.base.day]
            if day + A_DAY >= first_day_without(self.base.day) > day:  # 10년 지나서: since the last gift
                day = lapses[-1] if lapses and not self._says("adds") else day + A_DAY
            spans.append((day, (day, day)))
        return spans

    def _span(self, when: When) -> tuple[date, Period]:
        base, today = self.base.day, self.base.today
        if when.year is None:
            when = when.within(When.on(base))
            if base >= today and (passed := when.period(today)) and passed[1] < today:
                when = replace(when, year=base.year + 1)
        period = when.period(today)
        if period is None:
            raise unclear("달력에 없는 날짜라서 비교하지 않았어요.")
        if day := when.date():
            return day, (day, day + timedelta(when.slack))
        first, last = (max(period[0], today) if period[1] >= today <= base else period[0]), period[1]
        same_day = add_years(base, first.year - base.year)
        return (same_day if first <= same_day <= last else first), (first, last)

    def _over(self, link: Link | None, span: tuple[date, Period] | None, value: int | None) -> list[Variant]:
        """One variant, or one for each stretch of the time named if the tax is not the same all through it."""
        usual = self._one(link, span[0] if span else None, value)
        if span is None:
            return [usual]
        first, last = span[1]
        days = [first, *(day for day in usual.returns[-1].turning_days() if first < day < last), last]
        stretches = [next(same) for _, same in groupby((self._one(link, d, value) for d in days), lambda v: v.tax)]
        if len(stretches) > 1:
            return [
                replace(v, notes=("말씀하신 기간 안에서도 날짜에 따라 세금이 달라서 나누어 계산했어요.",))
                for v in stretches
            ]
        note = f"날짜는 {long_date(span[0])}로 잡았어요. {long_date(first)}~{long_date(last)} 사이면 세금은 같아요."
        return [replace(usual, notes=(note,)) if first < last else usual]

    def _one(self, link: Link | None, day: date | None, value: int | None) -> Variant:
        base = self.base
        also = any(token.tail.endswith("도") for token in self._stated(PERSON)) and link != base.link
        if ((self._says("adds") and self._direction >= 0) or also) and (day or link not in (None, base.link)):
            extra, labels = self._varied(base.in_cash(), link, day or max(base.day, base.today), value)
            return Variant(f"{' · '.join(labels) or '같은 금액'} 추가", (base, extra))
        on_top = self._is_relative("adds") and self._direction >= 0
        draft, labels = self._varied(base, link, day, base.value + value if value and on_top else value)
        debt = draft.facts.debt
        keeps_the_debt = debt and debt == base.facts.debt and draft.value < base.value
        notes = (f"넘겨받는 채무는 {won_in_words(debt or 0)} 그대로 두고 계산했어요.",) if keeps_the_debt else ()
        return Variant(" · ".join(labels) or AS_IT_STANDS, (draft,), notes)

    def _varied(self, base: Draft, link: Link | None, day: date | None, value: int | None) -> tuple[Draft, list[str]]:
        draft = base.between(link or base.link).on(day or base.day).worth(base.value if value is None else value)
        labels = list(self._labels(base, draft))
        for clause in self.clauses:
            for change in changes_in(clause, draft):
                draft = change.draft
                labels.append(change.label)
        if value is not None and value <= 0:
            raise unclear("증여 금액은 0원보다 커야 비교할 수 있어요.")
        if draft.value and (draft.facts.debt or 0) > draft.value:
            raise unclear("넘겨받는 채무가 증여 금액보다 클 수는 없어서 비교하지 않았어요.")
        return draft, labels

    def _labels(self, base: Draft, draft: Draft) -> Iterator[str]:
        link = draft.link
        twice = sum(str(other) == str(link) for other in self._links) > 1
        tie = f"({'조부모' if link.skips_a_generation else link.relationship(draft.day)})" if twice else ""
        if not same_recipient(base.link, link):
            yield f"{link} 증여{tie}"
        elif link != base.link:
            yield f"주는 분 {link.giver}{tie}"
        if draft.day != base.day:
            yield f"증여일 {long_date(draft.day)}"
        if draft.value != base.value:
            yield f"금액 {won_in_words(draft.value)}"

    def _in_parts(self) -> Iterator[Variant]:
        """Among people or over days. With neither named, a year apart and ten years apart are both shown."""
        base, links, days = self.base, self._links, [day for day, _ in self._spans]
        if len(links) > 1 or len(days) > 1:
            yield self._parts("나눠 증여", links, days)
        elif links and links != [base.link]:
            yield self._parts("나눠 증여", [base.link, *links], days)
        elif days:
            yield self._parts("나눠 증여", links, [base.day, *days])
        else:
            counts = [t.count.number for t in self._stated(COUNT) if t.count and t.count.unit in "번회차년"]
            times = next((int(count) for count in counts if 1 < count < _MOST_PARTS), 2)
            if len(self._values) == 1 and not counts and self._says("evenly"):
                times = min(max(2, -(-base.value // max(1, self._values[0]))), _MOST_PARTS)
            yield self._parts(f"해마다 {times}번 나눠 증여", links, [add_years(base.day, n) for n in range(times)])
            if times == 2:
                yield self._parts("10년 간격으로 나눠 증여", links, [base.day, first_day_without(base.day)])

    def _parts(self, label: str, links: list[Link], days: list[date]) -> Variant:
        count, values = max(len(links), len(days)), self._values
        if count > _MOST_PARTS or {len(links), len(days), len(values)} - {0, 1, count}:
            raise unclear(
                '누가 언제 얼마를 주는지 짝을 지어 말씀해 주세요. 예: "아버지가 1억, 할머니가 5천만원을 주면?"'
            )
        if len(values) == 1 and self._says("evenly"):
            values = values * count
        elif len(values) < count:
            share, rest = divmod(values[0] if values else self.base.value, count)
            values = [share + rest, *[share] * (count - 1)]
        whole = self.base.given(debt=None, appraisal_fee=None)
        parts = tuple(
            self._varied(whole, *part)[0]
            for part in zip(_stretched(links, count), _stretched(days, count), values, strict=True)
        )
        names = dict.fromkeys(
            d.link.giver if same_recipient(d.link, parts[-1 if d is parts[0] else 0].link) else d.link.taker
            for d in parts
        )
        notes = ("채무는 넘겨받지 않는 것으로 계산했어요.",) if self.base.facts.debt else ()
        return Variant(f"{'·'.join(names)} {label}" if len(names) > 1 else label, parts, notes)


def _or_none(items: Sequence[T]) -> list[T | None]:
    return _stretched(items, max(1, len(items)))


def _stretched(items: Sequence[T], count: int) -> list[T | None]:
    """A single item holds for every pair, and so does the lack of one."""
    return [items[min(index, len(items) - 1)] if items else None for index in range(count)]
