"""The host's side of a session: rolling for actions, keeping the log, and going back over it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Generic

import attrs

from tabledice import Limits, Mechanic, Roll, SeededDice, SystemDice
from tabledice._rolls.sources import WrongFace
from tabledice._values.plain import plain
from tabledice.errors import (
    BadSave,
    DiceNeeded,
    Hidden,
    IllegalAction,
    InvalidType,
    InvalidValue,
    TableDiceError,
)
from tabledice.play._choices import no_open_choice
from tabledice.play._game import Game
from tabledice.play._log import DiceRequest, Pending, Record, Undone, public_dice, request_for
from tabledice.play._moves import Action, StateT, Step
from tabledice.play._secrets import is_secret, masked_places, watching
from tabledice.play._throwers import thrower

Faces = Sequence[object]


@attrs.define(kw_only=True)
class Progress(Generic[StateT]):
    """A game so far, secrets and all. `rolls` counts the steps that have ever used dice."""

    game: Game[Any, StateT]
    limits: Limits | None
    setup: Any
    seed: str | None
    state: Any = None
    revision: int = -1
    rolls: int = 0
    log: list[Record] = attrs.Factory(list)
    pending: Pending | None = None

    def begin(self, faces: Faces | None) -> None:
        effect = self.game.start(self.setup)
        thrown: list[Any] = []
        try:
            roll = self._roll(effect, faces, thrown)
        except DiceNeeded as needed:
            if len(thrown) > len(faces or ()):  # The items may follow from the secret dice.
                _withhold_items(needed)
            raise
        self._commit(None, None, roll)
        self.game._check_seats(self.state)

    def act(self, player: str, action: Action[StateT], faces: Faces | None) -> Record:
        try:
            with watching() as watch:
                return self.play(player, action, faces)
        except InvalidValue as error:
            if isinstance(error, IllegalAction) or not faces:
                raise
            if not self._used_secret(self.state, player, action, faces, watch.read):
                raise
            fault = error
        # Which faces fit depends on a secret, so a free second try would be a way to read it.
        try:
            self.play(player, action, ())
        except DiceNeeded as needed:
            request = self._request(player, needed)
            raise InvalidValue(f"{fault} The action stands, without them. {request}.") from None
        raise InvalidValue(f"{fault} The action stands, and needed no table dice.")

    def play(self, player: str, action: Action[StateT], faces: Faces | None) -> Record:
        """Resolve the action, or hold it as pending if the table's faces run out."""
        waiting = self.pending
        thrown = list(waiting.faces) if waiting else []
        try:
            with watching() as watch:
                roll = self._roll(self.game.apply(self.state, player, action), faces, thrown)
        except DiceNeeded as needed:
            given = (waiting.given if waiting else ()) + tuple(map(plain, faces or ()))
            if needed.items and (
                action.sealed
                or len(thrown) > len(given)
                or not self._are_open(needed.items, player, action, given)
            ):
                _withhold_items(needed)
            if faces is not None and (faces or not waiting):  # An empty answer changes nothing.
                request = self._request(player, needed)
                self.pending = Pending(request, action, tuple(map(plain, thrown)), given, player)
                self.revision += 1
            raise
        return self._commit(player, action, roll, watch.read)

    def _request(self, player: str, needed: DiceNeeded) -> DiceRequest:
        """Dice that are named for no player, such as a monster's, go to whoever acted."""
        named = thrower(needed)
        if named is not None and named in self.game.players(self.state):
            player = named
        return request_for(player, needed)

    def _are_open(
        self, items: Sequence[object], player: str, action: Action[StateT], given: Faces
    ) -> bool:
        """Whether an onlooker could work out the items of the next pick from the open dice."""
        view = self.game.view(self.state, None)
        if self.game._keeps_default("view"):
            return not masked_places(view)
        try:
            self.game.apply(view, player, action).roll(faces=given, limits=self.limits)
        except DiceNeeded as needed:
            return needed.items == items
        except TableDiceError:
            pass
        return False

    @no_open_choice()
    def _roll(
        self, effect: Mechanic[Step[StateT]], faces: Faces | None, thrown: list[Any] | None = None
    ) -> Roll[Step[StateT]]:
        """Roll with our dice, or with the table's, which join `thrown` as they are used."""
        if faces is None:
            return effect.roll(self._source(""), limits=self.limits)
        unused = face_list(faces)
        thrown = [] if thrown is None else thrown
        while True:
            try:
                roll = effect.roll(faces=thrown, limits=self.limits)
            except DiceNeeded as needed:
                if is_secret(needed.label):
                    sides = self._source(f"/secret {len(thrown)}").throw(needed.sides, needed.count)
                    thrown += [needed.faces[side - 1] for side in sides]
                elif unused:
                    thrown += unused[: needed.count]
                    del unused[: needed.count]
                else:
                    raise
            except WrongFace as wrong:
                # The caller knows only their own list, which has no secret or earlier dice in it.
                number = len(faces) - len(unused) - (len(thrown) - wrong.number)
                raise WrongFace(number, wrong.problem) if number > 0 else wrong from None
            else:
                if unused:
                    raise InvalidValue(f"Too many faces: {len(unused)} would be left over.")
                return roll

    def _source(self, purpose: str) -> SeededDice | SystemDice:
        # One stream for each roll means that a save need only say how many rolls there were.
        seed, rolls = self.seed, self.rolls
        return SystemDice() if seed is None else SeededDice(f"{seed}/{rolls}{purpose}")

    def _commit(
        self,
        player: str | None,
        action: Action[StateT] | None,
        roll: Roll[Step[StateT]],
        read_secret: bool = False,
    ) -> Record:
        step = roll.value
        if not isinstance(step, Step):
            raise InvalidType(f"A game's mechanics must give a Step, not a {type(step).__name__}.")
        faces = tuple(map(plain, roll.faces))
        record = Record(
            self.revision + 1,
            player,
            action,
            step.events,
            faces,
            public_dice(roll),
            before=self.state,
            read_secret=read_secret,
        )
        self.rolls += bool(faces)
        # No call stands between these and the log, so a signal cannot part them.
        self.state, self.revision, self.pending = step.state, record.revision, None
        self.log.append(record)
        return record

    def undo(self, force: bool) -> None:
        if self.pending:
            player, objection = self.pending.player, "is waiting for its dice"
            index = None
        else:
            index = self._last_action()
            before = self._state_before(index)
            player, objection = str(self.log[index].player), self._objection(before, index)
        if objection and not force:
            raise IllegalAction(f"{player}'s action {objection}, so only the host can undo it.")
        self.revision += 1
        self.pending = None
        if index is not None:
            self.state = before
            if objection:
                self.log[index] = attrs.evolve(self.log[index], undone=True)
            else:
                del self.log[index]
        if objection:
            self.log.append(Record(self.revision, None, None, (Undone(player),)))

    def records_since(self, revision: int) -> list[Record]:
        log = self.log
        first = len(log)
        while first and log[first - 1].revision > revision:
            first -= 1
        return log[first:]

    def _last_action(self) -> int:
        """The place in the log of the last action that stands."""
        for place in range(len(self.log) - 1, 0, -1):
            if self.log[place].action is not None and not self.log[place].undone:
                return place
        raise IllegalAction("There is no action to undo.")

    def _used_secret(
        self, state: StateT, player: str, action: Any, faces: Faces, called_known: bool
    ) -> bool:
        """Whether an action depended on something that its player could not see."""
        view = self.game.view(state, player)
        if self.game._keeps_default("view"):
            return called_known and bool(masked_places(view))
        # A game with its own `view` has declared nothing, so its rule is tried on that view.
        try:
            self._roll(self.game.apply(view, player, action), faces)
        except TableDiceError as error:
            return isinstance(error, Hidden)
        return False

    def _objection(self, before: StateT, index: int) -> str:
        """Why the last action may not simply be taken back, if it may not."""
        record = self.log[index]
        if record.faces:
            return "rolled dice"
        if index < len(self.log) - 1:
            return "came before a forced undo"
        view = self.game.view
        unmasked = any(
            masked_places(view(before, player)) - masked_places(view(self.state, player))
            for player in (*self.game.players(before), None)
        )
        actor = str(record.player)
        if unmasked or self._used_secret(before, actor, record.action, (), record.read_secret):
            return "revealed a secret"
        return ""

    def _state_before(self, index: int) -> StateT:
        log = self.log
        if log[index].before is None:  # A save holds only the last state.
            states = self.replayed()
            if states[-1][1] != self.state:
                raise BadSave("Cannot undo: under today's rules the log leads to another state.")
            for (_, before, _), (place, _, read) in pairwise(states):
                log[place] = attrs.evolve(log[place], before=before, read_secret=read)
        state: StateT = log[index].before
        return state

    def replayed(self) -> list[tuple[int, StateT, bool]]:
        """The start and each action that stands: its place, the state after, and `read_secret`."""
        states: list[tuple[int, StateT, bool]] = []
        for place, record in enumerate(self.log):
            try:
                with watching() as watch:
                    if not states:
                        effect = self.game.start(self.setup)
                    elif record.action is not None and not record.undone:
                        effect = self.game.apply(states[-1][1], str(record.player), record.action)
                    else:
                        continue
                    step = effect.roll(faces=record.faces, limits=self.limits).value
            except (InvalidValue, DiceNeeded) as error:
                raise BadSave(f"log[{place}] does not replay: {error}") from error
            states.append((place, step.state, watch.read))
        return states


def _withhold_items(needed: DiceNeeded) -> None:
    """The table then throws a plain numbered die, and learns nothing of what it chooses among."""
    needed.items = ()
    needed.args = (needed.sides, needed.count, needed.label, needed.faces)


def face_list(faces: Faces) -> list[object]:
    if not isinstance(faces, list | tuple):
        raise InvalidType(f"Give the faces as a list, such as [6, 2], not {faces!r}.")
    return list(faces)
