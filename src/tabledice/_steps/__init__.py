"""Cuts a procedure's code at each `roll`, so that it can carry on from there without starting over.

Each piece takes only the variables that are still in use. Paths that reach the same roll with the
same values in those variables have the same future, and so are explored once.
"""
