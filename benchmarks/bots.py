"""How each game's default bot does against random play and fixed rules, in simulated games.

Run it with the names of some games, or with none for all. Every run uses seed 1.
"""

from __future__ import annotations

import sys
from collections.abc import Callable

from tabledice.design import Estimate, simulate
from tabledice.games import john
from tabledice.games.fourx import frag, supremacy
from tabledice.play import Action, Bot, Turn


def always_bid(amount: int) -> Bot:
    def bot(turn: Turn[john.State]) -> Action[john.State]:
        willpower = turn.view.voice(turn.player).willpower
        return john.Bid(min(amount, willpower)) if turn.view.bidders else john.Attempt(0)

    bot.__name__ = f"always bid {amount}"
    return bot


def interval(estimate: Estimate, form: str) -> str:
    return f"{float(estimate):{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def race(game: str, bots: list[Bot | str], games: int, setup: object = None) -> None:
    wins = simulate(game, setup, games=games, seed=1, bots=bots).strategies
    shares = "; ".join(f"{name} {interval(share, '.1%')}" for name, share in wins.items())
    print(f"{game}, {games} games: {shares}", flush=True)


def means(
    game: str, bots: str | dict[str, str], games: int, *names: str, setup: object = None
) -> None:
    measures = simulate(game, setup, games=games, seed=1, bots=bots).measures
    figures = "; ".join(f"{name} {interval(measures[name], '.2f')}" for name in names)
    print(f"{game}, {games} games, {bots}: {figures}", flush=True)


def everyone_is_john() -> None:
    rivals: list[Bot | str] = [always_bid(3), "random"]
    for rival in rivals:
        race("john", ["shrewd", rival, rival], 1500)


def exterminate() -> None:
    race("exterminate", ["cunning", "steady", "hoarder"], 1500)
    race("exterminate", ["cunning", "cunning", "aimless"], 60)
    race("exterminate", ["cunning", "cunning", "random"], 150)


def memre() -> None:
    harm = ("painful_injuries", "flatlines", "killed")
    for bot in ("daring", "careful", "rigid"):
        means("memre", bot, 400, "missions_won", *harm)


def fourx() -> None:
    level = supremacy.Setup(supremacy.Force("Ada", 8), supremacy.Force("Ben", 8))
    for setup in (None, level):
        for bot in ("wary", "prudent", "stubborn", "random"):
            seats = {"Ada": "stubborn", "Ben": bot}
            means("supremacy", seats, 300, "defenders_left", "attackers_left", setup=setup)
    duel = frag.Setup((frag.Sheet("Ada", 5), frag.Sheet("Ben", 5)))
    for table in (None, duel):
        for rival in ("balanced", "reckless", "steady", "random"):
            race("frag", ["duellist", rival], 1000, table)


RUNS: dict[str, Callable[[], None]] = {
    "john": everyone_is_john,
    "exterminate": exterminate,
    "memre": memre,
    "fourx": fourx,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or RUNS:
        RUNS[name]()
