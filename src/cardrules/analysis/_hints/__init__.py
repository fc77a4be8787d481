"""Odds in mid-round."""
