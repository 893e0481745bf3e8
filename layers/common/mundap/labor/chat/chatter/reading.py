"""A follow-up to a priced estimate, as commands."""

from mundap.dialogue.commands import Clarify, Clear, Inform, Set
from mundap.dialogue.engine import edited
from mundap.dialogue.skill import Claim, Reading
from mundap.korean.text import Text
from mundap.labor.chat import notices
from mundap.labor.chat.chatter.gist import Gist, gist_of, without_preamble
from mundap.labor.chat.chatter.patterns import has, is_site_talk
from mundap.labor.chat.cues import Cue
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate
from mundap.labor.chat.reader import Reader, spelled_out
from mundap.labor.chat.readings import reading
from mundap_shared.frozen import replace
from mundap_shared.wire.labor_chat import Intent, IntentAnalysis


def read_follow_up(message: Text, estimate: Estimate, cue: Cue, desk: Desk) -> Reading:
    """Cutting into clauses can take a size for a quantity, so a row that is spelled out is also read word for word."""
    text = spelled_out(message, estimate)
    if has("clauses.plain_order", text):
        return Reader(message, estimate, None, desk).read(cue)
    gist = gist_of(text, estimate, desk)
    found = _by_its_gist(message, gist, estimate, cue, desk)
    core = without_preamble(text, estimate, desk)
    if gist is None and core == text:
        return found
    literal = Reader(message, estimate, None, desk, Gist(rest=core))
    if not (literal.spells_a_row and (items := _items_after(spelled := literal.read(cue), estimate, desk))):
        return found
    priced = _items_after(found, estimate, desk)
    new = items - {line.entity_id for line in estimate.lines}
    return found if priced and new <= priced else replace(spelled, claim=Claim.OWNS)


def _by_its_gist(message: Text, gist: Gist | None, estimate: Estimate, cue: Cue, desk: Desk) -> Reading:
    if gist is None or gist.edits or gist.rest:
        found = Reader(message, estimate, None, desk, gist).read(cue)
        is_ours = (gist and gist.edits) or (found.claim and is_site_talk(message.spaced))
        return replace(found, claim=Claim.OWNS) if is_ours else found
    return _aside(Reader(message, estimate, None, desk).read(cue), gist, is_site_talk(message.spaced))


def _items_after(found: Reading, before: Estimate, desk: Desk) -> set[str | None]:
    """None of them if the reading leaves something to ask."""
    edits = [command for command in found.commands if isinstance(command, Set | Clear)]
    after = Estimate.model_validate(edited(before.values(), edits))
    asks = any(isinstance(command, Clarify) for command in found.commands)
    is_priced = not asks and all(desk.is_ready(line, after) for line in after.lines)
    return {line.entity_id for line in after.lines} if is_priced else set()


def _aside(literal: Reading, gist: Gist, is_of_the_site: bool) -> Reading:
    """A question in it is still answered, where the answer changes nothing."""
    claim = Claim.OWNS if is_of_the_site else literal.claim
    edits = any(isinstance(command, Set | Clear | Clarify) for command in literal.commands)
    if not edits and literal.intent not in (Intent.CLARIFY_NEEDED, Intent.MODIFY_REQUEST) and literal.claim:
        return replace(literal, claim=claim)
    if not (literal.claim or is_of_the_site):
        return literal
    return reading([*map(Inform, [*gist.notes, notices.ASIDE])], IntentAnalysis(intent=Intent.FOLLOWUP), claim)
