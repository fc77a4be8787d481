"""Generating rules, bets, calls, cards and winning rounds. Nothing here checks anything.

Every random choice comes from a ``Choose`` or a Hypothesis draw, so a seed repeats it.
"""
