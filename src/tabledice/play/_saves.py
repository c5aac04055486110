"""The save format: versioned JSON that is read without running any rule."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Annotated, Any

import attrs

from tabledice import Limits, RolledDie
from tabledice._records.faults import BadField, described
from tabledice._records.reading import read, read_one_of
from tabledice._records.shapes import Between
from tabledice._records.text import parse_json
from tabledice.errors import InvalidType
from tabledice.play._game import Game
from tabledice.play._log import DiceRequest, Pending, Record, Undone
from tabledice.play._progress import Progress
from tabledice.play._settings import expect
from tabledice.play._writing import as_data

FORMAT = "tabledice-save"

Data = dict[str, Any]

MIGRATIONS: list[Callable[[Data], Data]] = []
"""To change the format, append a function that turns a save of the last version into the next."""

Count = Annotated[int, Between(0)]


@attrs.frozen
class _SavedRecord:
    revision: Count
    player: str | None
    action: object
    events: tuple[object, ...]
    faces: tuple[object, ...]
    dice: tuple[RolledDie, ...]
    undone: bool


@attrs.frozen
class _SavedPending:
    request: DiceRequest
    action: object
    faces: tuple[object, ...]
    given: tuple[object, ...]
    player: str | None = None  # If it is missing, whoever throws the dice also acted.


@attrs.frozen
class _Save:
    format: str
    version: int
    game: str
    game_version: int
    seed: str | None
    rolls: Count
    revision: Count
    setup: object
    state: object
    pending: _SavedPending | None
    log: Annotated[tuple[_SavedRecord, ...], Between(1)]


def dump(now: Progress[Any]) -> str:
    game = now.game
    _check_loadable(now)
    waiting = now.pending
    save = _Save(
        format=FORMAT,
        version=len(MIGRATIONS) + 1,
        game=game.name,
        game_version=game.save_version,
        seed=now.seed,
        rolls=now.rolls,
        revision=now.revision,
        setup=now.setup,
        state=now.state,
        pending=_SavedPending(*attrs.astuple(waiting, recurse=False)) if waiting else None,
        log=tuple(
            _SavedRecord(r.revision, r.player, r.action, r.events, r.faces, r.dice, r.undone)
            for r in now.log
        ),
    )
    return json.dumps(as_data(save), ensure_ascii=False, separators=(",", ":"))


def _check_loadable(now: Progress[Any]) -> None:
    """A save that could not be loaded must fail now, while the last good one still exists."""
    game = now.game
    listed = {*game.events, Undone}
    try:
        read(tuple[int, int], (now.revision, now.rolls), "revision and rolls")
        read(game._records[1], now.state, "state")
        _within("state", game.check_saved, now.state)
        for event in (event for record in now.log for event in record.events):
            name = type(event).__name__
            if type(event) not in listed:
                raise InvalidType(f"Add {name} to {type(game).__name__}.events.")
            read(type(event), event, name)
    except BadField as fault:
        raise InvalidType(f"A record of {game.name} could not be loaded again: {fault}") from None


def restore(game: Game[Any, Any], text: str, limits: Limits | None) -> Progress[Any]:
    """The progress in a save. Raises `BadField`."""
    if not isinstance(text, str):
        raise InvalidType(f"A save is JSON text, not a {type(text).__name__}.")
    save: _Save = read(_Save, _up_to_date(game, parse_json(text)))
    setup = read(game._records[0], save.setup, "setup")
    state = read(game._records[1], save.state, "state")
    _within("state", game.check_saved, state)
    log = [_within(f"log[{n}]", _record, game, state, saved) for n, saved in enumerate(save.log)]
    revisions = [record.revision for record in log]
    expect(revisions == sorted(set(revisions)), "log", "its revisions do not rise.")
    expect(revisions[-1] <= save.revision, "revision", "this is less than the log's last.")
    pending = _within("pending", _pending, game, state, save.pending) if save.pending else None
    return Progress(
        game=game,
        limits=limits,
        setup=setup,
        state=state,
        seed=save.seed,
        revision=save.revision,
        rolls=save.rolls,
        log=log,
        pending=pending,
    )


def _up_to_date(game: Game[Any, Any], data: Any) -> Data:
    is_ours = isinstance(data, dict) and data.get("format") == FORMAT
    expect(is_ours, "format", f"this is not a tabledice save, where that field is {FORMAT!r}.")
    for migrate in MIGRATIONS[_version(data, "version", len(MIGRATIONS) + 1) - 1 :]:
        data = migrate(data)
    name = data.get("game")
    expect(name == game.name, "game", f"expected {game.name!r}, not {described(name)}.")
    for version in range(_version(data, "game_version", game.save_version), game.save_version):
        data = game.migrate(data, version)
    return dict(data)


def _version(data: Data, field: str, newest: int) -> int:
    expect(field in data, field, "this is missing.")
    version: int = read(Annotated[int, Between(1)], data[field], field)
    if version > newest:
        raise BadField(
            f"{described(version)} is newer than this release reads ({newest}). "
            "Upgrade to load it.",
            field,
        )
    return version


def _within(place: str, reader: Callable[..., Any], *arguments: object) -> Any:
    try:
        return reader(*arguments)
    except BadField as fault:
        raise fault.within(place) from None


def _record(game: Game[Any, Any], state: object, saved: _SavedRecord) -> Record:
    action = None
    if saved.action is not None or saved.player is not None:
        _check_player(game, state, saved.player, "player")
        action = _within("action", read_one_of, game.actions, saved.action)
    throws = range(1, len(saved.dice) + 1)
    expect(all(die.throw in throws for die in saved.dice), "dice", "one has an impossible throw.")
    kinds = (Undone,) if saved.player is None and saved.revision else game.events
    events = [_within(f"events[{n}]", read_one_of, kinds, e) for n, e in enumerate(saved.events)]
    return Record(
        saved.revision, saved.player, action, tuple(events), saved.faces, saved.dice, saved.undone
    )


def _pending(game: Game[Any, Any], state: object, saved: _SavedPending) -> Pending:
    _check_player(game, state, saved.request.player, "request.player")
    action = _within("action", read_one_of, game.actions, saved.action)
    player = saved.request.player if saved.player is None else saved.player
    _check_player(game, state, player, "player")
    return Pending(saved.request, action, saved.faces, saved.given, player)


def _check_player(game: Game[Any, Any], state: object, player: str | None, field: str) -> None:
    expect(player in game.players(state), field, f"{described(player)} is not one of the players.")
