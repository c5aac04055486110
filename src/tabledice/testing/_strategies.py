"""Hypothesis strategies. Hypothesis is imported on first use, so the checks run without it."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any, TypeVar

from tabledice import Die, Mechanic, Pool, Roll, at_least, constant, d, pool
from tabledice.errors import missing_extra
from tabledice.play import Action, Game, Session
from tabledice.play._game import SetupT
from tabledice.play._moves import StateT
from tabledice.readings import count, highest, largest_set, total

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

T = TypeVar("T")

_SEEDS = (0, 2**32)


def _hypothesis() -> Any:
    try:
        from hypothesis import strategies
    except ImportError:
        raise missing_extra("Strategies need Hypothesis", "testing", "hypothesis") from None
    return strategies


def dice(*, max_sides: int = 6) -> SearchStrategy[Mechanic[int]]:
    """Dice with whole numbers on them: ordinary ones, and ones with repeated or negative faces."""
    st = _hypothesis()
    faces = st.lists(st.integers(-3, 8), min_size=1, max_size=max_sides)
    strategy: SearchStrategy[Mechanic[int]] = st.integers(1, max_sides).map(d) | faces.map(Die)
    return strategy


def pools(*, max_dice: int = 3, max_sides: int = 6) -> SearchStrategy[Pool[int]]:
    """Pools of up to `max_dice` dice, some of which are kept, dropped or discarded."""
    st = _hypothesis()

    def build(draw: DrawFn) -> Pool[int]:
        size = draw(st.integers(0, max_dice))
        whole: Pool[int] = pool(size, draw(dice(max_sides=max_sides)))
        k = draw(st.integers(0, size))
        changed: list[Pool[int]] = [
            whole,
            whole.keep_highest(k),
            whole.drop_highest(k),
            whole.discard(at_least(3)),
        ]
        return changed[int(draw(st.integers(0, len(changed) - 1)))]

    strategy: SearchStrategy[Pool[int]] = st.composite(build)()
    return strategy


def mechanics(*, max_parts: int = 2, max_sides: int = 4) -> SearchStrategy[Mechanic[int]]:
    """Whole-number mechanics: arithmetic on dice, rerolls, explosions and pools that are read.

    With the defaults, `check_mechanic` can try every sequence of faces of each.
    """
    st = _hypothesis()
    die = dice(max_sides=max_sides)
    readings = st.sampled_from([total(), count(at_least(2)), highest(default=0), largest_set()])
    part = st.one_of(
        die,
        st.integers(-3, 5).map(constant),
        die.map(lambda rolled: rolled.reroll(at_least(3))),
        st.integers(2, max(max_sides, 2)).map(lambda sides: d(sides).explode(depth=1)),
        st.builds(Pool.read, pools(max_sides=max_sides), readings),
    )
    operators = st.sampled_from([operator.add, operator.sub, operator.mul])

    def build(draw: DrawFn) -> Mechanic[int]:
        built: Mechanic[int] = draw(part)
        for _ in range(draw(st.integers(0, max_parts - 1))):
            built = draw(operators)(built, draw(part))
        return built.clamp(-2, 6) if draw(st.booleans()) else built

    strategy: SearchStrategy[Mechanic[int]] = st.composite(build)()
    return strategy


def rolls(mechanic: Mechanic[T]) -> SearchStrategy[Roll[T]]:
    """Rolls of a mechanic."""
    seeds = _hypothesis().integers(*_SEEDS)
    strategy: SearchStrategy[Roll[T]] = seeds.map(lambda seed: mechanic.roll(seed=seed))
    return strategy


def legal_moves(session: Session[StateT]) -> SearchStrategy[tuple[str, Action[StateT]]]:
    """A player and one of their legal actions, as the session stands now. None once it is over."""
    st = _hypothesis()
    by_kind: dict[tuple[str, type], list[tuple[str, Action[StateT]]]] = {}
    for player in session.to_act():
        for action in session.legal_actions(player):
            by_kind.setdefault((player, type(action)), []).append((player, action))
    strategy: SearchStrategy[tuple[str, Action[StateT]]] = st.one_of(
        [st.sampled_from(moves) for moves in by_kind.values()]
    )
    return strategy


def sessions(
    game: Game[SetupT, StateT], setup: SetupT | None = None, *, max_actions: int = 30
) -> SearchStrategy[Session[StateT]]:
    """Seeded sessions of a game, after some legal play."""
    st = _hypothesis()

    def build(draw: DrawFn) -> Session[StateT]:
        session = Session(game, setup, seed=draw(st.integers(*_SEEDS)))
        for _ in range(draw(st.integers(0, max_actions))):
            if session.result() is not None:
                break
            session.act(*draw(legal_moves(session)))
        return session

    strategy: SearchStrategy[Session[StateT]] = st.composite(build)()
    return strategy
