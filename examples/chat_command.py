"""A dice command for any chat service: a stranger's message in, a Markdown reply out.

    !roll 1d20 + @str # to hit
    !odds 1d20 + @str >= 15

Run this file to try it at the terminal.
"""

import sys
from collections.abc import Mapping

import tabledice as td
from tabledice.vtt import as_markdown


def reply(message: str, sheet: Mapping[str, int]) -> str | None:
    """The answer to a message, or None if it is no command. `sheet` has the sender's @variables."""
    match message.strip().split(maxsplit=1):
        case ["!roll" | "!odds" as command, notation]:
            try:
                dice = td.parse(notation, variables=sheet)
                if command == "!roll":
                    roll = dice.roll(limits=td.Limits.CHAT)
                    if roll.visibility != "public":
                        return "Everyone here would see that, so I make no private rolls."
                    return as_markdown(roll)
                return as_markdown(dice.odds(limits=td.Limits.CHAT))
            except td.LimitExceeded as error:
                # Its own message tells a programmer how to raise the limit.
                return f"That is too large for chat: it passes the {error.limit} limit."
            except td.TableDiceError as error:
                return as_markdown(str(error))
        case ["!roll" | "!odds" as command]:
            return f"Say which dice, as in `{command} 2d6+3`."
    return None


if __name__ == "__main__":
    for line in sys.stdin:
        print(reply(line, {"str": 3, "dex": 1}) or "Try !roll 1d20+@str or !odds 2d6.")
