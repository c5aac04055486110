"""Changing the setup in private. A sheet is its player's alone, and all else is the host's."""

from itertools import count

from . import lobby
from .club import Json, Refused
from .places import Place, filled, root
from .screens import FORM_BOXES, Box, Form, Link, Menu, Screen, Section, page_of
from .visits import Visit, route


@route(started=False)
async def sheet(visit: Visit) -> Screen:
    if (place := lobby.sheet_of(visit, visit.player)) is None:
        raise Refused("Your seat has no sheet." if visit.player else "Take a seat first.")
    return await edit(visit, place.path)


@route(started=False)
async def edit(visit: Visit, path: str, page: str = "0") -> Screen:
    place = _reach(visit, path)
    parts = place.parts()
    numbers, turns = page_of(parts, int(page), visit.to("edit", path))
    shown = [parts[n] for n in numbers]
    lines = [place.field["help"], *(f"{part.title}: {_summary(visit, part)}" for part in shown)]
    changes = [
        Link(
            part.title, visit.to("fill" if part.is_typed else "edit", part.path), part.field["help"]
        )
        for part in shown
        if _may_see(visit, part)
    ]
    presets = [
        Link(name, visit.to("preset", path, number))
        for number, name in enumerate(place.field["presets"])
    ]
    menus, buttons = [Menu("Change…", changes), Menu("Use a preset…", presets)], turns
    if place.field["item"]:
        removals = [Link(part.title, visit.to("remove", part.path, len(parts))) for part in shown]
        menus.append(Menu("Remove…", removals))
        if len(parts) < (place.field["high"] or len(parts) + 1):
            buttons.append(Link(f"Add: {place.field['item']['prompt']}", visit.to("add", path)))
    elif place.field["nullable"]:
        buttons.append(Link("Leave out" if parts else "Fill in", visit.to("toggle", path)))
    if place.parent and _may_see(visit, place.parent):
        buttons.append(Link("Back", visit.to("edit", place.parent.path)))
    sections = [
        Section(place.title, "\n".join(filter(None, lines)) or "There are none."),
        Section("Before the game can start", await lobby.problem(visit) or ""),
    ]
    return Screen("", sections, menus, buttons)


@route(started=False, opens_form=True)
async def fill(visit: Visit, path: str) -> Form:
    group, places = _form_with(visit, path)
    return Form(group.title, visit.to("filled_in", path), [_box(place) for place in places])


@route(started=False)
async def filled_in(visit: Visit, path: str) -> Screen:
    group, places = _form_with(visit, path)
    for place, text in zip(places, visit.answers, strict=True):
        before, old = lobby.setup_of(visit).names(), place.value
        place.type_in(text)
        if not _reseat(visit, before):
            place.put(old)
            visit.notice = "Each player needs a name of their own, so that name is unchanged."
    return await _changed(visit, group)


@route(started=False)
async def add(visit: Visit, path: str) -> Screen:
    place, before = _reach(visit, path), lobby.setup_of(visit).names()
    ready = await _ready_sheets(visit, place.field["item"])
    place.put([*(place.value or ()), filled(place.field["item"])])
    new = place.parts()[-1]
    if ready:
        new.put(ready[int(new.key) % len(ready)])
        new.forget_secrets()
    names = (f"Player {n}" for n in count(len(before) + 1))
    for seat in (part for part in new.parts() if part.field["seat"]):
        seat.put(next(name for name in names if name not in before))
    _reseat(visit, before)
    return await _changed(visit, new)


async def _ready_sheets(visit: Visit, field: Json) -> list[Json]:
    """The players' sheets in the game's example. With one, a bot can take a new seat at once."""
    example = visit.listing["example"]
    players = await visit.club.players_of(visit.table.game, example)
    places = root(visit.listing["form"], example).walk()
    return [place.value for place in places if place.field is field and place.sheet_of in players]


@route(started=False)
async def remove(visit: Visit, path: str, size: str) -> Screen:
    place, before = _reach(visit, path.rpartition(".")[0]), lobby.setup_of(visit).names()
    if len(place.parts()) != int(size):
        raise Refused("The list has changed since you opened it, so nothing was removed.")
    del place.value[place.at(path).key]
    _reseat(visit, before)
    return await _changed(visit, place)


@route(started=False)
async def preset(visit: Visit, path: str, number: str) -> Screen:
    place = _reach(visit, path)
    return await _replace(visit, place, list(place.field["presets"].values())[int(number)])


@route(started=False)
async def toggle(visit: Visit, path: str) -> Screen:
    place = _reach(visit, path)
    return await _replace(visit, place, None if place.value else filled(place.field))


async def _replace(visit: Visit, place: Place, value: object) -> Screen:
    if any(part.sheet_of in visit.table.seats for part in place.walk()):
        raise Refused("That would replace the sheet of someone who is seated.")
    before = lobby.setup_of(visit).names()
    place.put(value)
    visit.table.setup = place.value if place.parent is None else visit.table.setup
    _reseat(visit, before)
    return await _changed(visit, place)


async def _changed(visit: Visit, place: Place) -> Screen:
    reply = await edit(visit, place.path)
    await lobby.changed(visit)
    return reply


def _reseat(visit: Visit, before: list[str]) -> bool:
    """Follow a change of names. False if two would be alike, which would share a seat's sheet."""
    table, after = visit.table, lobby.setup_of(visit).names()
    others = [player for player in table.players if player not in before]
    if not all(after) or _repeats(after + others) > _repeats(before + others):
        return False
    gone = [name for name in before if name not in after]
    new = [name for name in after if name not in before]
    renamed = dict(zip(gone, new, strict=False))
    stays = [name for name in {*table.players, *table.seats} if name in renamed or name not in gone]
    table.players = [renamed.get(name, name) for name in table.players if name in stays]
    table.players += new[len(gone) :]
    table.seats = {renamed.get(n, n): user for n, user in table.seats.items() if n in stays}
    return True


def _repeats(names: list[str]) -> int:
    return len(names) - len(set(names))


def _may_see(visit: Visit, place: Place) -> bool:
    return visit.user == visit.table.seats.get(place.owner or "", visit.table.host)


def _reach(visit: Visit, path: str) -> Place:
    place = lobby.setup_of(visit).at(path)
    if not _may_see(visit, place):
        raise Refused("Each player changes their own sheet, and the host changes all else.")
    return place


def _summary(visit: Visit, place: Place) -> str:
    if not _may_see(visit, place):
        return "its player's own"
    if not place.is_typed and not all(_may_see(visit, part) for part in place.walk()):
        return ", ".join(part.title for part in place.parts())
    return place.summary()


def _form_with(visit: Visit, path: str) -> tuple[Place, list[Place]]:
    """A field's group, and the fields that share a form with it."""
    group = _reach(visit, path.rpartition(".")[0])
    typed = [part for part in group.parts() if part.is_typed]
    first = [part.path for part in typed].index(group.at(path).path) // FORM_BOXES * FORM_BOXES
    return group, typed[first : first + FORM_BOXES]


def _box(place: Place) -> Box:
    field = place.field
    hints = [field["help"]]
    if field["item"]:
        hints.insert(0, "One on each line.")
    elif field["kind"] in ("integer", "number") and field["high"] is not None:
        hints.append(f"From {field['low']} to {field['high']}.")
    if field["secret"]:
        hints.insert(0, "Secret.")
    is_long = bool(field["item"]) or field["kind"] == "json"
    return Box(place.title, place.text, " ".join(filter(None, hints)), place.choices, is_long)
