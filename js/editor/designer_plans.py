"""Best play, in the shapes that the page shows."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from tabledice import Plan
from tabledice._text.words import plain_or_text, value_text
from tabledice._values.plain import number_text
from tabledice.vtt._results import Data

_MOST_DECISIONS = 5_000
_LONGEST_FRACTION = 24


def strategy(plan: Plan[Any, Any]) -> Data:
    """What the plan is worth, and its table."""
    question = plan._solution.question
    aim = "lowest" if question.minimize else "highest"
    whose = "" if question.player is None else f" for {value_text(question.player)}"
    rows = plan.table().rows
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return {
        "summary": f"The {aim} mean score{whose} is {_figure(plan.value, exactly=True)}.",
        "columns": columns,
        "rows": [
            [_figure(row[name]) if name in row else "" for name in columns]
            for row in rows[:_MOST_DECISIONS]
        ],
        "more": len(rows[_MOST_DECISIONS:]),
    }


def choice_needed(plan: Plan[Any, Any], faces: list[Any], choices: list[Any]) -> Data:
    """The choice that these faces and choices lead to, with what each option is worth."""
    advice = plan.advice(faces=faces, choices=choices)
    decision = advice.decision
    who = "Choose" if decision.by is None else f"{value_text(decision.by)} chooses"
    options = [
        {
            "value": plain_or_text(option),
            "text": value_text(option),
            "worth": _figure(worth),
            "best": option == advice.best,
        }
        for option, worth in advice.values.items()
    ]
    text = f"{who}: {decision.label}" if decision.label else who
    return {"choice_needed": {"text": text, "options": options}}


def _figure(value: object, *, exactly: bool = False) -> str:
    if not isinstance(value, Fraction | float):
        return value_text(value)
    rounded, exact = f"{float(value):.5g}", number_text(value) if type(value) is Fraction else ""
    is_worth_adding = exactly and "/" in exact and len(exact) <= _LONGEST_FRACTION
    return f"{exact}, or {rounded}" if is_worth_adding else rounded
