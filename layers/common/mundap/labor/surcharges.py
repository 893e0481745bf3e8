"""What an item's footnotes and the site's conditions add to its labor (공통 1-4)."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from mundap.korean.writing import attach
from mundap.labor.figures import written
from mundap.labor.norms import Norm
from mundap.labor.refusal import ItemError
from mundap.labor.search.attributes import measured_by
from mundap.labor.tables import table
from mundap_shared.wire.labor import AppliedSurcharge, Surcharge

Rule = Mapping[str, Any]
RULES_EDITION = 2026
_HIGHEST_PERCENT = 300


class Adjustments:
    def __init__(self) -> None:
        self.applied: list[AppliedSurcharge] = []
        self.swapped_trades: dict[str, str] = {}
        self.sections: list[str] = []
        self.warnings: list[str] = []

    def factor(self, *, footnotes: bool) -> Decimal:
        """Rates add to each other; they never compound (공통 1-4-2)."""
        return 1 + sum((a.percent for a in self.applied if a.is_footnote == footnotes), Decimal(0)) / 100


def rules_for(norm: Norm) -> dict[str, Rule]:
    """The surcharges that the item can take, by kind. Another edition's footnotes may differ."""
    rules = table("surcharges")
    footnotes = rules["footnotes"] if norm.edition == RULES_EDITION else {}
    own = footnotes.get(norm.section, {}) | footnotes.get(f"{norm.section} {norm.method}", {})
    return {**rules["site"], **own}


def rule_named(kind: str) -> Rule:
    """Whichever item it belongs to."""
    rules = table("surcharges")
    found: Rule = next(group[kind] for group in (rules["site"], *rules["footnotes"].values()) if kind in group)
    return found


def adjust(norm: Norm, asked: Sequence[Surcharge]) -> Adjustments:
    result, rules = Adjustments(), rules_for(norm)
    natures: dict[str, str] = {}
    for index, surcharge in enumerate(asked):
        where = f"surcharges[{index}]"
        rule = rules.get(surcharge.kind)
        if rule is None:
            raise ItemError(f"{where}.kind", f"이 품에 쓸 수 있는 할증이 아닙니다. 가능한 값: {', '.join(rules)}")
        label, nature = rule["label"], rule.get("nature", surcharge.kind)
        if nature in natures:
            both = f"{natures[nature]} 할증과 {label} 할증"
            raise ItemError(f"{where}.kind", f"{both}은 성격이 같아 함께 적용할 수 없습니다.")
        if "unless_by" in rule and rule["unless_by"] in measured_by(norm):
            raise ItemError(f"{where}.kind", f"이 품은 규격에서 같은 조건을 구분하므로 {label} 할증을 더하지 않습니다.")
        natures[nature] = label
        percent = _percent(rule, surcharge, where)
        result.applied.append(
            AppliedSurcharge(kind=surcharge.kind, label=label, percent=percent, is_footnote="section" not in rule)
        )
        result.swapped_trades |= dict([rule["trade"]] if "trade" in rule else [])
        result.sections += ["1-4-2", rule["section"]] if "section" in rule else []
        result.warnings += filter(None, [_remark(rule, surcharge, percent)])
    return result


def _percent(rule: Rule, surcharge: Surcharge, where: str) -> Decimal:
    label, chosen = rule["label"], surcharge.percent
    if surcharge.value is not None and "value" not in rule:
        raise ItemError(f"{where}.value", f"{label} 할증에는 value가 없습니다. 할증률은 percent로 보내 주세요.")
    if "rate_in" in rule:
        if chosen is None or not 0 < chosen <= _HIGHEST_PERCENT:
            raise ItemError(f"{where}.percent", f"{label} 할증률을 {rule['rate_in']}에서 확인해 알려 주세요.")
        return chosen
    ceiling = Decimal(_by_value(rule, surcharge.value, where) if "value" in rule else rule.get("percent", 0))
    low, high = sorted((Decimal(rule.get("least", 0)), ceiling))
    if chosen is not None and not low <= chosen <= high:
        allowed = written(low) if low == high else f"{written(low)}~{written(high)}"
        raise ItemError(f"{where}.percent", f"{label} 할증률은 {allowed}%여야 합니다.")
    return ceiling if chosen is None else chosen


def _by_value(rule: Rule, value: Decimal | None, where: str) -> int:
    if value is None:
        raise ItemError(f"{where}.value", f"{rule['label']} 할증에는 {rule['value']} 값이 필요합니다.")
    if rule.get("whole") and value % 1:
        raise ItemError(f"{where}.value", f"{attach(rule['value'], '은/는')} 정수여야 합니다.")
    rate: int = next((rate for limit, rate in rule.get("up_to", []) if value <= limit), 0)
    rate = next((rate for limit, rate in reversed(rule.get("from", [])) if value >= limit), rate)
    if "beyond" in rule:
        limit, step, more = rule["beyond"]
        rate += more * max(0, math.ceil((value - limit) / step))
    if rate > _HIGHEST_PERCENT:
        raise ItemError(f"{where}.value", f"{rule['value']} 값이 너무 큽니다.")
    return rate


def _remark(rule: Rule, surcharge: Surcharge, percent: Decimal) -> str | None:
    label = rule["label"]
    if "trade" in rule:
        usual, special = rule["trade"]
        return f"{label} 용접이므로 {usual} 대신 {special} 노임을 적용했습니다."
    if surcharge.percent is not None or percent == rule.get("least"):
        return None
    if not percent:
        return f"{label} 할증은 기준에 해당하지 않아 붙지 않았습니다."
    return f"{label}에는 품셈의 한도인 {percent:+}%를 적용했습니다. 현장 조건에 맞는지 확인해 주세요."
