"""The formulas, as plain functions from weights to weights. Nothing here counts its cost."""
