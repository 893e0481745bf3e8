"""Reads a request into gifts, refusing what contradicts itself and filling in what it implies."""

from collections.abc import Iterator
from datetime import date

from mundap.korean.writing import long_date
from mundap.tax.gift.gifts import Gift, Stated
from mundap.tax.law import first_derivable_day, first_supported_day, law_on
from mundap_shared.errors import Code, invalid
from mundap_shared.wire.gift_tax import GiftTaxInput, PriorGift, Relationship

_LINEAL = {Relationship.ASCENDANT, Relationship.DESCENDANT}


def present_gift(request: GiftTaxInput) -> Gift:
    if request.gift_date < first_supported_day():
        message = f"{long_date(first_supported_day())} 이후의 증여만 계산할 수 있습니다."
        raise invalid({"gift_date": message}, Code.TAX_DATE_UNSUPPORTED)
    return Gift(
        day=request.gift_date,
        value=request.gift_property_value,
        relationship=request.donor_relationship,
        skipping=request.is_generation_skipping and request.donor_relationship is Relationship.ASCENDANT,
        minor=request.is_minor_recipient,
        resident=not request.is_non_resident,
        debt=min(request.secured_debt, request.gift_property_value),
        appraisal_fee=min(request.appraisal_fee, law_on(request.gift_date).appraisal_fee_cap),
    )


def marriage_claim(request: GiftTaxInput) -> int:
    return request.marriage_deduction_amount + request.childbirth_deduction_amount


def earlier_gifts(request: GiftTaxInput, present: Gift) -> list[Gift]:
    """The same donor's gifts, and others that draw on the same allowance. No other can change the tax."""
    priors = {f"prior_gifts[{index}]": prior for index, prior in enumerate(request.prior_gifts)}
    minor_days = [prior.gift_date for prior in request.prior_gifts if prior.is_minor_recipient]
    minor_until = present.day if present.minor else max(minor_days, default=date.min)
    problems = {
        f"{path}.{field}": message
        for path, prior in priors.items()
        for field, message in (*_contradictions(prior, present, minor_until), *_false_figures(prior, present))
    }
    if problems:
        raise invalid(problems)
    pool = {path: p for path, p in priors.items() if p.same_donor or _relationship(p, present) is present.relationship}
    gifts = {path: _read(path, prior, present, minor_until) for path, prior in pool.items()}
    _refuse_underivable(gifts, present)
    return [gift for gift in gifts.values() if gift.day >= first_derivable_day()]


def _relationship(prior: PriorGift, present: Gift) -> Relationship:
    return prior.donor_relationship or present.relationship


def _contradictions(prior: PriorGift, present: Gift, minor_until: date) -> Iterator[tuple[str, str]]:
    if prior.gift_date > present.day:
        yield "gift_date", "이전 증여일은 이번 증여일보다 늦을 수 없습니다."
    if prior.donor_relationship is None and prior.same_donor is None:
        yield "same_donor", "이번과 같은 증여자인지, 또는 증여자와의 관계(donor_relationship)가 필요합니다."
    if prior.donor_relationship is None and prior.same_donor is False:
        yield "donor_relationship", "증여자가 다르면 공제 한도를 따지기 위해 그 증여자와의 관계가 필요합니다."
    # A fiancé may have become a spouse and a 5촌 a stranger in law, but not within a day, nor a parent a child.
    relationships = {_relationship(prior, present), present.relationship}
    may_change = prior.gift_date < present.day and not relationships >= _LINEAL
    if prior.same_donor and len(relationships) > 1 and not may_change:
        yield "donor_relationship", "같은 증여자라면 관계도 이번 증여와 같아야 합니다."
    if prior.is_minor_recipient is False and prior.gift_date <= minor_until:
        yield "is_minor_recipient", "그날 이후의 증여에서 미성년자였다면 이때도 미성년자입니다."


def _false_figures(prior: PriorGift, present: Gift) -> Iterator[tuple[str, str]]:
    """What is wrong with a return whatever came before it."""
    from_ascendant = _relationship(prior, present) is Relationship.ASCENDANT
    deduction, marriage = prior.deduction_used or 0, prior.marriage_childbirth_deduction_used or 0
    if prior.secured_debt > prior.value:
        yield "secured_debt", "채무는 그 증여의 금액보다 클 수 없습니다."
    elif deduction > prior.value - prior.secured_debt:
        yield "deduction_used", "공제액은 그 증여의 금액보다 클 수 없습니다."
    elif deduction + marriage > prior.value - prior.secured_debt:
        yield "marriage_childbirth_deduction_used", "공제액의 합계는 그 증여의 금액보다 클 수 없습니다."
    elif marriage and not from_ascendant:
        yield "marriage_childbirth_deduction_used", "혼인·출산 공제는 직계존속의 증여에만 적용됩니다."
    if prior.surtax and (prior.is_generation_skipping is False or not from_ascendant):
        yield "surtax", "할증세액은 세대를 건너뛴 직계존속의 증여에만 붙습니다."


def _read(path: str, prior: PriorGift, present: Gift, minor_until: date) -> Gift:
    relationship = _relationship(prior, present)
    from_ascendant = relationship is Relationship.ASCENDANT
    skipping = True if prior.surtax else prior.is_generation_skipping
    other_generation = from_ascendant and skipping not in (None, present.skipping)
    same_donor = not other_generation if prior.same_donor is None else prior.same_donor
    minor = prior.gift_date <= minor_until
    return Gift(
        day=prior.gift_date,
        value=prior.value - prior.secured_debt,
        relationship=relationship,
        skipping=from_ascendant and (same_donor and present.skipping if skipping is None else skipping),
        minor=minor,
        resident=present.resident,
        same_donor=same_donor,
        donor_assumed=prior.same_donor is None and present.relationship is not Relationship.SPOUSE,
        age_assumed=not minor and prior.is_minor_recipient is None and prior.gift_date < present.day,
        marriage_deduction=prior.marriage_childbirth_deduction_used or 0,
        stated=_stated(path, prior),
    )


def _stated(path: str, prior: PriorGift) -> Stated:
    return Stated(
        path=path,
        deduction=prior.deduction_used,
        marriage_deduction=prior.marriage_childbirth_deduction_used,
        base=prior.taxable_base,
        tax=prior.calculated_tax,
        surtax=prior.surtax,
    )


def _refuse_underivable(gifts: dict[str, Gift], present: Gift) -> None:
    """A gift older than the tables matters only if a chain of overlapping windows reaches it."""
    reach = present.window_start
    for path, gift in sorted(gifts.items(), key=lambda item: item[1].day, reverse=True):
        if gift.day < reach:
            return
        if gift.day < first_derivable_day():
            message = (
                f"{long_date(first_derivable_day())} 전의 증여는 계산할 수 없습니다. "
                "이 증여를 빼고, 그 뒤의 증여에 실제 공제액(deduction_used)을 적어 주세요."
            )
            raise invalid({f"{path}.gift_date": message}, Code.TAX_DATE_UNSUPPORTED)
        reach = gift.window_start
