"""Paying later than the deadline without a penalty."""

from datetime import date

from mundap.tax.deadline import first_working_day, months_after
from mundap.tax.law import Law
from mundap_shared.wire.gift_tax import Instalments


def split_payment(tax: int, deadline: date, law: Law) -> Instalments | None:
    """분납, deferring all that may be: the excess over the threshold, up to half (§70②, 영 §66②)."""
    deferred = min(tax - law.instalment_threshold, tax // 2)
    if deferred <= 0:
        return None
    return Instalments(
        first_payment=tax - deferred,
        second_payment=deferred,
        second_deadline=first_working_day(months_after(deadline, law.instalment_months)),
    )
