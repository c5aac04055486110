"""The game from the first release's guide, as it was written there. Do not update it."""

from typing import Annotated

import attrs

from tabledice import constant, d6, mechanic, pool
from tabledice.play import (
    HIDDEN,
    Action,
    Ask,
    Between,
    Event,
    Game,
    Masked,
    Name,
    Result,
    Settings,
    Step,
    Text,
    expect_distinct,
    known,
    require,
)


@attrs.frozen
class Setup(Settings):
    names: tuple[Name, Name] = ("Ann", "Bo")
    coins: Annotated[int, Between(1, 9)] = 3

    def check(self):
        expect_distinct("names", self.names)


@attrs.frozen
class State:
    setup: Setup
    fists: tuple[int | Masked | None, ...] = (None, None)
    totals: tuple[int, ...] = ()


@attrs.frozen
class Hid(Event):
    player: str
    boast: str

    def __str__(self):
        return f"{self.player} closes a fist: '{self.boast}'"


@attrs.frozen
class Threw(Event):
    player: str
    total: int

    def __str__(self):
        return f"{self.player} throws {self.total}."


@attrs.frozen
class Hide(Action[State]):
    sealed = True
    coins: int
    boast: Annotated[Text, Ask("Say something")] = "Beat that."

    def __str__(self):
        return f"Hide {self.coins}"

    def effect(self, state, player):
        seat = state.setup.names.index(player)
        require(state.fists[seat] is None, "Your fist is already closed.")
        require(0 <= self.coins <= state.setup.coins, f"Hide 0 to {state.setup.coins} coins.")
        fists = tuple(self.coins if n == seat else fist for n, fist in enumerate(state.fists))
        step = Step(attrs.evolve(state, fists=fists), [Hid(player, self.boast)])
        return step if None in fists else showdown(step)


@mechanic
def showdown(roll, step):
    names, fists = step.state.setup.names, [known(fist) for fist in step.state.fists]
    dice = [1 + fist - min(fists) for fist in fists]
    totals = tuple(
        roll(pool(count, d6).sum(), name) for name, count in zip(names, dice, strict=True)
    )
    return Step(attrs.evolve(step.state, totals=totals), [*step.events, *map(Threw, names, totals)])


def greedy(turn):
    return Hide(turn.view.setup.coins)


class Fists(Game[Setup, State]):
    name = "fists"
    actions = (Hide,)
    events = (Hid, Threw)
    bots = {"greedy": greedy}  # noqa: RUF012

    def example(self):
        return Setup()

    def start(self, setup):
        return constant(Step(State(setup)))

    def players(self, state):
        return state.setup.names

    def legal_actions(self, state, player):
        is_open = state.fists[state.setup.names.index(player)] is None
        return [Hide(coins) for coins in range(state.setup.coins + 1)] if is_open else []

    def result(self, state):
        if not state.totals:
            return None
        best = max(state.totals)
        winners = [
            name
            for name, total in zip(state.setup.names, state.totals, strict=True)
            if total == best
        ]
        return Result(winners, f"Won by {' and '.join(winners)}.", {"best": best})

    def view(self, state, player):
        if state.totals:
            return state
        seats = zip(state.setup.names, state.fists, strict=True)
        fists = tuple(
            HIDDEN if fist is not None and name != player else fist for name, fist in seats
        )
        return attrs.evolve(state, fists=fists)
