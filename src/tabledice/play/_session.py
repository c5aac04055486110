"""One game in progress: its state, its dice and its log."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Generic

from tabledice import Distribution, Limits, Mechanic, SeededDice
from tabledice._records.faults import offer, reported_as
from tabledice._values.plain import integer, number_text, shown
from tabledice.errors import (
    BadSave,
    Hidden,
    IllegalAction,
    InvalidType,
    StaleAction,
)
from tabledice.play._advice import Advice
from tabledice.play._choices import no_open_choice
from tabledice.play._files import FilePath, read_text, write_atomically
from tabledice.play._game import Game, SetupT, checked_game
from tabledice.play._log import (
    DiceRequest,
    Entry,
    Record,
    Undone,
)
from tabledice.play._moves import Action, Event, Result, StateT, Step
from tabledice.play._outlook import Outlook, summarise
from tabledice.play._progress import Faces, Progress, face_list
from tabledice.play._saves import dump, restore
from tabledice.play._secrets import masked_places


class Session(Generic[StateT]):
    """Runs any `Game`, from its `setup` or else its example table.

    A `seed` fixes the dice. `faces` gives the set-up roll from table dice, as in `Mechanic.roll`.
    Whatever takes a player's name is safe to show to that player, and None is an onlooker.
    `state` and saves hold every secret, and are for the host alone.
    """

    def __init__(
        self,
        game: Game[SetupT, StateT],
        setup: SetupT | Mapping[str, Any] | None = None,
        *,
        seed: int | str | None = None,
        faces: Faces | None = None,
        limits: Limits | None = None,
    ) -> None:
        checked_game(game)
        if seed is not None:
            SeededDice(seed)  # Refuses what is no seed.
        self._now: Progress[StateT] = Progress(
            game=game,
            limits=limits,
            setup=game.example() if setup is None else game.read_setup(setup),
            seed=number_text(seed) if isinstance(seed, int) else seed,
        )
        self._now.begin(faces)

    @property
    def game(self) -> Game[Any, StateT]:
        """The rules being played."""
        return self._now.game

    @property
    def state(self) -> StateT:
        """The whole state, secrets included."""
        state: StateT = self._now.state
        return state

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone at the table, in seat order."""
        return tuple(self.game.players(self.state))

    @property
    def revision(self) -> int:
        """A count, from 0, of every change: each action, answer and undo. It never goes back."""
        return self._now.revision

    @property
    def dice_needed(self) -> DiceRequest | None:
        """The table dice that the game is waiting for, if any."""
        return self._now.pending.request if self._now.pending else None

    def result(self) -> Result | None:
        """How the game ended, or None while it goes on."""
        return self.game.result(self.state)

    def to_act(self) -> tuple[str, ...]:
        """The players who have a legal action, beginning with whom to ask first."""
        return () if self.dice_needed else tuple(self.game.to_act(self.state))

    def view(self, player: str | None) -> StateT:
        """The state as `player` sees it."""
        self._check_viewer(player)
        return self.game.view(self.state, player)

    def legal_actions(self, player: str) -> tuple[Action[StateT], ...]:
        """What `player` may do now."""
        self._check_player(player)
        return () if self.dice_needed else tuple(self.game.legal_actions(self.state, player))

    def log(self, player: str | None = None, *, since: int = -1) -> list[Entry]:
        """What `player` has seen happen after the revision `since`."""
        self._check_viewer(player)
        since = integer(since, "since")
        return [self._entry(record, player) for record in self._now.records_since(since)]

    def preview(self, player: str, action: object) -> Distribution[Step[StateT]]:
        """The exact odds of what the action would do, worked out on the player's own view.

        Raises `Hidden` if they depend on another's secret.
        """
        with no_open_choice():
            steps = self._as_seen(player, action).odds(limits=self._now.limits)
        return steps.map(lambda step: self._masked(step, player))

    def outlook(self, player: str, action: object) -> Outlook:
        """A preview in brief, on a budget small enough to give one for every legal action."""
        try:
            effect = self._as_seen(player, action)
        except Hidden:
            return Outlook("hidden")
        return summarise(effect.map(lambda step: self._told(step.events, player)), self._now.limits)

    def advice(self, player: str) -> Advice[StateT] | None:
        """What the game advises `player` to do now, from their own view, if it has advice."""
        actions = self.legal_actions(player)
        return self.game.advice(self.view(player), player, actions) if actions else None

    def act(
        self,
        player: str,
        action: object,
        *,
        faces: Faces | None = None,
        revision: int | None = None,
    ) -> Entry:
        """Take an action, or its JSON form, and return the entry that the player sees for it.

        With `faces` the dice are the table's. If there are too few (start with none), the action
        is committed and `DiceNeeded` is raised: go on with `answer`. With the `revision` that
        the player last saw, a stale or repeated action raises `StaleAction`.
        """
        self._check_player(player)
        self._check_fresh(player, revision)
        chosen = self.game.read_action(action)
        if self._now.pending:
            more = face_list(self._now.pending.new_faces(player, chosen, faces))
            return self._entry(self._now.play(player, chosen, more), player)
        return self._entry(self._now.act(player, chosen, faces), player)

    def answer(self, faces: Faces, *, revision: int | None = None) -> Entry:
        """Give the dice that `dice_needed` asks for. Raises `DiceNeeded` if more are needed.

        It returns the entry as the player who threw them sees it.
        """
        self._check_fresh(None, revision)
        if (waiting := self._now.pending) is None:
            raise IllegalAction("The game is not waiting for dice.")
        record = self._now.play(waiting.player, waiting.action, face_list(faces))
        return self._entry(record, waiting.request.player)

    def undo(self, *, force: bool = False) -> None:
        """Take back the last action, unless it rolled dice or revealed a secret.

        The host may `force` it. The log then says so, and the next dice are new ones.
        """
        self._now.undo(force)

    def replay(self) -> StateT:
        """The state that the rules give when the log is played again with its recorded dice."""
        return self._now.replayed()[-1][1]

    def to_json(self) -> str:
        """The save, as text."""
        return dump(self._now)

    def save(self, path: FilePath) -> None:
        """Write the save to a file. A write that fails leaves the last one unharmed."""
        write_atomically(path, self.to_json() + "\n")

    @staticmethod
    def from_json(
        game: Game[Any, StateT], text: str, *, limits: Limits | None = None
    ) -> Session[StateT]:
        """The session that `to_json` wrote. Raises `BadSave`."""
        with reported_as(BadSave, "Cannot load the save"):
            return Session._restored(game, text, limits)

    @staticmethod
    def load(
        game: Game[Any, StateT], path: FilePath, *, limits: Limits | None = None
    ) -> Session[StateT]:
        """The session that `save` wrote. Raises `BadSave`."""
        with reported_as(BadSave, f"Cannot load {path}"):
            return Session._restored(game, read_text(path), limits)

    def __repr__(self) -> str:
        return f"<Session of {self.game.name} at revision {self.revision}>"

    @staticmethod
    def _restored(game: Game[Any, StateT], text: str, limits: Limits | None) -> Session[StateT]:
        session: Session[StateT] = object.__new__(Session)
        session._now = restore(checked_game(game), text, limits)
        return session

    def _as_seen(self, player: str, action: object) -> Mechanic[Step[StateT]]:
        self._check_player(player)
        if self._now.pending:
            raise self._now.pending.refusal()
        chosen = self.game.read_action(action)
        return self.game.apply(self.view(player), player, chosen)

    def _told(self, events: tuple[Event, ...], player: str | None) -> tuple[Event, ...]:
        seen = (
            event if isinstance(event, Undone) else self.game.view_event(event, player)
            for event in events
        )
        return tuple(event for event in seen if event is not None)

    def _masked(self, step: Step[StateT], player: str) -> Step[StateT]:
        return Step(self.game.view(step.state, player), self._told(step.events, player))

    def _entry(self, record: Record, player: str | None) -> Entry:
        action = record.action if player == record.player else None
        events = self._told(record.events, player)
        return Entry(record.revision, record.player, action, events, record.dice, record.undone)

    def _check_viewer(self, player: str | None) -> None:
        if player is not None:
            self._check_player(player)

    def _check_player(self, player: str) -> None:
        if player not in self.players:
            raise IllegalAction(f"There is no player {player!r}.{offer(player, self.players)}")

    def _check_fresh(self, player: str | None, revision: int | None) -> None:
        """Others' sealed choices make nothing stale, so all may bid from the same revision."""
        if revision is None:
            return
        if type(revision) is not int:
            raise InvalidType(f"A revision is a whole number, not {revision!r}.")
        missed = self._now.records_since(revision)
        all_sealed = player is not None and all(
            record.player not in (player, None)
            and record.events
            and not record.faces
            and all(map(masked_places, self._told(record.events, player)))
            for record in missed
        )
        if revision != self.revision and not (
            all_sealed and revision + len(missed) == self.revision
        ):
            raise StaleAction(
                f"That was chosen at revision {shown(revision)}, and the game is now at "
                f"{self.revision}. Look again, then choose."
            )
