"""A heading as a number and a name, so that two spellings of it can be told to be one."""

import re
import unicodedata

from mundap.markdown.lines import plain
from mundap_shared.frozen import Frozen

_NUMBERING = re.compile(
    r"""[^\w(\[]{0,6}(?:
        제\ ?(?P<counted>\d{1,3})\ ?(?:장|절|부|편|호표)\b[.:]?
      | (?P<unit>\d{1,2})(?:장|절)\b[.:]?
      | \(?(?P<dotted>\d{1,2}(?:[.-]\d{1,2}){0,4})(?:[.)](?!\d)|(?=\ |$)(?!\ (?:[조억만천원년월일개명건]\b|%)))
      | \(?(?P<letter>[가나다라마바사아자차카타파하]|[A-Ha-h]|[IVX]{1,4})[.)]
      | (?P<sign>[Ⅰ-ⅻ①-⑳])[.)]?
    )""",
    re.VERBOSE,
)
_STOCK = re.compile(
    r"(핵심|주요|추진|검토|사업|보고|분석|조사|연구)?(요약|개요|서론|배경|목적|현황|내용|본론|결론|목차)(및.{1,6})?"
    r"|들어가며|머리말|(executive)?summary|overview|introduction|background|conclusions?"
)


class Name(Frozen):
    number: str
    """ "2.1", "가" or "ii"; empty without one."""
    words: str
    """Letters and digits only, in one case and one Unicode form."""

    @classmethod
    def of(cls, heading: str) -> "Name":
        text = plain(heading)
        numbering = _NUMBERING.match(text)
        if not numbering:
            return cls("", _letters(text))
        number = unicodedata.normalize("NFKC", numbering[numbering.lastindex or 0]).casefold().replace("-", ".")
        return cls(number, _letters(text[numbering.end() :]))

    def agrees(self, other: "Name") -> bool:
        """The same words, under numbers that do not contradict each other."""
        if not self.words:
            return self == other
        return self.words == other.words and (self.number == other.number or not (self.number and other.number))

    @property
    def is_sectional(self) -> bool:
        """Whether it can only name a part of a document, never the whole."""
        return bool(self.number or _STOCK.fullmatch(self.words))


def unnumbered(line: str) -> str:
    numbering = _NUMBERING.match(line)
    return line[numbering.end() :].lstrip() if numbering else line


def _letters(text: str) -> str:
    return re.sub(r"(?!(?<=\d)\.\d)[\W_]", "", unicodedata.normalize("NFKC", text).casefold())
