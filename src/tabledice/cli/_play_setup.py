"""Asking a table for its setup in plain words, from the game's form."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from tabledice._records.faults import BadField
from tabledice._records.reading import read
from tabledice._records.shapes import Between
from tabledice._records.text import parse_json
from tabledice.cli._play_screen import QUIT_WORDS, Quit, Screen
from tabledice.play import FormField, Game, as_data
from tabledice.play._settings import folded

_WORDS = ("text", "integer", "number", "boolean", "choice")
_MOST_ITEMS = 100
_MOST_ON_A_LINE = 6


class _Slot(NamedTuple):
    """A field, and where in the setup's data its answer goes. `path` is as errors write it."""

    field: FormField
    holder: Any
    key: str | int
    path: str

    @property
    def value(self) -> Any:
        return self.holder[self.key]

    def put(self, value: object) -> None:
        self.holder[self.key] = value

    def parts(self) -> list[_Slot]:
        field, value, path = self.field, self.value, self.path
        if value is None:
            return []
        if field.kind == "group":
            return [_Slot(f, value, f.name, f"{path}.{f.name}".lstrip(".")) for f in field.fields]
        cells = [field.item] * len(value) if field.item else field.fields
        return [_Slot(cell, value, n, f"{path}[{n}]") for n, cell in enumerate(cells)]

    def walk(self) -> Iterator[_Slot]:
        yield self
        for part in self.parts():
            yield from part.walk()

    def holds(self, fault: BadField) -> bool:
        return f"{fault.path}.".startswith((f"{self.path}.", f"{self.path}["))

    def seats(self) -> list[_Slot]:
        return [slot for slot in self.walk() if slot.field.seat]


def ask_setup(game: Game[Any, Any], screen: Screen) -> tuple[object, list[str]]:
    """The setup that the table describes, and the seats that it leaves to bots."""
    interview = _Interview(game, screen)
    return interview.run(), interview.bots


def as_typed(value: Any) -> str:
    """A value of a setup, as a player would type it."""
    if value is None or value == []:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        items = list(map(as_typed, value))
        return "; ".join(items) + ";" if any("," in item for item in items) else ", ".join(items)
    return " ".join(map(as_typed, value.values())) if isinstance(value, dict) else str(value)


class _Interview:
    """Starts from the example table, whose values are the suggestions, and changes it in place."""

    def __init__(self, game: Game[Any, Any], screen: Screen) -> None:
        self.game, self.screen = game, screen
        self.root = _Slot(game.setup_form(), [as_data(game.example())], 0, "")
        self.bots: list[str] = []
        self.in_detail = False
        self.owner = ""

    def run(self) -> object:
        if not self.seat_players():
            return self.game.example()
        if (referee := self.game.referee) and self.screen.agrees(f"Is the {referee} a bot?"):
            self.bots.append(referee)
        self.screen.say("Enter takes what is in brackets.")
        if any(slot.field.advanced for slot in self.root.walk()):
            self.in_detail = self.screen.agrees("Change any house rules or other details?")
        if self.in_detail:
            self.change_details()
        for part in self.root.parts():
            if not part.field.advanced:
                self.ask(part)
        last = None
        while fault := self.fault():
            self.mend(fault, widely=fault.path == last)
            last = fault.path
        return read(type(self.game.example()), self.root.value)

    def line(self, prompt: str) -> str:
        if (text := self.screen.ask(prompt)).lower() in QUIT_WORDS:
            raise Quit
        return text

    def fault(self) -> BadField | None:
        try:
            read(type(self.game.example()), self.root.value)
        except BadField as fault:
            return fault
        return None

    def mend(self, fault: BadField, *, widely: bool) -> None:
        """Ask again for the part of the setup that holds the fault, or `widely` for its group."""
        holders = [self.root] + [slot for slot in self.root.walk() if slot.holds(fault)]
        smallest = holders[max(len(holders) - 1 - widely, 0)]
        slot = next((slot for slot in holders if slot.field.secret), smallest)
        owner = next((f"{s.seats()[0].value}, " for s in holders if len(s.seats()) == 1), "")
        self.screen.say(f"{owner}{slot.field.prompt}: {fault.problem}")
        self.ask(slot, again=True)

    def seat_players(self) -> bool:
        """Ask who plays. Returns false if the table takes the example as it is."""
        ready = [seat.value for seat in self.root.seats()]
        if not ready:
            return bool(self.root.parts()) and self.screen.agrees("Change the setup?")
        self.screen.say(
            "Who is playing? Type the names with commas between, and `bot` for each seat that a "
            f"bot should fill. Or press Enter for a ready table of {', '.join(ready)}.",
            hang=0,
        )
        if self.game.referee:
            self.screen.say(f"Leave out the {self.game.referee}, whose seat is always there.")
        while names := _comma_separated(self.line("Players: ")):
            self.root.put(as_data(self.game.example()))
            if not (problem := self.seat(names, spare=ready)):
                return True
            self.screen.say(problem)
        return False

    def seat(self, names: list[str], spare: list[str]) -> str | None:
        """Put the names in the seats, or say what is wrong with them."""
        for slot in self.root.walk():
            if slot.field.item and slot.seats():
                others = len(self.root.seats()) - len(slot.seats())
                _resize(slot, len(names) - others)
                wanted = Between(int(slot.field.low or 0) + others, slot.field.high)
                if not wanted._admits(len(names)):
                    return f"This game takes {wanted} players, not {len(names)}."
                break
        if len(seats := self.root.seats()) != len(names):
            return f"This game takes exactly {len(seats)} players, not {len(names)}."
        taken = set(map(folded, names))
        numbered = (f"Bot {number}" for number in range(1, 2 * len(names)))
        free = (name for name in (*spare, *numbered) if folded(name) not in taken)
        self.bots = []
        for seat, name in zip(seats, names, strict=True):
            seat.put(next(free) if folded(name) == "bot" else name)
            self.bots += [seat.value] * (folded(name) == "bot")
        for slot in self.root.walk():
            # An example's secrets are known to all, and its yeses are not this table's.
            if not slot.field.required and (slot.field.secret or slot.field.kind == "boolean"):
                slot.put(slot.field.default)
        fault = self.fault()
        return _sentence(fault) if fault else None

    def change_details(self) -> None:
        slots = []
        for part in self.root.parts():
            if part.field.advanced:
                self.offer_presets(part)
                slots += part.parts() if part.field.kind == "group" else [part]
        while slots:
            for number, slot in enumerate(slots, 1):
                value = "(secret)" if slot.field.secret else as_typed(slot.value)
                self.screen.say(f"{number:4}. {slot.field.prompt}: {value}", hang=4)
            if not (text := self.line("A number to change, or Enter to go on: ")):
                return
            for number, slot in enumerate(slots, 1):
                if text == str(number):
                    self.ask(slot)

    def offer_presets(self, slot: _Slot) -> None:
        for name, values in slot.field.presets.items():
            if self.screen.agrees(f"Start from the {name} {slot.field.prompt.lower()}?"):
                slot.put(copy.deepcopy(values))
                return

    def ask(self, slot: _Slot, *, again: bool = False) -> None:
        """Ask for a field and all that is in it. `again` leaves nothing out."""
        field = slot.field
        if not again and (field.seat or (field.secret and not field.required)):
            return
        while field.secret and (refusal := self.screen.look_away(self.owner or "the host")):
            if refusal.lower() in QUIT_WORDS:
                raise Quit
        try:
            if field.help and (again or not slot.seats()):
                self.screen.say(f"{field.prompt}: {field.help}")
            if _is_a_line(field):
                self.ask_value(slot)
            elif field.kind in ("group", "row"):
                self.ask_group(slot, again=again)
            elif field.item and (field.secret or slot.seats() or field.item.kind not in _WORDS):
                self.ask_list(slot, again=again)
            else:
                self.ask_value(slot)
        finally:
            if field.secret:
                self.screen.wipe()

    def ask_group(self, slot: _Slot, *, again: bool) -> None:
        if slot.value is None:
            if not self.screen.agrees(f"{slot.field.prompt}: is there one?"):
                return
            slot.put(_empty(slot.field))
        if names := [part.value for part in slot.parts() if part.field.seat]:
            self.owner = names[0]
            self.screen.say()
            self.screen.say(f"{slot.field.prompt}: {self.owner}")
            is_ready = self.owner in self.bots and not again
            if is_ready and not self.screen.agrees("This is a bot. Change its ready sheet?"):
                return
        elif isinstance(slot.key, int) and slot.path:
            self.screen.say(f"{slot.field.prompt} {slot.key + 1}:")
        for part in slot.parts():
            if again or self.in_detail or not part.field.advanced:
                self.ask(part, again=again)

    def ask_list(self, slot: _Slot, *, again: bool) -> None:
        field = slot.field
        sizes = Between(int(field.low or 0), int(field.high or _MOST_ITEMS))
        if slot.value is None:
            slot.put([])
        while sizes.low != sizes.high and not slot.seats():
            text = self.line(f"{field.prompt}: how many? ({sizes}) [{len(slot.value)}]: ")
            if re.fullmatch("[0-9]{1,9}", text) and sizes._admits(int(text)):
                _resize(slot, int(text))
            elif text:
                continue
            break
        for part in slot.parts():
            self.ask(part, again=again)

    def ask_value(self, slot: _Slot) -> None:
        field, before = slot.field, slot.value
        while text := self.line(f"{field.prompt}{_hint(field)} [{as_typed(slot.value)}]: "):
            slot.put(_read(field, text))
            if not ((fault := self.fault()) and slot.holds(fault)):
                break
            if _is_in_range(field, slot.value):
                # The fault may lie with an answer to come, as when Armies lack a carrier.
                self.screen.say(f"{_sentence(fault)} Enter keeps it, to change something else.")
            else:
                miscounted = _is_a_line(field) and isinstance(slot.value, str)
                count = f"Type {len(field.fields)} values, with commas between."
                self.screen.say(count if miscounted else _sentence(fault))
                slot.put(before)
        if field.seat and before in self.bots:
            self.bots[self.bots.index(before)] = slot.value


def _sentence(fault: BadField) -> str:
    return fault.problem[:1].upper() + fault.problem[1:]


def _is_a_line(field: FormField) -> bool:
    """Whether it is a plain row or a few numbers, which are typed together."""
    if field.kind == "row":
        return all(cell.kind in _WORDS for cell in field.fields)
    numbers = [part for part in field.fields if part.kind == "integer" and part.required]
    is_few = 1 < len(numbers) == len(field.fields) <= _MOST_ON_A_LINE
    return is_few and field.kind == "group" and not field.nullable


def _is_in_range(field: FormField, value: object) -> bool:
    if field.kind == "integer":
        return type(value) is int and Between(field.low or 0, field.high)._admits(value)
    return value in field.choices


def _hint(field: FormField) -> str:
    hints = [part.prompt for part in field.fields if part.prompt != field.prompt]
    if choices := (field.item or field).choices:
        hints.append("/".join(map(as_typed, choices)))
    if field.kind == "boolean":
        hints.append("yes/no")
    elif field.kind in ("integer", "number") and field.low is not None:
        hints.append(str(Between(field.low, field.high)))
    elif field.item or field.kind == "row":
        hints.append("with commas between")
    elif field.kind == "json":
        hints.append("as JSON")
    if field.nullable or (field.item and not (field.low or field.required)):
        hints.append("or none")
    return f" ({', '.join(hints)})" if hints else ""


def _read(field: FormField, text: str) -> object:
    """Typed text as data. What cannot be read stays text, for the game to refuse."""
    values = (True, False) if field.kind == "boolean" else field.choices
    for value in (*values, *[None] * field.nullable):
        if folded(text) == folded(as_typed(value)):
            return value
    if field.kind == "boolean" and folded(text) in ("y", "n"):
        return folded(text) == "y"
    if field.kind == "row" and len(words := _comma_separated(text)) == len(field.fields):
        return list(map(_read, field.fields, words))
    if field.kind == "group" and len(words := text.replace(",", " ").split()) == len(field.fields):
        return {part.name: _read(part, w) for part, w in zip(field.fields, words, strict=True)}
    if field.item:
        return (
            []
            if folded(text) == "none"
            else [_read(field.item, word) for word in _comma_separated(text)]
        )
    if field.kind not in ("text", "group", "row"):
        with suppress(BadField, RecursionError):
            return parse_json(text)
    return text


def _comma_separated(text: str) -> list[str]:
    """What stands between commas, or between semicolons if an item has a comma of its own."""
    return [word.strip() for word in text.split(";" if ";" in text else ",") if word.strip()]


def _resize(slot: _Slot, size: int) -> None:
    """Make a list this long, with copies of its items as the suggestions for any more."""
    items = slot.value or [_empty(slot.field.item or slot.field)]
    slot.put([copy.deepcopy(items[n % len(items)]) for n in range(size)])


def _empty(field: FormField) -> object:
    """Some value that the field may hold, for where the example has none to suggest."""
    if field.kind == "group":
        return {
            part.name: _empty(part) if part.required else copy.deepcopy(part.default)
            for part in field.fields
        }
    if field.kind == "row":
        return list(map(_empty, field.fields))
    if field.item:
        return [_empty(field.item) for _ in range(int(field.low or 0))]
    plain = {"text": field.prompt, "integer": int(field.low or 0), "number": field.low or 0}
    return field.choices[0] if field.choices else (plain | {"boolean": False}).get(field.kind)
