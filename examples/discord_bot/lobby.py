"""Before a game starts: the public list of seats."""

from tabledice.vtt import as_markdown

from . import board
from .club import Club, Refused, Table
from .places import Place, root
from .screens import MENU_OPTIONS, Link, Menu, Screen, Section, say
from .visits import Visit, route


async def new_table(club: Club, game: str, channel: int, host: int) -> Table:
    listing = club.games[game]
    players = await club.players_of(game, listing["example"])
    setup = root(listing["form"], {})
    setup.put(listing["example"])
    setup.forget_secrets()  # Anyone can read those of the example.
    return Table(channel, game, host, setup.value, players)


def setup_of(visit: Visit) -> Place:
    return root(visit.listing["form"], visit.table.setup)


def sheet_of(visit: Visit, player: str | None) -> Place | None:
    sheets = (place for place in setup_of(visit).walk() if player and place.sheet_of == player)
    return next(sheets, None)


def screen(visit: Visit) -> Screen:
    table = visit.table
    free = [
        Link(player, visit.to("sit", board.digest(player)))
        for player in table.players
        if player not in table.seats
    ]
    changes = [
        f"{place.title}: {place.summary()}"
        for place in setup_of(visit).walk()
        if place.is_typed and place.field["advanced"] and place.value != place.field["default"]
        if not (place.owner or place.field["secret"])
    ]
    heading = f"<@{table.host}> is hosting {as_markdown(visit.listing['summary'], max_length=300)}"
    return Screen(
        f"{heading}\n{board.seating(table, table.players)}\nBots take the seats that stay empty.",
        [Section("House rules", "\n".join(changes))],
        [Menu("Take a seat", free[:MENU_OPTIONS])],
        [
            Link("My sheet", visit.to("sheet")),
            Link("Leave my seat", visit.to("leave")),
            Link("Rules", visit.to("rules")),
            Link("Setup", visit.to("edit", "", 0)),
            Link("Start", visit.to("start"), primary=True),
        ],
    )


async def changed(visit: Visit) -> None:
    visit.club.keep(visit.table)
    await visit.tell(visit.put_up(screen(visit), in_place=True))


async def problem(visit: Visit) -> str | None:
    """Why the game cannot start yet, in words that quote nobody else's sheet."""
    table = visit.table
    try:
        table.players = await visit.club.players_of(table.game, table.setup)
    except Refused as refusal:
        where, _, why = str(refusal).partition(": ")[2].partition(": ")
        places = [p for p in setup_of(visit).walk() if p.parent and _is_within(where, p.spelling)]
        if not places:
            return str(refusal)
        if (owner := places[-1].owner) != visit.player and owner in table.seats:
            return f"{owner} has not finished their sheet."
        return f"{' > '.join(place.title for place in places)}: {why}"
    if idle := [name for name in table.seats if name not in table.players]:
        return f"{idle[0]} is not a player in this setup, so whoever sits there must leave."
    return None


def _is_within(inner: str, outer: str) -> bool:
    return inner == outer or inner.startswith((f"{outer}.", f"{outer}["))


@route(started=False)
async def sit(visit: Visit, digest: str) -> Screen:
    table = visit.table
    free = {board.digest(name): name for name in table.players if name not in table.seats}
    if digest not in free:
        raise Refused("That seat is no longer free.")
    _stand(visit)
    table.seats[free[digest]] = visit.user
    await changed(visit)
    reply = say(f"You play {free[digest]}.")
    if sheet_of(visit, visit.player):
        reply.buttons = [Link("My sheet", visit.to("sheet"))]
    return reply


@route(started=False)
async def leave(visit: Visit) -> Screen:
    if visit.player is None:
        raise Refused("You have no seat.")
    _stand(visit)
    await changed(visit)
    return say("You have left your seat.")


def _stand(visit: Visit) -> None:
    if sheet := sheet_of(visit, visit.player):
        sheet.forget_secrets()
    visit.table.seats.pop(visit.player or "", None)


@route(started=None)
async def rules(visit: Visit) -> Screen:
    return Screen(sections=[Section("Rules", visit.listing["rules"])])


@route(started=False)
async def start(visit: Visit) -> Screen:
    visit.must_host("start the game")
    if reason := await problem(visit):
        raise Refused(f"The game cannot start yet. {reason}")
    table = visit.table
    bots = {player: None for player in table.players if player not in table.seats}
    view = await visit.club.call("game.start", game=table.game, setup=table.setup, bots=bots)
    table.session = view["session"]
    visit.club.keep(table)
    await board.carry_on(visit)
    return say("The game has started.")
