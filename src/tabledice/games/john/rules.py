"""What a table settles before play: the character sheets and the house rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Literal, Self

import attrs

from tabledice.play import Between, Name, Settings, Text, expect, expect_distinct

STORYTELLER = "Storyteller"

Grade = Literal["easy", "medium", "hard"]
POINTS: Mapping[Grade, int] = {"easy": 1, "medium": 2, "hard": 3}

Trigger = Literal["waking", "injury", "failure", "ambition"]

# Each point is a bid to list, so neither a damaged save nor endless meals may give more.
MOST_WILLPOWER = 100_000

_Willpower = Annotated[int, Between(0, 100)]
_Target = Annotated[int, Between(1, 7)]


@attrs.frozen(kw_only=True)
class HouseRules(Settings):
    """Numbers and readings that a table may change. docs/games/john.md explains each."""

    willpower: _Willpower = 10
    skills: Annotated[int, Between(0, 20)] = 3
    extra_skill_cost: _Willpower | None = None
    single_ambition: bool = False
    secret_ambitions: bool = False
    skilled_target: _Target = 4
    unskilled_target: _Target = 5
    tied_bids: Literal["roll off", "rebid", "incumbent"] = "roll off"
    zero_bids: Literal["roll off", "incumbent"] = "roll off"
    bid_after: tuple[Trigger, ...] = ()
    food: _Willpower = 1
    sleep: _Willpower = 1
    cap_willpower: bool = True
    repeat_medium: bool = True
    hard_ends_game: bool = True
    end_when_spent: bool = False

    @classmethod
    def original(cls) -> Self:
        """The numbers and triggers of Michael Sullivan's original game."""
        return cls(
            skills=2,
            extra_skill_cost=3,
            single_ambition=True,
            skilled_target=3,
            unskilled_target=6,
            bid_after=("waking", "injury", "failure", "ambition"),
            food=0,
            cap_willpower=False,
            hard_ends_game=False,
            end_when_spent=True,
        )

    @classmethod
    def presets(cls) -> Mapping[str, Self]:
        return {"original": cls.original()}

    def check(self) -> None:
        expect(
            (self.extra_skill_cost or 0) <= self.willpower,
            "extra_skill_cost",
            f"this is more than the {self.willpower} willpower that a voice starts with.",
        )

    def target(self, skilled: bool) -> int:
        """The face that a test needs before any willpower is spent."""
        return self.skilled_target if skilled else self.unskilled_target

    def points_to_be_sure(self, skilled: bool) -> int:
        """The willpower that makes a test certain."""
        return self.target(skilled) - 1

    def starting_willpower(self, sheet: Sheet) -> int:
        """What a voice has left after paying for any extra skill."""
        return self.willpower - (len(sheet.skills) - self.skills) * (self.extra_skill_cost or 0)


@attrs.frozen
class Sheet(Settings):
    """A voice's character sheet. `name` is its player's.

    Under `secret_ambitions`, a player whose sheet has none writes them when the game starts.
    """

    name: Name
    concept: Text
    skills: tuple[Text, ...]
    easy: Text | None = None
    medium: Text | None = None
    hard: Text | None = None

    def check(self) -> None:
        expect_distinct("skills", self.skills)

    @property
    def ambitions(self) -> dict[Grade, str]:
        """The ambitions on the sheet, by grade."""
        return {grade: getattr(self, grade) for grade in POINTS if getattr(self, grade)}


@attrs.frozen
class Setup(Settings):
    """The voices at the table, and the rules that they play by."""

    voices: Annotated[tuple[Sheet, ...], Between(2, 20)]
    house_rules: HouseRules = attrs.Factory(HouseRules)

    def check(self) -> None:
        expect_distinct("voices", [STORYTELLER, *(sheet.name for sheet in self.voices)])
        rules = self.house_rules
        counts = [rules.skills] + [rules.skills + 1] * (rules.extra_skill_cost is not None)
        for seat, sheet in enumerate(self.voices):
            field = f"voices[{seat}]"
            expect(
                len(sheet.skills) in counts,
                f"{field}.skills",
                f"a voice has {' or '.join(map(str, counts))} skills, not {len(sheet.skills)}.",
            )
            if rules.secret_ambitions and not sheet.ambitions:
                continue
            if rules.single_ambition:
                expect(len(sheet.ambitions) == 1, field, "give one of easy, medium and hard.")
            else:
                for grade in POINTS:
                    expect(grade in sheet.ambitions, f"{field}.{grade}", "this is missing.")


EXAMPLE = Setup(
    (
        Sheet(
            "Ada",
            "John's craving for fame",
            ("singing", "posing", "talking past doormen"),
            easy="be photographed by a stranger",
            medium="get on local radio",
            hard="headline a stadium",
        ),
        Sheet(
            "Ben",
            "John's love of pigeons",
            ("climbing", "bird calls", "finding bread"),
            easy="feed a pigeon",
            medium="smuggle a pigeon into a bank",
            hard="turn the town hall into a loft",
        ),
        Sheet(
            "Cy",
            "John's suspicion of clocks",
            ("picking locks", "tinkering", "running"),
            easy="stop a watch",
            medium="make a train late",
            hard="steal the hands of the station clock",
        ),
    )
)
OTHER_EXAMPLES = (
    Setup(
        tuple(Sheet(sheet.name, sheet.concept, sheet.skills[:2]) for sheet in EXAMPLE.voices),
        attrs.evolve(HouseRules.original(), willpower=3, secret_ambitions=True),
    ),
)
