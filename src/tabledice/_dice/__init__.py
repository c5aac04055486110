"""Mechanics, pools, sources of dice and the record of a roll."""
