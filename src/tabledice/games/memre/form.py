"""The words of the setup form, and the rules in brief."""

from tabledice.games.memre.rules import Equipment, HouseRules, Mission, Setup, Sheet
from tabledice.play import Ask

RULES = """\
You are spies whose skills are memories. A GM runs the world. Before each Mission every agent is \
Formatted, and shares their dots among Stats and Short Term Memories.

In a test, roll a d6 for each dot in the Stat. One 4 or more succeeds, and you narrate; otherwise \
the GM does. Doubles earn Recognition, which buys permanent dots.

With mem:RE you move dots into Stats in the middle of a Mission, and roll a d6 for each dot \
gained. Every 1 costs a dot: at most one on the Mission's first use, two on the second, and so on.

A Painful injury adds 1 to what your dice need, and a Damaging one costs a dot. With no Physique \
you are Flat-lined, and one more Damaging injury kills you. The GM says how each Mission ends, and \
the game ends after the last."""

PROMPTS: dict[type, dict[str, str | Ask]] = {
    Setup: {
        "agents": Ask("Agents", item="Agent", help="The GM has a seat, but no sheet."),
        "missions": Ask("Missions", item="Mission"),
        "stats": Ask("Stats", item="Stat", help="Physique must be one of them."),
    },
    Sheet: {
        "name": "Agent's name",
        "memories": Ask("Memories of their own", item="Memory"),
        "equipment": Ask("Pieces of equipment", item="Equipment"),
        "recognition": "Recognition from earlier games",
        "permanent": Ask("Permanent dots from earlier games", item="Stat and dots"),
    },
    Equipment: {
        "name": "What it is",
        "stat": "The Stat that it helps",
        "boosts": "Dice that get +1",
        "bonus_dice": "Bonus dice",
    },
    Mission: {
        "name": "Mission's name",
        "parameters": Ask("Parameters to remember", item="Parameter"),
        "dots": "Dots for this Mission alone",
    },
    HouseRules: {
        "dots": "Dots placed at Formatting",
        "stat_max": "Most dots in one Stat",
        "permanent_price": "Recognition for a permanent dot",
        "buy_after_last_mission": "Recognition can be spent after the last Mission",
        "buy_during_mission": "Recognition can be spent in the middle of a Mission",
        "heal_at_reformat": "Painful injuries heal between Missions",
        "unskilled_die": "A Stat with no dots rolls one die",
        "cap_target": "A die never needs more than 6",
        "boosts": Ask(
            "When equipment's +1s are placed",
            help="Before the roll, after it, or all stacked on the first die.",
        ),
        "matches": Ask(
            "What counts as one match",
            help="Four of a kind is one set, two pairs or three extra dice.",
        ),
        "recognition_per": "Recognition is earned for each",
        "recognition_from": Ask("Rolls whose doubles earn Recognition", item="Roll"),
        "failure_forfeits": "A failed Mission forfeits its Recognition",
        "lose_from": "Which dots mem:RE can take",
        "convert_old_injuries": "Painful injuries turn Damaging when Physique falls",
        "last_memory_kills": "When losing the last memory kills",
        "flatlined_can_act": "The Flat-lined can still roll",
        "permanent_stops_flatline": "Permanent Physique prevents Flat-lining",
    },
}
