"""The words of the setup form, and the rules in brief."""

from tabledice.games.fourx.frag.rules import HouseRules, Setup, Sheet
from tabledice.play import Ask

RULES = """\
Each round, every player secretly splits 7 points between Attack dice and Defend dice, and names a \
target. NPCs always take 3 and 4.

Everyone fires at once, and a die succeeds on 4 or under. Each attack that succeeds costs its \
target 1 Health, unless a defence that succeeds cancels it. A fighter at 0 Health is removed.

The last side in play wins. A round in which nobody could be hurt is a stalemate."""

PROMPTS: dict[type, dict[str, str | Ask]] = {
    Setup: {"fighters": Ask("Fighters", item="Fighter", help="Count the NPCs too.")},
    Sheet: {
        "name": "Fighter's name",
        "team": Ask("Team", help="Players of one team win together."),
        "npc": "Is an NPC, whom the game runs",
    },
    HouseRules: {
        "hit_faces": Ask("Highest face that succeeds", help="With sum, the pips are added up."),
        "points": "Points that a player splits",
        "npc_attacks": "An NPC's Attack dice",
        "npc_defences": "An NPC's Defend dice",
        "split_once": "The first round's split is kept",
        "pool_attacks": "Attacks on one fighter meet one defence roll",
        "removal": "The Health at which a fighter is removed",
        "stalemate_rounds": "Harmless rounds in a row that end the game",
        "retreat": Ask("A player may retreat", help="They defend for a round, and then leave."),
    },
}
