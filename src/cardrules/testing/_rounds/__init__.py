"""Rounds written down as values."""
