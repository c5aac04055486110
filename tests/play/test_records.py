import dataclasses
import enum
import json
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, NewType

import attrs
import pytest

from tabledice import constant
from tabledice._records.reading import read
from tabledice.errors import BadSetup, IllegalAction, InvalidType, InvalidValue
from tabledice.play import (
    Action,
    Ask,
    Between,
    Blank,
    Game,
    Name,
    Result,
    Session,
    Settings,
    Text,
    as_data,
    whole_number,
)
from tests.play.games import Cards, Round, Table


class Suit(enum.Enum):
    CUPS = "cups"
    RODS = "rods"


@dataclasses.dataclass(frozen=True)
class Land:
    size: int = 1


class Sea(NamedTuple):
    size: int


@attrs.frozen
class Map:
    places: tuple[Land | Sea | None, ...]
    _scale: int = attrs.field(default=1, validator=attrs.validators.gt(0))


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (int, -(2**53)),
        (int, 2**53 - 1),
        (NewType("Id", int), 4),
        (float, 0.25),
        (Fraction, Fraction(-1, 3)),
        (Suit | None, Suit.RODS),
        (Literal[1, True], True),
        (tuple[str, int | str], ("a", "1")),
        (tuple[tuple[Suit, int], ...], ((Suit.CUPS, 2),)),
        (Land | None, Land(3)),
        (Map, Map((Land(2), Sea(2), None), 5)),
    ],
)
def test_values_come_back_from_json_as_they_were(hint, value):
    assert repr(read(hint, json.loads(json.dumps(as_data(value))))) == repr(value)


def test_a_table_of_pairs_may_be_written_as_a_table():
    assert read(tuple[tuple[Name, int], ...], {"Ghost": 2, "Charm": 1}) == (
        ("Ghost", 2),
        ("Charm", 1),
    )


@pytest.mark.parametrize(
    ("hint", "data", "message"),
    [
        (int, "3", "a whole number, not the text '3'"),
        (int, "1" + "0" * 15, "a whole number"),
        (int, None, "not null"),
        (bool, 0, "true or false, not 0"),
        (float, float("inf"), "a number"),
        (float, True, "a number"),
        (Fraction, "1/0", "a fraction"),
        (Fraction, 0.5, "a fraction"),
        (Literal[1], True, "one of 1, not true"),
        (Suit, "cup", "Did you mean 'cups'"),
        (Name, "x" * 81, "at most 80 characters, not 81"),
        (Text, "\ud800", "one line"),
        (Annotated[int, Between(1, 6)], 7, "1 to 6, not 7"),
        (Annotated[int, Between(1, 6)], 10**40, "an enormous number"),
        (Annotated[tuple[int, ...], Between(2, 2)], [1], "exactly 2 of these"),
        (tuple[int, int], [1], "a list of 2, not of 1"),
        (tuple[tuple[str, int], ...], {"a": "b"}, r"a\[1\]: expected a whole"),
        (int | Land, {"size": "x"}, "size: expected a whole"),
        (Map, {"places": [{"size": 1}]}, r"places\[0\].type: this is missing"),
        (Map, {"places": [{"type": "Sea"}]}, r"places\[0\].size: this is missing"),
        (Map, {"places": [], "_scale": 0}, "must be > 0"),
    ],
)
def test_nothing_is_coerced(hint, data, message):
    with pytest.raises(BadSetup, match=message):
        read(hint, data)


@attrs.frozen
class Order(Action):
    fixed: int = 0
    why: Annotated[Text | None, Ask("Why")] = "because"
    count: Annotated[int, Ask("How many")] = 1
    loud: Annotated[bool, Ask("Loud")] = False
    suit: Annotated[Suit, Ask("Suit")] = Suit.CUPS
    names: Annotated[tuple[Name, ...] | None, Ask("Who")] = ("Smith, J",)
    dots: Annotated[tuple[tuple[Name, int], ...], Ask("Dots")] = (("Ghost", 2), ("Charm", 0))
    land: Annotated[Land, Ask("Land")] = attrs.Factory(Land)
    seas: Annotated[tuple[Sea, ...], Ask("Seas")] = (Sea(1),)


def test_blanks_describe_a_form():
    assert Order().blanks() == (
        Blank("why", "Why", "text", "because"),
        Blank("count", "How many", "number", "1"),
        Blank("loud", "Loud", "choice", "no", ("yes", "no")),
        Blank("suit", "Suit", "choice", "cups", ("cups", "rods")),
        Blank("names", "Who", "list", '["Smith, J"]'),
        Blank("dots", "Dots", "pairs", "Ghost=2, Charm=0"),
        Blank("land.size", "Land (size)", "number", "1"),
        Blank("seas", "Seas", "json", '[{"size": 1}]'),
    )


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("why", " 12 ", "12"),
        ("why", "", None),
        ("count", "-3", -3),
        ("loud", "Y", True),
        ("suit", "RODS", Suit.RODS),
        ("names", "Al, Bo Peep,", ("Al", "Bo Peep")),
        ("names", '["a, b"]', ("a, b",)),
        ("names", "", ()),
        ("dots", "Kill Clause = 1,Ghost=3", (("Kill Clause", 1), ("Ghost", 3))),
        ("land.size", "4", Land(4)),
        ("seas", '[{"size": 7}]', (Sea(7),)),
    ],
)
def test_typed_answers_fill_blanks(name, text, value):
    assert Order().fill({name: text}) == Order(**{name.partition(".")[0]: value})


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"count": "2.5"}, "count: expected a whole number, not 2.5"),
        ({"count": "two"}, "count: expected a whole number"),
        ({"count": 2}, "count: give the answer as text"),
        ({"loud": "maybe"}, "loud: expected true or false"),
        ({"dots": "Ghost 2"}, "dots: write each as name=value"),
        ({"seas": "{"}, "seas: this is not valid JSON"),
        ({"fixed": "1"}, "fixed: there is no such blank"),
    ],
)
def test_bad_answers_name_the_blank(answers, message):
    with pytest.raises(IllegalAction, match=message):
        Order().fill(answers)


def test_a_view_is_described_field_by_field_by_default():
    session = Session(Cards(), seed=1)
    assert Cards().describe(session.view(None)).split("\n") == [
        "goal: 20",
        "hands:",
        "  name Ann, card (hidden), shown False, points 0",
        "  name Bo, card (hidden), shown False, points 0",
    ]
    assert Cards().describe(Map((None, 2))) == "places: [-, 2]\n scale: 1"


def game_with(**members):
    return type("Mine", (Cards,), members)


@attrs.frozen
class Listy(Settings):
    items: list[int]


@attrs.frozen
class Unknown(Settings):
    item: "Nowhere"  # noqa: F821


@attrs.frozen
class Idle(Action):
    def effect(self, state, player):
        return state


def bare_game(base):
    methods = dict.fromkeys(Game.__abstractmethods__, Cards.example)

    class Bare(base):
        vars().update(methods)

    return Bare()


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: Listy([1]), "cannot hold list"),
        (lambda: Unknown(1), "top level of its module"),
        (lambda: Result("Ann", "Ann wins."), r"write \['Ann'\]"),
        (lambda: game_with(events=[int]), "int must be decorated"),
        (lambda: game_with(events=[attrs.make_class("E", ["type"])]), r"Rename E\.type"),
        (lambda: Session(game_with(actions=[Idle])()).act("Ann", Idle()), "must return a Step"),
        (lambda: Session(game_with(start=lambda *_: constant(1))()), "must give a Step"),
        (lambda: bare_game(Game), r"Game\[Setup, State\]"),
        (lambda: bare_game(Game[Table, Round]), "must set 'name'"),
    ],
)
def test_an_authors_mistake_says_what_to_write(mistake, advice):
    with pytest.raises(InvalidType, match=advice):
        mistake()


def test_a_whole_number_is_checked_at_both_ends():
    assert [whole_number(n, "dice", 1, 5) for n in (1, 5)] == [1, 5]
    assert (whole_number(0, "dice"), whole_number(-9, "dice", None)) == (0, -9)
    for value, error, message in [
        (0, InvalidValue, "dice must be at least 1, not 0"),
        (6, InvalidValue, "dice must be at most 5, not 6"),
        (10**5000, InvalidValue, "not an enormous number"),
        (True, InvalidType, "dice must be a whole number, not True"),
        (2.0, InvalidType, "dice must be a whole number, not 2.0"),
    ]:
        with pytest.raises(error, match=message):
            whole_number(value, "dice", 1, 5)
