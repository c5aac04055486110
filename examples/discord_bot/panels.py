"""A player's private panel: their own view, their actions with the odds, and the forms."""

from contextlib import suppress

from . import board
from .club import Json, Refused
from .screens import FORM_BOXES, Box, Form, Link, Menu, Screen, Section, clip, page_of, say
from .visits import Visit, route

_MOST_BUTTONS = 10
_RECENT_MOVES = 20
_STALE = -32003
_MOVED_ON = "The game has moved on since you chose that, so nothing was done."


@route(started=True)
async def panel(visit: Visit, page: str = "0") -> Screen:
    view = await board.look(visit, _player(visit))
    numbers, turns = page_of(view["actions"], int(page), visit.to("panel"))
    links, lines = [], []
    for choice in (view["actions"][n] for n in numbers):
        odds = await _odds(visit, choice["action"], {})
        verb, dots = ("form", "…") if choice["blanks"] else ("act", "")
        address = visit.to(verb, view["revision"], board.digest(choice["action"]))
        links.append(Link(choice["label"] + dots, address, odds, primary=True))
        if odds or clip(links[-1].label, 80) != links[-1].label:
            lines.append(": ".join(filter(None, [choice["label"], odds])))
    buttons = [*turns, Link("Refresh", visit.to("panel")), *board.nudge(visit, view)]
    if links:
        buttons.append(Link("Advice", visit.to("advice")))
    sections = [
        Section("Lately, for your eyes only", await _private_news(visit, view["revision"])),
        Section("The table as you see it", view["description"]),
        Section("Odds", "\n".join(lines)),
    ]
    status = "Choose what to do." if links else "You have nothing to do just now."
    heading = say(f"You are {view['player']}. {(view['result'] or {}).get('summary', status)}")
    if len(view["actions"]) > _MOST_BUTTONS:
        return Screen(heading.markdown, sections, [Menu("Choose an action", links)], buttons)
    return Screen(heading.markdown, sections, buttons=[*links, *buttons])


@route(started=True)
async def act(visit: Visit, revision: str, digest: str) -> Screen:
    draft = await _draft(visit, digest)
    if draft is None:
        visit.notice = _MOVED_ON
        return await panel(visit)
    try:
        move = {"action": draft["action"], "answers": draft["answers"], "revision": int(revision)}
        await visit.ask("game.act", player=_player(visit), **move)
    except Refused as refusal:
        visit.notice = _MOVED_ON if refusal.code == _STALE else str(refusal)
        return await (_review(visit, draft) if draft["answers"] else panel(visit))
    visit.table.drafts.pop(_player(visit), None)
    visit.club.keep(visit.table)
    await board.carry_on(visit)
    return await panel(visit)


@route(started=True, opens_form=True)
async def form(visit: Visit, revision: str, digest: str, first: str = "0") -> Form:
    if (draft := await _draft(visit, digest)) is None:
        raise Refused(f"{_MOVED_ON} Press Refresh.")
    boxes = [
        Box(
            blank["prompt"],
            draft["answers"].get(blank["name"], blank["text"]),
            {"list": "Put commas between them.", "pairs": "Write name=value, name=value."}.get(
                blank["kind"], ""
            ),
            blank["choices"],
            is_long=blank["kind"] != "number",
        )
        for blank in draft["blanks"][int(first) :][:FORM_BOXES]
    ]
    return Form(draft["label"], visit.to("answered", revision, digest, first), boxes)


@route(started=True)
async def answered(visit: Visit, revision: str, digest: str, first: str) -> Screen:
    if (draft := await _draft(visit, digest)) is None:
        visit.notice = "\n".join([f"{_MOVED_ON} You wrote:", *visit.answers])
        return await panel(visit)
    for blank, text in zip(draft["blanks"][int(first) :], visit.answers, strict=False):
        draft["answers"][blank["name"]] = " ".join(text.splitlines())
    _keep(visit, draft)
    if len(draft["blanks"]) > FORM_BOXES:
        return await _review(visit, draft)
    return await act(visit, revision, digest)


@route(started=True)
async def advice(visit: Visit) -> Screen:
    revision = (await board.look(visit))["revision"]
    best = (await visit.ask("game.advice", player=_player(visit)))["advice"]
    if best is None:
        raise Refused("The game has no advice for you just now.")
    # The advice may fill in an action's blanks, and so differ from every action on offer.
    _keep(visit, {"action": best["action"], "label": best["label"], "blanks": [], "answers": {}})
    address = visit.to("act", revision, board.digest(best["action"]))
    return Screen(
        sections=[Section("Advice", "\n\n".join([best["label"], best["text"], best["assumes"]]))],
        buttons=[Link("Do it", address, primary=True), Link("Back", visit.to("panel"))],
    )


@route(started=True)
async def go_on(visit: Visit) -> Screen:
    await board.carry_on(visit)
    return await panel(visit) if visit.player else say("The bots have had their chance to move.")


def _player(visit: Visit) -> str:
    if visit.player is None:
        raise Refused("You have no seat in this game.")
    return visit.player


async def _draft(visit: Visit, digest: str) -> Json | None:
    """The action that an address stands for, with whatever the player has typed into it."""
    player = _player(visit)
    kept = visit.table.drafts.get(player)
    if kept and board.digest(kept["action"]) != digest:
        kept = None
    for choice in (await board.look(visit, player))["actions"]:
        if board.digest(choice["action"]) == digest:
            return {**choice, "answers": kept["answers"] if kept else {}}
    return kept


def _keep(visit: Visit, draft: Json) -> None:
    visit.table.drafts[_player(visit)] = draft
    visit.club.keep(visit.table)


async def _review(visit: Visit, draft: Json) -> Screen:
    """An action that was refused, or needs several forms, with all that was typed into it."""
    at = (await board.look(visit))["revision"], board.digest(draft["action"])
    blanks, answers = draft["blanks"], draft["answers"]
    lines = [f"{blank['prompt']}: {answers.get(blank['name'], blank['text'])}" for blank in blanks]
    forms = [
        Link(f"Change: {blanks[first]['prompt']}…", visit.to("form", *at, first))
        for first in range(0, len(blanks), FORM_BOXES)
    ]
    return Screen(
        sections=[
            Section("Your move", "\n".join([draft["label"], *lines])),
            Section("Odds", await _odds(visit, draft["action"], answers)),
        ],
        buttons=[
            Link("Do it", visit.to("act", *at), primary=True),
            *forms,
            Link("Back", visit.to("panel")),
        ],
    )


async def _odds(visit: Visit, action: Json, answers: Json) -> str:
    with suppress(Refused):
        outlook = await visit.ask(
            "game.preview", player=visit.player, action=action, answers=answers
        )
        if outlook["status"] != "hidden":
            return str(outlook["text"])
    return ""


async def _private_news(visit: Visit, revision: int) -> str:
    """What the player was told of the last moves, and the channel was not."""
    since = revision - _RECENT_MOVES
    own = await visit.ask("game.view", player=visit.player, since=since)
    public = await visit.ask("game.view", since=since)
    known = {(e["revision"], told["text"]) for e in public["log"] for told in e["events"]}
    return "\n".join(
        told["text"]
        for entry in own["log"]
        for told in entry["events"]
        if (entry["revision"], told["text"]) not in known
    )
