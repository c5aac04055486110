"""Procedures and loops as a graph of states, chances and choices, and the ways to evaluate it."""
