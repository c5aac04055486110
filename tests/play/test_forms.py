import dataclasses
import json
from typing import Annotated, Literal, NamedTuple

import attrs
import pytest

from tabledice._catalog import builtin_games, find_game
from tabledice.errors import BadSetup
from tabledice.play import Ask, Between, Name, as_data
from tabledice.play._forms import form_of


def game_named(name):
    game = find_game(name)
    return game() if isinstance(game, type) else game


def at(form, path):
    for name in path.split("."):
        form = form.item if name == "*" else next(f for f in form.fields if f.name == name)
    return form


class Pet(NamedTuple):
    kind: Literal["cat", "dog"]
    legs: int = 4


@dataclasses.dataclass(frozen=True)
class Tree:
    branches: tuple["Tree", ...] = dataclasses.field(default_factory=tuple)


@attrs.frozen
class Table:
    players: Annotated[tuple[Name, ...], Between(2, 6)]
    pet: Pet
    word: Annotated[str, Ask("Password", secret=True)]
    starting_dice: Annotated[int, Between(1, 9)] | None = 5
    scores: tuple[tuple[Name, float], ...] = ()
    tree: Tree = attrs.Factory(Tree)
    either: int | str = 0


def test_a_form_follows_from_plain_records():
    example = Table(("Ann", "Bo"), Pet("cat", 3), "x")
    form = form_of(example, ["Ann", "Bo"], {Pet: {"kind": "What sort?"}})
    expected = {
        "players": {"kind": "list", "low": 2, "high": 6, "required": True},
        "players.*": {"prompt": "Player", "kind": "text", "high": 80, "seat": True},
        "pet.kind": {"prompt": "What sort?", "choices": ["cat", "dog"], "seat": False},
        "pet.legs": {"kind": "integer", "default": 4, "advanced": False, "low": None},
        "word": {"prompt": "Password", "secret": True},
        "starting_dice": {"prompt": "Starting dice", "nullable": True, "advanced": True, "high": 9},
        "scores.*": {"kind": "row"},
        "scores.*.1": {"kind": "number"},
        "tree": {"default": {"branches": []}},
        "tree.branches.*": {"kind": "json"},
        "either": {"kind": "json"},
    }
    for path, wanted in expected.items():
        assert wanted.items() <= as_data(at(form, path)).items(), path


@pytest.mark.parametrize("name", builtin_games())
def test_the_house_rules_offered_are_those_that_the_game_takes(name):
    game = game_named(name)
    form = json.loads(json.dumps(as_data(game.setup_form())))
    [rules] = [field for field in form["fields"] if field["name"] == "house_rules"]
    assert rules["advanced"]
    assert rules["default"] == {field["name"]: field["default"] for field in rules["fields"]}
    for field in rules["fields"]:
        for value in field["choices"]:
            game.read_setup(as_data(game.example()) | {"house_rules": {field["name"]: value}})
        if field["kind"] == "integer":
            wrong = {"house_rules": {field["name"]: field["low"] - 1}}
            with pytest.raises(BadSetup, match=field["name"]):
                game.read_setup(as_data(game.example()) | wrong)


@pytest.mark.parametrize("name", builtin_games())
def test_every_prompt_words_a_field_that_exists(name):
    for record, words in game_named(name).prompts.items():
        assert words.keys() <= attrs.fields_dict(record).keys()


def test_seats_secrets_presets_and_mixed_choices():
    daleks = game_named("exterminate").setup_form()
    assert at(daleks, "daleks.*.name").seat
    assert at(daleks, "daleks.*.objectives").secret
    assert not at(game_named("clobberin").setup_form(), "sides.*.characters.*.name").seat
    assert at(game_named("john").setup_form(), "house_rules").presets["original"]["skills"] == 2
    faces = at(game_named("frag").setup_form(), "house_rules.hit_faces")
    assert faces.choices == (1, 2, 3, 4, 5, 6, "sum")
