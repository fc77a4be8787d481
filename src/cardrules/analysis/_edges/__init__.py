"""The edges of the wagers."""
