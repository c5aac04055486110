"""Best play, in the shapes that the page shows."""

from __future__ import annotations

from typing import Any

from tabledice import LimitExceeded, Plan
from tabledice._dice.strategies import worth_text
from tabledice._text.words import plain_or_text, value_text
from tabledice.vtt._results import Data

_LARGEST_DENOMINATOR = 10**6


def strategy(plan: Plan[Any, Any]) -> Data:
    """What the plan is worth, and its rules."""
    question, is_chance = plan._solution.question, plan._solution.is_chance
    aim = "lowest" if question.minimize else "highest"
    score = "chance" if is_chance else "mean score"
    whose = "" if question.player is None else f" for {value_text(question.player)}"
    is_short = question.exact and 1 < plan.value.denominator < _LARGEST_DENOMINATOR
    exactly = f", or exactly {plan.value}" if is_short else ""
    worth = f"The {aim} {score}{whose} is {worth_text(plan.value, is_chance)}{exactly}."
    try:
        tables = plan.table()._tables()
    except LimitExceeded as refusal:
        return {"worth": worth, "tables": [], "note": f"The strategy is not shown. {refusal}"}
    note = f"The cost is the {score} lost by taking the next best option once."
    return {"worth": worth, "tables": tables, "note": note if tables else "There is no choice."}


def next_choice(plan: Plan[Any, Any], faces: list[Any], choices: list[Any]) -> Data:
    """The choice that these faces and choices lead to, with what each option is worth."""
    advice = plan.advice(faces=faces, choices=choices)
    decision = advice.decision
    who = "Choose" if decision.by is None else f"{value_text(decision.by)} chooses"
    options = [
        {
            "value": plain_or_text(option),
            "text": value_text(option),
            "worth": worth_text(worth, plan._solution.is_chance),
            "best": option == advice.best,
        }
        for option, worth in advice.values.items()
    ]
    text = f"{who}: {decision.label}" if decision.label else who
    return {"next_choice": {"text": text, "options": options}}
