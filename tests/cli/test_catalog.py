from __future__ import annotations

import enum
import sys
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, NewType, TypeVar

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typing_extensions import TypeAliasType

import tabledice as td
from tabledice import Die, Mechanic, Pool, Threshold, constant, d6
from tabledice._catalog import (
    Reader,
    Recipe,
    builtin_games,
    builtin_mechanics,
    find_game,
    gives_mechanic,
    is_name,
    mechanic_from,
)
from tabledice._catalog.arguments import read_value

if TYPE_CHECKING:
    from decimal import Decimal


class Range(enum.Enum):
    POINT_BLANK = "close"
    LONG = 2


@attrs.frozen
class Rules:
    ties: bool = False
    bonus: int = 0


class Net(td.Symbols):
    hits: int = 0
    edge: int = 0


GENEROUS = Rules(bonus=5)


def volley(shots: int, /, reach: Range = Range.LONG, *, rules: Rules = GENEROUS) -> Mechanic[Any]:
    """Fire at will,
    all at once.

    More words.
    """
    return constant((shots, reach, rules))


def read(value, annotation, **options):
    return read_value(value, annotation, "x", Reader(**options))


@pytest.mark.parametrize(
    ("annotation", "value", "expected"),
    [
        (int, "-3", -3),
        (int, "−3", -3),
        (int, "+07", 7),
        (int, 3.0, 3),
        (int, "9007199254740993", 2**53 + 1),
        (bool, "No", False),
        (bool, "false", False),
        (bool, "1", True),
        (bool, True, True),
        (int | None, "none", None),
        (int | None, None, None),
        (bool | int, "1", 1),
        (Fraction, "1/3", Fraction(1, 3)),
        (Fraction, "65%", Fraction(13, 20)),
        (Fraction, 0.1, Fraction(1, 10)),
        (Fraction, "2", Fraction(2)),
        (float, ".25", 0.25),
        (str, "007", "007"),
        (str | int, "7", 7),
        (Range, "point blank", Range.POINT_BLANK),
        (Range, "close", Range.POINT_BLANK),
        (Range, 2, Range.LONG),
        (Literal["a", "A"], "A", "A"),
        (Literal[-1, 1], "-1", -1),
        (tuple[int, ...], "1, 2,3", (1, 2, 3)),
        (tuple[int, ...], "", ()),
        (tuple[int, bool], "(1,yes)", (1, True)),
        (Sequence[Range], ["long"], (Range.LONG,)),
        (list[str], "[a,b]", ["a", "b"]),
        (list[str], '["a,b"]', ["a,b"]),
        (list[Rules | str], '[{"bonus": 2}, "house"]', [Rules(bonus=2), "house"]),
        (list[tuple[int, int]], "[[1, 2]]", [(1, 2)]),
        (Literal["at zero"], "at_zero", "at zero"),
        (int | Mechanic[int], "4", 4),
        (Threshold | int, ">=4", td.at_least(4)),
        (Threshold, "<4", td.below(4)),
        (NewType("Level", int), "2", 2),
        (TypeAliasType("Level", int), "2", 2),
        (TypeVar("Word", bound=str), "2", "2"),
        (Annotated[int, "a note"], "2", 2),
        (td.Deck[str], "hit:2, miss, hit", td.Deck({"hit": 3, "miss": 1})),
        (td.Deck[int], '{"-1": 2, "3": 1}', td.Deck([-1, -1, 3])),
        (td.Deck[int], [2, 2, 1], td.Deck([1, 2, 2])),
        (Net, {"edge": "-2"}, Net(edge=-2)),
        (Any, "2", 2),
        (Any, "False", False),
        (Any, "None", None),
        (Any, "sword", "sword"),
        (Any, 1.5, 1.5),
    ],
)
def test_values_are_read_by_their_annotation(annotation, value, expected):
    found = read(value, annotation)
    assert (found, type(found)) == (expected, type(expected))


def test_json_strings_stay_strings_where_they_may():
    assert read("none", str | None, json=True) == "none"
    assert read("none", str | None) is None
    assert read("3", int | None, json=True) == 3


@pytest.mark.parametrize(
    ("annotation", "text", "mean"),
    [
        (int | Mechanic[int], "1d20+3", Fraction(27, 2)),
        (Mechanic[int], "d8", Fraction(9, 2)),
        (Mechanic[int], "(8)", 8),
        (Mechanic[bool], "d6>=5", Fraction(1, 3)),
        (Die[int], "1,1,4", 2),
        (Die[int], "dF", 0),
        (Any, "2d6+1", 8),
    ],
)
def test_dice_are_read_where_a_mechanic_is_wanted(annotation, text, mean):
    assert read(text, annotation).odds().mean() == mean


def test_a_test_gives_true_or_false_and_a_pool_stays_a_pool():
    assert read("d6>=5", Mechanic[bool]).roll(faces=[5]).value is True
    assert read("3d4", Pool[int]).keep_highest(1).sum().roll(faces=[1, 4, 2]).value == 4


@pytest.mark.parametrize(
    ("annotation", "value", "message"),
    [
        (int, "2.5", "x must be a whole number, not '2.5'."),
        (int, True, "not True"),
        (int, "100%", "whole number"),
        (int, "1,000", "whole number"),
        (int, "2+2", "whole number"),
        (int, "²", "whole number"),
        (int, "", "whole number"),
        (int, float("nan"), "whole number"),
        (int, {"a": 1}, "not a record"),
        pytest.param(int, "9" * 5000, "whole number", id="5000 digits"),
        pytest.param(float, "9" * 400, "too large", id="400 digits"),
        (Fraction, "1/0", "a number"),
        (Fraction, "1e999999999", "a number"),
        (bool, "maybe", "true or false"),
        (bool, 0, "true or false"),
        (str, 3, "text"),
        (int | None, "nothing", "a whole number or none"),
        (Range, "lung", "one of close, LONG, not 'lung'. Did you mean 'LONG'?"),
        (Literal[1, 2], True, "one of 1, 2"),
        (tuple[int, int], "1,2,3", "a whole number then a whole number"),
        (tuple[int, ...], "1,,2", "An item is empty."),
        (tuple[int, ...], 1, "a list with commas"),
        (Mechanic[int], "8", "Write d8 for a die, or (8) for a fixed number."),
        (Mechanic[int], 8, "Write d8 for a die"),
        (Mechanic[int], "d6 plus two", "'plus two' is not part of the dice"),
        (Mechanic[int], "1d20+", "^"),
        (Mechanic[bool], "d6", "compare that with something"),
        (int | Mechanic[int], "2.5", "a whole number or dice notation"),
        (Die[int], "2d6", "one die"),
        (Die[int], [[1], [2]], "one die"),
        (Pool[int], "3", "a pool such as 3d6"),
        (Threshold, "4", "a threshold"),
        (Rules, "ties", "a record of ties, bonus, not 'ties'. Give each field as NAME.FIELD"),
        (list[Rules], "[{bonus: 2}]", "not valid JSON"),
        (Callable[[int], int], "__import__('os')", "only from Python"),
    ],
)
def test_what_does_not_fit_is_refused(annotation, value, message):
    with pytest.raises(td.TableDiceError) as caught:
        read(value, annotation)
    assert message in str(caught.value)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("0123d,/.%>=- é", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@given(json_values)
def test_any_json_gives_the_wanted_type_or_our_error(value):
    for wanted in (int, bool, float, Fraction, str, Range, tuple, Die, Pool, Mechanic, Threshold):
        try:
            assert isinstance(read(value, wanted, json=True), wanted)
        except td.TableDiceError:
            continue


@pytest.mark.parametrize(
    "rules", [{"rules.ties": "yes"}, {"rules": {"ties": True}}, {"rules": '{"ties": true}'}]
)
def test_a_record_is_changed_field_by_field_from_its_default(rules):
    made = Recipe("volley", volley).make({"shots": "3", **rules})
    assert made.roll().value == (3, Range.LONG, Rules(ties=True, bonus=5))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "volley needs shots (a whole number)."),
        ({"shot": 1}, "volley has no parameter 'shot'. Did you mean 'shots'?"),
        ({"zzz": 1}, "volley has no parameter 'zzz'. It takes: shots, reach, rules."),
        ({"shots": 1, "rules.tie": 1}, "rules has no parameter 'tie'. Did you mean 'ties'?"),
        ({"shots": 1, "rules.bonus": "x"}, "rules.bonus must be a whole number, not 'x'."),
        (
            {"rules": {}, "rules.ties": True},
            "Give rules whole or field by field, not both ways.",
        ),
    ],
)
def test_wrong_arguments_are_named(arguments, message):
    with pytest.raises(td.TableDiceError) as caught:
        Recipe("volley", volley).make(arguments)
    assert str(caught.value) == message


def test_arguments_nested_too_deeply_are_refused():
    with pytest.raises(td.TableDiceError, match="nested too deeply"):
        Recipe("volley", volley).make({"shots": 1, "rules": '{"ties":' * 100_000})


def test_usage_and_summary():
    recipe = Recipe("volley", volley)
    assert recipe.usage == "volley shots=N [reach=LONG] [rules.FIELD=VALUE]"
    assert recipe.summary == "Fire at will, all at once."
    assert Recipe("one", partial(volley, 1)).read({"reach": "close"}) == {
        "reach": Range.POINT_BLANK
    }


def test_without_an_annotation_the_default_says_what_is_wanted():
    def loose(count, name="Ada", die=d6, lucky=False):
        return die

    arguments = Recipe("loose", loose).read(
        {"count": "3", "name": "3", "die": "(3)", "lucky": "no"}
    )
    assert arguments.pop("die").roll().value == 3
    assert arguments == {"count": 3, "name": "3", "lucky": False}


def test_an_annotation_that_cannot_be_resolved_spoils_no_other():
    def priced(cost: Decimal, name: str) -> Mechanic[Decimal]:
        return d6

    assert Recipe("priced", priced).read({"cost": "2", "name": "2"}) == {"cost": 2, "name": "2"}
    assert gives_mechanic(priced)
    assert not any(map(gives_mechanic, [read, Rules, d6, 3, min]))


def test_every_built_in_mechanic_can_be_listed_and_given_its_arguments():
    recipes = builtin_mechanics()
    assert {"primitives.percentile", "exterminate.code_check"} <= set(recipes)
    for recipe in recipes.values():
        assert recipe.summary, recipe.name
        for parameter in recipe.parameters.values():
            assert parameter.accepts not in ("any value", "a Python object"), recipe.name


def test_games_are_found_by_name():
    assert find_game("john") is builtin_games()["john"]
    with pytest.raises(td.TableDiceError, match="Did you mean 'john'"):
        find_game("jon")
    with pytest.raises(td.TableDiceError, match=r"The games are: .*john"):
        find_game("zzz")


def test_names_are_told_from_notation():
    assert all(map(is_name, ["percentile", "d20_check", "fourx.volley", "a.b-c", "dice", "twice"]))
    assert not any(map(is_name, ["d20", "dF", "dFkh1", "W6", "d6-d4", "2d6", "floor(d6/2)", "d%"]))


def test_an_expression_is_notation_or_a_name_and_is_never_imported():
    assert mechanic_from("2d6").odds().mean() == 7
    assert mechanic_from("primitives.percentile", {"rating": 65}).odds().mean() == Fraction(16, 25)
    with pytest.raises(td.TableDiceError, match="takes no arguments"):
        mechanic_from("2d6", {"dice": 1})
    for name in ("this.s", "primitives.partial", "primitives._d20_check"):
        with pytest.raises(td.TableDiceError, match="no built-in mechanic"):
            mechanic_from(name)
    assert "this" not in sys.modules


def test_usage_shows_both_ways_to_give_a_number_or_a_record():
    def muster(side: int | Rules, spare: Rules | None = None): ...

    assert Recipe("muster", muster).usage == "muster side=N|side.FIELD=VALUE [spare.FIELD=VALUE]"
