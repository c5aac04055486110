"""Bots playing a game many times."""

from __future__ import annotations

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

import attrs

from tabledice import Limits, SeededDice
from tabledice._catalog import find_game
from tabledice._text.words import value_text
from tabledice._values.plain import exact, shown, whole
from tabledice.design._estimates import Estimate, Moments
from tabledice.design._findings import Simulation
from tabledice.design._reports import is_finite
from tabledice.design._seating import Bots, Seating, seating_for
from tabledice.design._warnings import idle_rules, random_wins
from tabledice.design._work import blaming, progress, running
from tabledice.errors import InvalidType, InvalidValue, TableDiceError
from tabledice.play import Game, Playout, play_out
from tabledice.play._game import checked_game
from tabledice.play._playout import assumed

_BATCH = 25
# With the default bots, random play gets a trial of a tenth as many games, up to this many.
_TRIAL_GAMES = 100
_RANDOM = "random"
_ENDINGS = ("one winner", "shared win", "no winner", "unfinished")

# Running sums by group and name, such as ("seat", "Ada").
Tally = defaultdict[tuple[str, str], Moments]


@attrs.frozen
class _Plan:
    """All that a worker needs to play any of the games."""

    game: Game[Any, Any]
    setup: object
    seed: str
    seating: Seating
    assumptions: dict[str, float]
    max_actions: int
    limits: Limits | None


def simulate(
    game: Game[Any, Any] | type[Game[Any, Any]] | str,
    setup: object = None,
    *,
    games: int = 1000,
    seed: int | str | None = None,
    bots: Bots = None,
    assumptions: Mapping[str, float] | None = None,
    max_actions: int = 2000,
    workers: int = 1,
    executor: Executor | None = None,
    limits: Limits | None = None,
) -> Simulation:
    """Let bots play `games` games, each seeing only its own view, and report with 95% intervals.

    `bots` is one bot or name for every seat, a list of them to move round the seats, or a dict
    from players to bots. A game still going after `max_actions` is counted as unfinished.

    The same seed gives the same report, whatever the `workers` or `executor`. Without a seed, one
    is chosen and reported. The report warns of rules that never came into play, and if random play
    wins most games.
    """
    game = _game(game)
    games, max_actions = whole(games, "games", 1), whole(max_actions, "max_actions", 1)
    if assumptions is not None and not isinstance(assumptions, Mapping):
        raise InvalidType(f"assumptions maps names to numbers. {shown(assumptions)} does not.")
    seed = secrets.randbelow(10**9) if seed is None else seed
    setup = game.example() if setup is None else game.read_setup(setup)
    opening = game.start(setup).roll(SeededDice(seed), limits=limits).value.state
    seating = seating_for(game, game.players(opening), bots)
    seed = seed if isinstance(seed, str) else value_text(seed)
    plan = _Plan(game, setup, seed, seating, assumed(game, assumptions), max_actions, limits)

    starts = range(0, games, _BATCH)
    jobs = (partial(_play, plan, range(start, min(start + _BATCH, games))) for start in starts)
    tally: Tally = defaultdict(Moments)
    with (
        running(jobs, workers=workers, executor=executor) as batches,
        progress(games, "games") as advance,
    ):
        for batch in batches:
            for key, moments in batch.items():
                tally[key].merge(moments)
            advance(batch["ending", "unfinished"].count)
    warnings = [
        *idle_rules(game, {name for group, name in tally if group == "reached"}),
        *(_trial(plan, games) if bots is None else _random_play(tally, is_trial=False)),
    ]
    return _report(plan, games, tally, tuple(warnings))


def _trial(plan: _Plan, games: int) -> Iterator[str]:
    """Seat random play against the default bots, in games that count towards no figure."""
    usual, rivals = next(iter(plan.game.bots)), len(plan.seating.seats) - 1
    seating = seating_for(plan.game, plan.seating.seats, [_RANDOM, *[usual] * rivals])
    trial = attrs.evolve(plan, seed=f"{plan.seed}/trial", seating=seating)
    # Play that the user did not ask for must not cost them their report.
    with suppress(TableDiceError):
        if seating.circle:
            tally = _play(trial, range(min(games // 10, _TRIAL_GAMES)))
            yield from _random_play(tally, is_trial=True)


def _random_play(tally: Tally, *, is_trial: bool) -> Iterator[str]:
    if won := tally.get((_RANDOM, "won")):
        seats_held = float(tally[_RANDOM, "seats"].total / won.count)
        yield from random_wins(won.share(), seats_held, is_trial=is_trial)


def _game(game: Game[Any, Any] | type[Game[Any, Any]] | str) -> Game[Any, Any]:
    found: Any = find_game(game) if isinstance(game, str) else game
    is_class = isinstance(found, type) and issubclass(found, Game)
    return checked_game(found() if is_class else found)


def _play(plan: _Plan, numbers: range) -> Tally:
    tally: Tally = defaultdict(Moments)
    for number in numbers:
        seed, lineup = f"{plan.seed}/{number + 1}", plan.seating.lineup(plan.seed, number)
        with blaming(f"In the game with seed {seed!r}"):
            playout = play_out(
                plan.game,
                plan.setup,
                seed=seed,
                bots={player: plan.seating.bots[name] for player, name in lineup.items()},
                assumptions=plan.assumptions,
                max_actions=plan.max_actions,
                limits=plan.limits,
            )
            _record(tally, playout, {seat: lineup[seat] for seat in plan.seating.seats})
    return tally


def _record(tally: Tally, playout: Playout[Any], lineup: dict[str, str]) -> None:
    result = playout.result
    winners = dict.fromkeys(result.winners if result else ())
    for winner in winners:
        if winner not in lineup:
            raise InvalidValue(f"The winner {winner!r} is not one of: {', '.join(lineup)}.")
    by_strategy = defaultdict(list)
    for seat, strategy in lineup.items():
        tally["seat", seat].add(int(seat in winners))
        by_strategy[strategy].append(seat in winners)
    # Seats in one game are not independent, so each game counts once for a strategy.
    for strategy, wins in by_strategy.items():
        tally["strategy", strategy].add(Fraction(sum(wins), len(wins)))
    if _RANDOM in by_strategy and len(by_strategy) > 1:
        tally[_RANDOM, "won"].add(int({lineup[winner] for winner in winners} == {_RANDOM}))
        tally[_RANDOM, "seats"].add(Fraction(len(by_strategy[_RANDOM]), len(lineup)))
    for kind in playout.reached:
        tally["reached", kind.__name__].add(1)
    ending = {0: "no winner", 1: "one winner"}.get(len(winners), "shared win")
    for name in _ENDINGS:
        tally["ending", name].add(int(name == (ending if result else "unfinished")))
    if result:
        tally["length", "actions"].add(playout.length)
        for name, value in result.measures.items():
            if not is_finite(value):
                raise InvalidType(f"The measure {name!r} must be a number, not {shown(value)}.")
            tally["measure", name].add(exact(value, name))


def _report(plan: _Plan, games: int, tally: Tally, warnings: tuple[str, ...]) -> Simulation:
    def shares(group: str, names: Iterable[str]) -> dict[str, Estimate]:
        return {name: tally[group, name].share() for name in names if (group, name) in tally}

    length = tally.get(("length", "actions"))
    return Simulation(
        game=plan.game.name,
        games=games,
        seed=plan.seed,
        unfinished=int(tally["ending", "unfinished"].total),
        max_actions=plan.max_actions,
        bots=plan.seating.fixed,
        wins=shares("seat", plan.seating.seats),
        strategies=shares("strategy", plan.seating.bots),
        endings=shares("ending", _ENDINGS),
        length=length.mean() if length else None,
        measures={name: sums.mean() for (group, name), sums in tally.items() if group == "measure"},
        assumptions=plan.assumptions,
        warnings=warnings,
        meanings={assumption.name: assumption.meaning for assumption in plan.game.assumptions},
    )
