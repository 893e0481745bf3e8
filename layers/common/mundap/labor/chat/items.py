"""Which item a line is, after one more message about it."""

from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Line
from mundap.labor.chat.phrases import phrase, says
from mundap.labor.chat.quantities import kind_of
from mundap.labor.norms import Norm
from mundap.labor.search.matching import NOT_SPLIT, Match
from mundap.labor.search.query import Query
from mundap_shared.wire.labor import Outcome

_MESSAGES_KEPT = 12


def named(line: Line, norm: Norm, *, method_assumed: bool = False) -> Line:
    """A method that was assumed is left out, so that later searches assume it, and say so, again."""
    words = (norm.section, norm.work_name, "" if method_assumed else norm.method, norm.spec)
    return line.but(said=(" ".join(filter(None, words)),), section=norm.section, entity_id=norm.entity_id)


def refined(line: Line, text: str, desk: Desk) -> Line:
    match = desk.search(*line.said, text)
    if match.outcome is not Outcome.NONE:
        line = line.doubting(*unread_in(match, text))
    if line.said and not chooses(match) and not (line.entity_id is None and match.query.terms):
        return line
    later = [earlier for earlier in line.said[1:] if earlier != text]
    said = (*line.said[:1], *later[-_MESSAGES_KEPT:], text)
    if match.outcome is Outcome.PARTIAL and match.work:
        # What did not fit is now the line's own doubt. Naming the section lets the search go on without it.
        line = line if match.unmatched else line.doubting(*match.work_words or [text])
        said = (*said, match.work.section)
        match = desk.search(*said)
    if match.outcome is Outcome.EXACT:
        return named(line, match.items[0], method_assumed=match.method_assumed).but(assumptions=match.notes)
    return line.but(said=said, section=match.work and match.work.section, entity_id=None, assumptions=())


def chooses(match: Match) -> bool:
    """Whether the last message says anything about which row is meant."""
    query = match.query
    return bool(match.variant_words or query.sections or len(match.spare) < len(query.measures))


def chooses_another(match: Match, line: Line) -> bool:
    return chooses(match) and [norm.entity_id for norm in match.items] != [line.entity_id]


def stray_terms(match: Match) -> list[str]:
    """The last message's words and sizes that belong to some other work."""
    said = [
        *(term.text for term in match.query.terms),
        *(m.text for m in match.spare if kind_of(m) == "shape" or not m.written_in),
    ]
    return [word for word in said if word in match.unmatched]


def unknown_words(query: Query) -> list[str]:
    return [*query.leftovers, *(verb for verb in query.verbs if says("words.weighty", verb))]


def unread_in(match: Match, text: str) -> list[str]:
    half_the_work = phrase("words.only").findall(text) if NOT_SPLIT in match.notes else []
    trades = [names[0] for names in match.query.trades]
    words = [*unknown_words(match.query), *stray_terms(match), *trades, *half_the_work]
    return [word for word in words if not any(word in other and word != other for other in words)]
