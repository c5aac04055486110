"""`tabledice roll`."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from typing import Any

from tabledice import Limits, Mechanic, Roll
from tabledice._catalog.values import split_outside_brackets
from tabledice._plans.pauses import pause_of
from tabledice._rolls.working import roll_text
from tabledice.cli._asking import Asker
from tabledice.cli._options import add_limit_arguments, limits_from, print_json, read_word
from tabledice.cli._solving import add_goal_arguments, has_goal, plan_from
from tabledice.cli._target import add_target_arguments, read_target, reader_from
from tabledice.errors import ChoiceNeeded, DiceNeeded, InvalidValue

_COIN_WORDS = {"heads": True, "h": True, "tails": False, "t": False}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    add_target_arguments(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--seed", help="a number or word; the same seed gives the same dice")
    source.add_argument(
        "--faces", metavar="6,2,5", help="use dice thrown at the table, in the order thrown"
    )
    parser.add_argument(
        "--choices", metavar="again,keep", help="answer its choices, in order; the rest are asked"
    )
    parser.add_argument(
        "--advice", action="store_true", help="show what each option is worth with best play"
    )
    add_goal_arguments(parser)
    parser.add_argument("--all", action="store_true", help="show every die, however many")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_limit_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Roll the target once, and print the dice and the value."""
    mechanic = read_target(args.words, reader_from(args)).mechanic()
    limits = limits_from(args)
    faces = None if args.faces is None else read_faces(args.faces)
    choices = [] if args.choices is None else _read_list(args.choices, "choice")
    if has_goal(args) and not args.advice:
        raise InvalidValue("--score, --minimize, --player and --approximate go with --advice.")
    plan = plan_from(args, mechanic, False) if args.advice else None
    if plan is not None:
        mechanic = plan._solution.question.mechanic
    # A choice is answered by rolling again, which must give the same dice.
    seed = os.urandom(16).hex() if args.seed is None and faces is None else args.seed
    roll = _rolled(mechanic, seed, faces, Asker(choices, plan), limits)
    if args.json:
        print_json(roll._plain() | ({} if args.seed is None else {"seed": args.seed}))
    else:
        print(roll_text(roll, every_die=args.all))
    return 0


def read_faces(text: str) -> list[object]:
    """Faces as typed: `6,2,5`, `6 2 5`, `sword,true`, or a JSON list where that is not enough."""
    return _read_list(text, "face")


def _read_list(text: str, what: str) -> list[object]:
    if text.lstrip().startswith("["):
        import json

        try:
            return list(json.loads(text))
        except (ValueError, RecursionError):
            raise InvalidValue(f'--{what}s begins with "[" but is not a JSON list.') from None
    # An option may have spaces in it, as "hold all" does.
    has_commas = "," in text or (what == "choice" and text.strip())
    words = list(split_outside_brackets(text, ",")) if has_commas else text.split()
    if not all(words):
        raise InvalidValue(f"A {what} is missing between the commas of {text!r}.")
    return [read_word(word) for word in words]


def as_face_of(sides: Sequence[object], typed: object) -> object:
    """A coin's faces are true and false, but people call them heads and tails."""
    is_coin = all(isinstance(side, bool) for side in sides)
    return _COIN_WORDS.get(str(typed).lower(), typed) if is_coin else typed


def _rolled(
    mechanic: Mechanic[Any],
    seed: str | None,
    typed: list[object] | None,
    asker: Asker,
    limits: Limits,
) -> Roll[Any]:
    """Roll from the start again after each answer. Another die may have a face called "heads", so
    such a word is read only when the mechanic has said which die is next."""
    faces: list[object] | None = None if typed is None else []
    left = list(typed or ())
    while True:
        while faces is not None and left and str(left[0]).lower() not in _COIN_WORDS:
            faces.append(left.pop(0))
        try:
            roll = mechanic.roll(seed=seed, faces=faces, choices=asker.made or None, limits=limits)
        except DiceNeeded as needed:
            if faces is None or not left:
                raise
            faces.append(as_face_of(needed.faces, left.pop(0)))
        except ChoiceNeeded:
            asker.answer(pause_of(mechanic, seed, faces, asker.made, limits), seed)
        else:
            break
    if left or asker.typed:
        # This says what is left over, unless it is what a policy chose, as a record holds it.
        faces = None if faces is None else faces + left
        return mechanic.roll(
            seed=seed, faces=faces, choices=asker.made + asker.typed, limits=limits
        )
    return roll
