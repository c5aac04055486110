"""Tabletop dice mechanics: write one once, then roll it, count its exact odds and replay it."""

from typing import TYPE_CHECKING

from tabledice._dice import explain as _explain  # noqa: F401 - it registers how terms are made
from tabledice._dice import shortcuts as _shortcuts  # noqa: F401 - and this, which rolls are quick
from tabledice._dice.base import Mechanic, constant, together
from tabledice._dice.choices import Decision
from tabledice._dice.decks import Deck
from tabledice._dice.decorator import mechanic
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
from tabledice._dice.loops import Loop, repeat
from tabledice._dice.plans import BestOption, Plan, solve
from tabledice._dice.playing_cards import Card, playing_cards
from tabledice._dice.pools import Pool, fold_together, pool
from tabledice._dice.reading import Reading
from tabledice._dice.rolled import RolledDie
from tabledice._dice.roller import Roller
from tabledice._dice.rolls import Roll
from tabledice._dice.sources import DiceSource, SeededDice, SystemDice
from tabledice._dice.terms import Term
from tabledice._limits import Limits
from tabledice._odds.distribution import Distribution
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
    from tabledice._dice.strategies import Strategy
    from tabledice.notation import parse
else:
    _HOMES = {"parse": "tabledice.notation", "Strategy": "tabledice._dice.strategies"}

    def __getattr__(name):
        """Load on first use what neither a roll, a count nor a solve needs."""
        from importlib import import_module

        if name in ("primitives", "readings"):
            return import_module(f"tabledice.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'tabledice' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOMES[name]), name)
        return globals()[name]
