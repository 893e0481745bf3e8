"""One cell's value. What could be read two ways is refused, with a ValueError that says why in Korean."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal

from mundap.labor.norms import DIVISIONS, plain
from mundap.labor.units import unit_named
from mundap_shared.wire.labor import Basis

_WAGE_RANGE = (10_000, 10_000_000)
_YEARS = range(2000, 2100)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_BASES = {"unit": Basis.UNIT, "단위": Basis.UNIT, "단위당": Basis.UNIT} | dict.fromkeys(
    ("crew_day", "일당", "작업조"), Basis.CREW_DAY
)
_FLAGS = dict.fromkeys(("1", "true", "y", "o", "예", "유", "있음"), True) | dict.fromkeys(
    ("0", "false", "n", "x", "아니오", "무", "없음"), False
)


def name(cell: str) -> str:
    if len(cell) > 200 or "\ufffd" in cell:
        raise ValueError("글자가 깨졌거나 200자를 넘습니다.")
    return cell


def trade(cell: str) -> str:
    """The survey spaces out short names, and stars those with few responses."""
    found = "".join(unicodedata.normalize("NFKC", name(cell)).split()).strip("*")
    if not re.fullmatch("[A-Z/]*[가-힣][가-힣A-Z/()·]*", found) or found in (
        "계",
        "합계",
        "소계",
        "총계",
        "평균",
    ):
        raise ValueError("직종 이름이어야 합니다.")
    return found


def wage(cell: str) -> int:
    digits = re.sub(r"^(?:₩|\\|krw)|(?:원(?:/일)?|krw|₩)$", "", plain(cell))
    low, high = _WAGE_RANGE
    if re.fullmatch(r"(?:\d{1,3}(?:,\d{3})+|\d{1,9})(?:\.0{1,2})?", digits, re.ASCII):
        won = int(Decimal(digits.replace(",", "")))
        if low <= won <= high:
            return won
    raise ValueError(f"{low:,}원에서 {high:,}원 사이의 하루 노임을 원 단위 정수로 적어 주세요.")


def days(cell: str) -> Decimal:
    return _positive(plain(cell).removesuffix("인"))


def output(cell: str) -> Decimal:
    text = plain(cell)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text) and not text.endswith(".000"):
        raise ValueError("마침표가 소수점인지 천 단위 구분인지 알 수 없습니다. 구분 기호 없이 적어 주세요.")
    return _positive(text.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text) else text)


def percent(cell: str) -> Decimal | None:
    text = plain(cell).removesuffix("%")
    if text == "see_note":
        return None
    # A spreadsheet stores 3% as 0.03.
    if not re.fullmatch(r"0|[1-9]\d?(\.\d{1,2})?", text, re.ASCII):
        raise ValueError("3%는 3처럼, 백분율 서식 없이 적어 주세요.")
    return Decimal(text)


def whole(cell: str) -> int:
    if not re.fullmatch(r"\d{1,5}", digits := plain(cell).removesuffix(".0"), re.ASCII):
        raise ValueError("정수여야 합니다.")
    return int(digits)


def year(cell: str) -> int:
    if (found := whole(cell.removesuffix("년"))) not in _YEARS:
        raise ValueError("2026처럼 네 자리 연도여야 합니다.")
    return found


def day(cell: str) -> date:
    text = plain(cell).replace("상반기", "1월1일").replace("하반기", "9월1일")
    text = re.sub(r"t?\d\d:\d\d(:\d\d)?(\.0+)?(z|\+09:?00)?$", "", text)
    if re.fullmatch(r"[3-6]\d{4}", text, re.ASCII):
        return _SPREADSHEET_EPOCH + timedelta(int(text))
    parts = re.fullmatch(r"(20\d\d)(?:[-./년](\d\d?)[-./월](\d\d?)[.일]?|(\d\d)(\d\d))", text)
    with suppress(ValueError):
        if parts:
            return date(*(int(part) for part in parts.groups() if part))
    for form in ("%d%b%Y", "%d%B%Y", "%b%d,%Y", "%B%d,%Y", "%d-%b-%Y"):
        with suppress(ValueError):
            return datetime.strptime(text, form).date()  # noqa: DTZ007
    raise ValueError("2027-01-01처럼 네 자리 연도, 월, 일 순서의 날짜여야 합니다.")


def section_id(cell: str) -> str:
    text = re.sub("[‐-―−]", "-", plain(cell))
    if not re.fullmatch(r"[1-9]\d?(-[1-9]\d?){1,3}", text, re.ASCII):
        raise ValueError("13-2-3 같은 절 번호여야 합니다. 엑셀이 날짜로 바꿨다면 셀 서식을 텍스트로 해 주세요.")
    return text


def division(cell: str) -> str:
    if (found := plain(cell).removesuffix("부문")) not in DIVISIONS:
        raise ValueError(f"{', '.join(DIVISIONS)} 중 하나여야 합니다.")
    return found


def unit(cell: str) -> str:
    return unit_named(name(cell)).name


def basis(cell: str) -> Basis:
    if plain(cell) not in _BASES:
        raise ValueError("unit(단위당) 또는 crew_day(일당)여야 합니다.")
    return _BASES[plain(cell)]


def flag(cell: str) -> bool:
    if plain(cell) not in _FLAGS:
        raise ValueError("1 또는 0이어야 합니다.")
    return _FLAGS[plain(cell)]


def _positive(text: str) -> Decimal:
    if not re.fullmatch(r"\d{0,6}\.\d{1,8}|\d{1,6}|\d(\.\d+)?e-0[1-8]", text, re.ASCII) or not Decimal(text):
        raise ValueError("0보다 큰 숫자여야 합니다. 소수점은 마침표로 적어 주세요.")
    return Decimal(text)
