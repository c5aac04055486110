"""Truffles, a small game to copy when you write your own.

Each hunter secretly draws a buyer, who pays extra for truffles of one size. On your turn,
dig: each die is a truffle, worth its face. Then keep the find, or dig deeper and throw its
smallest die again. If that comes up smaller still, a boar eats the whole find.
After the last round the buyers are shown, and the richest hunter wins.

    tabledice play examples/truffles.py:Truffles
    tabledice simulate examples/truffles.py:Truffles --bots shrewd,random --workers 2
    tabledice serve examples/truffles.py:Truffles
"""

from typing import Annotated, ClassVar

import attrs

from tabledice import Mechanic, d6, pool, shuffled
from tabledice.play import (
    Action,
    Between,
    Event,
    Game,
    Masked,
    Name,
    Result,
    Secret,
    Settings,
    Step,
    Turn,
    action,
    event,
    expect_distinct,
    known,
    listed,
    require,
    secretly,
)

Find = tuple[int, ...]


@attrs.frozen
class HouseRules(Settings):
    rounds: Annotated[int, Between(1, 20)] = 3
    dice: Annotated[int, Between(1, 5)] = 2
    bonus: Annotated[int, Between(0, 20)] = 4


@attrs.frozen
class Setup(Settings):
    hunters: Annotated[tuple[Name, ...], Between(2, 6)]
    house_rules: HouseRules = HouseRules()

    def check(self) -> None:
        expect_distinct("hunters", self.hunters)


@attrs.frozen
class State:
    setup: Setup
    buyers: tuple[Annotated[int | Masked, Secret("players", until="over")], ...]
    finds: tuple[Find, ...] = ()  # one for each finished turn
    dug: Find = ()  # thrown, and waiting for the hunter's choice

    @property
    def players(self) -> tuple[str, ...]:
        return self.setup.hunters

    @property
    def seat(self) -> int:
        return len(self.finds) % len(self.players)

    @property
    def over(self) -> bool:
        return len(self.finds) == self.setup.house_rules.rounds * len(self.players)

    def price(self, seat: int, find: Find) -> int:
        return sum(find) + self.setup.house_rules.bonus * find.count(known(self.buyers[seat]))


@event("{hunter} digs up {find}.")
class Dug(Event):
    hunter: str
    find: Find

    def gist(self) -> str:
        return f"worth {sum(self.find)}"


@event(gist="{find:kept|boar}")
class Kept(Event):
    hunter: str
    find: Find

    def __str__(self) -> str:
        if not self.find:
            return f"A boar eats {self.hunter}'s find."
        return f"{self.hunter} keeps {listed([str(size) for size in self.find])}."


def deeper(find: Find) -> Mechanic[Find]:
    """The find once its smallest die is thrown again; empty if the boar comes."""
    smallest, *rest = find
    return d6.label("deeper").map(lambda face: () if face < smallest else (*rest, face))


def require_turn(state: State, player: str, *, dug: bool) -> None:
    require(player == state.players[state.seat], "It is not your turn.")
    require(bool(state.dug) == dug, "Dig first." if dug else "Keep your find, or dig deeper.")


def keep(state: State, player: str, find: Find) -> Step[State]:
    return Step(attrs.evolve(state, finds=(*state.finds, find), dug=()), [Kept(player, find)])


@action("Dig")
class Dig(Action[State]):
    def effect(self, state: State, player: str) -> Mechanic[Step[State]]:
        require_turn(state, player, dug=False)
        dig = pool(state.setup.house_rules.dice, d6).faces().label("dig")
        return dig.map(lambda find: Step(attrs.evolve(state, dug=find), [Dug(player, find)]))


@action("Keep")
class Keep(Action[State]):
    def effect(self, state: State, player: str) -> Step[State]:
        require_turn(state, player, dug=True)
        return keep(state, player, state.dug)


@action("Dig deeper")
class DigDeeper(Action[State]):
    def effect(self, state: State, player: str) -> Mechanic[Step[State]]:
        require_turn(state, player, dug=True)
        return deeper(state.dug).map(lambda find: keep(state, player, find))


def shrewd(turn: Turn[State]) -> Action[State]:
    """Digs deeper when the exact odds say that it pays."""
    view = turn.view
    if not view.dug:
        return Dig()
    hoped = deeper(view.dug).odds().map(lambda find: view.price(view.seat, find)).mean()
    return DigDeeper() if hoped > view.price(view.seat, view.dug) else Keep()


class Truffles(Game[Setup, State]):
    """Push your luck for truffles, and sell them to a secret buyer."""

    name = "truffles"
    actions = (Dig, Keep, DigDeeper)
    events = (Dug, Kept)
    bots: ClassVar = {"shrewd": shrewd}

    def example(self) -> Setup:
        return Setup(("Ann", "Bo"))

    def start(self, setup: Setup) -> Mechanic[Step[State]]:
        deal = secretly(shuffled(range(1, 7)))
        return deal.map(lambda sizes: Step(State(setup, sizes[: len(setup.hunters)])))

    def result(self, state: State) -> Result | None:
        if not state.over:
            return None
        hunters = state.players
        takings = {
            hunter: sum(state.price(seat, find) for find in state.finds[seat :: len(hunters)])
            for seat, hunter in enumerate(hunters)
        }
        best = max(takings.values())
        winners = [hunter for hunter in hunters if takings[hunter] == best]
        summary = f"Won by {listed(winners)}, with {best}."
        return Result(winners, summary, {"best": best, "boars": state.finds.count(())})
