"""What planning keeps in the form beside the case, and how that changes where the form stands."""

from dataclasses import replace
from datetime import date

from mundap.dialogue.skill import Review
from mundap.dialogue.state import Choice, Form
from mundap.tax.gift_plans.goals import GOAL, Goal
from mundap.tax.gift_plans.offers import with_offers
from mundap.tax.what_if import OFFERS


def goal_in(form: Form) -> Goal | None:
    """A question that was asked before the case was finished."""
    return Goal.model_validate(stored) if (stored := form.values.get(GOAL)) else None


def offers_in(form: Form) -> list[Choice] | None:
    """Set by a planning answer about a finished case, to the variants that can be adopted, until the case changes."""
    stored = form.values.get(OFFERS)
    return [Choice.model_validate(offer) for offer in stored] if isinstance(stored, list) else None


def with_plans(review: Review, form: Form, today: date) -> Review:
    if (offers := offers_in(form)) is not None:
        # The planning answer stands in for the result, which has not changed.
        return replace(review, text="", question=with_offers(review.question, offers))
    if (goal := goal_in(form)) is None:
        return review
    from mundap.tax.gift_plans.answers import towards

    return towards(goal, review, form, today)
