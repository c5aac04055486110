"""The interface that every game has."""

from __future__ import annotations

import abc
import inspect
import typing
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from tabledice import Mechanic, constant
from tabledice._records.faults import offer, reported_as
from tabledice._records.reading import read, read_one_of
from tabledice._records.shapes import is_record
from tabledice._records.text import parse_typed
from tabledice._values.plain import fields
from tabledice.errors import BadSetup, IllegalAction, InvalidType
from tabledice.play._advice import Advice
from tabledice.play._bots import Assumption, Bot, Turn, random_bot
from tabledice.play._files import FilePath, read_text
from tabledice.play._forms import FormField, Prompts, form_of
from tabledice.play._legality import allowed, every_action
from tabledice.play._masking import masked
from tabledice.play._moves import Action, Event, Result, StateT, Step
from tabledice.play._settings import expect_distinct
from tabledice.play._shortcuts import Shortcut

SetupT = TypeVar("SetupT")


class Game(abc.ABC, Generic[SetupT, StateT]):
    """Pure rules over frozen state. Subclass `Game[Setup, State]`; an instance holds nothing."""

    name: ClassVar[str]
    """What commands and saves call the game."""

    actions: ClassVar[Sequence[type[Action[Any]]]]
    """Every class of action. Saves hold the names of these classes."""

    events: ClassVar[Sequence[type[Event]]]
    """Every class of event. Saves hold the names of these classes."""

    referee: ClassVar[str | None] = None
    """The player, if there is one, who judges the game and cannot win it."""

    bots: ClassVar[Mapping[str, Bot]] = {}
    """Strategies by name, the default first. "random" is added to them."""

    assumptions: ClassVar[Sequence[Assumption]] = ()
    """What the bots assume about the story."""

    rules_summary: ClassVar[str] = ""
    """The rules in a few short paragraphs. If it is empty, players are shown the docstring."""

    prompts: ClassVar[Prompts] = {}
    """The words of the setup form, by record and field. A field left out goes by its name."""

    shortcuts: ClassVar[Sequence[Shortcut]] = ()
    """Commands that stand for many moves."""

    endings: ClassVar[Sequence[str]] = ()
    """For each way that the game can end, words from its summary. `check_game` looks for them."""

    other_examples: ClassVar[Sequence[object]] = ()
    """Setups that reach what the example cannot, for `check_game`."""

    save_version: ClassVar[int] = 1
    """Raise this, and extend `migrate`, when the game's records change shape."""

    _records: ClassVar[tuple[Any, ...]] = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.bots = {**cls.bots, "random": cls.bots.get("random", random_bot)}
        for base in vars(cls).get("__orig_bases__", ()):
            records = typing.get_args(base)
            if len(records) == 2 and all(map(is_record, records)):
                cls._records = records
        for record in (*getattr(cls, "actions", ()), *getattr(cls, "events", ())):
            if not hasattr(record, "__attrs_attrs__"):
                raise InvalidType(
                    f"{record.__name__} must be decorated with @attrs.frozen, @action or @event."
                )
            if any(field.name == "type" for field in record.__attrs_attrs__):
                raise InvalidType(f"Rename {record.__name__}.type: JSON keeps the class there.")

    def __init__(self) -> None:
        game = type(self).__name__
        if not self._records:
            raise InvalidType(f"Name the game's two records: class {game}(Game[Setup, State]).")
        for attribute in ("name", "actions", "events"):
            if not hasattr(self, attribute):
                raise InvalidType(f"The class {game} must set {attribute!r}.")

    def example(self) -> SetupT:
        """A ready table to try the game with. The default is the setup with its own defaults."""
        with reported_as(InvalidType, f"{type(self).__name__} needs an example() method"):
            setup: SetupT = read(self._records[0], {})
        return setup

    @abc.abstractmethod
    def start(self, setup: SetupT) -> Mechanic[Step[StateT]]:
        """The first state."""

    def players(self, state: StateT) -> Sequence[str]:
        """Everyone who may ever act, in seat order, with the referee last.

        The default is the state's own `players`.
        """
        players: Sequence[str] | None = getattr(state, "players", None)
        if not (isinstance(players, tuple) and all(isinstance(name, str) for name in players)):
            raise InvalidType(
                f"Give {type(state).__name__} a field players: tuple[str, ...], "
                f"or give {type(self).__name__} a players(state) method."
            )
        return players

    @abc.abstractmethod
    def result(self, state: StateT) -> Result | None:
        """How the game ended, or None while it goes on."""

    def candidates(self, state: StateT, player: str) -> Iterable[Action[StateT]]:
        """The actions worth trying, in a menu's order. Their own rules weed out the illegal ones.

        The default is every way to fill in the fields of each of `actions`.
        """
        kinds: Sequence[Any] = self.actions
        return chain.from_iterable(map(every_action, kinds))

    def legal_actions(self, state: StateT, player: str) -> Sequence[Action[StateT]]:
        """What `player` may do now: the `candidates` that no rule refuses, until the game is over.

        Each is legal as it stands. One with blanks (see `Ask`) stands for every way to fill them.
        """
        return list(self._allowed(state, player))

    def apply(self, state: StateT, player: str, action: Action[StateT]) -> Mechanic[Step[StateT]]:
        """The action's effect. Raises `IllegalAction` with the rule that forbids it."""
        if player not in (players := self.players(state)):
            raise IllegalAction(f"There is no player {player!r}.{offer(player, players)}")
        if self.result(state) is not None:
            raise IllegalAction("The game is over.")
        effect = self.read_action(action).effect(state, player)
        if isinstance(effect, Step):
            return constant(effect)
        if not isinstance(effect, Mechanic):
            raise InvalidType(
                f"{type(action).__name__}.effect must return a Step or a Mechanic of one, "
                f"not a {type(effect).__name__}."
            )
        return effect

    def view(self, state: StateT, player: str | None) -> StateT:
        """The state with `HIDDEN` for what `player` may not see. None is an onlooker.

        The default masks the fields that are marked `Secret`.
        """
        return masked(state, player, self.referee)

    def view_event(self, event: Event, player: str | None) -> Event | None:
        """The event with `HIDDEN` for what `player` may not see, or None to leave it untold."""
        return masked(event, player, self.referee)

    def describe(self, view: StateT) -> str:
        """A view as a few lines of text. The default lists its fields."""
        return "\n".join(_outline(view))

    def to_act(self, state: StateT) -> Sequence[str]:
        """The players who have a legal action, beginning with whom to ask first."""
        return [player for player in self.players(state) if self._can_act(state, player)]

    def advice(
        self, view: StateT, player: str, actions: Sequence[Action[StateT]]
    ) -> Advice[StateT] | None:
        """Which of their legal `actions` a player should take, or None if the game cannot say."""
        return None

    def referee_bot(self, turn: Turn[StateT]) -> Action[StateT] | None:
        """The bot that plays the referee, whatever bots the other players have."""
        return random_bot(turn)

    def check_saved(self, state: StateT) -> None:
        """Override this to refuse, with `expect`, a loaded state whose fields disagree."""

    def migrate(self, save: dict[str, Any], version: int) -> dict[str, Any]:
        """The data of a save from `save_version` `version`, changed to suit the next version."""
        return save

    def read_action(self, data: object) -> Action[StateT]:
        """An action, or its JSON form, as a checked action of this game."""
        with reported_as(IllegalAction, f"That is not an action of {self.name}"):
            action: Action[StateT] = read_one_of(self.actions, data)
        return action

    def read_setup(self, data: object) -> SetupT:
        """A setup, or its JSON or TOML data, as a checked setup. Raises `BadSetup`."""
        with reported_as(BadSetup, f"Bad setup for {self.name}"):
            setup: SetupT = read(self._records[0], data)
        return setup

    def setup_form(self) -> FormField:
        """The setup as a form, with the ranges, choices and defaults that its records state."""
        example = self.example()
        players = self.players(self.start(example).roll(seed=0).value.state)
        return form_of(example, players, self.prompts)

    def load_setup(self, path: FilePath) -> SetupT:
        """The setup in a TOML or JSON file. Raises `BadSetup`."""
        with reported_as(BadSetup, f"Bad setup in {path}"):
            text = read_text(path)
            is_json = Path(path).suffix.lower() == ".json" or text.lstrip().startswith("{")
            setup: SetupT = read(self._records[0], parse_typed(text, is_json=is_json))
        return setup

    def _check_seats(self, state: StateT) -> None:
        """A game that names its own players also checks them, in its setup."""
        if self._keeps_default("players"):
            with reported_as(BadSetup, f"Bad setup for {self.name}"):
                expect_distinct("players", self.players(state))

    def _keeps_default(self, method: str) -> bool:
        return getattr(getattr(self, method), "__func__", None) is getattr(Game, method)

    def _allowed(self, state: StateT, player: str, kind: type = object) -> Iterator[Action[StateT]]:
        """The legal actions of one class, each found only when it is wanted."""
        if player not in self.players(state) or self.result(state) is not None:
            return iter(())
        wanted = (action for action in self.candidates(state, player) if isinstance(action, kind))
        return allowed(wanted, state, player)

    def _can_act(self, state: StateT, player: str) -> bool:
        if self._keeps_default("legal_actions"):
            return next(self._allowed(state, player), None) is not None
        return bool(self.legal_actions(state, player))


def checked_game(game: Game[SetupT, StateT]) -> Game[SetupT, StateT]:
    if isinstance(game, type) and issubclass(game, Game):
        raise InvalidType(f"Give an instance of the game: {game.__name__}(), with brackets.")
    if not isinstance(game, Game):
        raise InvalidType(f"Expected a Game, not a {type(game).__name__}.")
    return game


def rules_of(game: Game[Any, Any]) -> str:
    return game.rules_summary or inspect.cleandoc(type(game).__doc__ or "")


def _outline(record: object) -> Iterator[str]:
    for name, value in (fields(record) or {}).items():
        title = name.replace("_", " ")
        if isinstance(value, tuple) and any(fields(item) is not None for item in value):
            yield f"{title}:"
            yield from (f"  {_inline(item)}" for item in value)
        else:
            yield f"{title}: {_inline(value)}"


def _inline(value: object) -> str:
    if (parts := fields(value)) is not None:
        return ", ".join(f"{key.replace('_', ' ')} {_nested(part)}" for key, part in parts.items())
    if isinstance(value, tuple):
        return f"[{', '.join(map(_nested, value))}]"
    return "-" if value is None else str(value)


def _nested(value: object) -> str:
    return _inline(value) if fields(value) is None else f"({_inline(value)})"
