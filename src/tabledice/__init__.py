"""Tabletop dice mechanics: write one once, then roll it, count its exact odds and replay it."""

from typing import TYPE_CHECKING

from tabledice import (
    _explain,  # noqa: F401 - it registers how terms are made
    _shortcuts,  # noqa: F401 - and this, which rolls are quick
)
from tabledice._dice.base import Mechanic, constant, together
from tabledice._dice.dice import (
    Die,
    coin,
    d,
    d4,
    d6,
    d8,
    d10,
    d12,
    d20,
    d100,
    fudge,
    pick,
    shuffled,
)
from tabledice._limits import Limits
from tabledice._odds.distribution import Distribution
from tabledice._plans.plans import BestOption, Plan, solve
from tabledice._pools.decks import Deck
from tabledice._pools.playing_cards import Card, playing_cards
from tabledice._pools.pools import Pool, fold_together, pool
from tabledice._pools.reading import Reading
from tabledice._procedures.decorator import mechanic
from tabledice._procedures.loops import Loop, repeat
from tabledice._procedures.roller import Roller
from tabledice._rolls.choices import Decision
from tabledice._rolls.rolled import RolledDie
from tabledice._rolls.rolls import Roll
from tabledice._rolls.sources import DiceSource, SeededDice, SystemDice
from tabledice._rolls.terms import Term
from tabledice._values.conditions import Threshold, above, at_least, at_most, below, one_of
from tabledice._values.symbols import Symbols
from tabledice.errors import (
    ChoiceNeeded,
    DiceNeeded,
    Hidden,
    IllegalAction,
    LimitExceeded,
    NotationError,
    TableDiceError,
    TableDiceWarning,
)

__all__ = [
    "BestOption",
    "Card",
    "ChoiceNeeded",
    "Decision",
    "Deck",
    "DiceNeeded",
    "DiceSource",
    "Die",
    "Distribution",
    "Hidden",
    "IllegalAction",
    "LimitExceeded",
    "Limits",
    "Loop",
    "Mechanic",
    "NotationError",
    "Plan",
    "Pool",
    "Reading",
    "Roll",
    "RolledDie",
    "Roller",
    "SeededDice",
    "Strategy",
    "Symbols",
    "SystemDice",
    "TableDiceError",
    "TableDiceWarning",
    "Term",
    "Threshold",
    "above",
    "at_least",
    "at_most",
    "below",
    "coin",
    "constant",
    "d",
    "d4",
    "d6",
    "d8",
    "d10",
    "d12",
    "d20",
    "d100",
    "fold_together",
    "fudge",
    "mechanic",
    "one_of",
    "parse",
    "pick",
    "playing_cards",
    "pool",
    "repeat",
    "shuffled",
    "solve",
    "together",
]

if TYPE_CHECKING:
    from tabledice import primitives as primitives
    from tabledice import readings as readings
    from tabledice._plans.strategies import Strategy
    from tabledice.notation import parse
else:
    _HOMES = {"parse": "tabledice.notation", "Strategy": "tabledice._plans.strategies"}

    def __getattr__(name):
        """Load on first use what neither a roll, a count nor a solve needs."""
        from importlib import import_module

        if name in ("primitives", "readings"):
            return import_module(f"tabledice.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'tabledice' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOMES[name]), name)
        return globals()[name]
