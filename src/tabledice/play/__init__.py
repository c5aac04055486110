"""Whole games: the `Game` interface, the `Session` that runs one, and bots."""

from tabledice._records.shapes import Between, Name, Text
from tabledice._text.words import counted, listed
from tabledice.play._advice import Advice, percent
from tabledice.play._blanks import Ask, Blank
from tabledice.play._bots import Assumption, Bot, Turn, random_bot
from tabledice.play._forms import FormField
from tabledice.play._game import Game
from tabledice.play._hosting import bot_move, ends_game, shortcut_moves
from tabledice.play._log import DiceRequest, Entry, Undone
from tabledice.play._masking import Secret
from tabledice.play._moves import Action, Event, Result, Step, require
from tabledice.play._outlook import Outlook
from tabledice.play._playout import Playout, play_out
from tabledice.play._rolloff import roll_for_order, roll_off
from tabledice.play._secrets import HIDDEN, Masked, known, secretly
from tabledice.play._sentences import action, event
from tabledice.play._session import Session
from tabledice.play._settings import Settings, expect, expect_distinct, whole_number
from tabledice.play._shortcuts import Shortcut
from tabledice.play._throwers import thrown_by
from tabledice.play._writing import as_data

__all__ = [
    "HIDDEN",
    "Action",
    "Advice",
    "Ask",
    "Assumption",
    "Between",
    "Blank",
    "Bot",
    "DiceRequest",
    "Entry",
    "Event",
    "FormField",
    "Game",
    "Masked",
    "Name",
    "Outlook",
    "Playout",
    "Result",
    "Secret",
    "Session",
    "Settings",
    "Shortcut",
    "Step",
    "Text",
    "Turn",
    "Undone",
    "action",
    "as_data",
    "bot_move",
    "counted",
    "ends_game",
    "event",
    "expect",
    "expect_distinct",
    "known",
    "listed",
    "percent",
    "play_out",
    "random_bot",
    "require",
    "roll_for_order",
    "roll_off",
    "secretly",
    "shortcut_moves",
    "thrown_by",
    "whole_number",
]
