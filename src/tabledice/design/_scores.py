"""Best play for the command line and JSON-RPC, where a score is text and a target may be a plan."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tabledice import Distribution, Limits, Loop, Mechanic, Plan
from tabledice._plans.plans import solved
from tabledice._plans.solutions import Question
from tabledice._text.parts import is_quantity
from tabledice._text.words import plain_or_text, value_text
from tabledice._values.plain import plain
from tabledice.design._measures import ROUNDS, Unmet, measured
from tabledice.errors import InvalidValue


class _Written:
    """A field or a condition, as a function of the value."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._unmet: list[Unmet | None] = []

    def __call__(self, value: object) -> object:
        found = measured(Distribution({value: 1}), self._text)
        if not isinstance(found.result, Distribution):
            raise InvalidValue(
                f"A score is a field or a condition, and {self._text[:100]} is a statistic."
            )
        self._unmet.append(found.unmet)
        (score,) = found.result
        if not is_quantity(score):
            raise InvalidValue(
                f"A score is a number, or true or false, but {self._text[:100]} can be "
                f"{value_text(score)}. Make it a condition, as in {self._text[:100]}="
                f"{value_text(score)}."
            )
        return score

    def check(self) -> None:
        """A word that no value ever has is more likely a slip than a score of nothing."""
        if self._unmet and all(self._unmet):
            unmet = [each for each in self._unmet if each]
            known = dict.fromkeys(name for each in unmet for name in each.known)
            raise Unmet(unmet[0].symbol, tuple(known)[:20]).error()


def plan_for(
    target: Mechanic[Any],
    *,
    score: str | Callable[[Any], Any] | None,
    minimize: bool,
    player: object,
    exact: bool,
    limits: Limits,
    for_table: bool,
) -> Plan[Any, Any]:
    """A target that is a plan already keeps its own question, but for what is given here."""
    question = Question(target, None, False, None, True, limits)
    if isinstance(target, Plan):
        question = target._solution.question
        if score is None and player is None and minimize <= question.minimize:
            return target
    if isinstance(score, str) and score.strip() == ROUNDS:
        question, score = (
            question._replace(mechanic=_rounds_of(question.mechanic), score=None),
            None,
        )
    function = _Written(score) if isinstance(score, str) else score
    question = question._replace(
        score=function or question.score,
        minimize=minimize or (question.minimize and score is None),
        player=question.player if player is None else player,
        exact=exact and question.exact,
    )
    plan = solved(question, with_situations=for_table)
    if isinstance(function, _Written):
        function.check()
    return plan


def value_json(plan: Plan[Any, Any]) -> dict[str, Any]:
    solution = plan._solution
    return {
        "value": plain(plan.value),
        "is_chance": solution.is_chance,
        "approximate": solution.notes.approximate,
        "players": list(map(plain_or_text, solution.players)),
    }


def _rounds_of(mechanic: Mechanic[Any]) -> Mechanic[int]:
    if not isinstance(mechanic, Loop):
        raise InvalidValue(f"Only a loop, made by repeat(), has {ROUNDS}.")
    return mechanic.rounds()
