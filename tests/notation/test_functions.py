"""A host's own functions."""

import json
import operator
import pickle
from fractions import Fraction

import pytest

import tabledice as td
from tabledice.errors import InvalidType, InvalidValue
from tabledice.notation import DIALECTS
from tabledice.vtt import Server


def size_roll(count, sides, steps=0):
    return td.pool(count, td.d(sides + 2 * steps)).sum()


def if_else(test, then, otherwise):
    return then if test else otherwise


SYSTEM = {
    "sizeRoll": size_roll,
    "if_else": if_else,
    "gte": operator.ge,
    "half": lambda n: n / 2,
    "dc": lambda: 13,
    "tier": {1: 4, 2: 6}.__getitem__,
    "name": lambda: "Bob",
}


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    ("text", "mean"),
    [("sizeroll(2,6,1)", 9), ("sizeRoll(1d2,4)*4", 15), ("if_else(gte(1d4,4),8,0)+dc()", 15)],
)
def test_a_function_gives_a_number_or_dice(dialect, text, mean):
    mechanic = td.parse(text, dialect=dialect, functions=SYSTEM)
    assert mechanic.odds().mean() == mean
    assert td.parse(str(mechanic), dialect=dialect, functions=SYSTEM).odds() == mechanic.odds()


@pytest.mark.parametrize(
    ("text", "faces", "value"),
    [
        ("half(1d6)", [3], Fraction(3, 2)),
        ("half(4)d6", [1, 2], 3),
        ("2d20cs>=dc()", [12, 13], 1),
        ("@damage", [8], 8),
    ],
)
def test_a_call_stands_where_a_number_can(text, faces, value):
    mechanic = td.parse(text, variables={"damage": "sizeRoll(1,6,1)"}, functions=SYSTEM)
    rolled = mechanic.roll(faces=faces).value
    assert (rolled, type(rolled)) == (value, type(value))


def test_one_hosts_functions_never_reach_another():
    def value(**functions):
        return td.parse("round(5/2)", functions=functions).roll().value

    assert [value(), value(round=round), value(round=lambda n: 9), value()] == [3, 2, 9, 3]
    td.parse("half(2)", functions=SYSTEM)
    with pytest.raises(td.NotationError, match="no function 'half'"):
        td.parse("half(2)")


def test_only_the_functions_that_are_called_need_to_pickle():
    mechanic = td.parse("sizeRoll(1d2,4)", functions=SYSTEM)
    assert pickle.loads(pickle.dumps(mechanic)).odds() == mechanic.odds()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1+half(1d6,2)", r"half\(n\) cannot take 2 numbers"),
        ("1+tier(3)", r"tier\(3\) has no value"),
        ("1+name()", "must give a number"),
        ("1+sizRoll(1,6)", "Did you mean 'sizeRoll'"),
    ],
)
def test_a_bad_call_is_pointed_at(text, says):
    with pytest.raises(td.NotationError, match=says) as caught:
        td.parse(text, functions=SYSTEM)
    assert caught.value.position == 2


def test_a_call_that_fails_for_some_dice():
    with pytest.raises(InvalidValue, match=r"tier\(3\) has no value"):
        td.parse("tier(1d3)", functions=SYSTEM).odds()


@pytest.mark.parametrize(
    ("functions", "error"),
    [
        ([abs], InvalidType),
        ({"a": 1}, InvalidType),
        ({"d6": abs}, InvalidValue),
        ({"a b": abs}, InvalidValue),
        ({"up": abs, "UP": abs}, InvalidValue),
    ],
)
def test_functions_that_could_never_be_called_are_refused(functions, error):
    with pytest.raises(error):
        td.parse("1", functions=functions)
    with pytest.raises(error):
        Server(functions=functions)


def test_a_server_offers_them_with_variables_that_hold_notation():
    variables = {"a": "1d4", "b": "+3"}
    params = {"expression": "sizeRoll(1,6,1)+@a@b", "variables": variables, "faces": [8, 4]}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "roll", "params": params})
    assert json.loads(Server(functions=SYSTEM).handle(request))["result"]["value"] == 15
    assert "no function" in json.loads(Server().handle(request))["error"]["message"]
