"""Built-in mechanics and games by name, and arguments read from text or JSON."""

from tabledice._catalog.names import (
    builtin_games,
    builtin_mechanics,
    find_game,
    find_mechanic,
    is_name,
    mechanic_from,
)
from tabledice._catalog.recipes import Recipe, gives_mechanic, summary_of
from tabledice._catalog.values import Reader, read_number, read_variable

__all__ = [
    "Reader",
    "Recipe",
    "builtin_games",
    "builtin_mechanics",
    "find_game",
    "find_mechanic",
    "gives_mechanic",
    "is_name",
    "mechanic_from",
    "read_number",
    "read_variable",
    "summary_of",
]
