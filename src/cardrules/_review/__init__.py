"""Finds rules that are valid, and probably not what was meant."""
