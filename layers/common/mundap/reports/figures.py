"""The numbers in a document's lines, and which of them changed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from mundap.markdown.lines import cells, plain
from mundap.markdown.names import unnumbered
from mundap.reports.alignment import paired
from mundap_shared.frozen import Frozen
from mundap_shared.wire.diff import NumberChange

_SMALL = {"십": 10, "백": 100, "천": 1_000}
_LARGE = {"만": 10**4, "억": 10**8, "조": 10**12}
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,24})(?:\.\d{1,12})?"
_SCALE = r"(?:[십백천]?[만억조]|[십백천])"
_UNITS = (
    "%p %포인트 % 퍼센트 bp 원 달러 유로 엔 위안 개월 개소 개국 분기 시간 년 월 일 주 분 초 세 "
    "명 인 건 개 곳 대 회 차 배 점 위 가구 호 층 평 톤 쪽 km kg mm cm m² m³ m2 m3 m ㎡ ㎥ ㎞ ㎏ ㎜ kWh kW MW GW GB TB ℃"
)
_FIGURE = re.compile(
    rf"""(?<![\dA-Za-z])(?:
        (?P<date>\d{{4}}(?:년\ ?\d\d?월(?:\ ?\d\d?일)?|-\d\d-\d\d|/\d\d?/\d\d?|\.\ ?\d\d?\.\ ?\d\d?(?!\d)))
      | (?P<article>제\d{{1,4}}[조항호](?:의\d{{1,2}})?)
      | (?P<sign>(?<![\w%)])[-−+]|[△▲▽▼])?(?P<currency>[$₩€])?
        (?P<amount>{_DIGITS}(?:{_SCALE}(?:\ ?{_DIGITS}{_SCALE}){{0,5}}(?:\ ?{_DIGITS}(?=\ ?원))?)?)
        (?:(?:\ (?=원|달러|%)|(?<=[천만억조])\ )?(?P<unit>{"|".join(_UNITS.split())}))?
    )""",
    re.VERBOSE,
)
_TERM = re.compile(rf"({_DIGITS})([십백천]?)([만억조]?)")
_NO_FIGURES = re.compile(r"https?://\S+|\[\^?\d{1,3}\]")
_LINE_MARKS = re.compile(r"[\s>#]*(?:[-*+]\s+|\d{1,9}[.)]\s+(?!\d\d?\.))?")
_ORDINAL_COLUMN = re.compile(r"번호|순번|연번|호표|no\.?|#", re.IGNORECASE)
_TABLE_RULE = re.compile(r"(?=.*\|)[\s|:]*-[\s|:-]*")
_SENTENCE_END = re.compile(r"(?<=[가-힣)][.!?]) ")
_CONTEXT_CHARS = 40


class Figure(Frozen):
    written: str
    value: object
    """Equal for two ways of writing one number, such as 1.2조 원 and 1조 2,000억 원."""
    unit: str
    context: str
    place: int
    """Stands for its sentence with the numbers left out, or its row and column, and its position there."""
    subject: str
    """What tells lines of one pattern apart: a sentence's first number, or the words of a row."""
    label: str
    """The word before it, or its row and column."""


def figures(lines: Sequence[str], wanted: set[int]) -> list[Figure]:
    """Those of the wanted lines. The others are read only for the headers of tables."""
    found: list[Figure] = []
    header: list[str] = []
    for index, line in enumerate(lines):
        if "|" not in line:
            header = []
        elif index and not header and _TABLE_RULE.fullmatch(line):
            header = cells(lines[index - 1])
            continue
        if index in wanted:
            found += _in_row(cells(line), header) if header else _in_prose(line)
    return found


def changes(old: Sequence[Figure], new: Sequence[Figure]) -> list[NumberChange]:
    """A number that only moved, or is only written another way, has not changed."""
    partners = paired(
        old,
        new,
        [
            lambda figure: (figure.place, figure.subject, figure.value),
            lambda figure: (figure.place, figure.subject),
            lambda figure: (figure.place, figure.value),
            lambda figure: figure.place,
            lambda figure: (figure.label, figure.value),
            lambda figure: figure.value,
            lambda figure: (figure.label, figure.unit) if figure.label else None,
        ],
    )
    partners |= _last_of_their_unit(old, new, partners)
    found = []
    for index, figure in enumerate(new):
        before = old[partners[index]] if index in partners else None
        if not before or before.value != figure.value:
            found.append(NumberChange(before=before and before.written, after=figure.written, context=figure.context))
    taken = set(partners.values())
    gone = (figure for index, figure in enumerate(old) if index not in taken)
    return found + [NumberChange(before=figure.written, after=None, context=figure.context) for figure in gone]


def _last_of_their_unit(old: Sequence[Figure], new: Sequence[Figure], partners: dict[int, int]) -> dict[int, int]:
    """In a reworded sentence, the one amount that went and the one that came are taken for one change."""
    taken = set(partners.values())
    gone = {index: figure.unit for index, figure in enumerate(old) if index not in taken}
    come = {index: figure.unit for index, figure in enumerate(new) if index not in partners}
    in_old, in_new = Counter(gone.values()), Counter(come.values())
    places = {unit: index for index, unit in gone.items()}
    return {index: places[unit] for index, unit in come.items() if unit and in_old[unit] == in_new[unit] == 1}


def _in_prose(line: str) -> Iterator[Figure]:
    text = _NO_FIGURES.sub("", plain(_LINE_MARKS.sub("", line, count=1)))
    # Outside a heading, a line that opens with "3.5" opens with a number.
    if line.lstrip().startswith("#") or not re.match(r"[\d.-]*\d(?: |$)|\W", text.replace("(", "", 1)):
        text = unnumbered(text)
    for sentence in _SENTENCE_END.split(text):
        matches = list(_FIGURE.finditer(sentence))
        pattern = hash(_FIGURE.sub("#", sentence))
        for position, match in enumerate(matches):
            start, end = max(0, match.start() - _CONTEXT_CHARS), match.end() + _CONTEXT_CHARS
            context = "…" * (start > 0) + sentence[start:end].strip() + "…" * (end < len(sentence))
            words = re.findall(r"[^\W\d]+", sentence[start : match.start()])
            label = re.sub(r"(?<=..)[은는이가을를의도]$", "", words[-1]) if words else ""
            yield Figure(*_read(match), context, hash((pattern, position)), matches[0][0], label)


def _in_row(row: Sequence[str], header: Sequence[str]) -> Iterator[Figure]:
    columns = [(name, cell) for name, cell in zip(header, row, strict=False) if not _ORDINAL_COLUMN.fullmatch(name)]
    title = next((cell[: _CONTEXT_CHARS * 2] for _, cell in columns if cell), "")
    # An item is the same one at another size ("강관 200A"), but one year's row is not another's.
    stem = _FIGURE.sub("", title).strip() or title
    words = str(hash(tuple(cell for _, cell in columns if not _FIGURE.fullmatch(cell))))
    for name, cell in columns:
        column = name[:_CONTEXT_CHARS]
        context = " · ".join(filter(None, (title, column)))
        for position, match in enumerate(_FIGURE.finditer(_NO_FIGURES.sub("", cell))):
            yield Figure(*_read(match), context, hash((title, column, position)), words, f"{stem} {column}")


def _read(match: re.Match[str]) -> tuple[str, object, str]:
    """A number as written, its value and its unit."""
    if match["date"]:
        return match[0], tuple(int(part) for part in re.findall(r"\d+", match[0])), "date"
    if match["article"]:
        return match[0], match[0], "article"
    total = group = Decimal(0)
    for digits, small, large in _TERM.findall(match["amount"]):
        group += Decimal(digits.replace(",", "")) * _SMALL.get(small, 1)
        if large:
            total, group = total + group * _LARGE[large], Decimal(0)
    unit = match["unit"] or match["currency"] or ""
    sign = (match["sign"] or "").replace("−", "-").replace("+", "")
    return match[0], (sign, total + group, unit), unit
