"""Every JSON-RPC method, with what it takes and gives.

`python -m tools.messages` writes schema.json and the JavaScript client's messages.d.ts from this.
"""

from __future__ import annotations

from typing import NamedTuple

from tabledice.vtt import _params as params
from tabledice.vtt import _replies as replies

MOST_IN_A_BATCH = 100


class Method(NamedTuple):
    params: type
    result: object
    summary: str


METHODS = {
    "roll": Method(
        params.Roll, replies.Roll | replies.MoreDice | replies.MoreChoices, "Roll once."
    ),
    "odds": Method(params.Odds, replies.Odds, "The exact chance of every value."),
    "solve": Method(
        params.Solve, replies.Solved | replies.MoreDice, "The best play of a mechanic with choices."
    ),
    "list": Method(params.Nothing, replies.Listing, "The mechanics, games and dialects on offer."),
    "render": Method(params.Render, replies.Rendering, "Make text safe to post in a chat."),
    "game.start": Method(
        params.Start, replies.View | replies.MoreDice, "Start a game. For the host alone."
    ),
    "game.view": Method(params.View, replies.View, "A game as one player sees it."),
    "game.wait": Method(
        params.Wait, replies.View, "A view, held back over HTTP until the game has moved on."
    ),
    "game.preview": Method(params.Preview, replies.Preview, "What an action might lead to."),
    "game.advice": Method(params.Advise, replies.Advised, "What the game advises a player to do."),
    "game.act": Method(params.Act, replies.View, "Take an action."),
    "game.answer": Method(params.Answer, replies.View, "Give the dice that a game is waiting for."),
    "game.bot": Method(params.BotMove, replies.View, "Let a bot move, if one wants to."),
    "game.undo": Method(params.Undo, replies.View, "Take an action back. For the host alone."),
    "game.save": Method(params.AtTable, replies.Save, "Save a game. For the host alone."),
    "game.load": Method(params.Load, replies.View, "Open a saved game. For the host alone."),
    "game.close": Method(params.AtTable, replies.Done, "Close a game. For the host alone."),
}

# The records that have an entry of their own in the schema's `$defs`. Others are written out where
# they are used, so a record that holds itself must be listed.
SHARED = {
    "form_field": replies.FormField,
    "error": replies.Fault,
    "rendered": replies.Rendered,
    "die": replies.Die,
    "term": replies.Term,
    "roll": replies.Roll,
    "dice_needed": replies.DiceNeeded,
    "more_dice": replies.MoreDice,
    "choice_needed": replies.ChoiceNeeded,
    "more_choices": replies.MoreChoices,
    "choice": replies.Choice,
    "entry": replies.Entry,
    "view": replies.View,
}
