"""The variants of a comparison, as quick replies that make one of them the stored case."""

from collections.abc import Sequence

from mundap.dialogue.state import Choice, Question
from mundap.tax.what_if import OFFERS


def with_offers(question: Question | None, offers: Sequence[Choice]) -> Question | None:
    """Any quick reply moves on from the comparison."""
    if question:
        choices = (*question.choices, *offers)
        return question.model_copy(update={"choices": tuple(closing(choice, OFFERS) for choice in choices)})
    if not offers:
        return None
    as_it_is = Choice(label="원래 조건 그대로", text="원래 조건 그대로 할게요", values={OFFERS: None})
    return Question(
        slot="scenario",
        text="어느 조건으로 이어 갈까요?",
        reason="고르지 않으시면 원래 조건이 그대로 남아요. 다른 경우를 더 물어보셔도 돼요.",
        choices=(*(closing(offer, OFFERS) for offer in offers), as_it_is),
        if_unknown="원래 조건을 그대로 둘게요.",
    )


def closing(choice: Choice, slot: str) -> Choice:
    """One without values is read like a typed message, which closes what it should."""
    return choice.model_copy(update={"values": choice.values | {slot: None}}) if choice.values else choice
