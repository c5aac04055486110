"""Writes the JSON Schema and the TypeScript types of the JSON-RPC messages.

Run `python -m tools.messages` after changing `tabledice.vtt`'s _params, _replies or _protocol.
"""

import inspect
import json
import types
import typing
from pathlib import Path
from typing import Any, Literal, NamedTuple

import attrs
from typing_extensions import Doc, is_typeddict

from tabledice._records.shapes import Between, unwrap
from tabledice.vtt import _replies as replies
from tabledice.vtt._json import Keywords, Named, SentAs, Tagged
from tabledice.vtt._protocol import METHODS, MOST_IN_A_BATCH, SHARED

ROOT = Path(__file__).parent.parent
SCHEMA = ROOT / "src/tabledice/vtt/schema.json"
TYPESCRIPT = ROOT / "js/src/messages.d.ts"

SCALARS = {
    str: ("string", "string"),
    int: ("integer", "number"),
    float: ("number", "number"),
    bool: ("boolean", "boolean"),
    type(None): ("null", "null"),
}
LENGTHS = ("minItems", "maxItems")
KEYS = {record: key for key, record in SHARED.items()}


class Written(NamedTuple):
    """One type in both languages."""

    schema: dict
    typescript: str


class Writer:
    """Translates annotations, and gathers the types that have names."""

    def __init__(self):
        self.definitions = {}
        self.declarations = {}
        self._records = {}

    def write(self, hint):
        bare, marks = unwrap(hint)
        return self._marked(bare, marks) if marks else self._bare(bare)

    def _marked(self, bare, marks):
        sent = [mark.hint for mark in marks if isinstance(mark, SentAs)]
        schema, typescript = self.write(sent[0] if sent else bare)
        for mark, following in zip(marks, [*marks[1:], None], strict=True):
            if isinstance(mark, Keywords):
                schema = schema | mark.keywords
            elif isinstance(mark, Between):
                low, high = ("minimum", "maximum") if bare in (int, float) else LENGTHS
                schema = schema | {low: mark.low} | ({} if mark.high is None else {high: mark.high})
            elif isinstance(mark, Named):
                # A description that follows a name at once belongs to the named type.
                about = following.documentation if isinstance(following, Doc) else None
                self.definitions[mark.key] = described(schema, about)
                declaration = f"{comment(about)}export type {mark.name} = {typescript};"
                self._declare(mark.name, declaration)
                schema, typescript = reference(mark.key), mark.name
            elif isinstance(mark, Doc) and not describes_a_name(mark, marks):
                schema = described(schema, mark.documentation)
        return Written(schema, typescript)

    def _bare(self, hint):
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if hint in (Any, object):
            return Written({}, "Json")
        if hint in SCALARS:
            return Written({"type": SCALARS[hint][0]}, SCALARS[hint][1])
        if origin is Literal:
            return Written({"enum": list(arguments)}, " | ".join(map(json.dumps, arguments)))
        if origin in (typing.Union, types.UnionType):
            schemas, spellings = zip(*map(self.write, arguments), strict=True)
            return Written({"anyOf": list(schemas)}, " | ".join(dict.fromkeys(spellings)))
        if origin is list or (origin is tuple and arguments[1:] == (...,)):
            item = self.write(arguments[0])
            spelling = f"({item.typescript})" if " | " in item.typescript else item.typescript
            # What is sent may be a constant, and what comes back is the caller's to change.
            spelling = f"{spelling}[]" if origin is list else f"readonly {spelling}[]"
            return Written({"type": "array", "items": item.schema}, spelling)
        if origin is dict:
            item = self.write(arguments[1])
            values = {"additionalProperties": item.schema} if item.schema else {}
            return Written({"type": "object"} | values, f"{{ [key: string]: {item.typescript} }}")
        if is_typeddict(hint) or attrs.has(hint):
            return self._record(hint)
        raise TypeError(f"A message cannot hold {hint!r}.")

    def _record(self, record):
        if record in self._records:
            return self._records[record]
        is_params = attrs.has(record)
        name = f"{record.__name__}Params" if is_params else record.__name__
        if record in KEYS:
            self._records[record] = Written(reference(KEYS[record]), name)
        properties, required, lines = {}, [], []
        for key, hint, is_required in fields(record):
            properties[key], spelling = self.write(hint)
            required += [key] * is_required
            about = comment(properties[key].get("description"), "  ")
            lines.append(f"{about}  {key}{'' if is_required else '?'}: {spelling};\n")
        if record is Tagged:
            lines.append("  [field: string]: Json;\n")
        about = record.__doc__ and " ".join(inspect.cleandoc(record.__doc__).split())
        body = "".join(lines) or "  [field: string]: never;\n"
        self._declare(name, f"{comment(about)}export interface {name} {{\n{body}}}")
        schema = described({"type": "object", "required": required}, about)
        schema["properties"] = properties
        if is_params or record in (replies.MoreDice, replies.MoreChoices):
            schema["additionalProperties"] = False
        if record in KEYS:
            self.definitions[KEYS[record]] = schema
        return self._records.setdefault(record, Written(schema, name))

    def _declare(self, name, declaration):
        if self.declarations.setdefault(name, declaration) != declaration:
            raise TypeError(f"Two types are called {name}.")


def fields(record):
    """Each field's name and annotation, and whether it is always there."""
    for key, hint in typing.get_type_hints(record, include_extras=True).items():
        if attrs.has(record):
            yield key, hint, attrs.fields_dict(record)[key].default is attrs.NOTHING
        elif typing.get_origin(hint) is typing.NotRequired:
            yield key, typing.get_args(hint)[0], False
        else:
            yield key, hint, key in record.__required_keys__


def describes_a_name(doc, marks):
    place = marks.index(doc)
    return place > 0 and isinstance(marks[place - 1], Named)


def described(schema, about):
    return {"description": about, **schema} if about else schema


def comment(about, indent=""):
    return f"{indent}/** {about} */\n" if about else ""


def reference(key):
    return {"$ref": f"#/$defs/{key}"}


def envelopes():
    """JSON-RPC's own part of the schema."""

    def params_of(name, method):
        needed = ["params"] * any(is_required for *_, is_required in fields(method.params))
        return {
            "if": {"properties": {"method": {"const": name}}},
            "then": {"properties": {"params": reference(f"{name}.params")}, "required": needed},
        }

    common = {"jsonrpc": {"const": "2.0"}, "id": reference("id")}
    result = {"description": "See METHOD.result.", "type": "object"}
    return {
        "request": {
            "description": "Without an id it is a notification, and gets no reply.",
            "type": "object",
            "required": ["jsonrpc", "method"],
            "properties": common | {"method": {"enum": [*METHODS]}, "params": {"type": "object"}},
            "allOf": [params_of(name, method) for name, method in METHODS.items()],
        },
        "reply": {
            "type": "object",
            "required": ["jsonrpc", "id"],
            "properties": common | {"result": result, "error": reference("error")},
            "oneOf": [{"required": ["result"]}, {"required": ["error"]}],
            "additionalProperties": False,
        },
        "id": {"type": ["string", "number", "null"]},
    }


HEAD = """\
// The messages of tabledice's JSON-RPC server. Written by `python -m tools.messages`: do not edit.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };"""

TAIL = """\
type Unless<P, Key, Reply> = [P[Key & keyof P]] extends [null | undefined] ? Reply : never;

/**
 * What method `M` gives for the params `P`. Only a call that has faces is asked for more. One with
 * no choices is taken to be for a mechanic that has none.
 */
export type Result<M extends keyof Methods, P = Methods[M][0]> = Exclude<
  Methods[M][1],
  Unless<P, "faces", MoreDice> | Unless<P, "choices", MoreChoices>
>;
"""


def files():
    """The text that each generated file should have."""
    writer, definitions, lines = Writer(), envelopes(), []
    for name, method in METHODS.items():
        params, result = writer.write(method.params), writer.write(method.result)
        definitions[f"{name}.params"] = params.schema | {"description": method.summary}
        definitions[f"{name}.result"] = result.schema
        pair = f"[{params.typescript}, {result.typescript}]"
        lines.append(f"{comment(method.summary, '  ')}  {json.dumps(name)}: {pair};\n")
    for record in SHARED.values():
        writer.write(record)
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "tabledice JSON-RPC messages",
        "description": "A request, a reply, or a batch of either. "
        "A later release may add members to a result.",
        "anyOf": [
            reference("request"),
            reference("reply"),
            {"type": "array", "items": reference("request")}
            | {"minItems": 1, "maxItems": MOST_IN_A_BATCH},
            {"type": "array", "items": reference("reply"), "minItems": 1},
        ],
        "$defs": definitions | writer.definitions,
    }
    methods = comment("Each method's params, then its result.")
    methods += f"export interface Methods {{\n{''.join(lines)}}}"
    return {
        SCHEMA: laid_out(schema) + "\n",
        TYPESCRIPT: "\n\n".join([HEAD, *writer.declarations.values(), methods, TAIL]),
    }


def laid_out(data, indent=""):
    """JSON with each short value on one line."""
    text = json.dumps(data)
    if len(text) <= 100 or not isinstance(data, dict | list):
        return text
    inner = indent + "  "
    if isinstance(data, dict):
        parts = [f"{json.dumps(key)}: {laid_out(item, inner)}" for key, item in data.items()]
    else:
        parts = [laid_out(item, inner) for item in data]
    body = ",\n".join(inner + part for part in parts)
    return f"{text[0]}\n{body}\n{indent}{text[-1]}"


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
