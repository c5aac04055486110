"""Mechanic, single dice, and the operators and modifiers that make one mechanic of others."""
