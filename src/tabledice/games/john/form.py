"""The words of the setup form, and the rules in brief."""

from tabledice.games.john.rules import HouseRules, Setup, Sheet
from tabledice.play import Ask

RULES = """\
You are voices in the head of one man, John. Each voice has skills, some willpower and ambitions. \
A Storyteller runs the world.

The voices bid willpower in secret. The highest bidder pays, and controls John until the \
Storyteller calls the next bid.

When John tries something that could fail, his controller rolls a d6, and needs 4 with a skill or \
5 without. Each willpower spent before the roll lowers that by one. Food and sleep bring willpower \
back.

An easy ambition scores 1, a medium one 2 and a hard one 3, whoever is in control. The game ends \
with a hard ambition or John's death, and the highest score wins."""

_SECRET = "house_rules.secret_ambitions"

PROMPTS: dict[type, dict[str, str | Ask]] = {
    Setup: {
        "voices": Ask("Voices", item="Voice", help="The Storyteller has a seat, but no sheet."),
    },
    Sheet: {
        "name": "Player's name",
        "concept": "What this voice is",
        "skills": Ask("Skills", item="Skill", help="Three, unless a house rule says otherwise."),
        "easy": Ask("Easy ambition", secret_if=_SECRET),
        "medium": Ask("Medium ambition", secret_if=_SECRET),
        "hard": Ask("Hard ambition", secret_if=_SECRET),
    },
    HouseRules: {
        "willpower": "Willpower at the start",
        "skills": "Skills for each voice",
        "extra_skill_cost": "Willpower that one more skill costs",
        "single_ambition": "Each voice has only one ambition",
        "secret_ambitions": Ask(
            "Ambitions are secret",
            help="A player whose sheet has none is asked for theirs in private.",
        ),
        "skilled_target": "What a test needs with a skill",
        "unskilled_target": "What a test needs without one",
        "tied_bids": Ask("Tied bids", help="The incumbent is whoever controls John already."),
        "zero_bids": "When nobody bids anything",
        "bid_after": Ask("What starts a new bid", item="Cause"),
        "food": "Willpower from food",
        "sleep": "Willpower from sleep",
        "cap_willpower": "Willpower never rises above its start",
        "repeat_medium": "A medium ambition scores more than once",
        "hard_ends_game": "A hard ambition ends the game",
        "end_when_spent": "The game ends when nobody has willpower",
    },
}
