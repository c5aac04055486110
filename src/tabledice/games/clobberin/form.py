"""The words of the setup form, and the rules in brief."""

from tabledice.games.clobberin.rules import HouseRules, Setup, Sheet, Side
from tabledice.play import Ask

RULES = """\
Two sides of superheroes fight on your table. This keeps track of whose move it is and of the \
Sub-Plots; you move and fight with your own rules, and report what came of it.

Each side throws a d6, and the higher activates one of its Ready characters. A side that wins with \
a 6 may instead make a character Ready again, and a 5 is enough for one who is Quick. When nobody \
is Ready, a new turn readies everyone.

A double 1 starts a new turn, and after another double one side usually chooses who wins. A double \
also gives a Sub-Plot to the last character to act, if its face is no more than their level: a \
Puzzle, an Arch-Enemy, a Great Responsibility, Self-Doubt, a Loss of Powers or a Dark Secret.

A side wins when the other has nobody left."""

PROMPTS: dict[type, dict[str, str | Ask]] = {
    Setup: {"sides": Ask("Sides", item="Side")},
    Side: {"name": "Player or team's name", "characters": Ask("Characters", item="Character")},
    Sheet: {
        "name": "Character's name",
        "abilities": Ask(
            "Abilities", item="Ability", help="These rules use Quick, Leader and Mind Control."
        ),
    },
    HouseRules: {
        "nobody_ready": "When the winning side has nobody Ready",
        "doubles_can_ready": "A win on a double can make a character Ready",
        "only_ready_side_wins": "The only side with anyone Ready wins a double 2 to 5",
        "compare_sub_plots": "Sub-Plots are compared by",
        "readying_draws_sub_plots": "A Sub-Plot can fall on a character just made Ready",
        "sub_plot_before_winner": "A new Sub-Plot counts in settling its own double",
        "lone_responsibility": "A Great Responsibility with no friend left becomes",
        "repeated_loss": Ask(
            "Losing the same power twice", help="Keep the longer loss, or add the two."
        ),
        "turn_limit": "The turn after which the game is drawn",
    },
}
