"""Which revision of the engine this is. A save is rerun only by the revision that played it."""

PRESENT = 2
"""Raise it whenever the same rules, cards and calls would give other events than before."""
