"""A chat turn. One that the rules settle is one batch read, the dialogue engine and one conditional transaction."""

import time
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from mundap.dialogue.engine import Engine, Reply
from mundap.dialogue.second_reading import SecondReading
from mundap.dialogue.state import DialogueState
from mundap.store.addresses import RATES_INDEX, TopicSpace
from mundap.store.transaction import Transaction, transact
from mundap.usecases import report_chat
from mundap.usecases.checkers import checkers
from mundap.usecases.idempotency import Idempotency
from mundap.usecases.model_turn import ModelTurn
from mundap.usecases.report_chat import Material
from mundap.usecases.skills import dialogue_engine
from mundap.usecases.turns import Answer, Asked, TurnLog, Utterance
from mundap_shared import limits
from mundap_shared.answering import Answering
from mundap_shared.deadline import Deadline
from mundap_shared.errors import MundapError, invalid
from mundap_shared.frozen import replace
from mundap_shared.ports import Services
from mundap_shared.records import Json
from mundap_shared.wire.topics import Turn
from mundap_shared.wire.usage import Usage

if TYPE_CHECKING:
    from mundap.labor.book import Book

HISTORY_WINDOW = 10
MODEL_SECONDS = 45
"""For a second reading and an explanation together. A function that dies holds its topic no longer."""


def take_turn(
    services: Services,
    space: TopicSpace,
    utterance: Utterance,
    material: Material,
    idempotency: Idempotency,
    deadline: Deadline,
) -> Answering:
    log = TurnLog(services, space, utterance, idempotency, create=True)
    today, started = services.clock.today(), time.monotonic()

    def attempt(tx: Transaction) -> Answering:
        tx.prefetch(*log.addresses, unguarded=RATES_INDEX)
        book = partial(_book, services, tx)
        engine = dialogue_engine(book)
        _check_skill(utterance.skill, *engine.skill_names, report_chat.SKILL)
        sent_a_report = report_chat.is_sent(utterance, material)
        asked = log.ask(tx, dict if sent_a_report else partial(_dialogue_from_client, services, engine, utterance))
        if isinstance(asked, Turn):
            return Answering.of(asked)
        if report_chat.applies(asked.topic, utterance, material):
            turn = ModelTurn(tx, services, log, asked, deadline)
            return turn.answering(report_chat.answer(services, turn, utterance, material))

        before = DialogueState.model_validate(asked.topic.dialogue)
        reply = engine.respond(before, utterance.text, today, utterance.skill)
        second = SecondReading(engine, checkers(book), before, utterance.text, reply, today, utterance.skill)
        if (second.explains or second.unread) and (helped := _if_allowed(tx, services, log, asked, deadline)):
            return helped.answering(_with_the_model(helped, second))
        usage = Usage(latency_ms=round((time.monotonic() - started) * 1000))
        return Answering.of(log.answer(tx, asked, _answer(reply), usage))

    return transact(services, attempt)


def _check_skill(skill: str | None, *offered: str) -> None:
    if skill is not None and skill not in offered:
        raise invalid({"skill": f"{', '.join(offered)} 중 하나여야 합니다."})


def _book(services: Services, tx: Transaction) -> "Book":
    from mundap.usecases.rates import book_of

    return book_of(services.blobs, tx.get(RATES_INDEX))


def _if_allowed(
    tx: Transaction, services: Services, log: TurnLog, asked: Asked, deadline: Deadline
) -> ModelTurn | None:
    """Without a key, or past the budget, the rules answer alone."""
    try:
        return ModelTurn(tx, services, log, asked, deadline.within(MODEL_SECONDS))
    except MundapError:
        return None


def _with_the_model(turn: ModelTurn, second: SecondReading) -> Iterator[str | Turn]:
    from mundap.usecases.second_reading import improved

    with turn:
        reply = replace(improved(second, lambda: turn.session), watch=second.reply.watch)
        yield from Answering.of(turn.finish(_answer(reply))).events


def _answer(reply: Reply) -> Answer:
    watch = {} if reply.watch is None else {"watch": reply.watch}
    return Answer(reply.text, reply.metadata, reply.document, changes={"dialogue": reply.state.stored(), **watch})


def _dialogue_from_client(services: Services, engine: Engine, utterance: Utterance) -> Json:
    state, today = DialogueState(), services.clock.today()
    for text in [text for role, text in utterance.history if role == "user"][-HISTORY_WINDOW:]:
        if len(text) <= limits.CHAT_MESSAGE_CHARS:
            state = engine.respond(state, text, today, utterance.skill).state
    return engine.resume(state, utterance.context, today).stored()
