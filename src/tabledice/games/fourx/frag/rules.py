"""What a table settles before play: the fighters and the house rules."""

from __future__ import annotations

from typing import Annotated

import attrs

from tabledice.games.fourx.frag.mechanics import NPC_ATTACKS, POINTS
from tabledice.games.fourx.mechanics.hits import AP_DIE, HitFacesRule
from tabledice.games.fourx.mechanics.simplified import Removal
from tabledice.play import Between, Name, Settings, expect, expect_distinct

_Dice = Annotated[int, Between(0, 20)]


@attrs.frozen(kw_only=True)
class HouseRules(Settings):
    """Numbers and readings that a table may change. docs/games/fourx.md explains each."""

    hit_faces: HitFacesRule = AP_DIE
    points: Annotated[int, Between(1, 20)] = POINTS
    npc_attacks: _Dice = NPC_ATTACKS
    npc_defences: _Dice = POINTS - NPC_ATTACKS
    split_once: bool = False
    pool_attacks: bool = True
    removal: Removal = "at zero"
    stalemate_rounds: Annotated[int, Between(1, 100)] = 1
    retreat: bool = False


@attrs.frozen
class Sheet(Settings):
    """A player's unit, under the player's name, or an NPC.

    Players with the same `team` fight and win together. The NPCs are a side of their own.
    """

    name: Name
    health: Annotated[int, Between(1, 1000)]
    team: Name | None = None
    npc: bool = False

    def check(self) -> None:
        expect(not (self.npc and self.team), "team", "NPCs fight together, and join no team.")

    def is_foe(self, other: Sheet) -> bool:
        """Whether the two are on different sides."""
        allied = (self.npc and other.npc) or (self.team is not None and self.team == other.team)
        return not allied and self.name != other.name


@attrs.frozen
class Setup(Settings):
    """The fighters, and the rules that they fight by."""

    fighters: Annotated[tuple[Sheet, ...], Between(2, 20)]
    house_rules: HouseRules = attrs.Factory(HouseRules)

    def check(self) -> None:
        fighters = self.fighters
        expect_distinct("fighters", [sheet.name for sheet in fighters])
        expect_distinct("fighters.team", dict.fromkeys(f.team for f in fighters if f.team))
        expect(not all(f.npc for f in fighters), "fighters", "at least one must be a player's.")
        expect(any(map(fighters[0].is_foe, fighters)), "fighters", "they are all on one side.")


EXAMPLE = Setup((Sheet("Ada", 5), Sheet("Ben", 5), Sheet("Sentry", 2, npc=True)))
OTHER_EXAMPLES = (Setup(EXAMPLE.fighters, HouseRules(retreat=True)),)
