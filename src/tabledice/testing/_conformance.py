"""One check that every game must pass."""

from __future__ import annotations

import itertools
import json
import pickle
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import attrs

from tabledice import SeededDice
from tabledice._values.plain import whole
from tabledice.errors import DiceNeeded, Hidden, IllegalAction, LawBroken, LimitExceeded
from tabledice.play import Action, Game, Session, Step, Turn, as_data, play_out
from tabledice.play._game import SetupT, checked_game
from tabledice.play._playout import assumed
from tabledice.play._secrets import masked_places
from tabledice.testing import _secrecy
from tabledice.testing._coverage import Coverage
from tabledice.testing._laws import law
from tabledice.testing._observations import PREVIEW_LIMITS, fork
from tabledice.testing._sealed import sealed_choices
from tabledice.testing._twins import Twins

T = TypeVar("T")
Move = tuple[str, Action[Any]]

_SAMPLE = 8
# The search for what is still unreached makes this many moves for each that was checked in full.
_DEEPER = 10


def check_game(
    game: Game[SetupT, Any],
    setup: SetupT | None = None,
    *,
    games: int = 6,
    max_actions: int = 40,
    seed: int | str = 0,
) -> None:
    """Play `games` games from `setup`, or the example table, and check every law at every step.

    Half are played at random, and half mostly by the game's bots, which get further. With no
    `setup`, one is also played from each of the game's `other_examples`. Longer games then search
    for the actions, events and endings not yet met, and check each where it is found. Any that are
    never found are named in an `Unreached` warning.

    Raises `LawBroken` with the law and the moves that led there. The same seed plays the same way.
    """
    checked_game(game)
    whole(games, "games", 1)
    whole(max_actions, "max_actions", 1)
    table = game.example() if setup is None else game.read_setup(setup)
    others = [game.read_setup(other) for other in game.other_examples] if setup is None else []
    met: list[Action[Any]] = []
    coverage = Coverage(game)
    seeds = (f"{seed}/{number}" for number in itertools.count())
    for number, start in enumerate([table] * games + others):
        with _Trial(game, start, next(seeds), met, coverage).reporting() as trial:
            trial.play(max_actions, with_bots=number % 2 == 1)
    plans = itertools.cycle(itertools.product((0, 0.5, 1), (*others, table)))
    moves_left = (games + len(others)) * max_actions * _DEEPER
    while coverage.wanted and moves_left > 0:
        bots_share, start = next(plans)
        with _Trial(game, start, next(seeds), met, coverage).reporting() as trial:
            trial.search(min(moves_left, max_actions * _DEEPER), bots_share=bots_share)
        moves_left -= 1 + len(trial.moves)
    with _must_work("a game and its bots pickle, so that other processes can simulate it"):
        pickle.loads(pickle.dumps((game, table, dict(game.bots))))
    for name in game.bots:
        with _must_work("a bot makes legal moves", f"The bot is {name!r}."):
            first, again = (
                play_out(game, table, seed=seed, bots=name, max_actions=max_actions)
                for _ in range(2)
            )
        law(first == again, "the same seed gives the same game", f"The bot is {name!r}.")
    if coverage.wanted:
        warnings.warn(coverage.unreached(), stacklevel=2)


@contextmanager
def _must_work(statement: str, case: object = "") -> Iterator[None]:
    try:
        yield
    except LawBroken:
        raise
    except Exception as error:
        reason = f"{case} {type(error).__name__}: {error}".strip()
        raise LawBroken(f"Broken law: {statement}. {reason}") from error


class _Trial:
    """One game, with the actions `met` in any game so far to try where they do not belong."""

    session: Session[Any]

    def __init__(
        self,
        game: Game[Any, Any],
        setup: object,
        seed: str,
        met: list[Action[Any]],
        coverage: Coverage,
    ) -> None:
        self.game, self.setup, self.seed, self.met = game, setup, seed, met
        self.coverage = coverage
        self.source = SeededDice(f"{seed}/choices")
        self.twins = Twins(game, Turn("", None, (), SeededDice(f"{seed}/twins")))
        self.moves: list[Move] = []

    @contextmanager
    def reporting(self) -> Iterator[_Trial]:
        """Add to a broken law the moves that led there."""
        try:
            yield self
        except LawBroken as error:
            moves = "".join(f"\n  {player}: {action!r}" for player, action in self.moves)
            game = self.game
            others = enumerate(game.other_examples)
            table = "".join(f" from other_examples[{n}]" for n, s in others if s == self.setup)
            place = f"In {game.name}{table} with the seed {self.seed!r}, after:"
            raise LawBroken(f"{error}\n{place}{moves or ' the start'}") from error.__cause__

    def begin(self) -> None:
        with _must_work("a game starts"):
            self.session = Session(self.game, self.setup, seed=self.seed)
            again = Session(self.game, self.setup, seed=self.seed)
            law(
                again.state == self.session.state,
                "replay reaches the same state",
                "It starts anew.",
            )
            _secrecy.check_open_dice(self.game, self.game.start(self.setup), self.seed)
            self.twins.begin(self.session)
            self.coverage.note(self.session)

    def play(self, max_actions: int, *, with_bots: bool) -> None:
        self.begin()
        while True:
            self.check_state()
            if self.session.result() is not None or len(self.moves) == max_actions:
                break
            self.check_move(*self.next_move(0.9 * with_bots))
        with _must_work("replay reaches the same state"):
            law(self.reloaded().replay() == self.session.state, "replay reaches the same state")

    def search(self, max_actions: int, *, bots_share: float) -> None:
        """Play quickly, and stop to check only the moves that reach something new."""
        self.begin()
        while self.coverage.wanted and len(self.moves) < max_actions:
            with _must_work("a listed action never fails"):
                if self.session.result() is not None:
                    return
                move, ahead = self.look_ahead(bots_share)
            if self.coverage.news(ahead):
                self.check_state()
                self.check_move(*move)
                self.check_state()
            else:
                self.session = ahead
                self.moves.append(move)
                self.twins.forget()

    def look_ahead(self, bots_share: float) -> tuple[Move, Session[Any]]:
        """A move and where it leads. One that only ends the game again is given second thoughts."""
        for _ in range(3):
            move, ahead = self.next_move(bots_share), fork(self.session)
            with _must_work("a listed action never fails", f"{move[0]} tried {move[1]!r}."):
                ahead.act(*move)
            if ahead.result() is None or self.coverage.news(ahead):
                break
        return move, ahead

    def choose(self, items: Sequence[T]) -> T:
        return Turn("", None, (), self.source).choose(items)

    def some(self, items: Sequence[T]) -> list[T]:
        return (
            list(items) if len(items) <= _SAMPLE else [self.choose(items) for _ in range(_SAMPLE)]
        )

    def next_move(self, bots_share: float) -> Move:
        game, session = self.game, self.session
        law(ready := session.to_act(), "an unfinished game always has a move")
        player = self.choose(ready)
        legal = session.legal_actions(player)
        turn = Turn(player, session.view(player), legal, self.source, assumed(game))
        kinds = list(dict.fromkeys(map(type, legal)))
        untried = [kind for kind in kinds if kind in self.coverage.wanted]
        if untried and turn.chance(0.5):
            kinds = untried
        elif turn.chance(bots_share):
            bot = game.referee_bot if player == game.referee else next(iter(game.bots.values()))
            with _must_work("a bot makes legal moves"):
                if (action := bot(turn)) is not None:
                    return player, action
        # Choosing the kind first gives a rare action its turn beside a hundred bids.
        return player, self.choose(turn.options(self.choose(kinds)))

    def check_state(self) -> None:
        game, session = self.game, self.session
        with _must_work("a state is hashable, and every player has a view of it to show"):
            hash(session.state)
            for viewer in (None, *session.players):
                game.describe(session.view(viewer))
                entries = session.log(viewer, since=session.revision - 1)
                json.dumps(as_data([session.view(viewer), entries, list(map(str, entries))]))
        with _must_work("a game gives its legal actions and its result"):
            legal = {player: session.legal_actions(player) for player in session.players}
            able = [player for player in legal if legal[player]]
            result = session.result()
            json.dumps(as_data(result))
        if result is None:
            law(able, "an unfinished game always has a move")
        else:
            law(not able, "a finished game has no moves", f"{able} can still act.")
            law(set(result.winners) <= set(legal), "the winners are players", result.winners)
        law(sorted(session.to_act()) == sorted(able), "to_act gives those with a legal action")
        for player, actions in legal.items():
            self.check_listed(player, actions)
            self.check_unlisted(player, actions)
            self.check_advice(player)
        with _must_work(_secrecy.ALIKE):
            self.twins.observe(session, lambda player: self.to_try(legal[player]))
        self.reloaded()

    def to_try(self, legal: Sequence[Action[Any]]) -> list[Action[Any]]:
        """One legal action, if there is one, and then some that may not be."""
        return [*([self.choose(legal)] if legal else []), *self.some(self.met)]

    def check_listed(self, player: str, actions: Sequence[Action[Any]]) -> None:
        game, state = self.game, self.session.state
        labels = [str(action) for action in actions]
        law(len(set(labels)) == len(labels), "legal actions have different labels", labels)
        for action in actions:
            with _must_work("a listed action never fails", f"{player} tried {action!r}."):
                game.apply(state, player, action).roll(self.source)
        for action in actions[:1]:
            first, again = (game.apply(state, player, action).roll(seed=0).value for _ in range(2))
            law(
                first == again, "the same dice give the same step", f"{action!r}: is a rule impure?"
            )
        for action in self.some(actions):
            statement = "an action can be sent back as JSON, or with its blanks as suggested"
            with _must_work(statement, repr(action)):
                sent = game.read_action(json.loads(json.dumps(as_data(action))))
                filled = action.fill({blank.name: blank.text for blank in action.blanks()})
            law(action == sent == filled, statement, repr(action))
            if action not in self.met:
                self.met.append(action)
        with _must_work(_secrecy.THROUGH_KNOWN):
            for action in {type(action): action for action in actions if action.sealed}.values():
                choices = self.some(sealed_choices(game, state, player, action))
                _secrecy.check_sealed(game, state, player, choices)

    def check_unlisted(self, player: str, actions: Sequence[Action[Any]]) -> None:
        game, session = self.game, self.session
        statement = "an illegal action is refused before any die is thrown, and changes nothing"
        listed = {_without_blanks(action) for action in actions}
        tries = self.some(self.met)
        for action in tries:
            with _must_work(statement, f"{player} tried {action!r}."):
                rule = _secrecy.refusal(game, session.state, player, action)
            if _without_blanks(action) not in listed:
                law(rule is not None, statement, f"{player} may do the unlisted {action!r}.")
                before = session.state, session.revision
                try:
                    session.act(player, action, faces=[])
                except IllegalAction:
                    law((session.state, session.revision) == before, statement, repr(action))
        with _must_work(_secrecy.THROUGH_KNOWN):
            _secrecy.check_view(game, session.state, player, [*tries, *self.some(actions)])
            if masked_places(session.view(player)):
                for action in self.some(actions):
                    _secrecy.check_rule(game, session.state, player, action)

    def check_advice(self, player: str) -> None:
        statement = "advice is a legal action, worked out from the player's view"
        with _must_work(statement, f"{player} asked."):
            if advice := _secrecy.without_guessing(partial(self.session.advice, player), "advice"):
                self.game.apply(self.session.state, player, advice.action).roll(self.source)

    def check_move(self, player: str, action: Action[Any]) -> None:
        game, before = self.game, fork(self.session)
        at_table = self.reloaded()
        resumed = fork(at_table)
        self.moves.append((player, action))
        with _must_work("a listed action never fails"):
            entry = self.session.act(player, action)
            _secrecy.check_open_dice(game, game.apply(before.state, player, action), self.seed)
            self.coverage.note(self.session)
        with _must_work("a preview agrees with what rolling can give"):
            self.check_preview(
                at_table, player, action, Step(self.session.view(player), entry.events)
            )
        statement = "save and load at any point changes nothing"
        with _must_work(statement):
            same = resumed.act(player, action) == entry and resumed.state == self.session.state
            law(same, statement, "The loaded game went on differently: is a rule impure?")
        with _must_work("an action can be resolved with table dice"):
            self.check_table_dice(at_table, player, action)
        with _must_work(_secrecy.ALIKE):
            self.twins.follow(before, self.session)

    def check_preview(
        self, before: Session[Any], player: str, action: Action[Any], rolled: Step[Any]
    ) -> None:
        try:
            preview = self.game.apply(before.view(player), player, action).odds(
                limits=PREVIEW_LIMITS
            )
        except (Hidden, LimitExceeded):
            return
        shown = preview.map(lambda step: _secrecy.seen(self.game, step, player))
        law(
            rolled in shown or any(_secrecy.unmasks(rolled, foreseen) for foreseen in shown),
            "a preview agrees with what rolling can give",
            f"{player} was shown {rolled!r}, which the same action on their view cannot give.",
        )
        str(before.outlook(player, action))

    def check_table_dice(self, session: Session[Any], player: str, action: Action[Any]) -> None:
        faces: list[object] = []
        while True:
            try:
                if session.dice_needed:
                    session.answer(faces)
                else:
                    session.act(player, action, faces=faces)
                return
            except DiceNeeded as needed:
                faces = [self.choose(needed.faces) for _ in range(needed.count)]
                session = self.reloaded(session)

    def reloaded(self, session: Session[Any] | None = None) -> Session[Any]:
        session = session or self.session
        statement = "save and load at any point changes nothing"
        with _must_work(statement):
            loaded = Session.from_json(self.game, session.to_json())
        for part in ("state", "dice_needed", "revision"):
            here, there = getattr(session, part), getattr(loaded, part)
            law(here == there, statement, f"{here!r} came back as {there!r}.")
        logs = [[attrs.evolve(r, before=None) for r in s._now.log] for s in (session, loaded)]
        law(logs[0] == logs[1], statement, "The log differs.")
        return loaded


def _without_blanks(action: Any) -> tuple[object, ...]:
    blanks = {blank.name.partition(".")[0] for blank in action.blanks()}
    names = [field.name for field in attrs.fields(type(action)) if field.name not in blanks]
    return type(action), *(getattr(action, name) for name in names)
