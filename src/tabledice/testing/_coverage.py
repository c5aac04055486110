"""What the games played by a check have reached, and what they have not."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tabledice._text.words import listed
from tabledice.play import Game, Session


class Unreached(UserWarning):
    """`check_game` never met these `actions`, `events` and `endings`, so they went unchecked.

    Each is a tuple of names. If a game lists no `endings` and never ended, they are `("any",)`.
    """

    def __init__(
        self, game: str, actions: Sequence[str], events: Sequence[str], endings: Sequence[str]
    ) -> None:
        super().__init__(game, actions, events, endings)
        self.actions, self.events, self.endings = tuple(actions), tuple(events), tuple(endings)

    def __str__(self) -> str:
        endings = [repr(ending) for ending in self.endings]
        parts = [
            f"the {kind}{'s' * (len(names) > 1)} {listed(names)}"
            for kind, names in (("action", self.actions), ("event", self.events))
            if names
        ]
        if self.endings == (_ANY,):
            parts.append("an ending")
        elif endings:
            parts.append(f"the ending{'s' * (len(endings) > 1)} {listed(endings)}")
        return (
            f"Checking {self.args[0]} never reached {'; '.join(parts)}. "
            "Try another setup, or more games and max_actions."
        )


_ANY = "any"


class Coverage:
    """The classes of action and event, and the endings, that are still to be met."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game
        self.wanted: set[object] = {*game.actions, *game.events, *(game.endings or [_ANY])}

    def news(self, session: Session[Any]) -> set[object]:
        """What the session's last step was the first to reach."""
        record = session._now.log[-1]
        met: set[object] = {type(record.action), *map(type, record.events)}
        if (result := session.result()) is not None:
            met |= {_ANY, *(words for words in self.game.endings if words in result.summary)}
        return met & self.wanted

    def note(self, session: Session[Any]) -> None:
        self.wanted -= self.news(session)

    def unreached(self) -> Unreached:
        game, wanted = self.game, self.wanted
        return Unreached(
            game.name,
            [kind.__name__ for kind in game.actions if kind in wanted],
            [kind.__name__ for kind in game.events if kind in wanted],
            [words for words in game.endings or [_ANY] if words in wanted],
        )
