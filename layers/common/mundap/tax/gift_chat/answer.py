"""What is said back of any case, calculated or not: its facts, and why it was refused."""

from datetime import date

from mundap.korean.writing import long_date, won_in_words
from mundap.tax.gift_chat import inputs
from mundap.tax.gift_chat.case import Case, Dealing
from mundap.tax.gift_chat.not_gifts import NAMES
from mundap_shared.errors import MundapError

_ASSET_NAMES = {"property": "부동산", "shares": "주식 등", "goods": "물건"}
_BASIS_NAMES = {"market": "시가", "official": "공시가격", "guess": "어림값"}


def understood(case: Case, today: date) -> dict[str, str]:
    """The case as it is repeated back."""
    day = case.gift_date or today
    minor = inputs.is_minor_on(case, day)
    told = inputs.collected(case, today)
    dealing = case.dealing
    facts = {
        "증여일": case.gift_date and long_date(case.gift_date),
        "주는 분": case.link and f"{case.link.giver}({case.link.relationship(day).value})",
        "받는 분": case.link and case.link.taker_path and case.link.taker,
        "금액": case.value is not None and won_in_words(case.value),
        NAMES[dealing.kind] if dealing else "": dealing
        and (won_in_words(dealing.amount) if dealing.amount else "(금액 미확인)"),
        "시가": dealing and dealing.market_value and won_in_words(dealing.market_value),
        "재산": case.asset and _ASSET_NAMES[case.asset] + (f"({_BASIS_NAMES[case.basis]})" if case.basis else ""),
        "이자": dealing and _interest(dealing),
        "감정평가 수수료": case.appraisal_fee and won_in_words(case.appraisal_fee),
        "넘겨받는 채무": case.debt is not None and (won_in_words(case.debt) if case.debt else "없음"),
        "나이": minor is not None and ("미성년자" if minor else "성인"),
        "거주": case.is_non_resident is not None and ("비거주자" if case.is_non_resident else "국내 거주자"),
        "중간 세대 부모": case.parent_died is not None and ("사망" if case.parent_died else "생존"),
        "혼인 공제": _claim(told.get("marriage_deduction_amount")),
        "출산 공제": _claim(told.get("childbirth_deduction_amount")),
        "이미 받은 혼인·출산 공제": case.life_events_used and won_in_words(case.life_events_used),
        "혼인·출산": case.no_life_event and "해당 없음",
        "다른 증여": case.other_gifts is not None and (", ".join(map(str, case.other_gifts)) or "없음"),
    }
    return {label: value for label, value in facts.items() if value and isinstance(value, str)}


def _claim(amount: object) -> str | None:
    return None if amount is None else "신청" if amount else "없음"


def _interest(dealing: Dealing) -> str | None:
    if dealing.interest_a_year:
        return f"연 {won_in_words(dealing.interest_a_year)}"
    return None if dealing.interest_percent is None else f"연 {dealing.interest_percent}%"


def reasons(error: MundapError) -> str:
    """The calculator's messages, without the field names that only an API client knows."""
    fields = (error.details or {}).get("fields")
    if not isinstance(fields, list):
        return error.message
    return " ".join(str(field["message"]) for field in fields if isinstance(field, dict))
