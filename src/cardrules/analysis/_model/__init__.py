"""A game and its shoe as arrays."""
