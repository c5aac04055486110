"""Combat and campaign rules from a set of design notes on 4X games. This module is unofficial.

Two of the combat systems are whole games, with their actions and setups in `fourx.supremacy` and
`fourx.frag`. Everything else is a mechanic or a pure function.
"""

from tabledice.games.fourx.campaign.colonies import (
    Colony,
    ColonyRules,
    Siege,
    besiege,
    bombard,
    develop_colony,
    grow_colony,
    make_peace,
    raise_militia,
)
from tabledice.games.fourx.campaign.episodes import EpisodePart, episode
from tabledice.games.fourx.campaign.frontier import (
    Clash,
    Empire,
    espionage,
    frontier_duel,
    stays_in_play,
)
from tabledice.games.fourx.campaign.ships import (
    build_weeks,
    can_install,
    can_move,
    can_refit,
    in_control,
    refit_cost,
    refit_weeks,
    travel_stardates,
    travel_weeks,
)
from tabledice.games.fourx.campaign.tables import Encounter, Row, encounter, mission
from tabledice.games.fourx.frag import Frag
from tabledice.games.fourx.frag.mechanics import frag_duel
from tabledice.games.fourx.frag.retreats import frag_retreat
from tabledice.games.fourx.mechanics.battles import Battle
from tabledice.games.fourx.mechanics.dirty import dirty_combat, dirty_flip
from tabledice.games.fourx.mechanics.hits import volley
from tabledice.games.fourx.mechanics.ranges import Troops, order_of_combat
from tabledice.games.fourx.mechanics.scale import Devastation, devastation, from_ap, to_ap
from tabledice.games.fourx.mechanics.simplified import Skirmish, Unit, simplified_combat
from tabledice.games.fourx.mechanics.skills import ap_skill, d20_skill, percentile_skill
from tabledice.games.fourx.supremacy import Supremacy
from tabledice.games.fourx.supremacy.mechanics import Losses, supremacy_battle, supremacy_round
from tabledice.games.fourx.supremacy.retreats import supremacy_retreat

__all__ = [
    "Battle",
    "Clash",
    "Colony",
    "ColonyRules",
    "Devastation",
    "Empire",
    "Encounter",
    "EpisodePart",
    "Frag",
    "Losses",
    "Row",
    "Siege",
    "Skirmish",
    "Supremacy",
    "Troops",
    "Unit",
    "ap_skill",
    "besiege",
    "bombard",
    "build_weeks",
    "can_install",
    "can_move",
    "can_refit",
    "d20_skill",
    "devastation",
    "develop_colony",
    "dirty_combat",
    "dirty_flip",
    "encounter",
    "episode",
    "espionage",
    "frag_duel",
    "frag_retreat",
    "from_ap",
    "frontier_duel",
    "grow_colony",
    "in_control",
    "make_peace",
    "mission",
    "order_of_combat",
    "percentile_skill",
    "raise_militia",
    "refit_cost",
    "refit_weeks",
    "simplified_combat",
    "stays_in_play",
    "supremacy_battle",
    "supremacy_retreat",
    "supremacy_round",
    "to_ap",
    "travel_stardates",
    "travel_weeks",
    "volley",
]
