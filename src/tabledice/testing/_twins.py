"""The law of secrets: games that differ only in another's secret look the same to a player.

Wherever a secret is made, by a secret die or a sealed choice, a twin of the game branches off with
another one. It then follows the same moves and dice, and is compared with the game at each step.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import attrs

from tabledice import Mechanic, Roll
from tabledice._values.plain import fields
from tabledice.errors import DiceNeeded, InvalidValue
from tabledice.play import Action, Game, Session, Step, Turn
from tabledice.play._masking import declared_places
from tabledice.play._secrets import is_secret, masked_places
from tabledice.testing._laws import law
from tabledice.testing._observations import OBSERVATIONS, Actions, fork, outcome
from tabledice.testing._sealed import entitled, sealed_choices
from tabledice.testing._secrecy import ALIKE, check_rule, check_view

Place = tuple[object, ...]

_BRANCHES = 5
_MOST_TWINS = 8
_OBSERVED = 2


@attrs.define
class _Twin:
    """Another way that the game could stand, for all that those `in_the_dark` may know."""

    session: Session[Any]
    in_the_dark: list[str | None]
    origin: str


class Twins:
    """The twins of one game. `chooser` makes the random choices."""

    def __init__(self, game: Game[Any, Any], chooser: Turn[Any]) -> None:
        self.game = game
        self.choose = chooser.choose
        self.twins: list[_Twin] = []
        self.secret_fields: set[Place] = set()

    def begin(self, session: Session[Any]) -> None:
        unstarted = fork(session, state=None, log=[], revision=-1, rolls=0)
        self._branch_on_dice(unstarted, session, self.game.start(session._now.setup))

    def follow(self, before: Session[Any], session: Session[Any]) -> None:
        """Take the twins through the move that led from `before` to `session`, and add its own."""
        record = session._now.log[-1]
        player, action = str(record.player), record.action
        assert action is not None
        self._note_secret_fields(before.state)
        twins, self.twins = self.twins, []
        for twin in twins:
            if self._play(twin.session, player, action, record.faces):
                self._keep(twin, session, lambda viewer: self._tells(before, session, viewer))
        if action.sealed:
            choices = sealed_choices(self.game, before.state, player, action)
            others = [choice for choice in choices if choice != action]
            for other in dict.fromkeys(self.choose(others) for _ in others[:_BRANCHES]):
                if self._play(branch := fork(before), player, other, record.faces):
                    twin = self._new(branch, session, f"{player} chose {other!r}")
                    twin.in_the_dark = [viewer for viewer in twin.in_the_dark if viewer != player]
                    self._keep(twin, session, lambda viewer: self._tells(before, session, viewer))
        self._branch_on_dice(before, session, self.game.apply(before.state, player, action))
        del self.twins[:-_MOST_TWINS]

    def observe(self, session: Session[Any], tries: Callable[[str], Actions]) -> None:
        """Check that nothing which a player can ask for tells the game from some of its twins."""
        chosen = [self.choose(self.twins) for _ in self.twins[:_OBSERVED]]
        for player in session.players:
            if not (twins := [twin for twin in chosen if player in twin.in_the_dark]):
                continue
            actions = tries(player)
            for name, observe in OBSERVATIONS.items():
                here = outcome(observe, session, player, actions)
                for twin in twins:
                    there = outcome(observe, twin.session, player, actions)
                    _same(name, player, twin, here, there)

    def forget(self) -> None:
        """Drop the twins, because the game has gone on without them."""
        self.twins.clear()

    def _entitled(self, session: Session[Any], viewer: str | None) -> object:
        return entitled(self.game, session.state, viewer)

    def _new(self, branch: Session[Any], session: Session[Any], origin: str) -> _Twin:
        viewers = (None, *session.players)
        dark = [v for v in viewers if self._entitled(branch, v) == self._entitled(session, v)]
        return _Twin(branch, dark, origin)

    def _keep(
        self, twin: _Twin, session: Session[Any], may_tell: Callable[[str | None], bool]
    ) -> None:
        """Compare what each viewer has just been shown, and drop those who were rightly told."""
        for viewer in list(twin.in_the_dark):
            for name, look in (("view", Session.view), ("log", _last_entry)):
                here, there = look(session, viewer), look(twin.session, viewer)
                if here != there and may_tell(viewer):
                    twin.in_the_dark.remove(viewer)
                    break
                _same(name, viewer, twin, here, there)
        is_alive = twin.session.result() is None and session.result() is None
        if is_alive and twin.in_the_dark and twin.session.state != session.state:
            self.twins.append(twin)

    def _tells(self, before: Session[Any], session: Session[Any], viewer: str | None) -> bool:
        """Whether the last move was meant to tell a viewer something: it used a secret."""
        record = session._now.log[-1]
        view = self._entitled(before, viewer)
        if record.read_secret or masked_places(view) - masked_places(
            self._entitled(session, viewer)
        ):
            return True
        assert record.action is not None
        try:
            self.game.apply(view, str(record.player), record.action).roll(faces=record.faces)
        except Exception:  # It cannot be done without what this viewer lacks.
            return True
        return False

    def _play(
        self, twin: Session[Any], player: str, action: Action[Any], faces: Sequence[object]
    ) -> bool:
        """Make a move with given dice, unless the twin's secret rules out the move or the dice."""
        with suppress(InvalidValue, DiceNeeded):
            roll = self.game.apply(twin.state, player, action).roll(faces=faces)
            twin._now._commit(player, action, roll)
            return True
        return False

    def _branch_on_dice(
        self, before: Session[Any], session: Session[Any], effect: Mechanic[Step[Any]]
    ) -> None:
        record = session._now.log[-1]
        if len(record.dice) == len(record.faces):
            return
        roll = effect.roll(faces=record.faces)
        self._note_secret_fields(session.state)
        self._check_hidden_from_someone(session)
        secret = [n for n, die in enumerate(roll.dice) if is_secret(die.label)]
        tried = {n: [roll.faces[n]] for n in secret}
        for _ in range(_BRANCHES if secret else 0):
            branch, n = fork(before), self.choose(secret)
            changed = self._with_one_changed(effect, roll, n, tried[n])
            tried[n].append(changed.faces[n])
            branch._now._commit(record.player, record.action, changed)
            for place in _differences(self._entitled(session, None), self._entitled(branch, None)):
                steps = _without_seats(place)
                law(
                    any(steps[:n] in self.secret_fields for n in range(len(steps) + 1)),
                    "dice rolled secretly() do not show in an onlooker's view",
                    f"They show in {'.'.join(map(str, place))}. "
                    "Mark that field Secret, or roll in the open what everyone may see.",
                )
            twin = self._new(branch, session, "a secret die fell otherwise")
            self._keep(twin, session, lambda viewer: False)
            self._check_rules(branch)

    def _check_rules(self, branch: Session[Any]) -> None:
        """A rule that guesses at a secret may go wrong for only one of its values."""
        for player in branch.players:
            check_view(self.game, branch.state, player, ())
            for action in {type(a): a for a in branch.legal_actions(player)}.values():
                check_rule(self.game, branch.state, player, action)

    def _with_one_changed(
        self, effect: Mechanic[Step[Any]], roll: Roll[Any], n: int, tried: Sequence[object]
    ) -> Roll[Any]:
        """The roll with a new face on its `n`th die, and the same on the rest where they fit."""
        supply: dict[bool, list[object]] = {False: [], True: []}
        for face, die in zip(roll.faces[n + 1 :], roll.dice[n + 1 :], strict=True):
            supply[is_secret(die.label)].append(face)
        faces = list(roll.faces[:n])
        while True:
            try:
                return effect.roll(faces=faces)
            except DiceNeeded as needed:
                left = supply[is_secret(needed.label)]
                if len(faces) == n:
                    tries = (self.choose(needed.faces) for _ in range(50))
                    faces.append(next((f for f in tries if f not in tried), roll.faces[n]))
                elif left and left[0] in needed.faces:
                    faces.append(left.pop(0))
                else:
                    faces.append(self.choose(needed.faces))

    def _note_secret_fields(self, state: object) -> None:
        places = declared_places(state) | masked_places(self.game.view(state, None))
        self.secret_fields.update(map(_without_seats, places))

    def _check_hidden_from_someone(self, session: Session[Any]) -> None:
        """An undeclared secret has no stated owner, but cannot be every rival's."""
        rivals = [player for player in session.players if player != self.game.referee]
        if len(rivals) > 1 and not declared_places(session.state):
            law(
                any(masked_places(session.view(player)) for player in rivals)
                or not masked_places(session.view(None)),
                ALIKE,
                "What was rolled secretly() is hidden from onlookers, but from no player.",
            )


def _last_entry(session: Session[Any], viewer: str | None) -> object:
    return session.log(viewer, since=session.revision - 1)


def _same(name: str, viewer: str | None, twin: _Twin, here: object, there: object) -> None:
    if here != there:
        place = next(_differences(here, there), ())
        for step in place:
            here, there = _parts(here)[step], _parts(there)[step]
        law(
            False,
            ALIKE,
            f"{viewer or 'An onlooker'} can tell by their {name} if {twin.origin}: "
            f"{here!r} would be {there!r}. A rule that is meant to tell a secret reads it "
            "through known().",
        )


def _parts(value: object) -> dict[Any, object]:
    return fields(value) or (dict(enumerate(value)) if isinstance(value, tuple | list) else {})


def _differences(one: object, other: object, place: Place = ()) -> Iterator[Place]:
    """The path to each smallest part in which two values differ."""
    if one == other:
        return
    parts, others = _parts(one), _parts(other)
    if type(one) is not type(other) or not parts or parts.keys() != others.keys():
        yield place
        return
    for key, part in parts.items():
        yield from _differences(part, others[key], (*place, key))


def _without_seats(place: Place) -> Place:
    return tuple(step for step in place if not isinstance(step, int))
