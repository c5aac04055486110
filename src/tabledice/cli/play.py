"""`tabledice play`."""

from __future__ import annotations

import argparse
import os
from typing import Any

from tabledice._records.faults import reported_as
from tabledice.cli._games import add_game_arguments, load_game, setup_from
from tabledice.cli._options import add_limit_arguments, limits_from
from tabledice.cli._play_commands import read_bot
from tabledice.cli._play_loop import play
from tabledice.cli._play_saving import Keeper
from tabledice.cli._play_screen import QUIT_WORDS, Quit, Screen, Unreadable
from tabledice.cli._play_setup import ask_setup
from tabledice.cli._play_table import Table, faces_in
from tabledice.errors import BadSave, DiceNeeded, InvalidValue
from tabledice.play import DiceRequest, Game, Session
from tabledice.play._files import SaveFile
from tabledice.play._log import request_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    add_game_arguments(parser)
    parser.add_argument("--seed", help="a number or word; the same seed gives the same dice")
    parser.add_argument("--table-dice", action="store_true", help="ask for dice that you throw")
    parser.add_argument(
        "--bot",
        action="append",
        default=[],
        metavar="NAME[=STRATEGY]",
        help="let a bot play this seat; may be repeated",
    )
    parser.add_argument("--save", metavar="FILE", help="save to this new file after every action")
    parser.add_argument("--resume", metavar="FILE", help="go on with a save, and keep saving to it")
    parser.add_argument(
        "--print-setup", action="store_true", help="print the setup as JSON to edit, and stop"
    )
    add_limit_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Play until the game ends or the players stop."""
    game = load_game(args.game)
    screen = Screen()
    if args.resume and (args.setup or args.set or args.seed is not None or args.print_setup):
        raise InvalidValue("A save has its own setup and seed: give --resume without those.")
    setup = setup_from(game, args)
    if args.print_setup:
        screen.print_data(setup)
        return 0
    if args.save and os.path.lexists(args.save) and args.save != args.resume:
        raise InvalidValue(
            f"{args.save} already exists. Go on with it by --resume, or save under another name."
        )
    try:
        play(_table(game, setup, args, screen), args.game)
    except (Quit, EOFError):  # The game had not begun.
        pass
    except Unreadable as error:
        raise InvalidValue(str(error)) from None
    return 0


def _table(game: Game[Any, Any], setup: object, args: argparse.Namespace, screen: Screen) -> Table:
    empty_seats: list[str] = []
    if args.resume:
        file = SaveFile(args.resume)
        with reported_as(BadSave, f"Cannot load {args.resume}"):
            keeper = Keeper(Session._restored(game, file.read(), limits_from(args)), file)
    else:
        given = setup
        if screen.live and not (args.setup or args.set or args.bot):
            setup, empty_seats = ask_setup(game, screen)
        keeper = Keeper(_new_session(game, setup, args, screen), None, typed_in=setup != given)
    players = keeper.session.players
    bots: dict[str, str | None] = {seat: None for seat in empty_seats if seat in players}
    bots.update(read_bot(text, game, players) for text in args.bot)
    if args.save and args.save != args.resume:
        keeper.save_as(args.save)
    return Table(keeper, screen, bots, table_dice=args.table_dice)


def _new_session(
    game: Game[Any, Any], setup: object, args: argparse.Namespace, screen: Screen
) -> Session[Any]:
    """The session, once the table has thrown any dice that setting up needs."""
    faces: list[object] = []
    accepted = 0
    while True:
        try:
            table_faces = faces if args.table_dice else None
            return Session(game, setup, seed=args.seed, faces=table_faces, limits=limits_from(args))
        except DiceNeeded as needed:
            accepted, request = len(faces), request_for("", needed)
        except InvalidValue as error:
            if len(faces) == accepted:
                raise
            screen.say(str(error))
            del faces[accepted:]
        faces += _ask_faces(screen, request)


def _ask_faces(screen: Screen, request: DiceRequest) -> list[object]:
    while (line := screen.ask(f"{request}: ")).lower() not in QUIT_WORDS:
        try:
            if faces := faces_in(line, request):
                return faces
        except InvalidValue as error:
            screen.say(str(error))
    raise Quit
