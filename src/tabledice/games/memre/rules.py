"""What a table settles before play: the agents, the Missions and the house rules."""

from __future__ import annotations

from typing import Annotated, Literal

import attrs

from tabledice.errors import did_you_mean
from tabledice.play import Between, Name, Settings, expect, expect_distinct

GM = "GM"
PHYSIQUE = "Physique"

Count = Annotated[int, Between(0)]
Injury = Literal["painful", "damaging"]

Dots = tuple[tuple[Name, Annotated[int, Between(0, 1000)]], ...]
"""Stats or memories, each with its dots."""

_Budget = Annotated[int, Between(2, 100)]


@attrs.frozen(kw_only=True)
class HouseRules(Settings):
    """Numbers and readings that a table may change. docs/games/memre.md explains each."""

    dots: _Budget = 12
    stat_max: Annotated[int, Between(1, 100)] | None = None
    permanent_price: Annotated[int, Between(1, 1000)] = 5
    buy_after_last_mission: bool = True
    buy_during_mission: bool = False
    heal_at_reformat: bool = True
    unskilled_die: bool = False
    cap_target: bool = False
    boosts: Literal["before", "after", "stacked"] = "before"
    matches: Literal["set", "pair", "extra die"] = "set"
    recognition_per: Literal["match", "roll"] = "match"
    recognition_from: tuple[Literal["action", "recall"], ...] = ("action", "recall")
    failure_forfeits: bool = False
    lose_from: Literal["any", "gained"] = "any"
    convert_old_injuries: bool = True
    last_memory_kills: Literal["never", "flat-lined", "always"] = "never"
    flatlined_can_act: bool = False
    permanent_stops_flatline: bool = False

    def target(self, painful: int) -> int:
        """What a die must reach for an agent with this many Painful injuries."""
        return min(4 + painful, 6) if self.cap_target else 4 + painful

    def recognition(self, roll: Literal["action", "recall"], matches: int) -> int:
        """What the matches in one roll earn."""
        if roll not in self.recognition_from:
            return 0
        return matches if self.recognition_per == "match" else min(matches, 1)


@attrs.frozen
class Equipment(Settings):
    """A tool that gives +1 to `boosts` dice, or adds `bonus_dice`. It usually helps `stat`."""

    name: Name
    stat: Name | None = None
    boosts: Annotated[int, Between(0, 20)] = 0
    bonus_dice: Annotated[int, Between(0, 20)] = 0

    def __str__(self) -> str:
        gives = [f"+1 to {dice(self.boosts)}"] if self.boosts else []
        gives += [dice(self.bonus_dice, "bonus ")] if self.bonus_dice else []
        where = f"{self.stat}: " if self.stat else ""
        return f"{self.name} ({where}{', '.join(gives) or 'no bonus'})"


@attrs.frozen
class Sheet(Settings):
    """An agent, with the `memories` of their own that they may put dots in.

    `recognition` and `permanent` dots are what they bring from earlier games.
    """

    name: Name
    memories: Annotated[tuple[Name, ...], Between(0, 20)] = ()
    equipment: Annotated[tuple[Equipment, ...], Between(0, 20)] = ()
    recognition: Count = 0
    permanent: Dots = ()

    def check(self) -> None:
        expect_distinct("equipment", [item.name for item in self.equipment])
        expect_distinct("permanent", [stat for stat, _ in self.permanent])


@attrs.frozen
class Mission(Settings):
    """A Mission, the Parameters that agents may remember, and any budget of `dots` of its own."""

    name: Name
    parameters: Annotated[tuple[Name, ...], Between(1, 20)] = ("Target", "Location", "Goal")
    dots: _Budget | None = None


@attrs.frozen
class Setup(Settings):
    """The agents, their Missions in order, the Stats, and the rules that they play by."""

    agents: Annotated[tuple[Sheet, ...], Between(1, 20)]
    missions: Annotated[tuple[Mission, ...], Between(1, 100)] = (Mission("The Mission"),)
    stats: Annotated[tuple[Name, ...], Between(1, 20)] = (PHYSIQUE, "Ghost", "Access", "Charm")
    house_rules: HouseRules = attrs.Factory(HouseRules)

    def check(self) -> None:
        expect_distinct("agents", [GM, *(sheet.name for sheet in self.agents)])
        expect_distinct("stats", self.stats)
        expect(PHYSIQUE in self.stats, "stats", f"injuries need a Stat called {PHYSIQUE!r}.")
        for number, mission in enumerate(self.missions):
            taken = (*self.stats, *mission.parameters)
            expect_distinct(f"missions[{number}].parameters", taken)
            for seat, sheet in enumerate(self.agents):
                expect_distinct(f"agents[{seat}].memories", (*taken, *sheet.memories))
        for seat, sheet in enumerate(self.agents):
            for stat, _ in sheet.permanent:
                self._expect_stat(stat, f"agents[{seat}].permanent")
            for number, item in enumerate(sheet.equipment):
                if item.stat is not None:
                    self._expect_stat(item.stat, f"agents[{seat}].equipment[{number}].stat")

    def _expect_stat(self, name: str, field: str) -> None:
        if name not in self.stats:
            expect(False, field, f"there is no Stat {name!r}.{did_you_mean(name, self.stats)}")


def dice(number: int, kind: str = "") -> str:
    """`1 die`, `2 bonus dice`."""
    return f"{number} {kind}{'die' if number == 1 else 'dice'}"


EXAMPLE = Setup(
    (
        Sheet("Adam", ("Loyalty to Bill",), (Equipment("lockpicks", "Access", boosts=1),)),
        Sheet("Bea", ("The safe house",), (Equipment("stealth suit", "Ghost", boosts=2),)),
        Sheet("Cass", ("Her real name",), (Equipment("voice mask", "Charm", bonus_dice=1),)),
    ),
    (
        Mission("The Control Room", ("Target", "Location", "Goal", "Kill Clause")),
        Mission("The Night Train"),
        Mission("The Embassy Ball", ("Target", "Location", "Goal", "Kill Clause")),
    ),
)
_FRAIL = HouseRules(dots=3, failure_forfeits=True, flatlined_can_act=True, buy_during_mission=True)
OTHER_EXAMPLES = (
    Setup(EXAMPLE.agents, EXAMPLE.missions * 5, house_rules=HouseRules(dots=3)),
    Setup((Sheet("Adam", recognition=10),), EXAMPLE.missions * 5, (PHYSIQUE, "Ghost"), _FRAIL),
)
