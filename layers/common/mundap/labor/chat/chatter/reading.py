"""A follow-up to a priced estimate, as commands."""

from mundap.dialogue.commands import Clarify, Clear, Inform, Set
from mundap.dialogue.skill import Claim, Reading
from mundap.korean.text import Text
from mundap.labor.chat import notices
from mundap.labor.chat.chatter.gist import Gist, gist_of
from mundap.labor.chat.chatter.patterns import is_site_talk
from mundap.labor.chat.cues import Cue
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Estimate
from mundap.labor.chat.reader import Reader, spelled_out
from mundap.labor.chat.readings import reading
from mundap_shared.frozen import replace
from mundap_shared.wire.labor_chat import Intent, IntentAnalysis


def read_follow_up(message: Text, estimate: Estimate, cue: Cue, desk: Desk) -> Reading:
    gist = gist_of(spelled_out(message, estimate), estimate, desk)
    if gist is None or gist.edits or gist.rest:
        found = Reader(message, estimate, None, desk, gist).read(cue)
        is_ours = (gist and gist.edits) or (found.claim and is_site_talk(message.spaced))
        return replace(found, claim=Claim.OWNS) if is_ours else found
    return _aside(Reader(message, estimate, None, desk).read(cue), gist, is_site_talk(message.spaced))


def _aside(literal: Reading, gist: Gist, is_of_the_site: bool) -> Reading:
    """A question in it is still answered, where the answer changes nothing."""
    claim = Claim.OWNS if is_of_the_site else literal.claim
    edits = any(isinstance(command, Set | Clear | Clarify) for command in literal.commands)
    if not edits and literal.intent not in (Intent.CLARIFY_NEEDED, Intent.MODIFY_REQUEST) and literal.claim:
        return replace(literal, claim=claim)
    if not (literal.claim or is_of_the_site):
        return literal
    return reading([*map(Inform, [*gist.notes, notices.ASIDE])], IntentAnalysis(intent=Intent.FOLLOWUP), claim)
