"""Whatever a game hands to a plugin can be imported by a public name, and says what it is."""

import ast
import enum
import importlib
import inspect
import pkgutil
import typing

import attrs
import pytest

from tabledice._catalog import builtin_games, find_game

GAMES = list(builtin_games())


def game_and_package(name):
    game = find_game(name)
    return game, importlib.import_module(game.__module__.rpartition(".")[0])


def exported(module):
    return [getattr(module, name) for name in module.__all__]


def classes_in(hint, found):
    """Every record and enum that a value of this type can hold."""
    if inspect.isclass(hint) and (attrs.has(hint) or issubclass(hint, enum.Enum)):
        if hint not in found:
            found.append(hint)
            hints = typing.get_type_hints(hint)
            for field in attrs.fields(hint) if attrs.has(hint) else ():
                classes_in(hints[field.name], found)
    else:
        for part in typing.get_args(hint):
            classes_in(part, found)
    return found


def handed_out(game):
    found = []
    for record in (*game._records, *game.actions, *game.events):
        classes_in(record, found)
    return found


@pytest.mark.parametrize("name", GAMES)
def test_the_events_module_exports_exactly_the_events(name):
    game, package = game_and_package(name)
    assert "events" in package.__all__
    assert set(exported(package.events)) == set(game.events)


@pytest.mark.parametrize("name", GAMES)
def test_the_package_exports_every_other_record(name):
    game, package = game_and_package(name)
    public = [*exported(package), *game.events]
    assert [record.__name__ for record in handed_out(game) if record not in public] == []


@pytest.mark.parametrize("name", GAMES)
def test_every_record_and_its_methods_have_docstrings(name):
    undocumented = []
    for record in handed_out(find_game(name)):
        (tree,) = ast.parse(inspect.getsource(record)).body
        methods = [
            node
            for node in tree.body
            if isinstance(node, ast.FunctionDef)
            and not node.name.startswith("_")
            and not any(hasattr(base, node.name) for base in record.__bases__)
        ]
        undocumented += [
            f"{record.__name__}: {node.name}"
            for node in (methods if record.__doc__ else (tree, *methods))
            if not ast.get_docstring(node)
        ]
    assert undocumented == []


@pytest.mark.parametrize("name", GAMES)
def test_no_other_module_is_public(name):
    _, package = game_and_package(name)
    modules = [
        found.name for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    ]
    public = [module for module in modules if hasattr(importlib.import_module(module), "__all__")]
    assert public == [package.events.__name__]
