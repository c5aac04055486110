"""What a table settles before play: the two sides and the house rules."""

from __future__ import annotations

import functools
from typing import Annotated, Literal

import attrs

from tabledice.play import Between, Name, Settings, expect_distinct

QUICK = "Quick"
LEADER = "Leader"
MIND_CONTROL = "Mind Control"

Level = Annotated[int, Between(1)]


@attrs.frozen(kw_only=True)
class HouseRules(Settings):
    """Readings that a table may change. docs/games/clobberin.md explains each."""

    nobody_ready: Literal["nothing happens", "opponent acts"] = "nothing happens"
    doubles_can_ready: bool = True
    only_ready_side_wins: bool = True
    compare_sub_plots: Literal["levels", "number"] = "levels"
    readying_draws_sub_plots: bool = True
    sub_plot_before_winner: bool = False
    lone_responsibility: Literal["self-doubt", "self", "reroll"] = "self-doubt"
    repeated_loss: Literal["longer", "add"] = "longer"
    turn_limit: Annotated[int, Between(1)] | None = None


@attrs.frozen
class Sheet(Settings):
    """A character. Of the `abilities`, these rules use Quick, Leader and Mind Control."""

    name: Name
    level: Level
    abilities: Annotated[tuple[Name, ...], Between(0, 50)] = ()

    def check(self) -> None:
        expect_distinct("abilities", map(spelled, self.abilities))


@attrs.frozen
class Side(Settings):
    """One player's characters. `name` is the player."""

    name: Name
    characters: Annotated[tuple[Sheet, ...], Between(1, 50)]


@attrs.frozen
class Setup(Settings):
    """The two sides, and the rules that they play by."""

    sides: Annotated[tuple[Side, ...], Between(2, 2)]
    house_rules: HouseRules = attrs.Factory(HouseRules)

    def check(self) -> None:
        expect_distinct("sides", [side.name for side in self.sides])
        expect_distinct("sides", [sheet.name for side in self.sides for sheet in side.characters])


@functools.lru_cache
def spelled(ability: str) -> str:
    """The ability as these rules write it, so that "quick" and "mind-control" work too."""
    letters = "".join(filter(str.isalnum, ability)).casefold()
    return {"quick": QUICK, "leader": LEADER, "mindcontrol": MIND_CONTROL}.get(letters, ability)


EXAMPLE = Setup(
    (
        Side(
            "Heroes",
            (
                Sheet("Beacon", 3, (LEADER, "Flight")),
                Sheet("Moth", 2, ("Stealth",)),
                Sheet("Rivet", 2, ("Armour", "Strength")),
            ),
        ),
        Side("Villains", (Sheet("Doctor Dusk", 4, (QUICK, MIND_CONTROL, "Blast")),)),
    )
)
_BRAWLERS = tuple(Side(name, (Sheet(f"{name}'s brawler", 1),)) for name in ("Ada", "Ben"))
OTHER_EXAMPLES = (Setup(_BRAWLERS), Setup(_BRAWLERS, HouseRules(turn_limit=2)))
