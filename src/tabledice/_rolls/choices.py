"""Choices inside a procedure: what is asked, and who answers while it is rolled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, Generic, NoReturn, TypeVar

import attrs

from tabledice._graph.graph import ChoiceOpen
from tabledice._graph.scope import Policy
from tabledice._text.words import plain_or_text
from tabledice._values.conditions import NotAValue
from tabledice._values.plain import in_full, require_hashable, shown
from tabledice._values.ranking import NATURAL
from tabledice.errors import ChoiceNeeded, InvalidType, InvalidValue

T_co = TypeVar("T_co", covariant=True)

_PLAIN_LISTS = (list, tuple, range)


@attrs.frozen(kw_only=True)
class Decision(Generic[T_co]):
    """A choice that is to be made, and the situation in which it is.

    `arguments` are those of the procedure that asks, by name. `rolled` holds the values that it
    has rolled and chosen so far, in order.
    """

    options: tuple[T_co, ...]
    label: str | None = None
    by: Any = None
    arguments: Mapping[str, Any] = attrs.field(factory=dict, hash=False)
    rolled: tuple[Any, ...] = ()


def options_of(options: Any, label: object, by: object) -> tuple[Any, ...]:
    """The distinct options of a call of `roll.choose`, in a fixed order."""
    if type(options) not in _PLAIN_LISTS or len(options[:1001]) > 1000:
        if isinstance(options, str | bytes) or not isinstance(options, Iterable):
            raise InvalidType(
                f'choose() takes a list of options, as in ["keep", "again"], not {shown(options)}.'
            )
        listed = in_full(options, "choose()")
        options = NATURAL.sorted(listed) if isinstance(options, Set) else listed
    if label is not None and not isinstance(label, str):
        raise InvalidType(
            f"A label is text, not {shown(label)}. Give the options as one list, as in "
            "roll.choose([1, 2], 'label')."
        )
    try:
        distinct = tuple(dict.fromkeys(options))
        hash(by)
    except TypeError:
        for value in (*options, by):
            require_hashable(value)
        raise
    if not distinct:
        raise InvalidValue(
            f"There are no options{_purpose(label)}. Choose only when there is something to "
            "choose from, or add an option such as None for doing nothing."
        )
    return distinct


def place_of(answer: Any, options: Sequence[Any]) -> int | None:
    """Where the option is that an answer names, by its value or by its JSON form."""
    for same in (_is, _equals, _has_json_form):
        for place, option in enumerate(options):
            if same(option, answer):
                return place
    return None


def _is(option: object, answer: object) -> bool:
    return option is answer


def _equals(option: object, answer: object) -> bool:
    if isinstance(option, NotAValue) or isinstance(answer, NotAValue):
        return repr(option) == repr(answer)
    return isinstance(option, bool) == isinstance(answer, bool) and bool(option == answer)


def _has_json_form(option: object, answer: object) -> bool:
    return _equals(plain_or_text(option), plain_or_text(answer))


def picked(decision: Decision[Any], answer: object, whose: str) -> Any:
    place = place_of(answer, decision.options)
    if place is None:
        raise InvalidValue(
            f"{whose}{_purpose(decision.label)} is {shown(answer)}, but the options are "
            f"{shown(list(decision.options))}. Give the option itself, not its position."
        )
    return decision.options[place]


def by_policy(function: Callable[[Any], Any], decision: Decision[Any]) -> Any:
    return picked(decision, function(decision), "The policy's answer")


class Chooser:
    """Makes the choices that no policy does while a mechanic is rolled. This one has no answers."""

    def choose(self, decision: Decision[Any], made: int) -> Any:
        """`made` is how many choices the roll has recorded so far."""
        raise ChoiceNeeded(decision.options, decision.label, decision.by)

    def cut_of(self, rounds: object) -> Callable[[], int | None] | None:
        """How to find where these rounds are cut, if that depends on this chooser."""
        return None


def same_choices(ours: Sequence[Any], theirs: Sequence[Any]) -> bool:
    return len(ours) == len(theirs) and all(
        place_of(other, (one,)) is not None for one, other in zip(ours, theirs, strict=True)
    )


def left_open(label: str | None) -> ChoiceOpen:
    return ChoiceOpen(
        f"The odds depend on a choice{_purpose(label)}. Use solve(mechanic) for the best play, or "
        "mechanic.played(policy) for a rule of thumb."
    )


def misplaced() -> InvalidValue:
    return InvalidValue(
        "A choice cannot stand in a pool, or under given(), reroll() or explode(). Roll each die "
        "in turn in a procedure or with repeat(), or settle the choice inside with .played(policy)."
    )


def _refuse(_: object) -> NoReturn:
    raise misplaced()


def _purpose(label: object) -> str:
    return f" for {label!r}" if label else ""


NO_ANSWERS = Chooser()
# The policy inside a mechanic that can hold no choice.
NO_CHOICES = Policy(_refuse)
