"""Rounds played on the engine."""
