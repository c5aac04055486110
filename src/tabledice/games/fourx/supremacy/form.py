"""The words of the setup form, the rules in brief, and the shortcuts through a battle."""

from tabledice.games.fourx.supremacy.bots import stubborn
from tabledice.games.fourx.supremacy.events import Fought, Held, Hit, Readied
from tabledice.games.fourx.supremacy.rules import Force, HouseRules
from tabledice.play import Ask, Shortcut

RULES = """\
One stack of Armies, Navies and Air Forces attacks another. In each round, every unit on both \
sides rolls 3 attack dice and 4 defence dice, and a die succeeds on 4 or under.

Each attack that no defence cancels removes an enemy unit, which its owner chooses. Defence \
outweighs attack, so large, even stacks go many rounds without a loss.

Between rounds a side may break off, which gives the enemy the win. Armies that came by sea or air \
are then lost unless they have a carrier. Otherwise the last side with units wins."""

_NO_HIT = (Readied, Fought, Held)

SHORTCUTS = (
    Shortcut("fight on", "both sides fight until one is hit", stubborn, Hit, _NO_HIT),
    Shortcut(
        "fight to the end",
        "both sides fight to the last, losing Armies first",
        stubborn,
        None,
        _NO_HIT,
    ),
)

PROMPTS: dict[type, dict[str, str | Ask]] = {
    Force: {
        "name": "Player's name",
        "air_forces": "Air Forces",
        "arrives": Ask(
            "The Armies arrive by", help="A Navy carries three Armies, and an Air Force one."
        ),
    },
    HouseRules: {
        "hit_faces": Ask("Highest face that succeeds", help="With sum, the pips are added up."),
        "attacks": "Attack dice for each unit",
        "defences": "Defence dice for each unit",
        "break_off": "Who may break off",
        "armies_stay_aboard": "Armies are lost as soon as their carrier is",
    },
}
