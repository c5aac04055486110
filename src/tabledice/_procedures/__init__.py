"""Procedures and loops: how they roll, and how their states are explored."""
