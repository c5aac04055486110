"""The methods `roll`, `odds` and `solve`."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from tabledice import Distribution, Limits, Mechanic
from tabledice._catalog import (
    Reader,
    Recipe,
    builtin_mechanics,
    is_name,
    mechanic_from,
    read_variable,
)
from tabledice._limits import Budget
from tabledice._odds.distribution import total_of, weights_of
from tabledice._plans.pauses import pause_of
from tabledice.errors import ChoiceNeeded, DiceNeeded, InvalidType, LimitExceeded
from tabledice.play import expect
from tabledice.vtt import _params as params
from tabledice.vtt._results import (
    Data,
    best_option_of,
    choice_needed,
    dice_needed,
    rendered,
    strategy_of,
)
from tabledice.vtt._tables import for_games
from tabledice.vtt._wire import write_message

# Any argument may be notation, which takes a roll of its own to check.
_LONGEST_ARGUMENTS = 2_000


class Mechanics:
    """Dice notation, the built-in mechanics and the host's own."""

    def __init__(
        self,
        own: Mapping[str, Callable[..., Mechanic[Any]] | Mechanic[Any]],
        limits: Limits,
        functions: Mapping[str, Callable[..., object]] | None,
    ) -> None:
        if not isinstance(own, Mapping) or not all(
            isinstance(name, str) and (isinstance(made, Mechanic) or callable(made))
            for name, made in own.items()
        ):
            raise InvalidType(
                'mechanics maps names to mechanics or to functions that give one: {"heist": heist}.'
            )
        self._own = {name: Recipe(name, made) for name, made in own.items()}
        self._limits = limits
        self._functions = functions
        Reader(functions=functions).notation("1")  # A name that cannot be called is refused now.

    def described(self) -> list[Data]:
        return [recipe.describe() for recipe in (builtin_mechanics() | self._own).values()]

    def roll(self, given: params.Roll) -> Data:
        seed = params.seed_of(given.seed)
        expect(seed is None or given.faces is None, "faces", "give these or a seed, not both.")
        name, used = given.expression.strip(), seed
        limits = for_games(self._limits) if is_name(name) else self._limits
        if seed is None and given.faces is None and (is_name(name) or name in self._own):
            # A choice is answered by calling again, which must give the same dice.
            used = os.urandom(16).hex()
        mechanic = self._mechanic(given)
        try:
            roll = mechanic.roll(
                seed=used, faces=given.faces, choices=given.choices or None, limits=limits
            )
        except DiceNeeded as needed:
            return dice_needed(needed)
        except ChoiceNeeded:
            pause = pause_of(mechanic, used, given.faces, given.choices or (), limits)
            return choice_needed(pause, given.render) | ({} if used is None else {"seed": used})
        seeded = {} if seed is None else {"seed": seed}
        return roll._plain() | seeded | rendered(roll, given.render)

    def odds(self, given: params.Odds) -> Data:
        odds = self._mechanic(given).odds(limits=self._limits)
        _check_writable(odds, self._limits)
        return odds._json() | rendered(odds, given.render)

    def solve(self, given: params.Solve) -> Data:
        from tabledice.design._scores import plan_for, value_json

        where = params.table_of(given.where, "where")
        has_table = bool(given.table or where)
        plan = plan_for(
            self._mechanic(given),
            score=given.score,
            minimize=bool(given.minimize),
            player=given.player,
            exact=given.exact is not False,
            limits=self._limits,
            for_table=has_table,
        )
        result = value_json(plan)
        if given.faces is not None or given.choices is not None:
            try:
                advice = plan.advice(faces=given.faces or (), choices=given.choices or ())
            except DiceNeeded as needed:
                return dice_needed(needed)
            result["advice"] = best_option_of(advice)
        if given.odds:
            odds = plan.odds(limits=self._limits)
            _check_writable(odds, self._limits)
            result["odds"] = odds._json()
        return result | (strategy_of(plan.table().where(where)) if has_table else {})

    def _mechanic(self, given: params.Expression) -> Mechanic[Any]:
        arguments = params.table_of(given.arguments, "arguments")
        if len(write_message(arguments)) > _LONGEST_ARGUMENTS:
            message = f"The arguments may have at most {_LONGEST_ARGUMENTS:,} characters."
            raise LimitExceeded(message, "arguments")
        variables = _numbers(params.table_of(given.variables, "variables"))
        dialect = "default" if given.dialect is None else given.dialect
        reader = Reader(dialect, variables, json=True, functions=self._functions)
        reader.notation("1")  # A mistyped dialect is refused even if no notation is read.
        expect(given.expression.strip(), "expression", "give dice such as 2d6+3, or a name.")
        if recipe := self._own.get(given.expression.strip()):
            return recipe.make(arguments, reader)
        return mechanic_from(given.expression, arguments, reader)


def _numbers(value: Any) -> Any:
    """Variables, with the numbers that had to travel as text read back."""
    if isinstance(value, Mapping):
        return {name: _numbers(item) for name, item in value.items()}
    return read_variable(value) if isinstance(value, str) else value


def _check_writable(odds: Distribution[Any], limits: Limits) -> None:
    """Refuse odds that were quick to count, but whose fractions would be slow to write out."""
    bits = total_of(odds).bit_length()
    budget = Budget(limits)
    try:
        budget.spend(len(odds) * (40 + _fraction_work(bits)))
        denominator = 1
        for value in weights_of(odds):
            if not isinstance(value, int):
                budget.spend(300)
            if isinstance(value, Fraction):  # The mean is summed over their common denominator.
                denominator = math.lcm(denominator, value.denominator)
                budget.spend((bits + denominator.bit_length()) // 30)
    except LimitExceeded:
        raise LimitExceeded(
            f"The exact odds are too long to send: {len(odds):,} outcomes, with chances of up to "
            f"{math.ceil(bits * math.log10(2)):,} digits. Use fewer dice, or compare the total "
            "with a number, as in (10d6)>=40.",
            "reply",
        ) from None


def _fraction_work(bits: int) -> int:
    """The work in reducing one fraction and writing it in decimal; both are quadratic."""
    return bits // 10 + bits**2 // 30_000
