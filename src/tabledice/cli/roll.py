"""`tabledice roll`."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import Any

from tabledice import Limits, Mechanic
from tabledice._catalog import read_number
from tabledice._catalog.values import split_outside_brackets
from tabledice._dice.working import roll_text
from tabledice.cli._options import add_limit_arguments, limits_from, print_json
from tabledice.cli._target import add_target_arguments, read_target, reader_from
from tabledice.errors import DiceNeeded, InvalidValue

_COIN_WORDS = {"heads": True, "h": True, "tails": False, "t": False}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    add_target_arguments(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--seed", help="a number or word; the same seed gives the same dice")
    source.add_argument(
        "--faces", metavar="6,2,5", help="use dice thrown at the table, in the order thrown"
    )
    parser.add_argument("--all", action="store_true", help="show every die, however many")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_limit_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Roll the target once, and print the dice and the value."""
    mechanic = read_target(args.words, reader_from(args)).mechanic()
    limits = limits_from(args)
    faces = None if args.faces is None else _with_coins(mechanic, read_faces(args.faces), limits)
    roll = mechanic.roll(seed=args.seed, faces=faces, limits=limits)
    if args.json:
        print_json(roll._plain() | ({} if args.seed is None else {"seed": args.seed}))
    else:
        print(roll_text(roll, every_die=args.all))
    return 0


def read_faces(text: str) -> list[object]:
    """Faces as typed: `6,2,5`, `6 2 5`, `sword,true`, or a JSON list where that is not enough."""
    if text.lstrip().startswith("["):
        import json

        try:
            return list(json.loads(text))
        except (ValueError, RecursionError):
            raise InvalidValue('--faces begins with "[" but is not a JSON list.') from None
    words = list(split_outside_brackets(text, ",")) if "," in text else text.split()
    if not all(words):
        raise InvalidValue(f"A face is missing between the commas of {text!r}.")
    return [_face(word) for word in words]


def as_face_of(sides: Sequence[object], typed: object) -> object:
    """A coin's faces are true and false, but people call them heads and tails."""
    is_coin = all(isinstance(side, bool) for side in sides)
    return _COIN_WORDS.get(str(typed).lower(), typed) if is_coin else typed


def _with_coins(mechanic: Mechanic[Any], typed: list[object], limits: Limits) -> list[object]:
    """Another die may have a face called "heads", so the mechanic is asked which die is next."""
    faces: list[object] = []
    for face in typed:
        sides: Sequence[object] = [face]
        if str(face).lower() in _COIN_WORDS:
            try:
                mechanic.roll(faces=faces, limits=limits)
            except DiceNeeded as needed:
                sides = needed.faces
        faces.append(as_face_of(sides, face))
    return faces


def _face(word: str) -> object:
    number = read_number(word)
    if number is not None:
        return number
    return {"true": True, "false": False}.get(word.casefold(), word)
