"""Bad input raises one of our errors, which says what to do."""

import pytest

import tabledice as td
from tabledice import at_least, d6, d20, errors, pool, primitives, readings
from tabledice.readings import count

SYMBOLS = td.Die(["miss", "hit"])

# What is written, the built-in error that it also is, and words that its message must have.
CASES = [
    (lambda: td.d(0), ValueError, "sides of a die must be 1 or more"),
    (lambda: td.d(2.5), TypeError, "whole number"),
    (lambda: td.d(True), TypeError, "whole number"),
    (lambda: td.d(d6), TypeError, r"d6\.then\(d\)"),
    (lambda: td.Die([]), ValueError, "at least one face"),
    (lambda: td.Die(range(0)), ValueError, "at least one face"),
    (lambda: td.Die(6), TypeError, r"d\(n\)"),
    (lambda: td.Die({"a", "b"}), TypeError, "sorted"),
    (lambda: td.shuffled({1: 3, 2: 1}), TypeError, "Repeat an item"),
    (lambda: td.Die([[1], [2]]), TypeError, "hashable"),
    (lambda: td.Die([1, True]), ValueError, "equal in Python"),
    (lambda: td.Die([d6, 1]), TypeError, "pick"),
    (lambda: td.pick([]), ValueError, "at least one"),
    (lambda: td.constant([1]), TypeError, "tuple"),
    (lambda: td.constant(d6), TypeError, "itself"),
    (lambda: pool(-1, d6), ValueError, "number of dice must be 0 or more"),
    (lambda: pool(d6 - 7, d6).sum(), ValueError, r"negative number of dice.*clamp\(0\)"),
    (lambda: pool(d6 / 7, d6).sum(), TypeError, "whole number"),
    (lambda: pool(3, 6), TypeError, r"pool\(4, d6\)"),
    (lambda: pool(3, d6).keep_highest(-1), ValueError, "0 or more"),
    (lambda: pool(0, d6).read(readings.highest()), ValueError, r"highest\(default=0\)"),
    (lambda: pool(3, d6).read(), TypeError, "needs a reading"),
    (lambda: pool(3, d6).read(readings.total), TypeError, r"total\(\)"),
    (lambda: pool(3, d6).roll(), TypeError, r"\.sum\(\)"),
    (lambda: pool(3, d6) >= 4, TypeError, r"\.sum\(\)"),
    (lambda: pool(3, d6) + 1, TypeError, r"\.sum\(\)"),
    (lambda: d6 + pool(3, d6), TypeError, r"\.sum\(\)"),
    (lambda: bool(pool(3, d6)), TypeError, "no value until"),
    (lambda: pool(3, d6).versus(d6), TypeError, r"pool\(1, d6\)"),
    (lambda: pool(3, d6).versus(pool(1, d6), "draw"), ValueError, "ignore"),
    (lambda: pool(2, SYMBOLS).sum(), TypeError, "needs numbers"),
    (lambda: pool(2, d6.map(str)).read(readings.longest_straight()), TypeError, "known order"),
    (lambda: pool(2, d6).read(readings.fold(0, lambda *_: [])), TypeError, "hashable"),
    (lambda: pool(2, d6).read(readings.fold(0, lambda *_: d6)), TypeError, "then"),
    (lambda: td.d(1).explode(), ValueError, "explode for ever"),
    (lambda: d6.explode(at_least(1)), ValueError, "give a depth"),
    (lambda: (d6 + 0).explode(lambda _: True), ValueError, "for ever"),
    (lambda: pool(2, d6).explode(td.at_most(6)), ValueError, "for ever"),
    (lambda: d6.explode(depth=-1), ValueError, "depth"),
    (lambda: SYMBOLS.explode(), TypeError, "needs numbers"),
    (lambda: d6.reroll(td.below(7), None), ValueError, "would be rerolled"),
    (lambda: (d6 + 0).reroll(td.below(7), None), ValueError, "would be rerolled"),
    (lambda: pool(2, d6 + 0).reroll(td.below(7), None).sum(), ValueError, "would be rerolled"),
    (lambda: d6.map(lambda face: [face]), TypeError, "hashable"),
    (lambda: d6.map(td.d), TypeError, r"then\(\)"),
    (lambda: d6.map(3), TypeError, "function"),
    (lambda: d6.then(str), TypeError, r"map\(\)"),
    (lambda: d6.label(3), TypeError, "text"),
    (lambda: d6.clamp(5, 2), ValueError, "swapped"),
    (lambda: d6.clamp(d6), TypeError, "numbers"),
    (lambda: SYMBOLS.clamp(0), TypeError, "needs numbers"),
    (lambda: d6 / 0, ZeroDivisionError, "Division by zero"),
    (lambda: d6 // (d6 * 0), ValueError, "Division by zero"),
    (lambda: d6 + "1", TypeError, "Cannot work out"),
    (lambda: d6 * "1", TypeError, "Cannot work out"),
    (lambda: d6 >= "4", TypeError, "Cannot work out"),
    (lambda: d6 + None, TypeError, "number or a mechanic"),
    (lambda: d6 > float("nan"), TypeError, "NaN"),
    (lambda: SYMBOLS >= "hti", ValueError, "no place among the faces"),
    (lambda: SYMBOLS >= 1, TypeError, "Cannot work out"),
    (lambda: td.together(d6, 1), TypeError, "constant"),
    (lambda: bool(d6 >= 4), TypeError, r"roll\(\)\.value"),
    (lambda: d20 == 20, TypeError, r"equals\(20\)"),
    (lambda: d20 != 20, TypeError, "equals"),
    (lambda: d6.equals("6"), TypeError, "does not fit"),
    (lambda: d6.equals(at_least(3)), TypeError, "map"),
    (lambda: d6.equals({5, 6}), TypeError, "one_of"),
    (lambda: count({5, 6}), TypeError, r"one_of\(5, 6\)"),
    (lambda: count(range(5, 7)), TypeError, "one_of"),
    (lambda: count([5, 6]), TypeError, "one_of"),
    (lambda: count(d6 >= 4), TypeError, "not been rolled"),
    (lambda: pool(2, d6).read(count((5, 6))), TypeError, "one_of"),
    (lambda: pool(2, d6).read(count("6")), TypeError, "does not fit"),
    (lambda: pool(2, d6).read(count("six")), TypeError, "does not fit"),
    (lambda: pool(2, d6).read(count(True)), TypeError, "does not fit"),
    (lambda: pool(2, d6 + 1).read(count("6")), TypeError, "does not fit"),
    (lambda: pool(2, d6.map(str)).read(count(7)), TypeError, "does not fit"),
    (lambda: pool(2, d6).discard("6"), TypeError, "does not fit"),
    (lambda: pool(2, d6).reroll("1"), TypeError, "does not fit"),
    (lambda: pool(2, d6).explode("6"), TypeError, "does not fit"),
    (lambda: d6.reroll("1"), TypeError, "does not fit"),
    (lambda: d6.explode("6"), TypeError, "does not fit"),
    (lambda: pool(2, SYMBOLS).read(count(at_least(1))), TypeError, "one_of"),
    (lambda: at_least("4"), TypeError, "takes a number"),
    (lambda: at_least(d6), TypeError, "Roll it first"),
    (lambda: td.one_of(), ValueError, "at least one"),
    (lambda: td.one_of({5, 6}), TypeError, r"one_of\(\*faces\)"),
    (lambda: td.one_of(1, at_least(5)), TypeError, "function"),
    (lambda: d6.odds().given(7), ValueError, "No outcome meets"),
    (lambda: d6.odds().chance("6"), TypeError, "does not fit"),
    (lambda: d6.odds().quantile(50), ValueError, "from 0 to 1"),
    (lambda: d6.odds().map(lambda face: [face]), TypeError, "hashable"),
    (lambda: d6.odds()[[1]], TypeError, "hashable"),
    (lambda: SYMBOLS.odds().mean(), TypeError, "needs numbers"),
    (lambda: d6.sample(-1), ValueError, "0 or more"),
    (lambda: td.Distribution({1: 0}), ValueError, "above 0"),
    (lambda: td.Distribution({1: 0.5}), TypeError, "whole number"),
    (lambda: td.Distribution([1, 2]), TypeError, "mapping"),
    (lambda: td.Limits(dice=0), ValueError, "dice limit"),
    (lambda: primitives.percentile("65"), TypeError, "rating"),
    (lambda: primitives.willpower_check(4, -1), ValueError, "spent"),
    (lambda: primitives.ap_check(2, "3"), TypeError, "against"),
]


@pytest.mark.parametrize("use", ["roll", "odds"])
@pytest.mark.parametrize(("write", "builtin", "words"), CASES)
def test_it_is_refused(write, builtin, words, use):
    with pytest.raises(builtin, match=words) as caught:
        getattr(write(), use)()
    assert isinstance(caught.value, td.TableDiceError)


def test_every_error_is_one_of_ours():
    kinds = {getattr(errors, name) for name in errors.__all__} - {td.TableDiceWarning}
    assert all(issubclass(kind, td.TableDiceError) for kind in kinds)


def test_a_pool_still_answers_hasattr():
    assert not hasattr(pool(1, d6), "odds")
    assert not hasattr(pool(1, d6), "nonsense")
