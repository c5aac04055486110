"""Which mechanics can be rolled by a shortcut. Importing this module registers them.

None that calls a user's function can, since a shortcut would not call it once for each roll.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import isqrt
from typing import Any

from tabledice._dice.combined import Combined
from tabledice._dice.constants import Constant
from tabledice._dice.dice import Die
from tabledice._dice.links import Mapped
from tabledice._dice.modifiers import Exploded, Labelled, Rerolled
from tabledice._dice.operators import Clamp
from tabledice._dice.together import Together
from tabledice._dice.triggers import Explosion, Reroll
from tabledice._pools.changes import Adjust, Change, Cut, Discard
from tabledice._pools.pool_kinds import Changed, Joined, LikeDice
from tabledice._pools.pool_reads import Read, Sum
from tabledice._pools.poolable import Poolable
from tabledice._pools.rethrows import Compound, ExplodeDice, RerollDice, RerollForBetter
from tabledice._rolls.handfuls import MOST_FALLS, ExplodedHandful, Handful
from tabledice._rolls.quick import MOST_DICE, NoShortcut, Setting, Step, step_of
from tabledice._rolls.rolled import MOST_SHARED_SIDES
from tabledice._values.conditions import OneOf, Threshold

_SIGNS = {"+": 1, "-": -1}
_RETHROWS = (RerollDice, RerollForBetter, ExplodeDice, Compound)
_ADDING_READINGS = ("total", "count", "scores")
# If more faces than this are thrown again time after time, most runs of them are never met twice.
_FEW_FACES = 3


def _require(is_met: object) -> None:
    if not is_met:
        raise NoShortcut


def _require_ours(function: object, setting: Setting) -> None:
    _require(setting.is_parsed or function is None or type(function) in (Threshold, OneOf, Clamp))


def _plain_die(die: Any) -> Die[int]:
    _require(isinstance(die, Die) and 1 < die._sides <= MOST_SHARED_SIDES and die._kind is None)
    _require(all(type(face) is int for face in die._known_faces))
    return die  # type: ignore[no-any-return]


def _require_few_rethrows(rule: Reroll | Explosion, die: Die[int], setting: Setting) -> None:
    """Few enough for a table, and never so many that a limit could be reached."""
    _require_ours(rule.test, setting)
    test = rule.test or max(die._faces).__eq__
    again = sum([bool(test(face)) for face in die._faces])
    is_once = (rule.times if isinstance(rule, Reroll) else rule.depth) == 1
    _require((1 + again) * die._sides <= MOST_FALLS)
    _require(is_once or again <= min(_FEW_FACES, isqrt(die._sides)))


@step_of.register(Constant)
def _constant(constant: Constant[Any], setting: Setting) -> Step:
    value = constant._value
    _require(type(value) in (int, Fraction))
    return lambda draw, thrown: value


@step_of.register(Die)
@step_of.register(Rerolled)
@step_of.register(Exploded)
def _single(mechanic: Any, setting: Setting) -> Step:
    return _one_after_another(mechanic, 1, setting)


def _one_after_another(mechanic: Any, count: int, setting: Setting) -> Step:
    """Dice that are each thrown to their end before the next."""
    if isinstance(mechanic, Rerolled | Exploded):
        die = _plain_die(mechanic._inner)
        _require_few_rethrows(mechanic._rule, die, setting)
    elif isinstance(mechanic, Mapped) and type(mechanic._function) is Clamp and count == 1:
        die = _plain_die(mechanic._source)
        _require({type(mechanic._function.low), type(mechanic._function.high)} <= {int, type(None)})
    else:
        die = _plain_die(mechanic)
    handful = Handful(mechanic._roll, die._sides, 1, setting.labels, None)
    return _added([setting.throwing(handful, 1, die._label) for _ in range(count)])


def _added(steps: list[Step]) -> Step:
    if len(steps) == 1:
        return steps[0]
    return lambda draw, thrown: sum([step(draw, thrown) for step in steps])


@step_of.register(Read)
def _read(read: Read, setting: Setting) -> Step:
    reading, *others = read._readings
    _require(not others and not reading._keys)
    if not isinstance(read, Sum) and read is not setting.shortcut.mechanic:
        # Among other terms it is written with its value, for which a form has no blank.
        setting.shortcut.forms = None
    if reading._call[0] in ("highest", "lowest"):
        return _as_one_die(read, setting)
    _require(reading._call[0] in _ADDING_READINGS)
    _require_ours(reading._test, setting)
    if isinstance(read._pool, Joined):
        # It is one term, so the labels of its parts have no subtotals.
        inside = setting._replace(sign=0)
        return _added([_like_dice(part, read, inside) for part in read._pool._parts])
    return _like_dice(read._pool, read, setting)


def _as_one_die(read: Read, setting: Setting) -> Step:
    """For a pool with so few throws that one table holds them all."""
    pool: Any = read._pool
    size = _fixed_size(pool)
    die = _plain_die(pool._die)
    _require(sum([die._sides**n for n in range(1, size + 1)]) <= MOST_FALLS)
    handful = Handful(read._roll, die._sides, 1, setting.labels, None)
    return setting.throwing(handful, size, die._label)


def _fixed_size(pool: Any) -> int:
    _require(isinstance(pool, LikeDice) and type(pool._size) is int and 0 < pool._size <= MOST_DICE)
    return int(pool._size)


def _like_dice(pool: Any, read: Read, setting: Setting) -> Step:
    changes: list[Change] = []
    while isinstance(pool, Changed):
        changes.insert(0, pool._change)
        pool = pool._inner
    size = _fixed_size(pool)
    if isinstance(read, Sum) and not changes and not isinstance(pool._die, Die):
        return _one_after_another(pool._die, size, setting)
    die, window, kind = _plain_die(pool._die), None, Handful
    if isinstance(read, Sum) and changes and isinstance(cut := changes[-1], Cut):
        window, changes = cut.window, changes[:-1]
        match changes:
            case [ExplodeDice(extra=None)]:
                kind = ExplodedHandful
            case _:
                _require(not any(isinstance(change, ExplodeDice | Discard) for change in changes))
    one: Poolable = LikeDice(1, die)
    for place, change in enumerate(changes):
        if isinstance(change, _RETHROWS) and place == 0:
            _require_few_rethrows(change.rule, die, setting)
            _require_ours(getattr(change, "extra", None), setting)
        elif isinstance(change, Discard):
            _require_ours(change.test, setting)
        else:
            _require(type(change) is Adjust and setting.is_parsed and change.is_shown)
        one = Changed(one, change)
    roll_one = type(read)(one, read._readings)._roll
    handful = kind(roll_one, die._sides, size, setting.labels, window)
    return setting.throwing(handful, size, die._label)


@step_of.register(Together)
def _together(together: Together, setting: Setting) -> Step:
    # The other steps take numbers.
    _require(together is setting.shortcut.mechanic)
    inside = setting._replace(sign=0)
    steps = [inside.step(part) for part in together._parts]
    setting.shortcut.forms = None
    return lambda draw, thrown: tuple([step(draw, thrown) for step in steps])


@step_of.register(Labelled)
def _labelled(wrapper: Labelled[Any], setting: Setting) -> Step:
    before = len(setting.shortcut.handfuls)
    inside = setting._replace(labels=(*setting.labels, wrapper._label))
    step = inside.step(wrapper._inner)
    _require(wrapper._label and len(setting.shortcut.handfuls) > before)
    return step


@step_of.register(Combined)
def _combined(link: Combined, setting: Setting) -> Step:
    sign = _SIGNS.get(link._symbol, 0)
    left = setting if sign else setting._replace(sign=0)
    right = setting._replace(sign=setting.sign * sign)
    return operating(link._operator, left.step(link._source), link._other, right)


def operating(
    function: Callable[[Any, Any], Any], left: Step, other: Any, setting: Setting
) -> Step:
    right = setting.step(other)
    if isinstance(other, Constant):
        number = other._value
        return lambda draw, thrown: function(left(draw, thrown), number)
    return lambda draw, thrown: function(left(draw, thrown), right(draw, thrown))


@step_of.register(Mapped)
def _mapped(link: Mapped, setting: Setting) -> Step:
    _require_ours(link._function, setting)
    if type(link._function) is Clamp and isinstance(link._source, Die):
        return _single(link, setting)
    return applying(link._function, link._source, setting)


def applying(function: Callable[[Any], Any], source: object, setting: Setting) -> Step:
    step = setting._replace(sign=0).step(source)
    return lambda draw, thrown: function(step(draw, thrown))
