"""What a table settles before play: the daleks' sheets and the house rules."""

from __future__ import annotations

from typing import Annotated, Literal, get_args

import attrs

from tabledice.play import Between, Name, Settings, Text, expect, expect_distinct

Ability = Literal["compute", "operate", "dominate", "exterminate"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)

OWN_REWARD = 4
FOREIGN_REWARD = 2
AUTHOR_REWARD = 2
MOST_DAMAGE_DICE = 5

# What menus suggest aiming at or attacking with. A player of such a name would be shot instead.
OBSTACLE, SOLDIER, TANK = "the obstacle", "a soldier", "a tank"

_Rating = Annotated[int, Between(1, 4)]
_Tokens = Annotated[int, Between(0, 100)]


@attrs.frozen(kw_only=True)
class HouseRules(Settings):
    """Numbers and readings that a table may change. docs/games/exterminate.md explains each."""

    lives: Annotated[int, Between(1, 100)] = 3
    bonus_tokens: _Tokens = 0
    story_tokens: _Tokens = 0
    turn_order: Literal["initiative", "round the table"] = "initiative"
    one_reroll: bool = True
    counter_after_compute: bool = True
    countermand_immunity: bool = False
    doctor_spends_story: bool = True
    penalties_cancel_bought_dice: bool = True
    missed_shot: Literal["defer", "resolve", "cancel"] = "defer"
    any_hit_shuts_down: bool = False
    always_return_with_one_life: bool = False
    pay_last_objective: bool = True
    tied_lead: Literal["no winner", "shared", "finisher"] = "no winner"


@attrs.frozen
class Ratings(Settings):
    """A dalek's CODE ratings: 1, 2, 3 and 4, in any order. `ratings["operate"]` reads one."""

    compute: _Rating
    operate: _Rating
    dominate: _Rating
    exterminate: _Rating

    def __getitem__(self, ability: Ability) -> int:
        rating: int = getattr(self, ability)
        return rating

    def check(self) -> None:
        for place, ability in enumerate(ABILITIES):
            expect(
                all(self[ability] != self[other] for other in ABILITIES[:place]),
                ability,
                f"{self[ability]} is already used. Give each of 1, 2, 3 and 4 to one ability.",
            )


@attrs.frozen
class Sheet(Settings):
    """A player's name, their dalek's ratings, and the two secret Objectives that they wrote.

    With no `objectives`, the player writes them in secret when the game starts.
    """

    name: Name
    ratings: Ratings
    objectives: Annotated[tuple[Text, ...], Between(2, 2)] | None = attrs.field(
        default=None, repr=False
    )


@attrs.frozen
class Setup(Settings):
    """The players in seat order, where the story is set, and the rules that they play by."""

    daleks: Annotated[tuple[Sheet, ...], Between(2, 20)]
    house_rules: HouseRules = attrs.Factory(HouseRules)
    setting: Text = "present-day London"

    def check(self) -> None:
        expect_distinct("daleks", [OBSTACLE, SOLDIER, TANK, *(s.name for s in self.daleks)])


EXAMPLE = Setup(
    (
        Sheet(
            "Ada",
            Ratings(compute=4, operate=3, dominate=1, exterminate=2),
            ("ride the London Eye", "read the shipping forecast on air"),
        ),
        Sheet(
            "Ben",
            Ratings(compute=1, operate=2, dominate=3, exterminate=4),
            ("silence Big Ben", "be served afternoon tea"),
        ),
        Sheet(
            "Cy",
            Ratings(compute=2, operate=4, dominate=3, exterminate=1),
            ("drive a night bus", "recruit a raven from the Tower"),
        ),
    )
)
OTHER_EXAMPLES = (Setup(tuple(Sheet(sheet.name, sheet.ratings) for sheet in EXAMPLE.daleks)),)
