"""Distributions, and the front of the mathematics, where a method is chosen and paid for."""
