"""Attack dice against defence dice: the roll behind Simplified Combat, FRAG and Supremacy.

The notes never say what makes one of these dice succeed. `hit_faces` is our house rule: a d6
succeeds on that number or under, and with "sum" every pip counts.
"""

from __future__ import annotations

import functools
from typing import Annotated, Literal

from tabledice import Mechanic, at_most, d6, pool
from tabledice.errors import InvalidValue
from tabledice.play import Between, thrown_by, whole_number
from tabledice.readings import count

HitFaces = int | Literal["sum"]
Players = tuple[str, str] | None
Hand = tuple[str | None, int]  # Who throws, if that is known, and how many dice.
HitFacesRule = Annotated[int, Between(1, 6)] | Literal["sum"]

# The AP roll, which discards 5s and 6s, is the only one in the notes that counts successes.
AP_DIE = 4


def volley(attacks: int, defences: int, *, hit_faces: HitFaces = AP_DIE) -> Mechanic[int]:
    """The net hits: successful attacks less successful defences, and never under 0.

    A d6 succeeds on `hit_faces` or under. With "sum", the pips are added instead.
    """
    return volley_between(
        whole_number(attacks, "attacks"), whole_number(defences, "defences"), hit_die(hit_faces)
    )


def hit_die(hit_faces: HitFaces) -> HitFaces:
    """`hit_faces`, checked."""
    if not isinstance(hit_faces, str):
        return whole_number(hit_faces, "hit_faces", 1, 6)
    if hit_faces != "sum":
        raise InvalidValue(f"hit_faces must be a number from 1 to 6 or 'sum', not {hit_faces!r}.")
    return hit_faces


def hit_rule(hit_faces: HitFaces) -> str:
    """The house rule in a sentence."""
    if hit_faces == "sum":
        return "Every pip on a d6 counts."
    return f"A d6 succeeds on {hit_faces} or under."


@functools.lru_cache(maxsize=256)
def successes(dice: int, hit_faces: HitFaces) -> Mechanic[int]:
    """What one side's attack dice, or its defence dice, come to."""
    thrown = pool(dice, d6)
    return thrown.sum() if hit_faces == "sum" else thrown.read(count(at_most(hit_faces)))


def score_range(hit_faces: HitFaces) -> tuple[int, int]:
    """The least and the most that one die can count for."""
    return (1, 6) if hit_faces == "sum" else (int(hit_faces == 6), 1)


def can_hit(attacks: int, defences: int, hit_faces: HitFaces) -> bool:
    """Whether the best attack beats the worst defence."""
    least, most = score_range(hit_faces)
    return attacks * most > defences * least


@functools.lru_cache(maxsize=1024)
def volley_between(
    attacks: int, defences: int, hit_faces: HitFaces, players: Players = None
) -> Mechanic[int]:
    """A `volley` in which the first of the `players` throws the attacks, and the other defends."""
    attacker, defender = players or (None, None)
    return pooled_volley(((attacker, attacks),), (defender, defences), hit_faces)


@functools.lru_cache(maxsize=1024)
def pooled_volley(attacks: tuple[Hand, ...], defences: Hand, hit_faces: HitFaces) -> Mechanic[int]:
    """A `volley` in which each attacker throws their own dice against the one defence roll."""
    first, *others = (_thrown(hand, hit_faces, "attacks") for hand in attacks)
    return (sum(others, first) - _thrown(defences, hit_faces, "defences")).clamp(0)


def _thrown(hand: Hand, hit_faces: HitFaces, label: str) -> Mechanic[int]:
    player, dice = hand
    thrown = successes(dice, hit_faces).label(label)
    return thrown if player is None else thrown_by(player, thrown)
