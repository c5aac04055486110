"""A Discord bot that rolls dice, counts odds and plays any game. docs/discord.md is its manual."""

from .bot import Bot

__all__ = ["Bot"]
