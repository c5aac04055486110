"""The public interface, a line for each promise.

After adding to it, record it with `python -m tests.compatibility.interface`.
"""

import argparse
import ast
import enum
import functools
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import tabledice
from tabledice.cli._main import COMMANDS
from tabledice.vtt import schema

RECORD = Path(__file__).with_name("interface.txt")
# Made by the library, never by its users.
NO_CONSTRUCTOR = {"Loop", "Mechanic", "Pool", "Reading", "Roll", "Roller", "Threshold"}
NO_CONSTRUCTOR |= {"Comparison", "Simulation", "Sweep", "Tuning"}
OPERATOR = re.compile(r"__(r?(add|sub|mul|\w+div)|neg|[lg][te]|call|getitem|iter|len|contains)__")


class Spelled(str):
    __repr__ = str.__str__


def signature(function, bound=False):
    """Its parameters, with `...` for a default that is not a plain literal."""
    parameters = []
    for parameter in list(inspect.signature(function).parameters.values())[bound:]:
        default = parameter.default
        if default is not parameter.empty and type(default) not in (int, float, str, bool):
            default = None if default is None else Spelled("...")
        parameters.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(parameters))


def is_ours(thing):
    return thing.__module__.startswith("tabledice")


def class_lines(name, kind):
    if issubclass(kind, BaseException):
        bases = [base for base in kind.__mro__[1:] if base not in (BaseException, object)]
        yield from (f"{name} is a {base.__name__}" for base in bases)
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
        return
    made = inspect.isfunction(kind.__init__) and kind.__name__ not in NO_CONSTRUCTOR
    yield name + (signature(kind.__init__, bound=True) if made else "")
    for member in dir(kind):
        owner = next(base for base in kind.__mro__ if member in vars(base))
        if not is_ours(owner) or (member.startswith("_") and not OPERATOR.fullmatch(member)):
            continue
        value = vars(owner)[member]
        if owner is not kind and owner in exported():
            yield f"{name} is a {owner.__name__}"
        elif getattr(value, "__name__", "") == "_refuse":
            continue
        elif inspect.isfunction(value) and not OPERATOR.fullmatch(member):
            yield f"{name}.{member}{signature(value, bound=True)}"
        elif isinstance(value, staticmethod | classmethod):
            yield f"{name}.{member}{signature(getattr(kind, member))}"
        else:
            yield f"{name}.{member}"


def public_modules():
    yield tabledice
    for found in pkgutil.walk_packages(tabledice.__path__, "tabledice."):
        if "._" not in found.name and not found.name.startswith("tabledice.cli"):
            module = importlib.import_module(found.name)
            if hasattr(module, "__all__"):
                yield module


@functools.cache
def exported():
    things = [getattr(module, name) for module in public_modules() for name in module.__all__]
    return {thing for thing in things if inspect.isclass(thing)}


def python_lines():
    described = {}
    for module in public_modules():
        for attribute in module.__all__:
            name, value = f"{module.__name__}.{attribute}", getattr(module, attribute)
            is_class = inspect.isclass(value) and is_ours(value)
            if not (is_class or inspect.isfunction(value)):
                yield name
            elif described.setdefault(value, name) != name:
                yield f"{name} is {described[value]}"
            elif is_class:
                yield from class_lines(name, value)
            else:
                yield name + signature(value)


def command_lines():
    for command in COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        importlib.import_module(f"tabledice.cli.{command}").add_arguments(parser)
        yield f"$ tabledice {command}"
        for action in parser._actions:
            yield from (f"$ tabledice {command} {option}" for option in action.option_strings)


def json_lines(path, shape):
    if isinstance(shape, list):
        for part in shape:
            yield from json_lines(path, part)
    elif isinstance(shape, dict):
        for key, part in shape.get("properties", {}).items():
            optional = path.endswith(".params") and key not in shape.get("required", ())
            yield f"JSON {path}.{key}{' may be left out' if optional else ''}"
            yield from json_lines(f"{path}.{key}", part)
        for key in ("items", "anyOf", "oneOf", "allOf"):
            yield from json_lines(path, shape.get(key))


def current():
    shapes = schema()["$defs"].items()
    lines = [*python_lines(), *command_lines(), *(f"JSON {name}" for name, _ in shapes)]
    lines += [line for name, shape in shapes for line in json_lines(name, shape)]
    return sorted(set(lines))


def parameters(text):
    """The positional parameters in order, and the default of every parameter by name."""
    arguments = ast.parse(f"def f({text}: ...").body[0].args
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    pairs = zip([*positional, *arguments.kwonlyargs], defaults + arguments.kw_defaults, strict=True)
    named = {argument.arg: default and ast.unparse(default) for argument, default in pairs}
    named |= {
        star: "()" for star, rest in (("*", arguments.vararg), ("**", arguments.kwarg)) if rest
    }
    return [argument.arg for argument in positional], named


def still_takes(old, new):
    """Whether every call that fitted the old parameters means the same under the new."""
    (old_order, old_defaults), (new_order, new_defaults) = parameters(old), parameters(new)
    return (
        new_order[: len(old_order)] == old_order
        and old_defaults.keys() <= new_defaults.keys()
        and all(default in (None, new_defaults[name]) for name, default in old_defaults.items())
        and all(new_defaults[name] for name in new_defaults.keys() - old_defaults.keys())
    )


def broken(recorded, now):
    signatures = dict(line.split("(", 1) for line in now if "(" in line)
    kinships = (line.partition(" is a ") for line in now if " is a " in line)
    bases = [(kind, f"tabledice.play.{base}") for kind, _, base in kinships]

    def holds(line):
        name, _, old = line.partition("(")
        owner, _, member = name.rpartition(".")
        # A class may stop overriding a method, and inherit it.
        inherited = [f"{base}.{member}" for kind, base in bases if kind == owner]
        found = next((signatures[n] for n in (name, *inherited) if n in signatures), None)
        return found is not None and (not old or still_takes(old, found))

    return [line for line in sorted(set(recorded) - set(now)) if not holds(line)]


def recorded():
    return RECORD.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    if lost := broken(recorded(), current()):
        raise SystemExit("\n".join(["Not recorded, because these promises are broken:", *lost]))
    # A released line stays, even where a wider signature has taken its place.
    RECORD.write_text("\n".join(sorted({*recorded(), *current()})) + "\n", encoding="utf-8")
