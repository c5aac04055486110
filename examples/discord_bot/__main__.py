"""Put your bot's token in DISCORD_TOKEN, and run `python -m examples.discord_bot`."""

import argparse
import os
from pathlib import Path

from .bot import Bot

parser = argparse.ArgumentParser(prog="python -m examples.discord_bot", description=__doc__)
parser.add_argument(
    "folder", nargs="?", type=Path, default="discord-games", help="where the games are kept"
)
folder = parser.parse_args().folder
if not (token := os.environ.get("DISCORD_TOKEN")):
    parser.error("put your bot's token in DISCORD_TOKEN.")
Bot(folder).run(token, root_logger=True)
