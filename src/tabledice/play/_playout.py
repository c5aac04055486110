"""Bots playing one game to its end."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Generic

import attrs

from tabledice import DiceSource, Limits, SeededDice
from tabledice._records.faults import offer, reported_as
from tabledice._records.reading import read
from tabledice._records.shapes import Between
from tabledice.errors import IllegalAction, InvalidType, InvalidValue
from tabledice.play._bots import Bot, Turn
from tabledice.play._choices import no_open_choice
from tabledice.play._game import Game, SetupT, checked_game
from tabledice.play._moves import Action, Result, StateT

Bots = Bot | str | Mapping[str, Bot | str] | None


@attrs.frozen
class Playout(Generic[StateT]):
    """Where a game between bots stopped. `length` is the number of actions taken.

    `result` is None if the game was still going after `max_actions`. `reached` holds the class of
    every action taken and of every event that happened.
    """

    state: StateT
    result: Result | None
    length: int
    reached: frozenset[type] = attrs.field(default=frozenset(), eq=False, repr=False)


@no_open_choice()
def play_out(
    game: Game[SetupT, StateT],
    setup: SetupT | None = None,
    *,
    seed: int | str,
    bots: Bots = None,
    assumptions: Mapping[str, float] | None = None,
    max_actions: int = 2000,
    limits: Limits | None = None,
) -> Playout[StateT]:
    """Let bots play one game, keeping no log. The same arguments give the same game.

    `bots` is a bot or its name for every player but the referee, or a mapping from players to
    those. Anyone left out gets the game's first bot, and the referee its `referee_bot`.

    When several players may act, they are asked in a random order and the first who does not pass
    moves. If all pass, they are asked again with `may_pass` false.
    """
    checked_game(game)
    with reported_as(InvalidValue, "Bad argument"):
        read(Annotated[int, Between(0)], max_actions, "max_actions")
    story = assumed(game, assumptions)
    dice = SeededDice(seed)
    order = SeededDice(f"{seed}/order")
    setup = game.example() if setup is None else game.read_setup(setup)
    step = game.start(setup).roll(dice, limits=limits).value
    state = step.state
    reached: set[type] = set(map(type, step.events))
    game._check_seats(state)
    seats = {
        player: _Seat(bot, SeededDice(f"{seed}/seat {number}"), story)
        for number, (player, bot) in enumerate(seated(game, game.players(state), bots).items())
    }
    actions = 0
    while (result := game.result(state)) is None and actions < max_actions:
        player, action = _next_move(game, state, seats, order)
        try:
            step = game.apply(state, player, action).roll(dice, limits=limits).value
        except IllegalAction as error:
            raise IllegalAction(f"The bot for {player} chose {action!r}. {error}") from error
        state = step.state
        reached.update(map(type, (action, *step.events)))
        actions += 1
    return Playout(state, result, actions, frozenset(reached))


def assumed(game: Game[Any, Any], changes: Mapping[str, float] | None = None) -> dict[str, float]:
    """The value of each of the game's assumptions: its default, unless it is in `changes`."""
    by_name = {assumption.name: assumption for assumption in game.assumptions}
    values = {name: assumption.default for name, assumption in by_name.items()}
    for name, value in (changes or {}).items():
        if name not in by_name:
            raise InvalidValue(f"{game.name} has no assumption {name!r}.{offer(name, by_name)}")
        kind: Any = int if by_name[name].whole else float
        bounds = Between(by_name[name].low, by_name[name].high)
        with reported_as(InvalidValue, "Bad assumption"):
            values[name] = read(Annotated[kind, bounds], value, name)
    return values


@attrs.frozen
class _Seat:
    bot: Bot
    source: DiceSource
    assumptions: Mapping[str, float]


def seated(game: Game[Any, Any], players: Sequence[str], bots: Bots) -> dict[str, Bot]:
    """Every player's bot, with names looked up and the gaps filled."""
    if not isinstance(bots, Mapping):
        bots = {player: bots for player in players if bots is not None and player != game.referee}
    for player in bots:
        if player not in players:
            raise InvalidValue(f"There is no player {player!r}.{offer(player, players)}")
    usual = next(iter(game.bots.values()))
    return {
        player: _bot(game, bots.get(player, game.referee_bot if player == game.referee else usual))
        for player in players
    }


def _bot(game: Game[Any, Any], bot: Bot | str) -> Bot:
    if isinstance(bot, str):
        if bot not in game.bots:
            raise InvalidValue(f"{game.name} has no bot {bot!r}.{offer(bot, game.bots)}")
        return game.bots[bot]
    if not callable(bot):
        raise InvalidType(f"A bot is a function or the name of one, not a {type(bot).__name__}.")
    return bot


def _next_move(
    game: Game[Any, StateT], state: StateT, seats: Mapping[str, _Seat], order: DiceSource
) -> tuple[str, Action[StateT]]:
    ready = [player for player in seats if game._can_act(state, player)]
    if not ready:
        raise InvalidValue(f"{game.name} is not over, but nobody has a legal action in {state}.")
    for last in range(len(ready) - 1, 0, -1):
        other = order.throw(last + 1, 1)[0] - 1
        ready[last], ready[other] = ready[other], ready[last]
    for may_pass in (True, False) if len(ready) > 1 else (False,):
        for player in ready:
            seat, view = seats[player], game.view(state, player)
            legal = (
                partial(game._allowed, view, player)
                if game._keeps_default("legal_actions")
                else tuple(game.legal_actions(state, player))
            )
            turn = Turn(player, view, legal, seat.source, seat.assumptions, may_pass)
            if (action := seat.bot(turn)) is not None:
                return player, action
    raise InvalidValue(
        f"Every bot passed ({', '.join(ready)}), so the game cannot go on. "
        "A bot must return an action when turn.may_pass is false."
    )
