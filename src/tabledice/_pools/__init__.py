"""Pools of dice and cards: how they are made, changed and read."""
