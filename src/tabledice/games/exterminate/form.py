"""The words of the setup form, and the rules in brief."""

from tabledice.games.exterminate.rules import HouseRules, Setup, Sheet
from tabledice.play import Ask

RULES = """\
You are rival daleks, each with two secret Objectives: one that you wrote and one that you drew. \
One player is the Doctor, who runs the story while their own dalek is shut down.

On your turn, say what your dalek tries. The Doctor rolls a d6 for the Difficulty, and you roll as \
many d6s as your rating. One die that reaches the Difficulty passes. If you fail, you become the \
Doctor.

Each 6 earns a Bonus Token, which can buy an extra die. Each 1 earns a Story Token, which can \
reroll a Difficulty, make something happen or overrule the Doctor. The Doctor can attack with \
Damage Dice, where each 6 costs a Life.

Your own Objective pays 4 Bonus Tokens. A drawn one pays 2, and 2 to its author. The game ends \
when a dalek has completed both, and whoever has the most Bonus Tokens wins."""

PROMPTS: dict[type, dict[str, str | Ask]] = {
    Setup: {"daleks": Ask("Daleks", item="Dalek"), "setting": "Where the story is set"},
    Sheet: {
        "name": "Player's name",
        "ratings": Ask("CODE ratings", help="Give each of 1, 2, 3 and 4 to one ability."),
        "objectives": Ask(
            "Objectives",
            item="Objective",
            help="You keep one of them, and another dalek draws the other.",
            secret=True,
        ),
    },
    HouseRules: {
        "lives": "Lives at the start",
        "bonus_tokens": "Bonus Tokens at the start",
        "story_tokens": "Story Tokens at the start",
        "turn_order": "Order of turns",
        "one_reroll": "A Difficulty is rerolled once at most",
        "counter_after_compute": "An event can still be countered after one Compute check",
        "countermand_immunity": "A Story Token can give Damage Dice to fire or drowning",
        "doctor_spends_story": "The Doctor may spend Story Tokens",
        "penalties_cancel_bought_dice": "Penalty Dice cancel bought dice",
        "missed_shot": Ask(
            "The attack after a missed first shot",
            help="Defer it until the player is a dalek again, resolve it at once, or cancel it.",
        ),
        "any_hit_shuts_down": "Losing any Life makes a player the Doctor",
        "always_return_with_one_life": "Every former Doctor returns with one Life",
        "pay_last_objective": "The Objective that ends the game is paid",
        "tied_lead": "Who wins a tied lead",
    },
}
