"""Signs that a simulation says more about its bots than about its game."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import Any

from tabledice._text.words import counted, listed
from tabledice.design._estimates import Estimate
from tabledice.design._reports import percent
from tabledice.play import Game


def idle_rules(game: Game[Any, Any], reached: Container[str]) -> Iterator[str]:
    """A warning of the classes of action and event whose names were not `reached`, if any."""
    parts = [
        f"the {kind}{'s' * (len(names) > 1)} {listed(names)}"
        for kind, classes in (("action", game.actions), ("event", game.events))
        if (names := [each.__name__ for each in classes if each.__name__ not in reached])
    ]
    if parts:
        yield f"Some rules never came into play, so these figures omit them: {'; '.join(parts)}."


def random_wins(won: Estimate, seats_held: float, *, is_trial: bool) -> Iterator[str]:
    """A warning if random play `won` most games, and more than its share of the seats explains."""
    if (won.low or 0) > max(seats_held, 0.5):
        games = counted(won.games, "game")
        where = f"{games} more, in which it took one seat" if is_trial else f"its {games}"
        yield (
            f"Random play won {percent(won.value)} of {where}. Either the other bots play badly, "
            "or they keep to assumptions that no rule enforces."
        )
