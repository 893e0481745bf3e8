"""The model's part in a tax or labor turn: reading what the rules could not, and explaining a result."""

import json
from collections.abc import Callable
from contextlib import suppress

from mundap.dialogue.engine import Reply
from mundap.dialogue.explanations import is_grounded
from mundap.dialogue.proposals import Proposal
from mundap.dialogue.second_reading import SecondReading
from mundap.markdown.links import LinkFilter
from mundap.prompts import instructions, tagged
from mundap_shared.errors import MundapError
from mundap_shared.model import Prompt, Session, Speech, Tier

READING_SECONDS = 12
EXPLAINING_SECONDS = 30
EXPLANATION_CHARS = 3_000


def improved(turn: SecondReading, session: Callable[[], Session]) -> Reply:
    """Whatever goes wrong with the model, the rules' reply stands."""
    with suppress(MundapError):
        if turn.explains:
            return _explained(turn, session())
        proposal = session().extract(_reading_prompt(turn), Proposal)
        reply = turn.with_proposal(proposal)
        if proposal.asks_about_result and reply is turn.reply and turn.only_asks:
            return _explained(turn, session())
        return reply
    return turn.reply


def _reading_prompt(turn: SecondReading) -> Prompt:
    slots = "\n\n".join(f"Slots of {name}:\n{checker.glossary(turn.today)}" for name, checker in turn.checkers.items())
    asked, metadata = turn.asked, turn.reply.metadata
    options = [f"{number}. {choice.text}" for number, choice in enumerate(asked.choices, 1)] if asked else []
    request = tagged(
        today=str(turn.today),
        known=_json({metadata.skill: metadata.collected_parameters}) if metadata.skill else None,
        open_question="\n".join([asked.text, *options]) if asked else None,
        unread=", ".join(turn.unread),
        message=turn.message,
    )
    system = (f"{instructions('second_reading')}\n\n{slots}",)
    return Prompt(Tier.FAST, system, (Speech("user", request),), 2_000, seconds=READING_SECONDS, retries=0)


def _explained(turn: SecondReading, session: Session) -> Reply:
    rendered = turn.recapped()
    checker = turn.checkers[rendered.metadata.skill or ""]
    calculation = checker.abridged(rendered.metadata.calculation or {})
    request = tagged(calculation=_json(calculation), rules_answer=rendered.text, question=turn.message)
    system = (instructions("explanation"),)
    prompt = Prompt(Tier.STANDARD, system, (Speech("user", request),), 3_000, "low", EXPLAINING_SECONDS, retries=0)
    with suppress(MundapError):
        text = LinkFilter(()).apply("".join(session.stream(prompt))).strip()
        rules = checker.law(rendered.metadata.collected_parameters, turn.today)
        if 0 < len(text) <= EXPLANATION_CHARS and is_grounded(text, [calculation, rendered.text, rules], turn.today):
            return turn.with_explanation(text)
    return rendered


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
