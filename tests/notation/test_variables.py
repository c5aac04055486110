import itertools
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest

import tabledice as td
from tabledice.notation import _expansion

SHEET = {"str": 3, "weak": -2, "Сила": 4, "skills": {"lore": {"mod": 5}}, "Bob|dex": 1, "a-b": 7}


@pytest.mark.parametrize(
    ("dialect", "text", "canonical"),
    [
        ("default", "1d20+@str", "1d20+3"),
        ("default", "1d20-@weak", "1d20+2"),
        ("default", "1d20+@str-1", "1d20+3-1"),
        ("default", "1d20+@Сила", "1d20+4"),
        ("default", "(@str)d6kh@{str}>=@skills.lore.mod", "3d6kh3cs>=5"),
        ("roll20", "@{str}d6+@{Bob|dex}", "3d6+1"),
        ("roll20", "@{weak}**2", "(-2)**2"),
        ("roll20", "?{str|9}+?{Bonus?|-9}", "3-9"),
        ("foundry", "1d@str+@a-b - @skills.lore.mod", "1d3+7-5"),
    ],
)
def test_a_variable_stands_for_its_value(dialect, text, canonical):
    assert str(td.parse(text, dialect=dialect, variables=SHEET)) == canonical


@pytest.mark.parametrize(
    ("value", "canonical"),
    [
        (0.1, "6/0.1"),
        (Decimal("2.50"), "6/2.5"),
        (Fraction(1, 3), "6/(1/3)"),
        (Fraction(1, 2**200), f"6/(1/{2**200})"),
        (" −3 ", "6/-3"),
        ("2/3", "6/(2/3)"),
    ],
)
def test_any_exact_number_will_do(value, canonical):
    assert str(td.parse("6/@x", variables={"x": value})) == canonical


@pytest.mark.parametrize(
    "value",
    ["", " ", None, True, td.d6, [1], float("nan"), 1e300, 10**100],
    ids=str,
)
def test_anything_else_is_refused_even_after_a_number_was_cached(value):
    td.parse("2*@x", variables={"x": 1})
    with pytest.raises(td.NotationError, match="'x' must be a number"):
        td.parse("2*@x", variables={"x": value})


def test_each_call_uses_its_own_values():
    def total(**variables):
        return td.parse("?{x|5}", dialect="roll20", variables=variables).roll().value

    assert [total(), total(x=1), total(x=2), total(), total(x=1)] == [5, 1, 2, 5, 1]


@pytest.mark.parametrize(
    ("dialect", "text", "says"),
    [
        ("default", "@Str", "Did you mean 'str'?"),
        ("default", "@skills.lore.mdo", "Did you mean 'skills.lore.mod'?"),
        ("foundry", "@str-1", "put a space before it"),
        ("default", "2d6x@str", "2d6*3 to multiply"),
        ("default", "(@weak)d6", "negative number of dice"),
    ],
)
def test_slips_are_explained(dialect, text, says):
    with pytest.raises(td.NotationError) as caught:
        td.parse(text, dialect=dialect, variables=SHEET)
    assert says in str(caught.value)


@pytest.mark.parametrize(
    ("dialect", "text", "variables", "canonical"),
    [
        ("default", "2*@a", {"a": "1d6+1"}, "2*(1d6+1)"),
        ("roll20", "2*@{a}", {"a": "1d6+1"}, "2*1d6+1"),
        ("foundry", "2*@a", {"a": "1d6+1"}, "2*1d6+1"),
        ("default", "9-@a", {"a": "@b-@c", "b": "1d4", "c": -1}, "9-(1d4+1)"),
        ("default", "(@a)d6cs>@b", {"a": "1+@c", "b": "1d4", "c": 2}, "3d6cs>(1d4)"),
        ("default", "1d20@a", {"a": "-1d4+1"}, "1d20+(-1d4+1)"),
        ("default", "1d20 @a", {"a": -2}, "1d20-2"),
        ("foundry", "1d20@a@b", {"a": "+2", "b": "+1d4"}, "1d20+2+1d4"),
        ("foundry", "@n@die", {"n": "@level", "level": 2, "die": "d8"}, "2d8"),
        ("roll20", "@{n}@{die}@{keep}", {"n": 4, "die": "D6", "keep": "kh3"}, "4d6kh3"),
        ("roll20", "@{a}", {"a": "[[1d4[fire]]]+2[#1]"}, "1d4[fire]+2[#1]"),
        ("roll20", "[[@{a}]]", {"a": "1d20 &{tracker}"}, "1d20"),
        ("roll20", "1+?{Bless|1d4}+?{Mod|@{Bob|str}}", {"Bob": {"str": 2}}, "1+1d4+2"),
        ("roll20", "@{Bob|hit}", {"Bob": {"hit": "d20+@{str}", "str": 1}, "str": 5}, "1d20+1"),
        ("default", "@a[@a]", {"a": "1d6"}, "1d6[@a]"),
    ],
)
def test_a_variable_may_hold_notation(dialect, text, variables, canonical):
    mechanic = td.parse(text, dialect=dialect, variables=variables)
    assert str(mechanic) == str(pickle.loads(pickle.dumps(mechanic))) == canonical


@pytest.mark.parametrize("text", ["@a for @a", "@a # for @a", "[[@a for @a]]"])
def test_a_comment_is_left_as_it_was_written(text):
    assert td.parse(text, variables={"a": "1d6"}).roll().comment == "for @a"


@pytest.mark.parametrize("dialect", ["default", "foundry"])
@pytest.mark.parametrize(
    ("variables", "says"),
    [
        ({"a": "1+@a"}, "'a' refers to itself"),
        ({"a": "@b", "b": "@c", "c": "1+@b"}, "'b' refers to itself: b > c > b"),
        ({"a": "1d6 # so much for the"}, "has a comment"),
        ({"a": "1d6 fire"}, "from the variable 'a'"),
        ({"a": "1)*(2"}, "did not open"),
        ({"a": "1["}, "leaves a bracket open"),
        ({"a": "[[/gmr 1d6]]"}, "chat command"),
        ({"a": "1/0"}, "Division by zero"),
        ({"a": "__import__('os')"}, "from the variable 'a'"),
        ({"a": "1+@b"}, "No value was given for the variable 'b'"),
        ({"a": "1+" * 4999 + "1"}, "the length limit"),
        ({"a": "1" * 10**6}, "the length limit"),
        ({"a": "(" * 30 + "@b" + ")" * 30, "b": "(" * 30 + "1" + ")" * 30}, "the nesting limit"),
        ({"a": "@v0"} | {f"v{n}": f"@v{n + 1}" for n in range(5000)}, "the nesting limit"),
    ],
)
def test_faults_in_a_variable_point_at_it(dialect, variables, says):
    with pytest.raises(td.NotationError) as caught:
        td.parse("1d20 + @a + 5", dialect=dialect, variables=variables)
    assert says in str(caught.value)
    assert (caught.value.text, caught.value.position) == ("1d20 + @a + 5", 7)


def test_a_fault_after_a_variable_points_into_the_text_as_typed():
    with pytest.raises(td.NotationError, match="stray number") as caught:
        td.parse("@a + 1 5", variables={"a": "1d6+1d8+1d10"})
    assert caught.value.position == 7


def test_a_number_with_no_sign_needs_an_operator():
    with pytest.raises(td.NotationError, match=r"write 1d20\+@\{a\}"):
        td.parse("1d20@{a}", dialect="roll20", variables={"a": "3"})
    with pytest.raises(td.NotationError, match="Put an operator between"):
        td.parse("1d20@{a}", dialect="roll20", variables={"a": "1d4"})


def test_a_doubling_chain_is_refused_after_reading_each_variable_once(monkeypatch):
    read, check = [], _expansion._not_notation
    monkeypatch.setattr(_expansion, "_not_notation", lambda text: read.append(text) or check(text))
    chain = {f"v{n}": f"@{{v{n + 1}}}+@{{v{n + 1}}}" for n in range(40)} | {"v40": "1d6"}
    with pytest.raises(td.NotationError, match="the length limit"):
        td.parse("@{v0}", dialect="roll20", variables=chain)
    assert len(read) == 41


def test_dice_in_a_variable_count_against_the_limits():
    with pytest.raises(td.LimitExceeded):
        td.parse("@a+@a", variables={"a": "600d6"}).roll(limits=td.Limits.CHAT)


def test_the_cache_follows_variables_inside_variables():
    def text(**variables):
        return str(td.parse("0+@{a}", dialect="roll20", variables=variables))

    calls = [
        ({"a": "@{b}", "b": 1}, "0+1"),
        ({"a": "@{b}", "b": "d4"}, "0+1d4"),
        ({"a": "?{q|2}"}, "0+2"),
        ({"a": 3}, "0+3"),
        ({"a": "?{q|2}", "q": 4}, "0+4"),
    ]
    for first, second in itertools.product(calls, repeat=2):
        assert (text(**first[0]), text(**second[0])) == (first[1], second[1])
